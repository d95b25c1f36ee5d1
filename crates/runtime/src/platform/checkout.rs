//! The modules' Java files, and what can be learnt about them without parsing any.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use greenroom_application::Application;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::side_by_side::side_by_side;

pub(super) struct Checkout {
    /// By the full name of their class, in the order of the modules.
    files: IndexMap<Arc<str>, Arc<File>>,
    observes_requests: OnceLock<bool>,
    storing_when_built: OnceLock<FxHashSet<Arc<str>>>,
}

struct File {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    words: OnceLock<Words>,
}

/// A word may be in a comment, so each is only a reason to parse the file.
#[derive(Default)]
pub(super) struct Words {
    pub extends_module: bool,
    pub observes: bool,
    names_a_request_event: bool,
    pub is_scoped: bool,
    pub configures_scripts: bool,
    stores_when_built: bool,
    /// The simple names that follow `extends`.
    parents: Vec<Box<str>>,
}

impl Checkout {
    /// What was read of a file that has not changed since `earlier` is kept.
    pub fn of(application: &Application, earlier: Option<&Self>) -> Self {
        let folders: Vec<_> = application.modules().iter().filter_map(|module| module.java.as_deref()).collect();
        let found: Vec<Vec<_>> = side_by_side(&folders, |folder| files_in(folder).collect());
        let kept = |(name, file): (Arc<str>, File)| {
            let same = earlier.and_then(|earlier| earlier.files.get(&name));
            let same = same.filter(|same| same.path == file.path && same.stamp.is_some() && same.stamp == file.stamp);
            (name, same.cloned().unwrap_or_else(|| Arc::new(file)))
        };
        let (observes_requests, storing_when_built) = Default::default();
        Self { files: found.into_iter().flatten().map(kept).collect(), observes_requests, storing_when_built }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.files.values().map(Arc::as_ptr).eq(other.files.values().map(Arc::as_ptr))
    }

    pub fn has(&self, class: &str) -> bool {
        self.files.contains_key(class)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(|name| &**name)
    }

    pub fn paths(&self) -> impl Iterator<Item = (Arc<str>, Arc<Path>)> {
        self.files.iter().map(|(name, file)| (name.clone(), file.path.as_path().into()))
    }

    pub fn words(&self, class: &str) -> Option<&Words> {
        self.files.get(class).map(|file| file.words())
    }

    /// Whether any class may observe the platform's own events.
    pub fn observes_requests(&self) -> bool {
        let observes = |words: &Words| words.observes && words.names_a_request_event;
        *self.observes_requests.get_or_init(|| {
            self.read_all_words();
            self.files.values().any(|file| observes(file.words()))
        })
    }

    fn read_all_words(&self) {
        let unread: Vec<_> = self.files.values().filter(|file| file.words.get().is_none()).collect();
        side_by_side(&unread, |file| _ = file.words());
    }

    /// Whether a constructor of the class, or of a superclass, may store a record.
    pub fn stores_when_built(&self, class: &str) -> bool {
        let find = || self.family(|words| words.stores_when_built).into_iter().cloned().collect();
        self.storing_when_built.get_or_init(find).contains(class)
    }

    /// The classes whose words pass the test, and those that may extend them, in the order of the modules.
    pub fn family(&self, test: impl Fn(&Words) -> bool) -> Vec<&Arc<str>> {
        self.read_all_words();
        let mut names: Vec<&str> = Vec::new();
        loop {
            let is_member = |words: &Words| test(words) || words.parents.iter().any(|name| names.contains(&&**name));
            let family: Vec<_> =
                self.files.iter().filter(|(_, file)| is_member(file.words())).map(|(name, _)| name).collect();
            if family.len() == names.len() {
                return family;
            }
            names = family.into_iter().map(|name| name.rsplit('.').next().unwrap_or(name)).collect();
        }
    }
}

impl File {
    fn words(&self) -> &Words {
        self.words.get_or_init(|| {
            let bytes = std::fs::read(&self.path).unwrap_or_default();
            // The strict check is several times as fast.
            let text = str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
            let parent = |rest: &str| {
                let name = rest.trim_start().split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
                Some(name.into_iter().next()?.rsplit('.').next()?.into())
            };
            let parents: Vec<Box<str>> = text.split("extends").skip(1).filter_map(parent).collect();
            Words {
                extends_module: parents.iter().any(|name| &**name == "AxelorModule"),
                observes: text.contains("Observes"),
                names_a_request_event: text.contains("com.axelor.events."),
                is_scoped: ["Singleton", "Scoped", "ImplementedBy", "ProvidedBy"].iter().any(|it| text.contains(it)),
                configures_scripts: text.contains("ScriptPolicyConfigurator"),
                stores_when_built: self.path.file_stem().and_then(|name| name.to_str()).is_some_and(|name| {
                    constructors_in(&text, name).any(|body| body.contains(".persist(") || body.contains(".save("))
                }),
                parents,
            }
        })
    }
}

/// The text from each constructor's name to its closing brace.
fn constructors_in<'t>(text: &'t str, class: &'t str) -> impl Iterator<Item = &'t str> {
    text.match_indices(class).filter_map(move |(at, _)| {
        let (before, rest) = (text[..at].trim_end(), &text[at + class.len()..]);
        let is_declared = ["public", "protected", "Inject", "}", ";"].iter().any(|word| before.ends_with(word));
        let mut depth = 0;
        let closes = |letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            letter == '}' && depth == 0
        };
        (is_declared && rest.starts_with('(')).then(|| rest.split(closes).next()).flatten()
    })
}

/// Links are not followed, as in the program.
fn files_in(folder: &Path) -> impl Iterator<Item = (Arc<str>, File)> {
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    files.filter(|entry| entry.file_type().is_file()).filter_map(move |entry| {
        let inside = entry.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".java")?;
        let name = inside.replace(std::path::MAIN_SEPARATOR, ".").into();
        let stamp = entry.metadata().ok().and_then(|about| Some((about.modified().ok()?, about.len())));
        Some((name, File { path: entry.into_path(), stamp, words: OnceLock::new() }))
    })
}
