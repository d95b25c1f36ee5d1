//! A run on another back end, such as a real server. Nothing of it is stored, so it cannot wait for an answer.

use greenroom_access::Actor;
use greenroom_sessions::{Backend, Decision, Progress, Question, Stop};
use greenroom_store::Answer;

use super::admission::{open_session, refused};
use super::result::status_of;
use super::{GivenAnswer, Invocation, RunResult, Runner};

impl Runner<'_> {
    /// The approval is taken as given. Rights and inputs are checked on the runner's store, which must hold the records.
    /// `ask` answers what `interactions` do not. Where it has no answer, the run is left suspended.
    pub fn run_on(
        &self,
        actor: &Actor,
        invocation: &Invocation,
        backend: &dyn Backend,
        ask: &mut dyn FnMut(&Question) -> Option<Answer>,
    ) -> RunResult {
        let mut result = RunResult::starting(0, invocation.procedure.clone(), None, invocation.id);
        if let Err(stop) = self.play(actor, invocation, backend, ask, &mut result) {
            (result.status, result.message) = (status_of(stop.status), Some(stop.message));
            result.form.needs = stop.needs.map(|need| *need);
        }
        result
    }

    fn play(
        &self,
        actor: &Actor,
        invocation: &Invocation,
        backend: &dyn Backend,
        ask: &mut dyn FnMut(&Question) -> Option<Answer>,
        result: &mut RunResult,
    ) -> Result<(), Stop> {
        let (skill, procedure) = self.find(actor, &invocation.procedure).map_err(refused)?;
        result.procedure = format!("{skill}/{}", procedure.name.value);
        result.model = self.model_of(actor, procedure);
        let (start, open_form) = self.starting_point(actor, procedure, invocation)?;
        let mut session = open_session(procedure, start, backend)?;
        (result.asked, result.open_form) = (true, open_form);
        loop {
            let question = match session.advance(procedure.plan(), backend) {
                Progress::Moved => continue,
                Progress::Ended => break,
                Progress::Asking(question) => question,
            };
            let standing = procedure.interaction_for(&question.source, question.message.as_deref());
            let Some(answer) = standing.map(|entry| entry.answer).or_else(|| ask(&question)) else { break };
            let (accepted, key) = (answer == Answer::Accept, standing.map(|entry| entry.key.value.clone()));
            let by = key.as_ref().map_or_else(|| actor.user.login.clone(), |key| format!("interactions: {key}"));
            session.answer(if accepted { Decision::Accept } else { Decision::Refuse }, &by);
            let Question { source, displayed, .. } = question;
            result.answers.push(GivenAnswer { source, message: displayed, accepted, by: key, card: None });
        }
        (result.status, result.message) = (status_of(session.status()), session.message().map(str::to_owned));
        result.form = session.result(backend);
        Ok(())
    }
}
