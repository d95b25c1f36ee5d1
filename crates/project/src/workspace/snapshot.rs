use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use greenroom_access::{Agents, Users};
use greenroom_actions::ActionError;
use greenroom_application::Application;
use greenroom_playbooks::Station;
use greenroom_runtime::{Request, Setting, StandIns};
use greenroom_source::{Diagnostic, SourceFile, did_you_mean, display_name};
use greenroom_store::{Record, Store};
use jiff::ZonedDateTime;

use super::data::StartingData;
use super::files::{Files, is_named};
use super::loading::Remembered;
use super::settings::Settings;
use super::stored::Stored;
use super::trees::Trees;
use crate::skills::SkillIndex;
use crate::{Features, Registry, Skill};

/// Everything that the workspace's files define, as they were at one moment.
pub struct Snapshot {
    pub root: PathBuf,
    pub settings: Settings,
    pub application: Application,
    /// Those of `users.yaml`, and those that the store held.
    pub users: Arc<Users>,
    /// Those of `users.yaml` alone.
    pub declared_users: Arc<Users>,
    pub agents: Agents,
    pub stand_ins: Arc<StandIns>,
    pub data: Arc<StartingData>,
    /// Disabled and refused ones too.
    pub skills: Vec<Arc<Skill>>,
    pub skill_index: SkillIndex,
    pub skill_folders: Vec<PathBuf>,
    pub agent_folders: Vec<PathBuf>,
    /// Every `tests.yaml` and `playbooks.yaml` under the skill folders.
    pub test_files: Vec<Arc<SourceFile>>,
    /// `ai/providers/*.yaml`, the workspace's before its modules'.
    pub provider_files: Vec<Arc<SourceFile>>,
    /// `ai/tools/*.yaml`, in the same order.
    pub tool_files: Vec<Arc<SourceFile>>,
    pub test_trees: Trees,
    pub station: Station,
    pub review_file: Option<Arc<SourceFile>>,
    /// The built-in actions, then those of the enabled skills.
    pub actions: Registry,
    /// The custom fields that the store held, which are part of `application`.
    pub stored_fields: Arc<[Record]>,
    /// The custom fields that there would be without a pull.
    pub own_fields: Vec<Record>,
    pub(super) stored: Arc<Stored>,
    pub load_ms: f64,
    pub(crate) features: Features,
    pub(super) files: Files,
    pub(super) remembered: Remembered,
    /// What loading found. Checking one definition against another waits until someone asks.
    pub load_diagnostics: Vec<Diagnostic>,
    pub(super) diagnostics: OnceLock<Vec<Diagnostic>>,
}

impl Snapshot {
    pub fn skill(&self, name: &str) -> Result<&Arc<Skill>, ActionError> {
        self.skill_index.skill(name).ok_or_else(|| {
            let closest = did_you_mean(name, self.skills.iter().map(|skill| &skill.name));
            let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
            ActionError::new("unknown_skill", format!("there is no skill `{name}`{hint}"))
        })
    }

    /// For questions about the application's Java. Its bindings take a request to read, but no record and no rights.
    pub fn examine<T>(&self, now: ZonedDateTime, look: impl FnOnce(&Request) -> T) -> Result<T, ActionError> {
        let (store, actor) = (Store::in_memory()?, Users::default().actor(None, &Agents::default(), None)?);
        let request = Request::new(Setting::new(&self.application, &self.stand_ins, &store, &actor, now));
        Ok(look(&request))
    }

    pub fn enabled_skills(&self) -> impl Iterator<Item = &Arc<Skill>> {
        self.skills.iter().filter(|skill| skill.enabled)
    }

    /// Where to write the file of that name: the one that is read may be spelt `.yml`, or in another letter case.
    pub fn path_for(&self, folder: &Path, name: &str) -> PathBuf {
        let usual = folder.join(name);
        let other = self.files.paths().find(|path| path.parent() == Some(folder) && is_named(path, name));
        other.filter(|_| !usual.exists()).map_or(usual, Path::to_owned)
    }

    pub(crate) fn is_outdated(&self, path: &Path) -> bool {
        self.files.is_outdated(path)
    }

    /// The names of the files that were added, changed or removed.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<String> {
        let mut names: Vec<String> =
            self.files.changed_since(&earlier.files).map(|path| display_name(&self.root, path)).collect();
        if !self.application.is_same(&earlier.application) {
            for (one, other) in [(self, earlier), (earlier, self)] {
                let shared: HashSet<_> = other.application.files().map(Arc::as_ptr).collect();
                let own = one.application.files().filter(|file| !shared.contains(&Arc::as_ptr(file)));
                names.extend(own.map(|file| file.name().to_owned()));
            }
        }
        names.sort();
        names.dedup();
        names
    }
}
