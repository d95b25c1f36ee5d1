//! What the server and its database refuse to store.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Decimal;
use serde_json::Value as Json;

use super::models::has_plain_key;
use super::{Mode, columns, is_stored};
use crate::coercion::{decimal, text_of};
use crate::rows::{Key, Row, id_of};
use crate::{FieldProblem, Parameters, Query, Records, StoreError};

impl Records<'_> {
    /// Only changed fields are checked: on a server the others have passed already, and here they may be starting data.
    pub(super) fn check(&self, model: &Model, before: Option<&Row>, row: &Row, mode: Mode) -> Result<(), StoreError> {
        if mode == Mode::Overlay {
            return Ok(());
        }
        let changed = |name: &str| before.is_none_or(|before| before.fields.get(name) != row.fields.get(name));
        let mut problems = Vec::new();
        for field in model.fields().filter(|field| is_stored(field) && changed(&field.name)) {
            let complaint = match row.fields.get(&field.name) {
                _ if mode == Mode::Copy => None,
                Some(value) => bounds_complaint(field, value).or_else(|| columns::complaint(field, value)),
                None => (mode == Mode::Request && needs_value(field)).then(|| "is required".to_owned()),
            };
            problems.extend(complaint.map(|complaint| FieldProblem::new(&field.name, complaint)));
        }
        problems.extend(self.duplicates(model, row, changed)?);
        if problems.is_empty() { Ok(()) } else { Err(StoreError::Invalid { model: model.full_name.clone(), problems }) }
    }

    pub(crate) fn duplicates(
        &self,
        model: &Model,
        row: &Row,
        changed: impl Fn(&str) -> bool,
    ) -> Result<Vec<FieldProblem>, StoreError> {
        let single = model.fields().filter(|field| field.unique).map(|field| std::slice::from_ref(&field.name));
        let mut problems = Vec::new();
        for names in single.chain(model.unique_constraints.iter().map(Vec::as_slice)) {
            // As in SQL, a null equals nothing.
            if !names.iter().all(|name| row.fields.contains_key(name)) || !names.iter().any(|name| changed(name)) {
                continue;
            }
            let Some(twin) = self.twin(model, row, names)? else { continue };
            let Some((first, others)) = names.split_first() else { continue };
            let value = &row.fields[first];
            let shown = id_of(value).map_or_else(|| text_of(value), |id| id.to_string());
            let company: String =
                others.iter().map(|name| format!(" with the same `{name}`")).collect::<Vec<_>>().join(" and");
            problems.push(FieldProblem::new(
                first,
                format!("must be unique, and {} {twin} has `{shown}`{company}", model.name),
            ));
        }
        Ok(problems)
    }

    /// Another record that has the row's values in these fields.
    fn twin(&self, model: &Model, row: &Row, names: &[String]) -> Result<Option<i64>, StoreError> {
        let root = self.root(model);
        let scope = if names.iter().all(|name| root.field(name).is_some()) { root } else { model };
        let ids = if let [name] = names
            && scope.field(name).is_some_and(|field| has_plain_key(field))
            && let Some(key) = Key::of(&row.fields[name])
        {
            self.ids_by_key(scope, name, key)?
        } else if names.iter().all(|name| scope.field(name).is_some_and(|field| !field.kind.is_collection())) {
            let filter = names.iter().map(|name| format!("self.{name} = ?")).collect::<Vec<_>>().join(" AND ");
            let positional = names.iter().map(|name| row.fields[name].clone()).collect();
            let parameters = Parameters { positional, ..Parameters::default() };
            self.find(scope, &Query { filter, parameters, limit: Some(2), ..Query::default() })?
        } else {
            Vec::new()
        };
        Ok(ids.into_iter().find(|id| *id != row.id))
    }
}

/// A number or a boolean that reads null as zero always has one.
pub(crate) fn needs_value(field: &Field) -> bool {
    (field.required || field.not_null)
        && field.nullable
        && field.insertable
        && field.computed.is_none()
        && !field.kind.is_collection()
}

pub(super) fn bounds_complaint(field: &Field, value: &Json) -> Option<String> {
    if field.min.is_none() && field.max.is_none() {
        return None;
    }
    let (measure, unit) = match field.kind {
        FieldKind::String => (Decimal::from(value.as_str()?.encode_utf16().count() as i64), " characters long"),
        FieldKind::Integer | FieldKind::Long | FieldKind::Decimal => (decimal(value)?, ""),
        _ => return None,
    };
    let bound = |written: &Option<String>| written.as_deref()?.trim().parse::<Decimal>().ok();
    if let Some(min) = bound(&field.min).filter(|min| measure < *min) {
        return Some(format!("must be at least {min}{unit}, not {}", measure.to_plain_string()));
    }
    let max = bound(&field.max).filter(|max| measure > *max)?;
    Some(format!("must be at most {max}{unit}, not {}", measure.to_plain_string()))
}
