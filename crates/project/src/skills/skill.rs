//! One skill folder, loaded.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use greenroom_procedures::Procedure;
use greenroom_source::{Diagnostic, SourceFile, Spanned, display_name};
use indexmap::IndexMap;

use super::header;
use crate::Snapshot;
use crate::skill_ui::{self, SkillUi};
use crate::workspace::{Disk, folders_with, has_extension, is_named};

pub struct Skill {
    /// Its folder's name, by which agents link it.
    pub name: String,
    pub title: String,
    pub description: String,
    /// The instructions.
    pub body: String,
    pub folder: PathBuf,
    /// False too when `SKILL.md` is refused, since what it would have forbidden is unknown.
    pub enabled: bool,
    /// The agents that `SKILL.md` links it to.
    pub agents: Vec<Spanned<String>>,
    /// Empty when `procedures.yaml` is refused.
    pub procedures: Vec<Arc<Procedure>>,
    pub ui: SkillUi,
    pub files: SkillFiles,
    read_diagnostics: Vec<Diagnostic>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Each is null or left out where it is absent or cannot be read.
pub struct SkillFiles {
    /// Every file in the folder, read or not.
    pub paths: Vec<PathBuf>,
    pub instructions: Option<Arc<SourceFile>>,
    pub procedures: Option<Arc<SourceFile>>,
    pub task: Option<Arc<SourceFile>>,
    pub ui: Option<Arc<SourceFile>>,
    /// `references/*.md`.
    pub references: Vec<Arc<SourceFile>>,
    /// `*.groovy`, at any depth.
    pub scripts: Vec<Arc<SourceFile>>,
}

/// Of two skills with one name the first is kept. An `earlier` skill whose files are unchanged is kept as it is.
pub(crate) fn load(disk: &mut Disk<'_>, paths: &[PathBuf], earlier: &[Arc<Skill>]) -> Vec<Arc<Skill>> {
    let folders = folders_with(paths, "SKILL.md");
    let earlier: HashMap<&Path, _> = earlier.iter().map(|skill| (skill.folder.as_path(), skill)).collect();
    let mut skills = IndexMap::<String, Arc<Skill>>::new();
    for (folder, paths) in paths_by_folder(paths, &folders) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let files = SkillFiles::read(disk, paths, folder);
        if let Some(first) = skills.get(&name) {
            let message =
                format!("this skill is ignored: {} has the same name", display_name(disk.root, &first.folder));
            let shadowed = |file: &Arc<SourceFile>| {
                Diagnostic::warning("duplicate_skill", file.start(), message).help("rename one of the two folders")
            };
            disk.diagnostics.extend(files.instructions.as_ref().map(shadowed));
            continue;
        }
        let unchanged = earlier.get(folder).copied().filter(|skill| skill.files.is_same(&files));
        let skill = unchanged.cloned().unwrap_or_else(|| Arc::new(Skill::read(&name, folder, files)));
        skills.insert(name, skill);
    }
    report_orphans(disk, paths, &folders);
    skills.into_values().collect()
}

/// In the order of the paths. A skill inside another has its files in both.
fn paths_by_folder<'a>(paths: &'a [PathBuf], folders: &HashSet<&Path>) -> IndexMap<&'a Path, Vec<PathBuf>> {
    let mut by_folder = IndexMap::<&Path, Vec<PathBuf>>::new();
    for path in paths {
        let holders: Vec<&Path> = path.ancestors().filter(|above| folders.contains(above)).collect();
        holders.into_iter().rev().for_each(|folder| by_folder.entry(folder).or_default().push(path.clone()));
    }
    by_folder
}

fn report_orphans(disk: &mut Disk<'_>, paths: &[PathBuf], skill_folders: &HashSet<&Path>) {
    let is_outside = |path: &&PathBuf| path.parent().is_some_and(|folder| !skill_folders.contains(folder));
    let outside: Vec<PathBuf> = paths.iter().filter(is_outside).cloned().collect();
    for file in disk.read_all_named(&outside, "procedures.yaml") {
        let orphan = Diagnostic::warning(
            "not_a_skill",
            file.start(),
            "these procedures are not loaded: their folder is not a skill",
        );
        disk.diagnostics.push(orphan.help("add a `SKILL.md` beside them"));
    }
}

impl SkillFiles {
    fn read(disk: &mut Disk<'_>, paths: Vec<PathBuf>, folder: &Path) -> Self {
        let references = folder.join("references");
        let mut read_where = |wanted: &dyn Fn(&Path) -> bool| {
            paths.iter().filter(|path| wanted(path)).filter_map(|path| disk.read(path)).collect::<Vec<_>>()
        };
        Self {
            references: read_where(&|path| path.starts_with(&references) && has_extension(path, &["md"])),
            scripts: read_where(&|path| has_extension(path, &["groovy"])),
            instructions: disk.read_named(&paths, folder, "SKILL.md"),
            procedures: disk.read_named(&paths, folder, "procedures.yaml"),
            task: disk.read_named(&paths, folder, "task.yaml"),
            ui: disk.read_named(&paths, folder, "ui.json"),
            paths,
        }
    }

    fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        [&self.instructions, &self.procedures, &self.task, &self.ui]
            .into_iter()
            .flatten()
            .chain(&self.references)
            .chain(&self.scripts)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.paths == other.paths && self.sources().map(Arc::as_ptr).eq(other.sources().map(Arc::as_ptr))
    }
}

impl Skill {
    fn read(name: &str, folder: &Path, files: SkillFiles) -> Self {
        let (header, mut read_diagnostics) =
            files.instructions.as_ref().map(|file| header::read(file, name)).unwrap_or_default();
        let refused = files.instructions.is_none() || read_diagnostics.iter().any(Diagnostic::is_error);
        let procedures = files.procedures.as_ref().map_or(Ok(Vec::new()), greenroom_procedures::read);
        let procedures = procedures.map_err(|refusal| read_diagnostics.extend(refusal)).unwrap_or_default();
        let (ui, ui_diagnostics) =
            files.ui.as_ref().map(|file| skill_ui::read(file, &files.scripts)).unwrap_or_default();
        read_diagnostics.extend(ui_diagnostics);
        Self {
            name: name.to_owned(),
            title: header.title.unwrap_or_else(|| name.to_owned()),
            description: header.description,
            body: header.body,
            folder: folder.to_owned(),
            enabled: !refused && !header.disabled,
            agents: header.agents,
            procedures,
            ui,
            files,
            read_diagnostics,
            diagnostics: OnceLock::new(),
        }
    }

    /// The first error that keeps its procedures from loading. `unreadable` has those of the files that are not text.
    pub(super) fn unloaded_procedures<'a>(
        &'a self,
        unreadable: &HashMap<&Path, &'a Diagnostic>,
    ) -> Option<&'a Diagnostic> {
        let named = |name| {
            self.files.paths.iter().filter(move |path| path.parent() == Some(&self.folder) && is_named(path, name))
        };
        named("procedures.yaml").next()?;
        // A skill that is switched off is left out on purpose, whatever its procedures hold.
        named(if self.enabled { "procedures.yaml" } else { "SKILL.md" }).find_map(|path| {
            let is_its_error = |found: &&Diagnostic| found.is_error() && found.span.file().path() == path;
            self.read_diagnostics.iter().find(is_its_error).or_else(|| unreadable.get(path.as_path()).copied())
        })
    }

    /// Kept with the skill, which a reload shares only while the application and the stand-ins are unchanged.
    pub fn diagnostics(&self, snapshot: &Snapshot) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mismatches = self.procedures.iter().flat_map(|procedure| {
                greenroom_procedures::check(procedure, &snapshot.application, &snapshot.stand_ins).diagnostics
            });
            self.read_diagnostics.iter().cloned().chain(mismatches).collect()
        })
    }
}
