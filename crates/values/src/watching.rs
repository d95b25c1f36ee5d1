//! Notification that a collection has changed, which spares a host comparing all that it has handed out.

use std::cell::RefCell;
use std::rc::Weak;

use crate::Value;

pub trait Watcher {
    /// The items before position `from` are as they were. It must not read the collection yet.
    fn changed(&self, from: usize);
}

/// Each with whether its positions are those of the stored items, which they are not in a view.
#[derive(Default)]
pub(crate) struct Watchers(RefCell<Vec<(Weak<dyn Watcher>, bool)>>);

impl Watchers {
    pub fn add(&self, watcher: Weak<dyn Watcher>, has_positions: bool) {
        let mut watchers = self.0.borrow_mut();
        watchers.retain(|(known, _)| known.strong_count() > 0 && !known.ptr_eq(&watcher));
        watchers.push((watcher, has_positions));
    }

    pub fn tell(&self, from: usize) {
        for (watcher, has_positions) in self.0.borrow().iter() {
            watcher.upgrade().inspect(|watcher| watcher.changed(if *has_positions { from } else { 0 }));
        }
    }
}

impl Value {
    /// For a list or a set, through whatever view it is changed.
    pub fn watch(&self, watcher: Weak<dyn Watcher>) {
        match (self.as_list(), self.as_set()) {
            (Some(list), _) => list.watch(watcher),
            (_, Some(set)) => set.backing().watch(watcher),
            _ => {}
        }
    }
}
