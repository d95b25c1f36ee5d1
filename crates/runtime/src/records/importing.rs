//! A row of an import, finished by the application's Java as on a server: in a transaction, before it is stored.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, JavaCall, Model};
use greenroom_java::Machine;
use greenroom_store::Parameters;
use greenroom_values::{Error, Runtime, Value};
use serde_json::Value as Json;

use crate::entities::{Change, Entity, stored_id};
use crate::platform::bean;
use crate::{Failure, JavaImport, Ledger, Record, Request, Result, StandInKey, StandInState};

impl Request<'_> {
    /// Whether an import's method has source, the platform's own included, and nothing takes its place.
    pub fn runs_import_call(&self, call: &JavaCall) -> bool {
        let is_missing = self.setting.stand_ins.state(&StandInKey::java(call)) == StandInState::Missing;
        let is_provided = || !self.program().is_missing(self.program().class_named(&call.class));
        self.runs_from_source(call) || is_missing && self.application().has_java() && is_provided()
    }

    /// Whether storing a record of this model runs Java, even with no repository.
    pub fn is_listened_to(&self, model: &Model) -> bool {
        self.has_listeners(model)
    }

    /// The scripts and the Java of one row share their entities. The ledger holds what they did.
    pub fn as_one_row<T>(&self, work: impl FnOnce() -> T) -> (T, Ledger) {
        (self.as_one_script(work), self.ledger.take())
    }

    /// Sets whether the entity manager's own statements miss what is not flushed yet, and gives the earlier setting.
    pub fn skip_flush_before_statements(&self, skips: bool) -> bool {
        self.session.statements_skip_flush.replace(skips)
    }

    /// From now on, Java finds no one signed in, on a server that runs in this language.
    pub fn sign_out(&self, language: &str) {
        self.java.userless_language.replace(Some(language.into()));
    }

    /// `__path__`, for a folder that has these files. Java may ask for them by name, and cannot read them.
    pub fn import_folder(&self, files: &[String]) -> Result<Value> {
        let files = Value::list(files.iter().map(|file| file.as_str().into()));
        self.java(|machine| machine.call_static("greenroom.Placeholder", "importFolder", &[files]))
    }

    /// `prepare-context` or `search-call`, each of which takes the map of values.
    pub fn call_for_import(&self, call: &JavaCall, values: &Value) -> Result<Value> {
        let run = || self.java(|machine| invoke(machine, call, std::slice::from_ref(values)));
        self.as_one_script(|| self.in_transaction(run))
    }

    /// `call:` in a bind, whose method needs no `@CallMethod`.
    pub fn call_in_bind(&self, context: &crate::Context, call: &JavaCall) -> Result<Value> {
        let arguments = call.arguments.as_ref().map(|code| self.arguments(context, code)).transpose()?;
        self.java(|machine| invoke(machine, call, &arguments.unwrap_or_default()))
    }

    /// Gives the record to `call`, and stores what that returns. False where it returns null. Each of `lines` is a
    /// stored owner's model and id, its collection, and a record to add to that. The listeners of `caller` get the record.
    pub fn import_record<'l>(
        &self,
        model: &Model,
        record: Option<&Record>,
        lines: impl Iterator<Item = (&'l Model, i64, &'l Field, &'l Record)>,
        call: Option<&JavaCall>,
        values: &Value,
        caller: Option<&JavaImport>,
    ) -> Result<bool> {
        let import = || {
            let model = self.model(&model.full_name)?;
            let entity = record.map(|record| self.bound_entity(model, record)).transpose()?;
            for (owner, id, field, line) in lines {
                self.add_bound(&self.found(self.model(&owner.full_name)?, id)?, field, line)?;
            }
            let given = entity.map(|entity| entity.value()).unwrap_or_default();
            let is_stored = self.java(|machine| {
                let finished = match call {
                    Some(call) => invoke(machine, call, &[given, values.clone()])?,
                    None => given,
                };
                if finished.is_null() {
                    return Ok(false);
                }
                let stored = machine.call_static("com.axelor.db.JPA", "manage", &[finished])?;
                caller.map_or(Ok(true), |caller| machine.call(&caller.importer, "stored", &[stored]).map(|_| true))
            })?;
            if self.is_doomed() {
                let message = "a write was refused and its Java caught that, so the row was rolled back";
                return Err(Failure::Thrown(message.to_owned()));
            }
            Ok(is_stored)
        };
        self.as_one_script(|| self.in_transaction(import))
    }

    /// Makes the `MetaField` records of the models that a search names. False where it names none.
    pub fn derive_fields_for(&self, model: &Model, search: &str, parameters: &Parameters) -> Result<bool> {
        let names = parameters.named.values().filter_map(Json::as_str).chain(search.split('\'').skip(1).step_by(2));
        let is_wanted =
            model.full_name == Model::META_FIELD && { names }.any(|name| self.application().model(name).is_some());
        if is_wanted {
            self.derive_records(&[Model::META_FIELD.to_owned()], search, parameters)?;
        }
        Ok(is_wanted)
    }

    fn found(&self, model: &Arc<Model>, id: i64) -> Result<Rc<Entity>> {
        self.stored(model, id)?.ok_or_else(|| Failure::NotFound { model: model.name.clone(), id })
    }

    /// An id without a version is a mere reference.
    fn bound_entity(&self, model: &Arc<Model>, record: &Record) -> Result<Rc<Entity>> {
        let entity = match stored_id(record) {
            Some(id) if !record.contains_key("version") => return self.found(model, id),
            Some(id) => self.found(model, id)?,
            None => Entity::unsaved(model),
        };
        for (name, json) in record.iter().filter(|(name, _)| !["id", "version"].contains(&name.as_str())) {
            let Some(field) = entity.model.field(name) else { continue };
            let value = match json {
                Json::Array(lines) if field.kind.is_collection() => {
                    lines.iter().filter_map(Json::as_object).try_for_each(|it| self.add_bound(&entity, field, it))?;
                    continue;
                }
                Json::Object(other) if field.kind.is_reference() => {
                    self.bound_entity(self.target(field)?, other)?.value()
                }
                _ if field.kind == FieldKind::Decimal => {
                    Value::from_json(&self.coerce_to(field, &Value::from_json(json))?)
                }
                _ => Value::from_json(json),
            };
            self.set(&entity, name, value)?;
        }
        Ok(entity)
    }

    fn add_bound(&self, owner: &Rc<Entity>, field: &Field, line: &Record) -> Result<()> {
        let line = self.bound_entity(self.target(field)?, line)?;
        if line.id().is_some() && field.kind == FieldKind::OneToMany {
            let held = self.get_field(owner, field)?.items().unwrap_or_default();
            if held.contains(&line.value()) {
                return Ok(());
            }
        }
        self.change_collection(owner, field, Change::Add(&line.value()))
    }
}

fn invoke(machine: &Machine, call: &JavaCall, arguments: &[Value]) -> Result<Value, Error> {
    machine.call(&bean(machine, &call.class)?, &call.method, arguments)
}
