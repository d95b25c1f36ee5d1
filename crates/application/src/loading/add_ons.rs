//! The modules that a build names and the checkout lacks: taken from their cached jars, or else reported.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use greenroom_source::{Diagnostic, SourceFile, Span};

use super::gradle::{self, Dependency};
use super::jars::Jars;
use crate::Module;

/// The group of Open Suite's own modules, which share a repository.
const SUITE_GROUP: &str = "com.axelor.apps";

/// A module that the build takes as a jar, and whose source is not here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MissingAddOn {
    pub name: String,
    /// Its jar is cached, and only its source jar is not.
    pub has_models: bool,
    /// What is missing.
    pub message: String,
    /// How to get it.
    pub help: String,
    span: Span,
}

impl MissingAddOn {
    fn new(Dependency { group, name, version, span }: Dependency, has_models: bool, cause: &str) -> Self {
        let (repository, tag) = if group == SUITE_GROUP { ("axelor-open-suite", "v") } else { (name.as_str(), "") };
        let branch = version.as_ref().map(|version| format!("--branch {tag}{version} ")).unwrap_or_default();
        let version = version.map(|version| format!(" {version}")).unwrap_or_default();
        Self {
            message: format!("the application needs {name}{version}, {cause}"),
            help: format!(
                "run `git clone --depth 1 {branch}https://github.com/axelor/{repository}.git`, and add that folder to `application` in greenroom.yaml"
            ),
            name,
            has_models,
            span,
        }
    }

    /// Whether the text names one of its classes, going by Axelor's names for packages.
    pub(crate) fn is_named_in(&self, text: &str) -> bool {
        let package = self.name.trim_start_matches("axelor-").replace('-', "");
        ["com.axelor", SUITE_GROUP].iter().any(|parent| text.contains(&format!("{parent}.{package}.")))
    }

    pub(super) fn diagnostic(&self) -> Diagnostic {
        Diagnostic::warning("missing_add_on", self.span.clone(), &self.message).help(&self.help)
    }
}

impl std::fmt::Display for MissingAddOn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.message, self.help)
    }
}

/// The folders of those whose jars are cached, and what is still missing.
pub(super) fn resolve(root: &Path, build_files: &[PathBuf], modules: &[&Module]) -> (Vec<PathBuf>, Vec<MissingAddOn>) {
    let files: Vec<_> = build_files.iter().filter_map(|path| SourceFile::read(root, path).ok()).collect();
    let mut waiting = VecDeque::from(gradle::dependencies(&files));
    let (mut seen, mut folders, mut missing) = (HashSet::new(), Vec::new(), Vec::new());
    while let Some(dependency) = waiting.pop_front() {
        if !seen.insert(dependency.name.clone()) || modules.iter().any(|module| module.is_named(&dependency.name)) {
            continue;
        }
        let Some(jars) = Jars::find(&dependency) else {
            let cause = "which is neither in its folders nor cached by Gradle or Maven";
            missing.push(MissingAddOn::new(dependency, false, cause));
            continue;
        };
        waiting.extend(jars.dependencies(&dependency));
        match jars.unpacked() {
            Ok(folder) => {
                folders.push(folder);
                let cause = "whose jar is cached without its source jar, so its Java cannot run";
                missing.extend(jars.sources.is_none().then(|| MissingAddOn::new(dependency, true, cause)));
            }
            Err(error) => {
                let cause = format!("whose cached jar cannot be unpacked ({error})");
                missing.push(MissingAddOn::new(dependency, false, &cause));
            }
        }
    }
    (folders, missing)
}
