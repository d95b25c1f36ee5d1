//! A repository's `save`: the application's own write, which no permission limits.

use std::rc::Rc;

use serde_json::Value as Json;

use super::json::{Purpose, Writer};
use super::{Entity, State};
use crate::Request;
use crate::failure::Result;

impl Request<'_> {
    /// Saves the entity and whatever new or changed entities it leads to. They are stored entities from then on.
    pub(crate) fn save_entity(&self, entity: &Rc<Entity>) -> Result<()> {
        let mut writer = Writer::new(self, Purpose::Store);
        let Some(Json::Object(record)) = writer.entity(entity, true)? else { return Ok(()) };
        if writer.written.is_empty() {
            return Ok(());
        }
        self.atomically(|| {
            let saved = self.write(&entity.model, &record)?;
            for (written, id) in &writer.written {
                let stored = if *id > 0 { Some(*id) } else { saved.new_ids.get(id).copied() };
                let Some(id) = stored.or(Rc::ptr_eq(written, entity).then_some(saved.id)) else { continue };
                written.id.set(Some(id));
                let computing = written.state.take().computing;
                written.state.replace(State { computing, ..State::default() });
                self.session.keep(written, id);
            }
            for (owner, name, slot) in &writer.put_off {
                if owner.id().is_some() && self.get(owner, name)?.is_some_and(|stored| stored != slot.value) {
                    self.set(owner, name, slot.value.clone())?;
                    self.save_entity(owner)?;
                }
            }
            self.after_saves(&entity.model, &saved)
        })
    }

    /// At the end of a transactional script, every stored entity that it changed is saved.
    pub(crate) fn flush(&self) -> Result<()> {
        let is_changed = |entity: &Rc<Entity>| entity.state.borrow().slots.values().any(|slot| slot.is_changed());
        self.session.loaded().iter().filter(|entity| is_changed(entity)).try_for_each(|entity| self.save_entity(entity))
    }
}
