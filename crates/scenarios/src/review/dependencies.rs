//! What a procedure depends on in the application, as it is now.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::sync::Arc;

use greenroom_application::{Action, Application, Form, Limit, PointKind};
use greenroom_procedures::{Checked, Procedure, Survey, Touch, check};
use greenroom_project::Snapshot;
use greenroom_source::{Diagnostic, Location};
use sha2::{Digest, Sha256};

use super::lock::{Entry, Section, Values};

const DIGEST_BYTES: usize = 5;

pub(super) struct Dependencies {
    pub(super) entry: Entry,
    /// By section, subject and value.
    pub(super) places: BTreeMap<(Section, String, String), Location>,
    pub(super) runs: bool,
}

impl Dependencies {
    pub(super) fn of(snapshot: &Snapshot, procedure: &Procedure) -> Self {
        let checked = check(procedure, &snapshot.application, &snapshot.stand_ins);
        let steps = procedure.steps.iter().map(|step| step.value.to_string());
        let steps = digest(&[procedure.action.value.clone()].into_iter().chain(steps).collect::<Vec<_>>().join("\n"));
        let runs = !checked.diagnostics.iter().any(Diagnostic::is_error);
        let mut found = Self { entry: Entry { steps, sections: BTreeMap::new() }, places: BTreeMap::new(), runs };
        if let Some(survey) = &checked.survey {
            found.add(Section::Form, &procedure.action, survey.form.name.clone(), survey.form.origin.span.location());
            found.add_messages(&checked);
            found.add_chains(survey);
            found.add_actions(&snapshot.application, procedure, survey);
            survey.touches.iter().for_each(|touch| found.add_limits(&snapshot.application, survey, touch));
        }
        found
    }

    fn add_messages(&mut self, Checked { questions, errors, .. }: &Checked) {
        for question in questions {
            let value = conditional(&question.message, &question.conditions);
            self.add(Section::Questions, &question.source, value, question.location.clone());
        }
        for error in errors {
            let fields = if error.fields.is_empty() { String::new() } else { error.fields.join(", ") + ": " };
            let value = conditional(&(fields + &error.message), &error.conditions);
            self.add(Section::Errors, &error.source, value, error.location.clone());
        }
    }

    fn add_chains(&mut self, survey: &Survey) {
        for trigger in &survey.triggers {
            let hook = trigger.form.hooks().find(|(_, chain)| chain.span == trigger.chain.span);
            let starter = hook.map_or_else(|| trigger.span.text().trim_matches(['"', '\'']), |(name, _)| name);
            let steps: Vec<&str> = trigger.chain.steps.iter().map(|step| step.name.as_str()).collect();
            let subject = within(survey, &trigger.form, starter);
            self.add(Section::Chains, &subject, steps.join(", "), trigger.chain.span.location());
        }
    }

    fn add_actions(&mut self, application: &Application, procedure: &Procedure, survey: &Survey) {
        let opening = application.action(&procedure.action).map(|view| application.reach_action(view));
        for reach in opening.into_iter().chain([survey.reach(application)]) {
            for action in reach.actions {
                let value = format!("{} {}", action.tag(), digest(&substance(action)));
                self.add(Section::Actions, &action.name, value, action.origin.span.location());
            }
            for point in reach.points {
                let (section, what) = match point.kind {
                    PointKind::Java | PointKind::External => (Section::Code, point.message.as_str()),
                    PointKind::Missing => (Section::Actions, "missing"),
                    _ => continue,
                };
                self.add(section, point.action, conditional(what, &point.conditions), point.span.location());
            }
        }
    }

    fn add_limits(&mut self, application: &Application, survey: &Survey, touch: &Touch) {
        let Touch { form, name, owner, .. } = touch;
        for limit in form.limits_on(application, name).chain(form.limits_around(application, name)) {
            self.add_limit(survey, form, limit);
        }
        if let Some((form, collection)) = owner {
            let column = format!("{collection}.{name}");
            form.limits_on(application, &column).for_each(|limit| self.add_limit(survey, form, limit));
        }
    }

    fn add_limit(&mut self, survey: &Survey, form: &Arc<Form>, limit: &Limit) {
        let subject = within(survey, form, &format!("{} {}", limit.target, limit.attribute));
        let setter = limit.action.as_ref().map(|action| format!(", set by {action}")).unwrap_or_default();
        let value = conditional(&format!("{}{setter}", limit.expression), limit.condition.as_slice());
        self.add(Section::Limits, &subject, value, limit.origin.span.location());
    }

    pub(super) fn add(&mut self, section: Section, subject: &str, value: String, place: Location) {
        let (subject, value) = (on_one_line(subject), on_one_line(&value));
        self.places.entry((section, subject.clone(), value.clone())).or_insert(place);
        match self.entry.sections.entry(section).or_default().entry(subject) {
            Slot::Vacant(slot) => drop(slot.insert(Values::One(value))),
            Slot::Occupied(mut slot) => slot.get_mut().add(value),
        }
    }
}

/// Something of a line's form is named after that form.
fn within(survey: &Survey, form: &Arc<Form>, name: &str) -> String {
    if Arc::ptr_eq(form, &survey.form) { name.to_owned() } else { format!("{name} in {}", form.name) }
}

fn conditional<S: AsRef<str>>(what: &str, conditions: &[S]) -> String {
    conditions.iter().fold(what.to_owned(), |text, condition| format!("{text} [if {}]", condition.as_ref()))
}

/// An action's XML without its layout, its comments and the order of its attributes.
fn substance(action: &Action) -> String {
    // A fragment does not parse where it uses a prefix that its file declares.
    let Ok(document) = roxmltree::Document::parse(action.definition()) else { return on_one_line(action.definition()) };
    let parts = document.descendants().filter_map(|node| {
        if node.is_text() {
            return node.text().map(on_one_line).filter(|text| !text.is_empty());
        }
        let mut attributes: Vec<_> =
            node.attributes().map(|it| format!("{}={}", it.name(), on_one_line(it.value()))).collect();
        attributes.sort();
        node.is_element().then(|| format!("<{} {}>", node.tag_name().name(), attributes.join("\0")))
    });
    parts.collect()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// With a prefix, so that YAML never takes it for a number.
pub(super) fn digest(text: &str) -> String {
    let digits = Sha256::digest(text).into_iter().take(DIGEST_BYTES).map(|byte| format!("{byte:02x}"));
    ["sha:".to_owned()].into_iter().chain(digits).collect()
}
