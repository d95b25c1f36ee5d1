//! Running a stand-in or an action-script.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use greenroom_application::{JavaCall, ScriptAction};
use greenroom_backend::StackFrame;
use greenroom_script::{Error, ErrorKind, Object, Script, Value};

use super::file::place_in_block;
use super::{Body, Section, StandInKey, StandInState};
use crate::Result;
use crate::entities::Transaction;
use crate::evaluation::parsed;
use crate::host::{ActionRequest, Service};
use crate::platform::ActionResponse;
use crate::{Context, Failure, Request, Response};

const JSON_RECORDS: &str = "com.axelor.meta.db.repo.MetaJsonRecordRepository";

/// What a script ended with.
pub(crate) struct Outcome {
    pub value: Value,
    pub response: Rc<ActionResponse>,
}

impl Request<'_> {
    /// A Java step of a chain. `None` where it is skipped. A stand-in's failure rolls back what it saved.
    pub fn call_java(&self, context: &Context, call: &JavaCall) -> Result<Option<Response>> {
        if self.runs_from_source(call) {
            return self.run_source_step(context, call).map(Some);
        }
        self.step(context, &StandInKey::java(call), || self.run_java(context, call))
    }

    /// A stand-in wins over the source, and so does a skip.
    pub fn runs_from_source(&self, call: &JavaCall) -> bool {
        let key = StandInKey::java(call);
        !self.setting.skip_java
            && !self.setting.skip_keys.contains(&key.key)
            && self.setting.stand_ins.state_in(self.application(), &key) == StandInState::Source
    }

    /// Whether a stand-in, or a skip, takes the place of the named action.
    pub fn replaces_action(&self, name: &str) -> bool {
        self.setting.skip_keys.iter().any(|key| key == name)
            || self.setting.stand_ins.keys_in(Section::Actions).any(|key| key.key == name)
    }

    /// `None` where the action is skipped.
    pub fn stand_in_for_action(&self, context: &Context, name: &str) -> Result<Option<Response>> {
        let key = StandInKey::action(name);
        self.step(context, &key, || self.run_step(context, &key, || Ok(Vec::new())))
    }

    /// A Groovy action-script. It sees `$request` and `$response`, but not the record's fields by name.
    pub fn run_script(&self, context: &Context, action: &ScriptAction) -> Result<Response> {
        // Made before the context is copied, so that later actions see what the script sets on it.
        context.this();
        let (script, response) = (parsed(&action.code)?, Rc::new(ActionResponse::default()));
        let mut names =
            exchange(Context::default().under_policy(), context, &response).with("$json", Service::named(JSON_RECORDS));
        if action.transactional {
            names = names.with("$em", crate::persistence::entity_manager());
        }
        let is_caught = Cell::new(true);
        let run = || {
            let note = |error: &Error| is_caught.set(is_exception(error));
            let result = self.hosting(&names, script, |host| script.eval(host).inspect_err(note));
            let settled = self.close_custom_maps();
            result.and(settled)
        };
        self.as_one_script(|| {
            if action.transactional {
                // The server catches the script's exception inside the transaction, which then commits.
                self.transactional(run, |_| is_caught.get())??;
            } else {
                self.without_transaction(run)?;
            }
            response.finish(self, context)
        })
    }

    fn step(
        &self,
        context: &Context,
        key: &StandInKey,
        run: impl FnOnce() -> Result<Option<Outcome>>,
    ) -> Result<Option<Response>> {
        self.as_one_script(|| {
            self.atomically(|| {
                let Some(Outcome { value, response }) = run()? else { return Ok(None) };
                let response = response.finish(self, context).map_err(|failure| self.blamed(key, None, failure))?;
                // The last statement may be anything, and only `action:` or `method(…)` reads it.
                Ok(Some(Response { result: self.to_json(&value).unwrap_or_default(), ..response }))
            })
        })
    }

    pub(crate) fn run_java(&self, context: &Context, call: &JavaCall) -> Result<Option<Outcome>> {
        if self.runs_from_source(call) {
            return self.run_source(context, call).map(Some);
        }
        let arguments = || call.arguments.as_ref().map_or(Ok(Vec::new()), |code| self.arguments(context, code));
        self.run_step(context, &StandInKey::java(call), arguments)
    }

    /// Skipping Java passes over steps. It does not make up a value for an expression that needs one.
    fn run_step(
        &self,
        context: &Context,
        key: &StandInKey,
        arguments: impl FnOnce() -> Result<Vec<Value>>,
    ) -> Result<Option<Outcome>> {
        let body = self.setting.stand_ins.entries.get(key).map(|entry| &entry.body);
        if self.setting.skip_java && matches!(body, None | Some(Body::Unfinished)) {
            self.ledger.borrow_mut().note_skipped(key);
            return Ok(None);
        }
        self.script_of(key)?.map(|script| self.run_entry(context, key, script, arguments()?, Rc::default())).transpose()
    }

    /// `None` where it is skipped.
    pub(crate) fn run_stand_in(
        &self,
        context: &Context,
        key: &StandInKey,
        arguments: Vec<Value>,
    ) -> Result<Option<Outcome>> {
        self.run_stand_in_with(context, key, arguments, Rc::default())
    }

    pub(crate) fn run_stand_in_with(
        &self,
        context: &Context,
        key: &StandInKey,
        arguments: Vec<Value>,
        response: Rc<ActionResponse>,
    ) -> Result<Option<Outcome>> {
        self.script_of(key)?.map(|script| self.run_entry(context, key, script, arguments, response)).transpose()
    }

    fn script_of(&self, key: &StandInKey) -> Result<Option<&Script>> {
        let stand_ins = self.setting.stand_ins;
        let body = stand_ins.entries.get(key).map(|entry| &entry.body);
        let reason = match if self.setting.skip_keys.contains(&key.key) { Some(&Body::Skip) } else { body } {
            Some(Body::Script(script)) => return Ok(Some(script)),
            Some(Body::Skip) => {
                self.ledger.borrow_mut().note_skipped(key);
                return Ok(None);
            }
            Some(Body::Unfinished) => Some("its entry is unfinished"),
            Some(Body::Broken(reason)) => Some(reason.as_str()),
            None => stand_ins.unreadable.then_some("stand-ins.yaml cannot be parsed, so none of its entries is loaded"),
        };
        let add_on = || self.application().missing_add_on_in(&key.key).map(ToString::to_string);
        Err(Failure::NeedsStandIn { key: key.clone(), reason: reason.map(str::to_owned).or_else(add_on) })
    }

    fn run_entry(
        &self,
        context: &Context,
        key: &StandInKey,
        script: &Script,
        arguments: Vec<Value>,
        response: Rc<ActionResponse>,
    ) -> Result<Outcome> {
        self.ledger.borrow_mut().note_used(key);
        let context = context.isolated();
        // Made before the context is copied, so that `__this__` and `$request.context` are one object.
        context.this();
        let names = exchange(context.clone(), &context, &response).with("args", Value::list(arguments));
        let mut place = None;
        let value = self.with_transaction(Transaction::Assumed, || {
            self.hosting(&names, script, |host| script.eval(host).inspect_err(|error| place.clone_from(&error.range)))
        });
        Ok(Outcome { value: value.map_err(|failure| self.blamed(key, place, failure))?, response })
    }

    /// A stand-in that throws fails the request wherever it runs, so that a mistake in it is never passed over as the
    /// application's own. `place` is where in its script.
    pub(crate) fn blamed(&self, key: &StandInKey, place: Option<Range<usize>>, failure: Failure) -> Failure {
        let line = place.as_ref().and_then(|place| self.line_of(key, place.start));
        let line = line.map(|line| format!("line {line} of ")).unwrap_or_default();
        let blamed = match failure {
            Failure::Thrown(message) => {
                Failure::Rejected(format!("{message} (thrown by {line}the stand-in for `{}`)", key.key))
            }
            Failure::Unsupported { message, offer: None } => {
                let message = format!("{message} (in {line}the stand-in for `{}`)", key.key);
                Failure::Unsupported { message, offer: Some(key.clone()) }
            }
            other => return other,
        };
        if let Some(entry) = self.setting.stand_ins.entries.get(key).filter(|entry| !entry.is_default) {
            let span = place.map_or_else(|| entry.key_span.clone(), |place| place_in_block(&entry.text, place));
            let (method, location) = (key.key.clone(), Some(span.location()));
            self.note_failed_stand_in(StackFrame { method, location, stand_in: Some(key.clone()) });
        }
        blamed
    }

    /// Where a script of several lines went wrong.
    fn line_of(&self, key: &StandInKey, offset: usize) -> Option<usize> {
        let text = self.setting.stand_ins.text(key).filter(|text| text.trim().contains('\n'))?;
        Some(text.get(..offset)?.matches('\n').count() + 1)
    }
}

/// Java's `Exception`, as opposed to a failed `assert` or a stop of Greenroom's own.
fn is_exception(error: &Error) -> bool {
    matches!(&error.kind, ErrorKind::Throws { exception } if !exception.ends_with("Error"))
}

fn exchange(names: Context, context: &Context, response: &Rc<ActionResponse>) -> Context {
    let request = Value::object(ActionRequest(context.clone()));
    names.with("$request", request).with("$response", Object::from(response.clone()).into())
}
