//! A guard, or the Groovy of an action, as a condition on the record and the inputs.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Application, Expression, ExpressionKind, Model};
use greenroom_script::{Dialect, Operator, Script, Shape, Term};
use serde_json::Value as Json;

use super::condition::{Comparison, Condition, Operand};
use super::opaque;
use super::subject::{Sort, Subject, Value};
use crate::{InputType, Procedure, Survey};

/// A test that is not understood is unknown, unless `need` has the very same.
pub(crate) fn guard(procedure: &Procedure, survey: &Survey, need: &Condition) -> Condition {
    let Some(text) = procedure.guard_text() else { return Condition::Always(true) };
    let repeated = need.subjects();
    let server = Server { text, repeated: Some(&repeated), ..Server::new(procedure, survey) };
    match Script::parse(Dialect::Groovy, text) {
        Ok(script) if script.has_effects() => Condition::Unknown("the guard changes what it reads".to_owned()),
        Ok(script) => server.truth(&script.term()),
        Err(_) => Condition::Unknown("the guard does not compile".to_owned()),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Server<'a> {
    procedure: &'a Procedure,
    pub application: &'a Application,
    pub model: &'a Model,
    text: &'a str,
    /// For a guard, the subjects that it is compared with. The application's own Groovy has none.
    repeated: Option<&'a [&'a Rc<Subject>]>,
}

/// The subjects that a `.` follows: reading on from a null one throws.
type Dereferenced = Vec<Rc<Subject>>;

impl<'a> Server<'a> {
    pub fn new(procedure: &'a Procedure, survey: &'a Survey) -> Self {
        Self { procedure, application: &survey.application, model: &survey.form.model, text: "", repeated: None }
    }

    /// An `if`, or the value of a `hidden` or a `readonly`.
    pub fn translate(&self, expression: &Expression) -> Condition {
        match (&expression.kind, expression.text.parse()) {
            (_, Ok(truth)) => Condition::Always(truth),
            (ExpressionKind::Script(code), _) if code.dialect == Dialect::Groovy => self.translate_text(&code.text),
            _ => Condition::Unknown(format!("`{}` is not Groovy, so a guard cannot repeat it", expression.text)),
        }
    }

    pub fn translate_text(&self, text: &str) -> Condition {
        match Script::parse(Dialect::Groovy, text) {
            Ok(script) if !script.has_effects() => Server { text, ..*self }.truth(&script.term()),
            _ => Condition::Unknown(format!("a guard cannot repeat `{text}`")),
        }
    }

    fn truth(&self, term: &Term) -> Condition {
        let is_choice = |term: &Term| matches!(term.shape, Shape::Conditional { .. });
        match &term.shape {
            Shape::Not(operand) => self.truth(operand).negated(),
            Shape::Binary { operator: Operator::And, left, right } => {
                Condition::all([self.truth(left), self.truth(right)])
            }
            Shape::Binary { operator: Operator::Or | Operator::Elvis, left, right } => {
                Condition::any([self.truth(left), self.truth(right)])
            }
            // The test is copied, so one inside another would double the size each time.
            Shape::Conditional { condition, then, otherwise } if !condition.descendants().any(is_choice) => {
                let test = self.truth(condition);
                let first = Condition::all([test.clone(), self.truth(then)]);
                Condition::any([first, Condition::all([test.negated(), self.truth(otherwise)])])
            }
            _ => self.guarded_test(term).or_else(|| self.opaque_test(term)).unwrap_or_else(|| {
                let part = self.text.get(term.range.clone()).unwrap_or(self.text);
                Condition::Unknown(match self.repeated {
                    Some(_) => format!("`{part}`, in the guard, is no simple comparison of a field"),
                    None => format!("`{part}` reads something that a guard does not see"),
                })
            }),
        }
    }

    fn opaque_test(&self, term: &Term) -> Option<Condition> {
        let view = self.application.action(&self.procedure.action).and_then(|action| action.as_view());
        let (subject, is_negated) = opaque::test(self.model, view, self.text, term)?;
        let is_wanted = self.repeated.is_none_or(|subjects| subjects.iter().any(|other| other.path == subject.path));
        is_wanted.then(|| Condition::Truth(Rc::new(subject), !is_negated))
    }

    fn guarded_test(&self, term: &Term) -> Option<Condition> {
        let mut dereferenced = Dereferenced::new();
        let test = self.test(term, &mut dereferenced)?;
        // An action that throws stops the run by itself.
        dereferenced.retain(|_| self.repeated.is_some());
        let checks = dereferenced.iter().map(|subject| Condition::any([Condition::is_set(subject), Condition::Throws]));
        Some(Condition::all(checks.chain([test])))
    }

    fn test(&self, term: &Term, dereferenced: &mut Dereferenced) -> Option<Condition> {
        if let Some(value) = plain_literal(&term.shape) {
            return Some(Condition::Always(value.is_truthy()));
        }
        match &term.shape {
            Shape::Binary { operator: operator @ (Operator::In | Operator::NotIn), left, right } => {
                Some(self.membership(right, left, dereferenced)?.negated_if(*operator == Operator::NotIn))
            }
            Shape::Binary { operator: Operator::Identical | Operator::NotIdentical, .. } => None,
            Shape::Binary { operator, left, right } => {
                let comparison = Comparison::of(*operator)?;
                let mirrored = |dereferenced| self.comparison(right, comparison.mirrored(), left, dereferenced);
                self.comparison(left, comparison, right, dereferenced).or_else(|| mirrored(dereferenced))
            }
            Shape::Call { target: Some(target), name, arguments, is_safe } if name != "size" => {
                match (name.as_str(), &arguments[..]) {
                    ("contains", [item]) => self.membership(target, item, dereferenced),
                    ("isEmpty", []) => {
                        let size = self.owner(target, *is_safe, dereferenced)?.size()?;
                        Some(Condition::equals(&size, Value::Number(0.0)))
                    }
                    _ => None,
                }
            }
            _ => self.subject(term, dereferenced).as_ref().map(Condition::truth),
        }
    }

    fn comparison(
        &self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
        dereferenced: &mut Dereferenced,
    ) -> Option<Condition> {
        let subject = self.subject(left, dereferenced)?;
        let operand = match self.literal(right, &subject) {
            Some(Value::Text(_)) if matches!(subject.sort, Sort::Enum(..)) && comparison.is_equality() => {
                return Some(Condition::Always(comparison == Comparison::NotEqual));
            }
            Some(value) if subject.accepts(&value) && (comparison.is_equality() || subject.is_number()) => {
                Operand::Value(value)
            }
            Some(_) => return None,
            None => {
                let other = self.subject(right, dereferenced)?;
                (subject.is_number() && other.is_number()).then_some(Operand::Subject(other))?
            }
        };
        Some(Condition::Compare(subject, comparison, operand))
    }

    /// Unlike `==`, it tells an Integer from a Long or a decimal of the same value.
    fn membership(&self, list: &Term, item: &Term, dereferenced: &mut Dereferenced) -> Option<Condition> {
        let Shape::List(items) = &list.shape else { return None };
        let subject = self.subject(item, dereferenced)?;
        let test = |item: &Term| match (self.literal(item, &subject)?, &subject.sort) {
            (Value::Text(_), Sort::Enum(..)) => Some(Condition::Always(false)),
            (Value::Number(_), Sort::Long | Sort::Decimal) => None,
            (Value::Number(_), _) if matches!(item.shape, Shape::Number(_)) => None,
            (value, _) => subject.accepts(&value).then(|| Condition::equals(&subject, value)),
        };
        items.iter().map(test).collect::<Option<Vec<_>>>().map(Condition::any)
    }

    /// A plain literal, a constant of the subject's own enum, or one of a repository.
    pub fn literal(&self, term: &Term, subject: &Subject) -> Option<Value> {
        let Shape::Property { target, name, .. } = &term.shape else { return plain_literal(&term.shape) };
        let repository = match &target.shape {
            Shape::Call { target: None, name, arguments, .. } if name == "__repo__" => {
                self.application.model(&arguments.first()?.path()?.join("."))?
            }
            _ => {
                let class = target.path()?.join(".");
                if let Sort::Enum(declared, spelt) = &subject.sort {
                    return [&declared.full_name, spelt].contains(&&class).then(|| Value::Constant(name.clone()));
                }
                self.application.repository(&class)?
            }
        };
        let constant = repository.constant(name)?;
        match (constant.value.as_ref()?, constant.java_type.as_str()) {
            (Json::String(text), "String") => Some(Value::Text(text.clone())),
            (Json::Number(number), "int" | "Integer") => number.as_f64().map(Value::Number),
            _ => None,
        }
    }

    fn subject(&self, term: &Term, dereferenced: &mut Dereferenced) -> Option<Rc<Subject>> {
        match &term.shape {
            Shape::Name(name) if name != "inputs" => {
                Subject::root(self.application, self.model, name, self.procedure.new)
            }
            Shape::Property { target, name, .. } if target.path().is_some_and(|path| path == ["inputs"]) => {
                self.input(name)
            }
            Shape::Property { target, name, is_safe } => {
                self.owner(target, *is_safe, dereferenced)?.child(self.application, name)
            }
            Shape::Call { target: Some(target), name, arguments, is_safe }
                if name == "size" && arguments.is_empty() =>
            {
                self.owner(target, *is_safe, dereferenced)?.size()
            }
            _ => None,
        }
    }

    fn owner(&self, term: &Term, is_safe: bool, dereferenced: &mut Dereferenced) -> Option<Rc<Subject>> {
        let owner = self.subject(term, dereferenced)?;
        dereferenced.extend((!is_safe).then(|| Rc::clone(&owner)));
        Some(owner)
    }

    fn input(&self, name: &str) -> Option<Rc<Subject>> {
        let input = self.procedure.input(name)?;
        let sort = match input.kind {
            InputType::String => Sort::Text,
            InputType::Integer => Sort::Long,
            InputType::Decimal => Sort::Decimal,
            InputType::Boolean => Sort::Boolean,
            InputType::Date | InputType::DateTime => Sort::Other,
            InputType::Reference => Sort::Reference(Arc::clone(self.application.model(input.model.as_deref()?)?)),
        };
        Some(Rc::new(Subject { nullable: !input.required, ..Subject::new(format!("inputs.{name}"), sort) }))
    }
}

pub(super) fn plain_literal(shape: &Shape) -> Option<Value> {
    Some(match shape {
        Shape::Null => Value::Null,
        Shape::Bool(truth) => Value::Bool(*truth),
        Shape::Integer(whole) => Value::Number((*whole).into()),
        Shape::Number(number) => Value::Number(*number),
        Shape::Text(text) => Value::Text(text.clone()),
        _ => return None,
    })
}
