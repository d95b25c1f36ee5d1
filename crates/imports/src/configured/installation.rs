//! The records that a server makes for itself before it reads any file, and that the files count on.

use greenroom_application::{FieldKind, Model};
use greenroom_store::{Query, Record};
use serde_json::{Value as Json, json};

use super::config::Config;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;
use crate::{ImportError, Importer};

impl Importer<'_> {
    pub(super) fn install(&self, configs: &[Config]) -> Result<Vec<FileReport>, ImportError> {
        let application = self.application();
        let mentions = |word: &str| configs.iter().any(|config| config.file.text().to_lowercase().contains(word));
        let mut wanted: Vec<(&str, &str, Vec<Json>)> = Vec::new();
        if mentions("metamodel") {
            let models = application.models().filter(|model| model.persistable);
            let rows = models.map(
                |model| json!({ "name": model.name, "fullName": model.full_name, "packageName": model.package() }),
            );
            wanted.push(("com.axelor.meta.db.MetaModel", "fullName", rows.collect()));
        }
        if mentions("metamenu") {
            let rows = application
                .menus()
                .map(|menu| json!({ "name": menu.name, "title": menu.title, "module": &*menu.origin.module }));
            wanted.push(("com.axelor.meta.db.MetaMenu", "name", rows.collect()));
        }
        if mentions("auth.db.") {
            let groups = [("admins", "Administrators"), ("users", "Users")];
            let rows = groups.map(|(code, name)| json!({ "code": code, "name": name }));
            wanted.push(("com.axelor.auth.db.Group", "code", rows.into()));
        }
        if let Some(app) = application.model("App").filter(|app| !self.is_made_by_files(app, configs)) {
            let mut codes: Vec<_> = configs.iter().filter_map(app_code).collect();
            codes.sort_unstable();
            codes.dedup();
            wanted.push(("App", "code", codes.into_iter().map(|code| app_record(app, code)).collect()));
        }

        let mut reports = Vec::new();
        for (model, key, rows) in wanted {
            let Some(model) = application.model(model).filter(|model| model.field(key).is_some() && !rows.is_empty())
            else {
                continue;
            };
            let mut report = FileReport::new("(made by the server when it starts)", &model.name);
            for (index, row) in rows.into_iter().enumerate() {
                self.row(&mut report, index as u64 + 1, || self.ensure(model, key, row))?;
            }
            reports.push(report);
        }
        Ok(reports)
    }

    /// Before the suite's version 7, each module's files create its `App`.
    fn is_made_by_files(&self, app: &Model, configs: &[Config]) -> bool {
        let application = self.application();
        configs.iter().flat_map(|config| &config.inputs).filter(|input| !input.update).any(|input| {
            application.model(&input.model).is_some_and(|model| {
                application.is_a(model, &app.full_name) && (input.search.is_none() || model.name != app.name)
            })
        })
    }

    /// Those that the files made are as yet not installed.
    pub(super) fn activate_apps(&self, configs: &[Config]) -> Result<(), ImportError> {
        let app = self.application().model("App").filter(|app| app.field("active").is_some());
        let Some(app) = app.filter(|app| self.is_made_by_files(app, configs)) else { return Ok(()) };
        for id in self.records().find(app, &Query::default())? {
            let active = Record::from_iter([("id".to_owned(), id.into()), ("active".to_owned(), true.into())]);
            self.records().save_incomplete(app, &self.records().prepare(app, &active)?)?;
        }
        Ok(())
    }

    fn ensure(&self, model: &Model, key: &str, values: Json) -> Result<Imported, RowError> {
        let is_new = self.find_by(model, key, values[key].clone())?.is_empty();
        if let (true, Json::Object(record)) = (is_new, values) {
            self.compute_fields(&self.records().save_incomplete(model, &record)?)?;
        }
        Ok(Imported { is_new, notes: Vec::new() })
    }
}

/// `apps/init-data/sale-config.xml` belongs to the app `sale`.
fn app_code(config: &Config) -> Option<&str> {
    let path = config.file.path();
    path.ancestors().nth(2).filter(|folder| folder.ends_with("apps"))?;
    path.file_name()?.to_str()?.strip_suffix("-config.xml")
}

/// An installed app, with its settings: `bank-payment` keeps them in `appBankPayment`.
fn app_record(app: &Model, code: &str) -> Json {
    let mut record = Record::from_iter([("code".to_owned(), code.into()), ("name".to_owned(), code.into())]);
    record.extend(["active", "initDataLoaded"].map(|flag| (flag.to_owned(), true.into())));
    let settings = format!("app{}", code.replace('-', ""));
    let settings =
        app.fields().find(|field| field.kind == FieldKind::OneToOne && field.name.eq_ignore_ascii_case(&settings));
    record.extend(settings.map(|field| (field.name.clone(), json!({}))));
    record.into()
}
