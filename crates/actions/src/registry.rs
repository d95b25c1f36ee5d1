use std::sync::Arc;
use std::time::Instant;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::calls::in_transaction;
use crate::pieces::is_identifier;
use crate::{Action, ActionError, ActionId, ActionKind, ActionRan, ActionStarted, Effect, Host, Output, RanStatus};

/// Actions by id, in the order of their registration. A clone shares them, and their compiled schemas.
pub struct Registry<C> {
    actions: IndexMap<String, Arc<Action<C>>>,
}

impl<C> Default for Registry<C> {
    fn default() -> Self {
        Self { actions: IndexMap::new() }
    }
}

impl<C> Clone for Registry<C> {
    fn clone(&self) -> Self {
        Self { actions: self.actions.clone() }
    }
}

impl<C> Registry<C> {
    pub fn register(&mut self, action: impl Into<Arc<Action<C>>>) -> Result<(), ActionError> {
        let action = action.into();
        let id = &action.id;
        if !id.split_once('/').is_some_and(|(namespace, name)| is_identifier(namespace) && is_identifier(name)) {
            let message =
                format!("`{id}` is not an action id: write `namespace/name`, with letters, digits and `_` only");
            return Err(ActionError::new("constraint_violation", message));
        }
        if self.actions.contains_key(id) {
            return Err(ActionError::new("duplicate_name", format!("there is already an action `{id}`")));
        }
        self.actions.insert(id.clone(), action);
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Action<C>> {
        self.actions.values().map(Arc::as_ref)
    }

    pub fn get(&self, id: &str) -> Result<&Action<C>, ActionError> {
        self.actions.get(id).map(Arc::as_ref).ok_or_else(|| unknown_action(id, self.actions.keys().map(String::as_str)))
    }
}

impl<C: Host> Registry<C> {
    /// Validates the parameters and runs the action. From inside a handler, it joins that handler's transaction.
    pub fn execute(&self, host: &C, id: &str, params: Value) -> Result<Value, ActionError> {
        Ok(self.output(host, id, params)?.json)
    }

    /// [`Self::execute`] for Rust: the parameters are validated and reported in the same way.
    pub fn call<P: Serialize, R: 'static>(
        &self,
        host: &C,
        action: ActionId<P, R>,
        params: &P,
    ) -> Result<R, ActionError> {
        self.output(host, action.id, serde_json::to_value(params)?)?.into_result(action)
    }

    /// [`Self::execute`], for a caller that needs the result both as JSON and as its own type.
    pub fn output(&self, host: &C, id: &str, params: Value) -> Result<Output, ActionError> {
        if host.calls().depth() == 0 {
            host.calls().outermost.replace(id.to_owned());
            let label = self.actions.get(id).map_or(id, |action| &action.title).to_owned();
            host.started(ActionStarted {
                label,
                action_id: Some(id.to_owned()),
                params: Some(params.clone()),
                steps: None,
            });
        }
        self.run(host, id, params, false)
    }

    pub(crate) fn run(&self, host: &C, id: &str, mut params: Value, batch: bool) -> Result<Output, ActionError> {
        let start = Instant::now();
        let calls = host.calls();
        let action = self.get(id);
        let kind = action.as_ref().map_or(ActionKind::Action, |action| action.kind());
        let admitted = action.and_then(|action| {
            calls.admit(id, action.effect)?;
            action.validate(&mut params)?;
            Ok(action)
        });
        let failure = if admitted.is_ok() { RanStatus::Failed } else { RanStatus::Refused };
        let result = admitted.and_then(|action| {
            let handle = || calls.running(action.effect, || (action.handler)(host, params.clone()));
            if action.effect == Effect::Transaction { in_transaction(host, &action.title, handle) } else { handle() }
        });
        calls.report(ActionRan {
            action_id: id.to_owned(),
            kind,
            params,
            status: if result.is_ok() { RanStatus::Done } else { failure },
            error: result.as_ref().err().cloned(),
            duration_ms: start.elapsed().as_secs_f64() * 1000.0,
            batch,
            depth: calls.depth(),
        });
        result
    }
}

pub(crate) fn unknown_action<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> ActionError {
    let hint =
        greenroom_source::did_you_mean(name, known).map(|id| format!("; did you mean `{id}`?")).unwrap_or_default();
    ActionError::new("unknown_action", format!("there is no action `{name}`{hint}"))
}
