use std::path::{Path, PathBuf};

use greenroom_application::{Application, Model, Sources};
use greenroom_source::SourceFile;
use greenroom_store::{Dataset, Query, Record, Records, Saved, Step, Store, StoreError};
use jiff::ZonedDateTime;
use serde_json::Value;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn application_in(folder: &Path) -> Application {
    Application::load(&Sources { root: folder.to_owned(), folders: vec![folder.to_owned()], modules: Vec::new() })
}

pub fn record(values: Value) -> Record {
    values.as_object().expect("a JSON object").clone()
}

/// A lending library, with its starting records.
pub struct Library {
    pub store: Store,
    pub application: Application,
    pub now: ZonedDateTime,
}

impl Library {
    pub fn new() -> Self {
        Self::in_store(Store::in_memory().expect("a store"))
    }

    pub fn in_store(store: Store) -> Self {
        let folder = fixtures().join("library");
        let now = "2026-03-02T11:00:00+01:00[Europe/Paris]".parse().expect("a time");
        let library = Self { store, application: application_in(&folder), now };
        let file = SourceFile::read(&folder, &folder.join("records.yaml")).expect("the records");
        let (dataset, diagnostics) = Dataset::read(&[file], &library.application);
        assert_eq!(diagnostics, []);
        library.records().seed(&dataset).expect("seeding");
        library
    }

    pub fn records(&self) -> Records<'_> {
        self.store.records(&self.application, &self.now)
    }

    pub fn model(&self, name: &str) -> &Model {
        self.application.model(name).expect("a model")
    }

    /// Null where there is no such record.
    pub fn read(&self, model: &str, id: i64) -> Value {
        self.records().read(self.model(model), id).expect("a read").into()
    }

    pub fn ids(&self, model: &str, filter: &str) -> Vec<i64> {
        self.records()
            .find(self.model(model), &Query { filter: filter.to_owned(), ..Query::default() })
            .expect("a search")
    }

    pub fn save(&self, model: &str, values: Value) -> Result<Saved, StoreError> {
        self.records().save(self.model(model), &record(values))
    }

    /// A save that needs no versions.
    pub fn edit(&self, model: &str, values: Value) -> Result<Saved, StoreError> {
        self.save(model, self.records().prepare(self.model(model), &record(values))?.into())
    }

    pub fn step(&self, label: &str) -> Step {
        Step { label: label.to_owned(), user: "admin".to_owned(), at: self.now.timestamp(), key: None }
    }
}
