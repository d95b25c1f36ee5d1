//! The operations that use a stream up.

use super::collectors::Collector;
use super::statistics::Statistics;
use super::{Family, Pull};
use crate::classes::collections::{array_of, extreme};
use crate::classes::functions::{maybe, present};
use crate::{Builder, Call, Function, List, ListKind, Primitive, Result, Runtime, Value};

pub(super) fn declare<'a>(class: Builder<'a>, family: &Family) -> Builder<'a> {
    let typed = |signature: &str| family.typed(signature);
    let accumulator = if family.prefix.is_empty() {
        "BiConsumer<R, ? super T>".to_owned()
    } else {
        format!("Obj{}Consumer<R>", family.prefix)
    };
    let class = class
        .methods(&[&typed("void forEach(#Consumer)"), &typed("void forEachOrdered(#Consumer)")], |call| {
            let action = call.function(0)?;
            Pull::take(call.this)?.each(call.runtime, |item| action.of(call.runtime, &item).map(drop))
        })
        .method("long count()", |call| {
            let (mut pull, mut count) = (Pull::take(call.this)?, 0_i64);
            if let Some(size) = pull.size {
                return Ok(size as i64);
            }
            while pull.next(call.runtime)?.is_some() {
                count += 1;
            }
            Ok(count)
        })
        .method(&typed("boolean anyMatch(#Predicate)"), |call| finds(call, true))
        .method(&typed("boolean allMatch(#Predicate)"), |call| Ok(!finds(call, false)?))
        .method(&typed("boolean noneMatch(#Predicate)"), |call| Ok(!finds(call, true)?))
        .methods(&[&typed("#Optional findFirst()"), &typed("#Optional findAny()")], |call| {
            present(call, Pull::take(call.this)?.next(call.runtime)?)
        })
        .method(&typed("_ reduce(_, #BinaryOperator)"), reduce)
        .method(&typed("#Optional reduce(#BinaryOperator)"), |call| {
            present(call, Pull::take(call.this)?.reduced(call.runtime, None, &call.function(0)?)?)
        })
        .method(&format!("R collect(Supplier<R>, {accumulator}, BiConsumer<R, R>)"), |call| {
            Pull::take(call.this)?.accumulated(call.runtime, &call.function(0)?, &call.function(1)?)
        });
    match Primitive::named(family.item) {
        Some(item) => numeric(class, family, item),
        None => of_objects(class),
    }
}

fn of_objects(class: Builder) -> Builder {
    class
        .methods(&["Object[] toArray()", "A[] toArray(IntFunction<A[]>)"], |call| array_of(call, all(call)?))
        .method("List<T> toList()", |call| Ok(List::new(ListKind::Unmodifiable, all(call)?)))
        .method("U reduce(U, BiFunction<U, ? super T, U>, BinaryOperator<U>)", reduce)
        .method("R collect(Collector<? super T, A, R>)", |call| {
            call.data::<Collector>(0)?.run(call.runtime, Pull::take(call.this)?)
        })
        .methods(&["Optional<T> min(Comparator<? super T>)", "Optional<T> max(Comparator<? super T>)"], |call| {
            present(call, extreme(call.runtime, all(call)?, call.non_null(0)?, call.is_named("max"))?)
        })
}

fn numeric<'a>(class: Builder<'a>, family: &Family, item: Primitive) -> Builder<'a> {
    let summary = move |call: &Call| Statistics::of(call.runtime, item, Pull::take(call.this)?);
    class
        .method(&family.typed("_[] toArray()"), |call| array_of(call, all(call)?))
        .closure(&family.typed("_ sum()"), move |call| Ok(summary(call)?.sum().to_primitive(item).into()))
        .closure(&family.typed("#Optional min()"), move |call| Ok(maybe(call, summary(call)?.least())))
        .closure(&family.typed("#Optional max()"), move |call| Ok(maybe(call, summary(call)?.greatest())))
        .closure("OptionalDouble average()", move |call| Ok(maybe(call, summary(call)?.average())))
        .closure(&format!("{}SummaryStatistics summaryStatistics()", family.prefix), move |call| {
            Ok(summary(call)?.into())
        })
}

fn all(call: &Call) -> Result<Vec<Value>> {
    Pull::take(call.this)?.all(call.runtime)
}

/// Whether the predicate gives `answer` for some item.
fn finds(call: &Call, answer: bool) -> Result<bool> {
    let predicate = call.function(0)?;
    let mut matching =
        Pull::take(call.this)?.filtered(move |runtime, item| Ok(predicate.test(runtime, item)? == answer));
    Ok(matching.next(call.runtime)?.is_some())
}

fn reduce(call: &Call) -> Result<Option<Value>> {
    Pull::take(call.this)?.reduced(call.runtime, Some(call.owned(0)), &call.function(1)?)
}

impl Pull {
    pub(super) fn reduced(
        mut self,
        runtime: &dyn Runtime,
        mut total: Option<Value>,
        join: &Function,
    ) -> Result<Option<Value>> {
        while let Some(item) = self.next(runtime)? {
            total = Some(match total {
                Some(total) => join.apply(runtime, &[total, item])?,
                None => item,
            });
        }
        Ok(total)
    }

    pub(super) fn accumulated(mut self, runtime: &dyn Runtime, supply: &Function, add: &Function) -> Result<Value> {
        let container = supply.apply(runtime, &[])?;
        self.each(runtime, |item| add.apply(runtime, &[container.clone(), item]).map(drop)).map(|()| container)
    }
}
