//! Writing a value on the form, as a user types it or as an action gives it. No onChange fires from here.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_application::{Field, FieldSource, Form};
use greenroom_backend::{Author, Given, NoteKind, Row};
use greenroom_source::Location;
use serde_json::Value as Json;

use super::merging::{self, Coercion};
use super::nodes::Node;
use super::{Browser, Result};
use crate::outcome::Stop;
use crate::{difference, tree};

/// The names by which the store knows a record and its state.
pub const IDENTITY: [&str; 2] = ["id", "version"];

/// Who the trace attributes a change to.
pub(super) struct Credit {
    pub row: Row,
    pub by: Author,
    pub location: Option<Location>,
}

/// Where a name's value is kept in a node.
pub(super) struct Slot<'f> {
    /// One key, or more for a custom field or a field of a reference's editor.
    pub keys: Vec<&'f str>,
    pub definition: Option<&'f Arc<Field>>,
    /// The model of a collection's lines, which a dummy collection has too.
    pub lines: Option<&'f str>,
    dirties: bool,
}

impl<'f> Slot<'f> {
    /// None for a dotted name that the form only shows.
    pub fn of(form: &'f Form, name: &'f str) -> Option<Self> {
        let bare = name.trim_start_matches('$');
        let field = form.field(name).or_else(|| form.field(bare).filter(|field| field.source == FieldSource::Custom));
        let keys = match field.map(|field| (field.source, field.name.as_str())) {
            Some((FieldSource::Custom | FieldSource::Editor | FieldSource::Model, name)) => name.split('.').collect(),
            _ if name.contains('.') => return None,
            // `$company` beside a real `company` keeps its mark, so that it is never saved.
            _ if form.model.field(bare).is_some() => vec![name],
            _ => vec![bare],
        };
        let spelt = field.map_or(name, |field| &field.name);
        Some(Self {
            keys,
            definition: field.and_then(|field| field.definition.as_ref()),
            lines: field.filter(|field| field.kind.is_collection()).and_then(|field| field.target.as_deref()),
            dirties: !spelt.starts_with('$') && !spelt.starts_with("__"),
        })
    }
}

impl Browser<'_> {
    pub(super) fn type_in(&mut self, node: &Node, name: &str, value: Json, credit: &Credit) -> Result {
        if IDENTITY.contains(&name) {
            return Err(Stop::refused(format!("`{name}` is the store's to give, and no one can type it.")));
        }
        let read_only = || Stop::refused(format!("`{name}` belongs to another record, and the form only shows it."));
        let slot = Slot::of(&node.form, &node.field(name)?.name).ok_or_else(read_only)?;
        let value = if value.as_str().is_some_and(|text| text.trim().is_empty()) { Json::Null } else { value };
        self.write(node, &slot, value, Coercion::Strict, credit).map_err(|stop| Stop {
            message: format!("`{}` cannot take that value: {}", node.path.field(name), stop.message),
            ..stop
        })
    }

    pub(super) fn apply_value(&mut self, node: &Node, given: Given, is_raw: bool) -> Result {
        let Given { target, value, by, row, location } = given;
        let application = self.application();
        let in_editor = || {
            self.edited_reference(&node.form, &target)?;
            let definition = Some(application.field_at(&node.form.model, &target)?);
            Some(Slot { keys: target.split('.').collect(), definition, lines: None, dirties: true })
        };
        let Some(slot) = Slot::of(&node.form, &target).or_else(in_editor) else {
            return self.pass_over_dotted(&target);
        };
        let values = self.values(node)?;
        // A browser's record has only the fields that its view fetched, or that something has set.
        let is_shown = node.form.field(&target).is_some_and(|field| !field.widgets.is_empty());
        let is_held = |current: &&Json| match slot.definition {
            Some(_) => is_shown && !(current.is_null() && tree::stored_id(values).is_none()),
            None => true,
        };
        let current = tree::get(values, &slot.keys).filter(is_held);
        if let Some(current) =
            current.filter(|current| js_number(current).is_some() && js_number(current) == js_number(&value))
        {
            let definition = slot.definition.map(AsRef::as_ref);
            if !is_raw && !difference::of_values(self.application(), definition, "", (current, &value)).is_empty() {
                let text =
                    format!("`{target}` keeps its value: a browser ignores one that is the same JavaScript number.");
                self.note(NoteKind::PassedOver, text);
            }
            return Ok(());
        }
        let coercion = if is_raw { Coercion::Lenient } else { Coercion::Done };
        let had_lines = slot.definition.is_some_and(|field| field.kind.is_collection())
            && is_shown
            && current.is_some_and(Json::is_array);
        self.write(node, &slot, value, coercion, &Credit { row, by, location })?;
        // A grid numbers its lines anew when an action replaces them.
        if had_lines { self.renumber(node, &target) } else { Ok(()) }
    }

    /// `value:set`, `value:add` or `value:del`.
    pub(super) fn apply_attribute(&mut self, node: &Node, attribute: &str, given: Given) -> Result {
        let Given { target, value, by, row, location } = given;
        let credit = Credit { row, by, location };
        let Some(slot) = Slot::of(&node.form, &target) else {
            return match target.split_once('.').filter(|_| attribute == "value:set") {
                Some((collection, field)) => self.set_on_every_line(node, collection, field, &value, &credit),
                None => self.pass_over_dotted(&target),
            };
        };
        let current = tree::items(self.value(node, &slot.keys)?);
        let value = match attribute {
            "value:set" => value,
            _ if slot.lines.is_none() => {
                self.note(
                    NoteKind::PassedOver,
                    format!("`{attribute}` does nothing to `{target}`, which is not a collection."),
                );
                return Ok(());
            }
            "value:add" => merging::with_added(current, value),
            _ => {
                let dropped: HashSet<_> = merging::listed(value).iter().filter_map(merging::identity).collect();
                current
                    .iter()
                    .filter_map(tree::id_of)
                    .filter(|id| !dropped.contains(id))
                    .map(merging::reference)
                    .collect()
            }
        };
        self.write(node, &slot, value, Coercion::Lenient, &credit)
    }

    fn set_on_every_line(
        &mut self,
        node: &Node,
        collection: &str,
        field: &str,
        value: &Json,
        credit: &Credit,
    ) -> Result {
        let Some(slot) = Slot::of(&node.form, collection).filter(|slot| slot.lines.is_some() && !field.contains('.'))
        else {
            return self.pass_over_dotted(&format!("{collection}.{field}"));
        };
        let ids = tree::items(self.value(node, &slot.keys)?).iter().filter_map(tree::id_of);
        let lines = ids.map(|id| serde_json::json!({ "id": id, field: value })).collect();
        self.write(node, &slot, lines, Coercion::Lenient, credit)
    }

    fn pass_over_dotted(&mut self, target: &str) -> Result {
        let text =
            format!("The value for `{target}` is dropped: a dotted name is set only in an editor or a custom field.");
        self.note(NoteKind::PassedOver, text);
        Ok(())
    }

    pub(super) fn write(
        &mut self,
        node: &Node,
        slot: &Slot,
        value: Json,
        coercion: Coercion,
        credit: &Credit,
    ) -> Result {
        self.fetch_edited_reference(node, &slot.keys)?;
        let before = self.value(node, &slot.keys)?.clone();
        let mut after = self.merged(&node.form.model, slot, &before, value, coercion)?;
        if coercion == Coercion::Strict {
            let admitted = self.backend.admit_edit(&node.form.model, &slot.keys, &before, &mut after);
            admitted.map_err(|failure| Stop::refused(failure.to_string()))?;
        }
        let (path, definition) = (node.path.field(&slot.keys.join(".")), slot.definition.map(AsRef::as_ref));
        let differences = difference::of_values(self.application(), definition, &path, (&before, &after));
        if !differences.is_empty() && slot.dirties {
            self.session.dirty = true;
            self.session.lines.mark_changed(&node.path);
        }
        self.session.log.changes(credit.row, differences, credit.by, credit.location.as_ref());
        tree::put(self.values_mut(node)?, &slot.keys, after);
        Ok(())
    }
}

/// `Number(value)` in JavaScript, or None where that is NaN.
fn js_number(value: &Json) -> Option<f64> {
    match value {
        Json::Null => Some(0.0),
        Json::Bool(truth) => Some(f64::from(u8::from(*truth))),
        Json::Number(number) => number.as_f64(),
        Json::String(text) if text.trim().is_empty() => Some(0.0),
        Json::String(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        Json::Array(items) => items.is_empty().then_some(0.0),
        Json::Object(_) => None,
    }
}
