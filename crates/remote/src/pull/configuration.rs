//! The tables that an application's code looks its settings up in, and that no record needs to refer to.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;

use greenroom_access::{USER_MODEL, describes_people};
use greenroom_application::{Application, FieldKind, Model};
use walkdir::WalkDir;

use super::scope::is_owned;

const COUNTERS: &str = "com.axelor.meta.db.MetaSequence";

/// The models that Java or a script can query, less the documents, their lines, and all that concerns a person.
pub fn configuration_tables(application: &Application) -> Vec<&Arc<Model>> {
    let queried = queried_names(application);
    let fields = || application.models().flat_map(|model| model.fields());
    let lines: HashSet<_> = fields().filter(|field| is_owned(field)).filter_map(|it| it.target.as_deref()).collect();
    // Settings are kept per company, and name the user who is in charge.
    let is_person = |model: &Model| model.root != USER_MODEL && model.name != "Company" && describes_people(model);
    let is_configuration = |model: &Model| {
        let mut references = model.fields().filter(|field| field.kind == FieldKind::ManyToOne);
        model.origins.first().is_some_and(|origin| &*origin.module != "built-in")
            && !lines.contains(model.full_name.as_str())
            && model.fields().all(|field| field.sequence.is_none())
            && !is_person(model)
            && !references.any(|field| application.target(field).is_some_and(|target| is_person(target)))
    };
    let is_wanted = |model: &Model| queried.contains(&model.name) && model.persistable && is_configuration(model);
    application.models().filter(|model| model.full_name == COUNTERS || is_wanted(model)).collect()
}

/// The `X` of every `XRepository`, `X.class`, `__repo__(X)` and `FROM X`.
fn queried_names(application: &Application) -> HashSet<String> {
    let mut names = HashSet::new();
    let mut scan = |text: &str| {
        let is_apart = |letter: char| !letter.is_alphanumeric();
        for mark in ["Repository", ".class"] {
            let before = text.match_indices(mark).filter_map(|(at, _)| text[..at].rsplit(is_apart).next());
            names.extend(before.map(str::to_owned));
        }
        for mark in ["__repo__(", "FROM ", "from "] {
            let after = text.match_indices(mark).filter_map(|(at, _)| text[at + mark.len()..].split(is_apart).next());
            names.extend(after.map(str::to_owned));
        }
    };
    application.files().for_each(|file| scan(file.text()));
    let folders = application.modules().iter().filter_map(|module| module.java.as_ref());
    for entry in folders.flat_map(|folder| WalkDir::new(folder).into_iter().flatten()) {
        if entry.path().extension().is_some_and(|extension| extension == "java") {
            scan(&fs::read_to_string(entry.path()).unwrap_or_default());
        }
    }
    names
}
