//! The application's workflows, as `workflows/*.xml` writes them.

mod reading;

use std::fmt;

use greenroom_source::{Diagnostic, Span, Spanned};

pub(crate) use reading::read;

use crate::Origin;

/// JavaScript.
pub type Script = Spanned<String>;
/// The id of another node.
pub type Edge = Spanned<String>;

#[derive(Debug)]
pub struct Workflow {
    pub name: String,
    pub title: Option<String>,
    pub description: Option<String>,
    /// A full name.
    pub model: Spanned<String>,
    /// The custom model, where `model` is MetaJsonRecord.
    pub json_model: Option<String>,
    pub trigger: Trigger,
    /// In file order, with the `start` first.
    pub nodes: Vec<Node>,
    pub origin: Origin,
    /// Changes with anything in the definition but its layout.
    pub substance: String,
    /// What was wrong in the XML itself.
    pub problems: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Trigger {
    pub on: Occasion,
    /// One of these fields must have changed. Empty when any will do.
    pub watch: Vec<Spanned<String>>,
    pub when: Option<Script>,
    pub repeat: Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    Create,
    Update,
    /// Any save may arm its timer.
    Timer,
    Manual,
    Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Always,
    /// Once for each record.
    Once,
    /// Whenever `when` turns true.
    Episode,
}

#[derive(Debug)]
pub struct Node {
    pub id: Spanned<String>,
    /// The element's name.
    pub tag: String,
    pub title: Option<String>,
    pub description: Option<String>,
    pub next: Option<Edge>,
    /// The earlier nodes commit before this one runs, so its failure cannot undo them.
    pub is_async: bool,
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum NodeKind {
    Start,
    Script(Script),
    Split {
        mode: SplitMode,
        flows: Vec<Flow>,
    },
    /// `needed` is how many branches must arrive before the others are cancelled. Without it, all are awaited.
    Join {
        split: Edge,
        needed: Option<usize>,
    },
    End {
        terminate: bool,
        error: Option<String>,
    },
    Email {
        template: String,
    },
    Call {
        workflow: Spanned<String>,
        selector: Selector,
        max_size: Option<usize>,
    },
    Task(Task),
    Boundary {
        host: Edge,
        event: BoundaryEvent,
    },
    /// `agent`, `subflow`, `wait`, `send`, or an element that is not known.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitMode {
    One,
    Some,
    All,
}

#[derive(Debug)]
pub struct Flow {
    pub when: Option<Script>,
    pub is_default: bool,
    pub next: Edge,
}

/// The records that a `call` runs on.
#[derive(Debug)]
pub enum Selector {
    Own,
    Record(Script),
    Each(Script),
    /// JPQL.
    Filter(String),
}

#[derive(Debug)]
pub struct Task {
    pub assignee: Option<Script>,
    pub user: Option<Spanned<String>>,
    pub role: Option<Spanned<String>>,
    pub group: Option<Spanned<String>>,
    /// While false, the task cannot be approved.
    pub when: Option<Script>,
    /// What is said then.
    pub blocked: Option<String>,
    pub auto_complete: bool,
    pub allow_reject: bool,
    pub max_visits: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum BoundaryEvent {
    Error,
    /// In seconds.
    Delay(i64),
    /// A condition, a message or a signal.
    Other,
}

impl Workflow {
    pub fn node(&self, id: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id.value == id)
    }

    /// The boundaries attached to a node.
    pub fn boundaries_of<'w>(&'w self, node: &'w Node) -> impl Iterator<Item = (&'w Node, BoundaryEvent)> {
        self.nodes.iter().filter_map(move |other| match &other.kind {
            NodeKind::Boundary { host, event } if host.value == node.id.value => Some((other, *event)),
            _ => None,
        })
    }
}

impl Node {
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let flows = if let NodeKind::Split { flows, .. } = &self.kind { flows.as_slice() } else { &[] };
        self.next.iter().chain(flows.iter().map(|flow| &flow.next))
    }

    pub fn scripts(&self) -> Vec<&Script> {
        match &self.kind {
            NodeKind::Script(script)
            | NodeKind::Call { selector: Selector::Record(script) | Selector::Each(script), .. } => vec![script],
            NodeKind::Split { flows, .. } => flows.iter().filter_map(|flow| flow.when.as_ref()).collect(),
            NodeKind::Task(task) => task.assignee.iter().chain(&task.when).collect(),
            _ => Vec::new(),
        }
    }
}

/// As a sentence.
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let watched: Vec<String> = self.watch.iter().map(|field| format!("`{}`", field.value)).collect();
        match self.on {
            Occasion::Create => f.write_str("Starts when a record is created"),
            Occasion::Update if watched.is_empty() => f.write_str("Starts when a record changes"),
            Occasion::Update => write!(f, "Starts when {} changes", watched.join(" or ")),
            Occasion::Timer => f.write_str("Starts on a timer that a save sets"),
            Occasion::Manual => f.write_str("Starts only when it is called"),
            Occasion::Message => f.write_str("Starts on a message"),
        }?;
        self.when.iter().try_for_each(|when| write!(f, ", if `{}`", when.value))?;
        f.write_str(match self.repeat {
            Repeat::Always => ".",
            Repeat::Once => ", once for each record.",
            Repeat::Episode => " has just become true.",
        })
    }
}
