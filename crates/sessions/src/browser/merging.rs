//! How an incoming value meets the one that the form holds. A list gives a collection its members, matched by id.

use std::collections::HashMap;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_backend::Failure;
use serde_json::{Value as Json, json};

use super::reading::unfold;
use super::values::Slot;
use super::{Browser, Result};
use crate::outcome::{FormStatus, Stop};
use crate::{Record, difference, tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coercion {
    /// The server has coerced it.
    Done,
    /// An action-attrs sends any value. One that does not fit its field stays as it is, and fails when it is used.
    Lenient,
    /// A user can only type what fits.
    Strict,
}

pub(super) fn reference(id: i64) -> Json {
    json!({ "id": id })
}

/// One item stands for a list of it, and a number for the record with that id.
pub(super) fn listed(value: Json) -> Vec<Json> {
    let items = match value {
        Json::Null => Vec::new(),
        Json::Array(items) => items,
        item => vec![item],
    };
    items.into_iter().filter(|item| !item.is_null()).map(|item| item.as_i64().map_or(item, reference)).collect()
}

/// A new line comes back from the server without its temporary id, but with its `cid`.
pub(super) fn identity(item: &Json) -> Option<i64> {
    tree::id_of(item).or_else(|| item.get("cid")?.as_i64())
}

/// The list that `value:add` amounts to.
pub(super) fn with_added(current: &[Json], added: Json) -> Json {
    let ids = || current.iter().filter_map(tree::id_of);
    let positions: HashMap<_, _> = ids().zip(0..).collect();
    let mut items: Vec<_> = ids().map(reference).collect();
    for item in listed(added) {
        match identity(&item).and_then(|id| positions.get(&id).copied()) {
            Some::<usize>(position) => items[position] = item,
            None => items.push(item),
        }
    }
    items.into()
}

impl Browser<'_> {
    pub(super) fn merged(
        &mut self,
        model: &Model,
        slot: &Slot,
        current: &Json,
        value: Json,
        coercion: Coercion,
    ) -> Result<Json> {
        let definition = slot.definition.map(AsRef::as_ref);
        if let Some(lines) = slot.lines.and_then(|name| self.application().model(name)) {
            return self.merged_lines(lines, definition, current, value, coercion);
        }
        let Some(field) = definition else { return Ok(value) };
        // A field of a reference's editor is coerced by the model that has it.
        let holder = self.application().field_at(model, &slot.keys[..slot.keys.len() - 1].join("."));
        let owner = holder.and_then(|holder| self.application().target(holder)).map_or(model, AsRef::as_ref);
        let is_foreign = owner.full_name != model.full_name;
        let coercion = if is_foreign && coercion == Coercion::Done { Coercion::Lenient } else { coercion };
        self.merged_field(owner, field, current, value, coercion)
    }

    fn merged_field(
        &mut self,
        model: &Model,
        field: &Field,
        current: &Json,
        value: Json,
        coercion: Coercion,
    ) -> Result<Json> {
        if let Some(lines) = self.application().target(field).filter(|_| field.kind.is_collection()) {
            return self.merged_lines(lines, Some(field), current, value, coercion);
        }
        let name =
            field.stored_in.as_ref().map_or_else(|| field.name.clone(), |holder| format!("{holder}.{}", field.name));
        // A server takes anything but `true` for false, so a step's `yes` would switch the field off.
        let is_truth = |text: &str| ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_unclear = !(value.is_null() || value.is_boolean() || value.as_str().is_some_and(is_truth));
        if coercion == Coercion::Strict && field.kind == FieldKind::Boolean && is_unclear {
            return Err(Failure::Thrown(format!("`{}` must be true or false, not {value}", field.name)).into());
        }
        let mut value = match coercion {
            // A decimal comes unrounded, and the server would round it in the next request.
            Coercion::Done if field.kind != FieldKind::Decimal || field.stored_in.is_some() => value,
            _ => match self.backend.coerce(model, &name, &value) {
                Err(Failure::Thrown(_)) if coercion != Coercion::Strict => value,
                coerced => coerced?,
            },
        };
        if field.json {
            unfold(&mut value);
        }
        let keeps_edits = field.kind.is_reference()
            && value.as_object().is_some_and(tree::is_mere_reference)
            && tree::id_of(&value) == tree::id_of(current);
        Ok(if keeps_edits { current.clone() } else { value })
    }

    fn merged_lines(
        &mut self,
        model: &Model,
        field: Option<&Field>,
        current: &Json,
        value: Json,
        coercion: Coercion,
    ) -> Result<Json> {
        let mut held = difference::by_id(tree::items(current));
        let mut defaults = None;
        let mut lines = Vec::new();
        for item in listed(value) {
            let known = identity(&item).and_then(|id| held.remove(&id)).and_then(Json::as_object);
            let Json::Object(item) = item else {
                return Err(Stop::new(
                    FormStatus::Error,
                    format!("{item} is neither a {} nor the id of one.", model.name),
                ));
            };
            let mut line = match (known, tree::stored_id(&item)) {
                (Some(known), _) => known.clone(),
                (None, Some(id)) => self.fetched_member(model, field, id)?,
                (None, None) => {
                    let defaults = match &defaults {
                        Some(defaults) => defaults,
                        None => defaults.insert(self.backend.defaults(model)?),
                    };
                    self.session.lines.numbered(Record::clone(defaults))
                }
            };
            self.merge_into(model, field.and_then(|field| field.mapped_by.as_deref()), &mut line, item, coercion)?;
            lines.push(line.into());
        }
        Ok(Json::Array(lines))
    }

    /// A stored record that joins a collection: a line comes whole, a many-to-many's member as a reference.
    fn fetched_member(&self, model: &Model, field: Option<&Field>, id: i64) -> Result<Record> {
        if field.is_some_and(|field| field.kind == FieldKind::OneToMany) {
            return self.read(model, id);
        }
        Ok(self.backend.fetch_reference(model, id)?)
    }

    /// `owner` is the line's reference to its owner, which its place in the record already gives.
    fn merge_into(
        &mut self,
        model: &Model,
        owner: Option<&str>,
        line: &mut Record,
        item: Record,
        coercion: Coercion,
    ) -> Result {
        for (name, value) in item {
            let bare = name.trim_start_matches('$');
            match model.field(&name).or_else(|| model.custom_field(bare)) {
                _ if name == "id" || name == "cid" || name == "_parent" || Some(name.as_str()) == owner => {}
                Some(field) => {
                    let keys: Vec<_> = field.stored_in.iter().chain([&field.name]).map(String::as_str).collect();
                    let current = tree::get(line, &keys).unwrap_or(&Json::Null);
                    let value = self.merged_field(model, field, current, value, coercion)?;
                    tree::put(line, &keys, value);
                }
                None if model.field(bare).is_some() => drop(line.insert(name, value)),
                None => drop(line.insert(bare.to_owned(), value)),
            }
        }
        Ok(())
    }
}
