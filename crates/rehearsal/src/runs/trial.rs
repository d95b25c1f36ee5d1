//! A run that keeps nothing.

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{Answer, Invocation, RunResult};
use greenroom_project::{Context, store_error};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const TRY_RUN: ActionId<TrialParams, RunResult> = ActionId::new("runs/try");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TrialParams {
    /// Its approval is taken as given.
    pub run: Invocation,
    /// For each question in turn. When they run out, the trial ends at the question.
    #[serde(default)]
    #[ts(as = "Option<Vec<Answer>>", optional)]
    pub answers: Vec<Answer>,
}

pub(super) fn run(cx: &Context, TrialParams { run, answers }: TrialParams) -> Result<RunResult, ActionError> {
    try_out(cx, run, answers)
}

pub(crate) fn try_out(cx: &Context, run: Invocation, answers: Vec<Answer>) -> Result<RunResult, ActionError> {
    let (snapshot, actor, now) = (cx.snapshot(), cx.actor()?, cx.now());
    let copy = if cx.store_path().exists() {
        cx.store()?.duplicate().map_err(|error| store_error(&error))?
    } else {
        snapshot.seeded_store(&now)?
    };
    let runner = snapshot.runner(&copy, now);
    let mut result = runner.start(actor, &Invocation { approve: true, ..run })?;
    for answer in answers {
        let Some(card) = &result.card else { break };
        result = runner.answer(card.id, &card.user, answer)?;
    }
    Ok(without_ids(result))
}

/// In the real store, the copy's ids would name someone's real run and cards.
fn without_ids(mut result: RunResult) -> RunResult {
    result.run = 0;
    for card in result.cards.iter_mut().chain(&mut result.card) {
        (card.id, card.run) = (0, None);
    }
    result.answers.iter_mut().flat_map(|answer| &mut answer.card).for_each(|card| *card = 0);
    result
}
