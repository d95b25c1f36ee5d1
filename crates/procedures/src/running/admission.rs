//! The reasons to refuse a run before its card, in the order in which the server looks at them.

use greenroom_access::{Actor, Right};
use greenroom_runtime::{Failure, LocalBackend, Request};
use greenroom_sessions::{Backend, FormStatus, Need, Record, Session, Start, StepValue, Stop};
use greenroom_source::{Diagnostic, did_you_mean};

use super::{Invocation, Offer, OpenFormUse, Runner};
use crate::checking::survey_for_run;
use crate::{Procedure, Survey, inputs};

/// A session on which nothing has run yet.
pub(super) struct Admitted {
    pub(super) session: Session,
    pub(super) open_form: Option<OpenFormUse>,
}

impl<'a> Runner<'a> {
    /// The skill and the procedure that `name` or `skill/name` means to this actor.
    pub fn find(&self, actor: &Actor, name: &str) -> Result<(&'a str, &'a Procedure), String> {
        actor.may_use_tool("run_procedure").map_err(|denial| denial.to_string())?;
        let is_named = |offer: &Offer, procedure: &Procedure| {
            let in_skill = name.strip_prefix(offer.skill).and_then(|rest| rest.strip_prefix('/'));
            procedure.name.value == name || in_skill == Some(procedure.name.as_str())
        };
        let all = self.offers.iter().flat_map(|offer| offer.procedures.iter().map(move |procedure| (offer, procedure)));
        let (mut linked, mut denial) = (Vec::new(), None);
        for (offer, procedure) in all.filter(|(offer, procedure)| is_named(offer, procedure)) {
            match actor.may_use_skill(offer.skill, &offer.agents) {
                Ok(()) => linked.push((offer.skill, procedure.as_ref())),
                Err(unlinked) => denial = Some(unlinked.to_string()),
            }
        }
        match linked.as_slice() {
            [only] => Ok(*only),
            [] => Err(denial.unwrap_or_else(|| self.unknown(actor, name))),
            several => {
                let names: Vec<_> = several.iter().map(|(skill, _)| format!("`{skill}/{name}`")).collect();
                Err(format!("Several skills have a procedure `{name}`; name one of {}.", names.join(", ")))
            }
        }
    }

    fn unknown(&self, actor: &Actor, name: &str) -> String {
        let linked = || self.offers.iter().filter(|offer| actor.may_use_skill(offer.skill, &offer.agents).is_ok());
        let spelt = |offer: &Offer, procedure: &Procedure| {
            if name.contains('/') {
                format!("{}/{}", offer.skill, procedure.name.value)
            } else {
                procedure.name.value.clone()
            }
        };
        let names = linked().flat_map(|offer| offer.procedures.iter().map(move |procedure| spelt(offer, procedure)));
        let mut message = format!("No enabled skill has a procedure `{name}`.");
        message.extend(did_you_mean(name, names).map(|closest| format!(" Did you mean `{closest}`?")));
        let refused: Vec<_> = linked().filter(|offer| offer.is_refused).map(|offer| offer.skill).collect();
        if !refused.is_empty() {
            message += &format!(
                " The procedures.yaml of {} cannot be parsed; `greenroom check` says why.",
                refused.join(", ")
            );
        }
        message
    }

    /// What would stop any run of it by this actor, whatever the record and the inputs: before its card, or at its save.
    pub fn foreseen_refusal(&self, actor: &Actor, name: &str) -> Option<String> {
        let admitted = self.find(actor, name).map_err(refused).and_then(|(_, procedure)| {
            let (survey, user) = (self.survey(actor, procedure)?, actor.user_alone());
            let request = Request::new(self.setting(&user));
            let right = if procedure.new { Right::Create } else { Right::Update };
            request.require(right, &survey.form.model.full_name, None).map_err(failed)?;
            require_fields(&request, procedure, &survey)?;
            survey.require_line_rights(procedure, actor).map_err(refused)
        });
        admitted.err().map(|stop| stop.message)
    }

    pub(super) fn admit(
        &self,
        actor: &Actor,
        procedure: &Procedure,
        invocation: &Invocation,
    ) -> Result<Admitted, Stop> {
        let (start, open_form) = self.starting_point(actor, procedure, invocation)?;
        let backend = LocalBackend::new(self.setting(actor), &invocation.skips);
        Ok(Admitted { session: open_session(procedure, start, &backend)?, open_form })
    }

    /// What the session starts from, if the rights and the inputs allow a run.
    pub(super) fn starting_point(
        &self,
        actor: &Actor,
        procedure: &Procedure,
        invocation: &Invocation,
    ) -> Result<(Start, Option<OpenFormUse>), Stop> {
        let survey = self.survey(actor, procedure)?;
        let model = &survey.form.model.full_name;
        let user = actor.user_alone();
        let request = Request::new(self.setting(&user));
        let inputs = inputs::typed(procedure, &invocation.inputs, &request).map_err(refused)?;
        match (procedure.new, invocation.id) {
            (true, None) => {}
            (false, Some(id)) => request.require(Right::Update, model, Some(id)).map_err(failed)?,
            (true, Some(_)) => {
                return Err(refused(format!("{} starts a new record, so it takes no id.", *procedure.name)));
            }
            (false, None) => {
                return Err(refused(format!(
                    "{} needs the id of the {} to act on.",
                    *procedure.name, survey.form.model.name
                )));
            }
        }
        require_fields(&request, procedure, &survey)?;
        // Expressions compare `__user__` by id, so it needs one before the first save.
        request.stored_user_id().map_err(failed)?;
        let (open_form, seed) = self.open_form(invocation, &survey, &request)?;
        let computed = seed.as_ref().and(invocation.open_form.as_ref()).map(|form| form.computed.clone());
        Ok((Start { id: invocation.id, inputs, seed, computed, skips: invocation.skips.clone() }, open_form))
    }

    /// The rights that a run must still hold when it carries on after a question.
    /// `id` is the record's, unless the run has saved it: what it saved may itself be outside the user's rows.
    pub(super) fn readmit(&self, actor: &Actor, procedure: &Procedure, id: Option<i64>) -> Result<(), Stop> {
        let survey = self.survey(actor, procedure)?;
        if id.is_some() {
            let user = actor.user_alone();
            Request::new(self.setting(&user))
                .require(Right::Update, &survey.form.model.full_name, id)
                .map_err(failed)?;
        }
        survey.require_writable(actor).map_err(refused)
    }

    pub(super) fn model_of(&self, actor: &Actor, procedure: &Procedure) -> Option<String> {
        let form = self.application.form_of(self.application.action(&procedure.action)?, actor.user.group.as_deref());
        Some(form.ok()?.model.full_name.clone())
    }

    fn survey(&self, actor: &Actor, procedure: &Procedure) -> Result<Survey, Stop> {
        if let Some(model) = self.model_of(actor, procedure) {
            actor.may(if procedure.new { Right::Create } else { Right::Update }, &model).map_err(refused)?;
        }
        survey_for_run(procedure, self.application, actor.user.group.as_deref()).map_err(|problems| {
            let located = |problem: &Diagnostic| format!("{} ({})", problem.message, problem.span);
            let problems: Vec<_> = problems.iter().map(located).collect();
            refused(format!("{} does not match its form: {}.", *procedure.name, problems.join("; ")))
        })
    }

    fn open_form(
        &self,
        invocation: &Invocation,
        survey: &Survey,
        request: &Request,
    ) -> Result<(Option<OpenFormUse>, Option<Record>), Stop> {
        let Some(form) = &invocation.open_form else { return Ok((None, None)) };
        let model = &survey.form.model;
        if let (Some(id), Some(shown)) = (invocation.id, form.version) {
            let stored = self.store.records(self.application, &self.now).row(model, id).map_err(refused)?;
            if stored.and_then(|row| row.get("version")?.as_i64()) != Some(shown) {
                return Ok((Some(OpenFormUse::Stale), None));
            }
        }
        request.require_writable(&model.full_name, &form.values).map_err(failed)?;
        Ok((Some(OpenFormUse::Used), Some(form.values.clone())))
    }
}

fn require_fields(request: &Request, procedure: &Procedure, survey: &Survey) -> Result<(), Stop> {
    survey.require_writable(request.setting().actor).map_err(refused)?;
    for touch in &survey.touches {
        // A map or a list names fields of its own.
        if let Some(StepValue::Literal(value)) = procedure.value_of(touch) {
            let values = Record::from_iter([(touch.name.clone(), value.clone())]);
            request.require_writable(&touch.form.model.full_name, &values).map_err(failed)?;
        }
    }
    Ok(())
}

pub(super) fn open_session(procedure: &Procedure, start: Start, backend: &dyn Backend) -> Result<Session, Stop> {
    let session = Session::open(procedure.plan(), start, backend).map_err(before_the_card)?;
    session.test_guard(procedure.plan(), backend).map_err(before_the_card)?;
    Ok(session)
}

pub(super) fn refused(reason: impl ToString) -> Stop {
    Stop { status: FormStatus::Refused, message: reason.to_string(), needs: None }
}

fn failed(failure: Failure) -> Stop {
    let Failure::NeedsStandIn { key, .. } = &failure else { return refused(failure) };
    let need = Need { stand_in: key.clone(), skip: None, in_load_hooks: false, location: None };
    Stop { status: FormStatus::NeedsStandIn, message: failure.to_string(), needs: Some(Box::new(need)) }
}

/// Nothing has run, so whatever went wrong is a refusal, unless Greenroom could not simulate it.
fn before_the_card(stop: Stop) -> Stop {
    if stop.status == FormStatus::NeedsStandIn { stop } else { Stop { status: FormStatus::Refused, ..stop } }
}
