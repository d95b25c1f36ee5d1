//! A scenario from a chat. The model's replies are played again on the records as they were, to learn which of them it
//! reads and what it writes.

use std::rc::Rc;

use greenroom_actions::ActionError;
use greenroom_procedures::{Answer, RunResult};
use greenroom_project::{Caller, Context, Snapshot};
use greenroom_runtime::{Request, Setting};
use greenroom_store::{Reads, Record};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::given::{Given, model_key};
use super::masking::Pulled;
use super::run::conceal;
use super::{Proposal, filled, unplayable};
use crate::conversation::{Approvals, MadeCall, RecordedChat, Script, play_on};

const LONGEST_NAME: usize = 80;

pub(super) fn propose(cx: &Context, chat: &RecordedChat) -> Result<Proposal, ActionError> {
    let (snapshot, actor) = (cx.snapshot().as_ref(), cx.actor()?);
    let application = &snapshot.application;
    let now = Timestamp::from_second(chat.began.as_second())?.to_zoned_datetime(snapshot.settings.timezone.clone());
    let before = cx.store()?.copy_as_of(chat.undo_mark)?;
    let after = Rc::new(before.duplicate()?);
    let caller = Caller { user: Some(actor.user.login.clone()), agent: cx.caller().agent.clone(), ..Caller::default() };
    let replay = || play_on(cx, &after, caller, &now, |cx| chat.replay.converse(cx, &chat.script, &|| false));
    let (replayed, reads) = after.noting_reads(replay);
    let (talk, footprint) = replayed?;
    let runner = snapshot.runner(&after, now.clone());
    let mut runs: Vec<RunResult> = Vec::new();
    for run in talk.calls.iter().filter_map(|call| call.run) {
        runs.extend(runner.result(run)?);
    }

    let reading = Request::new(Setting::new(application, &snapshot.stand_ins, &before, actor, now.clone()));
    let touched = footprint.0.iter().filter_map(|(model, touched)| {
        let (model, projection) = (application.model(model)?, reading.projection());
        let parts = touched.to_json(|_, id| projection.shows_id(model, id));
        Some((model_key(application, model).to_owned(), Value::from(parts)))
    });
    let calls: Vec<Record> = chat.talk.calls.iter().map(|call| expected_call(snapshot, call)).collect();
    let expect = json!({ "calls": calls, "touched": touched.collect::<Record>() });

    let head =
        filled([("now", json!(now.timestamp())), ("as", json!(actor.user.login)), ("agent", json!(cx.caller().agent))]);
    let fresh = snapshot.seeded_store(&now)?;
    let given = Given::of_runs(application, before.records(application, &now), fresh.records(application, &now), &runs);
    let scenario = |mut given: Record| -> Record {
        conceal(&reading, &mut given);
        let parts = [head.clone(), filled([("given", given.into())]), script_keys(&chat.script)];
        parts.into_iter().flatten().chain([("expect".to_owned(), expect.clone())]).collect()
    };
    let givens = given.versions(&reads, &Reads::default())?;
    let stores = (before.records(application, &now), fresh.records(application, &now));
    let pulled = Pulled::among(application, stores, &reads, &givens)?;
    let versions = givens.into_iter().map(scenario).collect();

    let mut skills = chat.talk.calls.iter().filter_map(|call| call.skill.as_ref()).chain(&chat.skills);
    let of_skill = skills.find_map(|name| Some(snapshot.skill(name).ok()?.folder.clone()));
    let folder = of_skill.or_else(|| snapshot.skill_folders.first().cloned());
    let folder = folder.ok_or_else(|| unplayable("the workspace has no folder of skills"))?;
    // Masked before it is cut, since half a name would not be found.
    let first = pulled.masked(chat.script.say.first().map_or("", String::as_str));
    let words: Vec<&str> = first.split_whitespace().collect();
    Ok(Proposal { name: words.join(" ").chars().take(LONGEST_NAME).collect(), folder, versions, pulled })
}

fn script_keys(Script { say, approvals, answers }: &Script) -> Record {
    let approve = match approvals {
        Approvals::Always(Answer::Accept) => Value::Null,
        Approvals::Always(Answer::Refuse) => false.into(),
        Approvals::InTurn(given) => given.iter().map(|answer| *answer == Answer::Accept).collect(),
    };
    let say = if let [only] = say.as_slice() { json!(only) } else { json!(say) };
    filled([("say", say), ("approve", approve), ("answers", json!(answers))])
}

fn expected_call(snapshot: &Snapshot, call: &MadeCall) -> Record {
    let Some(name) = &call.procedure else {
        // A model words a batch's summary anew each time.
        let mut arguments = call.arguments.as_object().cloned().unwrap_or_default();
        arguments.shift_remove("summary");
        return filled([("tool", json!(call.tool)), ("arguments", arguments.into()), ("status", json!(call.status))]);
    };
    let all = snapshot.skills.iter().flat_map(|skill| skill.procedures.iter().map(move |it| (&skill.name, it)));
    let namesakes: Vec<_> = all.filter(|(_, procedure)| procedure.name.value == *name).collect();
    // An input that the model left out is expected to stay out.
    let own = namesakes.iter().filter(|(skill, _)| Some(*skill) == call.skill.as_ref());
    let declared = own.flat_map(|(_, procedure)| procedure.inputs.iter());
    let mut inputs: Record = declared.map(|input| (input.name.to_string(), Value::Null)).collect();
    inputs.extend(call.inputs.clone());
    let written = match call.skill.as_ref().filter(|_| namesakes.len() > 1) {
        Some(skill) => format!("{skill}/{name}"),
        None => name.clone(),
    };
    filled([
        ("procedure", written.into()),
        ("id", json!(call.id)),
        ("inputs", inputs.into()),
        ("status", json!(call.status)),
    ])
}
