//! Numbers from text, with the JDK's messages, since applications show them.

use crate::budget::{MAX_DIGITS, too_many_digits};
use crate::{BigInt, Decimal, Error, Result};

const EXCEPTION: &str = "NumberFormatException";

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::throws(EXCEPTION, message)
}

fn for_input(text: &str, radix: u32) -> Error {
    let under = if radix == 10 { String::new() } else { format!(" under radix {radix}") };
    invalid(format!("For input string: \"{text}\"{under}"))
}

fn checked_radix(radix: i32) -> Result<u32> {
    match radix {
        ..2 => Err(invalid(format!("radix {radix} less than Character.MIN_RADIX"))),
        37.. => Err(invalid(format!("radix {radix} greater than Character.MAX_RADIX"))),
        _ => Ok(radix.unsigned_abs()),
    }
}

/// A whole number that fits in `bits`.
pub fn whole(text: Option<&str>, radix: i32, bits: u32) -> Result<i64> {
    let text = text.ok_or_else(|| invalid("Cannot parse null string"))?;
    let radix = checked_radix(radix)?;
    let fits = |number: i64, bits: u32| matches!(number >> (bits - 1), 0 | -1);
    let number = i64::from_str_radix(text, radix).ok().filter(|number| fits(*number, bits.max(32)));
    let number = number.ok_or_else(|| for_input(text, radix))?;
    if fits(number, bits) {
        Ok(number)
    } else {
        Err(invalid(format!("Value out of range. Value:\"{text}\" Radix:{radix}")))
    }
}

/// A whole number whose prefix gives its radix: `0x`, `#` or `0`.
pub(crate) fn decode(text: &str, bits: u32) -> Result<i64> {
    if text.is_empty() {
        return Err(invalid("Zero length string"));
    }
    let (sign, rest) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let hexadecimal = ["0x", "0X", "#"].into_iter().find_map(|prefix| Some((rest.strip_prefix(prefix)?, 16)));
    let octal = rest.strip_prefix('0').filter(|digits| !digits.is_empty()).map(|digits| (digits, 8));
    let (digits, radix) = hexadecimal.or(octal).unwrap_or((rest, 10));
    if digits.starts_with(['+', '-']) {
        return Err(invalid("Sign character in wrong position"));
    }
    whole(Some(&[sign, digits].concat()), radix, bits)
}

/// An `f32` or an `f64`.
pub fn real<Real: std::str::FromStr>(text: &str) -> Result<Real> {
    let text = text.trim_matches(|letter| letter <= ' ');
    if text.is_empty() {
        return Err(invalid("empty String"));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if unsigned.starts_with("0x") || unsigned.starts_with("0X") {
        return Err(Error::lacking("hexadecimal fractions"));
    }
    if text.matches('.').count() > 1 {
        return Err(invalid("multiple points"));
    }
    let is_java = matches!(unsigned, "NaN" | "Infinity") || !text.contains(['n', 'N']);
    let number = text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text).parse().ok();
    number.filter(|_| is_java).ok_or_else(|| for_input(text, 10))
}

pub fn big_integer(text: &str, radix: i32) -> Result<BigInt> {
    let radix = checked_radix(radix).map_err(|_| invalid("Radix out of range"))?;
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() {
        return Err(invalid("Zero length BigInteger"));
    }
    if digits.len() as i64 > MAX_DIGITS {
        return Err(too_many_digits());
    }
    let is_plain = digits.chars().all(|digit| digit.is_digit(radix));
    BigInt::parse_bytes(text.as_bytes(), radix).filter(|_| is_plain).ok_or_else(|| for_input(digits, radix))
}

pub fn decimal(text: &str) -> Result<Decimal> {
    text.parse().map_err(|error: Error| if error.would_throw() { not_a_decimal(text) } else { error })
}

fn not_a_decimal(text: &str) -> Error {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let plain = digits.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap_or_default();
    match digits[plain.len()..].chars().next() {
        _ if plain.matches('.').count() > 1 => invalid("Character array contains more than one decimal point."),
        Some(stray) => invalid(format!(
            "Character {stray} is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark."
        )),
        None if text.is_empty() || matches!(exponent, "" | "+" | "-") => Error::bare(EXCEPTION),
        None if matches!(digits, "" | ".") => invalid("No digits found."),
        None => invalid("Not a digit."),
    }
}
