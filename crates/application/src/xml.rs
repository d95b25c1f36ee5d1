//! A compact XML tree, whose names and values are ranges of their file.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use greenroom_source::{Diagnostic, Position, SourceFile, Span};
use roxmltree::{Node, StringStorage};

use crate::{Chain, Expression, Origin};

/// Real views stay under 20. Every walk of a tree recurses, so this also bounds the stack.
pub(crate) const MAX_NESTING: usize = 100;

#[derive(Debug)]
struct Document {
    file: Arc<SourceFile>,
    module: Arc<str>,
}

/// Cloning is shallow: an extension copies only the path to what it changes.
#[derive(Debug, Clone)]
pub(crate) struct Element {
    document: Arc<Document>,
    tag: Extent,
    /// The opening tag, up to its last attribute.
    head: Extent,
    attributes: Vec<Entry>,
    text: Option<Box<(Box<str>, Extent)>>,
    pub(crate) children: Vec<Arc<Element>>,
}

#[derive(Debug, Clone)]
struct Entry {
    name: Extent,
    value: Extent,
    rare: Option<Box<Rare>>,
}

#[derive(Debug, Clone, Default)]
struct Rare {
    /// The value, where entities or line breaks make it differ from what is written.
    decoded: Option<Box<str>>,
    /// The file of the extension that set it.
    document: Option<Arc<Document>>,
}

/// Files are capped far below 4 GB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Extent(u32, u32);

#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    entry: &'a Entry,
    document: &'a Arc<Document>,
}

impl Extent {
    fn of(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

impl Document {
    fn origin(&self, extent: Extent) -> Origin {
        Origin { span: self.file.span(extent.range()), module: Arc::clone(&self.module) }
    }
}

pub(crate) fn parse(file: &Arc<SourceFile>, module: &Arc<str>) -> Result<Arc<Element>, Diagnostic> {
    let parsed = roxmltree::Document::parse(file.text()).map_err(|error| syntax_error(file, &error))?;
    let document = Arc::new(Document { file: Arc::clone(file), module: Arc::clone(module) });
    convert(parsed.root_element(), &document, 0)
}

fn syntax_error(file: &Arc<SourceFile>, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    let place = error.pos();
    let offset = match error {
        UnclosedRootNode | UnexpectedEndOfStream => file.text().trim_end().len().saturating_sub(1),
        DtdDetected => file.text().find("<!DOCTYPE").unwrap_or(0),
        _ => file.offset(Position { line: place.row as usize, column: place.col as usize }),
    };
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    let help = match error {
        DtdDetected => "remove the DOCTYPE: entity declarations are not read",
        _ => "fix the XML; until then, what this file defines is missing",
    };
    Diagnostic::error("invalid_xml", file.span(offset..offset + 1), format!("this XML cannot be parsed: {cause}"))
        .help(help)
}

fn convert(node: Node, document: &Arc<Document>, depth: usize) -> Result<Arc<Element>, Diagnostic> {
    let source = document.file.text();
    let (start, name) = (node.range().start, node.tag_name().name());
    let tag_start = name.as_ptr().addr() - source.as_ptr().addr();
    let tag = Extent::of(tag_start..tag_start + name.len());
    if depth > MAX_NESTING {
        let message = format!("this XML is nested more than {MAX_NESTING} levels deep");
        return Err(Diagnostic::error("xml_too_deep", document.file.span(tag.range()), message).help("flatten it"));
    }
    let attributes: Vec<Entry> = node.attributes().map(|attribute| entry(&attribute)).collect();
    let head = Extent(start as u32, attributes.last().map_or(tag.1, |last| last.value.1 + 1));
    let mut children = Vec::new();
    let mut text = String::new();
    for child in node.children() {
        if child.is_element() {
            children.push(convert(child, document, depth + 1)?);
        } else if let Some(part) = child.text().filter(|part| child.is_text() && !part.trim_ascii_start().is_empty()) {
            text.push_str(part);
        }
    }
    let text = (!text.is_empty()).then(|| Box::new((text.trim().into(), Extent(head.1, node.range().end as u32))));
    Ok(Arc::new(Element { document: Arc::clone(document), tag, head, attributes, text, children }))
}

fn entry(attribute: &roxmltree::Attribute) -> Entry {
    let rare = match attribute.value_storage() {
        StringStorage::Borrowed(_) => None,
        owned => Some(Box::new(Rare { decoded: Some(owned.as_str().into()), document: None })),
    };
    Entry { name: Extent::of(attribute.range_qname()), value: Extent::of(attribute.range_value()), rare }
}

impl<'a> Attribute<'a> {
    pub(crate) fn name(self) -> &'a str {
        &self.document.file.text()[self.entry.name.range()]
    }

    pub(crate) fn value(self) -> &'a str {
        let decoded = self.entry.rare.as_ref().and_then(|rare| rare.decoded.as_deref());
        decoded.unwrap_or_else(|| &self.document.file.text()[self.entry.value.range()])
    }

    pub(crate) fn span(self) -> Span {
        self.document.file.span(self.entry.value.range())
    }

    fn foreign(self) -> Entry {
        let decoded = self.entry.rare.as_ref().and_then(|rare| rare.decoded.clone());
        Entry { rare: Some(Box::new(Rare { decoded, document: Some(Arc::clone(self.document)) })), ..*self.entry }
    }
}

impl Element {
    pub(crate) fn tag(&self) -> &str {
        &self.document.file.text()[self.tag.range()]
    }

    pub(crate) fn module(&self) -> &Arc<str> {
        &self.document.module
    }

    pub(crate) fn origin(&self) -> Origin {
        self.document.origin(self.head)
    }

    /// The place of an attribute's value, or else of the element.
    pub(crate) fn origin_of(&self, name: &str) -> Origin {
        self.attribute(name).map_or_else(|| self.origin(), |found| found.document.origin(found.entry.value))
    }

    pub(crate) fn span_of(&self, name: &str) -> Span {
        self.origin_of(name).span
    }

    /// Whether both come from the same tag of the same file, whatever extensions did to them since.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.tag == other.tag && Arc::ptr_eq(&self.document, &other.document)
    }

    fn resolve<'a>(&'a self, entry: &'a Entry) -> Attribute<'a> {
        let foreign = entry.rare.as_ref().and_then(|rare| rare.document.as_ref());
        Attribute { entry, document: foreign.unwrap_or(&self.document) }
    }

    pub(crate) fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        self.attributes.iter().map(|entry| self.resolve(entry))
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<Attribute<'_>> {
        let same_length = self.attributes.iter().filter(|entry| entry.name.range().len() == name.len());
        same_length.map(|entry| self.resolve(entry)).find(|attribute| attribute.name() == name)
    }

    /// An attribute's value, exactly.
    pub(crate) fn raw(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(Attribute::value)
    }

    /// An attribute's value, trimmed, unless that leaves nothing.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).map(str::trim_ascii).filter(|value| !value.is_empty())
    }

    pub(crate) fn string(&self, name: &str) -> Option<String> {
        self.get(name).map(str::to_owned)
    }

    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(is_true)
    }

    pub(crate) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    /// The parts of a comma-separated attribute.
    pub(crate) fn list(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.get(name).into_iter().flat_map(|list| list.split(',')).map(str::trim).filter(|part| !part.is_empty())
    }

    pub(crate) fn chain(&self, name: &str) -> Option<Chain> {
        let attribute = self.attribute(name)?;
        Some(Chain::parse(attribute.value(), attribute.span())).filter(|chain| !chain.steps.is_empty())
    }

    /// An attribute read like an `if`.
    pub(crate) fn test(&self, name: &str) -> Option<Expression> {
        self.attribute(name).and_then(|attribute| Expression::test(attribute.value(), attribute.span()))
    }

    /// The text inside, trimmed, unless that leaves nothing.
    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_ref().map(|text| &*text.0)
    }

    pub(crate) fn text_span(&self) -> Span {
        let Some((text, extent)) = self.text.as_deref() else { return self.origin().span };
        self.document.file.span(extent.range()).narrow(text, 0..text.len())
    }

    pub(crate) fn children_named<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Arc<Element>> {
        self.children.iter().filter(move |child| child.tag() == tag)
    }

    /// Does what an extension's `<attribute name="…" value="…"/>` says. An empty value removes the attribute.
    pub(crate) fn apply_attribute(&mut self, operation: &Element) {
        let Some(name) = operation.attribute("name").filter(|name| name.entry.rare.is_none()) else { return };
        let known = self.attributes().position(|attribute| attribute.name() == name.value());
        if let Some(index) = known {
            self.attributes.remove(index);
        }
        let value = operation.attribute("value").filter(|value| !value.value().is_empty());
        self.attributes.extend(value.map(|value| Entry { name: name.entry.value, ..value.foreign() }));
    }

    /// Takes the attributes of `defaults` that this element does not state.
    pub(crate) fn inherit(&mut self, defaults: &Element) {
        let missing = defaults.attributes().filter(|attribute| self.attribute(attribute.name()).is_none());
        let missing: Vec<Entry> = missing.map(Attribute::foreign).collect();
        self.attributes.extend(missing);
    }
}

pub(crate) fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}

/// An empty element, as text. Control characters, which XML cannot hold, become spaces.
pub(crate) fn tag<'a>(name: &str, attributes: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let escape = |value: &str| {
        let printable =
            value.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        printable.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
    };
    let attributes: String =
        attributes.into_iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    format!("<{name}{attributes}/>")
}
