//! The protocol around the workbench's `assistant/` actions.

use std::sync::Arc;
use std::time::Duration;

use greenroom_actions::{ActionKind, AiTool, NoParams};
use greenroom_assistant::rights::INSTRUCTIONS;
use greenroom_assistant::tools::{ASSISTANT_TOOLS, CALL_TOOL, ToolCall, ToolReply};
use greenroom_store::RunStatus;
use greenroom_workbench::{ActionError, Caller, Event, Subscription, Workbench};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, SubscriptionFilter, Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tokio::sync::watch;
use tokio::time::Instant;

use super::cards::Cards;
use super::elicitation;
use super::shown::{CardKey, SentCall};

const REPEATED: &str =
    "This is the result of the same call, made earlier and abandoned. It was not made a second time.";

/// The statuses that mean a call failed, other than by the user declining.
const FAILURES: [RunStatus; 5] =
    [RunStatus::Error, RunStatus::Refused, RunStatus::NeedsStandIn, RunStatus::Expired, RunStatus::Interrupted];

pub(super) struct Server {
    cards: Cards,
    wait: Duration,
    tools: watch::Receiver<Vec<AiTool>>,
    _reloads: Subscription,
}

impl Server {
    pub(super) fn new(workbench: Workbench, caller: Caller, wait: Duration) -> Self {
        let (sender, tools) = watch::channel(offered(&workbench, &caller));
        let (reloaded, acting) = (workbench.clone(), caller.clone());
        let _reloads = workbench.subscribe(move |event| {
            if matches!(event, Event::Reloaded { .. }) {
                let now = offered(&reloaded, &acting);
                sender.send_if_modified(|before| std::mem::replace(before, now) != *before);
            }
        });
        Self { cards: Cards::new(workbench, caller), wait, tools, _reloads }
    }

    async fn respond(
        &self,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ActionError> {
        let (deadline, cards, retried) = (Instant::now() + self.wait, &self.cards, elicitation::retried(&request)?);
        let call = ToolCall { tool: request.name.into(), arguments: request.arguments.unwrap_or_default() };
        let sent = (call.tool.clone(), call.arguments.clone());
        let (first, reply) = match retried {
            Some((card, answer)) => {
                if let Some(answer) = answer.filter(|_| cards.shown(|shown| shown.take_reply(&card))) {
                    cards.answer(&card, answer).await?;
                }
                (Some(card.clone()), cards.follow(&card).await?)
            }
            None => self.start(call, &sent).await?,
        };
        // Until the client has a reply, the same call again means this card. A client that times out does not say which
        // reply it missed.
        if let Some(card) = &first {
            cards.shown(|shown| shown.note_unreported(sent.clone(), card));
        }
        let response = context.ct.run_until_cancelled(self.settle(reply, deadline, context)).await;
        let response = response.filter(|_| !context.ct.is_cancelled());
        let response = response.ok_or_else(|| ActionError::new("cancelled", "the call was cancelled"))?;
        first.iter().for_each(|card| cards.shown(|shown| shown.note_reported(card)));
        response
    }

    /// Gives the card that the call is about too, if there is one.
    async fn start(&self, call: ToolCall, sent: &SentCall) -> Result<(Option<CardKey>, ToolReply), ActionError> {
        let cards = &self.cards;
        if let Some(card) = cards.shown(|shown| shown.take_unreported(sent))
            && let Ok(mut reply) = cards.follow(&card).await
        {
            reply.json["repeated"] = REPEATED.into();
            return Ok((Some(card), reply));
        }
        let reply = cards.call(cards.caller.clone(), CALL_TOOL, call).await?;
        match &reply.followed {
            Some(found) => Ok((None, cards.follow(&cards.shown(|shown| shown.meant_by(found))).await?)),
            None => Ok((reply.card.as_ref().map(CardKey::of), reply)),
        }
    }

    /// Waits until no card waits, or until the deadline, whether or not the client is asking its user.
    async fn settle(
        &self,
        mut reply: ToolReply,
        deadline: Instant,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ActionError> {
        let cards = &self.cards;
        while let Some(waiting) = reply.card.clone() {
            let card = &CardKey::of(&waiting);
            if elicitation::is_offered(context) && cards.shown(|shown| shown.first_time(card)) {
                if elicitation::is_by_retry(context) {
                    return Ok(elicitation::input_required(&waiting).into());
                }
                cards.ask_in_background(&context.peer, waiting);
            }
            let Ok(next) = tokio::time::timeout_at(deadline, cards.moved_on(card)).await else {
                cards.shown(|shown| shown.note_awaited(card));
                reply.json["next"] = still_waiting(card.id).into();
                break;
            };
            reply = next?;
        }
        Ok(result_of(reply).into())
    }

    /// Only what changes from now on.
    fn tool_changes(&self) -> watch::Receiver<Vec<AiTool>> {
        let mut changes = self.tools.clone();
        changes.mark_unchanged();
        changes
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build();
        let instructions = self.cards.workbench.call(&self.cards.caller, INSTRUCTIONS, &NoParams {});
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("greenroom", env!("CARGO_PKG_VERSION")))
            .with_instructions(instructions.map(|instructions| instructions.text).unwrap_or_default())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.borrow().iter().map(definition).collect()))
    }

    /// A call that the client cancels leaves its card waiting, and its question open.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let is_listed = self.tools.borrow().iter().any(|tool| tool.name == request.name);
        match self.respond(request, &context).await {
            Err(error) if error.code == "unknown_action" && !is_listed => {
                Err(ErrorData::invalid_params(error.message, None))
            }
            Err(error) => Ok(refusal(&error).into()),
            Ok(response) => Ok(response),
        }
    }

    /// A client with a handshake is notified of changes without subscribing.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let mut changes = self.tool_changes();
        tokio::spawn(async move {
            while changes.changed().await.is_ok() && context.peer.notify_tool_list_changed().await.is_ok() {}
        });
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(SubscriptionFilter::builder().tools_list_changed().build())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut changes = self.tool_changes();
        let notify = async {
            while changes.changed().await.is_ok() && context.sink().notify_tool_list_changed().await.is_ok() {}
        };
        tokio::select! {
            () = notify => {}
            () = context.cancelled() => {}
        }
        Ok(())
    }
}

/// None, while the agent's file has an error.
fn offered(workbench: &Workbench, caller: &Caller) -> Vec<AiTool> {
    workbench.call(caller, ASSISTANT_TOOLS, &NoParams {}).map(|listed| listed.tools).unwrap_or_default()
}

fn definition(tool: &AiTool) -> Tool {
    let (schema, reads) = (tool.parameters.as_object().cloned().unwrap_or_default(), tool.kind == ActionKind::Read);
    let hints = ToolAnnotations::new().read_only(reads).destructive(!reads).open_world(false);
    Tool::new(tool.name.clone(), tool.description.clone(), Arc::new(schema))
        .with_title(&tool.title)
        .with_annotations(hints)
}

fn still_waiting(card: i64) -> String {
    format!(
        "The user has not answered yet. Tell them that a card waits in Greenroom's Inbox, then call `wait_for_result` \
         with the card {card}. Do not repeat this call."
    )
}

fn result_of(reply: ToolReply) -> CallToolResult {
    match (reply.text, reply.status) {
        (Some(text), _) => CallToolResult::success(vec![ContentBlock::text(text)]),
        (_, Some(status)) if FAILURES.contains(&status) => CallToolResult::structured_error(reply.json),
        _ => CallToolResult::structured(reply.json),
    }
}

fn refusal(error: &ActionError) -> CallToolResult {
    CallToolResult::structured_error(json!({ "error": error }))
}
