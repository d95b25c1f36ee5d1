use greenroom_script::Decimal;

use super::DecimalMark;

const CURRENCIES: [char; 5] = ['€', '$', '£', '¥', '₹'];
const SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The number in plain digits, if the text is one under this decimal mark.
pub(super) fn read(text: &str, mark: DecimalMark) -> Option<String> {
    let (point, thousands) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let text = text.replace(CURRENCIES, "").replace('−', "-");
    let text = text.trim();
    let accounted = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let negated = accounted.or_else(|| text.strip_prefix('-')).or_else(|| text.strip_suffix('-'));
    let digits = negated.unwrap_or(text.strip_prefix('+').unwrap_or(text)).trim();
    let (whole, fraction) = digits.split_once(point).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|c| c == thousands || SPACES.contains(&c)).collect();
    // The groups before the last have two digits in India.
    let is_grouped = match groups.as_slice() {
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
        }
        _ => true,
    };
    let sign = if negated.is_some() { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    let number: Decimal = format!("{sign}{}{point}{fraction}", groups.concat()).parse().ok().filter(|_| is_grouped)?;
    Some(number.to_plain_string())
}

/// Such as `5.01234E+12`, which is how a spreadsheet saves a number of more than eleven digits.
pub(super) fn is_rounded(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.trim_start_matches('-').split_once("E+") else { return false };
    let digits = mantissa.replacen([',', '.'], "", 1);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number && exponent.parse::<usize>().is_ok_and(|exponent| exponent >= digits.len().max(11) || exponent >= 15)
}

/// `12.00` is a whole number too.
pub(super) fn whole(number: &str) -> Option<i64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
