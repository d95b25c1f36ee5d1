//! The methods of `LocalDate`, `ZonedDateTime` and the other classes of moment.

use super::accessor::Accessor;
use super::civil::{self, DAY, HOUR, SECOND};
use super::constants::{number, numbered};
use super::fields::Field;
use super::formatter::Formatter;
use super::moment::{Kind, LEAP_YEAR, Moment};
use super::units::{DAYS, HOURS, MILLIS, MINUTES, MONTHS, NANOS, SECONDS, Unit, WEEKS, YEARS, to_long};
use super::zones::Zone;
use super::{amounts, factories, invalid};
use crate::{Builder, Call, Error, Result, Value, budget};

/// The ends of `get…` and of `with…`.
const PARTS: [(Field, &str, &str); 8] = [
    (Field::Year, "Year", "Year"),
    (Field::MonthOfYear, "MonthValue", "Month"),
    (Field::DayOfMonth, "DayOfMonth", "DayOfMonth"),
    (Field::DayOfYear, "DayOfYear", "DayOfYear"),
    (Field::HourOfDay, "Hour", "Hour"),
    (Field::MinuteOfHour, "Minute", "Minute"),
    (Field::SecondOfMinute, "Second", "Second"),
    (Field::NanoOfSecond, "Nano", "Nano"),
];

fn this(call: &Call) -> Result<Moment> {
    Moment::this(call)
}

/// The arguments from `first` on, as far as they are numbers or months; zero for the rest.
fn numbers<const COUNT: usize>(call: &Call, first: usize) -> Result<[i64; COUNT]> {
    let mut numbers = [0; COUNT];
    for (slot, value) in numbers.iter_mut().zip(call.arguments.iter().skip(first)) {
        *slot = number(value)?;
    }
    Ok(numbers)
}

fn date_argument(call: &Call) -> Result<i64> {
    numbers(call, 0).and_then(|[year, month, day]| civil::date_of(year, month, day))
}

fn date_time(call: &Call) -> Result<Moment> {
    Ok(match call.value(0).as_i64() {
        Some(_) => Moment::new(Kind::DateTime, date_argument(call)?, civil::time_of(numbers(call, 3)?)?),
        None => Moment::new(Kind::DateTime, Moment::argument(call, 0)?.day, Moment::argument(call, 1)?.nano),
    })
}

fn placed(call: &Call, local: &Moment) -> Result<Moment> {
    local.placed(&Zone::argument(call, call.arguments.len() - 1)?, None)
}

fn in_zone(call: &Call) -> Result<Moment> {
    Moment::in_zone(this(call)?.instant(), &Zone::argument(call, 0)?)
}

fn order(call: &Call) -> Result<std::cmp::Ordering> {
    Ok(this(call)?.instant().cmp(&Moment::argument(call, 0)?.instant()))
}

fn year_of(call: &Call) -> Result<i64> {
    Ok(this(call)?.read(Field::Year))
}

/// The receiver's fields, set on the argument.
fn adjust_into(call: &Call) -> Result<Moment> {
    let own = this(call)?;
    let fields: &[Field] = match own.kind {
        Kind::Date => &[Field::EpochDay],
        Kind::Time => &[Field::NanoOfDay],
        Kind::DateTime => &[Field::EpochDay, Field::NanoOfDay],
        Kind::YearMonth => &[Field::ProlepticMonth],
        Kind::Year => &[Field::Year],
        Kind::Instant => &[Field::InstantSeconds, Field::NanoOfSecond],
        other => return Err(Error::lacking(format_args!("a {} as an adjuster", other.name()))),
    };
    fields.iter().try_fold(Moment::argument(call, 0)?, |target, field| target.with(*field, own.read(*field)))
}

/// The methods of `Temporal`, as ones that return `name`.
fn shifting<'a>(class: Builder<'a>, name: &str) -> Builder<'a> {
    class
        .method(&format!("{name} plus(long, TemporalUnit)"), |call| {
            Unit::of(call.value(1))?.add(&this(call)?, call.long(0)?)
        })
        .method(&format!("{name} minus(long, TemporalUnit)"), |call| {
            Unit::of(call.value(1))?.add(&this(call)?, -i128::from(call.long(0)?))
        })
        .method(&format!("{name} plus(TemporalAmount)"), |call| amounts::add(&this(call)?, call.value(0), 1))
        .method(&format!("{name} minus(TemporalAmount)"), |call| amounts::add(&this(call)?, call.value(0), -1))
        .method(&format!("{name} with(TemporalField, long)"), |call| {
            this(call)?.with(Field::of(call.value(0))?, call.long(1)?)
        })
        .method(&format!("{name} with(TemporalAdjuster)"), |call| call.apply(0, std::slice::from_ref(call.this)))
}

pub(super) fn temporal(class: Builder) -> Builder {
    shifting(class.interface().extends("TemporalAccessor"), "Temporal")
        .method("long until(Temporal, TemporalUnit)", |call| {
            to_long(Unit::of(call.value(1))?.between(&this(call)?, call.value(0))?)
        })
        .method("boolean isSupported(TemporalUnit)", |call| Ok(Unit::of(call.value(0))?.applies_to(this(call)?.kind)))
}

/// What a class has by virtue of its fields and units.
fn common(class: Builder, kind: Kind) -> Builder {
    let name = kind.name();
    let mut class = shifting(factories::declare(class, kind), name)
        .extends(&format!("Temporal, TemporalAdjuster, Comparable<{name}>"));
    for unit in [YEARS, MONTHS, WEEKS, DAYS, HOURS, MINUTES, SECONDS, MILLIS, NANOS]
        .into_iter()
        .filter(|unit| unit.applies_to(kind))
    {
        for (verb, sign) in [("plus", 1), ("minus", -1)] {
            class = class.closure(&format!("{name} {verb}{}(long)", unit.title), move |call| {
                Ok(unit.add(&this(call)?, i128::from(call.long(0)?) * sign)?.into())
            });
        }
    }
    for (field, getter, setter) in PARTS.into_iter().filter(|(field, ..)| kind.has(*field)) {
        class = class
            .closure(&format!("int get{getter}()"), move |call| Ok(Value::Int(this(call)?.read(field) as i32)))
            .closure(&format!("{name} with{setter}(int)"), move |call| {
                Ok(this(call)?.with(field, call.long(0)?)?.into())
            });
    }
    for (field, class_name) in [(Field::MonthOfYear, "Month"), (Field::DayOfWeek, "DayOfWeek")]
        .into_iter()
        .filter(|(field, _)| kind.has(*field))
    {
        class = class.closure(&format!("{class_name} get{class_name}()"), move |call| {
            Ok(numbered(field, this(call)?.read(field)))
        });
    }
    if NANOS.applies_to(kind) {
        class = class.method(&format!("{name} truncatedTo(TemporalUnit)"), |call| {
            let own = this(call)?;
            own.at(own.day, own.nano - own.nano % Unit::of(call.value(0))?.for_truncation()?)
        });
    }
    class
        .method(&format!("boolean isBefore({name})"), |call| Ok(order(call)?.is_lt()))
        .method(&format!("boolean isAfter({name})"), |call| Ok(order(call)?.is_gt()))
        .method(&format!("boolean isEqual({name})"), |call| Ok(order(call)?.is_eq()))
        .method(&format!("int compareTo({name})"), |call| match (this(call)?, Moment::argument(call, 0)?) {
            (own, other) if own.kind == other.kind => Ok(own.compare(&other)),
            (own, _) => Err(Error::class_cast(call.value(0), own.kind.class())),
        })
        .method("Temporal adjustInto(Temporal)", adjust_into)
        .method("String format(DateTimeFormatter)", |call| call.data::<Formatter>(0)?.format(Accessor::of(call.this)?))
        .method("boolean equals(Object)", |call| Ok(Moment::argument(call, 0).ok() == Some(this(call)?)))
        .method("int hashCode()", |call| Ok(this(call)?.hash()))
        .method("String toString()", |call| Ok(this(call)?.to_string()))
}

fn lengths(class: Builder) -> Builder {
    class
        .method("int lengthOfMonth()", |call| Ok(this(call)?.limits(Field::DayOfMonth)?.2 as i32))
        .method("int lengthOfYear()", |call| Ok(civil::year_length(year_of(call)?) as i32))
        .method("boolean isLeapYear()", |call| Ok(civil::year_length(year_of(call)?) == 366))
}

fn extremes(class: Builder, kind: Kind) -> Builder {
    let days = Field::EpochDay.limits();
    class
        .field(&format!("{} MIN", kind.name()), move |_| Ok(Moment::new(kind, days.0, 0).into()))
        .field(&format!("{} MAX", kind.name()), move |_| Ok(Moment::new(kind, days.2, DAY - 1).into()))
}

fn dates_until(call: &Call) -> Result<Value> {
    let (start, end) = (this(call)?, Moment::argument(call, 0)?);
    let nth = |count: usize| {
        if call.has(1) { amounts::add(&start, call.value(1), count as i128) } else { DAYS.add(&start, count as i128) }
    };
    let direction = nth(1)?.day.cmp(&start.day);
    match end.day.cmp(&start.day) {
        _ if direction.is_eq() => return Err(Error::illegal_argument("step is zero")),
        way if way == direction.reverse() => {
            return Err(Error::illegal_argument(format!("{end} {} {start}", if way.is_lt() { '<' } else { '>' })));
        }
        _ => {}
    }
    let mut dates = Vec::new();
    while let Some(date) = Some(nth(dates.len())?).filter(|date| end.day.cmp(&date.day) == direction) {
        budget::afford(dates.len(), size_of::<Value>())?;
        dates.push(date.into());
    }
    Ok(Value::stream(dates))
}

pub(super) fn local_date(class: Builder) -> Builder {
    fn date(day: i64) -> Moment {
        Moment::new(Kind::Date, day, 0)
    }
    let at_time = [
        "LocalDateTime atTime(int, int)",
        "LocalDateTime atTime(int, int, int)",
        "LocalDateTime atTime(int, int, int, int)",
    ];
    lengths(extremes(common(class, Kind::Date), Kind::Date))
        .constant("LocalDate EPOCH", || date(0))
        .methods(&["static LocalDate of(int, int, int)", "static LocalDate of(int, Month, int)"], |call| {
            date_argument(call).map(date)
        })
        .method("static LocalDate ofYearDay(int, int)", |call| civil::year_day(call.long(0)?, call.long(1)?).map(date))
        .method("static LocalDate ofEpochDay(long)", |call| Field::EpochDay.check(call.long(0)?).map(date))
        .method("long toEpochDay()", |call| Ok(this(call)?.day))
        .method("Period until(LocalDate)", |call| amounts::period_between(call.this, call.value(0)))
        .methods(
            &["Stream<LocalDate> datesUntil(LocalDate)", "Stream<LocalDate> datesUntil(LocalDate, Period)"],
            dates_until,
        )
        .method("LocalDateTime atStartOfDay()", |call| Ok(this(call)?.as_kind(Kind::DateTime)))
        .method("ZonedDateTime atStartOfDay(ZoneId)", |call| placed(call, &this(call)?))
        .method("LocalDateTime atTime(LocalTime)", |call| {
            Ok(Moment::new(Kind::DateTime, this(call)?.day, Moment::argument(call, 0)?.nano))
        })
        .methods(&at_time, |call| Ok(Moment::new(Kind::DateTime, this(call)?.day, civil::time_of(numbers(call, 0)?)?)))
}

pub(super) fn local_time(class: Builder) -> Builder {
    fn time(nano: i64) -> Moment {
        Moment::new(Kind::Time, 0, nano)
    }
    let of = [
        "static LocalTime of(int, int)",
        "static LocalTime of(int, int, int)",
        "static LocalTime of(int, int, int, int)",
    ];
    extremes(common(class, Kind::Time), Kind::Time)
        .constant("LocalTime MIDNIGHT", || time(0))
        .constant("LocalTime NOON", || time(12 * HOUR))
        .methods(&of, |call| civil::time_of(numbers(call, 0)?).map(time))
        .method("static LocalTime ofSecondOfDay(long)", |call| {
            Ok(time(Field::SecondOfDay.check(call.long(0)?)? * SECOND))
        })
        .method("static LocalTime ofNanoOfDay(long)", |call| Field::NanoOfDay.check(call.long(0)?).map(time))
        .method("int toSecondOfDay()", |call| Ok((this(call)?.nano / SECOND) as i32))
        .method("long toNanoOfDay()", |call| Ok(this(call)?.nano))
        .method("LocalDateTime atDate(LocalDate)", |call| {
            Ok(Moment::new(Kind::DateTime, Moment::argument(call, 0)?.day, this(call)?.nano))
        })
}

/// A method that gives the receiver as each of `kinds`.
fn conversions<'a>(class: Builder<'a>, kinds: &[Kind]) -> Builder<'a> {
    kinds.iter().copied().fold(class, |class, kind| {
        class.closure(&format!("{0} to{0}()", kind.name()), move |call| Ok(this(call)?.as_kind(kind).into()))
    })
}

pub(super) fn local_date_time(class: Builder) -> Builder {
    let mut class = conversions(extremes(common(class, Kind::DateTime), Kind::DateTime), &[Kind::Date, Kind::Time]);
    for month in ["int", "Month"] {
        for rest in ["", ", int", ", int, int"] {
            class = class.method(&format!("static LocalDateTime of(int, {month}, int, int, int{rest})"), date_time);
        }
    }
    class
        .method("static LocalDateTime of(LocalDate, LocalTime)", date_time)
        .method("static LocalDateTime ofEpochSecond(long, int, ZoneOffset)", |call| {
            let instant =
                i128::from(call.long(0)?) * i128::from(SECOND) + i128::from(Field::NanoOfSecond.check(call.long(1)?)?);
            Ok(Moment::in_zone(instant, &Zone::argument(call, 2)?)?.as_kind(Kind::DateTime))
        })
        .method("ZonedDateTime atZone(ZoneId)", |call| placed(call, &this(call)?))
        .method("OffsetDateTime atOffset(ZoneOffset)", |call| Ok(placed(call, &this(call)?)?.as_kind(Kind::Offset)))
        .method("Instant toInstant(ZoneOffset)", |call| Ok(placed(call, &this(call)?)?.as_kind(Kind::Instant)))
        .method("long toEpochSecond(ZoneOffset)", |call| Ok(placed(call, &this(call)?)?.read(Field::InstantSeconds)))
}

/// What both classes with an offset have; `zone` is `Zone` or `Offset`, as their methods are named.
fn with_offset<'a>(class: Builder<'a>, kind: Kind, zone: &str, zone_class: &str) -> Builder<'a> {
    let name = kind.name();
    let of_parts = move |call: &Call| Ok(placed(call, &date_time(call)?)?.as_kind(kind).into());
    conversions(common(class, kind), &[Kind::Date, Kind::Time, Kind::DateTime, Kind::Instant])
        .closure(&format!("static {name} of(LocalDate, LocalTime, {zone_class})"), of_parts)
        .closure(&format!("static {name} of(int, int, int, int, int, int, int, {zone_class})"), of_parts)
        .closure(&format!("static {name} of(LocalDateTime, {zone_class})"), move |call| {
            Ok(placed(call, &Moment::argument(call, 0)?)?.as_kind(kind).into())
        })
        .closure(&format!("{name} with{zone}SameInstant({zone_class})"), move |call| {
            Ok(in_zone(call)?.as_kind(kind).into())
        })
        .closure(&format!("{name} with{zone}SameLocal({zone_class})"), move |call| {
            let own = this(call)?;
            Ok(own.placed(&Zone::argument(call, 0)?, Some(own.offset))?.as_kind(kind).into())
        })
        .method("ZoneOffset getOffset()", |call| Ok(Zone::fixed(this(call)?.offset)))
        .method("long toEpochSecond()", |call| Ok(this(call)?.read(Field::InstantSeconds)))
}

pub(super) fn zoned_date_time(class: Builder) -> Builder {
    conversions(with_offset(class, Kind::Zoned, "Zone", "ZoneId"), &[Kind::Offset])
        .method("ZoneId getZone()", |call| Ok(this(call)?.zone))
        .method("ZonedDateTime withFixedOffsetZone()", |call| {
            Ok(this(call)?.as_kind(Kind::Offset).as_kind(Kind::Zoned))
        })
}

pub(super) fn offset_date_time(class: Builder) -> Builder {
    conversions(with_offset(class, Kind::Offset, "Offset", "ZoneOffset"), &[Kind::Zoned])
        .method("ZonedDateTime atZoneSameInstant(ZoneId)", in_zone)
        .method("ZonedDateTime atZoneSimilarLocal(ZoneId)", |call| placed(call, &this(call)?))
}

pub(super) fn instant(class: Builder) -> Builder {
    fn epoch() -> Moment {
        Moment::new(Kind::Instant, 0, 0)
    }
    common(class, Kind::Instant)
        .constant("Instant EPOCH", epoch)
        .method("static Instant ofEpochMilli(long)", |call| MILLIS.add(&epoch(), call.long(0)?))
        .methods(&["static Instant ofEpochSecond(long)", "static Instant ofEpochSecond(long, long)"], |call| {
            let [seconds, nanos] = numbers(call, 0)?;
            NANOS.add(&SECONDS.add(&epoch(), seconds)?, nanos)
        })
        .method("long getEpochSecond()", |call| Ok(this(call)?.read(Field::InstantSeconds)))
        .method("long toEpochMilli()", |call| to_long(this(call)?.instant().div_euclid(MILLIS.size())))
        .method("ZonedDateTime atZone(ZoneId)", in_zone)
        .method("OffsetDateTime atOffset(ZoneOffset)", |call| Ok(in_zone(call)?.as_kind(Kind::Offset)))
}

fn in_month(call: &Call, day: i64) -> Result<Moment> {
    this(call)?.as_kind(Kind::Date).with(Field::DayOfMonth, day)
}

pub(super) fn year_month(class: Builder) -> Builder {
    lengths(common(class, Kind::YearMonth))
        .methods(&["static YearMonth of(int, int)", "static YearMonth of(int, Month)"], |call| {
            let [year, month] = numbers(call, 0)?;
            Ok(Moment::new(Kind::YearMonth, civil::date_of(year, month, 1)?, 0))
        })
        .method("LocalDate atDay(int)", |call| in_month(call, call.long(0)?))
        .method("boolean isValidDay(int)", |call| Ok(in_month(call, call.long(0)?).is_ok()))
        .method("LocalDate atEndOfMonth()", |call| in_month(call, this(call)?.limits(Field::DayOfMonth)?.2))
}

pub(super) fn year(class: Builder) -> Builder {
    common(class, Kind::Year)
        .method("static Year of(int)", |call| Ok(Moment::new(Kind::Year, civil::date_of(call.long(0)?, 1, 1)?, 0)))
        .method("static boolean isLeap(long)", |call| Ok(civil::year_length(call.long(0)? % 400) == 366))
        .method("boolean isLeap()", |call| Ok(civil::year_length(year_of(call)?) == 366))
        .method("int getValue()", |call| Ok(year_of(call)? as i32))
        .method("int length()", |call| Ok(civil::year_length(year_of(call)?) as i32))
        .method("LocalDate atDay(int)", |call| this(call)?.as_kind(Kind::Date).with(Field::DayOfYear, call.long(0)?))
        .methods(&["YearMonth atMonth(int)", "YearMonth atMonth(Month)"], |call| {
            this(call)?.as_kind(Kind::YearMonth).with(Field::MonthOfYear, number(call.value(0))?)
        })
        .method("LocalDate atMonthDay(MonthDay)", |call| {
            Moment::argument(call, 0)?.as_kind(Kind::Date).with(Field::Year, year_of(call)?)
        })
}

pub(super) fn month_day(class: Builder) -> Builder {
    common(class, Kind::MonthDay)
        .methods(&["static MonthDay of(int, int)", "static MonthDay of(Month, int)"], |call| {
            let [month, day] = numbers(call, 0)?;
            if civil::month_length(LEAP_YEAR, Field::MonthOfYear.check(month)?) < Field::DayOfMonth.check(day)? {
                let month = super::names::MONTHS[month as usize - 1];
                return Err(invalid(format!(
                    "Illegal value for DayOfMonth field, value {day} is not valid for month {month}"
                )));
            }
            Ok(Moment::new(Kind::MonthDay, civil::clamped(LEAP_YEAR, month, day), 0))
        })
        .method("LocalDate atYear(int)", |call| this(call)?.as_kind(Kind::Date).with(Field::Year, call.long(0)?))
}
