//! The protocol around the workbench's `assistant/` actions.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use greenroom_actions::{ActionId, ActionKind, AiTool, NoParams};
use greenroom_assistant::rights::INSTRUCTIONS;
use greenroom_assistant::tools::{ASSISTANT_TOOLS, CALL_TOOL, FOLLOW_CARD, FollowedCard, ToolCall, ToolReply};
use greenroom_store::{Answer, RunStatus};
use greenroom_workbench::inbox::{ANSWER_CARD, AnswerParams};
use greenroom_workbench::{ActionError, Caller, Event, Subscription, Workbench};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, SubscriptionFilter, Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Serialize;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::elicitation;
use super::shown::{CardKey, Shown};

const POLL: Duration = Duration::from_millis(100);

/// The statuses by which a call did not do its work, though the user had not said no.
const FAILURES: [RunStatus; 5] =
    [RunStatus::Error, RunStatus::Refused, RunStatus::NeedsStandIn, RunStatus::Expired, RunStatus::Interrupted];

pub(super) struct Server {
    workbench: Workbench,
    caller: Caller,
    wait: Duration,
    shown: Mutex<Shown>,
    tools: watch::Receiver<Vec<AiTool>>,
    _reloads: Subscription,
}

type Reply = Result<ToolReply, ActionError>;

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
        Self { workbench, caller, wait, shown: Mutex::default(), tools, _reloads }
    }

    async fn call<P, R>(&self, caller: Caller, action: ActionId<P, R>, params: P) -> Result<R, ActionError>
    where
        P: Serialize + Send + 'static,
        R: Send + 'static,
    {
        let workbench = self.workbench.clone();
        tokio::task::spawn_blocking(move || workbench.call(&caller, action, &params)).await?
    }

    /// Waits out a run that another process is carrying on.
    async fn follow(&self, card: &CardKey) -> Reply {
        loop {
            let reply = self.call(self.caller.clone(), FOLLOW_CARD, FollowedCard { card: card.id }).await?;
            if reply.followed.as_ref().is_none_or(|found| CardKey::of(found) != *card) {
                let message = format!("card {} is gone, since the store was deleted or replaced; start again", card.id);
                return Err(ActionError::new("unknown_card", message));
            }
            if reply.status != Some(RunStatus::Running) {
                return Ok(reply);
            }
            sleep(POLL).await;
        }
    }

    /// The answer is the user's own. One that comes second, after the window's, counts for nothing.
    async fn answer(&self, card: &CardKey, answer: Answer) -> Result<(), ActionError> {
        // Fails if the id now names another card, which must not get this answer.
        self.follow(card).await?;
        let user = Caller { agent: None, ..self.caller.clone() };
        match self.call(user, ANSWER_CARD, AnswerParams { card: card.id, answer }).await {
            Err(error) if !["already_answered", "expired", "withdrawn"].contains(&error.code.as_str()) => Err(error),
            _ => Ok(()),
        }
    }

    /// Ends when the card no longer waits.
    async fn moved_on(&self, card: &CardKey) -> Reply {
        loop {
            let reply = self.follow(card).await?;
            if reply.card.as_ref().is_none_or(|waiting| waiting.id != card.id) {
                return Ok(reply);
            }
            sleep(POLL).await;
        }
    }

    fn shown<T>(&self, work: impl FnOnce(&mut Shown) -> T) -> T {
        work(&mut self.shown.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    async fn respond(
        &self,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ActionError> {
        let mut reply = match elicitation::retried(&request)? {
            Some((ref card, answer)) => {
                if let Some(answer) = answer.filter(|_| self.shown(|shown| shown.take_reply(card))) {
                    self.answer(card, answer).await?;
                }
                self.follow(card).await?
            }
            None => {
                let call = ToolCall { tool: request.name.into(), arguments: request.arguments.unwrap_or_default() };
                let reply = self.call(self.caller.clone(), CALL_TOOL, call).await?;
                match &reply.followed {
                    Some(found) => self.follow(&self.shown(|shown| shown.meant_by(found))).await?,
                    None => reply,
                }
            }
        };
        let deadline = Instant::now() + self.wait;
        while let Some(waiting) = reply.card.clone() {
            let card = &CardKey::of(&waiting);
            if elicitation::is_offered(context) && self.shown(|shown| shown.first_time(card)) {
                if elicitation::is_by_retry(context) {
                    return Ok(elicitation::input_required(&waiting).into());
                }
                tokio::select! {
                    answer = elicitation::ask(&context.peer, &waiting) => if let Some(answer) = answer {
                        self.answer(card, answer).await?;
                    },
                    _ = self.moved_on(card) => {}
                }
                reply = self.follow(card).await?;
            } else if let Ok(next) = tokio::time::timeout_at(deadline, self.moved_on(card)).await {
                reply = next?;
            } else {
                self.shown(|shown| shown.note_awaited(card));
                reply.json["next"] = still_waiting(card.id).into();
                break;
            }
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
        let instructions = self.workbench.call(&self.caller, INSTRUCTIONS, &NoParams {});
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

    /// A call that the client cancels leaves its card waiting in the Inbox.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let is_listed = self.tools.borrow().iter().any(|tool| tool.name == request.name);
        let response = context.ct.run_until_cancelled(self.respond(request, &context)).await;
        match response.ok_or_else(|| ErrorData::internal_error("the call was cancelled", None))? {
            Err(error) if error.code == "unknown_action" && !is_listed => {
                Err(ErrorData::invalid_params(error.message, None))
            }
            Err(error) => Ok(refusal(&error).into()),
            Ok(response) => Ok(response),
        }
    }

    /// A client with a handshake hears of changes unasked.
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

/// None, while the agent's file does not read.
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
