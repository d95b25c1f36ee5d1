//! `String.format`.

use super::locale::{Locale, Marks};
use super::{character, utf16};
use crate::budget::{self, MAX_DIGITS};
use crate::classes::time;
use crate::{BigInt, Call, Decimal, Error, Result, Rounding, Runtime, Value, hash_code, to_string};

/// `%[index$][flags][width][.precision]conversion`
struct Specifier<'a> {
    /// As written, without the sign.
    text: &'a str,
    index: Option<usize>,
    flags: &'a str,
    width: Option<usize>,
    precision: Option<usize>,
    conversion: char,
    /// The letter after `t`.
    suffix: char,
}

/// With the arguments in the array at `index`.
pub(super) fn of_call(call: &Call, locale: &Locale, pattern: &str, index: usize) -> Result<String> {
    // A null array gives null for any argument.
    let arguments =
        if call.value(index).is_null() { vec![Value::Null; pattern.matches('%').count()] } else { call.items(index)? };
    write(call.runtime, locale, pattern, &arguments)
}

/// In the server's locale.
pub fn format(runtime: &dyn Runtime, pattern: &str, arguments: &[Value]) -> Result<String> {
    write(runtime, &Locale::server(), pattern, arguments)
}

fn write(runtime: &dyn Runtime, locale: &Locale, pattern: &str, arguments: &[Value]) -> Result<String> {
    // An error anywhere in the pattern is reported before any in the arguments.
    let (mut pieces, mut rest) = (Vec::new(), pattern);
    while let Some((before, after)) = rest.split_once('%') {
        let specifier = Specifier::read(after).ok_or_else(|| unknown(after.chars().next().unwrap_or('%')))?;
        specifier.check()?;
        rest = &after[specifier.text.len()..];
        pieces.push((before, specifier));
    }
    let (mut result, mut unnamed, mut last) = (String::new(), 0.., None);
    for (before, specifier) in pieces {
        budget::afford(result.len() + specifier.width.unwrap_or(0), 1)?;
        let text = match specifier.conversion {
            '%' => "%".to_owned(),
            'n' => "\n".to_owned(),
            _ => {
                last = if specifier.has('<') { last } else { specifier.index.or_else(|| unnamed.next()) };
                let missing = || {
                    Error::throws("MissingFormatArgumentException", format!("Format specifier '%{}'", specifier.text))
                };
                specifier.convert(runtime, locale, last.and_then(|index| arguments.get(index)).ok_or_else(missing)?)?
            }
        };
        let padding = " ".repeat(specifier.missing(&text));
        result.extend(if specifier.has('-') { [before, &text, &padding] } else { [before, &padding, &text] });
    }
    Ok(result + rest)
}

fn unknown(conversion: char) -> Error {
    Error::throws("UnknownFormatConversionException", format!("Conversion = '{conversion}'"))
}

fn leading_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    (text[..text.len() - rest.len()].parse::<u32>().ok().map(|number| number as usize), rest)
}

/// `1234567.5` as `1,234,567.5`; a `size` of zero makes no groups.
pub fn grouped(digits: &str, size: usize, decimal: char, grouping: char) -> String {
    let whole = digits.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(digits.len());
    let starts_group = |index: usize| index > 0 && index < whole && (whole - index).is_multiple_of(size);
    let marked = |(index, digit)| {
        starts_group(index).then_some(grouping).into_iter().chain([if digit == '.' { decimal } else { digit }])
    };
    digits.char_indices().flat_map(marked).collect()
}

fn scientific(number: &Decimal, places: i64) -> String {
    let rounded = number.with_precision(places + 1, Rounding::HalfUp);
    let exponent = if rounded.is_zero() { 0 } else { rounded.precision() - 1 - rounded.scale() };
    let digits = Decimal::new(rounded.unscaled(), rounded.precision() - 1).with_scale(places, Rounding::Down);
    format!("{}e{exponent:+03}", digits.to_plain_string())
}

impl<'a> Specifier<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (index, rest) = match leading_number(text) {
            (Some(index), rest) if rest.starts_with('$') => (index.checked_sub(1), &rest[1..]),
            _ => (None, text),
        };
        let (flags, rest) = rest.split_at(rest.find(|flag| !"-#+ 0,(<".contains(flag))?);
        let (width, rest) = leading_number(rest);
        let (precision, rest) = rest.strip_prefix('.').map_or((None, rest), leading_number);
        let mut letters = rest.chars();
        let conversion = letters.next().filter(|letter| letter.is_ascii_alphabetic() || *letter == '%')?;
        let suffix = if matches!(conversion, 't' | 'T') { letters.next()? } else { ' ' };
        Some(Self {
            text: &text[..text.len() - letters.as_str().len()],
            index,
            flags,
            width,
            precision,
            conversion,
            suffix,
        })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn kind(&self) -> char {
        self.conversion.to_ascii_lowercase()
    }

    fn missing(&self, text: &str) -> usize {
        self.width.map_or(0, |width| width.saturating_sub(utf16::length(text)))
    }

    fn refuse_flags(&self, refused: &str) -> Result<()> {
        let Some(flag) = refused.chars().find(|flag| self.has(*flag)) else { return Ok(()) };
        Err(Error::throws(
            "FormatFlagsConversionMismatchException",
            format!("Conversion = {}, Flags = {flag}", self.kind()),
        ))
    }

    fn check(&self) -> Result<()> {
        let refused = match self.conversion {
            'b' | 'B' | 'h' | 'H' | 's' | 'S' | 'c' | 'C' | 't' | 'T' => "#+ 0,(",
            'd' | 'g' | 'G' => "#",
            'o' | 'x' | 'X' | 'e' | 'E' => ",",
            'f' | 'n' | '%' => "",
            'a' | 'A' => return Err(Error::lacking("the format `%a`")),
            other => return Err(unknown(other)),
        };
        if let Some(precision) = self.precision.filter(|_| "cdoxtn%".contains(self.kind())) {
            return Err(Error::throws("IllegalFormatPrecisionException", precision.to_string()));
        }
        if self.width.is_none() && (self.has('-') || (self.has('0') && !refused.contains('0'))) {
            return Err(Error::throws("MissingFormatWidthException", format!("%{}", self.text)));
        }
        self.refuse_flags(refused)
    }

    fn convert(&self, runtime: &dyn Runtime, locale: &Locale, value: &Value) -> Result<String> {
        let cut = |text: String| self.precision.map(|most| utf16::slice(&text, 0, most)).unwrap_or(text);
        let mismatch = |letter: char| {
            Error::throws("IllegalFormatConversionException", format!("{letter} != {}", value.class_name()))
        };
        let text = match (self.kind(), value) {
            ('b', _) => cut((!matches!(value, Value::Null | Value::Bool(false))).to_string()),
            ('s', _) | (_, Value::Null) | ('c', Value::Char(_)) => cut(to_string(runtime, value)?),
            ('h', _) => cut(format!("{:x}", hash_code(runtime, value)?)),
            ('c', Value::Int(code)) => String::from_utf16_lossy(&character::units_of(*code)?),
            ('t', _) => {
                time::formatted_field(runtime, value, self.suffix, locale)?.ok_or_else(|| mismatch(self.suffix))?
            }
            ('d' | 'o' | 'x', Value::Byte(number)) => self.whole((*number).into(), 8, locale)?,
            ('d' | 'o' | 'x', Value::Short(number)) => self.whole((*number).into(), 16, locale)?,
            ('d' | 'o' | 'x', Value::Int(number)) => self.whole((*number).into(), 32, locale)?,
            ('d' | 'o' | 'x', Value::Long(number)) => self.whole((*number).into(), 64, locale)?,
            ('d' | 'o' | 'x', Value::BigInt(number)) => self.whole(number.clone(), 0, locale)?,
            ('e' | 'f' | 'g', Value::Decimal(number)) => self.fraction(number, number.signum() < 0, locale.marks()?)?,
            ('e' | 'f' | 'g', Value::Float(number)) => self.real((*number).into(), locale)?,
            ('e' | 'f' | 'g', Value::Double(number)) => self.real(*number, locale)?,
            (other, _) => return Err(mismatch(other)),
        };
        Ok(if self.conversion.is_uppercase() { text.to_uppercase() } else { text })
    }

    /// In octal and hexadecimal, a primitive of `bits` bits has no sign.
    fn whole(&self, mut number: BigInt, bits: u32, locale: &Locale) -> Result<String> {
        if self.kind() != 'd' && bits > 0 {
            self.refuse_flags("(+ ")?;
            number &= (BigInt::from(1) << bits) - 1;
        }
        let (prefix, digits) = match self.kind() {
            'o' => ("0", number.magnitude().to_str_radix(8)),
            'x' => ("0x", number.magnitude().to_str_radix(16)),
            _ if self.has(',') => ("", self.localized(&number.magnitude().to_string(), locale.marks()?)),
            _ => ("", number.magnitude().to_string()),
        };
        Ok(self.signed(number < BigInt::ZERO, if self.has('#') { prefix } else { "" }, &digits))
    }

    fn real(&self, number: f64, locale: &Locale) -> Result<String> {
        match Value::Double(number).to_decimal() {
            Some(decimal) => self.fraction(&decimal, number.is_sign_negative(), locale.marks()?),
            None => Ok(crate::text::double(number)),
        }
    }

    fn fraction(&self, number: &Decimal, is_negative: bool, marks: Marks) -> Result<String> {
        let (size, places) = (number.abs(), self.precision.unwrap_or(6) as i64);
        if places > MAX_DIGITS {
            return Err(budget::too_many_digits());
        }
        let plain = |places| size.with_scale(places, Rounding::HalfUp).to_plain_string();
        let digits = match self.kind() {
            'f' => plain(places),
            'e' => scientific(&size, places),
            _ => {
                let significant = places.max(1);
                let rounded = size.with_precision(significant, Rounding::HalfUp);
                let exponent = if size.is_zero() { 0 } else { rounded.precision() - 1 - rounded.scale() };
                if (-4..significant).contains(&exponent) {
                    plain(significant - 1 - exponent)
                } else {
                    scientific(&size, significant - 1)
                }
            }
        };
        Ok(self.signed(is_negative, "", &self.localized(&digits, marks)))
    }

    fn localized(&self, digits: &str, marks: Marks) -> String {
        grouped(digits, if self.has(',') { 3 } else { 0 }, marks.decimal, marks.grouping)
    }

    fn signed(&self, is_negative: bool, prefix: &str, digits: &str) -> String {
        let (sign, end) = match is_negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false => (["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or_default(), ""),
        };
        let zeros = if self.has('0') { self.missing(&[sign, prefix, digits, end].concat()) } else { 0 };
        [sign, prefix, &"0".repeat(zeros), digits, end].concat()
    }
}
