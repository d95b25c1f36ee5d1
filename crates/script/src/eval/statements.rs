use std::sync::Arc;

use greenroom_values::Throwable;

use super::{Exit, Flow, Interpreter};
use crate::library::{casts, classes, comparison, iteration};
use crate::syntax::{Case, Catch, Kind, Node, Word};
use crate::{Error, Value};

impl Interpreter<'_> {
    pub(super) fn sequence(&mut self, statements: &[Node]) -> Flow {
        let mut last = Value::Null;
        for statement in statements {
            last = self.eval(statement)?;
        }
        Ok(last)
    }

    pub(super) fn test(&mut self, condition: &Node) -> Flow<bool> {
        let value = self.eval(condition)?;
        Ok(self.truth(&value)?)
    }

    pub(super) fn conditional(&mut self, condition: &Node, then: &Node, otherwise: Option<&Node>) -> Flow {
        let branch = if self.test(condition)? { Some(then) } else { otherwise };
        branch.map_or(Ok(Value::Null), |branch| self.scoped(|interpreter| interpreter.eval(branch)))
    }

    pub(super) fn declaration(&mut self, name: &Arc<str>, class: Option<&Word>, value: Option<&Node>) -> Flow {
        let value = value.map(|value| self.eval(value)).transpose()?;
        // A class that Greenroom does not know checks nothing, and the variable works all the same.
        let class = class.and_then(|class| self.class(class).ok());
        let value = match (value, &class) {
            (Some(value), Some(class)) => casts::cast(self, value, class, false)?,
            (None, Some(class)) => casts::initial_value(class),
            (value, None) => value.unwrap_or_default(),
        };
        self.declare(name, class, value.clone());
        Ok(value)
    }

    pub(super) fn for_each(&mut self, name: &Arc<str>, items: &Node, body: &Node) -> Flow {
        let items = self.eval(items)?;
        for item in iteration::items(self, &items)? {
            let round = self.scoped(|interpreter| {
                interpreter.declare(name, None, item);
                interpreter.eval(body)
            });
            if !goes_on(round)? {
                break;
            }
        }
        Ok(Value::Null)
    }

    pub(super) fn repeat(
        &mut self,
        condition: Option<&Node>,
        update: &[Node],
        body: &Node,
        mut must_test: bool,
    ) -> Flow {
        while !must_test || condition.map_or(Ok(true), |condition| self.test(condition))? {
            if !goes_on(self.scoped(|interpreter| interpreter.eval(body)))? {
                break;
            }
            self.sequence(update)?;
            must_test = true;
        }
        Ok(Value::Null)
    }

    pub(super) fn switch(&mut self, subject: &Node, cases: &[Case]) -> Flow {
        let subject = self.eval(subject)?;
        let first =
            self.matching_case(&subject, cases)?.or_else(|| cases.iter().position(|case| case.labels.is_empty()));
        let mut last = Value::Null;
        for statement in cases.iter().skip(first.unwrap_or(cases.len())).flat_map(|case| &case.body) {
            last = match self.eval(statement) {
                Err(Exit::Break) => break,
                other => other?,
            };
        }
        Ok(last)
    }

    fn matching_case(&mut self, subject: &Value, cases: &[Case]) -> Flow<Option<usize>> {
        for (index, case) in cases.iter().enumerate() {
            for label in &case.labels {
                // Java names an enum's constants without their class.
                let is_constant = matches!((subject, &label.kind), (Value::Enum(constant), Kind::Name(name)) if constant.name == *name);
                let label = self.eval(label)?;
                if is_constant || comparison::is_case(self, &label, subject)? {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn attempt(&mut self, body: &Node, catches: &[Catch], finally: Option<&Node>) -> Flow {
        let result = match self.eval(body) {
            Err(Exit::Failure(error)) => self.recover(error, catches),
            other => other,
        };
        // After something that Greenroom cannot do, nothing more may run as though it had.
        let is_stopped = matches!(&result, Err(Exit::Failure(error)) if !error.would_throw());
        if let Some(finally) = finally.filter(|_| !is_stopped) {
            self.eval(finally)?;
        }
        result
    }

    fn recover(&mut self, mut error: Error, catches: &[Catch]) -> Flow {
        let Some(exception) = error.exception(self.run) else { return Err(error.into()) };
        let is_named = |class: &Word| {
            classes::is_named(&exception, &class.text)
                || self.class(class).is_ok_and(|class| self.is_instance(&exception, &class))
        };
        let Some(catch) = catches.iter().find(|catch| catch.classes.iter().any(is_named)) else {
            return Err(error.into());
        };
        self.scoped(|interpreter| {
            interpreter.declare(&catch.name, None, exception);
            interpreter.eval(&catch.body)
        })
    }

    pub(super) fn leave(&mut self, value: Option<&Node>) -> Flow {
        let value = value.map_or(Ok(Value::Null), |value| self.eval(value))?;
        Err(Exit::Return(Box::new(value)))
    }

    pub(super) fn throw(&mut self, value: &Node) -> Flow {
        let value = self.eval(value)?;
        let error = match value.data::<Throwable>() {
            Some(_) => Error::throw(value),
            None => Error::throws("ClassCastException", self.text(&value)?),
        };
        Err(error.into())
    }
}

/// Whether a loop goes on after this round.
fn goes_on(round: Flow) -> Flow<bool> {
    match round {
        Ok(_) | Err(Exit::Continue) => Ok(true),
        Err(Exit::Break) => Ok(false),
        Err(other) => Err(other),
    }
}
