//! The patterns of `DateTimeFormatter`, in English.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::constants::{DAYS, MONTHS};
use super::{EPOCH, has_date, has_time, is_year_month, iso, lacks, local, statics};
use crate::{Error, Result, Value};

/// In the ISO formatters: a point and the digits that the fraction needs, if any. No pattern of Java's may hold it.
pub(super) const FRACTION: char = '#';

enum Piece {
    Text(String),
    /// A letter, and how often it is repeated.
    Field(char, usize),
    /// `[`
    Optional,
    /// `]`
    Required,
}

fn pieces(pattern: &str) -> Result<Vec<Piece>> {
    let (mut pieces, mut rest) = (Vec::new(), pattern);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        pieces.push(match first {
            '\'' => {
                let (text, _) = rest[1..]
                    .split_once('\'')
                    .ok_or_else(|| Error::illegal_argument(format!("`{pattern}` has an open quote")))?;
                length = text.len() + 2;
                let continues = text.is_empty() || rest[length..].starts_with('\'');
                Piece::Text(if continues { format!("{text}'") } else { text.to_owned() })
            }
            '[' => Piece::Optional,
            ']' => Piece::Required,
            _ if first.is_ascii_alphabetic() || first == FRACTION => {
                length = rest.len() - rest.trim_start_matches(first).len();
                Piece::Field(first, length)
            }
            _ => Piece::Text(first.to_string()),
        });
        rest = &rest[length..];
    }
    Ok(pieces)
}

pub(super) fn check(pattern: &str) -> Result<()> {
    let is_unknown = |piece: &Piece| matches!(piece, Piece::Field(letter, _) if "CIJPRTUbfijlort#".contains(*letter));
    if pieces(pattern)?.iter().any(is_unknown) {
        Err(Error::illegal_argument(format!("`{pattern}` holds an unknown letter")))
    } else {
        Ok(())
    }
}

fn lacking(letter: char, count: usize) -> Error {
    Error::lacking(format_args!("`{}` in a date pattern", letter.to_string().repeat(count)))
}

/// `Jan` for three letters or fewer, and `January` for four.
fn title(name: &str, count: usize) -> String {
    let name = if count < 4 { &name[..3] } else { name };
    name[..1].to_owned() + &name[1..].to_lowercase()
}

pub(super) fn format(pattern: &str, value: &Value) -> Result<String> {
    let moment = local(value).ok_or_else(|| lacks(value, "date or time"))?;
    let (mut text, mut is_optional) = (String::new(), false);
    for piece in pieces(pattern)? {
        match piece {
            Piece::Text(literal) => text.push_str(&literal),
            Piece::Optional | Piece::Required => is_optional = matches!(piece, Piece::Optional),
            Piece::Field(letter, count) => match field(value, moment, letter, count) {
                Err(error) if is_optional && error.would_throw() => {}
                other => text.push_str(&other?),
            },
        }
    }
    Ok(text)
}

fn field(value: &Value, moment: DateTime, letter: char, count: usize) -> Result<String> {
    let is_present = match letter {
        'y' | 'u' | 'M' | 'L' | 'Q' => has_date(value) || is_year_month(value),
        'd' | 'D' | 'E' => has_date(value),
        'H' | 'h' | 'm' | 's' | 'S' | 'a' | FRACTION => has_time(value),
        'X' | 'x' | 'Z' | 'V' => matches!(value, Value::Zoned(_)),
        _ => return check(&letter.to_string()).and(Err(lacking(letter, count))),
    };
    if !is_present {
        return Err(lacks(value, &format!("`{letter}` to write")));
    }
    let nanoseconds = format!("{:09}", moment.subsec_nanosecond());
    let number: i16 = match (letter, count, value) {
        ('y' | 'u', 2, _) => moment.year() % 100,
        ('y' | 'u', ..=9, _) => moment.year(),
        ('M' | 'L', ..=2, _) => moment.month().into(),
        ('M' | 'L', ..=4, _) => return Ok(title(MONTHS[moment.month() as usize - 1], count)),
        ('E', ..=4, _) => return Ok(title(DAYS[moment.weekday().to_monday_zero_offset() as usize], count)),
        ('Q', ..=2, _) => ((moment.month() + 2) / 3).into(),
        ('d', ..=2, _) => moment.day().into(),
        ('D', ..=3, _) => moment.day_of_year(),
        ('H', ..=2, _) => moment.hour().into(),
        ('h', ..=2, _) => ((moment.hour() + 11) % 12 + 1).into(),
        ('m', ..=2, _) => moment.minute().into(),
        ('s', ..=2, _) => moment.second().into(),
        ('S', ..=9, _) => return Ok(nanoseconds[..count].to_owned()),
        ('a', 1, _) => return Ok(if moment.hour() < 12 { "AM" } else { "PM" }.to_owned()),
        (FRACTION, ..) => return Ok(format!(".{nanoseconds}").trim_end_matches('0').trim_end_matches('.').to_owned()),
        ('V', 2, Value::Zoned(zoned)) => return Ok(iso::zone(zoned.time_zone())),
        ('X' | 'x', 2 | 3, Value::Zoned(zoned)) | ('Z', ..=3, Value::Zoned(zoned)) => {
            let offset = iso::offset(zoned.offset());
            let offset = if letter == 'X' { offset } else { offset.replace('Z', "+00:00") };
            return Ok(if count == 3 && letter != 'Z' { offset } else { offset.replace(':', "") });
        }
        _ => return Err(lacking(letter, count)),
    };
    Ok(format!("{number:0count$}"))
}

pub(super) fn parse(class: &str, pattern: &str, text: &str) -> Result<Value> {
    let unreadable = || iso::unreadable(text, class);
    let (mut found, mut rest, mut is_optional) = (Vec::new(), text, false);
    for piece in pieces(pattern)? {
        match piece {
            Piece::Optional | Piece::Required => is_optional = matches!(piece, Piece::Optional),
            _ if rest.is_empty() && (is_optional || matches!(piece, Piece::Field(FRACTION, _))) => {}
            Piece::Text(literal) => rest = rest.strip_prefix(&literal).ok_or_else(unreadable)?,
            Piece::Field(letter, count) => {
                let (number, after) = read_field(rest, letter, count)?.ok_or_else(unreadable)?;
                found.push((if letter == 'u' { 'y' } else { letter }, number));
                rest = after;
            }
        }
    }
    let moment = assemble(class, |letter| found.iter().find(|(known, _)| *known == letter).map(|(_, number)| *number));
    statics::as_class(class, moment.filter(|_| rest.is_empty()).ok_or_else(unreadable)?, &TimeZone::UTC)
}

fn read_field(text: &str, letter: char, count: usize) -> Result<Option<(i32, &str)>> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let number =
        |length: usize| Some((text.get(..length).filter(|_| length <= digits)?.parse::<i32>().ok()?, &text[length..]));
    Ok(match (letter, count) {
        ('y' | 'u', 2) => number(2).map(|(year, rest)| (2000 + year, rest)),
        ('y' | 'u', 4) => number(4),
        ('M', 3 | 4) => {
            (1..).zip(MONTHS).find_map(|(month, name)| Some((month, text.strip_prefix(&title(name, count))?)))
        }
        ('M' | 'd' | 'H' | 'm' | 's', 1) => number(digits),
        ('M' | 'd' | 'H' | 'm' | 's', 2) => number(2),
        ('S', ..=9) => number(count).map(|(fraction, rest)| (fraction * 10_i32.pow(9 - count as u32), rest)),
        _ => return Err(lacking(letter, count)),
    })
}

fn assemble(class: &str, field: impl Fn(char) -> Option<i32>) -> Option<DateTime> {
    let date = || {
        let (year, month, day) = (field('y')?, field('M')?, if class == "YearMonth" { 1 } else { field('d')? });
        // Java reads 31 February as the month's last day.
        let last = statics::date_of([year, month, 1]).ok()?.days_in_month().into();
        statics::date_of([year, month, if day <= 31 { day.min(last) } else { day }]).ok()
    };
    let time = || {
        statics::time_of(
            &[Some(field('H')?), field('m'), field('s'), field('S')].map(|part| Value::Int(part.unwrap_or(0))),
        )
        .ok()
    };
    match class {
        "LocalDate" | "YearMonth" => date().map(DateTime::from),
        "LocalTime" => Some(EPOCH.to_datetime(time()?)),
        "LocalDateTime" => Some(date()?.to_datetime(time()?)),
        _ => None,
    }
}
