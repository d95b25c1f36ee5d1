//! `Number`, and the classes of the primitives other than `char`.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use super::parsing;
use crate::{BigInt, Builder, Call, Error, Result, Value, to_string};

fn low_bits(number: &BigInt) -> i64 {
    (number & BigInt::from(u64::MAX)).to_u64().unwrap_or_default() as i64
}

fn long_value(number: &Value) -> Result<i64> {
    Ok(match number {
        Value::Byte(number) => (*number).into(),
        Value::Short(number) => (*number).into(),
        Value::Int(number) => (*number).into(),
        Value::Long(number) => *number,
        Value::Float(number) => *number as i64,
        Value::Double(number) => *number as i64,
        Value::BigInt(number) => low_bits(number),
        Value::Decimal(number) => low_bits(&number.truncated()),
        other => return Err(Error::class_cast(other, "java.lang.Number")),
    })
}

fn int_value(call: &Call) -> Result<i32> {
    match call.this {
        Value::Float(number) => Ok(*number as i32),
        Value::Double(number) => Ok(*number as i32),
        Value::Object(_) if *call.method.name != *"intValue" => Ok(long_value(&call.on_this("intValue", &[])?)? as i32),
        other => Ok(long_value(other)? as i32),
    }
}

fn double_value(number: &Value) -> Result<f64> {
    Ok(match number {
        Value::Float(number) => (*number).into(),
        Value::Double(number) => *number,
        Value::BigInt(number) => number.to_f64().unwrap_or(f64::NAN),
        Value::Decimal(number) => number.to_f64(),
        other => long_value(other)? as f64,
    })
}

pub(super) fn number(class: Builder) -> Builder {
    class
        .method("new()", |_| Ok(()))
        .method("int intValue()", int_value)
        .method("long longValue()", |call| long_value(call.this))
        .method("short shortValue()", |call| Ok(Value::Short(int_value(call)? as i16)))
        .method("byte byteValue()", |call| Ok(Value::Byte(int_value(call)? as i8)))
        .method("double doubleValue()", |call| double_value(call.this))
        .method("float floatValue()", |call| match call.this {
            // Going through a double would round twice.
            Value::Decimal(number) => parsing::real(&number.to_string()).map(Value::Float),
            Value::Long(number) => Ok(Value::Float(*number as f32)),
            other => Ok(Value::Float(double_value(other)? as f32)),
        })
}

/// What every box has.
pub(in crate::classes) fn boxed<'a>(class: Builder<'a>, primitive: &str) -> Builder<'a> {
    let name = class.name();
    let compare = |left: &Value, right: &Value| match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Ok(left.cmp(right) as i32),
        (Value::Char(left), Value::Char(right)) => Ok(i32::from(*left) - i32::from(*right)),
        (Value::Byte(_) | Value::Short(_), _) => Ok((long_value(left)? - long_value(right)?) as i32),
        (Value::Float(_) | Value::Double(_), _) => Ok(total_order(double_value(left)?, double_value(right)?) as i32),
        _ => Ok::<_, Error>(long_value(left)?.cmp(&long_value(right)?) as i32),
    };
    let class_of_primitive = crate::Class::new(primitive);
    class
        .extends(&format!("Comparable<{name}>"))
        .field("java.lang.Class TYPE", move |_| Ok(class_of_primitive.clone().into()))
        .method(&format!("new({primitive})"), |call| Ok(call.owned(0)))
        .method(&format!("static {name} valueOf({primitive})"), |call| Ok(call.owned(0)))
        .method(&format!("static String toString({primitive})"), |call| call.text(0))
        .method("String toString()", |call| to_string(call.runtime, call.this))
        .method(&format!("static int hashCode({primitive})"), |call| crate::hash_code(call.runtime, call.value(0)))
        .closure(&format!("static int compare({primitive}, {primitive})"), move |call| {
            compare(call.value(0), call.value(1)).map(Value::Int)
        })
        .closure(&format!("int compareTo({name})"), move |call| {
            if call.value(0).primitive() != call.this.primitive() {
                return Err(Error::class_cast(call.value(0), &call.method.owner));
            }
            compare(call.this, call.value(0)).map(Value::Int)
        })
}

/// Negative zero is below zero, and every NaN is above all else.
fn total_order(left: f64, right: f64) -> Ordering {
    if left.is_nan() || right.is_nan() { left.is_nan().cmp(&right.is_nan()) } else { left.total_cmp(&right) }
}

pub(super) fn boolean(class: Builder) -> Builder {
    boxed(class, "boolean")
        .constant("Boolean TRUE", || true)
        .constant("Boolean FALSE", || false)
        .method("boolean booleanValue()", |call| Ok(call.this.clone()))
        .methods(&["new(String)", "static Boolean valueOf(String)", "static boolean parseBoolean(String)"], |call| {
            Ok(call.optional_str(0)?.is_some_and(|text| text.eq_ignore_ascii_case("true")))
        })
        .method("static boolean logicalAnd(boolean, boolean)", |call| Ok(call.bool(0)? & call.bool(1)?))
        .method("static boolean logicalOr(boolean, boolean)", |call| Ok(call.bool(0)? | call.bool(1)?))
        .method("static boolean logicalXor(boolean, boolean)", |call| Ok(call.bool(0)? ^ call.bool(1)?))
}

fn whole<'a>(class: Builder<'a>, primitive: &str, parse: &str, bits: u32, make: fn(i64) -> Value) -> Builder<'a> {
    let name = class.name();
    let read = move |call: &Call| {
        let radix = if call.has(1) { call.int(1)? } else { 10 };
        parsing::whole(call.optional_str(0)?, radix, bits).map(make)
    };
    boxed(class.extends("Number"), primitive)
        .field(&format!("{primitive} MAX_VALUE"), move |_| Ok(make(i64::MAX >> (64 - bits))))
        .field(&format!("{primitive} MIN_VALUE"), move |_| Ok(make(i64::MIN >> (64 - bits))))
        .field("int SIZE", move |_| Ok(Value::Int(bits as i32)))
        .field("int BYTES", move |_| Ok(Value::Int(bits as i32 / 8)))
        .closure("new(String)", read)
        .closure(&format!("static {name} valueOf(String)"), read)
        .closure(&format!("static {name} valueOf(String, int)"), read)
        .closure(&format!("static {primitive} {parse}(String)"), read)
        .closure(&format!("static {primitive} {parse}(String, int)"), read)
        .closure(&format!("static {name} decode(String)"), move |call| parsing::decode(call.str(0)?, bits).map(make))
}

pub(super) fn byte(class: Builder) -> Builder {
    whole(class, "byte", "parseByte", 8, |number| Value::Byte(number as i8))
        .method("static int toUnsignedInt(byte)", |call| Ok(call.int(0)? & 0xff))
}

pub(super) fn short(class: Builder) -> Builder {
    whole(class, "short", "parseShort", 16, |number| Value::Short(number as i16))
        .method("static int toUnsignedInt(short)", |call| Ok(call.int(0)? & 0xffff))
}

/// A radix that is out of range means ten.
pub(super) fn in_radix(number: &BigInt, radix: i32) -> String {
    number.to_str_radix(if (2..=36).contains(&radix) { radix.unsigned_abs() } else { 10 })
}

macro_rules! bitwise {
    ($class:expr, $java:literal, $read:ident) => {
        $class
            .method(concat!("static String toString(", $java, ", int)"), |call| {
                Ok(in_radix(&call.$read(0)?.into(), call.int(1)?))
            })
            .method(concat!("static String toHexString(", $java, ")"), |call| Ok(format!("{:x}", call.$read(0)?)))
            .method(concat!("static String toOctalString(", $java, ")"), |call| Ok(format!("{:o}", call.$read(0)?)))
            .method(concat!("static String toBinaryString(", $java, ")"), |call| Ok(format!("{:b}", call.$read(0)?)))
            .method(concat!("static String toUnsignedString(", $java, ")"), |call| {
                Ok(call.$read(0)?.cast_unsigned().to_string())
            })
            .method(concat!("static int signum(", $java, ")"), |call| Ok(call.$read(0)?.cmp(&0) as i32))
            .method(concat!("static int bitCount(", $java, ")"), |call| Ok(call.$read(0)?.count_ones() as i32))
            .method(concat!("static int numberOfLeadingZeros(", $java, ")"), |call| {
                Ok(call.$read(0)?.leading_zeros() as i32)
            })
            .method(concat!("static int numberOfTrailingZeros(", $java, ")"), |call| {
                Ok(call.$read(0)?.trailing_zeros() as i32)
            })
            .method(concat!("static ", $java, " highestOneBit(", $java, ")"), |call| {
                let reversed = call.$read(0)?.reverse_bits();
                Ok((reversed & reversed.wrapping_neg()).reverse_bits())
            })
            .method(concat!("static ", $java, " lowestOneBit(", $java, ")"), |call| {
                Ok(call.$read(0)? & call.$read(0)?.wrapping_neg())
            })
            .method(concat!("static ", $java, " reverse(", $java, ")"), |call| Ok(call.$read(0)?.reverse_bits()))
            .method(concat!("static ", $java, " rotateLeft(", $java, ", int)"), |call| {
                Ok(call.$read(0)?.rotate_left(call.int(1)?.cast_unsigned()))
            })
            .method(concat!("static ", $java, " sum(", $java, ", ", $java, ")"), |call| {
                Ok(call.$read(0)?.wrapping_add(call.$read(1)?))
            })
            .method(concat!("static ", $java, " max(", $java, ", ", $java, ")"), |call| {
                Ok(call.$read(0)?.max(call.$read(1)?))
            })
            .method(concat!("static ", $java, " min(", $java, ", ", $java, ")"), |call| {
                Ok(call.$read(0)?.min(call.$read(1)?))
            })
    };
}

pub(super) fn integer(class: Builder) -> Builder {
    bitwise!(whole(class, "int", "parseInt", 32, |number| Value::Int(number as i32)), "int", int)
        .method("static long toUnsignedLong(int)", |call| Ok(i64::from(call.int(0)?.cast_unsigned())))
}

pub(super) fn long(class: Builder) -> Builder {
    bitwise!(whole(class, "long", "parseLong", 64, Value::Long), "long", long)
}

fn real<'a>(class: Builder<'a>, primitive: &str, make: fn(f64) -> Value) -> Builder<'a> {
    let pair = |name: &str| format!("static {primitive} {name}({primitive}, {primitive})");
    boxed(class.extends("Number"), primitive)
        .field(&format!("{primitive} NaN"), move |_| Ok(make(f64::NAN)))
        .field(&format!("{primitive} POSITIVE_INFINITY"), move |_| Ok(make(f64::INFINITY)))
        .field(&format!("{primitive} NEGATIVE_INFINITY"), move |_| Ok(make(f64::NEG_INFINITY)))
        .method("boolean isNaN()", |call| Ok(double_value(call.this)?.is_nan()))
        .method("boolean isInfinite()", |call| Ok(double_value(call.this)?.is_infinite()))
        .method(&format!("static boolean isNaN({primitive})"), |call| Ok(call.double(0)?.is_nan()))
        .method(&format!("static boolean isInfinite({primitive})"), |call| Ok(call.double(0)?.is_infinite()))
        .method(&format!("static boolean isFinite({primitive})"), |call| Ok(call.double(0)?.is_finite()))
        .closure(&pair("sum"), move |call| Ok(make(call.double(0)? + call.double(1)?)))
        .closure(&pair("max"), move |call| super::math::extreme(call, Ordering::Greater).map(make))
        .closure(&pair("min"), move |call| super::math::extreme(call, Ordering::Less).map(make))
}

pub(super) fn float(class: Builder) -> Builder {
    real(class, "float", |number| Value::Float(number as f32))
        .constant("float MAX_VALUE", || Value::Float(f32::MAX))
        .constant("float MIN_VALUE", || Value::Float(f32::from_bits(1)))
        .methods(&["new(String)", "static Float valueOf(String)", "static float parseFloat(String)"], |call| {
            parsing::real(call.str(0)?).map(Value::Float)
        })
        .method("static int floatToIntBits(float)", |call| {
            Ok(Some(call.float(0)?).filter(|number| !number.is_nan()).unwrap_or(f32::NAN).to_bits().cast_signed())
        })
        .method("static float intBitsToFloat(int)", |call| {
            Ok(Value::Float(f32::from_bits(call.int(0)?.cast_unsigned())))
        })
}

pub(super) fn double(class: Builder) -> Builder {
    real(class, "double", Value::Double)
        .constant("double MAX_VALUE", || f64::MAX)
        .constant("double MIN_VALUE", || f64::from_bits(1))
        .methods(&["new(String)", "static Double valueOf(String)", "static double parseDouble(String)"], |call| {
            parsing::real::<f64>(call.str(0)?)
        })
        .method("static long doubleToLongBits(double)", |call| {
            Ok(Some(call.double(0)?).filter(|number| !number.is_nan()).unwrap_or(f64::NAN).to_bits().cast_signed())
        })
        .method("static double longBitsToDouble(long)", |call| Ok(f64::from_bits(call.long(0)?.cast_unsigned())))
}
