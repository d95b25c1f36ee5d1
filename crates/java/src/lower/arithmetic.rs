//! The types of operators, and the folding of constants.

use greenroom_values::{Plain, Primitive, Value, to_string};

use super::{Lowerer, Typed};
use crate::Type;
use crate::code::Node;
use crate::operators::{self, promoted};
use crate::program::known;
use crate::syntax::{Expression, Literal, Operator, UnaryOperator};

/// A class file holds no longer constant.
const MAX_CONSTANT: usize = 65_535;

impl Lowerer<'_> {
    fn unboxed(&self, typed: &Typed) -> Option<Primitive> {
        self.program.upper(&typed.of).unboxed()
    }

    /// Unboxed, if it is known to be a box.
    fn operand(&self, typed: Typed) -> Node {
        match self.unboxed(&typed) {
            Some(primitive) => typed.into_primitive(primitive),
            None => typed.node,
        }
    }

    fn folded(&self, result: Option<greenroom_values::Result<Value>>) -> Option<Typed> {
        Some(self.literal(&operators::literal(result?.ok()?)?))
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: &Expression) -> Typed {
        let operand = self.value(operand);
        self.folded(operand.constant().map(|constant| operators::unary(operator, &constant.into()))).unwrap_or_else(
            || {
                let of = self.unboxed(&operand).map_or(Type::Unknown, |from| Type::Primitive(promoted(from, from)));
                Typed::new(Node::Unary(operator, Box::new(self.operand(operand))), of)
            },
        )
    }

    pub(super) fn binary(&mut self, operator: Operator, left: &Expression, right: &Expression) -> Typed {
        let (left, right) = (self.value(left), self.value(right));
        if operator == Operator::Add && (left.of.is_string() || right.of.is_string()) {
            return self.concatenation(left, right);
        }
        let constants = left.constant().zip(right.constant());
        if let Some(folded) =
            self.folded(constants.map(|(left, right)| operators::binary(operator, &left.into(), &right.into())))
        {
            return folded;
        }
        let is_reference = |typed: &Typed| typed.of.primitive().is_none();
        if matches!(operator, Operator::Equal | Operator::NotEqual) && is_reference(&left) && is_reference(&right) {
            return Typed::new(identity(operator == Operator::Equal, left, right), Type::BOOLEAN);
        }
        let of = match (self.unboxed(&left), self.unboxed(&right)) {
            _ if operator.is_comparison() => Type::BOOLEAN,
            (Some(left), _) if operator.is_shift() => Type::Primitive(promoted(left, left)),
            (Some(left), Some(right)) => Type::Primitive(promoted(left, right)),
            _ => Type::Unknown,
        };
        Typed::new(Node::Binary(operator, Box::new([self.operand(left), self.operand(right)])), of)
    }

    fn concatenation(&self, left: Typed, right: Typed) -> Typed {
        let text = |typed: &Typed| to_string(&Plain, &typed.constant()?.into()).ok();
        if right.constant().is_some()
            && let (Some(left), Some(right)) = (text(&left), text(&right))
            && left.len() + right.len() <= MAX_CONSTANT
        {
            return self.literal(&Literal::Text((left + &right).into()));
        }
        let mut parts = match left.node {
            Node::Concatenate(parts) => parts,
            Node::Deeper(inner) if matches!(*inner, Node::Concatenate(_)) => {
                return self.concatenation(Typed { node: *inner, ..left }, right);
            }
            other => vec![other],
        };
        parts.push(right.node);
        Typed::new(Node::Concatenate(parts), Type::of(known::STRING))
    }

    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Expression; 3], expected: &Type) -> Typed {
        let condition = self.condition(condition);
        let then = self.with_bindings(&condition.when_true, |lowerer| lowerer.expression(then, expected));
        let otherwise = self.with_bindings(&condition.when_false, |lowerer| lowerer.expression(otherwise, expected));
        let is_constant = then.constant().and(otherwise.constant()).is_some();
        let (of, then, otherwise) = match self.common_primitive(&then, &otherwise) {
            Some(to) => (Type::Primitive(to), then.into_primitive(to), otherwise.into_primitive(to)),
            None => {
                let common = self.program.common_type(&then.of, &otherwise.of);
                let is_open = common == Type::Unknown && expected.primitive().is_none();
                (if is_open { expected.clone() } else { common }, then.node, otherwise.node)
            }
        };
        match condition.node {
            Node::Constant(Literal::Boolean(truth)) if is_constant && (of.primitive().is_some() || of.is_string()) => {
                Typed::new(if truth { then } else { otherwise }, of)
            }
            condition => Typed::new(Node::Conditional(Box::new([condition, then, otherwise])), of),
        }
    }

    /// What both branches of a conditional are unboxed and converted to.
    fn common_primitive(&self, left: &Typed, right: &Typed) -> Option<Primitive> {
        let (first, second) = (self.unboxed(left)?, self.unboxed(right)?);
        let holds = |narrow: Primitive, other: &Typed| {
            let Some(constant @ Literal::Int(_)) = other.constant() else { return false };
            let value = Value::from(constant);
            narrow < Primitive::Int
                && value.to_primitive(narrow).and_then(|value| value.to_primitive(Primitive::Int)) == Some(value)
        };
        match (first.min(second), first.max(second)) {
            _ if first == second => left.of.primitive().or(right.of.primitive()),
            (Primitive::Boolean, _) => None,
            (Primitive::Byte, Primitive::Short) => Some(Primitive::Short),
            _ if holds(first, right) => Some(first),
            _ if holds(second, left) => Some(second),
            _ => Some(promoted(first, second)),
        }
    }
}

fn identity(is_equal: bool, left: Typed, right: Typed) -> Node {
    let is_unknown = left.of == Type::Unknown || right.of == Type::Unknown;
    match (left.node, right.node) {
        (Node::Constant(Literal::Null), other) | (other, Node::Constant(Literal::Null)) => {
            Node::IsNull(is_equal, Box::new(other))
        }
        (Node::Local(left), Node::Local(right)) if left == right && !is_unknown => {
            Node::Constant(Literal::Boolean(is_equal))
        }
        (left, right) => Node::Same { is_equal, may_be_primitive: is_unknown, operands: Box::new([left, right]) },
    }
}
