//! Executors, and futures, which are complete from the start.

use std::cell::Cell;

use super::threads::{caught, new_thread, report, run_as};
use crate::{Builder, Call, Error, Result, Runtime, Throwable, Value, apply, to_string};

/// A value, or the exception that was thrown in its place.
type Outcome = Result<Value, Value>;

struct Pool {
    thread: Value,
    is_shut_down: Cell<bool>,
}

fn worker() -> Value {
    new_thread("pool-1-thread-1".into(), Value::Null)
}

pub(super) fn executors(class: Builder) -> Builder {
    let factories = [
        "newSingleThreadExecutor()",
        "newSingleThreadExecutor(ThreadFactory)",
        "newCachedThreadPool()",
        "newCachedThreadPool(ThreadFactory)",
        "newFixedThreadPool(int)",
        "newFixedThreadPool(int, ThreadFactory)",
        "newVirtualThreadPerTaskExecutor()",
    ];
    factories.into_iter().fold(class, |class, factory| {
        class.method(&format!("static ExecutorService {factory}"), |call| {
            Ok(Value::native(call.returned(), Pool { thread: worker(), is_shut_down: Cell::new(false) }))
        })
    })
}

fn submit(call: &Call, task: &dyn Fn() -> Result<Value>) -> Result<Outcome> {
    let pool = call.this_data::<Pool>()?;
    if pool.is_shut_down.get() {
        return Err(Error::throws("RejectedExecutionException", "the executor is shut down"));
    }
    run_as(call.runtime, pool.thread.clone(), task)
}

fn done(outcome: Outcome) -> Value {
    Value::native("java.util.concurrent.CompletableFuture", outcome)
}

pub(super) fn service(class: Builder) -> Builder {
    class
        .interface()
        .extends("Executor, AutoCloseable")
        .method("void execute(Runnable)", |call| report(call.runtime, submit(call, &|| call.apply(0, &[]))?))
        .method("Future<T> submit(Callable<T>)", |call| submit(call, &|| call.apply(0, &[])).map(done))
        .methods(&["Future<?> submit(Runnable)", "Future<T> submit(Runnable, T)"], |call| {
            submit(call, &|| call.apply(0, &[]).map(|_| call.owned(1))).map(done)
        })
        .method("List<Future<T>> invokeAll(Collection<? extends Callable<T>>)", |call| {
            let run = |task: &Value| submit(call, &|| apply(call.runtime, task, "call", &[])).map(done);
            call.items(0)?.iter().map(run).collect::<Result<crate::List>>()
        })
        .methods(&["void shutdown()", "void close()", "List<Runnable> shutdownNow()"], |call| {
            call.this_data::<Pool>()?.is_shut_down.set(true);
            Ok(call.is_named("shutdownNow").then(|| Value::list([])))
        })
        .methods(
            &["boolean isShutdown()", "boolean isTerminated()", "boolean awaitTermination(long, TimeUnit)"],
            |call| Ok(call.this_data::<Pool>()?.is_shut_down.get()),
        )
}

fn outcome(call: &Call) -> Result<Outcome> {
    Ok(Outcome::clone(&*call.this_data::<Outcome>()?))
}

fn wrapped(runtime: &dyn Runtime, class: &str, cause: Value) -> Result<Value> {
    let class = format!("java.util.concurrent.{class}");
    Ok(Value::object(Throwable::new(&class, to_string(runtime, &cause)?.into(), Some(cause), runtime.stack())))
}

fn result(call: &Call, wrapper: &str) -> Result<Value> {
    outcome(call)?.or_else(|cause| Err(Error::throw(wrapped(call.runtime, wrapper, cause)?)))
}

pub(super) fn future(class: Builder) -> Builder {
    class
        .interface()
        .methods(&["V get()", "V get(long, TimeUnit)"], |call| result(call, "ExecutionException"))
        .method("boolean isDone()", |call| outcome(call).map(|_| true))
        .methods(&["boolean isCancelled()", "boolean cancel(boolean)"], |call| outcome(call).map(|_| false))
}

/// The next stage of a future that has a value.
fn then(call: &Call, stage: impl FnOnce(Value) -> Result<Value>) -> Result<Value> {
    outcome(call)?.map_or_else(|exception| Ok(Err(exception)), |value| caught(call.runtime, stage(value))).map(done)
}

pub(super) fn completable(class: Builder) -> Builder {
    class
        .extends("Future<T>")
        .method("static CompletableFuture<U> completedFuture(U)", |call| Ok(done(Ok(call.owned(0)))))
        .methods(
            &[
                "static CompletableFuture<U> supplyAsync(Supplier<U>)",
                "static CompletableFuture<U> supplyAsync(Supplier<U>, Executor)",
            ],
            |call| run_as(call.runtime, worker(), &|| call.apply(0, &[])).map(done),
        )
        .methods(
            &[
                "static CompletableFuture<Void> runAsync(Runnable)",
                "static CompletableFuture<Void> runAsync(Runnable, Executor)",
            ],
            |call| run_as(call.runtime, worker(), &|| call.apply(0, &[]).map(|_| Value::Null)).map(done),
        )
        .method("static CompletableFuture<Void> allOf(CompletableFuture<?>...)", |call| {
            let failure = call.items(0)?.iter().find_map(|future| Outcome::clone(&*future.data::<Outcome>()?).err());
            Ok(done(failure.map_or(Ok(Value::Null), Err)))
        })
        .method("T join()", |call| result(call, "CompletionException"))
        .method("boolean isCompletedExceptionally()", |call| Ok(outcome(call)?.is_err()))
        .method("CompletableFuture<U> thenApply(Function<? super T, ? extends U>)", |call| {
            then(call, |value| call.apply(0, &[value]))
        })
        .method("CompletableFuture<Void> thenAccept(Consumer<? super T>)", |call| {
            then(call, |value| call.apply(0, &[value]).map(|_| Value::Null))
        })
        .method("CompletableFuture<Void> thenRun(Runnable)", |call| {
            then(call, |_| call.apply(0, &[]).map(|_| Value::Null))
        })
        .method("CompletableFuture<T> exceptionally(Function<Throwable, ? extends T>)", |call| match outcome(call)? {
            Ok(_) => Ok(call.this.clone()),
            Err(cause) => {
                caught(call.runtime, call.apply(0, &[wrapped(call.runtime, "CompletionException", cause)?])).map(done)
            }
        })
}
