//! Java's operators on primitives, for the evaluator and for constants.

use greenroom_values::{Error, Primitive, Result, Value};

use crate::syntax::{Literal, Operator, UnaryOperator};

impl From<&Literal> for Value {
    #[inline]
    fn from(literal: &Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Boolean(truth) => Self::Bool(*truth),
            Literal::Char(unit) => Self::Char(*unit),
            Literal::Byte(number) => Self::Byte(*number),
            Literal::Short(number) => Self::Short(*number),
            Literal::Int(number) => Self::Int(*number),
            Literal::Long(number) => Self::Long(*number),
            Literal::Float(number) => Self::Float(*number),
            Literal::Double(number) => Self::Double(*number),
            Literal::Text(text) => Self::Str(text.clone()),
        }
    }
}

pub(crate) fn literal(value: Value) -> Option<Literal> {
    Some(match value {
        Value::Bool(truth) => Literal::Boolean(truth),
        Value::Char(unit) => Literal::Char(unit),
        Value::Byte(number) => Literal::Byte(number),
        Value::Short(number) => Literal::Short(number),
        Value::Int(number) => Literal::Int(number),
        Value::Long(number) => Literal::Long(number),
        Value::Float(number) => Literal::Float(number),
        Value::Double(number) => Literal::Double(number),
        Value::Str(text) => Literal::Text(text),
        _ => return None,
    })
}

/// The type in which an operator works on the two.
pub(crate) fn promoted(left: Primitive, right: Primitive) -> Primitive {
    if left == Primitive::Boolean { left } else { left.max(right).max(Primitive::Int) }
}

pub(crate) fn convert(value: &Value, to: Primitive) -> Result<Value> {
    value.primitive().and_then(|_| value.to_primitive(to)).ok_or_else(|| Error::class_cast(value, to.boxed()))
}

fn primitive(value: &Value) -> Result<Primitive> {
    value.primitive().ok_or_else(|| Error::class_cast(value, "java.lang.Number"))
}

pub(crate) fn unary(operator: UnaryOperator, value: &Value) -> Result<Value> {
    use UnaryOperator::*;
    Ok(match (operator, convert(value, promoted(primitive(value)?, Primitive::Int))?) {
        (Plus, number) => number,
        (Not, Value::Bool(truth)) => Value::Bool(!truth),
        (Minus, Value::Int(number)) => Value::Int(number.wrapping_neg()),
        (Minus, Value::Long(number)) => Value::Long(number.wrapping_neg()),
        (Minus, Value::Float(number)) => Value::Float(-number),
        (Minus, Value::Double(number)) => Value::Double(-number),
        (Complement, Value::Int(number)) => Value::Int(!number),
        (Complement, Value::Long(number)) => Value::Long(!number),
        _ => return Err(unsuited(value)),
    })
}

fn unsuited(value: &Value) -> Error {
    Error::unsupported(format!("this operator does not apply to {}, so the code does not compile", value.type_name()))
}

macro_rules! compared {
    ($operator:expr, $left:expr, $right:expr, $value:expr) => {
        Value::Bool(match $operator {
            Operator::Equal => $left == $right,
            Operator::NotEqual => $left != $right,
            Operator::Less => $left < $right,
            Operator::LessOrEqual => $left <= $right,
            Operator::Greater => $left > $right,
            Operator::GreaterOrEqual => $left >= $right,
            _ => return Err(unsuited($value)),
        })
    };
}

macro_rules! whole {
    ($variant:ident, $unsigned:ty, $operator:expr, $left:expr, $right:expr, $value:expr) => {
        match $operator {
            Operator::Add => Value::$variant($left.wrapping_add($right)),
            Operator::Subtract => Value::$variant($left.wrapping_sub($right)),
            Operator::Multiply => Value::$variant($left.wrapping_mul($right)),
            Operator::Divide | Operator::Remainder if $right == 0 => return Err(Error::arithmetic("/ by zero")),
            Operator::Divide => Value::$variant($left.wrapping_div($right)),
            Operator::Remainder => Value::$variant($left.wrapping_rem($right)),
            Operator::ShiftLeft => Value::$variant($left.wrapping_shl($right as u32)),
            Operator::ShiftRight => Value::$variant($left.wrapping_shr($right as u32)),
            Operator::ShiftRightUnsigned => Value::$variant(($left as $unsigned).wrapping_shr($right as u32) as _),
            Operator::BitAnd => Value::$variant($left & $right),
            Operator::BitOr => Value::$variant($left | $right),
            Operator::BitXor => Value::$variant($left ^ $right),
            _ => compared!($operator, $left, $right, $value),
        }
    };
}

macro_rules! floating {
    ($variant:ident, $operator:expr, $left:expr, $right:expr, $value:expr) => {
        match $operator {
            Operator::Add => Value::$variant($left + $right),
            Operator::Subtract => Value::$variant($left - $right),
            Operator::Multiply => Value::$variant($left * $right),
            Operator::Divide => Value::$variant($left / $right),
            Operator::Remainder => Value::$variant($left % $right),
            _ => compared!($operator, $left, $right, $value),
        }
    };
}

pub(crate) fn binary(operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    Ok(match (left, right) {
        (&Value::Int(a), &Value::Int(b)) => whole!(Int, u32, operator, a, b, left),
        (&Value::Long(a), &Value::Long(b)) => whole!(Long, u64, operator, a, b, left),
        (&Value::Double(a), &Value::Double(b)) => floating!(Double, operator, a, b, left),
        (&Value::Float(a), &Value::Float(b)) => floating!(Float, operator, a, b, left),
        (&Value::Bool(a), &Value::Bool(b)) => Value::Bool(match operator {
            Operator::And | Operator::BitAnd => a & b,
            Operator::Or | Operator::BitOr => a | b,
            Operator::BitXor | Operator::NotEqual => a != b,
            Operator::Equal => a == b,
            _ => return Err(unsuited(left)),
        }),
        _ => {
            let (first, second) = (primitive(left)?, primitive(right)?);
            let to = promoted(first, if operator.is_shift() { first } else { second });
            return binary(operator, &convert(left, to)?, &convert(right, to)?);
        }
    })
}

/// `==` on references. A box has no identity here, so two are the same only where the JVM caches them.
pub(crate) fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Str(a), Value::Str(b)) => std::sync::Arc::ptr_eq(a, b) || (a.is_empty() && b.is_empty()),
        (Value::Float(_) | Value::Double(_), _) => false,
        (Value::Char(unit), _) if *unit > 127 => false,
        (Value::Short(_) | Value::Int(_) | Value::Long(_), _)
            if left.as_i64().is_some_and(|n| i8::try_from(n).is_err()) =>
        {
            false
        }
        // The host may hold a constant of an application's enum by its name alone.
        (Value::Enum(_), Value::Object(_)) | (Value::Object(_), Value::Enum(_)) => left.as_enum() == right.as_enum(),
        _ => left.is(right),
    }
}
