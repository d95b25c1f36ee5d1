//! Statements.

use super::{Exit, ExitKind, Lowerer, Typed, step};
use crate::Type;
use crate::code::{self, Label, Node, Step, StepKind};
use crate::program::known;
use crate::syntax::{Catch, Expression, Literal, Name, Position, Statement, StatementKind, Variable, modifier};

pub(super) fn evaluate(node: Node) -> StepKind {
    match node {
        Node::Assign(parts) => match *parts {
            [Node::Local(slot), value] => StepKind::Store(slot, value),
            parts => StepKind::Evaluate(Node::Assign(Box::new(parts))),
        },
        other => StepKind::Evaluate(other),
    }
}

fn sequence(mut steps: Vec<Step>, at: Position) -> Step {
    match steps.pop() {
        Some(only) if steps.is_empty() => only,
        last => step(StepKind::Block(steps.into_iter().chain(last).collect()), at),
    }
}

/// Whether it surely ends by a jump, which decides if the statements after an `if` see its pattern's variables.
pub(super) fn jumps(statement: &Statement) -> bool {
    let last_jumps = |statements: &[Statement]| statements.last().is_some_and(jumps);
    crate::with_stack(|| match &statement.kind {
        StatementKind::Block(statements) | StatementKind::Synchronized(_, statements) => last_jumps(statements),
        StatementKind::If(_, then, Some(otherwise)) => jumps(then) && jumps(otherwise),
        StatementKind::Try { body, catches, .. } => {
            last_jumps(body) && catches.iter().all(|catch| last_jumps(&catch.body))
        }
        StatementKind::Break(_)
        | StatementKind::Continue(_)
        | StatementKind::Return(_)
        | StatementKind::Yield(_)
        | StatementKind::Throw(_) => true,
        _ => false,
    })
}

impl Lowerer<'_> {
    pub(super) fn steps(&mut self, statements: &[Statement]) -> Vec<Step> {
        statements.iter().map(|statement| self.statement(statement, Vec::new())).collect()
    }

    pub(super) fn block(&mut self, statements: &[Statement], at: Position) -> Step {
        sequence(self.scoped(|lowerer| lowerer.steps(statements)), at)
    }

    fn inner(&mut self, statement: &Statement) -> Box<Step> {
        Box::new(self.scoped(|lowerer| lowerer.statement(statement, Vec::new())))
    }

    /// `names` are its labels.
    fn statement(&mut self, statement: &Statement, names: Vec<Name>) -> Step {
        match self.nested(|lowerer| lowerer.statement_kind(statement, names)) {
            (inner, true) => step(StepKind::Deeper(Box::new(inner)), statement.at),
            (inner, false) => inner,
        }
    }

    fn statement_kind(&mut self, statement: &Statement, mut names: Vec<Name>) -> Step {
        let at = statement.at;
        let kind = match &statement.kind {
            StatementKind::Labeled(name, inner) => {
                names.push(name.clone());
                return self.statement(inner, names);
            }
            StatementKind::Loop { start, condition, update, body, tests_first } => {
                self.repetition(names, start, condition.as_ref(), update, body, *tests_first, at)
            }
            StatementKind::ForEach(variable, items, body) => self.for_each(names, variable, items, body),
            _ if !names.is_empty() => {
                let (body, label, _) = self.exit(ExitKind::Labeled, names, |lowerer, _| lowerer.inner(statement));
                StepKind::Labeled(label, body)
            }
            StatementKind::Block(statements) => return self.block(statements, at),
            StatementKind::Variables(variables) => {
                return sequence(variables.iter().map(|each| self.local_variable(each)).collect(), at);
            }
            StatementKind::Class(declaration) => self.local_class(declaration),
            StatementKind::Expression(expression) => evaluate(self.value(expression).node),
            StatementKind::If(condition, then, otherwise) => self.branch(condition, then, otherwise.as_deref()),
            StatementKind::Break(name) => self.jump(name.as_ref(), false, at),
            StatementKind::Continue(name) => self.jump(name.as_ref(), true, at),
            StatementKind::Return(None) => StepKind::Return(Node::Constant(Literal::Null)),
            StatementKind::Return(Some(value)) => {
                let typed = self.expression(value, &self.open.returns.clone());
                self.returned(typed)
            }
            StatementKind::Yield(value) => self.yielded(value),
            StatementKind::Throw(exception) => StepKind::Throw(self.value(exception).node),
            StatementKind::Switch(switch) => self.switch(switch, ExitKind::Switch).0,
            StatementKind::Synchronized(lock, body) => {
                let lock = evaluate(Node::NonNull(Box::new(self.value(lock).node)));
                StepKind::Block(vec![step(lock, at), self.block(body, at)])
            }
            StatementKind::Try { resources, body, catches, finally } => StepKind::Try {
                body: Box::new(self.scoped(|lowerer| lowerer.with_resources(resources, body, at))),
                catches: catches.iter().map(|catch| self.catch(catch)).collect(),
                finally: finally.as_ref().map(|body| Box::new(self.block(body, at))),
            },
            StatementKind::Delegate { .. } => {
                evaluate(self.uncompilable(at, "this call is not first in a constructor").node)
            }
        };
        step(kind, at)
    }

    pub(super) fn returned(&mut self, typed: Typed) -> StepKind {
        self.open.returned.push(typed.of.clone());
        StepKind::Return(typed.into_type(&self.open.returns))
    }

    fn local_variable(&mut self, variable: &Variable) -> Step {
        let declared = self.resolve(&variable.type_name);
        let (slot, index) = (self.declare(&variable.name, variable.at, declared.clone()), self.open.locals.len() - 1);
        let Some(value) = &variable.value else { return step(StepKind::Block(Vec::new()), variable.at) };
        let typed = self.expression(value, &declared);
        let declared = if declared == Type::Unknown { typed.of.clone() } else { declared };
        let node = typed.into_type(&declared);
        let is_constant =
            variable.modifiers.has(modifier::FINAL) && (declared.primitive().is_some() || declared.is_string());
        let local = &mut self.open.locals[index];
        local.declared = declared;
        local.constant = match &node {
            Node::Constant(literal) if is_constant && *literal != Literal::Null => Some(literal.clone()),
            _ => None,
        };
        step(StepKind::Store(slot, node), variable.at)
    }

    fn branch(&mut self, condition: &Expression, then: &Statement, otherwise: Option<&Statement>) -> StepKind {
        let condition = self.condition(condition);
        let first = self.with_bindings(&condition.when_true, |lowerer| lowerer.inner(then));
        let second =
            otherwise.map(|otherwise| self.with_bindings(&condition.when_false, |lowerer| lowerer.inner(otherwise)));
        if !condition.when_false.is_empty() && jumps(then) {
            self.open.locals.extend(condition.when_false);
        } else if !condition.when_true.is_empty() && otherwise.is_some_and(jumps) {
            self.open.locals.extend(condition.when_true);
        }
        StepKind::If(condition.node, first, second)
    }

    /// Lowers the inside of a statement that a jump can leave, in a scope of its own.
    pub(super) fn exit<T>(
        &mut self,
        kind: ExitKind,
        names: Vec<Name>,
        inside: impl FnOnce(&mut Self, Label) -> T,
    ) -> (T, Label, ExitKind) {
        self.labels += 1;
        let label = self.labels;
        self.open.exits.push(Exit { label, kind, names });
        let result = self.scoped(|lowerer| inside(lowerer, label));
        (result, label, self.open.exits.pop().map_or(ExitKind::Labeled, |exit| exit.kind))
    }

    fn jump(&mut self, name: Option<&Name>, is_continue: bool, at: Position) -> StepKind {
        let is_target = |exit: &&Exit| match (name, &exit.kind) {
            (Some(name), kind) => exit.names.contains(name) && (!is_continue || matches!(kind, ExitKind::Loop)),
            (_, ExitKind::Loop) => true,
            (_, kind) => matches!(kind, ExitKind::Switch) && !is_continue,
        };
        match self.open.exits.iter().rfind(is_target) {
            Some(exit) if is_continue => StepKind::Continue(exit.label),
            Some(exit) => StepKind::Break(exit.label),
            None => evaluate(self.uncompilable(at, "this jump has nothing to leave").node),
        }
    }

    #[expect(clippy::too_many_arguments, reason = "the parts of a loop")]
    fn repetition(
        &mut self,
        names: Vec<Name>,
        start: &[Statement],
        condition: Option<&Expression>,
        update: &[Expression],
        body: &Statement,
        tests_first: bool,
        at: Position,
    ) -> StepKind {
        let mut after = Vec::new();
        let (steps, ..) = self.exit(ExitKind::Loop, names, |lowerer, label| {
            let mut steps = lowerer.steps(start);
            let condition = condition.map(|condition| lowerer.condition(condition)).map(|condition| {
                lowerer.open.locals.extend(condition.when_true.into_iter().filter(|_| tests_first));
                after = condition.when_false;
                condition.node
            });
            let update = update.iter().map(|each| lowerer.value(each).node).collect();
            steps.push(step(StepKind::Loop { label, condition, update, body: lowerer.inner(body), tests_first }, at));
            steps
        });
        self.open.locals.extend(after);
        StepKind::Block(steps)
    }

    fn for_each(&mut self, names: Vec<Name>, variable: &Variable, items: &Expression, body: &Statement) -> StepKind {
        let items = self.value(items);
        let item = items
            .of
            .element()
            .cloned()
            .or_else(|| self.program.as_supertype(&items.of, known::ITERABLE)?.arguments().first().cloned());
        let item =
            item.map_or(Type::Unknown, |item| if let Type::Above(_) = item { self.program.upper(&item) } else { item });
        let declared = Some(self.resolve(&variable.type_name))
            .filter(|declared| *declared != Type::Unknown)
            .unwrap_or_else(|| item.clone());
        let lower = |lowerer: &mut Self, label| {
            let slot = lowerer.declare(&variable.name, variable.at, declared.clone());
            let converted = Typed { node: Node::Local(slot), of: item, is_erased: items.of.element().is_none() }
                .into_type(&declared);
            let mut body = lowerer.inner(body);
            if !matches!(converted, Node::Local(_)) {
                *body = sequence(vec![step(StepKind::Store(slot, converted), variable.at), *body], variable.at);
            }
            StepKind::ForEach { label, slot, items: items.node, body }
        };
        self.exit(ExitKind::Loop, names, lower).0
    }

    fn with_resources(&mut self, resources: &[Variable], body: &[Statement], at: Position) -> Step {
        let mut opened = Vec::new();
        for resource in resources {
            let slot = self.open.slots.len() as code::Slot;
            opened.push((slot, self.local_variable(resource)));
        }
        opened.into_iter().rfold(self.block(body, at), |inner, (slot, opening)| {
            let inner = Box::new(step(StepKind::Deeper(Box::new(inner)), at));
            sequence(vec![opening, step(StepKind::Closing(slot, inner), at)], at)
        })
    }

    fn catch(&mut self, catch: &Catch) -> code::Catch {
        let types: Vec<_> = catch.types.iter().map(|name| self.resolve(name)).collect();
        let classes = types.iter().filter_map(Type::class).collect();
        let declared = types.into_iter().reduce(|left, right| self.program.common_type(&left, &right));
        self.scoped(|lowerer| {
            let slot = lowerer.declare(&catch.name, catch.at, declared.unwrap_or(Type::Unknown));
            code::Catch { classes, slot, body: lowerer.block(&catch.body, catch.at) }
        })
    }
}
