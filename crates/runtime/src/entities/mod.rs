//! Records as scripts see them.
//!
//! An entity is a stored row, a new instance, or an overlay: the values that a form sent, over the row with their id.

mod coercion;
mod computed;
mod copying;
mod custom;
mod json;
mod reading;
mod removing;
mod saving;
mod session;
mod transaction;
mod user;
mod writing;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use greenroom_application::{Field, Model};
use greenroom_script::{HostObject, Object, Value};
use greenroom_store::plain_json;
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

pub(crate) use greenroom_backend::stored_id;
pub(crate) use removing::Removal;
pub(crate) use session::Session;
pub(crate) use transaction::Transaction;

use crate::Record;

pub(crate) struct Entity {
    pub model: Arc<Model>,
    me: Weak<Entity>,
    id: Cell<Option<i64>>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    sent: Option<Rc<Record>>,
    /// The stored row, or the model's defaults, as of `generation`.
    row: Option<Rc<Record>>,
    generation: u64,
    /// Every field read or written so far, so that a script which changes a line finds it changed.
    slots: IndexMap<String, Slot>,
    /// Lines added to a stored collection that has not been read, so that adding and saving one does not read them all.
    added: IndexMap<String, Vec<Value>>,
    /// The computed fields whose body is running, which read their own stored value.
    computing: Vec<String>,
    /// Each `$attrs` that the running script has read.
    custom_maps: Vec<custom::CustomMap>,
    /// A script has set one of its fields since it was last flushed.
    is_dirty: bool,
}

#[derive(Clone)]
struct Slot {
    value: Value,
    source: Source,
    /// A collection's members when it was first read.
    members: Option<Vec<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Row,
    /// Sent by the form, or else kept although the store reads otherwise.
    Sent,
    Script,
}

impl Slot {
    fn is_changed(&self) -> bool {
        self.source == Source::Script || (self.members.is_some() && self.members != self.value.items())
    }
}

impl HostObject for Entity {
    fn class_name(&self) -> String {
        self.model.full_name.clone()
    }

    fn identity(&self) -> Option<(String, i64)> {
        Some((self.model.root.clone(), self.id()?))
    }
}

impl Entity {
    fn create(model: &Arc<Model>, id: Option<i64>, state: State) -> Rc<Self> {
        Rc::new_cyclic(|me| Self {
            model: model.clone(),
            me: me.clone(),
            id: Cell::new(id),
            state: RefCell::new(state),
        })
    }

    pub fn unsaved(model: &Arc<Model>) -> Rc<Self> {
        Self::create(model, None, State::default())
    }

    pub fn overlay(model: &Arc<Model>, sent: Rc<Record>) -> Rc<Self> {
        Self::create(model, stored_id(&sent), State { sent: Some(sent), ..State::default() })
    }

    pub fn of(value: &Value) -> Option<Rc<Self>> {
        value.downcast::<Self>()?.me.upgrade()
    }

    pub fn of_object(object: &Object) -> Option<Rc<Self>> {
        object.downcast::<Self>()?.me.upgrade()
    }

    pub fn id(&self) -> Option<i64> {
        self.id.get()
    }

    pub fn sent(&self) -> Option<Rc<Record>> {
        self.state.borrow().sent.clone()
    }

    pub fn value(self: &Rc<Self>) -> Value {
        Value::Object(Object::from(self.clone()))
    }

    fn is_changed(&self) -> bool {
        let state = self.state.borrow();
        !state.added.is_empty() || state.slots.values().any(Slot::is_changed)
    }

    /// The values that scripts have set on an overlay, as a form would send them. Lines and new records are left out.
    pub fn written_values(&self) -> Record {
        let state = self.state.borrow();
        let written = state.slots.iter().filter(|(_, slot)| slot.source == Source::Script);
        let values = written.filter_map(|(name, Slot { value, .. })| {
            let json = match self.model.field(name).filter(|field| !field.kind.is_collection())? {
                _ if value.is_null() => Json::Null,
                field if field.json => custom_values(&plain_json(value)).into(),
                field if field.kind.is_reference() => json!({ "id": Self::of(value)?.id()? }),
                _ => plain_json(value),
            };
            Some((name.clone(), json))
        });
        values.collect()
    }

    fn slot(&self, name: &str) -> Option<Slot> {
        self.state.borrow().slots.get(name).cloned()
    }
}

/// A real or a custom field.
pub(crate) fn field_of<'m>(model: &'m Model, name: &str) -> Option<&'m Arc<Field>> {
    model.field(name).or_else(|| model.custom_field(name))
}

/// `name`, or `attrs.name` for a custom field.
pub(crate) fn field_key(field: &Field) -> String {
    field.stored_in.as_ref().map_or_else(|| field.name.clone(), |holder| format!("{holder}.{}", field.name))
}

/// What a JSON field such as `attrs` holds.
pub(crate) fn custom_values(json: &Json) -> Record {
    match json {
        Json::Object(values) => values.clone(),
        Json::String(text) => serde_json::from_str(text).unwrap_or_default(),
        _ => Record::new(),
    }
}
