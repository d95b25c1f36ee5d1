//! From a `tests.yaml` to its scenarios. One that cannot be parsed does not affect the others.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_access::USER_MODEL;
use greenroom_project::Snapshot;
use greenroom_source::yaml::{self, Fields, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned};
use greenroom_store::Dataset;
use jiff::Timestamp;
use jiff::civil::DateTime;

use super::conversation::ConversationPlay;
use super::procedure::ProcedurePlay;

const KEYS: [&str; 7] = ["name", "as", "agent", "now", "given", "without", "expect"];
const PLAYBOOK_KEYS: [&str; 5] = greenroom_playbooks::Scenario::KEYS;

/// One item of a file's list, or the whole file where that cannot be parsed.
pub(super) struct Test {
    pub(super) name: Spanned<String>,
    /// Absent when any diagnostic is an error.
    pub(super) scenario: Option<Scenario>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

pub(super) struct Scenario {
    pub(super) user: Option<String>,
    /// Whether `given` has the record of that user.
    pub(super) lays_user: bool,
    pub(super) agent: Option<String>,
    pub(super) now: Option<Timestamp>,
    pub(super) given: Option<Dataset>,
    /// Starting records, by their model's full name and their id.
    pub(super) without: Vec<(String, i64)>,
    pub(super) play: Play,
    pub(super) expect: Node,
}

pub(super) enum Play {
    Procedure(ProcedurePlay),
    Playbook(greenroom_playbooks::Scenario),
    Conversation(ConversationPlay),
}

pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    snapshot.test_files.iter().flat_map(|file| read_file(snapshot, file)).flat_map(|test| test.diagnostics).collect()
}

pub(super) fn read_file(snapshot: &Snapshot, file: &Arc<SourceFile>) -> Vec<Test> {
    let root = match snapshot.test_trees.parse(file) {
        Ok(root) => root,
        Err(broken) => return vec![Test::unread(file, vec![broken])],
    };
    let mut reader = Reader::new();
    let Some(nodes) = reader.list(&root, "a file of tests") else { return vec![Test::unread(file, reader.finish())] };
    let mut names = HashSet::new();
    let read = |(index, node)| {
        let mut test = Test::read(snapshot, index, node);
        if !names.insert(test.name.value.clone()) {
            let repeated =
                Diagnostic::warning("duplicate_test", test.name.span.clone(), "an earlier test has this name");
            test.diagnostics.push(repeated.help("rename one of them, so that a report tells them apart"));
        }
        test
    };
    nodes.iter().enumerate().map(read).collect()
}

impl Test {
    pub(super) fn unread(file: &Arc<SourceFile>, diagnostics: Vec<Diagnostic>) -> Self {
        Self { name: Spanned::new("the file can be parsed".to_owned(), file.start()), scenario: None, diagnostics }
    }

    pub(super) fn conversation(&self) -> Option<(&Scenario, &ConversationPlay)> {
        let scenario = self.scenario.as_ref()?;
        if let Play::Conversation(play) = &scenario.play { Some((scenario, play)) } else { None }
    }

    fn read(snapshot: &Snapshot, index: usize, node: &Node) -> Self {
        let written =
            node.get("name").and_then(|name| Some(Spanned::new(name.as_text()?.to_owned(), name.span.clone())));
        let name = written.unwrap_or_else(|| Spanned::new(format!("scenario {}", index + 1), node.span.clone()));
        let mut reader = Reader::new();
        let scenario = reader.labelled(&name, |reader| Scenario::read(snapshot, reader, node));
        Self { name, scenario: scenario.filter(|_| !reader.has_errors()), diagnostics: reader.finish() }
    }
}

impl Scenario {
    fn read(snapshot: &Snapshot, reader: &mut Reader, node: &Node) -> Option<Self> {
        let is_conversation = node.entry("say").is_some();
        let is_procedure = node.get("run").is_some();
        let is_playbook = !is_procedure && PLAYBOOK_KEYS.iter().any(|key| node.entry(key).is_some());
        let own_keys = match (is_conversation, is_procedure, is_playbook) {
            (true, ..) => [&ConversationPlay::KEYS[..], &ConversationPlay::SHARED_KEYS].concat(),
            (_, true, _) => ProcedurePlay::KEYS.to_vec(),
            (.., true) => PLAYBOOK_KEYS.to_vec(),
            // Where it names no kind, a stray key may be a misspelling of any kind's.
            _ => [&ProcedurePlay::KEYS[..], &PLAYBOOK_KEYS, &ConversationPlay::KEYS].concat(),
        };
        let fields = reader.fields(node, "a scenario", &[&KEYS[..], &own_keys].concat())?;
        reader.required(&fields, "name").and_then(|name| reader.text(name, "`name`"));
        let user = fields.get("as").and_then(|node| reader.text(node, "`as`"));
        let agent = fields.get("agent").and_then(|node| reader.text(node, "`agent`"));
        let lays_user = user.as_ref().zip(fields.get("given")).is_some_and(|(login, given)| has_user(given, login));
        check_actor(snapshot, reader, user.as_ref(), agent.as_ref(), lays_user);
        let now = fields.get("now").and_then(|node| read_instant(snapshot, reader, node));
        let given = read_records(snapshot, reader, &fields, "given");
        let without = fields.get("without").map(|node| read_without(snapshot, reader, node)).unwrap_or_default();
        let play = if is_conversation {
            ConversationPlay::read(snapshot, reader, &fields).map(Play::Conversation)
        } else if is_playbook {
            greenroom_playbooks::Scenario::read(reader, &fields).map(Play::Playbook)
        } else {
            ProcedurePlay::read(snapshot, reader, &fields).map(Play::Procedure)
        };
        let expect = read_expectation(reader, &fields)?;
        let (user, agent) = (user.map(|user| user.value), agent.map(|agent| agent.value));
        Some(Self { user, lays_user, agent, now, given, without, play: play?, expect })
    }
}

pub(super) fn read_records(snapshot: &Snapshot, reader: &mut Reader, fields: &Fields, key: &str) -> Option<Dataset> {
    let (records, diagnostics) = Dataset::from_node(fields.get(key)?, &snapshot.application);
    diagnostics.into_iter().for_each(|diagnostic| reader.report(diagnostic));
    Some(records)
}

fn read_without(snapshot: &Snapshot, reader: &mut Reader, node: &Node) -> Vec<(String, i64)> {
    let mut records = Vec::new();
    for yaml::Entry { key, value } in reader.map(node, "`without`").unwrap_or_default() {
        let model = match snapshot.application.find_model(key) {
            Ok(model) => model,
            Err(unknown) => {
                let unknown = Diagnostic::error("unknown_model", key.span.clone(), unknown.message);
                reader.report(unknown.suggest(key, snapshot.application.models().map(|model| &model.name)));
                continue;
            }
        };
        for id in reader.list(value, &format!("the ids of `{}`", key.value)).unwrap_or_default() {
            let Some(number) = reader.integer(id, "an id") else { continue };
            if !snapshot.data.may_have(model, number) {
                let message = format!("no {} of `data/` has the id {number}", model.name);
                reader.report(Diagnostic::error("unknown_record", id.span.clone(), message));
            }
            records.push((model.full_name.clone(), number));
        }
    }
    records
}

fn read_expectation(reader: &mut Reader, fields: &Fields) -> Option<Node> {
    let node = reader.required(fields, "expect")?;
    if reader.map(node, "`expect`")?.is_empty() {
        let empty = Diagnostic::error("empty_expectation", node.span.clone(), "this scenario could never fail");
        reader.report(empty.help("expect at least its `status`"));
    }
    Some(node.clone())
}

fn read_instant(snapshot: &Snapshot, reader: &mut Reader, node: &Node) -> Option<Timestamp> {
    let text = node.as_text().unwrap_or_default();
    let local = || snapshot.settings.timezone.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let instant = text.parse().ok().or_else(local);
    instant.or_else(|| reader.wrong_shape(node, "`now`", "an instant", "write it as 2026-03-02T10:00:00Z"))
}

fn has_user(given: &Node, login: &str) -> bool {
    let mut users = ["User", USER_MODEL].into_iter().filter_map(|model| given.get(model)?.as_list()).flatten();
    users.any(|user| user.get("code").and_then(Node::as_text) == Some(login))
}

fn check_actor(
    snapshot: &Snapshot,
    reader: &mut Reader,
    user: Option<&Spanned<String>>,
    agent: Option<&Spanned<String>>,
    lays_user: bool,
) {
    let users = &snapshot.declared_users;
    // Records may make them a user, which playing the scenario will show.
    if user.is_some_and(|login| users.get(login).is_none() && (lays_user || snapshot.may_start_with_user(login))) {
        return;
    }
    let mut check = |span: &Span, user: Option<&str>, agent: Option<&str>| {
        if let Err(denial) = users.actor(user, &snapshot.agents, agent) {
            reader.report(Diagnostic::error("unknown_actor", span.clone(), denial.to_string()));
        }
    };
    let login = user.map(|user| user.as_str());
    match (user, agent) {
        (Some(user), Some(_)) if users.get(user).is_none() => check(&user.span, login, None),
        (_, Some(agent)) => check(&agent.span, login, Some(agent)),
        (Some(user), None) => check(&user.span, login, None),
        (None, None) => {}
    }
}
