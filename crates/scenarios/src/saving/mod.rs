//! "Save as test": a run or a submit becomes a scenario, which is played on a fresh store before it is offered.

mod appending;
mod chat;
mod expectation;
mod given;
mod masking;
pub(super) mod observed;
mod run;
mod submit;

use std::path::PathBuf;
use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{Answer, Invocation};
use greenroom_project::editing::{on_disk, refusal, to_yaml, write_text};
use greenroom_project::{Context, Snapshot};
use greenroom_source::{Location, SourceFile};
use greenroom_store::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use self::masking::{Pulled, PulledData};
use super::conversation::{self, Chats, RecordedChat};
use super::matching::Difference;
use super::reading::read_file;
use super::running::play_one;
use super::stage::Played;

pub const SAVE_TEST: ActionId<SaveTestParams, SavedTest> = ActionId::new("tests/save");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "TestOrigin")]
enum Origin {
    Run(i64),
    /// As for a run on a copy of the store.
    Trial {
        invocation: Box<Invocation>,
        answers: Vec<Answer>,
        /// On the records as they were at that step of the undo history.
        #[ts(optional)]
        as_of: Option<i64>,
    },
    /// What a real server did in that verification.
    Verification(String),
    /// A room that its submit has closed.
    Room(i64),
    /// A submit that left its room open.
    Attempt {
        room: i64,
        by: String,
        form: Record,
    },
    /// The caller's chat with a model.
    Chat,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SaveTestParams {
    from: Origin,
    /// By default, one that says what was done and how it ended.
    name: Option<String>,
    /// Keep the names, emails, phones and bank details of pulled records as they are.
    unmasked: Option<bool>,
}

impl SaveTestParams {
    pub fn of_chat() -> Self {
        Self { from: Origin::Chat, name: None, unmasked: None }
    }

    pub fn of_verification(id: String, unmasked: bool) -> Self {
        Self { from: Origin::Verification(id), name: None, unmasked: Some(unmasked) }
    }
}

#[derive(Serialize, TS)]
pub(super) struct TestDraft {
    name: String,
    file: String,
    /// The scenario, as YAML.
    text: String,
    /// How many records it adds on top of `data/`.
    records: usize,
    /// What it would copy from a server into a tracked file.
    pulled: Option<PulledData>,
    /// Where it would fail on a fresh store.
    differences: Vec<Difference>,
}

#[derive(Serialize, TS)]
pub struct SavedTest {
    pub name: String,
    pub location: Location,
    pub passed: bool,
    pub pulled: Option<PulledData>,
}

/// What a run or a submit suggests.
struct Proposal {
    name: String,
    /// Of the `tests.yaml` that it belongs in.
    folder: PathBuf,
    /// The scenario without its name, in versions that hold more and more. The first that passes is taken.
    versions: Vec<Record>,
    pulled: Pulled,
}

pub(super) fn draft<C: Chats>(cx: &Context, params: SaveTestParams) -> Result<TestDraft, ActionError> {
    Ok(drafted::<C>(cx, params)?.0)
}

pub(super) fn save<C: Chats>(cx: &Context, params: SaveTestParams) -> Result<SavedTest, ActionError> {
    let snapshot = cx.snapshot();
    let (TestDraft { name, text, differences, pulled, .. }, file) = drafted::<C>(cx, params)?;
    let (extended, location) = appending::append(&snapshot.root, &file, &text)?;
    write_text(snapshot, file.path(), &extended)?;
    cx.reload(&[file.path().to_owned()]);
    Ok(SavedTest { name, location, passed: differences.is_empty(), pulled })
}

fn drafted<C: Chats>(cx: &Context, params: SaveTestParams) -> Result<(TestDraft, Arc<SourceFile>), ActionError> {
    let snapshot = cx.snapshot();
    let mut chat = None;
    let proposal = match params.from {
        Origin::Chat => chat::propose(cx, chat.insert(C::recorded(cx)?)),
        Origin::Run(run) => run::past(cx, run),
        Origin::Trial { invocation, answers, as_of } => run::trial(cx, *invocation, answers, as_of),
        Origin::Verification(id) => observed::propose(cx, &id),
        Origin::Room(room) => submit::propose(cx, room, None),
        Origin::Attempt { room, by, form } => submit::propose(cx, room, Some((by, form))),
    }?;
    let file = on_disk(snapshot, &snapshot.path_for(&proposal.folder, "tests.yaml"))?;
    let unmasked = params.unmasked == Some(true);
    let name = free_name(snapshot, &file, params.name, &proposal.name)?;
    let mut closest: Option<TestDraft> = None;
    for mut version in proposal.versions {
        let pulled = proposal.pulled.apply(&mut version, unmasked);
        let lists = version.get("given").and_then(Value::as_object).into_iter().flat_map(Record::values);
        let records = lists.filter_map(Value::as_array).map(Vec::len).sum();
        let (text, Played { differences, .. }) = played(cx, &name, version, chat.as_ref())?;
        if closest.as_ref().is_none_or(|closest| differences.len() < closest.differences.len()) {
            closest = Some(TestDraft {
                name: name.clone(),
                file: file.name().to_owned(),
                text,
                records,
                pulled,
                differences,
            });
        }
        if closest.as_ref().is_some_and(|closest| closest.differences.is_empty()) {
            break;
        }
    }
    Ok((closest.ok_or_else(|| unplayable("there is nothing to play"))?, file))
}

/// Through its text, so that what is tried is what will be read.
fn played(
    cx: &Context,
    name: &str,
    keys: Record,
    chat: Option<&RecordedChat>,
) -> Result<(String, Played), ActionError> {
    let scenario: Record = [("name".to_owned(), name.into())].into_iter().chain(keys).collect();
    let text = to_yaml(&[scenario])?;
    let test = read_file(cx.snapshot(), &SourceFile::detached("the new test", text.as_str())).pop();
    let test = test.ok_or_else(|| unplayable("there is nothing to play"))?;
    if let Some((chat, (scenario, play))) = chat.zip(test.conversation()) {
        return Ok((text, conversation::play(cx, scenario, play, chat.replay.as_ref(), &|| false)?));
    }
    let played = play_one(cx.snapshot(), &test, cx.now().timestamp()).map_err(|problems| {
        problems.iter().find(|problem| problem.is_error()).map_or_else(|| unplayable("it cannot be parsed"), refusal)
    })?;
    Ok((text, played))
}

fn free_name(
    snapshot: &Snapshot,
    file: &Arc<SourceFile>,
    given: Option<String>,
    suggested: &str,
) -> Result<String, ActionError> {
    let tests = read_file(snapshot, file);
    let is_free = |name: &String| tests.iter().all(|test| test.name.value != *name);
    let Some(name) = given.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()) else {
        let numbered = (2..).map(|number| format!("{suggested} ({number})"));
        return Ok([suggested.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default());
    };
    let message = format!("{} already has a test of that name; give this one another", file.name());
    Some(name).filter(is_free).ok_or_else(|| ActionError::new("duplicate_test", message))
}

fn unplayable(reason: &str) -> ActionError {
    ActionError::new("unplayable", format!("this cannot be saved as a test: {reason}"))
}

/// A scenario's keys, without those that say nothing.
fn filled<const N: usize>(entries: [(&str, Value); N]) -> Record {
    let is_blank = |value: &Value| match value {
        Value::Null => true,
        Value::Array(items) => items.is_empty(),
        Value::Object(map) => map.is_empty(),
        _ => false,
    };
    entries.into_iter().filter(|(_, value)| !is_blank(value)).map(|(key, value)| (key.to_owned(), value)).collect()
}
