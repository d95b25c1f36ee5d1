//! `__repo__(Model).all()`, and what follows it.

use std::cell::RefCell;
use std::sync::Arc;

use greenroom_application::Model;
use greenroom_script::{HostObject, Map, Value, budget};
use greenroom_store::{Cell, Parameters, Query};

use super::Scope;
use crate::Failure;
use crate::Result;
use crate::entities::{Entity, Removal};

pub(super) struct RepositoryQuery {
    model: Arc<Model>,
    query: RefCell<Query>,
    /// After `select(…)`, the fields that each result is a map of.
    selected: RefCell<Option<Vec<String>>>,
}

impl HostObject for RepositoryQuery {
    fn class_name(&self) -> String {
        "com.axelor.db.Query".to_owned()
    }
}

impl RepositoryQuery {
    pub fn value(model: &Arc<Model>, query: Query) -> Value {
        Value::object(Self { model: model.clone(), query: RefCell::new(query), selected: RefCell::default() })
    }

    /// A limit of zero is none.
    fn page(&self, limit: Option<&Value>, offset: Option<&Value>) -> Query {
        let positive = |value: Option<&Value>| u64::try_from(value?.as_i64()?).ok().filter(|number| *number > 0);
        Query { limit: positive(limit), offset: positive(offset).unwrap_or(0), ..self.query.borrow().clone() }
    }
}

impl Scope<'_, '_> {
    /// As on the server, the methods that refine a query change it and give it back.
    pub(super) fn query_method(
        &self,
        target: &Value,
        query: &RepositoryQuery,
        name: &str,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        let request = self.request;
        match (name, arguments) {
            ("filter", [filter, positional @ ..]) => {
                let mut query = query.query.borrow_mut();
                query.filter = filter.as_str().unwrap_or_default().to_owned();
                query.parameters.positional = positional.iter().map(|value| request.parameter(value)).collect();
            }
            ("bind", [name, value]) => {
                query.query.borrow_mut().parameters.named.insert(name.to_string(), request.parameter(value));
            }
            ("bind", [Value::Map(values)]) => {
                let bound =
                    values.entries().into_iter().map(|(name, value)| (name.to_string(), request.parameter(&value)));
                query.query.borrow_mut().parameters.named.extend(bound);
            }
            ("order", [by]) => query.query.borrow_mut().order.push(by.to_string()),
            ("select", names) => drop(query.selected.replace(Some(names.iter().map(Value::to_string).collect()))),
            ("cacheable" | "autoFlush" | "readOnly" | "translate", _) => {}
            _ => return self.run_query(query, name, arguments),
        }
        Ok(Some(target.clone()))
    }

    fn run_query(&self, query: &RepositoryQuery, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let (model, records) = (&query.model, self.request.records());
        self.request.admit_query(model, &query.query.borrow())?;
        Ok(Some(match name {
            "count" => {
                self.request.flush_before_query()?;
                Value::Long(budget::timed(|| records.count(model, &query.page(None, None)))? as i64)
            }
            "fetchOne" => self.fetch(model, &query.page(Some(&1.into()), arguments.first()))?.pop().unwrap_or_default(),
            "fetch" => {
                let found = self.fetch(model, &query.page(arguments.first(), arguments.get(1)))?;
                match query.selected.borrow().as_deref() {
                    Some(paths) => {
                        Value::list(found.iter().map(|one| self.selected(one, paths)).collect::<Result<Vec<_>>>()?)
                    }
                    None => Value::list(found),
                }
            }
            "fetchStream" | "fetchSteam" => {
                Value::stream(self.fetch(model, &query.page(arguments.first(), arguments.get(1)))?)
            }
            "remove" | "delete" => {
                let ids = self.ids(model, &query.page(None, None))?;
                match name {
                    "remove" => self.request.remove_entities(model, &ids, Removal::ByEntityManager)?,
                    _ => self.request.delete_in_bulk(model, &ids)?,
                }
                Value::Long(ids.len() as i64)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn fetch(&self, model: &Arc<Model>, query: &Query) -> Result<Vec<Value>> {
        self.request.admit_query(model, query)?;
        self.ids(model, query)?.into_iter().map(|id| self.request.stored_value(model, id)).collect()
    }

    fn ids(&self, model: &Model, query: &Query) -> Result<Vec<i64>> {
        self.request.flush_before_query()?;
        let ids = budget::timed(|| self.request.records().find(model, query))?;
        budget::charge(ids.len());
        Ok(ids)
    }

    fn selected(&self, record: &Value, paths: &[String]) -> Result<Value> {
        let values = Map::default();
        for path in ["id", "version"].into_iter().chain(paths.iter().map(String::as_str)) {
            let (name, kind) = path.split_once("::").unwrap_or((path, "text"));
            if let Some(value) = self.selected_custom(record, name, kind)? {
                values.insert(name, value);
                continue;
            }
            let value = path.split('.').try_fold(record.clone(), |value, name| match Entity::of(&value) {
                Some(entity) => self.request.get(&entity, name).map(Option::unwrap_or_default),
                None => Ok(Value::Null),
            })?;
            values.insert(path, value);
        }
        Ok(values.into())
    }

    /// The database reads `attrs.size` as text, and `attrs.size::integer` as that type. `None` for any other path.
    fn selected_custom(&self, record: &Value, path: &str, kind: &str) -> Result<Option<Value>> {
        let (Some(entity), Some((holder, keys))) = (Entity::of(record), path.split_once('.')) else { return Ok(None) };
        if !entity.model.field(holder).is_some_and(|field| field.json) {
            return Ok(None);
        }
        let kind = match kind {
            "long" => "integer",
            "text" | "integer" | "decimal" | "boolean" => kind,
            _ => return Err(Failure::Thrown(format!("`{kind}` is not a type that a custom field can be read as"))),
        };
        // The statement below bypasses the entity, whose reads are what rights are checked on.
        self.request.get(&entity, holder)?;
        let (model, keys) = (&entity.model.full_name, keys.replace('\'', "''").replace('.', "', '"));
        let statement = format!("json_extract_{kind}(self.{holder}, '{keys}') FROM {model} self WHERE self.id = ?1");
        let parameters = Parameters { positional: vec![entity.id().into()], ..Parameters::default() };
        Ok(Some(match self.request.records().select(&statement, &parameters, None)?.concat().pop() {
            Some(Cell::Value(value)) => value,
            _ => Value::Null,
        }))
    }
}
