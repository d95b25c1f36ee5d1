use std::sync::Arc;

use super::simple_name;
use crate::Origin;
use crate::xml::Element;

#[derive(Debug, Clone)]
pub struct Enum {
    pub name: String,
    pub full_name: String,
    /// Whether the stored values are integers.
    pub numeric: bool,
    pub items: Vec<EnumItem>,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub struct EnumItem {
    /// The constant, as JSON carries it.
    pub name: String,
    /// What the database holds, where that is not the name.
    pub value: Option<String>,
    pub title: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Sequence {
    pub name: String,
    pub prefix: String,
    pub suffix: String,
    pub padding: usize,
    pub increment: i64,
    pub origin: Origin,
}

impl Enum {
    pub fn item(&self, name: &str) -> Option<&EnumItem> {
        self.items.iter().find(|item| item.name == name)
    }

    /// The item that a text stands for: by stored value, then by constant name.
    pub fn item_for(&self, text: &str) -> Option<&EnumItem> {
        self.items.iter().find(|item| item.value.as_deref() == Some(text)).or_else(|| self.item(text))
    }

    /// A later module may add items and retitle them, but not change their values.
    pub(super) fn merge(full_name: &str, declarations: &[&Arc<Element>]) -> Self {
        let mut items: Vec<EnumItem> = Vec::new();
        for item in declarations.iter().flat_map(|declaration| declaration.children_named("item")) {
            let Some(name) = item.get("name") else { continue };
            let title = item.string("title");
            match items.iter_mut().find(|known| known.name == name) {
                Some(known) => known.title = title.or(known.title.take()),
                None => items.push(EnumItem { name: name.to_owned(), value: item.string("value"), title }),
            }
        }
        Self {
            name: simple_name(full_name).to_owned(),
            full_name: full_name.to_owned(),
            numeric: declarations[0].flag("numeric") == Some(true),
            items,
            origin: declarations[0].origin(),
        }
    }
}

impl Sequence {
    pub(super) fn read(name: &str, element: &Element) -> Self {
        Self {
            name: name.to_owned(),
            prefix: element.raw("prefix").unwrap_or_default().to_owned(),
            suffix: element.raw("suffix").unwrap_or_default().to_owned(),
            padding: element.number::<u8>("padding").map_or(0, usize::from),
            increment: element.number("increment").unwrap_or(1),
            origin: element.origin(),
        }
    }

    /// The text of a counter's value, which starts at 1.
    pub fn format(&self, counter: i64) -> String {
        format!("{}{counter:0width$}{}", self.prefix, self.suffix, width = self.padding)
    }
}
