//! What went unanswered in production: the runs in a server's chats that stopped at a question, were declined or failed.

mod chats;
mod grouping;

use std::path::PathBuf;
use std::{fs, io};

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::Invocation;
use greenroom_project::{Action, Context, private, require_administrator};
use greenroom_source::write_atomically;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use chats::{Ending, StoppedRun};
pub use grouping::{Group, NamedQuestion};

use crate::managing::ServerParams;
use crate::{reader, remote_error, require_person, server_named};

pub const READ_CHATS: ActionId<ChatsParams, ProductionReport> = ActionId::new("production/read");
/// What the last reading found. It contacts nothing.
pub const LAST_CHATS: ActionId<ServerParams, Option<ProductionReport>> = ActionId::new("production/last");

const FOLDER: &str = "production";
const WHAT: &str = "read other users' chats";

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::durable(READ_CHATS, "Read a server's chats", read),
        Action::read(LAST_CHATS, "List what went unanswered on a server", last),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ProductionParams")]
pub struct ChatsParams {
    pub server: String,
    /// How far back to read.
    #[schemars(range(min = 1, max = 3650))]
    pub days: u32,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[ts(rename = "ProductionReading")]
pub struct Reading {
    pub server: String,
    pub at: String,
    pub days: u32,
    pub messages: u64,
    /// Of procedures, however they ended.
    pub runs: usize,
}

#[derive(Serialize, TS)]
pub struct ProductionReport {
    #[serde(flatten)]
    pub reading: Reading,
    pub groups: Vec<Group>,
}

/// No chat's text is kept: only the calls that stopped.
#[derive(Serialize, Deserialize)]
struct Filed {
    reading: Reading,
    stopped: Vec<StoppedRun>,
}

fn read(cx: &Context, ChatsParams { server, days }: ChatsParams) -> Result<ProductionReport, ActionError> {
    require_person(cx, WHAT)?;
    require_administrator(cx, WHAT)?;
    let now = cx.now().timestamp();
    let since = Timestamp::from_second(now.as_second() - i64::from(days) * 24 * 3600)?;
    let progress = |done, total| cx.progress("Reading chat messages", done, Some(total));
    let calls = chats::Calls::read(&reader(cx, &server)?, since, progress).map_err(remote_error)?;
    let reading = Reading { server, at: now.to_string(), days, messages: calls.messages, runs: calls.count() };
    let mut stopped = calls.stopped();
    for run in &mut stopped {
        let (procedure, inputs) = (run.procedure.clone(), std::mem::take(&mut run.inputs));
        run.inputs = cx.snapshot().without_passwords(&Invocation { procedure, inputs, ..Invocation::default() }).inputs;
    }
    let filed = Filed { reading, stopped };
    private::folder(&cx.snapshot().root, FOLDER)?;
    write_atomically(&path(cx, &filed.reading.server)?, serde_json::to_string(&filed)?).map_err(|error| {
        ActionError::new("not_written", format!("{}/{FOLDER} cannot be written: {error}", private::FOLDER))
    })?;
    Ok(report(cx, filed))
}

fn last(cx: &Context, params: ServerParams) -> Result<Option<ProductionReport>, ActionError> {
    require_person(cx, WHAT)?;
    require_administrator(cx, WHAT)?;
    let bytes = fs::read(path(cx, &server_named(cx, &params.server)?.name)?).ok();
    // It is only a copy, so one that cannot be parsed is as good as none.
    Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).map(|filed| report(cx, filed)))
}

/// For a server that is removed.
pub(crate) fn forget(cx: &Context, server: &str) -> Result<(), ActionError> {
    match fs::remove_file(path(cx, server)?) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(ActionError::new("not_written", format!("what was read of its chats cannot be deleted: {error}")))
        }
        _ => Ok(()),
    }
}

fn report(cx: &Context, Filed { reading, stopped }: Filed) -> ProductionReport {
    ProductionReport { reading, groups: grouping::groups(cx.snapshot(), stopped) }
}

fn path(cx: &Context, server: &str) -> Result<PathBuf, ActionError> {
    private::path(&cx.snapshot().root, &format!("{FOLDER}/{server}.json"))
}
