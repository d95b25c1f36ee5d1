//! A user's save or delete, where the application has Java for it: a repository or entity listeners.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{FieldKind, Model, RepositoryMethod};
use greenroom_store::merge_writes;
use greenroom_values::{Error, Runtime, Value};
use serde_json::Value as Json;

use crate::entities::{Edit, Entity, entities_in};
use crate::persistence::repository_class;
use crate::{Record, Request, Result, Saved, platform};

impl Request<'_> {
    /// Whether the model's repository must be left out: Java is skipped, or an `after_save` stand-in takes its place.
    pub(crate) fn passes_over_repository(&self, model: &Model, method: RepositoryMethod) -> bool {
        self.setting.skip_java || (method == RepositoryMethod::Save && self.has_after_save(model))
    }

    /// Whether the bindings give the model a repository whose source is here, and which may take over that method.
    pub(super) fn runs_repository(&self, model: &Model, method: RepositoryMethod) -> bool {
        if self.passes_over_repository(model, method) || self.application().own_repository(model, method).is_none() {
            return false;
        }
        let bound = self.java(|machine| {
            Ok(machine.program().name(platform::bound_class(machine, &repository_class(model))?).clone())
        });
        // Bindings that cannot be read stop the save, which says why.
        bound.map_or(true, |class| self.has_source(&class))
    }

    pub(super) fn runs_code_at_save(&self, model: &Model, record: &Record) -> bool {
        self.application().has_java()
            && (self.runs_repository(model, RepositoryMethod::Save)
                || self.meets_listeners(model, record)
                || self.has_dependants(model))
    }

    /// Whether a line or a one-to-one has a computed field that reads the record which holds it.
    fn has_dependants(&self, model: &Model) -> bool {
        let held = model.fields().filter(|field| field.orphan_removal || field.kind == FieldKind::OneToOne);
        held.filter_map(|field| self.application().target(field)).any(|target| {
            let backs = || {
                target
                    .fields()
                    .filter(|back| back.kind.is_reference() && back.target.as_ref() == Some(&model.full_name))
            };
            let mut bodies = target.fields().filter_map(|field| field.computed.as_ref());
            bodies.any(|body| backs().any(|back| body.text.to_lowercase().contains(&back.name.to_lowercase())))
        })
    }

    /// `JPA.save` in a transaction, as an action-record's `saveIf` calls it: listeners run, but no repository does, and no
    /// right is checked.
    pub(crate) fn save_as_application(&self, model: &str, record: Record) -> Result<i64> {
        let (model, values) = (self.model(model)?, Value::from_json(&record.into()));
        let values = values.as_map().ok_or_else(|| self.failure_of(Error::class_cast(&values, "java.util.Map")))?;
        let save = || self.save_entity(&Edit::new(self).entity(model, &values, None)?);
        Ok(self.as_one_script(|| self.in_transaction(save))?.id().unwrap_or_default())
    }

    fn meets_listeners(&self, model: &Model, record: &Record) -> bool {
        let in_relation = |(name, json): (&String, &Json)| {
            let Some(field) = model.field(name) else { return false };
            let Some(target) = self.application().target(field) else { return false };
            let nested =
                json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice).iter().filter_map(Json::as_object);
            (field.orphan_removal && self.owns_listened(target, &mut HashSet::new()))
                || nested
                    .filter(|it| !greenroom_backend::is_mere_reference(it))
                    .any(|it| self.meets_listeners(target, it))
        };
        self.has_listeners(model) || record.iter().any(in_relation)
    }

    pub(super) fn runs_code_at_removal(&self, model: &Model) -> bool {
        self.application().has_java()
            && (self.runs_repository(model, RepositoryMethod::Remove) || self.owns_listened(model, &mut HashSet::new()))
    }

    /// Whether the model, or one of whose records it owns some, has listeners.
    fn owns_listened(&self, model: &Model, seen: &mut HashSet<String>) -> bool {
        let mut owned =
            model.fields().filter(|field| field.orphan_removal).filter_map(|it| self.application().target(it));
        seen.insert(model.full_name.clone())
            && (self.has_listeners(model) || owned.any(|it| self.owns_listened(it, seen)))
    }

    /// As a server: the repository's `validate`, the edit, a flush, then its `save`, which so sees an id.
    pub(super) fn save_through_repository(&self, model: &Arc<Model>, record: &Record) -> Result<Saved> {
        let (permit, earlier) = (self.permit_save(model, record)?, self.ledger.borrow().writes.len());
        let repository =
            self.runs_repository(model, RepositoryMethod::Save).then(|| self.repository(model)).transpose()?;
        let mut values = Value::from_json(&record.clone().into());
        if let Some(repository) = &repository {
            let context = Value::map([("_model", model.full_name.as_str().into())]);
            values = self.java(|machine| machine.call(repository, "validate", &[values, context]))?;
        }
        let values = values.as_map().ok_or_else(|| self.failure_of(Error::class_cast(&values, "java.util.Map")))?;
        let mut edit = Edit::new(self);
        let edited = edit.entity(model, &values, None)?;
        let mut entity = self.save_entity(&edited)?;
        let is_untouched = self.ledger.borrow().writes.len() == earlier;
        match &repository {
            Some(repository) => {
                let saved = self.java(|machine| machine.call(repository, "save", &[entity.value()]))?;
                entity = Entity::of(&saved).unwrap_or(entity);
            }
            None => self.note_unrun_repository(model, RepositoryMethod::Save)?,
        }
        self.load_for_answer(&entity)?;
        let id = entity.id().unwrap_or_default();
        if is_untouched {
            self.after_save(model, id)?;
        }
        let mut writes = self.ledger.borrow().writes.get(earlier..).unwrap_or_default().to_vec();
        merge_writes(&mut writes, []);
        let new_ids = edit.temporary.iter().filter_map(|((_, temporary), it)| Some((*temporary, it.id()?))).collect();
        // The user needs rights only for what they edited, and not for what the application then wrote.
        let own: HashSet<_> =
            edit.edited.iter().filter_map(|it| Some((it.model.full_name.as_str(), it.id()?))).collect();
        let by_user = writes.iter().filter(|write| own.contains(&(write.model.as_str(), write.id))).cloned().collect();
        let saved = Saved { id, writes: by_user, new_ids };
        self.confirm_save(&permit, model, &saved)?;
        Ok(Saved { writes, ..saved })
    }

    /// A server reads the related records for its answer before it commits, so their computed fields are stored anew.
    fn load_for_answer(&self, entity: &Rc<Entity>) -> Result<()> {
        for field in entity.model.fields().filter(|field| field.kind.is_reference() || field.orphan_removal) {
            let Some(target) = self.application().target(field).filter(|it| self.has_computed_fields(it)) else {
                continue;
            };
            for id in entities_in(&self.get_field(entity, field)?).iter().filter_map(|related| related.id()) {
                self.stored(target, id)?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_through_repository(&self, model: &Arc<Model>, id: i64) -> Result<()> {
        let Some(entity) = self.stored(model, id)? else { return Ok(()) };
        if !self.runs_repository(model, RepositoryMethod::Remove) {
            return self.remove_by_repository(&entity);
        }
        let repository = self.repository(model)?;
        self.java(|machine| machine.call(&repository, "remove", &[entity.value()])).map(drop)
    }
}
