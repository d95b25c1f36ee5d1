//! Reading records from a server, in the shape in which the local back end gives them.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_backend::{Backend, Failure, Record, Search as Wanted};
use serde_json::{Value as Json, json};

use super::wire::{naming_fields, reference};
use super::{HttpBackend, failure};
use crate::{Object, RemoteError, Search};

/// As deep as the store reads lines.
const MAX_DEPTH: usize = 32;

impl HttpBackend<'_> {
    /// One request brings a record and its lines. A line that has lines of its own takes another.
    pub(super) fn fetch_with_lines(
        &self,
        model: &Model,
        id: i64,
        ancestors: &mut Vec<(String, i64)>,
    ) -> Result<Record, Failure> {
        let application = self.environment().application;
        let class = self.class_of(model, id);
        let collections = class.fields().filter(|field| field.kind == FieldKind::OneToMany && is_fetched(field));
        let collections: Vec<_> = collections.filter_map(|field| Some((field, application.target(field)?))).collect();
        let related = collections.iter().map(|(field, target)| {
            let names = field_names(target, |inner| owns_lines(field) || inner.kind != FieldKind::OneToMany);
            (field.name.clone(), Json::from(names))
        });
        let mut record = self.fetch_fields(class, id, &field_names(class, |_| true), &related.collect())?;
        if class.full_name != model.full_name {
            record.insert("_model".to_owned(), class.full_name.as_str().into());
        }

        ancestors.push((class.root.clone(), id));
        for (field, target) in collections.into_iter().filter(|(field, _)| owns_lines(field)) {
            for line in record.get_mut(&field.name).and_then(Json::as_array_mut).into_iter().flatten() {
                let Some(id) = line["id"].as_i64() else { continue };
                let has_lines = target.fields().any(|inner| {
                    inner.kind == FieldKind::OneToMany && line[&inner.name].as_array().is_some_and(|it| !it.is_empty())
                });
                if has_lines && ancestors.len() < MAX_DEPTH && !ancestors.contains(&(target.root.clone(), id)) {
                    *line = self.fetch_with_lines(target, id, ancestors)?.into();
                }
            }
        }
        ancestors.pop();
        self.order_collections(class, &mut record);
        Ok(record)
    }

    pub(super) fn fetch_flat(&self, model: &Model, id: i64) -> Result<Record, Failure> {
        self.fetch_fields(model, id, &field_names(model, |field| !field.kind.is_collection()), &Object::new())
    }

    /// Of a record that the user may not read, only the id.
    pub(super) fn fetch_name(&self, model: &Model, id: i64) -> Result<Record, Failure> {
        let names: Vec<_> = ["id"].into_iter().chain(naming_fields(model)).map(str::to_owned).collect();
        match self.fetch_fields(model, id, &names, &Object::new()) {
            Err(Failure::Rejected(_)) if self.broken().is_none() => Ok(Record::from_iter([("id".into(), id.into())])),
            fetched => fetched.map(|record| reference(model, &record)),
        }
    }

    pub(super) fn fetch_version(&self, model: &Model, id: i64) -> Result<Option<i64>, Failure> {
        let record = self.fetch_fields(model, id, &["version".to_owned()], &Object::new())?;
        Ok(record.get("version").and_then(Json::as_i64))
    }

    pub(super) fn search_by_name(&self, model: &Model, wanted: &Wanted) -> Result<Vec<Record>, Failure> {
        let rights = self.environment().rights();
        let mut searched = naming_fields(model);
        searched.retain(|name| {
            let is_text = |field: &Field| field.kind == FieldKind::String && !field.transient;
            model.field(name).is_some_and(|field| is_text(field)) && rights.require_queryable(model, name).is_ok()
        });
        let mut search = Search::of(["id"].into_iter().chain(naming_fields(model)));
        search.sort_by = searched.iter().take(1).chain(&["id"]).map(|name| (*name).to_owned()).collect();
        search.domain = wanted.domain.filter(|domain| !domain.trim().is_empty()).map(str::to_owned);
        search.context = self.wire().outgoing(wanted.context.model.as_deref(), &wanted.context.values);
        let text = wanted.text.trim();
        if !text.is_empty() {
            let id = text.trim_start_matches('#').parse::<i64>().unwrap_or(0);
            let by_name = searched.iter().map(|name| json!({ "fieldName": name, "operator": "like", "value": text }));
            let any: Vec<_> = by_name.chain([json!({ "fieldName": "id", "operator": "=", "value": id })]).collect();
            search.criteria.push(json!({ "operator": "or", "criteria": any }));
        }
        let page = self.send(|client| client.reader().search(&model.full_name, &search, 0, wanted.limit.max(1)));
        let reader = self.reader();
        let shown = |record: &Object| {
            let mut record = reference(model, record);
            reader.hide(model, &mut record);
            record
        };
        Ok(page.map_err(failure)?.records.iter().map(shown).collect())
    }

    fn fetch_fields(&self, model: &Model, id: i64, names: &[String], related: &Object) -> Result<Record, Failure> {
        let missing = || Failure::NotFound { model: model.name.clone(), id };
        match self.send(|client| client.reader().fetch(&model.full_name, id, names, related)) {
            Ok(Some(record)) => Ok(self.wire().incoming(Some(model), record)),
            Ok(None) => Err(missing()),
            Err(RemoteError::Refused(refusal)) if refusal.is_stale => Err(missing()),
            Err(error) => Err(failure(error)),
        }
    }

    /// A server does not say which subclass a record has, but its local copy may.
    fn class_of<'m>(&'m self, model: &'m Model, id: i64) -> &'m Model {
        let copy = (!model.descendants.is_empty()).then(|| self.local.fetch_readable(model, id)).flatten();
        let class = copy.and_then(|copy| self.environment().application.model(copy.get("_model")?.as_str()?));
        class.map_or(model, AsRef::as_ref)
    }

    /// Without an `orderBy`, the database's order is undefined.
    fn order_collections(&self, model: &Model, record: &mut Record) {
        for field in model.fields().filter(|field| field.kind.is_collection()) {
            let Some(items) = record.get_mut(&field.name).and_then(Json::as_array_mut) else { continue };
            if field.order_by.is_none() {
                items.sort_by_key(|item| item["id"].as_i64());
            }
            if let Some(target) = self.environment().application.target(field) {
                items.iter_mut().filter_map(Json::as_object_mut).for_each(|item| self.order_collections(target, item));
            }
        }
    }
}

fn field_names(model: &Model, is_wanted: impl Fn(&Field) -> bool) -> Vec<String> {
    model.fields().filter(|field| is_fetched(field) && is_wanted(field)).map(|field| field.name.clone()).collect()
}

fn is_fetched(field: &Field) -> bool {
    !field.transient || field.computed.is_some()
}

fn owns_lines(field: &Field) -> bool {
    field.orphan_removal || field.mapped_by.is_none()
}
