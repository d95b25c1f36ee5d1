//! Reading text by a layout, and making a moment of the fields found.

use super::accessor::Accessor;
use super::civil::{self, SECOND};
use super::fields::Field;
use super::formatter::Formatter;
use super::layout::Piece;
use super::moment::{Kind, Moment};
use super::zones::{self, Zone};
use super::{invalid, names};
use crate::classes::text::utf16;
use crate::{Error, Result};

#[derive(Clone)]
struct Reader<'a> {
    formatter: &'a Formatter,
    rest: &'a str,
    fields: Vec<(Field, i64)>,
    zone: Option<Zone>,
}

/// The start of every message; a long text is cut.
pub(super) fn failure(text: &str, reason: std::fmt::Arguments) -> Error {
    let shown = if utf16::length(text) > 64 { utf16::slice(text, 0, 64) + "..." } else { text.to_owned() };
    Error::throws("DateTimeParseException", format!("Text '{shown}' could not be parsed{reason}"))
}

pub(super) fn because(text: &str, cause: Error) -> Error {
    if cause.would_throw() { failure(text, format_args!(": {cause}")) } else { cause }
}

pub(super) fn parse(formatter: &Formatter, text: &str) -> Result<Accessor> {
    let mut reader = Reader { formatter, rest: text, fields: Vec::new(), zone: None };
    let is_read = reader.read(formatter.pieces()?)?;
    let index = utf16::length(&text[..text.len() - reader.rest.len()]);
    match (is_read, reader.rest) {
        (false, _) => Err(failure(text, format_args!(" at index {index}"))),
        (true, "") => reader.resolve().map_err(|cause| because(text, cause)),
        (true, _) => Err(failure(text, format_args!(", unparsed text found at index {index}"))),
    }
}

/// How many digits the numbers of a fixed width at the start of `pieces` take.
fn reserved(pieces: &[Piece]) -> usize {
    let width = |piece: &Piece| match piece {
        Piece::Number { least, most, .. } | Piece::Fraction { least, most, has_point: false } if least == most => {
            Some(*least)
        }
        Piece::Reduced(_) => Some(2),
        _ => None,
    };
    pieces.iter().map_while(width).sum()
}

/// The number at the start of the text, of `least` to `most` digits, which leaves `reserved` for what follows.
fn digits(text: &str, least: usize, most: usize, reserved: usize) -> Option<(i64, &str)> {
    let available = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) =
        text.split_at_checked(available.saturating_sub(reserved).clamp(least, most)).filter(|_| available >= least)?;
    Some((number.parse().ok()?, rest))
}

impl<'a> Reader<'a> {
    /// On failure, `rest` starts at the piece that failed.
    fn read(&mut self, pieces: &[Piece]) -> Result<bool> {
        for (index, piece) in pieces.iter().enumerate() {
            let found = match piece {
                Piece::Optional(inner) => {
                    let mut attempt = self.clone();
                    if attempt.read(inner)? {
                        *self = attempt;
                    }
                    continue;
                }
                Piece::Default(field, value) => {
                    if self.get(*field).is_none() {
                        self.fields.push((*field, *value));
                    }
                    continue;
                }
                Piece::Name(field, style) => {
                    let names = names::all(*field, *style, &self.formatter.locale)?;
                    names.iter().find_map(|(value, name)| Some((Some((*field, *value)), self.after(name)?)))
                }
                Piece::ZoneName => return Err(Error::lacking("parsing the name of a zone")),
                Piece::ZoneId { .. } => self.zone_id().map(|rest| (None, rest)),
                _ => self.plain(piece, reserved(&pieces[index + 1..])),
            };
            let agrees = |(field, value): &(Field, i64)| self.get(*field).is_none_or(|known| known == *value);
            let Some((field, rest)) = found.filter(|(field, _)| field.as_ref().is_none_or(agrees)) else {
                return Ok(false);
            };
            self.fields.extend(field);
            self.rest = rest;
        }
        Ok(true)
    }

    fn after(&self, literal: &str) -> Option<&'a str> {
        let (start, rest) = self.rest.split_at_checked(literal.len())?;
        (start == literal || (self.formatter.ignores_case && start.to_lowercase() == literal.to_lowercase()))
            .then_some(rest)
    }

    fn zone_id(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(|sign: char| sign.is_ascii_alphanumeric() || "/_+-:".contains(sign));
        self.zone = Some(Zone::parse(&self.rest[..self.rest.len() - rest.len()]).ok()?);
        Some(rest)
    }

    fn plain(&self, piece: &Piece, reserved: usize) -> Option<(Option<(Field, i64)>, &'a str)> {
        let (field, (value, rest)) = match *piece {
            Piece::Literal(ref literal) => return Some((None, self.after(literal)?)),
            Piece::Reduced(field) => (field, digits(self.rest, 2, 2, 0).map(|(year, rest)| (2000 + year, rest))?),
            Piece::Number { field, least, most, is_signed } => {
                let sign = self
                    .rest
                    .chars()
                    .next()
                    .filter(|sign| (*sign == '-' && least < most) || (*sign == '+' && is_signed));
                let unsigned = &self.rest[usize::from(sign.is_some())..];
                let (value, rest) = digits(unsigned, least, most, reserved)?;
                let is_wide = unsigned.len() - rest.len() > least;
                if is_signed && sign != Some('-') && is_wide != sign.is_some() {
                    return None;
                }
                (field, (if sign == Some('-') { -value } else { value }, rest))
            }
            Piece::Fraction { least, most, has_point } => {
                let start = if has_point { self.rest.strip_prefix('.') } else { Some(self.rest) };
                let Some((start, (value, rest))) =
                    start.and_then(|start| Some((start, digits(start, least, most, 0)?)))
                else {
                    return (least == 0).then_some((None, start.unwrap_or(self.rest)));
                };
                (Field::NanoOfSecond, (value * 10_i64.pow(9 - (start.len() - rest.len()) as u32), rest))
            }
            Piece::Offset { zero, .. } if !zero.is_empty() && self.after(zero).is_some() => {
                (Field::OffsetSeconds, (0, self.after(zero)?))
            }
            Piece::Offset { separator, needs_minutes, .. } => {
                let (hours, rest) = digits(self.rest.strip_prefix(['+', '-'])?, 2, 2, 0)?;
                let minutes = rest.strip_prefix(separator).and_then(|rest| digits(rest, 2, 2, 0));
                let (minutes, rest) = minutes.or((!needs_minutes).then_some((0, rest)))?;
                (
                    Field::OffsetSeconds,
                    ((hours * 3600 + minutes * 60) * if self.rest.starts_with('-') { -1 } else { 1 }, rest),
                )
            }
            _ => return None,
        };
        Some((Some((field, value)), rest))
    }

    fn get(&self, field: Field) -> Option<i64> {
        self.fields.iter().find(|(known, _)| *known == field).map(|(_, value)| *value)
    }

    fn take(&mut self, field: Field) -> Option<i64> {
        let value = self.get(field);
        self.fields.retain(|(known, _)| *known != field);
        value
    }

    fn date(&mut self) -> Result<Option<i64>> {
        if self.fields.iter().any(|(field, _)| matches!(field, Field::Week(..))) {
            return Err(Error::lacking("parsing a date by its week"));
        }
        // A strict formatter takes `y` for a year only with its era.
        if (!self.formatter.is_strict || self.get(Field::Era).is_some())
            && let Some(year) = self.take(Field::YearOfEra)
        {
            let year = if self.take(Field::Era) == Some(0) { 1 - year } else { Field::YearOfEra.check(year)? };
            self.fields.push((Field::Year, year));
        }
        let day = match [Field::Year, Field::MonthOfYear, Field::DayOfMonth, Field::DayOfYear]
            .map(|field| self.get(field))
        {
            [Some(year), Some(month), Some(day), _] if self.formatter.is_strict => civil::date_of(year, month, day)?,
            // 31 February is the month's last day.
            [Some(year), Some(month), Some(day), _] => civil::clamped(
                Field::Year.check(year)?,
                Field::MonthOfYear.check(month)?,
                Field::DayOfMonth.check(day)?,
            ),
            [Some(year), _, _, Some(day)] => civil::year_day(year, day)?,
            _ => return Ok(None),
        };
        self.fields.retain(|(field, _)| !matches!(field, Field::Year | Field::MonthOfYear | Field::DayOfMonth));
        Ok(Some(day))
    }

    /// The nanosecond of the day; `24:00` gives a whole day.
    fn time(&mut self) -> Result<Option<i64>> {
        let half = self.get(Field::AmPmOfDay);
        let hour = match [Field::HourOfDay, Field::ClockHourOfDay, Field::ClockHourOfAmPm, Field::HourOfAmPm]
            .map(|field| self.get(field))
        {
            [Some(hour), ..] => hour,
            [_, Some(hour), ..] => Field::ClockHourOfDay.check(hour.max(1))?.min(hour) % 24,
            [_, _, Some(hour), _] if half.is_some() => {
                Field::ClockHourOfAmPm.check(hour.max(1))?.min(hour) % 12 + 12 * half.unwrap_or(0)
            }
            [.., Some(hour)] if half.is_some() => Field::HourOfAmPm.check(hour)? + 12 * half.unwrap_or(0),
            _ => return Ok(None),
        };
        let milli = self.take(Field::MilliOfSecond).map(|milli| Field::MilliOfSecond.check(milli)).transpose()?;
        let [minute, second, nano] =
            [Field::MinuteOfHour, Field::SecondOfMinute, Field::NanoOfSecond].map(|field| self.take(field));
        self.fields.retain(|(field, _)| field.clock().is_none() || *field == Field::AmPmOfDay);
        match [
            hour,
            minute.unwrap_or(0),
            second.unwrap_or(0),
            nano.or(milli.map(|milli| milli * 1_000_000)).unwrap_or(0),
        ] {
            [24, 0, 0, 0] if !self.formatter.is_strict => Ok(Some(civil::DAY)),
            parts => civil::time_of(parts).map(Some),
        }
    }

    fn resolve(mut self) -> Result<Accessor> {
        let moment = match (self.date()?, self.time()?) {
            (Some(day), Some(nano)) => Some(Moment::new(Kind::DateTime, day + nano / civil::DAY, nano % civil::DAY)),
            (Some(day), None) => Some(Moment::new(Kind::Date, day, 0)),
            (None, nano) => nano.map(|nano| Moment::new(Kind::Time, 0, nano % civil::DAY)),
        };
        if let Some(moment) = &moment {
            let differing = self.fields.iter().find(|(field, value)| moment.get(*field).is_ok_and(|own| own != *value));
            if let Some((field, value)) = differing {
                let (title, own) = (field.title(), moment.read(*field));
                return Err(invalid(format!(
                    "Conflict found: Field {title} {own} differs from {title} {value} derived from {moment}"
                )));
            }
        }
        let offset =
            self.get(Field::OffsetSeconds).map(|offset| zones::checked(offset as i32).map(Zone::fixed)).transpose()?;
        let zone = self.zone.take().or_else(|| self.formatter.zone.clone()).or_else(|| offset.clone());
        if let Some((local, zone)) =
            moment.as_ref().filter(|moment| moment.kind == Kind::DateTime).zip(offset.as_ref().or(zone.as_ref()))
        {
            self.fields
                .push((Field::InstantSeconds, local.placed(zone, None)?.instant().div_euclid(SECOND.into()) as i64));
        }
        self.fields.sort_by_key(|(field, _)| field.title());
        Ok(Accessor { moment, loose: self.fields, zone, constant: None, is_parsed: true })
    }
}
