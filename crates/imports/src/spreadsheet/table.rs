//! The rows of a CSV file or of a workbook's sheet, from its header on.

use std::path::Path;
use std::rc::Rc;

use csv::StringRecord;

use super::header::{self, Header, SEARCHED_ROWS};
use super::titles::Titles;
use super::{CsvOptions, workbook};
use crate::{ImportError, text_file};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: StringRecord,
    /// Its text has an odd number of quotes.
    pub(super) has_open_quote: bool,
    /// The positions, in order, of a workbook's cells that hold a number. Those are written with a point.
    pub(super) numbers: Vec<usize>,
}

impl From<text_file::Row> for Row {
    fn from(text_file::Row { line, cells, has_open_quote }: text_file::Row) -> Self {
        Self { line, cells, has_open_quote, numbers: Vec::new() }
    }
}

pub(super) struct Table<'a> {
    pub(super) header: Header<'a>,
    pub(super) rows: Vec<Row>,
}

impl<'a> Table<'a> {
    /// `languages` holds the model's titles in each language that the header may be in.
    pub(super) fn read(path: &Path, languages: &[Rc<Titles<'a>>], options: &CsvOptions) -> Result<Self, ImportError> {
        let unreadable = |cause: String| ImportError::Unreadable(format!("{} {cause}", path.display()));
        let (header, mut rows) = if workbook::is_one(path) {
            let mut sheets = workbook::sheets(path).map_err(unreadable)?;
            let tops = sheets.iter().map(|sheet| (None, sheet.rows.iter().take(SEARCHED_ROWS).cloned().collect()));
            let (chosen, mut header) = header::find(tops, languages).map_err(unreadable)?;
            let sheet = sheets.remove(chosen);
            let others = sheets.iter().filter(|other| !other.rows.is_empty());
            header
                .notes
                .extend(others.map(|it| format!("the sheet `{}` was left out: `{}` was read", it.name, sheet.name)));
            (header, sheet.rows)
        } else {
            let text = text_file::read_text(path, options.encoding.as_deref())?;
            let rows = |separator| text_file::rows(&text, separator).map(Row::from);
            let tops = SEPARATORS.map(|separator| (Some(separator), rows(separator).take(SEARCHED_ROWS).collect()));
            let (chosen, header) = header::find(tops.into_iter(), languages).map_err(unreadable)?;
            (header, rows(SEPARATORS[chosen]).collect::<Vec<_>>())
        };
        rows.retain(|row| row.line > header.row.line && row.cells != header.row.cells);
        Ok(Self { header, rows })
    }
}
