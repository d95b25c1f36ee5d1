use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};

use super::DateOrder;

/// Spellings that have one meaning.
const CERTAIN: [&str; 7] = ["%Y-%m-%d", "%d.%m.%Y", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y", "%Y.%m.%d"];
/// In English, French, German, Spanish, Italian, Portuguese and Dutch. A spreadsheet writes the start of each.
const MONTHS: [(&str, &str); 12] = [
    ("Jan", "january janvier januar jänner enero gennaio janeiro januari"),
    ("Feb", "february février fevrier februar febrero febbraio fevereiro februari"),
    ("Mar", "march mars märz mrz marzo março maart mrt"),
    ("Apr", "april avril abril aprile"),
    ("May", "mai mayo maggio maio mei"),
    ("Jun", "june juin juni junio giugno junho"),
    ("Jul", "july juillet juli julio luglio julho"),
    ("Aug", "août aout agosto augustus"),
    ("Sep", "september septembre septiembre settembre setembro"),
    ("Oct", "october octobre oktober octubre ottobre outubro"),
    ("Nov", "november novembre noviembre novembro"),
    ("Dec", "december décembre decembre dezember diciembre dicembre dezembro"),
];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// The date, or the date and time, in ISO form, if the text is one in this order.
pub(super) fn read(text: &str, order: DateOrder) -> Option<String> {
    if text.parse::<Timestamp>().is_ok() || text.parse::<DateTime>().is_ok() {
        return Some(text.to_owned());
    }
    let time_start = text.find(':').and_then(|colon| text[..colon].rfind([' ', 'T']));
    match time_start.map(|start| (&text[..start], &text[start + 1..])) {
        Some((day, clock)) => Some(date(day, order)?.to_datetime(time(clock)?).to_string()),
        None => Some(date(text, order)?.to_string()),
    }
}

fn date(text: &str, order: DateOrder) -> Option<Date> {
    let parts = text.split(['/', '-', ' ', ',', '\u{a0}']).filter(|part| !["", "de"].contains(part));
    let parts: Vec<&str> = parts.map(|part| part.trim_end_matches('.')).collect();
    let text = parts.iter().map(|part| english_month(part).unwrap_or(part)).collect::<Vec<_>>().join("-");
    let ordered = if order == DateOrder::DayFirst { "%d-%m-%Y" } else { "%m-%d-%Y" };
    // `%Y` would take two digits for a year of the first century.
    let parsed = |format: &str| Date::strptime(format, &text).ok().filter(|date| date.year() >= 1000);
    let formats = || CERTAIN.into_iter().chain([ordered]);
    let with_short_year =
        || formats().filter(|format| format.ends_with("%Y")).find_map(|format| parsed(&format.replace("%Y", "%y")));
    formats().find_map(parsed).or_else(with_short_year)
}

fn english_month(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches('.').to_lowercase();
    let is_it = |names: &str| word.chars().count() >= 3 && names.split(' ').any(|name| name.starts_with(&word));
    let mut months = MONTHS.into_iter().filter(|(_, names)| is_it(names));
    // `jui` is both juin and juillet.
    months.next().filter(|_| months.next().is_none()).map(|(english, _)| english)
}

/// Such as `26-03-25`, which some write with the year first.
pub(super) fn may_start_with_its_year(text: &str) -> bool {
    let day = text.split(' ').next().unwrap_or_default();
    day.len() == 8 && day.split('-').all(|part| part.len() == 2 && part.parse::<u8>().is_ok())
}

pub(super) fn time(text: &str) -> Option<Time> {
    let text = text.replace(['\u{a0}', '\u{202f}'], " ");
    TIMES.into_iter().find_map(|format| Time::strptime(format, &text).ok())
}
