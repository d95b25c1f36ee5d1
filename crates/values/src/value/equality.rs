//! Java's `equals`.

use std::hash::{Hash, Hasher};

use super::{Jdk, Value};
use crate::budget;

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        equals(self, other, 0)
    }
}

impl Eq for Value {}

fn equals(left: &Value, right: &Value, depth: usize) -> bool {
    use Value as V;
    let inner = |left: &Value, right: &Value| budget::may_descend(depth) && equals(left, right, depth + 1);
    match (left, right) {
        (V::Null, V::Null) => true,
        (V::Bool(a), V::Bool(b)) => a == b,
        (V::Int(a), V::Int(b)) => a == b,
        (V::Long(a), V::Long(b)) => a == b,
        (V::BigInt(a), V::BigInt(b)) => a == b,
        (V::Decimal(a), V::Decimal(b)) => a.scale() == b.scale() && a == b,
        (V::Double(a), V::Double(b)) => a.total_cmp(b).is_eq() || (a.is_nan() && b.is_nan()),
        (V::Str(a), V::Str(b)) | (V::GString(a), V::GString(b)) => {
            budget::work(a.len().min(b.len()) / 16);
            a == b
        }
        (V::Date(a), V::Date(b)) => a == b,
        (V::Time(a), V::Time(b)) => a == b,
        (V::DateTime(a), V::DateTime(b)) => a == b,
        (V::Zoned(a), V::Zoned(b)) => a == b && a.time_zone() == b.time_zone(),
        (V::Enum(a), V::Enum(b)) => a.name == b.name && a.class == b.class,
        (V::Class(a), V::Class(b)) => a == b,
        (V::Object(a), V::Object(b)) => a == b,
        (V::Closure(a), V::Closure(b)) => a.is(b),
        (V::List(a), V::List(b)) => a.is(b) || pairwise(&a.to_vec(), &b.to_vec(), inner),
        (V::Set(a), V::Set(b)) => a.is(b) || same_members(&a.to_vec(), &b.to_vec(), inner),
        (V::Map(a), V::Map(b)) => {
            a.is(b) || same_members(&a.entries(), &b.entries(), |a, b| inner(&a.0, &b.0) && inner(&a.1, &b.1))
        }
        (V::Builtin(a), V::Builtin(b)) => a.is(b) || builtins_equal(a.jdk(), b.jdk(), inner),
        _ => false,
    }
}

fn builtins_equal(left: &Jdk, right: &Jdk, inner: impl Fn(&Value, &Value) -> bool) -> bool {
    match (left, right) {
        (Jdk::Character(a), Jdk::Character(b)) => a == b,
        (Jdk::Duration(a), Jdk::Duration(b)) => a == b,
        (Jdk::Period(a), Jdk::Period(b)) => a == b,
        (Jdk::Instant(a), Jdk::Instant(b)) => a == b,
        (Jdk::YearMonth(a), Jdk::YearMonth(b)) => a == b,
        (Jdk::Zone(a), Jdk::Zone(b)) => a == b,
        (Jdk::Locale(a), Jdk::Locale(b)) => a == b,
        (Jdk::Optional(a), Jdk::Optional(b)) => inner(a, b),
        (Jdk::Entry(a, x), Jdk::Entry(b, y)) => inner(a, b) && inner(x, y),
        (Jdk::Range(a), Jdk::Range(b)) => a.items().is_ok_and(|a| b.items().is_ok_and(|b| pairwise(&a, &b, inner))),
        _ => false,
    }
}

pub(crate) fn pairwise<T>(left: &[T], right: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same(left, right))
}

/// Each search starts at the item's own position, which makes the usual case, the same order, linear.
pub(crate) fn same_members<T>(left: &[T], right: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let is_member =
        |(index, item): (usize, &T)| right[index..].iter().chain(&right[..index]).any(|other| same(item, other));
    left.len() == right.len() && left.iter().enumerate().all(is_member)
}

/// Whatever can change under a set, such as a list's items or an entity's id, is left out.
impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(truth) => truth.hash(state),
            Self::Int(number) => number.hash(state),
            Self::Long(number) => number.hash(state),
            Self::BigInt(number) => number.hash(state),
            Self::Decimal(number) => number.unscaled().hash(state),
            Self::Double(number) if !number.is_nan() => number.to_bits().hash(state),
            Self::Str(text) | Self::GString(text) => {
                budget::work(text.len() / 16);
                text.hash(state);
            }
            Self::Date(date) => date.hash(state),
            Self::Time(time) => time.hash(state),
            Self::DateTime(moment) => moment.hash(state),
            Self::Zoned(moment) => moment.hash(state),
            Self::Enum(constant) => constant.name.hash(state),
            _ => std::mem::discriminant(self).hash(state),
        }
    }
}
