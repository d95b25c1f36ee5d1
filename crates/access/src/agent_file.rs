//! Reading `agents/<code>.md`.

use std::sync::Arc;

use greenroom_source::yaml::{Fields, Kind, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned, front_matter};

use crate::{Agent, Grants, Selection};

const KEYS: [&str; 15] = [
    "format",
    "code",
    "name",
    "description",
    "kind",
    "audience",
    "workflow",
    "isEnabled",
    "skills",
    "tools",
    "useActions",
    "permissions",
    "roles",
    "groups",
    "users",
];

/// Axelor's keys that tune the language model or the chat, and grant nothing.
const IGNORED_KEYS: [&str; 14] = [
    "model",
    "utilityModel",
    "knowledgeBases",
    "subAgents",
    "delegateTo",
    "maxSteps",
    "mcpRateLimit",
    "mcpTools",
    "sortOrder",
    "isDefault",
    "isInternal",
    "reasoningEffort",
    "temperature",
    "maxOutputTokens",
];

impl Agent {
    /// A file with any error gives no agent, since what was lost could have been a restriction.
    pub fn read(file: &Arc<SourceFile>) -> (Option<Agent>, Vec<Diagnostic>) {
        let (agent, diagnostics) = Self::read_as_far_as_possible(file);
        (agent.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics)
    }

    /// The valid parts of a file that [`Agent::read`] refuses, so that its other problems can be found.
    pub fn read_as_far_as_possible(file: &Arc<SourceFile>) -> (Option<Agent>, Vec<Diagnostic>) {
        let parts = match front_matter(file) {
            Ok(parts) => parts,
            Err(diagnostic) => return (None, vec![diagnostic]),
        };
        let header = parts.header.unwrap_or_else(|| Node { kind: Kind::Null, span: file.start() });
        let mut reader = Reader::new();
        let known = [&KEYS[..], &IGNORED_KEYS[..]].concat();
        let fields = reader.fields(&header, "an agent", &known);
        let agent = fields.map(|fields| read_agent(&mut reader, &fields, file, parts.body.text()));
        (agent, reader.finish())
    }
}

fn read_agent(reader: &mut Reader, fields: &Fields, file: &Arc<SourceFile>, body: &str) -> Agent {
    let code = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(written) = text(reader, fields, "code").filter(|written| written.value != code) {
        let message = format!("`code` is ignored: the file's name makes this agent `{code}`");
        reader.report(Diagnostic::warning("ignored_key", written.span, message).help("remove it, or rename the file"));
    }
    if let Some(format) = fields.get("format") {
        reader.integer(format, "`format`");
    }
    let said = ["kind", "audience"].map(|key| text(reader, fields, key));
    let said_workflow = said.iter().flatten().any(|word| word.eq_ignore_ascii_case("workflow"));
    Agent {
        name: text(reader, fields, "name").map_or_else(|| code.clone(), |name| name.value),
        code,
        description: text(reader, fields, "description").map(|description| description.value),
        instructions: body.trim().replace("\r\n", "\n"),
        skills: selection(reader, fields, "skills"),
        tools: selection(reader, fields, "tools"),
        actions: match fields.get("useActions").map(|node| &node.kind) {
            Some(Kind::Boolean(true)) => Selection::All,
            Some(Kind::Boolean(false)) => Selection::Listed(Vec::new()),
            _ => selection(reader, fields, "useActions"),
        },
        permissions: fields.get("permissions").map(|node| Grants::read(reader, node)).unwrap_or_default(),
        roles: names(reader, fields, "roles"),
        groups: names(reader, fields, "groups"),
        users: names(reader, fields, "users"),
        enabled: flag(reader, fields, "isEnabled").unwrap_or(true),
        workflow: flag(reader, fields, "workflow").unwrap_or(false) || said_workflow,
        span: file.start(),
    }
}

fn text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    reader.text(fields.get(key)?, &format!("`{key}`"))
}

fn flag(reader: &mut Reader, fields: &Fields, key: &str) -> Option<bool> {
    reader.boolean(fields.get(key)?, &format!("`{key}`"))
}

fn names(reader: &mut Reader, fields: &Fields, key: &str) -> Vec<Spanned<String>> {
    fields.get(key).map(|node| reader.texts(node, &format!("`{key}`"))).unwrap_or_default()
}

fn selection(reader: &mut Reader, fields: &Fields, key: &str) -> Selection {
    if fields.get(key).and_then(Node::as_text) == Some("*") {
        return Selection::All;
    }
    let listed = names(reader, fields, key);
    if listed.iter().any(|name| name.value == "*") { Selection::All } else { Selection::Listed(listed) }
}
