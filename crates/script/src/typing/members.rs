//! The types that properties and methods give, and those that a method hands to its closure.

use super::{Schema, Type};

/// Methods that call a closure with each item.
const VISITING: &str = "any every find findAll findResult findResults findIndexOf findLastIndexOf collect collectMany \
    collectEntries each reverseEach sum average count countBy groupBy takeWhile dropWhile split grep removeAll \
    retainAll removeIf forEach filter map anyMatch allMatch noneMatch";

/// Methods that call a closure with one item, or with two to compare.
const COMPARING: &str = "min max sort sorted toSorted unique toUnique";

/// Methods that give some or all of the same items.
const KEEPING: &str = "findAll grep each eachWithIndex sort toSorted unique toUnique reverse reversed take takeRight \
    takeWhile drop dropRight dropWhile tail init toList toSet asList minus subList";

/// Methods that give one of the items.
const PICKING: &str = "find first last head getFirst getLast min max get";

const STREAMING: &str = "filter sorted distinct limit skip";

fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

pub(super) fn delegates(method: &str) -> bool {
    matches!(method, "with" | "tap" | "identity")
}

/// The types of the `count` parameters of a closure that is given to `method`, as far as they are known.
pub(super) fn parameters<T: Clone>(target: &Type<T>, method: &str, count: usize) -> Vec<Type<T>> {
    if delegates(method) {
        return vec![target.clone()];
    }
    let (Type::List(item) | Type::Stream(item)) = target else { return Vec::new() };
    let item = (**item).clone();
    match (method, count) {
        ("inject" | "reduce", 2) => vec![Type::Unknown, item],
        ("eachWithIndex", 2) => vec![item],
        (_, 1) if is_among(VISITING, method) => vec![item],
        _ if is_among(COMPARING, method) => vec![item; count],
        _ => Vec::new(),
    }
}

/// The error is the type that lacks it, which for a list is that of its items.
pub(super) fn property<S: Schema>(
    schema: &S,
    target: &Type<S::Object>,
    name: &str,
) -> Result<Type<S::Object>, Type<S::Object>> {
    let has_getter = || {
        let Some((first, rest)) = name.split_at_checked(1) else { return false };
        ["get", "is"].iter().any(|verb| target.has_library_method(&format!("{verb}{}{rest}", first.to_uppercase())))
    };
    match target {
        Type::Object(object) => schema
            .property(object, name)
            .or_else(|| has_getter().then_some(Type::Unknown))
            .ok_or_else(|| target.clone()),
        Type::List(item) if matches!(name, "first" | "last") => Ok((**item).clone()),
        Type::List(_) if has_getter() || (name == "size" && schema.reads_list_size()) => Ok(Type::Unknown),
        Type::List(item) => property(schema, item, name).map(Type::list),
        Type::Jdk(_) if !has_getter() => Err(target.clone()),
        _ => Ok(Type::Unknown),
    }
}

/// A closure among `arguments` stands as the type of its value.
pub(super) fn method<S: Schema>(
    schema: &S,
    target: &Type<S::Object>,
    name: &str,
    arguments: &[Type<S::Object>],
) -> Option<Type<S::Object>> {
    let last = || arguments.last().cloned().unwrap_or(Type::Unknown);
    Some(match (target, name) {
        (_, "with" | "identity") => last(),
        (_, "tap") => target.clone(),
        (Type::Object(object), _) => {
            return schema
                .method(object, name, arguments)
                .or_else(|| target.has_library_method(name).then_some(Type::Unknown));
        }
        (Type::Jdk(_) | Type::List(_), _) if !target.has_library_method(name) => return None,
        (Type::List(_), "collect" | "findResults") | (Type::Stream(_), "map") if arguments.len() == 1 => match target {
            Type::List(_) => Type::list(last()),
            _ => Type::Stream(Box::new(last())),
        },
        (Type::List(_), "collectMany") if matches!(arguments, [Type::List(_)]) => last(),
        (Type::List(item), "flatten") if arguments.is_empty() => match &**item {
            Type::List(inner) if matches!(**inner, Type::Object(_)) => (**item).clone(),
            _ => Type::Unknown,
        },
        (Type::List(item), "stream") => Type::Stream(item.clone()),
        (Type::List(_), _) if is_among(KEEPING, name) => target.clone(),
        (Type::List(item), _) if is_among(PICKING, name) => (**item).clone(),
        (Type::Stream(item), "toList") => Type::List(item.clone()),
        (Type::Stream(_), _) if is_among(STREAMING, name) => target.clone(),
        _ => Type::Unknown,
    })
}
