//! Objects that hold one changing value: atomics, latches and locks.

use std::cell::RefCell;

use crate::{Builder, Call, Error, Primitive, Result, Value, to_string};

type Slot = RefCell<Value>;

/// A new instance of the class that declares the method.
pub(in crate::classes) fn holder(call: &Call, value: Value) -> Value {
    Value::native(call.owner(), Slot::new(value))
}

pub(in crate::classes) fn held(call: &Call) -> Result<Value> {
    Ok(call.this_data::<Slot>()?.borrow().clone())
}

/// Gives the earlier value.
pub(in crate::classes) fn hold(call: &Call, value: Value) -> Result<Value> {
    Ok(call.this_data::<Slot>()?.replace(value))
}

/// Gives the earlier value for a method whose name starts with `get`, and otherwise the new one.
fn update(call: &Call, change: impl FnOnce(Value) -> Result<Value>) -> Result<Value> {
    let value = change(held(call)?)?;
    let earlier = hold(call, value.clone())?;
    Ok(if call.method.name.starts_with("get") { earlier } else { value })
}

/// [`update`] for a whole number.
pub(in crate::classes) fn add(call: &Call, amount: i64) -> Result<Value> {
    update(call, |value| {
        let sum = Value::Long(value.as_i64().unwrap_or(0).wrapping_add(amount));
        Ok(value.primitive().and_then(|own| sum.to_primitive(own)).into())
    })
}

fn atomic<'a>(class: Builder<'a>, item: &'static str) -> Builder<'a> {
    let typed = |signature: &str| signature.replace('_', item);
    class
        .closure("new()", move |call| Ok(holder(call, Value::initial(item))))
        .method(&typed("new(_)"), |call| Ok(holder(call, call.owned(0))))
        .method(&typed("_ get()"), held)
        .methods(&[&typed("void set(_)"), &typed("void lazySet(_)")], |call| hold(call, call.owned(0)).map(drop))
        .method(&typed("_ getAndSet(_)"), |call| hold(call, call.owned(0)))
        .method(&typed("boolean compareAndSet(_, _)"), |call| {
            Ok(held(call)?.is(call.value(0)) && hold(call, call.owned(1)).is_ok())
        })
        .method("String toString()", |call| to_string(call.runtime, &held(call)?))
}

fn updating<'a>(class: Builder<'a>, item: &str, unary: &str, binary: &str) -> Builder<'a> {
    class
        .methods(&[&format!("{item} updateAndGet({unary})"), &format!("{item} getAndUpdate({unary})")], |call| {
            update(call, |value| call.apply(0, &[value]))
        })
        .methods(
            &[
                &format!("{item} accumulateAndGet({item}, {binary})"),
                &format!("{item} getAndAccumulate({item}, {binary})"),
            ],
            |call| update(call, |value| call.apply(1, &[value, call.owned(0)])),
        )
}

pub(super) fn reference(class: Builder) -> Builder {
    updating(atomic(class, "V"), "V", "UnaryOperator<V>", "BinaryOperator<V>")
}

pub(super) fn boolean(class: Builder) -> Builder {
    atomic(class, "boolean")
}

fn as_number(class: Builder) -> Builder {
    [Primitive::Int, Primitive::Long, Primitive::Float, Primitive::Double].into_iter().fold(
        class.extends("java.lang.Number"),
        |class, to| {
            class.closure(&format!("{0} {0}Value()", to.name()), move |call| Ok(held(call)?.to_primitive(to).into()))
        },
    )
}

pub(super) fn number<'a>(class: Builder<'a>, family: &str) -> Builder<'a> {
    let item = if family == "Int" { "int" } else { "long" };
    let typed = |signature: &str| signature.replace('_', item);
    updating(
        atomic(as_number(class), item),
        item,
        &format!("{family}UnaryOperator"),
        &format!("{family}BinaryOperator"),
    )
    .methods(&[&typed("_ incrementAndGet()"), &typed("_ getAndIncrement()")], |call| add(call, 1))
    .methods(&[&typed("_ decrementAndGet()"), &typed("_ getAndDecrement()")], |call| add(call, -1))
    .methods(&[&typed("_ addAndGet(_)"), &typed("_ getAndAdd(_)")], |call| add(call, call.long(0)?))
}

pub(super) fn adder(class: Builder) -> Builder {
    as_number(class)
        .method("new()", |call| Ok(holder(call, Value::Long(0))))
        .method("void add(long)", |call| add(call, call.long(0)?).map(drop))
        .method("void increment()", |call| add(call, 1).map(drop))
        .method("void decrement()", |call| add(call, -1).map(drop))
        .method("long sum()", held)
        .methods(&["void reset()", "long sumThenReset()"], |call| hold(call, Value::Long(0)))
        .method("String toString()", |call| to_string(call.runtime, &held(call)?))
}

pub(super) fn latch(class: Builder) -> Builder {
    class
        .method("new(int)", |call| Ok(holder(call, call.long(0)?.into())))
        .method("void countDown()", |call| add(call, -i64::from(held(call)?.is_truthy())).map(drop))
        .method("long getCount()", held)
        .methods(&["void await()", "boolean await(long, TimeUnit)"], |call| match held(call)?.is_truthy() {
            true => Err(Error::lacking("waiting for a task that has not started")),
            false => Ok(true),
        })
}

/// A lock holds how often it is held.
pub(super) fn lock(class: Builder) -> Builder {
    class
        .interface()
        .methods(
            &["void lock()", "void lockInterruptibly()", "boolean tryLock()", "boolean tryLock(long, TimeUnit)"],
            |call| add(call, 1).map(|_| true),
        )
        .method("void unlock()", |call| match held(call)?.is_truthy() {
            true => add(call, -1).map(drop),
            false => Err(Error::bare("IllegalMonitorStateException")),
        })
}

fn new_lock() -> Value {
    Value::native("java.util.concurrent.locks.ReentrantLock", Slot::new(Value::Int(0)))
}

pub(super) fn reentrant_lock(class: Builder) -> Builder {
    class
        .extends("Lock")
        .methods(&["new()", "new(boolean)"], |_| Ok(new_lock()))
        .methods(&["boolean isLocked()", "boolean isHeldByCurrentThread()"], |call| Ok(held(call)?.is_truthy()))
        .method("int getHoldCount()", held)
}

pub(super) fn read_write_lock(class: Builder) -> Builder {
    class.interface().methods(&["Lock readLock()", "Lock writeLock()"], |call| {
        Ok(call.this_data::<[Value; 2]>()?[usize::from(call.is_named("writeLock"))].clone())
    })
}

pub(super) fn reentrant_read_write_lock(class: Builder) -> Builder {
    class
        .extends("ReadWriteLock")
        .methods(&["new()", "new(boolean)"], |call| Ok(Value::native(call.owner(), [new_lock(), new_lock()])))
}
