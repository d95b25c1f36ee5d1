//! Reading and writing records as the user.

mod after_save;
mod derived;
mod importing;
mod repositories;
mod search;
mod unrun;

use std::sync::Arc;

use greenroom_access::Right;
use greenroom_application::{FieldKind, Model};
use greenroom_script::Value;
use greenroom_store::WriteKind;
use serde_json::Value as Json;

use crate::Result;
use crate::entities::stored_id;
use crate::{Failure, Record, Request, Saved};

impl Request<'_> {
    /// The record with its lines, and its computed fields as they are now. Nothing is hidden yet: see [`Self::hide`].
    pub fn read(&self, model: &str, id: i64) -> Result<Record> {
        self.require(Right::Read, model, Some(id))?;
        let model = self.model(model)?;
        let mut record = self.records().read(model, id)?.ok_or_else(|| not_found(model, id))?;
        self.as_one_script(|| self.compute_into(model, std::iter::once(&mut record)))?;
        Ok(record)
    }

    fn compute_into<'r>(&self, model: &Arc<Model>, records: impl Iterator<Item = &'r mut Record>) -> Result<()> {
        let has_computed_fields = self.has_computed_fields(model);
        let collections: Vec<_> = model.fields().filter(|field| field.kind == FieldKind::OneToMany).collect();
        for record in records {
            if let Some(id) = stored_id(record).filter(|_| has_computed_fields && record.contains_key("version")) {
                record.extend(self.computed_values(model, id, |_| true)?);
            }
            for field in &collections {
                if let (Some(target), Some(Json::Array(lines))) =
                    (self.application().target(field), record.get_mut(&field.name))
                    && !lines.is_empty()
                {
                    let lines: Vec<_> = lines.iter_mut().filter_map(Json::as_object_mut).collect();
                    self.compute_into(target, lines.into_iter())?;
                }
            }
        }
        Ok(())
    }

    /// A stored record for a script, such as a `reference` input, provided that the user may read it.
    pub fn reference(&self, model: &str, id: i64) -> Result<Value> {
        self.require_of(&self.setting.actor.user_alone(), Right::Read, self.model(model)?, Some(id))?;
        self.stored_value(self.model(model)?, id)
    }

    /// Saves all of it or none, with the server's checks on rights before and after, computed fields, and the model's repository and listeners or
    /// its `after_save`.
    ///
    /// As on the server, field rules play no part: see [`Self::require_writable`].
    pub fn save(&self, model: &str, record: &Record) -> Result<Saved> {
        let model = self.model(model)?;
        let record = &self.without_nested_users(model, record);
        if self.runs_code_at_save(model, record) {
            return self.as_one_script(|| self.in_transaction(|| self.save_through_repository(model, record)));
        }
        self.atomically(|| {
            let permit = self.permit_save(model, record)?;
            let saved = self.write(model, record)?;
            self.confirm_save(&permit, model, &saved)?;
            self.after_saves(model, &saved)?;
            Ok(saved)
        })
    }

    pub fn delete(&self, model: &str, id: i64) -> Result<()> {
        self.atomically(|| {
            self.require(Right::Delete, model, Some(id))?;
            let model = self.model(model)?;
            if self.runs_code_at_removal(model) {
                return self.as_one_script(|| self.in_transaction(|| self.remove_through_repository(model, id)));
            }
            self.erase(model, id)
        })
    }

    /// A save with no rights checked.
    pub(crate) fn write(&self, model: &Model, record: &Record) -> Result<Saved> {
        let saved = self.records().as_user(self.stored_user_id()?).save(model, record);
        let saved = saved.map_err(|error| self.without_hidden_values(error))?;
        self.session.clear();
        self.ledger.borrow_mut().writes.extend_from_slice(&saved.writes);
        for write in saved.writes.iter().filter(|write| write.kind != WriteKind::Deleted) {
            self.store_computed(&write.model, write.id, true)?;
        }
        // A record computed from its lines changes with them.
        if !saved.writes.iter().all(|write| write.model == model.full_name) {
            self.store_computed(&model.full_name, saved.id, true)?;
        }
        Ok(saved)
    }

    /// A delete with no rights checked.
    fn erase(&self, model: &Model, id: i64) -> Result<()> {
        let writes = self.records().delete(model, id).map_err(|error| self.without_hidden_values(error))?;
        self.note_unrun_repository(model, greenroom_application::RepositoryMethod::Remove)?;
        self.note_unrun_watchers(&writes)?;
        self.session.clear();
        self.ledger.borrow_mut().writes.extend(writes);
        Ok(())
    }
}

fn not_found(model: &Model, id: i64) -> Failure {
    Failure::NotFound { model: model.name.clone(), id }
}
