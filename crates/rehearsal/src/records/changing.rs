use greenroom_access::Right;
use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_application::Model;
use greenroom_project::{Context, failed, model_named, refused, require_administrator};
use greenroom_runtime::{Ledger, Request};
use greenroom_store::{Record, Write};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::reading::{RecordAddress, shown};
use super::records;

pub const CREATE_RECORD: ActionId<NewRecord, Record> = ActionId::new("records/create");
pub const UPDATE_RECORD: ActionId<RecordUpdate, Record> = ActionId::new("records/update");
pub const DELETE_RECORD: ActionId<RecordAddress, DeletedRecord> = ActionId::new("records/delete");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct NewRecord {
    /// Its full name, or its simple name where that is unique.
    pub model: String,
    /// By field. A reference is an id or `{id}`, a decimal is best a string, and lines are a list of records.
    pub values: Record,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RecordUpdate {
    /// Its full name, or its simple name where that is unique.
    pub model: String,
    pub id: i64,
    /// The fields to change. A list replaces the collection: give the `id` of each line to keep. With `version`, the
    /// update fails if the record has changed since that version was read.
    pub values: Record,
}

#[derive(Serialize, TS)]
pub struct DeletedRecord {
    id: i64,
    /// The record, its lines, and those that lost their link to it, as far as the user may read them.
    writes: Vec<Write>,
}

#[derive(Serialize, TS)]
pub(super) struct StoreReset {
    /// How many starting records were loaded.
    records: u64,
}

pub(super) fn create(cx: &Context, new: NewRecord) -> Result<Record, ActionError> {
    let model = model_named(cx, &new.model)?;
    if new.values.get("id").is_some_and(|id| !id.is_null()) {
        return Err(ActionError::new(
            "invalid_record",
            "a new record takes no `id`; records/update changes one that exists",
        ));
    }
    save(cx, model, None, &new.values)
}

pub(super) fn update(cx: &Context, mut update: RecordUpdate) -> Result<Record, ActionError> {
    let model = model_named(cx, &update.model)?;
    if update.values.insert("id".to_owned(), update.id.into()).is_some_and(|id| id != update.id) {
        return Err(ActionError::new("invalid_record", "a record's `id` cannot be changed"));
    }
    save(cx, model, Some(update.id), &update.values)
}

fn save(cx: &Context, model: &Model, id: Option<i64>, values: &Record) -> Result<Record, ActionError> {
    let (request, now, name) = (Request::new(cx.setting()?), cx.now(), &model.full_name);
    request.require(if id.is_some() { Right::Update } else { Right::Create }, name, id).map_err(failed)?;
    let mut record = records(cx, &now)?.prepare(model, values).map_err(|error| refused(&error))?;
    request.require_writable(name, values).and_then(|()| request.keep_hidden(model, &mut record)).map_err(failed)?;
    let id = request.save(name, &record).map_err(failed)?.id;
    cx.note_omissions(omissions(&request.take_ledger()));
    match shown(&request, model, id) {
        // One may have the right to write a record and not to read it.
        Err(error) if ["denied", "not_found"].contains(&error.code.as_str()) => {
            Ok(Record::from_iter([("id".to_owned(), id.into())]))
        }
        record => record,
    }
}

fn omissions(ledger: &Ledger) -> impl Iterator<Item = String> {
    ledger.caught.iter().map(ToString::to_string).chain(ledger.unrun.iter().map(ToString::to_string))
}

pub(super) fn delete(cx: &Context, address: RecordAddress) -> Result<DeletedRecord, ActionError> {
    let request = Request::new(cx.setting()?);
    let model = model_named(cx, &address.model)?;
    request.delete(&model.full_name, address.id).map_err(failed)?;
    let ledger = request.take_ledger();
    cx.note_omissions(omissions(&ledger));
    let (mut writes, projection) = (ledger.writes, request.projection());
    writes.retain(|write| {
        let is_own = |written: &Model| written.root == model.root && write.id == address.id;
        model_named(cx, &write.model).is_ok_and(|written| is_own(written) || projection.shows_id(written, write.id))
    });
    Ok(DeletedRecord { id: address.id, writes })
}

pub(super) fn reset(cx: &Context, _: NoParams) -> Result<StoreReset, ActionError> {
    require_administrator(cx, "reset the store")?;
    let store = cx.store()?;
    store.transaction(|| {
        store.clear().map_err(|error| refused(&error))?;
        cx.snapshot().seed(store, &cx.now())?;
        Ok(StoreReset { records: store.record_counts()?.iter().map(|(_, count)| count).sum() })
    })
}
