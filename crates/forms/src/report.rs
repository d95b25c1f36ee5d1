//! A session's result: what changed, what of it is stored, and what the user may see of that.

use std::collections::HashSet;

use greenroom_application::{Application, Field, Model};
use greenroom_server::{Request, Setting};
use serde_json::Value as Json;

use crate::difference::Difference;
use crate::outcome::FormResult;
use crate::path::{FieldPath, NodePath};
use crate::session::{Phase, Session, as_user};
use crate::trace::{Change, Trace};
use crate::{Record, browser, difference, tree};

const HIDDEN: &str = "$hidden";

impl Session {
    pub fn result(&self, setting: &Setting) -> FormResult {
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
            warnings: self.warnings.iter().cloned().collect(),
            needs: if let Phase::Stopped(stop) = &self.phase { stop.needs.as_deref().cloned() } else { None },
            ..FormResult::default()
        };
        // Without its model, nothing tells which of its values the user may see.
        if let Some(model) = setting.application.model(&self.model) {
            result.trace = Trace { record: self.loaded.clone(), rows: self.log.rows.clone() };
            self.compare(setting.application, model, &mut result);
            result.cleared = self.cleared(setting.application, model);
            as_user(setting, &self.skips, |request| {
                self.compare_references(request, model, &mut result);
                Viewer { request, model }.hide(&mut result);
            });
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
    fn compare_references(&self, request: &Request, model: &Model, result: &mut FormResult) {
        let application = request.setting().application;
        for (holder, first) in &self.edited_references {
            let target = application.field_at(model, holder).and_then(|field| application.target(field));
            let Some((target, id)) = target.zip(tree::stored_id(first)) else { continue };
            let shown = tree::get(&self.record, &holder.split('.').collect::<Vec<_>>()).and_then(Json::as_object);
            let shown = shown.filter(|shown| tree::stored_id(shown) == Some(id));
            let stored = self.saved.then(|| browser::read(request, target, id).ok()).flatten();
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

struct Viewer<'v, 'a> {
    request: &'v Request<'a>,
    model: &'v Model,
}

impl Viewer<'_, '_> {
    fn hide(&self, result: &mut FormResult) {
        for values in [&mut result.changes, &mut result.previous, &mut result.unsaved, &mut result.trace.record] {
            self.request.hide(&self.model.full_name, values);
        }
        let mut hidden = Vec::new();
        result.cleared.retain(|path, value| {
            let shown = self.show(path, [value]);
            hidden.extend((!shown).then(|| Json::from(path.as_str())));
            shown
        });
        result.cleared.extend((!hidden.is_empty()).then(|| (HIDDEN.to_owned(), hidden.into())));
        for row in &mut result.trace.rows {
            row.changes.retain_mut(|Change { path, before, after, .. }| {
                let shown = self.show(path, [before, after]);
                row.hidden.extend((!shown).then(|| path.clone()));
                shown
            });
        }
        result.views.iter_mut().for_each(|view| self.request.hide_by_name(&mut view.context));
    }

    /// Whether the user may read what that path names. If so, what they may not read within it is taken out.
    fn show<const N: usize>(&self, path: &str, values: [&mut Json; N]) -> bool {
        let (node, field) = match path.parse::<FieldPath>() {
            Ok(FieldPath { node, field }) => (node, field),
            Err(_) => (path.parse::<NodePath>().unwrap_or_default(), String::new()),
        };
        let Setting { application, actor, .. } = self.request.setting();
        let mut model = self.model;
        let mut names =
            node.segments.iter().map(|segment| segment.collection.as_str()).chain(field.split_terminator('.'));
        while let Some(name) = names.next() {
            let Some(definition) = model.field(name) else { return true };
            let custom = definition.json.then(|| names.next()).flatten().map(|custom| format!("{name}.{custom}"));
            if !custom.as_deref().into_iter().chain([name]).all(|name| actor.can_read_field(&model.full_name, name)) {
                return false;
            }
            let Some(target) = application.target(definition) else { return true };
            model = target;
        }
        for value in values {
            let records = match value {
                Json::Array(items) => items.as_mut_slice(),
                single => std::slice::from_mut(single),
            };
            records
                .iter_mut()
                .filter_map(Json::as_object_mut)
                .for_each(|record| self.request.hide(&model.full_name, record));
        }
        true
    }
}
