//! The application's Java in an input: `prepare-context`, `search-call`, `call`, and its model's entity listeners.

use std::path::Path;

use greenroom_application::{JavaCall, Model};
use greenroom_runtime::Failure;
use greenroom_script::Value;

use super::binding::Bound;
use super::config::Input;
use super::discovery::files_under;
use super::variables::Variables;
use crate::Importer;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;

/// What an input's Java leaves for all of its rows.
#[derive(Default)]
pub(super) struct Prepared<'a> {
    /// The variables that each row starts with.
    pub(super) variables: Vec<(String, Value)>,
    /// Its `search-call`, if that can run.
    pub(super) search: Option<&'a JavaCall>,
    /// Whether some of it could not run.
    pub(super) lacks_java: bool,
}

impl Importer<'_> {
    fn runnable<'c>(&self, call: Option<&'c JavaCall>) -> Option<&'c JavaCall> {
        call.filter(|call| self.request.runs_import_call(call))
    }

    /// `folders` are where the input's other files may be.
    pub(super) fn prepare<'i>(&self, input: &'i Input, folders: &[&Path], report: &mut FileReport) -> Prepared<'i> {
        let mut prepared = Prepared { search: self.runnable(input.search_call.as_ref()), ..Prepared::default() };
        let mut left_out = |call: &JavaCall, cause: String| {
            report.note(format!("the Java call {} {cause}", call.key()), 0);
            prepared.lacks_java = true;
        };
        for call in [&input.prepare_context, &input.search_call].into_iter().flatten() {
            if !self.request.runs_import_call(call) {
                left_out(call, "was not run".to_owned());
            }
        }
        let values = Value::map(Vec::<(&str, Value)>::new());
        if let Some(call) = self.runnable(input.prepare_context.as_ref())
            && let Err(failure) = self.request.call_for_import(call, &values)
        {
            left_out(call, format!("stopped: {failure}"));
        }
        let entries = values.as_map().map(|map| map.entries()).unwrap_or_default();
        prepared.variables = entries.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        if self.runnable(input.call.as_ref()).is_some() {
            let files: Vec<_> = folders.iter().flat_map(|folder| files_under(folder)).collect();
            prepared.variables.extend(self.request.import_folder(&files).ok().map(|path| ("__path__".into(), path)));
        }
        prepared
    }

    /// Stores the row through its Java. `None` where it has none, or where that needs something which Greenroom lacks:
    /// the row is then to be stored as it was bound.
    pub(super) fn finish_in_java(
        &self,
        input: &Input,
        model: &Model,
        bound: Option<&Bound<'_>>,
        variables: &mut Variables<'_>,
    ) -> Result<Option<Imported>, RowError> {
        let call = self.runnable(input.call.as_ref());
        if call.is_none() && (input.call.is_some() || !self.request.is_listened_to(model)) {
            return Ok(None);
        }
        let record = bound.map(|bound| &bound.record);
        let lines = bound.iter().flat_map(|bound| &bound.lines).map(|(it, line)| (it.owner, it.id, it.field, line));
        let import = || self.request.import_record(model, record, lines, call, &variables.as_map());
        // The Java may have committed a part of its work before it stopped.
        let imported: Result<bool, Failure> = self.request.setting().store.transaction(import);
        let stop = match imported {
            Ok(false) | Err(Failure::Thrown(_)) if record.is_none() => return Ok(None),
            Ok(is_stored) => {
                let is_new = is_stored && record.is_some_and(|record| !record.contains_key("id"));
                return Ok(Some(Imported { is_new, notes: std::mem::take(&mut variables.notes) }));
            }
            Err(failure @ (Failure::Unsupported { .. } | Failure::NeedsStandIn { .. })) => failure,
            // A server might not have failed, with the value that is missing here.
            Err(failure @ (Failure::Thrown(_) | Failure::Refused(_))) if variables.lacks_java => failure,
            Err(failure) => return Err(failure.into()),
        };
        let what = call.map_or_else(|| "an entity listener".to_owned(), |call| format!("the Java call {}", call.key()));
        variables.note(format!("{what} stopped, so the row was stored without it: {stop}"));
        variables.is_unfinished = true;
        Ok(None)
    }
}
