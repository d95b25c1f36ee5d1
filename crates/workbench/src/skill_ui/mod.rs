//! A skill's `ui.json`: actions of its own, and the commands and widgets that fire actions.

mod checking;
mod reading;
mod running;
mod scripting;
mod triggers;

use std::sync::Arc;

use greenroom_actions::BatchStep;
use greenroom_script::Script;
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned};
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

pub(crate) use checking::diagnostics;
pub(crate) use reading::read;

use crate::{Action, Registry, Skill, Snapshot};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("actions/list", "List the actions that a person may run", triggers::list),
        Action::read("actions/commands", "List the skills' commands and widgets", triggers::commands),
        Action::read("actions/prepare", "Unpack an event's payload", triggers::prepare),
    ]
}

/// An entry with an error is left out, and the others stay.
#[derive(Default)]
pub(crate) struct SkillUi {
    actions: Vec<Declared>,
    triggers: Vec<Trigger>,
}

struct Declared {
    id: Spanned<String>,
    action: Arc<Action>,
    body: Arc<Body>,
    /// Its entry in the file.
    span: Span,
}

/// What `run` names.
enum Body {
    Script { file: Arc<SourceFile>, script: Script },
    Steps(Vec<Spanned<BatchStep>>),
    Application { model: Spanned<String>, chain: Spanned<String> },
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SkillTriggerType")]
enum TriggerKind {
    Command,
    Button,
    Form,
    Table,
}

struct Trigger {
    kind: TriggerKind,
    title: String,
    /// Absent for a table that only lists.
    event: Option<Spanned<String>>,
    payload: Map<String, Value>,
    payload_keys: Vec<Spanned<String>>,
    model: Option<Spanned<String>>,
    columns: Vec<Spanned<String>>,
}

/// The built-in actions, then those of the enabled skills. Of two with one id, the first is kept.
pub(crate) fn register(mut registry: Registry, skills: &[Arc<Skill>], diagnostics: &mut Vec<Diagnostic>) -> Registry {
    for declared in skills.iter().filter(|skill| skill.enabled).flat_map(|skill| &skill.ui.actions) {
        if let Err(error) = registry.register(Arc::clone(&declared.action)) {
            let code = if error.code == "duplicate_name" { "duplicate_name" } else { "constraint_violation" };
            diagnostics.push(Diagnostic::error(code, declared.id.span.clone(), error.message));
        }
    }
    registry
}

/// The texts that say what the skills' actions do. An approval given under other texts does not hold.
pub(crate) fn definitions(snapshot: &Snapshot) -> impl Iterator<Item = &str> {
    snapshot.enabled_skills().flat_map(|skill| &skill.ui.actions).flat_map(|declared| {
        let script = if let Body::Script { file, .. } = &*declared.body { file.text() } else { "" };
        [declared.span.text(), script]
    })
}

pub(crate) fn is_from_skill(snapshot: &Snapshot, id: &str) -> bool {
    snapshot.enabled_skills().flat_map(|skill| &skill.ui.actions).any(|declared| declared.id.value == id)
}

/// Whether the two offer other actions, commands or widgets.
pub(crate) fn differs(one: &Snapshot, other: &Snapshot) -> bool {
    fn texts(snapshot: &Snapshot) -> impl Iterator<Item = &str> {
        snapshot.enabled_skills().filter_map(|skill| Some(skill.files.ui.as_ref()?.text()))
    }
    let ids = |snapshot: &Snapshot| snapshot.actions.iter().map(|action| action.id.clone()).collect::<Vec<_>>();
    texts(one).ne(texts(other)) || ids(one) != ids(other)
}
