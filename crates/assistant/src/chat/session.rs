//! The chats of an open workspace: one for each user and agent, kept until the process ends.
//!
//! The caller takes each step with a call of its own, so that it has a fresh snapshot, the present time and its own
//! entry in the activity log.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use genai::chat::{ChatMessage, ChatRequest};
use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::{Context, Event};
use jiff::Timestamp;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ModelChoice;
use super::choosing::{connect, require_user};
use super::conversation::{self, Conversation, Model, Watcher};
use super::failure::Failure;
use super::transcript::{CallState, ChatEntry, ChatState};
use super::tuning::Tuning;

pub const READ_CHAT: ActionId<NoParams, ChatView> = ActionId::new("chat/read");
pub const SAY: ActionId<SayParams, ChatView> = ActionId::new("chat/say");
pub const STEP: ActionId<NoParams, ChatView> = ActionId::new("chat/step");
pub const RETRY: ActionId<ModelChoice, ChatView> = ActionId::new("chat/retry");
pub const STOP: ActionId<NoParams, ChatView> = ActionId::new("chat/stop");
pub(super) const CLEAR: ActionId<NoParams, ChatView> = ActionId::new("chat/clear");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SayParams {
    #[schemars(length(max = 20_000))]
    pub text: String,
    pub model: ModelChoice,
}

#[derive(Clone, Default, Serialize, TS)]
pub struct ChatView {
    pub state: ChatState,
    pub entries: Vec<ChatEntry>,
    /// The reply that is coming in.
    pub draft: Vec<ChatEntry>,
    pub failure: Option<Failure>,
}

/// By login and agent.
type Owner = (String, Option<String>);

#[derive(Default)]
struct Chats(Mutex<HashMap<Owner, Arc<Chat>>>);

#[derive(Default)]
pub(super) struct Chat {
    /// Held for a whole step.
    pub(super) held: Mutex<Held>,
    shown: Mutex<ChatView>,
    is_stopping: AtomicBool,
}

#[derive(Default)]
pub(super) struct Held {
    pub(super) conversation: Conversation,
    /// When it began, and the latest step of the undo history by then.
    pub(super) began: Option<(Timestamp, i64)>,
    choice: Option<ModelChoice>,
}

impl Chat {
    pub(super) fn of(cx: &Context) -> Result<Arc<Self>, ActionError> {
        let owner = (cx.actor()?.user.login.clone(), cx.caller().agent.clone());
        let chats = cx.state::<Chats>();
        let chat = Arc::clone(chats.0.lock().entry(owner).or_default());
        Ok(chat)
    }

    pub(super) fn state(&self) -> ChatState {
        self.shown.lock().state
    }

    fn change(&self, cx: &Context, edit: impl FnOnce(&mut Held)) -> Result<ChatView, ActionError> {
        let mut held = self.held.lock();
        edit(&mut held);
        let Conversation { state, entries, failure, .. } = &held.conversation;
        *self.shown.lock() =
            ChatView { state: *state, entries: entries.clone(), draft: Vec::new(), failure: failure.clone() };
        drop(held);
        cx.announce(&Event::ChatChanged);
        self.view(cx)
    }

    /// Ends the request that is under way, and then makes the change.
    fn interrupt(&self, cx: &Context, edit: impl FnOnce(&mut Held)) -> Result<ChatView, ActionError> {
        self.is_stopping.store(true, Ordering::Relaxed);
        self.change(cx, |held| {
            self.is_stopping.store(false, Ordering::Relaxed);
            edit(held);
        })
    }

    /// A card may be answered anywhere, so the store says whether the chat still waits.
    fn view(&self, cx: &Context) -> Result<ChatView, ActionError> {
        let mut view = self.shown.lock().clone();
        for entry in &mut view.entries {
            let ChatEntry::Call(call) = entry else { continue };
            let Some(card) = call.card.take() else { continue };
            if call.state == CallState::Waiting && !conversation::is_unchanged(cx, &card) {
                view.state = ChatState::Working;
            }
            call.card = conversation::stored(cx, &card)?;
        }
        Ok(view)
    }
}

/// The provider's file is read again for each request, since it may have been pointed elsewhere.
struct Chosen<'a>(&'a Context, &'a ModelChoice);

impl Model for Chosen<'_> {
    fn reply(&self, request: ChatRequest, tuning: &Tuning, watcher: &Watcher) -> Result<ChatMessage, Failure> {
        connect(self.0, self.1)?.reply(request, tuning, watcher)
    }
}

pub(super) fn read(cx: &Context, _: NoParams) -> Result<ChatView, ActionError> {
    require_user(cx, READ_CHAT.id)?;
    Chat::of(cx)?.view(cx)
}

pub(super) fn say(cx: &Context, SayParams { text, model }: SayParams) -> Result<ChatView, ActionError> {
    require_user(cx, SAY.id)?;
    connect(cx, &model)?;
    cx.actor()?.usable_agent().map_err(|denial| ActionError::new("denied", denial))?;
    if text.trim().is_empty() {
        return Err(ActionError::new("invalid_parameters", "The message is empty."));
    }
    let chat = Chat::of(cx)?;
    let busy = || ActionError::new("chat_busy", "The agent has not finished. Answer its card, or stop it.");
    let is_free = |state: ChatState| matches!(state, ChatState::Idle | ChatState::Failed);
    if !is_free(chat.state()) {
        return Err(busy());
    }
    let mark = cx.store()?.undo_mark()?;
    let mut is_said = false;
    let view = chat.change(cx, |held| {
        is_said = is_free(held.conversation.state);
        if is_said {
            held.began.get_or_insert((cx.now().timestamp(), mark));
            held.choice = Some(model);
            held.conversation.say(text.trim());
        }
    })?;
    is_said.then_some(view).ok_or_else(busy)
}

pub(super) fn step(cx: &Context, _: NoParams) -> Result<ChatView, ActionError> {
    require_user(cx, STEP.id)?;
    let chat = Chat::of(cx)?;
    let show = |draft: Vec<ChatEntry>| {
        chat.shown.lock().draft = draft;
        cx.announce(&Event::ChatChanged);
    };
    let is_stopped = || chat.is_stopping.load(Ordering::Relaxed);
    chat.change(cx, |Held { conversation, choice, .. }| {
        let Some(choice) = choice.as_ref().filter(|_| !is_stopped()) else { return };
        if conversation.is_about_to_ask() {
            cx.relabel(&format!("Ask {}", choice.code));
        }
        conversation.step(cx, &Chosen(cx, choice), &Watcher { show: &show, is_stopped: &is_stopped });
    })
}

pub(super) fn retry(cx: &Context, model: ModelChoice) -> Result<ChatView, ActionError> {
    require_user(cx, RETRY.id)?;
    connect(cx, &model)?;
    Chat::of(cx)?.change(cx, |held| {
        held.choice = Some(model);
        held.conversation.retry();
    })
}

pub(super) fn stop(cx: &Context, _: NoParams) -> Result<ChatView, ActionError> {
    require_user(cx, STOP.id)?;
    Chat::of(cx)?.interrupt(cx, |held| held.conversation.stop())
}

pub(super) fn clear(cx: &Context, _: NoParams) -> Result<ChatView, ActionError> {
    require_user(cx, CLEAR.id)?;
    Chat::of(cx)?.interrupt(cx, |held| *held = Held::default())
}
