//! The guard of a `new` procedure is first read before `onNew`, on a record that holds only the model's defaults.

use std::rc::Rc;

use greenroom_application::Field;

use super::condition::Condition;
use super::search::Example;
use super::subject::{Sort, Subject, Value};
use crate::{Procedure, Survey};

pub(super) struct BeforeNew<'a> {
    pub procedure: &'a Procedure,
    pub survey: &'a Survey,
}

impl BeforeNew<'_> {
    /// Whether it surely holds then, or does not depend on the record.
    pub fn allows(&self, condition: &Condition) -> bool {
        condition.subjects().iter().all(|subject| subject.fields().is_empty())
            || self.defaults(condition).decides(condition) == Some(true)
    }

    /// The values with which the guard cannot pass, if there are such.
    pub fn refutes(&self, guard: &Condition) -> Option<Example> {
        let defaults = self.defaults(guard);
        (!defaults.values.is_empty() && defaults.rules_out(guard)).then_some(defaults)
    }

    fn defaults(&self, condition: &Condition) -> Example {
        let mut example = Example::default();
        for mut subject in condition.subjects() {
            while let Some(parent) = &subject.parent {
                subject = parent;
            }
            if example.values.iter().all(|(known, _)| known.path != subject.path) {
                example.values.extend(self.default_of(subject).map(|value| (Rc::clone(subject), value)));
            }
        }
        example
    }

    /// The action-view's context fills in a field of its name.
    fn default_of(&self, subject: &Subject) -> Option<Value> {
        let field = self.survey.form.model.field(&subject.path)?;
        let view = self.survey.application.action(&self.procedure.action)?.as_view()?;
        let is_given = view.context.iter().any(|entry| entry.name == field.name);
        if is_given || field.computed.is_some() || field.formula.is_some() {
            return None;
        }
        declared_default(field, subject)
    }
}

fn declared_default(field: &Field, subject: &Subject) -> Option<Value> {
    Some(match (field.default.as_deref().filter(|_| !field.kind.is_relation()), &subject.sort) {
        (None, _) if subject.nullable => Value::Null,
        (None, Sort::Boolean) => Value::Bool(false),
        (None, _) => Value::Number(0.0),
        (Some(text), Sort::Boolean) => Value::Bool(text.parse().ok()?),
        (Some(text), Sort::Integer | Sort::Long | Sort::Decimal) => Value::Number(text.parse().ok()?),
        (Some(text), Sort::Text) => Value::Text(text.to_owned()),
        (Some(text), Sort::Enum(declared, _)) => Value::Constant(declared.item_for(text)?.name.clone()),
        (Some(_), _) => Value::Present,
    })
}
