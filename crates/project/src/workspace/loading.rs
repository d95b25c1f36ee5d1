//! From files to a snapshot. It never fails as a whole: a broken file loses only its own definitions.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use greenroom_access::{Agent, Agents, Policy};
use greenroom_application::{Application, Module, Sources};
use greenroom_playbooks::{Station, StationFiles};
use greenroom_runtime::StandIns;
use greenroom_source::{Diagnostic, SourceFile, display_name};
use greenroom_store::Record;

use super::data::{StartingData, custom_fields, stored_custom_fields};
use super::files::{Change, Disk, Files, has_extension};
use super::settings::Settings;
use super::stored::Stored;
use super::trees::Trees;
use crate::stores::Stores;
use crate::{Features, Skill, Snapshot, skills};

pub const REVIEW_FILE: &str = "review.lock.yaml";

impl Snapshot {
    pub(crate) fn load(root: &Path, features: Features, stores: &Stores) -> Self {
        Loading { root, earlier: None, change: Change::Unknown, stores: Some(stores) }.load(features)
    }

    /// Shares with this snapshot whatever the change leaves as it was. With `stores`, its custom fields are read again.
    pub fn after(&self, change: Change<'_>, stores: Option<&Stores>) -> Self {
        Loading { root: &self.root, earlier: Some(self), change, stores }.load(self.features.clone())
    }
}

struct Loading<'a> {
    root: &'a Path,
    earlier: Option<&'a Snapshot>,
    change: Change<'a>,
    stores: Option<&'a Stores>,
}

/// What one optional file defines, kept for as long as the file is unchanged.
#[derive(Default)]
pub(super) struct Parsed<T> {
    file: Option<Arc<SourceFile>>,
    value: Arc<T>,
    diagnostics: Vec<Diagnostic>,
}

/// What the next load compares with.
pub(super) struct Remembered {
    sources: Sources,
    custom_fields: Vec<Record>,
    users: Arc<Parsed<greenroom_access::Users>>,
    stand_ins: Arc<Parsed<StandIns>>,
}

impl Loading<'_> {
    fn load(&self, features: Features) -> Snapshot {
        let (root, start, no_files) = (self.root, Instant::now(), Files::default());
        let before = self.earlier.map(|earlier| &earlier.remembered);
        let mut disk = Disk::new(root, self.earlier.map_or(&no_files, |earlier| &earlier.files), self.change);
        let top = disk.walk(root, 1);

        let (settings, diagnostics) = Settings::read(root, disk.read_named(&top, root, "greenroom.yaml").as_ref());
        disk.diagnostics.extend(diagnostics);
        let sources = settings.sources(root);
        let application = self.application(&sources);
        disk.diagnostics.extend(settings.check_modules(&application));

        let data_paths = disk.walk(&root.join("data"), 1);
        let data_files = disk.read_all(&data_paths, &["yaml", "yml"]);
        let stored_fields = self.stored_fields(&application);
        let same_data = self
            .earlier
            .filter(|earlier| earlier.data.files.iter().map(Arc::as_ptr).eq(data_files.iter().map(Arc::as_ptr)));
        let stored = self.stored(&application);
        let (pulled_fields, other_fields) = stored.split_fields(&stored_fields);
        let same_others = |earlier: &&Snapshot| earlier.stored.split_fields(&earlier.stored_fields).1 == other_fields;
        let own_fields = match same_data.filter(same_others) {
            Some(earlier) => earlier.own_fields.clone(),
            None => custom_fields(&data_files, &other_fields),
        };
        let custom_fields = laid_over(&own_fields, pulled_fields, &application);
        let application = application.with_definitions(&stored.definitions);
        let same_fields = before.map_or(custom_fields.is_empty(), |before| before.custom_fields == custom_fields);
        let application = if same_fields { application } else { application.with_custom_fields(&custom_fields) };
        let same_application = self.earlier.filter(|earlier| earlier.application.is_same(&application));
        let data = same_application
            .and(same_data)
            .map_or_else(|| Arc::new(StartingData::new(data_files, &application)), |earlier| Arc::clone(&earlier.data));

        let users_file = users_file(&mut disk, &top);
        let users = parse(&mut disk, users_file, before.map(|before| &before.users), greenroom_access::Users::read);
        let stand_ins_file = disk.read_named(&top, root, "stand-ins.yaml");
        let stand_ins = parse(&mut disk, stand_ins_file, before.map(|before| &before.stand_ins), StandIns::read);
        let agent_folders =
            folders(&settings.agents, root.join("agents"), &application, |module| module.agents.clone());
        let policies = policies(&mut disk, &agent_folders, &application);
        let agents = agents(&mut disk, &agent_folders).with_policies(policies);

        let skill_folders =
            folders(&settings.skills, root.join("skills"), &application, |module| module.skills.clone());
        let skill_paths: Vec<_> = skill_folders.iter().flat_map(|folder| disk.list(folder)).collect();
        let same_ground = same_application.filter(|earlier| Arc::ptr_eq(&earlier.stand_ins, &stand_ins.value));
        let skills = skills::load(&mut disk, &skill_paths, same_ground.map_or(&[], |earlier| &earlier.skills));
        let test_files = disk.read_all_named(&skill_paths, "tests.yaml");
        let playbook_files = disk.read_all_named(&skill_paths, "playbooks.yaml");
        let provider_files = ai_files(&mut disk, &application, "ai/providers");
        let tool_files = ai_files(&mut disk, &application, "ai/tools");
        let review_file = disk.read_named(&top, root, REVIEW_FILE);
        let station_file = disk.read_named(&top, root, "station.yaml");
        let station = station(&mut disk, station_file.as_ref(), &playbook_files, &skills, &users.value);
        let actions = crate::skill_ui::register(features.actions.clone(), &skills, &mut disk.diagnostics);

        let same_users = self.earlier.filter(|earlier| {
            Arc::ptr_eq(&earlier.declared_users, &users.value) && earlier.stored.users == stored.users
        });
        let all_users =
            same_users.map_or_else(|| Arc::new(users.value.with_stored(&stored.users)), |it| Arc::clone(&it.users));

        let (files, load_diagnostics) = disk.finish();
        Snapshot {
            root: root.to_owned(),
            settings,
            application,
            users: all_users,
            declared_users: Arc::clone(&users.value),
            agents,
            stand_ins: Arc::clone(&stand_ins.value),
            data,
            skill_index: skills::SkillIndex::of(&skills),
            skills,
            skill_folders,
            agent_folders,
            test_trees: Trees::of(&test_files, self.earlier.map(|earlier| &earlier.test_trees)),
            test_files,
            provider_files,
            tool_files,
            station,
            review_file,
            actions,
            stored_fields,
            own_fields,
            stored,
            load_ms: start.elapsed().as_secs_f64() * 1000.0,
            features,
            files,
            remembered: Remembered { sources, custom_fields, users, stand_ins },
            load_diagnostics,
            diagnostics: OnceLock::new(),
        }
    }

    /// Looking a large application over for changes costs more than all the rest, so an edit to a skill avoids it.
    fn application(&self, sources: &Sources) -> Application {
        let Some(earlier) = self.earlier else { return Application::load(sources) };
        let is_ours = |path: &PathBuf| {
            let mut folders = earlier.skill_folders.iter().chain(&earlier.agent_folders);
            folders.any(|folder| path != folder && path.starts_with(folder)) || has_extension(path, &["yaml", "yml"])
        };
        let is_java = |path: &PathBuf| {
            let mut folders = earlier.application.modules().iter().filter_map(|module| module.java.as_ref());
            has_extension(path, &["java"]) && path.is_file() && folders.any(|folder| path.starts_with(folder))
        };
        match self.change {
            Change::Touched(paths @ [_, ..]) if paths.iter().all(is_java) && earlier.remembered.sources == *sources => {
                earlier.application.with_changed_java()
            }
            Change::Touched(paths) if !paths.iter().all(is_ours) => earlier.application.reload(sources, paths),
            Change::Touched(_) | Change::Drafts(_) | Change::Store if earlier.remembered.sources == *sources => {
                earlier.application.clone()
            }
            _ => earlier.application.reload(sources, &[]),
        }
    }

    fn stored(&self, application: &Application) -> Arc<Stored> {
        match self.stores {
            Some(stores) => Arc::new(stores.if_there(|store| Stored::read(store, application)).unwrap_or_default()),
            None => self.earlier.map(|earlier| Arc::clone(&earlier.stored)).unwrap_or_default(),
        }
    }

    fn stored_fields(&self, application: &Application) -> Arc<[Record]> {
        match self.stores {
            Some(stores) => {
                stores.if_there(|store| stored_custom_fields(store, application)).unwrap_or_default().into()
            }
            None => self.earlier.map(|earlier| Arc::clone(&earlier.stored_fields)).unwrap_or_default(),
        }
    }
}

/// A pulled custom field replaces the workspace's own of the same name.
fn laid_over(own: &[Record], pulled: Vec<Record>, application: &Application) -> Vec<Record> {
    let key = |field: &Record| {
        let model = field.get("model")?.as_str().and_then(|name| application.model(name))?;
        Some((model.full_name.clone(), field.get("name")?.as_str()?.to_owned()))
    };
    let replaced: HashSet<_> = pulled.iter().filter_map(key).collect();
    own.iter().filter(|field| key(field).is_none_or(|key| !replaced.contains(&key))).cloned().chain(pulled).collect()
}

/// One that cannot be read counts as empty: as absent, it would bring back the default administrator.
fn users_file(disk: &mut Disk<'_>, top: &[PathBuf]) -> Option<Arc<SourceFile>> {
    let path = disk.find(top, disk.root, "users.yaml")?;
    disk.read(&path).or_else(|| Some(SourceFile::new(disk.root, &path, "users: {}")))
}

fn parse<T: Default>(
    disk: &mut Disk<'_>,
    file: Option<Arc<SourceFile>>,
    earlier: Option<&Arc<Parsed<T>>>,
    read: fn(&Arc<SourceFile>) -> (T, Vec<Diagnostic>),
) -> Arc<Parsed<T>> {
    let unchanged = earlier.filter(|earlier| earlier.file.as_ref().map(Arc::as_ptr) == file.as_ref().map(Arc::as_ptr));
    let parsed = unchanged.cloned().unwrap_or_else(|| {
        let (value, diagnostics) = file.as_ref().map(read).unwrap_or_default();
        Arc::new(Parsed { file, value: Arc::new(value), diagnostics })
    });
    disk.diagnostics.extend_from_slice(&parsed.diagnostics);
    parsed
}

fn folders(
    named: &Option<Vec<PathBuf>>,
    own: PathBuf,
    application: &Application,
    of_module: fn(&Module) -> Option<PathBuf>,
) -> Vec<PathBuf> {
    named
        .clone()
        .unwrap_or_else(|| [own].into_iter().chain(application.modules().iter().filter_map(of_module)).collect())
}

/// `governance/policies` is next to a folder of agents. Those of the workspace and its modules apply whichever agents
/// the settings choose.
fn policies(disk: &mut Disk<'_>, agent_folders: &[PathBuf], application: &Application) -> Vec<Policy> {
    let of_modules = application.modules().iter().map(|module| module.resources.join("ai"));
    let beside_agents = agent_folders.iter().filter_map(|folder| folder.parent().map(Path::to_owned));
    let homes: BTreeSet<PathBuf> =
        [disk.root.to_owned(), disk.root.join("ai")].into_iter().chain(of_modules).chain(beside_agents).collect();
    let paths: Vec<_> = homes.iter().flat_map(|home| disk.walk(&home.join("governance/policies"), 1)).collect();
    let mut policies = Vec::new();
    for path in paths.iter().filter(|path| has_extension(path, &["yaml", "yml"])) {
        let broken = (Some(Policy::broken(&display_name(disk.root, path))), Vec::new());
        let (policy, diagnostics) = disk.read(path).map_or(broken, |file| Policy::read(&file));
        disk.diagnostics.extend(diagnostics);
        policies.extend(policy);
    }
    policies
}

fn ai_files(disk: &mut Disk<'_>, application: &Application, folder: &str) -> Vec<Arc<SourceFile>> {
    let root = disk.root;
    let of_modules = application.modules().iter().map(|module| module.resources.as_path()).filter(|home| *home != root);
    let homes = [root].into_iter().chain(of_modules);
    let paths: Vec<_> = homes.flat_map(|home| disk.walk(&home.join(folder), 1)).collect();
    disk.read_all(&paths, &["yaml", "yml"])
}

/// Of two agents with one code the first is kept, even if it cannot be parsed: the other might have wider rights.
fn agents(disk: &mut Disk<'_>, folders: &[PathBuf]) -> Agents {
    let paths: Vec<_> =
        folders.iter().flat_map(|folder| disk.walk(folder, 1)).filter(|path| has_extension(path, &["md"])).collect();
    let (mut agents, mut refused, mut codes) = (Vec::new(), Vec::new(), HashSet::new());
    for path in &paths {
        let is_first = codes.insert(path.file_stem());
        let Some(file) = disk.read(path) else { continue };
        if !is_first {
            let shadowed = Diagnostic::warning(
                "duplicate_agent",
                file.start(),
                "this agent is ignored: an earlier file has the same name",
            );
            disk.diagnostics.push(shadowed.help("rename one of the two files"));
            continue;
        }
        let (agent, diagnostics) = Agent::read(&file);
        disk.diagnostics.extend(diagnostics);
        match agent {
            Some(agent) => agents.push(Arc::new(agent)),
            None => refused.extend(Agent::read_as_far_as_possible(&file).0),
        }
    }
    Agents::from_iter(agents).with_refused(refused)
}

fn station(
    disk: &mut Disk<'_>,
    station: Option<&Arc<SourceFile>>,
    playbooks: &[Arc<SourceFile>],
    skills: &[Arc<Skill>],
    users: &greenroom_access::Users,
) -> Station {
    let enabled = skills.iter().filter(|skill| skill.enabled);
    let skills = enabled.map(|skill| (skill.name.as_str(), skill.files.task.as_ref())).collect();
    // Under its real path, which is the one that the watcher reports.
    Station::load(&StationFiles { station, playbooks, skills }, users, |path| {
        disk.read(&dunce::canonicalize(path).ok()?)
    })
}
