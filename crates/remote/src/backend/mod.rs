//! The `Backend` that sends a form's requests to a real server.

mod actions;
mod chain;
mod fetching;
mod replies;
mod saving;
mod wire;

use std::cell::{OnceCell, RefCell};

use greenroom_application::{Expression, Model, ViewAction};
use greenroom_backend::{
    Backend, Context, Environment, Failure, Fault, GuardOutcome, Inputs, Item, Ledger, Log, OpenedForm, Reader, Record,
    Reply, Row, Saved, Search, Write,
};
use greenroom_source::Spanned;
use serde_json::Value as Json;

use self::wire::Wire;
use crate::{Client, Refusal, RemoteError};

/// Actions, fetches, searches and saves go to the server, as a browser sends them.
///
/// A server has no request for the rest: guards, a step's `eval:`, defaults, coercion and field rules. Those are left to
/// a local back end for the same actor, whose store must hold the records as the server has them before the run.
pub struct HttpBackend<'a> {
    client: &'a Client,
    local: &'a dyn Backend,
    broken: OnceCell<RemoteError>,
    refusal: RefCell<Option<Refusal>>,
    unreported: RefCell<Vec<Write>>,
}

impl<'a> HttpBackend<'a> {
    pub fn new(client: &'a Client, local: &'a dyn Backend) -> Self {
        Self { client, local, broken: OnceCell::new(), refusal: RefCell::default(), unreported: RefCell::default() }
    }

    /// The first request that got no answer from the application. None is sent after it.
    pub fn broken(&self) -> Option<RemoteError> {
        self.broken.get().cloned()
    }

    /// The server's latest refusal of an action or a save, since the last call.
    pub fn take_refusal(&self) -> Option<Refusal> {
        self.refusal.take()
    }

    fn send<T>(&self, request: impl FnOnce(&Client) -> Result<T, RemoteError>) -> Result<T, RemoteError> {
        if let Some(error) = self.broken() {
            return Err(error);
        }
        request(self.client).map_err(|error| match error {
            RemoteError::Refused(_) => error,
            error => self.broken.get_or_init(|| error).clone(),
        })
    }

    /// A request that may write. `read` gives None for a reply of another shape, whose outcome is then unknown.
    fn post<T>(&self, path: &[&str], body: &Json, read: impl FnOnce(Json) -> Option<T>) -> Result<T, Failure> {
        let sent = self.send(|client| {
            let reply = Some(client.post(path, body)?).filter(|reply| reply["status"].is_i64());
            reply.and_then(read).ok_or_else(|| RemoteError::OutcomeUnknown {
                request: path.join("/"),
                cause: format!("The reply of {} is not what Axelor sends.", client.reader().address()),
            })
        });
        if let Err(RemoteError::Refused(refusal)) = &sent {
            self.refusal.replace(Some(Refusal::clone(refusal)));
        }
        sent.map_err(failure)
    }

    fn wire(&self) -> Wire<'_> {
        let Environment { application, now, .. } = self.environment();
        Wire { application, zone: now.time_zone() }
    }
}

fn failure(error: RemoteError) -> Failure {
    Failure::Rejected(error.to_string())
}

impl Backend for HttpBackend<'_> {
    fn environment(&self) -> Environment<'_> {
        self.local.environment()
    }

    fn open_view(&self, view: &ViewAction, _: &mut Log, _: Row) -> Result<Option<OpenedForm>, Box<Fault>> {
        Ok(self.open_from_menu(view)?)
    }

    fn run_actions(&self, context: Context, items: &[Item], log: &mut Log, row: Row) -> Result<Vec<Reply>, Box<Fault>> {
        Ok(self.run_chain(&context, items, log, row)?)
    }

    fn fetch(&self, model: &Model, id: i64) -> Result<Record, Failure> {
        self.fetch_with_lines(model, id, &mut Vec::new())
    }

    fn fetch_reference(&self, model: &Model, id: i64) -> Result<Record, Failure> {
        self.fetch_name(model, id)
    }

    fn fetch_readable(&self, model: &Model, id: i64) -> Option<Record> {
        let mut record = self.fetch_flat(model, id).ok()?;
        self.reader().hide(model, &mut record);
        Some(record)
    }

    fn defaults(&self, model: &Model) -> Result<Record, Failure> {
        self.local.defaults(model)
    }

    fn save(&self, model: &Model, record: &Record) -> Result<Saved, Failure> {
        let saved = self.save_record(model, record)?;
        self.unreported.borrow_mut().extend_from_slice(&saved.writes);
        Ok(saved)
    }

    fn search(&self, model: &Model, search: Search) -> Result<Vec<Record>, Failure> {
        self.search_by_name(model, &search)
    }

    fn test(&self, context: Context, condition: &Expression) -> Result<bool, Failure> {
        self.local.test(context, condition)
    }

    fn test_guard(&self, context: Context, inputs: &Inputs, guard: &Spanned<String>) -> Result<GuardOutcome, Failure> {
        self.local.test_guard(context, inputs, guard)
    }

    fn evaluate(&self, context: Context, inputs: &Inputs, script: &str, field: &str) -> Result<Json, Failure> {
        self.local.evaluate(context, inputs, script, field)
    }

    fn coerce(&self, model: &Model, field: &str, value: &Json) -> Result<Json, Failure> {
        self.local.coerce(model, field, value)
    }

    fn admit_edit(&self, model: &Model, keys: &[&str], before: &Json, after: &mut Json) -> Result<(), Failure> {
        self.local.admit_edit(model, keys, before, after)
    }

    fn reader(&self) -> Box<dyn Reader + '_> {
        self.local.reader()
    }

    /// A server does not tell what its code wrote. These are the form's saves, and an action's save of the form's record.
    fn report(&self, log: &mut Log, row: Row) {
        self.local.report(log, row);
        log.absorb(Ledger { writes: self.unreported.take(), ..Ledger::default() }, row, |_| None);
    }
}
