//! The boxes, `Math` and `java.math`.

mod big_decimal;
mod big_integer;
pub(super) mod boxes;
mod math;
pub mod parsing;
mod random;
pub mod rounding;

pub(crate) use big_decimal::exactly;
pub(crate) use random::next_unseeded;
pub use random::seed_randomness;

use crate::Table;

pub(super) const CLASSES: Table = &[
    ("java.lang.Number", boxes::number),
    ("java.lang.Boolean", boxes::boolean),
    ("java.lang.Byte", boxes::byte),
    ("java.lang.Short", boxes::short),
    ("java.lang.Integer", boxes::integer),
    ("java.lang.Long", boxes::long),
    ("java.lang.Float", boxes::float),
    ("java.lang.Double", boxes::double),
    ("java.lang.Math", math::math),
    ("java.math.BigDecimal", big_decimal::big_decimal),
    ("java.math.BigInteger", big_integer::big_integer),
    ("java.math.MathContext", rounding::math_context),
    ("java.math.RoundingMode", rounding::rounding_mode),
    ("java.util.Random", random::random),
    ("java.security.SecureRandom", random::secure_random),
    ("java.util.concurrent.ThreadLocalRandom", random::thread_local_random),
    ("java.util.UUID", random::uuid),
];
