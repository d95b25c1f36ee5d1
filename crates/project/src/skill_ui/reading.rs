//! From the text of `ui.json` to actions and triggers.

use std::path::Path;
use std::sync::Arc;

use greenroom_actions::{ActionError, Audience, BatchStep, Effect};
use greenroom_script::{Dialect, Script};
use greenroom_source::yaml::{self, Fields, Node, Reader};
use greenroom_source::{Diagnostic, Position, SourceFile, Spanned, display_name};
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};

use super::{Body, Declared, SkillUi, Trigger, TriggerKind};
use crate::{Action, Context};

const WIDGETS: [(&str, TriggerKind); 3] =
    [("button", TriggerKind::Button), ("form", TriggerKind::Form), ("table", TriggerKind::Table)];

/// `scripts` are the Groovy files of the skill's folder.
pub(crate) fn read(file: &Arc<SourceFile>, scripts: &[Arc<SourceFile>]) -> (SkillUi, Vec<Diagnostic>) {
    let root = match parse(file) {
        Ok(root) => root,
        Err(diagnostic) => return (SkillUi::default(), vec![diagnostic]),
    };
    let (mut reader, mut ui) = (Reader::new(), SkillUi::default());
    if let Some(fields) = reader.fields(&root, "ui.json", &["$schema", "actions", "commands", "widgets"]) {
        ui.actions = entries(&mut reader, &fields, "actions", |reader, node| action(reader, node, scripts));
        ui.triggers = entries(&mut reader, &fields, "commands", command);
        ui.triggers.extend(entries(&mut reader, &fields, "widgets", widget));
    }
    (ui, reader.finish())
}

/// The YAML parser gives the positions, but would let pass much that is not JSON.
fn parse(file: &Arc<SourceFile>) -> Result<Node, Diagnostic> {
    let text = file.text().trim_start_matches('\u{feff}');
    match serde_json::from_str::<IgnoredAny>(text) {
        Err(error) if !text.trim().is_empty() => {
            let line = file.offset(Position { line: error.line(), column: 1 });
            let at = line + error.column().saturating_sub(1);
            let message = error.to_string();
            let reason = message.split(" at line ").next().unwrap_or_default();
            let fault = Diagnostic::error("invalid_json", file.span(at..at + 1), format!("this is not JSON: {reason}"));
            Err(fault
                .help("keys and texts take double quotes, and JSON has no comments and no comma after a last item"))
        }
        _ => yaml::parse(file),
    }
}

fn entries<T>(
    reader: &mut Reader,
    fields: &Fields,
    key: &str,
    read: impl Fn(&mut Reader, &Node) -> Option<T>,
) -> Vec<T> {
    let nodes = fields.get(key).and_then(|node| reader.list(node, &format!("`{key}`"))).unwrap_or_default();
    let whole = |node| {
        let mut own = Reader::new();
        let entry = read(&mut own, node).filter(|_| !own.has_errors());
        own.finish().into_iter().for_each(|diagnostic| reader.report(diagnostic));
        entry
    };
    nodes.iter().filter_map(whole).collect()
}

fn required_text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    let node = reader.required(fields, key)?;
    reader.text(node, &format!("`{key}`"))
}

fn optional_text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    reader.text(fields.get(key)?, &format!("`{key}`"))
}

fn object(reader: &mut Reader, fields: &Fields, key: &str) -> Map<String, Value> {
    let entries = fields.get(key).and_then(|node| reader.map(node, &format!("`{key}`"))).unwrap_or_default();
    entries.iter().map(|entry| (entry.key.value.clone(), entry.value.to_json())).collect()
}

fn action(reader: &mut Reader, node: &Node, scripts: &[Arc<SourceFile>]) -> Option<Declared> {
    let fields = reader.fields(node, "an action", &["id", "title", "description", "kind", "parameters", "run"])?;
    let (id, title) = (required_text(reader, &fields, "id"), required_text(reader, &fields, "title"));
    let description = optional_text(reader, &fields, "description");
    let kinds = [("action", Effect::Transaction), ("read", Effect::Read)];
    let effect = fields.get("kind").map_or(Some(Effect::Transaction), |kind| reader.choice(kind, "`kind`", &kinds));
    let body = reader.required(&fields, "run").and_then(|run| body(reader, run, scripts));
    let (id, title, effect, body) = (id?, title?, effect?, Arc::new(body?));
    if let (Effect::Read, Body::Application { chain, .. }) = (effect, &*body) {
        let message = "an action of the application may write, so this cannot be a read";
        reader.report(Diagnostic::error("write_in_read", chain.span.clone(), message).help("remove `kind`"));
    }

    let schema = fields.get("parameters");
    let parameters = schema.map_or_else(|| json!({ "type": "object" }), Node::to_json);
    let declared: Vec<String> = parameters["properties"].as_object().into_iter().flat_map(Map::keys).cloned().collect();
    let run = Arc::clone(&body);
    let handler = move |cx: &Context, params| {
        (cx.snapshot().features.run_skill_action)(cx, &run, &declared, serde_json::from_value(params)?)
    };
    let action = Action::with_schema(&id, &title, effect, parameters, handler)
        .inspect_err(|error| report_schema(reader, schema.unwrap_or(node), error))
        .ok()?;
    let action = action.description(description.as_ref().map_or("", |text| text.as_str())).audience(Audience::Agent);
    Some(Declared { id, action: Arc::new(action), body, span: node.span.clone() })
}

fn report_schema(reader: &mut Reader, schema: &Node, error: &ActionError) {
    for problem in &error.problems {
        let (mut node, mut span) = (schema, schema.span.clone());
        for segment in problem.path.split('/').skip(1).map(|part| part.replace("~1", "/").replace("~0", "~")) {
            let item = segment.parse::<usize>().ok().and_then(|index| node.as_list()?.get(index));
            let entry = node.entry(&segment).map(|entry| (&entry.value, entry.key.span.clone()));
            let Some(found) = entry.or(item.map(|item| (item, item.span.clone()))) else { break };
            (node, span) = found;
        }
        let fault = Diagnostic::error("constraint_violation", span, &problem.message);
        reader.report(fault.help("`parameters` is a JSON Schema of draft 2020-12, with no `$ref` to another file"));
    }
}

fn body(reader: &mut Reader, run: &Node, scripts: &[Arc<SourceFile>]) -> Option<Body> {
    if let Some(nodes) = run.as_list() {
        let steps: Vec<_> = nodes.iter().map(|node| step(reader, node)).collect();
        return steps.into_iter().collect::<Option<_>>().map(Body::Steps);
    }
    if run.as_map().is_some() {
        let fields = reader.fields(run, "`run`", &["action", "model"])?;
        let (chain, model) = (required_text(reader, &fields, "action"), required_text(reader, &fields, "model"));
        return Some(Body::Application { model: model?, chain: chain? });
    }
    let name = reader.text(run, "`run`")?;
    script(&name, scripts).map_err(|diagnostic| reader.report(diagnostic)).ok()
}

fn step(reader: &mut Reader, node: &Node) -> Option<Spanned<BatchStep>> {
    let fields = reader.fields(node, "a step", &["action", "params", "as"])?;
    let (params, name) = (object(reader, &fields, "params"), optional_text(reader, &fields, "as"));
    let action = required_text(reader, &fields, "action")?;
    Some(Spanned::new(BatchStep { action: action.value, params, name: name.map(|name| name.value) }, action.span))
}

/// By its path from the skill's folder, or by its bare name where only one script has that.
fn script(name: &Spanned<String>, scripts: &[Arc<SourceFile>]) -> Result<Body, Diagnostic> {
    let folder = name.span.file().path().parent().unwrap_or(Path::new(""));
    let path_of = |file: &Arc<SourceFile>| display_name(folder, file.path());
    let is_named = |file: &&Arc<SourceFile>| {
        path_of(file) == name.trim_start_matches("./")
            || file.path().file_stem().is_some_and(|stem| stem == name.as_str())
    };
    let unknown = |message: String| Diagnostic::error("unknown_script", name.span.clone(), message);
    let file = match scripts.iter().filter(is_named).collect::<Vec<_>>().as_slice() {
        [file] => Arc::clone(file),
        [] => {
            let fault = unknown(format!("this skill has no script `{}`", name.value));
            let help = r#"`run` is a `.groovy` file of the skill, a list of steps, or {"action", "model"}"#;
            return Err(fault.help(help).suggest(name, scripts.iter().map(path_of)));
        }
        _ => return Err(unknown(format!("several scripts are called `{}`", name.value)).help("give its path")),
    };
    let (text, start) = source_of(&file);
    let script = Script::parse(Dialect::Groovy, text).map_err(|error| {
        let range = error.range.unwrap_or_default();
        Diagnostic::error("invalid_script", file.span(start + range.start..start + range.end), error.message)
    })?;
    Ok(Body::Script { file, script })
}

fn command(reader: &mut Reader, node: &Node) -> Option<Trigger> {
    let fields = reader.fields(node, "a command", &["id", "title", "event", "payload"])?;
    trigger(reader, &fields, TriggerKind::Command)
}

fn widget(reader: &mut Reader, node: &Node) -> Option<Trigger> {
    let keys: &[&str] = if node.get("type").and_then(Node::as_text) == Some("table") {
        &["id", "type", "title", "model", "columns", "createEvent", "payload"]
    } else {
        &["id", "type", "title", "event", "payload"]
    };
    let fields = reader.fields(node, "this widget", keys)?;
    let kind = reader.required(&fields, "type").and_then(|kind| reader.choice(kind, "`type`", &WIDGETS))?;
    trigger(reader, &fields, kind)
}

fn trigger(reader: &mut Reader, fields: &Fields, kind: TriggerKind) -> Option<Trigger> {
    let title = required_text(reader, fields, "title");
    let (event, model, columns) = if kind == TriggerKind::Table {
        let columns = reader.required(fields, "columns").map(|node| reader.texts(node, "`columns`"));
        (optional_text(reader, fields, "createEvent"), required_text(reader, fields, "model"), columns)
    } else {
        (required_text(reader, fields, "event"), None, None)
    };
    let entries = fields.get("payload").and_then(Node::as_map).unwrap_or_default();
    let payload_keys = entries.iter().map(|entry| entry.key.clone()).collect();
    let payload = object(reader, fields, "payload");
    Some(Trigger {
        kind,
        title: title?.value,
        event,
        payload,
        payload_keys,
        model,
        columns: columns.unwrap_or_default(),
    })
}

/// A script's text, and where that starts in its file.
pub fn source_of(file: &SourceFile) -> (&str, usize) {
    let text = file.text().trim_start_matches('\u{feff}');
    (text, file.text().len() - text.len())
}
