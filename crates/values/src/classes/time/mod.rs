//! `java.time`, and the older dates of `java.util` and `java.sql`.

mod accessor;
mod adjusters;
mod amounts;
mod calendar;
mod civil;
mod constants;
mod factories;
mod fields;
mod formatter;
mod layout;
mod moment;
mod names;
mod old_dates;
mod parsing;
mod printing;
mod simple_format;
mod temporals;
mod units;
mod zones;

pub(super) use printing::formatted_field;

use crate::{Error, Table};

pub(super) const CLASSES: Table = &[
    ("java.time.LocalDate", temporals::local_date),
    ("java.time.LocalTime", temporals::local_time),
    ("java.time.LocalDateTime", temporals::local_date_time),
    ("java.time.ZonedDateTime", temporals::zoned_date_time),
    ("java.time.OffsetDateTime", temporals::offset_date_time),
    ("java.time.Instant", temporals::instant),
    ("java.time.YearMonth", temporals::year_month),
    ("java.time.Year", temporals::year),
    ("java.time.MonthDay", temporals::month_day),
    ("java.time.Duration", amounts::duration),
    ("java.time.Period", amounts::period),
    ("java.time.DayOfWeek", constants::day_of_week),
    ("java.time.Month", constants::month),
    ("java.time.ZoneId", zones::zone_id),
    ("java.time.ZoneOffset", zones::zone_offset),
    ("java.time.zone.ZoneRules", zones::zone_rules),
    ("java.time.Clock", factories::clock),
    ("java.time.temporal.TemporalAccessor", accessor::temporal_accessor),
    ("java.time.temporal.Temporal", temporals::temporal),
    ("java.time.temporal.TemporalAmount", amounts::temporal_amount),
    ("java.time.temporal.TemporalAdjuster", |class| class.functional("Temporal adjustInto(Temporal)")),
    ("java.time.temporal.TemporalAdjusters", adjusters::adjusters),
    ("java.time.temporal.TemporalQuery<R>", |class| class.functional("R queryFrom(TemporalAccessor)")),
    ("java.time.temporal.TemporalUnit", units::temporal_unit),
    ("java.time.temporal.ChronoUnit", units::chrono_unit),
    ("java.time.temporal.TemporalField", constants::temporal_field),
    ("java.time.temporal.ChronoField", constants::chrono_field),
    ("java.time.temporal.IsoFields", constants::iso_fields),
    ("java.time.temporal.WeekFields", constants::week_fields),
    ("java.time.temporal.ValueRange", constants::value_range),
    ("java.time.format.DateTimeFormatter", formatter::formatter),
    ("java.time.format.DateTimeFormatterBuilder", formatter::builder),
    ("java.time.format.Parsed", |class| class.extends("TemporalAccessor")),
    ("java.time.format.FormatStyle", |class| class.enumeration(&["FULL", "LONG", "MEDIUM", "SHORT"])),
    ("java.time.format.ResolverStyle", |class| class.enumeration(&["STRICT", "SMART", "LENIENT"])),
    ("java.time.format.TextStyle", |class| {
        class.enumeration(&["FULL", "FULL_STANDALONE", "SHORT", "SHORT_STANDALONE", "NARROW", "NARROW_STANDALONE"])
    }),
    ("java.util.Date", old_dates::date),
    ("java.sql.Date", old_dates::sql_date),
    ("java.sql.Time", old_dates::sql_time),
    ("java.sql.Timestamp", old_dates::timestamp),
    ("java.util.TimeZone", zones::time_zone),
    ("java.util.Calendar", calendar::calendar),
    ("java.util.GregorianCalendar", calendar::gregorian),
    ("java.text.DateFormat", simple_format::date_format),
    ("java.text.SimpleDateFormat", simple_format::simple_date_format),
];

fn invalid(message: impl Into<String>) -> Error {
    Error::throws("DateTimeException", message)
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::throws("UnsupportedTemporalTypeException", message)
}

/// `DayOfMonth` as `DAY_OF_MONTH`.
fn constant_name(title: &str) -> String {
    let marked = |(index, letter): (usize, char)| {
        (index > 0 && letter.is_uppercase()).then_some('_').into_iter().chain([letter])
    };
    title.replace("AmPm", "Ampm").char_indices().flat_map(marked).collect::<String>().to_uppercase()
}
