//! Past verifications, one file each. A run changes the server for good, so its result cannot be had again.

use std::fs;

use greenroom_actions::{ActionError, NoParams};
use greenroom_project::{Context, private, require_administrator};
use greenroom_scenarios::{Observed, VERIFICATIONS, verification_file};
use greenroom_source::write_atomically;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Verification, VerificationSummary};

const KEPT: usize = 100;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct VerificationParams {
    pub verification: String,
}

#[derive(Serialize, TS)]
pub struct VerificationList {
    /// The latest first.
    pub verifications: Vec<VerificationSummary>,
}

#[derive(Serialize, Deserialize)]
struct Filed<V, O> {
    verification: V,
    observed: O,
}

/// Names sort by time. The clock is the real one, since `--now` may stand still.
pub(super) fn new_id() -> String {
    let unique = uuid::Uuid::new_v4().simple().to_string();
    format!("{}-{}", jiff::Timestamp::now().as_millisecond(), &unique[..4])
}

pub(super) fn write(cx: &Context, verification: &Verification, observed: Option<&Observed>) -> Result<(), ActionError> {
    private::folder(&cx.snapshot().root, VERIFICATIONS)?;
    let text = serde_json::to_string(&Filed { verification, observed })?;
    write_atomically(&verification_file(cx, &verification.summary.id)?, text).map_err(|error| {
        ActionError::new("not_written", format!("{}/{VERIFICATIONS} cannot be written: {error}", private::FOLDER))
    })?;
    for id in ids(cx)?.iter().skip(KEPT) {
        // One that cannot be removed now goes with a later verification.
        fs::remove_file(verification_file(cx, id)?).ok();
    }
    Ok(())
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<VerificationList, ActionError> {
    require_administrator(cx, "read verifications")?;
    Ok(VerificationList { verifications: ids(cx)?.iter().filter_map(|id| load(cx, id).ok()).collect() })
}

pub(super) fn read(cx: &Context, params: VerificationParams) -> Result<Verification, ActionError> {
    require_administrator(cx, "read verifications")?;
    load(cx, &params.verification)
}

fn load<T: serde::de::DeserializeOwned>(cx: &Context, id: &str) -> Result<T, ActionError> {
    let bytes = fs::read(verification_file(cx, id)?)
        .map_err(|_| ActionError::new("not_found", format!("there is no verification `{id}`")))?;
    Ok(serde_json::from_slice::<Filed<T, serde::de::IgnoredAny>>(&bytes)?.verification)
}

fn ids(cx: &Context) -> Result<Vec<String>, ActionError> {
    let entries = fs::read_dir(private::path(&cx.snapshot().root, VERIFICATIONS)?).into_iter().flatten().flatten();
    let id = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned());
    let mut ids: Vec<String> = entries.filter_map(id).filter(|id| verification_file(cx, id).is_ok()).collect();
    ids.sort_by(|one, other| other.cmp(one));
    Ok(ids)
}
