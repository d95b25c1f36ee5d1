//! `String.format`, in the English locale.

use super::{arithmetic, strings};
use crate::eval::Interpreter;
use crate::{Decimal, Error, Result, Rounding, Value, budget};

/// `%[index$][flags][width][.precision]conversion`
struct Specifier<'a> {
    index: Option<usize>,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

fn invalid(message: String) -> Error {
    Error::throws("IllegalFormatException", message)
}

pub(crate) fn format(cx: &Interpreter, pattern: &str, arguments: &[Value]) -> Result<String> {
    let (mut result, mut rest, mut unnamed) = (String::new(), pattern, 0..);
    while let Some((before, after)) = rest.split_once('%') {
        result.push_str(before);
        let (specifier, after) =
            Specifier::read(after).ok_or_else(|| invalid(format!("`{pattern}` ends inside a `%`")))?;
        rest = after;
        budget::afford(specifier.width, 1)?;
        let text = match specifier.conversion {
            '%' => "%".to_owned(),
            'n' => "\n".to_owned(),
            conversion => {
                let argument = specifier.index.or_else(|| unnamed.next()).and_then(|index| arguments.get(index));
                specifier.convert(cx, argument.ok_or_else(|| invalid(format!("`%{conversion}` has no argument")))?)?
            }
        };
        budget::allocate(specifier.width);
        result.push_str(&specifier.padded(text));
    }
    Ok(result + rest)
}

fn leading_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

/// `1234567.5` as `1,234,567.5`.
pub(crate) fn grouped(digits: &str) -> String {
    let whole = digits.find('.').unwrap_or(digits.len());
    let needs_comma = |index: usize| index > 0 && index < whole && (whole - index).is_multiple_of(3);
    digits
        .char_indices()
        .flat_map(|(index, digit)| needs_comma(index).then_some(',').into_iter().chain([digit]))
        .collect()
}

impl<'a> Specifier<'a> {
    fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let (index, text) = match leading_number(text) {
            (Some(index), rest) if rest.starts_with('$') => (index.checked_sub(1), &rest[1..]),
            _ => (None, text),
        };
        let (flags, rest) = text.split_at(text.find(|flag| !"-#+ 0,(<".contains(flag))?);
        let (width, rest) = leading_number(rest);
        let (precision, rest) = rest.strip_prefix('.').map_or((None, rest), leading_number);
        let mut letters = rest.chars();
        Some((
            Self { index, flags, width: width.unwrap_or(0), precision, conversion: letters.next()? },
            letters.as_str(),
        ))
    }

    fn convert(&self, cx: &Interpreter, value: &Value) -> Result<String> {
        let is_whole = matches!(value, Value::Int(_) | Value::Long(_) | Value::BigInt(_));
        let text = match (self.conversion.to_ascii_lowercase(), value) {
            _ if self.flags.contains(['#', '(', '<']) => {
                return Err(Error::lacking(format_args!("the format flags `{}`", self.flags)));
            }
            ('b', _) => (!matches!(value, Value::Null | Value::Bool(false))).to_string(),
            // Here Java's `toString()` writes a map, and not Groovy's.
            ('s', Value::Map(_)) => return Err(Error::lacking("formatting a map")),
            ('s', _) | (_, Value::Null) => strings::slice(&cx.text(value)?, 0, self.precision.unwrap_or(usize::MAX)),
            ('d', _) if is_whole && self.precision.is_none() => self.number(&arithmetic::decimal(value), 0)?,
            ('f', _) if value.is_number() && !is_whole => match value.to_decimal() {
                Some(number) => self.number(&number, self.precision.unwrap_or(6))?,
                None => value.to_string(),
            },
            ('x', Value::Int(number)) => format!("{number:x}"),
            ('x', Value::Long(number)) => format!("{number:x}"),
            ('d' | 'f', _) => {
                return Err(invalid(format!("`%{}` cannot write a {}", self.conversion, value.type_name())));
            }
            ('a' | 'c' | 'e' | 'g' | 'h' | 'o' | 't' | 'x', _) => {
                return Err(Error::lacking(format_args!("the format `%{}`", self.conversion)));
            }
            _ => return Err(invalid(format!("`%{}` is not a format", self.conversion))),
        };
        Ok(if self.conversion.is_uppercase() { text.to_uppercase() } else { text })
    }

    fn number(&self, number: &Decimal, places: usize) -> Result<String> {
        let places = i64::try_from(places)
            .ok()
            .filter(|places| *places <= budget::MAX_DIGITS)
            .ok_or_else(budget::too_many_digits)?;
        let digits = number.abs().with_scale(places, Rounding::HalfUp).to_plain_string();
        let sign =
            if number.signum() < 0 { Some('-') } else { self.flags.chars().find(|flag| matches!(flag, '+' | ' ')) };
        Ok(sign.into_iter().collect::<String>() + &if self.flags.contains(',') { grouped(&digits) } else { digits })
    }

    fn padded(&self, text: String) -> String {
        let missing = self.width.saturating_sub(strings::length(&text));
        if self.flags.contains('-') {
            text + &" ".repeat(missing)
        } else if self.flags.contains('0') {
            let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+', ' '])));
            [sign, &"0".repeat(missing), digits].concat()
        } else {
            " ".repeat(missing) + &text
        }
    }
}
