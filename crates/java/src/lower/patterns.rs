//! Conditions with the variables that their patterns bind, and switches.

use super::statements::evaluate;
use super::{ExitKind, Local, Lowerer, Typed, step};
use crate::Type;
use crate::code::{self, Case, Node, StepKind};
use crate::operators::promoted;
use crate::program::{Fit, Phase};
use crate::syntax::{
    self, Expression, ExpressionKind, Literal, Operator, Position, StatementKind, TypeKind, UnaryOperator,
};

pub(super) struct Condition {
    pub node: Node,
    pub when_true: Vec<Local>,
    pub when_false: Vec<Local>,
}

impl Lowerer<'_> {
    pub(super) fn with_bindings<T>(&mut self, bindings: &[Local], inside: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|lowerer| {
            lowerer.open.locals.extend_from_slice(bindings);
            inside(lowerer)
        })
    }

    pub(super) fn condition(&mut self, expression: &Expression) -> Condition {
        match self.nested(|lowerer| lowerer.condition_kind(expression)) {
            (condition, true) => {
                Condition { node: Typed::new(condition.node, Type::BOOLEAN).deeper().node, ..condition }
            }
            (condition, false) => condition,
        }
    }

    fn condition_kind(&mut self, expression: &Expression) -> Condition {
        let constant = |truth| Node::Constant(Literal::Boolean(truth));
        match &expression.kind {
            ExpressionKind::Unary(UnaryOperator::Not, inner) => {
                let Condition { node, when_true, when_false } = self.condition(inner);
                let node = match node {
                    Node::Constant(Literal::Boolean(truth)) => constant(!truth),
                    node => Node::Unary(UnaryOperator::Not, Box::new(node)),
                };
                Condition { node, when_true: when_false, when_false: when_true }
            }
            ExpressionKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let is_and = *operator == Operator::And;
                let left = self.condition(left);
                let mut bound = if is_and { left.when_true } else { left.when_false };
                let right = self.with_bindings(&bound, |lowerer| lowerer.condition(right));
                bound.extend(if is_and { right.when_true } else { right.when_false });
                let node = match [left.node, right.node] {
                    [Node::Constant(Literal::Boolean(a)), Node::Constant(Literal::Boolean(b))] => {
                        constant(if is_and { a && b } else { a || b })
                    }
                    operands if is_and => Node::And(Box::new(operands)),
                    operands => Node::Or(Box::new(operands)),
                };
                let (when_true, when_false) = if is_and { (bound, Vec::new()) } else { (Vec::new(), bound) };
                Condition { node, when_true, when_false }
            }
            ExpressionKind::InstanceOf(inner, pattern) => {
                let (inner, mut when_true) = (self.value(inner), Vec::new());
                let pattern = self.pattern(pattern, &inner.of, false, &mut when_true);
                Condition {
                    node: Node::Matches(Box::new(inner.node), Box::new(pattern)),
                    when_true,
                    when_false: Vec::new(),
                }
            }
            _ => Condition {
                node: self.expression(expression, &Type::BOOLEAN).checked(),
                when_true: Vec::new(),
                when_false: Vec::new(),
            },
        }
    }

    fn pattern(
        &mut self,
        written: &syntax::Pattern,
        matched: &Type,
        is_component: bool,
        bound: &mut Vec<Local>,
    ) -> code::Pattern {
        let program = self.program;
        let of = match self.resolve(&written.type_name) {
            Type::Unknown => matched.clone(),
            Type::Class(class, arguments) if arguments.is_empty() && written.components.is_some() => {
                self.diamond(class, matched)
            }
            of => of,
        };
        let is_total = written.type_name.is("var") || program.fit(matched, &of, Phase::Strict) == Fit::Yes;
        let test = (!is_component || !is_total || written.components.is_some()).then(|| program.erased(&of));
        let slot = written.binding.as_ref().map(|(name, at)| {
            let slot = self.open.slot(name);
            bound.push(Local { name: name.clone(), at: *at, slot, declared: of.clone(), constant: None });
            slot
        });
        let mut components = Vec::new();
        if let (Some(class), Some(patterns)) = (of.class(), &written.components) {
            let declared = program.declaration(class).into_iter().flat_map(|record| &record.components);
            for (component, pattern) in declared.zip(patterns) {
                let field = program.field_named(class, &component.name);
                let inner =
                    field.map_or(Type::Unknown, |field| program.field_type(field).substitute(&program.bindings(&of)));
                components
                    .push((component.name.clone(), crate::with_stack(|| self.pattern(pattern, &inner, true, bound))));
            }
        }
        code::Pattern { test, slot, components }
    }

    pub(super) fn switch_expression(&mut self, switch: &syntax::Switch, at: Position, expected: &Type) -> Typed {
        let slot = self.open.slot(&"switch".into());
        let (kind, exit) = self.switch(switch, ExitKind::Value(slot, expected.clone(), Vec::new()));
        let yielded = if let ExitKind::Value(_, _, yielded) = exit { yielded } else { Vec::new() };
        let of = self.common_result(&yielded);
        let result = Typed::new(Node::After(Box::new(step(kind, at)), Box::new(Node::Local(slot))), Type::Unknown);
        match of.primitive() {
            Some(to) if expected.class().is_none() => Typed::new(result.into_primitive(to), of),
            _ if yielded.iter().all(|each| *each == of) || expected.class().is_none() => Typed { of, ..result },
            _ => Typed { of: expected.clone(), ..result },
        }
    }

    /// The type of something that gives each of these.
    fn common_result(&self, types: &[Type]) -> Type {
        let merge = |left: Type, right: Type| match (left.unboxed(), right.unboxed()) {
            _ if left == right => left,
            (Some(left), Some(right)) if left == right => Type::Primitive(left),
            (Some(left), Some(right)) if left.min(right) != greenroom_values::Primitive::Boolean => {
                Type::Primitive(promoted(left, right))
            }
            _ => self.program.common_type(&left, &right),
        };
        types.iter().cloned().reduce(merge).unwrap_or(Type::Unknown)
    }

    pub(super) fn switch(&mut self, written: &syntax::Switch, kind: ExitKind) -> (StepKind, ExitKind) {
        let subject = self.value(&written.subject);
        let is_value = matches!(kind, ExitKind::Value(..));
        let (mut cases, mut default, mut body) = (Vec::new(), None, Vec::new());
        let ((), label, kind) = self.exit(kind, Vec::new(), |lowerer, label| {
            for case in &written.cases {
                let start = body.len();
                cases.extend(case.constants.iter().map(|constant| (lowerer.case(constant, &subject.of), start)));
                default = if case.is_default { Some(start) } else { default };
                let locals = lowerer.open.locals.len();
                if let Some(pattern) = &case.pattern {
                    let mut bound = Vec::new();
                    let pattern = lowerer.pattern(pattern, &subject.of, false, &mut bound);
                    lowerer.open.locals.append(&mut bound);
                    let guard = case.guard.as_ref().map(|guard| lowerer.condition(guard));
                    lowerer.open.locals.extend(guard.iter().flat_map(|guard| guard.when_true.clone()));
                    cases.push((Case::Pattern(pattern, guard.map(|guard| guard.node)), start));
                }
                match &case.body[..] {
                    [syntax::Statement { kind: StatementKind::Expression(value), at }] if case.is_rule => {
                        body.push(step(
                            if is_value { lowerer.yielded(value) } else { evaluate(lowerer.value(value).node) },
                            *at,
                        ));
                    }
                    statements => body.extend(lowerer.steps(statements)),
                }
                if case.is_rule {
                    body.push(step(StepKind::Break(label), written.subject.at));
                }
                if case.is_rule || case.pattern.is_some() {
                    lowerer.open.locals.truncate(locals);
                }
            }
        });
        let switch = code::Switch { label, subject: subject.checked(), cases, default, is_exhaustive: is_value, body };
        (StepKind::Switch(Box::new(switch)), kind)
    }

    fn case(&mut self, constant: &Expression, subject: &Type) -> Case {
        let class = self.program.upper(subject).class();
        match &constant.kind {
            ExpressionKind::Literal(Literal::Null) => Case::Null,
            ExpressionKind::Name(name) if subject.unboxed().is_none() && !subject.is_string() => {
                let is_enum = class
                    .is_some_and(|class| self.program.kind(class) == TypeKind::Enum || !self.program.is_defined(class));
                match self.variable(name, constant.at).filter(|typed| !is_enum && typed.constant().is_some()) {
                    Some(typed) => Case::Equal(typed.node),
                    None => Case::EnumConstant(name.clone()),
                }
            }
            _ => Case::Equal(self.value(constant).node),
        }
    }

    pub(super) fn yielded(&mut self, value: &Expression) -> StepKind {
        let found = self.open.exits.iter().enumerate().rev().find_map(|(index, exit)| match &exit.kind {
            ExitKind::Value(slot, expected, _) => Some((index, exit.label, *slot, expected.clone())),
            _ => None,
        });
        let Some((index, label, slot, expected)) = found else {
            return evaluate(self.uncompilable(value.at, "`yield` is outside a switch").node);
        };
        let typed = self.expression(value, &expected);
        if let ExitKind::Value(_, _, yielded) = &mut self.open.exits[index].kind {
            yielded.push(typed.of.clone());
        }
        StepKind::Block(vec![step(StepKind::Store(slot, typed.node), value.at), step(StepKind::Break(label), value.at)])
    }
}
