//! A plain view of a filter's logic: the part of the syntax tree that analyses outside this crate may rely on.

use super::parser;
use super::syntax::{Expr, Parameter};
use crate::StoreError;

/// A path is the names after `self.`.
#[derive(Debug, Clone)]
pub enum Criterion {
    All(Vec<Criterion>),
    Any(Vec<Criterion>),
    Not(Box<Criterion>),
    /// The operator is written as in SQL.
    Compare(Vec<String>, &'static str, CriterionValue),
    In(Vec<String>, Vec<CriterionValue>),
    IsNull(Vec<String>),
    Other,
}

#[derive(Debug, Clone)]
pub enum CriterionValue {
    /// A number, a text without its quotes, `true`, `false`, or the name of an enum's constant.
    Literal(String),
    Parameter(String),
    Field(Vec<String>),
}

impl Criterion {
    pub fn parse(filter: &str) -> Result<Self, StoreError> {
        Ok(parser::filter(filter, &[])?.filter.as_ref().map_or(Self::All(Vec::new()), Self::of))
    }

    fn of(expr: &Expr) -> Self {
        Self::known(expr).unwrap_or(Self::Other)
    }

    fn known(expr: &Expr) -> Option<Self> {
        Some(match expr {
            Expr::All(parts) => Self::All(parts.iter().map(Self::of).collect()),
            Expr::Any(parts) => Self::Any(parts.iter().map(Self::of).collect()),
            Expr::Not(inner) => Self::Not(Box::new(Self::of(inner))),
            Expr::Compare(left, operator @ ("=" | "<>"), right) if field(left).is_none() => {
                Self::Compare(field(right)?, operator, value(left)?)
            }
            Expr::Compare(left, operator, right) => Self::Compare(field(left)?, operator, value(right)?),
            Expr::Between { value: tested, low, high } => Self::All(vec![
                Self::Compare(field(tested)?, ">=", value(low)?),
                Self::Compare(field(tested)?, "<=", value(high)?),
            ]),
            Expr::In(tested, choices) => Self::In(field(tested)?, choices.iter().map(value).collect::<Option<_>>()?),
            Expr::Is(tested, "NULL") => Self::IsNull(field(tested)?),
            // Unlike `= true`, it is false of a null.
            Expr::Is(tested, truth) => Self::All(vec![
                Self::Not(Box::new(Self::IsNull(field(tested)?))),
                Self::Compare(field(tested)?, "=", CriterionValue::Literal(truth.to_lowercase())),
            ]),
            _ => return None,
        })
    }
}

fn field(expr: &Expr) -> Option<Vec<String>> {
    let Expr::Path(path) = expr else { return None };
    path.split_first().filter(|(first, rest)| *first == "self" && !rest.is_empty()).map(|(_, rest)| rest.to_vec())
}

fn value(expr: &Expr) -> Option<CriterionValue> {
    Some(match expr {
        Expr::Boolean(truth) => CriterionValue::Literal(truth.to_string()),
        Expr::Number(text) | Expr::Text(text) => CriterionValue::Literal(text.clone()),
        Expr::Parameter(Parameter::Named(name)) => CriterionValue::Parameter(name.clone()),
        Expr::Path(path) => match (field(expr), &path[..]) {
            (Some(path), _) => CriterionValue::Field(path),
            (None, [.., class, constant]) if class.starts_with(char::is_uppercase) => {
                CriterionValue::Literal(constant.clone())
            }
            _ => return None,
        },
        _ => return None,
    })
}
