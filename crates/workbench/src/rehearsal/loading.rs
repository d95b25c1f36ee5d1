//! What a browser does to a form before its user sees it: the action-view's context, then `onLoad` or `onNew`.

use std::collections::BTreeMap;

use greenroom_runtime::{LocalBackend, Request, Setting};
use greenroom_sessions::{Plan, Progress, Record, Session};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{open, procedures};
use crate::{ActionError, Context};

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct LoadRequest {
    procedure: String,
    /// Without one, the form of a new record.
    id: Option<i64>,
}

/// What it takes to draw a form, besides its record.
#[derive(Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FormState {
    pub(super) form: Option<String>,
    pub(super) context: Record,
    /// The `hidden` and `readonly` that the hooks have set.
    pub(super) locks: BTreeMap<String, bool>,
}

#[derive(Default, Serialize, TS)]
pub(super) struct LoadedForm {
    state: FormState,
    /// What the hooks wrote on the form, lines apart.
    values: Record,
    /// The steps of the hooks that did not run here.
    skipped: Vec<String>,
    /// Why the hooks did not run to their end.
    stopped: Option<String>,
}

pub(super) fn load(cx: &Context, asked: LoadRequest) -> Result<LoadedForm, ActionError> {
    let (procedure, setting) = (procedures::named(cx, &asked.procedure)?, cx.setting()?);
    let only_hooks = Plan { guard: None, steps: &[], ..procedure.plan() };
    cx.without_writing(|| match open(procedure, asked.id, &setting) {
        Ok(session) => after_hooks(session, only_hooks, &setting),
        Err(stop) => LoadedForm { stopped: Some(stop.message), ..LoadedForm::default() },
    })
}

fn after_hooks(mut session: Session, plan: Plan, setting: &Setting) -> LoadedForm {
    let before = session.record().clone();
    let backend = LocalBackend::new(setting.clone(), session.skips());
    while session.advance(plan, &backend) == Progress::Moved {}
    let mut values = session.record().clone();
    // The hooks' own saves are rolled back, so the id and the version that those gave are not the store's.
    values.retain(|name, value| {
        before.get(name) != Some(&*value) && !value.is_array() && !["id", "version"].contains(&name.as_str())
    });
    Request::new(setting.clone()).hide(session.model(), &mut values);
    let state = FormState {
        form: session.form_name().map(str::to_owned),
        context: session.view_context().clone(),
        locks: session.locks().clone().into_iter().collect(),
    };
    LoadedForm {
        state,
        values,
        skipped: session.result(&backend).skipped,
        stopped: session.message().map(str::to_owned),
    }
}
