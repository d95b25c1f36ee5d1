//! A plain view of a script's logic: the part of the syntax tree that analyses outside this crate may rely on.

use std::ops::Range;

use crate::syntax::{Access, Binary, Kind, Literal, Node, Unary};

/// A double tells apart any two numbers of so many digits.
const EXACT_DIGITS: i64 = 15;

#[derive(Debug, Clone)]
pub struct Term {
    pub shape: Shape,
    /// The bytes of the script, without the parentheses around it.
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Null,
    Bool(bool),
    /// Groovy's Integer, which `in` and `contains` tell from every other kind of number.
    Integer(i32),
    Number(f64),
    Text(String),
    Name(String),
    List(Vec<Term>),
    /// `is_safe` for `?.`.
    Property {
        target: Box<Term>,
        name: String,
        is_safe: bool,
    },
    Call {
        target: Option<Box<Term>>,
        name: String,
        arguments: Vec<Term>,
        is_safe: bool,
    },
    Not(Box<Term>),
    Binary {
        operator: Operator,
        left: Box<Term>,
        right: Box<Term>,
    },
    Conditional {
        condition: Box<Term>,
        then: Box<Term>,
        otherwise: Box<Term>,
    },
    /// Anything else, with its parts.
    Other(Vec<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Elvis,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Term {
    /// In a script that assigns, a name may not mean the same thing twice, so the whole is [`Shape::Other`].
    pub(crate) fn of_script(root: &Node) -> Self {
        let term = Self::of(root);
        if assigns(root) { Self { range: term.range.clone(), shape: Shape::Other(vec![term]) } } else { term }
    }

    fn of(node: &Node) -> Self {
        let shape = known_shape(node).unwrap_or_else(|| {
            let mut parts = Vec::new();
            node.each_child(&mut |child| parts.push(Self::of(child)));
            Shape::Other(parts)
        });
        Self { shape, range: node.range.clone() }
    }

    /// This term, then every one inside it.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            pending.extend(term.parts().into_iter().rev());
            Some(term)
        })
    }

    fn parts(&self) -> Vec<&Self> {
        match &self.shape {
            Shape::List(parts) | Shape::Other(parts) => parts.iter().collect(),
            Shape::Property { target: part, .. } | Shape::Not(part) => vec![part],
            Shape::Call { target, arguments, .. } => target.as_deref().into_iter().chain(arguments).collect(),
            Shape::Binary { left, right, .. } => vec![left, right],
            Shape::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
            _ => Vec::new(),
        }
    }

    /// The names of `a.b?.c`, if it is no more than that.
    pub fn path(&self) -> Option<Vec<&str>> {
        match &self.shape {
            Shape::Name(name) => Some(vec![name]),
            Shape::Property { target, name, .. } => Some([target.path()?, vec![name]].concat()),
            _ => None,
        }
    }
}

fn assigns(node: &Node) -> bool {
    let mut found = matches!(node.kind, Kind::Assign { .. } | Kind::Increment { .. } | Kind::Declare { .. });
    node.each_child(&mut |child| found = found || assigns(child));
    found
}

pub(crate) fn has_effects(node: &Node) -> bool {
    const VERBS: [&str; 13] = [
        "set", "add", "remove", "clear", "put", "push", "pop", "retain", "save", "persist", "merge", "update", "delete",
    ];
    let is_verb = |name: &str| VERBS.contains(&name.split(char::is_uppercase).next().unwrap_or(name));
    let mut found = match &node.kind {
        Kind::Assign { target, .. } | Kind::Increment { target, .. } => !matches!(target.kind, Kind::Name(_)),
        Kind::Binary { operator: Binary::ShiftLeft, .. } => true,
        // A BigDecimal's `setScale` gives a new number.
        Kind::Call { name, .. } => is_verb(&name.text) && &*name.text != "setScale",
        _ => false,
    };
    node.each_child(&mut |child| found = found || has_effects(child));
    found
}

fn known_shape(node: &Node) -> Option<Shape> {
    let inner = |node: &Node| Box::new(Term::of(node));
    let each = |nodes: &[Node]| nodes.iter().map(Term::of).collect();
    Some(match &node.kind {
        Kind::Literal(literal) => literal_shape(literal)?,
        Kind::Name(name) => Shape::Name(name.to_string()),
        Kind::List(items) => Shape::List(each(items)),
        Kind::Property { target, name, access } if *access != Access::Spread => {
            Shape::Property { target: inner(target), name: name.text.to_string(), is_safe: *access == Access::Safe }
        }
        Kind::Call { target, name, arguments, access } if *access != Access::Spread => Shape::Call {
            target: target.as_deref().map(inner),
            name: name.text.to_string(),
            arguments: each(arguments),
            is_safe: *access == Access::Safe,
        },
        Kind::Unary { operator: Unary::Not, operand } => Shape::Not(inner(operand)),
        Kind::Binary { operator, left, right } => {
            Shape::Binary { operator: known_operator(*operator)?, left: inner(left), right: inner(right) }
        }
        Kind::Conditional { condition, then, otherwise: Some(otherwise) } => {
            Shape::Conditional { condition: inner(condition), then: inner(then), otherwise: inner(otherwise) }
        }
        _ => return None,
    })
}

fn literal_shape(literal: &Literal) -> Option<Shape> {
    let number = |number: f64| (number.abs() < 1e15).then_some(Shape::Number(number));
    match literal {
        Literal::Null => Some(Shape::Null),
        Literal::Bool(truth) => Some(Shape::Bool(*truth)),
        Literal::Int(whole) => Some(Shape::Integer(*whole)),
        Literal::Long(whole) => number(*whole as f64),
        Literal::Decimal(decimal) if decimal.precision() <= EXACT_DIGITS => number(decimal.to_f64()),
        Literal::Double(double) => number(*double),
        Literal::Str(text) => Some(Shape::Text(text.to_string())),
        Literal::Decimal(_) | Literal::BigInt(_) => None,
    }
}

fn known_operator(operator: Binary) -> Option<Operator> {
    Some(match operator {
        Binary::And => Operator::And,
        Binary::Or => Operator::Or,
        Binary::Elvis => Operator::Elvis,
        Binary::Equal => Operator::Equal,
        Binary::NotEqual => Operator::NotEqual,
        Binary::Identical => Operator::Identical,
        Binary::NotIdentical => Operator::NotIdentical,
        Binary::Less => Operator::Less,
        Binary::LessOrEqual => Operator::LessOrEqual,
        Binary::Greater => Operator::Greater,
        Binary::GreaterOrEqual => Operator::GreaterOrEqual,
        Binary::In => Operator::In,
        Binary::NotIn => Operator::NotIn,
        _ => return None,
    })
}
