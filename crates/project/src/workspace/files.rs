//! Finding and reading a workspace's text files, and reading again only those that have changed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use greenroom_source::{Diagnostic, SourceFile, display_name};
use walkdir::{DirEntry, WalkDir};

pub(crate) const MAX_FOLDER_DEPTH: usize = 12;

/// Why a snapshot is made from an earlier one.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// These paths are read again, and so is any other file whose size or time has changed.
    Touched(&'a [PathBuf]),
    /// The same with no path known, so that the whole application is looked over too.
    Unknown,
    /// The store's custom fields have changed.
    Store,
    /// Files whose contents are taken to be these texts, whatever the disk holds.
    Drafts(&'a [(PathBuf, String)]),
}

#[derive(Clone)]
struct Read {
    stamp: Option<(u64, SystemTime)>,
    /// A file that cannot be parsed is still a file: its diagnostic's span holds it.
    outcome: Result<Arc<SourceFile>, Diagnostic>,
}

impl Read {
    fn file(&self) -> &Arc<SourceFile> {
        self.outcome.as_ref().unwrap_or_else(|diagnostic| diagnostic.span.file())
    }
}

/// What one load saw. An unchanged file keeps its `Arc`, so `Arc::ptr_eq` tells whether to parse it again.
#[derive(Default)]
pub(crate) struct Files {
    /// Null for a file that was only listed, such as a skill's asset.
    seen: BTreeMap<PathBuf, Option<Read>>,
}

impl Files {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.seen.keys().map(PathBuf::as_path)
    }

    /// Whether a file that was read has another size or time by now.
    pub(super) fn is_outdated(&self, path: &Path) -> bool {
        self.seen.get(path).and_then(Option::as_ref).is_some_and(|read| read.stamp != stamp(path))
    }

    pub(super) fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Path> {
        let differs = |(path, now): &(&PathBuf, &Option<Read>)| match (earlier.seen.get(*path), now) {
            (Some(Some(before)), Some(now)) => !Arc::ptr_eq(before.file(), now.file()),
            (Some(None), None) => false,
            _ => true,
        };
        let removed = earlier.seen.keys().filter(|path| !self.seen.contains_key(*path));
        self.seen.iter().filter(differs).map(|(path, _)| path).chain(removed).map(PathBuf::as_path)
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    fs::metadata(path).and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok()
}

/// The disk access of one load.
pub(crate) struct Disk<'a> {
    pub(crate) root: &'a Path,
    earlier: &'a Files,
    touched: HashSet<&'a Path>,
    drafts: HashMap<&'a Path, &'a str>,
    files: Files,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl<'a> Disk<'a> {
    pub(super) fn new(root: &'a Path, earlier: &'a Files, change: Change<'a>) -> Self {
        let (mut touched, mut drafts) = (HashSet::new(), HashMap::new());
        match change {
            Change::Touched(paths) => touched.extend(paths.iter().map(PathBuf::as_path)),
            Change::Drafts(texts) => drafts.extend(texts.iter().map(|(path, text)| (path.as_path(), text.as_str()))),
            Change::Unknown | Change::Store => {}
        }
        Self { root, earlier, touched, drafts, files: Files::default(), diagnostics: Vec::new() }
    }

    pub(super) fn finish(self) -> (Files, Vec<Diagnostic>) {
        (self.files, self.diagnostics)
    }

    /// The files in a folder and its subfolders, in order, hidden ones and editors' backups aside.
    pub(crate) fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let paths = self.walk(folder, MAX_FOLDER_DEPTH);
        for path in &paths {
            self.files.seen.entry(path.clone()).or_default();
        }
        paths
    }

    pub(super) fn walk(&mut self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.drafts.keys().map(|path| path.to_path_buf()).collect();
        paths.retain(|path| path.strip_prefix(folder).is_ok_and(|inside| inside.iter().count() <= depth));
        if folder.is_dir() {
            let walk = WalkDir::new(folder).follow_links(true).max_depth(depth);
            for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
                match entry {
                    Ok(entry) if entry.file_type().is_file() => paths.push(entry.into_path()),
                    Ok(entry) if entry.depth() == MAX_FOLDER_DEPTH => {
                        self.diagnostics.push(too_deep(self.root, &entry))
                    }
                    Ok(_) => {}
                    Err(error) => self.diagnostics.push(unlisted(self.root, folder, &error)),
                }
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }

    /// A file that cannot be parsed is reported here.
    pub(crate) fn read(&mut self, path: &Path) -> Option<Arc<SourceFile>> {
        let stamp = stamp(path);
        let earlier = self.earlier.seen.get(path).and_then(Option::as_ref);
        let touched = path.ancestors().any(|above| self.touched.contains(above));
        let outcome = match (self.drafts.get(path), earlier) {
            (Some(text), _) => Ok(SourceFile::new(self.root, path, *text)),
            (None, Some(earlier)) if earlier.stamp == stamp && !touched => earlier.outcome.clone(),
            _ => SourceFile::read(self.root, path),
        };
        let mut read = Read { stamp, outcome };
        let is_same = |earlier: &&Read| {
            earlier.outcome.is_ok() == read.outcome.is_ok() && earlier.file().text() == read.file().text()
        };
        if let Some(same) = earlier.filter(is_same) {
            read.outcome = same.outcome.clone();
        }
        self.files.seen.insert(path.to_owned(), Some(read.clone()));
        read.outcome.map_err(|diagnostic| self.diagnostics.push(diagnostic)).ok()
    }

    /// The file of that name in a folder. Another letter case, or `.yml`, is accepted with a warning.
    pub(crate) fn find(&mut self, paths: &[PathBuf], folder: &Path, name: &str) -> Option<PathBuf> {
        let mut namesakes: Vec<&PathBuf> =
            paths.iter().filter(|path| path.parent() == Some(folder) && is_named(path, name)).collect();
        namesakes.sort_by_key(|path| !path.ends_with(name));
        let chosen = *namesakes.first()?;
        for path in namesakes.iter().filter(|path| !path.ends_with(name)) {
            let start = SourceFile::new(self.root, path, "").start();
            self.diagnostics.push(if *path == chosen {
                Diagnostic::warning("misnamed_file", start, format!("this file is read as `{name}`"))
                    .help(format!("rename it to `{name}`, the only name that other tools look for"))
            } else {
                let message =
                    format!("this file is ignored, since {} is in the same folder", display_name(self.root, chosen));
                Diagnostic::warning("ignored_file", start, message).help("merge the two, and remove this one")
            });
        }
        Some(chosen.clone())
    }

    pub(crate) fn read_named(&mut self, paths: &[PathBuf], folder: &Path, name: &str) -> Option<Arc<SourceFile>> {
        let path = self.find(paths, folder, name)?;
        self.read(&path)
    }

    pub(super) fn read_all(&mut self, paths: &[PathBuf], extensions: &[&str]) -> Vec<Arc<SourceFile>> {
        paths.iter().filter(|path| has_extension(path, extensions)).filter_map(|path| self.read(path)).collect()
    }

    /// Every file of that name, in whichever folder.
    pub(crate) fn read_all_named(&mut self, paths: &[PathBuf], name: &str) -> Vec<Arc<SourceFile>> {
        let mut by_folder = BTreeMap::<&Path, Vec<PathBuf>>::new();
        for path in paths.iter().filter(|path| is_named(path, name)) {
            by_folder.entry(path.parent().unwrap_or(path)).or_default().push(path.clone());
        }
        by_folder.iter().filter_map(|(folder, namesakes)| self.read_named(namesakes, folder, name)).collect()
    }
}

pub(crate) fn folders_with<'a>(paths: &'a [PathBuf], name: &str) -> HashSet<&'a Path> {
    paths.iter().filter(|path| is_named(path, name)).filter_map(|path| path.parent()).collect()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_named(path: &Path, name: &str) -> bool {
    let Some(found) = path.file_name() else { return false };
    found.eq_ignore_ascii_case(name)
        || name.strip_suffix(".yaml").is_some_and(|stem| found.eq_ignore_ascii_case(format!("{stem}.yml")))
}

/// Hidden files, which the store's folder and half-written saves are, editors' backups, and installed packages.
pub fn is_skipped_name(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "node_modules"
}

fn is_skipped(entry: &DirEntry) -> bool {
    is_skipped_name(&entry.file_name().to_string_lossy())
}

fn unlisted(root: &Path, folder: &Path, error: &walkdir::Error) -> Diagnostic {
    let start = SourceFile::new(root, error.path().unwrap_or(folder), "").start();
    match error.io_error() {
        Some(reason) => Diagnostic::warning("unreadable_file", start, format!("this path is passed over: {reason}"))
            .help("check that it exists and that you may read it"),
        None => Diagnostic::warning("link_loop", start, "this link leads back to a folder that holds it")
            .help("remove the link"),
    }
}

fn too_deep(root: &Path, folder: &DirEntry) -> Diagnostic {
    let message = format!("this folder is {MAX_FOLDER_DEPTH} levels deep, and what it holds is not read");
    Diagnostic::warning("folder_too_deep", SourceFile::new(root, folder.path(), "").start(), message).help("move it up")
}
