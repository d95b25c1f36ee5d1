//! Editing `stand-ins.yaml` one entry at a time.

use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::Context;
use greenroom_project::editing::write_text;
use greenroom_runtime::{Section, StandInKey, StandInState, StandIns};
use greenroom_source::{Diagnostic, Location, Problem, SourceFile, Spanned};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::listing::{StandInScope, in_full, listed};

pub const WRITE_STAND_IN: ActionId<StandInEntry, WrittenStandIn> = ActionId::new("stand_ins/write");
pub const ADD_MISSING: ActionId<StandInScope, AddedStandIns> = ActionId::new("stand_ins/add_missing");
pub const SKIP_MISSING: ActionId<StandInsToSkip, SkippedStandIns> = ActionId::new("stand_ins/skip_missing");

const FILE: &str = "stand-ins.yaml";

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct StandInDraft {
    script: String,
}

#[derive(Serialize, TS)]
pub(super) struct StandInProblems {
    /// Placed within the script.
    diagnostics: Vec<Problem>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct StandInEntry {
    pub section: Section,
    pub key: String,
    /// Groovy, or `skip`.
    pub script: String,
}

#[derive(Serialize, TS)]
pub struct WrittenStandIn {
    pub state: StandInState,
    pub location: Option<Location>,
}

#[derive(Serialize, TS)]
pub struct AddedStandIns {
    pub added: Vec<StandInKey>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StandInsToSkip {
    /// Only those of this skill's procedures.
    pub skill: Option<String>,
    /// Only those of this procedure: `name` or `skill/name`.
    pub procedure: Option<String>,
    /// True for only those that run as a form loads, false for only the steps' own.
    pub on_load: Option<bool>,
}

#[derive(Serialize, TS)]
pub struct SkippedStandIns {
    pub skipped: Vec<StandInKey>,
}

pub(super) fn check(_: &Context, draft: StandInDraft) -> Result<StandInProblems, ActionError> {
    Ok(StandInProblems { diagnostics: problem_in(&draft.script).iter().map(Diagnostic::problem).collect() })
}

fn problem_in(script: &str) -> Option<Diagnostic> {
    let span = SourceFile::detached("the script", script).span(0..script.len());
    StandIns::check_script(&Spanned::new(script.to_owned(), span))
}

pub(super) fn write(cx: &Context, entry: StandInEntry) -> Result<WrittenStandIn, ActionError> {
    if let Some(problem) = problem_in(&entry.script) {
        return Err(refusal(problem));
    }
    let key = in_full(cx.snapshot(), StandInKey { section: entry.section, key: entry.key })?;
    if let Some(shape) = key.expected_shape() {
        let message = format!("`{}` cannot be a key under `{}`; write {shape}", key.key, key.section);
        return Err(ActionError::new("invalid_parameters", message));
    }
    let file = edited(cx, &on_disk(cx)?, &key, &entry.script, None)?;
    let stand_ins = save(cx, &file)?;
    Ok(WrittenStandIn { state: stand_ins.state(&key), location: stand_ins.span(&key).map(|span| span.location()) })
}

pub(super) fn add_missing(cx: &Context, scope: StandInScope) -> Result<AddedStandIns, ActionError> {
    let mut file = on_disk(cx)?;
    // The file may have changed since the snapshot was taken.
    let (written, _) = StandIns::read(&file);
    let mut added = Vec::new();
    for missing in listed(cx.snapshot(), &scope)? {
        if written.state_in(&cx.snapshot().application, &missing.key) == StandInState::Missing
            && !missing.procedures.is_empty()
        {
            let note = format!(
                "Reached by {}. Write its Groovy in place of `todo`, or `skip`.",
                missing.procedures.join(", ")
            );
            file = edited(cx, &file, &missing.key, "todo", Some(&note))?;
            added.push(missing.key);
        }
    }
    if !added.is_empty() {
        save(cx, &file)?;
    }
    Ok(AddedStandIns { added })
}

/// Settings and fields are left alone: an expression needs their value.
pub(super) fn skip_missing(cx: &Context, params: StandInsToSkip) -> Result<SkippedStandIns, ActionError> {
    let StandInsToSkip { skill, procedure, on_load } = params;
    let mut file = on_disk(cx)?;
    let (written, _) = StandIns::read(&file);
    let mut skipped = Vec::new();
    for reached in listed(cx.snapshot(), &StandInScope { skill, procedure })? {
        if matches!(
            written.state_in(&cx.snapshot().application, &reached.key),
            StandInState::Missing | StandInState::Unfinished
        ) && matches!(reached.key.section, Section::Java | Section::Actions)
            && on_load.is_none_or(|on_load| on_load == reached.on_load)
            && !reached.procedures.is_empty()
        {
            file = edited(cx, &file, &reached.key, "skip", None)?;
            skipped.push(reached.key);
        }
    }
    if !skipped.is_empty() {
        save(cx, &file)?;
    }
    Ok(SkippedStandIns { skipped })
}

fn on_disk(cx: &Context) -> Result<Arc<SourceFile>, ActionError> {
    let root = &cx.snapshot().root;
    let path = cx.snapshot().path_for(root, FILE);
    if path.exists() { SourceFile::read(root, &path).map_err(refusal) } else { Ok(SourceFile::new(root, &path, "")) }
}

fn edited(
    cx: &Context,
    file: &Arc<SourceFile>,
    key: &StandInKey,
    script: &str,
    note: Option<&str>,
) -> Result<Arc<SourceFile>, ActionError> {
    let text = StandIns::edited(file, key, script, note).map_err(refusal)?;
    Ok(SourceFile::new(&cx.snapshot().root, file.path(), text))
}

fn save(cx: &Context, file: &SourceFile) -> Result<Arc<StandIns>, ActionError> {
    write_text(cx.snapshot(), file.path(), file.text())?;
    Ok(cx.reload(&[file.path().to_owned()]).stand_ins.clone())
}

fn refusal(problem: Diagnostic) -> ActionError {
    let help = problem.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    ActionError::new(problem.code, format!("{}: {}{help}", problem.span, problem.message))
        .with_details(json!({ "diagnostics": [problem.problem()] }))
}
