//! What the local tenant has received, and making its tools misbehave.

use greenroom_actions::{ActionError, ActionId, Audience, NoParams};
use greenroom_playbooks::{Fault, TenantRequest};
use greenroom_project::{Action, Context};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{refuse_agents, with_runner};

pub const READ_TENANT: ActionId<NoParams, TenantState> = ActionId::new("tenant/read");
pub const SET_FAULT: ActionId<SetFaultParams, TenantState> = ActionId::new("tenant/set_fault");

const LISTED_REQUESTS: u32 = 200;

pub(super) fn declare() -> Vec<Action> {
    vec![
        Action::read(READ_TENANT, "Read the tenant", read)
            .description("The latest requests that the tenant carried out, and the tools that are made to misbehave.")
            .audience(Audience::Person),
        Action::transaction(SET_FAULT, "Make a tool misbehave", set_fault)
            .description("Makes a tool fail, time out or give another reply. Without a fault, it behaves again.")
            .audience(Audience::Person),
    ]
}

#[derive(Serialize, TS)]
pub struct TenantState {
    /// By tool.
    pub faults: IndexMap<String, Fault>,
    /// Newest first.
    pub requests: Vec<TenantRequest>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct SetFaultParams {
    pub tool: String,
    pub fault: Option<Fault>,
}

fn read(cx: &Context, _: NoParams) -> Result<TenantState, ActionError> {
    refuse_agents(cx, "look inside the tenant")?;
    with_runner(cx, |runner| {
        Ok(TenantState { faults: runner.faults()?, requests: runner.tenant_requests(LISTED_REQUESTS)? })
    })
}

fn set_fault(cx: &Context, SetFaultParams { tool, fault }: SetFaultParams) -> Result<TenantState, ActionError> {
    refuse_agents(cx, "change how the tenant behaves")?;
    with_runner(cx, |runner| runner.set_fault(&tool, fault.as_ref()))?;
    read(cx, NoParams {})
}
