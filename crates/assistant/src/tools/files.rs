//! `ai/tools/<code>.yaml`: the tools that an application declares.

use std::sync::Arc;

use greenroom_actions::{ActionError, Effect};
use greenroom_application::{Chain, StepKind};
use greenroom_project::{Action, Context, Registry, Snapshot};
use greenroom_source::yaml::{self, Fields, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use serde_json::{Value, json};

use super::own::OwnTool;
use super::{formless, schemas};

const COMMON_KEYS: [&str; 9] =
    ["format", "code", "name", "type", "description", "isEnabled", "requiresApproval", "actionLabel", "inputSchema"];

/// Each `type`, with the keys that only it has.
const TYPES: [(&str, &[&str]); 5] = [
    ("SYSTEM", &["systemTool"]),
    ("ACTION", &["actionName", "actionModel"]),
    ("SCRIPT", &["script"]),
    ("HTTP", &["httpUrl", "httpMethod", "httpHeaders", "httpBody"]),
    ("CLIENT", &[]),
];

/// The id of the one action in a tool's registry.
const ACTION_ID: &str = "tools/action";

pub(super) struct ToolFile {
    pub(super) code: String,
    pub(super) enabled: bool,
    /// True unless the file says otherwise, since Axelor's default is not documented.
    pub(super) requires_approval: bool,
    pub(super) kind: ToolKind,
    pub(super) source: Arc<SourceFile>,
}

pub(super) enum ToolKind {
    /// The settings of the built-in tool of that name.
    BuiltIn,
    Action(ActionTool),
    /// Why Greenroom does not run it.
    NotRun(String),
}

/// It has a registry of its own, so that only its tool reaches it.
pub(super) struct ActionTool {
    pub(super) action: Arc<Action>,
    pub(super) model: Option<String>,
    registry: Registry,
}

impl ActionTool {
    pub(super) fn run(&self, cx: &Context, arguments: Value) -> Result<Value, ActionError> {
        self.registry.execute(cx, ACTION_ID, arguments)
    }
}

pub(super) fn code_of(source: &SourceFile) -> String {
    source.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Of two files with one name, the first is kept.
pub(super) fn load(snapshot: &Snapshot) -> (Vec<ToolFile>, Vec<Diagnostic>) {
    let (mut tools, mut diagnostics) = (Vec::<ToolFile>::new(), Vec::new());
    for source in &snapshot.tool_files {
        let code = code_of(source);
        if let Some(first) = tools.iter().find(|tool| tool.code == code) {
            let message = format!("this tool is ignored: {} has the same name", first.source.name());
            diagnostics.push(Diagnostic::warning("duplicate_tool", source.start(), message).help("remove one of them"));
            continue;
        }
        let mut reader = Reader::new();
        let node = yaml::parse(source).map_err(|error| reader.report(error)).ok();
        let tool = node.and_then(|node| read(&mut reader, snapshot, &code, source, &node));
        tools.push(tool.filter(|_| !reader.has_errors()).unwrap_or_else(|| ToolFile {
            code,
            enabled: true,
            requires_approval: true,
            kind: ToolKind::NotRun(format!("{} has an error, which `greenroom check` shows.", source.name())),
            source: Arc::clone(source),
        }));
        diagnostics.extend(reader.finish());
    }
    (tools, diagnostics)
}

/// A tool that is not run is worth a warning only where an agent counts on it.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let (tools, mut found) = load(snapshot);
    for listed in snapshot.agents.to_check().flat_map(|agent| agent.tools.listed()) {
        if let Some(ToolKind::NotRun(reason)) = tools.iter().find(|tool| tool.code == listed.value).map(|it| &it.kind) {
            let message = format!("the tool `{}` is not run here", listed.value);
            found.push(Diagnostic::warning("tool_not_run", listed.span.clone(), message).help(reason));
        }
    }
    found
}

fn read(
    reader: &mut Reader,
    snapshot: &Snapshot,
    code: &str,
    source: &Arc<SourceFile>,
    node: &Node,
) -> Option<ToolFile> {
    let written = node.get("type").and_then(Node::as_text).unwrap_or_default();
    let typed = TYPES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
    let own_keys = TYPES.into_iter().filter(|each| typed.is_none_or(|typed| typed == *each)).flat_map(|(_, keys)| keys);
    let keys: Vec<&str> = COMMON_KEYS.iter().chain(own_keys).copied().collect();
    let fields = reader.fields(node, "a tool of this type", &keys)?;
    let type_node = reader.required(&fields, "type")?;
    let kind = match typed.map(|(name, _)| name) {
        None => return reader.choice(type_node, "`type`", &TYPES.map(|(name, _)| (name, ()))).and(None),
        Some("SYSTEM") => built_in(reader, &fields, code)?,
        Some("ACTION") => ToolKind::Action(action(reader, snapshot, &fields, code)?),
        Some(other) => ToolKind::NotRun(format!("Its type is {other}, and Greenroom runs only ACTION tools.")),
    };
    if let Some(written) = text(reader, &fields, "code").filter(|written| written.value != code) {
        let message = format!("`code` is ignored: the file's name makes this tool `{code}`");
        reader.report(Diagnostic::warning("ignored_key", written.span, message).help("remove it, or rename the file"));
    }
    let mut flag = |key| fields.get(key).and_then(|node| reader.boolean(node, &format!("`{key}`"))).unwrap_or(true);
    let (enabled, requires_approval) = (flag("isEnabled"), flag("requiresApproval"));
    Some(ToolFile { code: code.to_owned(), enabled, requires_approval, kind, source: Arc::clone(source) })
}

fn built_in(reader: &mut Reader, fields: &Fields, code: &str) -> Option<ToolKind> {
    reader.required(fields, "systemTool")?;
    let name = text(reader, fields, "systemTool")?.value.to_lowercase();
    Some(match OwnTool::named(&name) {
        Some(own) if own.name() == code => ToolKind::BuiltIn,
        Some(_) => ToolKind::NotRun(format!("Greenroom serves this built-in tool only under its own name, `{name}`.")),
        None => ToolKind::NotRun(format!("Greenroom does not have the built-in tool `{name}`.")),
    })
}

fn action(reader: &mut Reader, snapshot: &Snapshot, fields: &Fields, code: &str) -> Option<ActionTool> {
    if !schemas::is_portable_name(code) || OwnTool::named(code).is_some() {
        let help = "rename the file: use up to 64 letters, digits, `_` and `-`, and not a built-in tool's name";
        reader
            .report(Diagnostic::error("tool_name", fields.head(), format!("no tool can be named `{code}`")).help(help));
    }
    reader.required(fields, "actionName")?;
    let (chain, model) = (text(reader, fields, "actionName")?, text(reader, fields, "actionModel"));
    check_names(reader, snapshot, &chain, model.as_ref());
    let title = ["actionLabel", "name"].into_iter().find_map(|key| text(reader, fields, key));
    let title = title.map_or_else(|| code.to_owned(), |title| title.value);
    let description = text(reader, fields, "description").map_or_else(|| title.clone(), |written| written.value);

    let written = fields.get("inputSchema");
    let schema = match written.map(|node| (node, node.as_text())) {
        None => Ok(json!({ "type": "object" })),
        Some((_, Some(text))) => serde_json::from_str(text).map_err(ActionError::from),
        Some((node, None)) => return reader.wrong_shape(node, "`inputSchema`", "text", "write it as JSON, after `|`"),
    };
    let (chain, model) = (chain.value, model.map(|model| model.value));
    let about = model.clone();
    let handler = move |cx: &Context, inputs: Value| formless::run(cx, &chain, about.as_deref(), inputs);
    let registered = schema.and_then(|schema| {
        let action = Action::with_schema(ACTION_ID, &title, Effect::Transaction, schema, handler)?;
        let (action, mut registry) = (Arc::new(action.description(&description)), Registry::default());
        registry.register(Arc::clone(&action)).map(|()| ActionTool { action, model, registry })
    });
    let span = written.map_or_else(|| fields.head(), |node| node.span.clone());
    let invalid = |error| {
        let message = format!("`inputSchema` cannot be used: {error}");
        reader.report(Diagnostic::error("invalid_schema", span, message).help("write the JSON Schema of an object"));
    };
    registered.map_err(invalid).ok()
}

fn check_names(reader: &mut Reader, snapshot: &Snapshot, chain: &Spanned<String>, model: Option<&Spanned<String>>) {
    let application = &snapshot.application;
    for step in Chain::parse(chain, chain.span.clone()).steps {
        if matches!(step.kind, StepKind::Action { .. }) && application.action(&step.name).is_none() {
            let message = format!("the application has no action `{}`", step.name);
            let unknown = Diagnostic::error("unknown_action", step.span, message);
            reader.report(unknown.suggest(&step.name, application.action_names()));
        }
    }
    if let Some((model, Err(unknown))) = model.map(|model| (model, application.find_model(model))) {
        reader.report(Diagnostic::error("unknown_model", model.span.clone(), unknown.to_string()));
    }
}

fn text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    reader.text(fields.get(key)?, &format!("`{key}`"))
}
