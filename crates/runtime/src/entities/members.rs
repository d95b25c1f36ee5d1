//! What has happened to a collection since it was read or flushed. Adding a line costs the same however many there are.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};

use greenroom_values::{Value, Watcher};

use super::Entity;

pub(super) struct Members {
    owner: Weak<Entity>,
    /// As the store has them.
    known: RefCell<Vec<Value>>,
    /// The lowest position that may have changed.
    first_change: Cell<Option<usize>>,
}

impl Watcher for Members {
    fn changed(&self, from: usize) {
        self.first_change.set(Some(self.first_change.get().map_or(from, |first| first.min(from))));
        self.owner.upgrade().inspect(|owner| owner.mark());
    }
}

impl Members {
    pub fn new(owner: &Rc<Entity>, known: Vec<Value>) -> Rc<Self> {
        Rc::new(Self { owner: Rc::downgrade(owner), known: RefCell::new(known), first_change: Cell::new(None) })
    }

    pub fn follow(self: &Rc<Self>, collection: &Value) {
        let watcher: Rc<dyn Watcher> = self.clone();
        collection.watch(Rc::downgrade(&watcher));
    }

    pub fn may_differ(&self) -> bool {
        self.first_change.get().is_some()
    }

    pub fn differ_from(&self, collection: &Value) -> bool {
        let Some(from) = self.start() else { return false };
        let (known, now) = (&self.known.borrow()[from..], tail(collection, from));
        known.len() != now.len() || known.iter().zip(&now).any(|(known, now)| !known.is(now))
    }

    /// The members that may be new to it.
    pub fn unsettled(&self, collection: &Value) -> Vec<Rc<Entity>> {
        self.start().map(|from| tail(collection, from).iter().filter_map(Entity::of).collect()).unwrap_or_default()
    }

    pub fn gained(&self, collection: &Value) -> Vec<Rc<Entity>> {
        self.start().map(|from| without(&tail(collection, from), &self.known.borrow()[from..])).unwrap_or_default()
    }

    pub fn lost(&self, collection: &Value) -> Vec<Rc<Entity>> {
        let Some(from) = self.start() else { return Vec::new() };
        let gone = without(&self.known.borrow()[from..], &tail(collection, from));
        // A list may have held it twice.
        if gone.is_empty() { gone } else { without(&self.known.borrow()[from..], &tail(collection, 0)) }
    }

    /// The store now has these.
    pub fn settle(&self, collection: &Value) {
        if let Some(from) = self.start() {
            let mut known = self.known.borrow_mut();
            known.truncate(from);
            known.extend(tail(collection, from));
            self.first_change.set(None);
        }
    }

    fn start(&self) -> Option<usize> {
        Some(self.first_change.get()?.min(self.known.borrow().len()))
    }
}

fn tail(collection: &Value, from: usize) -> Vec<Value> {
    match collection.as_list() {
        Some(list) => (from..list.len()).filter_map(|position| list.get(position)).collect(),
        None => collection.items().unwrap_or_default().into_iter().skip(from).collect(),
    }
}

/// Two objects with one id are one record.
fn without(all: &[Value], others: &[Value]) -> Vec<Rc<Entity>> {
    let key = |entity: &Rc<Entity>| entity.id().ok_or(Rc::as_ptr(entity));
    let others: HashSet<_> = others.iter().filter_map(Entity::of).map(|entity| key(&entity)).collect();
    all.iter().filter_map(Entity::of).filter(|entity| !others.contains(&key(entity))).collect()
}
