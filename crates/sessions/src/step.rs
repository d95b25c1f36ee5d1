//! What a user does on a form.

use std::fmt;

use greenroom_source::Spanned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::path::{FieldPath, NodePath};

#[derive(Clone, Debug)]
pub enum Step {
    /// Writes each value, then runs its field's onChange.
    Set(Vec<Assignment>),
    /// A new line: its defaults, its onNew, then the seed without any onChange.
    Add {
        collection: Spanned<FieldPath>,
        seed: Vec<Seed>,
    },
    /// The button's prompt, then its onClick. Without `at`, on the record.
    Click {
        at: Option<Spanned<NodePath>>,
        button: Spanned<String>,
    },
    /// `onNew`, `onLoad`, `onSave`, or a chain as a field or a button of that node spells it.
    Run {
        at: Option<Spanned<NodePath>>,
        chain: Spanned<String>,
    },
    Remove(Spanned<NodePath>),
    Commit(Spanned<NodePath>),
    Save,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub target: Spanned<FieldPath>,
    pub value: Spanned<StepValue>,
}

#[derive(Clone, Debug)]
pub struct Seed {
    pub field: Spanned<String>,
    pub value: Spanned<StepValue>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StepValue {
    /// A decimal is given as its text, so that no float changes it.
    Literal(Value),
    /// The Groovy that follows `eval:`.
    Eval(String),
}

/// The step in a few words, as the trace and the cards show it.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on = |at: &Option<Spanned<NodePath>>| match at {
            Some(at) if !at.value.is_root() => format!(" on {}", at.value),
            _ => String::new(),
        };
        match self {
            Self::Set(assignments) => {
                let targets: Vec<_> =
                    assignments.iter().map(|assignment| assignment.target.value.to_string()).collect();
                write!(f, "set {}", targets.join(", "))
            }
            Self::Add { collection, .. } => write!(f, "add {}", collection.value),
            Self::Click { at, button } => write!(f, "click {}{}", button.value, on(at)),
            Self::Run { at, chain } => write!(f, "run {}{}", chain.value, on(at)),
            Self::Remove(line) => write!(f, "remove {}", line.value),
            Self::Commit(line) => write!(f, "commit {}", line.value),
            Self::Save => f.write_str("save"),
        }
    }
}
