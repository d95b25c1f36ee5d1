//! `java.util.Date`, and its subclasses in `java.sql`. Unlike the JDK's, their calendar is Gregorian before 1582 too.

use std::cell::Cell;

use super::civil::SECOND;
use super::formatter::Formatter;
use super::moment::{Kind, Moment};
use super::units::to_long;
use super::zones::Zone;
use super::{calendar, factories};
use crate::classes::text::locale::Locale;
use crate::{Builder, Call, Error, Result, Runtime, Value};

pub(super) const MILLI: i128 = 1_000_000;

/// Nanoseconds from the epoch; only a `Timestamp` keeps more than milliseconds.
struct Date(Cell<i128>);

fn holding(class: &'static str, instant: i128) -> Value {
    let excess = if class == "java.sql.Timestamp" { 0 } else { instant.rem_euclid(MILLI) };
    Value::native(class, Date(Cell::new(instant - excess)))
}

pub(super) fn date_at(instant: i128) -> Value {
    holding("java.util.Date", instant)
}

pub(super) fn instant_of(value: &Value) -> Result<i128> {
    value.data::<Date>().map(|date| date.0.get()).ok_or_else(|| Error::class_cast(value, "java.util.Date"))
}

/// A date, a calendar or a count of milliseconds, in its zone or else the server's.
pub(super) fn moment_of(runtime: &dyn Runtime, value: &Value) -> Result<Moment> {
    match value {
        Value::Long(millis) => Moment::in_zone(i128::from(*millis) * MILLI, &Zone::server(runtime)),
        _ => calendar::moment_of(value).or_else(|_| Moment::in_zone(instant_of(value)?, &Zone::server(runtime))),
    }
}

fn local(call: &Call) -> Result<Moment> {
    moment_of(call.runtime, call.this)
}

fn formatted(call: &Call, pattern: &str) -> Result<String> {
    Formatter::of_pattern(pattern, Locale::server())?.format(local(call)?.into())
}

fn millis(value: &Value) -> Result<i64> {
    to_long(instant_of(value)?.div_euclid(MILLI))
}

fn order(call: &Call) -> Result<std::cmp::Ordering> {
    Ok(instant_of(call.this)?.cmp(&instant_of(call.value(0))?))
}

pub(super) fn date(class: Builder) -> Builder {
    class
        .extends("Comparable<Date>")
        .method("new()", |call| Ok(date_at(factories::now(call.runtime)?.instant())))
        .method("new(long)", |call| Ok(date_at(i128::from(call.long(0)?) * MILLI)))
        .method("static Date from(Instant)", |call| Ok(date_at(Moment::argument(call, 0)?.instant())))
        .method("Instant toInstant()", |call| Ok(local(call)?.as_kind(Kind::Instant)))
        .method("long getTime()", |call| millis(call.this))
        .method("void setTime(long)", |call| {
            call.this_data::<Date>()?.0.set(i128::from(call.long(0)?) * MILLI);
            Ok(())
        })
        .method("boolean before(Date)", |call| Ok(order(call)?.is_lt()))
        .method("boolean after(Date)", |call| Ok(order(call)?.is_gt()))
        .method("int compareTo(Date)", |call| Ok(order(call)? as i32))
        .method("boolean equals(Object)", |call| Ok(order(call).is_ok_and(|order| order.is_eq())))
        .method("int hashCode()", |call| crate::hash_code(call.runtime, &millis(call.this)?.into()))
        .method("Object clone()", |call| call.runtime.construct(&call.this.class_name(), &[millis(call.this)?.into()]))
        .method("String toString()", |call| formatted(call, "EEE MMM dd HH:mm:ss z y"))
}

/// A class of `java.sql`, which stands for a local moment of `kind` in the server's zone, and reads text by `pattern`.
fn sql<'a>(class: Builder<'a>, name: &'static str, kind: Kind, pattern: &'static str) -> Builder<'a> {
    let of_local = move |call: &Call, local: &Value| {
        Ok(holding(name, Moment::of(local)?.placed(&Zone::server(call.runtime), None)?.instant()))
    };
    class
        .extends("java.util.Date")
        .closure("new(long)", move |call| Ok(holding(name, i128::from(call.long(0)?) * MILLI)))
        .closure(&format!("static {name} valueOf({})", kind.name()), move |call| of_local(call, call.value(0)))
        .closure(&format!("static {name} valueOf(String)"), move |call| {
            let local = Formatter::iso(pattern)?.parse_as(call.optional_str(0)?.unwrap_or_default().trim(), kind);
            of_local(call, &local.map_err(|_| Error::bare("IllegalArgumentException"))?)
        })
        .closure(&format!("{0} to{0}()", kind.name()), move |call| Ok(local(call)?.as_kind(kind).into()))
}

fn no_instant(_: &Call) -> Result<()> {
    Err(Error::bare("UnsupportedOperationException"))
}

pub(super) fn sql_date(class: Builder) -> Builder {
    sql(class, "java.sql.Date", Kind::Date, "uuuu-M-d")
        .method("Instant toInstant()", no_instant)
        .method("String toString()", |call| formatted(call, "yyyy-MM-dd"))
}

pub(super) fn sql_time(class: Builder) -> Builder {
    sql(class, "java.sql.Time", Kind::Time, "H:m:s")
        .method("Instant toInstant()", no_instant)
        .method("String toString()", |call| formatted(call, "HH:mm:ss"))
}

pub(super) fn timestamp(class: Builder) -> Builder {
    sql(class, "java.sql.Timestamp", Kind::DateTime, "uuuu-M-d H:m:s#")
        .method("static Timestamp from(Instant)", |call| {
            Ok(holding("java.sql.Timestamp", Moment::argument(call, 0)?.instant()))
        })
        .method("int getNanos()", |call| Ok((local(call)?.nano % SECOND) as i32))
        .method("String toString()", |call| {
            let fraction = format!("{:09}", local(call)?.nano % SECOND);
            Ok(format!("{}.{:0<1}", formatted(call, "yyyy-MM-dd HH:mm:ss")?, fraction.trim_end_matches('0')))
        })
}
