//! A skill's `ui.json`: actions of its own, and the commands and widgets that fire actions.

mod reading;

use std::sync::Arc;

use greenroom_actions::BatchStep;
use greenroom_script::Script;
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned};
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

pub(crate) use reading::read;
pub use reading::source_of;

use crate::{Action, Registry, Skill, Snapshot};

/// An entry with an error is left out, and the others stay.
#[derive(Default)]
pub struct SkillUi {
    pub actions: Vec<Declared>,
    pub triggers: Vec<Trigger>,
}

pub struct Declared {
    pub id: Spanned<String>,
    pub action: Arc<Action>,
    pub body: Arc<Body>,
    /// Its entry in the file.
    pub span: Span,
}

/// What `run` names.
pub enum Body {
    Script { file: Arc<SourceFile>, script: Script },
    Steps(Vec<Spanned<BatchStep>>),
    Application { model: Spanned<String>, chain: Spanned<String> },
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SkillTriggerType")]
pub enum TriggerKind {
    Command,
    Button,
    Form,
    Table,
}

pub struct Trigger {
    pub kind: TriggerKind,
    pub title: String,
    /// Absent for a table that only lists.
    pub event: Option<Spanned<String>>,
    pub payload: Map<String, Value>,
    pub payload_keys: Vec<Spanned<String>>,
    pub model: Option<Spanned<String>>,
    pub columns: Vec<Spanned<String>>,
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
pub fn definitions(snapshot: &Snapshot) -> impl Iterator<Item = &str> {
    snapshot.enabled_skills().flat_map(|skill| &skill.ui.actions).flat_map(|declared| {
        let script = if let Body::Script { file, .. } = &*declared.body { file.text() } else { "" };
        [declared.span.text(), script]
    })
}

pub fn is_from_skill(snapshot: &Snapshot, id: &str) -> bool {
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
