//! What the browser has yet to do. A step unfolds into tasks, and so does each reply of the server.

use greenroom_backend::{Item, Message, OpenedView, Question, Row};
use greenroom_source::Location;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Record;
use crate::outcome::Stop;
use crate::path::NodePath;

/// `row` is the row of the trace under which the task's work goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Seed,
    Guard,
    /// The step at that position in the plan. Past the last one, the session is done.
    Step(usize),
    /// The rest of that step, once the lines that it moves away from have been left.
    Act {
        step: usize,
        node: NodePath,
        row: Row,
    },
    /// Leaves every open line that does not hold `node`, and opens those that do. A row's button opens no popup.
    Enter {
        node: NodePath,
        with_popup: bool,
        row: Row,
    },
    Assign {
        node: NodePath,
        field: String,
        value: Json,
        row: Row,
        location: Location,
    },
    SeedLine {
        step: usize,
        node: NodePath,
        row: Row,
    },
    RemoveLine {
        node: NodePath,
        row: Row,
    },
    OnChange {
        node: NodePath,
        field: String,
        row: Row,
    },
    Hook {
        node: NodePath,
        hook: Hook,
        row: Row,
    },
    /// Starts a chain, in a new row under `scope.row`.
    Chain {
        scope: Scope,
        label: String,
        items: Vec<Item>,
        location: Option<Location>,
    },
    Request {
        scope: Scope,
        items: Vec<Item>,
    },
    /// Follows the last task of a chain that has started.
    ChainEnd,
    Say {
        message: Message,
        row: Row,
    },
    Show {
        view: OpenedView,
        row: Row,
    },
    /// `refusal` replaces all the remaining tasks when the answer is No.
    Ask {
        question: Question,
        refusal: Vec<Task>,
        row: Row,
        location: Option<Location>,
    },
    Mark {
        errors: Vec<(String, String)>,
        row: Row,
    },
    /// Only a live form stops at what is not valid.
    Validate {
        node: NodePath,
        row: Row,
    },
    Save {
        only_if_dirty: bool,
        row: Row,
    },
    /// A many-to-many popup saves its record by itself.
    SaveMember {
        node: NodePath,
        row: Row,
    },
    Reload {
        node: NodePath,
        row: Row,
    },
    Stop {
        stop: Stop,
        row: Row,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hook {
    New,
    Load,
    Save,
}

/// What every request of one chain shares.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub node: NodePath,
    /// `_source`, `_signal` and `_ids`.
    pub names: Record,
    pub row: Row,
    pub is_load_hook: bool,
    /// The node's reference in whose editor the chain runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub editor: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub question: Question,
    pub refusal: Vec<Task>,
    pub row: Row,
}

impl Task {
    /// Whether it talks to the server, which ends a move.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Request { .. } | Self::Save { .. } | Self::SaveMember { .. } | Self::Reload { .. })
    }

    pub fn enter(node: &NodePath, row: Row) -> Self {
        Self::Enter { node: node.clone(), with_popup: true, row }
    }

    pub fn hook(node: &NodePath, hook: Hook, row: Row) -> Self {
        Self::Hook { node: node.clone(), hook, row }
    }
}

impl Hook {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "onNew",
            Self::Load => "onLoad",
            Self::Save => "onSave",
        }
    }
}

impl Scope {
    pub fn new(node: &NodePath, row: Row) -> Self {
        Self { node: node.clone(), names: Record::new(), row, is_load_hook: false, editor: None }
    }

    pub fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.names.insert(name.to_owned(), value.into());
        self
    }
}
