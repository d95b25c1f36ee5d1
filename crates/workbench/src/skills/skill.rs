//! One skill folder, loaded.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use greenroom_procedures::Procedure;
use greenroom_source::{Diagnostic, SourceFile, Spanned, display_name};

use super::header;
use crate::Snapshot;
use crate::skill_ui::{self, SkillUi};
use crate::workspace::{Disk, folders_with, has_extension};

pub(crate) struct Skill {
    /// Its folder's name, by which agents link it.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) description: String,
    /// The instructions.
    pub(crate) body: String,
    pub(crate) folder: PathBuf,
    /// False too when `SKILL.md` is refused, since what it would have forbidden is unknown.
    pub(crate) enabled: bool,
    /// The agents that `SKILL.md` links it to.
    pub(crate) agents: Vec<Spanned<String>>,
    /// Empty when `procedures.yaml` is refused.
    pub(crate) procedures: Vec<Arc<Procedure>>,
    pub(crate) ui: SkillUi,
    pub(crate) files: SkillFiles,
    read_diagnostics: Vec<Diagnostic>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Each is null or left out where it is absent or cannot be read.
pub(crate) struct SkillFiles {
    /// Every file in the folder, read or not.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) instructions: Option<Arc<SourceFile>>,
    pub(crate) procedures: Option<Arc<SourceFile>>,
    pub(crate) task: Option<Arc<SourceFile>>,
    pub(crate) ui: Option<Arc<SourceFile>>,
    /// `references/*.md`.
    pub(crate) references: Vec<Arc<SourceFile>>,
    /// `*.groovy`, at any depth.
    pub(crate) scripts: Vec<Arc<SourceFile>>,
}

/// Of two skills with one name the first is kept. An `earlier` skill whose files are unchanged is kept as it is.
pub(crate) fn load(disk: &mut Disk<'_>, paths: &[PathBuf], earlier: &[Arc<Skill>]) -> Vec<Arc<Skill>> {
    let mut folders = folders_with(paths, "SKILL.md");
    folders.sort_by_cached_key(|folder| paths.iter().position(|path| path.starts_with(folder)));
    let mut skills: Vec<Arc<Skill>> = Vec::new();
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let files = SkillFiles::read(disk, paths, folder);
        if let Some(first) = skills.iter().find(|skill| skill.name == name) {
            let message =
                format!("this skill is ignored: {} has the same name", display_name(disk.root, &first.folder));
            let shadowed = |file: &Arc<SourceFile>| {
                Diagnostic::warning("duplicate_skill", file.start(), message).help("rename one of the two folders")
            };
            disk.diagnostics.extend(files.instructions.as_ref().map(shadowed));
            continue;
        }
        let unchanged = earlier.iter().find(|skill| skill.folder == folder && skill.files.is_same(&files));
        skills.push(unchanged.cloned().unwrap_or_else(|| Arc::new(Skill::read(&name, folder, files))));
    }
    report_orphans(disk, paths);
    skills
}

fn report_orphans(disk: &mut Disk<'_>, paths: &[PathBuf]) {
    let skill_folders = folders_with(paths, "SKILL.md");
    for folder in folders_with(paths, "procedures.yaml").into_iter().filter(|folder| !skill_folders.contains(folder)) {
        if let Some(file) = disk.read_named(paths, folder, "procedures.yaml") {
            let orphan = Diagnostic::warning(
                "not_a_skill",
                file.start(),
                "these procedures are not loaded: their folder is not a skill",
            );
            disk.diagnostics.push(orphan.help("add a `SKILL.md` beside them"));
        }
    }
}

impl SkillFiles {
    fn read(disk: &mut Disk<'_>, all: &[PathBuf], folder: &Path) -> Self {
        let paths: Vec<PathBuf> = all.iter().filter(|path| path.starts_with(folder)).cloned().collect();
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

    /// Kept with the skill, which a reload shares only while the application and the stand-ins are unchanged.
    pub(crate) fn diagnostics(&self, snapshot: &Snapshot) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mismatches = self.procedures.iter().flat_map(|procedure| {
                greenroom_procedures::check(procedure, &snapshot.application, &snapshot.stand_ins).diagnostics
            });
            self.read_diagnostics.iter().cloned().chain(mismatches).collect()
        })
    }
}
