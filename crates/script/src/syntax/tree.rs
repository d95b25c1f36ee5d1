//! The tree that every dialect parses to. A statement is a node like any other, since in Groovy each has a value.

use std::ops::Range;
use std::sync::Arc;

use crate::{BigInt, Decimal};

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub kind: Kind,
    pub range: Range<usize>,
    /// The longest way down from here. The parser bounds it, so walking a tree cannot overflow the stack.
    pub height: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub text: Arc<str>,
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    Literal(Literal),
    Name(Arc<str>),
    Interpolated(Vec<Node>),
    List(Vec<Node>),
    /// `*:other` has no key.
    Map(Vec<(Option<Node>, Node)>),
    /// `*items`, in a list or among arguments.
    Spread(Box<Node>),
    Property {
        target: Box<Node>,
        name: Word,
        access: Access,
    },
    Index {
        target: Box<Node>,
        index: Box<Node>,
        access: Access,
    },
    Call {
        target: Option<Box<Node>>,
        name: Word,
        arguments: Vec<Node>,
        access: Access,
    },
    /// `target::name` and `target.&name`.
    MethodPointer {
        target: Box<Node>,
        name: Word,
    },
    /// The client's `value | name:argument`.
    Filter {
        value: Box<Node>,
        name: Word,
        arguments: Vec<Node>,
    },
    New {
        class: Word,
        arguments: Vec<Node>,
    },
    Unary {
        operator: Unary,
        operand: Box<Node>,
    },
    Binary {
        operator: Binary,
        left: Box<Node>,
        right: Box<Node>,
    },
    /// `if`, and `? :`.
    Conditional {
        condition: Box<Node>,
        then: Box<Node>,
        otherwise: Option<Box<Node>>,
    },
    /// `value as Class` converts more than `(Class) value` does.
    Cast {
        value: Box<Node>,
        class: Word,
        converting: bool,
    },
    InstanceOf {
        value: Box<Node>,
        class: Word,
    },
    Assign {
        target: Box<Node>,
        operator: Option<Binary>,
        value: Box<Node>,
    },
    Increment {
        target: Box<Node>,
        method: &'static str,
        prefix: bool,
    },
    Closure(Arc<Function>),
    Block(Vec<Node>),
    /// Statements that declare into the block around them.
    Sequence(Vec<Node>),
    Declare {
        name: Arc<str>,
        class: Option<Word>,
        value: Option<Box<Node>>,
    },
    ForEach {
        name: Arc<str>,
        items: Box<Node>,
        body: Box<Node>,
    },
    Loop {
        condition: Option<Box<Node>>,
        update: Vec<Node>,
        body: Box<Node>,
        test_first: bool,
    },
    Switch {
        subject: Box<Node>,
        cases: Vec<Case>,
    },
    Try {
        body: Box<Node>,
        catches: Vec<Catch>,
        finally: Option<Box<Node>>,
    },
    Return(Option<Box<Node>>),
    Throw(Box<Node>),
    Break,
    Continue,
    /// A wildcard import has no alias, and names the package.
    Import {
        name: Arc<str>,
        alias: Option<Arc<str>>,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    Int(i32),
    Long(i64),
    BigInt(BigInt),
    Decimal(Decimal),
    Double(f64),
    Str(Arc<str>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Plain,
    /// `?.`
    Safe,
    /// `*.`
    Spread,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Not,
    Minus,
    Plus,
    /// `~`, which also makes a pattern of a string.
    Complement,
    /// EL's `empty`.
    Empty,
    /// JavaScript's `typeof`.
    TypeOf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Compare,
    In,
    NotIn,
    Find,
    Match,
    Range {
        open_start: bool,
        open_end: bool,
    },
    And,
    Or,
    Elvis,
    /// JavaScript's `??`.
    Coalesce,
    /// EL's `+=`.
    Concatenate,
}

#[derive(Debug)]
pub(crate) struct Function {
    /// `None` where the only one is `it`.
    pub parameters: Option<Vec<Parameter>>,
    pub body: Node,
    /// Every name that the body uses: the variables to capture.
    pub names: Vec<Arc<str>>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: Arc<str>,
    pub default: Option<Node>,
}

#[derive(Debug, Clone)]
pub(crate) struct Case {
    /// Empty for `default`.
    pub labels: Vec<Node>,
    pub body: Vec<Node>,
}

#[derive(Debug, Clone)]
pub(crate) struct Catch {
    pub classes: Vec<Word>,
    pub name: Arc<str>,
    pub body: Node,
}

impl Function {
    pub(crate) fn new(parameters: Option<Vec<Parameter>>, body: Node) -> Self {
        fn gather(node: &Node, names: &mut Vec<Arc<str>>) {
            match &node.kind {
                Kind::Name(name) | Kind::Call { target: None, name: Word { text: name, .. }, .. } => {
                    names.push(name.clone());
                }
                Kind::Closure(inner) => return names.extend(inner.names.iter().cloned()),
                _ => {}
            }
            node.each_child(&mut |child| gather(child, names));
        }
        let mut names = Vec::new();
        gather(&body, &mut names);
        names.sort();
        names.dedup();
        Self { parameters, body, names }
    }
}

impl Node {
    pub(crate) fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        match &self.kind {
            Kind::Literal(_) | Kind::Name(_) | Kind::Break | Kind::Continue | Kind::Import { .. } => {}
            Kind::Interpolated(nodes)
            | Kind::List(nodes)
            | Kind::Block(nodes)
            | Kind::Sequence(nodes)
            | Kind::New { arguments: nodes, .. } => nodes.iter().for_each(visit),
            Kind::Map(entries) => entries.iter().flat_map(|(key, value)| key.iter().chain([value])).for_each(visit),
            Kind::Spread(node)
            | Kind::Throw(node)
            | Kind::Property { target: node, .. }
            | Kind::MethodPointer { target: node, .. }
            | Kind::Unary { operand: node, .. }
            | Kind::Cast { value: node, .. }
            | Kind::InstanceOf { value: node, .. }
            | Kind::Increment { target: node, .. } => visit(node),
            Kind::Index { target: first, index: second, .. }
            | Kind::Binary { left: first, right: second, .. }
            | Kind::Assign { target: first, value: second, .. }
            | Kind::ForEach { items: first, body: second, .. } => [&**first, second].into_iter().for_each(visit),
            Kind::Call { target, arguments, .. } => target.as_deref().into_iter().chain(arguments).for_each(visit),
            Kind::Filter { value, arguments, .. } => [&**value].into_iter().chain(arguments).for_each(visit),
            Kind::Conditional { condition, then, otherwise } => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).for_each(visit);
            }
            Kind::Closure(function) => {
                let defaults = function.parameters.iter().flatten().flat_map(|parameter| &parameter.default);
                defaults.chain([&function.body]).for_each(visit);
            }
            Kind::Declare { value, .. } | Kind::Return(value) => value.as_deref().into_iter().for_each(visit),
            Kind::Loop { condition, update, body, .. } => {
                condition.as_deref().into_iter().chain([&**body]).chain(update).for_each(visit);
            }
            Kind::Switch { subject, cases } => {
                visit(subject);
                cases.iter().flat_map(|case| case.labels.iter().chain(&case.body)).for_each(visit);
            }
            Kind::Try { body, catches, finally } => {
                let handlers = catches.iter().map(|catch| &catch.body);
                [&**body].into_iter().chain(handlers).chain(finally.as_deref()).for_each(visit);
            }
        }
    }
}
