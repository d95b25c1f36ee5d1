//! Upgrade review: a lock file keeps what each procedure depends on, and whatever differs from it is reported until it
//! is accepted.

mod changes;
mod dependencies;
mod lock;
mod methods;

use std::path::PathBuf;
use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId, Audience, NoParams};
use greenroom_procedures::Procedure;
use greenroom_project::editing::{exclusively, on_disk, refusal, write_text};
use greenroom_project::{Action, Context, REVIEW_FILE, Snapshot};
use greenroom_runtime::Request;
use greenroom_source::{Diagnostic, Location, Problem, Severity, did_you_mean, display_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::changes::Change;
use self::dependencies::Dependencies;
use self::lock::{Lock, Section};

pub const READ_REVIEW: ActionId<NoParams, UpgradeReview> = ActionId::new("review/read");
pub const ACCEPT_REVIEW: ActionId<AcceptReviewParams, UpgradeReview> = ActionId::new("review/accept");

/// Of one procedure's changes, how many `check` spells out.
const MAX_WARNINGS: usize = 10;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(READ_REVIEW, "Review an upgrade", read)
            .description("For each procedure, what has changed in the application since it was last accepted.")
            .audience(Audience::Person),
        Action::durable(ACCEPT_REVIEW, "Accept the application as it is now", accept).around(exclusively),
    ]
}

#[derive(Serialize, TS)]
pub struct UpgradeReview {
    pub file: String,
    pub procedures: Vec<ProcedureReview>,
    /// Why some procedures could not be loaded, and are not reviewed.
    pub unloaded: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct ProcedureReview {
    /// As `skill/name`.
    pub procedure: String,
    pub title: String,
    pub location: Location,
    pub state: ReviewState,
    /// Whether its own steps have changed too, which may account for some of the changes.
    pub edited: bool,
    /// Whether it matches its form, and so still runs.
    pub runs: bool,
    /// How many things it depends on.
    pub dependencies: usize,
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReviewState {
    Unrecorded,
    Unchanged,
    Changed,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct AcceptReviewParams {
    /// Each as `name` or `skill/name`. By default, all.
    pub procedures: Option<Vec<String>>,
}

fn read(cx: &Context, _: NoParams) -> Result<UpgradeReview, ActionError> {
    let snapshot = cx.snapshot();
    let file = on_disk(snapshot, &snapshot.path_for(&snapshot.root, REVIEW_FILE))?;
    let lock = Lock::read(&file).map_err(|broken| refusal(&broken))?;
    snapshot.examine(cx.now(), |request| review(snapshot, request, &lock))
}

/// The file is read afresh, so that what a checkout has just brought is not overwritten.
fn accept(cx: &Context, params: AcceptReviewParams) -> Result<UpgradeReview, ActionError> {
    let snapshot = cx.snapshot();
    let path = snapshot.path_for(&snapshot.root, REVIEW_FILE);
    let file = on_disk(snapshot, &path)?;
    let mut lock = Lock::read(&file).map_err(|broken| refusal(&broken))?;
    let is_named = |name: &str, key: &str| key == name || key.split_once('/').is_some_and(|(_, bare)| bare == name);
    for name in params.procedures.iter().flatten() {
        if !procedures(snapshot).any(|(key, _)| is_named(name, &key)) {
            let closest = did_you_mean(name, procedures(snapshot).map(|(_, procedure)| &procedure.name.value));
            let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
            let unknown = ActionError::new("not_found", format!("no enabled skill has a procedure `{name}`{hint}"));
            return Err(snapshot.why_unloaded(name).unwrap_or(unknown));
        }
    }
    let mut chosen: Vec<_> = procedures(snapshot).collect();
    chosen
        .retain(|(key, _)| params.procedures.as_ref().is_none_or(|names| names.iter().any(|name| is_named(name, key))));
    let keys: Vec<&str> = chosen.iter().map(|(key, _)| key.as_str()).collect();
    let methods = methods::run_by_tests(snapshot, &keys, cx.now().timestamp())?;
    snapshot.examine(cx.now(), |request| {
        for (key, procedure) in &chosen {
            let run = methods.get(key.as_str()).into_iter().flatten();
            lock.procedures.insert(key.clone(), Dependencies::of(snapshot, procedure).with_methods(request, run).entry);
        }
    })?;
    lock.procedures.retain(|key, _| may_exist(snapshot, key));
    write_text(snapshot, &path, &lock.to_text()?.replace('\n', file.line_ending()))?;
    cx.reload(&[path]);
    snapshot.examine(cx.now(), |request| review(snapshot, request, &lock))
}

/// The lock file and its new text, if it has accepted any of that skill's procedures.
pub fn with_skill_renamed(snapshot: &Snapshot, name: &str, to: &str) -> Result<Option<(PathBuf, String)>, ActionError> {
    let path = snapshot.path_for(&snapshot.root, REVIEW_FILE);
    let (file, prefix) = (on_disk(snapshot, &path)?, format!("{name}/"));
    if !file.text().contains(&prefix) {
        return Ok(None);
    }
    let mut lock = Lock::read(&file).map_err(|broken| refusal(&broken))?;
    let own: Vec<_> = lock.procedures.extract_if(.., |key, _| key.starts_with(&prefix)).collect();
    lock.procedures.extend(own.into_iter().map(|(key, entry)| (format!("{to}/{}", &key[prefix.len()..]), entry)));
    Ok(Some((path, lock.to_text()?.replace('\n', file.line_ending()))))
}

/// A skill that is disabled, or whose procedures cannot be parsed, keeps what it had accepted.
fn may_exist(snapshot: &Snapshot, key: &str) -> bool {
    key.split_once('/').is_some_and(|(skill, name)| {
        snapshot.skill_index.skill(skill).is_some_and(|skill| {
            skill.procedures.is_empty() || skill.procedures.iter().any(|procedure| procedure.name.value == name)
        })
    })
}

fn procedures(snapshot: &Snapshot) -> impl Iterator<Item = (String, &Arc<Procedure>)> {
    snapshot.enabled_skills().flat_map(|skill| {
        skill.procedures.iter().map(|procedure| (format!("{}/{}", skill.name, procedure.name.value), procedure))
    })
}

fn review(snapshot: &Snapshot, request: &Request, lock: &Lock) -> UpgradeReview {
    let of_procedure = |(key, procedure): (String, &Arc<Procedure>)| {
        let accepted = lock.procedures.get(&key);
        let methods = accepted.and_then(|accepted| accepted.sections.get(&Section::Methods));
        let methods = methods.into_iter().flat_map(|methods| methods.keys());
        let current = Dependencies::of(snapshot, procedure).with_methods(request, methods);
        let changes = accepted.map(|accepted| changes::between(accepted, &current)).unwrap_or_default();
        ProcedureReview {
            title: procedure.title.clone(),
            location: procedure.name.span.location(),
            state: match accepted {
                None => ReviewState::Unrecorded,
                Some(_) if changes.is_empty() => ReviewState::Unchanged,
                Some(_) => ReviewState::Changed,
            },
            edited: accepted.is_some_and(|accepted| accepted.steps != current.entry.steps),
            runs: current.runs,
            dependencies: current.entry.sections.values().map(|subjects| subjects.len()).sum(),
            procedure: key,
            changes,
        }
    };
    let file = display_name(&snapshot.root, &snapshot.path_for(&snapshot.root, REVIEW_FILE));
    UpgradeReview {
        file,
        procedures: procedures(snapshot).map(of_procedure).collect(),
        unloaded: snapshot.unloaded_procedures(),
    }
}

/// Only warnings: a review never keeps a procedure from running. Methods are left out, since `check` parses no Java.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut lock = match snapshot.review_file.as_ref().map(Lock::read) {
        None => return Vec::new(),
        Some(Ok(lock)) => lock,
        Some(Err(mut broken)) => {
            broken.severity = Severity::Warning;
            return vec![broken];
        }
    };
    let mut warnings = Vec::new();
    for (key, procedure) in procedures(snapshot) {
        let Some(accepted) = lock.procedures.get_mut(&key) else { continue };
        accepted.sections.remove(&Section::Methods);
        let changes = changes::between(accepted, &Dependencies::of(snapshot, procedure));
        let more = changes.len().checked_sub(MAX_WARNINGS).filter(|more| *more > 0);
        let sentences = changes.iter().take(MAX_WARNINGS).map(Change::sentence);
        warnings.extend(sentences.chain(more.map(|more| format!("{more} more changes"))).map(|sentence| {
            let name = &procedure.name;
            Diagnostic::warning("changed_since_review", name.span.clone(), format!("since its review: {sentence}"))
                .label(name.value.clone())
                .help(format!(
                    "`greenroom review` shows the changes, and `greenroom review --accept {key}` accepts them"
                ))
        }));
    }
    warnings
}
