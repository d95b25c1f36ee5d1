//! A run's state. It is plain data, so a task can wait across restarts.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_application::Workflow;
use greenroom_store::Record;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::script::{Read, Reference};

/// Raise it whenever [`State`] changes shape.
pub(super) const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) format: u32,
    /// Whoever's save started it. The run acts as them to its end.
    pub(super) user: String,
    pub(super) reads: BTreeSet<Read>,
    pub(super) root: Instance,
}

/// One workflow on one record: the run's own, or one that it calls.
#[derive(Serialize, Deserialize)]
pub(super) struct Instance {
    pub(super) workflow: String,
    /// A digest of the definition.
    pub(super) revision: String,
    pub(super) record: Reference,
    /// How many times each task has been reached.
    pub(super) visits: BTreeMap<String, usize>,
    pub(super) path: Path,
}

/// One line of execution, with the variables that it has set itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Path {
    pub(super) node: String,
    pub(super) progress: Progress,
    pub(super) vars: Record,
    /// The answer to the last task on this path.
    pub(super) task: Option<Decision>,
}

/// How far a path has got with its node.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    #[default]
    Arriving,
    Task(OpenTask),
    Split {
        /// Those that are still under way.
        branches: Vec<Path>,
        arrived: usize,
    },
    Call(Vec<Instance>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct OpenTask {
    pub(super) title: String,
    pub(super) description: Option<String>,
    pub(super) users: Vec<String>,
    /// Empty until the run pauses.
    pub(super) cards: Vec<i64>,
    pub(super) since: Timestamp,
    pub(super) answer: Option<Decision>,
}

/// What scripts read as `task`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Decision {
    pub(super) approved: bool,
    pub(super) rejected: bool,
    /// A login. Absent for a task that completed itself.
    pub(super) by: Option<String>,
    /// From 1.
    pub(super) pass: usize,
}

/// An open task, with what it belongs to.
pub(super) struct PlacedTask<'s> {
    pub(super) workflow: &'s str,
    pub(super) record: &'s Reference,
    pub(super) node: &'s str,
    pub(super) task: &'s mut OpenTask,
}

impl Instance {
    pub(super) fn new(workflow: &Workflow, record: Reference) -> Self {
        let start = workflow.nodes.first().map(|start| start.id.as_str()).unwrap_or_default();
        let (revision, path) = (revision(workflow), Path::new(start, None));
        Self { workflow: workflow.name.clone(), revision, record, visits: BTreeMap::new(), path }
    }

    pub(super) fn tasks(&mut self) -> Vec<PlacedTask<'_>> {
        self.path.tasks(&self.workflow, &self.record)
    }
}

impl Path {
    pub(super) fn new(node: &str, task: Option<Decision>) -> Self {
        Self { node: node.to_owned(), progress: Progress::Arriving, vars: Record::new(), task }
    }

    fn tasks<'s>(&'s mut self, workflow: &'s str, record: &'s Reference) -> Vec<PlacedTask<'s>> {
        match &mut self.progress {
            Progress::Arriving => Vec::new(),
            Progress::Task(task) => vec![PlacedTask { workflow, record, node: &self.node, task }],
            Progress::Split { branches, .. } => branches.iter_mut().flat_map(|it| it.tasks(workflow, record)).collect(),
            Progress::Call(children) => children.iter_mut().flat_map(Instance::tasks).collect(),
        }
    }
}

impl State {
    pub(super) fn read(text: &str) -> Option<Self> {
        serde_json::from_str::<Self>(text).ok().filter(|state| state.format == FORMAT)
    }
}

pub(super) fn revision(workflow: &Workflow) -> String {
    Sha256::digest(&workflow.substance).iter().take(12).map(|byte| format!("{byte:02x}")).collect()
}
