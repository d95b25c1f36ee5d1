//! Rights on models, as a role or an agent lists them.

use std::fmt;

use greenroom_source::yaml::{Node, Reader};
use greenroom_source::{Diagnostic, Spanned};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Right {
    Read,
    Create,
    Update,
    Delete,
}

impl Right {
    pub const ALL: [Right; 4] = [Right::Read, Right::Create, Right::Update, Right::Delete];

    /// Axelor 10.1 renamed `update` to `write` and `delete` to `remove`.
    fn named(word: &str) -> Option<Right> {
        match word.to_ascii_lowercase().as_str() {
            "read" => Some(Right::Read),
            "create" => Some(Right::Create),
            "update" | "write" => Some(Right::Update),
            "delete" | "remove" => Some(Right::Delete),
            _ => None,
        }
    }
}

impl fmt::Display for Right {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Right::Read => "read",
            Right::Create => "create",
            Right::Update => "update",
            Right::Delete => "delete",
        })
    }
}

/// `*`, `some.package.*`, or a model's full or simple name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelPattern(pub(crate) String);

impl ModelPattern {
    /// A package wildcard leaves out the packages below it.
    pub fn matches(&self, model: &str) -> bool {
        let (package, simple) = model.rsplit_once('.').unwrap_or(("", model));
        self.0 == "*" || self.0 == model || self.0 == simple || self.0.strip_suffix(".*") == Some(package)
    }

    pub(crate) fn is_wildcard(&self) -> bool {
        self.0.ends_with('*')
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grants(pub(crate) Vec<(Spanned<ModelPattern>, Vec<Right>)>);

impl Grants {
    pub fn allow(&self, right: Right, model: &str) -> bool {
        self.0.iter().any(|(pattern, rights)| rights.contains(&right) && pattern.value.matches(model))
    }

    /// Each model or wildcard, with each right on it.
    pub fn listed(&self) -> impl Iterator<Item = (&ModelPattern, Right)> {
        self.0.iter().flat_map(|(pattern, rights)| rights.iter().map(move |right| (&pattern.value, *right)))
    }

    /// Either shape: `{Order: [read, write]}`, or `["Order read update"]`, where a model alone grants everything.
    pub(crate) fn read(reader: &mut Reader, node: &Node) -> Grants {
        if node.as_list().is_some() {
            return Grants(
                reader.texts(node, "`permissions`").iter().filter_map(|line| read_line(reader, line)).collect(),
            );
        }
        let entries = reader.map(node, "`permissions`").unwrap_or_default().iter().map(|entry| {
            let words = reader.texts(&entry.value, &format!("the rights on `{}`", entry.key.value));
            (entry.key.clone().map(ModelPattern), read_rights(reader, &words))
        });
        Grants(entries.collect())
    }
}

fn read_line(reader: &mut Reader, line: &Spanned<String>) -> Option<(Spanned<ModelPattern>, Vec<Right>)> {
    let mut offset = 0;
    let mut words = Vec::new();
    for word in line.split([' ', ',']) {
        if !word.is_empty() {
            words.push(Spanned::new(word.to_owned(), line.span_of(offset..offset + word.len())));
        }
        offset += word.len() + 1;
    }
    let (model, rights) = words.split_first()?;
    let rights = if rights.is_empty() { Right::ALL.to_vec() } else { read_rights(reader, rights) };
    Some((model.clone().map(ModelPattern), rights))
}

fn read_rights(reader: &mut Reader, words: &[Spanned<String>]) -> Vec<Right> {
    let mut rights = Vec::new();
    for word in words {
        match Right::named(word) {
            Some(right) => rights.push(right),
            None => reader.report(
                Diagnostic::error("unknown_right", word.span.clone(), format!("`{}` is not a right", word.value))
                    .help("write `read`, `create`, `update` or `delete`")
                    .suggest(word, Right::ALL.map(|right| right.to_string())),
            ),
        }
    }
    rights
}

pub(crate) fn simple_name(model: &str) -> &str {
    model.rsplit('.').next().unwrap_or(model)
}
