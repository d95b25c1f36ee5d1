//! What `playbooks.yaml`, `task.yaml` and `station.yaml` say, read strictly. Nothing here looks at another file.

mod call;
mod condition;
mod field;
mod guard;
mod playbook;
mod settings;
mod skill;
mod template;

pub(crate) use call::{Call, ExtraLine, Output};
pub(crate) use condition::{Condition, Facts};
pub(crate) use field::{Field, FieldType, count, decimal};
pub(crate) use guard::{Consequence, Guard, Policy, Rule, Who};
pub(crate) use playbook::{Playbook, Task, Work, read_playbooks};
pub(crate) use settings::{Item, Kind, Risk, Settings};
pub(crate) use skill::SelectingSkill;
pub(crate) use template::{LinePart, Scope, Source, Template};

use greenroom_source::yaml::{Fields, Node, Reader};
use greenroom_source::{Diagnostic, Spanned};
use indexmap::IndexMap;

/// The items of the list under `key` that can be parsed.
fn list_of<T>(
    reader: &mut Reader,
    fields: &Fields,
    key: &str,
    read: impl Fn(&mut Reader, &Node) -> Option<T>,
) -> Vec<T> {
    let items = fields.get(key).and_then(|node| reader.list(node, &format!("`{key}`")));
    items.unwrap_or_default().iter().filter_map(|item| read(reader, item)).collect()
}

/// The entries of the map under `key` that can be parsed.
pub(crate) fn map_of<T>(
    reader: &mut Reader,
    fields: &Fields,
    key: &str,
    read: impl Fn(&mut Reader, &Spanned<String>, &Node) -> Option<T>,
) -> IndexMap<String, T> {
    let entries = fields.get(key).and_then(|node| reader.map(node, &format!("`{key}`"))).unwrap_or_default();
    entries
        .iter()
        .filter_map(|entry| Some((entry.key.value.clone(), read(reader, &entry.key, &entry.value)?)))
        .collect()
}

pub(crate) fn text_of(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    reader.text(fields.get(key)?, &format!("`{key}`"))
}

pub(crate) fn required_text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<Spanned<String>> {
    reader.required(fields, key)?;
    text_of(reader, fields, key)
}

pub(crate) fn flag(reader: &mut Reader, fields: &Fields, key: &str) -> bool {
    fields.get(key).and_then(|node| reader.boolean(node, &format!("`{key}`"))).unwrap_or(false)
}

/// `$submitted[task.call]` and `$selection[task=a,b]` could not name a task or a call that held their punctuation.
fn check_name(reader: &mut Reader, name: &Spanned<String>) {
    if name.is_empty() || name.contains(['.', ',', '[', ']', '=']) {
        let invalid =
            Diagnostic::error("invalid_name", name.span.clone(), format!("`{}` cannot be a name", name.value));
        reader.report(invalid.help("leave out dots, commas, brackets and `=`"));
    }
}
