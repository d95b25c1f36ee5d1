//! The seven kinds of step, each in all its shapes.

use std::str::FromStr;

use greenroom_sessions::{Assignment, FieldPath, NodePath, PathError, Seed, Step, StepValue};
use greenroom_source::yaml::{Entry, Kind, Node, Reader};
use greenroom_source::{Diagnostic, Span, Spanned};
use serde_json::Value;

use crate::procedure::label;

const KINDS: [&str; 7] = ["set", "add", "click", "run", "remove", "commit", "save"];

pub(super) fn read(reader: &mut Reader, procedure: &str, node: &Node) -> Vec<Spanned<Step>> {
    let items = reader.list(node, "`steps`").unwrap_or_default();
    let read_item = |(index, item): (usize, &Node)| {
        let step = reader.labelled(&label(procedure, Some(index)), |reader| step(reader, item));
        // A refused step keeps its place, so that the later ones are checked under their own numbers.
        step.unwrap_or_else(|| Spanned::new(Step::Set(Vec::new()), item.span.clone()))
    };
    items.iter().enumerate().map(read_item).collect()
}

fn step(reader: &mut Reader, node: &Node) -> Option<Spanned<Step>> {
    let Some([first, others @ ..]) = node.as_map() else {
        let help = "write it as `kind: value`, such as `save: true` or `click: aButton`";
        return reader.wrong_shape(node, "a step", "a map with one key", help);
    };
    for Entry { key, .. } in others {
        let help = match (first.key.as_str(), key.as_str()) {
            ("click", "at") | ("at", "click") => "write `click: { at: \"items[0]\", button: aButton }`".to_owned(),
            ("run", "at") | ("at", "run") => "write `run: { at: \"items[0]\", chain: onNew }`".to_owned(),
            (_, kind) if KINDS.contains(&kind) => format!("start another step with `- {kind}:`"),
            (kind, _) => format!("if it belongs to `{kind}`, indent it further"),
        };
        let message = format!("a step does one thing, and this one has both `{}` and `{}`", first.key.value, key.value);
        refuse::<()>(reader, &key.span, &message, &help);
    }
    let Entry { key, value } = first;
    let step = match key.as_str() {
        kind if KINDS.contains(&kind) && value.is_null() => {
            refuse(reader, &key.span, &format!("`{kind}` needs a value"), "a value that starts with # needs quotes")
        }
        "set" => set(reader, value),
        "add" => add(reader, value),
        "click" => located(reader, value, "`click`", "button").map(|(at, button)| Step::Click { at, button }),
        "run" => located(reader, value, "`run`", "chain").map(|(at, chain)| Step::Run { at, chain }),
        "remove" => line(reader, value, "`remove`").map(Step::Remove),
        "commit" => line(reader, value, "`commit`").map(Step::Commit),
        "save" if value.kind == Kind::Boolean(true) => Some(Step::Save),
        "save" => reader.wrong_shape(value, "`save`", "true", "write `save: true`, or remove the step"),
        unknown => {
            let problem = Diagnostic::error("unknown_step", key.span.clone(), format!("there is no step `{unknown}`"));
            reader.report(problem.help(format!("the steps are {}", KINDS.join(", "))).suggest(unknown, KINDS));
            None
        }
    };
    Some(Spanned::new(step?, node.span.clone()))
}

fn set(reader: &mut Reader, node: &Node) -> Option<Step> {
    let entries = reader.map(node, "`set`")?;
    if entries.is_empty() {
        return refuse(reader, &node.span, "`set` names no field", "write `set: { field: value }`");
    }
    let assignment = |entry: &Entry| Some(Assignment { target: path(reader, &entry.key)?, value: value(&entry.value) });
    Some(Step::Set(entries.iter().filter_map(assignment).collect()))
}

fn add(reader: &mut Reader, node: &Node) -> Option<Step> {
    let (collection, seed) = match (node.as_text(), node.as_map()) {
        (Some(_), _) => (reader.text(node, "`add`")?, &[][..]),
        (_, Some([only])) => (only.key.clone(), reader.map(&only.value, "a new line's values")?),
        _ => {
            let help = "write `add: items` or `add: { items: { field: value } }`, with one step for each line";
            return refuse(reader, &node.span, "`add` takes one collection", help);
        }
    };
    let seed = seed.iter().map(|entry| Seed { field: entry.key.clone(), value: value(&entry.value) }).collect();
    Some(Step::Add { collection: path::<FieldPath>(reader, &collection)?, seed })
}

/// A name on its own, or `{ at, <key> }`.
fn located(
    reader: &mut Reader,
    node: &Node,
    what: &str,
    key: &str,
) -> Option<(Option<Spanned<NodePath>>, Spanned<String>)> {
    if node.as_map().is_none() {
        return Some((None, reader.text(node, what)?));
    }
    let fields = reader.fields(node, what, &["at", key])?;
    let at = fields.get("at").map(|node| reader.text(node, "`at`").and_then(|at| path(reader, &at)));
    let name = reader.required(&fields, key)?;
    let name = reader.text(name, &format!("`{key}`"))?;
    Some((at.map_or(Some(None), |line| line.map(Some))?, name))
}

fn line(reader: &mut Reader, node: &Node, what: &str) -> Option<Spanned<NodePath>> {
    let text = reader.text(node, what)?;
    let line = path::<NodePath>(reader, &text)?;
    if line.is_root() {
        return refuse(reader, &node.span, &format!("{what} needs a line"), "name one, such as `\"items[0]\"`");
    }
    Some(line)
}

fn path<T: FromStr<Err = PathError>>(reader: &mut Reader, text: &Spanned<String>) -> Option<Spanned<T>> {
    match text.parse() {
        Ok(path) => Some(Spanned::new(path, text.span.clone())),
        Err(PathError { message, help, range }) => {
            reader.report(Diagnostic::error("bad_path", text.span_of(range), message).help(help));
            None
        }
    }
}

fn value(node: &Node) -> Spanned<StepValue> {
    let expression = node.as_text().and_then(|text| text.trim_start().strip_prefix("eval:"));
    let value =
        expression.map_or_else(|| StepValue::Literal(exact_json(node)), |code| StepValue::Eval(code.trim().into()));
    Spanned::new(value, node.span.clone())
}

/// A decimal stays as it is written, trailing zeros included.
pub(super) fn exact_json(node: &Node) -> Value {
    match &node.kind {
        Kind::Number(digits) if digits.parse::<i64>().is_err() => digits.as_str().into(),
        Kind::List(items) => items.iter().map(exact_json).collect(),
        Kind::Map(entries) => entries.iter().map(|entry| (entry.key.value.clone(), exact_json(&entry.value))).collect(),
        _ => node.to_json(),
    }
}

fn refuse<T>(reader: &mut Reader, span: &Span, message: &str, help: &str) -> Option<T> {
    reader.report(Diagnostic::error("wrong_shape", span.clone(), message).help(help));
    None
}
