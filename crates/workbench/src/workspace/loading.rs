//! From files to a snapshot. It never fails as a whole: a broken file costs only what it defines.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use super::files::{Change, Disk, Files};
use super::settings::Settings;
use crate::{Registry, Snapshot, skills};

impl Snapshot {
    pub(crate) fn load(root: &Path, built_in_actions: Registry) -> Self {
        load(root, built_in_actions, None, Change::Unknown)
    }

    /// Shares with this snapshot whatever the change leaves as it was.
    pub(crate) fn after(&self, change: Change<'_>) -> Self {
        load(&self.root, self.built_in_actions.clone(), Some(self), change)
    }
}

fn load(root: &Path, built_in_actions: Registry, earlier: Option<&Snapshot>, change: Change<'_>) -> Snapshot {
    let start = Instant::now();
    let no_files = Files::default();
    let mut disk = Disk::new(root, earlier.map_or(&no_files, |earlier| &earlier.files), change);
    let top = disk.walk(root, 1);

    let (settings, diagnostics) = Settings::read(root, disk.read_named(&top, root, "greenroom.yaml").as_ref());
    disk.diagnostics.extend(diagnostics);
    let skill_folders = settings.skills.clone().unwrap_or_else(|| vec![root.join("skills")]);
    let agent_folders = settings.agents.clone().unwrap_or_else(|| vec![root.join("agents")]);

    let skill_paths: Vec<_> = skill_folders.iter().flat_map(|folder| disk.list(folder)).collect();
    let skills = skills::load(&mut disk, &skill_paths, earlier.map_or(&[], |earlier| &earlier.skills));
    let test_files = disk.read_all_named(&skill_paths, "tests.yaml");
    let playbook_files = disk.read_all_named(&skill_paths, "playbooks.yaml");
    let station_file = disk.read_named(&top, root, "station.yaml");

    let (files, load_diagnostics) = disk.finish();
    Snapshot {
        root: root.to_owned(),
        settings,
        skills,
        skill_folders,
        agent_folders,
        test_files,
        playbook_files,
        station_file,
        actions: built_in_actions.clone(),
        load_ms: start.elapsed().as_secs_f64() * 1000.0,
        built_in_actions,
        files,
        load_diagnostics,
        diagnostics: OnceLock::new(),
    }
}
