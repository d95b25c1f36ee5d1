//! Finding the separator and the header: those with which most cells name fields of the model.

use std::cmp::Reverse;

use greenroom_application::{Application, Field, Model};
use greenroom_source::did_you_mean;

use crate::text_file::{Row, rows};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

const TOTALS: [&str; 7] = ["total", "totals", "grandtotal", "sum", "totalgénéral", "summe", "gesamt"];

/// How many rows of titles may stand above the header.
const SEARCHED_ROWS: usize = 20;

pub(super) struct Header<'a> {
    pub(super) separator: u8,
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
}

impl Header<'_> {
    /// A separator inside a value shifts every later cell, and an open quote swallows the rows below.
    pub(super) fn fits(&self, row: &Row) -> Result<(), String> {
        let (found, expected) = (row.cells.len(), self.row.cells.len());
        if row.cells.iter().skip(expected).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "it has {found} cells where the header has {expected}; put quotes around a value that holds the separator"
            ));
        }
        let separator = char::from(self.separator);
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

/// The error follows the file's name.
pub(super) fn find<'a>(text: &str, model: &'a Model, application: &'a Application) -> Result<Header<'a>, String> {
    let candidates = SEPARATORS
        .into_iter()
        .flat_map(|separator| rows(text, separator).take(SEARCHED_ROWS).map(move |row| (separator, row)));
    let scored = candidates.map(|(separator, row)| {
        let named = row.cells.iter().filter(|title| column(0, title, model, application).is_some()).count();
        // With one column, any separator reads the header. The best one splits no value.
        let split =
            rows(text, separator).take(SEARCHED_ROWS).filter(|other| other.cells.len() > row.cells.len()).count();
        ((Reverse(named), row.line, split), separator, row)
    });
    let Some(((Reverse(named), ..), separator, row)) = scored.min_by_key(|(score, ..)| *score) else {
        return Err("is empty".to_owned());
    };
    if named == 0 {
        let examples: Vec<_> =
            model.fields().filter(|field| !field.implicit).take(4).map(|field| field.name.as_str()).collect();
        return Err(format!(
            "has no header that names a field of {}; its first row should be like `{}`",
            model.name,
            examples.join(",")
        ));
    }

    let (mut columns, mut notes) = (Vec::<Column<'_>>::new(), Vec::new());
    for (position, title) in row.cells.iter().map(str::trim).enumerate().filter(|(_, title)| !title.is_empty()) {
        let Some(column) = column(position, title, model, application) else {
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
    Ok(Header { separator, row, columns, notes })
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

fn column<'a>(position: usize, title: &str, model: &'a Model, application: &'a Application) -> Option<Column<'a>> {
    let through = |(at, _): (usize, &str)| {
        let field = field_titled(model, &title[..at]).filter(|field| field.kind.is_relation())?;
        let found_by = field_titled(application.target(field)?, &title[at..])?;
        (!found_by.kind.is_relation() && found_by.stored_in.is_none()).then_some((field, Some(found_by)))
    };
    let direct = field_titled(model, title).map(|field| (field, None));
    let (field, found_by) = direct.or_else(|| title.match_indices(['.', '_', ' ']).take(16).find_map(through))?;
    Some(Column { title: title.trim().to_owned(), position, key: key_of(field), field, found_by })
}

fn key_of(field: &Field) -> String {
    match &field.stored_in {
        Some(holder) if !field.name.contains('.') => format!("{holder}.{}", field.name),
        _ => field.name.clone(),
    }
}

/// By name, and else by the title that forms show if only one field has it.
fn field_titled<'a>(model: &'a Model, title: &str) -> Option<&'a Field> {
    let wanted = simplified(title);
    if wanted.is_empty() {
        return None;
    }
    let fields = || model.fields().chain(model.custom_fields());
    let named = || fields().find(|field| simplified(&field.name) == wanted || simplified(&key_of(field)) == wanted);
    let titled = || {
        let mut titled =
            fields().filter(|field| field.title.as_deref().is_some_and(|title| simplified(title) == wanted));
        titled.next().filter(|_| titled.next().is_none())
    };
    model.field(title.trim()).or_else(named).or_else(titled).map(|field| &**field)
}

/// Without letter case, spaces or punctuation.
pub(super) fn simplified(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
