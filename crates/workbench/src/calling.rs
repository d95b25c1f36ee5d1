//! One call from outside: its context, then its events and its entry in the activity log.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use greenroom_actions::{ActionError, ActionKind, ActionRan, ActionStarted, RanStatus};
use greenroom_assistant::tools::CALL_TOOL;
use greenroom_project::{Call, Caller, Change, Channel, Context, Event};
use greenroom_runtime::Passwords;
use greenroom_store::{Store, StoreError};

use crate::Workbench;
use crate::activity::{ActivityDetail, ActivitySummary, Entry, Marks, mask_passwords};

impl Workbench {
    pub(crate) fn in_context<T>(
        &self,
        caller: &Caller,
        body: impl FnOnce(&Context) -> Result<T, ActionError>,
    ) -> Result<T, ActionError> {
        let start = Instant::now();
        let cx = Context::new(self.project.clone(), caller.clone());
        // A panic in one action must not take the window, and its unsaved drafts, down with it.
        let result = catch_unwind(AssertUnwindSafe(|| body(&cx))).map_err(|_| {
            ActionError::new("internal", "Greenroom had an internal error; please report what you were doing")
        })?;
        let user = cx.actor().map(|actor| actor.user.login.clone()).ok().or_else(|| caller.user.clone());
        if let Some(call) = cx.into_call() {
            self.finish(call, &Caller { user, ..caller.clone() }, result.as_ref().err(), start);
        }
        result
    }

    fn finish(&self, mut call: Call, caller: &Caller, error: Option<&ActionError>, start: Instant) {
        let opened = call.store.take();
        let wrote =
            opened.as_ref().is_some_and(|(store, before)| store.rows_written() != before + call.discarded.get());
        if let Some(mut started) = call.started.take() {
            let (snapshot, mut ran) = (self.project.snapshot(), call.calls.take_reports());
            let passwords = Passwords::of(&snapshot.application);
            mask_passwords(&passwords, &mut started);
            ran.iter_mut().for_each(|ran| passwords.mask(&mut ran.params));
            for params in started.params.iter_mut().chain(ran.iter_mut().map(|ran| &mut ran.params)) {
                snapshot.mask_password_inputs(&passwords, params);
            }
            ran.iter().for_each(|ran| self.project.emit_with(|| Event::Ran(ran.clone())));
            let is_incomplete = error.is_none() && !call.omissions.take().is_empty();
            let outcome = call.outcome.take().or_else(|| is_incomplete.then(|| "incomplete".to_owned()));
            let summary = ActivitySummary { outcome, ..self.summary(caller, &started, &ran, error, start) };
            // A command that only reads files leaves the store alone.
            let is_idle = caller.channel == Channel::CommandLine && summary.kind == ActionKind::Read && error.is_none();
            let is_redraw = caller.redraw && summary.kind == ActionKind::Read;
            if !is_redraw && (opened.is_some() || !is_idle) {
                self.log.add(Entry { wrote, summary, detail: ActivityDetail::new(started, ran) });
            }
        }
        if let Some((store, _)) = opened {
            if wrote && caller.channel != Channel::CommandLine {
                self.announce(&self.revisions.advance(Some(&store)));
            }
            self.project.stores().give_back(store);
        }
        let logged = self.flush_log(wrote && caller.channel == Channel::CommandLine);
        if wrote {
            self.follow_custom_fields();
            if !logged {
                self.project.emit(&Event::StoreChanged);
            }
        }
    }

    fn summary(
        &self,
        caller: &Caller,
        started: &ActionStarted,
        ran: &[ActionRan],
        error: Option<&ActionError>,
        start: Instant,
    ) -> ActivitySummary {
        // A tool's call is of the kind of what it carries, and is refused if it carried nothing.
        let ran: Vec<&ActionRan> = ran.iter().filter(|ran| ran.action_id != CALL_TOOL.id).collect();
        let is_read = !ran.is_empty() && ran.iter().all(|ran| ran.kind == ActionKind::Read);
        let is_refused = ran.last().is_none_or(|last| last.status == RanStatus::Refused);
        ActivitySummary {
            at: self.project.now().to_string(),
            channel: caller.channel,
            user: caller.user.clone(),
            agent: caller.agent.clone(),
            label: started.label.clone(),
            action_id: started.action_id.clone(),
            kind: if is_read { ActionKind::Read } else { ActionKind::Action },
            status: error.map_or(RanStatus::Done, |_| if is_refused { RanStatus::Refused } else { RanStatus::Failed }),
            outcome: None,
            error: error.map(|error| ActionError { details: None, ..error.clone() }),
            duration_ms: start.elapsed().as_secs_f64() * 1000.0,
            batch_steps: ran.iter().filter(|ran| ran.batch).count(),
        }
    }

    /// Says whether it wrote and announced anything. What it cannot write is left for a later call.
    pub(crate) fn flush_log(&self, wait: bool) -> bool {
        let flush = |store: &Store| -> Result<Marks, StoreError> {
            if wait {
                self.log.flush(store)?
            } else {
                store.without_waiting(|| self.log.flush(store))?
            }
            Marks::of(store)
        };
        let marks = self.log.is_waiting().then(|| self.project.stores().if_there(flush)).flatten();
        marks.into_iter().flat_map(|marks| self.log.news(marks)).for_each(|event| self.project.emit(&event));
        marks.is_some()
    }

    /// Custom fields and rights are records, so a change to the store may be a change to the snapshot.
    pub(crate) fn follow_custom_fields(&self) {
        let snapshot = self.project.snapshot();
        if self.project.stores().if_there(|store| snapshot.is_behind(store)) == Some(true) {
            self.project.reload(Change::Store);
        }
    }
}
