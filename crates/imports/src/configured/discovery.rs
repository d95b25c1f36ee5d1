//! Where modules keep their data.

use std::path::{Component, Path, PathBuf};

use greenroom_application::Application;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ApplicationData")]
pub enum DataSet {
    /// What a server loads at its first start.
    Init,
    /// That, then the demonstration records.
    Demo,
}

/// The configurations of every module, in the order in which a server would run them.
pub fn configurations(application: &Application, set: DataSet) -> Vec<PathBuf> {
    let folders = ["data-init", "data-demo", "apps/init-data", "apps/demo-data"];
    let mut found = Vec::new();
    for folder in folders.into_iter().filter(|folder| set == DataSet::Demo || folder.contains("init")) {
        for module in application.modules() {
            let is_config =
                |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().ends_with("-config.xml"));
            found.extend(entries(&module.resources.join(folder)).into_iter().filter(is_config));
        }
    }
    found
}

/// A configuration's CSV file: in `input/`, beside it, or in a language's folder. It never lies outside.
pub(super) fn data_file(config: &Path, name: &str, language: &str) -> Option<PathBuf> {
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return None;
    }
    let folder = config.parent()?;
    let preferred = ["input", language, "", "en"].map(|place| folder.join(place));
    preferred.into_iter().chain(entries(folder)).map(|place| place.join(name)).find(|path| path.is_file())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
