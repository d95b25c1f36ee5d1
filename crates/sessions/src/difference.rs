//! What differs between two states of a record, judged by its model: `1.50` is `1.5`, and a reference is its id.

use std::collections::HashMap;

use greenroom_application::{Application, Field, FieldKind, Model};
pub(crate) use greenroom_backend::{Difference, own_fields};
use greenroom_script::Decimal;
use serde_json::Value as Json;

use crate::Record;
use crate::path::LineRef;
use crate::tree::{id_of, is_mere_reference, items};

/// `prefix` is empty, or a line's path with its dot.
pub(crate) fn of_records<'v>(
    application: &Application,
    model: &Model,
    prefix: &str,
    (before, after): (&'v Record, &'v Record),
) -> Vec<Difference<'v>> {
    let mut walk = Walk { application, found: Vec::new() };
    walk.record(model, prefix, None, before, after);
    walk.found
}

/// A dummy field has no definition.
pub(crate) fn of_values<'v>(
    application: &Application,
    field: Option<&Field>,
    path: &str,
    (before, after): (&'v Json, &'v Json),
) -> Vec<Difference<'v>> {
    let mut walk = Walk { application, found: Vec::new() };
    walk.value(field, path, before, after);
    walk.found
}

pub(crate) fn same(application: &Application, field: &Field, before: &Json, after: &Json) -> bool {
    of_values(application, Some(field), "", (before, after)).is_empty()
}

pub(crate) fn by_id(lines: &[Json]) -> HashMap<i64, &Json> {
    lines.iter().filter_map(|line| Some((id_of(line)?, line))).collect()
}

struct Walk<'a, 'v> {
    application: &'a Application,
    found: Vec<Difference<'v>>,
}

impl<'v> Walk<'_, 'v> {
    fn record(&mut self, model: &Model, prefix: &str, owner: Option<&str>, before: &'v Record, after: &'v Record) {
        if is_mere_reference(before) || is_mere_reference(after) {
            return;
        }
        for field in own_fields(model).filter(|field| Some(field.name.as_str()) != owner) {
            let was = before.get(&field.name).unwrap_or(&Json::Null);
            if let Some(is) = after.get(&field.name).filter(|is| *is != was) {
                self.value(Some(field), &format!("{prefix}{}", field.name), was, is);
            }
        }
    }

    fn value(&mut self, field: Option<&Field>, path: &str, before: &'v Json, after: &'v Json) {
        let is_same = match field {
            _ if before == after => true,
            Some(field) if field.kind == FieldKind::OneToMany => return self.lines(field, path, before, after),
            Some(field) if field.json => return self.custom_fields(path, before, after),
            Some(field) if field.kind == FieldKind::ManyToMany => same_members(items(before), items(after)),
            Some(field) if field.kind.is_reference() => id_of(before).is_some() && id_of(before) == id_of(after),
            Some(field) if field.kind == FieldKind::Decimal => same_number(before, after),
            _ => false,
        };
        if !is_same {
            self.found.push(Difference { path: path.to_owned(), before, after });
        }
    }

    fn lines(&mut self, field: &Field, path: &str, before: &'v Json, after: &'v Json) {
        let (earlier, later) = (by_id(items(before)), by_id(items(after)));
        let path_of = |id| format!("{path}[{}]", LineRef::of(id));
        let with_ids = |lines: &'v Json| items(lines).iter().filter_map(|line| Some((id_of(line)?, line)));
        for (id, line) in with_ids(before).filter(|(id, _)| !later.contains_key(id)) {
            self.found.push(Difference { path: path_of(id), before: line, after: &Json::Null });
        }
        let model = self.application.target(field);
        for (id, line) in with_ids(after) {
            match (earlier.get(&id), line, model) {
                (None, ..) => self.found.push(Difference { path: path_of(id), before: &Json::Null, after: line }),
                (Some(Json::Object(was)), Json::Object(is), Some(model)) if was != is => {
                    self.record(model, &format!("{}.", path_of(id)), field.mapped_by.as_deref(), was, is);
                }
                _ => {}
            }
        }
    }

    fn custom_fields(&mut self, path: &str, before: &'v Json, after: &'v Json) {
        let keys = |value: &'v Json| value.as_object().into_iter().flat_map(Record::keys);
        for key in keys(after).chain(keys(before).filter(|key| after.get(key).is_none())) {
            self.value(None, &format!("{path}.{key}"), &before[key], &after[key]);
        }
    }
}

fn same_members(before: &[Json], after: &[Json]) -> bool {
    let earlier = by_id(before);
    before.len() == after.len() && after.iter().all(|member| id_of(member).is_some_and(|id| earlier.contains_key(&id)))
}

fn same_number(before: &Json, after: &Json) -> bool {
    let number = |value: &Json| match value {
        Json::String(text) => text.parse::<Decimal>().ok(),
        Json::Number(number) => number.to_string().parse().ok(),
        _ => None,
    };
    number(before).zip(number(after)).is_some_and(|(before, after)| (&before - &after).is_zero())
}
