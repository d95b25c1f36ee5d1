//! Verifying a rehearsal: the record is pulled, and the procedure runs on a copy of the store and then on the server.

mod comparison;
mod history;
mod running;
mod sheet;
mod watch;

use greenroom_actions::{ActionId, NoParams};
use greenroom_procedures::Answer;
use greenroom_project::Action;
use greenroom_store::{Card, Record};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use comparison::{ComparedField, ComparedGroup, FieldVerdict};
pub use history::{VerificationList, VerificationParams};

pub const VERIFY: ActionId<VerifyParams, VerifyOutcome> = ActionId::new("verify/run");
pub const LIST_VERIFICATIONS: ActionId<NoParams, VerificationList> = ActionId::new("verify/list");
pub const READ_VERIFICATION: ActionId<VerificationParams, Verification> = ActionId::new("verify/read");

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::durable(VERIFY, "Verify a rehearsal against a server", running::verify),
        Action::read(LIST_VERIFICATIONS, "List past verifications", history::list),
        Action::read(READ_VERIFICATION, "Read a verification", history::read),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct VerifyParams {
    pub server: String,
    pub procedure: String,
    /// The record's id on the server.
    #[serde(default)]
    #[ts(optional = nullable)]
    pub id: Option<i64>,
    #[serde(default)]
    pub inputs: Record,
    /// For each of the form's questions in turn.
    #[serde(default)]
    pub answers: Vec<Answer>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum VerifyOutcome {
    /// The rehearsal met a question that has no answer. Nothing ran on the server: call again with one more.
    Asks {
        card: Box<Card>,
    },
    Verified {
        verification: Box<Verification>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "VerificationVerdict")]
pub enum Verdict {
    Agrees,
    Differs,
    /// The server's run was begun, and its end was not seen.
    Unknown,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct VerificationSummary {
    pub id: String,
    pub at: String,
    pub server: String,
    /// The login with which the server was reached. Both runs act as it.
    pub user: String,
    /// As `skill/name`.
    pub procedure: String,
    pub title: String,
    pub model: String,
    pub record: Option<i64>,
    pub verdict: Verdict,
    pub differences: usize,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Verification {
    #[serde(flatten)]
    pub summary: VerificationSummary,
    /// Why the verdict is unknown.
    pub problem: Option<String>,
    pub groups: Vec<ComparedGroup>,
    /// What the rehearsal left out, and what could not be compared.
    pub notes: Vec<String>,
    pub rehearsal_ms: f64,
    pub server_ms: f64,
}
