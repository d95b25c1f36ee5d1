//! `TemporalAccessor`: anything that has fields, be it a moment, a month or the result of parsing.

use super::civil::{self, SECOND};
use super::fields::Field;
use super::moment::{Kind, LEAP_YEAR, Moment};
use super::zones::Zone;
use super::{invalid, unsupported};
use crate::{Builder, Call, Result, Value};

#[derive(Clone, Default)]
pub(super) struct Accessor {
    pub moment: Option<Moment>,
    /// The fields that are not part of `moment`.
    pub loose: Vec<(Field, i64)>,
    pub zone: Option<Zone>,
    /// The class and the name of a month or a day of the week.
    pub constant: Option<(String, String)>,
    pub is_parsed: bool,
}

impl From<Moment> for Accessor {
    fn from(moment: Moment) -> Self {
        Self { zone: moment.zone.clone(), moment: Some(moment), ..Self::default() }
    }
}

impl Accessor {
    pub fn of(value: &Value) -> Result<Self> {
        if let Value::Enum(constant) = value {
            let field = if constant.class.simple_name() == "Month" { Field::MonthOfYear } else { Field::DayOfWeek };
            let loose = vec![(field, constant.ordinal as i64 + 1)];
            return Ok(Self {
                loose,
                constant: Some((constant.class.name().to_owned(), constant.name.to_string())),
                ..Self::default()
            });
        }
        value.data::<Self>().map_or_else(|| Moment::of(value).map(Self::from), |parsed| Ok((*parsed).clone()))
    }

    pub fn get(&self, field: Field) -> Result<i64> {
        let loose = self.loose.iter().find(|(known, _)| *known == field).map(|(_, value)| *value);
        match &self.moment {
            Some(moment) if loose.is_none() => moment.get(field),
            _ => loose.ok_or_else(|| field.refusal()),
        }
    }

    /// Java's `from`.
    pub fn to(&self, kind: Kind) -> Result<Moment> {
        self.convert(kind).ok_or_else(|| self.lacks(kind.name()))
    }

    pub fn lacks(&self, wanted: &str) -> crate::Error {
        let (class, text) = match (&self.constant, &self.moment) {
            (Some(constant), _) => constant.clone(),
            (None, Some(moment)) if !self.is_parsed => (moment.kind.class().to_owned(), moment.to_string()),
            _ => {
                let fields: Vec<_> =
                    self.loose.iter().map(|(field, value)| format!("{}={value}", field.title())).collect();
                let resolved: String = self.moment.iter().map(|moment| format!(" resolved to {moment}")).collect();
                ("java.time.format.Parsed".to_owned(), format!("{{{}}},ISO{resolved}", fields.join(", ")))
            }
        };
        invalid(format!("Unable to obtain {wanted} from TemporalAccessor: {text} of type {class}"))
    }

    fn convert(&self, kind: Kind) -> Option<Moment> {
        if let Some(moment) = self.moment.as_ref().filter(|moment| moment.kind == kind) {
            return Some(moment.clone());
        }
        let get = |field| self.get(field).ok();
        let instant = || {
            Some(i128::from(get(Field::InstantSeconds)?) * i128::from(SECOND) + i128::from(get(Field::NanoOfSecond)?))
        };
        let (day, nano) = match kind {
            Kind::Date => (get(Field::EpochDay)?, 0),
            Kind::Time => (0, get(Field::NanoOfDay)?),
            Kind::DateTime => (get(Field::EpochDay)?, get(Field::NanoOfDay)?),
            Kind::Year => (civil::date_of(get(Field::Year)?, 1, 1).ok()?, 0),
            Kind::YearMonth => (civil::date_of(get(Field::Year)?, get(Field::MonthOfYear)?, 1).ok()?, 0),
            Kind::MonthDay => (civil::date_of(LEAP_YEAR, get(Field::MonthOfYear)?, get(Field::DayOfMonth)?).ok()?, 0),
            Kind::Instant => super::moment::split(instant()?).ok()?,
            Kind::Zoned => return Moment::in_zone(instant()?, self.zone.as_ref()?).ok(),
            Kind::Offset => {
                return Some(
                    Moment::in_zone(instant()?, &Zone::fixed(get(Field::OffsetSeconds)? as i32)).ok()?.as_kind(kind),
                );
            }
        };
        Some(Moment::new(kind, day, nano))
    }
}

fn long_field(call: &Call) -> Result<i64> {
    Accessor::of(call.this)?.get(Field::of(call.value(0))?)
}

pub(super) fn temporal_accessor(class: Builder) -> Builder {
    class
        .interface()
        .method("long getLong(TemporalField)", long_field)
        .method("int get(TemporalField)", |call| {
            let (value, field) = (long_field(call)?, Field::of(call.value(0))?);
            if i32::try_from(field.limits().2).is_err() {
                return Err(unsupported(format!(
                    "Invalid field '{}' for get() method, use getLong() instead",
                    field.title()
                )));
            }
            Ok(value as i32)
        })
        .method("boolean isSupported(TemporalField)", |call| Ok(long_field(call).is_ok()))
        .method("ValueRange range(TemporalField)", |call| {
            let field = long_field(call).and(Field::of(call.value(0)))?;
            Accessor::of(call.this)?.moment.map_or(Ok(field.limits()), |moment| moment.limits(field))
        })
        .method("R query(TemporalQuery<R>)", |call| call.apply(0, std::slice::from_ref(call.this)))
}
