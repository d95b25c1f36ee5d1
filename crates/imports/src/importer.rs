use greenroom_application::{Application, Model};
use greenroom_runtime::Request;
use greenroom_store::{Parameters, Query, Records, Saved, WriteKind};

use crate::ImportError;
use crate::error::RowError;
use crate::report::FileReport;

/// Progress is reported after this many rows.
pub(crate) const PROGRESS_INTERVAL: usize = 250;

pub struct Importer<'a> {
    pub request: &'a Request<'a>,
    /// Called with what is being imported, how much is done, and how much there is.
    pub progress: &'a dyn Fn(&str, usize, usize),
}

/// A row that was imported.
#[derive(Default)]
pub(crate) struct Imported {
    pub(crate) is_new: bool,
    pub(crate) notes: Vec<String>,
    /// The files that its Java imported.
    pub(crate) nested: Vec<FileReport>,
}

impl<'a> Importer<'a> {
    pub(crate) fn application(&self) -> &'a Application {
        self.request.setting().application
    }

    pub(crate) fn records(&self) -> Records<'a> {
        let setting = self.request.setting();
        setting.store.records(setting.application, &setting.now)
    }

    /// Imports one row whole or not at all, and counts it.
    pub(crate) fn row(
        &self,
        report: &mut FileReport,
        line: u64,
        import: impl FnOnce() -> Result<Imported, RowError>,
    ) -> Result<(), ImportError> {
        match self.request.setting().store.transaction(import) {
            Ok(Imported { is_new, notes, nested }) => {
                report.nested.extend(nested);
                *if is_new { &mut report.created } else { &mut report.updated } += 1;
                notes.into_iter().for_each(|note| report.note(note, 1));
            }
            Err(RowError::Skipped(reason)) => report.skip(line, reason),
            Err(RowError::Fatal(error)) => return Err(error),
        }
        Ok(())
    }

    pub(crate) fn compute_fields(&self, saved: &Saved) -> Result<(), RowError> {
        for write in saved.writes.iter().filter(|write| write.kind != WriteKind::Deleted) {
            self.request.refresh_computed(&write.model, write.id)?;
        }
        Ok(())
    }

    pub(crate) fn find(
        &self,
        model: &Model,
        filter: &str,
        parameters: Parameters,
        limit: Option<u64>,
    ) -> Result<Vec<i64>, RowError> {
        let query = Query { filter: filter.to_owned(), parameters, limit, ..Query::default() };
        let ids = self.records().find(model, &query)?;
        if ids.is_empty() && self.request.derive_fields_for(model, filter, &query.parameters)? {
            return Ok(self.records().find(model, &query)?);
        }
        Ok(ids)
    }

    /// Makes [`Self::find_by`] quick. Called before the rows, since a skipped row would roll the index back too.
    pub(crate) fn index_by(&self, model: &Model, path: &str) -> Result<(), ImportError> {
        Ok(self.records().index_for(model, &format!("self.{path} = ?1"))?)
    }

    /// The first two records whose field has this value: enough to tell whether it picks out one.
    pub(crate) fn find_by(&self, model: &Model, path: &str, value: serde_json::Value) -> Result<Vec<i64>, RowError> {
        self.find(
            model,
            &format!("self.{path} = ?1"),
            Parameters { positional: vec![value], ..Parameters::default() },
            Some(2),
        )
    }
}
