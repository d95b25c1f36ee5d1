//! Binds to custom fields, which are written `$attrs.color`.

use std::borrow::Cow;

use greenroom_application::{Application, Field, Model};
use greenroom_store::{Query, Record};
use serde_json::Value as Json;

use super::config::{Bind, all};
use crate::error::RowError;
use crate::{ImportError, Importer};

const CUSTOM_FIELD: &str = "com.axelor.meta.db.MetaJsonField";

impl<'a> Importer<'a> {
    /// The application with the custom fields that the store has now, since an earlier file may have declared some.
    pub(super) fn with_custom_fields_of(&self, binds: &[&Bind]) -> Result<Cow<'a, Application>, ImportError> {
        let (application, records) = (self.application(), self.records());
        let names_one = all(binds.iter().copied()).iter().any(|bind| bind.to.starts_with('$'));
        let Some(model) = application.model(CUSTOM_FIELD).filter(|_| names_one) else {
            return Ok(Cow::Borrowed(application));
        };
        let mut declared = Vec::new();
        for id in records.find(model, &Query::default())? {
            declared.extend(records.row(model, id)?);
        }
        Ok(Cow::Owned(application.with_custom_fields(&declared)))
    }

    /// A value as a custom field holds it. Nothing cascades through JSON, so a nested record is saved here.
    pub(super) fn custom_value(&self, field: &Field, value: &Json) -> Result<Json, RowError> {
        let records = self.records();
        let value = records.coerce(field, value).map_err(RowError::Skipped)?;
        let Some(target) = self.application().target(field) else { return Ok(value) };
        let named = |record: &Json| -> Result<Json, RowError> {
            let Some(record) = record.as_object() else { return Ok(Json::Null) };
            let saved = records.save(target, record)?;
            self.compute_fields(&saved)?;
            Ok(records.reference(target, saved.id)?.into())
        };
        match &value {
            Json::Array(items) => items.iter().map(named).collect(),
            single => named(single),
        }
    }
}

/// The custom values that a record holds in a field such as `attrs`.
pub(super) fn values_in(holder: Option<&Json>) -> Record {
    holder.and_then(Json::as_str).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

pub(super) fn declared<'a>(application: &'a Application, model: &Model, path: &str) -> Option<&'a Field> {
    application.model(&model.full_name)?.custom_field(path).map(|field| &**field)
}
