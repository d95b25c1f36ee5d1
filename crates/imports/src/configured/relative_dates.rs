//! The suite's `TODAY[-1M+7d]` and `NOW[+1d14H30m]`: each part adds, subtracts or, with `=` or no sign, sets.

use std::sync::LazyLock;

use jiff::Span;
use jiff::civil::{Date, DateTime};
use regex::Regex;

static PART: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| Regex::new(r"^([+=-]?)([0-9]{1,4})([yMdHms])"));

/// In ISO form. Other text is returned as it is, for its field to judge.
pub(super) fn resolve(text: &str, now: DateTime) -> String {
    let (base, parts) =
        text.trim().split_once('[').map_or((text.trim(), Some("")), |(base, rest)| (base, rest.strip_suffix(']')));
    let moment = parts.and_then(|parts| shifted(now, parts));
    match (base, moment) {
        ("TODAY", Some(moment)) => moment.date().to_string(),
        ("NOW", Some(moment)) => moment.strftime("%Y-%m-%dT%H:%M:%S").to_string(),
        _ => text.to_owned(),
    }
}

fn shifted(mut moment: DateTime, mut parts: &str) -> Option<DateTime> {
    while !parts.is_empty() {
        let (whole, [sign, digits, unit]) = PART.as_ref().ok()?.captures(parts)?.extract();
        let amount: i16 = digits.parse().ok()?;
        moment = match sign {
            "+" => moment.checked_add(span(unit, amount)?).ok()?,
            "-" => moment.checked_sub(span(unit, amount)?).ok()?,
            _ => with(moment, unit, amount)?,
        };
        parts = &parts[whole.len()..];
    }
    Some(moment)
}

fn span(unit: &str, amount: i16) -> Option<Span> {
    match unit {
        "y" => Span::new().try_years(amount),
        "M" => Span::new().try_months(amount),
        "d" => Span::new().try_days(amount),
        "H" => Span::new().try_hours(amount),
        "m" => Span::new().try_minutes(amount),
        _ => Span::new().try_seconds(amount),
    }
    .ok()
}

/// A day that the month lacks becomes its last.
fn with(moment: DateTime, unit: &str, amount: i16) -> Option<DateTime> {
    let small = i8::try_from(amount).ok();
    let (year, month, day) = match unit {
        "y" => (amount, moment.month(), moment.day()),
        "M" => (moment.year(), small?, moment.day()),
        "d" => (moment.year(), moment.month(), small?),
        "H" => return moment.with().hour(small?).build().ok(),
        "m" => return moment.with().minute(small?).build().ok(),
        _ => return moment.with().second(small?).build().ok(),
    };
    let last = Date::new(year, month, 1).ok()?.days_in_month();
    Some(Date::new(year, month, day.min(last)).ok()?.to_datetime(moment.time()))
}
