//! Where streams start.

use super::{Family, Pull, stream_of, stream_over};
use crate::{Builder, Call, Cursor, List, Primitive, Result, Value};

pub(super) fn declare<'a>(class: Builder<'a>, family: &Family) -> Builder<'a> {
    let typed = |signature: &str| family.typed(&format!("static #Stream {signature}"));
    let class = class
        .methods(&[&typed("empty()"), &typed("of(_)")], |call| Ok(stream_of(call.returned(), call.arguments.to_vec())))
        .method(&typed("of(_...)"), |call| Ok(stream_over(call.returned(), call.non_null(0)?.clone())))
        .methods(&[&typed("iterate(_, #UnaryOperator)"), &typed("iterate(_, #Predicate, #UnaryOperator)")], iterate)
        .method(&typed("generate(#Supplier)"), |call| {
            let supplier = call.function(0)?;
            Ok(Pull::new(move |runtime| supplier.apply(runtime, &[]).map(Some)).into_stream(call.returned()))
        })
        .method(&typed("concat(#Stream, #Stream)"), |call| {
            let (mut first, mut second, mut is_first) = (Pull::take(call.value(0))?, Pull::take(call.value(1))?, true);
            let pull = Pull::new(move |runtime| {
                let item = if is_first { first.next(runtime)? } else { None };
                is_first = item.is_some();
                if is_first { Ok(item) } else { second.next(runtime) }
            });
            Ok(pull.into_stream(call.returned()))
        });
    match family.item {
        "T" => class
            .method(&typed("ofNullable(T)"), |call| Ok(Value::stream(call.non_null(0).ok().cloned())))
            .method("static Stream.Builder<T> builder()", |call| {
                Ok(Value::native(call.returned(), List::from_iter([])))
            }),
        "double" => class,
        _ => class.methods(&[&typed("range(_, _)"), &typed("rangeClosed(_, _)")], range),
    }
}

fn iterate(call: &Call) -> Result<Value> {
    let (next, goes_on) =
        (call.function(call.arguments.len() - 1)?, call.has(2).then(|| call.function(1)).transpose()?);
    let (mut current, mut is_started) = (call.owned(0), false);
    let pull = Pull::new(move |runtime| {
        if std::mem::replace(&mut is_started, true) {
            current = next.of(runtime, &current)?;
        }
        Ok(goes_on.as_ref().map_or(Ok(true), |test| test.test(runtime, &current))?.then(|| current.clone()))
    });
    Ok(pull.into_stream(call.returned()))
}

fn range(call: &Call) -> Result<Value> {
    let mut numbers = i128::from(call.long(0)?)..i128::from(call.long(1)?) + i128::from(call.is_named("rangeClosed"));
    let size = usize::try_from((numbers.end - numbers.start).max(0)).ok();
    let item = if call.takes(0, "int") { Primitive::Int } else { Primitive::Long };
    let pull = Pull::new(move |_| Ok(numbers.next().and_then(|number| Value::Long(number as i64).to_primitive(item))));
    Ok(Pull { size, ..pull }.into_stream(call.returned()))
}

pub(super) fn builder(class: Builder) -> Builder {
    class
        .extends("Consumer<T>")
        .methods(&["Stream.Builder<T> add(T)", "void accept(T)"], |call| {
            call.this_data::<List>()?.add(call.owned(0)).map(|()| call.this.clone())
        })
        .method("Stream<T> build()", |call| Ok(Value::stream(call.this_data::<List>()?.to_vec())))
}

pub(super) fn support(class: Builder) -> Builder {
    class.method("static Stream<T> stream(Spliterator<T>, boolean)", |call| {
        Ok(Pull::take(call.value(0))?.into_stream(call.returned()))
    })
}

/// Only as the source of a stream.
pub(super) fn spliterator(class: Builder) -> Builder {
    let flags =
        [("DISTINCT", 1), ("SORTED", 4), ("ORDERED", 0x10), ("SIZED", 0x40), ("NONNULL", 0x100), ("IMMUTABLE", 0x400)];
    flags.into_iter().fold(class.interface(), |class, (name, flag)| {
        class.field(&format!("int {name}"), move |_| Ok(Value::Int(flag)))
    })
}

pub(super) fn spliterators(class: Builder) -> Builder {
    class.method("static Spliterator<T> spliteratorUnknownSize(Iterator<? extends T>, int)", |call| {
        let cursor = Cursor::of_iterator(call.non_null(0)?.clone());
        Ok(Pull::new(move |runtime| cursor.advance(runtime)).into_stream(call.returned()))
    })
}
