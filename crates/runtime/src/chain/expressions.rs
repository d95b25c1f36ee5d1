//! An action's expressions, among them `action:`, which runs another action for its result.

use crate::{Evaluated, Failure};
use greenroom_application::{Action, ActionKind, Expression, ExpressionKind};
use greenroom_backend::{Locate, Row, RowKind};
use greenroom_script::Value;

use super::Result;
use super::{Found, Runner};

impl<'a> Runner<'_, 'a> {
    /// None when what gives the value was skipped.
    pub(super) fn evaluate(&mut self, expression: &Expression, row: Row) -> Result<Option<Value>> {
        match self.request.evaluate(&self.context, expression).at(&expression.span)? {
            Evaluated::Value(value) => Ok(Some(value)),
            Evaluated::Skipped => Ok(None),
            Evaluated::Action(name) => {
                let row = self.log.begin(Some(row), RowKind::Action, name.clone(), Some(expression.span.location()));
                self.within(&name, row, |runner| runner.result_of(&name, row))
            }
        }
    }

    pub(super) fn is_true(&mut self, expression: &Expression, row: Row) -> Result<bool> {
        Ok(self.evaluate(expression, row)?.is_some_and(|value| value.is_truthy()))
    }

    /// Tests an `if`, and notes how it came out. Without one, it holds.
    pub(super) fn holds(&mut self, condition: Option<&Expression>, subject: &str, row: Row) -> Result<bool> {
        let Some(condition) = condition else { return Ok(true) };
        let holds = self.is_true(condition, row)?;
        self.log.condition(row, subject, &condition.text, holds);
        Ok(holds)
    }

    /// A message, a title or a domain, with its templates filled.
    pub(super) fn text(&mut self, template: &Expression, row: Row) -> Result<String> {
        let text = match &template.kind {
            ExpressionKind::Script(code) => self.request.interpolate(&self.context, code).at(&template.span)?,
            _ => self
                .evaluate(template, row)?
                .filter(|value| !value.is_null())
                .map(|value| value.to_string())
                .unwrap_or_default(),
        };
        Ok(self.request.without_hidden_words(text, &template.text))
    }

    fn result_of(&mut self, name: &str, row: Row) -> Result<Option<Value>> {
        match self.find(name, row)? {
            None if self.log.skipped.contains(name) => Ok(None),
            None => Ok(Some(Value::Null)),
            Some(Found::StandIn) => self.result_of_stand_in(name),
            Some(Found::Action(action)) => self.result_of_action(action, row).at(&action.origin.span),
        }
    }

    fn result_of_stand_in(&self, name: &str) -> Result<Option<Value>> {
        Ok(self.request.stand_in_for_action(&self.context, name)?.map(|response| Value::from_json(&response.result)))
    }

    fn result_of_action(&mut self, action: &'a Action, row: Row) -> Result<Option<Value>> {
        match &action.kind {
            ActionKind::Record(record) => self.record_as_value(action, record, row).map(Some),
            ActionKind::Method(method) if self.holds(method.condition.as_ref(), "", row)? => {
                let kind = ExpressionKind::Call(method.call.clone());
                self.evaluate(&Expression { text: method.call.key(), kind, span: method.call.span.clone() }, row)
            }
            ActionKind::Method(_) => Ok(Some(Value::Null)),
            ActionKind::Other(_) => self.result_of_stand_in(&action.name),
            _ => {
                let message = format!("`action:` reads the raw result of an {}", action.tag());
                Err(Failure::Unsupported { message, offer: None }.into())
            }
        }
    }
}
