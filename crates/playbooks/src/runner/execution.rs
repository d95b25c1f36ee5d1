//! Sending a submit's stored calls, each at most once.

use std::collections::HashMap;
use std::fs::File;

use greenroom_store::StoreError;

use super::argument::{Argument, at_path};
use super::plan::{Attempt, CallStatus, PlannedCall};
use super::room::Room;
use super::{PlaybookRunner, Result};
use crate::Json;
use crate::tenant::{Reply, Shape};

/// What has become of the calls that others may read, by name. A call made once per line has several.
#[derive(Default)]
pub(super) struct Results(HashMap<String, Vec<Outcome>>);

struct Outcome {
    status: CallStatus,
    /// Absent for a call that is only assumed to be done, to see what would follow.
    output: Option<Json>,
    is_per_line: bool,
}

/// Held while calls are sent, so that whoever gets it knows that no call is still on its way.
pub(super) struct Turn(#[expect(dead_code, reason = "the lock lasts as long as the file is open")] Option<File>);

impl PlaybookRunner<'_> {
    /// Waits for any other process's submit to end. A store in memory has no other process.
    pub(super) fn take_turn(&self) -> Result<Turn> {
        let Some(store) = self.store.path() else { return Ok(Turn(None)) };
        let lock = File::create(store.with_added_extension("submit-lock")).and_then(|file| file.lock().map(|()| file));
        Ok(Turn(Some(lock.map_err(|error| StoreError::Unwritable(error.to_string()))?)))
    }

    /// Sends, in order, the calls that are `due`.
    pub(super) fn send_calls(&self, _: &Turn, room: &Room, by: &str, due: impl Fn(&PlannedCall) -> bool) -> Result<()> {
        let mut calls: Vec<PlannedCall> = self.store.room_calls(room.id)?;
        let mut results = self.results(room)?;
        let mut unfinished = results.first_unfinished().map(str::to_owned);
        for position in 0..calls.len() {
            if due(&calls[position]) {
                let readiness = self.ready(&calls, position, &results, unfinished.as_deref());
                self.send(room.id, &mut calls, position, readiness, by)?;
            }
            let call = &calls[position];
            results.add(call.name.clone(), call);
            if call.status != CallStatus::Done {
                unfinished.get_or_insert_with(|| call.name.clone());
            }
        }
        Ok(())
    }

    /// For each unsent call, what would keep it from being done if all were sent now to a tenant that works normally.
    pub(super) fn forecast(&self, calls: &[PlannedCall], mut results: Results) -> Vec<Option<(CallStatus, String)>> {
        let mut unfinished = results.first_unfinished().map(str::to_owned);
        let mut stops = Vec::new();
        for (position, call) in calls.iter().enumerate() {
            let readiness =
                call.status.is_unsent().then(|| self.ready(calls, position, &results, unfinished.as_deref()));
            let stop = match (readiness, &call.request) {
                (Some(Err(reason)), _) => Some((CallStatus::Held, reason)),
                // A result still to come is a text placeholder, which the schema may refuse although the real value
                // would do.
                (Some(Ok(sent)), Some(request)) if !call.reads.iter().any(|name| results.is_supposed(name)) => {
                    self.tenant().read(&request.tool, &sent).err().map(|reason| (CallStatus::Failed, reason))
                }
                _ => None,
            };
            results.add(call.name.clone(), call);
            if call.status.is_unsent() && stop.is_none() {
                results
                    .0
                    .get_mut(&call.name)
                    .and_then(|all| all.last_mut())
                    .into_iter()
                    .for_each(Outcome::suppose_done);
            } else if call.status != CallStatus::Done {
                unfinished.get_or_insert_with(|| call.name.clone());
            }
            stops.push(stop);
        }
        stops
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

    pub(super) fn shape_of(&self, tool: &str) -> Shape<'_> {
        self.station.api.as_ref().and_then(|api| Some(api.shape(api.operation(tool)?))).unwrap_or(Shape::ANY)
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
            return request.args.fill(&self.shape_of(&request.tool), &|pending| from_reply(cancelled, pending));
        }
        call.reads.iter().try_for_each(|name| results.outputs(name, Some(call)).map(drop))?;
        if let Some(name) = unfinished.filter(|_| call.reversal.is_none()) {
            return Err(format!("it cannot be cancelled, so it waits until `{name}` is done"));
        }
        request.args.fill(&self.shape_of(&request.tool), &|pending| results.lookup(pending, Some(call)))
    }

    fn send(
        &self,
        room: i64,
        calls: &mut [PlannedCall],
        position: usize,
        readiness: Result<Json, String>,
        by: &str,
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
        call.sent = Some(sent.clone());
        call.attempts.push(Attempt { at: self.now, by: by.to_owned(), status: CallStatus::Unknown, message: None });
        let interrupted = "it was being sent, and no answer was recorded: it may or may not have arrived";
        call.conclude(CallStatus::Unknown, Some(interrupted.into()));
        self.store.set_room_call(room, position, call)?;

        let (status, message, reply) =
            match self.tenant().receive(&call.key, request.carries_key, &request.tool, &sent, self.now)? {
                Reply::Done(reply) => (CallStatus::Done, None, Some(reply)),
                Reply::Refused(reason) => (CallStatus::Failed, Some(reason), None),
                Reply::Lost => (
                    CallStatus::Unknown,
                    Some("the tenant did not answer in time: it may or may not have arrived".into()),
                    None,
                ),
            };
        call.conclude(status, message);
        call.reply = reply;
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

impl Outcome {
    fn is_unfinished(&self) -> bool {
        !matches!(self.status, CallStatus::Done | CallStatus::Cancelled)
    }

    fn suppose_done(&mut self) {
        (self.status, self.output) = (CallStatus::Done, None);
    }
}

impl Results {
    /// As they would be once the sub-playbooks' own retries had succeeded.
    pub(super) fn once_retried(mut self) -> Self {
        self.0.values_mut().flatten().filter(|outcome| outcome.is_unfinished()).for_each(Outcome::suppose_done);
        self
    }

    fn is_supposed(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|outcomes| outcomes.last().is_some_and(|outcome| outcome.output.is_none()))
    }

    pub(super) fn unfinished_warning(&self) -> Option<String> {
        let name = self.first_unfinished()?;
        Some(format!("`{name}` is not done. Irreversible calls here are held until it is retried in its own room."))
    }

    fn add(&mut self, name: String, call: &PlannedCall) {
        if call.cancels.is_none() {
            let outcome =
                Outcome { status: call.status, output: Some(call.output().into()), is_per_line: call.number.is_some() };
            self.0.entry(name).or_default().push(outcome);
        }
    }

    /// A call that is neither done nor cancelled.
    fn first_unfinished(&self) -> Option<&str> {
        self.0
            .iter()
            .filter(|(_, outcomes)| outcomes.iter().any(Outcome::is_unfinished))
            .map(|(name, _)| name.as_str())
            .min()
    }

    /// A skill's calls on one line are one action, so each reads the others' results for that line alone.
    fn outputs(&self, name: &str, reader: Option<&PlannedCall>) -> Result<Option<Vec<&Json>>, String> {
        let all = self.0.get(name).ok_or_else(|| format!("it reads `{name}`, which was not sent"))?;
        let sibling = reader.filter(|reader| task_of(&reader.name) == task_of(name));
        let own = sibling.and_then(|reader| all.get(reader.number?.checked_sub(1)?)).filter(|own| own.is_per_line);
        let outcomes = own.map_or(all.as_slice(), std::slice::from_ref);
        if outcomes.iter().any(|outcome| outcome.status != CallStatus::Done) {
            return Err(format!("it reads `{name}`, which is not done"));
        }
        Ok(outcomes.iter().map(|outcome| outcome.output.as_ref()).collect())
    }

    /// A call that was made for several lines gives a list.
    pub(super) fn lookup(&self, pending: &Argument, reader: Option<&PlannedCall>) -> Result<Json, String> {
        let empty = || format!("`{}` is empty, and no call runs on an empty value", pending.spelling());
        let Argument::Submitted { call, path } = pending else { return Err(empty()) };
        let Some(outputs) = self.outputs(call, reader)? else { return Ok(pending.spelling().into()) };
        let values: Option<Vec<Json>> = outputs.into_iter().map(|output| at_path(output, path).cloned()).collect();
        Ok(<[Json; 1]>::try_from(values.ok_or_else(empty)?).map_or_else(Json::from, |[only]| only))
    }
}
