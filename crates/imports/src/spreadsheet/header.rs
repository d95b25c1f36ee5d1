//! Finding the header, with its separator and its language: those with which most cells name fields of the model.

use std::cmp::Reverse;
use std::rc::Rc;

use greenroom_application::Field;
use greenroom_source::did_you_mean;

use super::table::Row;
use super::titles::{Titles, key_of};

const TOTALS: [&str; 7] = ["total", "totals", "grandtotal", "sum", "totalgénéral", "summe", "gesamt"];

/// How many rows of titles may come before the header.
pub(super) const SEARCHED_ROWS: usize = 20;

pub(super) struct Header<'a> {
    /// None in a workbook.
    pub(super) separator: Option<u8>,
    pub(super) titles: Rc<Titles<'a>>,
    pub(super) row: Row,
    pub(super) columns: Vec<Column<'a>>,
    pub(super) notes: Vec<String>,
}

pub(super) struct Column<'a> {
    pub(super) title: String,
    position: usize,
    /// What a record calls the field: `price`, or `attrs.color`.
    pub(super) key: String,
    pub(super) field: &'a Field,
    /// For `customer.code`, the field by which the customer is found.
    pub(super) found_by: Option<&'a Field>,
}

impl Column<'_> {
    pub(super) fn text<'r>(&self, row: &'r Row) -> &'r str {
        row.cells.get(self.position).unwrap_or_default().trim()
    }

    pub(super) fn is_missing_from(&self, row: &Row) -> bool {
        self.position >= row.cells.len()
    }

    pub(super) fn holds_number(&self, row: &Row) -> bool {
        row.numbers.binary_search(&self.position).is_ok()
    }
}

impl Header<'_> {
    /// A separator inside a value shifts every later cell, and an open quote swallows the rows below.
    pub(super) fn fits(&self, row: &Row) -> Result<(), String> {
        let (found, expected) = (row.cells.len(), self.row.cells.len());
        // A workbook's cells cannot shift.
        let Some(separator) = self.separator.map(char::from) else { return Ok(()) };
        if row.cells.iter().skip(expected).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "it has {found} cells where the header has {expected}; put quotes around a value that holds the separator"
            ));
        }
        let swallows =
            |cell: &str| cell.lines().skip(1).any(|line| line.matches(separator).count() + 1 >= expected.max(2));
        if (found < expected || row.has_open_quote) && row.cells.iter().any(swallows) {
            return Err("a quote opens here and never closes, so the lines below it were not read".to_owned());
        }
        if found == 1 && expected > 2 {
            return Err(format!("it has one cell where the header has {expected}, so it is taken for a note"));
        }
        Ok(())
    }
}

/// Whether a file's last row adds up the others.
pub(super) fn is_totals(row: &Row) -> bool {
    let label = row.cells.iter().find(|cell| !cell.trim().is_empty());
    label.is_some_and(|label| TOTALS.contains(&simplified(label).as_str()))
}

/// `readings` holds the first rows of each way to read the file: under each separator, or in each sheet. Gives the
/// index of the one that has the header. The error follows the file's name.
pub(super) fn find<'a>(
    readings: impl Iterator<Item = (Option<u8>, Vec<Row>)>,
    languages: &[Rc<Titles<'a>>],
) -> Result<(usize, Header<'a>), String> {
    let readings: Vec<_> = readings.collect();
    let candidates = readings.iter().enumerate().flat_map(|(index, (_, rows))| {
        rows.iter().flat_map(move |row| languages.iter().map(move |titles| (index, rows, row, titles)))
    });
    let scored = candidates.map(|(index, rows, row, titles)| {
        let named =
            row.cells.iter().filter(|title| !matches!(column(0, title, titles), Err(fields) if fields.is_empty()));
        // With one column, any separator reads the header. The best one splits no value.
        let split = rows.iter().filter(|other| other.cells.len() > row.cells.len()).count();
        ((Reverse(named.count()), row.line, split), index, row, titles)
    });
    let Some((_, index, row, titles)) = scored.min_by_key(|(score, ..)| *score) else {
        return Err("is empty".to_owned());
    };
    Ok((index, read(readings[index].0, row.clone(), titles)?))
}

fn read<'a>(separator: Option<u8>, row: Row, titles: &Rc<Titles<'a>>) -> Result<Header<'a>, String> {
    let model = titles.model;
    let (mut columns, mut notes) = (Vec::<Column<'_>>::new(), Vec::new());
    for (position, title) in row.cells.iter().map(str::trim).enumerate().filter(|(_, title)| !title.is_empty()) {
        let found = column(position, title, titles);
        if let Some(fields) = found.as_ref().err().filter(|fields| !fields.is_empty()) {
            let names: Vec<_> = fields.iter().map(|field| format!("`{}`", key_of(field))).collect();
            return Err(format!("has a column `{title}` that may be {}; head it with that name", names.join(" or ")));
        }
        let Ok(column) = found else {
            let hint = did_you_mean(title, model.fields().map(|field| &field.name));
            let hint = hint.map(|close| format!(" (did you mean `{close}`?)")).unwrap_or_default();
            notes.push(format!("the column `{title}` was left out: {} has no such field{hint}", model.name));
            continue;
        };
        let name_of = |field: Option<&Field>| field.map(|field| field.name.clone());
        if let Some(twin) =
            columns.iter().find(|twin| twin.key == column.key && name_of(twin.found_by) == name_of(column.found_by))
        {
            return Err(format!(
                "has two columns for `{}`: `{}` and `{title}`; remove or rename one",
                column.key, twin.title
            ));
        }
        match unimportable(column.field) {
            Some(reason) => notes.push(format!("the column `{title}` was left out: {reason}")),
            None => columns.push(column),
        }
    }
    // Ids alone would make blank records.
    if columns.iter().all(|column| column.key == "id") {
        let examples: Vec<_> =
            model.fields().filter(|field| !field.implicit).take(4).map(|field| field.name.as_str()).collect();
        let besides = if columns.is_empty() { "" } else { " other than its id" };
        return Err(format!(
            "has no header that names a field of {}{besides}; its first row should be like `{}`",
            model.name,
            examples.join(",")
        ));
    }
    Ok(Header { separator, row, columns, notes, titles: Rc::clone(titles) })
}

fn unimportable(field: &Field) -> Option<&'static str> {
    match field {
        _ if field.password => Some("the store keeps no passwords"),
        _ if field.computed.is_some() || field.formula.is_some() || field.name == "version" => {
            Some("the server works it out")
        }
        _ if field.transient => Some("it is not stored"),
        _ => None,
    }
}

/// The error holds the fields that the title may mean, if there are several.
fn column<'a>(position: usize, title: &str, titles: &Titles<'a>) -> Result<Column<'a>, Vec<&'a Field>> {
    let only = |model, title: &str| <[_; 1]>::try_from(titles.fields(model, title)).map(|[field]| field);
    let through = |(at, _): (usize, &str)| {
        let field = only(titles.model, &title[..at]).ok().filter(|field| field.kind.is_relation())?;
        let found_by = only(titles.application.target(field)?.as_ref(), &title[at + 1..]).ok()?;
        (!found_by.kind.is_relation() && found_by.stored_in.is_none()).then_some((field, Some(found_by)))
    };
    let (field, found_by) = match only(titles.model, title) {
        Ok(field) => (field, None),
        Err(none) if none.is_empty() => title.match_indices(['.', '_', ' ']).take(16).find_map(through).ok_or(none)?,
        Err(several) => return Err(several),
    };
    Ok(Column { title: title.trim().to_owned(), position, key: key_of(field), field, found_by })
}

/// Without letter case, spaces or punctuation.
pub(super) fn simplified(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
