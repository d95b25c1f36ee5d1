//! Past runs. An administrator sees everyone's; anyone else only their own, and an agent only those made through it.

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{Invocation, RunResult};
use greenroom_project::{Context, require_visible, store_error};
use greenroom_store::{RunSummary, StoreError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const READ_RUN: ActionId<RunParams, PastRun> = ActionId::new("runs/read");
pub const LIST_RUNS: ActionId<RunListParams, RunList> = ActionId::new("runs/list");

const LISTED: u32 = 200;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RunParams {
    pub run: i64,
}

#[derive(Serialize, TS)]
pub struct PastRun {
    #[serde(flatten)]
    pub result: RunResult,
    pub summary: RunSummary,
    pub invocation: Invocation,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct RunListParams {
    pub limit: Option<u32>,
}

#[derive(Serialize, TS)]
pub struct RunList {
    /// The latest first.
    pub runs: Vec<RunSummary>,
}

pub(super) fn read(cx: &Context, RunParams { run }: RunParams) -> Result<PastRun, ActionError> {
    let (actor, runner) = (cx.actor()?, cx.runner()?);
    let read = || -> Result<_, StoreError> {
        let Some((result, stored)) = runner.result(run)?.zip(runner.store.stored_run(run)?) else { return Ok(None) };
        let summary = runner.store.summary_at(stored.summary, cx.now().timestamp())?;
        Ok(Some(PastRun {
            result,
            invocation: cx
                .snapshot()
                .without_passwords(&serde_json::from_str::<Invocation>(&stored.invocation)?.as_shown()),
            summary,
        }))
    };
    let past = read().map_err(|error| store_error(&error))?;
    let past = past.ok_or_else(|| {
        ActionError::new("not_found", format!("there is no run {run}; the store keeps only the latest"))
    })?;
    require_visible(actor, run, &past.summary)?;
    Ok(past)
}

pub(super) fn list(cx: &Context, params: RunListParams) -> Result<RunList, ActionError> {
    let (actor, store) = (cx.actor()?, cx.store()?);
    let only = (!actor.sees_everything()).then_some(actor.user.login.as_str());
    store.mark_interrupted_runs()?;
    let stored = store.recent_runs(only, params.limit.unwrap_or(LISTED))?.into_iter();
    let mut runs = stored.map(|run| store.summary_at(run, cx.now().timestamp())).collect::<Result<Vec<_>, _>>()?;
    runs.retain(|run| actor.may_see_work_of(&run.user, run.agent.as_deref()));
    Ok(RunList { runs })
}
