//! What a server would run at a write, and does not run here: workflows, and repositories and entity listeners
//! that have no source.

use greenroom_application::{Model, RepositoryMethod, Trigger, Workflow};
use greenroom_script::ClientScope;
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

    /// Listeners and workflows see every write.
    pub(crate) fn note_unrun_watchers(&self, writes: &[Write]) -> Result<()> {
        for write in writes {
            let written = self.model(&write.model)?;
            if write.kind != WriteKind::Deleted && self.has_after_save(written) {
                continue;
            }
            for model in self.lineage(written) {
                let unrun = model.listeners.iter().filter(|(class, _)| !self.runs_listener(class));
                unrun.for_each(|(class, _)| self.note_unrun(UnrunKind::Listener, class, written));
                for workflow in self.application().workflows().iter().filter(|it| it.model == model.full_name) {
                    if self.starts(workflow, written, write)? {
                        self.note_unrun(UnrunKind::Workflow, &workflow.name, written);
                    }
                }
            }
        }
        Ok(())
    }

    /// Where that cannot be told, it does.
    fn starts(&self, workflow: &Workflow, model: &Model, write: &Write) -> Result<bool> {
        let is_watched = || {
            let Some(changed) = self.setting.store.last_changed_fields(&write.model, write.id) else { return true };
            let may_have_changed = |name: &String| {
                changed.contains(name) || model.field(name).is_none_or(|field| field.kind.is_collection())
            };
            workflow.watch.is_empty() || workflow.watch.iter().any(may_have_changed)
        };
        let is_triggered = match (workflow.trigger, write.kind) {
            (Trigger::Create | Trigger::Timer, WriteKind::Created) => true,
            (Trigger::Update | Trigger::Timer, WriteKind::Updated) => is_watched(),
            _ => false,
        };
        let Some(when) = workflow.when.as_ref().filter(|_| is_triggered) else { return Ok(is_triggered) };
        let (Ok(script), Some(row)) = (when.script(), self.records().row(model, write.id)?) else { return Ok(true) };
        // A row holds only the ids of its references, and its decimals as text.
        let is_plain = |name: &str| {
            model.field(name).is_some_and(|field| {
                !field.kind.is_relation() && !field.json && field.kind != greenroom_application::FieldKind::Decimal
            })
        };
        let is_known = script.references().iter().all(|read| is_plain(&read.root().name));
        Ok(!is_known || script.holds_on_client(&ClientScope::new(&row)).unwrap_or(true))
    }
}
