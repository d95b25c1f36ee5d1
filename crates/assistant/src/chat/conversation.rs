//! The exchange between a user, a model and the tools. It moves one step at a time: a request, or a tool's call.

use std::collections::VecDeque;

use genai::chat::{ChatMessage, ChatRequest, ContentPart, Tool, ToolCall, ToolResponse};
use greenroom_actions::{ActionError, ActionKind, AiTool, NoParams};
use greenroom_project::Context;
use greenroom_store::{Card, Record, RunStatus};
use serde_json::{Value, json};

use super::failure::{Failure, FailureKind, shortened};
use super::transcript::{CallState, ChatCall, ChatEntry, ChatState};
use super::tuning::{AgentSettings, Tuning};
use crate::rights::INSTRUCTIONS;
use crate::tools::{self, ASSISTANT_TOOLS, CALL_TOOL, FOLLOW_CARD, FollowedCard, ToolReply};

/// In one reply. Without a bound here, one step could hold any number.
const MOST_CALLS: usize = 20;

pub(super) trait Model {
    fn reply(&self, request: ChatRequest, tuning: &Tuning, watcher: &Watcher) -> Result<ChatMessage, Failure>;
}

pub(super) struct Watcher<'a> {
    /// Is given the reply so far.
    pub(super) show: &'a dyn Fn(Vec<ChatEntry>),
    pub(super) is_stopped: &'a dyn Fn() -> bool,
}

#[derive(Default)]
pub(super) struct Conversation {
    pub(super) state: ChatState,
    pub(super) failure: Option<Failure>,
    pub(super) entries: Vec<ChatEntry>,
    /// What the model is sent.
    pub(super) messages: Vec<ChatMessage>,
    /// The calls of the latest reply that have no result yet, each with the index of its entry.
    queue: VecDeque<(usize, ToolCall)>,
    results: Vec<ToolResponse>,
    /// The model's replies since the user last spoke.
    steps: u32,
}

impl Conversation {
    pub(super) fn say(&mut self, text: &str) {
        self.entries.push(ChatEntry::User { text: text.to_owned() });
        self.messages.push(ChatMessage::user(text));
        (self.state, self.failure, self.steps) = (ChatState::Working, None, 0);
    }

    pub(super) fn retry(&mut self) {
        let Some(failure) = self.failure.take() else { return };
        if failure.kind == FailureKind::StepLimit {
            self.steps = 0;
        }
        self.state = ChatState::Working;
    }

    /// A card that waits stays in the Inbox. Every call gets a result, since providers refuse a history without.
    pub(super) fn stop(&mut self) {
        if !matches!(self.state, ChatState::Working | ChatState::Waiting) {
            return;
        }
        while let Some(call) = self.current() {
            let reason = match &call.card {
                Some(card) => format!("The user stopped you while card {} waited. It may still be answered.", card.id),
                None => "The user stopped you, so this call was not made.".to_owned(),
            };
            self.conclude(CallState::Dropped, json!({ "error": { "code": "stopped", "message": reason } }).to_string());
        }
        self.fail(Failure::stopped());
    }

    pub(super) fn is_about_to_ask(&self) -> bool {
        self.state == ChatState::Working && self.queue.is_empty()
    }

    pub(super) fn step(&mut self, cx: &Context, model: &dyn Model, watcher: &Watcher) {
        let cx = &cx.for_the_model();
        if !self.queue.is_empty() {
            self.call(cx);
        } else if self.state == ChatState::Working
            && let Err(failure) = self.ask(cx, model, watcher)
        {
            self.fail(failure);
        }
    }

    /// The call that is being made, or whose card waits.
    pub(super) fn current(&mut self) -> Option<&mut ChatCall> {
        match self.entries.get_mut(self.queue.front()?.0)? {
            ChatEntry::Call(call) => Some(call),
            _ => None,
        }
    }

    fn fail(&mut self, failure: Failure) {
        (self.state, self.failure) = (ChatState::Failed, Some(failure));
    }

    fn ask(&mut self, cx: &Context, model: &dyn Model, watcher: &Watcher) -> Result<(), Failure> {
        let settings = AgentSettings::of(cx.actor()?.agent.as_deref());
        if self.steps >= settings.max_steps {
            let message =
                format!("The agent took {} steps without finishing, which is its limit (`maxSteps`).", self.steps);
            return Err(Failure::new(FailureKind::StepLimit, message));
        }
        let (instructions, tools) =
            (cx.call(INSTRUCTIONS, &NoParams {})?.text, cx.call(ASSISTANT_TOOLS, &NoParams {})?.tools);
        let offered = |tool: &AiTool| {
            Tool::new(tool.name.as_str()).with_description(&tool.description).with_schema(tool.parameters.clone())
        };
        let mut request = ChatRequest::new(self.messages.clone()).with_tools(tools.iter().map(offered));
        request.system = Some(instructions).filter(|text| !text.is_empty());
        let reply = model.reply(request, &settings.tuning, watcher)?;
        self.steps += 1;
        self.hear(reply, &tools);
        Ok(())
    }

    fn hear(&mut self, mut reply: ChatMessage, tools: &[AiTool]) {
        let text = reply.content.texts().concat();
        let has_calls = reply.content.contains_tool_call();
        let is_silent = text.trim().is_empty();
        if !is_silent || !has_calls {
            self.entries.push(ChatEntry::Reply { text: text.trim().to_owned() });
        }
        for part in reply.content.iter_mut() {
            let ContentPart::ToolCall(call) = part else { continue };
            if call.fn_arguments.is_null() || call.fn_arguments.as_str().is_some_and(|text| text.trim().is_empty()) {
                call.fn_arguments = json!({});
            }
            let is_named = |tool: &&AiTool| tool.name == call.fn_name || tool.action_id.as_ref() == Some(&call.fn_name);
            let only_reads = tools.iter().find(is_named).is_some_and(|tool| tool.kind == ActionKind::Read);
            self.queue.push_back((self.entries.len(), call.clone()));
            self.entries.push(ChatEntry::Call(ChatCall { only_reads, ..ChatCall::of(call) }.into()));
            // Providers refuse a history whose arguments are not an object. The call's result quotes them.
            if !call.fn_arguments.is_object() {
                call.fn_arguments = json!({});
            }
        }
        // They refuse an empty message too.
        self.messages.extend((has_calls || !is_silent).then_some(reply));
        self.state = if has_calls { ChatState::Working } else { ChatState::Idle };
    }

    fn call(&mut self, cx: &Context) {
        let is_one_too_many = self.results.len() >= MOST_CALLS;
        let Some(call) = self.current() else { return };
        let outcome = match (&call.card, &call.arguments) {
            (Some(card), _) => {
                cx.relabel(&format!("Follow card {}", card.id));
                follow(cx, card)
            }
            _ if is_one_too_many => {
                Err(ActionError::new("too_many_calls", format!("one reply may hold at most {MOST_CALLS} calls")))
            }
            (None, Value::Object(arguments)) => start(cx, &call.tool, arguments),
            (None, other) => {
                let written = shortened(&other.as_str().map_or_else(|| other.to_string(), str::to_owned));
                Err(ActionError::new("invalid_parameters", format!("the arguments must be one JSON object: {written}")))
            }
        };
        match outcome {
            Ok(reply) if reply.card.is_some() || reply.status == Some(RunStatus::Running) => {
                (call.state, call.status) = (CallState::Waiting, reply.status);
                call.card = reply.card.or(reply.followed).or(call.card.take());
                self.state = ChatState::Waiting;
            }
            Ok(reply) => {
                let said = ["headline", "message"].iter().find_map(|key| reply.json[*key].as_str());
                (call.status, call.message) =
                    (reply.status, said.filter(|_| reply.status.is_some()).map(str::to_owned));
                self.conclude(CallState::Done, reply.text.unwrap_or_else(|| reply.json.to_string()));
            }
            Err(error) => {
                let is_invalid =
                    ["invalid_parameters", "unknown_action", "too_many_calls"].contains(&error.code.as_str());
                let state = if is_invalid { CallState::Invalid } else { CallState::Failed };
                let told = json!({ "error": { "code": error.code, "message": error.message } });
                call.message = Some(error.message);
                self.conclude(state, told.to_string());
            }
        }
    }

    fn conclude(&mut self, state: CallState, result: String) {
        if let Some(call) = self.current() {
            (call.state, call.reply) = (state, Some(result.clone()));
        }
        self.results.extend(self.queue.pop_front().map(|(_, call)| ToolResponse::from_tool_call(&call, result)));
        if self.queue.is_empty() {
            self.messages.push(std::mem::take(&mut self.results).into());
        }
        self.state = ChatState::Working;
    }
}

fn start(cx: &Context, tool: &str, arguments: &Record) -> Result<ToolReply, ActionError> {
    cx.call(CALL_TOOL, &tools::ToolCall { tool: tool.to_owned(), arguments: arguments.clone() })
}

fn follow(cx: &Context, card: &Card) -> Result<ToolReply, ActionError> {
    if stored(cx, card)?.is_none() {
        return Err(ActionError::new("unknown_card", "the store was reset while the card waited, so nothing was done"));
    }
    cx.call(FOLLOW_CARD, &FollowedCard { card: card.id })
}

/// Whether the call that opened this card has no new result.
pub(super) fn is_unchanged(cx: &Context, card: &Card) -> bool {
    follow(&cx.for_the_model(), card).is_ok_and(|reply| {
        reply.status == Some(RunStatus::Running) || reply.card.is_some_and(|waiting| waiting.token == card.token)
    })
}

/// The card's current state. After a reset of the store, its id may be another's.
pub(super) fn stored(cx: &Context, card: &Card) -> Result<Option<Card>, ActionError> {
    let found = cx.store()?.card(card.id)?.filter(|found| found.token == card.token);
    Ok(found.map(|found| found.at(cx.now().timestamp())))
}
