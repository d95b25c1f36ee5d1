//! The values that a caller gives, each checked against its declared type. None is dropped or guessed at.

use greenroom_runtime::Request;
use greenroom_script::Decimal;
use greenroom_sessions::{Input, Record};
use greenroom_source::did_you_mean;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;

use crate::{InputDeclaration, InputType, Procedure};

/// Every declared input, or a sentence that names every problem.
pub(crate) fn typed(
    procedure: &Procedure,
    given: &Record,
    request: &Request,
) -> Result<IndexMap<String, Input>, String> {
    let mut problems: Vec<String> =
        given.keys().filter(|name| procedure.input(name).is_none()).map(|name| undeclared(procedure, name)).collect();
    let mut inputs = IndexMap::new();
    for input in &procedure.inputs {
        let typed = match given.get(&input.name).filter(|value| !value.is_null()) {
            Some(value) => convert(input, value, request),
            None if input.required => Err("is required".to_owned()),
            None => Ok(Input::Null),
        };
        match typed {
            Ok(value) => drop(inputs.insert(input.name.clone(), value)),
            Err(complaint) => problems.push(format!("`{}` {complaint}", input.name)),
        }
    }
    if problems.is_empty() { Ok(inputs) } else { Err(format!("The inputs do not fit: {}.", problems.join("; "))) }
}

fn undeclared(procedure: &Procedure, name: &str) -> String {
    let closest = did_you_mean(name, procedure.inputs.iter().map(|input| &input.name));
    let hint = closest.map(|closest| format!(" (did you mean `{closest}`?)")).unwrap_or_default();
    format!("`{name}` is not an input of {}{hint}", procedure.name.value)
}

fn convert(input: &InputDeclaration, value: &Value, request: &Request) -> Result<Input, String> {
    let (converted, expected) = match input.kind {
        InputType::String => (value.as_str().map(|text| Input::String(text.to_owned())), "text"),
        InputType::Integer => (whole(value).map(Input::Integer), "a whole number"),
        InputType::Decimal => (decimal(value), "a number such as 12.50"),
        InputType::Boolean => (value.as_bool().map(Input::Boolean), "true or false"),
        InputType::Date => (date(value), "a date such as 2026-01-31"),
        InputType::DateTime => (date_time(value, request), "a date and time such as 2026-01-31T14:30:00"),
        InputType::Reference => (reference(input, value, request).transpose()?, "a record's id"),
    };
    converted.ok_or_else(|| format!("must be {expected}, not {value}"))
}

/// JSON does not tell 5 from 5.0.
fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_number()?.to_string().strip_suffix(".0")?.parse().ok())
}

fn decimal(value: &Value) -> Option<Input> {
    let text = value.as_str().map(str::to_owned).or_else(|| Some(value.as_number()?.to_string()))?;
    text.parse::<Decimal>().is_ok().then_some(Input::Decimal(text))
}

/// A time of day would be lost, so a date that comes with one does not fit.
fn date(value: &Value) -> Option<Input> {
    value.as_str().filter(|text| !text.contains(':'))?.parse().ok().map(Input::Date)
}

/// An instant is read on the workspace's clock.
fn date_time(value: &Value, request: &Request) -> Option<Input> {
    let text = value.as_str().filter(|text| text.contains(':'))?;
    let local = match text.parse::<Timestamp>() {
        Ok(instant) => request.setting().now.time_zone().to_datetime(instant),
        Err(_) => text.parse().ok()?,
    };
    Some(Input::DateTime(local))
}

fn reference(input: &InputDeclaration, value: &Value, request: &Request) -> Option<Result<Input, String>> {
    let id = whole(value.get("id").unwrap_or(value))?;
    let model = request.setting().application.model(input.model.as_deref()?)?.full_name.clone();
    Some(match request.reference(&model, id) {
        Ok(_) => Ok(Input::Reference { model, id }),
        Err(failure) => Err(format!("cannot be read: {}", failure.to_string().trim_end_matches('.'))),
    })
}
