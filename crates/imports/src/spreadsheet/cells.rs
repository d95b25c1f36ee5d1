//! A cell's text as a value of its field.

use greenroom_application::{Field, FieldKind, Model};
use serde_json::Value as Json;

use super::header::{Column, Header, simplified};
use super::spelling::Spelling;
use super::table::Row;
use super::titles::Titles;
use super::{dates, numbers};
use crate::error::RowError;
use crate::{ImportError, Importer};

const TRUE_WORDS: [&str; 12] = ["true", "yes", "y", "t", "x", "1", "vrai", "oui", "wahr", "ja", "verdadero", "sí"];
const FALSE_WORDS: [&str; 10] = ["false", "no", "n", "f", "0", "faux", "non", "falsch", "nein", "falso"];
const FORMULA_ERRORS: [&str; 8] = ["#N/A", "#REF!", "#VALUE!", "#VALEUR!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

impl Importer<'_> {
    pub(super) fn cell(
        &self,
        titles: &Titles<'_>,
        column: &Column<'_>,
        spelling: Spelling,
        text: &str,
    ) -> Result<Json, RowError> {
        let field = column.field;
        if text.is_empty() {
            return Ok(Json::Null);
        }
        let damaged = |how: &str| Err(RowError::Skipped(format!("`{text}` under `{}` is {how}", column.title)));
        if FORMULA_ERRORS.contains(&text) {
            return damaged("the error of a formula");
        }
        if text == super::workbook::NO_VALUE {
            return damaged("a formula that was never computed; open the workbook and save it again");
        }
        if numbers::is_rounded(text) {
            return damaged(
                "a long number that a spreadsheet has rounded; format the column as text and fill it again",
            );
        }
        let (value, expected): (Option<Json>, _) = match field.kind {
            FieldKind::Boolean => (boolean(text).map(Json::from), "true or false"),
            FieldKind::Decimal => (numbers::read(text, spelling.decimal).map(Json::from), "a number"),
            FieldKind::Integer | FieldKind::Long => {
                let number = self.selected(titles, field, text).or_else(|| numbers::read(text, spelling.decimal));
                (number.as_deref().and_then(numbers::whole).map(Json::from), "a whole number")
            }
            FieldKind::Date | FieldKind::DateTime
                if text.parse::<f64>().is_ok_and(|days| (1e4..1e5).contains(&days)) =>
            {
                (None, "a date, but may be a spreadsheet's count of days; format the column as dates and save it again")
            }
            FieldKind::Date | FieldKind::DateTime => (dates::read(text, spelling.dates).map(Json::from), "a date"),
            FieldKind::Time => (dates::time(text).map(|time| time.to_string().into()), "a time"),
            FieldKind::Enum => return Ok(self.constant(titles, field, text).unwrap_or(text).into()),
            kind if kind.is_reference() => return self.reference(column, text),
            kind if kind.is_collection() => {
                return text.split('|').map(|item| self.reference(column, item.trim())).collect();
            }
            _ => {
                let chosen = self.selected(titles, field, text).or_else(|| self.several_selected(titles, field, text));
                return Ok(chosen.unwrap_or_else(|| text.to_owned()).into());
            }
        };
        value.ok_or_else(|| RowError::Skipped(format!("`{text}` under `{}` is not {expected}", column.title)))
    }

    /// The value of the selection's option that has this text as its value, or else as its title.
    fn selected(&self, titles: &Titles<'_>, field: &Field, text: &str) -> Option<String> {
        let options = &self.application().selection(field.selection.as_deref()?)?.options;
        let is_it = |title: &str| title.to_lowercase() == text.to_lowercase();
        let translated = || options.iter().find(|option| is_it(&titles.translated(&option.title)));
        let titled = || options.iter().find(|option| is_it(&option.title));
        let chosen = options.iter().find(|option| option.value == text).or_else(translated).or_else(titled);
        chosen.map(|option| option.value.clone())
    }

    /// A list exports a choice of several options as their titles, between commas.
    fn several_selected(&self, titles: &Titles<'_>, field: &Field, text: &str) -> Option<String> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let values = parts.iter().map(|part| self.selected(titles, field, part)).collect::<Option<Vec<_>>>()?;
        (values != parts).then(|| values.join(","))
    }

    fn constant(&self, titles: &Titles<'_>, field: &Field, text: &str) -> Option<&str> {
        let declared = self.application().enumeration(field.target.as_deref()?)?;
        let wanted = simplified(text);
        let alike = declared.items.iter().find(|item| {
            let translated = item.title.as_deref().map(|title| titles.translated(title));
            [Some(&item.name), item.value.as_ref(), item.title.as_ref(), translated.as_ref()]
                .into_iter()
                .flatten()
                .any(|name| simplified(name) == wanted)
        });
        declared.item_for(text).or(alike).map(|item| item.name.as_str())
    }

    /// Indexes the fields by which the column's cells find records.
    pub(super) fn index_keys(&self, model: &Model, column: &Column<'_>) -> Result<(), ImportError> {
        match self.application().target(column.field) {
            Some(target) => keys(column, target, "").into_iter().try_for_each(|key| self.index_by(target, key)),
            None if column.field.unique => self.index_by(model, &column.key),
            None => Ok(()),
        }
    }

    /// The first cell that refers to a record of the file's own model, and finds none so far.
    pub(super) fn missing_parent<'r>(&self, header: &Header<'_>, row: &'r Row) -> Option<&'r str> {
        header.columns.iter().find_map(|column| {
            let target = self.application().target(column.field).filter(|it| it.root == header.titles.model.root)?;
            let finds_none = |text: &&str| {
                let mut keys = keys(column, target, text).into_iter();
                keys.all(|key| self.find_by(target, key, (*text).into()).is_ok_and(|ids| ids.is_empty()))
            };
            let most = if column.field.kind.is_collection() { usize::MAX } else { 1 };
            column.text(row).splitn(most, '|').map(str::trim).filter(|text| !text.is_empty()).find(finds_none)
        })
    }

    /// Under `customer`, a cell may be a code, a name or an id, so long as it picks out one record.
    fn reference(&self, column: &Column<'_>, text: &str) -> Result<Json, RowError> {
        let Some(target) = self.application().target(column.field) else { return Ok(text.into()) };
        let keys = keys(column, target, text);
        let mut ids = Vec::new();
        for key in &keys {
            ids.extend(self.find_by(target, key, text.into())?);
        }
        ids.sort_unstable();
        ids.dedup();
        let (title, model, keys) = (&column.title, &target.name, keys.join(" or "));
        match ids.as_slice() {
            [id] => Ok((*id).into()),
            [] => Err(RowError::Skipped(format!("`{text}` under `{title}` is the {keys} of no {model}"))),
            _ => Err(RowError::Skipped(format!(
                "`{text}` under `{title}` is the {keys} of more than one {model}; head the column `{}.id`, or with another unique field",
                column.key
            ))),
        }
    }
}

fn keys<'m>(column: &Column<'m>, model: &'m Model, text: &str) -> Vec<&'m str> {
    if let Some(field) = column.found_by {
        return vec![field.name.as_str()];
    }
    let is_text = |name: &&str| {
        model
            .field(name)
            .is_some_and(|field| field.kind == FieldKind::String && field.formula.is_none() && !field.transient)
    };
    let mut keys: Vec<&str> = ["code"].into_iter().chain(model.name_field.as_deref()).filter(is_text).collect();
    keys.dedup();
    if keys.is_empty() || text.parse::<i64>().is_ok() {
        keys.push("id");
    }
    keys
}

fn boolean(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    [(true, &TRUE_WORDS[..]), (false, &FALSE_WORDS[..])]
        .into_iter()
        .find(|(_, words)| words.contains(&word.as_str()))
        .map(|(truth, _)| truth)
}
