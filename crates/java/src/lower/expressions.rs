//! Expressions, and the conversions between types.

use greenroom_values::{Primitive, Value};

use super::{Lowerer, Typed};
use crate::code::{Node, Update};
use crate::program::known;
use crate::syntax::{Expression, ExpressionKind, Literal, Operator, Position, TypeName};
use crate::{Type, operators};

impl Typed {
    pub(super) fn deeper(self) -> Self {
        match self.node {
            Node::Constant(_) | Node::Local(_) | Node::This | Node::Static(_) => self,
            node => Self { node: Node::Deeper(Box::new(node)), ..self },
        }
    }

    /// With the cast that the compiler puts after a generic call, where the class is one whose values are never in doubt.
    pub(super) fn checked(self) -> Node {
        match self.of {
            Type::Class(class, _) if self.is_erased && class <= known::BIG_DECIMAL => {
                Node::Cast(self.of, Box::new(self.node))
            }
            _ => self.node,
        }
    }

    pub(super) fn into_primitive(self, to: Primitive) -> Node {
        if let Some(folded) =
            self.constant().and_then(|literal| operators::literal(Value::from(literal).to_primitive(to)?))
        {
            return Node::Constant(folded);
        }
        let (from, is_boxed) = (self.of.unboxed(), self.of.primitive().is_none());
        let node = match from {
            Some(from) if is_boxed => Node::Convert(from, Box::new(self.checked())),
            _ => self.node,
        };
        if from == Some(to) { node } else { Node::Convert(to, Box::new(node)) }
    }

    /// As when it is assigned or passed.
    pub(super) fn into_type(self, to: &Type) -> Node {
        match (to.primitive(), to.unboxed()) {
            (Some(to), _) => self.into_primitive(to),
            (_, Some(to @ (Primitive::Byte | Primitive::Short | Primitive::Char)))
                if matches!(self.constant(), Some(Literal::Int(_))) =>
            {
                self.into_primitive(to)
            }
            _ if to.class() == self.of.class() => self.checked(),
            _ => self.node,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Typed {
        self.expression(expression, &Type::Unknown)
    }

    pub(super) fn assigned(&mut self, expression: &Expression, to: &Type) -> Node {
        self.expression(expression, to).into_type(to)
    }

    /// `expected` types lambdas and settles type arguments. The result is not converted to it.
    pub(super) fn expression(&mut self, expression: &Expression, expected: &Type) -> Typed {
        match self.nested(|lowerer| lowerer.expression_kind(expression, expected)) {
            (typed, true) => typed.deeper(),
            (typed, false) => typed,
        }
    }

    fn expression_kind(&mut self, expression: &Expression, expected: &Type) -> Typed {
        use ExpressionKind::*;
        let at = expression.at;
        match &expression.kind {
            Literal(literal) => self.literal(literal),
            Name(_) | Field(..) => self.named_value(expression),
            This(qualifier) => self.this(qualifier.as_deref(), false),
            Super(qualifier) => self.this(qualifier.as_deref(), true),
            ClassLiteral(name) => {
                let of = self.resolve(name);
                Typed::new(
                    Node::Class(self.program.type_name(&of).into()),
                    crate::Type::Class(known::CLASS, [of.boxed()].into()),
                )
            }
            Index(array, index) => {
                let (array, index) = (self.value(array), self.assigned(index, &crate::Type::INT));
                let element = array.of.element().cloned().unwrap_or(crate::Type::Unknown);
                Typed::new(Node::Index(Box::new([array.node, index])), element)
            }
            Call { target, name, type_arguments, arguments } => {
                self.call(target.as_deref(), name, type_arguments, arguments, at, expected)
            }
            New(new) => self.new_object(new, at, expected),
            NewArray(name, lengths) => {
                let of = self.resolve(name);
                let lengths = lengths.iter().map(|length| self.assigned(length, &crate::Type::INT)).collect();
                Typed::new(Node::BlankArray(self.program.type_name(&of).into(), lengths), of)
            }
            Elements(name, items) => {
                let of = name.as_ref().map_or_else(|| expected.clone(), |name| self.resolve(name));
                let element = of.element().unwrap_or(&crate::Type::Unknown);
                let items = items.iter().map(|item| self.assigned(item, element)).collect();
                Typed::new(Node::Array(self.program.type_name(element).into(), items), of)
            }
            Unary(crate::syntax::UnaryOperator::Not, _) | Binary(Operator::And | Operator::Or, ..) | InstanceOf(..) => {
                Typed::new(self.condition(expression).node, crate::Type::BOOLEAN)
            }
            Unary(operator, operand) => self.unary(*operator, operand),
            Binary(operator, left, right) => self.binary(*operator, left, right),
            Assign(None, place, value) => {
                let place = self.value(place);
                let value = self.assigned(value, &place.of);
                Typed::new(Node::Assign(Box::new([place.node, value])), place.of)
            }
            Assign(Some(operator), place, value) => {
                let (place, value) = (self.value(place), self.value(value));
                self.update(place, *operator, value, false)
            }
            Step { operator, is_prefix, target } => {
                let place = self.value(target);
                self.update(place, *operator, self.literal(&crate::syntax::Literal::Int(1)), !is_prefix)
            }
            Conditional(parts) => self.conditional(parts, expected),
            Cast(name, inner) => self.cast(name, inner),
            Lambda(_) | Reference(..) => self.function(expression, expected).0,
            Switch(switch) => self.switch_expression(switch, at, expected),
            Type(_) | Annotation(_) => self.not_a_value(at),
        }
    }

    pub(super) fn not_a_value(&mut self, at: Position) -> Typed {
        self.uncompilable(at, "this is not a value")
    }

    pub(super) fn literal(&self, literal: &Literal) -> Typed {
        match literal {
            Literal::Text(text) => {
                Typed::new(Node::Constant(Literal::Text(self.program.intern(text))), Type::of(known::STRING))
            }
            _ => Typed::new(
                Node::Constant(literal.clone()),
                Value::from(literal).primitive().map_or(Type::Null, Type::Primitive),
            ),
        }
    }

    fn update(&self, place: Typed, operator: Operator, value: Typed, gives_old: bool) -> Typed {
        let is_concatenation = operator == Operator::Add && (place.of.is_string() || value.of.is_string());
        let update = Update { place: place.node, operator, value: value.node, is_concatenation, gives_old };
        let of = place.of.unboxed().filter(|_| !gives_old).map_or(place.of, Type::Primitive);
        Typed::new(Node::Update(Box::new(update)), of)
    }

    fn cast(&mut self, name: &TypeName, inner: &Expression) -> Typed {
        let to = self.resolve(name);
        let inner = self.expression(inner, if super::lambdas::is_function(inner) { &to } else { &Type::Unknown });
        let erased = self.program.erased(&to);
        let node = match to.primitive() {
            Some(primitive) if self.program.upper(&inner.of).unboxed().is_some() || inner.of == Type::Unknown => {
                inner.into_primitive(primitive)
            }
            Some(primitive) => Node::Convert(primitive, Box::new(Node::Cast(to.boxed(), Box::new(inner.node)))),
            None if inner.of.is_string() && to.is_string() && !inner.is_erased => inner.node,
            // The cast also keeps a boxed constant from being taken for a constant.
            None => Node::Cast(erased, Box::new(inner.node)),
        };
        Typed { node, is_erased: matches!(to, Type::Variable(_)), of: to }
    }
}
