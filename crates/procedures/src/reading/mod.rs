//! `procedures.yaml`, read strictly and without looking at the application.

mod steps;

use std::sync::Arc;

use greenroom_source::yaml::{self, Entry, Fields, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use greenroom_store::Answer;
use serde_json::Value;

use crate::{InputDeclaration, InputType, Interaction, Procedure};

const KEYS: [&str; 9] = ["title", "description", "action", "view", "new", "when", "inputs", "steps", "interactions"];
const APPROVED_KEYS: [&str; 7] = ["title", "action", "new", "when", "inputs", "steps", "interactions"];

/// A procedure as far as it could be parsed.
pub(crate) struct Draft {
    pub procedure: Procedure,
    /// Whether a part of it was left out for its shape.
    pub has_gaps: bool,
    /// The inputs that are among those parts.
    pub lost_inputs: Vec<String>,
}

/// The procedures in the file's order, or every problem that refuses the file.
pub fn read(file: &Arc<SourceFile>) -> Result<Vec<Arc<Procedure>>, Vec<Diagnostic>> {
    let (drafts, problems) = drafts(file);
    if problems.iter().any(Diagnostic::is_error) {
        return Err(problems);
    }
    Ok(drafts.into_iter().map(|draft| Arc::new(draft.procedure)).collect())
}

/// Every procedure that names its action-view, whatever else is wrong with it.
pub(crate) fn drafts(file: &Arc<SourceFile>) -> (Vec<Draft>, Vec<Diagnostic>) {
    let root = match yaml::parse(file) {
        Ok(root) => root,
        Err(problem) => return (Vec::new(), vec![problem]),
    };
    let mut reader = Reader::new();
    let entries = reader.map(&root, "procedures.yaml").unwrap_or_default();
    let (mut drafts, mut problems) = (Vec::new(), reader.finish());
    for entry in entries {
        let mut reader = Reader::new();
        let draft = reader.labelled(&entry.key, |reader| procedure(reader, entry));
        let own = reader.finish();
        let has_gaps = own.iter().any(|problem| problem.code != "unknown_key");
        drafts.extend(draft.map(|(procedure, lost_inputs)| Draft { procedure, has_gaps, lost_inputs }));
        problems.extend(own);
    }
    (drafts, problems)
}

fn procedure(reader: &mut Reader, Entry { key: name, value: node }: &Entry) -> Option<(Procedure, Vec<String>)> {
    if name.trim().is_empty() {
        let blank = Diagnostic::error("blank_name", name.span.clone(), "a procedure needs a name");
        reader.report(blank.help("name it after what it does, such as `close_ticket`"));
    }
    let fields = reader.fields(node, "a procedure", &KEYS)?;
    let title = required_text(reader, &fields, name, "title");
    let action = required_text(reader, &fields, name, "action");
    let description = fields.get("description").and_then(|node| reader.text(node, "`description`"));
    if let Some(view) = fields.get("view") {
        reader.choice(view, "`view`", &[("form", ())]);
    }
    let new = fields.get("new").and_then(|node| reader.boolean(node, "`new`")).unwrap_or(false);
    let when = fields.get("when").and_then(|node| reader.text(node, "`when`")).filter(|when| !when.trim().is_empty());
    let inputs = entries(reader, &fields, "inputs", input);
    let steps = required(reader, &fields, name, "steps").map(|node| steps::read(reader, name, node));
    let interactions = entries(reader, &fields, "interactions", interaction);
    let approved = APPROVED_KEYS.map(|key| fields.get(key).map_or(Value::Null, steps::exact_json));
    let written = fields.get("inputs").and_then(Node::as_map).unwrap_or_default().iter().map(|entry| &entry.key.value);
    let lost_inputs = written.filter(|name| inputs.iter().all(|input| input.name != **name)).cloned().collect();
    let procedure = Procedure {
        name: name.clone(),
        title: title.map(|title| title.value).unwrap_or_default(),
        description: description.map(|text| text.trim().to_owned()),
        action: action?,
        new,
        when,
        inputs,
        steps: steps.unwrap_or_default(),
        interactions,
        span: node.span.clone(),
        substance: Value::from(approved.to_vec()).to_string(),
    };
    Some((procedure, lost_inputs))
}

/// A missing key is reported on the name of what lacks it.
fn required<'a>(reader: &mut Reader, fields: &Fields<'a>, owner: &Spanned<String>, key: &str) -> Option<&'a Node> {
    let is_blank =
        |node: &Node| node.as_text().is_some_and(|text| text.trim().is_empty()) || node.as_list() == Some(&[]);
    let node = fields.get(key).filter(|node| !is_blank(node));
    if node.is_none() {
        let span = fields.entry(key).map_or(&owner.span, |entry| &entry.key.span).clone();
        let help = match key {
            "title" => "add `title:` with what the approval card should ask",
            "action" => "add `action:` with the action-view that opens the form",
            "steps" => "add `steps:` with what a user would do, such as `- save: true`",
            "model" => "add `model:` with the full name of the model that it refers to",
            _ => "add `type:` with string, integer, decimal, boolean, date, datetime or reference",
        };
        reader.report(Diagnostic::error("missing_key", span, format!("`{}` needs `{key}`", owner.value)).help(help));
    }
    node
}

fn required_text(reader: &mut Reader, fields: &Fields, owner: &Spanned<String>, key: &str) -> Option<Spanned<String>> {
    let node = required(reader, fields, owner, key)?;
    reader.text(node, &format!("`{key}`"))
}

fn entries<T>(reader: &mut Reader, fields: &Fields, key: &str, read: fn(&mut Reader, &Entry) -> Option<T>) -> Vec<T> {
    let entries = fields.get(key).and_then(|node| reader.map(node, &format!("`{key}`"))).unwrap_or_default();
    entries.iter().filter_map(|entry| read(reader, entry)).collect()
}

fn input(reader: &mut Reader, Entry { key: name, value: node }: &Entry) -> Option<InputDeclaration> {
    if let Some(kind) = node.as_text() {
        return reader.wrong_shape(node, "an input", "a map", &format!("write `{{ type: {kind} }}`"));
    }
    let fields = reader.fields(node, "an input", &["type", "model", "required"])?;
    let is_required = fields.get("required").and_then(|node| reader.boolean(node, "`required`")).unwrap_or(false);
    let kind = required(reader, &fields, name, "type")?;
    let kind = reader.choice(kind, "`type`", &InputType::NAMED)?;
    let model = match (kind, fields.entry("model")) {
        (InputType::Reference, _) => Some(required_text(reader, &fields, name, "model")?),
        (_, None) => None,
        (_, Some(entry)) => {
            let stray = Diagnostic::error("unknown_key", entry.key.span.clone(), "only a reference has a `model`");
            reader.report(stray.help("remove `model`, or write `type: reference`"));
            None
        }
    };
    let span = model.as_ref().unwrap_or(name).span.clone();
    let model = model.map(|model| model.value);
    Some(InputDeclaration { name: name.value.clone(), kind, model, required: is_required, span })
}

fn interaction(reader: &mut Reader, Entry { key, value }: &Entry) -> Option<Interaction> {
    let answer = reader.choice(value, "an answer", &[("accept", Answer::Accept), ("refuse", Answer::Refuse)])?;
    Some(Interaction { key: key.clone(), answer })
}
