//! The objects that Groovy's own library makes.

use std::cell::RefCell;

use greenroom_values::{HostObject, Rounding, Value};
use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::library::patterns::{Matcher, Pattern};
use crate::library::ranges::Span;
use crate::library::time::iso;

pub(crate) enum Jdk {
    Range(Span),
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
    StringBuilder(RefCell<String>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Period {
    pub years: i64,
    pub months: i64,
    pub days: i64,
}

pub(crate) trait AsJdk {
    fn jdk(&self) -> Option<&Jdk>;
}

impl AsJdk for Value {
    fn jdk(&self) -> Option<&Jdk> {
        self.downcast()
    }
}

impl From<Jdk> for Value {
    fn from(object: Jdk) -> Self {
        crate::budget::allocate(size_of::<Jdk>());
        Self::object(object)
    }
}

impl HostObject for Jdk {
    fn class_name(&self) -> String {
        let name = match self {
            Self::Range(range) if range.is_of_integers() => "groovy.lang.IntRange",
            Self::Range(_) => "groovy.lang.ObjectRange",
            Self::Pattern(_) => "java.util.regex.Pattern",
            Self::Matcher(_) => "java.util.regex.Matcher",
            Self::Duration(_) => "java.time.Duration",
            Self::Period(_) => "java.time.Period",
            Self::Instant(_) => "java.time.Instant",
            Self::YearMonth(_) => "java.time.YearMonth",
            Self::Zone(zone) if zone.iana_name().is_some_and(|name| name != "UTC") => "java.time.ZoneId",
            Self::Zone(_) => "java.time.ZoneOffset",
            Self::Formatter(_) => "java.time.format.DateTimeFormatter",
            Self::Adjuster(..) => "java.time.temporal.TemporalAdjuster",
            Self::MathContext(..) => "java.math.MathContext",
            Self::Locale(_) => "java.util.Locale",
            Self::StringBuilder(_) => "java.lang.StringBuilder",
        };
        name.to_owned()
    }

    /// Those that are values are equal if their texts are.
    fn identity(&self) -> Option<(String, i64)> {
        let is_value = !matches!(self, Self::Pattern(_) | Self::StringBuilder(_));
        self.text().filter(|_| is_value).map(|text| (format!("{} {text}", self.class_name()), 0))
    }

    /// To Java, a range is a list.
    fn base(&self) -> Option<Value> {
        let Self::Range(range) = self else { return None };
        Some(greenroom_values::List::new(greenroom_values::ListKind::Unmodifiable, range.items().ok()?).into())
    }

    fn text(&self) -> Option<String> {
        Some(match self {
            Self::Range(range) => format!("{}{}{}", range.start, range.symbol(), range.end),
            Self::Pattern(pattern) => pattern.source().to_owned(),
            Self::Duration(duration) => iso::duration(*duration),
            Self::Period(period) => iso::period(*period),
            Self::Instant(instant) => iso::instant(*instant),
            Self::YearMonth(first) => format!("{:04}-{:02}", first.year(), first.month()),
            Self::Zone(zone) => iso::zone(zone),
            Self::Locale(tag) => (*tag).to_owned(),
            Self::StringBuilder(text) => text.borrow().clone(),
            _ => return None,
        })
    }

    fn truth(&self) -> Option<bool> {
        match self {
            Self::Range(range) => Some(range.len() > 0),
            Self::Matcher(matcher) => Some(matcher.restart_and_find()),
            Self::StringBuilder(text) => Some(!text.borrow().is_empty()),
            _ => None,
        }
    }
}
