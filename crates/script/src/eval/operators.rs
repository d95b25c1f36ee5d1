//! Operators, assignments and casts.

use std::cmp::Ordering;
use std::sync::Arc;

use greenroom_values::strings::matcher::Matcher;

use super::{Flow, Interpreter, el};
use crate::library::patterns::pattern;
use crate::library::{arithmetic, casts, comparison, ranges};
use crate::syntax::{Access, Binary, Kind, Node, Unary, Word};
use crate::{Dialect, Error, Result, Value};

/// Something to assign to, with its target already evaluated, so that `next().total += 1` calls once.
enum Place {
    Variable(Arc<str>),
    Property(Value, Arc<str>, Access),
    Index(Value, Value),
}

impl Interpreter<'_> {
    pub(super) fn truth(&self, value: &Value) -> Result<bool> {
        if self.is_el() { el::truth(value) } else { Ok(value.is_truthy()) }
    }

    pub(super) fn unary_node(&mut self, operator: Unary, operand: &Node) -> Flow {
        let operand = self.eval(operand)?;
        Ok(self.unary(operator, &operand)?)
    }

    fn unary(&mut self, operator: Unary, operand: &Value) -> Result<Value> {
        match operator {
            Unary::Not => Ok((!self.truth(operand)?).into()),
            Unary::Empty => Ok(el::is_empty(operand).into()),
            Unary::Minus if self.is_el() => el::binary(self, Binary::Subtract, &Value::Long(0), operand),
            Unary::Minus if operand.is_number() => Ok(arithmetic::negate(operand)),
            Unary::Plus if operand.is_number() => Ok(operand.clone()),
            Unary::Minus if operand.items().is_some() => {
                self.spread(operand, |interpreter, item| interpreter.unary(operator, item))
            }
            Unary::Minus => self.operator_method(operand, "negative", &[]),
            Unary::Plus => self.operator_method(operand, "positive", &[]),
            Unary::Complement => self.operator_method(operand, "bitwiseNegate", &[]),
            Unary::TypeOf => Err(Error::lacking("a client expression on the server")),
        }
    }

    pub(super) fn binary_node(&mut self, operator: Binary, left: &Node, right: &Node) -> Flow {
        let left = self.eval(left)?;
        self.combine(operator, left, right)
    }

    fn combine(&mut self, operator: Binary, left: Value, right: &Node) -> Flow {
        match operator {
            Binary::And => Ok((self.truth(&left)? && self.test(right)?).into()),
            Binary::Or => Ok((self.truth(&left)? || self.test(right)?).into()),
            Binary::Elvis if left.is_truthy() => Ok(left),
            Binary::Elvis => self.eval(right),
            _ => {
                let right = self.eval(right)?;
                Ok(if self.is_el() {
                    el::binary(self, operator, &left, &right)
                } else {
                    self.binary(operator, &left, &right)
                }?)
            }
        }
    }

    pub(crate) fn binary(&mut self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        let ordered = |holds: fn(Ordering) -> bool| comparison::compare(left, right).map(|order| holds(order).into());
        match operator {
            Binary::Equal => Ok(comparison::equal(left, right).into()),
            Binary::NotEqual => Ok((!comparison::equal(left, right)).into()),
            Binary::Identical => Ok(comparison::identical(left, right)?.into()),
            Binary::NotIdentical => Ok((!comparison::identical(left, right)?).into()),
            Binary::Less => ordered(Ordering::is_lt),
            Binary::LessOrEqual => ordered(Ordering::is_le),
            Binary::Greater => ordered(Ordering::is_gt),
            Binary::GreaterOrEqual => ordered(Ordering::is_ge),
            Binary::Compare => comparison::compare_to(left, right).map(Value::Int),
            Binary::In => comparison::is_case(self, right, left).map(Value::Bool),
            Binary::NotIn => comparison::is_case(self, right, left).map(|found| (!found).into()),
            Binary::Match if left.is_null() || right.is_null() => Ok(false.into()),
            Binary::Match => pattern(self, right)?.matches(&self.text(left)?).map(Value::Bool),
            Binary::Find => Ok(Matcher::new(&pattern(self, right)?, &self.text(left)?).into()),
            Binary::Range { open_start, open_end } => ranges::create(self, left, right, open_start, open_end),
            _ => self.calculate(operator, left, right),
        }
    }

    fn calculate(&mut self, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
        let is_java = self.dialect == Dialect::Java;
        match operator {
            Binary::Divide if is_java && left.as_i64().and(right.as_i64()).is_some() => {
                arithmetic::divide_whole(left, right)
            }
            _ if left.is_number() && right.is_number() => arithmetic::apply(operator, left, right),
            Binary::Add if is_java && (left.as_str().is_some() || right.as_str().is_some()) => {
                Ok((self.text(left)? + &self.text(right)?).into())
            }
            _ => self.operator_method(left, arithmetic::method_name(operator), std::slice::from_ref(right)),
        }
    }

    pub(super) fn cast(&mut self, value: &Node, class: &Word, converting: bool) -> Flow {
        let (class, value) = (self.class(class)?, self.eval(value)?);
        Ok(casts::cast(self, value, &class, converting)?)
    }

    pub(super) fn instance_of(&mut self, value: &Node, class: &Word) -> Flow {
        let (class, value) = (self.class(class)?, self.eval(value)?);
        Ok(self.is_instance(&value, &class).into())
    }

    pub(super) fn assign(&mut self, target: &Node, operator: Option<Binary>, value: &Node) -> Flow {
        let place = self.place(target)?;
        let value = match operator {
            Some(operator) => {
                self.load(&place).map_err(Into::into).and_then(|current| self.combine(operator, current, value))?
            }
            None => self.eval(value)?,
        };
        Ok(self.store(&place, value)?)
    }

    pub(super) fn increment(&mut self, target: &Node, method: &str, prefix: bool) -> Flow {
        let is_place = matches!(target.kind, Kind::Name(_) | Kind::Property { .. } | Kind::Index { .. });
        let place = if is_place { Some(self.place(target)?) } else { None };
        let before = match &place {
            Some(place) => self.load(place)?,
            None => self.eval(target)?,
        };
        let after = self.operator_method(&before, method, &[])?;
        if let Some(place) = &place {
            self.store(place, after.clone())?;
        }
        Ok(if prefix { after } else { before })
    }

    fn place(&mut self, node: &Node) -> Flow<Place> {
        match &node.kind {
            Kind::Name(name) => Ok(Place::Variable(name.clone())),
            Kind::Property { target, name, access } => {
                Ok(Place::Property(self.receiver(target)?, name.text.clone(), *access))
            }
            Kind::Index { target, index, .. } => Ok(Place::Index(self.eval(target)?, self.eval(index)?)),
            _ => Err(Error::lacking("this assignment").into()),
        }
    }

    fn load(&mut self, place: &Place) -> Result<Value> {
        match place {
            Place::Variable(name) => self.read(name),
            Place::Property(target, name, access) => {
                self.access(target, *access, |interpreter, target| interpreter.property(target, name))
            }
            Place::Index(target, index) => self.index(target, index),
        }
    }

    fn store(&mut self, place: &Place, value: Value) -> Result<Value> {
        match place {
            Place::Variable(name) => return self.write(name, value),
            Place::Property(target, name, access) => self
                .access(target, *access, |interpreter, target| interpreter.set_property(target, name, value.clone()))?,
            Place::Index(target, index) => match index.as_str() {
                Some(name) => self.set_property(target, name, value.clone())?,
                None => self.operator_method(target, "putAt", &[index.clone(), value.clone()])?,
            },
        };
        Ok(value)
    }
}
