//! The platform's `Query`: one filter on `self`, an order and a page.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Model;
use greenroom_store::{self as store, Parameters, parameter_names};
use greenroom_values::{Builder, Call, Error, Result, Table, Value, budget};
use indexmap::IndexMap;

use super::{hash_map, model_at, persisting};
use crate::entities::{Entity, entities_in};
use crate::{Context, Failure, Record, Request};

const QUERY: &str = "com.axelor.db.Query";
const SELECTOR: &str = "com.axelor.db.Query.Selector";

pub(super) const CLASSES: Table = &[("com.axelor.db.Query<T>", query), (SELECTOR, selector)];

struct Query {
    model: Arc<Model>,
    filter: RefCell<Option<String>>,
    /// They are read when it runs, by when a new entity may have its id.
    positional: RefCell<Vec<Value>>,
    named: RefCell<Option<IndexMap<String, Value>>>,
    order: RefCell<Vec<String>>,
    flushes: Cell<bool>,
}

/// After `select(…)`, the paths that each result has.
struct Selector(Rc<Query>, Vec<String>);

pub(super) fn of(model: Arc<Model>) -> Value {
    let (filter, positional, named, order) = Default::default();
    Value::native(QUERY, Query { model, filter, positional, named, order, flushes: Cell::new(true) })
}

/// As on the server, the methods that refine a query change it and give it back.
fn refined(call: &Call, refine: impl FnOnce(&Query) -> Result<()>) -> Result<Value> {
    refine(&*call.this_data::<Query>()?).map(|()| call.this.clone())
}

fn query(class: Builder) -> Builder {
    class
        .methods(&["new(java.lang.Class<T>)", "static com.axelor.db.Query<T> of(java.lang.Class<T>)"], |call| {
            Ok(of(model_at(call, 0)?))
        })
        .methods(&["com.axelor.db.Query<T> filter(String)", "com.axelor.db.Query<T> filter(String, Object...)"], filter)
        .methods(
            &["com.axelor.db.Query<T> bind(String, Object)", "com.axelor.db.Query<T> bind(Map<String, Object>)"],
            |call| {
                let entries = match call.value(0) {
                    name if call.has(1) => vec![(name.clone(), call.owned(1))],
                    Value::Null => Vec::new(),
                    _ => call.map(0)?.pairs(call.runtime)?,
                };
                let entries = entries.into_iter().map(|(name, value)| (name.to_string(), value));
                refined(call, |query| {
                    query.named.borrow_mut().get_or_insert_default().extend(entries);
                    Ok(())
                })
            },
        )
        .method("com.axelor.db.Query<T> order(String)", |call| {
            refined(call, |query| call.str(0).map(|by| query.order.borrow_mut().push(by.trim().to_owned())))
        })
        .method("com.axelor.db.Query<T> autoFlush(boolean)", |call| {
            refined(call, |query| call.bool(0).map(|flushes| query.flushes.set(flushes)))
        })
        .methods(
            &[
                "com.axelor.db.Query<T> cacheable()",
                "com.axelor.db.Query<T> cacheable(boolean)",
                "com.axelor.db.Query<T> readOnly()",
                "com.axelor.db.Query<T> translate()",
                "com.axelor.db.Query<T> translate(boolean)",
            ],
            |call| Ok(call.this.clone()),
        )
        .methods(&["List<T> fetch()", "List<T> fetch(int)", "List<T> fetch(int, int)"], |call| {
            fetch(call).map(Value::list)
        })
        .methods(
            &[
                "Stream<T> fetchStream()",
                "Stream<T> fetchStream(int)",
                "Stream<T> fetchStream(int, int)",
                "Stream<T> fetchSteam()",
            ],
            |call| fetch(call).map(Value::stream),
        )
        .methods(&["T fetchOne()", "T fetchOne(int)"], |call| {
            let query = call.this_data::<Query>()?;
            persisting(|request| query.fetch(request, &1.into(), call.value(0)))
                .map(|mut found| found.pop().unwrap_or_default())
        })
        .method("long count()", |call| {
            let query = call.this_data::<Query>()?;
            persisting(|request| {
                let stored = query.prepared(request)?;
                Ok(budget::timed(|| request.records().count(&query.model, &stored))? as i64)
            })
        })
        .method("Query.Selector select(String...)", |call| {
            let paths = call.items(0)?.iter().map(Value::to_string).collect();
            Ok(Value::native(SELECTOR, Selector(call.this_data()?, paths)))
        })
        .method("long remove()", |call| {
            let found = entities_in(&Value::list(fetch(call)?));
            persisting(|request| request.remove_entities(&found)).map(|()| found.len() as i64)
        })
        .method("int delete()", |call| {
            let query = call.this_data::<Query>()?;
            persisting(|request| {
                let ids = query.ids(request, &Value::Null, &Value::Null)?;
                request.write_in_bulk(|| request.records().delete_alone(&query.model, &ids)).map(|()| ids.len() as i32)
            })
        })
        .methods(&["int update(String, Object)", "int update(String, Object, com.axelor.auth.db.User)"], |call| {
            update(call, vec![(call.owned(0), call.owned(1))], call.value(2))
        })
        .methods(
            &["int update(Map<String, Object>)", "int update(Map<String, Object>, com.axelor.auth.db.User)"],
            |call| update(call, call.map(0)?.entries(), call.value(1)),
        )
        .method("String toString()", |call| {
            let query = call.this_data::<Query>()?;
            let filter = query.filter.borrow().as_ref().map(|filter| format!(" WHERE {filter}")).unwrap_or_default();
            Ok(format!("SELECT self FROM {} self{filter}", query.model.name))
        })
}

fn filter(call: &Call) -> Result<Value> {
    let text = call.optional_str(0)?.filter(|text| !text.trim().is_empty());
    let is_java = greenroom_java::Machine::of(call.runtime)?.place().is_some();
    refined(call, |query| {
        if is_java && text.is_none() {
            return Err(Error::illegal_argument("filter string is required."));
        }
        if query.filter.replace(text.map(str::to_owned)).is_some() && is_java {
            return Err(Error::illegal_state("Query is already filtered."));
        }
        // A lone null is passed as the array itself.
        let is_lone_null = call.has(1) && call.value(1).is_null();
        query.positional.replace(if is_lone_null {
            vec![Value::Null]
        } else {
            call.value(1).items().unwrap_or_default()
        });
        Ok(())
    })
}

fn fetch(call: &Call) -> Result<Vec<Value>> {
    let query = call.this_data::<Query>()?;
    persisting(|request| query.fetch(request, call.value(0), call.value(1)))
}

/// Only the records that have another value count. With a user, they get a new version and that user's stamp.
fn update(call: &Call, values: Vec<(Value, Value)>, user: &Value) -> Result<i32> {
    let query = call.this_data::<Query>()?;
    persisting(|request| {
        let (records, model, mut count) = (request.records(), &query.model, 0);
        let named = |(name, value): &(Value, Value)| {
            (name.to_string().trim_start_matches("self.").to_owned(), request.parameter(value))
        };
        let values: Record = values.iter().map(named).collect();
        if let Some(name) = values.keys().find(|name| model.field(name).is_none()) {
            return Err(Failure::Thrown(format!("{} has no field `{name}`", model.name)));
        }
        let stamps = [("updatedBy".into(), user.clone()), ("updatedOn".into(), request.setting.now.datetime().into())];
        let stamps = stamps.iter().filter(|_| !user.is_null()).map(named);
        let stamped: Record = values.clone().into_iter().chain(stamps).collect();
        let ids = query.ids(request, &Value::Null, &Value::Null)?;
        request.write_in_bulk(|| {
            let mut writes = Vec::new();
            for id in ids {
                let Some(row) = records.stored_row(model, id)? else { continue };
                if !records.differing(model, &row, &values)?.is_empty() {
                    writes.extend(records.update_in_bulk(model, id, &stamped, !user.is_null())?);
                    count += 1;
                }
            }
            Ok(writes)
        })?;
        Ok(count)
    })
}

impl Query {
    /// After the flush that it needs.
    fn prepared(&self, request: &Request) -> crate::Result<store::Query> {
        if self.flushes.get() {
            request.flush_before_query(|| {
                Ok(Some(request.records().footprint(&self.model, &self.bound(request)?)?.models))
            })?;
        }
        let bound = self.bound(request)?;
        request.derive_records(std::slice::from_ref(&self.model.full_name), &bound.filter, &bound.parameters)?;
        request.admit_query(&self.model, &bound).map(|()| bound)
    }

    fn bound(&self, request: &Request) -> crate::Result<store::Query> {
        let filter = self.filter.borrow().clone().unwrap_or_default();
        let positional = self.positional.borrow().iter().map(|value| request.parameter(value)).collect();
        let (values, mut named) = (self.named.borrow().clone(), Record::new());
        for name in parameter_names(&filter) {
            let value = match &values {
                Some(values) => named_value(request, values, &name)?,
                None => continue,
            };
            named.insert(name, request.parameter(&value));
        }
        Ok(store::Query {
            filter,
            parameters: Parameters { positional, named },
            order: self.order.borrow().clone(),
            ..Default::default()
        })
    }

    /// A limit of zero is none.
    fn ids(&self, request: &Request, limit: &Value, offset: &Value) -> crate::Result<Vec<i64>> {
        let positive = |value: &Value| u64::try_from(value.as_i64()?).ok().filter(|number| *number > 0);
        let query =
            store::Query { limit: positive(limit), offset: positive(offset).unwrap_or(0), ..self.prepared(request)? };
        let ids = budget::timed(|| request.records().find(&self.model, &query))?;
        budget::charge(ids.len());
        Ok(ids)
    }

    fn fetch(&self, request: &Request, limit: &Value, offset: &Value) -> crate::Result<Vec<Value>> {
        self.ids(request, limit, offset)?.into_iter().map(|id| request.found_value(&self.model, id)).collect()
    }
}

/// A name that was not bound is one of the server's, such as `__date__`, or null. `:a$b` stands for `a.b`.
pub(super) fn named_value(request: &Request, values: &IndexMap<String, Value>, name: &str) -> crate::Result<Value> {
    if let Some(value) = values.get(name) {
        return Ok(value.clone());
    }
    let (first, rest) = name.split_once('$').unwrap_or((name, ""));
    let start = match values.get(first) {
        None if first.starts_with("__") => request.groovy(&Context::default(), first)?,
        value => value.cloned().unwrap_or_default(),
    };
    follow(request, start, rest.split('$').filter(|name| !name.is_empty()))
}

fn follow<'n>(request: &Request, start: Value, mut names: impl Iterator<Item = &'n str>) -> crate::Result<Value> {
    names.try_fold(start, |value, name| match Entity::of(&value) {
        Some(entity) => request.get(&entity, name).map(Option::unwrap_or_default),
        None => Ok(value.as_map().and_then(|map| map.get(name)).unwrap_or_default()),
    })
}

fn selector(class: Builder) -> Builder {
    class
        .methods(&["List<Map> fetch(int, int)", "List<Map> fetch(int)", "List<Map> fetch()"], |call| {
            selected(call, true)
        })
        .method("List<List> values(int, int)", |call| selected(call, false))
}

fn selected(call: &Call, as_maps: bool) -> Result<Value> {
    let selector = call.this_data::<Selector>()?;
    let Selector(query, paths) = &*selector;
    persisting(|request| {
        let mut rows = Vec::new();
        for record in query.fetch(request, call.value(0), call.value(1))? {
            let mut row = Vec::new();
            for path in ["id", "version"].into_iter().chain(paths.iter().map(String::as_str)) {
                let (name, kind) = path.split_once("::").unwrap_or((path, "text"));
                let value = match selected_custom(request, &record, name, kind)? {
                    Some(value) => value,
                    None => follow(request, record.clone(), name.split('.'))?,
                };
                let is_java = request.machine().place().is_some();
                row.push((name.to_owned(), if as_maps && is_java { compact(request, value)? } else { value }));
            }
            rows.push(if as_maps { hash_map(row) } else { Value::list(row.into_iter().map(|(_, value)| value)) });
        }
        Ok(Value::list(rows))
    })
}

/// A record as its id, its version and its name.
fn compact(request: &Request, value: Value) -> crate::Result<Value> {
    if let Some(items) = value.items() {
        return items
            .into_iter()
            .map(|item| compact(request, item))
            .collect::<crate::Result<Vec<_>>>()
            .map(Value::list);
    }
    let Some(entity) = Entity::of(&value) else { return Ok(value) };
    let name = entity.model.name_field.as_deref().map(|name| (name, name));
    let entries = [("id", "id"), ("$version", "version")].into_iter().chain(name);
    let entries = entries.map(|(key, name)| Ok((key.to_owned(), request.get(&entity, name)?.unwrap_or_default())));
    entries.collect::<crate::Result<Vec<_>>>().map(hash_map)
}

/// The database reads `attrs.size` as text, and `attrs.size::integer` as that type. `None` for any other path.
fn selected_custom(request: &Request, record: &Value, path: &str, kind: &str) -> crate::Result<Option<Value>> {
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
    request.get(&entity, holder)?;
    let (model, keys) = (&entity.model.full_name, keys.replace('\'', "''").replace('.', "', '"));
    let statement = format!("json_extract_{kind}(self.{holder}, '{keys}') FROM {model} self WHERE self.id = ?1");
    let parameters = Parameters { positional: vec![entity.id().into()], ..Parameters::default() };
    Ok(Some(match request.records().select(&statement, &parameters, None)?.concat().pop() {
        Some(store::Cell::Value(value)) => value,
        _ => Value::Null,
    }))
}
