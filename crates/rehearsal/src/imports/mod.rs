//! Bringing records in from files. An import is one transaction, and so one undo step.

use std::path::PathBuf;

use greenroom_actions::{ActionError, ActionId, Audience, NoParams};
use greenroom_imports::{CsvOptions, DataSet, DateOrder, DecimalMark, ImportError, Importer, Report, configurations};
use greenroom_project::{Action, Context, model_named, require_administrator, store_error};
use greenroom_runtime::Request;
use greenroom_source::display_name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

pub const IMPORT_APPLICATION: ActionId<ApplicationImport, Report> = ActionId::new("imports/application");
pub const IMPORT_FILE: ActionId<FileImport, Report> = ActionId::new("imports/file");

pub fn declare() -> Vec<Action> {
    vec![
        Action::transaction(IMPORT_APPLICATION, "Import the application's data", application)
            .description("Runs the application's own import configurations, and reports each row that was skipped.")
            .audience(Audience::Person),
        Action::transaction(IMPORT_FILE, "Import a file", file)
            .description(
                "Imports a CSV or Excel file, or a reply of the REST API, into a model, and reports each row that was skipped.",
            )
            .audience(Audience::Person),
        Action::read("imports/configurations", "List the import configurations", list),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ApplicationImport {
    /// `demo` unless given.
    pub data: Option<DataSet>,
    /// These `*-config.xml` files, in place of those that the modules have.
    pub configurations: Option<Vec<PathBuf>>,
    /// The folder of CSV files to prefer: `en` unless given.
    pub language: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct FileImport {
    /// Absolute, or relative to the workspace. It is read as JSON if its name ends in `.json`, else as CSV or `.xlsx`.
    pub file: PathBuf,
    pub model: String,
    /// For a CSV file whose numbers are all ambiguous.
    pub decimal: Option<DecimalMark>,
    /// For a CSV file whose dates are all ambiguous.
    pub dates: Option<DateOrder>,
    /// For a CSV file that is not UTF-8, such as `windows-1252`.
    pub encoding: Option<String>,
}

#[derive(Serialize, TS)]
struct ImportConfigurations {
    init: Vec<String>,
    /// Those of `init` too.
    demo: Vec<String>,
}

fn list(cx: &Context, _: NoParams) -> Result<ImportConfigurations, ActionError> {
    let snapshot = cx.snapshot();
    let names = |set| {
        configurations(&snapshot.application, set).iter().map(|path| display_name(&snapshot.root, path)).collect()
    };
    Ok(ImportConfigurations { init: names(DataSet::Init), demo: names(DataSet::Demo) })
}

fn application(cx: &Context, import: ApplicationImport) -> Result<Report, ActionError> {
    let snapshot = cx.snapshot();
    let paths = match import.configurations {
        Some(paths) => paths.iter().map(|path| snapshot.root.join(path)).collect(),
        None => configurations(&snapshot.application, import.data.unwrap_or(DataSet::Demo)),
    };
    if paths.is_empty() {
        let message = "no module has a *-config.xml in data-init/, data-demo/, apps/init-data/ or apps/demo-data/; name a file to import";
        return Err(ActionError::new("nothing_to_import", message));
    }
    run(cx, |importer| importer.configured(&snapshot.root, &paths, import.language.as_deref().unwrap_or("en")))
}

fn file(cx: &Context, import: FileImport) -> Result<Report, ActionError> {
    let (model, path) = (model_named(cx, &import.model)?, cx.snapshot().root.join(&import.file));
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return run(cx, |importer| importer.rest_json(&path, model));
    }
    let options = CsvOptions { decimal: import.decimal, dates: import.dates, encoding: import.encoding };
    run(cx, |importer| importer.csv(&path, model, &options))
}

fn run(cx: &Context, import: impl FnOnce(&Importer<'_>) -> Result<Report, ImportError>) -> Result<Report, ActionError> {
    require_administrator(cx, "import records")?;
    if cx.actor()?.has_field_rules() {
        let message = "An import writes any field, so it takes an administrator who has no field rule.";
        return Err(ActionError::new("denied", message));
    }
    let request = Request::new(cx.setting()?);
    let progress = |label: &str, done: usize, total: usize| cx.progress(label, done as u64, Some(total as u64));
    import(&Importer { request: &request, progress: &progress }).map_err(|error| match &error {
        ImportError::Store(error) => store_error(error),
        ImportError::Ambiguous { option, .. } => {
            ActionError::new(error.code(), &error).with_details(json!({ "option": option }))
        }
        _ => ActionError::new(error.code(), &error),
    })
}
