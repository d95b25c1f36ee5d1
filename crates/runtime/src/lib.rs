//! What an Axelor server does inside one request, short of running chains: it evaluates expressions against a form's
//! values, runs stand-ins in place of Java, and reads and saves records as a user.
//!
//! A [`Request`] opens no transaction of its own beyond what makes one save or one stand-in atomic.

mod context;
mod entities;
mod evaluation;
mod failure;
mod host;
mod ledger;
mod records;
mod request;
mod response;
mod rights;
mod stand_ins;

pub use context::Context;
pub use evaluation::Evaluated;
pub use failure::Failure;
pub use greenroom_store::{Record, Saved, Write};
pub use ledger::{Ledger, Unrun, UnrunKind};
pub use request::{Request, Setting};
pub use response::{Message, Response};
pub use rights::{Passwords, Projection, Visibility};
pub use stand_ins::{Need, Section, StandInKey, StandInState, StandIns};
