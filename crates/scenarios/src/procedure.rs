//! A procedure's part of a scenario: its run, and what its user answers.

use std::sync::Arc;

use greenroom_access::Actor;
use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_procedures::{Answer, Invocation, OpenForm, RunResult, Runner};
use greenroom_project::Snapshot;
use greenroom_sessions::Skips;
use greenroom_source::yaml::{Fields, Node, Reader};
use greenroom_source::{Diagnostic, Spanned};
use greenroom_store::{CardKind, Dataset, Record};

use super::reading::read_records;
use super::stage::Stage;

/// No stored record has it, so a form that shows it is stale.
pub(super) const STALE_VERSION: i64 = -1;

pub(super) struct ProcedurePlay {
    invocation: Invocation,
    answers: Vec<Answer>,
    meanwhile: Option<Dataset>,
    /// The records of `meanwhile` that have nothing but their id, and are saved as they are.
    touched: Vec<(Arc<Model>, i64)>,
}

impl ProcedurePlay {
    pub(super) const KEYS: [&str; 10] =
        ["run", "id", "inputs", "approve", "answers", "open_form", "meanwhile", "skip_java", "skip", "skip_load_hooks"];

    pub(super) fn new(invocation: Invocation, answers: Vec<Answer>) -> Self {
        Self { invocation, answers, meanwhile: None, touched: Vec::new() }
    }

    pub(super) fn read(snapshot: &Snapshot, reader: &mut Reader, fields: &Fields) -> Option<Self> {
        let procedure = reader.required(fields, "run").and_then(|node| reader.text(node, "`run`"));
        procedure.iter().filter_map(|name| unknown(snapshot, name)).for_each(|warning| reader.report(warning));
        let answers = fields.get("answers").map(|node| read_answers(reader, node));
        let steps = fields.get("skip").map(|node| reader.texts(node, "`skip`")).unwrap_or_default();
        let skips = Skips {
            java: flag(reader, fields, "skip_java").unwrap_or(false),
            load_hooks: flag(reader, fields, "skip_load_hooks").unwrap_or(false),
            steps: steps.into_iter().map(|step| step.value).collect(),
        };
        let approve = flag(reader, fields, "approve").unwrap_or(true);
        let meanwhile = read_records(snapshot, reader, fields, "meanwhile");
        let touched = fields.get("meanwhile").map(|node| bare_records(snapshot, node)).unwrap_or_default();
        let invocation = Invocation {
            id: fields.get("id").and_then(|node| reader.integer(node, "`id`")),
            inputs: values(reader, fields, "inputs"),
            open_form: fields.get("open_form").and_then(|node| read_open_form(reader, node)),
            skips,
            approve,
            unattended: approve && answers.is_none(),
            procedure: procedure?.value,
            retry: None,
        };
        Some(Self { invocation, answers: answers.unwrap_or_default(), meanwhile, touched })
    }

    /// Whether it runs the procedure `skill/name`.
    pub(super) fn runs(&self, key: &str) -> bool {
        let name = &self.invocation.procedure;
        key == name || key.split_once('/').is_some_and(|(_, bare)| bare == name)
    }

    /// A run of what is not there is refused too, and would satisfy a scenario that expects the guard's refusal.
    pub(super) fn require_procedure(&self, snapshot: &Snapshot) -> Result<(), ActionError> {
        let name = &self.invocation.procedure;
        let is_named =
            |skill: &str, procedure: &str| name == procedure || name.split_once('/') == Some((skill, procedure));
        if snapshot.enabled_skills().any(|skill| skill.procedures.iter().any(|it| is_named(&skill.name, &it.name))) {
            return Ok(());
        }
        let message = format!(
            "no enabled skill has a procedure `{name}`; `greenroom check` reports any file that cannot be parsed"
        );
        Err(ActionError::new("unknown_procedure", message))
    }

    pub(super) fn run(&self, stage: &Stage, actor: &Actor) -> Result<RunResult, ActionError> {
        let users = stage.snapshot.users.with(&actor.user);
        let runner = Runner { users: &users, ..stage.snapshot.runner(stage.store, stage.now.clone()) };
        let (mut answers, mut meanwhile) = (self.answers.iter().copied(), self.meanwhile.as_ref());
        let mut result = runner.start(actor, &self.invocation)?;
        while let Some(card) = &result.card {
            let answer = if card.kind == CardKind::Approval {
                Some(Answer::Refuse)
            } else {
                if let Some(records) = meanwhile.take() {
                    self.touched.iter().try_for_each(|(model, id)| stage.records().touch(model, *id))?;
                    stage.lay(records)?;
                }
                answers.next()
            };
            let Some(answer) = answer else { break };
            result = runner.answer(card.id, &actor.user.login, answer)?;
        }
        Ok(result)
    }
}

fn unknown(snapshot: &Snapshot, name: &Spanned<String>) -> Option<Diagnostic> {
    if snapshot.skill_index.has_procedure(name) {
        return None;
    }
    let (skill, procedure) = name.split_once('/').map_or((None, name.as_str()), |(skill, rest)| (Some(skill), rest));
    let skills = || snapshot.skills.iter().filter(|found| skill.is_none_or(|skill| found.name == skill));
    let names = || skills().flat_map(|skill| &skill.procedures).map(|procedure| procedure.name.as_str());
    // A file that is refused has its own errors.
    let may_be_refused = skills().any(|skill| skill.files.procedures.is_some() && skill.procedures.is_empty());
    if may_be_refused {
        return None;
    }
    let message = format!("no skill has a procedure `{}`, so this test fails", name.value);
    Some(Diagnostic::warning("unknown_procedure", name.span.clone(), message).suggest(procedure, names()))
}

fn bare_records(snapshot: &Snapshot, node: &Node) -> Vec<(Arc<Model>, i64)> {
    let mut bare = Vec::new();
    for entry in node.as_map().unwrap_or_default() {
        let Ok(model) = snapshot.application.find_model(&entry.key) else { continue };
        let records = entry.value.as_list().unwrap_or_default().iter();
        let records = records.filter(|record| record.as_map().is_some_and(|keys| keys.len() == 1));
        bare.extend(records.filter_map(|record| Some((Arc::clone(model), record.get("id")?.to_json().as_i64()?))));
    }
    bare
}

fn flag(reader: &mut Reader, fields: &Fields, key: &str) -> Option<bool> {
    reader.boolean(fields.get(key)?, &format!("`{key}`"))
}

fn values(reader: &mut Reader, fields: &Fields, key: &str) -> Record {
    let entries = fields.get(key).and_then(|node| reader.map(node, &format!("`{key}`"))).unwrap_or_default();
    entries.iter().map(|entry| (entry.key.value.clone(), entry.value.to_json())).collect()
}

fn read_answers(reader: &mut Reader, node: &Node) -> Vec<Answer> {
    let choices = [("accept", Answer::Accept), ("refuse", Answer::Refuse)];
    let nodes = reader.list(node, "`answers`").unwrap_or_default();
    nodes.iter().filter_map(|node| reader.choice(node, "an answer", &choices)).collect()
}

fn read_open_form(reader: &mut Reader, node: &Node) -> Option<OpenForm> {
    let fields = reader.fields(node, "`open_form`", &["values", "computed", "stale"])?;
    let version = flag(reader, &fields, "stale").unwrap_or(false).then_some(STALE_VERSION);
    Some(OpenForm { values: values(reader, &fields, "values"), computed: values(reader, &fields, "computed"), version })
}
