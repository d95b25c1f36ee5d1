use greenroom_application::{Field, FieldKind, Model};
use serde_json::Value as Json;

use super::{columns, is_stored, mapped_by};
use crate::coercion::empty;
use crate::rows::{Key, Row, ids_of, reference_to};
use crate::{Record, Records, StoreError};

/// Lines nest no deeper than this, in a read or in a save.
pub(super) const MAX_DEPTH: usize = 32;

/// How much of a record's collections a read brings.
#[derive(Clone, Copy, PartialEq)]
enum Collections {
    None,
    /// Its many-to-many fields, for a record that its parent lists and does not own.
    Shared,
    All,
}

impl Records<'_> {
    /// A new instance: declared defaults, then zero, false or null. It has no id and no collections.
    pub fn defaults(&self, model: &Model) -> Record {
        let fields =
            model.fields().filter(|field| !field.kind.is_collection() && !["id", "version"].contains(&&*field.name));
        fields.map(|field| (field.name.clone(), self.default_of(field))).collect()
    }

    pub fn default_of(&self, field: &Field) -> Json {
        let Some(written) = field.default.as_deref().filter(|_| !field.kind.is_relation()) else { return empty(field) };
        let is_temporal = matches!(field.kind, FieldKind::Date | FieldKind::Time | FieldKind::DateTime);
        let value = match &field.default_code {
            Some(code) => self.application.computed_default(code).into(),
            None if is_temporal && written == "now" => self.stamp(),
            None => written.into(),
        };
        self.coercion().coerce(field, &value).unwrap_or_else(|_| empty(field))
    }

    /// The present, to the second.
    pub(crate) fn stamp(&self) -> Json {
        jiff::Timestamp::from_second(self.now.timestamp().as_second()).map_or(Json::Null, |now| now.to_string().into())
    }

    /// Every field but the collections, with references as `{id}`. `_model` names a class that extends `model`.
    pub fn row(&self, model: &Model, id: i64) -> Result<Option<Record>, StoreError> {
        self.load(model, id)?.map(|(class, row)| self.own_values(model, class, &row)).transpose()
    }

    /// The record with its lines. A reference, or an item of a many-to-many, is `{id, <display field>, code}`.
    pub fn read(&self, model: &Model, id: i64) -> Result<Option<Record>, StoreError> {
        self.store.consistently(|| self.tree(model, id, Collections::All, &mut Vec::new()))
    }

    /// As [`Records::read`], without any collection.
    pub fn read_flat(&self, model: &Model, id: i64) -> Result<Option<Record>, StoreError> {
        self.tree(model, id, Collections::None, &mut Vec::new())
    }

    /// `{id, <display field>, code}`, and `name` where the display field is empty: it is often Java that fills it.
    pub fn reference(&self, model: &Model, id: i64) -> Result<Option<Record>, StoreError> {
        let Some((class, row)) = self.load(model, id)? else { return Ok(None) };
        let mut reference = Record::from_iter([("id".to_owned(), id.into())]);
        let display = class.name_field.as_deref();
        let fallback = display.filter(|name| !row.fields.contains_key(*name)).map(|_| "name");
        let shown = display.into_iter().chain(fallback).chain(["code"]).filter_map(|name| class.field(name));
        for field in shown.filter(|field| !field.kind.is_relation()) {
            reference.insert(field.name.clone(), self.stored_value(field, &row));
        }
        Ok(Some(reference))
    }

    /// The ids in a collection, in the order of its `orderBy`.
    pub fn members(&self, model: &Model, id: i64, field: &Field) -> Result<Vec<i64>, StoreError> {
        let ids = match mapped_by(field) {
            Some(_) => self.referrers(field, id)?,
            None => self.load(model, id)?.map(|(_, row)| ids_of(row.fields.get(&field.name))).unwrap_or_default(),
        };
        self.ordered(field, ids)
    }

    /// The records that hold the other side of a `mappedBy` relation with record `id`.
    pub fn referrers(&self, field: &Field, id: i64) -> Result<Vec<i64>, StoreError> {
        match (self.target(field), mapped_by(field)) {
            (Some(target), Some(back)) => self.ids_by_key(target, back, Key::Integer(id)),
            _ => Ok(Vec::new()),
        }
    }

    /// The ids on the other side of any relation.
    pub(super) fn related(&self, field: &Field, row: &Row) -> Result<Vec<i64>, StoreError> {
        match mapped_by(field) {
            Some(_) => self.referrers(field, row.id),
            None => Ok(ids_of(row.fields.get(&field.name))),
        }
    }

    fn ordered(&self, field: &Field, ids: Vec<i64>) -> Result<Vec<i64>, StoreError> {
        let (Some(order), Some(target), true) = (&field.order_by, self.target(field), ids.len() > 1) else {
            return Ok(ids);
        };
        match self.sort_ids(target, &ids, order) {
            // A mistaken `orderBy` must not make the record unreadable.
            Err(StoreError::Query(_) | StoreError::Unsupported(_)) => Ok(ids),
            sorted => sorted,
        }
    }

    /// A value that was stored under another type is converted where it can be, and else left out, but kept.
    pub(super) fn stored_value(&self, field: &Field, row: &Row) -> Json {
        match (field.kind, row.fields.get(&field.name)) {
            (_, None) if self.is_stamped_when_read(field) => {
                self.coercion().coerce(field, &self.stamp()).unwrap_or_default()
            }
            (_, None) => columns::padded(field, empty(field)),
            (FieldKind::String | FieldKind::Enum, Some(value @ Json::String(_)))
            | (FieldKind::Boolean, Some(value @ Json::Bool(_)))
            | (FieldKind::Integer | FieldKind::Long, Some(value @ Json::Number(_))) => value.clone(),
            (_, Some(value)) => {
                columns::padded(field, self.coercion().coerce(field, value).unwrap_or_else(|_| empty(field)))
            }
        }
    }

    fn own_values(&self, asked: &Model, class: &Model, row: &Row) -> Result<Record, StoreError> {
        let mut record = Record::with_capacity(row.fields.len() * 2);
        record.insert("id".to_owned(), row.id.into());
        record.insert("version".to_owned(), row.version.into());
        if class.full_name != asked.full_name {
            record.insert("_model".to_owned(), class.full_name.as_str().into());
        }
        for field in class.fields().filter(|field| !field.kind.is_collection()) {
            if is_stored(field) {
                record.insert(field.name.clone(), self.stored_value(field, row));
            } else if mapped_by(field).is_some() {
                let owner = self.referrers(field, row.id)?.first().copied();
                record.insert(field.name.clone(), owner.map_or(Json::Null, reference_to));
            }
        }
        Ok(record)
    }

    fn tree(
        &self,
        model: &Model,
        id: i64,
        collections: Collections,
        ancestors: &mut Vec<Ancestor>,
    ) -> Result<Option<Record>, StoreError> {
        let Some((class, row)) = self.load(model, id)? else { return Ok(None) };
        let mut record = self.own_values(model, class, &row)?;
        for field in class.fields().filter(|field| field.kind.is_reference()) {
            if let Some(value) = record.get_mut(&field.name)
                && let Some(id) = value.get("id").and_then(Json::as_i64)
            {
                *value = self.named(field, id, ancestors)?;
            }
        }
        let repeats = ancestors.len() >= MAX_DEPTH || ancestors.iter().any(|ancestor| ancestor.is(class, id));
        if collections == Collections::None || repeats {
            return Ok(Some(record));
        }
        ancestors.push(Ancestor { root: class.root.clone(), id, reference: None });
        for field in class.fields().filter(|field| field.kind.is_collection() && !field.transient) {
            if field.kind == FieldKind::ManyToMany || collections == Collections::All {
                let ids = self.ordered(field, self.related(field, &row)?)?;
                let items = ids.into_iter().map(|id| self.item(field, id, ancestors));
                record.insert(field.name.clone(), items.collect::<Result<_, _>>()?);
            }
        }
        ancestors.pop();
        Ok(Some(record))
    }

    fn item(&self, field: &Field, id: i64, ancestors: &mut Vec<Ancestor>) -> Result<Json, StoreError> {
        let Some(target) = self.target(field).filter(|_| field.kind == FieldKind::OneToMany) else {
            return self.named(field, id, ancestors);
        };
        let owned = field.orphan_removal || mapped_by(field).is_none();
        let line = self.tree(target, id, if owned { Collections::All } else { Collections::Shared }, ancestors)?;
        Ok(line.map_or_else(|| reference_to(id), Json::Object))
    }

    /// Every line names its parent, which is looked up once.
    fn named(&self, field: &Field, id: i64, ancestors: &mut [Ancestor]) -> Result<Json, StoreError> {
        let Some(target) = self.target(field) else { return Ok(reference_to(id)) };
        let mut unshared = None;
        let ancestor = ancestors.iter_mut().find(|ancestor| ancestor.is(target, id));
        let known = ancestor.map_or(&mut unshared, |ancestor| &mut ancestor.reference);
        if known.is_none() {
            *known = self.reference(target, id)?;
        }
        Ok(known.clone().map_or_else(|| reference_to(id), Json::Object))
    }
}

struct Ancestor {
    root: String,
    id: i64,
    reference: Option<Record>,
}

impl Ancestor {
    fn is(&self, model: &Model, id: i64) -> bool {
        self.id == id && self.root == model.root
    }
}
