//! The values of literals.

use super::Literal;

pub(super) fn read(kind: &str, text: &str) -> Option<Literal> {
    let digits = || text.replace('_', "").to_ascii_lowercase();
    match kind {
        "null_literal" => Some(Literal::Null),
        "true" | "false" => Some(Literal::Boolean(kind == "true")),
        "decimal_integer_literal" => integer(&digits(), 10),
        "hex_integer_literal" => integer(digits().get(2..)?, 16),
        "binary_integer_literal" => integer(digits().get(2..)?, 2),
        "octal_integer_literal" => integer(&digits(), 8),
        "decimal_floating_point_literal" => match digits().strip_suffix('f') {
            Some(digits) => digits.parse().ok().map(Literal::Float),
            None => digits().trim_end_matches('d').parse().ok().map(Literal::Double),
        },
        "hex_floating_point_literal" => hexadecimal_float(digits().get(2..)?),
        "character_literal" => match unescape(text.get(1..text.len() - 1)?)?[..] {
            [unit] => Some(Literal::Char(unit)),
            _ => None,
        },
        "string_literal" => {
            let units = match text.strip_prefix("\"\"\"").and_then(|rest| rest.strip_suffix("\"\"\"")) {
                Some(block) => unescape(&strip_indent(block)?)?,
                None => unescape(text.get(1..text.len() - 1)?)?,
            };
            Some(Literal::Text(String::from_utf16_lossy(&units).into()))
        }
        _ => None,
    }
}

/// The lowest int and long are written as a minus before a number that wraps round to them.
fn integer(digits: &str, radix: u32) -> Option<Literal> {
    match digits.strip_suffix('l') {
        Some(digits) => u64::from_str_radix(digits, radix).ok().map(|bits| Literal::Long(bits as i64)),
        None => u32::from_str_radix(digits, radix).ok().map(|bits| Literal::Int(bits as i32)),
    }
}

fn hexadecimal_float(digits: &str) -> Option<Literal> {
    let (mantissa, exponent) = digits.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let bits = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let power = exponent.trim_end_matches(['f', 'd']).parse::<i32>().ok()?.checked_sub(4 * fraction.len() as i32)?;
    // In two halves, since the whole power may be out of a double's range when the product is not.
    let value = bits as f64 * 2f64.powi(power / 2) * 2f64.powi(power - power / 2);
    Some(if exponent.ends_with('f') { Literal::Float(value as f32) } else { Literal::Double(value) })
}

fn strip_indent(block: &str) -> Option<String> {
    let block = block.replace("\r\n", "\n");
    let lines: Vec<&str> = block.split_once('\n')?.1.split('\n').collect();
    let indent_of = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last()).map(indent_of).min()?;
    Some(lines.iter().map(|line| line.get(indent..).unwrap_or_default().trim_end()).collect::<Vec<_>>().join("\n"))
}

fn unescape(text: &str) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match letters.next()? {
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            's' => 32,
            '\n' => continue,
            quoted @ ('"' | '\'' | '\\') => quoted as u16,
            'u' => {
                while letters.next_if_eq(&'u').is_some() {}
                u16::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16).ok()?
            }
            first @ '0'..='7' => {
                let more = if first <= '3' { 2 } else { 1 };
                let digits = std::iter::from_fn(|| letters.next_if(|digit| digit.is_digit(8))).take(more);
                digits.fold(first as u16 - 48, |code, digit| code * 8 + digit as u16 - 48)
            }
            _ => return None,
        });
    }
    Some(units)
}
