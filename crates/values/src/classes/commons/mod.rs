//! The collections of Apache Commons, versions 3 and 4, and the arrays, tuples and holders of Commons Lang.

mod arrays;
mod collections;
mod lang;
mod maps;

use crate::Table;

pub(super) const CLASSES: Table = &[
    ("org.apache.commons.collections4.CollectionUtils", collections::collection_utils),
    ("org.apache.commons.collections4.ListUtils", collections::list_utils),
    ("org.apache.commons.collections4.SetUtils", collections::set_utils),
    ("org.apache.commons.collections4.MapUtils", maps::map_utils),
    ("org.apache.commons.collections4.Predicate<T>", |class| class.functional("boolean evaluate(T)")),
    ("org.apache.commons.collections4.Transformer<I, O>", |class| class.functional("O transform(I)")),
    ("org.apache.commons.collections.CollectionUtils", collections::collection_utils),
    ("org.apache.commons.collections.ListUtils", collections::list_utils),
    ("org.apache.commons.collections.MapUtils", maps::map_utils),
    ("org.apache.commons.collections.Predicate<T>", |class| class.functional("boolean evaluate(T)")),
    ("org.apache.commons.collections.Transformer<I, O>", |class| class.functional("O transform(I)")),
    ("org.apache.commons.collections.MultiMap", |class| class.interface().extends("Map<Object, Object>")),
    ("org.apache.commons.collections.map.MultiValueMap", maps::multi_value_map),
    ("org.apache.commons.lang3.ArrayUtils", arrays::array_utils),
    ("org.apache.commons.lang.ArrayUtils", arrays::array_utils),
    ("org.apache.commons.lang3.exception.ExceptionUtils", lang::exception_utils),
    ("org.apache.commons.lang3.tuple.Pair<L, R>", lang::pair),
    ("org.apache.commons.lang3.tuple.ImmutablePair<L, R>", |class| lang::tuple(class, "Pair<L, R>")),
    ("org.apache.commons.lang3.tuple.MutablePair<L, R>", |class| lang::mutable_tuple(class, "Pair<L, R>")),
    ("org.apache.commons.lang3.tuple.Triple<L, M, R>", lang::triple),
    ("org.apache.commons.lang3.tuple.ImmutableTriple<L, M, R>", |class| lang::tuple(class, "Triple<L, M, R>")),
    ("org.apache.commons.lang3.tuple.MutableTriple<L, M, R>", |class| lang::mutable_tuple(class, "Triple<L, M, R>")),
    ("org.apache.commons.lang3.mutable.MutableObject<T>", |class| lang::mutable(class, "T", "T")),
    ("org.apache.commons.lang3.mutable.MutableBoolean", lang::mutable_boolean),
    ("org.apache.commons.lang3.mutable.MutableInt", |class| lang::mutable_number(class, "int", "java.lang.Integer")),
    ("org.apache.commons.lang3.mutable.MutableLong", |class| lang::mutable_number(class, "long", "java.lang.Long")),
];
