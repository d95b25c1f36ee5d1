//! From a row's variables to the record that is saved.

use std::cell::RefCell;

use greenroom_application::{Application, Field, FieldKind, JavaCall, Model};
use greenroom_script::Value;
use greenroom_store::Record;
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::adapters::adapt;
use super::config::{Bind, Config, Input, all};
use super::custom_fields::{declared, values_in};
use super::lines::Collection;
use super::variables::Variables;
use crate::error::RowError;
use crate::{ImportError, Importer};

pub(super) struct Binding<'a> {
    pub(super) importer: &'a Importer<'a>,
    /// It knows the custom fields that earlier files declared.
    application: &'a Application,
    pub(super) config: &'a Config,
    pub(super) input: &'a Input,
    pub(super) model: &'a Model,
    binds: Vec<&'a Bind>,
    /// The binds whose check was given up: one that needs Java for a row needs it for all.
    unchecked: RefCell<Vec<&'a Bind>>,
}

/// A record for the collection of one that is stored already.
pub(super) type AddedLine<'a> = (Collection<'a>, Record);

pub(super) struct Bound<'a> {
    /// It has an id where the input's search finds a record.
    pub(super) record: Record,
    pub(super) lines: Vec<AddedLine<'a>>,
}

/// What a bind has for its field.
enum Outcome {
    Value(Json),
    /// Its search was given something, and found nothing.
    NoMatch,
    /// Greenroom cannot tell, so the field is left alone.
    Unknown,
}

/// A record that binds are filling.
pub(super) struct Draft<'a> {
    model: &'a Model,
    id: Option<i64>,
    stored: Record,
    pub(super) record: Record,
}

impl Draft<'_> {
    fn held(&self, name: &str) -> Option<&Json> {
        self.record.get(name).or(self.stored.get(name))
    }
}

impl<'a> Binding<'a> {
    /// Indexes what the searches go by, since each runs once for every row.
    pub(super) fn new(
        importer: &'a Importer<'a>,
        application: &'a Application,
        config: &'a Config,
        input: &'a Input,
        model: &'a Model,
        binds: Vec<&'a Bind>,
    ) -> Result<Self, ImportError> {
        let binding = Self { importer, application, config, input, model, binds, unchecked: RefCell::default() };
        binding.index(model, input.search.as_deref(), &binding.binds)?;
        Ok(binding)
    }

    fn index(&self, model: &Model, search: Option<&str>, binds: &[&Bind]) -> Result<(), ImportError> {
        self.importer.records().index_for(model, search.unwrap_or_default())?;
        for bind in binds {
            let target = match self.field(model, bind) {
                Some(field) => self.application.target(field),
                None => bind.model.as_deref().and_then(|name| self.application.model(name)),
            };
            if let Some(target) = target {
                self.index(target, bind.search.as_deref(), &Vec::from_iter(&bind.binds))?;
            }
        }
        Ok(())
    }

    pub(super) fn field<'m>(&self, model: &'m Model, bind: &Bind) -> Option<&'m Field>
    where
        'a: 'm,
    {
        match bind.to.strip_prefix('$') {
            // Those of `data/` may not be in the store.
            Some(path) => {
                declared(self.importer.application(), model, path).or(declared(self.application, model, path))
            }
            None => model.field(&bind.to).map(|field| &**field),
        }
    }

    /// `None` where the input only updates, and finds no record. `search_call` takes the place of its search.
    pub(super) fn row(
        &self,
        search_call: Option<&JavaCall>,
        variables: &mut Variables<'_>,
    ) -> Result<Option<Bound<'a>>, RowError> {
        self.rewrite_columns(variables)?;
        let (input, model, request) = (self.input, self.model, self.importer.request);
        let id = match (search_call, &input.search) {
            (Some(call), _) => request.to_json(&request.call_for_import(call, &variables.as_map())?)?["id"].as_i64(),
            (None, Some(search)) => self.first(model, search, variables)?,
            (None, None) => None,
        };
        if id.is_none() && input.update {
            return Ok(None);
        }
        let mut lines = Vec::new();
        let record = self.bound(model, id, self.binds.iter().copied(), variables, &mut lines)?;
        Ok(Some(Bound { record, lines }))
    }

    /// With both `column` and `eval`, the result replaces the cell. Each such script sees the row as it was read, and
    /// the last bind of a column decides.
    fn rewrite_columns(&self, variables: &mut Variables<'_>) -> Result<(), RowError> {
        let mut rewritten = IndexMap::new();
        for bind in all(self.binds.iter().copied()) {
            match (&bind.column, &bind.eval) {
                (Some(column), Some(eval)) => {
                    rewritten.insert(column, variables.value_for(&bind.to, eval)?.unwrap_or_default());
                }
                (Some(column), None) => drop(rewritten.shift_remove(column)),
                (None, _) => {}
            }
        }
        rewritten.into_iter().for_each(|(column, value)| variables.set(column, value));
        Ok(())
    }

    fn check(&self, bind: &'a Bind, variables: &Variables<'_>) -> Result<(), RowError> {
        let is_given_up = || self.unchecked.borrow().iter().any(|other| std::ptr::eq(*other, bind));
        let Some(check) = bind.check.as_ref().filter(|_| !is_given_up()) else { return Ok(()) };
        match variables.evaluate(check)? {
            Ok(passed) if passed.is_truthy() => {}
            Ok(_) => {
                let usual = || format!("the check on `{}` failed", bind.to);
                return Err(RowError::Skipped(bind.check_message.clone().unwrap_or_else(usual)));
            }
            Err(_) => self.unchecked.borrow_mut().push(bind),
        }
        Ok(())
    }

    /// How many checks were given up because they need Java.
    pub(super) fn unrun_checks(&self) -> usize {
        self.unchecked.borrow().len()
    }

    pub(super) fn first(
        &self,
        model: &Model,
        search: &str,
        variables: &Variables<'_>,
    ) -> Result<Option<i64>, RowError> {
        Ok(self.importer.find(model, search, variables.parameters(search)?, Some(1))?.pop())
    }

    pub(super) fn draft(&self, model: &'a Model, id: Option<i64>) -> Result<Draft<'a>, RowError> {
        let stored = id.map(|id| self.importer.records().row(model, id)).transpose()?.flatten().unwrap_or_default();
        let identity =
            ["id", "version"].into_iter().filter_map(|name| Some((name.to_owned(), stored.get(name)?.clone())));
        Ok(Draft { model, id, record: identity.collect(), stored })
    }

    fn bound(
        &self,
        model: &'a Model,
        id: Option<i64>,
        binds: impl Iterator<Item = &'a Bind>,
        variables: &mut Variables<'_>,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<Record, RowError> {
        let mut draft = self.draft(model, id)?;
        // A later bind may yet find the record.
        let mut unmatched = IndexMap::new();
        for bind in binds {
            let Some(field) = self.field(model, bind) else {
                self.set_variable(model, bind, variables)?;
                continue;
            };
            if ["id", "version"].contains(&bind.to.as_str())
                || !bind.is_fed(&|column| variables.has(column))
                || bind.if_empty && self.is_filled(&draft, field)?
                || !self.applies(bind, variables)?
            {
                continue;
            }
            self.check(bind, variables)?;
            let value = match self.value(field, bind, variables, lines)? {
                Outcome::Value(value) if !field.password => value,
                Outcome::NoMatch => {
                    unmatched.insert(&bind.to, field);
                    Json::Null
                }
                _ => continue,
            };
            if !value.is_null() {
                unmatched.shift_remove(&bind.to);
            }
            self.set(&mut draft, field, value, lines)?;
        }
        for field in unmatched.values() {
            let target = self.application.target(field).map_or("record", |target| &target.name);
            variables.note(format!("`{}` was left empty: no {target} matches", field.name));
        }
        Ok(draft.record)
    }

    /// For `if-empty`, which spares only a record that was found.
    pub(super) fn is_filled(&self, draft: &Draft<'_>, field: &Field) -> Result<bool, RowError> {
        let Some(id) = draft.id else { return Ok(false) };
        let is_something = |value: &Json| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty());
        Ok(match &field.stored_in {
            Some(holder) => values_in(draft.held(holder)).get(&field.name).is_some_and(is_something),
            None if field.kind.is_collection() => !self.importer.records().members(draft.model, id, field)?.is_empty(),
            None => draft.held(&field.name).is_some_and(is_something),
        })
    }

    pub(super) fn applies(&self, bind: &Bind, variables: &mut Variables<'_>) -> Result<bool, RowError> {
        let Some(condition) = &bind.condition else { return Ok(true) };
        Ok(variables.value_for(&bind.to, condition)?.is_some_and(|holds| holds.is_truthy()))
    }

    /// A bind to a name that is no field, for which a server reads neither `if` nor `check`. With a `type`, the
    /// variable holds the record that its search finds.
    fn set_variable(&self, owner: &Model, bind: &Bind, variables: &mut Variables<'_>) -> Result<(), RowError> {
        if bind.to.starts_with('$') {
            variables.note(format!("`{}` was left out: {} has no such custom field", bind.to, owner.name));
            return Ok(());
        }
        let model = bind.model.as_deref().and_then(|name| self.application.model(name));
        let value = match (model.zip(bind.search.as_deref()), &bind.column, &bind.eval) {
            (Some((model, search)), ..) => {
                let found = self.first(model, search, variables)?;
                found.map(|id| self.importer.request.reference(&model.full_name, id)).transpose()?
            }
            (None, Some(column), _) => Some(variables.as_written(column)),
            (None, None, Some(eval)) => variables.value_for(&bind.to, eval)?,
            (None, None, None) => None,
        };
        variables.set(&bind.to, value.unwrap_or_default());
        Ok(())
    }

    fn value(
        &self,
        field: &Field,
        bind: &'a Bind,
        variables: &mut Variables<'_>,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<Outcome, RowError> {
        let is_nested = !bind.binds.is_empty() && (bind.column.is_some() || bind.eval.is_none());
        if field.kind.is_relation() && (bind.search.is_some() || is_nested) {
            return self.related(field, bind, variables, lines);
        }
        let value = match (&bind.column, &bind.eval) {
            (Some(column), _) => Some(variables.get(column)),
            (None, Some(eval)) => variables.value_for(&bind.to, eval)?,
            (None, None) => None,
        };
        let Some(value) = value else { return Ok(Outcome::Unknown) };
        let text = value.as_str().or(matches!(value, Value::Null).then_some(""));
        if let (Some(name), Some(text)) = (&bind.adapter, text) {
            let adapted = adapt(&self.config.adapters, name, text);
            if adapted.is_none() {
                variables.lacks_java = true;
                variables.note(format!("`{}` was left out: the adapter {name} is written in Java", bind.to));
            }
            return Ok(adapted.map_or(Outcome::Unknown, Outcome::Value));
        }
        if field.kind.is_relation() && value.as_str().is_some() {
            variables.note(format!("`{}` was left out: its bind has no `search` to find a record by", bind.to));
            return Ok(Outcome::Unknown);
        }
        Ok(Outcome::Value(self.importer.request.to_json(&value)?))
    }

    fn related(
        &self,
        field: &Field,
        bind: &'a Bind,
        variables: &mut Variables<'_>,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<Outcome, RowError> {
        let Some(target) = self.importer.application().target(field) else {
            variables.note(format!("`{}` was left out: its model is not loaded", field.name));
            return Ok(Outcome::Unknown);
        };
        let takes_all = field.kind == FieldKind::ManyToMany && bind.column.is_some() && bind.search.is_some();
        let mut ids = Vec::new();
        if let Some(search) = &bind.search {
            let parameters = variables.parameters(search)?;
            let is_blank = !parameters.named.is_empty() && parameters.named.values().all(Json::is_null);
            let awaits_java = variables.lacks_java && parameters.named.keys().any(|name| !variables.has(name));
            ids = self.importer.find(target, search, parameters, (!takes_all).then_some(1))?;
            if ids.is_empty() && (bind.update || takes_all || bind.binds.is_empty()) {
                return Ok(match (awaits_java, is_blank) {
                    (true, _) => Outcome::Unknown,
                    (false, true) => Outcome::Value(Json::Null),
                    (false, false) => Outcome::NoMatch,
                });
            }
        }
        if takes_all {
            return Ok(Outcome::Value(ids.into_iter().map(|id| json!({ "id": id })).collect()));
        }
        if bind.binds.is_empty() {
            return Ok(Outcome::Value(json!({ "id": ids.first() })));
        }
        let record = self.bound(target, ids.first().copied(), bind.binds.iter(), variables, lines)?;
        Ok(Outcome::Value(if record.values().all(Json::is_null) { Json::Null } else { record.into() }))
    }

    /// Null empties a field, whatever its default. A bind adds to a collection, and takes nothing from it.
    pub(super) fn set(
        &self,
        draft: &mut Draft<'a>,
        field: &'a Field,
        value: Json,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<(), RowError> {
        let value = match value {
            Json::Null if field.kind.is_collection() => return Ok(()),
            single @ Json::Object(_) if field.kind.is_collection() => json!([single]),
            value => value,
        };
        if let Some(holder) = &field.stored_in {
            let mut values = values_in(draft.held(holder));
            match self.importer.custom_value(field, &value)? {
                Json::Null if !values.contains_key(&field.name) => return Ok(()),
                Json::Null => drop(values.shift_remove(&field.name)),
                Json::Array(added) => drop(values.insert(field.name.clone(), extended(values.get(&field.name), added))),
                value => drop(values.insert(field.name.clone(), value)),
            }
            draft.record.insert(holder.clone(), Json::Object(values).to_string().into());
            return Ok(());
        }
        let value = match (value, draft.id.zip(self.importer.application().target(field))) {
            (Json::Array(added), Some((id, target))) if field.kind.is_collection() => {
                let collection = Collection { owner: draft.model, id, field, target };
                lines.extend(added.iter().filter_map(Json::as_object).map(|line| (collection, line.clone())));
                return Ok(());
            }
            (Json::Array(added), None) if field.kind.is_collection() => extended(draft.held(&field.name), added),
            (value, _) => value,
        };
        draft.record.insert(field.name.clone(), value);
        Ok(())
    }
}

/// A list of records with others at its end, each once.
fn extended(list: Option<&Json>, added: Vec<Json>) -> Json {
    let is_kept = |item: &&Json| item["id"].is_null() || added.iter().all(|new| new["id"] != item["id"]);
    let kept: Vec<Json> = list.and_then(Json::as_array).into_iter().flatten().filter(is_kept).cloned().collect();
    kept.into_iter().chain(added).collect()
}
