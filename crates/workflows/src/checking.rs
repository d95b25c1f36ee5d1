//! What a server checks when it loads a workflow. An error keeps the workflow from running.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::LazyLock;

use greenroom_access::Users;
use greenroom_application::workflows::{Node, NodeKind, Occasion, Selector, SplitMode, Task, Workflow};
use greenroom_application::{Application, Model};
use greenroom_source::{Diagnostic, Span, Spanned};
use regex::Regex;

use crate::script::syntax_error;

static FIELD_READ: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b(?:self|old)\.(\w+)").expect("a valid pattern"));

pub fn check(application: &Application, users: &Users) -> Vec<Diagnostic> {
    application.workflows().iter().flat_map(|workflow| problems(application, users, workflow)).collect()
}

pub(crate) fn problems(application: &Application, users: &Users, workflow: &Workflow) -> Vec<Diagnostic> {
    let mut checker = Checker { application, users, workflow, found: workflow.problems.clone() };
    checker.trigger();
    checker.graph();
    workflow.nodes.iter().for_each(|node| checker.node(node));
    checker.found
}

/// The workflow that a `call` names. Names are unique only within a model, so the record's own comes first.
pub(crate) fn called<'a>(application: &'a Application, name: &str, model: Option<&Model>) -> Option<&'a Workflow> {
    let named = || application.workflows().iter().filter(|workflow| workflow.name == name);
    model.and_then(|model| named().find(|workflow| application.is_a(model, &workflow.model))).or_else(|| named().next())
}

struct Checker<'a> {
    application: &'a Application,
    users: &'a Users,
    workflow: &'a Workflow,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn trigger(&mut self) {
        let Workflow { trigger, model: name, json_model, nodes, .. } = self.workflow;
        trigger.when.iter().for_each(|when| self.script(when));
        if let Some(start) = nodes.first().filter(|_| matches!(trigger.on, Occasion::Timer | Occasion::Message)) {
            let message = "timers and messages are not simulated, so this workflow never runs here";
            self.found.push(Diagnostic::warning("workflow_not_simulated", start.span.clone(), message));
        }
        let Some(model) = self.application.model(name) else {
            if !name.is_empty() {
                let known = self.application.models().map(|model| &model.full_name);
                let message = format!("the application has no model `{}`", name.value);
                let unknown = Diagnostic::warning("unknown_model", name.span.clone(), message);
                self.found.push(unknown.help("this workflow never starts").suggest(name, known));
            }
            return;
        };
        let is_field = |name: &str| json_model.is_some() || model.field(name).or(model.custom_field(name)).is_some();
        let unknown = |field: &str, span: Span| {
            Diagnostic::warning("unknown_field", span, format!("{} has no field `{field}`", model.name))
                .suggest(field, model.fields().map(|known| &known.name))
        };
        let misspelt = trigger.watch.iter().filter(|field| !is_field(field));
        self.found.extend(misspelt.map(|field| unknown(field, field.span.clone())));
        let Some(when) = &trigger.when else { return };
        for read in FIELD_READ.captures_iter(when).filter_map(|found| found.get(1)) {
            let (field, span) = (read.as_str(), when.span_of(read.range()));
            if !is_field(field) {
                self.found.push(unknown(field, span));
            } else if !trigger.watch.is_empty() && trigger.watch.iter().all(|watched| watched.value != field) {
                let message = format!("`when` reads `{field}`, which `watch` does not list");
                let unwatched = Diagnostic::warning("unwatched_field", span, message);
                self.found.push(unwatched.help("add it to `watch`, or a server refuses to load this workflow"));
            }
        }
    }

    fn graph(&mut self) {
        let workflow = self.workflow;
        let mut next = HashMap::<&str, Vec<&str>>::new();
        for node in &workflow.nodes {
            if next.insert(node.id.as_str(), node.edges().map(|edge| edge.as_str()).collect()).is_some() {
                self.error(&node.id.span, format!("another node has the id `{}`", node.id.value), "rename one of them");
            }
        }
        for node in &workflow.nodes {
            if let NodeKind::Boundary { host, .. } = &node.kind {
                self.resolve(host);
                next.entry(host.as_str()).or_default().push(node.id.as_str());
            }
            node.edges().for_each(|edge| self.resolve(edge));
        }
        let Some(start) = workflow.nodes.first().filter(|_| !self.found.iter().any(Diagnostic::is_error)) else {
            return;
        };
        let reached = reachable([start.id.as_str()], |id| next.get(id).cloned().unwrap_or_default());
        let mut before = HashMap::<&str, Vec<&str>>::new();
        next.iter().for_each(|(from, all)| all.iter().for_each(|to| before.entry(*to).or_default().push(*from)));
        let ends = workflow.nodes.iter().filter(|node| node.edges().next().is_none()).map(|node| node.id.as_str());
        let ending = reachable(ends, |id| before.get(id).cloned().unwrap_or_default());
        let is_endless = |node: &&Node| reached.contains(node.id.as_str()) && !ending.contains(node.id.as_str());
        if let Some(node) = workflow.nodes.iter().find(is_endless) {
            let message = format!("no path leads from `{}` to an `<end>`", node.id.value);
            self.error(&node.id.span, message, "give the loop a way out");
        }
        for node in workflow.nodes.iter().filter(|node| !reached.contains(node.id.as_str())) {
            let message = format!("no path leads to `{}`, so it never runs", node.id.value);
            self.found.push(Diagnostic::warning("unreached_node", node.id.span.clone(), message));
        }
    }

    fn resolve(&mut self, edge: &Spanned<String>) {
        if !edge.is_empty() && self.workflow.node(edge).is_none() {
            let message = format!("{} has no node `{}`", self.workflow.name, edge.value);
            let ids = self.workflow.nodes.iter().map(|node| &node.id.value);
            self.found.push(Diagnostic::error("unknown_node", edge.span.clone(), message).suggest(edge, ids));
        }
    }

    fn node(&mut self, node: &'a Node) {
        node.scripts().into_iter().for_each(|script| self.script(script));
        match &node.kind {
            NodeKind::Split { mode: SplitMode::Some | SplitMode::All, .. } => {
                let is_its_join =
                    |other: &&Node| matches!(&other.kind, NodeKind::Join { split, .. } if split.value == node.id.value);
                if self.workflow.nodes.iter().filter(is_its_join).count() != 1 {
                    let help = format!("write a single <join for=\"{}\"> where its branches meet", node.id.value);
                    self.error(&node.id.span, "this split opens several branches, so it needs exactly one join", help);
                }
            }
            NodeKind::Join { split, needed } => match self.workflow.node(split).map(|split| &split.kind) {
                Some(NodeKind::Split { mode: SplitMode::Some | SplitMode::All, flows }) => {
                    if needed.is_some_and(|needed| needed > flows.len()) {
                        self.error(&node.id.span, "this join waits for more branches than there are", "lower `quorum`");
                    }
                }
                _ => {
                    let message = format!("`{}` is not a split with the mode `some` or `all`", split.value);
                    self.error(&split.span, message, "only those have a join");
                }
            },
            NodeKind::Call { workflow: name, .. } => self.call(node, name),
            NodeKind::Task(task) => self.task(task),
            NodeKind::Boundary { .. } => {
                let message = "a boundary is not simulated: the workflow stops where a server would take it";
                self.found.push(Diagnostic::warning("workflow_not_simulated", node.span.clone(), message));
            }
            NodeKind::Other => {
                let message = format!("`<{}>` is not simulated: the workflow stops when it gets here", node.tag);
                self.found.push(Diagnostic::warning("workflow_not_simulated", node.span.clone(), message));
            }
            _ => {}
        }
    }

    fn call(&mut self, node: &Node, name: &Spanned<String>) {
        let (application, all) = (self.application, self.application.workflows());
        let position = |workflow: &Workflow| all.iter().position(|other| std::ptr::eq(other, workflow));
        let callee = |caller: &Workflow, node: &Node| {
            let NodeKind::Call { workflow: name, selector, .. } = &node.kind else { return None };
            let model = application.model(&caller.model).filter(|_| matches!(selector, Selector::Own));
            position(called(application, name, model.map(AsRef::as_ref))?)
        };
        let Some(first) = callee(self.workflow, node) else {
            let message = format!("there is no active workflow `{}`", name.value);
            let unknown = Diagnostic::error("unknown_workflow", name.span.clone(), message);
            return self.found.push(unknown.suggest(name, all.iter().map(|workflow| &workflow.name)));
        };
        let calls = |&index: &usize| all[index].nodes.iter().filter_map(|node| callee(&all[index], node)).collect();
        if position(self.workflow).is_some_and(|own| reachable([first], calls).contains(&own)) {
            let message = format!("this call leads back to {}", self.workflow.name);
            self.error(&name.span, message, "workflows cannot call one another in a circle");
        }
    }

    fn task(&mut self, task: &Task) {
        let users = self.users;
        let unheld = [
            ("unknown_user", "is", task.user.as_ref().filter(|login| users.get(login).is_none())),
            (
                "unheld_role",
                "has the role",
                task.role.as_ref().filter(|role| !users.iter().any(|it| it.has_role(role))),
            ),
        ];
        for (code, verb, name) in unheld {
            let Some(name) = name else { continue };
            let message = format!("no one in users.yaml {verb} `{}`", name.value);
            let warning = Diagnostic::warning(code, name.span.clone(), message);
            self.found.push(warning.help("a task that finds no user goes to the administrators"));
        }
    }

    fn script(&mut self, script: &Spanned<String>) {
        if let Some((message, span)) = syntax_error(script) {
            let message = format!("this JavaScript cannot be parsed: {message}");
            let invalid = Diagnostic::error("invalid_javascript", span, message);
            self.found.push(invalid.help("a workflow's scripts and conditions are JavaScript, not Groovy"));
        }
    }

    fn error(&mut self, span: &Span, message: impl Into<String>, help: impl Into<String>) {
        self.found.push(Diagnostic::error("invalid_workflow", span.clone(), message).help(help));
    }
}

/// The `starts` included.
fn reachable<T: Copy + Eq + Hash>(starts: impl IntoIterator<Item = T>, next: impl Fn(&T) -> Vec<T>) -> HashSet<T> {
    let mut queue: Vec<T> = starts.into_iter().collect();
    let mut found: HashSet<T> = queue.iter().copied().collect();
    while let Some(item) = queue.pop() {
        queue.extend(next(&item).into_iter().filter(|item| found.insert(*item)));
    }
    found
}
