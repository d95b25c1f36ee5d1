//! An action's parameters as the `name: value` chips of a card.

use greenroom_actions::{Piece, pieces};
use greenroom_application::Model;
use greenroom_project::Context;
use greenroom_runtime::{Passwords, Request};
use greenroom_store::Chip;
use serde_json::Value;

const LONGEST_TEXT: usize = 120;
const MOST_ITEMS: usize = 10;

/// The entries of `values` are chips of their own. Where the parameters name a `model`, its records are shown by name.
pub(super) fn of(cx: &Context, params: &Value) -> Vec<Chip> {
    about(cx, None, params)
}

pub(super) fn about(cx: &Context, model: Option<&str>, params: &Value) -> Vec<Chip> {
    let application = &cx.snapshot().application;
    let mut params = params.clone();
    Passwords::of(application).mask(&mut params);
    let model =
        model.or(params["model"].as_str()).and_then(|name| application.find_model(name).ok()).map(AsRef::as_ref);
    let chip = |name: &str, value: &Value, target| Chip { name: name.to_owned(), value: shown(cx, value, target) };
    let mut chips = Vec::new();
    for (name, value) in params.as_object().into_iter().flatten() {
        match (name.as_str(), value) {
            ("values", Value::Object(values)) => chips.extend(values.iter().map(|(field, value)| {
                let target = model.and_then(|model| application.target(model.field(field)?));
                chip(field, value, target.map(AsRef::as_ref))
            })),
            (_, Value::Null) => {}
            ("id", _) => chips.push(chip(name, value, model)),
            _ => {
                let target = model.and_then(|model| application.target(model.field(name)?));
                chips.push(chip(name, value, target.map(AsRef::as_ref)));
            }
        }
    }
    chips
}

fn shown(cx: &Context, value: &Value, target: Option<&Model>) -> String {
    match value {
        Value::String(text) if !text.is_empty() => cut(&with_arrows(text)),
        Value::Number(number) => {
            let name = target.zip(number.as_i64()).and_then(|(model, id)| name_of(cx, model, id));
            name.map_or_else(|| number.to_string(), |name| format!("{name} (#{number})"))
        }
        Value::Bool(truth) => truth.to_string(),
        Value::Array(items) if !items.is_empty() => {
            let first: Vec<String> = items.iter().take(MOST_ITEMS).map(|item| shown(cx, item, target)).collect();
            let more = items.len().saturating_sub(MOST_ITEMS);
            first.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
        }
        Value::Object(entries) if entries.len() == 1 && entries.contains_key("id") => shown(cx, &value["id"], target),
        Value::Object(entries) if !entries.is_empty() => {
            let application = &cx.snapshot().application;
            let entry = |(name, value): (&String, &Value)| {
                let inner = target.and_then(|model| application.target(model.field(name)?));
                format!("{name}: {}", shown(cx, value, inner.map(AsRef::as_ref)))
            };
            format!("({})", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => "(empty)".to_owned(),
    }
}

fn with_arrows(text: &str) -> String {
    let printed = |piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Reference(path) => format!("→ {path}"),
    };
    pieces(text).into_iter().map(printed).collect()
}

fn cut(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}… ({} characters)", &line[..end], text.chars().count()),
        None => line,
    }
}

/// Only what the user and the agent may read.
pub(super) fn name_of(cx: &Context, model: &Model, id: i64) -> Option<String> {
    Some(cut(&greenroom_procedures::record_name(&Request::new(cx.setting().ok()?), model, id)?))
}
