//! Records as Groovy and Java see them, and the persistence context that stores what they change.
//!
//! An entity is new, managed (the context's one object for a stored record), detached (it was managed once), or an
//! overlay: the values that a form sent, over the managed entity with their id.

mod cascading;
mod coercion;
mod computed;
mod copying;
mod custom;
mod editing;
mod flushing;
mod json;
mod listeners;
mod members;
mod merging;
mod reading;
mod removing;
mod session;
mod transaction;
mod user;
mod writing;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use greenroom_application::{Field, Model};
use greenroom_source::Location;
use greenroom_store::{StoredRow, plain_json};
use greenroom_values::{HostObject, Object, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};

pub(crate) use editing::Edit;
pub(crate) use greenroom_backend::stored_id;
pub(crate) use session::Session;
pub(crate) use transaction::Transaction;
pub(crate) use writing::{Change, item_names};

use self::members::Members;
use self::session::Unit;
use crate::Record;

pub(crate) struct Entity {
    pub model: Arc<Model>,
    me: Weak<Entity>,
    id: Cell<Option<i64>>,
    /// The context that manages it, for as long as that is not cleared.
    home: RefCell<Weak<Unit>>,
    /// Whether it is in its context's queues of the same names.
    is_dirty: Cell<bool>,
    is_uncascaded: Cell<bool>,
    is_removed: Cell<bool>,
    /// A server would have read its row by now, and not only hold a proxy.
    is_loaded: Cell<bool>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    sent: Option<Rc<Record>>,
    /// What `EntityHelper.getEntity` made of an overlay. The two share the fields that the form sent.
    plain: Option<Rc<Entity>>,
    /// As it was read or last written.
    row: Option<Rc<StoredRow>>,
    /// It was made with `new`, so its collections are only what code has put there.
    is_constructed: bool,
    /// Its next flush raises its version, whatever its row holds.
    is_forced: bool,
    /// Every field read or written so far.
    slots: IndexMap<String, Slot, FxBuildHasher>,
    /// The computed fields whose body is running, which read their own stored value.
    computing: Vec<String>,
    /// Each `$attrs` that the running script has read.
    custom_maps: Vec<custom::CustomMap>,
}

#[derive(Clone)]
struct Slot {
    value: Value,
    source: Source,
    /// For a collection.
    members: Option<Rc<Members>>,
    /// The session's [`Session::epoch`] when it was filled.
    epoch: u32,
    /// The line of Java that set an overlay's field.
    place: Option<Rc<Location>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Row,
    Sent,
    /// Set since the last flush.
    Code,
}

impl Slot {
    fn is_changed(&self) -> bool {
        self.source == Source::Code || self.members.as_ref().is_some_and(|members| members.differ_from(&self.value))
    }
}

impl HostObject for Entity {
    fn class_name(&self) -> String {
        self.model.full_name.clone()
    }

    fn borrowed_class_name(&self) -> Option<&str> {
        Some(&self.model.full_name)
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
            home: RefCell::default(),
            is_dirty: Cell::new(false),
            is_uncascaded: Cell::new(false),
            is_removed: Cell::new(false),
            is_loaded: Cell::new(false),
            state: RefCell::new(state),
        })
    }

    pub fn unsaved(model: &Arc<Model>) -> Rc<Self> {
        Self::create(model, None, State { is_constructed: true, ..State::default() })
    }

    pub fn overlay(model: &Arc<Model>, sent: Rc<Record>) -> Rc<Self> {
        Self::create(model, stored_id(&sent), State { sent: Some(sent), ..State::default() })
    }

    pub fn of(value: &Value) -> Option<Rc<Self>> {
        value.data()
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

    fn row(&self) -> Option<Rc<StoredRow>> {
        self.state.borrow().row.clone()
    }

    fn is_changed(&self) -> bool {
        self.state.borrow().slots.values().any(Slot::is_changed)
    }

    /// The values that scripts have set on an overlay, as a form would send them. Lines and new records are left out.
    pub fn written_values(&self) -> Record {
        let state = self.state.borrow();
        let written = state.slots.iter().filter(|(_, slot)| slot.source == Source::Code);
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

    fn slot_value(&self, name: &str) -> Option<Value> {
        let state = self.state.borrow();
        let is_own =
            |slot: &Slot| slot.source == Source::Code && state.sent.as_ref().is_some_and(|it| it.contains_key(name));
        let shared = state.plain.as_ref().and_then(|plain| plain.slot(name)).filter(is_own);
        shared.map(|slot| slot.value).or_else(|| Some(state.slots.get(name)?.value.clone()))
    }

    /// The slots that pass the test, each with its field.
    fn slots_where(&self, test: impl Fn(&Field, &Slot) -> bool) -> Vec<(&Arc<Field>, Slot)> {
        let state = self.state.borrow();
        let slots = state.slots.iter().filter_map(|(name, slot)| Some((self.model.field(name)?, slot)));
        slots.filter(|(field, slot)| test(field, slot)).map(|(field, slot)| (field, slot.clone())).collect()
    }
}

/// The entities in a reference or in a collection.
pub(crate) fn entities_in(value: &Value) -> Vec<Rc<Entity>> {
    match Entity::of(value) {
        Some(entity) => vec![entity],
        None => value.items().unwrap_or_default().iter().filter_map(Entity::of).collect(),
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
