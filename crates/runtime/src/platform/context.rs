//! `Context` and `JsonContext`: a form's values, as a map over the overlay that `asType` gives.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use greenroom_values::{Builder, Call, Class, Error, HostObject, Map, Table, Value, items};
use serde_json::Value as Json;

use super::{on_request, with_request};
use crate::entities::{Entity, field_of};
use crate::{Context, Record, Request, Result};

pub(super) const CLASSES: Table = &[
    (CONTEXT, context),
    (JSON_CONTEXT, json_context),
    ("javax.script.Bindings", |class| class.interface().extends("Map<String, Object>")),
];

const CONTEXT: &str = "com.axelor.rpc.Context";
const JSON_CONTEXT: &str = "com.axelor.rpc.JsonContext";

pub(crate) struct JavaContext {
    pub entity: Rc<Entity>,
    /// The values without their types.
    raw: OnceCell<Map>,
    /// What earlier actions of the request gave to names that are no fields.
    given: Vec<(String, Value)>,
    parent: OnceCell<Value>,
    /// What code has put under names that are no fields.
    pub added: RefCell<Vec<(String, Value)>>,
}

impl HostObject for JavaContext {
    fn class_name(&self) -> String {
        CONTEXT.to_owned()
    }

    fn base(&self) -> Option<Value> {
        Some(self.raw().clone().into())
    }
}

/// One that is about no model, as code makes to give a script its variables.
struct PlainContext(Map);

impl HostObject for PlainContext {
    fn class_name(&self) -> String {
        CONTEXT.to_owned()
    }

    fn base(&self) -> Option<Value> {
        Some(self.0.clone().into())
    }
}

/// A record as a browser sends it, where a new one has no id.
pub(super) fn raw_map(record: &Record) -> Map {
    let value = |name: &str, json: &Json| match json {
        Json::Object(inner) => raw_map(inner).into(),
        Json::Array(items) if items.iter().all(Json::is_object) => {
            Value::list(items.iter().filter_map(Json::as_object).map(|item| raw_map(item).into()))
        }
        _ if name == "id" && json.as_i64().is_some_and(|id| id <= 0) => Value::Null,
        _ => Value::from_json(json),
    };
    record.iter().map(|(name, json)| (name.as_str(), value(name, json))).collect()
}

impl JavaContext {
    /// Null for a request that is about no record.
    pub fn of(context: &Context) -> Value {
        context.this().map(|this| Self::with(this, context.given().to_vec())).unwrap_or_default()
    }

    pub fn over(entity: &Rc<Entity>) -> Value {
        Self::with(entity, Vec::new())
    }

    fn with(entity: &Rc<Entity>, given: Vec<(String, Value)>) -> Value {
        let (raw, parent, added) = Default::default();
        Value::object(Self { entity: entity.clone(), raw, given, parent, added })
    }

    /// `new Context(values, model)`. Records among the values stay the objects that they are.
    fn from_map(request: &Request, model: &str, values: Map) -> Result<Value> {
        let (model, mut sent, mut records) = (request.model(model)?, Record::new(), Vec::new());
        for (name, value) in values.entries() {
            let name = name.to_string();
            let holds_records =
                value.items().unwrap_or_else(|| vec![value.clone()]).iter().any(|it| Entity::of(it).is_some());
            match model.field(&name) {
                Some(_) if holds_records => records.push((name, value)),
                Some(_) => drop(sent.insert(name, request.to_json(&value)?)),
                None => {}
            }
        }
        let entity = Entity::overlay(model, Rc::new(sent));
        records.into_iter().try_for_each(|(name, value)| request.set(&entity, &name, value).map(drop))?;
        let (parent, added) = Default::default();
        Ok(Value::object(Self { entity, raw: OnceCell::from(values), given: Vec::new(), parent, added }))
    }

    fn raw(&self) -> &Map {
        self.raw.get_or_init(|| {
            let sent = self.entity.sent().unwrap_or_default();
            _ = with_request(|request| {
                request.note_raw_read(&sent);
                Ok(())
            });
            let raw = raw_map(&sent);
            self.given.iter().for_each(|(name, value)| drop(raw.insert(name.as_str(), value.clone())));
            raw
        })
    }

    /// Spares converting all the lines of a large record for the sake of one name.
    fn untyped(&self, request: &Request, name: &str) -> Option<Value> {
        if let Some(raw) = self.raw.get() {
            return raw.get(name);
        }
        if let Some((_, value)) = self.given.iter().find(|(known, _)| known == name) {
            return Some(value.clone());
        }
        let only = Record::from_iter([(name.to_owned(), self.entity.sent()?.get(name)?.clone())]);
        if let Some(Json::Object(parent)) = only.get("_parent") {
            request.note_raw_read(parent);
        }
        raw_map(&only).get(name)
    }

    fn parent(&self, request: &Request) -> Result<Value> {
        if let Some(known) = self.parent.get() {
            return Ok(known.clone());
        }
        let model_named = |name: Option<&str>| request.application().model(name?);
        let parent = match self.entity.sent().as_ref().and_then(|sent| sent.get("_parent")) {
            Some(Json::Object(parent)) => model_named(parent.get("_model").and_then(Json::as_str))
                .map(|model| Self::over(&Entity::overlay(model, Rc::new(parent.clone())))),
            _ => (self.untyped(request, "_parent").and_then(|parent| parent.as_map()))
                .and_then(|parent| Some((model_named(parent.get("_model")?.as_str())?, parent)))
                .map(|(model, parent)| Self::from_map(request, &model.full_name, parent))
                .transpose()?,
        };
        Ok(self.parent.get_or_init(|| parent.unwrap_or_default()).clone())
    }

    fn json_field<'n>(&self, name: &'n str) -> Option<&'n str> {
        name.strip_prefix('$').filter(|name| self.entity.model.field(name).is_some_and(|field| field.json))
    }

    pub fn get(&self, request: &Request, name: &str) -> Result<Value> {
        if name == "parentContext" {
            return self.parent(request);
        }
        if let Some(holder) = self.json_field(name) {
            return JsonContext::of(request, &self.entity, holder);
        }
        Ok(request.get(&self.entity, name)?.or_else(|| self.untyped(request, name)).unwrap_or_default())
    }

    fn has(&self, request: &Request, name: &str) -> bool {
        name == "parentContext"
            || field_of(&self.entity.model, name).is_some()
            || self.json_field(name).is_some()
            || self.untyped(request, name).is_some()
    }

    fn put(&self, request: &Request, name: &str, value: &Value) -> Result<Value> {
        if !request.set(&self.entity, name, value.clone())? {
            self.added.borrow_mut().push((name.to_owned(), value.clone()));
        }
        Ok(self.raw().insert(name, value.clone()).unwrap_or_default())
    }
}

impl Request<'_> {
    /// There is no knowing which fields Java will read from a plain map, so all count.
    pub(super) fn note_raw_read(&self, record: &Record) {
        fn names(record: &Record) -> String {
            let outer = record.get("_parent").and_then(Json::as_object).map(names).unwrap_or_default();
            record.keys().fold(outer, |all, name| all + " " + name)
        }
        self.note_untyped_reads(record, &names(record));
    }
}

fn with_context<T>(call: &Call, work: impl FnOnce(&JavaContext, &Request) -> Result<T>) -> Result<T, Error> {
    let context = call.this_data::<JavaContext>()?;
    on_request(|request| work(&context, request))
}

fn put_all(call: &Call) -> Result<(), Error> {
    let put = |entry: Value| {
        let [name, value] = ["getKey", "getValue"].map(|part| call.runtime.call(&entry, part, &[]));
        call.on_this("put", &[name?, value?]).map(drop)
    };
    items(call.runtime, &call.runtime.call(call.value(0), "entrySet", &[])?)?.into_iter().try_for_each(put)
}

fn get_or_default(call: &Call) -> Result<Value, Error> {
    let is_there = call.on_this("containsKey", &call.arguments[..1])?.is_truthy();
    if is_there { call.on_this("get", &call.arguments[..1]) } else { Ok(call.owned(1)) }
}

fn bindings(class: Builder) -> Builder {
    class
        .extends("LinkedHashMap<String, Object>, Bindings")
        .method("Object getOrDefault(Object, Object)", get_or_default)
        .method("void putAll(Map<String, Object>)", put_all)
}

fn context(class: Builder) -> Builder {
    bindings(class)
        .methods(
            &["new(Map<String, Object>, Class<Object>)", "new(Long, Class<Object>)", "new(Class<Object>)"],
            |call| {
                let model = call.class(call.arguments.len() - 1)?;
                let values = match call.arguments.len() {
                    1 => Map::default(),
                    _ if call.takes(0, "java.lang.Long") => Map::from_iter([("id", call.owned(0))]),
                    _ => call.map(0)?,
                };
                on_request(|request| match model.name() {
                    "java.lang.Object" => Ok(Value::object(PlainContext(values))),
                    model => JavaContext::from_map(request, model, values),
                })
            },
        )
        .method("Object get(Object)", |call| match (call.str(0)?, call.this.downcast::<PlainContext>()) {
            (name, Some(plain)) => Ok(plain.0.get(name).unwrap_or_default()),
            (name, None) => with_context(call, |it, request| it.get(request, name)),
        })
        .method("boolean containsKey(Object)", |call| match (call.str(0)?, call.this.downcast::<PlainContext>()) {
            (name, Some(plain)) => Ok(plain.0.get(name).is_some()),
            (name, None) => with_context(call, |it, request| Ok(it.has(request, name))),
        })
        .method("Object put(String, Object)", |call| match (call.str(0)?, call.this.downcast::<PlainContext>()) {
            (name, Some(plain)) => Ok(plain.0.insert(name, call.owned(1)).unwrap_or_default()),
            (name, None) => with_context(call, |it, request| it.put(request, name, call.value(1))),
        })
        .method("com.axelor.rpc.Context getParent()", |call| with_context(call, JavaContext::parent))
        .method("Class<Object> getContextClass()", |call| {
            Ok(Class::new(call.this_data::<JavaContext>()?.entity.model.full_name.as_str()))
        })
        .method("Object getTarget()", |call| Ok(call.this_data::<JavaContext>()?.entity.value()))
        .method("T asType(Class<T>)", |call| {
            let (entity, wanted) = (call.this_data::<JavaContext>()?.entity.value(), call.class(0)?.name());
            if call.runtime.is_instance(&entity, wanted) {
                return Ok(entity);
            }
            Err(Error::illegal_argument(format!("Invalid type {wanted}, should be {}", entity.class_name())))
        })
}

/// The custom fields that one JSON field holds.
struct JsonContext {
    entity: Rc<Entity>,
    holder: String,
    /// The entity's own `$attrs`, whose changes it takes up by itself.
    values: Value,
}

impl HostObject for JsonContext {
    fn class_name(&self) -> String {
        JSON_CONTEXT.to_owned()
    }

    fn base(&self) -> Option<Value> {
        Some(self.values.clone())
    }
}

impl JsonContext {
    fn of(request: &Request, entity: &Rc<Entity>, holder: &str) -> Result<Value> {
        let values = request.get(entity, &format!("${holder}"))?.unwrap_or_else(|| Map::default().into());
        Ok(Value::object(Self { entity: entity.clone(), holder: holder.to_owned(), values }))
    }
}

fn json_context(class: Builder) -> Builder {
    bindings(class)
        .method("new(com.axelor.rpc.Context, com.axelor.db.mapper.Property, String)", |call| {
            let (entity, holder) =
                (call.data::<JavaContext>(0)?.entity.clone(), call.runtime.call(call.value(1), "getName", &[])?);
            let holder = holder.to_string();
            on_request(|request| {
                if request.get(&entity, &holder)?.as_ref() != Some(call.value(2)) {
                    request.set(&entity, &holder, call.owned(2))?;
                }
                JsonContext::of(request, &entity, &holder)
            })
        })
        .method("new(com.axelor.meta.db.MetaJsonRecord)", |call| {
            let record =
                Entity::of(call.non_null(0)?).ok_or_else(|| Error::class_cast(call.value(0), "com.axelor.db.Model"))?;
            on_request(|request| {
                let value = |name: &str| {
                    Ok((name.to_owned(), request.to_json(&request.get(&record, name)?.unwrap_or_default())?))
                };
                let sent = ["id", "jsonModel", "attrs"].into_iter().map(value).collect::<Result<_>>()?;
                JsonContext::of(request, &Entity::overlay(&record.model, Rc::new(sent)), "attrs")
            })
        })
        .method("Long getId()", |call| Ok(call.this_data::<JsonContext>()?.entity.id()))
        .method("String getJsonField()", |call| Ok(call.this_data::<JsonContext>()?.holder.clone()))
        .method("Class<Object> getContextClass()", |call| {
            Ok(Class::new(call.this_data::<JsonContext>()?.entity.model.full_name.as_str()))
        })
        .method("boolean hasField(String)", |call| {
            let context = call.this_data::<JsonContext>()?;
            let (name, holder) = (call.str(0)?, Some(&context.holder));
            Ok(context
                .entity
                .model
                .custom_fields()
                .any(|field| field.name == name && field.stored_in.as_ref() == holder))
        })
}
