//! An answer goes to whichever part of Greenroom opened the card, which claims it and carries on.

use greenroom_actions::{ActionError, ActionId};
use greenroom_assistant::tools::{self, PROPOSAL_TOPIC, ProposalOutcome};
use greenroom_playbooks::{CARD_TOPIC, Submission};
use greenroom_procedures::{RUN_TOPIC, RunResult};
use greenroom_project::{Context, answer_error, store_error};
use greenroom_rehearsal::playbooks;
use greenroom_rehearsal::workflows::{self, TASK_TOPIC, TaskOutcome};
use greenroom_store::{Answer, AnswerError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const ANSWER_CARD: ActionId<AnswerParams, Answered> = ActionId::new("inbox/answer");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct AnswerParams {
    pub card: i64,
    pub answer: Answer,
}

/// The result of an answer.
#[derive(Serialize, TS)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub enum Answered {
    Actions(Box<ProposalOutcome>),
    Run(Box<RunResult>),
    Submit(Box<Submission>),
    Workflow(Box<TaskOutcome>),
}

pub(super) fn answer(cx: &Context, AnswerParams { card, answer }: AnswerParams) -> Result<Answered, ActionError> {
    if cx.caller().is_an_agent_itself() {
        return Err(ActionError::new("not_your_card", "an agent never answers a card; answer as its user alone"));
    }
    let user = &cx.actor()?.user.login;
    let card = cx.store()?.card(card).map_err(|error| store_error(&error))?.ok_or(AnswerError::Unknown(card));
    let card = card.map_err(answer_error)?;
    card.ensure_answerable(user, cx.now().timestamp()).map_err(|error| match (&error, card.run) {
        (AnswerError::Answered(_), Some(run)) => {
            ActionError::new(error.code(), format!("{error}; `greenroom runs {run}` shows its result"))
        }
        _ => answer_error(error),
    })?;
    cx.relabel(&format!("{} card {}", if answer == Answer::Accept { "Accept" } else { "Refuse" }, card.id));
    match card.topic.as_str() {
        PROPOSAL_TOPIC => Ok(Answered::Actions(tools::answer_card(cx, &card, answer)?.into())),
        RUN_TOPIC => Ok(Answered::Run(cx.runner()?.answer(card.id, user, answer).map_err(answer_error)?.into())),
        CARD_TOPIC => Ok(Answered::Submit(playbooks::answer_card(cx, &card, answer)?.into())),
        TASK_TOPIC => Ok(Answered::Workflow(workflows::answer_card(cx, &card, answer)?.into())),
        topic => Err(ActionError::new("unknown_card", format!("this Greenroom cannot answer a `{topic}` card"))),
    }
}
