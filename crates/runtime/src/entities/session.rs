//! The entities that one request has loaded.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use super::Entity;
use super::removing::Removals;
use crate::rights::ReadLog;

/// Shared by all requests, since an entity may outlive the one that loaded it.
static GENERATIONS: AtomicU64 = AtomicU64::new(1);

#[derive(Default)]
pub(crate) struct Session {
    /// Changes whenever the store may have. An entity of another generation reads its row again.
    generation: Generation,
    /// One object per stored record, so that a script sees its own changes by whatever path it comes back.
    loaded: RefCell<HashMap<(String, i64), Rc<Entity>>>,
    /// Entities that hold others. An order and its lines hold each other, so they are emptied when the request ends.
    linked: RefCell<Vec<Weak<Entity>>>,
    pub read_log: ReadLog,
    /// The entities that a script has set a field of since the last flush.
    pub(super) dirty: RefCell<VecDeque<Weak<Entity>>>,
    /// What is to be deleted at the next flush.
    pub(super) removals: RefCell<Removals>,
    /// The entities whose `$attrs` the running script has read.
    pub(super) custom_map_owners: RefCell<Vec<Rc<Entity>>>,
    /// An action-script has changed entities without a transaction, and a later one of the request will flush them.
    pub(super) is_unflushed: Cell<bool>,
}

struct Generation(Cell<u64>);

impl Default for Generation {
    fn default() -> Self {
        Self(Cell::new(next_generation()))
    }
}

fn next_generation() -> u64 {
    GENERATIONS.fetch_add(1, Ordering::Relaxed)
}

impl Session {
    pub fn store_changed(&self) {
        self.generation.0.set(next_generation());
    }

    /// Between scripts: what one changed and did not save is forgotten.
    pub fn start_afresh(&self) {
        self.store_changed();
        self.read_log.clear();
        if self.is_unflushed.get() {
            return;
        }
        self.removals.take();
        for entity in self.dirty.take().iter().filter_map(Weak::upgrade) {
            entity.state.borrow_mut().is_dirty = false;
        }
        let loaded = self.loaded.take();
        loaded.values().for_each(|entity| entity.forget());
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation.0.get()
    }

    pub(super) fn find(&self, root: &str, id: i64) -> Option<Rc<Entity>> {
        self.loaded.borrow().get(&(root.to_owned(), id)).cloned()
    }

    /// Whether this is the stored record itself, and not a new one or a form's overlay on it.
    pub(super) fn manages(&self, entity: &Rc<Entity>) -> bool {
        entity.id().and_then(|id| self.find(&entity.model.root, id)).is_some_and(|known| Rc::ptr_eq(&known, entity))
    }

    pub(super) fn keep(&self, entity: &Rc<Entity>, id: i64) {
        self.loaded.borrow_mut().entry((entity.model.root.clone(), id)).or_insert_with(|| entity.clone());
    }

    pub fn remove(&self, root: &str, id: i64) {
        self.loaded.borrow_mut().remove(&(root.to_owned(), id));
    }

    pub(super) fn loaded(&self) -> Vec<Rc<Entity>> {
        let mut loaded: Vec<_> =
            self.loaded.borrow().iter().map(|(key, entity)| (key.clone(), entity.clone())).collect();
        loaded.sort_by(|a, b| a.0.cmp(&b.0));
        loaded.into_iter().map(|(_, entity)| entity).collect()
    }

    pub(super) fn link(&self, entity: &Rc<Entity>) {
        let mut linked = self.linked.borrow_mut();
        if linked.len() == linked.capacity() {
            linked.retain(|entity| entity.strong_count() > 0);
            let live = linked.len();
            linked.reserve(live);
        }
        linked.push(Rc::downgrade(entity));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // All are held while any is emptied, so that a long chain of entities is not dropped by recursion.
        let linked: Vec<_> = self.linked.get_mut().iter().filter_map(Weak::upgrade).collect();
        linked.iter().for_each(|entity| entity.forget());
    }
}

impl Entity {
    /// Drops what was read, and what a script changed without saving.
    pub fn forget(&self) {
        let slots = std::mem::take(&mut self.state.borrow_mut().slots);
        drop(slots);
        drop(std::mem::take(&mut self.state.borrow_mut().added));
        drop(std::mem::take(&mut self.state.borrow_mut().custom_maps));
    }
}
