//! An extension's `target`, in XPath 1.0 as the server has it.

use std::sync::Arc;

use sxd_document::{Package, dom};
use sxd_xpath::{Context, Factory, Value};

use crate::xml::Element;

/// The library recurses on what it parses. Real targets stay under 150 characters and 5 brackets.
const MAX_LENGTH: usize = 500;
const MAX_BRACKETS: usize = 16;

/// The first element that `target` selects. It is relative to the view, with one leading slash removed.
pub(super) fn first(view: &Arc<Element>, target: &str) -> Result<Option<Arc<Element>>, String> {
    if target.chars().count() > MAX_LENGTH || target.matches(['(', '[']).count() > MAX_BRACKETS {
        return Err(format!("it has over {MAX_LENGTH} characters or {MAX_BRACKETS} brackets"));
    }
    if has_xpath_prefix(target) {
        return Err("it has a namespace prefix".to_owned());
    }
    let expression = match target.strip_prefix('/').unwrap_or(target) {
        "" => return Ok(Some(Arc::clone(view))),
        grouped if grouped.starts_with('(') => grouped.to_owned(),
        relative => format!("./{relative}"),
    };
    let query = Factory::new().build(&expression).map_err(|error| error.to_string())?.ok_or("it is empty")?;
    let package = Package::new();
    let mut copy = Copy { document: package.as_document(), expression: &expression, elements: Vec::new() };
    let root = copy.element(view);
    copy.document.root().append_child(root);
    let Value::Nodeset(selected) = query.evaluate(&Context::new(), root).map_err(|error| error.to_string())? else {
        return Ok(None);
    };
    Ok(copy.elements.iter().find(|(copied, _)| selected.contains(*copied)).map(|(_, element)| Arc::clone(element)))
}

/// The library panics on a prefix that is not bound, as in `//x:field`.
pub fn has_xpath_prefix(target: &str) -> bool {
    let mut quote = None;
    target.replace("::", "").chars().any(|letter| {
        match (quote, letter) {
            (None, '\'' | '"') => quote = Some(letter),
            (Some(opening), _) if opening == letter => quote = None,
            _ => {}
        }
        quote.is_none() && letter == ':'
    })
}

/// Builds the library's tree, with only the attributes that the expression can read.
struct Copy<'a, 'view> {
    document: dom::Document<'a>,
    expression: &'a str,
    /// In document order.
    elements: Vec<(dom::Element<'a>, &'view Arc<Element>)>,
}

impl<'a, 'view> Copy<'a, 'view> {
    fn element(&mut self, element: &'view Arc<Element>) -> dom::Element<'a> {
        let (node, expression) = (self.document.create_element(element.tag()), self.expression);
        self.elements.push((node, element));
        let reads_any = ["@*", "@node(", "attribute::"].iter().any(|wildcard| expression.contains(wildcard));
        for attribute in element.attributes().filter(|attribute| reads_any || expression.contains(attribute.name())) {
            node.set_attribute_value(attribute.name(), attribute.value());
        }
        for child in &element.children {
            node.append_child(self.element(child));
        }
        if let Some(text) = element.text() {
            node.append_child(self.document.create_text(text));
        }
        node
    }
}
