//! Finding the modules and their XML files.

use std::path::{Path, PathBuf};

use greenroom_source::{Diagnostic, SourceFile};
use indexmap::IndexMap;
use walkdir::{DirEntry, WalkDir};

use super::{MissingAddOn, add_ons, gradle};
use crate::{Module, Sources};

/// The second is its name before platform 6.
const CONFIGURATIONS: [&str; 2] = ["axelor-config.properties", "application.properties"];

#[derive(Default)]
pub(super) struct Discovery {
    /// By their `resources` folder, in alphabetical order.
    pub(super) modules: IndexMap<PathBuf, (Module, Vec<PathBuf>)>,
    pub(super) configurations: Vec<PathBuf>,
    build_files: Vec<PathBuf>,
    pub(super) missing_add_ons: Vec<MissingAddOn>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

pub(super) fn discover(sources: &Sources) -> Discovery {
    let mut discovery = Discovery::default();
    for folder in sources.folders.iter().filter(|folder| folder.is_dir()) {
        discovery.search(&sources.root, folder);
    }
    discovery.build_files.sort_unstable();
    let modules: Vec<_> = discovery.modules.values().map(|(module, _)| module).collect();
    let (unpacked, missing) = add_ons::resolve(&sources.root, &discovery.build_files, &modules);
    unpacked.iter().for_each(|folder| discovery.search(&sources.root, folder));
    discovery.diagnostics.extend(missing.iter().map(MissingAddOn::diagnostic));
    discovery.missing_add_ons = missing;
    for (_, files) in discovery.modules.values_mut() {
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
    }
    discovery.modules.sort_unstable_keys();
    discovery
}

impl Discovery {
    fn search(&mut self, root: &Path, folder: &Path) {
        let mut walk = WalkDir::new(folder).follow_links(true).into_iter();
        // The depth of the `domains/`, `views/` or `workflows/` that the walk is in, and its module.
        let mut inside: Option<(usize, usize)> = None;
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.diagnostics.extend(unreadable(root, &error));
                    continue;
                }
            };
            inside = inside.filter(|(depth, _)| entry.depth() > *depth);
            let name = entry.file_name().to_string_lossy();
            match (entry.file_type().is_dir(), inside) {
                // A module may hold nothing but Java.
                (true, None) if entry.path().ends_with("src/main/java") && is_application_code(entry.path()) => {
                    self.module_at(&entry.path().with_file_name("resources"));
                    walk.skip_current_dir();
                }
                (false, None)
                    if CONFIGURATIONS.contains(&&*name) && entry.path().parent().is_some_and(is_resources) =>
                {
                    self.configurations.push(entry.into_path());
                }
                (false, None) if entry.file_type().is_file() && gradle::is_build_file(&name) => {
                    self.build_files.push(entry.into_path());
                }
                (true, _) if entry.depth() > 0 && is_skipped(&entry, inside.is_some()) => walk.skip_current_dir(),
                (true, None) if name == "domains" || name == "views" || name == "workflows" => {
                    inside = entry.path().parent().map(|resources| (entry.depth(), self.module_at(resources)));
                }
                (true, None) if name == "ai" && entry.path().parent().is_some_and(is_resources) => {
                    entry.path().parent().map(|resources| self.module_at(resources));
                    walk.skip_current_dir();
                }
                (false, Some((_, module))) if entry.file_type().is_file() && is_xml(&name) => {
                    self.modules[module].1.push(entry.into_path());
                }
                _ => {}
            }
        }
    }

    fn module_at(&mut self, resources: &Path) -> usize {
        let entry = self.modules.entry(resources.to_owned());
        let index = entry.index();
        entry.or_insert_with(|| (describe(resources), Vec::new()));
        index
    }
}

fn is_xml(name: &str) -> bool {
    !name.starts_with('.') && Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
}

/// Gradle keeps the code of a build in `buildSrc`.
fn is_application_code(java: &Path) -> bool {
    !java.ends_with("buildSrc/src/main/java")
}

fn is_resources(folder: &Path) -> bool {
    folder.ends_with("src/main/resources")
}

/// Copies made by a build, tests, and trees of code that are large and hold no definitions.
fn is_skipped(folder: &DirEntry, among_definitions: bool) -> bool {
    let (name, path) = (folder.file_name().to_string_lossy(), folder.path());
    let parent = path.parent().unwrap_or(path);
    match name.as_ref() {
        hidden if hidden.starts_with('.') => true,
        _ if among_definitions => false,
        "build" | "node_modules" => true,
        "bin" | "out" | "target" => parent.join("src").is_dir() || parent.join("Cargo.toml").is_file(),
        "java" | "groovy" | "webapp" => parent.ends_with("src/main"),
        name => parent.ends_with("src") && name.to_lowercase().contains("test"),
    }
}

fn describe(resources: &Path) -> Module {
    let folder = resources.ancestors().nth(if is_resources(resources) { 3 } else { 0 }).unwrap_or(resources);
    let existing = |path: PathBuf| Some(path).filter(|path| path.is_dir());
    let ai = |name: &str| existing(resources.join("ai").join(name)).or_else(|| existing(folder.join("ai").join(name)));
    // A folder given as `.` or `..` has no name of its own until it is resolved.
    let name =
        folder.file_name().map(ToOwned::to_owned).or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned()));
    Module {
        name: name.unwrap_or_default().to_string_lossy().into_owned(),
        folder: folder.to_owned(),
        resources: resources.to_owned(),
        skills: ai("skills"),
        agents: ai("agents"),
        java: existing(folder.join("src/main/java")),
    }
}

fn unreadable(root: &Path, error: &walkdir::Error) -> Option<Diagnostic> {
    let place = SourceFile::new(root, error.path()?, "").start();
    match error.io_error() {
        // A dangling link, or a file removed during the walk.
        Some(cause) if cause.kind() == std::io::ErrorKind::NotFound => None,
        Some(cause) => {
            let message = format!("this folder cannot be searched: {cause}");
            Some(Diagnostic::warning("unreadable_folder", place, message).help("check that you may read it"))
        }
        None => {
            let message = "this link leads back to a folder that contains it, and is not followed";
            Some(Diagnostic::warning("link_loop", place, message).help("remove the link"))
        }
    }
}
