//! Parses Java with tree-sitter, and turns its nodes into a typed tree.

mod declarations;
mod expressions;
mod literals;
mod statements;
mod tree;

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::{Node, Parser};

pub use tree::*;

/// A longer file is refused. The longest in Open Suite has 100 kB.
const MAX_LENGTH: usize = 8 << 20;
/// Deeper nesting is refused, so that no walk of the tree needs much stack.
const MAX_DEPTH: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    pub at: Position,
}

type Parsed<T> = Result<T, SyntaxError>;

/// Parses a whole file.
pub fn parse(text: &str) -> Parsed<Unit> {
    with_tree(text, Placement::Shifted { lines: 0, bytes: 0 }, |reader, root| reader.unit(root))
}

/// Parses the members of a class, written without the class around them. Positions are those in `text`.
pub fn parse_members(text: &str) -> Parsed<TypeDeclaration> {
    members(text, Placement::Shifted { lines: 0, bytes: -(WRAPPER.len() as i64) })
}

/// Parses members that no file holds, all of which are placed `at` what they were made from.
pub(crate) fn parse_generated(text: &str, at: Position) -> Parsed<TypeDeclaration> {
    members(text, Placement::Fixed(at))
}

/// Parses a text that starts at `first_line` of its file.
pub(crate) fn parse_from_line(text: &str, first_line: u32) -> Parsed<Unit> {
    let placement = Placement::Shifted { lines: first_line.saturating_sub(1), bytes: 0 };
    with_tree(text, placement, |reader, root| reader.unit(root))
}

const WRAPPER: &str = "class Members {";

fn members(text: &str, placement: Placement) -> Parsed<TypeDeclaration> {
    with_tree(&format!("{WRAPPER}{text}\n}}"), placement, |reader, root| match children(root).as_slice() {
        [class] => reader.type_declaration(*class),
        _ => Err(reader.error(root, "a brace closes more than was opened")),
    })
}

#[derive(Clone, Copy)]
enum Placement {
    Shifted { lines: u32, bytes: i64 },
    Fixed(Position),
}

fn with_tree<T>(text: &str, placement: Placement, read: impl FnOnce(&Reader, Node) -> Parsed<T>) -> Parsed<T> {
    let refusal = |message: &str| SyntaxError { message: message.to_owned(), at: Position { line: 1, offset: 0 } };
    if text.len() > MAX_LENGTH {
        return Err(refusal("the file is longer than 8 MB"));
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).map_err(|error| refusal(&error.to_string()))?;
    let tree = parser.parse(text, None).ok_or_else(|| refusal("the parser gave up"))?;
    let reader = Reader {
        text,
        placement,
        uses_lombok: text.contains("lombok."),
        names: RefCell::default(),
        local_classes: RefCell::default(),
        depth: Cell::new(0),
    };
    let root = tree.root_node();
    if root.has_error() { Err(reader.first_error(root)) } else { read(&reader, root) }
}

struct Reader<'t> {
    text: &'t str,
    placement: Placement,
    uses_lombok: bool,
    names: RefCell<FxHashSet<Name>>,
    /// How many of each name the class being read has so far.
    local_classes: RefCell<FxHashMap<Name, u32>>,
    depth: Cell<u32>,
}

/// The named children, without comments.
fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

fn child_of_kind<'n>(node: Node<'n>, kind: &str) -> Option<Node<'n>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

fn fields<'n>(node: Node<'n>, name: &str) -> Vec<Node<'n>> {
    node.children_by_field_name(name, &mut node.walk()).filter(|child| child.is_named() && !child.is_extra()).collect()
}

impl<'t> Reader<'t> {
    fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn intern(&self, text: &str) -> Name {
        let mut names = self.names.borrow_mut();
        if let Some(name) = names.get(text) {
            return name.clone();
        }
        let name = Name::from(text);
        names.insert(name.clone());
        name
    }

    fn name(&self, node: Node) -> Name {
        self.intern(self.text(node))
    }

    fn at(&self, node: Node) -> Position {
        match self.placement {
            Placement::Fixed(at) => at,
            Placement::Shifted { lines, .. } => {
                Position { line: node.start_position().row as u32 + 1 + lines, offset: self.span(node).start }
            }
        }
    }

    fn span(&self, node: Node) -> Range<u32> {
        match self.placement {
            Placement::Fixed(at) => at.offset..at.offset,
            Placement::Shifted { bytes, .. } => {
                let shift = |offset: usize| (offset as i64 + bytes).max(0) as u32;
                shift(node.start_byte())..shift(node.end_byte())
            }
        }
    }

    fn error(&self, node: Node, message: impl Into<String>) -> SyntaxError {
        SyntaxError { message: message.into(), at: self.at(node) }
    }

    fn unexpected(&self, node: Node) -> SyntaxError {
        let start: String = self.text(node).lines().next().unwrap_or_default().chars().take(40).collect();
        self.error(node, format!("`{}` is not expected here", start.trim()))
    }

    fn first_error(&self, mut node: Node) -> SyntaxError {
        while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
            node = child;
        }
        if node.is_missing() {
            self.error(node, format!("`{}` is missing", node.kind()))
        } else {
            self.unexpected(node)
        }
    }

    fn field<'n>(&self, node: Node<'n>, name: &str) -> Parsed<Node<'n>> {
        node.child_by_field_name(name).ok_or_else(|| self.unexpected(node))
    }

    fn first<'n>(&self, node: Node<'n>) -> Parsed<Node<'n>> {
        (0..node.named_child_count())
            .filter_map(|index| node.named_child(index as _))
            .find(|child| !child.is_extra())
            .ok_or_else(|| self.unexpected(node))
    }

    fn nested<T>(&self, node: Node, read: impl FnOnce() -> Parsed<T>) -> Parsed<T> {
        if self.depth.get() >= MAX_DEPTH {
            return Err(self.error(node, format!("the code is nested more than {MAX_DEPTH} deep")));
        }
        self.depth.set(self.depth.get() + 1);
        let result = crate::with_stack(read);
        self.depth.set(self.depth.get() - 1);
        result
    }
}
