//! What a result reports about the Java that ran: its calls, where it failed, what it caught, and what it would have
//! done outside.

use std::cell::{Cell, RefCell};

use greenroom_application::Field;
use greenroom_backend::{Caught, Invoked, SetByJava, StackFrame, Write};
use greenroom_java::{Invocation, Machine, MethodId, Place};
use greenroom_values::{Frame, Result, Throwable, Value};
use rustc_hash::FxHashMap;

use super::crossing::stand_in_for;
use super::{bundled, with_request};
use crate::entities::Entity;
use crate::{Failure, Request};

/// Under one action.
const MAX_CALLS: usize = 300;
const MAX_FRAMES: usize = 60;
const MAX_MESSAGES: usize = 20;

#[derive(Default)]
pub(super) struct Tracing {
    /// Each method is listed once, under its first caller.
    listed: RefCell<FxHashMap<MethodId, Option<usize>>>,
    /// For each running method, the nearest that is listed.
    open: RefCell<Vec<Option<usize>>>,
    is_muted: Cell<bool>,
    /// The line that last set each field of a stored record.
    sets: RefCell<FxHashMap<(String, i64), FxHashMap<String, Place>>>,
    /// The latest exceptions whose message was read.
    quoted: RefCell<Vec<(String, Value)>>,
    /// The line at which a stand-in of the workspace has just failed.
    failed_stand_in: Cell<Option<StackFrame>>,
}

impl Request<'_> {
    pub(super) fn entered(&self, machine: &Machine, id: MethodId) {
        let (tracing, calls) = (&self.java.tracing, &mut self.ledger.borrow_mut().calls);
        let (mut listed, mut open) = (tracing.listed.borrow_mut(), tracing.open.borrow_mut());
        if open.is_empty() && calls.is_empty() {
            listed.clear();
        }
        let parent = open.last().copied().flatten();
        if tracing.is_muted.get() {
            return open.push(parent);
        }
        let list = || {
            let (program, method) = (machine.program(), machine.program().method(id));
            let is_own = self.code().checkout.has(program.name(method.owner)) && !method.is_constructor();
            let is_listed = is_own && calls.len() < MAX_CALLS && !super::is_configuring(machine);
            let (path, declaration) = method.path().zip(method.declaration()).filter(|_| is_listed)?;
            let label = format!("{}.{}", program.simple_name(method.owner), method.name);
            calls.push(Invoked { parent, label, location: self.line_in(path, declaration.at.line) });
            Some(calls.len() - 1)
        };
        open.push(listed.entry(id).or_insert_with(list).or(parent));
    }

    pub(crate) fn note_set(&self, entity: &Entity, field: &Field) {
        if let Some((place, id)) = self.running_place().zip(entity.id()) {
            let mut sets = self.java.tracing.sets.borrow_mut();
            sets.entry((entity.model.full_name.clone(), id)).or_default().insert(field.name.clone(), place);
        }
    }

    pub(crate) fn places_of(&self, writes: &[Write]) -> Vec<SetByJava> {
        let (mut sets, mut places) = (self.java.tracing.sets.borrow_mut(), Vec::new());
        for Write { model, id, .. } in writes {
            for (field, place) in sets.remove(&(model.clone(), *id)).into_iter().flatten() {
                places.push(SetByJava {
                    model: model.clone(),
                    id: *id,
                    field,
                    location: self.line_in(&place.path, place.line),
                });
            }
        }
        places
    }

    /// For code that would be listed under every action.
    pub(super) fn untraced<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.java.tracing.is_muted.replace(true);
        let result = work();
        self.java.tracing.is_muted.set(outer);
        result
    }

    pub(super) fn left(&self) {
        self.java.tracing.open.borrow_mut().pop();
    }

    /// Where one stand-in's failure fails another, the first is to blame.
    pub(crate) fn note_failed_stand_in(&self, frame: StackFrame) {
        let failed = &self.java.tracing.failed_stand_in;
        failed.set(failed.take().or(Some(frame)));
    }

    /// Keeps the stack behind a failure, if it has one, for the next report: a stand-in's line, then the Java.
    pub(crate) fn note_stack(&self, failure: &Failure) -> Option<greenroom_source::Location> {
        let is_blamed = |frame: &StackFrame| failure.to_string().contains(&frame.method);
        let stand_in = self.java.tracing.failed_stand_in.take().filter(is_blamed);
        let error = self.java.unwinding.take().map(|(_, error)| error);
        let error = error.filter(|error| !matches!(failure, Failure::Thrown(_)) || error.would_throw());
        let java = error.map(|error| self.frames(&error.stack)).unwrap_or_default();
        let stack: Vec<_> = stand_in.into_iter().chain(java).collect();
        let innermost = stack.first()?.location.clone();
        self.ledger.borrow_mut().stack = stack;
        innermost
    }

    fn frames(&self, stack: &[Frame]) -> Vec<StackFrame> {
        let describe = |frame: &Frame| {
            let program = self.program();
            let path = program.find(&frame.class).and_then(|class| program.path(class));
            let is_file = self.code().checkout.has(frame.class.split('$').next().unwrap_or_default());
            StackFrame {
                method: format!("{}.{}", frame.class, frame.method),
                location: path.filter(|path| is_file || path.is_file()).map(|path| self.line_in(path, frame.line)),
                stand_in: stand_in_for(frame),
            }
        };
        stack.iter().filter(|frame| !bundled::has(&frame.class)).take(MAX_FRAMES).map(describe).collect()
    }

    /// A message is about to be shown. If it quotes an exception, the application has turned a refusal into it.
    pub(super) fn note_shown(&self, text: &str) {
        let quoted = self.java.tracing.quoted.borrow().iter().rfind(|(message, _)| text.contains(message)).cloned();
        if let Some((message, exception)) = quoted {
            self.note_caught(&exception, message);
        }
    }

    fn note_caught(&self, exception: &Value, message: String) {
        let stack = self.frames(&exception.data::<Throwable>().map(|data| data.stack()).unwrap_or_default());
        let caught =
            Caught { message: self.without_hidden_words(message, ""), exception: exception.type_name(), stack };
        self.ledger.borrow_mut().note_caught(caught);
    }

    pub(crate) fn note_outside(&self, text: String) {
        let text = self.without_hidden_words(text, "");
        self.ledger.borrow_mut().outside.push(text);
    }
}

/// The methods by which an application reports an exception that it has caught.
pub(super) fn is_report(machine: &Machine, method: MethodId) -> bool {
    let (program, method) = (machine.program(), machine.program().method(method));
    ["getMessage", "getLocalizedMessage", "printStackTrace"].contains(&&*method.name)
        && program.is_subclass(method.owner, program.class_named("java.lang.Throwable"))
}

pub(super) fn report(machine: &Machine, &Invocation { method, this, arguments, .. }: &Invocation) -> Result<Value> {
    use greenroom_values::Runtime;
    let result = machine.proceed(method, this, arguments)?;
    with_request(|request| {
        if &*machine.program().method(method).name == "printStackTrace" {
            let message = machine.call(this, "getMessage", &[])?;
            request.note_caught(this, message.as_str().map_or_else(|| this.type_name(), str::to_owned));
        } else if let Some(message) = result.as_str().filter(|message| !message.trim().is_empty()) {
            let mut quoted = request.java.tracing.quoted.borrow_mut();
            let excess = quoted.len().saturating_sub(MAX_MESSAGES);
            quoted.drain(..excess);
            quoted.push((message.to_owned(), this.clone()));
        }
        Ok(())
    })?;
    Ok(result)
}
