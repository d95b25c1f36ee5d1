//! Saving the form, and reading it again.

use std::collections::{BTreeMap, HashMap};

use greenroom_application::{Application, Model};
use greenroom_backend::{Author, Failure, NoteKind, RowKind, StoreError};
use serde_json::Value as Json;

use super::nodes::Node;
use super::payload::{original, outgoing};
use super::task::{Hook, Task};
use super::{Browser, Result};
use crate::difference::{self, Difference};
use crate::outcome::{FormStatus, Stop};
use crate::path::{FieldPath, LineRef, NodePath};
use crate::{Record, tree};

impl Browser<'_> {
    pub(super) fn save(&mut self, only_if_dirty: bool) -> Result {
        let root = self.node(&NodePath::default())?;
        let is_stored = tree::stored_id(&self.session.record).is_some();
        self.begin(RowKind::Save, format!("save {}", root.form.model.name), None);
        if only_if_dirty && is_stored && !self.session.dirty {
            self.note(NoteKind::PassedOver, "Nothing has changed, so this `save` writes nothing.");
            return Ok(());
        }
        // An action-record that saves another record leaves that one's id on the form.
        let ids = tree::stored_id(self.session.baseline()).zip(tree::stored_id(&self.session.record));
        if let Some((read, held)) = ids.filter(|(read, held)| read != held) {
            self.session.record.insert("id".into(), read.into());
            let model = &root.form.model.name;
            let message = format!("An action has set the form's `id`, so this would save {model} {held}, not {read}.");
            return Err(Stop::new(FormStatus::Error, message));
        }
        self.validate(&root.path)?;
        self.warn_of_save(&root);
        let baseline = is_stored.then(|| self.session.baseline());
        let mut sent = outgoing(self.application(), &root.form.model, None, baseline, &self.session.record);
        if let Some(baseline) = baseline {
            sent.insert("_original".into(), original(&root.form.model, baseline, &sent).into());
        }
        let stored = self.store(&root, &sent)?;
        self.session.saved = true;
        self.session.dirty = false;
        self.session.stored = None;
        self.session.reread = Some(stored);
        Ok(())
    }

    pub(super) fn save_member(&mut self, path: &NodePath) -> Result {
        let member = self.node(path)?;
        self.begin(RowKind::Save, format!("save {}", member.path), None);
        let sent = outgoing(self.application(), &member.form.model, None, None, self.values(&member)?);
        self.store(&member, &sent)?;
        let member = self.node(path)?;
        self.values_mut(&member)?.shift_remove("version");
        Ok(())
    }

    /// Saves a node, and puts what is read back in its place. Dummy fields stay on the form.
    fn store(&mut self, node: &Node, sent: &Record) -> Result<Record> {
        let model = &node.form.model;
        let saved = self.backend.save(model, sent).map_err(|failure| self.stop_for_save(node, failure))?;
        let stored = self.read(model, saved.id)?;
        let new_ids = saved.new_ids;
        self.session.lines.note_saved(&new_ids);

        let mut before = std::mem::take(self.values_mut(node)?);
        let mut renamed = Vec::new();
        give_stored_ids(&mut before, &node.path, &new_ids, &mut renamed);
        if tree::stored_id(&before).is_none() {
            renamed.push((node.path.field("id"), before.get("id").cloned().unwrap_or_default(), saved.id.into()));
            before.insert("id".into(), saved.id.into());
            before.insert("version".into(), 0.into());
        }
        let renamed = renamed.iter().map(|(path, before, after)| Difference { path: path.clone(), before, after });
        self.session.log.changes(self.row, renamed.collect(), Author::Store, None);

        let mut after = stored.clone();
        self.trace_read(&self.session.lines.current_path(&node.path), model, &before, &after);
        keep_dummies(self.application(), model, before, &mut after);
        self.put_back(&node.path, after);
        Ok(stored)
    }

    /// Fills the hole that taking a node left, which is the only line without an id.
    fn put_back(&mut self, path: &NodePath, values: Record) {
        let Some((owner, segment)) = path.split_last() else { return self.session.record = values };
        let lines =
            tree::node_mut(&mut self.session.record, &owner).map(|owner| tree::lines_mut(owner, &segment.collection));
        if let Some(hole) = lines.and_then(|lines| lines.iter_mut().find(|line| tree::id_of(line).is_none())) {
            *hole = values.into();
        }
    }

    fn stop_for_save(&mut self, node: &Node, failure: Failure) -> Stop {
        if let Failure::Refused(error) = &failure
            && let StoreError::Invalid { model, problems } = error.as_ref()
            && self.application().model(model).is_some_and(|model| model.root == node.form.model.root)
        {
            let errors = problems.iter().map(|problem| (node.path.field(&problem.field), problem.message.clone()));
            self.session.field_errors.extend(errors);
        }
        match Stop::from(failure) {
            stop if stop.status == FormStatus::Error => {
                Stop { message: format!("The save failed: {}", stop.message), ..stop }
            }
            stop => stop,
        }
    }

    /// Drops the unsaved edits. A row of a grid has no reload of its own: the whole form's is meant.
    pub(super) fn reload(&mut self, path: &NodePath) -> Result {
        let node = self.node(path)?;
        let node = if node.is_popup() { node } else { self.node(&NodePath::default())? };
        let model = &node.form.model;
        self.begin(RowKind::Reload, "reload", None);
        let before = self.values(&node)?.clone();
        let (mut after, hook) = match tree::stored_id(&before) {
            Some(id) => (self.read(model, id)?, Hook::Load),
            None => (super::reading::blank(self.backend, &node.form)?, Hook::New),
        };
        if hook == Hook::New {
            after.extend(["id", "cid"].iter().filter_map(|key| Some(((*key).to_owned(), before.get(*key)?.clone()))));
        }
        self.trace_read(&node.path, model, &before, &after);
        if node.path.is_root() {
            if self.session.dirty {
                self.note(NoteKind::PassedOver, "The form's unsaved edits are dropped.");
            }
            self.session.lines.start_over(&after);
            self.session.locks.clear();
            self.session.live.iter_mut().for_each(|live| live.attributes.clear());
            self.session.dirty = false;
            self.session.stored = None;
            self.session.reread = Some(after.clone());
        }
        *self.values_mut(&node)? = after;
        self.queue_after_chain(Task::hook(&node.path, hook, self.session.log.step_of(self.row)));
        Ok(())
    }

    fn trace_read(&mut self, path: &NodePath, model: &Model, before: &Record, after: &Record) {
        let differences = difference::of_records(self.application(), model, &path.field(""), (before, after));
        let (application, own) = (self.application(), path.field(""));
        for difference in differences {
            let field = field_named(application, model, after, difference.path.strip_prefix(&own).unwrap_or_default());
            let place = field.and_then(|field| self.session.log.places.remove(&field));
            let by = if place.is_some() { Author::Java } else { Author::Store };
            self.session.log.changes(self.row, vec![difference], by, place.as_ref());
        }
    }

    /// An action may save the record itself. The form does not know until it reloads, but the result must.
    pub(super) fn notice_save_by_action(&mut self) {
        let (application, model) = (self.application(), &self.form.model);
        let Some(id) = tree::stored_id(&self.session.record) else { return };
        let is_root = |name: &str| application.model(name).is_some_and(|written| written.root == model.root);
        if self.session.log.writes.iter().any(|write| write.id == id && is_root(&write.model)) {
            self.session.saved = true;
            self.session.stored = self.read(model, id).ok();
        }
    }
}

/// Lists each replaced id as a change, deepest first, so that its path still holds when the trace is replayed.
fn give_stored_ids(
    record: &mut Record,
    path: &NodePath,
    ids: &BTreeMap<i64, i64>,
    renamed: &mut Vec<(String, Json, Json)>,
) {
    if ids.is_empty() {
        return;
    }
    for (name, value) in record {
        for line in value.as_array_mut().into_iter().flatten().filter_map(Json::as_object_mut) {
            let Some(id) = line.get("id").and_then(Json::as_i64) else { continue };
            let path = path.child(name, LineRef::of(id));
            give_stored_ids(line, &path, ids, renamed);
            if let Some(stored) = ids.get(&id) {
                line.insert("id".into(), (*stored).into());
                line.insert("version".into(), 0.into());
                renamed.push((path.field("id"), id.into(), (*stored).into()));
            }
        }
    }
}

fn keep_dummies(application: &Application, model: &Model, before: Record, after: &mut Record) {
    for (name, value) in before {
        let Some(field) = model.field(&name) else {
            after.entry(name).or_insert(value);
            continue;
        };
        let (Some(model), Json::Array(earlier)) = (application.target(field), value) else { continue };
        let mut earlier: HashMap<_, _> =
            earlier.into_iter().filter_map(|line| Some((tree::id_of(&line)?, line))).collect();
        for line in after.get_mut(&name).and_then(Json::as_array_mut).into_iter().flatten() {
            if let (Some(Json::Object(was)), Json::Object(line)) =
                (tree::id_of(line).and_then(|id| earlier.remove(&id)), line)
            {
                keep_dummies(application, model, was, line);
            }
        }
    }
}

/// The model, the record and the name of the field at a path such as `lines[#12].price`.
fn field_named(application: &Application, model: &Model, record: &Record, path: &str) -> Option<(String, i64, String)> {
    let FieldPath { node, field } = path.parse().ok()?;
    let (mut model, mut id) = (model, tree::stored_id(record)?);
    for segment in &node.segments {
        (model, id) = (application.target(model.field(&segment.collection)?)?, segment.line.id()?);
    }
    Some((model.full_name.clone(), id, field))
}
