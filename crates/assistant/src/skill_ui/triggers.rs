//! What the window needs to offer actions: in the palette, on widgets and in the schema dialog.

use greenroom_actions::{ActionError, ActionKind, Audience, NoParams, ViewContext};
use greenroom_project::skill_ui::{Trigger, TriggerKind};
use greenroom_project::{Action, Context, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

#[derive(Serialize, TS)]
struct OfferedAction {
    id: String,
    title: String,
    description: String,
    kind: ActionKind,
    /// A JSON Schema.
    parameters: Value,
}

#[derive(Serialize, TS)]
pub(super) struct OfferedActions {
    actions: Vec<OfferedAction>,
}

#[derive(Serialize, TS)]
struct SkillTrigger {
    skill: String,
    #[serde(rename = "type")]
    kind: TriggerKind,
    title: String,
    event: Option<String>,
    payload: Map<String, Value>,
    /// What the event runs. Null for a table that only lists.
    action: Option<OfferedAction>,
    model: Option<String>,
    columns: Vec<String>,
}

#[derive(Serialize, TS)]
pub(super) struct SkillTriggers {
    commands: Vec<SkillTrigger>,
    widgets: Vec<SkillTrigger>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct FiredEvent {
    /// `action:<id>`.
    event: String,
    /// What the gesture carries.
    payload: Option<Value>,
    /// The command's or the widget's own payload, which supplies the defaults.
    defaults: Option<Value>,
}

#[derive(Serialize, TS)]
pub(super) struct PreparedAction {
    action: OfferedAction,
    params: Map<String, Value>,
    /// Overrides for the window's context.
    context: ViewContext,
    /// Whether to open the dialog first.
    prompt: bool,
}

fn offered(action: &Action) -> OfferedAction {
    OfferedAction {
        id: action.id.clone(),
        title: action.title.clone(),
        description: action.description.clone(),
        kind: action.kind(),
        parameters: action.parameters().clone(),
    }
}

pub(super) fn target<'a>(snapshot: &'a Snapshot, event: &str) -> Result<&'a Action, ActionError> {
    let Some(id) = event.strip_prefix("action:") else {
        return Err(ActionError::new("unknown_action", format!("an event is `action:<id>`, not `{event}`")));
    };
    let action = snapshot.actions.get(id)?;
    if action.audience == Audience::Internal {
        return Err(ActionError::new("unknown_action", format!("`{id}` is internal to Greenroom, and may change")));
    }
    Ok(action)
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<OfferedActions, ActionError> {
    let open = cx.snapshot().actions.iter().filter(|action| action.audience != Audience::Internal);
    Ok(OfferedActions { actions: open.map(offered).collect() })
}

/// One whose event runs nothing is left out; `check` reports it.
pub(super) fn commands(cx: &Context, _: NoParams) -> Result<SkillTriggers, ActionError> {
    let snapshot = cx.snapshot();
    let shown = |skill: &str, trigger: &Trigger| {
        let action = trigger.event.as_ref().map(|event| target(snapshot, event)).transpose().ok()?;
        Some(SkillTrigger {
            skill: skill.to_owned(),
            kind: trigger.kind,
            title: trigger.title.clone(),
            event: trigger.event.as_ref().map(|event| event.value.clone()),
            payload: trigger.payload.clone(),
            action: action.map(offered),
            model: trigger.model.as_ref().map(|model| model.value.clone()),
            columns: trigger.columns.iter().map(|column| column.value.clone()).collect(),
        })
    };
    let all =
        snapshot.enabled_skills().flat_map(|skill| skill.ui.triggers.iter().filter_map(|one| shown(&skill.name, one)));
    let (commands, widgets) = all.partition(|trigger| trigger.kind == TriggerKind::Command);
    Ok(SkillTriggers { commands, widgets })
}

pub(super) fn prepare(cx: &Context, fired: FiredEvent) -> Result<PreparedAction, ActionError> {
    let action = target(cx.snapshot(), &fired.event)?;
    let unpacked = action.unpack(&fired.payload.iter().chain(&fired.defaults).collect::<Vec<_>>());
    Ok(PreparedAction {
        action: offered(action),
        params: unpacked.params,
        context: unpacked.context,
        prompt: unpacked.prompt,
    })
}
