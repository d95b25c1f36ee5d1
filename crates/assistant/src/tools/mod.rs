//! What a language model is offered, and what comes of each tool that it calls. The MCP server only carries these.
//!
//! No tool answers a card or names who acts: a change is a proposal, which waits for the user.

mod chips;
mod following;
mod offer;
mod proposals;
mod reply;
mod saving;
mod set_up;
mod trial;

use greenroom_actions::{ActionError, ActionId, AiTool, Batch, Effect, NoParams};
use greenroom_ide::inspection::INSPECT_PROCESS;
use greenroom_project::{Action, Context};
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use self::offer::{Offer, OwnTool, Tool};
use crate::rights::USE_SKILL;

pub use following::{FOLLOW_CARD, FollowedCard, RUN_PROCEDURE};
pub(crate) use offer::{ToolNames, name_clash, offered_ids, tool_names};
pub use proposals::{PROPOSAL_TOPIC, ProposalOutcome, answer_card};
pub use reply::ToolReply;
pub use saving::SAVE_SKILL;

pub const ACTION_TOOLS: ActionId<NoParams, AiTools> = ActionId::new("actions/tools");
pub const ASSISTANT_TOOLS: ActionId<NoParams, AiTools> = ActionId::new("assistant/tools");
pub const CALL_TOOL: ActionId<ToolCall, ToolReply> = ActionId::new("assistant/call");
pub const PROPOSE_BATCH: ActionId<ProposedBatch, ToolReply> = ActionId::new("assistant/propose_batch");

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(ACTION_TOOLS, "List the actions as tools", action_tools),
        Action::read(ASSISTANT_TOOLS, "List an assistant's tools", assistant_tools),
        Action::durable(CALL_TOOL, "Call a tool", call),
        Action::durable(RUN_PROCEDURE, "Run a procedure", following::run_procedure).description(
            "Runs a procedure of a skill that you have loaded. It asks the user for approval itself, and passes them \
             the form's questions. Report what the result says: whether it is done or why it stopped, and what was saved.",
        ),
        Action::read(FOLLOW_CARD, "Wait for a result", following::follow).description(
            "Waits for the user to answer a card that one of your calls returned, and gives that call's result.",
        ),
        Action::durable(SAVE_SKILL, "Save a skill", saving::save).description(
            "Creates or updates a skill, once the user approves. What you leave out stays as it is. \
             Procedures that do not match their forms refuse the save.",
        ),
        Action::durable(PROPOSE_BATCH, "Propose several changes", propose_batch),
        Action::read("assistant/set_up", "Give the settings of an MCP client", set_up::client_settings),
    ]
}

#[derive(Serialize, TS)]
pub struct AiTools {
    pub tools: Vec<AiTool>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ToolCall {
    /// Its function name, or the id of its action.
    pub tool: String,
    #[serde(default)]
    pub arguments: Record,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ProposedBatch {
    pub summary: String,
    #[schemars(length(min = 1))]
    pub steps: Vec<Value>,
}

/// For an agent, those that it opted in to, and the batch tool.
fn action_tools(cx: &Context, _: NoParams) -> Result<AiTools, ActionError> {
    if cx.caller().agent.is_none() {
        return Ok(AiTools { tools: cx.snapshot().actions.toolbox(|_| true).tools() });
    }
    Ok(AiTools { tools: Offer::to(cx)?.opted_in(true).collect() })
}

fn assistant_tools(cx: &Context, _: NoParams) -> Result<AiTools, ActionError> {
    Ok(AiTools { tools: Offer::to(cx)?.tools() })
}

/// Gives `{text}`, `{result}`, or something with a `status`, which is `suspended` while its `card` waits.
fn call(cx: &Context, ToolCall { tool, arguments }: ToolCall) -> Result<ToolReply, ActionError> {
    cx.relabel(&tool);
    cx.log_as(&tool);
    let (arguments, offer) = (Value::Object(arguments), Offer::to(cx)?);
    let (action, tool) = match offer.resolve(&tool)? {
        Tool::Batch => return cx.call_with_json(PROPOSE_BATCH, arguments),
        tool @ (Tool::Own(_, action) | Tool::Direct(action) | Tool::Proposed(action)) => (action, tool),
    };
    cx.relabel(&action.title);
    cx.log_as(if let Tool::Own(own, _) = tool { own.name() } else { &action.id });
    match tool {
        Tool::Own(OwnTool::SaveSkill, _) => proposals::propose_save(cx, action, arguments),
        Tool::Own(OwnTool::UseSkill, _) => Ok(ToolReply::text(cx.call_with_json(USE_SKILL, arguments)?.text)),
        Tool::Own(OwnTool::InspectProcess, _) => {
            Ok(ToolReply::text(cx.call_with_json(INSPECT_PROCESS, arguments)?.text))
        }
        Tool::Own(OwnTool::RunProcedure, _) => cx.call_with_json(RUN_PROCEDURE, arguments),
        Tool::Own(OwnTool::Wait, _) => cx.call_with_json(FOLLOW_CARD, arguments),
        Tool::Proposed(_) if action.effect != Effect::Read => proposals::propose_action(cx, action, arguments),
        _ => Ok(ToolReply::result(cx.execute(&action.id, arguments)?)),
    }
}

fn propose_batch(cx: &Context, ProposedBatch { summary, steps }: ProposedBatch) -> Result<ToolReply, ActionError> {
    let mut batch = Batch::read(steps.into())?;
    if !summary.trim().is_empty() {
        batch.label = summary.trim().to_owned();
    }
    cx.relabel(&batch.label);
    Offer::to(cx)?.resolve_batch(&mut batch)?;
    proposals::propose_batch(cx, batch)
}
