//! The records that a server makes for itself before it reads any file, and that the files count on.

use greenroom_application::{FieldKind, Model};
use greenroom_store::{Query, Record};
use serde_json::{Value as Json, json};

use super::apps::{App, Apps};
use super::config::{Config, Input};
use super::discovery::DataSet;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;
use crate::{ImportError, Importer};

impl Importer<'_> {
    /// Without a module that gives them a model or a field to search by, the files would make a fraction of their records.
    pub(super) fn check_add_ons(&self, configs: &[Config]) -> Result<Vec<FileReport>, ImportError> {
        let missing = self.application().missing_add_ons();
        let mut inputs = configs.iter().flat_map(|config| &config.inputs);
        if missing.iter().any(|add_on| !add_on.has_models)
            && let Some(lack) = inputs.find_map(|input| self.lack_of(input))
        {
            let missing: String = missing.iter().map(|add_on| format!("\n- {add_on}")).collect();
            return Err(ImportError::MissingAddOns(format!("Nothing was imported, since {lack}:{missing}")));
        }
        let reports = missing.iter().map(|add_on| {
            let mut report = FileReport::new(&add_on.name, "");
            report.skip(0, add_on.to_string());
            report
        });
        Ok(reports.collect())
    }

    fn lack_of(&self, input: &Input) -> Option<String> {
        let Some(model) = self.application().model(&input.model) else {
            return Some(format!("{} needs the model {}", input.file, input.model));
        };
        let paths = input.search.as_deref()?.split("self.").skip(1);
        let mut names =
            paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next());
        let name = names.find(|name| model.field(name).is_none())?;
        Some(format!("{} needs the field `{name}` of {}", input.file, model.name))
    }

    pub(super) fn install(
        &self,
        configs: &[Config],
        apps: &Apps,
        language: &str,
    ) -> Result<Vec<FileReport>, ImportError> {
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
            codes.retain(|code| !apps.all.iter().any(|app| format!("{code}-").starts_with(&format!("{}-", app.code))));
            codes.sort_unstable();
            codes.dedup();
            let described = apps.all.iter().map(|described| described_record(app, described, language));
            let others = codes.into_iter().map(|code| app_record(app, code).into());
            wanted.push(("App", "code", described.chain(others).collect()));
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
    pub(super) fn activate_apps(&self, configs: &[Config], apps: &Apps) -> Result<(), ImportError> {
        let has_run = |path: &std::path::PathBuf| configs.iter().any(|config| config.file.path() == path);
        let is_demo =
            apps.steps.iter().any(|step| step.set == DataSet::Demo && step.configurations.iter().any(has_run));
        for step in &apps.steps {
            match step.set {
                DataSet::Init => self.mark_app(&step.code, &["active", "initDataLoaded"])?,
                // An app that has no demonstration data counts as loaded with the others.
                DataSet::Demo
                    if step.configurations.iter().any(has_run) || step.configurations.is_empty() && is_demo =>
                {
                    self.mark_app(&step.code, &["demoDataLoaded"])?;
                }
                DataSet::Demo => {}
            }
        }
        for app in &apps.all {
            let needed: Vec<_> = app.words("dependsOn").into_iter().filter_map(|code| self.app_id(code)).collect();
            self.change_app(&app.code, [("dependsOnSet", needed.into())])?;
        }
        let app = self.application().model("App").filter(|app| app.field("active").is_some());
        let Some(app) = app.filter(|app| self.is_made_by_files(app, configs)) else { return Ok(()) };
        for id in self.records().find(app, &Query::default())? {
            let active = Record::from_iter([("id".to_owned(), id.into()), ("active".to_owned(), true.into())]);
            self.records().save_incomplete(app, &self.records().prepare(app, &active)?)?;
        }
        Ok(())
    }

    /// Sets these flags of an app.
    pub(super) fn mark_app(&self, code: &str, flags: &[&str]) -> Result<(), ImportError> {
        self.change_app(code, flags.iter().map(|flag| (*flag, true.into())))
    }

    fn app_id(&self, code: &str) -> Option<i64> {
        self.find_by(self.application().model("App")?, "code", code.into()).ok()?.pop()
    }

    fn change_app<'v>(&self, code: &str, values: impl IntoIterator<Item = (&'v str, Json)>) -> Result<(), ImportError> {
        let Some((app, id)) = self.application().model("App").zip(self.app_id(code)) else { return Ok(()) };
        let values = values.into_iter().filter(|(name, _)| app.field(name).is_some()).chain([("id", id.into())]);
        let values = values.map(|(name, value)| (name.to_owned(), value)).collect();
        self.records().save_incomplete(app, &self.records().prepare(app, &values)?)?;
        Ok(())
    }

    fn ensure(&self, model: &Model, key: &str, values: Json) -> Result<Imported, RowError> {
        let is_new = self.find_by(model, key, values[key].clone())?.is_empty();
        if let (true, Json::Object(record)) = (is_new, values) {
            self.compute_fields(&self.records().save_incomplete(model, &record)?)?;
        }
        Ok(Imported { is_new, ..Imported::default() })
    }
}

/// `apps/init-data/sale-config.xml` belongs to the app `sale`.
fn app_code(config: &Config) -> Option<&str> {
    let path = config.file.path();
    path.ancestors().nth(2).filter(|folder| folder.ends_with("apps"))?;
    path.file_name()?.to_str()?.strip_suffix("-config.xml")
}

/// An app as its file describes it, which is not installed yet.
fn described_record(model: &Model, app: &App, language: &str) -> Json {
    let mut record = app_record(model, &app.code);
    let known = [
        ("active", false.into()),
        ("initDataLoaded", false.into()),
        ("languageSelect", language.into()),
        ("modules", app.words("modules").join(",").into()),
    ];
    let values = app.values.clone().into_iter().chain(known.map(|(name, value)| (name.to_owned(), value)));
    record.extend(values.filter(|(name, _)| model.field(name).is_some_and(|field| !field.kind.is_relation())));
    record.into()
}

/// An installed app, with its settings: `bank-payment` keeps them in `appBankPayment`.
fn app_record(app: &Model, code: &str) -> Record {
    let mut record = Record::from_iter([("code".to_owned(), code.into()), ("name".to_owned(), code.into())]);
    record.extend(["active", "initDataLoaded"].map(|flag| (flag.to_owned(), true.into())));
    let settings = format!("app{}", code.replace('-', ""));
    let settings =
        app.fields().find(|field| field.kind == FieldKind::OneToOne && field.name.eq_ignore_ascii_case(&settings));
    record.extend(settings.map(|field| (field.name.clone(), json!({}))));
    record
}
