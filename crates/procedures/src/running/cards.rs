//! The words on a run's cards.

use greenroom_access::Actor;
use greenroom_runtime::{Passwords, Request};
use greenroom_sessions::Question;
use greenroom_store::{CardDetails, CardKind, CardRecord, CardStep, Chip, NewCard};
use serde_json::{Value, json};

use super::{Invocation, OpenFormUse, RunResult, Runner};
use crate::{InputDeclaration, Procedure, record_name};

/// The topic of the cards that a [`Runner`] answers.
pub const RUN_TOPIC: &str = "run";

/// In a card's payload. A run that a language model began stays under the data policies, whoever answers.
pub(super) const UNDER_POLICIES: &str = "under_policies";

impl Runner<'_> {
    pub(super) fn approval_card(
        &self,
        actor: &Actor,
        procedure: &Procedure,
        invocation: &Invocation,
        so_far: &RunResult,
    ) -> NewCard {
        let passwords = Passwords::of(self.application);
        let chip = |input: &InputDeclaration| {
            let value = invocation.inputs.get(&input.name).filter(|value| !value.is_null())?;
            let is_password = procedure.is_password(&input.name, &passwords);
            let value = if is_password { Passwords::MASK.to_owned() } else { self.shown_input(actor, input, value) };
            Some(Chip { name: input.name.clone(), value })
        };
        let chips: Vec<Chip> = procedure.inputs.iter().filter_map(chip).collect();
        let mut card = self.card(actor, CardKind::Approval, as_question(&procedure.title), so_far);
        card.details.accept_label = Some("Approve".to_owned());
        card.details.refuse_label = Some("Decline".to_owned());
        card.details.steps.extend((!chips.is_empty()).then(|| CardStep { title: "With".to_owned(), chips }));
        card.details.notes = notes(invocation, so_far.open_form);
        card
    }

    pub(super) fn question_card(&self, actor: &Actor, question: &Question, so_far: &RunResult) -> NewCard {
        let mut card = self.card(actor, CardKind::Question, question.displayed.clone(), so_far);
        card.details.title = question.title.clone();
        card.details.source = Some(question.source.clone());
        card.details.accept_label = Some(question.confirm_title.clone().unwrap_or_else(|| "Yes".to_owned()));
        card.details.refuse_label = Some(question.cancel_title.clone().unwrap_or_else(|| "No".to_owned()));
        card
    }

    fn card(&self, actor: &Actor, kind: CardKind, message: String, so_far: &RunResult) -> NewCard {
        let record = so_far.model.as_deref().map(|model| self.shown_record(actor, model, so_far.form.id));
        NewCard {
            kind,
            topic: RUN_TOPIC,
            run: Some(so_far.run),
            user: actor.user.login.clone(),
            agent: actor.agent.as_ref().map(|agent| agent.code.clone()),
            message,
            details: CardDetails { procedure: Some(so_far.procedure.clone()), record, ..CardDetails::default() },
            payload: json!({ UNDER_POLICIES: actor.is_under_policies() }),
        }
    }

    fn shown_record(&self, actor: &Actor, model: &str, id: Option<i64>) -> CardRecord {
        let mut shown = CardRecord { model: model.to_owned(), id, name: None, hidden: Vec::new() };
        let Some(model) = self.application.model(model) else { return shown };
        // A card is for the user, who may read more than their agent.
        let user = actor.user_alone();
        let request = Request::new(self.setting(&user));
        match &model.name_field {
            Some(field) if !request.rights().can_read_field(model, field) => shown.hidden.push(field.clone()),
            _ => shown.name = id.and_then(|id| record_name(&request, model, id)),
        }
        shown
    }

    fn shown_input(&self, actor: &Actor, input: &InputDeclaration, value: &Value) -> String {
        let Some(model) = &input.model else { return value.as_str().map_or_else(|| value.to_string(), str::to_owned) };
        let id = value.get("id").unwrap_or(value);
        self.shown_record(actor, model, id.as_i64()).name.unwrap_or_else(|| format!("#{id}"))
    }
}

fn as_question(title: &str) -> String {
    format!("{}?", title.trim().trim_end_matches(['?', '.']))
}

fn notes(invocation: &Invocation, open_form: Option<OpenFormUse>) -> Vec<String> {
    let has_edits = invocation.open_form.as_ref().is_some_and(|form| !form.values.is_empty());
    let skips = &invocation.skips;
    let notes = [
        (open_form == Some(OpenFormUse::Used) && has_edits, "It starts from the unsaved edits of the open form."),
        (open_form == Some(OpenFormUse::Stale), "The open form is out of date, so it starts from the saved record."),
        (
            skips.java || skips.load_hooks || !skips.steps.is_empty(),
            "This rehearsal skips steps that a server would run.",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
