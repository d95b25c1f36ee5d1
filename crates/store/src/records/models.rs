//! What the models mean for storage.

use greenroom_application::{Field, FieldKind, Model};

use crate::rows::{Key, Row};
use crate::{Records, StoreError};

/// The field of the other model that holds a relation, where this side does not.
pub(crate) fn mapped_by(field: &Field) -> Option<&str> {
    field.mapped_by.as_deref().filter(|_| field.kind != FieldKind::ManyToOne)
}

/// Whether the field's value lives in `records.fields`.
pub(crate) fn is_stored(field: &Field) -> bool {
    !field.transient
        && field.formula.is_none()
        && mapped_by(field).is_none()
        && field.name != "id"
        && field.name != "version"
}

impl<'a> Records<'a> {
    pub(crate) fn model_named(&self, name: &str) -> Option<&'a Model> {
        self.application.model(name).map(|model| &**model)
    }

    pub(crate) fn target(&self, field: &Field) -> Option<&'a Model> {
        self.model_named(field.target.as_deref()?)
    }

    pub(crate) fn known_target(&self, field: &Field) -> Result<&'a Model, StoreError> {
        self.target(field).ok_or_else(|| {
            let target = field.target.as_deref().unwrap_or_default();
            StoreError::Unsupported(format!(
                "`{}` refers to {target}, which is not among the loaded models",
                field.name
            ))
        })
    }

    /// The model and those that extend it: a record of any of them is one of `model`.
    pub(crate) fn classes<'m>(&self, model: &'m Model) -> impl Iterator<Item = &'m Model> + use<'a, 'm>
    where
        'a: 'm,
    {
        std::iter::once(model).chain(self.application.subclasses(model).map(|subclass| &**subclass))
    }

    /// The top of the hierarchy, whose classes share their ids and their unique values.
    pub(crate) fn root<'m>(&self, model: &'m Model) -> &'m Model
    where
        'a: 'm,
    {
        if model.root == model.full_name { model } else { self.model_named(&model.root).unwrap_or(model) }
    }

    /// A record's row, with its own class.
    pub(crate) fn load<'m>(&self, model: &'m Model, id: i64) -> Result<Option<(&'m Model, Row)>, StoreError>
    where
        'a: 'm,
    {
        for class in self.classes(model) {
            if let Some(row) = self.store.load_row(&class.full_name, id)? {
                return Ok(Some((class, row)));
            }
        }
        Ok(None)
    }

    pub fn exists(&self, model: &Model, id: i64) -> Result<bool, StoreError> {
        for class in self.classes(model) {
            if self.store.has_row(&class.full_name, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn ids_by_key(&self, model: &Model, field: &str, key: Key<'_>) -> Result<Vec<i64>, StoreError> {
        let mut ids = Vec::new();
        for class in self.classes(model) {
            ids.extend(self.store.ids_by_key(&class.full_name, field, key)?);
        }
        ids.sort_unstable();
        Ok(ids)
    }

    /// Indexes the fields that records are looked up by. A field that has just become unique is caught up here.
    pub(crate) fn ensure_indexes(&self, model: &Model) -> Result<(), StoreError> {
        for class in self.classes(self.root(model)) {
            let is_key = |field: &Field| {
                field.unique
                    || field.name == "code"
                    || class.unique_constraints.iter().flatten().any(|name| *name == field.name)
            };
            for field in class.fields().filter(|field| has_plain_key(field) && is_key(field)) {
                self.store.index_field(&class.full_name, &field.name)?;
            }
        }
        Ok(())
    }
}

/// Whether equal values of this field are stored as equal keys.
pub(crate) fn has_plain_key(field: &Field) -> bool {
    let plain = matches!(field.kind, FieldKind::String | FieldKind::Uuid | FieldKind::Integer | FieldKind::Long);
    plain && is_stored(field)
}
