//! What one request may spend. The account is per thread, so code that a host runs from inside other code draws on the
//! outermost account. Once overdrawn it stays so, and the next step fails.

use std::cell::Cell;

use crate::{Error, Result};

pub const MAX_DIGITS: i64 = 5_000;
/// About as many calls as fit on a JVM's default stack.
const MAX_DEPTH: usize = 12_000;
/// The stack that code may use between two calls of [`deeper`].
const RED_ZONE: usize = 384 << 10;
const SEGMENT: usize = 8 << 20;
const MAX_SEGMENTS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub steps: usize,
    /// Bytes of text and collections built in all, whether or not they are kept.
    pub memory: usize,
}

impl Limits {
    pub const SCRIPT: Self = Self { steps: 2_000_000, memory: 128 << 20 };
    pub const JAVA: Self = Self { steps: 100_000_000, memory: 1024 << 20 };
}

struct State {
    /// `None` while no account is open.
    limits: Cell<Option<Limits>>,
    steps: Cell<usize>,
    memory: Cell<usize>,
    depth: Cell<usize>,
    segments: Cell<usize>,
}

thread_local! {
    static STATE: State = const {
        State { limits: Cell::new(None), steps: Cell::new(0), memory: Cell::new(0), depth: Cell::new(0), segments: Cell::new(0) }
    };
}

/// Held while code runs.
#[must_use]
pub struct Account {
    outermost: bool,
}

/// Inside another account, it raises that one's limits to `limits`: a script that calls Java may spend what Java may.
pub fn open(limits: Limits) -> Account {
    STATE.with(|state| {
        let outer = state.limits.get();
        if outer.is_none() {
            state.steps.set(0);
            state.memory.set(0);
        }
        let Limits { steps, memory } = outer.unwrap_or(limits);
        state.limits.set(Some(Limits { steps: steps.max(limits.steps), memory: memory.max(limits.memory) }));
        Account { outermost: outer.is_none() }
    })
}

impl Drop for Account {
    fn drop(&mut self) {
        if self.outermost {
            STATE.with(|state| state.limits.set(None));
        }
    }
}

pub fn step() -> Result<()> {
    STATE.with(|state| {
        let Some(Limits { steps, memory }) = state.limits.get() else { return Ok(()) };
        state.steps.set(state.steps.get().saturating_add(1));
        if state.steps.get() > steps {
            Err(Error::unsupported(format!("the code takes more than {steps} steps; look for a loop with no end")))
        } else if state.memory.get() > memory {
            Err(Error::unsupported(format!("the code builds more than {} MiB of values", memory >> 20)))
        } else {
            Ok(())
        }
    })
}

/// For copying or scanning `items` things, which is cheaper than interpreting as many steps.
pub fn work(items: usize) {
    STATE.with(|state| state.steps.set(state.steps.get().saturating_add(items / 16)));
}

pub fn allocate(bytes: usize) {
    STATE.with(|state| state.memory.set(state.memory.get().saturating_add(bytes)));
}

/// Asks before building something whose size the code chose.
pub fn afford(count: usize, each: usize) -> Result<()> {
    let bytes = count.saturating_mul(each);
    let limit = STATE.with(|state| state.limits.get().map(|limits| limits.memory.saturating_sub(state.memory.get())));
    if limit.is_some_and(|left| bytes > left) {
        allocate(bytes);
    }
    step()
}

/// Runs one level of a recursion, on a larger stack if need be. Too many levels throw StackOverflowError.
pub fn deeper<T, E: From<Error>>(run: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let is_low = stacker::remaining_stack().is_none_or(|left| left < RED_ZONE);
    let _level = Level::enter(usize::from(is_low))?;
    if is_low { stacker::grow(SEGMENT, run) } else { run() }
}

struct Level {
    segments: usize,
}

impl Level {
    fn enter(segments: usize) -> Result<Self> {
        STATE.with(|state| {
            if state.depth.get() >= MAX_DEPTH || state.segments.get() + segments > MAX_SEGMENTS {
                let mut error = Error::bare("StackOverflowError");
                error.message = "the calls nest too deeply; look for something that calls or holds itself".to_owned();
                return Err(error);
            }
            state.depth.set(state.depth.get() + 1);
            state.segments.set(state.segments.get() + segments);
            Ok(Self { segments })
        })
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        STATE.with(|state| {
            state.depth.set(state.depth.get() - 1);
            state.segments.set(state.segments.get() - self.segments);
        });
    }
}

pub fn too_many_digits() -> Error {
    Error::unsupported(format!("a number has more than {MAX_DIGITS} digits"))
}
