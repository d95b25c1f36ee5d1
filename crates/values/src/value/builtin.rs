//! The objects of the JDK and of Groovy that hosts have no need to look into.

use std::cell::RefCell;
use std::fmt;

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{List, Rounding, Shared, Value};
use crate::library::patterns::{Matcher, Pattern};
use crate::library::ranges::Span;

#[derive(Clone)]
pub struct Builtin(Shared<Jdk>);

pub(crate) enum Jdk {
    Range(Span),
    Character(char),
    Pattern(Pattern),
    Matcher(Matcher),
    Duration(SignedDuration),
    Period(Period),
    Instant(Timestamp),
    /// Its first day.
    YearMonth(Date),
    Zone(TimeZone),
    /// A `DateTimeFormatter`'s pattern.
    Formatter(String),
    /// A method of `TemporalAdjusters`, with its argument.
    Adjuster(String, Option<Weekday>),
    MathContext(i64, Rounding),
    Locale(&'static str),
    Entry(Value, Value),
    Exception {
        class: String,
        message: Option<String>,
    },
    StringBuilder(RefCell<String>),
    Optional(Value),
    Stream(List),
    /// A method of `Collectors`, with its arguments.
    Collector(String, Vec<Value>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Period {
    pub years: i64,
    pub months: i64,
    pub days: i64,
}

impl Builtin {
    pub(crate) fn jdk(&self) -> &Jdk {
        &self.0
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }

    pub(crate) fn is_truthy(&self) -> bool {
        match self.jdk() {
            Jdk::Range(range) => range.len() > 0,
            Jdk::Character(character) => *character != '\0',
            Jdk::Matcher(matcher) => matcher.restart_and_find(),
            Jdk::StringBuilder(text) => !text.borrow().is_empty(),
            Jdk::Optional(value) => !value.is_null(),
            _ => true,
        }
    }
}

impl From<Jdk> for Value {
    fn from(object: Jdk) -> Self {
        crate::budget::allocate(size_of::<Jdk>());
        Self::Builtin(Builtin(Shared::new(object)))
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Value::Builtin(self.clone()))
    }
}
