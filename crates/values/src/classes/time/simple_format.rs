//! `SimpleDateFormat`, whose letters differ a little from those of `DateTimeFormatter`, and which reads loosely.

use std::cell::RefCell;

use super::calendar::{Calendar, slot};
use super::fields::{Field, WeekPart, Weeks};
use super::layout::{Piece, Token, tokens};
use super::moment::Moment;
use super::names::{self, Style};
use super::old_dates::{self, MILLI};
use super::zones::{self, Zone};
use super::{factories, printing};
use crate::classes::text::locale::Locale;
use crate::{Builder, Call, Error, Result, Value};

#[derive(Clone)]
struct Format {
    pattern: String,
    locale: Locale,
    zone: Zone,
    is_lenient: bool,
}

type Shared = RefCell<Format>;

impl Format {
    fn pieces(&self) -> Result<Vec<Piece>> {
        let piece = |token| match token {
            Token::Quoted(text) => Ok(Piece::Literal(text)),
            Token::Sign(sign) => Ok(Piece::Literal(sign.into())),
            Token::Letter(letter, count) => self.piece(letter, count),
        };
        tokens(&self.pattern)
            .ok_or_else(|| Error::illegal_argument("Unterminated quote"))?
            .into_iter()
            .map(piece)
            .collect()
    }

    fn piece(&self, letter: char, count: usize) -> Result<Piece> {
        let name = |field| Ok(Piece::Name(field, if count >= 4 { Style::Full } else { Style::Short }));
        let week = |part| Weeks::of(&self.locale).map(|weeks| Field::Week(weeks, part));
        let field = match letter {
            'G' => return name(Field::Era),
            'E' => return name(Field::DayOfWeek),
            'a' => return name(Field::AmPmOfDay),
            'M' | 'L' if count >= 3 => return name(Field::MonthOfYear),
            'z' if count >= 4 => return Err(Error::lacking("the long name of a time zone")),
            'z' => return Ok(Piece::ZoneName),
            'Z' => return Ok(Piece::Offset { separator: "", needs_minutes: true, zero: "" }),
            'X' => {
                return Ok(Piece::Offset {
                    separator: if count == 3 { ":" } else { "" },
                    needs_minutes: count > 1,
                    zero: "Z",
                });
            }
            'y' => Field::YearOfEra,
            'Y' => week(WeekPart::WeekBasedYear)?,
            'w' => week(WeekPart::WeekOfWeekBasedYear)?,
            'W' => week(WeekPart::WeekOfMonth)?,
            'M' | 'L' => Field::MonthOfYear,
            'd' => Field::DayOfMonth,
            'D' => Field::DayOfYear,
            'F' => Field::AlignedWeekOfMonth,
            'u' => Field::DayOfWeek,
            'H' => Field::HourOfDay,
            'k' => Field::ClockHourOfDay,
            'K' => Field::HourOfAmPm,
            'h' => Field::ClockHourOfAmPm,
            'm' => Field::MinuteOfHour,
            's' => Field::SecondOfMinute,
            'S' => Field::MilliOfSecond,
            _ => return Err(Error::illegal_argument(format!("Illegal pattern character '{letter}'"))),
        };
        let is_reduced = count == 2 && "yY".contains(letter);
        Ok(if is_reduced {
            Piece::Reduced(field)
        } else {
            Piece::Number { field, least: count.min(99), most: 99, is_signed: false }
        })
    }

    /// `None` if the start of the text does not fit the pattern.
    fn parse(&self, call: &Call, mut text: &str) -> Result<Option<i128>> {
        let (pieces, mut fields, mut zone) = (self.pieces()?, Vec::new(), self.zone.clone());
        for (index, piece) in pieces.iter().enumerate() {
            let start = text.trim_start_matches([' ', '\t']);
            let abuts = matches!(pieces.get(index + 1), Some(Piece::Number { .. } | Piece::Reduced(_)));
            let number = |width: usize| {
                let count = start.bytes().take(if abuts { width } else { 9 }).take_while(u8::is_ascii_digit).count();
                Some((i64::from(start[..count].parse::<i32>().ok()?), count))
            };
            let rest = match piece {
                Piece::Literal(literal) => text.strip_prefix(literal),
                Piece::Number { field, least, .. } => number(*least).map(|(value, count)| {
                    fields.push((*field, value));
                    &start[count..]
                }),
                Piece::Reduced(field) => {
                    // Two digits mean a year from 80 before the present to 20 after.
                    let earliest = factories::now(call.runtime)?.read(Field::Year) - 80;
                    number(2).map(|(year, count)| {
                        fields.push((
                            *field,
                            if count == 2 { earliest + (year - earliest).rem_euclid(100) } else { year },
                        ));
                        &start[count..]
                    })
                }
                Piece::Name(field, _) => {
                    let full =
                        if *field == Field::Era { Vec::new() } else { names::all(*field, Style::Full, &self.locale)? };
                    let fits = |name: &str| {
                        start.get(..name.len()).is_some_and(|head| head.to_lowercase() == name.to_lowercase())
                    };
                    full.into_iter()
                        .chain(names::all(*field, Style::Short, &self.locale)?)
                        .find(|(_, name)| fits(name))
                        .map(|(value, name)| {
                            fields.push((*field, value));
                            &start[name.len()..]
                        })
                }
                _ => {
                    let rest =
                        start.trim_start_matches(|sign: char| sign.is_ascii_alphanumeric() || "+-:".contains(sign));
                    let id = &start[..start.len() - rest.len()];
                    match Zone::parse(id) {
                        Ok(found) if found.rules.following(jiff::Timestamp::MIN).next().is_none() => zone = found,
                        _ if id.len() >= 3 && id.bytes().all(|letter| letter.is_ascii_uppercase()) => {
                            return Err(Error::lacking(format_args!("parsing the time zone {id}")));
                        }
                        _ => return Ok(None),
                    }
                    Some(rest)
                }
            };
            let Some(rest) = rest else { return Ok(None) };
            text = rest;
        }
        self.assemble(&fields, zone)
    }

    fn assemble(&self, fields: &[(Field, i64)], zone: Zone) -> Result<Option<i128>> {
        let mut calendar = Calendar::blank(zone, Weeks::ISO);
        calendar.is_lenient = self.is_lenient;
        for &(field, value) in fields {
            let (slot, value) = match field {
                Field::Era if value == 1 => continue,
                Field::YearOfEra => (slot::YEAR, value),
                Field::MonthOfYear => (slot::MONTH, value - 1),
                Field::DayOfMonth => (slot::DAY_OF_MONTH, value),
                Field::DayOfYear => (slot::DAY_OF_YEAR, value),
                Field::DayOfWeek => (slot::DAY_OF_WEEK, value % 7 + 1),
                Field::AmPmOfDay => (slot::AM_PM, value),
                Field::HourOfDay => (slot::HOUR_OF_DAY, value),
                Field::ClockHourOfDay => (slot::HOUR_OF_DAY, if value == 24 { 0 } else { value }),
                Field::HourOfAmPm => (slot::HOUR, value),
                Field::ClockHourOfAmPm => (slot::HOUR, if value == 12 { 0 } else { value }),
                Field::MinuteOfHour => (slot::MINUTE, value),
                Field::SecondOfMinute => (slot::SECOND, value),
                Field::MilliOfSecond => (slot::MILLISECOND, value),
                _ => return Err(Error::lacking(format_args!("parsing the field {}", field.title()))),
            };
            calendar.set(slot, value);
        }
        Ok(calendar.moment().ok().map(|moment| moment.instant()))
    }
}

fn this(call: &Call) -> Result<Format> {
    Ok(call.this_data::<Shared>()?.borrow().clone())
}

fn replace(call: &Call, format: Format) -> Result<()> {
    format.pieces()?;
    call.this_data::<Shared>()?.replace(format);
    Ok(())
}

fn create(call: &Call, pattern: String, locale: Locale) -> Result<Value> {
    let format = Format { pattern, locale, zone: Zone::server(call.runtime), is_lenient: true };
    format.pieces()?;
    Ok(Value::native("java.text.SimpleDateFormat", Shared::new(format)))
}

/// The arguments are the style of the date, perhaps that of the time, and perhaps a locale.
fn localized(call: &Call) -> Result<Value> {
    let style = |index| match call.value(index) {
        Value::Int(style @ 0..=3) => Ok(Some(*style as usize)),
        Value::Int(style) => Err(Error::illegal_argument(format!("Illegal date style {style}"))),
        _ => Ok(None),
    };
    let locale = Locale::argument(call, call.arguments.len() - 1);
    create(call, names::localized(style(0)?, style(1)?, &locale)?, locale)
}

pub(super) fn date_format(mut class: Builder) -> Builder {
    for (style, name) in (0..).zip(["FULL", "LONG", "MEDIUM", "SHORT"]) {
        class = class.field(&format!("int {name}"), move |_| Ok(Value::Int(style)));
    }
    for locale in ["", ", Locale"] {
        class = class
            .method(&format!("static DateFormat getDateInstance(int{locale})"), localized)
            .method(&format!("static DateFormat getDateTimeInstance(int, int{locale})"), localized);
    }
    class
        .methods(&["String format(Date)", "String format(Object)"], |call| {
            let instant = match call.value(0) {
                value if value.is_number() => i128::from(call.long(0)?) * MILLI,
                Value::Null if *call.method.parameters[0].erased() != *"java.lang.Object" => {
                    return Err(Error::null_pointer("date must not be null"));
                }
                value => old_dates::instant_of(value)
                    .map_err(|_| Error::illegal_argument("Cannot format given Object as a Date"))?,
            };
            let own = this(call)?;
            printing::write(&own.pieces()?, &Moment::in_zone(instant, &own.zone)?.into(), &own.locale)
        })
        .method("Date parse(String)", |call| {
            let text = call.str(0)?;
            let instant = this(call)?.parse(call, text)?;
            instant
                .map(old_dates::date_at)
                .ok_or_else(|| Error::throws("ParseException", format!("Unparseable date: \"{text}\"")))
        })
        .method("TimeZone getTimeZone()", |call| Ok(zones::legacy(this(call)?.zone)))
        .method("void setTimeZone(TimeZone)", |call| {
            replace(call, Format { zone: Zone::argument(call, 0)?, ..this(call)? })
        })
        .method("void setLenient(boolean)", |call| replace(call, Format { is_lenient: call.bool(0)?, ..this(call)? }))
}

pub(super) fn simple_date_format(class: Builder) -> Builder {
    class
        .extends("DateFormat")
        .methods(&["new(String)", "new(String, Locale)"], |call| {
            create(call, call.str(0)?.to_owned(), Locale::argument(call, 1))
        })
        .method("String toPattern()", |call| Ok(this(call)?.pattern))
        .method("void applyPattern(String)", |call| {
            replace(call, Format { pattern: call.str(0)?.to_owned(), ..this(call)? })
        })
}
