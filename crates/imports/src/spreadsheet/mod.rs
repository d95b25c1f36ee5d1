//! One CSV file or workbook into one model, as a spreadsheet saves it.

mod cells;
mod dates;
mod header;
mod numbers;
mod order;
mod spelling;
mod table;
mod titles;
mod workbook;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use greenroom_application::Model;
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use self::header::Header;
use self::order::Queue;
use self::spelling::Spelling;
use self::table::{Row, Table};
use self::titles::Titles;
use crate::error::RowError;
use crate::importer::{Imported, PROGRESS_INTERVAL};
use crate::report::FileReport;
use crate::{ImportError, Importer, Report};

/// The settings that cannot always be detected from a file.
#[derive(Debug, Default, Clone)]
pub struct CsvOptions {
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub encoding: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl Importer<'_> {
    /// Imports a CSV file or an `.xlsx` workbook. A row changes the record that has its `id`, or else its value in a
    /// unique field. Any other row makes a record.
    pub fn csv(&self, path: &Path, model: &Model, options: &CsvOptions) -> Result<Report, ImportError> {
        let (name, catalogues) = (path.display().to_string(), self.request.catalogues());
        let titles = |translate| Rc::new(Titles::new(self.application(), model, translate));
        let mut languages = vec![titles(Box::new(|_| None))];
        for catalogue in catalogues {
            languages.push(titles(Box::new(move |title| catalogue.get(title).cloned())));
        }
        let Table { header, rows } = Table::read(path, &languages, options)?;
        let spellings = spelling::settle(&name, &header, &rows, options)?;

        header.columns.iter().try_for_each(|column| self.index_keys(model, column))?;

        let mut report = FileReport::new(&name, &model.name);
        header.notes.iter().for_each(|note| report.note(note.clone(), 0));
        let (mut queue, mut lines_by_id, mut done) = (Queue::of(&rows), HashMap::new(), 0);
        while let Some((row, may_wait)) = queue.take() {
            if let Some(missing) = may_wait.then(|| self.missing_parent(&header, row)).flatten() {
                queue.put_off(row, missing);
                continue;
            }
            if done % PROGRESS_INTERVAL == 0 {
                (self.progress)(&name, done, rows.len());
            }
            self.row(&mut report, row.line, || {
                header.fits(row).map_err(RowError::Skipped)?;
                if rows.len() > 1 && rows.last().is_some_and(|last| last.line == row.line) && header::is_totals(row) {
                    return Err(RowError::Skipped(
                        "it is taken for a row of totals; move it up if it is a record".into(),
                    ));
                }
                self.import_row(&header, &spellings, row, &mut lines_by_id)
            })?;
            queue.note_done(row);
            done += 1;
        }
        report.skipped.sort_by_key(|skipped| skipped.line);
        Ok(Report::from_iter([report]))
    }

    /// `lines_by_id` has the row that each record of this file came from.
    fn import_row(
        &self,
        header: &Header<'_>,
        spellings: &[Spelling],
        row: &Row,
        lines_by_id: &mut HashMap<i64, u64>,
    ) -> Result<Imported, RowError> {
        let (model, mut values, mut notes) = (header.titles.model, Record::new(), Vec::new());
        for (column, spelling) in header.columns.iter().zip(spellings) {
            if header.separator.is_some() && column.is_missing_from(row) {
                notes.push(format!("the row ends before `{}`, so that field was not set", column.title));
                continue;
            }
            let decimal = if column.holds_number(row) { DecimalMark::Point } else { spelling.decimal };
            let value = self.cell(&header.titles, column, Spelling { decimal, ..*spelling }, column.text(row))?;
            // Of `customer.code` and `customer.name`, the first that has a value decides.
            if values.get(&column.key).is_none_or(Json::is_null) {
                values.insert(column.key.clone(), value);
            }
        }
        let records = self.records();
        let id = values.shift_remove("id").and_then(|id| id.as_i64());
        let stored = match id {
            Some(id) => records.exists(model, id)?.then_some(id),
            None => self.by_unique_field(model, &values)?,
        };
        if let Some(earlier) = stored.and_then(|id| lines_by_id.get(&id)) {
            let reason = "by its id or a unique value, and would overwrite it; remove one of the two";
            return Err(RowError::Skipped(format!("it is the same record as row {earlier}, {reason}")));
        }
        match stored {
            Some(id) => drop(values.insert("id".to_owned(), id.into())),
            None => values.retain(|_, value| !value.is_null()),
        }
        let record = records.prepare(model, &values)?;
        let saved = match id.filter(|_| stored.is_none()) {
            Some(id) => records.insert(model, id, &record)?,
            None => records.save(model, &record)?,
        };
        self.compute_fields(&saved)?;
        lines_by_id.insert(saved.id, row.line);
        Ok(Imported { is_new: stored.is_none(), notes, nested: Vec::new() })
    }

    fn by_unique_field(&self, model: &Model, values: &Record) -> Result<Option<i64>, RowError> {
        let mut filled = values.iter().filter(|(_, value)| !value.is_null());
        match filled.find(|(name, _)| model.field(name).is_some_and(|field| field.unique)) {
            Some((name, value)) => Ok(self.find_by(model, name, value.clone())?.first().copied()),
            None => Ok(None),
        }
    }
}
