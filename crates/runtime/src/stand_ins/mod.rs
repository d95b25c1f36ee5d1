//! The Groovy that runs in place of what cannot run here.

mod checking;
mod editing;
mod file;
mod needs;
mod running;
mod state;

use std::sync::{Arc, LazyLock};

use greenroom_application::{Application, Model, RepositoryMethod};
use greenroom_script::Script;
use greenroom_source::{SourceFile, Span, Spanned};
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

pub use greenroom_backend::{Section, StandInKey};
pub use needs::Need;
pub(crate) use running::Outcome;
pub use state::StandInState;

use crate::host::{accessor, property_read_by};
use crate::platform::{configured, has_method, is_sufficient};

static DEFAULTS: LazyLock<StandIns> = LazyLock::new(|| {
    let file = SourceFile::detached("built-in stand-ins", include_str!("defaults.yaml"));
    let (mut defaults, _) = StandIns::empty().overlaid(&file);
    Arc::make_mut(&mut defaults.entries).values_mut().for_each(|entry| entry.yields_to_source = true);
    let (mut defaults, _) = defaults.overlaid(&SourceFile::detached(file.name(), include_str!("replacements.yaml")));
    Arc::make_mut(&mut defaults.entries).values_mut().for_each(|entry| entry.is_default = true);
    defaults
});

/// A workspace's stand-ins, over those shipped with Greenroom. Cheap to clone.
#[derive(Clone, Debug)]
pub struct StandIns {
    entries: Arc<IndexMap<StandInKey, Entry>>,
    /// `stand-ins.yaml` is there but cannot be parsed, which explains every entry that is missing.
    unreadable: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    key_span: Span,
    text: Spanned<String>,
    body: Body,
    is_default: bool,
    /// It only approximates a method, for an application that lacks its source.
    yields_to_source: bool,
}

#[derive(Clone, Debug)]
enum Body {
    Script(Script),
    Skip,
    Unfinished,
    /// With the reason.
    Broken(String),
}

impl Default for StandIns {
    fn default() -> Self {
        DEFAULTS.clone()
    }
}

impl StandIns {
    fn empty() -> Self {
        Self { entries: Arc::default(), unreadable: false }
    }

    pub fn keys(&self) -> impl Iterator<Item = &StandInKey> {
        self.entries.keys()
    }

    pub fn state(&self, key: &StandInKey) -> StandInState {
        let Some(entry) = self.entries.get(key) else { return StandInState::Missing };
        match entry.body {
            _ if entry.is_default => StandInState::Default,
            Body::Script(_) => StandInState::Written,
            Body::Skip => StandInState::Skip,
            Body::Unfinished => StandInState::Unfinished,
            Body::Broken(_) => StandInState::Broken,
        }
    }

    /// [`Self::state`], unless the application's own Java is what runs.
    pub fn state_in(&self, application: &Application, key: &StandInKey) -> StandInState {
        let is_open = key.section != Section::AfterSave && !self.entries.get(key).is_some_and(Entry::wins);
        if is_open && !self.unreadable && Self::has_source(application, key) {
            StandInState::Source
        } else {
            self.state(key)
        }
    }

    /// Whether the workspace has an entry that the application's own Java could do without.
    pub fn is_unnecessary(&self, application: &Application, key: &StandInKey) -> bool {
        let method = key.key.split_once(':').filter(|_| key.section == Section::Java);
        self.span(key).is_some()
            && Self::has_source(application, key)
            && method.is_none_or(|(class, name)| is_sufficient(application, class, name))
    }

    fn has_source(application: &Application, key: &StandInKey) -> bool {
        match key.section {
            Section::Java => {
                key.key.split_once(':').is_some_and(|(class, method)| has_method(application, class, method))
            }
            Section::Config => configured(application, &key.key).is_some(),
            Section::AfterSave => application.model(&key.key).is_some_and(|model| {
                application.has_java() && application.own_repository(model, RepositoryMethod::Save).is_some()
            }),
            Section::Actions | Section::Fields => false,
        }
    }

    /// The entries for Java that take the place of a method even where it has source.
    pub(crate) fn over_the_source(&self) -> impl Iterator<Item = &StandInKey> {
        self.entries.iter().filter(|(key, entry)| key.section == Section::Java && entry.wins()).map(|(key, _)| key)
    }

    /// Where the entry's key is written in the workspace. A default has no place there.
    pub fn span(&self, key: &StandInKey) -> Option<&Span> {
        self.entries.get(key).filter(|entry| !entry.is_default).map(|entry| &entry.key_span)
    }

    pub fn text(&self, key: &StandInKey) -> Option<&str> {
        self.entries.get(key).map(|entry| entry.text.as_str())
    }

    /// Changes when any entry of the workspace does, and not with comments, layout or order. The built-in ones are left
    /// out, so that a run which waits across an upgrade of Greenroom can carry on.
    pub fn fingerprint(&self) -> String {
        let mut entries: Vec<_> = self.entries.iter().filter(|(_, entry)| !entry.is_default).collect();
        entries.sort_by_key(|(key, _)| *key);
        let mut hash = Sha256::new();
        for (key, entry) in entries {
            hash.update([key.section.as_str(), &key.key, entry.text.trim(), ""].join("\0"));
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn known(&self, section: Section, key: String) -> Option<StandInKey> {
        Some(StandInKey { section, key }).filter(|key| self.entries.contains_key(key))
    }

    fn keys_in(&self, section: Section) -> impl Iterator<Item = &StandInKey> {
        self.keys().filter(move |key| key.section == section)
    }

    /// The entry for a field of a model, or of one that it extends.
    pub(crate) fn for_field<'m>(&self, lineage: impl Iterator<Item = &'m Model>, field: &str) -> Option<StandInKey> {
        self.keys_in(Section::Fields).find(|key| key.key.ends_with(field))?;
        model_names(lineage).find_map(|model| self.known(Section::Fields, format!("{model}.{field}")))
    }

    /// The `after_save` entries of a model and of those that it extends.
    pub(crate) fn for_saving<'m>(&self, lineage: impl Iterator<Item = &'m Model>) -> Vec<StandInKey> {
        model_names(lineage).filter_map(|model| self.known(Section::AfterSave, model.clone())).collect()
    }

    /// As in Groovy, `todayDate` and `getTodayDate` are the same member.
    pub(crate) fn for_config(&self, prefix: &str, name: &str) -> Option<StandInKey> {
        let mut spellings =
            [Some(name.to_owned()), Some(accessor("get", name)), property_read_by(name)].into_iter().flatten();
        spellings.find_map(|name| self.known(Section::Config, format!("{prefix}{name}")))
    }

    pub(crate) fn config_below(&self, path: &str) -> impl Iterator<Item = &StandInKey> {
        self.keys_in(Section::Config)
            .filter(move |key| key.key.strip_prefix(path).is_some_and(|it| it.starts_with('.')))
    }
}

impl Entry {
    fn wins(&self) -> bool {
        !self.yields_to_source && !matches!(self.body, Body::Unfinished)
    }
}

fn model_names<'m>(lineage: impl Iterator<Item = &'m Model>) -> impl Iterator<Item = &'m String> {
    lineage.flat_map(|model| [&model.full_name, &model.name])
}
