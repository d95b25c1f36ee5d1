//! What has been typed in the window outside any file, such as a record's unsaved values. It comes back at the next start.

use greenroom_actions::{ActionError, NoParams};
use greenroom_project::{Context, editing, private};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::drafts::{read_all, remove_file, stored_path};

const FOLDER: &str = "inputs";

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct UnsavedInput {
    /// What it was typed in.
    key: String,
    /// Null forgets it.
    value: Value,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<Vec<UnsavedInput>, ActionError> {
    Ok(read_all(cx.snapshot(), FOLDER))
}

pub(super) fn keep(cx: &Context, input: UnsavedInput) -> Result<(), ActionError> {
    let snapshot = cx.snapshot();
    let path = stored_path(snapshot, FOLDER, &input.key)?;
    if input.value.is_null() {
        return remove_file(&path);
    }
    private::folder(&snapshot.root, FOLDER)?;
    editing::write(snapshot, &path, serde_json::to_string(&input)?)
}
