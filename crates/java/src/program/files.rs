//! The source files: where each class is, and the files parsed so far.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use crate::Source;
use crate::syntax::{self, Name, SyntaxError, Unit};

pub(crate) struct File {
    pub path: Arc<Path>,
    /// Without its folder.
    pub name: Name,
    pub unit: Unit,
}

impl File {
    pub fn parse(source: &Source) -> Result<Self, SyntaxError> {
        let mut unit = syntax::parse_from_line(&source.text, source.first_line)?;
        unit.types.iter_mut().for_each(super::derived::add_members);
        let name = source.path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { path: source.path.as_path().into(), name, unit })
    }
}

fn unparsed(path: &Path, error: &SyntaxError) -> String {
    format!("{}:{} cannot be parsed: {error}", path.display(), error.at.line)
}

/// A file's length and when it was last written.
type Stamp = (u64, Option<SystemTime>);
/// Threads that need the same file wait for the one that parses it.
type Parse = Arc<OnceLock<Result<Arc<File>, String>>>;

/// Texts that no file holds, by their place and their text.
type Supplied = FxHashMap<(PathBuf, u32, String), Arc<File>>;

pub(super) struct Files {
    folders: Vec<PathBuf>,
    index: OnceLock<FxHashMap<Name, Arc<Path>>>,
    parsed: Mutex<FxHashMap<Arc<Path>, (Stamp, Parse)>>,
    supplied: Mutex<Supplied>,
    /// Those that the program before a reload used.
    supplied_earlier: Supplied,
}

impl Files {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        let (index, parsed, supplied, supplied_earlier) = Default::default();
        Self { folders, index, parsed, supplied, supplied_earlier }
    }

    pub fn reloaded(&self, folders: Vec<PathBuf>) -> Self {
        let (parsed, supplied_earlier) = (self.parsed.lock().clone(), self.supplied.lock().clone());
        Self { parsed: Mutex::new(parsed), supplied_earlier, ..Self::new(folders) }
    }

    pub fn parse_supplied(&self, source: &Source) -> Result<Arc<File>, String> {
        let key = (source.path.clone(), source.first_line, source.text.clone());
        let file = match self.supplied_earlier.get(&key) {
            Some(file) => file.clone(),
            None => Arc::new(File::parse(source).map_err(|error| unparsed(&source.path, &error))?),
        };
        self.supplied.lock().insert(key, file.clone());
        Ok(file)
    }

    pub fn set_index(&self, classes: impl Iterator<Item = (Name, Arc<Path>)>) {
        self.index.get_or_init(|| classes.collect());
    }

    pub fn index(&self) -> &FxHashMap<Name, Arc<Path>> {
        self.index.get_or_init(|| self.folders.iter().flat_map(|folder| classes_in(folder)).collect())
    }

    pub fn read(&self, path: &Arc<Path>) -> Result<Arc<File>, String> {
        let unread = |error| format!("{} cannot be read: {error}", path.display());
        let stamp = path.metadata().map(|about| (about.len(), about.modified().ok())).map_err(unread)?;
        let parse = {
            let mut parsed = self.parsed.lock();
            let entry = parsed.entry(path.clone()).or_insert_with(|| (stamp, Parse::default()));
            if entry.0 != stamp {
                *entry = (stamp, Parse::default());
            }
            entry.1.clone()
        };
        let read = || {
            let text = String::from_utf8_lossy(&std::fs::read(path).map_err(unread)?).into_owned();
            let source = Source { path: path.to_path_buf(), first_line: 1, text };
            File::parse(&source).map(Arc::new).map_err(|error| unparsed(path, &error))
        };
        parse.get_or_init(read).clone()
    }
}

/// Links are not followed, so a checkout cannot name a file outside itself.
fn classes_in(folder: &Path) -> impl Iterator<Item = (Name, Arc<Path>)> {
    WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()).filter_map(move |entry| {
        let inside = entry.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".java")?;
        Some((inside.replace(std::path::MAIN_SEPARATOR, ".").into(), entry.path().into()))
    })
}
