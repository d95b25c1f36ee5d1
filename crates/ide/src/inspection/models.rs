//! The application's digests, with what the workspace adds to them: its stand-ins.

use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_application::digest::{
    FormDigest, JavaOutliner, ModelDigest, ModelOverview, ModelSummary, ModulePlace, Watcher, WatcherKind,
};
use greenroom_application::{Application, Catalog, Form, Model};
use greenroom_procedures::Procedure;
use greenroom_project::{Context, Snapshot};
use greenroom_runtime::{Section, StandInKey, StandInState};
use greenroom_source::did_you_mean;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::require_administrator;

pub const INSPECT_MODEL: ActionId<ModelDigestParams, ModelDigest> = ActionId::new("inspect/model");
pub const CATALOG: ActionId<NoParams, Catalog> = ActionId::new("inspect/catalog");
pub const LIST_MODELS: ActionId<NoParams, Vec<InspectableModel>> = ActionId::new("inspect/models");

/// How many of Java's questions and refusals are written out: under one step, and in one digest.
const MAX_JAVA: (usize, usize) = (500, 20_000);
const MAX_JAVA_FOR_AN_AGENT: (usize, usize) = (3, 40);

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct InspectedModelParams {
    pub(super) model: String,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct ModelDigestParams {
    pub model: String,
    /// Only this form, with what its Java can ask or refuse.
    pub form: Option<String>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub(super) struct InspectedFormParams {
    model: String,
    form: String,
    /// As the model's list of forms gives it.
    group: Option<String>,
    /// Also what its Java can ask or refuse, which takes longer.
    java: Option<bool>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct InspectedActionViewParams {
    action: String,
}

#[derive(Serialize, TS)]
pub struct InspectableModel {
    #[serde(flatten)]
    pub summary: ModelSummary,
    /// How many procedures open one of its forms.
    pub procedures: usize,
}

#[derive(Serialize, TS)]
pub(super) struct InspectedForm {
    form: FormDigest,
    /// What the workspace has for Java steps and actions.
    stand_ins: Vec<KnownStandIn>,
}

#[derive(Serialize, TS)]
struct KnownStandIn {
    #[serde(flatten)]
    key: StandInKey,
    state: StandInState,
}

pub(super) fn catalog(cx: &Context, _: NoParams) -> Result<Catalog, ActionError> {
    Ok(cx.snapshot().application.catalog())
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<Vec<InspectableModel>, ActionError> {
    let Snapshot { application, skills, .. } = cx.snapshot().as_ref();
    let procedures = skills.iter().flat_map(|skill| skill.procedures.iter());
    let used: Vec<_> = procedures.filter_map(|procedure| model_of(application, procedure)).collect();
    let listed = |summary: ModelSummary| InspectableModel {
        procedures: used.iter().filter(|model| model.full_name == summary.model).count(),
        summary,
    };
    Ok(application.model_summaries().into_iter().map(listed).collect())
}

/// None where its action-view is missing or opens no form.
pub(super) fn model_of(application: &Application, procedure: &Procedure) -> Option<Arc<Model>> {
    let form = application.form_of(application.action(&procedure.action)?, None).ok()?;
    Some(Arc::clone(&form.model))
}

pub(super) fn overview(cx: &Context, params: InspectedModelParams) -> Result<ModelOverview, ActionError> {
    Ok(overview_of(cx.snapshot(), find_model(cx.snapshot(), &params.model)?))
}

pub(super) fn digest(cx: &Context, params: ModelDigestParams) -> Result<ModelDigest, ActionError> {
    narrowed_digest(cx, &params, None)
}

/// With `only`, the forms that have a button, a field or a hook of that name, and nothing else of them.
pub(super) fn narrowed_digest(
    cx: &Context,
    params: &ModelDigestParams,
    only: Option<&str>,
) -> Result<ModelDigest, ActionError> {
    require_administrator(cx)?;
    let (snapshot, application) = (cx.snapshot(), &cx.snapshot().application);
    let model = find_model(snapshot, &params.model)?;
    let forms = match &params.form {
        Some(name) => forms_named(snapshot, model, name)?,
        None => application.forms_for(model),
    };
    let mut forms: Vec<_> = forms.iter().map(|form| application.form_digest(form)).collect();
    forms.retain_mut(|form| only.is_none_or(|name| form.keep_only(name)));
    if let Some(name) = only.filter(|_| forms.is_empty()) {
        let place = params.form.as_ref().unwrap_or(&model.name);
        return Err(ActionError::new("unknown_button", format!("{place} has no button, field or hook `{name}`")));
    }
    if params.form.is_some() || only.is_some() {
        add_java(cx, &mut forms)?;
    }
    let mut digest = ModelDigest { overview: overview_of(snapshot, model), forms };
    if only.is_some() {
        digest.drop_overview();
    }
    Ok(digest)
}

pub(super) fn form(cx: &Context, params: InspectedFormParams) -> Result<InspectedForm, ActionError> {
    let snapshot = cx.snapshot();
    let forms = forms_named(snapshot, find_model(snapshot, &params.model)?, &params.form)?;
    let for_group = forms.iter().find(|form| form.group() == params.group.as_deref());
    let mut inspected = inspected(snapshot, for_group.unwrap_or(&forms[0]));
    if params.java == Some(true) {
        add_java(cx, std::slice::from_mut(&mut inspected.form))?;
    }
    Ok(inspected)
}

fn add_java(cx: &Context, forms: &mut [FormDigest]) -> Result<(), ActionError> {
    let (per_step, left) = if cx.caller().agent.is_some() { MAX_JAVA_FOR_AN_AGENT } else { MAX_JAVA };
    cx.snapshot().examine(cx.now(), |request| {
        let points = |action: &str, step: &str| request.java_points(action, step);
        let mut outliner = JavaOutliner { points: &points, per_step, left };
        forms.iter_mut().for_each(|form| outliner.form(form));
    })
}

pub(super) fn action_view(cx: &Context, params: InspectedActionViewParams) -> Result<InspectedForm, ActionError> {
    let (application, name) = (&cx.snapshot().application, &params.action);
    let action = application.action(name).ok_or_else(|| {
        let closest = did_you_mean(name, application.action_view_names());
        let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
        ActionError::new("unknown_action_view", format!("there is no action-view `{name}`{hint}"))
    })?;
    let form = application.form_of(action, None).map_err(|reason| ActionError::new("no_form", reason))?;
    Ok(inspected(cx.snapshot(), &form))
}

pub(super) fn find_model<'a>(snapshot: &'a Snapshot, name: &str) -> Result<&'a Arc<Model>, ActionError> {
    snapshot.application.find_model(name).map_err(|unknown| ActionError::new("unknown_model", unknown))
}

/// At least one, and several where groups of users get their own.
fn forms_named(snapshot: &Snapshot, model: &Arc<Model>, name: &str) -> Result<Vec<Arc<Form>>, ActionError> {
    let (named, others): (Vec<_>, Vec<_>) =
        snapshot.application.forms_for(model).into_iter().partition(|form| form.name == name);
    if !named.is_empty() {
        return Ok(named);
    }
    let names: Vec<&str> = others.iter().map(|form| form.name.as_str()).collect();
    let message = format!("{} has no form `{name}`; it has {}", model.name, names.join(", "));
    Err(ActionError::new("unknown_form", message))
}

fn overview_of(snapshot: &Snapshot, model: &Arc<Model>) -> ModelOverview {
    let Snapshot { application, stand_ins, .. } = snapshot;
    let watches = |key: &&StandInKey| {
        key.section == Section::AfterSave
            && application.model(&key.key).is_some_and(|watched| application.is_a(model, &watched.full_name))
    };
    let watcher = |key: &StandInKey| {
        let note = match stand_ins.state(key) {
            StandInState::Skip => "It is marked `skip`, so nothing runs after a save.",
            state if state.stops() => "It is unfinished or does not parse, so a save stops the run.",
            _ => "It runs here after each save.",
        };
        let source = ModulePlace::new("workspace", stand_ins.span(key)?);
        Some(Watcher {
            kind: WatcherKind::StandIn,
            name: format!("after_save: {}", key.key),
            note: note.into(),
            source,
        })
    };
    let mut overview = application.overview(model);
    overview.watchers.extend(stand_ins.keys().filter(watches).filter_map(watcher));
    overview
}

fn inspected(snapshot: &Snapshot, form: &Form) -> InspectedForm {
    let Snapshot { application, stand_ins, .. } = snapshot;
    let form = application.form_digest(form);
    let known = |key: StandInKey| KnownStandIn { state: stand_ins.state_in(application, &key), key };
    let written = stand_ins.keys().filter(|key| matches!(key.section, Section::Java | Section::Actions)).cloned();
    let called = form.java_steps().into_iter().map(|key| StandInKey { section: Section::Java, key: key.to_owned() });
    let unwritten = called.filter(|key| stand_ins.state(key) == StandInState::Missing).map(known);
    let from_source = unwritten.filter(|known| known.state == StandInState::Source);
    let stand_ins = written.map(known).chain(from_source).collect();
    InspectedForm { form, stand_ins }
}
