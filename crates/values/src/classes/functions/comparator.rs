use crate::protocol::reversed;
use crate::{Builder, Call, Result, Runtime, Value, compare_with};

fn ordering(order: impl Fn(&dyn Runtime, &Value, &Value) -> Result<i32> + 'static) -> Value {
    Value::function("java.util.Comparator", move |runtime, pair| order(runtime, &pair[0], &pair[1]).map(Value::Int))
}

/// By the key that the first argument extracts, in the order of the second.
fn by_key(call: &Call) -> Result<Value> {
    let (key, order) = (call.function(0)?, call.owned(1));
    Ok(ordering(move |runtime, left, right| {
        compare_with(runtime, &order, &key.of(runtime, left)?, &key.of(runtime, right)?)
    }))
}

fn then(first: Value, second: Value) -> Value {
    ordering(move |runtime, left, right| match compare_with(runtime, &first, left, right)? {
        0 => compare_with(runtime, &second, left, right),
        order => Ok(order),
    })
}

pub(super) fn comparator(mut class: Builder) -> Builder {
    let keys = [
        "(Function<? super T, ? extends U>)",
        "(Function<? super T, ? extends U>, Comparator<? super U>)",
        "Int(ToIntFunction<? super T>)",
        "Long(ToLongFunction<? super T>)",
        "Double(ToDoubleFunction<? super T>)",
    ];
    for key in keys {
        class = class
            .method(&format!("static Comparator<T> comparing{key}"), by_key)
            .method(&format!("Comparator<T> thenComparing{key}"), |call| Ok(then(call.this.clone(), by_key(call)?)));
    }
    class
        .functional("int compare(T, T)")
        .method("Comparator<T> thenComparing(Comparator<? super T>)", |call| {
            Ok(then(call.this.clone(), call.non_null(0)?.clone()))
        })
        .method("Comparator<T> reversed()", |call| Ok(reversed(call.this.clone())))
        .method("static Comparator<T> naturalOrder()", |_| Ok(ordering(crate::compare)))
        .method("static Comparator<T> reverseOrder()", |_| Ok(reversed(Value::Null)))
        .methods(
            &[
                "static Comparator<T> nullsFirst(Comparator<? super T>)",
                "static Comparator<T> nullsLast(Comparator<? super T>)",
            ],
            |call| {
                let (order, sign) = (call.owned(0), if call.is_named("nullsLast") { 1 } else { -1 });
                Ok(ordering(move |runtime, left, right| match (left.is_null(), right.is_null()) {
                    (false, false) if !order.is_null() => compare_with(runtime, &order, left, right),
                    (left, right) => Ok(sign * (i32::from(left) - i32::from(right))),
                }))
            },
        )
}
