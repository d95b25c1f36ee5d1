//! Trying a conversation as often as it asks. Tries come one after another, since providers limit their rate.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use greenroom_actions::{ActionError, NoParams};
use greenroom_project::{Caller, Context};
use greenroom_source::yaml::Node;
use greenroom_store::Store;
use jiff::ZonedDateTime;
use serde::Serialize;
use ts_rs::TS;

use super::{ConversationPlay, Speaker, Talk, TalkStatus};
use crate::footprint::Footprint;
use crate::matching::{Difference, Matcher};
use crate::reading::Scenario;
use crate::stage::{Played, Stage};

#[derive(Clone, Serialize, TS)]
#[ts(rename = "TestTries")]
pub struct Tries {
    pub model: String,
    pub repeat: u32,
    pub threshold: u32,
    pub passed: u32,
    pub missed: u32,
}

/// How often the user has asked to stop.
#[derive(Default)]
struct Stops(AtomicU64);

pub(crate) fn stop(cx: &Context, _: NoParams) -> Result<(), ActionError> {
    cx.state::<Stops>().0.fetch_add(1, Ordering::Relaxed);
    Ok(())
}

/// One run of the tests, with the model that it was given.
pub(crate) struct Conversations<'a> {
    cx: &'a Context,
    speaker: Box<dyn Speaker>,
    model: String,
    stops_before: u64,
}

impl<'a> Conversations<'a> {
    pub(crate) fn new(cx: &'a Context, speaker: Box<dyn Speaker>, model: &str) -> Self {
        let stops_before = cx.state::<Stops>().0.load(Ordering::Relaxed);
        Self { cx, speaker, model: model.to_owned(), stops_before }
    }

    /// Gives a try that passed if enough did, and else one that missed. After an error, no more are made.
    pub(crate) fn repeat(
        &self,
        name: &str,
        scenario: &Scenario,
        conversation: &ConversationPlay,
    ) -> (Result<Played, ActionError>, Tries) {
        let ConversationPlay { repeat, threshold, .. } = *conversation;
        let mut tries = Tries { model: self.model.clone(), repeat, threshold, passed: 0, missed: 0 };
        let stops = self.cx.state::<Stops>();
        let is_stopped = || stops.0.load(Ordering::Relaxed) != self.stops_before;
        let (mut pass, mut miss) = (None, None);
        for done in 0..repeat {
            self.cx.progress(name, done.into(), Some(repeat.into()));
            match play(self.cx, scenario, conversation, self.speaker.as_ref(), &is_stopped) {
                Ok(played) if played.differences.is_empty() => (tries.passed, pass) = (tries.passed + 1, Some(played)),
                Ok(played) => (tries.missed, miss) = (tries.missed + 1, miss.or(Some(played))),
                Err(error) => return (Err(error), tries),
            }
        }
        let shown = if tries.passed >= threshold { pass } else { miss };
        (shown.ok_or_else(|| ActionError::new("not_played", "it was never tried")), tries)
    }
}

/// One try, on a fresh store.
pub(crate) fn play(
    cx: &Context,
    scenario: &Scenario,
    conversation: &ConversationPlay,
    speaker: &dyn Speaker,
    is_stopped: &dyn Fn() -> bool,
) -> Result<Played, ActionError> {
    let snapshot = cx.snapshot().as_ref();
    let now = scenario.now.map_or_else(|| cx.now(), |now| now.to_zoned_datetime(snapshot.settings.timezone.clone()));
    let store = Rc::new(snapshot.seeded_store(&now)?);
    let stage = Stage { snapshot, store: &store, now: now.clone() };
    store.transaction(|| stage.prepare(scenario))?;

    let caller = Caller { user: scenario.user.clone(), agent: scenario.agent.clone(), ..Caller::default() };
    let (talk, footprint) =
        play_on(cx, &store, caller, &now, |cx| speaker.converse(cx, &conversation.script, is_stopped))?;
    let mut actual = serde_json::to_value(&talk)?;
    // A procedure is named as the scenario names it.
    let expected = scenario.expect.get("calls").and_then(Node::as_list).unwrap_or_default();
    for (index, (expected, call)) in expected.iter().zip(&talk.calls).enumerate() {
        let is_in_full = expected.get("procedure").and_then(Node::as_text).is_some_and(|name| name.contains('/'));
        if let Some((skill, procedure)) = call.skill.as_ref().zip(call.procedure.as_ref()).filter(|_| is_in_full) {
            actual["calls"][index]["procedure"] = format!("{skill}/{procedure}").into();
        }
    }
    let mut differences = Matcher::against(&stage, None, footprint, &scenario.expect, &actual)?;
    if talk.status == TalkStatus::StepLimit && scenario.expect.entry("status").is_none() {
        differences.push(Difference {
            path: "status".to_owned(),
            expected: "done".into(),
            actual: actual["status"].clone(),
            reason: Some("the agent did not finish within its `maxSteps`".to_owned()),
            location: scenario.expect.span.location(),
        });
    }
    Ok(Played { actual, differences, run: None })
}

/// With all that it left in the store, over however many runs and proposals.
pub(crate) fn play_on(
    cx: &Context,
    store: &Rc<Store>,
    caller: Caller,
    now: &ZonedDateTime,
    converse: impl FnOnce(&Context) -> Result<Talk, ActionError>,
) -> Result<(Talk, Footprint), ActionError> {
    let application = &cx.snapshot().application;
    let mark = store.undo_mark()?;
    let talk = converse(&cx.on_private_store(Rc::clone(store), caller, now.clone()))?;
    let made = store.history(None)?.into_iter().rev().filter(|step| step.id > mark && !step.undone);
    let footprint = Footprint::of_steps(application, store, store.records(application, now), made.map(|step| step.id))?;
    Ok((talk, footprint))
}
