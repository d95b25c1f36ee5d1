use greenroom_actions::{ActionError, ActionId};
use greenroom_application::{Field, FieldKind, Model};
use greenroom_project::{Context, failed, model_named, refused};
use greenroom_runtime::Request;
use greenroom_store::{Parameters, Query, Record};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::records;

pub const READ_RECORD: ActionId<RecordAddress, Record> = ActionId::new("records/read");
pub const BROWSE_RECORDS: ActionId<RecordSearch, FoundRecords> = ActionId::new("records/browse");

const DEFAULT_PAGE: u64 = 40;

/// Each searched field is read out of every record's JSON.
const MOST_SEARCHED_FIELDS: usize = 6;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RecordAddress {
    /// Its full name, or its simple name where that is unique.
    pub model: String,
    pub id: i64,
}

#[derive(Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct RecordSearch {
    /// Its full name, or its simple name where that is unique.
    pub model: String,
    /// A JPQL condition, such as `self.customer.name = :name AND self.total > 100`.
    pub filter: Option<String>,
    /// The values of the filter's `:names`.
    pub parameters: Option<Record>,
    /// Text to look for, in any letter case, in the name, the code and other main fields; or an id.
    pub text: Option<String>,
    /// Fields to sort by. `-total` descends.
    pub order: Option<Vec<String>>,
    /// How many records to return: 40 unless given.
    #[schemars(range(max = 1000))]
    pub limit: Option<u64>,
    /// How many records to pass over.
    pub offset: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct FoundRecords {
    /// How many match, whatever the limit.
    pub total: u64,
    pub records: Vec<Record>,
}

pub(super) fn read(cx: &Context, address: RecordAddress) -> Result<Record, ActionError> {
    shown(&Request::new(cx.setting()?), model_named(cx, &address.model)?, address.id)
}

pub(super) fn shown(request: &Request<'_>, model: &Model, id: i64) -> Result<Record, ActionError> {
    let mut record = request.read(&model.full_name, id).map_err(failed)?;
    request.projection().hide(model, &mut record);
    Ok(record)
}

pub(super) fn search(cx: &Context, search: RecordSearch) -> Result<FoundRecords, ActionError> {
    let (model, request, now) = (model_named(cx, &search.model)?, Request::new(cx.setting()?), cx.now());
    let mut named = search.parameters.unwrap_or_default();
    let written = search.filter.filter(|filter| !filter.trim().is_empty());
    let text = search.text.as_deref().map(str::trim).filter(|text| !text.is_empty());
    let filter = match (written, text.map(|text| text_filter(&request, model, text, &mut named))) {
        (Some(written), Some(text)) => format!("({written}) AND ({text})"),
        (written, text) => written.or(text).unwrap_or_default(),
    };
    let query = Query {
        filter,
        parameters: Parameters { named, ..Parameters::default() },
        order: search.order.unwrap_or_default(),
        limit: Some(search.limit.unwrap_or(DEFAULT_PAGE)),
        offset: search.offset.unwrap_or(0),
    };
    let (total, ids) = request.search(&model.full_name, &query).map_err(failed)?;
    let mut found = Vec::new();
    for id in ids {
        found.extend(records(cx, &now)?.read_flat(model, id).map_err(|error| refused(&error))?);
    }
    let projection = request.projection();
    found.iter_mut().for_each(|record| projection.hide(model, record));
    Ok(FoundRecords { total, records: found })
}

/// Looks in what a list of these records shows.
fn text_filter(request: &Request<'_>, model: &Model, text: &str, parameters: &mut Record) -> String {
    let application = request.setting().application;
    let is_text = |field: &Field| field.kind == FieldKind::String && !field.transient && field.formula.is_none();
    let path_to_text = |name: &str| {
        let field = model.field(name)?;
        let Some(target) = application
            .target(field)
            .filter(|_| field.kind == FieldKind::ManyToOne && !field.transient && field.formula.is_none())
        else {
            return is_text(field).then(|| name.to_owned());
        };
        let shown = target.field(target.name_field.as_deref()?).filter(|shown| is_text(shown))?;
        Some(format!("{name}.{}", shown.name))
    };
    let columns = super::models::columns(application, model);
    let names = model.name_field.iter().map(String::as_str).chain(["code"]).chain(columns.iter().map(String::as_str));
    let rights = request.rights();
    let is_searchable = |path: &String| {
        let (own, rest) = path.split_once('.').unwrap_or((path, ""));
        let target = model.field(own).and_then(|field| application.target(field));
        rights.can_read_path(model, path)
            && rights.require_queryable(model, own).is_ok()
            && target.is_none_or(|target| rights.require_queryable(target, rest).is_ok())
    };
    let paths: indexmap::IndexSet<String> = names.filter_map(path_to_text).filter(is_searchable).collect();

    let escaped = text.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_");
    parameters.insert("_text".to_owned(), format!("%{escaped}%").into());
    parameters.insert("_textId".to_owned(), text.trim_start_matches('#').parse::<i64>().ok().into());
    let conditions =
        paths.iter().take(MOST_SEARCHED_FIELDS).map(|path| format!("LOWER(self.{path}) LIKE :_text ESCAPE '!'"));
    conditions.chain(["self.id = :_textId".to_owned()]).collect::<Vec<_>>().join(" OR ")
}
