//! Where modules keep their data.

use std::path::{Component, Path, PathBuf};

use greenroom_application::Application;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use walkdir::WalkDir;

use super::apps::Apps;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ApplicationData")]
pub enum DataSet {
    /// What a server loads at its first start.
    Init,
    /// That, then the demonstration records.
    Demo,
}

impl DataSet {
    pub(super) fn app_folder(self) -> &'static str {
        if self == Self::Init { "apps/init-data" } else { "apps/demo-data" }
    }
}

/// The configurations of every module, in the order in which a server would run them.
pub fn configurations(application: &Application, set: DataSet) -> Vec<PathBuf> {
    let in_folders = |init: &'static str, demo: &'static str| {
        let folders = std::iter::once(init).chain((set == DataSet::Demo).then_some(demo));
        let folders = folders.flat_map(|folder| application.modules().iter().map(move |it| it.resources.join(folder)));
        folders.flat_map(|folder| configurations_in(&folder))
    };
    let Apps { all, steps } = Apps::of(application);
    let described = steps.into_iter().filter(|step| set == DataSet::Demo || step.set == set);
    let others = in_folders(DataSet::Init.app_folder(), DataSet::Demo.app_folder());
    in_folders("data-init", "data-demo")
        .chain(described.flat_map(|step| step.configurations))
        .chain(others.filter(|config| !all.iter().any(|app| app.owns(config))))
        .collect()
}

pub(super) fn configurations_in(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().filter(|path| path.to_string_lossy().ends_with("-config.xml")).collect()
}

/// The names of all files and folders in a folder, with `/` between their parts.
pub(super) fn files_under(folder: &Path) -> impl Iterator<Item = String> {
    let files = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    files.filter_map(move |file| Some(file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/")))
}

/// A configuration's data file: in `input/`, beside it, or in the folder of this language or of English. It never lies
/// outside.
pub(super) fn data_file(config: &Path, name: &str, language: &str) -> Option<PathBuf> {
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return None;
    }
    let folder = config.parent()?;
    let preferred = ["input", language, "", "en"].map(|place| folder.join(place));
    let others = entries(folder).into_iter().filter(|place| language_of(place).is_none());
    preferred.into_iter().chain(others).map(|place| place.join(name)).find(|path| path.is_file())
}

pub(super) fn why_missing(config: &Path, name: &str) -> String {
    let folders = config.parent().map(entries).unwrap_or_default();
    match folders.iter().filter_map(|it| language_of(it)).find(|language| data_file(config, name, language).is_some()) {
        Some(language) => format!("its file {name} exists only for the language `{language}`"),
        None => format!("its file {name} is missing"),
    }
}

fn language_of(folder: &Path) -> Option<&str> {
    folder.file_name()?.to_str().filter(|name| name.len() == 2 && name.bytes().all(|it| it.is_ascii_lowercase()))
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
