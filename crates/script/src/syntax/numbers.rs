use num_traits::ToPrimitive;

use super::{Kind, Literal, Node, Parser};
use crate::budget::{MAX_DIGITS, too_many_digits};
use crate::{BigInt, Dialect, Result};

impl Parser<'_> {
    pub(super) fn number(&mut self, start: usize, negative: bool) -> Result<Node> {
        let range = self.token_range();
        let written = self.advance().text;
        if written.len() as i64 > MAX_DIGITS {
            return Err(too_many_digits().at(&range));
        }
        let digits = written.replace('_', "").to_ascii_lowercase();
        let sign = if negative { "-" } else { "" };
        let is_fractional = !digits.starts_with("0x") && digits.contains(['.', 'e', 'd', 'f']);
        let literal = if is_fractional {
            self.fractional(&format!("{sign}{digits}")).map_err(|error| error.at(&range))?
        } else {
            self.whole(sign, &digits)
        };
        let literal = literal.ok_or_else(|| self.invalid(format!("`{written}` is not a number"), range))?;
        self.node(start, Kind::Literal(literal))
    }

    fn fractional(&self, text: &str) -> Result<Option<Literal>> {
        if text.ends_with('f') {
            return Err(crate::Error::lacking("`float` numbers"));
        }
        if text.ends_with('d') || !self.is_groovy() || self.dialect == Dialect::Java {
            return Ok(text.strip_suffix('d').unwrap_or(text).parse().ok().map(Literal::Double));
        }
        match text.strip_suffix('g').unwrap_or(text).parse() {
            Ok(decimal) => Ok(Some(Literal::Decimal(decimal))),
            Err(error) if error.would_throw() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn whole(&self, sign: &str, text: &str) -> Option<Literal> {
        let digits = text.strip_suffix(['i', 'l', 'g']).unwrap_or(text);
        let (radix, bare) = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
            (Some(bare), _) => (16, bare),
            (_, Some(bare)) => (2, bare),
            _ if self.is_groovy() && digits.starts_with('0') => (8, digits),
            _ => (10, digits),
        };
        let number = BigInt::parse_bytes(format!("{sign}{bare}").as_bytes(), radix)?;
        let (int, long) = (number.to_i32().map(Literal::Int), number.to_i64().map(Literal::Long));
        match &text[digits.len()..] {
            "" if self.is_client() => number.to_f64().map(Literal::Double),
            "" if self.is_el() => long.or(Some(Literal::BigInt(number))),
            "" => int.or(long).or(Some(Literal::BigInt(number))),
            _ if !self.is_groovy() => None,
            "i" => int,
            "l" => long,
            _ => Some(Literal::BigInt(number)),
        }
    }
}
