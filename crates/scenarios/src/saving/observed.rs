//! A scenario from a verification: it starts from the pulled records, and expects what the server did.

use std::fs;
use std::path::PathBuf;

use greenroom_actions::ActionError;
use greenroom_procedures::{Answer, Invocation, RunResult};
use greenroom_project::{Context, private, require_administrator};
use greenroom_store::Record;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::expectation::Expectation;
use super::given::{model_key, push};
use super::run::{self, Performance};
use super::{Proposal, filled, unplayable};

/// In `.greenroom/`.
pub const VERIFICATIONS: &str = "verifications";

/// A run on a real server.
#[derive(Clone, Serialize, Deserialize)]
pub struct Observed {
    pub server: String,
    pub user: String,
    pub at: Timestamp,
    pub invocation: Invocation,
    pub answers: Vec<Answer>,
    /// The step of the undo history at which the store held the records as the server did.
    pub as_of: i64,
    pub result: RunResult,
    /// The records that it changed or made, besides its own.
    pub others: Vec<ObservedRecord>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ObservedRecord {
    pub model: String,
    /// Absent for one that the run made.
    pub before: Option<Record>,
    pub after: Record,
}

/// The part of a verification's file that is read here.
#[derive(Deserialize)]
struct Filed {
    observed: Option<Observed>,
}

pub fn verification_file(cx: &Context, id: &str) -> Result<PathBuf, ActionError> {
    if id.is_empty() || !id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-') {
        return Err(ActionError::new("not_found", format!("there is no verification `{id}`")));
    }
    private::path(&cx.snapshot().root, &format!("{VERIFICATIONS}/{id}.json"))
}

pub(super) fn propose(cx: &Context, id: &str) -> Result<Proposal, ActionError> {
    require_administrator(cx, "keep a server's result")?;
    let bytes = fs::read(verification_file(cx, id)?)
        .map_err(|_| ActionError::new("not_found", format!("there is no verification `{id}`")))?;
    let observed = serde_json::from_slice::<Filed>(&bytes)?.observed;
    let Observed { server, user, at, invocation, answers, as_of, result, others } =
        observed.ok_or_else(|| unplayable("what the server did is not known"))?;

    let (snapshot, now) = (cx.snapshot(), cx.now());
    let (application, before) = (&snapshot.application, cx.store()?.copy_as_of(as_of)?);
    let stored = before.records(application, &now);
    if let Some((model, id)) = result.model.as_deref().and_then(|model| application.model(model)).zip(invocation.id)
        && stored.row(model, id)?.is_none()
    {
        return Err(unplayable("the store no longer holds the records that were pulled; verify again"));
    }
    let expectation = Expectation::new(application, stored, &result);
    let mut records = Record::new();
    for ObservedRecord { model, before, mut after } in others {
        let Some(model) = application.model(&model) else { continue };
        after.retain(|name, _| model.field(name).is_some_and(|field| !field.kind.is_collection() && !field.transient));
        let id = json!(before.as_ref().and_then(|before| before.get("id")));
        let fields = expectation.fields(model, &after, &before.unwrap_or_else(|| stored.defaults(model)), None);
        if !fields.is_empty() {
            push(&mut records, model_key(application, model), filled([("id", id)]).into_iter().chain(fields).collect());
        }
    }

    let actor = cx.acting_as(&user, None).actor()?.clone();
    let mut proposal = run::propose(cx, Performance { actor, at, invocation, answers, before, result: Some(result) })?;
    proposal.name += &format!(", as on {server}");
    for expect in proposal.versions.iter_mut().filter_map(|version| version.get_mut("expect")?.as_object_mut()) {
        // A server does not report all that it wrote, and the rehearsal's list must not be presented as the server's.
        expect.retain(|key, _| !["effect", "writes", "records", "touched"].contains(&key.as_str()));
        expect.extend(filled([("records", Value::from(records.clone()))]));
    }
    Ok(proposal)
}
