//! What a script, and the request that runs it, may spend.
//!
//! The account is per thread, so code that a host runs from inside other code (a computed field that reads itself, say)
//! draws on the outermost account, and so does the work that a host does for it. Once overdrawn it stays so, and the
//! next step fails.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Error, Result, Value};

pub const MAX_DIGITS: i64 = 5_000;
/// Collections inside collections, in what a host is given.
pub const MAX_NESTING: usize = 64;
/// About as many calls as fit on a JVM's default stack.
const MAX_DEPTH: usize = 12_000;
/// The stack that code may use between two calls of [`deeper`].
const RED_ZONE: usize = 384 << 10;
const SEGMENT: usize = 8 << 20;
const MAX_SEGMENTS: usize = 32;
/// How many times its own limit of steps all the code of one request may take.
const RUNS_IN_A_REQUEST: usize = 10;
/// In steps.
const SHORT_CALL: usize = 10_000;

#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    /// What messages call the code.
    subject: &'static str,
    pub steps: usize,
    /// Bytes of text and collections built in all, whether or not they are kept.
    pub memory: usize,
    /// For work that cannot be counted in steps, over the whole request: see [`timed`].
    pub time: Duration,
}

impl Allowance {
    pub const SCRIPT: Self =
        Self { subject: "script", steps: 2_000_000, memory: 128 << 20, time: Duration::from_secs(10) };
    pub const JAVA: Self =
        Self { subject: "code", steps: 100_000_000, memory: 1024 << 20, time: Duration::from_secs(60) };
}

struct State {
    /// `None` while no account is open.
    allowance: Cell<Option<Allowance>>,
    steps: Cell<usize>,
    memory: Cell<usize>,
    time: Cell<Duration>,
    /// What the request spent before this account.
    earlier: Cell<Spent>,
    is_too_nested: Cell<bool>,
    is_out_of_time: Cell<bool>,
    depth: Cell<usize>,
    segments: Cell<usize>,
}

/// In shares of the allowance, since those differ from one account to the next.
#[derive(Debug, Clone, Copy, Default)]
struct Spent {
    steps: f64,
    time: f64,
}

thread_local! {
    static STATE: State = const {
        State {
            allowance: Cell::new(None),
            steps: Cell::new(0),
            memory: Cell::new(0),
            time: Cell::new(Duration::ZERO),
            earlier: Cell::new(Spent { steps: 0.0, time: 0.0 }),
            is_too_nested: Cell::new(false),
            is_out_of_time: Cell::new(false),
            depth: Cell::new(0),
            segments: Cell::new(0),
        }
    };
}

impl State {
    fn spent(&self, allowance: &Allowance) -> Spent {
        let Spent { steps, time } = self.earlier.get();
        Spent {
            steps: steps + self.steps.get() as f64 / allowance.steps as f64,
            time: time + self.time.get().div_duration_f64(allowance.time),
        }
    }

    fn check(&self, allowance: &Allowance) -> Result<()> {
        let Allowance { subject, steps, memory, time } = allowance;
        let message = if self.steps.get() > *steps {
            format!("the {subject} takes more than {steps} steps; look for a loop with no end")
        } else if self.memory.get() > *memory {
            format!("the {subject} builds more than {} MiB of values", memory >> 20)
        } else if self.is_too_nested.get() {
            return Err(too_nested());
        } else if self.earlier.get().steps + self.steps.get() as f64 / *steps as f64 > RUNS_IN_A_REQUEST as f64 {
            format!("the scripts of one request take more than {} steps", RUNS_IN_A_REQUEST * steps)
        } else if self.is_out_of_time.get() {
            format!(
                "the {subject}'s saves, queries and regular expressions take more than {} seconds; look for a loop",
                time.as_secs()
            )
        } else {
            return Ok(());
        };
        Err(Error::unsupported(message))
    }
}

/// What one request has spent, over all its code.
#[derive(Debug, Default)]
pub struct Budget(Cell<Spent>);

impl Budget {
    /// Runs `work` as one script of the request. Inside other code, it draws on that code's account instead.
    pub fn spend<T>(&self, work: impl FnOnce() -> T) -> T {
        let account = open(Allowance::SCRIPT);
        if !account.outermost {
            return work();
        }
        STATE.with(|state| {
            state.earlier.set(self.0.get());
            state.is_out_of_time.set(self.0.get().time > 1.0);
        });
        let result = work();
        self.0.set(STATE.with(|state| state.spent(&state.allowance.get().unwrap_or(Allowance::SCRIPT))));
        result
    }
}

/// Held while code runs.
#[must_use]
pub struct Account {
    outermost: bool,
    /// The allowance that it raised, and the steps that had been taken by then.
    raised: Option<(Allowance, usize)>,
}

/// Inside another account, it raises that one's allowance to `allowance`: a script that calls Java may spend what Java may,
/// unless the call was a short one, such as a save or a getter.
pub fn open(allowance: Allowance) -> Account {
    STATE.with(|state| {
        let outer = state.allowance.get();
        if outer.is_none() {
            state.steps.set(0);
            state.memory.set(0);
            state.time.take();
            state.earlier.take();
            state.is_too_nested.set(false);
            state.is_out_of_time.set(false);
        }
        state.allowance.set(Some(outer.filter(|outer| outer.steps >= allowance.steps).unwrap_or(allowance)));
        let raised = outer.filter(|outer| outer.steps < allowance.steps).map(|outer| (outer, state.steps.get()));
        Account { outermost: outer.is_none(), raised }
    })
}

impl Drop for Account {
    fn drop(&mut self) {
        if self.outermost {
            STATE.with(|state| state.allowance.set(None));
        } else if let Some((allowance, _)) =
            self.raised.filter(|(_, from)| STATE.with(|it| it.steps.get()) - from < SHORT_CALL)
        {
            STATE.with(|state| {
                state.allowance.set(Some(allowance));
                // The call's time was measured against the raised allowance.
                state.is_out_of_time.set(state.spent(&allowance).time > 1.0);
            });
        }
    }
}

/// Holds a script that Java calls to a script's steps and time. What it spends then counts for its caller too.
pub fn as_script<T>(work: impl FnOnce() -> T) -> T {
    STATE.with(|state| {
        let Some(outer) = state.allowance.get().filter(|outer| outer.steps > Allowance::SCRIPT.steps) else {
            return work();
        };
        let earlier = state.earlier.replace(state.spent(&outer));
        let (steps, time) = (state.steps.take(), state.time.take());
        state.allowance.set(Some(Allowance { memory: outer.memory, ..Allowance::SCRIPT }));
        let result = work();
        state.allowance.set(Some(outer));
        state.earlier.set(earlier);
        state.steps.set(state.steps.get().saturating_add(steps));
        state.time.set(state.time.get().saturating_add(time));
        result
    })
}

/// Takes one step, and fails if the running code is past any limit.
pub fn step() -> Result<()> {
    STATE.with(|state| {
        let Some(allowance) = state.allowance.get() else { return Ok(()) };
        state.steps.set(state.steps.get().saturating_add(1));
        state.check(&allowance)
    })
}

/// For work that takes about as long as this many steps. It costs nothing while no code runs.
pub fn charge(steps: usize) {
    STATE.with(|state| state.steps.set(state.steps.get().saturating_add(steps)));
}

/// For a save, a query or a match, whose cost does not follow from the size of its input or of its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> T {
    let (start, earlier) = (Instant::now(), STATE.with(|state| state.time.get()));
    let result = work();
    STATE.with(|state| {
        state.time.set(earlier.saturating_add(start.elapsed()));
        state.is_out_of_time.set(state.allowance.get().is_some_and(|allowance| state.spent(&allowance).time > 1.0));
    });
    result
}

/// For copying or scanning `items` things, which is cheaper than interpreting as many steps.
pub fn work(items: usize) {
    charge(items / 16);
}

pub fn allocate(bytes: usize) {
    STATE.with(|state| state.memory.set(state.memory.get().saturating_add(bytes)));
}

/// Asks before building something whose size the code chose.
pub fn afford(count: usize, each: usize) -> Result<()> {
    let bytes = count.saturating_mul(each);
    let limit =
        STATE.with(|state| state.allowance.get().map(|allowance| allowance.memory.saturating_sub(state.memory.get())));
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

/// Makes sure of the stack for one level of a recursion that has a bound of its own, such as a walk over a syntax tree.
pub fn with_stack<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE / 2, SEGMENT, run)
}

/// For walks over collections that cannot return an error: whether to go on at `depth`.
pub fn may_descend(depth: usize) -> bool {
    if depth > MAX_NESTING {
        STATE.with(|state| state.is_too_nested.set(true));
        return false;
    }
    step().is_ok()
}

/// Refuses a value that a host could not walk: one that holds itself, or unfolds past the budget.
pub fn check_shape(value: &Value, depth: usize) -> Result<()> {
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

pub fn too_nested() -> Error {
    Error::unsupported(format!("a collection holds itself, or nests more than {MAX_NESTING} deep"))
}

pub fn too_many_digits() -> Error {
    Error::unsupported(format!("a number has more than {MAX_DIGITS} digits"))
}
