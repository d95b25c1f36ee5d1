//! The workspace at a glance.

use greenroom_actions::{ActionError, NoParams};
use greenroom_project::{Context, Snapshot};
use greenroom_source::Severity;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct WorkspaceStatus {
    root: String,
    name: String,
    errors: usize,
    warnings: usize,
    load_ms: f64,
    watch_failure: Option<String>,
    users: Vec<WorkspaceUser>,
    agents: Vec<WorkspaceAgent>,
}

#[derive(Serialize, TS)]
struct WorkspaceUser {
    login: String,
    name: String,
    admin: bool,
}

#[derive(Serialize, TS)]
struct WorkspaceAgent {
    code: String,
    name: String,
}

pub(super) fn status(cx: &Context, _: NoParams) -> Result<WorkspaceStatus, ActionError> {
    Ok(describe(cx, cx.snapshot()))
}

pub(super) fn reload(cx: &Context, _: NoParams) -> Result<WorkspaceStatus, ActionError> {
    Ok(describe(cx, &cx.reload(std::slice::from_ref(&cx.snapshot().root))))
}

fn describe(cx: &Context, snapshot: &Snapshot) -> WorkspaceStatus {
    let root = &snapshot.root;
    WorkspaceStatus {
        root: root.to_string_lossy().into_owned(),
        name: root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned(),
        errors: snapshot.count(Severity::Error),
        warnings: snapshot.count(Severity::Warning),
        load_ms: snapshot.load_ms,
        watch_failure: cx.watch_failure().map(str::to_owned),
        users: snapshot
            .users
            .iter()
            .map(|user| WorkspaceUser { login: user.login.clone(), name: user.name.clone(), admin: user.admin })
            .collect(),
        agents: snapshot
            .agents
            .iter()
            .map(|agent| WorkspaceAgent { code: agent.code.clone(), name: agent.name.clone() })
            .collect(),
    }
}
