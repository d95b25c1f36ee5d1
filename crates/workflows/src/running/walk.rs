//! Taking a run through its nodes, until every path has ended or waits for a task.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::take;

use greenroom_access::Actor;
use greenroom_application::workflows::{BoundaryEvent, Flow, Node, NodeKind, Script, Selector, SplitMode, Workflow};
use greenroom_runtime::Request;
use greenroom_store::{NetChange, Query, Record, Write};
use serde::Deserialize;
use serde_json::json;

use super::state::{Decision, Instance, Path, Progress, revision};
use super::{Halt, WorkflowRunner};
use crate::Json;
use crate::checking::called;
use crate::script::{Budget, Effects, Host, Reference, Scope, View, evaluate};

const MAX_STEPS: usize = 10_000;
const MAX_LISTED_STEPS: usize = 100;
/// Of splits and calls, one inside another. The stored state must stay shallow enough to be parsed.
const MAX_DEPTH: usize = 20;

pub(super) struct Walk<'a> {
    pub(super) runner: &'a WorkflowRunner<'a>,
    pub(super) run: i64,
    pub(super) root: Reference,
    pub(super) actor: Actor,
    /// The save that started the run, until its first pause.
    pub(super) change: Option<&'a NetChange>,
    pub(super) effects: RefCell<Effects>,
    pub(super) steps: Vec<String>,
    pub(super) emails: Vec<String>,
    pub(super) notes: Vec<String>,
    /// Those that a failure can no longer take back.
    pub(super) committed: Vec<Write>,
    /// Why the answer that resumed the run does not count.
    pub(super) objection: Option<String>,
    budget: Budget,
    taken: usize,
    depth: usize,
}

/// The instance that a path belongs to.
pub(super) struct Place<'p> {
    pub(super) workflow: &'p Workflow,
    pub(super) record: &'p Reference,
    pub(super) visits: &'p mut BTreeMap<String, usize>,
    /// The variables of the paths that the current one is inside, outermost first, and its own last.
    frames: Vec<Record>,
    /// What scripts read as `parent`.
    parent: Json,
}

pub(super) enum Turn {
    Ended,
    /// The whole instance ends.
    Terminated,
    /// At a join, which the enclosing split takes over.
    Arrived(String),
    Waiting,
}

/// What a node leaves its path to do.
pub(super) enum Move {
    To(String),
    Rest(Turn),
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        runner: &'a WorkflowRunner<'a>,
        root: Reference,
        actor: Actor,
        change: Option<&'a NetChange>,
    ) -> Self {
        let (effects, steps, emails, notes, committed) = Default::default();
        let (run, objection, budget, taken, depth) = (0, None, Budget::new(), 0, 0);
        Self {
            runner,
            run,
            root,
            actor,
            change,
            effects,
            steps,
            emails,
            notes,
            committed,
            objection,
            budget,
            taken,
            depth,
        }
    }

    /// Says whether it still waits.
    pub(super) fn instance(&mut self, instance: &mut Instance, parent: Json) -> Result<bool, Halt> {
        let Instance { workflow: name, revision: known, record, visits, path } = instance;
        let application = self.runner.application;
        let is_same = |workflow: &&Workflow| workflow.name == *name && revision(workflow) == *known;
        let changed = || Halt::stopped(format!("the definition of {name} changed while its task waited"));
        let workflow = application.workflows().iter().find(is_same).ok_or_else(changed)?;
        self.runner.require_valid(workflow)?;
        match self.path(&mut Place { workflow, record: &*record, visits, frames: Vec::new(), parent }, path)? {
            Turn::Arrived(join) => Err(Halt::failed(format!("the join `{join}` was reached from outside its split"))),
            turn => Ok(matches!(turn, Turn::Waiting)),
        }
    }

    fn path(&mut self, place: &mut Place, path: &mut Path) -> Result<Turn, Halt> {
        if self.depth == MAX_DEPTH {
            return Err(Halt::stopped(format!("its splits and calls are nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        place.frames.push(take(&mut path.vars));
        let workflow = place.workflow;
        let turn = loop {
            let node =
                workflow.node(&path.node).ok_or_else(|| Halt::stopped(format!("it has no node `{}`", path.node)))?;
            match self.node(place, path, node).map_err(|halt| caught(workflow, node, halt).at(&node.span))? {
                Move::To(next) => (path.node, path.progress) = (next, Progress::Arriving),
                Move::Rest(turn) => break turn,
            }
        };
        path.vars = place.frames.pop().unwrap_or_default();
        self.depth -= 1;
        Ok(turn)
    }

    fn node(&mut self, place: &mut Place, path: &mut Path, node: &Node) -> Result<Move, Halt> {
        if matches!(path.progress, Progress::Arriving) && !matches!(node.kind, NodeKind::Join { .. }) {
            self.arrive(place, node)?;
        }
        match &node.kind {
            NodeKind::Start => {}
            NodeKind::Script(script) => drop(self.evaluate(place, &path.task, script, true)?),
            NodeKind::Email { template } => self.emails.push(template.clone()),
            NodeKind::Split { mode, flows } => return self.split(place, path, node, *mode, flows),
            NodeKind::Join { .. } => return Ok(Move::Rest(Turn::Arrived(node.id.value.clone()))),
            NodeKind::End { error: Some(error), .. } => return Err(Halt::failed(error)),
            NodeKind::End { terminate: true, .. } => return Ok(Move::Rest(Turn::Terminated)),
            NodeKind::End { .. } => return Ok(Move::Rest(Turn::Ended)),
            NodeKind::Call { workflow, selector, max_size } => {
                if matches!(path.progress, Progress::Arriving) {
                    path.progress = Progress::Call(self.children(place, &path.task, workflow, selector, *max_size)?);
                }
                if self.call(place, path)? {
                    return Ok(Move::Rest(Turn::Waiting));
                }
            }
            NodeKind::Task(task) => {
                if self.task(place, path, node, task)? {
                    return Ok(Move::Rest(Turn::Waiting));
                }
            }
            NodeKind::Boundary { .. } | NodeKind::Other => {
                return Err(Halt::stopped(format!("the {} node `{}` is not simulated", node.tag, node.id.value)));
            }
        }
        Ok(onward(node))
    }

    fn arrive(&mut self, place: &Place, node: &Node) -> Result<(), Halt> {
        self.taken += 1;
        if self.taken > MAX_STEPS {
            return Err(Halt::stopped(format!("it went through more than {MAX_STEPS} nodes without ending")));
        }
        let step = match place.parent {
            Json::Null => node.id.value.clone(),
            _ => format!("{}/{}", place.workflow.name, node.id.value),
        };
        self.steps.extend((self.steps.len() < MAX_LISTED_STEPS).then_some(step));
        if node.is_async {
            self.runner.store.commit()?;
            self.runner.store.begin(None)?;
            self.committed.append(&mut self.effects.get_mut().ledger.writes);
        }
        match place.workflow.boundaries_of(node).find(|(_, event)| matches!(event, BoundaryEvent::Other)) {
            Some((boundary, _)) => Err(at_boundary(boundary, "may fire")),
            None => Ok(()),
        }
    }

    fn split(
        &mut self,
        place: &mut Place,
        path: &mut Path,
        node: &Node,
        mode: SplitMode,
        flows: &[Flow],
    ) -> Result<Move, Halt> {
        let (branches, mut arrived) = match take(&mut path.progress) {
            Progress::Split { branches, arrived } => (branches, arrived),
            _ => match (mode, self.flows(place, &path.task, mode, flows)?.as_slice()) {
                (_, []) => {
                    let id = &node.id.value;
                    return Err(Halt::stopped(format!("no flow of the split `{id}` matches, and it has no default")));
                }
                (SplitMode::One, [flow, ..]) => return Ok(Move::To(flow.next.value.clone())),
                (_, taken) => (taken.iter().map(|flow| Path::new(&flow.next, path.task.clone())).collect(), 0),
            },
        };
        let workflow = place.workflow;
        let join = workflow.nodes.iter().find_map(|other| match &other.kind {
            NodeKind::Join { split, needed } if split.value == node.id.value => Some((other, *needed)),
            _ => None,
        });
        let (join, needed) = join.ok_or_else(|| Halt::stopped("its split has no join"))?;
        let mut waiting = Vec::new();
        for mut branch in branches {
            match self.path(place, &mut branch)? {
                Turn::Arrived(at) if at == join.id.value => {
                    arrived += 1;
                    path.task = branch.task;
                }
                Turn::Arrived(at) => {
                    return Err(Halt::failed(format!(
                        "a branch of `{}` reached another split's join, `{at}`",
                        node.id.value
                    )));
                }
                Turn::Terminated => return Ok(Move::Rest(Turn::Terminated)),
                Turn::Waiting => waiting.push(branch),
                Turn::Ended => {}
            }
            if needed == Some(arrived) {
                waiting.clear();
                break;
            }
        }
        if !waiting.is_empty() {
            path.progress = Progress::Split { branches: waiting, arrived };
            return Ok(Move::Rest(Turn::Waiting));
        }
        match needed {
            _ if arrived == 0 => Ok(Move::Rest(Turn::Ended)),
            Some(needed) if arrived < needed => {
                let id = &join.id.value;
                Err(Halt::stopped(format!("the join `{id}` needs {needed} branches, and only {arrived} came"))
                    .at(&join.span))
            }
            _ => self.arrive(place, join).map(|()| onward(join)),
        }
    }

    fn flows<'f>(
        &mut self,
        place: &mut Place,
        task: &Option<Decision>,
        mode: SplitMode,
        flows: &'f [Flow],
    ) -> Result<Vec<&'f Flow>, Halt> {
        let mut taken = Vec::new();
        for flow in flows.iter().filter(|flow| mode == SplitMode::All || !flow.is_default) {
            if self.holds(place, task, flow.when.as_ref())? {
                taken.push(flow);
                if mode == SplitMode::One {
                    break;
                }
            }
        }
        Ok(if taken.is_empty() { flows.iter().filter(|flow| flow.is_default).take(1).collect() } else { taken })
    }

    fn children(
        &mut self,
        place: &mut Place,
        task: &Option<Decision>,
        name: &str,
        selector: &Selector,
        max_size: Option<usize>,
    ) -> Result<Vec<Instance>, Halt> {
        let (runner, application) = (self.runner, self.runner.application);
        let records = match selector {
            Selector::Own => vec![place.record.clone()],
            Selector::Record(script) | Selector::Each(script) => {
                let items = match self.evaluate(place, task, script, false)? {
                    Json::Null => Vec::new(),
                    Json::Array(items) => items,
                    single => vec![single],
                };
                let records = items.iter().map(Reference::deserialize).collect::<Result<Vec<_>, _>>();
                records.map_err(|_| Halt::failed(format!("`{}` does not give records", script.value)))?
            }
            Selector::Filter(filter) => {
                let model = called(application, name, None).and_then(|workflow| application.model(&workflow.model));
                let model = model.ok_or_else(|| Halt::stopped(format!("the model of {name} is not known")))?;
                let ids = runner.records().find(model, &Query { filter: filter.clone(), ..Query::default() })?;
                ids.into_iter().map(|id| Reference::live(&model.full_name, id)).collect()
            }
        };
        if let Some(most) = max_size.filter(|most| records.len() > *most) {
            return Err(Halt::stopped(format!("the call of {name} finds more records than its `maxSize` of {most}")));
        }
        let child = |record: Reference| {
            let model = application.model(&record.model);
            let workflow = model.and_then(|model| {
                called(application, name, Some(model)).filter(|workflow| application.is_a(model, &workflow.model))
            });
            let workflow =
                workflow.ok_or_else(|| Halt::failed(format!("{name} does not run on a {}", record.model)))?;
            Ok(Instance::new(workflow, record.seen(View::Live)))
        };
        records.into_iter().map(child).collect()
    }

    /// Says whether any child still waits.
    fn call(&mut self, place: &Place, path: &mut Path) -> Result<bool, Halt> {
        let Progress::Call(children) = &mut path.progress else { return Ok(false) };
        let parent = json!({ "self": place.record.seen(View::ReadOnly), "vars": place.vars(), "parent": place.parent });
        for mut child in take(children) {
            if self.instance(&mut child, parent.clone())? {
                children.push(child);
            }
        }
        Ok(!children.is_empty())
    }

    /// Only `true` itself satisfies a node's condition.
    pub(super) fn holds(
        &mut self,
        place: &mut Place,
        task: &Option<Decision>,
        when: Option<&Script>,
    ) -> Result<bool, Halt> {
        when.map_or(Ok(true), |when| Ok(self.evaluate(place, task, when, false)? == true))
    }

    pub(super) fn evaluate(
        &mut self,
        place: &mut Place,
        task: &Option<Decision>,
        script: &Script,
        writes: bool,
    ) -> Result<Json, Halt> {
        let change = self.change.filter(|_| place.parent.is_null());
        let old = change.and_then(|change| change.before.as_ref()).map(|_| self.root.seen(View::Before));
        let scope = Scope {
            record: place.record.clone(),
            event: change.map(|_| json!({ "self": self.root.seen(View::After), "old": old })).into(),
            vars: Some(place.vars()),
            parent: place.parent.clone(),
            task: json!(task),
            old,
            writes,
        };
        let (value, vars) = self.run_script(script, &scope)?;
        if writes {
            place.assign(vars);
        }
        Ok(value)
    }

    pub(super) fn run_script(&self, script: &Script, scope: &Scope) -> Result<(Json, Record), Halt> {
        let request = Request::new(self.runner.setting(&self.actor));
        let host = Host::new(&request, self.change, &self.effects, scope.writes);
        // A script that stops halfway leaves nothing behind.
        let kept = self.effects.borrow().ledger.writes.len();
        let outcome = self.runner.store.transaction(|| evaluate(&host, script, scope, &self.budget));
        if outcome.is_err() {
            self.effects.borrow_mut().ledger.writes.truncate(kept);
        }
        outcome.map(|outcome| (outcome.value, outcome.vars))
    }
}

impl Place<'_> {
    fn vars(&self) -> Record {
        self.frames.iter().flatten().map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// A variable stays in the frame that has it, and a new one goes in the current frame.
    fn assign(&mut self, vars: Record) {
        self.frames.iter_mut().for_each(|frame| frame.retain(|name, _| vars.contains_key(name)));
        for (name, value) in vars {
            let current = self.frames.len() - 1;
            let owner = self.frames.iter().rposition(|frame| frame.contains_key(&name)).unwrap_or(current);
            self.frames[owner].insert(name, value);
        }
    }
}

fn onward(node: &Node) -> Move {
    node.next.as_ref().map_or(Move::Rest(Turn::Ended), |next| Move::To(next.value.clone()))
}

/// A server may catch a node's failure, and go on.
fn caught(workflow: &Workflow, node: &Node, halt: Halt) -> Halt {
    match workflow.boundaries_of(node).find(|(_, event)| matches!(event, BoundaryEvent::Error)) {
        Some((boundary, _)) if halt.is_failure() => {
            at_boundary(boundary, &format!("may catch the failure of `{}`", node.id.value))
        }
        _ => halt,
    }
}

pub(super) fn at_boundary(boundary: &Node, what: &str) -> Halt {
    Halt::stopped(format!("the boundary `{}` {what}, and is not simulated", boundary.id.value)).at(&boundary.span)
}
