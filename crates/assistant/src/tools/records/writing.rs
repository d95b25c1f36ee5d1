//! `create_record`, `update_record` and `delete_record`. The records of one call succeed or fail together.

use greenroom_actions::ActionError;
use greenroom_project::{Context, model_named};
use greenroom_rehearsal::records::{
    CREATE_RECORD, DELETE_RECORD, NewRecord, RecordAddress, RecordUpdate, UPDATE_RECORD,
};
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{invalid, one_or_many};

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct RecordsToCreate {
    /// Its full name, or its simple name where that is unique.
    model: String,
    /// By field. A relation is an id or `{id}`, a decimal is best a string, and lines are a list of records.
    data: Option<Record>,
    /// In place of `data`, to create several.
    #[schemars(length(max = 200))]
    records: Option<Vec<Record>>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct RecordsToUpdate {
    /// Its full name, or its simple name where that is unique.
    model: String,
    id: Option<i64>,
    /// As you last read it. The update fails if the record has changed since.
    version: Option<i64>,
    /// The fields to change. A list replaces the collection: give the `id` of each line to keep.
    data: Option<Record>,
    /// In place of `id`, `version` and `data`, to update several.
    #[schemars(length(max = 200))]
    records: Option<Vec<VersionedEdit>>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct VersionedEdit {
    id: i64,
    version: i64,
    data: Record,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct RecordsToDelete {
    /// Its full name, or its simple name where that is unique.
    model: String,
    id: Option<i64>,
    /// In place of `id`, to delete several.
    #[schemars(length(max = 200))]
    ids: Option<Vec<i64>>,
}

pub(super) fn create(
    cx: &Context,
    RecordsToCreate { model, data, records }: RecordsToCreate,
) -> Result<Value, ActionError> {
    let is_one = data.is_some();
    let create = |values| cx.call(CREATE_RECORD, &NewRecord { model: model.clone(), values });
    saved(cx, &model, is_one, one_or_many(data, records, "`data` or `records`")?.into_iter().map(create))
}

pub(super) fn update(cx: &Context, update: RecordsToUpdate) -> Result<Value, ActionError> {
    let RecordsToUpdate { model, id, version, data, records } = update;
    let one = match (id, version, data) {
        (None, None, None) => None,
        (Some(id), Some(version), Some(data)) => Some(VersionedEdit { id, version, data }),
        _ => return Err(invalid("give `id`, `version` and `data` together; reading the record gives its version")),
    };
    let is_one = one.is_some();
    let update = |VersionedEdit { id, version, data: mut values }| {
        values.insert("version".to_owned(), version.into());
        cx.call(UPDATE_RECORD, &RecordUpdate { model: model.clone(), id, values })
    };
    saved(
        cx,
        &model,
        is_one,
        one_or_many(one, records, "`id`, `version` and `data`, or `records`")?.into_iter().map(update),
    )
}

pub(super) fn delete(cx: &Context, RecordsToDelete { model, id, ids }: RecordsToDelete) -> Result<Value, ActionError> {
    let ids = one_or_many(id, ids, "`id` or `ids`")?;
    for &id in &ids {
        cx.call(DELETE_RECORD, &RecordAddress { model: model.clone(), id })?;
    }
    Ok(json!({ "deleted": ids }))
}

/// Each record as its id, its version and its name.
fn saved(
    cx: &Context,
    model: &str,
    is_one: bool,
    saves: impl Iterator<Item = Result<Record, ActionError>>,
) -> Result<Value, ActionError> {
    let name = model_named(cx, model)?.name_field.as_ref();
    let mut records = Vec::new();
    for (index, save) in saves.enumerate() {
        let placed = |error: ActionError| ActionError { message: format!("record {}: {error}", index + 1), ..error };
        let mut record = if is_one { save } else { save.map_err(placed) }?;
        record.retain(|key, _| key == "id" || key == "version" || Some(key) == name);
        records.push(Value::Object(record));
    }
    Ok(if is_one { records.remove(0) } else { json!({ "records": records }) })
}
