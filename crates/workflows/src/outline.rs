//! A workflow as a graph, for the window.

use greenroom_access::Users;
use greenroom_application::workflows::{BoundaryEvent, Node, NodeKind, Selector, SplitMode, Task, Workflow};
use greenroom_application::{Application, Model};
use greenroom_runtime::{Section, StandIns};
use greenroom_source::{Diagnostic, Location, Problem};
use serde::Serialize;
use ts_rs::TS;

use crate::checking;

#[derive(Debug, Serialize, TS)]
pub struct WorkflowOutline {
    pub name: String,
    pub title: Option<String>,
    pub description: Option<String>,
    /// What starts it, as a sentence.
    pub trigger: String,
    /// Whether an `after_save` stand-in takes its place.
    pub is_replaced: bool,
    pub nodes: Vec<NodeOutline>,
    pub problems: Vec<Problem>,
    pub location: Location,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "WorkflowNode")]
pub struct NodeOutline {
    pub id: String,
    /// Its element's name.
    pub kind: String,
    pub title: Option<String>,
    /// Its main properties, in a few words.
    pub detail: Option<String>,
    pub is_simulated: bool,
    pub edges: Vec<EdgeOutline>,
    pub location: Location,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "WorkflowEdge")]
pub struct EdgeOutline {
    pub to: String,
    /// When it is taken.
    pub label: Option<String>,
}

/// Those that a record of this model can start, in the order in which they run.
pub fn outlines(application: &Application, stand_ins: &StandIns, users: &Users, model: &Model) -> Vec<WorkflowOutline> {
    let outline = |workflow: &Workflow| WorkflowOutline {
        name: workflow.name.clone(),
        title: workflow.title.clone(),
        description: workflow.description.clone(),
        trigger: workflow.trigger.to_string(),
        is_replaced: is_replaced(application, stand_ins, model),
        nodes: workflow.nodes.iter().map(|node| NodeOutline::new(workflow, node)).collect(),
        problems: checking::problems(application, users, workflow).iter().map(Diagnostic::problem).collect(),
        location: workflow.origin.span.location(),
    };
    let own = application.workflows().iter().filter(|workflow| application.is_a(model, &workflow.model));
    own.map(outline).collect()
}

/// An `after_save` stand-in takes the place of all that a save of its model sets off.
pub(crate) fn is_replaced(application: &Application, stand_ins: &StandIns, model: &Model) -> bool {
    let mut written = stand_ins.keys().filter(|key| key.section == Section::AfterSave);
    written.any(|key| application.model(&key.key).is_some_and(|watched| application.is_a(model, &watched.full_name)))
}

impl NodeOutline {
    fn new(workflow: &Workflow, node: &Node) -> Self {
        let edge = |to: &str, label: Option<&str>| EdgeOutline { to: to.to_owned(), label: label.map(str::to_owned) };
        let mut edges: Vec<_> = node.next.iter().map(|next| edge(next, None)).collect();
        if let NodeKind::Split { flows, .. } = &node.kind {
            for flow in flows {
                let when = flow.when.as_ref().map(|when| when.as_str());
                edges.push(edge(&flow.next, when.or(flow.is_default.then_some("otherwise"))));
            }
        }
        edges.extend(workflow.boundaries_of(node).map(|(boundary, _)| edge(&boundary.id, None)));
        Self {
            id: node.id.value.clone(),
            kind: node.tag.clone(),
            title: node.title.clone(),
            detail: detail(&node.kind),
            is_simulated: !matches!(node.kind, NodeKind::Other | NodeKind::Boundary { .. }),
            location: node.span.location(),
            edges,
        }
    }
}

fn detail(kind: &NodeKind) -> Option<String> {
    Some(match kind {
        NodeKind::Start | NodeKind::Other | NodeKind::Script(_) => return None,
        NodeKind::Split { mode: SplitMode::One, .. } => "first match".into(),
        NodeKind::Split { mode: SplitMode::Some, .. } => "every match".into(),
        NodeKind::Split { mode: SplitMode::All, .. } => "every flow".into(),
        NodeKind::Join { needed: None, .. } => "waits for all".into(),
        NodeKind::Join { needed: Some(count), .. } => format!("waits for {count}"),
        NodeKind::End { error: Some(error), .. } => format!("fails with {error}"),
        NodeKind::End { terminate, .. } => return terminate.then(|| "ends the whole run".into()),
        NodeKind::Email { template } => template.clone(),
        NodeKind::Call { workflow, selector: Selector::Own, .. } => workflow.value.clone(),
        NodeKind::Call { workflow, selector: Selector::Record(on) | Selector::Each(on), .. } => {
            format!("{} on {}", workflow.value, on.value)
        }
        NodeKind::Call { workflow, selector: Selector::Filter(filter), .. } => {
            format!("{} where {filter}", workflow.value)
        }
        NodeKind::Task(task) => format!("for {}", audience(task)),
        NodeKind::Boundary { event: BoundaryEvent::Error, .. } => "on an error".into(),
        NodeKind::Boundary { event: BoundaryEvent::Delay(seconds), .. } => {
            format!("after {:#}", jiff::SignedDuration::from_secs(*seconds))
        }
        NodeKind::Boundary { event: BoundaryEvent::Other, .. } => "on an event".into(),
    })
}

fn audience(task: &Task) -> String {
    let named = [("", &task.assignee), ("", &task.user), ("role ", &task.role), ("group ", &task.group)];
    let named = named.iter().filter_map(|(kind, name)| Some(format!("{kind}{}", name.as_ref()?.value)));
    named.collect::<Vec<_>>().join(" or ")
}
