//! What a server would run at a write, and does not run here: repositories and entity listeners that have no source.

use greenroom_application::{Model, RepositoryMethod};
use greenroom_store::{Write, WriteKind};

use crate::Request;
use crate::Result;
use greenroom_backend::{Unrun, UnrunKind};

impl Request<'_> {
    /// A repository is called only for the record that was saved or removed.
    pub(crate) fn note_unrun_repository(&self, model: &Model, method: RepositoryMethod) -> Result<()> {
        let is_replaced = method == RepositoryMethod::Save && self.has_after_save(model);
        if let Some(class) = self.application().own_repository(model, method).filter(|_| !is_replaced)
            && !(self.application().has_java() && self.runs_repository(model, method))
        {
            self.note_unrun(UnrunKind::Repository, &class, model);
        }
        Ok(())
    }

    fn note_unrun(&self, kind: UnrunKind, name: &str, model: &Model) {
        self.ledger.borrow_mut().note_unrun(Unrun { kind, name: name.to_owned(), model: model.name.clone() });
    }

    /// Listeners see every write.
    pub(crate) fn note_unrun_watchers(&self, writes: &[Write]) -> Result<()> {
        for write in writes {
            let written = self.model(&write.model)?;
            if write.kind != WriteKind::Deleted && self.has_after_save(written) {
                continue;
            }
            for model in self.lineage(written) {
                let unrun = model.listeners.iter().filter(|(class, _)| !self.runs_listener(class));
                unrun.for_each(|(class, _)| self.note_unrun(UnrunKind::Listener, class, written));
            }
        }
        Ok(())
    }
}
