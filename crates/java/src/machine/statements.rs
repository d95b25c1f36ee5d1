//! Running statements.

use greenroom_values::{Error, Result, Runtime, Value, budget, equals, iterate};

use super::{Locals, Machine};
use crate::code::{Case, Catch, Label, Node, Slot, Step, StepKind, Switch};
use crate::syntax::Operator;
use crate::{Type, operators};

/// How a statement ended, if it did not throw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break(Label),
    Continue(Label),
    /// With the value in the locals' `result`.
    Return,
}

impl Flow {
    /// How the loop `label` ends after a turn that ended so, or `None` if it goes on.
    fn ending(self, label: Label) -> Option<Self> {
        match self {
            Self::Next => None,
            Self::Continue(target) if target == label => None,
            other => Some(other.past(label)),
        }
    }

    fn past(self, label: Label) -> Self {
        if self == Self::Break(label) { Self::Next } else { self }
    }
}

impl Machine {
    pub(super) fn execute(&self, step: &Step, locals: &mut Locals) -> Result<Flow> {
        self.line.set(step.line);
        match &step.kind {
            StepKind::Evaluate(node) => self.evaluate(node, locals).map(|_| Flow::Next),
            StepKind::Store(slot, node) => {
                locals.slots[*slot as usize] = self.evaluate(node, locals)?;
                Ok(Flow::Next)
            }
            StepKind::Block(steps) => self.sequence(steps, locals),
            StepKind::If(condition, then, otherwise) => match (self.test(condition, locals)?, otherwise) {
                (true, _) => self.execute(then, locals),
                (false, Some(otherwise)) => self.execute(otherwise, locals),
                (false, None) => Ok(Flow::Next),
            },
            StepKind::Return(node) => {
                locals.result = self.evaluate(node, locals)?;
                Ok(Flow::Return)
            }
            StepKind::Loop { label, condition, update, body, tests_first } => {
                self.repeat(*label, condition.as_ref(), update, body, *tests_first, locals)
            }
            StepKind::ForEach { label, slot, items, body } => self.for_each(*label, *slot, items, body, locals),
            StepKind::Labeled(label, body) => self.execute(body, locals).map(|flow| flow.past(*label)),
            StepKind::Break(label) => Ok(Flow::Break(*label)),
            StepKind::Continue(label) => Ok(Flow::Continue(*label)),
            StepKind::Throw(node) => self.throw(node, locals),
            StepKind::Switch(switch) => self.switch(switch, locals),
            StepKind::Try { body, catches, finally } => self.attempt(body, catches, finally.as_deref(), locals),
            StepKind::Closing(slot, body) => self.closing(*slot, body, locals),
            StepKind::Deeper(inner) => budget::deeper(|| self.execute(inner, locals)),
        }
    }

    #[inline]
    fn sequence(&self, steps: &[Step], locals: &mut Locals) -> Result<Flow> {
        for step in steps {
            let flow = self.execute(step, locals)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn repeat(
        &self,
        label: Label,
        condition: Option<&Node>,
        update: &[Node],
        body: &Step,
        mut tests: bool,
        locals: &mut Locals,
    ) -> Result<Flow> {
        let line = self.line.get();
        loop {
            budget::step()?;
            if tests && !condition.map_or(Ok(true), |condition| self.test(condition, locals))? {
                return Ok(Flow::Next);
            }
            tests = true;
            if let Some(flow) = self.execute(body, locals)?.ending(label) {
                return Ok(flow);
            }
            self.line.set(line);
            update.iter().try_for_each(|node| self.evaluate(node, locals).map(drop))?;
        }
    }

    #[inline(never)]
    fn for_each(&self, label: Label, slot: Slot, items: &Node, body: &Step, locals: &mut Locals) -> Result<Flow> {
        let (line, iterable) = (self.line.get(), self.evaluate(items, locals)?);
        if iterable.is_null() {
            return Err(self.null_pointer("invoke \"iterator()\"", items, locals));
        }
        let cursor = iterate(self, &iterable)?;
        while let Some(item) = cursor.advance(self)? {
            locals.slots[slot as usize] = item;
            if let Some(flow) = self.execute(body, locals)?.ending(label) {
                return Ok(flow);
            }
            self.line.set(line);
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn throw(&self, node: &Node, locals: &mut Locals) -> Result<Flow> {
        Err(match self.evaluate(node, locals)? {
            Value::Null => self.null_pointer("throw exception", node, locals),
            exception => Error::throw(exception),
        })
    }

    #[inline(never)]
    fn switch(&self, switch: &Switch, locals: &mut Locals) -> Result<Flow> {
        let subject = self.evaluate(&switch.subject, locals)?;
        let start = if subject.is_null() {
            let case = switch.cases.iter().find(|(case, _)| matches!(case, Case::Null));
            Some(case.ok_or_else(|| Error::bare("NullPointerException"))?.1)
        } else {
            self.matching_case(switch, &subject, locals)?.or(switch.default)
        };
        match start {
            Some(start) => self.sequence(&switch.body[start..], locals).map(|flow| flow.past(switch.label)),
            None if switch.is_exhaustive => Err(Error::bare("MatchException")),
            None => Ok(Flow::Next),
        }
    }

    fn matching_case(&self, switch: &Switch, subject: &Value, locals: &mut Locals) -> Result<Option<usize>> {
        let constant = subject.as_enum();
        for (case, start) in &switch.cases {
            let is_matched = match case {
                Case::Null => false,
                Case::EnumConstant(name) => constant.as_ref().is_some_and(|constant| constant.name == *name),
                Case::Equal(node) => match self.evaluate(node, locals)? {
                    value if value.primitive().and(subject.primitive()).is_some() => {
                        operators::binary(Operator::Equal, subject, &value)?.is_truthy()
                    }
                    value => equals(self, &value, subject)? || operators::same(&value, subject),
                },
                Case::Pattern(pattern, guard) => {
                    self.matches(subject.clone(), pattern, locals)?
                        && guard.as_ref().map_or(Ok(true), |guard| self.test(guard, locals))?
                }
            };
            if is_matched {
                return Ok(Some(*start));
            }
        }
        Ok(None)
    }

    /// A stop passes every `catch` and `finally`, or the application's own handlers would hide it.
    #[inline(never)]
    fn attempt(&self, body: &Step, catches: &[Catch], finally: Option<&Step>, locals: &mut Locals) -> Result<Flow> {
        let outcome = self.execute(body, locals).or_else(|error| self.handle(error, catches, locals));
        let outcome = outcome.map_err(|error| error.with_stack(|| self.stack()));
        let Some(finally) = finally.filter(|_| outcome.as_ref().err().is_none_or(Error::would_throw)) else {
            return outcome;
        };
        let result = std::mem::take(&mut locals.result);
        match self.execute(finally, locals)? {
            Flow::Next => {
                locals.result = result;
                outcome
            }
            flow => Ok(flow),
        }
    }

    fn handle(&self, mut error: Error, catches: &[Catch], locals: &mut Locals) -> Result<Flow> {
        let Some(exception) = error.exception(self) else { return Err(error) };
        let is_caught = |catch: &&Catch| catch.classes.iter().any(|class| self.is_a(&exception, &Type::of(*class)));
        let Some(catch) = catches.iter().find(is_caught) else { return Err(error) };
        locals.slots[catch.slot as usize] = exception;
        self.execute(&catch.body, locals)
    }

    #[inline(never)]
    fn closing(&self, slot: Slot, body: &Step, locals: &mut Locals) -> Result<Flow> {
        let resource = locals.slots[slot as usize].clone();
        let close = || if resource.is_null() { Ok(()) } else { self.call(&resource, "close", &[]).map(drop) };
        let mut error = match self.execute(body, locals) {
            Ok(flow) => return close().map(|()| flow),
            Err(error) => error,
        };
        if let Some(exception) = error.exception(self)
            && let Err(mut second) = close()
        {
            let suppressed = second.exception(self).ok_or(second)?;
            self.call(&exception, "addSuppressed", &[suppressed])?;
        }
        Err(error)
    }
}
