//! What the Data screen needs to know of the models.

use std::collections::HashMap;

use greenroom_access::{Reach, Right};
use greenroom_actions::{ActionError, NoParams};
use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_project::{Context, failed, model_named};
use greenroom_runtime::Request;
use greenroom_store::{Query, Record};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::records;

const MOST_COLUMNS: usize = 7;

#[derive(Serialize, TS)]
pub(super) struct StoredModels {
    /// Those that the user may read, by name.
    models: Vec<StoredModel>,
    is_administrator: bool,
}

#[derive(Serialize, TS)]
pub(super) struct StoredModel {
    name: String,
    full_name: String,
    records: u64,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct ShapeRequest {
    model: String,
}

#[derive(Serialize, TS)]
pub(super) struct ModelShape {
    name: String,
    full_name: String,
    /// Those that the user may read.
    fields: Vec<FieldShape>,
    /// The fields that a list shows.
    columns: Vec<String>,
    name_field: Option<String>,
    defaults: Record,
    can_create: bool,
    can_update: bool,
    can_delete: bool,
}

#[derive(Serialize, TS)]
pub(super) struct FieldShape {
    /// A custom field is `attrs.color`.
    name: String,
    label: String,
    kind: FieldKind,
    target: Option<String>,
    mapped_by: Option<String>,
    required: bool,
    /// The server works it out, or the user may not write it.
    readonly: bool,
    large: bool,
    /// Added by the platform.
    implicit: bool,
    /// The path that a list sorts by, where it can.
    sort_by: Option<String>,
    choices: Vec<FieldChoice>,
}

#[derive(Serialize, TS)]
pub(crate) struct FieldChoice {
    pub(crate) value: String,
    pub(crate) label: String,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<StoredModels, ActionError> {
    let (application, actor, request) = (&cx.snapshot().application, cx.actor()?, Request::new(cx.setting()?));
    let counts: HashMap<String, u64> = cx.store()?.record_counts()?.into_iter().collect();
    let mut models = Vec::new();
    for model in application.models().filter(|model| model.persistable) {
        let records = match request.rights().reach(Right::Read, model) {
            Ok(Reach::All) => {
                application.subclasses(model).chain([model]).filter_map(|class| counts.get(&class.full_name)).sum()
            }
            Ok(Reach::Rows(_)) => {
                request.search(&model.full_name, &Query { limit: Some(0), ..Query::default() }).map_err(failed)?.0
            }
            Err(_) => continue,
        };
        models.push(StoredModel { name: model.name.clone(), full_name: model.full_name.clone(), records });
    }
    models.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(StoredModels { models, is_administrator: actor.user.admin && actor.agent.is_none() })
}

pub(super) fn shape(cx: &Context, request: ShapeRequest) -> Result<ModelShape, ActionError> {
    let (model, application, actor) = (model_named(cx, &request.model)?, &cx.snapshot().application, cx.actor()?);
    let rights = actor.rights(application);
    rights.reach(Right::Read, model).map_err(|denial| ActionError::new("denied", denial))?;
    let stored = model.fields().chain(model.custom_fields()).filter(|field| is_shown(field));
    let mut fields: Vec<_> = stored.map(|field| field_shape(application, field)).collect();
    fields.retain(|field| rights.can_read_field(model, &field.name));
    let request = Request::new(cx.setting()?);
    for field in &mut fields {
        field.label = request.translate(&field.label);
        field.choices.iter_mut().for_each(|choice| choice.label = request.translate(&choice.label));
        field.readonly |= !rights.can_write_field(model, &field.name);
    }
    let mut columns = columns(application, model);
    columns.retain(|name| fields.iter().any(|field| field.name == *name));
    let may = |right| rights.reach(right, model).is_ok();
    Ok(ModelShape {
        name: model.name.clone(),
        full_name: model.full_name.clone(),
        fields,
        columns,
        name_field: model.name_field.clone(),
        defaults: records(cx, &cx.now())?.defaults(model),
        can_create: may(Right::Create),
        can_update: may(Right::Update),
        can_delete: may(Right::Delete),
    })
}

fn is_shown(field: &Field) -> bool {
    !field.transient
        && !field.password
        && !field.json
        && field.kind != FieldKind::Binary
        && !["id", "version"].contains(&field.name.as_str())
}

/// Those of the application's own grid, or else the model's first fields.
pub(crate) fn columns(application: &Application, model: &Model) -> Vec<String> {
    let fits =
        |field: &Field| is_shown(field) && !field.kind.is_collection() && !field.large && field.formula.is_none();
    let mut columns = indexmap::IndexSet::new();
    for path in application.grid_columns(model) {
        let name = path.split('.').next().unwrap_or_default();
        columns.extend(model.field(name).filter(|field| fits(field)).map(|field| field.name.clone()));
    }
    if columns.is_empty() {
        let named = model.name_field.as_deref().into_iter().chain(["code"]).filter_map(|name| model.field(name));
        columns.extend(
            named.chain(model.fields()).filter(|field| fits(field) && !field.implicit).map(|field| field.name.clone()),
        );
    }
    columns.into_iter().take(MOST_COLUMNS).collect()
}

fn field_shape(application: &Application, field: &Field) -> FieldShape {
    let is_derived = field.computed.is_some() || field.formula.is_some();
    let is_audit = ["createdOn", "createdBy", "updatedOn", "updatedBy"].contains(&field.name.as_str());
    let is_sortable = |field: &Field| {
        field.stored_in.is_none() && field.formula.is_none() && !field.transient && !field.kind.is_collection()
    };
    let shown = application
        .target(field)
        .and_then(|target| target.field(target.name_field.as_deref()?))
        .filter(|shown| is_sortable(shown));
    FieldShape {
        name: match &field.stored_in {
            Some(holder) if !field.name.contains('.') => format!("{holder}.{}", field.name),
            _ => field.name.clone(),
        },
        label: field.label(),
        kind: field.kind,
        target: application.target(field).map(|target| target.full_name.clone()),
        mapped_by: field.mapped_by.clone(),
        required: field.required && field.sequence.is_none() && !is_derived,
        readonly: is_derived || is_audit,
        large: field.large,
        implicit: field.implicit,
        sort_by: is_sortable(field)
            .then(|| shown.map_or_else(|| field.name.clone(), |shown| format!("{}.{}", field.name, shown.name))),
        choices: choices(application, field),
    }
}

pub(crate) fn choices(application: &Application, field: &Field) -> Vec<FieldChoice> {
    let choice = |value: &str, label: &str| FieldChoice { value: value.to_owned(), label: label.to_owned() };
    if field.kind == FieldKind::Enum {
        let items = field
            .target
            .as_deref()
            .and_then(|name| application.enumeration(name))
            .into_iter()
            .flat_map(|declared| &declared.items);
        return items.map(|item| choice(&item.name, item.title.as_ref().unwrap_or(&item.name))).collect();
    }
    let options = field
        .selection
        .as_deref()
        .and_then(|name| application.selection(name))
        .into_iter()
        .flat_map(|selection| &selection.options);
    options.map(|option| choice(&option.value, &option.title)).collect()
}
