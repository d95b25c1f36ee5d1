//! What a script, and the request that runs it, may spend.
//!
//! The account is per thread, so a script that a host runs from inside another (a computed field that reads itself, say)
//! draws on the outer one's, and so does the work that a host does for it. Once overdrawn it stays so, and the next step
//! fails.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Error, Result, Value};

const MAX_STEPS: usize = 2_000_000;
/// Of all the scripts of a request.
const MAX_REQUEST_STEPS: usize = 10 * MAX_STEPS;
/// For work that cannot be counted in steps: see [`timed`].
const MAX_TIME: Duration = Duration::from_secs(10);
/// Bytes of text and collections built in all, whether or not they are kept.
const MAX_MEMORY: usize = 128 << 20;
/// Half of the smallest stack that a Rust thread gets by default.
const MAX_STACK: usize = 1 << 20;
pub(crate) const MAX_DIGITS: i64 = 5_000;
/// Collections inside collections.
pub(crate) const MAX_NESTING: usize = 64;

thread_local! {
    /// Where the stack stood when the outermost script began; zero while none runs.
    static STACK_BASE: Cell<usize> = const { Cell::new(0) };
    static STEPS: Cell<usize> = const { Cell::new(0) };
    /// What the request's earlier scripts took.
    static EARLIER_STEPS: Cell<usize> = const { Cell::new(0) };
    static TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static MEMORY: Cell<usize> = const { Cell::new(0) };
    static TOO_NESTED: Cell<bool> = const { Cell::new(false) };
}

/// What one request has spent, over all its scripts.
#[derive(Debug, Default)]
pub struct Budget {
    steps: Cell<usize>,
    time: Cell<Duration>,
}

impl Budget {
    /// Runs `work` as one script of the request. Inside another script, it draws on that one's budget instead.
    pub fn spend<T>(&self, work: impl FnOnce() -> T) -> T {
        let account = open();
        if !account.outermost {
            return work();
        }
        EARLIER_STEPS.set(self.steps.get());
        TIME.set(self.time.get());
        let result = work();
        self.steps.set(self.steps.get().saturating_add(STEPS.get()));
        self.time.set(TIME.get());
        result
    }
}

/// Held while a script runs.
pub(crate) struct Account {
    outermost: bool,
}

pub(crate) fn open() -> Account {
    let outermost = STACK_BASE.get() == 0;
    if outermost {
        STACK_BASE.set(stack_position());
        STEPS.set(0);
        EARLIER_STEPS.set(0);
        TIME.set(Duration::ZERO);
        MEMORY.set(0);
        TOO_NESTED.set(false);
    }
    Account { outermost }
}

impl Drop for Account {
    fn drop(&mut self) {
        if self.outermost {
            STACK_BASE.set(0);
        }
    }
}

fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Takes one step, and fails if the running script is past any limit.
pub fn step() -> Result<()> {
    let base = STACK_BASE.get();
    if base == 0 {
        return Ok(());
    }
    STEPS.set(STEPS.get().saturating_add(1));
    if STEPS.get() > MAX_STEPS {
        Err(Error::unsupported(format!("the script takes more than {MAX_STEPS} steps; look for a loop with no end")))
    } else if EARLIER_STEPS.get().saturating_add(STEPS.get()) > MAX_REQUEST_STEPS {
        Err(Error::unsupported(format!("the scripts of one request take more than {MAX_REQUEST_STEPS} steps")))
    } else if TIME.get() > MAX_TIME {
        let seconds = MAX_TIME.as_secs();
        Err(Error::unsupported(format!(
            "the script's saves, queries and regular expressions take more than {seconds} seconds; look for a loop"
        )))
    } else if MEMORY.get() > MAX_MEMORY {
        Err(Error::unsupported(format!("the script builds more than {} MiB of values", MAX_MEMORY >> 20)))
    } else if base.abs_diff(stack_position()) > MAX_STACK {
        Err(Error::unsupported("the script's calls nest too deeply; look for something that calls itself"))
    } else if TOO_NESTED.get() {
        Err(too_nested())
    } else {
        Ok(())
    }
}

/// For work that takes about as long as this many steps. It costs nothing while no script runs.
pub fn charge(steps: usize) {
    STEPS.set(STEPS.get().saturating_add(steps));
}

/// For a save, a query or a match, whose cost does not follow from the size of its input or of its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> T {
    let (start, earlier) = (Instant::now(), TIME.get());
    let result = work();
    TIME.set(earlier.saturating_add(start.elapsed()));
    result
}

/// For copying or scanning `items` things, which is cheaper than interpreting as many steps.
pub(crate) fn work(items: usize) {
    charge(items / 16);
}

pub(crate) fn allocate(bytes: usize) {
    MEMORY.set(MEMORY.get().saturating_add(bytes));
}

/// Asks before building something whose size the script chose.
pub(crate) fn afford(count: usize, each: usize) -> Result<()> {
    let bytes = count.saturating_mul(each);
    if MEMORY.get().saturating_add(bytes) > MAX_MEMORY {
        allocate(bytes);
    }
    step()
}

/// For walks over collections that cannot return an error: whether to go on at `depth`.
pub(crate) fn may_descend(depth: usize) -> bool {
    if depth > MAX_NESTING {
        TOO_NESTED.set(true);
        return false;
    }
    step().is_ok()
}

/// Refuses a value that a host could not walk: one that holds itself, or unfolds past the budget.
pub(crate) fn check_shape(value: &Value, depth: usize) -> Result<()> {
    let inside = match value {
        Value::List(list) => list.to_vec(),
        Value::Set(set) => set.to_vec(),
        Value::Map(map) => map.entries().into_iter().flat_map(<[Value; 2]>::from).collect(),
        Value::Str(text) | Value::GString(text) if depth > 0 => {
            allocate(text.len());
            return step();
        }
        _ => return step(),
    };
    if depth >= MAX_NESTING {
        return Err(too_nested());
    }
    inside.iter().try_for_each(|item| check_shape(item, depth + 1))
}

pub(crate) fn too_nested() -> Error {
    Error::unsupported(format!("a collection holds itself, or nests more than {MAX_NESTING} deep"))
}

pub(crate) fn too_many_digits() -> Error {
    Error::unsupported(format!("a number has more than {MAX_DIGITS} digits"))
}
