//! The browser's half of a form: its values, its lines, the steps taken on it and its pauses.
//!
//! A [`Session`] is plain data. Each call to [`Session::advance`] makes one move, which is at most one request or one
//! save, so a caller can commit the session with that move's writes, and a question can wait as long as it takes.
//! It reaches a server only through [`Backend`].

mod browser;
mod concealing;
mod difference;
mod effect;
mod fingerprint;
mod live;
mod outcome;
mod path;
mod plan;
mod report;
mod session;
mod step;
mod stopping;
mod trace;
mod tree;
mod widgets;

pub use browser::IDENTITY;
pub use fingerprint::fingerprint;
pub use greenroom_backend::{
    Author, Backend, Caught, Change, Condition, Environment, Input, Message, MessageKind, Note, NoteKind, OpenedView,
    Question, QuestionKind, Record, RowKind, Skips, StackFrame, TraceRow, UsedStandIn,
};
pub use live::{Choice, FormScreen, FormSheet, Gesture, KeptForm, LiveForm, RecordedStep, Recording};
pub use outcome::{Decision, FormResult, FormStatus, Need, Stop};
pub use path::{FieldPath, LineRef, NodePath, PathError, Segment};
pub use plan::{Plan, Start};
pub use session::{Progress, Session};
pub use step::{Assignment, Seed, Step, StepValue};
pub use trace::Trace;
