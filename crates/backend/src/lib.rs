//! All that a form asks of a server. A form session is a client of [`Backend`], and knows no other server.

mod backend;
mod failure;
mod fault;
mod java;
mod ledger;
mod log;
mod message;
mod record;
mod reply;
mod request;
mod stand_in;
mod trace;

pub use backend::{Backend, Environment, Reader, Visibility};
pub use failure::Failure;
pub use fault::{Fault, Locate};
pub use greenroom_store::{Record, RunEffect, Saved, StoreError, Write};
pub use java::{Caught, Invoked, SetByJava, StackFrame};
pub use ledger::{Ledger, Unrun, UnrunKind};
pub use log::{Difference, Log, Row};
pub use message::{Message, MessageKind, OpenedView, Question, QuestionKind};
pub use record::{is_mere_reference, own_fields, stored_id};
pub use reply::{Dialog, Given, Item, NOWHERE, Reply};
pub use request::{Context, GuardOutcome, Input, Inputs, OpenedForm, Search, Skips};
pub use stand_in::{Section, StandInKey};
pub use trace::{Author, Change, Condition, Note, NoteKind, RowKind, TraceRow, UsedStandIn};
