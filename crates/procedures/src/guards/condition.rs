//! The logic that a guard and a client expression are both brought to. It has Groovy's meaning, and prints as Groovy.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use greenroom_script::Operator;

use super::subject::{Sort, Subject, Value};

#[derive(Debug, Clone)]
pub(crate) enum Condition {
    Always(bool),
    /// A guard that reaches this throws, and so refuses the run.
    Throws,
    /// It may be true or false. The text says why that is all that is known.
    Unknown(String),
    /// Read in order, until one settles it.
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Truth(Rc<Subject>, bool),
    Compare(Rc<Subject>, Comparison, Operand),
}

#[derive(Debug, Clone)]
pub(crate) enum Operand {
    Value(Value),
    Subject(Rc<Subject>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Condition {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false)
    }

    /// `neutral` is the constant that changes nothing: true for `&&`.
    fn joined(parts: impl IntoIterator<Item = Self>, neutral: bool) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        for part in parts {
            match (part, neutral) {
                (Self::Always(truth), _) if truth == neutral => {}
                (Self::Always(truth), _) if !kept.iter().any(Self::can_throw) => return Self::Always(truth),
                (Self::All(inner), true) | (Self::Any(inner), false) => kept.extend(inner),
                (part, _) => kept.push(part),
            }
        }
        match kept.len() {
            0 | 1 => kept.pop().unwrap_or(Self::Always(neutral)),
            _ if neutral => Self::All(kept),
            _ => Self::Any(kept),
        }
    }

    pub fn equals(subject: &Rc<Subject>, value: Value) -> Self {
        if value == Value::Null && !subject.can_be_null() {
            return Self::Always(false);
        }
        Self::Compare(Rc::clone(subject), Comparison::Equal, Operand::Value(value))
    }

    pub fn is_set(subject: &Rc<Subject>) -> Self {
        Self::equals(subject, Value::Null).negated()
    }

    /// Groovy's truth, by which an empty collection is false.
    pub fn truth(subject: &Rc<Subject>) -> Self {
        match subject.size() {
            Some(size) => Self::Compare(size, Comparison::Greater, Operand::Value(Value::Number(0.0))),
            None => Self::Truth(Rc::clone(subject), true),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Always(truth) => Self::Always(!truth),
            Self::Throws | Self::Unknown(_) => self,
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
            Self::Truth(subject, truth) => Self::Truth(subject, !truth),
            Self::Compare(subject, comparison, operand) => Self::Compare(subject, comparison.opposite(), operand),
        }
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self.negated() } else { self }
    }

    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn subjects(&self) -> Vec<&Rc<Subject>> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::subjects).collect(),
            Self::Compare(left, _, Operand::Subject(right)) => vec![left, right],
            Self::Compare(subject, ..) | Self::Truth(subject, _) => vec![subject],
            _ => Vec::new(),
        }
    }

    pub fn with_leaves(self, replace: &impl Fn(Self) -> Self) -> Self {
        match self {
            Self::All(parts) => Self::all(parts.into_iter().map(|part| part.with_leaves(replace))),
            Self::Any(parts) => Self::any(parts.into_iter().map(|part| part.with_leaves(replace))),
            leaf => replace(leaf),
        }
    }

    /// What it demands whatever its unknown parts turn out to be.
    pub fn known_part(self) -> Self {
        self.with_leaves(&|leaf| if matches!(leaf, Self::Unknown(_)) { Self::Always(true) } else { leaf })
    }

    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }

    /// Why a part of it is unknown, if any is.
    pub fn doubt(&self) -> Option<&str> {
        self.leaves().into_iter().find_map(|leaf| match leaf {
            Self::Unknown(reason) => Some(reason.as_str()),
            _ => None,
        })
    }

    fn can_throw(&self) -> bool {
        self.leaves().iter().any(|leaf| matches!(leaf, Self::Throws))
    }

    /// As Groovy that can stand beside `&&`.
    pub fn as_conjunct(&self) -> String {
        if matches!(self, Self::Any(_)) { format!("({self})") } else { self.to_string() }
    }
}

impl Comparison {
    pub fn of(operator: Operator) -> Option<Self> {
        Some(match operator {
            Operator::Equal | Operator::Identical => Self::Equal,
            Operator::NotEqual | Operator::NotIdentical => Self::NotEqual,
            Operator::Less => Self::Less,
            Operator::LessOrEqual => Self::LessOrEqual,
            Operator::Greater => Self::Greater,
            Operator::GreaterOrEqual => Self::GreaterOrEqual,
            _ => return None,
        })
    }

    pub fn of_sql(operator: &str) -> Option<Self> {
        let ordered = [Self::Less, Self::LessOrEqual, Self::Greater, Self::GreaterOrEqual];
        match operator {
            "=" => Some(Self::Equal),
            "<>" => Some(Self::NotEqual),
            _ => ordered.into_iter().find(|comparison| comparison.symbol() == operator),
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// Exact, since Groovy orders null too: below everything.
    fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    /// With its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
        }
    }

    /// Only numbers and null are ever put in order.
    pub fn holds(self, left: &Value, right: &Value) -> bool {
        let order = match (left, right) {
            (Value::Number(left), Value::Number(right)) => left.partial_cmp(right).unwrap_or(Ordering::Equal),
            _ if left == right => Ordering::Equal,
            (Value::Null, _) => Ordering::Less,
            _ => Ordering::Greater,
        };
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &[Self], word: &str| parts.iter().map(Self::as_conjunct).collect::<Vec<_>>().join(word);
        match self {
            Self::Always(truth) => write!(f, "{truth}"),
            Self::Throws | Self::Unknown(_) => f.write_str("…"),
            Self::All(parts) => f.write_str(&joined(parts, " && ")),
            Self::Any(parts) => f.write_str(&joined(parts, " || ")),
            Self::Truth(subject, false) if matches!(subject.sort, Sort::Opaque { is_bare: true, .. }) => {
                write!(f, "!({})", subject.path)
            }
            Self::Truth(subject, truth) => write!(f, "{}{}", if *truth { "" } else { "!" }, subject.path),
            Self::Compare(subject, comparison, operand) => {
                let right = match operand {
                    Operand::Subject(other) => other.path.clone(),
                    Operand::Value(value) => literal(subject, value),
                };
                write!(f, "{} {} {right}", subject.path, comparison.symbol())
            }
        }
    }
}

fn literal(subject: &Subject, value: &Value) -> String {
    match (value, &subject.sort) {
        (Value::Constant(name), Sort::Enum(_, class)) => format!("{class}.{name}"),
        (Value::Text(text), _) => {
            format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r"\n").replace('\r', r"\r"))
        }
        (Value::Number(number), _) => number.to_string(),
        (other, _) => other.to_json().to_string(),
    }
}
