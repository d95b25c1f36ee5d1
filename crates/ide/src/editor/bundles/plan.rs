//! Files to write and remove: planned in full before any is touched, shown, then applied with a backup of what is lost.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use greenroom_actions::ActionError;
use greenroom_project::editing::{self, Place, all_or_nothing, refusal};
use greenroom_project::{Change, Context, Snapshot, private};
use greenroom_source::{Diagnostic, Problem, display_name, read_bytes};
use serde::Serialize;
use ts_rs::TS;

use super::layout::KEPT;
use crate::editor::line_endings::for_editor;

const REPLACED: &str = "replaced";
const MAX_COMPARED_BYTES: usize = 200_000;

#[derive(Default)]
pub(super) struct Plan {
    steps: BTreeMap<PathBuf, Step>,
    /// Entries that Greenroom has no use for, by name.
    kept: BTreeMap<String, (PathBuf, Step)>,
    pub(super) left_out: Vec<String>,
}

/// A file's contents; null where it does not exist.
struct Step {
    before: Option<Vec<u8>>,
    after: Option<Vec<u8>>,
}

#[derive(Serialize, TS)]
pub struct BundlePlan {
    pub files: Vec<BundleFile>,
    /// Entries that Greenroom does not read, and keeps for the next export.
    pub kept: Vec<String>,
    /// A sentence for each file that stays as it is.
    pub left_out: Vec<String>,
    /// Of the files that come in. None of them stops the import.
    pub diagnostics: Vec<Problem>,
    /// Once it is done: the folder that holds what was replaced or removed.
    pub backup: Option<String>,
}

#[derive(Serialize, TS)]
pub struct BundleFile {
    pub file: String,
    pub change: BundleChange,
    /// In a preview: the text before and after, for a text file that changes.
    pub texts: Option<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BundleChange {
    Replace,
    Remove,
    Create,
    Unchanged,
}

impl Step {
    fn new(snapshot: &Snapshot, path: &Path, after: Option<Vec<u8>>) -> Result<Self, ActionError> {
        if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
            let message = format!("{} is a file where a folder is needed; move it", display_name(&snapshot.root, file));
            return Err(ActionError::new("not_written", message));
        }
        let before = path.exists().then(|| read_bytes(&snapshot.root, path)).transpose();
        Ok(Self { before: before.map_err(|problem| refusal(&problem))?, after })
    }

    fn change(&self) -> BundleChange {
        match (&self.before, &self.after) {
            (before, after) if before == after => BundleChange::Unchanged,
            (None, _) => BundleChange::Create,
            (_, None) => BundleChange::Remove,
            _ => BundleChange::Replace,
        }
    }

    fn texts(&self) -> Option<(String, String)> {
        let text = |contents: &Option<Vec<u8>>| {
            let text = str::from_utf8(contents.as_deref().unwrap_or_default()).ok()?;
            (text.len() <= MAX_COMPARED_BYTES).then(|| for_editor(text))
        };
        (self.before != self.after).then(|| text(&self.before).zip(text(&self.after)))?
    }

    fn carry_out(&self, snapshot: &Snapshot, path: &Path) -> Result<(), ActionError> {
        match &self.after {
            Some(contents) => editing::write(snapshot, path, contents),
            None => fs::remove_file(path).map_err(|error| {
                ActionError::new(
                    "not_written",
                    format!("{} cannot be removed: {error}", display_name(&snapshot.root, path)),
                )
            }),
        }
    }
}

impl Plan {
    pub(super) fn write(&mut self, snapshot: &Snapshot, path: &Path, contents: Vec<u8>) -> Result<(), ActionError> {
        Place::to_replace(snapshot, &display_name(&snapshot.root, path))?;
        self.steps.insert(path.to_owned(), Step::new(snapshot, path, Some(contents))?);
        Ok(())
    }

    pub(super) fn remove_unless_written(&mut self, snapshot: &Snapshot, path: &Path) -> Result<(), ActionError> {
        if !self.steps.contains_key(path) && Place::to_replace(snapshot, &display_name(&snapshot.root, path)).is_ok() {
            self.steps.insert(path.to_owned(), Step::new(snapshot, path, None)?);
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, snapshot: &Snapshot, name: &str, contents: Vec<u8>) -> Result<(), ActionError> {
        let path = private::path(&snapshot.root, &format!("{KEPT}/{name}"))?;
        let step = Step::new(snapshot, &path, Some(contents))?;
        self.kept.insert(name.to_owned(), (path, step));
        Ok(())
    }

    pub(super) fn preview(self, snapshot: &Snapshot) -> BundlePlan {
        let draft =
            |(path, step): (&PathBuf, &Step)| Some((path.clone(), String::from_utf8(step.after.clone()?).ok()?));
        let drafts: Vec<_> = self.steps.iter().filter_map(draft).collect();
        self.describe(&snapshot.after(Change::Drafts(&drafts), None), Step::texts)
    }

    pub(super) fn apply(self, cx: &Context) -> Result<BundlePlan, ActionError> {
        let snapshot = cx.snapshot();
        let all = self.steps.iter().chain(self.kept.values().map(|(path, step)| (path, step)));
        let changes: Vec<_> = all.filter(|(_, step)| step.before != step.after).collect();
        if !self.kept.is_empty() {
            private::folder(&snapshot.root, KEPT)?;
        }
        let backup = back_up(cx, &changes)?;
        let carried_out = all_or_nothing(cx, |rollback| {
            changes.iter().try_for_each(|(path, step)| {
                rollback.remember(path)?;
                step.carry_out(snapshot, path)
            })
        });
        carried_out.map_err(|error| match &backup {
            Some(folder) => ActionError { message: format!("{error}; copies are in {folder}"), ..error },
            None => error,
        })?;
        let reloaded = cx.reload(&self.steps.keys().cloned().collect::<Vec<_>>());
        Ok(BundlePlan { backup, ..self.describe(&reloaded, |_| None) })
    }

    fn describe(self, after: &Snapshot, texts: fn(&Step) -> Option<(String, String)>) -> BundlePlan {
        let file = |(path, step): (&PathBuf, &Step)| BundleFile {
            file: display_name(&after.root, path),
            change: step.change(),
            texts: texts(step),
        };
        let mut files: Vec<_> = self.steps.iter().map(file).collect();
        files.sort_by_key(|file| file.change);
        let incoming: HashSet<&Path> =
            self.steps.iter().filter(|(_, step)| step.after.is_some()).map(|(path, _)| path.as_path()).collect();
        let found = after.diagnostics().iter().filter(|diagnostic| incoming.contains(diagnostic.span.file().path()));
        let diagnostics = found.map(Diagnostic::problem).collect();
        BundlePlan { files, kept: self.kept.into_keys().collect(), left_out: self.left_out, diagnostics, backup: None }
    }
}

/// Copies whatever is about to go into a new folder, and names it.
fn back_up(cx: &Context, changes: &[(&PathBuf, &Step)]) -> Result<Option<String>, ActionError> {
    let snapshot = cx.snapshot();
    let going: Vec<_> = changes.iter().filter_map(|(path, step)| Some((path, step.before.as_ref()?))).collect();
    if going.is_empty() {
        return Ok(None);
    }
    let folder = editing::free_path(&private::folder(&snapshot.root, REPLACED)?, &cx.now().date().to_string());
    for (path, contents) in going {
        // A folder that greenroom.yaml names may lie outside the workspace.
        let inside = display_name(&snapshot.root, path).replace("../", "outside/").replace(':', "");
        editing::write(snapshot, &folder.join(inside.trim_start_matches(['/', '\\'])), contents)?;
    }
    Ok(Some(display_name(&snapshot.root, &folder)))
}
