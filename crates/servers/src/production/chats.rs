//! Finding the runs that did not end well in a server's chats. A message's `parts` are in the AI SDK's format.

use greenroom_remote::{Object, Reader, RemoteError, Search};
use greenroom_store::Record;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

const MESSAGE: &str = "com.axelor.ai.db.AiChatMessage";
const OWNER: &str = "chat.createdBy.code";
const TOOL: &str = "run_procedure";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ProductionEnding")]
pub enum Ending {
    /// The form asked, and no one answered.
    Unanswered,
    AnsweredNo,
    /// No one answered its approval.
    NotApproved,
    Declined,
    /// It could not start: the guard, the rights or the inputs.
    Refused,
    Failed,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[ts(rename = "ProductionRun")]
pub struct StoppedRun {
    /// As the agent named it.
    pub procedure: String,
    pub id: Option<i64>,
    pub inputs: Record,
    pub user: Option<String>,
    pub agent: Option<String>,
    pub at: Option<String>,
    pub ending: Ending,
    /// The action or the button that asked.
    pub source: Option<String>,
    /// The question as its definition writes it.
    pub written: Option<String>,
    /// The question or the error, as the user read it.
    pub shown: Option<String>,
}

#[derive(Default)]
pub(super) struct Calls {
    /// By chat and call. A later message updates the same call. None for one that ended well.
    by_id: IndexMap<(Option<i64>, String), Option<StoppedRun>>,
    pub messages: u64,
}

impl Calls {
    pub fn read(server: &Reader, since: Timestamp, progress: impl Fn(u64, u64)) -> Result<Self, RemoteError> {
        let fields = Search::of(["parts", "chat", OWNER, "agentCode", "createdOn"]);
        let search = Search { with_archived: true, ..fields }.filter("createdOn", ">=", since.to_string());
        let (mut calls, address) = (Self::default(), server.address());
        let read = server.each_page(MESSAGE, &search, |messages, left| {
            for message in &messages {
                calls.take(message).map_err(|problem| {
                    let id = message.get("id").unwrap_or(&Json::Null);
                    RemoteError::BadReply(format!(
                        "The chat message {id} of {address} has a shape that Greenroom does not know: {problem}. \
                         Nothing was kept. Please report this, with the server's version."
                    ))
                })?;
            }
            progress(calls.messages, calls.messages + left);
            Ok::<(), RemoteError>(())
        });
        match read {
            Ok(()) => Ok(calls),
            Err(RemoteError::Refused(refusal)) => Err(RemoteError::BadReply(format!(
                "{address} does not give its chats ({refusal}). It takes Axelor 10 with its AI module, \
                 and a user who may read AiChatMessage."
            ))),
            Err(error) => Err(error),
        }
    }

    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn stopped(self) -> Vec<StoppedRun> {
        self.by_id.into_values().flatten().collect()
    }

    fn take(&mut self, message: &Object) -> Result<(), String> {
        self.messages += 1;
        let parts = match parsed(message.get("parts").ok_or("it has no `parts`")?) {
            Json::Array(parts) => parts,
            Json::Null => return Ok(()),
            _ => return Err("its `parts` are not a list".to_owned()),
        };
        let field = |name: &str| message.get(name).unwrap_or(&Json::Null);
        for (part, number) in parts.iter().zip(1..) {
            let kind = part["type"].as_str().ok_or_else(|| format!("its part {number} has no `type`"))?;
            if kind.strip_prefix("tool-") != Some(TOOL) && (kind != "dynamic-tool" || part["toolName"] != TOOL) {
                continue;
            }
            let call = text(&part["toolCallId"]).ok_or_else(|| format!("its part {number} has no `toolCallId`"))?;
            let stopped = stopped_run(part).map_err(|problem| format!("in its part {number}, {problem}"))?;
            let (user, agent, at) = (text(field(OWNER)), text(field("agentCode")), text(field("createdOn")));
            let stopped = stopped.map(|run| StoppedRun { user, agent, at, ..run });
            self.by_id.insert((field("chat")["id"].as_i64(), call), stopped);
        }
        Ok(())
    }
}

fn stopped_run(part: &Json) -> Result<Option<StoppedRun>, String> {
    let (input, output) = (parsed(&part["input"]), parsed(&part["output"]));
    let (ending, question, shown) = match part["state"].as_str().ok_or("the call has no `state`")? {
        "input-streaming" | "input-available" => return Ok(None),
        "approval-responded" if part["approval"]["approved"] != false => return Ok(None),
        "approval-responded" | "output-denied" => (Ending::Declined, &Json::Null, None),
        "approval-requested" if output.is_null() => (Ending::NotApproved, &Json::Null, None),
        "output-error" => (Ending::Failed, &Json::Null, text(&part["errorText"])),
        "approval-requested" | "output-available" => match ending_of(&output)? {
            Some((ending, question)) => (ending, question, text(&output["message"]).or_else(|| error_of(&output))),
            None => return Ok(None),
        },
        other => return Err(format!("the call's state is `{other}`")),
    };
    let procedure = match text(&input["procedure"]) {
        Some(procedure) => procedure,
        // The model called the tool wrongly, and was told so.
        None if matches!(ending, Ending::Failed | Ending::Refused) => String::new(),
        None => return Err("the call's `input` names no `procedure`".to_owned()),
    };
    // A question has both of its texts. An answer has only the one that was shown, as `message`.
    let displayed = text(&question["displayed"]);
    Ok(Some(StoppedRun {
        procedure,
        id: input["id"].as_i64().or_else(|| input["id"].as_str()?.parse().ok()),
        inputs: input["inputs"].as_object().cloned().unwrap_or_default(),
        user: None,
        agent: None,
        at: None,
        ending,
        source: text(&question["source"]),
        written: displayed.as_ref().and(text(&question["message"])),
        shown: displayed.or_else(|| text(&question["message"])).or(shown),
    }))
}

/// With the question at which it stopped, or null. None for a run that ended well.
fn ending_of(output: &Json) -> Result<Option<(Ending, &Json)>, String> {
    let Some(status) = output["status"].as_str() else {
        let failure = error_of(output).map(|_| Some((Ending::Failed, &Json::Null)));
        return failure.ok_or_else(|| "the call's `output` has no `status`".to_owned());
    };
    let questions = [&output["question"], &output["result"]["question"], &output["paused"]["state"]["question"]];
    let question = questions.into_iter().find(|question| question.is_object());
    Ok(Some(match status.to_uppercase().as_str() {
        "DONE" | "CLOSED" => return Ok(None),
        "SUSPENDED" => (Ending::Unanswered, question.ok_or("the run is suspended, and has no `question`")?),
        "CANCELLED" => {
            let refusal = output["answers"].as_array().and_then(|all| all.iter().rfind(|it| it["accepted"] == false));
            (Ending::AnsweredNo, question.or(refusal).unwrap_or(&Json::Null))
        }
        "REFUSED" => (Ending::Refused, &Json::Null),
        "ERROR" => (Ending::Failed, &Json::Null),
        _ => return Err(format!("the run's status is `{status}`")),
    }))
}

fn error_of(output: &Json) -> Option<String> {
    text(&output["error"]).or_else(|| text(&output["error"]["message"]))
}

/// JSON may come as itself, or as text.
fn parsed(value: &Json) -> Json {
    match value.as_str().map(str::trim) {
        Some("") => Json::Null,
        Some(text) => serde_json::from_str(text).unwrap_or_else(|_| value.clone()),
        None => value.clone(),
    }
}

fn text(value: &Json) -> Option<String> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}
