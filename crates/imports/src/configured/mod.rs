//! An application's own data: `*-config.xml` files, each with its CSV files.

mod adapters;
mod binding;
mod config;
mod discovery;
mod installation;
mod relative_dates;
mod variables;

use std::path::{Path, PathBuf};

use greenroom_application::{ExpressionKind, Model};
use greenroom_server::StandInKey;
use greenroom_source::display_name;
use greenroom_store::Record;

use self::binding::Binding;
use self::config::{Config, Input};
pub use self::discovery::{DataSet, configurations};
use self::variables::Variables;
use crate::error::RowError;
use crate::importer::{Imported, PROGRESS_INTERVAL};
use crate::report::FileReport;
use crate::text_file::{Row, read_text, rows};
use crate::{ImportError, Importer, Report};

impl Importer<'_> {
    /// Runs configurations in order. `language` chooses among folders of CSV files, and files are named from `root`.
    pub fn configured(&self, root: &Path, paths: &[PathBuf], language: &str) -> Result<Report, ImportError> {
        let mut reports = Vec::new();
        let mut configs = Vec::new();
        for path in paths {
            match Config::read(root, path) {
                Ok(config) if paths.len() > 1 && config.inputs.iter().any(|input| input.file.starts_with('[')) => {
                    let mut report = FileReport::new(&display_name(root, path), "");
                    report.skip(0, "it is for a file that a user uploads, so a server does not run it at its start");
                    reports.push(report);
                }
                Ok(config) => configs.push(config),
                Err(cause) => {
                    let mut report = FileReport::new(&display_name(root, path), "");
                    report.skip(0, cause);
                    reports.push(report);
                }
            }
        }
        reports.extend(self.install(&configs)?);

        let total = configs.iter().map(|config| config.inputs.len()).sum();
        let inputs = configs.iter().flat_map(|config| config.inputs.iter().map(move |input| (config, input)));
        let mut unrun_checks = 0;
        for (done, (config, input)) in inputs.enumerate() {
            let path = discovery::data_file(config.file.path(), &input.file, language);
            let name = display_name(root, path.as_deref().unwrap_or(config.file.path()));
            let mut report = FileReport::new(&name, input.model.rsplit('.').next().unwrap_or_default());
            let progress = || (self.progress)(&input.file, done, total);
            match (self.application().model(&input.model), path) {
                (None, _) => report.skip(0, format!("the model {} is not loaded", input.model)),
                (_, None) => report.skip(0, format!("its file {} is missing", input.file)),
                (Some(model), Some(path)) => match read_text(&path, None) {
                    Ok(text) => unrun_checks += self.input(config, input, model, &text, &mut report, &progress)?,
                    Err(error) => report.skip(0, error.to_string()),
                },
            }
            reports.push(report);
        }
        self.activate_apps(&configs)?;
        if unrun_checks > 0 {
            let mut report = FileReport::new("(all files)", "");
            report.note(format!("{unrun_checks} of the checks on cells need Java, and did not run"), 0);
            reports.push(report);
        }
        Ok(reports.into_iter().collect())
    }

    /// Returns how many of its checks could not run.
    fn input(
        &self,
        config: &Config,
        input: &Input,
        model: &Model,
        text: &str,
        report: &mut FileReport,
        progress: &dyn Fn(),
    ) -> Result<usize, ImportError> {
        let mut rows = rows(text, input.separator);
        let header = || rows.next().map(|row| row.cells.iter().map(|title| title.trim().to_owned()).collect());
        let columns: Vec<String> = input.header.clone().or_else(header).unwrap_or_default();
        let (implied, unbound) = input.implied_binds(&columns, model);
        if !unbound.is_empty() {
            report.note(
                format!("these columns name no field of {}, and were left out: {}", model.name, unbound.join(", ")),
                0,
            );
        }
        for call in &input.other_calls {
            report.note(format!("the Java call {call} was not run"), 0);
        }
        let binding = Binding::new(self, config, implied.iter().chain(&input.binds).collect());
        for (index, row) in rows.enumerate() {
            if index % PROGRESS_INTERVAL == 0 {
                progress();
            }
            self.row(report, row.line, || self.configured_row(input, model, &binding, &columns, &row))?;
        }
        Ok(binding.unrun_checks())
    }

    fn configured_row(
        &self,
        input: &Input,
        model: &Model,
        binding: &Binding<'_>,
        columns: &[String],
        row: &Row,
    ) -> Result<Imported, RowError> {
        let mut variables = Variables::of_row(self.request, columns, &row.cells);
        let record = binding.record(input, model, &mut variables)?;
        let is_new = !record.contains_key("id");
        let records = self.records();
        // The Java that does not run may be what fills a required field.
        let saved = if input.call.is_some() || variables.lacks_java {
            records.save_incomplete(model, &record)?
        } else {
            records.save(model, &record)?
        };
        self.compute_fields(&saved)?;
        self.run_call(input, model, saved.id, &mut variables)?;
        Ok(Imported { is_new, notes: variables.notes })
    }

    /// The stand-in of an input's `call` sees the saved record, and the row as `row`. What it sets on `$response` is saved.
    fn run_call(&self, input: &Input, model: &Model, id: i64, variables: &mut Variables<'_>) -> Result<(), RowError> {
        let Some(ExpressionKind::Call(call)) = input.call.as_ref().map(|call| &call.kind) else { return Ok(()) };
        if self.request.setting().stand_ins.state(&StandInKey::java(call)).stops() {
            variables.note(format!("the Java call {} was not run; a stand-in under `java` would be", call.key()));
            return Ok(());
        }
        let identity = Record::from_iter([("id".to_owned(), id.into())]);
        let context = self.request.context(&model.full_name, identity.clone())?.with("row", variables.as_map());
        let Some(response) = self.request.call_java(&context, call)? else { return Ok(()) };
        if let Some(error) = response.error {
            return Err(RowError::Skipped(error.text));
        }
        let records = self.records();
        let values = response.values.into_iter().chain(identity).collect();
        self.compute_fields(&records.save_incomplete(model, &records.prepare(model, &values)?)?)?;
        self.request.take_ledger();
        variables.note(format!("a stand-in ran in place of {}", call.key()));
        Ok(())
    }
}
