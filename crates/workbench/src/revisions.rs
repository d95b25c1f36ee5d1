//! Telling the window which models' records a write has outdated.

use std::collections::{BTreeMap, HashSet};

use greenroom_application::{FieldKind, Model};
use greenroom_project::{Event, Snapshot};
use greenroom_store::Store;
use parking_lot::Mutex;

use crate::Workbench;

/// Those that have been announced, by model.
#[derive(Default)]
pub(crate) struct Revisions(Mutex<BTreeMap<String, i64>>);

impl Revisions {
    /// The models written since the last call. Without a store, all of them have gone.
    pub(crate) fn advance(&self, store: Option<&Store>) -> HashSet<String> {
        let mut announced = self.0.lock();
        let Ok(now) = store.map_or_else(|| Ok(BTreeMap::new()), Store::model_revisions) else { return HashSet::new() };
        let written = now.keys().chain(announced.keys()).filter(|model| now.get(*model) != announced.get(*model));
        let written = written.cloned().collect();
        *announced = now;
        written
    }
}

impl Workbench {
    pub(crate) fn announce(&self, written: &HashSet<String>) {
        if written.is_empty() {
            return;
        }
        self.project.emit_with(|| {
            let snapshot = self.project.snapshot();
            let outdated = snapshot.application.models().filter(|model| shows(&snapshot, model, written, true));
            Event::RecordsChanged { models: outdated.map(|model| model.full_name.clone()).collect() }
        });
    }
}

/// A record shows its lines and the names of what it refers to. A computed field or a row condition may read anything.
fn shows(snapshot: &Snapshot, model: &Model, written: &HashSet<String>, with_lines: bool) -> bool {
    let is_written =
        |model: &Model| model.descendants.iter().chain([&model.full_name]).any(|name| written.contains(name));
    is_written(model)
        || snapshot.users.has_row_rules(&model.full_name)
        || model.fields().chain(model.custom_fields()).any(|field| {
            let target = snapshot.application.target(field);
            let has_lines = with_lines && field.kind == FieldKind::OneToMany;
            field.computed.is_some()
                || field.formula.is_some()
                || target
                    .is_some_and(|target| is_written(target) || (has_lines && shows(snapshot, target, written, false)))
        })
}
