//! A change that is made and rolled back, so that no one is asked to approve what would be refused.

use greenroom_actions::{ActionError, Host};
use greenroom_project::{Context, store_error};
use greenroom_store::{ChangedRecord, Store, StoreError, WriteKind};
use indexmap::IndexMap;

use super::chips::name_of;

const MOST_NAMED: usize = 8;

/// Says what `make` did to the records, which a title and its parameters may not show.
pub(super) fn try_out<T>(
    cx: &Context,
    make: impl FnOnce() -> Result<T, ActionError>,
) -> Result<Vec<String>, ActionError> {
    let store = cx.store()?;
    store.begin(None).map_err(|error| store_error(&error))?;
    let changes = changes_of(store, || cx.calls().trying(make));
    store.rollback();
    changes.map(|changes| [describe(&changes)].into_iter().chain(name_existing(cx, &changes)).collect())
}

/// The stored records that it changes, as far as they may be read.
fn name_existing(cx: &Context, changes: &[ChangedRecord]) -> Option<String> {
    let existing = || changes.iter().filter(|change| change.kind != WriteKind::Created);
    let name = |change: &ChangedRecord| {
        let model = cx.snapshot().application.model(&change.model)?;
        Some(format!("{} “{}”", model.name, name_of(cx, model, change.id)?))
    };
    let names: Vec<String> = existing().take(MOST_NAMED).filter_map(name).collect();
    let others = existing().count() - names.len();
    let others = if others > 0 { format!(" and {others} more") } else { String::new() };
    (!names.is_empty()).then(|| format!("It changes {}{others}.", names.join(", ")))
}

fn changes_of<T>(
    store: &Store,
    make: impl FnOnce() -> Result<T, ActionError>,
) -> Result<Vec<ChangedRecord>, ActionError> {
    let latest = || Ok::<_, StoreError>(store.history(None)?.into_iter().find(|step| !step.undone));
    let before = latest()?;
    make()?;
    let step = latest()?.filter(|step| Some(step) != before.as_ref());
    Ok(step.map_or(Ok(Vec::new()), |step| store.step_changes(step.id, u32::MAX))?)
}

fn describe(changes: &[ChangedRecord]) -> String {
    let mut counts: IndexMap<(&str, &str), usize> = IndexMap::new();
    for change in changes {
        let verb = match change.kind {
            WriteKind::Created => "creates",
            WriteKind::Updated => "updates",
            WriteKind::Deleted => "deletes",
        };
        *counts.entry((verb, change.model.rsplit('.').next().unwrap_or_default())).or_default() += 1;
    }
    let part = |((verb, model), count)| format!("{verb} {count} {model} record{}", if count == 1 { "" } else { "s" });
    let parts: Vec<String> = counts.into_iter().map(part).collect();
    let effects = if parts.is_empty() { "changes no record".to_owned() } else { parts.join(", ") };
    format!("As the store stands, this {effects}.")
}
