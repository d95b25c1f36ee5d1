use std::path::{Path, PathBuf};

use greenroom_access::{Agents, Users};
use greenroom_application::{Application, Sources};
use greenroom_imports::{CsvOptions, DataSet, ImportError, Importer, Report, configurations};
use greenroom_runtime::{Request, Setting, StandIns};
use greenroom_store::{Query, Store};
use jiff::ZonedDateTime;
use serde_json::Value;

/// A plant nursery that has its growers, and nothing else yet.
pub struct Nursery {
    pub stand_ins: StandIns,
    pub application: Application,
    store: Store,
    now: ZonedDateTime,
    folder: PathBuf,
}

impl Nursery {
    pub fn new() -> Self {
        let nursery = Self::empty("nursery");
        assert_eq!(nursery.own_data(DataSet::Init, "en").created, 2);
        nursery
    }

    /// Any of the fixtures' applications, with no record.
    pub fn empty(fixture: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        Self {
            stand_ins: StandIns::default(),
            application: Application::load(&Sources {
                root: folder.clone(),
                folders: vec![folder.clone()],
                modules: Vec::new(),
            }),
            store: Store::in_memory().expect("a store"),
            now: "2026-03-02T10:00:00Z[UTC]".parse().expect("a time"),
            folder,
        }
    }

    fn import<T>(&self, import: impl FnOnce(&Importer<'_>) -> T) -> T {
        let actor = Users::default().actor(None, &Agents::default(), None).expect("the administrator");
        let request =
            Request::new(Setting::new(&self.application, &self.stand_ins, &self.store, &actor, self.now.clone()));
        import(&Importer { request: &request, progress: &|_, _, _| {} })
    }

    pub fn groovy(&self, script: &str) -> Value {
        self.import(|Importer { request, .. }| {
            let value = request.groovy(&request.context_without_record(Default::default()), script).expect(script);
            request.to_json(&value).expect("JSON")
        })
    }

    pub fn own_data(&self, set: DataSet, language: &str) -> Report {
        self.import(|importer| importer.configured(&self.folder, &configurations(&self.application, set), language))
            .expect("an import")
    }

    /// Runs these `<input>` elements on these files, each as its name and its text.
    pub fn inputs(&self, inputs: &str, files: &[(&str, &str)]) -> Report {
        self.configuration("csv-inputs", inputs, files)
    }

    pub fn configuration(&self, tag: &str, inputs: &str, files: &[(&str, &str)]) -> Report {
        let folder = tempfile::tempdir().expect("a folder");
        let config = format!("<{tag}>{}</{tag}>", inputs.replace("type=\"~", "type=\"example.nursery.db."));
        for (name, text) in files.iter().chain([&("input-config.xml", config.as_str())]) {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().expect("a folder")).expect("it is made");
            std::fs::write(path, text).expect("it is written");
        }
        self.import(|importer| importer.configured(folder.path(), &[folder.path().join("input-config.xml")], "en"))
            .expect("an import")
    }

    pub fn csv(&self, bytes: impl AsRef<[u8]>, options: &CsvOptions) -> Result<Report, ImportError> {
        let file = written(bytes.as_ref());
        self.import(|importer| importer.csv(file.path(), self.application.model("Plant").expect("the model"), options))
    }

    pub fn json(&self, model: &str, json: &Value) -> Result<Report, ImportError> {
        let file = written(json.to_string().as_bytes());
        self.import(|importer| importer.rest_json(file.path(), self.application.model(model).expect("the model")))
    }

    /// Every record of the model, in the order of their ids.
    pub fn all(&self, model: &str) -> Vec<Value> {
        let (records, model) =
            (self.store.records(&self.application, &self.now), self.application.model(model).expect("the model"));
        let ids = records.find(model, &Query::default()).expect("a search");
        ids.into_iter().map(|id| records.read(model, id).expect("a read").into()).collect()
    }
}

fn written(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(file.path(), bytes).expect("it is written");
    file
}

/// Each as "line: reason".
pub fn skipped(report: &Report) -> Vec<String> {
    report.files.iter().flat_map(|file| &file.skipped).map(|row| format!("{}: {}", row.line, row.reason)).collect()
}

pub fn notes(report: &Report) -> String {
    report.files.iter().flat_map(|file| &file.notes).map(|note| format!("{} ({})\n", note.message, note.rows)).collect()
}
