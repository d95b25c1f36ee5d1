//! One CSV file into one model, as a spreadsheet saves it.

mod cells;
mod dates;
mod header;
mod numbers;
mod spelling;

use std::path::Path;

use greenroom_application::Model;
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use self::header::Column;
use self::spelling::Spelling;
use crate::error::RowError;
use crate::importer::{Imported, PROGRESS_INTERVAL};
use crate::report::FileReport;
use crate::text_file::{Row, read_text, rows};
use crate::{ImportError, Importer, Report};

/// What a file cannot always tell by itself.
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
    /// A row changes the record that has its `id`, or else its value in a unique field. Any other row makes a record.
    pub fn csv(&self, path: &Path, model: &Model, options: &CsvOptions) -> Result<Report, ImportError> {
        let name = path.display().to_string();
        let text = read_text(path, options.encoding.as_deref())?;
        let header = header::find(&text, model, self.application())
            .map_err(|cause| ImportError::Unreadable(format!("{name} {cause}")))?;
        let is_data = |row: &Row| row.line > header.row.line && row.cells != header.row.cells;
        let rows: Vec<Row> = rows(&text, header.separator).filter(is_data).collect();
        let spellings = spelling::settle(&name, &header, &rows, options)?;

        header.columns.iter().try_for_each(|column| self.index_keys(model, column))?;

        let mut report = FileReport::new(&name, &model.name);
        header.notes.iter().for_each(|note| report.note(note.clone(), 0));
        for (index, row) in rows.iter().enumerate() {
            if index % PROGRESS_INTERVAL == 0 {
                (self.progress)(&name, index, rows.len());
            }
            self.row(&mut report, row.line, || {
                header.fits(row).map_err(RowError::Skipped)?;
                if index > 0 && index + 1 == rows.len() && header::is_totals(row) {
                    return Err(RowError::Skipped(
                        "it is taken for a row of totals; move it up if it is a record".into(),
                    ));
                }
                self.import_row(model, header.columns.iter().zip(&spellings), row)
            })?;
        }
        Ok(Report::from_iter([report]))
    }

    fn import_row<'c>(
        &self,
        model: &Model,
        columns: impl Iterator<Item = (&'c Column<'c>, &'c Spelling)>,
        row: &Row,
    ) -> Result<Imported, RowError> {
        let mut values = Record::new();
        for (column, spelling) in columns {
            let value = self.cell(column, *spelling, column.text(row))?;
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
        Ok(Imported { is_new: stored.is_none(), notes: Vec::new() })
    }

    fn by_unique_field(&self, model: &Model, values: &Record) -> Result<Option<i64>, RowError> {
        let mut filled = values.iter().filter(|(_, value)| !value.is_null());
        match filled.find(|(name, _)| model.field(name).is_some_and(|field| field.unique)) {
            Some((name, value)) => Ok(self.find_by(model, name, value.clone())?.first().copied()),
            None => Ok(None),
        }
    }
}
