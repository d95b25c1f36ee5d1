//! The entities that one request has loaded.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use super::Entity;
use crate::rights::ReadLog;

/// Shared by all requests, since an entity may outlive the one that loaded it.
static GENERATIONS: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Session {
    /// Changes whenever the store may have. An entity of another generation reads its row again.
    generation: Cell<u64>,
    /// One object per stored record, so that a script sees its own changes by whatever path it comes back.
    loaded: RefCell<HashMap<(String, i64), Rc<Entity>>>,
    /// Entities that hold others. An order and its lines hold each other, so they are emptied when the request ends.
    linked: RefCell<Vec<Weak<Entity>>>,
    pub read_log: ReadLog,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            generation: Cell::new(next_generation()),
            loaded: RefCell::default(),
            linked: RefCell::default(),
            read_log: ReadLog::default(),
        }
    }
}

fn next_generation() -> u64 {
    GENERATIONS.fetch_add(1, Ordering::Relaxed)
}

impl Session {
    pub fn store_changed(&self) {
        self.generation.set(next_generation());
    }

    /// Between scripts: what one changed and did not save is forgotten.
    pub fn start_afresh(&self) {
        self.store_changed();
        self.read_log.clear();
        let loaded = self.loaded.take();
        loaded.values().for_each(|entity| entity.forget());
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation.get()
    }

    pub(super) fn find(&self, root: &str, id: i64) -> Option<Rc<Entity>> {
        self.loaded.borrow().get(&(root.to_owned(), id)).cloned()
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
    }
}
