//! What keeps a sound procedure from doing its work: code without a stand-in, and wizards that nobody fills in.

use greenroom_application::Application;
use greenroom_runtime::{Need, StandInKey, StandIns};
use greenroom_source::{Diagnostic, Span};

use super::{Checked, Survey};

/// How many keys a message spells out.
const NAMED: usize = 3;

pub(super) fn check(checked: &mut Checked, survey: &Survey, application: &Application, stand_ins: &StandIns) {
    let procedure = checked.procedure;
    let stops = |key: &StandInKey| stand_ins.state_in(application, key).stops();
    if let Some(view) = application.action(&procedure.action) {
        let needs = stand_ins.needs(application, &survey.form.model, &application.reach_action(view));
        checked.add_needs(needs, &stops, None, &procedure.action.span);
    }
    for trigger in &survey.triggers {
        let reach = application.reach([&trigger.chain]);
        let needs = stand_ins.needs(application, &trigger.form.model, &reach);
        checked.add_needs(needs, &stops, trigger.step, &trigger.span);
        if let Some(view) = reach.wizard(application) {
            let message = format!("this chain can open the wizard `{view}`, and leave its work still to do");
            let help = "a run does not follow a view: what the user would do in the wizard is not done";
            let warning = Diagnostic::warning("opens_wizard", trigger.span.clone(), message).help(help);
            checked.diagnostics.push(warning.label(procedure.label(trigger.step)));
        }
    }
    let missing = survey.java_constants.iter().filter(|(key, _)| stops(key));
    checked.diagnostics.extend(missing.map(|(_, problem)| problem.clone()));
    for (step, code) in &survey.code {
        let needs = stand_ins.needed_by(code).into_iter().map(|key| Need { key, span: code.span.clone() });
        checked.add_needs(needs.collect(), &stops, *step, &code.span);
    }
}

impl Checked<'_> {
    /// Each stand-in is reported once, on the first step that calls for it.
    fn add_needs(
        &mut self,
        mut needs: Vec<Need>,
        stops: &dyn Fn(&StandInKey) -> bool,
        step: Option<usize>,
        span: &Span,
    ) {
        needs.retain(|need| self.needs.iter().all(|known| known.key != need.key));
        let stopping = needs.iter().filter(|need| stops(&need.key));
        let missing: Vec<String> = stopping.map(|need| need.key.key.clone()).collect();
        self.needs.extend(needs);
        if missing.is_empty() {
            return;
        }
        let named = missing.iter().take(NAMED).map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ");
        let more = if missing.len() > NAMED { format!(" and {} more", missing.len() - NAMED) } else { String::new() };
        let subject = if step.is_some() { "this step" } else { "opening the form" };
        let message = format!("{subject} can stop for lack of a stand-in: {named}{more}");
        let help = format!(
            "`greenroom stand-ins {}` lists them, and can add them to stand-ins.yaml",
            self.procedure.name.value
        );
        let warning = Diagnostic::warning("missing_stand_in", span.clone(), message).help(help);
        self.diagnostics.push(warning.label(self.procedure.label(step)));
        self.missing_stand_ins.extend(missing);
    }
}
