//! The names of months and days, and the layouts of dates, by locale. The facts are the Unicode CLDR's.

use super::fields::Field;
use crate::classes::text::locale::Locale;
use crate::{EnumValue, Result};

pub(super) const DAYS: [&str; 7] = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];
#[rustfmt::skip]
pub(super) const MONTHS: [&str; 12] = [
    "JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST", "SEPTEMBER", "OCTOBER", "NOVEMBER", "DECEMBER",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Full,
    Short,
    /// Not inside a date, where German drops the dot.
    ShortAlone,
    Narrow,
}

impl Style {
    pub fn of(text_style: &EnumValue) -> Self {
        [Self::Full, Self::Full, Self::Short, Self::ShortAlone].get(text_style.ordinal).copied().unwrap_or(Self::Narrow)
    }
}

/// The names of a field's values, from its least, between bars.
fn list(field: Field, style: Style, locale: &Locale) -> Option<&'static str> {
    use Field::{AmPmOfDay, DayOfWeek, Era, MonthOfYear, QuarterOfYear};
    let is_full = style == Style::Full;
    Some(match (field, locale.parts()) {
        (MonthOfYear, ("en", _)) if is_full => {
            "January|February|March|April|May|June|July|August|September|October|November|December"
        }
        (MonthOfYear, ("en", "GB")) => "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept|Oct|Nov|Dec",
        (MonthOfYear, ("en" | "", "" | "US")) => "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec",
        (MonthOfYear, ("fr", _)) if is_full => {
            "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
        }
        (MonthOfYear, ("fr", "" | "FR" | "BE" | "CH")) => {
            "janv.|févr.|mars|avr.|mai|juin|juil.|août|sept.|oct.|nov.|déc."
        }
        (MonthOfYear, ("de", "" | "DE")) if is_full => {
            "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"
        }
        (MonthOfYear, ("de", "" | "DE")) if style == Style::ShortAlone => {
            "Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez"
        }
        (MonthOfYear, ("de", "" | "DE")) => "Jan.|Feb.|März|Apr.|Mai|Juni|Juli|Aug.|Sept.|Okt.|Nov.|Dez.",
        (DayOfWeek, ("en", _)) if is_full => "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
        (DayOfWeek, ("en" | "", _)) => "Mon|Tue|Wed|Thu|Fri|Sat|Sun",
        (DayOfWeek, ("fr", _)) if is_full => "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche",
        (DayOfWeek, ("fr", _)) => "lun.|mar.|mer.|jeu.|ven.|sam.|dim.",
        (DayOfWeek, ("de", _)) if is_full => "Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag",
        (DayOfWeek, ("de", _)) if style == Style::ShortAlone => "Mo|Di|Mi|Do|Fr|Sa|So",
        (DayOfWeek, ("de", _)) => "Mo.|Di.|Mi.|Do.|Fr.|Sa.|So.",
        (AmPmOfDay, ("en", "GB")) => "am|pm",
        (AmPmOfDay, ("en" | "fr" | "de" | "", "" | "US" | "FR" | "DE")) => "AM|PM",
        (QuarterOfYear, ("en", _)) if is_full => "1st quarter|2nd quarter|3rd quarter|4th quarter",
        (QuarterOfYear, ("en", _)) if style != Style::Narrow => "Q1|Q2|Q3|Q4",
        (Era, ("en", _)) if !is_full => "BC|AD",
        _ => return None,
    })
}

/// Each value of a field with its name.
pub(super) fn all(field: Field, style: Style, locale: &Locale) -> Result<Vec<(i64, String)>> {
    let names = list(field, style, locale).ok_or_else(|| locale.lacking(&format!("the names of {}", field.title())))?;
    let shown = |name: &str| {
        if style == Style::Narrow { name.to_uppercase().chars().take(1).collect() } else { name.to_owned() }
    };
    Ok((field.limits().0..).zip(names.split('|').map(shown)).collect())
}

pub(super) fn of(field: Field, value: i64, style: Style, locale: &Locale) -> Result<String> {
    Ok(all(field, style, locale)?
        .into_iter()
        .find(|(known, _)| *known == value)
        .map(|(_, name)| name)
        .unwrap_or_default())
}

/// The pattern for a date, a time or both, by the ordinals of their `FormatStyle`s.
pub(super) fn localized(date: Option<usize>, time: Option<usize>, locale: &Locale) -> Result<String> {
    let lacking = || locale.lacking("this style of date");
    // The dates from full to short, the medium and the short time, and what joins a medium or a short date to a time.
    let (dates, times, joints) = match locale.parts() {
        ("en", "" | "US") => {
            (["EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "M/d/yy"], ["h:mm:ss\u{202f}a", "h:mm\u{202f}a"], [", "; 2])
        }
        ("en", "GB") => (["EEEE, d MMMM y", "d MMMM y", "d MMM y", "dd/MM/y"], ["HH:mm:ss", "HH:mm"], [", "; 2]),
        ("fr", "" | "FR") => (["EEEE d MMMM y", "d MMMM y", "d MMM y", "dd/MM/y"], ["HH:mm:ss", "HH:mm"], [", ", " "]),
        ("de", "" | "DE") => {
            (["EEEE, d. MMMM y", "d. MMMM y", "dd.MM.y", "dd.MM.yy"], ["HH:mm:ss", "HH:mm"], [", "; 2])
        }
        _ => return Err(lacking()),
    };
    let brief =
        |choices: [&'static str; 2], style: usize| style.checked_sub(2).map(|at| choices[at]).ok_or_else(lacking);
    Ok(match (date, time) {
        (Some(date), Some(time)) => [dates[date], brief(joints, date)?, brief(times, time)?].concat(),
        (None, Some(time)) => brief(times, time)?.to_owned(),
        (date, None) => dates[date.unwrap_or(0)].to_owned(),
    })
}
