//! Every problem of the workspace, or of a file as it would be once saved.

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::Context;
use greenroom_source::{Diagnostic, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const CHECK_WORKSPACE: ActionId<NoParams, WorkspaceCheck> = ActionId::new("workspace/check");

#[derive(Serialize, TS)]
pub struct WorkspaceCheck {
    pub diagnostics: Vec<Problem>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckDraftParams {
    /// Named from the workspace. It need not exist yet.
    file: String,
    text: String,
}

pub(super) fn check(cx: &Context, _: NoParams) -> Result<WorkspaceCheck, ActionError> {
    let unloaded = super::unloaded::diagnostics(cx.snapshot());
    let all = cx.snapshot().diagnostics().iter().chain(&unloaded);
    Ok(WorkspaceCheck { diagnostics: all.map(Diagnostic::problem).collect() })
}

pub(super) fn check_draft(cx: &Context, draft: CheckDraftParams) -> Result<WorkspaceCheck, ActionError> {
    Ok(WorkspaceCheck {
        diagnostics: cx.check_draft(&draft.file, &draft.text).iter().map(Diagnostic::problem).collect(),
    })
}
