//! `after_save` stand-ins, which take the place of repositories, entity listeners and workflows.

use std::sync::Arc;

use greenroom_application::{Model, RepositoryMethod};
use greenroom_store::WriteKind;

use crate::Result;
use crate::entities::Transaction;
use crate::{Context, Failure, Request, Saved, StandInKey};

/// How many saves may follow from one another's `after_save`.
const MAX_CASCADE: usize = 16;

impl Request<'_> {
    /// For each record that a save wrote, and last for the record saved.
    pub(crate) fn after_saves(&self, model: &Arc<Model>, saved: &Saved) -> Result<()> {
        self.note_unrun_repository(model, RepositoryMethod::Save)?;
        self.note_unrun_watchers(&saved.writes)?;
        for write in saved.writes.iter().filter(|write| write.kind != WriteKind::Deleted) {
            let written = self.model(&write.model)?;
            if written.root != model.root || write.id != saved.id {
                self.after_save(written, write.id)?;
            }
        }
        self.after_save(model, saved.id)
    }

    pub(crate) fn has_after_save(&self, model: &Model) -> bool {
        !self.setting.stand_ins.for_saving(self.lineage(model)).is_empty()
    }

    pub(crate) fn after_save(&self, model: &Arc<Model>, id: i64) -> Result<()> {
        let keys = self.setting.stand_ins.for_saving(self.lineage(model));
        let record = (model.root.clone(), id);
        if keys.is_empty() || self.after_saving.borrow().contains(&record) {
            return Ok(());
        }
        if self.after_saving.borrow().len() == MAX_CASCADE {
            let message = format!("`after_save` stand-ins save one another's records more than {MAX_CASCADE} deep");
            return Err(Failure::Rejected(message));
        }
        self.after_saving.borrow_mut().push(record);
        let run = |key| self.with_transaction(Transaction::Assumed, || self.run_after_save(key, model, id));
        let result = keys.iter().try_for_each(|key| self.as_one_script(|| run(key)));
        self.after_saving.borrow_mut().pop();
        result
    }

    /// What the script sets on `__this__` or through `$response` is saved with the record.
    fn run_after_save(&self, key: &StandInKey, model: &Arc<Model>, id: i64) -> Result<()> {
        let Some(entity) = self.stored(model, id)? else { return Ok(()) };
        let context = Context::of(&entity);
        let Some(outcome) = self.run_stand_in(&context, key, Vec::new())? else { return Ok(()) };
        let keep = || {
            for (name, value) in outcome.response.values() {
                if !self.set(&entity, &name, value)? {
                    return Err(Failure::Thrown(format!("{} has no field `{name}`", model.name)));
                }
            }
            match outcome.response.finish(self, &context)?.error {
                Some(error) => Err(Failure::Thrown(error.text)),
                None => self.save_entity(&entity).map(drop),
            }
        };
        keep().map_err(|failure| self.blamed(key, None, failure))
    }
}
