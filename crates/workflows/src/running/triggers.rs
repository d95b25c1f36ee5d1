//! Which workflows a change starts, and what it does to the runs that wait.

use std::collections::{HashSet, VecDeque};

use greenroom_application::workflows::{Occasion, Repeat, Script, Workflow};
use greenroom_application::{FieldKind, Model};
use greenroom_store::{NetChange, Record, StoreError};

use super::state::{FORMAT, Instance, State};
use super::walk::Walk;
use super::{Halt, WorkflowRunner};
use crate::outline::is_replaced;
use crate::script::{Reference, Scope, View, custom_value};
use crate::{Json, WorkflowRun, WorkflowStatus};

/// How many runs may follow from one another's saves.
const MAX_CASCADE: usize = 10;
/// Of the runs that other runs' saves start, since each may start several.
const MAX_FOLLOWING: usize = 10_000;

/// Within one cascade, a workflow starts once on a record.
type Started<'a> = HashSet<(&'a str, String, i64)>;

impl<'a> WorkflowRunner<'a> {
    /// Call it inside an undo step, wherever a server would commit. [`Self::take_started`] returns the results.
    pub fn after_request(&self) {
        let started = self.started.replace(Ok(Vec::new())).and_then(|mut runs| {
            runs.append(&mut self.start_triggered()?);
            Ok(runs)
        });
        *self.started.borrow_mut() = started;
    }

    /// All the runs since it was last called, those of the latest changes included.
    pub fn take_started(&self) -> Result<Vec<WorkflowRun>, StoreError> {
        self.after_request();
        self.started.replace(Ok(Vec::new()))
    }

    /// Starts what the open step has triggered since the last call, and what their saves trigger in turn.
    pub(super) fn start_triggered(&self) -> Result<Vec<WorkflowRun>, StoreError> {
        let mut runs = Vec::new();
        let (mut queue, mut started, mut following) = (self.changes(0)?, Started::new(), 0);
        while let Some((depth, change)) = queue.pop_front() {
            let Some(model) = self.application.model(&change.model) else { continue };
            let (record, before) = (Reference::live(&change.model, change.id), runs.len());
            runs.extend(self.follow_waiting(&record, &change)?);
            let is_too_far = depth > MAX_CASCADE || depth > 0 && following > MAX_FOLLOWING;
            for workflow in self.application.workflows().iter().filter(|it| self.application.is_a(model, &it.model)) {
                runs.extend(self.try_start(workflow, model, &change, is_too_far, &mut started)?);
            }
            following += if depth > 0 { runs.len() - before } else { 0 };
            queue.extend(self.changes(depth + 1)?);
        }
        Ok(runs)
    }

    fn changes(&self, depth: usize) -> Result<VecDeque<(usize, NetChange)>, StoreError> {
        let (application, workflows) = (self.application, self.application.workflows());
        if workflows.is_empty() {
            return Ok(VecDeque::new());
        }
        let is_watched = |name: &str| {
            application.model(name).is_some_and(|model| workflows.iter().any(|it| application.is_a(model, &it.model)))
        };
        Ok(self.store.take_changes(is_watched)?.into_iter().map(|change| (depth, change)).collect())
    }

    /// A deleted record ends its runs, and a changed one may complete their tasks.
    fn follow_waiting(&self, record: &Reference, change: &NetChange) -> Result<Vec<WorkflowRun>, StoreError> {
        let mut runs = Vec::new();
        for waiting in self.store.waiting_workflows(&record.model, record.id)? {
            if change.after.is_none() {
                self.store.advance_workflow_run(waiting.id, false, None, &[])?;
            } else if let Some(state) = State::read(&waiting.state) {
                let (run, _) = self.resume(waiting.id, state)?;
                runs.extend(Some(run).filter(|run| run.status != WorkflowStatus::Waiting || !run.steps.is_empty()));
            }
        }
        Ok(runs)
    }

    fn try_start(
        &self,
        workflow: &'a Workflow,
        model: &Model,
        change: &NetChange,
        is_too_far: bool,
        started: &mut Started<'a>,
    ) -> Result<Option<WorkflowRun>, StoreError> {
        let key = (workflow.name.as_str(), change.model.clone(), change.id);
        let Some(watch) = watch(workflow, model, change).filter(|_| !started.contains(&key)) else { return Ok(None) };
        let is_once = workflow.trigger.repeat == Repeat::Once;
        if is_once && self.store.has_workflow_run(&workflow.name, &change.model, change.id)? {
            return Ok(None);
        }
        let (record, user) = (Reference::live(&change.model, change.id), self.actor.user.login.clone());
        let mut walk = Walk::new(self, record.clone(), self.unrestricted(&user), Some(change));
        let admitted = match (meets_condition(&walk, workflow, change), watch) {
            (Ok(false), _) => return Ok(None),
            _ if is_replaced(self.application, self.stand_ins, model) => {
                Err(Halt::skipped(format!("the `after_save` stand-in of {} takes its place", model.name)))
            }
            (Err(halt), _) => self.require_valid(workflow).and(Err(halt)),
            _ if is_too_far => Err(Halt::stopped("too many workflows have started one another")),
            _ if workflow.trigger.on == Occasion::Timer => {
                Err(Halt::stopped("the save sets its timer, which is not simulated"))
            }
            (_, Watch::Unknown(field)) => {
                Err(Halt::stopped(format!("whether `{field}` counts as changed is not known")))
            }
            (_, Watch::Changed) => Ok(()),
        };
        started.insert(key);
        walk.run = self.store.open_workflow_run(&workflow.name, &change.model, change.id)?;
        let state = State { format: FORMAT, user, reads: Default::default(), root: Instance::new(workflow, record) };
        self.advance(walk, state, admitted.map_err(|halt| halt.at(&workflow.origin.span))).map(|(run, _)| Some(run))
    }
}

enum Watch<'w> {
    Changed,
    /// This watched field is a list of lines, whose changes are not the record's own.
    Unknown(&'w str),
}

/// Nothing, where the change is not one that the workflow watches.
fn watch<'w>(workflow: &'w Workflow, model: &Model, change: &NetChange) -> Option<Watch<'w>> {
    let (trigger, after) = (&workflow.trigger, change.after.as_ref()?);
    if workflow.json_model.as_deref().is_some_and(|name| after.get("jsonModel").and_then(Json::as_str) != Some(name)) {
        return None;
    }
    let before = match (trigger.on, &change.before) {
        (Occasion::Create | Occasion::Timer, None) => return Some(Watch::Changed),
        (Occasion::Update | Occasion::Timer, Some(before)) => before,
        _ => return None,
    };
    let names = || trigger.watch.iter().map(|name| name.as_str());
    if trigger.watch.is_empty() || names().any(|name| value(model, before, name) != value(model, after, name)) {
        return Some(Watch::Changed);
    }
    let is_lines = |name: &&str| model.field(name).is_some_and(|it| it.kind.is_collection() && it.mapped_by.is_some());
    names().find(is_lines).map(Watch::Unknown)
}

/// In a form that is equal for equal values, however they were stored.
fn value(model: &Model, values: &Record, name: &str) -> Json {
    let stored = |key: &str| values.get(key).cloned().unwrap_or_default();
    let Some(field) = model.field(name).or_else(|| model.custom_field(name)) else { return Json::Null };
    let value = field.stored_in.as_ref().map_or_else(|| stored(name), |holder| custom_value(&stored(holder), field));
    match (field.kind, value) {
        (FieldKind::Decimal, Json::String(digits)) if digits.contains('.') => {
            Some(digits.trim_end_matches('0').trim_end_matches('.')).filter(|digits| *digits != "0").into()
        }
        (_, value) if !field.nullable && (value == false || value == 0) => Json::Null,
        (FieldKind::Decimal, value) if value == "0" => Json::Null,
        (_, value) => value,
    }
}

fn meets_condition(walk: &Walk, workflow: &Workflow, change: &NetChange) -> Result<bool, Halt> {
    let Some(when) = &workflow.trigger.when else { return Ok(true) };
    let old = change.before.as_ref().map(|_| walk.root.seen(View::Before));
    let holds = |when: &Script, record: Reference| {
        walk.run_script(when, &Scope::of_trigger(record, old.clone())).map(|(value, _)| value == true)
    };
    if !holds(when, walk.root.seen(View::After))? {
        return Ok(false);
    }
    match old.clone().filter(|_| workflow.trigger.repeat == Repeat::Episode) {
        Some(old) => Ok(!holds(when, old)?),
        None => Ok(true),
    }
}
