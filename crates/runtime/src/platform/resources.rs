//! The application's `axelor-config.properties`, and the modules' translations.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use greenroom_application::Application;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

pub(super) type Catalogue = FxHashMap<String, String>;

pub(super) struct Resources {
    configuration: Option<PathBuf>,
    /// In the order of the modules.
    translations: Vec<PathBuf>,
    stamps: Vec<Option<(SystemTime, u64)>>,
    settings: OnceLock<Result<HashMap<String, String>, String>>,
    catalogues: Mutex<FxHashMap<String, Arc<Catalogue>>>,
}

impl Resources {
    pub fn of(application: &Application) -> Self {
        let configuration = application.configuration_file().map(Path::to_owned);
        let folders = application.modules().iter().map(|module| module.resources.as_path());
        let folders = folders.chain(configuration.as_deref().and_then(Path::parent));
        let files = folders.filter_map(|folder| folder.join("i18n").read_dir().ok()).flatten().flatten();
        let translations: Vec<_> =
            files.filter(|file| file.file_type().is_ok_and(|it| it.is_file())).map(|file| file.path()).collect();
        let stamp = |path: &PathBuf| path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok();
        let stamps = configuration.iter().chain(&translations).map(stamp).collect();
        Self { configuration, translations, stamps, settings: OnceLock::new(), catalogues: Mutex::default() }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.translations == other.translations && self.stamps == other.stamps
    }

    /// A link is not followed, so that a checkout cannot name a file outside itself.
    pub fn settings(&self) -> Result<&HashMap<String, String>, &String> {
        let read = |path: &PathBuf| {
            let unread = |error: &dyn std::fmt::Display| format!("{} cannot be read: {error}", path.display());
            let bytes = std::fs::read(path).map_err(|error| unread(&error))?;
            java_properties::read(bytes.as_slice()).map_err(|error| unread(&error))
        };
        let file = self.configuration.as_ref().filter(|path| !path.is_symlink());
        self.settings.get_or_init(|| file.map_or_else(|| Ok(HashMap::new()), read)).as_ref()
    }

    /// The tags in the names of the catalogues' files.
    pub fn languages(&self) -> BTreeSet<String> {
        let tag = |path: &PathBuf| Some(path.file_stem()?.to_str()?.split_once('_')?.1.replace('_', "-"));
        self.translations.iter().filter_map(tag).collect()
    }

    /// For a tag such as `fr-CA`, whose own messages win over those of `fr`.
    pub fn catalogue(&self, language: &str) -> Arc<Catalogue> {
        let read = || {
            let tags = [language.split('-').next().unwrap_or_default(), language, &language.replace('-', "_")];
            let names = tags.into_iter().flat_map(|tag| ["messages", "custom"].map(|kind| format!("{kind}_{tag}.csv")));
            let names: indexmap::IndexSet<_> = names.collect();
            let files = names.iter().flat_map(|name| self.translations.iter().filter(move |path| path.ends_with(name)));
            Arc::new(files.filter_map(|path| messages_in(path)).flatten().collect())
        };
        self.catalogues.lock().entry(language.to_owned()).or_insert_with(read).clone()
    }
}

/// A server passes over a row that it cannot read, too.
fn messages_in(path: &Path) -> Option<Vec<(String, String)>> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path).ok()?;
    let headers = reader.headers().ok()?;
    let [key, message] = ["key", "message"].map(|name| headers.iter().position(|header| header == name));
    let entry = |row: csv::StringRecord| {
        Some((row.get(key?)?.to_owned(), row.get(message?).filter(|text| !text.trim().is_empty())?.to_owned()))
    };
    Some(reader.into_records().flatten().filter_map(entry).collect())
}
