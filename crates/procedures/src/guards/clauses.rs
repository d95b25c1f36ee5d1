//! What to add to a guard, so that it passes only where a user could take the steps.

use greenroom_application::Application;

use super::condition::Condition;
use super::search::surely_implies;
use super::subject::Subject;
use super::{Check, Prover};
use crate::Procedure;
use crate::checking::survey_of_steps;

/// The guard for a procedure's steps, whatever its own `when`: all that the action-view's domain and the form demand and
/// a guard can say. Where that is nothing, it is `id`, or `!id` for a new record. `None` where the steps do not match
/// the form.
pub fn whole_guard(procedure: &Procedure, application: &Application) -> Option<String> {
    let survey = survey_of_steps(procedure, application)?;
    let prover = Prover::new(procedure, &survey);
    let mut guard = Condition::Always(true);
    for check in prover.checks() {
        guard = Condition::all([guard.clone()].into_iter().chain(prover.missing_clause(&guard, &check)));
    }
    let guard = without_implied(&Condition::Always(true), guard.conjuncts().to_vec());
    Some(guard.or_else(|| prover.plain_guard()).unwrap_or(Condition::Always(true)).to_string())
}

impl Prover<'_> {
    /// What the check needs and can be written, less what follows from `guard`. None if nothing could then pass.
    pub(super) fn missing_clause(&self, guard: &Condition, check: &Check) -> Option<Condition> {
        let mut parts = check.presumed.clone().known_part().conjuncts().to_vec();
        parts.retain(|part| !self.procedure.new || self.before_new().allows(part));
        let clause = without_implied(guard, parts)?;
        let can_pass = !surely_implies(&Condition::all([guard.clone(), clause.clone()]), &Condition::Always(false));
        can_pass.then_some(clause)
    }

    /// A `when` that every record passes, since a server refuses a step on a Limit without one.
    pub(super) fn plain_guard(&self) -> Option<Condition> {
        let is_new = self.procedure.new;
        let id = Subject::root(&self.survey.application, &self.survey.form.model, "id", is_new)?;
        let is_saved_by_on_new = is_new && self.load_effects().is_some_and(|effects| effects.saves);
        (!is_saved_by_on_new).then_some(Condition::Truth(id, !is_new))
    }
}

/// The parts that follow neither from `guard` nor from one another, if any are left.
fn without_implied(guard: &Condition, mut parts: Vec<Condition>) -> Option<Condition> {
    for index in (0..parts.len()).rev() {
        let part = parts.remove(index);
        if !surely_implies(&Condition::all([guard].into_iter().chain(&parts).cloned()), &part) {
            parts.insert(index, part);
        }
    }
    (!parts.is_empty()).then(|| Condition::all(parts))
}
