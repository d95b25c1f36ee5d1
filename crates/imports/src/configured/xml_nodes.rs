//! An XML data file, and the nodes that a bind's XPath selects in it.

use std::collections::HashMap;

use sxd_document::dom;
use sxd_xpath::nodeset::Node;
use sxd_xpath::{Context, Factory, Value, XPath};

const MAX_DEPTH: usize = 64;
/// The library recurses on what it parses.
const MAX_PATH_LENGTH: usize = 500;
const MAX_BRACKETS: usize = 16;

/// A bind's `node`. It is relative, with or without a leading slash.
pub(super) struct NodePath(XPath);

impl NodePath {
    pub(super) fn parse(written: &str) -> Result<Self, String> {
        let refused = |cause: &str| format!("the node `{written}` cannot be parsed: {cause}");
        if written.len() > MAX_PATH_LENGTH || written.matches(['(', '[']).count() > MAX_BRACKETS {
            return Err(refused(&format!("it has over {MAX_PATH_LENGTH} characters or {MAX_BRACKETS} brackets")));
        }
        if greenroom_application::has_xpath_prefix(written) {
            return Err(refused("it has a namespace prefix"));
        }
        let relative = format!("./{}", written.strip_prefix('/').unwrap_or(written));
        let path = Factory::new().build(&relative).map_err(|error| refused(&error.to_string()))?;
        path.map(Self).ok_or_else(|| refused("it is empty"))
    }
}

pub(super) fn parse(text: &str) -> Result<roxmltree::Document<'_>, String> {
    let document = roxmltree::Document::parse(text).map_err(|error| format!("it is not well-formed XML: {error}"))?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(format!("its elements are nested more than {MAX_DEPTH} deep"));
    }
    Ok(document)
}

/// One child of the file's root. A server reads each as a document of its own, so no path leads out of it.
pub(super) struct Part<'d> {
    document: dom::Document<'d>,
    context: Context<'d>,
    /// Each node's offset in the file.
    offsets: HashMap<Node<'d>, usize>,
}

impl<'d> Part<'d> {
    pub(super) fn new(document: dom::Document<'d>, top: roxmltree::Node<'_, '_>) -> Self {
        let mut part = Self { document, context: Context::new(), offsets: HashMap::new() };
        let top = part.copy(top);
        document.root().append_child(top);
        part
    }

    /// An element's text is one node, which is left out if it is blank.
    fn copy(&mut self, from: roxmltree::Node<'_, '_>) -> dom::Element<'d> {
        let (element, offset) = (self.document.create_element(from.tag_name().name()), from.range().start);
        self.offsets.insert(element.into(), offset);
        for attribute in from.attributes() {
            let copied = element.set_attribute_value(attribute.name(), attribute.value());
            self.offsets.insert(copied.into(), attribute.range().start);
        }
        for child in from.children().filter(roxmltree::Node::is_element) {
            element.append_child(self.copy(child));
        }
        let text: String = from.children().filter(roxmltree::Node::is_text).filter_map(|it| it.text()).collect();
        if !text.trim().is_empty() {
            let copied = self.document.create_text(&text);
            element.append_child(copied);
            self.offsets.insert(copied.into(), offset);
        }
        element
    }

    pub(super) fn root(&self) -> Node<'d> {
        self.document.root().into()
    }

    pub(super) fn offset(&self, node: Node<'d>) -> usize {
        self.offsets.get(&node).copied().unwrap_or_default()
    }

    /// In the file's order.
    pub(super) fn select(&self, from: Node<'d>, path: &NodePath) -> Result<Vec<Node<'d>>, String> {
        let Value::Nodeset(found) = path.0.evaluate(&self.context, from).map_err(|error| error.to_string())? else {
            return Ok(Vec::new());
        };
        let mut nodes: Vec<_> = found.iter().collect();
        nodes.sort_by_key(|node| self.offset(*node));
        Ok(nodes)
    }
}

/// None for an element that is empty, or that holds others.
pub(super) fn text_of(node: Node<'_>) -> Option<String> {
    match node {
        Node::Element(element) => Some(element.children().first()?.text()?.text().to_owned()),
        other => Some(other.string_value()),
    }
}
