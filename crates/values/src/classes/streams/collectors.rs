//! `Collectors`. A collector is a function from all of a stream's items to the result.

use std::rc::Rc;

use super::statistics::Statistics;
use super::{Family, Pull};
use crate::classes::collections::{add, compute_if_absent, extreme, immutable_map, immutable_set, merge};
use crate::value::Access;
use crate::{
    Builder, Call, Error, Function, Map, MapKind, Primitive, Result, Runtime, Set, Shared, Value, budget, to_string,
};

type Collect = dyn Fn(&dyn Runtime, Pull) -> Result<Value>;

pub(super) struct Collector(Shared<Collect>);

impl Collector {
    pub fn run(&self, runtime: &dyn Runtime, items: Pull) -> Result<Value> {
        budget::deeper(|| (self.0)(runtime, items))
    }
}

pub(in crate::classes) fn collector<R: Into<Value>>(
    collect: impl Fn(&dyn Runtime, Pull) -> Result<R> + 'static,
) -> Result<Value> {
    let collect: Rc<Collect> = Rc::new(move |runtime, items| collect(runtime, items).map(Into::into));
    Ok(Value::native("java.util.stream.Collector", Collector(collect.into())))
}

pub(super) fn interface(class: Builder) -> Builder {
    let signatures = [
        "static Collector<T, R, R> of(Supplier<R>, BiConsumer<R, T>, BinaryOperator<R>, Collector.Characteristics...)",
        "static Collector<T, A, R> of(Supplier<A>, BiConsumer<A, T>, BinaryOperator<A>, Function<A, R>, Collector.Characteristics...)",
    ];
    class.interface().methods(&signatures, |call| {
        let (supply, add, finish) =
            (call.function(0)?, call.function(1)?, call.has(4).then(|| call.function(3)).transpose()?);
        collector(move |runtime, items| {
            let container = items.accumulated(runtime, &supply, &add)?;
            finish.as_ref().map_or(Ok(container.clone()), |finish| finish.of(runtime, &container))
        })
    })
}

pub(super) fn collectors(class: Builder) -> Builder {
    numeric(into_maps(adapting(class)))
        .method("static Collector<T, ?, List<T>> toList()", |_| collector(|runtime, mut items| items.all(runtime).map(Value::list)))
        .method("static Collector<T, ?, List<T>> toUnmodifiableList()", |_| {
            collector(|runtime, mut items| runtime.call_static("java.util.List", "copyOf", &[Value::list(items.all(runtime)?)]))
        })
        .method("static Collector<T, ?, Set<T>> toSet()", |_| collector(|runtime, mut items| Set::new(MapKind::Hash).filled(runtime, items.all(runtime)?)))
        .method("static Collector<T, ?, Set<T>> toUnmodifiableSet()", |_| collector(|runtime, mut items| immutable_set(runtime, items.all(runtime)?)))
        .method("static Collector<T, ?, C> toCollection(Supplier<C>)", |call| {
            let supply = call.function(0)?;
            collector(move |runtime, mut items| {
                let collection = supply.apply(runtime, &[])?;
                items.each(runtime, |item| add(runtime, &collection, item).map(drop)).map(|()| collection)
            })
        })
        .methods(
            &[
                "static Collector<java.lang.CharSequence, ?, String> joining()",
                "static Collector<java.lang.CharSequence, ?, String> joining(java.lang.CharSequence)",
                "static Collector<java.lang.CharSequence, ?, String> joining(java.lang.CharSequence, java.lang.CharSequence, java.lang.CharSequence)",
            ],
            joining,
        )
        .method("static Collector<T, ?, java.lang.Long> counting()", |_| collector(|runtime, mut items| Ok(items.all(runtime)?.len() as i64)))
        .methods(&["static Collector<T, ?, Optional<T>> minBy(Comparator<? super T>)", "static Collector<T, ?, Optional<T>> maxBy(Comparator<? super T>)"], |call| {
            let (comparator, is_greatest) = (call.non_null(0)?.clone(), call.is_named("maxBy"));
            collector(move |runtime, mut items| extreme(runtime, items.all(runtime)?, &comparator, is_greatest).map(Value::optional))
        })
        .method("static Collector<T, ?, Optional<T>> reducing(BinaryOperator<T>)", |call| {
            let join = call.function(0)?;
            collector(move |runtime, items| items.reduced(runtime, None, &join).map(Value::optional))
        })
        .method("static Collector<T, ?, T> reducing(T, BinaryOperator<T>)", |call| {
            let (start, join) = (call.owned(0), call.function(1)?);
            collector(move |runtime, items| items.reduced(runtime, Some(start.clone()), &join))
        })
        .method("static Collector<T, ?, U> reducing(U, Function<? super T, ? extends U>, BinaryOperator<U>)", |call| {
            let (start, change, join) = (call.owned(0), call.function(1)?, call.function(2)?);
            collector(move |runtime, items| through(items, &change).reduced(runtime, Some(start.clone()), &join))
        })
}

fn through(items: Pull, change: &Function) -> Pull {
    let change = change.clone();
    items.mapped(move |runtime, item| change.of(runtime, &item))
}

fn joining(call: &Call) -> Result<Value> {
    let part =
        |index| if call.has(index) { call.non_null(index).and_then(|_| call.text(index)) } else { Ok(String::new()) };
    let (separator, prefix, suffix) = (part(0)?, part(1)?, part(2)?);
    collector(move |runtime, mut items| {
        let mut parts = Vec::new();
        items.each(runtime, |item| {
            let text = to_string(runtime, &item)?;
            budget::allocate(text.len() + separator.len() + size_of::<String>());
            parts.push(text);
            Ok(())
        })?;
        Ok(format!("{prefix}{}{suffix}", parts.join(&separator)))
    })
}

/// The collectors that hand their items, or their result, to another.
fn adapting(class: Builder) -> Builder {
    class
        .method("static Collector<T, ?, R> mapping(Function<? super T, ? extends U>, Collector<? super U, A, R>)", |call| {
            let (change, next) = (call.function(0)?, call.data::<Collector>(1)?);
            collector(move |runtime, items| next.run(runtime, through(items, &change)))
        })
        .method("static Collector<T, ?, R> flatMapping(Function<? super T, ? extends Stream<? extends U>>, Collector<? super U, A, R>)", |call| {
            let (expand, next) = (call.function(0)?, call.data::<Collector>(1)?);
            collector(move |runtime, items| next.run(runtime, items.flat_mapped(expand.clone())))
        })
        .method("static Collector<T, ?, R> filtering(Predicate<? super T>, Collector<? super T, A, R>)", |call| {
            let (wanted, next) = (call.function(0)?, call.data::<Collector>(1)?);
            collector(move |runtime, items| {
                let wanted = wanted.clone();
                next.run(runtime, items.filtered(move |runtime, item| wanted.test(runtime, item)))
            })
        })
        .method("static Collector<T, A, S> collectingAndThen(Collector<T, A, R>, Function<R, S>)", |call| {
            let (first, finish) = (call.data::<Collector>(0)?, call.function(1)?);
            collector(move |runtime, items| finish.of(runtime, &first.run(runtime, items)?))
        })
        .method("static Collector<T, ?, R> teeing(Collector<? super T, ?, R1>, Collector<? super T, ?, R2>, BiFunction<? super R1, ? super R2, R>)", |call| {
            let (left, right, join) = (call.data::<Collector>(0)?, call.data::<Collector>(1)?, call.function(2)?);
            collector(move |runtime, mut items| {
                let items = items.all(runtime)?;
                join.apply(runtime, &[left.run(runtime, Pull::of(items.clone()))?, right.run(runtime, Pull::of(items))?])
            })
        })
}

fn numeric(mut class: Builder) -> Builder {
    type Finish = fn(Statistics, Primitive) -> Value;
    for Family { item, boxed, prefix } in Family::PRIMITIVES {
        let item = Primitive::named(item).unwrap_or(Primitive::Double);
        let results: [(&str, &str, Finish); 3] = [
            ("summing", boxed, |summary, item| summary.sum().to_primitive(item).into()),
            ("averaging", "java.lang.Double", |summary, _| summary.average().unwrap_or(0.0).into()),
            ("summarizing", &format!("{prefix}SummaryStatistics"), |summary, _| summary.into()),
        ];
        for (name, result, finish) in results {
            class = class.closure(
                &format!("static Collector<T, ?, {result}> {name}{prefix}(To{prefix}Function<? super T>)"),
                move |call| {
                    let measure = call.function(0)?;
                    collector(move |runtime, items| {
                        Ok(finish(Statistics::of(runtime, item, through(items, &measure))?, item))
                    })
                },
            );
        }
    }
    class
}

fn into_maps(mut class: Builder) -> Builder {
    const KEY: &str = "Function<? super T, ? extends K>";
    const VALUE: &str = "Function<? super T, ? extends U>";
    for (name, map) in [("toMap", "Map"), ("toConcurrentMap", "ConcurrentMap"), ("toUnmodifiableMap", "Map")] {
        class = class
            .method(&format!("static Collector<T, ?, {map}<K, U>> {name}({KEY}, {VALUE})"), to_map)
            .method(&format!("static Collector<T, ?, {map}<K, U>> {name}({KEY}, {VALUE}, BinaryOperator<U>)"), to_map)
            .method(
                &format!("static Collector<T, ?, M> {name}({KEY}, {VALUE}, BinaryOperator<U>, Supplier<M>)"),
                to_map,
            );
    }
    for (name, map) in [("groupingBy", "Map"), ("groupingByConcurrent", "ConcurrentMap")] {
        class = class
            .method(&format!("static Collector<T, ?, {map}<K, List<T>>> {name}({KEY})"), grouping)
            .method(&format!("static Collector<T, ?, {map}<K, D>> {name}({KEY}, Collector<? super T, A, D>)"), grouping)
            .method(
                &format!("static Collector<T, ?, M> {name}({KEY}, Supplier<M>, Collector<? super T, A, D>)"),
                grouping,
            );
    }
    class.methods(
        &[
            "static Collector<T, ?, Map<java.lang.Boolean, List<T>>> partitioningBy(Predicate<? super T>)",
            "static Collector<T, ?, Map<java.lang.Boolean, D>> partitioningBy(Predicate<? super T>, Collector<? super T, A, D>)",
        ],
        partitioning,
    )
}

/// Makes the map that a collector fills, and gives it with its native part.
fn factory(call: &Call, supplier: Option<usize>) -> Result<impl Fn(&dyn Runtime) -> Result<(Value, Map)> + use<>> {
    let supplier = supplier.map(|index| call.function(index)).transpose()?;
    let kind = if call.method.name.contains("Concurrent") { MapKind::Concurrent } else { MapKind::Hash };
    Ok(move |runtime: &dyn Runtime| {
        let whole =
            supplier.as_ref().map_or_else(|| Ok(Map::new(kind).into()), |supplier| supplier.apply(runtime, &[]))?;
        let map = whole
            .non_null()?
            .as_map()
            .ok_or_else(|| Error::lacking(format_args!("collecting into a {}", whole.class_name())))?;
        Ok((whole, map))
    })
}

fn to_map(call: &Call) -> Result<Value> {
    let (key_of, value_of, join) =
        (call.function(0)?, call.function(1)?, call.has(2).then(|| call.function(2)).transpose()?);
    let (create, is_immutable) = (factory(call, call.has(3).then_some(3))?, call.is_named("toUnmodifiableMap"));
    collector(move |runtime, mut items| {
        let (whole, map) = create(runtime)?;
        items.each(runtime, |item| {
            let (key, value) = (key_of.of(runtime, &item)?, value_of.of(runtime, &item)?);
            if let Some(join) = &join {
                return merge(runtime, &map, &key, value, join).map(drop);
            }
            let Some(earlier) = map.put(runtime, key.clone(), value.non_null()?.clone())? else { return Ok(()) };
            let [key, earlier, value] = [key, earlier, value].map(|part| to_string(runtime, &part));
            Err(Error::illegal_state(format!(
                "Duplicate key {} (attempted merging values {} and {})",
                key?, earlier?, value?
            )))
        })?;
        if is_immutable { immutable_map(runtime, map.pairs(runtime)?).map(Value::Map) } else { Ok(whole) }
    })
}

/// The last argument, if the method has more than one.
fn downstream(call: &Call) -> Result<Option<Rc<Collector>>> {
    call.has(1).then(|| call.data(call.arguments.len() - 1)).transpose()
}

/// Turns the list of each group into what `next` collects from it.
fn finish_groups(runtime: &dyn Runtime, map: &Map, next: Option<&Collector>) -> Result<()> {
    let Some(next) = next else { return Ok(()) };
    for entry in map.walk(runtime)? {
        entry.replace(next.run(runtime, Pull::of(entry.value().items().unwrap_or_default()))?);
    }
    Ok(())
}

fn grouping(call: &Call) -> Result<Value> {
    let (key_of, create, next) = (call.function(0)?, factory(call, call.has(2).then_some(1))?, downstream(call)?);
    collector(move |runtime, mut items| {
        let (whole, map) = create(runtime)?;
        items.each(runtime, |item| match key_of.of(runtime, &item)? {
            Value::Null => Err(Error::null_pointer("element cannot be mapped to a null key")),
            key => add(runtime, &compute_if_absent(runtime, &map, &key, &|| Ok(Value::list([])))?, item).map(drop),
        })?;
        finish_groups(runtime, &map, next.as_deref()).map(|()| whole)
    })
}

fn partitioning(call: &Call) -> Result<Value> {
    let (predicate, next) = (call.function(0)?, downstream(call)?);
    collector(move |runtime, mut items| {
        let groups = [Value::list([]), Value::list([])];
        items.each(runtime, |item| {
            add(runtime, &groups[usize::from(predicate.test(runtime, &item)?)], item).map(drop)
        })?;
        let map: Map = [false, true].into_iter().zip(groups).collect();
        finish_groups(runtime, &map, next.as_deref())?;
        Ok(map.shown_as("java.util.Collections.UnmodifiableMap", Access::Unmodifiable))
    })
}
