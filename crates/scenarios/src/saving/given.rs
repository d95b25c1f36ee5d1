//! The records that a run needs, as far as they differ from `data/`.

use std::collections::{BTreeSet, HashSet};

use greenroom_access::Rights;
use greenroom_actions::ActionError;
use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_procedures::RunResult;
use greenroom_store::{Query, Reads, Record, Records, WriteKind};
use serde_json::Value;

pub(super) const USER: &str = "com.axelor.auth.db.User";
pub(super) const AUDIT_FIELDS: [&str; 4] = ["createdOn", "createdBy", "updatedOn", "updatedBy"];
/// Of a model that a query went through, beyond the records that were read.
const MAX_QUERIED: u64 = 500;

type Wanted = BTreeSet<(String, i64)>;

pub(super) struct Given<'a> {
    application: &'a Application,
    before: Records<'a>,
    fresh: Records<'a>,
    /// The sequences from which the run takes a number. A given record must take its own from them too, or the run's
    /// could be the same.
    drawn: HashSet<&'a str>,
}

impl<'a> Given<'a> {
    pub(super) fn new(application: &'a Application, before: Records<'a>, fresh: Records<'a>, run: &RunResult) -> Self {
        Self::of_runs(application, before, fresh, std::slice::from_ref(run))
    }

    pub(super) fn of_runs(
        application: &'a Application,
        before: Records<'a>,
        fresh: Records<'a>,
        runs: &[RunResult],
    ) -> Self {
        let drawn = runs.iter().flat_map(|run| drawn_sequences(application, run)).collect();
        Self { application, before, fresh, drawn }
    }

    /// From the least to the most: the records that were read, then every record that a query could have counted. Both
    /// come first without the acting user and the audit fields, which nearly every run reads and few depend on.
    /// Every version has the records in `rights`.
    pub(super) fn versions(&self, reads: &Reads, rights: &Reads) -> Result<Vec<Record>, ActionError> {
        let mut queried = reads.records.clone();
        for model in reads.queried.iter().filter_map(|name| self.application.model(name)) {
            for id in self.before.find(model, &Query { limit: Some(MAX_QUERIED), ..Query::default() })? {
                let class = self.before.row(model, id)?.and_then(|row| Some(row.get("_model")?.as_str()?.to_owned()));
                queried.insert((class.unwrap_or_else(|| model.full_name.clone()), id));
            }
        }
        let mut versions = Vec::new();
        for wanted in [&reads.records, &queried] {
            let mut plain: Wanted = wanted.iter().filter(|(model, _)| model != USER).cloned().collect();
            plain.extend(self.users_named(&plain)?);
            versions
                .extend([self.of(&(&plain | &rights.records), false)?, self.of(&(wanted | &rights.records), true)?]);
        }
        Ok(versions)
    }

    /// The records that say what a user may do, less the fields that a rule hides from the reader.
    pub(super) fn of_rights(&self, rights: &Reads, reader: Rights) -> Result<Record, ActionError> {
        let mut given = self.of(&rights.records, false)?;
        for (name, records) in &mut given {
            let Some(model) = self.application.model(name) else { continue };
            for record in records.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
                record.retain(|field, _| reader.can_read_whole(model, field));
            }
        }
        Ok(given)
    }

    fn users_named(&self, wanted: &Wanted) -> Result<Wanted, ActionError> {
        let mut users = Wanted::new();
        for (model, id) in self.resolved(wanted) {
            let Some(row) = self.before.row(model, id)? else { continue };
            let fields = model.fields().filter(|field| field.target.as_deref() == Some(USER) && !is_audit(field));
            users.extend(fields.filter_map(|field| Some((USER.to_owned(), row.get(&field.name)?["id"].as_i64()?))));
        }
        Ok(users)
    }

    fn resolved(&self, wanted: &Wanted) -> impl Iterator<Item = (&'a Model, i64)> {
        wanted.iter().filter_map(|(model, id)| Some((self.application.model(model)?.as_ref(), *id)))
    }

    fn of(&self, wanted: &Wanted, with_audit: bool) -> Result<Record, ActionError> {
        let mut given = Record::new();
        for (model, id) in self.resolved(wanted) {
            if let Some(record) = self.difference(model, id, with_audit)? {
                push(&mut given, model_key(self.application, model), record);
            }
        }
        Ok(given)
    }

    fn difference(&self, model: &Model, id: i64, with_audit: bool) -> Result<Option<Record>, ActionError> {
        let Some(row) = self.before.row(model, id)? else { return Ok(None) };
        let seeded = self.fresh.row(model, id)?;
        let is_new = seeded.is_none();
        let base = seeded.unwrap_or_else(|| self.fresh.defaults(model));
        let mut record = Record::from_iter([("id".to_owned(), id.into())]);
        for field in model.fields().filter(|field| !field.transient && !field.password) {
            let name = field.name.as_str();
            // Starting records are stamped by the scenario's clock.
            let is_stamp = is_audit(field) && (!with_audit || !is_new && field.kind == FieldKind::DateTime);
            let is_drawn = is_new && field.sequence.as_deref().is_some_and(|sequence| self.drawn.contains(sequence));
            let value = match row.get(name) {
                _ if field.kind.is_collection() => self.members(model, id, field)?,
                _ if ["id", "version"].contains(&name) || is_stamp || is_drawn || is_mapped(field) => None,
                Some(value) if base.get(name) != Some(value) => Some(value.get("id").unwrap_or(value).clone()),
                _ => None,
            };
            record.extend(value.map(|value| (name.to_owned(), value)));
        }
        Ok(Some(record).filter(|record| is_new || record.len() > 1))
    }

    /// A line names its owner itself, so its collection is only written where it must lose one.
    fn members(&self, model: &Model, id: i64, field: &Field) -> Result<Option<Value>, ActionError> {
        let (ids, seeded) = (self.before.members(model, id, field)?, self.fresh.members(model, id, field)?);
        let differs = if is_mapped(field) { seeded.iter().any(|id| !ids.contains(id)) } else { ids != seeded };
        Ok(differs.then(|| ids.into()))
    }
}

pub(super) fn drawn_sequences<'a>(application: &'a Application, run: &RunResult) -> impl Iterator<Item = &'a str> {
    let created = run.form.writes.iter().filter(|write| write.kind == WriteKind::Created);
    let fields = created.filter_map(|write| application.model(&write.model)).flat_map(|model| model.fields());
    fields.filter_map(|field| field.sequence.as_deref())
}

/// Its simple name, where no other model has it.
pub(super) fn model_key<'m>(application: &Application, model: &'m Model) -> &'m str {
    let is_unique = application.find_model(&model.name).is_ok_and(|found| found.full_name == model.full_name);
    if is_unique { &model.name } else { &model.full_name }
}

pub(super) fn push(by_model: &mut Record, model: &str, record: Record) {
    if let Value::Array(records) = by_model.entry(model).or_insert(Value::Array(Vec::new())) {
        records.push(record.into());
    }
}

fn is_audit(field: &Field) -> bool {
    AUDIT_FIELDS.contains(&field.name.as_str())
}

/// Whether the other side of the relation holds it.
fn is_mapped(field: &Field) -> bool {
    field.mapped_by.is_some() && field.kind != FieldKind::ManyToOne
}
