//! Which records a piece of work depends on.

use std::collections::BTreeSet;

use crate::Store;

#[derive(Debug, Default)]
pub struct Reads {
    /// Each record that was found, by its own class's full name and its id.
    pub records: BTreeSet<(String, i64)>,
    /// The models that a query went through, of which any record may have counted.
    pub queried: BTreeSet<String>,
}

impl Store {
    pub fn noting_reads<T>(&self, work: impl FnOnce() -> T) -> (T, Reads) {
        self.reads.replace(Some(Reads::default()));
        (work(), self.reads.take().unwrap_or_default())
    }

    pub(crate) fn note_read(&self, model: &str, id: i64) {
        if let Some(reads) = &mut *self.reads.borrow_mut() {
            reads.records.insert((model.to_owned(), id));
        }
    }

    pub(crate) fn note_query(&self, model: &str) {
        if let Some(reads) = &mut *self.reads.borrow_mut() {
            reads.queried.insert(model.to_owned());
        }
    }
}
