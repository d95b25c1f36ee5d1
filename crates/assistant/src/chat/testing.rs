//! Conversations as tests: a scenario's script is said to a model, and a chat is recorded to be saved as one.

use std::thread;
use std::time::{Duration, Instant};

use genai::chat::{ChatMessage, ChatRequest, ChatRole};
use greenroom_actions::ActionError;
use greenroom_project::{Context, answer_error};
use greenroom_scenarios::RUN_TESTS;
use greenroom_scenarios::conversation::{
    Approvals, Chats, MadeCall, ModelChoice, RecordedChat, Script, Speaker, Talk, TalkStatus,
};
use greenroom_store::{Answer, Card, CardKind, CardState, RunStatus};

use super::choosing::{connect, require_user};
use super::conversation::{self, Conversation, Model, Watcher};
use super::failure::{Failure, FailureKind};
use super::session::Chat;
use super::transcript::{CallState, ChatCall, ChatEntry, ChatState};
use super::tuning::Tuning;
use crate::tools::answer_card;

/// How often one conversation waits out a rate limit, and for how long.
const RATE_LIMIT_RETRIES: u32 = 3;
const USUAL_WAIT_SECONDS: u32 = 5;
const LONGEST_WAIT_SECONDS: u32 = 60;

/// It writes the workspace's files, which no private store protects.
const SAVE_SKILL: &str = "save_skill";

/// What scenarios are given to chat with.
pub struct ModelChats;

impl Chats for ModelChats {
    fn connect(cx: &Context, choice: &ModelChoice) -> Result<Box<dyn Speaker>, ActionError> {
        require_user(cx, RUN_TESTS.id)?;
        Ok(Box::new(Scripted(connect(cx, choice)?)))
    }

    fn recorded(cx: &Context) -> Result<RecordedChat, ActionError> {
        let unfit = |reason: &str| ActionError::new("unplayable", format!("this cannot be saved as a test: {reason}"));
        let chat = Chat::of(cx)?;
        if matches!(chat.state(), ChatState::Working | ChatState::Failed) {
            return Err(unfit("the agent has not finished"));
        }
        let held = chat.held.lock();
        let (conversation, (began, undo_mark)) =
            (&held.conversation, held.began.ok_or_else(|| unfit("the chat is empty"))?);
        let mut cards = Vec::new();
        for card in calls(conversation).filter_map(|call| call.card.as_ref()) {
            let card = conversation::stored(cx, card)?.ok_or_else(|| unfit("the store was reset since"))?;
            match card.run {
                Some(run) => cards.extend(cx.store()?.cards_of_run(run)?),
                None => cards.push(card),
            }
        }
        cards.sort_by_key(|card| card.id);
        cards.dedup_by_key(|card| card.id);
        let given = |kind: CardKind| cards.iter().filter(move |card| card.kind == kind).map(answer_of);
        let approvals: Vec<Answer> =
            given(CardKind::Approval).collect::<Option<_>>().ok_or_else(|| unfit("answer its approval first"))?;
        let said = conversation.entries.iter().filter_map(|entry| match entry {
            ChatEntry::User { text } => Some(text.clone()),
            _ => None,
        });
        let script = Script {
            say: said.collect(),
            approvals: Approvals::of(approvals),
            answers: given(CardKind::Question).map_while(|answer| answer).collect(),
        };
        let loaded = calls(conversation).filter(|call| call.tool == "use_skill" && call.state == CallState::Done);
        Ok(RecordedChat {
            script,
            began,
            undo_mark,
            talk: talk(cx, conversation),
            skills: loaded.filter_map(|call| Some(call.arguments["skill"].as_str()?.to_owned())).collect(),
            replay: Box::new(Scripted(Replay(conversation.messages.clone()))),
        })
    }
}

fn answer_of(card: &Card) -> Option<Answer> {
    match card.state {
        CardState::Accepted => Some(Answer::Accept),
        CardState::Refused => Some(Answer::Refuse),
        _ => None,
    }
}

/// Replies as the model of a past chat did, and contacts no one.
struct Replay(Vec<ChatMessage>);

impl Model for Replay {
    fn reply(&self, request: ChatRequest, _: &Tuning, _: &Watcher) -> Result<ChatMessage, Failure> {
        let is_users = |message: &ChatMessage| message.role == ChatRole::User;
        let is_models = |message: &&ChatMessage| message.role == ChatRole::Assistant;
        let turn = request.messages.iter().filter(|message| is_users(message)).count();
        let given = request.messages.rsplit(is_users).next().unwrap_or_default().iter().filter(is_models).count();
        let recorded = self.0.split(is_users).nth(turn).unwrap_or_default().iter().filter(is_models).nth(given);
        Ok(recorded.cloned().unwrap_or_else(|| ChatMessage::assistant("")))
    }
}

struct Scripted<M>(M);

impl<M: Model> Speaker for Scripted<M> {
    fn converse(&self, cx: &Context, script: &Script, is_stopped: &dyn Fn() -> bool) -> Result<Talk, ActionError> {
        let (mut conversation, watcher) = (Conversation::default(), Watcher { show: &|_| {}, is_stopped });
        let (mut say, mut approvals, mut answers) =
            (script.say.iter(), (0..).map_while(|turn| script.approvals.nth(turn)), script.answers.iter().copied());
        let mut retries = 0..RATE_LIMIT_RETRIES;
        loop {
            match (conversation.state, conversation.failure.clone()) {
                (ChatState::Idle, _) => {
                    let Some(text) = say.next() else { break };
                    conversation.say(text);
                }
                (ChatState::Waiting, _) => {
                    let Some(ChatCall { tool, card: Some(card), .. }) = conversation.current() else { break };
                    let answer = if card.kind == CardKind::Approval { approvals.next() } else { answers.next() };
                    let Some(answer) = answer.filter(|answer| tool != SAVE_SKILL || *answer == Answer::Refuse) else {
                        break;
                    };
                    give(cx, card, answer)?;
                }
                (_, Some(failure)) if failure.kind == FailureKind::StepLimit => break,
                (_, Some(failure)) => {
                    let wait = failure.retry_after_seconds.unwrap_or(USUAL_WAIT_SECONDS);
                    let may_wait = failure.kind == FailureKind::RateLimit && wait <= LONGEST_WAIT_SECONDS;
                    if !may_wait || retries.next().is_none() {
                        return Err(ActionError::new("provider_failed", failure.message));
                    }
                    pause(Duration::from_secs(wait.into()), is_stopped);
                    conversation.retry();
                }
                (_, None) => {}
            }
            if is_stopped() {
                return Err(ActionError::new("stopped", Failure::stopped().message));
            }
            conversation.step(cx, &self.0, &watcher);
        }
        Ok(talk(cx, &conversation))
    }
}

fn give(cx: &Context, card: &Card, answer: Answer) -> Result<(), ActionError> {
    if card.run.is_some() {
        cx.runner()?.answer(card.id, &card.user, answer).map_err(answer_error)?;
    } else if let Some(stored) = conversation::stored(cx, card)? {
        answer_card(cx, &stored, answer)?;
    }
    Ok(())
}

fn pause(length: Duration, is_stopped: &dyn Fn() -> bool) {
    let began = Instant::now();
    while began.elapsed() < length && !is_stopped() {
        thread::sleep(Duration::from_millis(100));
    }
}

fn calls(conversation: &Conversation) -> impl Iterator<Item = &ChatCall> {
    conversation.entries.iter().filter_map(ChatEntry::call)
}

fn talk(cx: &Context, conversation: &Conversation) -> Talk {
    let is_made = |call: &&ChatCall| matches!(call.state, CallState::Waiting | CallState::Done | CallState::Failed);
    let reply = match conversation.entries.last() {
        Some(ChatEntry::Reply { text }) => Some(text.clone()),
        _ => None,
    };
    Talk {
        status: match conversation.state {
            ChatState::Waiting => TalkStatus::Waiting,
            ChatState::Failed => TalkStatus::StepLimit,
            ChatState::Idle | ChatState::Working => TalkStatus::Done,
        },
        calls: calls(conversation).filter(is_made).filter(|call| !call.only_reads).map(|call| made(cx, call)).collect(),
        tools: calls(conversation).filter(is_made).map(|call| call.tool.clone()).collect(),
        invalid_calls: calls(conversation).filter(|call| call.state == CallState::Invalid).count(),
        reply,
        transcript: conversation.entries.iter().map(line).collect(),
    }
}

fn made(cx: &Context, call: &ChatCall) -> MadeCall {
    let named = call.arguments["procedure"].as_str().filter(|_| call.tool == "run_procedure");
    let (written_skill, procedure) = match named.map(|name| (name, name.split_once('/'))) {
        Some((_, Some((skill, procedure)))) => (Some(skill), Some(procedure)),
        Some((procedure, None)) => (None, Some(procedure)),
        None => (None, None),
    };
    let on_card = call.card.as_ref().and_then(|card| card.details.procedure.as_deref()?.split_once('/'));
    let owner = || {
        let mut skills = cx.snapshot().enabled_skills();
        let skill = skills.find(|skill| skill.procedures.iter().any(|it| Some(it.name.as_str()) == procedure))?;
        Some(skill.name.clone())
    };
    let usual = if call.state == CallState::Failed { RunStatus::Error } else { RunStatus::Done };
    MadeCall {
        tool: call.tool.clone(),
        skill: written_skill.or(on_card.map(|(skill, _)| skill)).map(str::to_owned).or_else(owner),
        procedure: procedure.map(str::to_owned),
        id: call.arguments["id"].as_i64(),
        inputs: call.arguments["inputs"].as_object().cloned().unwrap_or_default(),
        arguments: call.arguments.clone(),
        status: call.status.unwrap_or(usual),
        run: call.card.as_ref().and_then(|card| card.run),
    }
}

fn line(entry: &ChatEntry) -> String {
    match entry {
        ChatEntry::User { text } => format!("User: {text}"),
        ChatEntry::Reply { text } => format!("Agent: {text}"),
        ChatEntry::Call(call) => {
            let arguments = call.arguments.as_str().map_or_else(|| call.arguments.to_string(), str::to_owned);
            let ending = call.message.as_ref().map(|message| format!(" → {message}")).unwrap_or_default();
            format!("Call: {} {arguments}{ending}", call.tool)
        }
    }
}
