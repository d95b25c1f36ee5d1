//! `java.util.stream`. A stream pulls one item at a time through its stages, when a terminal operation asks.

mod collectors;
mod sources;
mod stages;
mod statistics;
mod terminals;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(super) use collectors::collector;

use crate::{Builder, Call, Cursor, Error, Result, Runtime, Shared, Table, Value, budget, iterate};

pub(super) const CLASSES: Table = &[
    ("java.util.stream.BaseStream<T, S>", base),
    ("java.util.stream.Stream<T>", |class| stream(class, &Family::OBJECT)),
    ("java.util.stream.IntStream", |class| stream(class, &Family::INT)),
    ("java.util.stream.LongStream", |class| stream(class, &Family::LONG)),
    ("java.util.stream.DoubleStream", |class| stream(class, &Family::DOUBLE)),
    ("java.util.stream.Stream.Builder<T>", sources::builder),
    ("java.util.stream.StreamSupport", sources::support),
    ("java.util.Spliterator<T>", sources::spliterator),
    ("java.util.Spliterators", sources::spliterators),
    ("java.util.stream.Collector<T, A, R>", collectors::interface),
    ("java.util.stream.Collector.Characteristics", |class| {
        class.enumeration(&["CONCURRENT", "UNORDERED", "IDENTITY_FINISH"])
    }),
    ("java.util.stream.Collectors", collectors::collectors),
    ("java.util.IntSummaryStatistics", |class| statistics::statistics(class, &Family::INT)),
    ("java.util.LongSummaryStatistics", |class| statistics::statistics(class, &Family::LONG)),
    ("java.util.DoubleSummaryStatistics", |class| statistics::statistics(class, &Family::DOUBLE)),
];

/// The kind of item that a stream has.
struct Family {
    item: &'static str,
    boxed: &'static str,
    /// What the names of its stream, optional and functional interfaces start with.
    prefix: &'static str,
}

impl Family {
    const OBJECT: Self = Self { item: "T", boxed: "T", prefix: "" };
    const INT: Self = Self { item: "int", boxed: "java.lang.Integer", prefix: "Int" };
    const LONG: Self = Self { item: "long", boxed: "java.lang.Long", prefix: "Long" };
    const DOUBLE: Self = Self { item: "double", boxed: "java.lang.Double", prefix: "Double" };
    const PRIMITIVES: [Self; 3] = [Self::INT, Self::LONG, Self::DOUBLE];

    /// Fills in a signature: `_` is the item, and `#Stream` is `Stream<T>` or `IntStream`.
    fn typed(&self, signature: &str) -> String {
        let mut text = signature.replace('_', self.item);
        for name in ["Stream", "Optional", "Predicate", "Consumer", "Supplier", "UnaryOperator", "BinaryOperator"] {
            let own = match (self.prefix, name) {
                ("", _) => format!("{name}<T>"),
                (prefix, "Optional") => format!("Optional{prefix}"),
                (prefix, _) => format!("{prefix}{name}"),
            };
            text = text.replace(&format!("#{name}"), &own);
        }
        text
    }
}

/// Gives the next item, or `None` at the end.
type Next = dyn FnMut(&dyn Runtime) -> Result<Option<Value>>;

/// The items of a stream that are still to come.
pub(super) struct Pull {
    /// Shared only so that a long chain of stages is dropped without recursion.
    next: Shared<RefCell<Next>>,
    /// How many items will come, if that is known without pulling them, in which case `count` does not.
    size: Option<usize>,
}

impl Pull {
    fn new(next: impl FnMut(&dyn Runtime) -> Result<Option<Value>> + 'static) -> Self {
        let next: Rc<RefCell<Next>> = Rc::new(RefCell::new(next));
        Self { next: next.into(), size: None }
    }

    fn of(items: Vec<Value>) -> Self {
        let (size, mut items) = (Some(items.len()), items.into_iter());
        Self { size, ..Self::new(move |_| Ok(items.next())) }
    }

    fn next(&mut self, runtime: &dyn Runtime) -> Result<Option<Value>> {
        budget::step()?;
        budget::deeper(|| (self.next.borrow_mut())(runtime))
    }

    fn each(&mut self, runtime: &dyn Runtime, mut action: impl FnMut(Value) -> Result<()>) -> Result<()> {
        while let Some(item) = self.next(runtime)? {
            action(item)?;
        }
        Ok(())
    }

    pub(super) fn all(&mut self, runtime: &dyn Runtime) -> Result<Vec<Value>> {
        let items = std::iter::from_fn(|| self.next(runtime).transpose());
        items.inspect(|_| budget::allocate(size_of::<Value>())).collect()
    }

    fn into_stream(self, class: &'static str) -> Value {
        Value::native(class, Stream { pull: Cell::new(Some(self)), on_close: RefCell::default() })
    }

    /// Uses a stream up.
    fn take(stream: &Value) -> Result<Self> {
        let data = stream.data::<Stream>().ok_or_else(|| Error::class_cast(stream, "java.util.stream.Stream"))?;
        data.pull.take().ok_or_else(|| Error::illegal_state("stream has already been operated upon or closed"))
    }
}

struct Stream {
    pull: Cell<Option<Pull>>,
    on_close: RefCell<Vec<Value>>,
}

pub(crate) fn stream_of(class: &'static str, items: Vec<Value>) -> Value {
    Pull::of(items).into_stream(class)
}

/// A stream that first looks at `iterable` when an item is asked for.
pub(super) fn stream_over(class: &'static str, iterable: Value) -> Value {
    let size = iterable.as_list().map(|list| list.len()).or_else(|| iterable.as_set().map(|set| set.len()));
    let mut cursor: Option<Cursor> = None;
    let pull = Pull::new(move |runtime| {
        let cursor = match &mut cursor {
            Some(cursor) => cursor,
            empty => empty.insert(iterate(runtime, &iterable)?),
        };
        cursor.check_unchanged()?;
        cursor.advance(runtime)
    });
    Pull { size, ..pull }.into_stream(class)
}

/// The next stage of the receiver, as the kind of stream that the method returns.
fn staged(call: &Call, stage: impl FnOnce(Pull) -> Result<Pull>) -> Result<Value> {
    let on_close = call.this_data::<Stream>()?.on_close.clone();
    Ok(Value::native(call.returned(), Stream { pull: Cell::new(Some(stage(Pull::take(call.this)?)?)), on_close }))
}

fn base(class: Builder) -> Builder {
    class
        .interface()
        .extends("AutoCloseable")
        .methods(&["S parallel()", "S sequential()", "S unordered()"], |call| Ok(call.this.clone()))
        .method("boolean isParallel()", |_| Ok(false))
        .method("Iterator<T> iterator()", |call| {
            let pull = Cell::new(Some(Pull::take(call.this)?));
            Ok(Cursor::lazy(move |runtime| {
                let mut taken = pull.take().ok_or_else(|| Error::bare("ConcurrentModificationException"))?;
                let item = taken.next(runtime);
                pull.set(Some(taken));
                item
            }))
        })
        .method("Spliterator<T> spliterator()", |call| staged(call, Ok))
        .method("S onClose(Runnable)", |call| {
            call.this_data::<Stream>()?.on_close.borrow_mut().push(call.non_null(0)?.clone());
            Ok(call.this.clone())
        })
        .method("void close()", |call| {
            let stream = call.this_data::<Stream>()?;
            stream.pull.take();
            stream
                .on_close
                .take()
                .iter()
                .try_for_each(|handler| crate::apply(call.runtime, handler, "run", &[]).map(drop))
        })
}

fn stream<'a>(class: Builder<'a>, family: &Family) -> Builder<'a> {
    let class = class.interface().extends(&family.typed(&format!("BaseStream<{}, #Stream>", family.boxed)));
    terminals::declare(stages::declare(sources::declare(class, family), family), family)
}
