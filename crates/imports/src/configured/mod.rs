//! An application's own data: `*-config.xml` files, each with its CSV or XML files.

mod adapters;
mod apps;
mod binding;
mod config;
mod custom_fields;
mod discovery;
mod installation;
mod java;
mod lines;
mod nested;
mod relative_dates;
mod restoring;
mod variables;
mod xml;
mod xml_nodes;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use greenroom_application::Model;
use greenroom_runtime::StandInKey;
use greenroom_source::display_name;
use greenroom_store::{Record, Saved};

use self::apps::Apps;
use self::binding::{Binding, Bound};
use self::config::{Config, Input};
pub use self::discovery::{DataSet, configurations};
use self::java::{Origin, Prepared};
use self::lines::Additions;
use self::variables::Variables;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;
use crate::text_file::read_text;
use crate::{ImportError, Importer, Report};

/// Progress is reported after this many rows, each of which may run Java.
const PROGRESS_INTERVAL: usize = 20;

impl Importer<'_> {
    /// Runs configurations in order. `language` chooses among folders of CSV files, and files are named from `root`.
    pub fn configured(&self, root: &Path, paths: &[PathBuf], language: &str) -> Result<Report, ImportError> {
        let mut reports = Vec::new();
        let mut configs = Vec::new();
        for path in paths {
            match Config::read(root, path) {
                Ok(config) if paths.len() > 1 && config.inputs.iter().any(|input| input.file.starts_with('[')) => {
                    let cause = "it is for a file that a user uploads, so a server does not run it at its start";
                    reports.push(FileReport::skipped(&display_name(root, path), "", cause));
                }
                Ok(config) => configs.push(config),
                Err(cause) => reports.push(FileReport::skipped(&display_name(root, path), "", cause)),
            }
        }
        reports.splice(0..0, self.check_add_ons(&configs)?);
        let apps = Apps::of(self.application());
        reports.extend(self.install(&configs, &apps, language)?);

        if self.application().has_java() {
            // The first record that Java saves would make the user, after a file's search for it had found none.
            self.request.stored_user_id().map_err(|failure| ImportError::Server(failure.to_string()))?;
            // A server loads this data while it starts.
            self.request.sign_out(language);
        }

        let total = configs.iter().map(|config| config.inputs_by_file().count()).sum();
        let inputs = configs.iter().flat_map(|config| config.inputs_by_file().map(move |inputs| (config, inputs)));
        let (mut unrun_checks, mut active) = (0, HashSet::new());
        for (done, (config, inputs)) in inputs.enumerate() {
            let input = &inputs[0];
            for code in apps.active_at(config.file.path()).filter(|code| active.insert(*code)) {
                self.mark_app(code, &["active", "initDataLoaded"])?;
            }
            let path = discovery::data_file(config.file.path(), &input.file, language);
            let name = display_name(root, path.as_deref().unwrap_or(config.file.path()));
            let mut report = FileReport::new(&name, input.model_name());
            let progress = || (self.progress)(&input.file, done, total);
            match (self.application().model(&input.model), path) {
                (_, Some(path)) if input.selector.is_some() => match read_text(&path, None) {
                    Ok(text) => {
                        let origin = Origin::Folders(path.parent().into_iter().collect());
                        // A server's XML importer sets this, and the apps that are installed after it inherit it.
                        let earlier = self.request.skip_flush_before_statements(true);
                        reports.extend(self.xml_input(config, inputs, (&name, &text), &origin, &progress)?);
                        let is_of_an_app = apps.all.iter().any(|app| app.owns(config.file.path()));
                        self.request.skip_flush_before_statements(earlier || is_of_an_app);
                        continue;
                    }
                    Err(error) => report.skip(0, error.to_string()),
                },
                (None, _) => report.skip(0, input.why_no_model()),
                (_, None) => report.skip(0, discovery::why_missing(config.file.path(), &input.file)),
                (Some(model), Some(path)) => match read_text(&path, None) {
                    Ok(text) => {
                        let folders = [&path, config.file.path()].into_iter().filter_map(Path::parent);
                        let origin = Origin::Folders(folders.collect());
                        unrun_checks += self.input(config, input, model, (&origin, &text), &mut report, &progress)?
                    }
                    Err(error) => report.skip(0, error.to_string()),
                },
            }
            reports.push(report);
        }
        self.activate_apps(&configs, &apps)?;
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
        (origin, text): (&Origin, &str),
        report: &mut FileReport,
        progress: &dyn Fn(),
    ) -> Result<usize, ImportError> {
        let (columns, rows) = input.table(text);
        let (implied, unbound) = input.implied_binds(&columns, model);
        if !unbound.is_empty() {
            report.note(
                format!("these columns name no field of {}, and were left out: {}", model.name, unbound.join(", ")),
                0,
            );
        }
        let prepared = self.prepare(input, origin, report);
        let binds: Vec<_> = input.binds.iter().chain(&implied).collect();
        let application = self.with_custom_fields_of(&binds)?;
        let binding = Binding::new(self, &application, config, input, model, binds)?;
        let mut additions = Additions::default();
        for (index, row) in rows.enumerate() {
            if index % PROGRESS_INTERVAL == 0 {
                progress();
            }
            self.row(report, row.line, || {
                if row.cells.len() != columns.len() {
                    let (cells, columns) = (row.cells.len(), columns.len());
                    let reason =
                        format!("a server needs one cell per column; the header has {columns}, this row {cells}");
                    return Err(RowError::Skipped(reason));
                }
                let mut variables = Variables::new(self.request, &prepared.variables);
                columns.iter().zip(&row.cells).for_each(|(column, cell)| variables.set(column, cell.into()));
                variables.lacks_java = prepared.lacks_java;
                let bind = |variables: &mut Variables<'_>| binding.row(prepared.search, variables);
                self.bind_and_store((input, &prepared), model, &mut variables, bind, &mut additions)
            })?;
        }
        match self.catch_up(additions) {
            Ok(()) => {}
            Err(RowError::Skipped(reason)) => report.skip(0, reason),
            Err(RowError::Fatal(error)) => return Err(error),
        }
        Ok(binding.unrun_checks())
    }

    fn bind_and_store<'b>(
        &self,
        (input, prepared): (&Input, &Prepared),
        model: &Model,
        variables: &mut Variables<'_>,
        bind: impl FnOnce(&mut Variables<'_>) -> Result<Option<Bound<'b>>, RowError>,
        additions: &mut Additions<'b>,
    ) -> Result<Imported, RowError> {
        let (outcome, ledger) = self.request.as_one_row(|| {
            let bound = bind(variables)?;
            Ok::<_, RowError>((self.finish_in_java(input, prepared.caller, model, bound.as_ref(), variables)?, bound))
        });
        match outcome? {
            (Some(mut imported), _) => {
                imported.notes.extend(ledger.caught.iter().map(|it| format!("the application caught: {}", it.message)));
                Ok(imported)
            }
            (None, Some(bound)) => self.save_row(input, model, &bound, variables, additions),
            (None, None) => {
                Err(RowError::Skipped(format!("this file only updates, and no {} matches the row", model.name)))
            }
        }
    }

    /// What the row adds to stored records joins `additions`, unless a later row or a stand-in may look at it.
    fn save_row<'b>(
        &self,
        input: &Input,
        model: &Model,
        bound: &Bound<'b>,
        variables: &mut Variables<'_>,
        additions: &mut Additions<'b>,
    ) -> Result<Imported, RowError> {
        let records = self.records();
        // The Java that does not run may be what fills a required field.
        let is_incomplete = input.call.is_some() || variables.lacks_java || variables.is_unfinished;
        let save = |model: &Model, record: &Record| -> Result<Saved, RowError> {
            Ok(if is_incomplete { records.save_incomplete(model, record)? } else { records.save(model, record)? })
        };
        let saved = save(model, &bound.record)?;
        let root_of = |name: &str| self.application().model(name).map(|model| model.root.clone());
        let mut versioned: HashSet<_> =
            saved.writes.iter().filter_map(|write| Some((root_of(&write.model)?, write.id))).collect();
        let has_stand_in = self.has_stand_in(input);
        let (mut urgent, mut deferred) = (Additions::default(), Vec::new());
        for (collection, line) in &bound.lines {
            let added = self.add_line(*collection, line, &mut versioned, save)?;
            self.compute_fields(&added)?;
            if !collection.is_held_by_lines() && (has_stand_in || input.reads(&collection.field.name)) {
                urgent.push(*collection, added.id);
            } else {
                deferred.push((*collection, added.id));
            }
        }
        self.catch_up(urgent)?;
        self.compute_fields(&saved)?;
        self.run_call(input, model, saved.id, variables)?;
        deferred.into_iter().for_each(|(collection, id)| additions.push(collection, id));
        let is_new = !bound.record.contains_key("id");
        Ok(Imported { is_new, notes: std::mem::take(&mut variables.notes), nested: Vec::new() })
    }

    fn has_stand_in(&self, input: &Input) -> bool {
        let Some(call) = &input.call else { return false };
        !self.request.setting().stand_ins.state(&StandInKey::java(call)).stops()
    }

    /// The stand-in of an input's `call` sees the saved record, and the row as `row`. What it sets on `$response` is saved.
    fn run_call(&self, input: &Input, model: &Model, id: i64, variables: &mut Variables<'_>) -> Result<(), RowError> {
        let Some(call) = input.call.as_ref().filter(|_| !variables.is_unfinished) else { return Ok(()) };
        if !self.has_stand_in(input) {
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
