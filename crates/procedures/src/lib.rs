//! Reads, checks and runs procedures.
//!
//! [`read`] looks only at the file, [`check`] checks a procedure against its form, and a [`Runner`] refuses or runs it,
//! keeping whatever waits in the store.

mod checking;
mod editing;
mod guards;
mod inputs;
mod interaction;
mod naming;
mod procedure;
mod reading;
pub mod recording;
mod running;

pub use checking::{
    Checked, ProcedureReport, ReachedError, ReachedJava, ReachedQuestion, Survey, Touch, TouchKind, Trigger, check,
    check_refused,
};
pub use editing::with_interaction;
pub use greenroom_store::Answer;
pub use guards::{GuardLimit, GuardProof, GuardVerdict, translate, whole_guard};
pub use interaction::{Interaction, interaction_key};
pub use naming::record_name;
pub use procedure::{InputDeclaration, InputType, Procedure};
pub use reading::read;
pub use running::{GivenAnswer, Invocation, Offer, OpenForm, OpenFormUse, RUN_TOPIC, RunResult, Runner};
