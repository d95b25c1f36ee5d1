//! Undoing what a stopped run had saved, so that its retry does not do the same work twice.

use greenroom_access::Actor;
use greenroom_runtime::Passwords;
use greenroom_store::{Direction, RunEffect, RunStatus, StoreError};

use super::{Invocation, OpenFormUse, RunResult, Runner};

const TAKEN_BACK: &str = "What it had saved was taken back, to run it again.";

impl Runner<'_> {
    /// The invocation as a run of its own. The inner error is why the earlier run cannot be undone.
    pub(super) fn take_back(
        &self,
        actor: &Actor,
        invocation: &Invocation,
    ) -> Result<Result<Invocation, String>, StoreError> {
        let mut fresh = Invocation { retry: None, ..invocation.clone() };
        let Some(run) = invocation.retry else { return Ok(Ok(fresh)) };
        let stored = self.store.stored_run(run)?.filter(|stored| stored.summary.user == actor.user.login);
        let Some(stored) = stored else { return Ok(Err(format!("`{}` has no run {run} to retry.", actor.user.login))) };
        let mut earlier: RunResult = serde_json::from_str(&stored.result)?;
        let asked: Invocation = serde_json::from_str(&stored.invocation)?;
        let procedure = self.find(actor, &invocation.procedure).map(|(skill, it)| format!("{skill}/{}", *it.name));
        if procedure.as_ref() != Ok(&earlier.procedure) || asked.id != invocation.id {
            return Ok(Err(format!("Run {run} was of another procedure or record, so this is not its retry.")));
        }
        if matches!(stored.summary.status, RunStatus::Running | RunStatus::Suspended) {
            return Ok(Err(format!("Run {run} has not ended. Answer its card first.")));
        }
        if earlier.form.reasons.iter().any(|reason| reason == TAKEN_BACK) {
            return Ok(Err(format!("Run {run} was retried already. Retry the run that took its place.")));
        }
        fresh.open_form = fresh.open_form.and(asked.open_form.clone());
        // Whoever retries from the history has only the mask of a password.
        for (name, value) in fresh.inputs.iter_mut().filter(|(_, value)| **value == Passwords::MASK) {
            *value = asked.inputs.get(name).cloned().unwrap_or_default();
        }
        let step = stored.undo_key.map(|key| self.store.step_with_key(&key)).transpose()?.flatten();
        let Some(step) = self.store.history(None)?.into_iter().find(|known| Some(known.id) == step) else {
            return Ok(Ok(fresh));
        };
        match self.store.unrecorded(|| self.store.records(self.application, &self.now).reverse(&step, Direction::Undo))
        {
            Err(StoreError::Irreversible { reason, .. }) => {
                return Ok(Err(format!(
                    "What run {run} saved cannot be taken back: {reason}. Undo the later changes first, or start a new run."
                )));
            }
            reversed => reversed?,
        }
        // The undo raised the record's version, and brought back the very values that the form was edited from.
        if earlier.open_form == Some(OpenFormUse::Used) {
            fresh.open_form.iter_mut().for_each(|form| form.version = None);
        }
        (earlier.status, earlier.message) = (stored.summary.status, stored.summary.message);
        if earlier.form.effect == RunEffect::Changed {
            earlier.form.effect = RunEffect::NothingChanged;
        }
        earlier.form.reasons.push(TAKEN_BACK.to_owned());
        earlier.form.saved = false;
        earlier.form.writes.clear();
        self.store_run(&earlier, None, None)?;
        Ok(Ok(fresh))
    }
}
