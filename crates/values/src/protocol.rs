//! What every object can do: `equals`, `hashCode`, `toString`, `compareTo`, and being applied. Primitives, strings and
//! collections are dealt with here, and the runtime is asked about the rest.

use crate::{Error, List, ListKind, Map, Result, Runtime, Set, Value, binary_name, budget, text};

/// Runs a function: a closure, a lambda, or an object that has `method`.
pub fn apply(runtime: &dyn Runtime, function: &Value, method: &str, arguments: &[Value]) -> Result<Value> {
    budget::step()?;
    match function.non_null()? {
        Value::Closure(closure) => budget::deeper(|| closure.call(runtime, arguments)),
        _ => runtime.apply(function, method, arguments),
    }
}

/// `Objects.equals`.
pub fn equals(runtime: &dyn Runtime, left: &Value, right: &Value) -> Result<bool> {
    use Value as V;
    Ok(match (left, right) {
        (V::Str(a), V::Str(b)) | (V::GString(a), V::GString(b)) => {
            budget::work(a.len().min(b.len()) / 16);
            a == b
        }
        (V::Null, V::Null) => true,
        (V::Bool(a), V::Bool(b)) => a == b,
        (V::Char(a), V::Char(b)) => a == b,
        (V::Byte(a), V::Byte(b)) => a == b,
        (V::Short(a), V::Short(b)) => a == b,
        (V::Int(a), V::Int(b)) => a == b,
        (V::Long(a), V::Long(b)) => a == b,
        (V::BigInt(a), V::BigInt(b)) => a == b,
        (V::Decimal(a), V::Decimal(b)) => a.scale() == b.scale() && a == b,
        (V::Float(a), V::Float(b)) => compare_doubles(f64::from(*a), f64::from(*b)) == 0,
        (V::Double(a), V::Double(b)) => compare_doubles(*a, *b) == 0,
        (V::Date(a), V::Date(b)) => a == b,
        (V::Time(a), V::Time(b)) => a == b,
        (V::DateTime(a), V::DateTime(b)) => a == b,
        (V::Zoned(a), V::Zoned(b)) => a == b && a.time_zone() == b.time_zone(),
        (V::Enum(a), V::Enum(b)) => a.name == b.name && a.class == b.class,
        (V::Class(a), V::Class(b)) => a == b,
        _ if left.address().is_some() && left.address() == right.address() => true,
        (V::Object(a), V::Object(b)) if a.fixed_hash().is_some() && a == b => true,
        (V::Object(_), _) => budget::deeper(|| runtime.call(left, "equals", std::slice::from_ref(right)))?.is_truthy(),
        (V::List(list), _) if is_list(list) => match right.as_list().filter(is_list) {
            Some(other) => list.len() == other.len() && all_equal(runtime, &list.to_vec(), &other.to_vec())?,
            None => false,
        },
        (V::Set(set), _) => {
            right.as_set().map_or(Ok(false), |other| budget::deeper(|| sets_equal(runtime, set, &other)))?
        }
        (V::Map(map), _) => {
            right.as_map().map_or(Ok(false), |other| budget::deeper(|| maps_equal(runtime, map, &other)))?
        }
        _ => false,
    })
}

/// Arrays and `ArrayDeque`s equal only themselves.
fn is_list(list: &List) -> bool {
    !matches!(list.kind(), ListKind::Array | ListKind::Deque)
}

pub(crate) fn all_equal(runtime: &dyn Runtime, left: &[Value], right: &[Value]) -> Result<bool> {
    budget::step()?;
    budget::deeper(|| {
        let pairs = left.iter().zip(right);
        Ok(left.len() == right.len() && all(pairs, |(left, right)| equals(runtime, left, right))?)
    })
}

/// Stops at the first item that fails the test.
pub(crate) fn all<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A key that a collection refuses to look for is one that it does not have.
fn or_false(found: Result<bool>) -> Result<bool> {
    use crate::ErrorKind::Throws;
    found.or_else(|error| match &error.kind {
        Throws { exception } if matches!(&**exception, "NullPointerException" | "ClassCastException") => Ok(false),
        _ => Err(error),
    })
}

fn sets_equal(runtime: &dyn Runtime, left: &Set, right: &Set) -> Result<bool> {
    budget::step()?;
    let members = right.members(runtime)?;
    Ok(left.backing().size(runtime)? == members.len() && or_false(all(&members, |item| left.has(runtime, item)))?)
}

fn maps_equal(runtime: &dyn Runtime, left: &Map, right: &Map) -> Result<bool> {
    budget::step()?;
    let pairs = left.pairs(runtime)?;
    let is_shared = |(key, value): &(Value, Value)| {
        right.find(runtime, key)?.map_or(Ok(false), |entry| equals(runtime, value, &entry.value()))
    };
    Ok(pairs.len() == right.size(runtime)? && or_false(all(&pairs, is_shared))?)
}

/// `Objects.hashCode`.
pub fn hash_code(runtime: &dyn Runtime, value: &Value) -> Result<i32> {
    let fold = |bits: u64| (bits ^ (bits >> 32)) as i32;
    Ok(match value {
        Value::Str(text) => text_hash(text),
        Value::GString(text) => text_hash(text).wrapping_add(37),
        Value::Null => 0,
        Value::Bool(truth) => [1237, 1231][usize::from(*truth)],
        Value::Char(unit) => i32::from(*unit),
        Value::Byte(number) => i32::from(*number),
        Value::Short(number) => i32::from(*number),
        Value::Int(number) => *number,
        Value::Long(number) => fold(number.cast_unsigned()),
        Value::Float(number) => if number.is_nan() { f32::NAN } else { *number }.to_bits().cast_signed(),
        Value::Double(number) => fold(if number.is_nan() { f64::NAN } else { *number }.to_bits()),
        Value::List(list) if is_list(list) => ordered_hash(runtime, &list.to_vec())?,
        Value::Set(set) => unordered_hash(runtime, set)?,
        Value::Map(map) => unordered_hash(runtime, &Set::entries_of(map.clone()))?,
        Value::List(_) | Value::Closure(_) | Value::Enum(_) | Value::Class(_) => identity_hash(value),
        Value::Object(object) if let Some(hash) = object.fixed_hash() => hash,
        _ => int_of(&budget::deeper(|| runtime.call(value, "hashCode", &[]))?)?,
    })
}

fn text_hash(text: &str) -> i32 {
    budget::work(text.len() / 4);
    let mut hash = 0_i32;
    for unit in text.encode_utf16() {
        hash = hash.wrapping_mul(31).wrapping_add(i32::from(unit));
    }
    hash
}

pub(crate) fn ordered_hash(runtime: &dyn Runtime, items: &[Value]) -> Result<i32> {
    budget::step()?;
    let next = |hash: i32, item| Ok(hash.wrapping_mul(31).wrapping_add(hash_code(runtime, item)?));
    budget::deeper(|| items.iter().try_fold(1, next))
}

fn unordered_hash(runtime: &dyn Runtime, set: &Set) -> Result<i32> {
    budget::step()?;
    let next = |hash: i32, item| Ok(hash.wrapping_add(hash_code(runtime, &item)?));
    budget::deeper(|| set.members(runtime)?.into_iter().try_fold(0, next))
}

/// `System.identityHashCode`. Its two halves are equal, which puts every such key in one bucket: where a JVM's order is
/// random, a hash table here keeps the order of insertion.
pub fn identity_hash(value: &Value) -> i32 {
    let seed = match value {
        Value::Null => return 0,
        Value::Enum(constant) => text_hash(&constant.name),
        Value::Class(class) => text_hash(class.name()),
        _ => value
            .address()
            .map_or_else(|| hash_code(&crate::Plain, value).unwrap_or(0), |address| (address >> 4) as i32),
    };
    let half = (seed ^ (seed >> 15)) & 0x7fff;
    half << 16 | half
}

/// `String.valueOf`.
pub fn to_string(runtime: &dyn Runtime, value: &Value) -> Result<String> {
    Ok(match value {
        Value::Str(text) | Value::GString(text) => text.to_string(),
        Value::Null => "null".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Char(unit) => String::from_utf16_lossy(&[*unit]),
        Value::Byte(number) => number.to_string(),
        Value::Short(number) => number.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Long(number) => number.to_string(),
        Value::BigInt(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Float(number) => text::float(*number),
        Value::Double(number) => text::double(*number),
        Value::List(list) if list.element().is_some() => default_text(value, identity_hash(value)),
        Value::Closure(_) => default_text(value, identity_hash(value)),
        Value::List(_) | Value::Set(_) => collection_text(runtime, value)?,
        Value::Map(map) => {
            let part = |item: &Value| inner_text(runtime, item, value, "(this Map)");
            let entry = |(key, item): &(Value, Value)| Ok(format!("{}={}", part(key)?, part(item)?));
            format!("{{{}}}", map.pairs(runtime)?.iter().map(entry).collect::<Result<Vec<_>>>()?.join(", "))
        }
        _ => budget::deeper(|| runtime.call(value, "toString", &[]))?.as_str().unwrap_or("null").to_owned(),
    })
}

pub(crate) fn default_text(value: &Value, hash: i32) -> String {
    format!("{}@{hash:x}", binary_name(&value.class_name()))
}

pub(crate) fn collection_text(runtime: &dyn Runtime, collection: &Value) -> Result<String> {
    let items = crate::items(runtime, collection)?;
    let parts = items.iter().map(|item| inner_text(runtime, item, collection, "(this Collection)"));
    Ok(format!("[{}]", parts.collect::<Result<Vec<_>>>()?.join(", ")))
}

fn inner_text(runtime: &dyn Runtime, item: &Value, owner: &Value, itself: &str) -> Result<String> {
    let text = if item.is(owner) { itself.to_owned() } else { budget::deeper(|| to_string(runtime, item))? };
    budget::allocate(text.len());
    budget::step().map(|()| text)
}

/// `left.compareTo(right)`.
pub fn compare(runtime: &dyn Runtime, left: &Value, right: &Value) -> Result<i32> {
    use Value as V;
    Ok(match (left.non_null()?, right) {
        (V::Str(a) | V::GString(a), V::Str(b) | V::GString(b)) => compare_texts(a, b),
        (V::Bool(a), V::Bool(b)) => a.cmp(b) as i32,
        (V::Char(a), V::Char(b)) => i32::from(*a) - i32::from(*b),
        (V::Byte(a), V::Byte(b)) => i32::from(*a) - i32::from(*b),
        (V::Short(a), V::Short(b)) => i32::from(*a) - i32::from(*b),
        (V::Int(a), V::Int(b)) => a.cmp(b) as i32,
        (V::Long(a), V::Long(b)) => a.cmp(b) as i32,
        (V::BigInt(a), V::BigInt(b)) => a.cmp(b) as i32,
        (V::Decimal(a), V::Decimal(b)) => a.cmp(b) as i32,
        (V::Float(a), V::Float(b)) => compare_doubles(f64::from(*a), f64::from(*b)),
        (V::Double(a), V::Double(b)) => compare_doubles(*a, *b),
        (V::Enum(a), V::Enum(b)) if a.class == b.class => a.ordinal as i32 - b.ordinal as i32,
        _ if !runtime.is_instance(left, "java.lang.Comparable") => {
            return Err(Error::class_cast(left, "java.lang.Comparable"));
        }
        _ if left.address().is_none() && left.class_name() != right.class_name() => {
            return Err(Error::class_cast(right, &left.class_name()));
        }
        _ => int_of(&budget::deeper(|| runtime.call(left, "compareTo", std::slice::from_ref(right)))?)?,
    })
}

fn compare_texts(left: &str, right: &str) -> i32 {
    budget::work(left.len().min(right.len()) / 4);
    match left.encode_utf16().zip(right.encode_utf16()).find(|(left, right)| left != right) {
        Some((left, right)) => i32::from(left) - i32::from(right),
        None => left.encode_utf16().count() as i32 - right.encode_utf16().count() as i32,
    }
}

fn compare_doubles(left: f64, right: f64) -> i32 {
    let canonical = |number: f64| if number.is_nan() { f64::NAN } else { number };
    canonical(left).total_cmp(&canonical(right)) as i32
}

/// In the natural order if `comparator` is null.
pub fn compare_with(runtime: &dyn Runtime, comparator: &Value, left: &Value, right: &Value) -> Result<i32> {
    match comparator {
        Value::Null => compare(runtime, left, right),
        _ => int_of(&apply(runtime, comparator, "compare", &[left.clone(), right.clone()])?),
    }
}

/// The comparator for the opposite order.
pub(crate) fn reversed(comparator: Value) -> Value {
    Value::function("java.util.Comparator", move |runtime, pair| {
        compare_with(runtime, &comparator, &pair[1], &pair[0]).map(Value::Int)
    })
}

/// A Groovy closure may answer with any number.
fn int_of(value: &Value) -> Result<i32> {
    match value {
        Value::Int(number) => Ok(*number),
        _ => value
            .to_decimal()
            .and_then(|number| number.to_i64())
            .map(|whole| whole as i32)
            .ok_or_else(|| Error::class_cast(value, "java.lang.Integer")),
    }
}

/// A stable sort. The standard library's cannot stop at an error, and may panic if the order is inconsistent.
pub fn sort<T>(mut items: Vec<T>, compare: &mut dyn FnMut(&T, &T) -> Result<i32>) -> Result<Vec<T>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let (length, back) = (items.len(), items.split_off(items.len() / 2));
    let (mut front, mut back) =
        (sort(items, compare)?.into_iter().peekable(), sort(back, compare)?.into_iter().peekable());
    let mut merged = Vec::with_capacity(length);
    while let (Some(earlier), Some(later)) = (front.peek(), back.peek()) {
        budget::step()?;
        merged.extend(if compare(later, earlier)? < 0 { back.next() } else { front.next() });
    }
    merged.extend(front.chain(back));
    Ok(merged)
}
