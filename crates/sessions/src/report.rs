//! A session's result: what changed, and what of it is stored.

use std::collections::HashSet;

use greenroom_application::{Application, Field, Model};
use greenroom_backend::Backend;
use serde_json::Value as Json;

use crate::difference::Difference;
use crate::outcome::FormResult;
use crate::session::{Phase, Session};
use crate::trace::Trace;
use crate::{Record, browser, difference, tree};

impl Session {
    pub fn result(&self, backend: &dyn Backend) -> FormResult {
        let application = backend.environment().application;
        let (effect, reasons) = self.effect();
        let mut result = FormResult {
            effect,
            reasons,
            id: tree::stored_id(&self.record),
            saved: self.saved,
            field_errors: self.field_errors.clone(),
            messages: self.messages.clone(),
            writes: self.log.writes.clone(),
            views: self.views.clone(),
            stand_ins: self.log.stand_ins.iter().cloned().collect(),
            skipped: self.log.skipped.iter().cloned().collect(),
            outside: self.log.outside.clone(),
            caught: self.log.caught.clone(),
            stack: if matches!(self.phase, Phase::Stopped(_)) { self.log.stack.clone() } else { Vec::new() },
            warnings: self.warnings.iter().cloned().collect(),
            needs: if let Phase::Stopped(stop) = &self.phase { stop.needs.as_deref().cloned() } else { None },
            ..FormResult::default()
        };
        // Without its model, nothing tells which of its values the user may see.
        if let Some(model) = application.model(&self.model) {
            result.trace = Trace { record: self.loaded.clone(), rows: self.log.rows.clone() };
            self.compare(application, model, &mut result);
            result.cleared = self.cleared(application, model);
            self.compare_references(backend, model, &mut result);
            result.conceal(backend, model);
        }
        result
    }

    fn compare(&self, application: &Application, model: &Model, result: &mut FormResult) {
        let stored = self.stored.as_ref().unwrap_or_else(|| self.baseline());
        let reached = if self.saved { stored } else { &self.record };
        for field in difference::own_fields(model) {
            let name = &field.name;
            let differs = |before: &Record, after: &Record| changed(application, field, before, after);
            let change = differs(&self.loaded, reached);
            let is_unsaved = self.saved && differs(stored, &self.record).is_some();
            let unsaved = is_unsaved.then(|| differs(self.baseline(), &self.record)).flatten();
            if change.is_some() || unsaved.is_some() {
                let loaded = self.loaded.get(name).unwrap_or(&Json::Null);
                let keys = change.iter().chain(&unsaved).filter_map(Json::as_object).flat_map(Record::keys);
                let previous = if field.json {
                    keys.map(|key| (key.clone(), loaded[key].clone())).collect()
                } else {
                    loaded.clone()
                };
                result.previous.insert(name.clone(), previous);
            }
            result.changes.extend(change.map(|value| (name.clone(), value)));
            result.unsaved.extend(unsaved.map(|value| (name.clone(), value)));
        }
    }

    /// What an editor changed in a referenced record is listed by its path, as `site.street`.
    fn compare_references(&self, backend: &dyn Backend, model: &Model, result: &mut FormResult) {
        let application = backend.environment().application;
        for (holder, first) in &self.edited_references {
            let target = application.field_at(model, holder).and_then(|field| application.target(field));
            let Some((target, id)) = target.zip(tree::stored_id(first)) else { continue };
            let shown = tree::get(&self.record, &holder.split('.').collect::<Vec<_>>()).and_then(Json::as_object);
            let shown = shown.filter(|shown| tree::stored_id(shown) == Some(id));
            let stored = self.saved.then(|| browser::read(backend, target, id).ok()).flatten();
            let differences = |before: &Record, after: Option<&Record>| -> Vec<_> {
                let found = after.map(|after| difference::of_records(application, target, "", (before, after)));
                let entry =
                    |found: Difference| (format!("{holder}.{}", found.path), found.before.clone(), found.after.clone());
                found.into_iter().flatten().map(entry).collect()
            };
            let changes = differences(first, stored.as_ref().or(shown));
            let unsaved = stored.as_ref().map(|stored| differences(stored, shown)).unwrap_or_default();
            for (list, found) in [(&mut result.changes, changes), (&mut result.unsaved, unsaved)] {
                for (path, before, after) in found {
                    result.previous.entry(path.clone()).or_insert(before);
                    list.insert(path, after);
                }
            }
        }
    }

    fn cleared(&self, application: &Application, model: &Model) -> Record {
        let mut cleared = Record::new();
        let set: HashSet<_> =
            self.set_by_user.iter().map(|(node, name)| self.lines.current_path(node).field(name)).collect();
        for record in [&self.record].into_iter().chain(&self.stored) {
            let differences = difference::of_records(application, model, "", (&self.loaded, record));
            let emptied =
                differences.into_iter().filter(|found| tree::is_empty(found.after) && !tree::is_empty(found.before));
            for found in emptied {
                // A line that went is no emptied field, but its whole collection may be.
                let (path, before) = match found.path.strip_suffix(']').and_then(|line| line.rsplit_once('[')) {
                    None => (found.path.as_str(), found.before),
                    Some((collection, _)) => match self.loaded.get(collection) {
                        Some(lines) if tree::lines(record, collection).is_empty() => (collection, lines),
                        _ => continue,
                    },
                };
                let was_set = set.contains(path) || set.contains(&path.replace("attrs.", ""));
                if !was_set && !cleared.contains_key(path) {
                    cleared.insert(path.to_owned(), before.clone());
                }
            }
        }
        cleared
    }
}

/// The new value, if it differs. Of a field that holds custom fields, only those that do.
fn changed(application: &Application, field: &Field, before: &Record, after: &Record) -> Option<Json> {
    let (before, after) = (before.get(&field.name).unwrap_or(&Json::Null), after.get(&field.name)?);
    let differences = difference::of_values(application, Some(field), "", (before, after));
    if differences.is_empty() {
        return None;
    }
    let custom =
        differences.into_iter().map(|found| (found.path.trim_start_matches('.').to_owned(), found.after.clone()));
    Some(if field.json { custom.collect() } else { after.clone() })
}
