//! `java.math.BigInteger`.

use bigdecimal::num_bigint::Sign;
use num_integer::Integer;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use super::{boxes, parsing};
use crate::budget::{self, MAX_DIGITS, too_many_digits};
use crate::classes::text::charsets::{byte_array, bytes};
use crate::{BigInt, Builder, Call, Error, Result, Value};

const MAX_BITS: u64 = MAX_DIGITS as u64 * 10 / 3;

type Operation = fn(&BigInt, &BigInt) -> Result<BigInt>;

const OPERATIONS: &[(&str, Operation)] = &[
    ("add", |left, right| Ok(left + right)),
    ("subtract", |left, right| Ok(left - right)),
    ("multiply", |left, right| Ok(left * right)),
    ("divide", |left, right| Ok(left / divisor(right)?)),
    ("remainder", |left, right| Ok(left % divisor(right)?)),
    ("mod", |left, right| Ok(left.mod_floor(modulus(right)?))),
    ("modInverse", |left, right| left.modinv(modulus(right)?).ok_or_else(not_invertible)),
    ("gcd", |left, right| Ok(left.gcd(right))),
    ("max", |left, right| Ok(left.max(right).clone())),
    ("min", |left, right| Ok(left.min(right).clone())),
    ("and", |left, right| Ok(left & right)),
    ("or", |left, right| Ok(left | right)),
    ("xor", |left, right| Ok(left ^ right)),
    ("andNot", |left, right| Ok(left & !right)),
];

pub(super) fn of(value: &Value) -> Result<&BigInt> {
    match value {
        Value::BigInt(number) => Ok(number),
        other => Err(Error::class_cast(other, "java.math.BigInteger")),
    }
}

fn bounded(number: BigInt) -> Result<BigInt> {
    budget::work(number.bits() as usize);
    if number.bits() > MAX_BITS { Err(too_many_digits()) } else { Ok(number) }
}

fn divisor(number: &BigInt) -> Result<&BigInt> {
    if number.is_zero() { Err(Error::arithmetic("BigInteger divide by zero")) } else { Ok(number) }
}

fn modulus(number: &BigInt) -> Result<&BigInt> {
    if number.is_positive() { Ok(number) } else { Err(Error::arithmetic("BigInteger: modulus not positive")) }
}

fn not_invertible() -> Error {
    Error::arithmetic("BigInteger not invertible.")
}

fn out_of_range(java: &str) -> Error {
    Error::arithmetic(format!("BigInteger out of {java} range"))
}

pub(super) fn raised(number: &BigInt, exponent: u32) -> Result<BigInt> {
    if number.bits().saturating_sub(1) * u64::from(exponent) > MAX_BITS {
        return Err(too_many_digits());
    }
    bounded(Pow::pow(number, exponent))
}

fn shifted(number: &BigInt, left: i64) -> Result<BigInt> {
    match left.unsigned_abs() {
        bits if left < 0 => Ok(number >> bits),
        bits if bits > MAX_BITS => Err(too_many_digits()),
        bits => bounded(number << bits),
    }
}

fn modular_power(call: &Call) -> Result<BigInt> {
    let (number, exponent, modulus) = (of(call.this)?, of(call.value(0))?, modulus(of(call.value(1))?)?);
    budget::work((exponent.bits() * modulus.bits()) as usize);
    budget::step()?;
    let result = number.modpow(&exponent.abs(), modulus);
    if exponent.is_negative() { result.modinv(modulus).ok_or_else(not_invertible) } else { Ok(result) }
}

pub(super) fn hash(number: &BigInt) -> i32 {
    let words = number.iter_u32_digits().rev();
    let magnitude = words.fold(0_i32, |hash, word| hash.wrapping_mul(31).wrapping_add(word.cast_signed()));
    if number.is_negative() { magnitude.wrapping_neg() } else { magnitude }
}

/// The bits that differ from the sign.
fn significant(number: &BigInt) -> BigInt {
    if number.is_negative() { !number } else { number.clone() }
}

pub(super) fn big_integer(mut class: Builder) -> Builder {
    for (name, operation) in OPERATIONS {
        class = class.closure(&format!("BigInteger {name}(BigInteger)"), |call| {
            bounded(operation(of(call.this)?, of(call.value(0))?)?).map(Value::from)
        });
    }
    class
        .extends("Number, Comparable<BigInteger>")
        .constant("BigInteger ZERO", || BigInt::from(0))
        .constant("BigInteger ONE", || BigInt::from(1))
        .constant("BigInteger TWO", || BigInt::from(2))
        .constant("BigInteger TEN", || BigInt::from(10))
        .method("new(String)", |call| parsing::big_integer(call.str(0)?, 10))
        .method("new(String, int)", |call| parsing::big_integer(call.str(0)?, call.int(1)?))
        .method("new(byte[])", |call| bounded(BigInt::from_signed_bytes_be(&bytes(call, 0)?)))
        .method("new(int, byte[])", |call| {
            bounded(BigInt::from_bytes_be(Sign::Plus, &bytes(call, 1)?) * call.int(0)?.signum())
        })
        .method("static BigInteger valueOf(long)", |call| Ok(BigInt::from(call.long(0)?)))
        .method("BigInteger[] divideAndRemainder(BigInteger)", |call| {
            let (quotient, remainder) = of(call.this)?.div_rem(divisor(of(call.value(0))?)?);
            Ok(Value::array("java.math.BigInteger", [quotient.into(), remainder.into()]))
        })
        .method("BigInteger pow(int)", |call| {
            raised(of(call.this)?, u32::try_from(call.int(0)?).map_err(|_| Error::arithmetic("Negative exponent"))?)
        })
        .method("BigInteger modPow(BigInteger, BigInteger)", modular_power)
        .method("BigInteger sqrt()", |call| match of(call.this)? {
            number if number.is_negative() => Err(Error::arithmetic("Negative BigInteger")),
            number => Ok(number.sqrt()),
        })
        .method("BigInteger abs()", |call| Ok(of(call.this)?.abs()))
        .method("BigInteger negate()", |call| Ok(-of(call.this)?))
        .method("BigInteger not()", |call| Ok(!of(call.this)?))
        .method("BigInteger shiftLeft(int)", |call| shifted(of(call.this)?, call.long(0)?))
        .method("BigInteger shiftRight(int)", |call| shifted(of(call.this)?, -call.long(0)?))
        .method("boolean testBit(int)", |call| {
            Ok(of(call.this)?.bit(u64::try_from(call.int(0)?).map_err(|_| Error::arithmetic("Negative bit address"))?))
        })
        .method("int bitLength()", |call| Ok(significant(of(call.this)?).bits() as i32))
        .method("int bitCount()", |call| Ok(significant(of(call.this)?).magnitude().count_ones() as i32))
        .method("int signum()", |call| Ok(of(call.this)?.cmp(&BigInt::ZERO) as i32))
        .method("int compareTo(BigInteger)", |call| Ok(of(call.this)?.cmp(of(call.value(0))?) as i32))
        .method("boolean equals(Object)", |call| Ok(of(call.value(0)).ok() == Some(of(call.this)?)))
        .method("int hashCode()", |call| Ok(hash(of(call.this)?)))
        .method("int intValueExact()", |call| of(call.this)?.to_i32().ok_or_else(|| out_of_range("int")))
        .method("long longValueExact()", |call| of(call.this)?.to_i64().ok_or_else(|| out_of_range("long")))
        .method("byte[] toByteArray()", |call| byte_array(&of(call.this)?.to_signed_bytes_be()))
        .method("String toString()", |call| Ok(of(call.this)?.to_string()))
        .method("String toString(int)", |call| Ok(boxes::in_radix(of(call.this)?, call.int(0)?)))
}
