//! Threads and `java.util.concurrent`. A task runs to its end as soon as it is started, so nothing ever waits.

mod atomics;
mod executors;
mod threads;

pub(super) use atomics::{add, held, hold, holder};

use crate::{Builder, Call, Error, Result, Table, Value};

pub(super) const CLASSES: Table = &[
    ("java.lang.Thread", threads::thread),
    ("java.lang.ThreadLocal<T>", threads::thread_local),
    ("java.lang.InheritableThreadLocal<T>", threads::inheritable),
    ("java.util.concurrent.Callable<V>", |class| class.functional("V call()")),
    ("java.util.concurrent.ThreadFactory", |class| class.functional("Thread newThread(Runnable)")),
    ("java.util.concurrent.Executor", |class| class.functional("void execute(Runnable)")),
    ("java.util.concurrent.ExecutorService", executors::service),
    ("java.util.concurrent.Executors", executors::executors),
    ("java.util.concurrent.Future<V>", executors::future),
    ("java.util.concurrent.CompletableFuture<T>", executors::completable),
    ("java.util.concurrent.TimeUnit", time_unit),
    ("java.util.concurrent.CountDownLatch", atomics::latch),
    ("java.util.concurrent.atomic.AtomicReference<V>", atomics::reference),
    ("java.util.concurrent.atomic.AtomicBoolean", atomics::boolean),
    ("java.util.concurrent.atomic.AtomicInteger", |class| atomics::number(class, "Int")),
    ("java.util.concurrent.atomic.AtomicLong", |class| atomics::number(class, "Long")),
    ("java.util.concurrent.atomic.LongAdder", atomics::adder),
    ("java.util.concurrent.locks.Lock", atomics::lock),
    ("java.util.concurrent.locks.ReentrantLock", atomics::reentrant_lock),
    ("java.util.concurrent.locks.ReadWriteLock", atomics::read_write_lock),
    ("java.util.concurrent.locks.ReentrantReadWriteLock", atomics::reentrant_read_write_lock),
];

/// Each unit's name, and its length in nanoseconds.
const UNITS: [(&str, &str, i128); 7] = [
    ("NANOSECONDS", "Nanos", 1),
    ("MICROSECONDS", "Micros", 1_000),
    ("MILLISECONDS", "Millis", 1_000_000),
    ("SECONDS", "Seconds", 1_000_000_000),
    ("MINUTES", "Minutes", 60_000_000_000),
    ("HOURS", "Hours", 3_600_000_000_000),
    ("DAYS", "Days", 86_400_000_000_000),
];

fn nanoseconds(unit: &Value) -> Result<i128> {
    let found = unit.as_enum().and_then(|unit| UNITS.get(unit.ordinal));
    found.map(|unit| unit.2).ok_or_else(|| Error::class_cast(unit, "java.util.concurrent.TimeUnit"))
}

fn converted(call: &Call, from: i128, to: i128) -> Result<Value> {
    Ok(Value::Long((i128::from(call.long(0)?) * from / to).clamp(i64::MIN.into(), i64::MAX.into()) as i64))
}

fn time_unit(class: Builder) -> Builder {
    let class = class
        .enumeration(&UNITS.map(|unit| unit.0))
        .method("long convert(long, TimeUnit)", |call| {
            converted(call, nanoseconds(call.value(1))?, nanoseconds(call.this)?)
        })
        .method("void sleep(long)", |_| Ok(()));
    UNITS.into_iter().fold(class, |class, (_, name, length)| {
        class.closure(&format!("long to{name}(long)"), move |call| converted(call, nanoseconds(call.this)?, length))
    })
}
