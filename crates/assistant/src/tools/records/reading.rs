//! `search_records` and `read_record`.

use greenroom_actions::ActionError;
use greenroom_application::{Application, Model};
use greenroom_project::{Context, failed, model_named};
use greenroom_runtime::Request;
use greenroom_store::{Parameters, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::criteria::{self, Filter};
use super::projecting::{Projector, field_path};
use super::{invalid, one_or_many};
use crate::tools::{ToolReply, sizing};

const DEFAULT_LIMIT: u64 = 20;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct RecordsToSearch {
    /// Its full name, or its simple name where that is unique.
    model: String,
    /// Conditions that must all hold, such as [{"fieldName": "customer.name", "operator": "like", "value": "kettle"}].
    #[serde(default)]
    #[schemars(schema_with = "criteria::schema")]
    criteria: Option<Value>,
    /// The fields to return. A path such as customer.name is one too.
    #[schemars(length(max = 500))]
    fields: Option<Vec<String>>,
    /// How many records to return: 20 unless given.
    #[schemars(range(max = 200))]
    limit: Option<u64>,
    /// How many records to pass over.
    offset: Option<u64>,
    /// Fields to sort by, between commas. `-total` descends.
    order_by: Option<String>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct RecordsToRead {
    /// Its full name, or its simple name where that is unique.
    model: String,
    id: Option<i64>,
    /// In place of `id`, to read several.
    #[schemars(length(max = 200))]
    ids: Option<Vec<i64>>,
    /// The fields to return. A path such as customer.name is one too.
    #[schemars(length(max = 500))]
    fields: Option<Vec<String>>,
}

/// Archived records are left out, unless a criterion is about `archived`.
pub(super) fn search(cx: &Context, search: RecordsToSearch) -> Result<Value, ActionError> {
    let (application, model) = (&cx.snapshot().application, model_named(cx, &search.model)?);
    let request = Request::new(cx.setting()?);
    let projector = Projector::new(&request, model, search.fields.unwrap_or_default())?;
    let mut filter = Filter::on(application, model);
    let asked = search.criteria.map(|criteria| filter.jpql(criteria)).transpose()?.flatten();
    let can_tell = model.field("archived").is_some() && request.rights().require_queryable(model, "archived").is_ok();
    let live =
        (can_tell && !filter.names_archived).then(|| "(self.archived IS NULL OR self.archived = false)".to_owned());
    let query = Query {
        filter: asked.into_iter().chain(live).collect::<Vec<_>>().join(" AND "),
        parameters: Parameters { positional: filter.parameters, ..Parameters::default() },
        order: order(application, model, search.order_by.as_deref().unwrap_or_default())?,
        limit: Some(search.limit.unwrap_or(DEFAULT_LIMIT)),
        offset: search.offset.unwrap_or(0),
    };
    let (total, ids) = request.search(&model.full_name, &query).map_err(failed)?;
    let records = ids.into_iter().map(|id| projector.record(id)).collect::<Result<Vec<_>, _>>()?;
    Ok(json!({ "total": total, "records": records }))
}

/// `-total` and `total desc` say the same.
fn order(application: &Application, model: &Model, written: &str) -> Result<Vec<String>, ActionError> {
    let key = |key: &str| {
        let (sign, name) = match key.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => name.strip_prefix('-').map_or(("", name), |name| ("-", name)),
            [name, direction] if direction.eq_ignore_ascii_case("asc") => ("", name),
            [name, direction] if direction.eq_ignore_ascii_case("desc") => ("-", name),
            _ => return Err(invalid(format!("`{key}` is not an order; write `name` or `-name`"))),
        };
        Ok(format!("{sign}{}", field_path(application, model, name)?))
    };
    written.split(',').filter(|key| !key.trim().is_empty()).map(key).collect()
}

pub(super) fn read(cx: &Context, read: RecordsToRead) -> Result<Value, ActionError> {
    let (model, request) = (model_named(cx, &read.model)?, Request::new(cx.setting()?));
    let projector = Projector::new(&request, model, read.fields.unwrap_or_default())?;
    let ids = one_or_many(read.id, read.ids, "`id` or `ids`")?;
    let mut records = ids.into_iter().map(|id| projector.record(id)).collect::<Result<Vec<_>, _>>()?;
    Ok(if read.id.is_some() { records.remove(0) } else { json!({ "records": records }) })
}

/// Keeps of each record what its model's list shows, if the search's result is too long as it is.
pub(crate) fn summarise(application: &Application, model: &Model, found: &mut Value) -> bool {
    if sizing::fits(found) {
        return false;
    }
    let columns = application.grid_columns(model);
    let columns = columns.iter().filter_map(|path| path.split('.').next());
    let kept: Vec<&str> =
        ["id", "version", "code", "$hidden"].into_iter().chain(model.name_field.as_deref()).chain(columns).collect();
    for record in found["records"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        record.retain(|key, _| kept.contains(&key.as_str()));
    }
    true
}

/// As many of a search's records as fit, and how to get the others.
pub(crate) fn found_reply(mut found: Value, offset: u64, is_summary: bool) -> ToolReply {
    let total = found["total"].as_u64().unwrap_or_default();
    let mut next = offset;
    if let Some(records) = found["records"].as_array_mut() {
        records.truncate(sizing::fitting(records));
        next = next.saturating_add(records.len() as u64);
    }
    let mut reply = ToolReply::result(found);
    if is_summary {
        reply.say_more("Each record has only its main fields. Read one for the others.");
    }
    if next < total && next > offset {
        reply.say_more(&format!("{} more match. Repeat the search with `offset: {next}` for them.", total - next));
    }
    reply
}
