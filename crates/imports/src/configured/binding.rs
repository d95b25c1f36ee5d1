//! From a row's variables to the record that is saved.

use std::cell::RefCell;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Value;
use greenroom_store::Record;
use serde_json::{Value as Json, json};

use super::adapters::adapt;
use super::config::{Bind, Config, Input, all};
use super::variables::Variables;
use crate::Importer;
use crate::error::RowError;

pub(super) struct Binding<'a> {
    importer: &'a Importer<'a>,
    config: &'a Config,
    binds: Vec<&'a Bind>,
    /// The binds with a check that may still run: one that needs Java for a row needs it for all.
    checked: RefCell<Vec<&'a Bind>>,
}

impl<'a> Binding<'a> {
    pub(super) fn new(importer: &'a Importer<'a>, config: &'a Config, binds: Vec<&'a Bind>) -> Self {
        let checked = all(binds.iter().copied()).into_iter().filter(|bind| bind.check.is_some()).collect();
        Self { importer, config, binds, checked: RefCell::new(checked) }
    }

    /// It has an id where the input's search finds a record.
    pub(super) fn record(
        &self,
        input: &Input,
        model: &Model,
        variables: &mut Variables<'_>,
    ) -> Result<Record, RowError> {
        self.rewrite_columns(variables)?;
        self.check(variables)?;
        let found = input.search.as_deref().map(|search| self.search(model, search, variables, Some(1))).transpose()?;
        let id = found.and_then(|ids| ids.first().copied());
        if id.is_none() && input.update {
            return Err(RowError::Skipped(format!("this file only updates, and no {} matches the row", model.name)));
        }
        self.bound(model, id, self.binds.iter().copied(), variables)
    }

    /// With both `column` and `eval`, the result replaces the cell. Each such script sees the row as it was read.
    fn rewrite_columns(&self, variables: &mut Variables<'_>) -> Result<(), RowError> {
        let mut rewritten = Vec::new();
        for bind in all(self.binds.iter().copied()) {
            let (Some(column), Some(eval)) = (&bind.column, &bind.eval) else { continue };
            if variables.has(column) {
                rewritten.push((column, variables.value_for(&bind.to, eval)?.unwrap_or_default()));
            }
        }
        rewritten.into_iter().for_each(|(column, value)| variables.set(column, value));
        Ok(())
    }

    fn check(&self, variables: &mut Variables<'_>) -> Result<(), RowError> {
        let checked = self.checked.borrow().clone();
        for (bind, check) in checked.into_iter().filter_map(|bind| Some((bind, bind.check.as_ref()?))) {
            match variables.evaluate(check)? {
                Ok(passed) if passed.is_truthy() => {}
                Ok(_) => {
                    return Err(RowError::Skipped(
                        bind.check_message.clone().unwrap_or_else(|| format!("the check on `{}` failed", bind.to)),
                    ));
                }
                Err(_) => self.checked.borrow_mut().retain(|other| !std::ptr::eq(*other, bind)),
            }
        }
        Ok(())
    }

    /// How many checks were given up because they need Java.
    pub(super) fn unrun_checks(&self) -> usize {
        all(self.binds.iter().copied()).iter().filter(|bind| bind.check.is_some()).count() - self.checked.borrow().len()
    }

    fn search(
        &self,
        model: &Model,
        search: &str,
        variables: &Variables<'_>,
        limit: Option<u64>,
    ) -> Result<Vec<i64>, RowError> {
        self.importer.find(model, search, variables.parameters(search)?, limit)
    }

    fn bound(
        &self,
        model: &Model,
        id: Option<i64>,
        binds: impl Iterator<Item = &'a Bind>,
        variables: &mut Variables<'_>,
    ) -> Result<Record, RowError> {
        let stored = id.map(|id| self.importer.records().row(model, id)).transpose()?.flatten().unwrap_or_default();
        let mut record: Record = ["id", "version"]
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), stored.get(name)?.clone())))
            .collect();
        for bind in binds {
            let custom = bind.to.strip_prefix('$').and_then(|path| path.split_once('.'));
            let Some(field) = model.field(custom.map_or(&bind.to, |(holder, _)| holder)) else {
                if let Some(value) =
                    self.applies(bind, variables)?.then(|| self.variable(bind, variables)).transpose()?.flatten()
                {
                    variables.set(&bind.to, value);
                }
                continue;
            };
            let is_kept = match id.filter(|_| bind.if_empty) {
                Some(id) if field.kind.is_collection() => {
                    !self.importer.records().members(model, id, field)?.is_empty()
                }
                Some(_) => stored.get(&field.name).is_some_and(|value| !value.is_null()),
                None => false,
            };
            // Several files may share one list of binds, each with some of its columns.
            let lacks_column = bind.column.as_ref().is_some_and(|column| !variables.has(column));
            if is_kept
                || lacks_column
                || field.password
                || ["id", "version"].contains(&field.name.as_str())
                || !self.applies(bind, variables)?
            {
                continue;
            }
            let Some(value) = self.value(field, bind, variables)? else { continue };
            if let Some((_, key)) = custom {
                let held = record.get(&field.name).or(stored.get(&field.name)).and_then(Json::as_str);
                let mut values: Record = held.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
                values.insert(key.to_owned(), value);
                record.insert(field.name.clone(), Json::Object(values).to_string().into());
            } else if field.kind.is_collection() {
                self.append(model, id, field, &mut record, value)?;
            } else if !value.is_null() || id.is_some() {
                // An empty cell leaves a new record its default.
                record.insert(field.name.clone(), value);
            }
        }
        Ok(record)
    }

    fn applies(&self, bind: &Bind, variables: &mut Variables<'_>) -> Result<bool, RowError> {
        let Some(condition) = &bind.condition else { return Ok(true) };
        Ok(variables.value_for(&bind.to, condition)?.is_some_and(|holds| holds.is_truthy()))
    }

    /// A bind to a name that is no field. With a `type`, it holds the record that its search finds.
    fn variable(&self, bind: &Bind, variables: &mut Variables<'_>) -> Result<Option<Value>, RowError> {
        let model = bind.model.as_deref().and_then(|name| self.importer.application().model(name));
        let Some((model, search)) = model.zip(bind.search.as_deref()) else { return self.source(bind, variables) };
        let found = self.search(model, search, variables, Some(1))?.pop();
        Ok(found.map(|id| self.importer.request.reference(&model.full_name, id)).transpose()?)
    }

    fn source(&self, bind: &Bind, variables: &mut Variables<'_>) -> Result<Option<Value>, RowError> {
        match (&bind.column, &bind.eval) {
            (Some(column), _) => Ok(Some(variables.get(column))),
            (None, Some(eval)) => variables.value_for(&bind.to, eval),
            (None, None) => Ok(None),
        }
    }

    /// `None` leaves the field alone.
    fn value(&self, field: &Field, bind: &'a Bind, variables: &mut Variables<'_>) -> Result<Option<Json>, RowError> {
        let is_looked_up = bind.search.is_some() || !bind.binds.is_empty();
        if field.kind.is_relation() && is_looked_up {
            return self.related(field, bind, variables);
        }
        let Some(value) = self.source(bind, variables)? else { return Ok(None) };
        if let (Some(name), Some(text)) = (&bind.adapter, value.as_str()) {
            let adapted = adapt(&self.config.adapters, name, text);
            if adapted.is_none() {
                variables.lacks_java = true;
                variables.note(format!("`{}` was left out: the adapter {name} is written in Java", bind.to));
            }
            return Ok(adapted);
        }
        Ok(Some(match value.as_str() {
            Some(_) if field.kind.is_relation() => return Ok(None),
            _ => self.importer.request.to_json(&value)?,
        }))
    }

    fn related(&self, field: &Field, bind: &'a Bind, variables: &mut Variables<'_>) -> Result<Option<Json>, RowError> {
        let Some(target) = self.importer.application().target(field) else {
            variables.note(format!("`{}` was left out: its model is not loaded", field.name));
            return Ok(None);
        };
        let only_searches = bind.binds.is_empty() || bind.column.is_some() && bind.search.is_some();
        let takes_all = field.kind == FieldKind::ManyToMany && only_searches;
        let mut ids = Vec::new();
        if let Some(search) = &bind.search {
            let parameters = variables.parameters(search)?;
            if bind.binds.is_empty() && !parameters.named.is_empty() && parameters.named.values().all(Json::is_null) {
                return Ok(None);
            }
            ids = self.importer.find(target, search, parameters, (!takes_all).then_some(1))?;
        }
        if ids.is_empty() && (bind.update || takes_all || bind.binds.is_empty()) {
            variables.note(format!("`{}` was left empty: no {} matches", field.name, target.name));
            return Ok(None);
        }
        if takes_all {
            return Ok(Some(ids.into_iter().map(|id| json!({ "id": id })).collect()));
        }
        if bind.binds.is_empty() {
            return Ok(Some(json!({ "id": ids.first() })));
        }
        let record = self.bound(target, ids.first().copied(), bind.binds.iter(), variables)?;
        Ok((!record.is_empty()).then(|| record.into()))
    }

    /// A bind adds to a collection, and takes nothing from it.
    fn append(
        &self,
        model: &Model,
        id: Option<i64>,
        field: &Field,
        record: &mut Record,
        value: Json,
    ) -> Result<(), RowError> {
        let mut items = match (record.shift_remove(&field.name), id) {
            (Some(Json::Array(items)), _) => items,
            (_, Some(id)) => {
                self.importer.records().members(model, id, field)?.into_iter().map(|id| json!({ "id": id })).collect()
            }
            _ => Vec::new(),
        };
        let added = match value {
            Json::Array(added) => added,
            Json::Null => Vec::new(),
            single => vec![single],
        };
        items.retain(|item| item["id"].is_null() || added.iter().all(|new| new["id"] != item["id"]));
        items.extend(added);
        record.insert(field.name.clone(), items.into());
        Ok(())
    }
}
