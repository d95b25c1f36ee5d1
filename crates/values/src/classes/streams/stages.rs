//! The operations that give another stream.

use super::{Family, Pull, staged};
use crate::{
    Builder, Call, Error, Function, List, MapKind, Primitive, Result, Runtime, Set, Value, compare_with, sort,
};

pub(super) fn declare<'a>(mut class: Builder<'a>, family: &Family) -> Builder<'a> {
    let typed = |signature: &str| family.typed(signature);
    let is_object = family.prefix.is_empty();
    for other in Family::PRIMITIVES.iter().filter(|other| other.prefix != family.prefix) {
        let (own, to) = (family.prefix, other.prefix);
        let arguments = if is_object { "<? super T>" } else { "" };
        class = class.method(&format!("{to}Stream mapTo{to}({own}To{to}Function{arguments})"), map);
        if is_object {
            class =
                class.method(&format!("{to}Stream flatMapTo{to}(Function<? super T, ? extends {to}Stream>)"), flat_map);
        } else if let Some(wider) =
            Primitive::named(other.item).filter(|wider| Primitive::named(family.item) < Some(*wider))
        {
            class = class.closure(&format!("{to}Stream as{to}Stream()"), move |call| {
                staged(call, |pull| Ok(pull.mapped(move |_, item| Ok(item.to_primitive(wider).into()))))
            });
        }
    }
    class = if is_object {
        class
            .method("Stream<R> map(Function<? super T, ? extends R>)", map)
            .method("Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>>)", flat_map)
            .method("Stream<R> mapMulti(BiConsumer<? super T, ? super Consumer<R>>)", map_multi)
            .method("Stream<T> sorted(Comparator<? super T>)", |call| call.non_null(0).and_then(|_| sorted(call)))
    } else {
        class
            .method(&typed("#Stream map(#UnaryOperator)"), map)
            .method(&format!("Stream<U> mapToObj({}Function<? extends U>)", family.prefix), map)
            .method(&typed(&format!("#Stream flatMap({}Function<? extends #Stream>)", family.prefix)), flat_map)
            .method(&format!("Stream<{}> boxed()", family.boxed), |call| staged(call, Ok))
    };
    class
        .method(&typed("#Stream filter(#Predicate)"), |call| {
            let wanted = call.function(0)?;
            staged(call, |pull| Ok(pull.filtered(move |runtime, item| wanted.test(runtime, item))))
        })
        .method(&typed("#Stream distinct()"), |call| {
            let seen = Set::new(MapKind::Linked);
            staged(call, |pull| Ok(pull.filtered(move |runtime, item| seen.add(runtime, item.clone()))))
        })
        .method(&typed("#Stream peek(#Consumer)"), |call| {
            let action = call.function(0)?;
            staged(call, |pull| Ok(pull.mapped(move |runtime, item| action.of(runtime, &item).map(|_| item))))
        })
        .method(&typed("#Stream sorted()"), sorted)
        .method(&typed("#Stream limit(long)"), limit)
        .method(&typed("#Stream skip(long)"), |call| {
            let (count, mut seen) = (count(call)?, 0);
            let is_past = move |_: &dyn Runtime, _: &Value| {
                seen += 1;
                Ok(seen > count)
            };
            staged(call, |pull| {
                Ok(Pull { size: pull.size.map(|size| size.saturating_sub(count)), ..pull.filtered(is_past) })
            })
        })
        .method(&typed("#Stream takeWhile(#Predicate)"), take_while)
        .method(&typed("#Stream dropWhile(#Predicate)"), |call| {
            let (unwanted, mut is_past) = (call.function(0)?, false);
            staged(call, |pull| {
                Ok(pull.filtered(move |runtime, item| {
                    is_past = is_past || !unwanted.test(runtime, item)?;
                    Ok(is_past)
                }))
            })
        })
}

impl Pull {
    pub(super) fn mapped(mut self, change: impl Fn(&dyn Runtime, Value) -> Result<Value> + 'static) -> Self {
        Self {
            size: self.size,
            ..Self::new(move |runtime| self.next(runtime)?.map(|item| change(runtime, item)).transpose())
        }
    }

    pub(super) fn filtered(mut self, mut keeps: impl FnMut(&dyn Runtime, &Value) -> Result<bool> + 'static) -> Self {
        Self::new(move |runtime| {
            while let Some(item) = self.next(runtime)? {
                if keeps(runtime, &item)? {
                    return Ok(Some(item));
                }
            }
            Ok(None)
        })
    }

    fn expanded(mut self, expand: impl Fn(&dyn Runtime, Value) -> Result<Self> + 'static) -> Self {
        let mut inner = Self::of(Vec::new());
        Self::new(move |runtime| {
            loop {
                if let Some(item) = inner.next(runtime)? {
                    return Ok(Some(item));
                }
                inner = Self::of(Vec::new());
                let Some(item) = self.next(runtime)? else { return Ok(None) };
                inner = expand(runtime, item)?;
            }
        })
    }

    pub(super) fn flat_mapped(self, function: Function) -> Self {
        self.expanded(move |runtime, item| match function.of(runtime, &item)? {
            Value::Null => Ok(Self::of(Vec::new())),
            stream => Self::take(&stream),
        })
    }
}

fn map(call: &Call) -> Result<Value> {
    let change = call.function(0)?;
    staged(call, |pull| Ok(pull.mapped(move |runtime, item| change.of(runtime, &item))))
}

fn flat_map(call: &Call) -> Result<Value> {
    staged(call, |pull| Ok(pull.flat_mapped(call.function(0)?)))
}

fn map_multi(call: &Call) -> Result<Value> {
    let expand = call.function(0)?;
    staged(call, |pull| {
        Ok(pull.expanded(move |runtime, item| {
            let given = List::from_iter([]);
            let sink = given.clone();
            let sink = Value::function("java.util.function.Consumer", move |_, arguments| {
                sink.add(arguments[0].clone()).map(Value::from)
            });
            expand.apply(runtime, &[item, sink]).map(|_| Pull::of(given.to_vec()))
        }))
    })
}

fn sorted(call: &Call) -> Result<Value> {
    let (comparator, mut is_sorted) = (call.owned(0), false);
    staged(call, |mut pull| {
        let size = pull.size;
        let stage = Pull::new(move |runtime| {
            if !std::mem::replace(&mut is_sorted, true) {
                pull = Pull::of(sort(pull.all(runtime)?, &mut |left, right| {
                    compare_with(runtime, &comparator, left, right)
                })?);
            }
            pull.next(runtime)
        });
        Ok(Pull { size, ..stage })
    })
}

fn count(call: &Call) -> Result<usize> {
    let count = call.long(0)?;
    usize::try_from(count).map_err(|_| Error::illegal_argument(count.to_string()))
}

fn limit(call: &Call) -> Result<Value> {
    let mut allowed = 0..count(call)?;
    staged(call, |mut pull| {
        let size = pull.size.map(|size| size.min(allowed.end));
        Ok(Pull { size, ..Pull::new(move |runtime| allowed.next().map_or(Ok(None), |_| pull.next(runtime))) })
    })
}

fn take_while(call: &Call) -> Result<Value> {
    let wanted = call.function(0)?;
    staged(call, |mut pull| {
        Ok(Pull::new(move |runtime| match pull.next(runtime)? {
            Some(item) if wanted.test(runtime, &item)? => Ok(Some(item)),
            _ => {
                pull = Pull::of(Vec::new());
                Ok(None)
            }
        }))
    })
}
