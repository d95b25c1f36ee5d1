//! An extension's `target`, through the XPath library.

use std::sync::Arc;

use xee_xpath::{Documents, Item, Queries, Query};
use xot::{Node, Xot};

use crate::xml::Element;

/// The library recurses on what it parses. Real targets stay under 150 characters and 5 brackets.
const MAX_LENGTH: usize = 500;
const MAX_BRACKETS: usize = 16;

/// The first element that `target` selects. It is relative to the view, with one leading slash removed.
pub(super) fn first(view: &Arc<Element>, target: &str) -> Result<Option<Arc<Element>>, String> {
    if target.chars().count() > MAX_LENGTH || target.matches(['(', '[']).count() > MAX_BRACKETS {
        return Err(format!("it has over {MAX_LENGTH} characters or {MAX_BRACKETS} brackets"));
    }
    let expression = match target.strip_prefix('/').unwrap_or(target) {
        "" => return Ok(Some(Arc::clone(view))),
        grouped if grouped.starts_with('(') => grouped.to_owned(),
        relative => with_descendant_axis(format!("./{relative}")),
    };
    let query = Queries::default().sequence(&expression).map_err(|error| error.error.message().to_owned())?;
    let mut documents = Documents::new();
    let mut copy = Copy { xot: documents.xot_mut(), expression: &expression, elements: Vec::new() };
    let root = copy.element(view);
    let elements = copy.elements;
    documents.xot_mut().new_document_with_element(root).map_err(|error| error.to_string())?;
    let selected = query.execute(&mut documents, root).map_err(|error| error.error.message().to_owned())?;
    let Some(Item::Node(node)) = selected.iter().next() else { return Ok(None) };
    Ok(elements.iter().find(|(copied, _)| *copied == node).map(|(_, element)| Arc::clone(element)))
}

/// `.//field[@name='a']` visits every node's children in turn, and `./descendant::field[@name='a']` is several times
/// faster. They differ only where a predicate counts positions.
fn with_descendant_axis(expression: String) -> String {
    let Some(step) = expression.strip_prefix(".//") else { return expression };
    let tests_one_attribute = |rest: &str| {
        let Some((predicate, after)) = rest.split_once(']') else { return false };
        predicate.starts_with('@') && !predicate.contains(['(', '[']) && (after.is_empty() || after.starts_with('/'))
    };
    let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    match step.split_once('[') {
        Some((name, rest)) if is_name(name) && tests_one_attribute(rest) => format!("./descendant::{step}"),
        _ => expression,
    }
}

/// Builds the library's tree. It is made anew for each query, because the library remembers document order.
struct Copy<'a, 'view> {
    xot: &'a mut Xot,
    expression: &'a str,
    elements: Vec<(Node, &'view Arc<Element>)>,
}

impl<'view> Copy<'_, 'view> {
    fn element(&mut self, element: &'view Arc<Element>) -> Node {
        let name = self.xot.add_name(element.tag());
        let node = self.xot.new_element(name);
        self.elements.push((node, element));
        let (expression, reads_any) =
            (self.expression, self.expression.contains("@*") || self.expression.contains("attribute::"));
        for attribute in element.attributes().filter(|attribute| reads_any || expression.contains(attribute.name())) {
            let name = self.xot.add_name(attribute.name());
            self.xot.set_attribute(node, name, attribute.value());
        }
        let text = element.text().map(|text| self.xot.new_text(text));
        let children: Vec<Node> = element.children.iter().map(|child| self.element(child)).chain(text).collect();
        for child in children {
            self.xot.append(node, child).expect("an element takes new elements and text");
        }
        node
    }
}
