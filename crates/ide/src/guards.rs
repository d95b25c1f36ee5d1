//! Whether each procedure's guard covers the Limits on its steps.

use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{GuardProof, GuardVerdict, Procedure, check, read};
use greenroom_project::{Action, Context, Snapshot};
use greenroom_source::SourceFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const PROVE_GUARDS: ActionId<ProveParams, Vec<ProvedGuard>> = ActionId::new("guards/prove");

pub fn declare() -> Vec<Action> {
    vec![Action::read(PROVE_GUARDS, "Say whether the guards are enough", prove)]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ProveParams {
    /// A `procedures.yaml` as it currently is in the editor. Without it, every skill's.
    #[ts(optional = nullable)]
    pub draft: Option<ProceduresDraft>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ProceduresDraft {
    pub file: String,
    pub text: String,
}

#[derive(Serialize, TS)]
pub struct ProvedGuard {
    pub file: String,
    pub procedure: String,
    /// The worst of the proofs. None where the steps meet no Limit, or do not match the form.
    pub verdict: Option<GuardVerdict>,
    pub proofs: Vec<GuardProof>,
}

/// A text that cannot be parsed has no procedures.
fn prove(cx: &Context, ProveParams { draft }: ProveParams) -> Result<Vec<ProvedGuard>, ActionError> {
    let snapshot = cx.snapshot();
    let procedures: Vec<Arc<Procedure>> = match draft {
        Some(ProceduresDraft { file, text }) => read(&SourceFile::detached(&file, text)).unwrap_or_default(),
        None => snapshot.skills.iter().flat_map(|skill| &skill.procedures).cloned().collect(),
    };
    Ok(procedures.iter().map(|procedure| proved(snapshot, procedure)).collect())
}

fn proved(snapshot: &Snapshot, procedure: &Procedure) -> ProvedGuard {
    let proofs = check(procedure, &snapshot.application, &snapshot.stand_ins).proofs;
    ProvedGuard {
        file: procedure.span.file().name().to_owned(),
        procedure: procedure.name.value.clone(),
        verdict: proofs.iter().map(|proof| proof.verdict).max(),
        proofs,
    }
}
