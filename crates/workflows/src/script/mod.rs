//! JavaScript, on QuickJS. A script reaches nothing but the records that its [`Host`] gives it, within a [`Budget`].

mod host;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use greenroom_source::{Span, Spanned};
use greenroom_store::Record;
use regex::Regex;
use rquickjs::context::EvalOptions;
use rquickjs::{Coerced, Context, Ctx, Function, Runtime, Value};
use serde::{Deserialize, Serialize};

pub(crate) use host::{Effects, Host, Read, Reference, View, custom_value};

use crate::Json;
use crate::running::Halt;

const MAX_MEMORY: usize = 64 << 20;
const MAX_STACK: usize = 1 << 20;
/// QuickJS polls once in 10,000 jumps and calls.
const MAX_POLLS: u32 = 1_000;
/// For scripts whose few operations are each slow.
const MAX_TIME: Duration = Duration::from_secs(30);
const FILE: &str = "workflow-script";

static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!(r"{FILE}:(\d+)")).expect("a valid pattern"));
static TYPE_NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[A-Z]\w*").expect("a valid pattern"));

scoped_tls_hkt::scoped_thread_local!(static HOST: for<'a> &'a Host<'a>);

/// Shared by the scripts of one run.
#[derive(Clone)]
pub(crate) struct Budget {
    polls: Rc<Cell<u32>>,
    start: Instant,
}

/// The names that a script sees.
#[derive(Serialize)]
pub(crate) struct Scope {
    #[serde(rename = "self")]
    pub(crate) record: Reference,
    pub(crate) old: Option<Reference>,
    /// Absent in a trigger's condition, which sees only `self`, `old` and `log`.
    pub(crate) vars: Option<Record>,
    pub(crate) parent: Json,
    pub(crate) event: Json,
    pub(crate) task: Json,
    /// Whether it is a `script` node, and not a condition.
    pub(crate) writes: bool,
}

#[derive(Serialize)]
struct Globals<'a> {
    #[serde(flatten)]
    scope: &'a Scope,
    now: i64,
    /// Those that the script names.
    models: Vec<&'a str>,
    enums: Record,
}

#[derive(Deserialize)]
pub(crate) struct Outcome {
    /// In a trigger's condition, whether it is truthy.
    #[serde(default)]
    pub(crate) value: Json,
    pub(crate) vars: Record,
}

/// What a script threw.
struct Thrown {
    text: String,
    /// From 1.
    line: Option<usize>,
}

impl Budget {
    pub(crate) fn new() -> Self {
        Self { polls: Rc::default(), start: Instant::now() }
    }

    fn is_spent(&self) -> bool {
        self.polls.get() > MAX_POLLS || self.start.elapsed() > MAX_TIME
    }
}

impl Scope {
    pub(crate) fn of_trigger(record: Reference, old: Option<Reference>) -> Self {
        Self { record, old, vars: None, parent: Json::Null, event: Json::Null, task: Json::Null, writes: false }
    }
}

/// Why the script cannot be parsed, and where. Nothing in it runs.
pub(crate) fn syntax_error(script: &Spanned<String>) -> Option<(String, Span)> {
    let thrown = in_engine(&Budget::new(), |ctx| run(ctx, &format!("throw 0;{}", script.value)).map(drop)).err()?;
    Some((thrown.text.strip_prefix("SyntaxError: ")?.to_owned(), thrown.place_in(script)))
}

pub(crate) fn evaluate(host: &Host, script: &Spanned<String>, scope: &Scope, budget: &Budget) -> Result<Outcome, Halt> {
    let (application, names) = (host.application(), || TYPE_NAME.find_iter(script).map(|name| name.as_str()));
    let constants = |name: &str| {
        let items = application.enumeration(name)?.items.iter();
        let constants: Record = items.map(|item| (item.name.clone(), item.name.as_str().into())).collect();
        Some((name.to_owned(), constants.into()))
    };
    let globals = serde_json::to_string(&Globals {
        scope,
        now: host.now().as_millisecond(),
        models: names().filter(|name| application.model(name).is_some()).collect(),
        enums: names().filter_map(constants).collect(),
    })?;
    let written = HOST.set(host, || {
        in_engine(budget, |ctx| {
            let serve = Function::new(ctx.clone(), |request: String| HOST.with(|host| host.serve(&request)))?;
            let bind: Function = ctx.eval(include_str!("prelude.js"))?;
            let write: Function = bind.call((serve, globals))?;
            write.call::<_, String>((run(ctx, script)?,))
        })
    });
    // A script cannot catch what stops the run.
    match (host.take_halt(), written) {
        (Some(halt), written) => {
            Err(halt.at(&written.err().map_or_else(|| script.span.clone(), |thrown| thrown.place_in(script))))
        }
        (None, Err(_)) if budget.is_spent() => Err(Halt::stopped("its scripts run for too long").at(&script.span)),
        (None, Err(thrown)) => Err(thrown.halt().at(&thrown.place_in(script))),
        (None, Ok(text)) => {
            let unstorable = |error| Halt::failed(format!("`vars` cannot be stored: {error}"));
            let outcome = serde_json::from_str(&text).map_err(unstorable);
            outcome.and_then(|outcome| host.finish(outcome)).map_err(|halt| halt.at(&script.span))
        }
    }
}

fn run<'js>(ctx: &Ctx<'js>, source: &str) -> rquickjs::Result<Value<'js>> {
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(FILE.to_owned()));
    ctx.eval_with_options(source, options)
}

/// Each evaluation has an engine of its own, so no script leaves anything for the next.
fn in_engine<T>(budget: &Budget, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T, Thrown> {
    let unavailable = |error: rquickjs::Error| Thrown { text: format!("InternalError: {error}"), line: None };
    stacker::maybe_grow(2 * MAX_STACK, 4 * MAX_STACK, || {
        let runtime = Runtime::new().map_err(unavailable)?;
        runtime.set_memory_limit(MAX_MEMORY);
        runtime.set_max_stack_size(MAX_STACK);
        // An engine polls once as it starts, which is no measure of the script's work.
        let (budget, mut cost) = (budget.clone(), 0);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            budget.polls.set(budget.polls.get() + std::mem::replace(&mut cost, 1));
            budget.is_spent()
        })));
        Context::full(&runtime).map_err(unavailable)?.with(|ctx| work(&ctx).map_err(|error| Thrown::new(&ctx, &error)))
    })
}

impl Thrown {
    fn new(ctx: &Ctx, error: &rquickjs::Error) -> Self {
        if !error.is_exception() {
            return Self { text: format!("InternalError: {error}"), line: None };
        }
        let thrown = ctx.catch();
        let stack = thrown.as_exception().and_then(|exception| exception.stack()).unwrap_or_default();
        // With no memory left for an error, QuickJS throws null.
        let text = thrown.get::<Coerced<String>>().ok().filter(|_| !thrown.is_null());
        Self {
            text: text.map_or_else(|| "InternalError: out of memory".to_owned(), |text| text.0),
            line: LINE.captures(&stack).and_then(|found| found[1].parse().ok()),
        }
    }

    /// A server's engine has names and methods that this one lacks, and other limits.
    fn halt(&self) -> Halt {
        let text = &self.text;
        let is_ours = text.starts_with("ReferenceError")
            || text.starts_with("InternalError")
            || ["not a function", "stack size", "not extensible", "read-only"].iter().any(|sign| text.contains(sign));
        if is_ours { Halt::stopped(text) } else { Halt::failed(text) }
    }

    fn place_in(&self, script: &Spanned<String>) -> Span {
        let lines = || script.split_inclusive('\n');
        let Some((index, line)) = self.line.and_then(|line| lines().enumerate().nth(line.checked_sub(1)?)) else {
            return script.span.clone();
        };
        let start = lines().take(index).map(str::len).sum::<usize>() + line.len() - line.trim_start().len();
        script.span_of(start..start + line.trim().len())
    }
}
