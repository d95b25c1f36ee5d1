//! What may have happened between the guard and a step. The guard says nothing of a field that has changed since.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use greenroom_application::{AttributeLine, Expression, FieldSource, Widget};
use greenroom_sessions::{Step, StepValue};
use serde_json::Value as Json;

use super::attributes::{self, Line, Setting};
use super::condition::Condition;
use super::search::Example;
use super::server::Server;
use super::subject::{Sort, Subject, Value};
use crate::checking::{Effects, SetAttribute};
use crate::{Procedure, Survey, Touch, Trigger};

pub(crate) struct Changes<'a> {
    procedure: &'a Procedure,
    survey: &'a Survey,
    /// How many of the survey's touches and triggers are behind.
    touches: usize,
    triggers: usize,
    /// Those that run when the open line is left.
    waiting: Vec<&'a Trigger>,
    /// By the record's own fields.
    fields: HashMap<&'a str, Change<'a>>,
    /// Why every other field may have changed.
    everything: Option<String>,
    /// Whether a save, and the code behind an onChange, are taken to leave the fields alone. Such a guess is good enough
    /// to offer a clause, and proves nothing.
    presumes: bool,
    /// The names of the record's widgets that the steps are on, and of the containers around them.
    widgets: HashSet<&'a str>,
    /// What the record's own chains set on those widgets, in order.
    settings: Vec<Setting<'a>>,
    /// The attributes that are set where the `if`s are not followed: by or on a line, or through a message's action.
    attributes: Vec<SetAttribute<'a>>,
    /// Code that may have set any attribute.
    code: Option<String>,
}

#[derive(Clone)]
enum Change<'a> {
    /// To a value that the procedure spells out.
    To(&'a Json),
    Unknown(String),
}

impl<'a> Changes<'a> {
    pub fn new(procedure: &'a Procedure, survey: &'a Survey) -> Self {
        let fields = HashMap::from_iter(procedure.new.then_some(("id", Change::To(&Json::Null))));
        Self {
            procedure,
            survey,
            touches: 0,
            triggers: 0,
            waiting: Vec::new(),
            fields,
            everything: None,
            presumes: false,
            widgets: own_widgets(survey),
            settings: Vec::new(),
            attributes: Vec::new(),
            code: None,
        }
    }

    pub fn presuming(self) -> Self {
        Self { presumes: !self.procedure.new, ..self }
    }

    /// Moves on to just before that touch of the survey. Past the last, it stops at the end of that one's step.
    pub fn advance_to(&mut self, index: usize) {
        let survey = self.survey;
        while let Some(touch) = survey.touches.get(self.touches) {
            self.catch_up(touch);
            if self.touches == index {
                return;
            }
            self.write(touch);
            self.touches += 1;
        }
        let last = survey.touches.last().map(|touch| touch.step);
        self.waiting.extend(survey.triggers[self.triggers..].iter().filter(|trigger| trigger.step <= last));
        self.leave_line();
    }

    fn catch_up(&mut self, touch: &Touch) {
        let (survey, steps) = (self.survey, &self.procedure.steps);
        for trigger in &survey.triggers[self.triggers..touch.triggers_before] {
            if trigger.waits {
                self.waiting.push(trigger);
            } else {
                self.run(trigger);
            }
        }
        self.triggers = touch.triggers_before;
        let previous = survey.touches[..self.touches].last();
        let mut between = previous.map_or(0, |previous| previous.step)..touch.step;
        let stays_on_line = previous.is_some_and(|previous| {
            let is_removed = previous.step < touch.step && matches!(steps[previous.step].value, Step::Remove(_));
            previous.line.is_some() && previous.line == touch.line && between.len() <= 1 && !is_removed
        });
        if !stays_on_line || self.everything.is_some() {
            self.leave_line();
        }
        if let Some(save) = between.find(|step| !self.presumes && matches!(steps[*step].value, Step::Save)) {
            self.forget_all(format!("step {} saves", save + 1));
        }
    }

    fn leave_line(&mut self) {
        std::mem::take(&mut self.waiting).into_iter().for_each(|trigger| self.run(trigger));
    }

    fn write(&mut self, touch: &'a Touch) {
        if touch.owner.is_some() || !touch.kind.writes() {
            return;
        }
        // The chains of a reference's editor name that record's fields, not the form's.
        if touch.form.field(&touch.name).is_some_and(|field| field.source == FieldSource::Editor) {
            return self.forget_all(format!("step {} edits a referenced record", touch.step + 1));
        }
        let change = match self.procedure.value_of(touch) {
            Some(StepValue::Literal(value)) if !touch.name.contains('.') => Change::To(value),
            _ => Change::Unknown(format!("step {} changes it", touch.step + 1)),
        };
        self.fields.insert(own_field(&touch.name), change);
    }

    fn run(&mut self, trigger: &'a Trigger) {
        let effects = Effects::of(&self.survey.application, &trigger.chain);
        self.code = self.code.take().or(effects.code.clone());
        match trigger.step {
            Some(step) => self.write_through(trigger, step, &effects),
            // The guard is read again after the load hook, so only the attributes that this one sets count.
            None if effects.saves => drop(self.fields.remove("id")),
            None => {}
        }
        let is_wanted = |line: &AttributeLine| {
            matches!(line.name.as_str(), "hidden" | "readonly")
                && line.targets.iter().any(|target| self.widgets.contains(target.trim_start_matches('$')))
        };
        let is_own = Arc::ptr_eq(&trigger.form, &self.survey.form);
        let lines = is_own.then(|| attributes::lines(&self.survey.application, &trigger.chain, &is_wanted));
        let lines = lines.flatten().unwrap_or_default();
        let is_followed =
            |set: &SetAttribute| !set.target.contains('.') && lines.iter().any(|line| line.action == set.action);
        self.attributes.extend(effects.attributes.iter().filter(|set| !is_followed(set)));
        let settings: Vec<_> = lines.iter().map(|line| self.setting(trigger, line)).collect();
        self.settings.extend(settings);
    }

    fn write_through(&mut self, trigger: &Trigger, index: usize, effects: &Effects<'a>) {
        let (step, kind) = (index + 1, &self.procedure.steps[index].value);
        if Arc::ptr_eq(&trigger.form, &self.survey.form) {
            for (field, action) in &effects.writes {
                self.fields.insert(
                    own_field(field),
                    Change::Unknown(format!("step {step} runs `{action}`, which can set it")),
                );
            }
        }
        if self.presumes && !matches!(kind, Step::Click { .. } | Step::Run { .. }) {
            return;
        }
        if let Some(code) = &effects.code {
            self.forget_all(format!("step {step} runs `{code}`"));
        } else if effects.saves || matches!(kind, Step::Save) {
            self.forget_all(format!("step {step} can save"));
        }
    }

    /// Read once the whole chain has run, since whatever the chain changes is then unknown.
    fn setting(&self, trigger: &Trigger, Line { action, line, conditions, later_writes }: &Line<'a>) -> Setting<'a> {
        let is_stale = |leaf: &Condition| {
            let mut read = leaf.subjects().into_iter().flat_map(|subject| subject.fields());
            read.find(|field| later_writes.iter().any(|written| own_field(written) == *field)).map(str::to_owned)
        };
        let translate = |expression: &Expression| {
            let condition = self.apply(Server::new(self.procedure, self.survey).translate(expression));
            condition.with_leaves(&|leaf| match is_stale(&leaf) {
                Some(field) => Condition::Unknown(format!("`{field}` can change after `{action}` has read it")),
                None => leaf,
            })
        };
        // An onChange runs only if the value is a new one, and a variant's chain only if the server serves it.
        let is_alone = |step: usize| {
            matches!(self.procedure.steps[step].value, Step::Click { .. } | Step::Run { .. })
                && self.survey.triggers.iter().filter(|other| other.step == trigger.step).count() == 1
        };
        let is_saving = |step: usize| matches!(self.procedure.steps[step].value, Step::Save);
        Setting {
            action,
            line,
            applies: Condition::all(conditions.iter().copied().map(translate)),
            frees: translate(&line.value).negated(),
            is_certain: self.presumes || trigger.step.is_none_or(|step| is_alone(step) || is_saving(step)),
        }
    }

    /// A save can change any field too, since repositories and listeners run.
    fn forget_all(&mut self, cause: String) {
        self.fields.clear();
        self.everything = Some(cause);
    }

    /// A condition on the form as it now is, brought back to the record that the guard saw.
    pub fn apply(&self, condition: Condition) -> Condition {
        condition.with_leaves(&|leaf: Condition| {
            let mut read = leaf
                .subjects()
                .into_iter()
                .flat_map(|subject| subject.fields().into_iter().map(move |field| (subject, field)));
            let found = read.find_map(|(subject, field)| Some((subject.clone(), field.to_owned(), self.of(field)?)));
            drop(read);
            let Some((subject, field, change)) = found else {
                return leaf;
            };
            let cause = match change {
                Change::To(json) => {
                    match known(&subject, json).and_then(|value| Example::of(&subject, value).decides(&leaf)) {
                        Some(truth) => return Condition::Always(truth),
                        None => "an earlier step sets it".to_owned(),
                    }
                }
                Change::Unknown(cause) => cause,
            };
            Condition::Unknown(format!("`{field}` may differ from what the guard saw, since {cause}"))
        })
    }

    fn of(&self, name: &str) -> Option<Change<'a>> {
        let field = self.survey.form.field(name)?;
        if field.definition.as_ref().is_some_and(|field| field.computed.is_some() || field.formula.is_some()) {
            return Some(Change::Unknown("it is computed".to_owned()));
        }
        if field.widgets.iter().any(|widget| widget.client_expression("x-bind").is_some()) {
            return Some(Change::Unknown("it has an x-bind".to_owned()));
        }
        let is_fixed = name == "id" && !self.procedure.new;
        self.fields.get(name).cloned().or_else(|| self.everything.clone().filter(|_| !is_fixed).map(Change::Unknown))
    }

    /// What the record's chains set on one of its own widgets, in order.
    pub fn settings(&self, widget: &Widget, attribute: &str) -> Vec<&Setting<'a>> {
        let is_on_it = |target: &String| names_of(widget).any(|name| name == target.trim_start_matches('$'));
        self.settings.iter().filter(|set| set.line.name == attribute && set.line.targets.iter().any(is_on_it)).collect()
    }

    /// Any other action-attrs that may have given the widget's attribute another value than `declared`.
    pub fn action_setting(&self, widget: &Widget, attribute: &str, declared: bool) -> Option<&'a str> {
        let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().trim_start_matches('$').to_owned();
        let names: Vec<_> = widget.name.as_deref().into_iter().chain(widget.attribute("name")).map(last).collect();
        let sets = |set: &&SetAttribute| {
            set.name == attribute && (declared || !set.is_false) && names.contains(&last(set.target))
        };
        self.attributes.iter().find(sets).map(|set| set.action)
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }
}

fn names_of(widget: &Widget) -> impl Iterator<Item = &str> {
    widget.name.as_deref().into_iter().chain(widget.attribute("name")).map(|name| name.trim_start_matches('$'))
}

fn own_widgets(survey: &Survey) -> HashSet<&str> {
    let touches = survey.touches.iter().filter(|touch| touch.owner.is_none());
    let lineages = touches.flat_map(Touch::widgets).flat_map(|widget| survey.form.lineage(widget));
    lineages.flat_map(names_of).collect()
}

fn own_field(path: &str) -> &str {
    path.split('.').next().unwrap_or(path).trim_start_matches('$')
}

/// Only a value that the form keeps as it is written.
fn known(subject: &Subject, json: &Json) -> Option<Value> {
    let value = match (&subject.sort, json) {
        _ if subject.parent.is_some() => return None,
        (Sort::Collection, _) => return None,
        (_, Json::Null) if subject.nullable => Value::Null,
        (Sort::Boolean, Json::Bool(truth)) => Value::Bool(*truth),
        (Sort::Integer | Sort::Long, Json::Number(number)) => {
            Value::Number(i32::try_from(number.as_i64()?).ok()?.into())
        }
        (Sort::Enum(declared, _), Json::String(text)) => {
            Value::Constant(declared.item_for(text).filter(|item| item.name == *text)?.name.clone())
        }
        (Sort::Text, Json::String(text)) if !text.is_empty() && text.trim() == text => Value::Text(text.clone()),
        _ => return None,
    };
    Some(value)
}
