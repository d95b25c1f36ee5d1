//! The actions that give values: action-record and action-attrs. Neither sees its own earlier lines.

use crate::Failure;
use greenroom_access::Right;
use greenroom_application::{Action, AttributeLine, FieldKind, Model, RecordAction, RecordField};
use greenroom_backend::{Author, Locate, Row};
use greenroom_script::Value;
use serde_json::Value as Json;

use super::Result;
use super::{Given, Reply, Runner};
use crate::Record;

/// What an action-record made: the values of its fields, and the record that `ref` or `search` found.
#[derive(Default)]
struct Filled {
    values: Vec<Given>,
    found: Option<Value>,
}

impl Filled {
    fn record(&self) -> Record {
        self.values.iter().map(|given| (given.target.clone(), given.value.clone())).collect()
    }
}

impl<'r, 'a: 'r> Runner<'r, 'a> {
    /// Directly in a chain, what `ref` and `search` find is lost, and only the fields' values count.
    pub(super) fn record_in_chain(&mut self, action: &Action, record: &RecordAction, row: Row) -> Result<Reply> {
        let model = self.model_of(action)?;
        if record.fields.iter().flat_map(|field| &field.names).any(|name| model.field(name).is_some()) {
            let right = if greenroom_backend::stored_id(self.context.values()).is_some() {
                Right::Update
            } else {
                Right::Create
            };
            self.request.setting().actor.may(right, &model.full_name).map_err(Failure::from)?;
        }
        let filled = self.fill(model, record, row)?;
        if filled.found.is_some() {
            self.log.pass_over(row, "The record that it found is not used: only `action:` can read it.");
        }
        Ok(Reply { values: filled.values, ..Reply::new(row) })
    }

    pub(super) fn record_as_value(&mut self, action: &Action, record: &RecordAction, row: Row) -> Result<Value> {
        let model = self.model_of(action)?;
        let filled = self.fill(model, record, row)?;
        Ok(match &filled.found {
            Some(found) if record.copy => self.request.copy(found)?,
            Some(found) => found.clone(),
            None => self.request.entity(&model.full_name, filled.record())?,
        })
    }

    fn model_of(&self, action: &Action) -> Result<&'r Model> {
        let model = match &action.model {
            Some(name) => self.application().model(name).map(AsRef::as_ref),
            None => self.model,
        };
        model.ok_or_else(|| {
            let message = format!("its model `{}` is not loaded", action.model.as_deref().unwrap_or_default());
            Failure::Unsupported { message, offer: None }.into()
        })
    }

    fn fill(&mut self, model: &Model, record: &RecordAction, row: Row) -> Result<Filled> {
        let mut filled = Filled::default();
        if let Some(reference) = &record.reference {
            filled.found = self.evaluate(reference, row)?.filter(|found| !found.is_null());
            if filled.found.is_some() {
                return Ok(filled);
            }
        }
        for field in &record.fields {
            for name in &field.names {
                filled.values.extend(self.field(model, field, name, row)?);
            }
        }
        if let Some(search) = &record.search {
            let found = self.request.find_one(&self.context, &model.full_name, search, &filled.record())?;
            filled.found = Some(found).filter(|found| !found.is_null());
        }
        if filled.found.is_none() && record.save_if.is_some() && self.holds(record.save_if.as_ref(), "saveIf", row)? {
            self.save_filled(model, &mut filled, row)?;
        }
        Ok(filled)
    }

    fn field(&mut self, model: &Model, field: &RecordField, name: &str, row: Row) -> Result<Option<Given>> {
        if !self.holds(field.condition.as_ref(), name, row)? {
            return Ok(None);
        }
        self.request.report(self.log, row);
        match self.field_value(model, field, name, row) {
            Ok(value) => Ok(value.map(|value| self.given(name, value, &field.origin.span, row))),
            Err(fault) if matches!(fault.failure, Failure::Thrown(_)) => {
                self.log.pass_over(row, format!("`{name}` is left as it was: {}", fault.failure));
                Ok(None)
            }
            Err(fault) => Err(fault),
        }
    }

    fn field_value(&mut self, model: &Model, field: &RecordField, name: &str, row: Row) -> Result<Option<Json>> {
        let Some(mut value) = self.evaluate(&field.value, row)? else { return Ok(None) };
        if field.copy && matches!(value, Value::Object(_)) {
            value = self.request.copy(&value)?;
        }
        self.request.coerce(&model.full_name, name, &value).map(Some).at(&field.origin.span)
    }

    /// `saveIf` stores a blank record with the listed fields, never the form's.
    fn save_filled(&mut self, model: &Model, filled: &mut Filled, row: Row) -> Result<()> {
        let record = filled.record();
        if greenroom_backend::is_mere_reference(&record) {
            self.log.pass_over(row, "`saveIf` saves nothing, since the action gives an id without a version.");
            return Ok(());
        }
        let record =
            if greenroom_backend::stored_id(&record).is_some() { self.over_a_blank(model, record)? } else { record };
        let id = self.request.save_as_application(&model.full_name, record)?;
        let mut stored = self.request.records().row(model, id).map_err(Failure::from)?.unwrap_or_default();
        for name in ["id", "version", model.name_field.as_deref().unwrap_or("name"), "code"] {
            let Some(value) = stored.shift_remove(name) else { continue };
            filled.values.retain(|given| given.target != name);
            filled.values.push(Given { target: name.to_owned(), value, by: Author::Xml, row, location: None });
        }
        Ok(())
    }

    /// The server merges that blank record over the stored one, which empties every field that is not listed.
    fn over_a_blank(&self, model: &Model, listed: Record) -> Result<Record> {
        let mut defaults = self.request.defaults(&model.full_name)?;
        let mut blank = Record::new();
        for field in
            greenroom_backend::own_fields(model).filter(|field| field.mapped_by.is_none() || field.orphan_removal)
        {
            let empty = if field.kind.is_collection() { Json::Array(Vec::new()) } else { Json::Null };
            let default = defaults.swap_remove(&field.name).filter(|_| field.kind != FieldKind::OneToMany);
            blank.insert(field.name.clone(), default.unwrap_or(empty));
        }
        blank.extend(listed);
        Ok(blank)
    }

    pub(super) fn attributes(&mut self, lines: &[AttributeLine], row: Row) -> Result<Reply> {
        let mut reply = Reply::new(row);
        for line in lines {
            let subject = || format!("{} of {}", line.name, line.targets.join(", "));
            if line.condition.is_some() && !self.holds(line.condition.as_ref(), &subject(), row)? {
                continue;
            }
            self.request.report(self.log, row);
            let value = if line.is_test {
                Json::Bool(self.is_true(&line.value, row)?)
            } else {
                let Some(value) = self.evaluate(&line.value, row)? else { continue };
                let assigned = line.targets.iter().filter(|_| line.name.starts_with("value"));
                self.request.java.given.borrow_mut().extend(assigned.map(|target| (target.clone(), value.clone())));
                self.request.to_json(&value).at(&line.origin.span)?
            };
            let given = self.given("", value, &line.origin.span, row);
            let for_target = |target: &String| (line.name.clone(), Given { target: target.clone(), ..given.clone() });
            reply.attributes.extend(line.targets.iter().map(for_target));
        }
        Ok(reply)
    }

    /// A value that has just been computed. It is a stand-in's when one took part.
    fn given(&mut self, target: &str, value: Json, span: &greenroom_source::Span, row: Row) -> Given {
        let by = if self.request.report(self.log, row) { Author::StandIn } else { Author::Xml };
        Given { target: target.to_owned(), value, by, row, location: Some(span.location()) }
    }
}
