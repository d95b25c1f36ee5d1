//! Values as text.

use std::fmt;

use super::Value;
use crate::{Error, Plain, Result, budget};

/// Groovy's text, with only the class's name for a host's object.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let other = |value: &Value| match value {
            Value::Object(object) if object.fixed_hash().is_some() => {
                Ok(object.text().unwrap_or_else(|| format!("{object:?}")))
            }
            Value::Object(object) if !value.is_library_object() => Ok(format!("{object:?}")),
            _ => crate::to_string(&Plain, value),
        };
        formatter.write_str(&groovy(self, &other).unwrap_or_else(|_| self.type_name()))
    }
}

/// Collections as Groovy writes them, `[a:[1, 2]]`, and everything else as `other` does.
pub fn groovy(value: &Value, other: &dyn Fn(&Value) -> Result<String>) -> Result<String> {
    nested(value, other, 0)
}

fn nested(value: &Value, other: &dyn Fn(&Value) -> Result<String>, depth: usize) -> Result<String> {
    let inner = |item: &Value| {
        if depth >= budget::MAX_NESTING {
            return Err(budget::too_nested());
        }
        let text = nested(item, other, depth + 1)?;
        budget::allocate(text.len());
        budget::step().map(|()| text)
    };
    let parts: Result<Vec<_>> = match value {
        Value::List(list) => list.to_vec().iter().map(inner).collect(),
        Value::Set(set) => set.to_vec().iter().map(inner).collect(),
        Value::Map(map) if map.is_empty() => Ok(vec![":".to_owned()]),
        Value::Map(map) => {
            map.entries().iter().map(|(key, value)| Ok(format!("{}:{}", inner(key)?, inner(value)?))).collect()
        }
        Value::Closure(_) => Err(Error::lacking("the text of a Closure")),
        Value::Class(class) => return Ok(format!("class {}", class.name())),
        _ => return other(value),
    };
    Ok(format!("[{}]", parts?.join(", ")))
}

/// `Double.toString`.
pub fn double(number: f64) -> String {
    floating(number, number)
}

/// `Float.toString`.
pub fn float(number: f32) -> String {
    floating(number, f64::from(number))
}

fn floating(number: impl fmt::Debug + fmt::UpperExp, wide: f64) -> String {
    if wide.is_infinite() {
        return if wide > 0.0 { "Infinity" } else { "-Infinity" }.to_owned();
    }
    if wide.is_nan() || wide == 0.0 || (1e-3..1e7).contains(&wide.abs()) {
        return format!("{number:?}");
    }
    // Java prints at least two digits, and takes the nearest two.
    let text = format!("{number:E}");
    if text.contains('.') { text } else { format!("{number:.1E}") }
}
