//! Values as text, the way Groovy writes them.

use std::fmt;

use super::{Jdk, Value};
use crate::library::time::{iso, units};
use crate::{Error, Host, Result, budget};

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&of(self, None).unwrap_or_else(|_| self.type_name()))
    }
}

pub(crate) fn of(value: &Value, host: Option<&dyn Host>) -> Result<String> {
    Writer { host, depth: 0 }.value(value)
}

/// `Double.toString`.
pub(crate) fn double(number: f64) -> String {
    if number.is_infinite() {
        return if number > 0.0 { "Infinity" } else { "-Infinity" }.to_owned();
    }
    if number.is_nan() || number == 0.0 || (1e-3..1e7).contains(&number.abs()) {
        return format!("{number:?}");
    }
    let text = format!("{number:E}");
    if text.contains('.') { text } else { text.replace('E', ".0E") }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    host: Option<&'a dyn Host>,
    depth: usize,
}

impl Writer<'_> {
    fn value(self, value: &Value) -> Result<String> {
        Ok(match value {
            Value::Null => "null".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Long(number) => number.to_string(),
            Value::BigInt(number) => number.to_string(),
            Value::Decimal(number) => number.to_string(),
            Value::Double(number) => double(*number),
            Value::Str(text) | Value::GString(text) => text.to_string(),
            Value::Date(date) => iso::date(*date),
            Value::Time(time) => iso::time(*time),
            Value::DateTime(moment) => iso::date_time(*moment),
            Value::Zoned(moment) => iso::zoned(moment),
            Value::Enum(constant) => units::Unit::of(value).map_or(&*constant.name, |unit| unit.title).to_owned(),
            Value::List(list) => self.list(&list.to_vec())?,
            Value::Set(set) => self.list(&set.to_vec())?,
            Value::Map(map) if map.is_empty() => "[:]".to_owned(),
            Value::Map(map) => {
                let entry = |(key, value): &(Value, Value)| Ok(format!("{}:{}", self.inner(key)?, self.inner(value)?));
                format!("[{}]", map.entries().iter().map(entry).collect::<Result<Vec<_>>>()?.join(", "))
            }
            Value::Class(class) => format!("class {}", class.name()),
            Value::Object(object) => match self.host {
                Some(host) => host.text(object)?,
                None => format!("{object:?}"),
            },
            Value::Builtin(builtin) => self.builtin(builtin.jdk())?.ok_or_else(|| no_text(value))?,
            Value::Closure(_) => return Err(no_text(value)),
        })
    }

    fn inner(self, value: &Value) -> Result<String> {
        if self.depth >= budget::MAX_NESTING {
            return Err(budget::too_nested());
        }
        let text = Self { depth: self.depth + 1, ..self }.value(value)?;
        budget::allocate(text.len());
        budget::step().map(|()| text)
    }

    fn list(self, items: &[Value]) -> Result<String> {
        Ok(format!("[{}]", items.iter().map(|item| self.inner(item)).collect::<Result<Vec<_>>>()?.join(", ")))
    }

    fn builtin(self, object: &Jdk) -> Result<Option<String>> {
        Ok(Some(match object {
            Jdk::Range(range) => format!("{}{}{}", self.inner(&range.start)?, range.symbol(), self.inner(&range.end)?),
            Jdk::Character(character) => character.to_string(),
            Jdk::Pattern(pattern) => pattern.source().to_owned(),
            Jdk::Duration(duration) => iso::duration(*duration),
            Jdk::Period(period) => iso::period(*period),
            Jdk::Instant(instant) => iso::instant(*instant),
            Jdk::YearMonth(first) => format!("{:04}-{:02}", first.year(), first.month()),
            Jdk::Zone(zone) => iso::zone(zone),
            Jdk::Locale(tag) => (*tag).to_owned(),
            Jdk::Entry(key, value) => format!("{}={}", self.inner(key)?, self.inner(value)?),
            Jdk::Exception { class, message: Some(message) } => format!("{class}: {message}"),
            Jdk::Exception { class, message: None } => class.clone(),
            Jdk::StringBuilder(text) => text.borrow().clone(),
            Jdk::Optional(Value::Null) => "Optional.empty".to_owned(),
            Jdk::Optional(value) => format!("Optional[{}]", self.inner(value)?),
            _ => return Ok(None),
        }))
    }
}

fn no_text(value: &Value) -> Error {
    Error::lacking(format_args!("the text of a {}", value.type_name()))
}
