//! What a browser would do after a step, or a user before leaving, and the steps leave out.

use std::sync::Arc;

use greenroom_application::{Code, Form, FormField};
use greenroom_sessions::{Step, StepValue};
use greenroom_source::Diagnostic;

use super::effects::Effects;
use super::{Survey, Touch, TouchKind, Trigger};
use crate::Procedure;
use crate::guards::Prover;

pub(super) fn find(procedure: &Procedure, survey: &Survey, prover: &Prover) -> Vec<Diagnostic> {
    let chains = survey.triggers.iter().map(|trigger| (trigger, Effects::of(&survey.application, &trigger.chain)));
    let steps = Steps { procedure, survey, prover, chains: chains.collect() };
    let mut found = Vec::from_iter(steps.unsaved());
    for touch in survey.touches.iter().filter(|touch| matches!(touch.kind, TouchKind::Set | TouchKind::Seed)) {
        let warnings = steps.skipped_on_change(touch).into_iter().chain(steps.optional_value(touch));
        for warning in warnings.chain(steps.ignored_dependants(touch)) {
            if !found.iter().any(|earlier| earlier.message == warning.message) {
                found.push(warning.label(procedure.label(Some(touch.step))));
            }
        }
    }
    found
}

struct Steps<'a> {
    procedure: &'a Procedure,
    survey: &'a Survey,
    prover: &'a Prover<'a>,
    chains: Vec<(&'a Trigger, Effects<'a>)>,
}

impl Steps<'_> {
    /// Code behind a button may save for itself, so it gets the benefit of the doubt. That of an onChange rarely does.
    fn unsaved(&self) -> Option<Diagnostic> {
        let steps = &self.procedure.steps;
        let chains_of = |step| self.chains.iter().filter(move |(trigger, _)| trigger.step == Some(step));
        let may_save = |step: &usize| {
            let is_asked = matches!(steps[*step].value, Step::Click { .. } | Step::Run { .. });
            matches!(steps[*step].value, Step::Save)
                || chains_of(*step).any(|(_, effects)| effects.saves || (is_asked && effects.code.is_some()))
        };
        let changes = |step: &usize| {
            let is_stored = |form: &Form, name: &str| form.field(name).is_some_and(|field| field.definition.is_some());
            let mut written = self.survey.touches.iter().filter(|touch| touch.step == *step && touch.kind.writes());
            written.any(|touch| is_stored(&touch.form, &touch.name))
                || chains_of(*step)
                    .any(|(trigger, effects)| effects.writes.iter().any(|(name, _)| is_stored(&trigger.form, name)))
        };
        let last_save = (0..steps.len()).rfind(may_save);
        let step = (last_save.map_or(0, |save| save + 1)..steps.len()).rfind(changes)?;
        let message = match last_save {
            Some(_) => "this step changes the record, and no later step saves it",
            None => "this procedure changes the record and never saves it",
        };
        let help = "end it with `- save: true`, or the change is lost when the run ends";
        let written = steps[step].value.to_string();
        let keyword = steps[step].span.narrow(&written, 0..written.find(' ').unwrap_or(written.len()));
        let warning = Diagnostic::warning("never_saves", keyword, message).help(help);
        Some(self.with_save_step(warning.label(self.procedure.label(Some(step)))))
    }

    /// Offered where the last step is a line of its own.
    fn with_save_step(&self, warning: Diagnostic) -> Diagnostic {
        let Some(last) = self.procedure.steps.last() else { return warning };
        let (file, at) = (last.span.file(), last.span.location());
        let (line, next) = (file.line_range(at.line), file.line_range(at.line + 1));
        let indent = |text: &str| text.len() - text.trim_start().len();
        let (text, following) = (&file.text()[line.clone()], &file.text()[next]);
        let goes_on = !following.trim().is_empty() && indent(following) > indent(text);
        if !text.trim_start().starts_with("- ") || at.end_line > at.line || goes_on {
            return warning;
        }
        let step = format!("{}{}- save: true", file.line_ending(), &text[..indent(text)]);
        warning.fix("Add a save step", &file.span(line.end..line.end), step)
    }

    fn skipped_on_change(&self, touch: &Touch) -> Option<Diagnostic> {
        let field = touch.form.field(&touch.name).filter(|_| touch.kind == TouchKind::Seed)?;
        let chain = field.widgets.iter().find_map(|widget| widget.on_change.as_ref())?;
        if self.chains_from(touch).any(|(trigger, _)| trigger.chain.text == chain.text) {
            return None;
        }
        let name = &touch.name;
        let message = format!("a seed does not run the onChange of `{name}`: {}", chain.text);
        let added = self.procedure.steps[..=touch.step].iter().filter(|step| matches!(step.value, Step::Add { .. }));
        let path = touch.path.replace("[+]", &format!("[-{}]", added.count()));
        let help = format!("to run it, give the value in a step of its own: `- set: {{ \"{path}\": … }}`");
        Some(Diagnostic::warning("seed_skips_on_change", touch.span.clone(), message).help(help))
    }

    /// A field with a `requiredIf`, set straight from an input that the caller may leave out.
    fn optional_value(&self, touch: &Touch) -> Option<Diagnostic> {
        let StepValue::Eval(code) = self.procedure.value_of(touch)? else { return None };
        let input = self.procedure.input(code.trim().strip_prefix("inputs.")?).filter(|input| !input.required)?;
        let test =
            expression(touch.form.field(&touch.name)?, "requiredIf").filter(|test| self.can_hold(touch, test))?;
        if self.guard_reads("inputs", Some(&input.name)) {
            return None;
        }
        let message =
            format!("`{}` has requiredIf=\"{}\", and its input `{}` is optional", touch.name, test.text, input.name);
        let help = "a run does not require it: give the input `required: true`, or add a clause to `when`";
        Some(Diagnostic::warning("ignored_required_if", touch.span.clone(), message).help(help))
    }

    /// The fields whose `x-bind` or `requiredIf` reads what this step sets, and to which nothing gives a value.
    fn ignored_dependants(&self, touch: &Touch) -> Vec<Diagnostic> {
        let (name, form) = (&touch.name, &touch.form);
        let is_read = |code: &&Code| {
            code.script().is_ok_and(|script| script.references().iter().any(|read| read.root().name == *name))
        };
        let mut found = Vec::new();
        for field in form.fields().filter(|field| field.name != *name && field.definition.is_some()) {
            let dependant = &field.name;
            if let Some(binding) = expression(field, "x-bind").filter(is_read)
                && !self.gives_value(touch, dependant, touch.step)
                && field.definition.as_ref().is_some_and(|field| field.computed.is_none() && !field.transient)
            {
                let message = format!(
                    "a browser would now change `{dependant}` (x-bind=\"{}\"), and a run does not",
                    binding.text
                );
                let help = format!("`set` `{dependant}` yourself, after `{name}`");
                found.push(Diagnostic::warning("ignored_x_bind", touch.span.clone(), message).help(help));
            }
            if let Some(test) = expression(field, "requiredIf").filter(is_read)
                && !self.gives_value(touch, dependant, 0)
                && self.chains_from(touch).all(|(_, effects)| effects.code.is_none())
                && !(touch.owner.is_none() && self.guard_reads(dependant, None))
                && self.can_hold(touch, test)
            {
                let message =
                    format!("this can make `{dependant}` required (requiredIf=\"{}\"), and no step sets it", test.text);
                let help =
                    format!("a run saves without it: `set` it from a required input, or add `{dependant}` to `when`");
                found.push(Diagnostic::warning("ignored_required_if", touch.span.clone(), message).help(help));
            }
        }
        found
    }

    fn can_hold(&self, touch: &Touch, test: &Code) -> bool {
        touch.owner.is_some() || !self.prover.rules_out(test)
    }

    /// Whether a step from `since` on, or a chain that it starts, sets that field of the touched form.
    fn gives_value(&self, touch: &Touch, field: &str, since: usize) -> bool {
        let sets = |other: &Touch| other.kind.writes() && other.step >= since && other.name == field;
        let writes = |(trigger, effects): &(&Trigger, Effects)| {
            Arc::ptr_eq(&trigger.form, &touch.form) && trigger.step.unwrap_or(0) >= since && effects.writes_to(field)
        };
        self.survey.touches.iter().any(|other| Arc::ptr_eq(&other.form, &touch.form) && sets(other))
            || self.chains.iter().any(writes)
    }

    /// Those that run on the touched form after the touch.
    fn chains_from(&self, touch: &Touch) -> impl Iterator<Item = &(&Trigger, Effects<'_>)> {
        self.chains[touch.triggers_before..].iter().filter(|(trigger, _)| Arc::ptr_eq(&trigger.form, &touch.form))
    }

    fn guard_reads(&self, root: &str, member: Option<&str>) -> bool {
        let guard = self.survey.code.iter().find(|(step, _)| step.is_none()).and_then(|(_, code)| code.script().ok());
        guard.iter().flat_map(|script| script.references()).any(|read| {
            let second = read.segments.get(1).map(|segment| segment.name.as_str());
            read.root().name == root && member.is_none_or(|member| second == Some(member))
        })
    }
}

fn expression<'f>(field: &'f FormField, attribute: &str) -> Option<&'f Code> {
    field.widgets.iter().find_map(|widget| widget.client_expression(attribute))
}
