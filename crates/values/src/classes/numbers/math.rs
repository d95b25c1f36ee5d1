//! `java.lang.Math`.

use std::cmp::Ordering;

use crate::{Builder, Call, Error, Result, Value};

type Function = fn(f64) -> f64;
/// Wide enough for any result on two longs.
type Operation = fn(i128, i128) -> Option<i128>;

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", f64::abs),
    ("floor", f64::floor),
    ("ceil", f64::ceil),
    ("rint", f64::round_ties_even),
    ("sqrt", f64::sqrt),
    ("cbrt", f64::cbrt),
    ("exp", f64::exp),
    ("expm1", f64::exp_m1),
    ("log", f64::ln),
    ("log10", f64::log10),
    ("log1p", f64::ln_1p),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("toDegrees", f64::to_degrees),
    ("toRadians", f64::to_radians),
    ("signum", signum),
];

/// The name, the number of operands, and the result. Only those named `…Exact` refuse an overflow.
const OPERATIONS: &[(&str, usize, Operation)] = &[
    ("abs", 1, |number, _| Some(number.abs())),
    ("negateExact", 1, |number, _| Some(-number)),
    ("incrementExact", 1, |number, _| Some(number + 1)),
    ("decrementExact", 1, |number, _| Some(number - 1)),
    ("max", 2, |left, right| Some(left.max(right))),
    ("min", 2, |left, right| Some(left.min(right))),
    ("addExact", 2, i128::checked_add),
    ("subtractExact", 2, i128::checked_sub),
    ("multiplyExact", 2, i128::checked_mul),
    ("floorDiv", 2, floor_div),
    ("ceilDiv", 2, |left, right| Some(-floor_div(-left, right)?)),
    ("floorMod", 2, floor_mod),
];

fn floor_div(left: i128, right: i128) -> Option<i128> {
    (left * right.signum()).checked_div_euclid(right.abs())
}

fn floor_mod(left: i128, right: i128) -> Option<i128> {
    Some(left - floor_div(left, right)? * right)
}

fn signum(number: f64) -> f64 {
    if number == 0.0 { number } else { number.signum() }
}

/// Halves go towards positive infinity.
fn round(number: f64) -> f64 {
    if number - number.floor() >= 0.5 { number.ceil() } else { number.floor() }
}

/// `max` or `min`, where NaN wins and zero has a sign.
pub(super) fn extreme(call: &Call, wanted: Ordering) -> Result<f64> {
    let (left, right) = (call.double(0)?, call.double(1)?);
    Ok(if left.is_nan() || (!right.is_nan() && left.total_cmp(&right) == wanted) { left } else { right })
}

fn operate(call: &Call, operation: Operation, is_long: bool) -> Result<Value> {
    let right = if call.has(1) { call.long(1)? } else { 0 };
    let exact = operation(call.long(0)?.into(), right.into()).ok_or_else(|| Error::arithmetic("/ by zero"))?;
    let (result, fits, name) = match is_long {
        true => (Value::Long(exact as i64), i64::try_from(exact).is_ok(), "long"),
        false => (Value::Int(exact as i32), i32::try_from(exact).is_ok(), "integer"),
    };
    if !fits && call.method.name.ends_with("Exact") {
        return Err(Error::arithmetic(format!("{name} overflow")));
    }
    Ok(result)
}

fn clamp(call: &Call) -> Result<i64> {
    let (least, most) = (call.long(1)?, call.long(2)?);
    if least > most {
        return Err(Error::illegal_argument(format!("{least} > {most}")));
    }
    Ok(call.long(0)?.clamp(least, most))
}

pub(super) fn math(mut class: Builder) -> Builder {
    for (name, function) in FUNCTIONS {
        class = class.closure(&format!("static double {name}(double)"), |call| Ok(function(call.double(0)?).into()));
    }
    for (name, operands, operation) in OPERATIONS {
        for java in ["int", "long"] {
            let signature = format!("static {java} {name}({})", vec![java; *operands].join(", "));
            class = class.closure(&signature, move |call| operate(call, *operation, java == "long"));
        }
    }
    class
        .constant("double PI", || std::f64::consts::PI)
        .constant("double E", || std::f64::consts::E)
        .method("static int floorMod(long, int)", |call| operate(call, floor_mod, false))
        .method("static int toIntExact(long)", |call| {
            i32::try_from(call.long(0)?).map_err(|_| Error::arithmetic("integer overflow"))
        })
        .method("static int clamp(long, int, int)", |call| Ok(clamp(call)? as i32))
        .method("static long clamp(long, long, long)", clamp)
        .method("static float abs(float)", |call| Ok(Value::Float(call.float(0)?.abs())))
        .method("static float signum(float)", |call| Ok(Value::Float(signum(call.double(0)?) as f32)))
        .method("static float max(float, float)", |call| Ok(Value::Float(extreme(call, Ordering::Greater)? as f32)))
        .method("static float min(float, float)", |call| Ok(Value::Float(extreme(call, Ordering::Less)? as f32)))
        .method("static double max(double, double)", |call| extreme(call, Ordering::Greater))
        .method("static double min(double, double)", |call| extreme(call, Ordering::Less))
        .method("static int round(float)", |call| Ok(round(call.double(0)?) as i32))
        .method("static long round(double)", |call| Ok(round(call.double(0)?) as i64))
        .method("static double pow(double, double)", |call| {
            let (base, exponent) = (call.double(0)?, call.double(1)?);
            Ok(if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) })
        })
        .method("static double hypot(double, double)", |call| Ok(call.double(0)?.hypot(call.double(1)?)))
        .method("static double atan2(double, double)", |call| Ok(call.double(0)?.atan2(call.double(1)?)))
        .method("static double copySign(double, double)", |call| Ok(call.double(0)?.copysign(call.double(1)?)))
        .method("static double random()", |call| Ok((super::next_unseeded(call) >> 11) as f64 / (1_u64 << 53) as f64))
}
