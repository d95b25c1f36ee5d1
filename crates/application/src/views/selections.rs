use std::sync::Arc;

use crate::Origin;
use crate::xml::Element;

/// Labels for the values of a string or an integer.
#[derive(Debug)]
pub struct Selection {
    pub name: String,
    pub options: Vec<SelectionOption>,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub struct SelectionOption {
    /// A text, even for an integer field.
    pub value: String,
    pub title: String,
    pub color: Option<String>,
    /// Its `data-` attributes, without that prefix.
    pub data: Vec<(String, String)>,
}

impl Selection {
    pub fn title(&self, value: &str) -> Option<&str> {
        self.options.iter().find(|option| option.value == value).map(|option| option.title.as_str())
    }

    /// Merges declarations by option value, lowest priority first.
    pub(super) fn merge(name: &str, declarations: &[Arc<Element>]) -> Self {
        let mut options: Vec<(i64, SelectionOption)> = Vec::new();
        for declaration in declarations {
            for (position, element) in (0..).zip(declaration.children_named("option")) {
                let value = element.raw("value").unwrap_or_default();
                let known = options.iter().position(|(_, option)| option.value == value);
                let order = element.number("order").or(known.map(|index| options[index].0)).unwrap_or(position);
                let title = element.text().unwrap_or(value).to_owned();
                let data = element.attributes().filter_map(|attribute| {
                    Some((attribute.name().strip_prefix("data-")?.to_owned(), attribute.value().to_owned()))
                });
                let (color, data) = (element.string("color"), data.collect());
                let option = (order, SelectionOption { value: value.to_owned(), title, color, data });
                match (known, element.flag("hidden") == Some(true)) {
                    (Some(index), true) => drop(options.remove(index)),
                    (Some(index), false) => options[index] = option,
                    (None, false) => options.push(option),
                    (None, true) => {}
                }
            }
        }
        options.sort_by_key(|(order, _)| *order);
        let options = options.into_iter().map(|(_, option)| option).collect();
        Self { name: name.to_owned(), options, origin: declarations[0].origin() }
    }
}
