//! The JSON Schemas of the YAML files. They serve other editors, and give ours its keys and their meanings.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use greenroom_actions::ActionError;
use greenroom_source::write_atomically;
use include_dir::{Dir, include_dir};
use serde_json::Value;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../schemas");
static PARSED: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
    FILES
        .files()
        .filter_map(|file| Some((file.path().to_str()?, serde_json::from_slice(file.contents()).ok()?)))
        .collect()
});

/// A part of a schema, with the whole from which its references start.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    whole: &'static Value,
    pub(crate) part: &'static Value,
}

impl Shape {
    /// `kind` is a file's usual name without its extension, or `data`.
    pub(crate) fn of(kind: &str) -> Option<Self> {
        PARSED.get(format!("{kind}.schema.json").as_str()).map(|whole| Self { whole, part: whole })
    }

    /// What it may be, with references followed and choices spread out.
    pub(crate) fn alternatives(self) -> Vec<Self> {
        if let Some((file, pointer)) = self.part["$ref"].as_str().and_then(|reference| reference.split_once('#')) {
            let whole = PARSED.get(file).unwrap_or(self.whole);
            return whole.pointer(pointer).map(|part| Self { whole, part }.alternatives()).unwrap_or_default();
        }
        match self.part["anyOf"].as_array() {
            Some(choices) => choices.iter().flat_map(|part| Self { part, ..self }.alternatives()).collect(),
            None => vec![self],
        }
    }

    pub(crate) fn item(self) -> Option<Self> {
        self.part.get("items").map(|part| Self { part, ..self })
    }

    pub(crate) fn value_of(self, key: &str) -> Option<Self> {
        let part = self.part["properties"].get(key).or_else(|| self.part.get("additionalProperties"))?;
        Some(Self { part, ..self })
    }
}

/// Returns the names of the files.
pub fn write_schemas(folder: &Path) -> Result<Vec<String>, ActionError> {
    let write = |file: &include_dir::File<'_>| {
        let path = folder.join(file.path());
        write_atomically(&path, file.contents())
            .map(|()| file.path().to_string_lossy().into_owned())
            .map_err(|error| ActionError::new("not_written", format!("{} cannot be written: {error}", path.display())))
    };
    FILES.files().map(write).collect()
}
