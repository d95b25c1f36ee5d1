//! Sending a submit's stored calls, each at most once.

use std::collections::HashMap;
use std::fs::File;

use greenroom_store::StoreError;

use super::argument::{Argument, at_path};
use super::plan::{CallStatus, PlannedCall, Request};
use super::room::Room;
use super::{Desk, Result};
use crate::Json;
use crate::tenant::{Reply, Shape};

/// What has become of the calls that others may read, by name. A call made once per line has several.
#[derive(Default)]
pub(super) struct Results(HashMap<String, Vec<Outcome>>);

struct Outcome {
    status: CallStatus,
    output: Json,
    is_per_line: bool,
}

/// Held while calls are sent, so that whoever gets it knows that no call is still on its way.
pub(super) struct Turn(#[expect(dead_code, reason = "the lock lasts as long as the file is open")] Option<File>);

impl Desk<'_> {
    /// Waits for any other process's submit to end. A store in memory has no other process.
    pub(super) fn take_turn(&self) -> Result<Turn> {
        let Some(store) = self.store.path() else { return Ok(Turn(None)) };
        let lock = File::create(store.with_added_extension("submit-lock")).and_then(|file| file.lock().map(|()| file));
        Ok(Turn(Some(lock.map_err(|error| StoreError::Unwritable(error.to_string()))?)))
    }

    /// Sends, in order, the calls that are `due`.
    pub(super) fn send_calls(&self, _: &Turn, room: &Room, due: impl Fn(&PlannedCall) -> bool) -> Result<()> {
        let mut calls: Vec<PlannedCall> = self.store.room_calls(room.id)?;
        let mut results = self.results(room)?;
        let mut unfinished = results.first_unfinished().map(str::to_owned);
        for position in 0..calls.len() {
            if due(&calls[position]) {
                let readiness = self.ready(&calls, position, &results, unfinished.as_deref());
                self.send(room.id, &mut calls, position, readiness)?;
            }
            let call = &calls[position];
            results.add(call.name.clone(), call);
            if call.status != CallStatus::Done {
                unfinished.get_or_insert_with(|| call.name.clone());
            }
        }
        Ok(())
    }

    /// The results of a room's sub-playbooks, each under its task.
    pub(super) fn results(&self, room: &Room) -> Result<Results> {
        let mut results = Results::default();
        for (task, &child) in &room.children {
            let deeper = self.results(&self.room(child)?)?;
            results.0.extend(deeper.0.into_iter().map(|(name, outcomes)| (format!("{task}.{name}"), outcomes)));
            for call in self.store.room_calls::<PlannedCall>(child)? {
                results.add(format!("{task}.{}", call.name), &call);
            }
        }
        Ok(results)
    }

    pub(super) fn shape_of(&self, request: &Request) -> Shape<'_> {
        self.station.api.as_ref().and_then(|api| Some(api.shape(api.operation(&request.tool)?))).unwrap_or(Shape::ANY)
    }

    /// The request to send, or why the call is held.
    fn ready(
        &self,
        calls: &[PlannedCall],
        position: usize,
        results: &Results,
        unfinished: Option<&str>,
    ) -> Result<Json, String> {
        let call = &calls[position];
        let (Some(request), None) = (&call.request, &call.hold) else {
            return Err(call.hold.clone().unwrap_or_default());
        };
        if let Some(cancelled) = call.cancels.and_then(|position| calls.get(position)) {
            return request.args.fill(&self.shape_of(request), &|pending| from_reply(cancelled, pending));
        }
        call.reads.iter().try_for_each(|name| results.outputs(name, Some(call)).map(drop))?;
        if let Some(name) = unfinished.filter(|_| call.reversal.is_none()) {
            return Err(format!("it cannot be cancelled, so it waits until `{name}` is done"));
        }
        request.args.fill(&self.shape_of(request), &|pending| results.lookup(pending, Some(call)))
    }

    fn send(
        &self,
        room: i64,
        calls: &mut [PlannedCall],
        position: usize,
        readiness: Result<Json, String>,
    ) -> Result<()> {
        let call = &mut calls[position];
        let (request, sent) = match (&call.request, readiness) {
            (Some(request), Ok(sent)) => (request.clone(), sent),
            (_, held) => {
                (call.status, call.message) = (CallStatus::Held, held.err());
                return self.record(room, calls, position);
            }
        };
        // The intent is stored first: after a crash, this is what the receipt says.
        (call.status, call.sent) = (CallStatus::Unknown, Some(sent.clone()));
        call.message = Some("it was being sent, and no answer was recorded: it may or may not have arrived".into());
        self.store.set_room_call(room, position, call)?;

        (call.status, call.message, call.reply) =
            match self.tenant().receive(&call.key, request.carries_key, &request.tool, &sent, self.now)? {
                Reply::Done(reply) => (CallStatus::Done, None, Some(reply)),
                Reply::Refused(reason) => (CallStatus::Failed, Some(reason), None),
                Reply::Lost => (
                    CallStatus::Unknown,
                    Some("the tenant did not answer in time: it may or may not have arrived".into()),
                    None,
                ),
            };
        self.record(room, calls, position)
    }

    /// Stores a call's outcome, together with that of the call which it has cancelled.
    pub(super) fn record(&self, room: i64, calls: &mut [PlannedCall], position: usize) -> Result<()> {
        self.store.transaction(|| {
            let cancelled = calls[position].cancels.filter(|_| calls[position].status == CallStatus::Done);
            if let Some((earlier, call)) = cancelled.and_then(|earlier| Some((earlier, calls.get_mut(earlier)?))) {
                call.status = CallStatus::Cancelled;
                self.store.set_room_call(room, earlier, call)?;
            }
            Ok(self.store.set_room_call(room, position, &calls[position])?)
        })
    }
}

fn from_reply(cancelled: &PlannedCall, pending: &Argument) -> Result<Json, String> {
    let found = match (pending, &cancelled.reply) {
        (Argument::Output(path), Some(reply)) => at_path(reply, path).cloned(),
        _ => None,
    };
    found.ok_or_else(|| format!("the reply to `{}` has nothing at `{}`", cancelled.name, pending.spelling()))
}

fn task_of(call: &str) -> Option<&str> {
    call.rsplit_once('.').map(|(task, _)| task)
}

impl Results {
    fn add(&mut self, name: String, call: &PlannedCall) {
        if call.cancels.is_none() {
            let outcome =
                Outcome { status: call.status, output: call.output().into(), is_per_line: call.number.is_some() };
            self.0.entry(name).or_default().push(outcome);
        }
    }

    /// A call that is neither done nor taken back.
    pub(super) fn first_unfinished(&self) -> Option<&str> {
        let is_open = |outcome: &Outcome| !matches!(outcome.status, CallStatus::Done | CallStatus::Cancelled);
        self.0.iter().filter(|(_, outcomes)| outcomes.iter().any(is_open)).map(|(name, _)| name.as_str()).min()
    }

    /// A skill's calls on one line are one action, so each reads the others' results for that line alone.
    fn outputs(&self, name: &str, reader: Option<&PlannedCall>) -> Result<Vec<&Json>, String> {
        let all = self.0.get(name).ok_or_else(|| format!("it reads `{name}`, which was not sent"))?;
        let sibling = reader.filter(|reader| task_of(&reader.name) == task_of(name));
        let own = sibling.and_then(|reader| all.get(reader.number?.checked_sub(1)?)).filter(|own| own.is_per_line);
        let outcomes = own.map_or(all.as_slice(), std::slice::from_ref);
        if outcomes.iter().any(|outcome| outcome.status != CallStatus::Done) {
            return Err(format!("it reads `{name}`, which is not done"));
        }
        Ok(outcomes.iter().map(|outcome| &outcome.output).collect())
    }

    /// A call that was made for several lines gives a list.
    pub(super) fn lookup(&self, pending: &Argument, reader: Option<&PlannedCall>) -> Result<Json, String> {
        let empty = || format!("`{}` is empty, and no call runs on an empty value", pending.spelling());
        let Argument::Submitted { call, path } = pending else { return Err(empty()) };
        let values: Option<Vec<Json>> =
            self.outputs(call, reader)?.into_iter().map(|output| at_path(output, path).cloned()).collect();
        Ok(<[Json; 1]>::try_from(values.ok_or_else(empty)?).map_or_else(Json::from, |[only]| only))
    }
}
