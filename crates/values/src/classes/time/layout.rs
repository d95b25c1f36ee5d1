//! What a `DateTimeFormatter` writes and reads, and the patterns that describe it.

use super::fields::{Field, WeekPart, Weeks};
use super::names::{self, Style};
use crate::classes::text::locale::Locale;
use crate::{Error, Result};

const MAX_SECTIONS: usize = 32;

#[derive(Clone)]
pub(super) enum Piece {
    Literal(String),
    /// With `is_signed`, a number wider than `least` has a plus.
    Number {
        field: Field,
        least: usize,
        most: usize,
        is_signed: bool,
    },
    /// Two digits, for the years from 2000.
    Reduced(Field),
    Fraction {
        least: usize,
        most: usize,
        has_point: bool,
    },
    Name(Field, Style),
    Offset {
        separator: &'static str,
        needs_minutes: bool,
        zero: &'static str,
    },
    ZoneId {
        is_region: bool,
    },
    ZoneName,
    Optional(Vec<Piece>),
    /// A value for a field that the text leaves out.
    Default(Field, i64),
}

/// A part of a formatter, which becomes pieces once the locale is known.
#[derive(Clone)]
pub(super) enum Part {
    Pattern(String),
    /// The styles of the date and of the time.
    Localized(Option<usize>, Option<usize>),
    Piece(Piece),
}

/// In the patterns of the JDK's own formatters, signs that no pattern of an application may hold.
pub(super) const FRACTION: char = '#';
pub(super) const REGION: char = '{';

pub(super) fn pieces(parts: &[Part], locale: &Locale, allows_reserved: bool) -> Result<Vec<Piece>> {
    let mut sections = Sections { open: Vec::new(), current: Vec::new() };
    for part in parts {
        match part {
            Part::Pattern(pattern) => sections.read(pattern, locale, allows_reserved)?,
            Part::Localized(date, time) => sections.read(&names::localized(*date, *time, locale)?, locale, false)?,
            Part::Piece(piece) => sections.current.push(piece.clone()),
        }
    }
    while sections.close() {}
    Ok(sections.current)
}

/// A run of one letter, or text to be taken as it is.
pub(super) enum Token {
    Letter(char, usize),
    Quoted(String),
    Sign(char),
}

/// `None` if a quote is not closed.
pub(super) fn tokens(pattern: &str) -> Option<Vec<Token>> {
    let (mut tokens, mut letters) = (Vec::new(), pattern.chars().peekable());
    while let Some(first) = letters.next() {
        tokens.push(match first {
            '\'' => {
                let mut text = String::new();
                while let Some(letter) =
                    Some(letters.next()?).filter(|letter| *letter != '\'' || letters.next_if_eq(&'\'').is_some())
                {
                    text.push(letter);
                }
                Token::Quoted(if text.is_empty() { "'".to_owned() } else { text })
            }
            _ if first.is_ascii_alphabetic() => {
                Token::Letter(first, 1 + std::iter::from_fn(|| letters.next_if_eq(&first)).count())
            }
            _ => Token::Sign(first),
        });
    }
    Some(tokens)
}

struct Sections {
    /// What comes before each `[` that is still open.
    open: Vec<Vec<Piece>>,
    current: Vec<Piece>,
}

impl Sections {
    fn close(&mut self) -> bool {
        let Some(outer) = self.open.pop() else { return false };
        let inner = std::mem::replace(&mut self.current, outer);
        self.current.push(Piece::Optional(inner));
        true
    }

    fn read(&mut self, pattern: &str, locale: &Locale, allows_reserved: bool) -> Result<()> {
        let unclosed = || Error::illegal_argument(format!("Pattern ends with an incomplete string literal: {pattern}"));
        for token in tokens(pattern).ok_or_else(unclosed)? {
            match token {
                Token::Sign('[') if self.open.len() >= MAX_SECTIONS => {
                    return Err(Error::lacking("so many optional sections"));
                }
                Token::Sign('[') => self.open.push(std::mem::take(&mut self.current)),
                Token::Sign(']') => {
                    if !self.close() {
                        return Err(Error::illegal_argument("Pattern invalid as it contains ] without previous ["));
                    }
                }
                Token::Sign(FRACTION) if allows_reserved => {
                    self.current.push(Piece::Fraction { least: 0, most: 9, has_point: true })
                }
                Token::Sign(REGION) if allows_reserved => self.current.push(Piece::ZoneId { is_region: true }),
                Token::Sign(sign @ ('#' | '{' | '}')) => {
                    return Err(Error::illegal_argument(format!("Pattern includes reserved character: '{sign}'")));
                }
                Token::Sign(sign) => self.current.push(Piece::Literal(sign.into())),
                Token::Quoted(text) => self.current.push(Piece::Literal(text)),
                Token::Letter(letter, count) => self.current.push(piece(letter, count, locale)?),
            }
        }
        Ok(())
    }
}

fn piece(letter: char, count: usize, locale: &Locale) -> Result<Piece> {
    let number = |field, most| Piece::Number { field, least: count, most, is_signed: false };
    let small = |field| number(field, if count == 1 { 19 } else { count });
    let year = |field| match count {
        2 => Piece::Reduced(field),
        _ => Piece::Number { field, least: count, most: 19, is_signed: count >= 4 },
    };
    let short = if "Lc".contains(letter) { Style::ShortAlone } else { Style::Short };
    let name = |field| Piece::Name(field, [short, Style::Full, Style::Narrow][count.clamp(3, 5) - 3]);
    let week = |part| Weeks::of(locale).map(|weeks| Field::Week(weeks, part));
    let separator = if count % 2 == 1 && count > 1 { ":" } else { "" };
    Ok(match (letter, count) {
        ('y', ..=19) => year(Field::YearOfEra),
        ('u', ..=19) => year(Field::Year),
        ('Y', ..=19) => year(week(WeekPart::WeekBasedYear)?),
        ('M' | 'L', ..=2) => small(Field::MonthOfYear),
        ('M' | 'L', ..=5) => name(Field::MonthOfYear),
        ('Q' | 'q', ..=2) => small(Field::QuarterOfYear),
        ('Q' | 'q', ..=5) => name(Field::QuarterOfYear),
        ('e' | 'c', ..=2) => number(week(WeekPart::DayOfWeek)?, count),
        ('E' | 'e' | 'c', ..=5) => name(Field::DayOfWeek),
        ('G', ..=5) => name(Field::Era),
        ('a', 1) => name(Field::AmPmOfDay),
        ('w', ..=2) => number(week(WeekPart::WeekOfWeekBasedYear)?, 2),
        ('W', 1) => number(week(WeekPart::WeekOfMonth)?, 1),
        ('F', 1) => small(Field::AlignedWeekOfMonth),
        ('d', ..=2) => small(Field::DayOfMonth),
        ('D', ..=3) => number(Field::DayOfYear, 3),
        ('H', ..=2) => small(Field::HourOfDay),
        ('h', ..=2) => small(Field::ClockHourOfAmPm),
        ('k', ..=2) => small(Field::ClockHourOfDay),
        ('K', ..=2) => small(Field::HourOfAmPm),
        ('m', ..=2) => small(Field::MinuteOfHour),
        ('s', ..=2) => small(Field::SecondOfMinute),
        ('S', ..=9) => Piece::Fraction { least: count, most: count, has_point: false },
        ('n', ..=19) => number(Field::NanoOfSecond, 19),
        ('N', ..=19) => number(Field::NanoOfDay, 19),
        ('A', ..=19) => number(Field::MilliOfDay, 19),
        ('V', 2) => Piece::ZoneId { is_region: false },
        ('z', ..=3) => Piece::ZoneName,
        ('X', ..=5) => Piece::Offset { separator, needs_minutes: count > 1, zero: "Z" },
        ('x', ..=5) => Piece::Offset { separator, needs_minutes: count > 1, zero: "" },
        ('Z', ..=3) => Piece::Offset { separator: "", needs_minutes: true, zero: "" },
        ('Z', 5) => Piece::Offset { separator, needs_minutes: true, zero: "Z" },
        ('Z' | 'z', 4) | ('O' | 'v' | 'B' | 'g' | 'p', _) => {
            return Err(Error::lacking(format_args!("`{}` in a date pattern", letter.to_string().repeat(count))));
        }
        _ if "CIJPRTUbfijlort".contains(letter) => {
            return Err(Error::illegal_argument(format!("Unknown pattern letter: {letter}")));
        }
        _ => return Err(Error::illegal_argument(format!("Too many pattern letters: {letter}"))),
    })
}
