//! The persistence context of one request.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Entity;
use super::transaction::Open;
use crate::rights::ReadLog;

/// The managed entities of one root model.
type ById = IndexMap<i64, Rc<Entity>, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Session {
    /// It lasts from one script to the next, as in a server's request. Otherwise each reads the store anew.
    is_lasting: bool,
    unit: RefCell<Rc<Unit>>,
    pub(super) open: RefCell<Option<Open>>,
    /// Those of the threads that wait for the running one.
    pub(super) waiting: RefCell<Vec<(Rc<Unit>, Option<Open>)>>,
    /// By root model. An entity has its id before it has its row.
    pub(super) highest_ids: RefCell<FxHashMap<String, i64>>,
    /// Rises when a stand-in has written, after which it reads its collections again.
    pub(super) epoch: Cell<u32>,
    /// Entities that hold others. An order and its lines hold each other, so they are emptied when the request ends.
    linked: RefCell<Vec<Weak<Entity>>>,
    pub read_log: ReadLog,
    /// The entity manager's flush mode is `COMMIT`. `com.axelor.db.Query` sets a mode of its own.
    pub statements_skip_flush: Cell<bool>,
    /// The entities whose `$attrs` the running script has read.
    pub(super) custom_map_owners: RefCell<Vec<Rc<Entity>>>,
}

/// The entities that are managed together, until the context is cleared.
#[derive(Default)]
pub(super) struct Unit {
    /// By root model and id.
    managed: RefCell<IndexMap<String, ById, FxBuildHasher>>,
    /// Those that may differ from their rows.
    pub dirty: RefCell<VecDeque<Rc<Entity>>>,
    /// Those that may lead to entities which are not managed yet, or may have lost lines.
    pub uncascaded: RefCell<VecDeque<Rc<Entity>>>,
    /// To be deleted at the next flush, each with whether it is an orphan.
    pub removed: RefCell<Vec<(Rc<Entity>, bool)>>,
    /// Whether a flush is running, which a listener's own query or save must not start again.
    pub is_flushing: Cell<bool>,
    /// Whether anything was written since the computed fields of all were last looked at.
    pub has_written: Cell<bool>,
}

impl Session {
    pub fn lasting() -> Self {
        let mut session = Self::default();
        session.is_lasting = true;
        session
    }

    /// Detaches every entity, and forgets what was not flushed.
    pub fn clear(&self) {
        drop(self.unit.take());
    }

    /// Between scripts.
    pub fn start_afresh(&self) {
        self.read_log.clear();
        if !self.is_lasting && self.open.borrow().is_none() {
            self.clear();
        }
    }

    pub(super) fn unit(&self) -> Rc<Unit> {
        self.unit.borrow().clone()
    }

    pub(super) fn replace_unit(&self, unit: Rc<Unit>) -> Rc<Unit> {
        self.unit.replace(unit)
    }

    pub(super) fn find(&self, root: &str, id: i64) -> Option<Rc<Entity>> {
        self.unit.borrow().managed.borrow().get(root)?.get(&id).cloned()
    }

    /// Whether this is the stored record itself. One that is about to be deleted still is.
    pub(super) fn manages(&self, entity: &Entity) -> bool {
        entity.home.borrow().as_ptr() == Rc::as_ptr(&self.unit.borrow())
    }

    /// Whether something waits for a flush.
    pub fn has_changes(&self) -> bool {
        let unit = self.unit();
        !unit.dirty.borrow().is_empty() || !unit.removed.borrow().is_empty()
    }

    pub(super) fn keep(&self, entity: &Rc<Entity>, id: i64) {
        let unit = self.unit();
        entity.home.replace(Rc::downgrade(&unit));
        [&entity.is_dirty, &entity.is_uncascaded, &entity.is_removed].iter().for_each(|flag| flag.set(false));
        let mut managed = unit.managed.borrow_mut();
        match managed.get_mut(&entity.model.root) {
            Some(by_id) => by_id.insert(id, entity.clone()),
            None => managed.entry(entity.model.root.clone()).or_default().insert(id, entity.clone()),
        };
    }

    pub fn detach(&self, entity: &Entity) {
        if let Some(id) = entity.id().filter(|_| self.manages(entity)) {
            entity.home.take();
            let unit = self.unit();
            let _detached = unit.managed.borrow_mut().get_mut(&entity.model.root).map(|by_id| by_id.swap_remove(&id));
        }
    }

    /// The record has been written by other means, so it is read again when it is next asked for.
    pub fn evict(&self, root: &str, id: i64) {
        self.find(root, id).inspect(|entity| self.detach(entity));
    }

    pub(super) fn managed(&self) -> Vec<Rc<Entity>> {
        self.unit().managed.borrow().values().flat_map(IndexMap::values).cloned().collect()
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
    /// Drops what was read, and what was changed and not flushed.
    pub(super) fn forget(&self) {
        let slots = std::mem::take(&mut self.state.borrow_mut().slots);
        let custom_maps = std::mem::take(&mut self.state.borrow_mut().custom_maps);
        let plain = self.state.borrow_mut().plain.take();
        drop((slots, custom_maps, plain));
    }

    /// Has its context look at it in the next flush.
    pub(super) fn mark(&self) {
        let (Some(unit), Some(me)) = (self.home.borrow().upgrade(), self.me.upgrade()) else { return };
        for (is_queued, queue) in [(&self.is_dirty, &unit.dirty), (&self.is_uncascaded, &unit.uncascaded)] {
            if !is_queued.replace(true) {
                queue.borrow_mut().push_back(me.clone());
            }
        }
    }
}
