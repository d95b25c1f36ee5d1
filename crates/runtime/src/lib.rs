//! The local back end: what an Axelor server does inside one request. It runs chains of actions, evaluates expressions
//! against a form's values, runs stand-ins in place of Java, and reads and saves records as a user.
//!
//! A [`Request`] opens no transaction of its own beyond what makes one save or one stand-in atomic.

mod chain;
mod context;
mod entities;
mod evaluation;
mod host;
mod local;
mod navigation;
mod persistence;
mod platform;
mod records;
mod refusal;
mod request;
mod response;
mod rights;
mod stand_ins;

pub use context::Context;
pub use evaluation::Evaluated;
pub use greenroom_backend::{Failure, Ledger, Skips, Visibility};
pub use greenroom_store::{Record, Saved, Write};
pub use local::LocalBackend;
pub use navigation::JavaDefinition;
pub use platform::JavaImport;
pub use request::{Request, Setting};
pub use response::{Message, Response};
pub use rights::{Passwords, Projection};
pub use stand_ins::{Need, Section, StandInKey, StandInState, StandIns};

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;
