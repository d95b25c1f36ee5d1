//! Headless form sessions: what a browser and a server do together while a user works on a form.
//!
//! A [`Session`] is plain data. Each call to [`Session::advance`] makes one move, which is at most one request or one
//! save, so a caller can commit the session with that move's writes, and a question can wait as long as it takes.
//! `chain` is the server's half of an action chain, and `browser` the client's half, with the steps.

mod browser;
mod chain;
mod concealing;
mod difference;
mod effect;
mod fault;
mod fingerprint;
mod log;
mod outcome;
mod path;
mod plan;
mod report;
mod session;
mod step;
mod trace;
mod tree;
mod widgets;

pub use browser::IDENTITY;
pub use fingerprint::fingerprint;
pub use greenroom_store::Record;
pub use outcome::{
    Decision, FormResult, FormStatus, Message, MessageKind, Need, OpenedView, Question, QuestionKind, Stop,
};
pub use path::{FieldPath, LineRef, NodePath, PathError, Segment};
pub use plan::{Input, Plan, Skips, Start};
pub use session::{Progress, Session};
pub use step::{Assignment, Seed, Step, StepValue};
pub use trace::{Author, Change, Condition, Note, NoteKind, RowKind, Trace, TraceRow, UsedStandIn};
pub use widgets::{ClientView, Lock, WidgetState};
