//! What requests wrote, which stand-ins they relied on, and what they left out.

use std::fmt;

use greenroom_store::{Write, merge_writes};
use serde::{Deserialize, Serialize};

use crate::{Caught, Invoked, SetByJava, StackFrame, StandInKey};

/// A batch may catch an exception for each of its records.
const MAX_CAUGHT: usize = 20;

/// Each list holds an entry once, in the order of its first occurrence.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub writes: Vec<Write>,
    pub stand_ins: Vec<StandInKey>,
    pub skipped: Vec<StandInKey>,
    pub unrun: Vec<Unrun>,
    pub calls: Vec<Invoked>,
    pub places: Vec<SetByJava>,
    pub caught: Vec<Caught>,
    /// What would have been printed, sent or written, each time.
    pub outside: Vec<String>,
    /// Where Java failed or stopped, innermost first.
    pub stack: Vec<StackFrame>,
}

/// Code that a server would have run at a write.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unrun {
    pub kind: UnrunKind,
    pub name: String,
    pub model: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnrunKind {
    Repository,
    Listener,
    /// Found only in runs that the first release stored.
    Workflow,
}

impl fmt::Display for Unrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            UnrunKind::Repository => "repository",
            UnrunKind::Listener => "listener",
            UnrunKind::Workflow => "workflow",
        };
        write!(f, "The {kind} `{}` of {} did not run.", self.name, self.model)
    }
}

impl Ledger {
    pub fn absorb(&mut self, later: Ledger) {
        merge_writes(&mut self.writes, later.writes);
        later.stand_ins.iter().for_each(|key| self.note_used(key));
        later.skipped.iter().for_each(|key| self.note_skipped(key));
        later.unrun.into_iter().for_each(|unrun| self.note_unrun(unrun));
        let first = self.calls.len();
        self.calls
            .extend(later.calls.into_iter().map(|call| Invoked { parent: call.parent.map(|it| it + first), ..call }));
        later.caught.into_iter().for_each(|caught| self.note_caught(caught));
        self.outside.extend(later.outside);
        self.places.extend(later.places);
        if !later.stack.is_empty() {
            self.stack = later.stack;
        }
    }

    /// An exception that wraps another repeats its message.
    pub fn note_caught(&mut self, caught: Caught) {
        if self.caught.len() < MAX_CAUGHT && !self.caught.iter().any(|known| caught.message.contains(&known.message)) {
            self.caught.push(caught);
        }
    }

    pub fn note_unrun(&mut self, unrun: Unrun) {
        push_once(&mut self.unrun, &unrun);
    }

    pub fn note_used(&mut self, key: &StandInKey) {
        push_once(&mut self.stand_ins, key);
    }

    pub fn note_skipped(&mut self, key: &StandInKey) {
        push_once(&mut self.skipped, key);
    }
}

fn push_once<T: Clone + PartialEq>(keys: &mut Vec<T>, key: &T) {
    if !keys.contains(key) {
        keys.push(key.clone());
    }
}
