//! `Thread` and `ThreadLocal`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::classes::lang::elements;
use crate::{Builder, Call, Error, Frame, Function, Result, Runtime, Throwable, Value, apply};

struct Thread {
    id: i64,
    name: RefCell<Value>,
    task: Value,
    is_started: Cell<bool>,
    is_interrupted: Cell<bool>,
}

const MAIN: i64 = 1;

thread_local! {
    /// The threads under way, the innermost last. The main one is not among them.
    static RUNNING: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static LAST_ID: Cell<i64> = const { Cell::new(MAIN) };
}

fn created(id: i64, name: Value, task: Value) -> Value {
    let (is_started, is_interrupted) = (Cell::new(id == MAIN), Cell::new(false));
    Value::native("java.lang.Thread", Thread { id, name: RefCell::new(name), task, is_started, is_interrupted })
}

pub(super) fn new_thread(name: Value, task: Value) -> Value {
    LAST_ID.set(LAST_ID.get() + 1);
    created(LAST_ID.get(), name, task)
}

fn current() -> Value {
    RUNNING.with_borrow(|running| running.last().cloned()).unwrap_or_else(|| created(MAIN, "main".into(), Value::Null))
}

fn running_ids() -> Vec<i64> {
    let others = RUNNING
        .with_borrow(|running| running.iter().filter_map(Value::data::<Thread>).map(|thread| thread.id).collect());
    [vec![MAIN], others].concat()
}

/// Runs `task` as `thread`. What it throws is the inner error, and a stop is the outer one.
pub(super) fn run_as(
    runtime: &dyn Runtime,
    thread: Value,
    task: &dyn Fn() -> Result<Value>,
) -> Result<Result<Value, Value>> {
    RUNNING.with_borrow_mut(|running| running.push(thread));
    let result = runtime.in_new_thread(task);
    let _finished = RUNNING.with_borrow_mut(Vec::pop);
    caught(runtime, result)
}

pub(super) fn caught(runtime: &dyn Runtime, result: Result<Value>) -> Result<Result<Value, Value>> {
    result.map(Ok).or_else(|mut error| error.exception(runtime).map(Err).ok_or(error))
}

/// What a JVM does with an exception that ends a thread.
pub(super) fn report(runtime: &dyn Runtime, outcome: Result<Value, Value>) -> Result<()> {
    let Err(exception) = outcome else { return Ok(()) };
    Throwable::trace(runtime, &exception).map(|trace| runtime.print(&format!("Exception in thread {trace}"), true))
}

fn this(call: &Call) -> Result<Rc<Thread>> {
    call.this_data()
}

pub(super) fn thread(class: Builder) -> Builder {
    class
        .extends("Runnable")
        .methods(&["new()", "new(Runnable)"], |call| Ok(new_thread("Thread-0".into(), call.owned(0))))
        .method("new(String)", |call| Ok(new_thread(call.owned(0), Value::Null)))
        .method("new(Runnable, String)", |call| Ok(new_thread(call.owned(1), call.owned(0))))
        .method("static Thread currentThread()", |_| Ok(current()))
        .methods(
            &[
                "static void sleep(long)",
                "static void yield()",
                "void join()",
                "void join(long)",
                "void setDaemon(boolean)",
                "void setPriority(int)",
            ],
            |_| Ok(()),
        )
        .method("void run()", |call| match &this(call)?.task {
            Value::Null => Ok(()),
            task => apply(call.runtime, task, "run", &[]).map(drop),
        })
        .method("void start()", |call| {
            if this(call)?.is_started.replace(true) {
                return Err(Error::bare("IllegalThreadStateException"));
            }
            report(call.runtime, run_as(call.runtime, call.this.clone(), &|| call.on_this("run", &[]))?)
        })
        .method("boolean isAlive()", |call| Ok(running_ids().contains(&this(call)?.id)))
        .method("String getName()", |call| Ok(this(call)?.name.borrow().clone()))
        .method("void setName(String)", |call| this(call).map(|thread| drop(thread.name.replace(call.owned(0)))))
        .methods(&["long getId()", "long threadId()"], |call| Ok(this(call)?.id))
        .method("void interrupt()", |call| this(call).map(|thread| thread.is_interrupted.set(true)))
        .method("boolean isInterrupted()", |call| Ok(this(call)?.is_interrupted.get()))
        .method("StackTraceElement[] getStackTrace()", |call| {
            let own = Frame { class: "java.lang.Thread".into(), method: "getStackTrace".into(), file: None, line: 0 };
            Ok(elements([vec![own], call.runtime.stack()].concat()))
        })
}

struct Local {
    /// By thread.
    values: RefCell<BTreeMap<i64, Value>>,
    initial: Option<Function>,
    is_inherited: bool,
}

fn local(call: &Call) -> Result<Value> {
    let (initial, is_inherited) =
        (call.has(0).then(|| call.function(0)).transpose()?, call.owner().contains("Inheritable"));
    Ok(Value::native(call.owner(), Local { values: RefCell::default(), initial, is_inherited }))
}

fn store(call: &Call, value: Option<Value>) -> Result<()> {
    let (local, id) = (call.this_data::<Local>()?, running_ids().pop().unwrap_or(MAIN));
    let _earlier = match value {
        Some(value) => local.values.borrow_mut().insert(id, value),
        None => local.values.borrow_mut().remove(&id),
    };
    Ok(())
}

pub(super) fn thread_local(class: Builder) -> Builder {
    class
        .methods(&["new()", "static ThreadLocal<S> withInitial(Supplier<? extends S>)"], local)
        .method("T initialValue()", |call| {
            call.this_data::<Local>()?.initial.as_ref().map(|initial| initial.apply(call.runtime, &[])).transpose()
        })
        .method("T get()", |call| {
            let local = call.this_data::<Local>()?;
            let mut ids = running_ids().into_iter().rev().take(if local.is_inherited { usize::MAX } else { 1 });
            if let Some(value) = ids.find_map(|id| local.values.borrow().get(&id).cloned()) {
                return Ok(value);
            }
            let value = call.on_this("initialValue", &[])?;
            store(call, Some(value.clone())).map(|()| value)
        })
        .method("void set(T)", |call| store(call, Some(call.owned(0))))
        .method("void remove()", |call| store(call, None))
}

pub(super) fn inheritable(class: Builder) -> Builder {
    class.extends("ThreadLocal<T>").method("new()", local)
}
