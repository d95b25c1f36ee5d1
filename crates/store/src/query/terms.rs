//! Typed SQL expressions, and the adapting of constants to the fields that they meet.

use greenroom_application::{Enum, EnumItem, FieldKind, Model};
use greenroom_script::{EnumValue, Value};
use jiff::tz::TimeZone;
use rusqlite::types::{Value as SqlValue, ValueRef};
use serde_json::Value as Json;

use super::compiler::{Compiled, Compiler};
use super::syntax::{Expr, Parameter};
use super::{Cell, unsupported};
use crate::StoreError;
use crate::coercion::{decimal, text_of};
use crate::rows::id_of;

#[derive(Clone, Copy)]
pub(super) enum Type<'a> {
    Null,
    Boolean,
    Integer,
    /// Its digits as text, or an integer.
    Decimal,
    Text,
    Date,
    Time,
    DateTime,
    /// A date and time in UTC, without its `Z`, so that text sorts as time does.
    Instant,
    /// The value that a server's database would hold.
    Enum(&'a Enum),
    /// An id.
    Entity(&'a Model),
}

#[derive(Clone)]
pub(super) struct Term<'a> {
    pub(super) sql: String,
    pub(super) kind: Type<'a>,
}

impl<'a> Term<'a> {
    pub(super) fn new(sql: impl Into<String>, kind: Type<'a>) -> Self {
        Self { sql: sql.into(), kind }
    }

    /// SQL that compares and sorts as the value does.
    pub(super) fn comparable(&self) -> String {
        if matches!(self.kind, Type::Decimal) { format!("decimal_key({})", self.sql) } else { self.sql.clone() }
    }

    pub(super) fn widened(self, kind: Type<'a>) -> Self {
        match (self.kind, kind) {
            (Type::Date, Type::DateTime | Type::Instant) => Self::new(format!("({} || 'T00:00:00')", self.sql), kind),
            _ => Self { kind, ..self },
        }
    }
}

impl Type<'_> {
    pub(super) fn name(self) -> String {
        match self {
            Self::Null => "null",
            Self::Boolean => "true or false",
            Self::Integer => "a whole number",
            Self::Decimal => "a number",
            Self::Text => "text",
            Self::Date => "a date",
            Self::Time => "a time",
            Self::DateTime => "a date and time",
            Self::Instant => "a date and time with a zone",
            Self::Enum(declared) => return format!("a constant of {}", declared.name),
            Self::Entity(model) => return format!("a record of {}", model.name),
        }
        .to_owned()
    }

    pub(super) fn cell(self, value: ValueRef<'_>, zone: &TimeZone) -> Cell {
        let text = match value {
            ValueRef::Integer(number) => number.to_string(),
            ValueRef::Real(number) => number.to_string(),
            ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            ValueRef::Null | ValueRef::Blob(_) => return Cell::Value(Value::Null),
        };
        let typed = match (self, value) {
            (Self::Entity(model), ValueRef::Integer(id)) => return Cell::Record { model: model.full_name.clone(), id },
            (Self::Boolean, _) => Some(Value::Bool(text == "1")),
            (Self::Integer, ValueRef::Integer(number)) => Some(Value::Long(number)),
            (Self::Decimal, _) => text.parse().ok().map(Value::Decimal),
            (Self::Date, _) => text.parse().ok().map(Value::Date),
            (Self::Time, _) => text.parse().ok().map(Value::Time),
            (Self::DateTime, _) => text.parse().ok().map(Value::DateTime),
            (Self::Instant, _) => {
                format!("{text}Z").parse::<jiff::Timestamp>().ok().map(|at| at.to_zoned_datetime(zone.clone()).into())
            }
            (Self::Enum(declared), _) => declared.item_for(&text).map(|item| {
                let ordinal = declared.items.iter().position(|other| other.name == item.name).unwrap_or_default();
                EnumValue::new(declared.full_name.as_str(), item.name.as_str(), ordinal).into()
            }),
            _ => None,
        };
        Cell::Value(typed.unwrap_or_else(|| text.into()))
    }
}

pub(super) fn stored_constant(declared: &Enum, item: &EnumItem) -> SqlValue {
    let text = item.value.as_ref().unwrap_or(&item.name);
    text.parse().ok().filter(|_| declared.numeric).map_or_else(|| text.clone().into(), SqlValue::Integer)
}

impl<'a> Compiler<'a> {
    /// `expected` is what a constant is adapted to.
    pub(super) fn term(&mut self, expr: &Expr, expected: Option<Type<'a>>) -> Compiled<Term<'a>> {
        if let Some((value, natural)) = self.constant(expr)? {
            let kind = match (expected, natural) {
                (None | Some(Type::Null), _) => natural,
                (Some(Type::Integer), _)
                    if !value.is_null()
                        && self.adapted(&value, Type::Integer).is_err()
                        && decimal(&value).is_some() =>
                {
                    Type::Decimal
                }
                (Some(expected), _) => expected,
            };
            let value = self.adapted(&value, kind)?;
            return Ok(Term::new(self.bind(value), kind));
        }
        match expr {
            Expr::Path(path) => self.path(path),
            Expr::Arithmetic(left, operator, right) => self.arithmetic(left, operator, right),
            Expr::Call { name, distinct, arguments } => self.call(name, *distinct, arguments, expected),
            Expr::Case { branches, otherwise } => self.case(branches, otherwise, expected),
            Expr::Subquery(select) => {
                let (sql, kind) = self.single_column(select)?;
                Ok(Term::new(format!("(SELECT only_value(c0) FROM ({sql}))"), kind))
            }
            _ => Ok(Term::new(self.condition(expr)?, Type::Boolean)),
        }
    }

    /// A literal or a parameter, with the type that it has when it meets no field.
    fn constant(&self, expr: &Expr) -> Compiled<Option<(Json, Type<'a>)>> {
        let value = match expr {
            Expr::Null => Json::Null,
            Expr::Boolean(truth) => (*truth).into(),
            Expr::Text(text) => text.as_str().into(),
            Expr::Number(digits) => match digits.parse::<i64>() {
                Ok(number) => number.into(),
                Err(_) => return Ok(Some((digits.as_str().into(), Type::Decimal))),
            },
            Expr::Parameter(parameter) => self.parameter(parameter)?.clone(),
            _ => return Ok(None),
        };
        let kind = match &value {
            Json::Null => Type::Null,
            Json::Bool(_) => Type::Boolean,
            Json::Number(number) if !number.is_i64() => Type::Decimal,
            Json::Number(_) | Json::Object(_) => Type::Integer,
            Json::String(_) | Json::Array(_) => Type::Text,
        };
        Ok(Some((value, kind)))
    }

    pub(super) fn parameter(&self, parameter: &Parameter) -> Compiled<&'a Json> {
        let (value, name) = match parameter {
            Parameter::Named(name) => (self.parameters.named.get(name), format!(":{name}")),
            Parameter::Position(position) => {
                (self.parameters.positional.get(position.wrapping_sub(1)), format!("?{position}"))
            }
        };
        value.ok_or_else(|| StoreError::Query(format!("the parameter {name} has no value")))
    }

    /// A subquery of the values of literals and parameters, where a list gives all its items.
    pub(super) fn constant_list(&mut self, constants: &[Expr], kind: Type<'a>) -> Compiled<String> {
        let values = self.constant_values(constants, kind)?;
        Ok(self.listed(values, kind))
    }

    pub(super) fn constant_values(&self, constants: &[Expr], kind: Type<'a>) -> Compiled<Vec<Json>> {
        let mut values = Vec::new();
        for constant in constants {
            let items = match self.constant(constant)? {
                Some((Json::Array(items), _)) => items,
                other => Vec::from_iter(other.map(|(value, _)| value)),
            };
            for item in items {
                values.push(match self.adapted(&item, kind)? {
                    SqlValue::Integer(number) => number.into(),
                    SqlValue::Text(text) => text.into(),
                    _ => Json::Null,
                });
            }
        }
        Ok(values)
    }

    pub(super) fn listed(&mut self, values: Vec<Json>, kind: Type<'a>) -> String {
        let list = self.bind(Json::Array(values).to_string());
        format!("SELECT {} FROM json_each({list}) v", Term::new("v.value", kind).comparable())
    }

    fn adapted(&self, value: &Json, kind: Type<'a>) -> Compiled<SqlValue> {
        let text = text_of(value);
        let temporal = |kind, zoned| self.records.coercion().temporal(kind, zoned, text.trim());
        let adapted = match (kind, value) {
            (_, Json::Null) | (Type::Null, _) => Some(SqlValue::Null),
            (_, Json::Array(items)) => match items.as_slice() {
                [only] => return self.adapted(only, kind),
                _ => None,
            },
            // A record that is not saved yet equals none.
            (Type::Integer | Type::Entity(_), Json::Object(_)) => Some(id_of(value).into()),
            (_, Json::Object(_)) => None,
            (Type::Text, _) => Some(text.clone().into()),
            _ if text.trim().is_empty() => Some(SqlValue::Null),
            (Type::Boolean, _) => text.to_ascii_lowercase().parse::<bool>().ok().map(SqlValue::from),
            (Type::Integer | Type::Entity(_), _) => text.trim().parse::<i64>().ok().map(SqlValue::from),
            (Type::Decimal, _) => decimal(value).map(|number| number.to_plain_string().into()),
            (Type::Date, _) => temporal(FieldKind::Date, false).map(SqlValue::from),
            (Type::Time, _) => temporal(FieldKind::Time, false).map(SqlValue::from),
            (Type::DateTime, _) => temporal(FieldKind::DateTime, false).map(SqlValue::from),
            (Type::Instant, _) => {
                temporal(FieldKind::DateTime, true).map(|at| at.trim_end_matches('Z').to_owned().into())
            }
            (Type::Enum(declared), _) => declared.item_for(&text).map(|item| stored_constant(declared, item)),
        };
        adapted.ok_or_else(|| StoreError::Query(format!("the query has `{text}` where it needs {}", kind.name())))
    }

    /// Expressions that meet, brought to one type. The fields among them decide, and constants adapt.
    pub(super) fn unified(&mut self, exprs: &[&Expr], expected: Option<Type<'a>>) -> Compiled<Vec<Term<'a>>> {
        let mut by_priority: Vec<_> = exprs.iter().enumerate().collect();
        by_priority.sort_by_key(|(_, expr)| match expr {
            Expr::Null | Expr::Parameter(_) | Expr::Text(_) => 3,
            Expr::Boolean(_) | Expr::Number(_) => 2,
            Expr::Call { arguments, .. } if arguments.is_empty() => 1,
            _ => 0,
        });
        let mut kind = None;
        let mut terms = Vec::new();
        for (position, expr) in by_priority {
            let term = self.term(expr, kind.or(expected))?;
            kind = Some(kind.map_or(Ok(term.kind), |kind| self.common(kind, term.kind))?);
            terms.push((position, term));
        }
        terms.sort_by_key(|(position, _)| *position);
        Ok(terms.into_iter().map(|(_, term)| term.widened(kind.unwrap_or(Type::Null))).collect())
    }

    pub(super) fn common(&self, one: Type<'a>, other: Type<'a>) -> Compiled<Type<'a>> {
        let in_utc = self.records.now.time_zone().to_fixed_offset().is_ok_and(|offset| offset.is_zero());
        let wider = |narrow: Type<'a>, wide: Type<'a>| match (narrow, wide) {
            (Type::Entity(one), Type::Entity(other)) => one.root == other.root,
            (Type::Null, _)
            | (Type::Integer, Type::Decimal | Type::Entity(_) | Type::Enum(_))
            | (Type::Text, Type::Enum(_))
            | (Type::Date, Type::DateTime) => true,
            (Type::Date | Type::DateTime, Type::Instant) => in_utc,
            _ => std::mem::discriminant(&narrow) == std::mem::discriminant(&wide),
        };
        let widest = [(other, one), (one, other)].into_iter().find(|(narrow, wide)| wider(*narrow, *wide));
        widest
            .map(|(_, wide)| wide)
            .ok_or_else(|| unsupported(format_args!("{} set against {}", one.name(), other.name())))
    }
}
