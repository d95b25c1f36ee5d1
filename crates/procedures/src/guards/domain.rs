//! An action-view's domain as a condition. A user reaches only the records that it lists, and a run reaches any.

use std::rc::Rc;

use greenroom_application::{Expression, ExpressionKind, ViewAction};
use greenroom_script::{Shape, Term};
use greenroom_store::{Criterion, CriterionValue};

use super::condition::{Comparison, Condition, Operand};
use super::server::Server;
use super::subject::{Sort, Subject, Value};

pub(super) struct Domain<'a> {
    pub server: Server<'a>,
    pub view: &'a ViewAction,
}

impl Domain<'_> {
    pub fn translate(&self, domain: &Expression) -> Condition {
        match (&domain.kind, Criterion::parse(&domain.text)) {
            (ExpressionKind::Literal, Ok(criterion)) => self.is(&criterion, true),
            _ => Condition::Unknown("the action-view's domain is computed, or cannot be parsed".to_owned()),
        }
    }

    /// When SQL finds the criterion to be `truth`. One that meets a null is neither true nor false.
    fn is(&self, criterion: &Criterion, truth: bool) -> Condition {
        let found = match criterion {
            Criterion::Not(inner) => Some(self.is(inner, !truth)),
            Criterion::All(parts) | Criterion::Any(parts) => {
                let parts = parts.iter().map(|part| self.is(part, truth));
                Some(if matches!(criterion, Criterion::All(_)) == truth {
                    Condition::all(parts)
                } else {
                    Condition::any(parts)
                })
            }
            Criterion::IsNull(path) => self.subject(path).map(|subject| Condition::is_set(&subject).negated_if(truth)),
            Criterion::Compare(path, order, value) => self.subject(path).and_then(|subject| {
                let test = self.comparison(&subject, Comparison::of_sql(order)?, value)?;
                Some(on_value(&subject, test.negated_if(!truth)))
            }),
            Criterion::In(path, values) => self.subject(path).and_then(|subject| {
                let tests = values.iter().map(|value| self.membership(&subject, value)).collect::<Option<Vec<_>>>()?;
                Some(on_value(&subject, Condition::any(tests).negated_if(!truth)))
            }),
            Criterion::Other => None,
        };
        found.unwrap_or_else(|| {
            Condition::Unknown("a part of the action-view's domain is no simple comparison".to_owned())
        })
    }

    fn subject(&self, path: &[String]) -> Option<Rc<Subject>> {
        let (application, (first, rest)) = (self.server.application, path.split_first()?);
        let root = Subject::root(application, self.server.model, first, false)?;
        let subject = rest.iter().try_fold(root, |owner, name| owner.child(application, name))?;
        (!matches!(subject.sort, Sort::Collection)).then_some(subject)
    }

    fn comparison(&self, subject: &Rc<Subject>, comparison: Comparison, value: &CriterionValue) -> Option<Condition> {
        if !comparison.is_equality() && !subject.is_number() {
            return None;
        }
        let operand = match value {
            CriterionValue::Literal(text) => Operand::Value(coerced(subject, text)?),
            CriterionValue::Field(path) => Operand::Subject(
                self.subject(path).filter(|other| subject.is_number() && other.is_number() && !other.can_be_null())?,
            ),
            CriterionValue::Parameter(name) => match self.constant(subject, name) {
                Some(value) => Operand::Value(value),
                None if comparison.is_equality() => {
                    return Some(self.equals_parameter(subject, name)?.negated_if(comparison == Comparison::NotEqual));
                }
                None => return None,
            },
        };
        Some(Condition::Compare(Rc::clone(subject), comparison, operand))
    }

    fn membership(&self, subject: &Rc<Subject>, value: &CriterionValue) -> Option<Condition> {
        let CriterionValue::Parameter(name) = value else { return self.comparison(subject, Comparison::Equal, value) };
        let ExpressionKind::Script(code) = &self.context(name)?.kind else { return None };
        let term = code.script().ok()?.term();
        let items = if let Shape::List(items) = &term.shape { items } else { std::slice::from_ref(&term) };
        let test = |item| Some(Condition::equals(subject, self.written(subject, item)?));
        items.iter().map(test).collect::<Option<Vec<_>>>().map(Condition::any)
    }

    /// An entry with an `if`, or one of several, may not be the one that counts.
    fn context(&self, name: &str) -> Option<&Expression> {
        let mut entries = self.view.context.iter().filter(|entry| entry.name == name);
        entries.next().filter(|entry| entry.condition.is_none() && entries.next().is_none()).map(|entry| &entry.value)
    }

    fn constant(&self, subject: &Subject, name: &str) -> Option<Value> {
        let value = self.context(name)?;
        match &value.kind {
            ExpressionKind::Literal => coerced(subject, &value.text),
            ExpressionKind::Script(code) => self.written(subject, &code.script().ok()?.term()),
            _ => None,
        }
    }

    fn written(&self, subject: &Subject, term: &Term) -> Option<Value> {
        match self.server.literal(term, subject)? {
            Value::Text(text) => coerced(subject, &text),
            value => (value != Value::Null && subject.accepts(&value)).then_some(value),
        }
    }

    /// The guard reads the view's context too. A record is there as a map, and a date as text.
    fn equals_parameter(&self, subject: &Subject, name: &str) -> Option<Condition> {
        let is_script = matches!(self.context(name), Some(Expression { kind: ExpressionKind::Script(_), .. }));
        if (!is_script && name != "__user__") || self.server.model.field(name).is_some() {
            return None;
        }
        let path = &subject.path;
        let text = match subject.sort {
            Sort::Reference(_) if name == "__user__" => format!("{path} == {name}"),
            Sort::Reference(_) => format!("{path}?.id == {name}?.id"),
            Sort::Boolean | Sort::Integer | Sort::Long | Sort::Text => format!("{path} == {name}"),
            _ => return None,
        };
        Some(self.server.translate_text(&text))
    }
}

/// SQL's test is never true of a null, as Groovy's `!=` and `<` are.
fn on_value(subject: &Rc<Subject>, test: Condition) -> Condition {
    Condition::all([Condition::is_set(subject), test])
}

/// A database reads a literal as the type of its column.
fn coerced(subject: &Subject, text: &str) -> Option<Value> {
    match &subject.sort {
        Sort::Boolean => text.parse().ok().map(Value::Bool),
        Sort::Integer | Sort::Long | Sort::Decimal => {
            text.parse().ok().filter(|number: &f64| number.abs() < 1e15).map(Value::Number)
        }
        Sort::Text => Some(Value::Text(text.to_owned())),
        Sort::Enum(declared, _) => declared.item_for(text).map(|item| Value::Constant(item.name.clone())),
        _ => None,
    }
}
