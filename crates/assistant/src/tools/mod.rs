//! What a language model is offered, and the result of each tool that it calls. The MCP server only carries these.
//!
//! No tool answers a card or names who acts: a change is a proposal, which waits for the user.

mod chips;
mod files;
mod following;
mod formless;
mod offer;
mod own;
mod proposals;
pub(crate) mod records;
mod reply;
mod saving;
mod schemas;
mod set_up;
pub(crate) mod sizing;
mod standing;
mod trial;

use greenroom_actions::{ActionError, ActionId, AiTool, Batch, Effect, NoParams};
use greenroom_ide::inspection::INSPECT_PROCESS;
use greenroom_project::{Action, Channel, Context, model_named};
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use self::offer::{SEARCH_ACTION, Tool};
use self::own::OwnTool;
use self::records::{DESCRIBE_MODEL, LIST_MODELS, SEARCH_RECORDS};
use crate::rights::USE_SKILL;

pub use files::diagnostics;
pub use following::{FOLLOW_CARD, FollowedCard, RUN_PROCEDURE};
pub(crate) use offer::{Offer, ToolNames, name_clash, offered_ids, tool_names};
pub use proposals::{PROPOSAL_TOPIC, ProposalOutcome, answer_card};
pub use reply::ToolReply;
pub use saving::SAVE_SKILL;
pub(crate) use standing::ToolRights;

pub const ACTION_TOOLS: ActionId<NoParams, AiTools> = ActionId::new("actions/tools");
pub const ASSISTANT_TOOLS: ActionId<NoParams, AiTools> = ActionId::new("assistant/tools");
pub const CALL_TOOL: ActionId<ToolCall, ToolReply> = ActionId::new("assistant/call");
pub const PROPOSE_BATCH: ActionId<ProposedBatch, ToolReply> = ActionId::new("assistant/propose_batch");

pub fn declare() -> Vec<Action> {
    let mut actions = vec![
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
    ];
    actions.extend(records::declare());
    actions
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
fn call(cx: &Context, ToolCall { tool: name, mut arguments }: ToolCall) -> Result<ToolReply, ActionError> {
    cx.relabel(&name);
    cx.log_as(&name);
    let offer = Offer::to(cx)?;
    let tool = offer.resolve(&name).map_err(sizing::short_error)?;
    let page = if tool.takes_page() { arguments.shift_remove("page").filter(|page| !page.is_null()) } else { None };
    let page = page.map_or(1, |page| page.as_u64().unwrap_or(0) as usize);
    let reply = dispatch(cx, &offer, &name, tool, arguments.into()).map_err(sizing::short_error)?;
    let has_own_pages = tool.takes_page() && reply.followed.is_none();
    if has_own_pages { reply.offering_pages("repeat the call") } else { reply }.page(page)
}

fn dispatch(cx: &Context, offer: &Offer, name: &str, tool: Tool, arguments: Value) -> Result<ToolReply, ActionError> {
    let action = match tool {
        Tool::Batch => return cx.call_with_json(PROPOSE_BATCH, arguments),
        Tool::Declared(declared) => declared.action.as_ref(),
        Tool::Own(_, action) | Tool::Direct(action) | Tool::Proposed(action) => action,
    };
    cx.relabel(&action.title);
    cx.log_as(if let Tool::Own(..) | Tool::Declared(_) = tool { name } else { &action.id });
    // Over MCP, any call that may write needs approval.
    let asks = offer.requires_approval(name) || cx.caller().channel == Channel::Mcp;
    let offset = arguments["offset"].as_u64().unwrap_or(0);
    match tool {
        Tool::Own(OwnTool::SaveSkill, _) => proposals::propose_save(cx, action, arguments),
        Tool::Own(OwnTool::UseSkill, _) => Ok(ToolReply::text(&cx.call_with_json(USE_SKILL, arguments)?.text)),
        Tool::Own(OwnTool::ListModels, _) => Ok(ToolReply::text(&cx.call_with_json(LIST_MODELS, arguments)?.text)),
        Tool::Own(OwnTool::DescribeModel, _) => {
            Ok(ToolReply::text(&cx.call_with_json(DESCRIBE_MODEL, arguments)?.text))
        }
        Tool::Own(OwnTool::InspectProcess, _) => {
            let inspected = cx.call_with_json(INSPECT_PROCESS, arguments)?;
            Ok(ToolReply::summarised(&inspected.text, inspected.summary.as_deref()))
        }
        Tool::Own(OwnTool::SearchRecords, _) => {
            Ok(records::found_reply(cx.call_with_json(SEARCH_RECORDS, arguments)?, offset, false))
        }
        Tool::Own(OwnTool::RunProcedure, _) => cx.call_with_json(RUN_PROCEDURE, arguments),
        Tool::Own(OwnTool::Wait, _) => cx.call_with_json(FOLLOW_CARD, arguments),
        Tool::Own(own, _) if own.writes_records() && asks => proposals::propose_records(cx, own, arguments),
        Tool::Own(own, _) if own.writes_records() => proposals::make_at_once(cx, name, arguments),
        Tool::Declared(declared) if asks => proposals::propose_declared(cx, name, declared, arguments),
        Tool::Declared(_) => proposals::make_at_once(cx, name, arguments),
        Tool::Proposed(_) if action.effect != Effect::Read => proposals::propose_action(cx, action, arguments),
        _ if action.id == SEARCH_ACTION => {
            let mut found = cx.execute(&action.id, arguments.clone())?;
            let model = model_named(cx, arguments["model"].as_str().unwrap_or_default())?;
            let is_summary = records::summarise(&cx.snapshot().application, model, &mut found);
            Ok(records::found_reply(found, offset, is_summary))
        }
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
