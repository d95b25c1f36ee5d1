//! `Random` and `UUID`. A rehearsal must be repeatable, so what has no seed draws on a fixed sequence and the
//! request's clock.

use std::cell::Cell;

use crate::classes::text::charsets::byte_array;
use crate::classes::text::same_data;
use crate::{Builder, Call, Error, Result, Value, budget};

/// The generator that `Random`'s documentation specifies.
const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

thread_local! {
    static UNSEEDED: Cell<u64> = const { Cell::new(0) };
}

/// Restarts this thread's sequence. Requests at one instant need different seeds, or they make the same UUIDs.
pub fn seed_randomness(seed: u64) {
    UNSEEDED.set(mixed(seed));
}

/// SplitMix64.
fn mixed(state: u64) -> u64 {
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

pub(crate) fn next_unseeded(call: &Call) -> u64 {
    UNSEEDED.set(UNSEEDED.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
    // Every process starts the same sequence, so the clock keeps runs on one store from repeating each other.
    let now = call.runtime.now().map_or(0, |now| now.timestamp().as_nanosecond() as u64);
    mixed(UNSEEDED.get() ^ mixed(now))
}

struct Generator(Cell<u64>);

impl Generator {
    fn bits(&self, count: u32) -> i64 {
        self.0.set(self.0.get().wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK);
        ((self.0.get() >> (48 - count)) as i32).into()
    }

    fn below(&self, bound: i64) -> i64 {
        loop {
            let drawn = self.bits(31);
            if bound.count_ones() == 1 {
                return (bound * drawn) >> 31;
            }
            // The last, incomplete run of values would favour the small results.
            if drawn - drawn % bound + bound <= 1 << 31 {
                return drawn % bound;
            }
        }
    }
}

fn scrambled(seed: i64) -> u64 {
    (seed.cast_unsigned() ^ MULTIPLIER) & MASK
}

fn generator(call: &Call) -> Result<Value> {
    let seed = if call.has(0) { call.long(0)? } else { next_unseeded(call).cast_signed() };
    Ok(Value::native(call.owner(), Generator(Cell::new(scrambled(seed)))))
}

pub(super) fn random(class: Builder) -> Builder {
    class
        .methods(&["new()", "new(long)"], generator)
        .method("void setSeed(long)", |call| {
            call.this_data::<Generator>()?.0.set(scrambled(call.long(0)?));
            Ok(())
        })
        .method("int nextInt()", |call| Ok(call.this_data::<Generator>()?.bits(32) as i32))
        .method("int nextInt(int)", |call| match call.long(0)? {
            ..=0 => Err(Error::illegal_argument("bound must be positive")),
            bound => Ok(call.this_data::<Generator>()?.below(bound) as i32),
        })
        .method("int nextInt(int, int)", |call| match call.long(1)? - call.long(0)? {
            ..=0 => Err(Error::illegal_argument("bound must be greater than origin")),
            span => Ok((call.long(0)? + ((call.this_data::<Generator>()?.bits(32) & 0xffff_ffff) >> 1) % span) as i32),
        })
        .method("long nextLong()", |call| {
            call.this_data::<Generator>().map(|own| (own.bits(32) << 32).wrapping_add(own.bits(32)))
        })
        .method("boolean nextBoolean()", |call| Ok(call.this_data::<Generator>()?.bits(1) != 0))
        .method("float nextFloat()", |call| {
            Ok(Value::Float(call.this_data::<Generator>()?.bits(24) as f32 / 16_777_216.0))
        })
        .method("double nextDouble()", |call| {
            call.this_data::<Generator>().map(|own| ((own.bits(26) << 27) + own.bits(27)) as f64 / (1_u64 << 53) as f64)
        })
        .method("void nextBytes(byte[])", |call| {
            let (own, length) = (call.this_data::<Generator>()?, call.items(0)?.len());
            budget::work(length);
            let drawn: Vec<_> = (0..length.div_ceil(4)).flat_map(|_| (own.bits(32) as i32).to_le_bytes()).collect();
            let (zero, count) = (Value::Int(0), Value::size(length));
            let arguments = [byte_array(&drawn)?, zero.clone(), call.owned(0), zero, count];
            call.runtime.call_static("java.lang.System", "arraycopy", &arguments)
        })
}

pub(super) fn secure_random(class: Builder) -> Builder {
    class.extends("Random").method("new()", generator)
}

pub(super) fn thread_local_random(class: Builder) -> Builder {
    class.extends("Random").method("static ThreadLocalRandom current()", generator)
}

/// The most and the least significant bits.
type Halves = [i64; 2];

fn identifier(halves: Halves) -> Value {
    Value::native("java.util.UUID", halves)
}

pub(super) fn uuid(class: Builder) -> Builder {
    class
        .extends("Comparable<java.util.UUID>")
        .method("new(long, long)", |call| Ok(identifier([call.long(0)?, call.long(1)?])))
        .method("static UUID randomUUID()", |call| {
            let random = (u128::from(next_unseeded(call)) << 64) | u128::from(next_unseeded(call));
            let (most, least) = uuid::Builder::from_random_bytes(random.to_be_bytes()).into_uuid().as_u64_pair();
            Ok(identifier([most, least].map(u64::cast_signed)))
        })
        .method("static UUID fromString(String)", |call| {
            let text = call.str(0)?;
            let parsed = uuid::Uuid::try_parse(text).ok().filter(|_| text.len() == 36);
            let (most, least) =
                parsed.ok_or_else(|| Error::illegal_argument(format!("Invalid UUID string: {text}")))?.as_u64_pair();
            Ok(identifier([most, least].map(u64::cast_signed)))
        })
        .method("long getMostSignificantBits()", |call| Ok(call.this_data::<Halves>()?[0]))
        .method("long getLeastSignificantBits()", |call| Ok(call.this_data::<Halves>()?[1]))
        .method("int version()", |call| Ok(((call.this_data::<Halves>()?[0] >> 12) & 15) as i32))
        .method("int compareTo(UUID)", |call| Ok(call.this_data::<Halves>()?.cmp(&call.data(0)?) as i32))
        .method("boolean equals(Object)", same_data::<Halves>)
        .method("int hashCode()", |call| {
            let [most, least] = *call.this_data::<Halves>()?;
            Ok(((most ^ least) ^ ((most ^ least) >> 32)) as i32)
        })
        .method("String toString()", |call| {
            let [most, least] = call.this_data::<Halves>()?.map(i64::cast_unsigned);
            Ok(uuid::Uuid::from_u64_pair(most, least).to_string())
        })
}
