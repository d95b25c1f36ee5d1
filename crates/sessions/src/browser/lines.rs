//! Adding, removing, opening and leaving lines.

use std::collections::BTreeMap;

use greenroom_application::{FieldKind, FormKind};
use greenroom_backend::{Author, NoteKind, RowKind};
use greenroom_source::Spanned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::chains::chain_task;
use super::merging::Coercion;
use super::nodes::Node;
use super::task::{Hook, Scope, Task};
use super::values::{Credit, Slot};
use super::{Browser, Result};
use crate::difference::Difference;
use crate::path::{LineRef, NodePath};
use crate::step::Step;
use crate::{Record, tree};

/// Which lines are open, and how new ones are numbered.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lines {
    /// The deepest open line. Those that hold it are open too.
    open: NodePath,
    /// For each of them, whether it has changed since it was opened.
    changed: Vec<bool>,
    /// How many lines `add` steps have made, so that `[-1]` is the first whatever lines actions make.
    added: i64,
    /// The last number given to any other line. These start after those that the steps will take.
    numbered: i64,
    /// Each temporary id that a save has replaced, with the stored one.
    saved: BTreeMap<i64, i64>,
}

impl Lines {
    pub fn for_steps(steps: &[Spanned<Step>]) -> Self {
        let numbered = steps.iter().filter(|step| matches!(step.value, Step::Add { .. })).map(|_| 1).sum();
        Self { numbered, ..Self::default() }
    }

    /// A live form cannot know how many lines its user will add.
    pub fn reserve_numbers(&mut self) {
        self.numbered = self.numbered.max(1_000_000);
    }

    pub fn open(&self) -> &NodePath {
        &self.open
    }

    pub fn close_all(&mut self) {
        self.keep_open(0);
    }

    /// The outermost open line that going to `node` would leave, if it has changed.
    pub fn changed_line_outside(&self, node: &NodePath) -> Option<NodePath> {
        let kept = self.open.segments.iter().zip(&node.segments).take_while(|(open, next)| open == next).count();
        self.changed.get(kept..)?.contains(&true).then(|| NodePath { segments: self.open.segments[..=kept].to_vec() })
    }

    /// `[-n]`, if an `add` step made the line that now has this id.
    pub fn added_as(&self, id: i64) -> Option<LineRef> {
        let temporary = self.saved.iter().find(|(_, stored)| **stored == id).map_or(id, |(temporary, _)| *temporary);
        (-self.added..0).contains(&temporary).then(|| LineRef::of(temporary))
    }

    pub fn current_id(&self, id: i64) -> i64 {
        self.saved.get(&id).copied().unwrap_or(id)
    }

    pub fn current_path(&self, path: &NodePath) -> NodePath {
        let mut path = path.clone();
        for segment in &mut path.segments {
            if let Some(id) = segment.line.id() {
                segment.line = LineRef::of(self.current_id(id));
            }
        }
        path
    }

    pub(super) fn note_saved(&mut self, ids: &BTreeMap<i64, i64>) {
        self.saved.extend(ids);
        self.open = self.current_path(&self.open);
    }

    pub(super) fn numbered(&mut self, line: Record) -> Record {
        self.numbered += 1;
        with_temporary_id(line, -self.numbered)
    }

    pub(super) fn is_open(&self, line: &NodePath) -> bool {
        self.open.is_within(line)
    }

    pub(super) fn mark_changed(&mut self, node: &NodePath) {
        let shared =
            self.open.segments.iter().zip(&node.segments).take_while(|(open, touched)| open == touched).count();
        self.changed.iter_mut().take(shared).for_each(|changed| *changed = true);
    }

    /// Closes that line, if it is open, with no onChange.
    pub(super) fn abandon(&mut self, line: &NodePath) {
        if self.is_open(line) {
            self.keep_open(line.segments.len().saturating_sub(1));
        }
    }

    /// After a reload, nothing has changed, and a line that was never saved is gone.
    pub(super) fn start_over(&mut self, record: &Record) {
        while tree::node(record, &self.open).is_none() {
            self.keep_open(self.open.segments.len() - 1);
        }
        self.changed.fill(false);
    }

    fn keep_open(&mut self, depth: usize) {
        self.open.segments.truncate(depth);
        self.changed.truncate(depth);
    }

    fn push_open(&mut self, line: NodePath, changed: bool) {
        self.open = line;
        self.changed.push(changed);
    }
}

fn with_temporary_id(mut line: Record, id: i64) -> Record {
    line.insert("id".into(), id.into());
    line.insert("cid".into(), id.into());
    line
}

impl Node {
    pub(super) fn is_popup(&self) -> bool {
        !self.path.is_root() && matches!(self.form.kind, FormKind::Form | FormKind::Generated)
    }
}

impl Browser<'_> {
    /// Leaves or opens one line, and comes back for the next once that one's chains have run.
    pub(super) fn enter(&mut self, path: &NodePath, with_popup: bool) -> Result {
        let target = self.node(path)?.path;
        let open = self.session.lines.open.clone();
        if open == target {
            return Ok(());
        }
        self.then([Task::Enter { node: target.clone(), with_popup, row: self.row }]);
        if !target.is_within(&open) {
            return self.leave(&open);
        }
        let line = self.node(&NodePath { segments: target.segments[..=open.segments.len()].to_vec() })?;
        if let Some(id) =
            Some(self.values(&line)?).filter(|values| tree::is_mere_reference(values)).and_then(tree::stored_id)
        {
            *self.values_mut(&line)? = self.read(&line.form.model, id)?;
        }
        if line.is_popup() && (with_popup || line.path != target) {
            self.then([Task::hook(&line.path, Hook::Load, self.row)]);
        }
        self.session.lines.push_open(line.path, false);
        Ok(())
    }

    fn leave(&mut self, path: &NodePath) -> Result {
        let changed = self.session.lines.changed.last() == Some(&true);
        if changed {
            self.validate(path)?;
        }
        self.session.lines.abandon(path);
        let Some((owner, segment)) = path.split_last() else { return Ok(()) };
        let (line, owner) = (self.node(path)?, self.node(&owner)?);
        let is_member = owner.field(&segment.collection)?.kind == FieldKind::ManyToMany;
        if changed {
            self.warn_of_save(&line);
        } else {
            if is_member {
                self.values_mut(&line)?.shift_remove("version");
            }
            self.note(NoteKind::Event, format!("Leaves `{path}` unchanged, so no onChange runs."));
            return Ok(());
        }
        let step = self.row;
        self.begin(RowKind::Edit, format!("leave {path}"), None);
        self.then([Task::OnChange { node: owner.path.clone(), field: segment.collection.clone(), row: step }]);
        if is_member && line.is_popup() {
            self.then([Task::hook(path, Hook::Save, step), Task::SaveMember { node: path.clone(), row: step }]);
        } else if line.form.on_save.is_some() {
            self.note(NoteKind::PassedOver, format!("The onSave of {} does not run for a line.", line.form.name));
        }
        if matches!(segment.line, LineRef::New(_)) { self.renumber(&owner, &segment.collection) } else { Ok(()) }
    }

    pub(super) fn add_line(&mut self, step: usize, owner: &Node, collection: &str) -> Result {
        let form = self.form_of_lines(owner, collection)?;
        self.warn_of_field(owner, collection)?;
        let collection = owner.field(collection)?.key();
        self.session.lines.added += 1;
        let id = -self.session.lines.added;
        let line = Json::Object(with_temporary_id(super::reading::blank(self.backend, &form)?, id));
        let (path, row) = (owner.path.child(collection, LineRef::of(id)), self.row);

        self.begin(RowKind::Edit, format!("new line {path}"), Some(form.origin.span.location()));
        self.session.log.edit(self.row, |row| row.detail = Some(form.name.clone()));
        self.record_line_change(
            owner,
            collection,
            Difference { path: path.to_string(), before: &Json::Null, after: &line },
        );
        tree::lines_mut(self.values_mut(owner)?, collection).push(line);
        self.session.lines.push_open(path.clone(), true);
        self.then([Task::hook(&path, Hook::New, row), Task::SeedLine { step, node: path, row }]);
        Ok(())
    }

    /// The collection's onDelete, the removal, then its onChange.
    pub(super) fn delete(&mut self, line: &Node) -> Result {
        let Some((owner, segment)) = line.path.split_last() else { return Ok(()) };
        let (node, name, row) = (self.node(&owner)?, &segment.collection, self.row);
        let widget = self.widget(name, &node.field(name)?.widgets)?;
        self.warn_of_field(&node, name)?;
        self.then([
            Task::RemoveLine { node: line.path.clone(), row },
            Task::OnChange { node: owner.clone(), field: name.clone(), row },
        ]);
        if let Some(chain) = widget.and_then(|widget| widget.chain("onDelete")) {
            let scope = Scope::new(&owner, row).with("_source", name.as_str()).with("_ids", json!([segment.line.id()]));
            self.then([chain_task(scope, format!("onDelete of {}", owner.field(name)), &chain)?]);
        }
        Ok(())
    }

    pub(super) fn remove_line(&mut self, path: &NodePath) -> Result {
        let path = self.session.lines.current_path(path);
        let Some((owner, segment)) = path.split_last() else { return Ok(()) };
        let owner = self.node(&owner)?;
        let lines = tree::lines_mut(self.values_mut(&owner)?, &segment.collection);
        // Its onDelete may have taken it out already.
        let Some(position) = lines.iter().position(|line| tree::id_of(line) == segment.line.id()) else {
            return Ok(());
        };
        let line = lines.remove(position);
        self.begin(RowKind::Edit, format!("remove {path}"), None);
        let difference = Difference { path: path.to_string(), before: &line, after: &Json::Null };
        self.record_line_change(&owner, &segment.collection, difference);
        self.renumber(&owner, &segment.collection)
    }

    fn record_line_change(&mut self, owner: &Node, collection: &str, difference: Difference) {
        self.session.log.changes(self.row, vec![difference], Author::Step, None);
        self.session.set_by_user.push((owner.path.clone(), collection.to_owned()));
        self.session.lines.mark_changed(&owner.path);
        self.session.dirty = true;
    }

    /// With `canMove`, the first `orderBy` field counts the lines from 1. New lines come last.
    pub(super) fn renumber(&mut self, owner: &Node, collection: &str) -> Result {
        let widget = self.widget(collection, &owner.field(collection)?.widgets)?;
        let Some(widget) = widget.filter(|widget| widget.flag("canMove") == Some(true)) else { return Ok(()) };
        let name = widget.attribute("orderBy").and_then(|order| order.split(',').next()).unwrap_or("sequence").trim();
        let is_counter = self
            .form_of_lines(owner, collection)?
            .model
            .field(name)
            .is_some_and(|field| matches!(field.kind, FieldKind::Integer | FieldKind::Long) && !field.implicit);
        let Some(slot) = Slot::of(&owner.form, collection).filter(|_| is_counter) else { return Ok(()) };
        let lines = tree::items(self.value(owner, &slot.keys)?);
        let mut ranked: Vec<_> = lines.iter().enumerate().collect();
        ranked.sort_by_key(|(_, line)| match tree::id_of(line) {
            Some(id) if id > 0 => (false, line[name].as_i64()),
            _ => (true, None),
        });
        let mut numbered = vec![Json::Null; lines.len()];
        for ((position, line), number) in ranked.into_iter().zip(1..) {
            numbered[position] = json!({ "id": line["id"], name: number });
        }
        let credit = Credit { row: self.row, by: Author::Xml, location: Some(widget.origin.span.location()) };
        self.write(owner, &slot, numbered.into(), Coercion::Done, &credit)
    }
}
