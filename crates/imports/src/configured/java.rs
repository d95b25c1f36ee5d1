//! The application's Java in an input: `prepare-context`, `search-call`, `call`, and its model's entity listeners.

use std::cell::RefCell;
use std::path::Path;

use greenroom_application::{JavaCall, Model};
use greenroom_runtime::{Failure, JavaImport};
use greenroom_script::Value;

use super::binding::Bound;
use super::config::Input;
use super::discovery::files_under;
use super::variables::Variables;
use crate::Importer;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;

/// Where an input's file comes from.
pub(super) enum Origin<'a> {
    /// Those that may hold the other files which its rows name.
    Folders(Vec<&'a Path>),
    Java(&'a JavaImport),
}

/// What an input's Java leaves for all of its rows.
#[derive(Default)]
pub(super) struct Prepared<'a> {
    /// The variables that each row starts with.
    pub(super) variables: Vec<(String, Value)>,
    /// Its `search-call`, if that can run.
    pub(super) search: Option<&'a JavaCall>,
    /// Whether some of it could not run.
    pub(super) lacks_java: bool,
    /// The Java that started the import, if any did.
    pub(super) caller: Option<&'a JavaImport>,
}

impl Importer<'_> {
    fn runnable<'c>(&self, call: Option<&'c JavaCall>) -> Option<&'c JavaCall> {
        call.filter(|call| self.request.runs_import_call(call))
    }

    pub(super) fn prepare<'i>(&self, input: &'i Input, origin: &Origin<'i>, report: &mut FileReport) -> Prepared<'i> {
        let caller = if let Origin::Java(caller) = origin { Some(*caller) } else { None };
        let search = self.runnable(input.search_call.as_ref());
        let mut prepared = Prepared { search, caller, ..Prepared::default() };
        let mut left_out = |call: &JavaCall, cause: String| {
            report.note(format!("the Java call {} {cause}", call.key()), 0);
            prepared.lacks_java = true;
        };
        for call in [&input.prepare_context, &input.search_call].into_iter().flatten() {
            if !self.request.runs_import_call(call) {
                left_out(call, "was not run".to_owned());
            }
        }
        let values =
            Value::map(caller.iter().flat_map(|it| &it.variables).map(|(name, value)| (&**name, value.clone())));
        if let Some(call) = self.runnable(input.prepare_context.as_ref())
            && let Err(failure) = self.request.call_for_import(call, &values)
        {
            left_out(call, format!("stopped: {failure}"));
        }
        let entries = values.as_map().map(|map| map.entries()).unwrap_or_default();
        prepared.variables = entries.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        if let (Origin::Folders(folders), Some(_)) = (origin, self.runnable(input.call.as_ref())) {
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
        caller: Option<&JavaImport>,
        model: &Model,
        bound: Option<&Bound<'_>>,
        variables: &mut Variables<'_>,
    ) -> Result<Option<Imported>, RowError> {
        let call = self.runnable(input.call.as_ref());
        if call.is_none() && (input.call.is_some() || caller.is_none() && !self.request.is_listened_to(model)) {
            return Ok(None);
        }
        let record = bound.map(|bound| &bound.record);
        let lines = bound.iter().flat_map(|bound| &bound.lines).map(|(it, line)| (it.owner, it.id, it.field, line));
        let nested = RefCell::new(Vec::new());
        let importer = |import: &JavaImport| self.for_java(import).map(|reports| nested.borrow_mut().extend(reports));
        let import = || self.request.import_record(model, record, lines, call, &variables.as_map(), caller);
        let import = || self.request.with_importer(&importer, import);
        // The Java may have committed a part of its work before it stopped.
        let imported: Result<bool, Failure> = self.request.setting().store.transaction(import);
        let stop = match imported {
            Ok(false) | Err(Failure::Thrown(_)) if record.is_none() => return Ok(None),
            Ok(is_stored) => {
                let is_new = is_stored && record.is_some_and(|record| !record.contains_key("id"));
                return Ok(Some(Imported {
                    is_new,
                    notes: std::mem::take(&mut variables.notes),
                    nested: nested.take(),
                }));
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
