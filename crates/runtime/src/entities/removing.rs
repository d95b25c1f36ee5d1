//! Deleting records from a script.

use std::sync::Arc;

use greenroom_application::{Model, RepositoryMethod};
use greenroom_store::{Write, WriteKind};
use indexmap::IndexMap;

use super::Transaction;
use crate::Request;
use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    /// It first unlinks the records that the removed one lists and does not own.
    ByRepository,
    ByEntityManager,
}

/// By root model and id.
pub(super) type Removals = IndexMap<(String, i64), (Arc<Model>, Removal)>;

impl Request<'_> {
    /// The server deletes at the next flush, so a script may still unlink what refers to the records. A stand-in has no
    /// flush at its end, and deletes at once.
    pub(crate) fn remove_entities(&self, model: &Arc<Model>, ids: &[i64], removal: Removal) -> Result<()> {
        let removals = ids.iter().map(|id| ((model.root.clone(), *id), (model.clone(), removal)));
        self.session.removals.borrow_mut().extend(removals);
        if self.transaction.get() == Transaction::Assumed { self.flush_dirty() } else { Ok(()) }
    }

    pub(crate) fn is_removed(&self, model: &Model, id: i64) -> bool {
        let removals = self.session.removals.borrow();
        !removals.is_empty() && removals.contains_key(&(model.root.clone(), id))
    }

    pub(super) fn flush_removals(&self) -> Result<()> {
        let records = self.records();
        for ((_, id), (model, removal)) in self.session.removals.take() {
            // It may have gone with its owner.
            if records.exists(&model, id)? {
                let writes = match removal {
                    Removal::ByRepository => records.delete(&model, id),
                    Removal::ByEntityManager => records.delete_cascading(&model, id),
                };
                let writes = writes.map_err(|error| self.without_hidden_values(error))?;
                self.note_unrun(&model, RepositoryMethod::Remove, &writes)?;
                self.note_deletes(writes);
            }
        }
        Ok(())
    }

    /// A query's `delete()`, which is one SQL statement.
    pub(crate) fn delete_in_bulk(&self, model: &Model, ids: &[i64]) -> Result<()> {
        self.in_transaction("delete", || {
            let writes = self.records().delete_alone(model, ids).map_err(|error| self.without_hidden_values(error))?;
            self.note_deletes(writes);
            Ok(())
        })
    }

    pub(crate) fn note_deletes(&self, writes: Vec<Write>) {
        self.session.store_changed();
        for write in writes.iter().filter(|write| write.kind == WriteKind::Deleted) {
            if let Some(model) = self.application().model(&write.model) {
                self.session.remove(&model.root, write.id);
            }
        }
        self.ledger.borrow_mut().writes.extend(writes);
    }
}
