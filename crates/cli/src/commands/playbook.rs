pub(super) mod report;

use greenroom_actions::{ActionId, NoParams};
use greenroom_playbooks::{Fault, Line, People, Submission, SubmitStatus};
use greenroom_rehearsal::playbooks::{
    ABANDON_ROOM, CANCEL_CALL, CancelCallParams, ENTER_ROOM, EnterRoomParams, LIST_PLAYBOOKS, LIST_ROOMS, OPEN_ROOM,
    OpenRoomParams, PREVIEW_SUBMIT, PreviewSubmitParams, READ_ROOM, READ_TENANT, RETRY_CALLS, RetryParams, RoomParams,
    SELECT_LINES, SET_FAULT, SETTLE_CALL, SUBMIT, SelectLinesParams, SetFaultParams, SettleCallParams, SubmitParams,
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Exit, Outcome, Session, wrong_call};

/// Rehearse a playbook: open a room, choose its lines, and submit them to the local tenant
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the playbooks, with their tasks and calls
    List,
    /// List the latest rooms
    Rooms,
    /// Open a room
    Open {
        /// Leave it out to choose lines outside any playbook
        playbook: Option<String>,
        /// The person whom the room serves
        #[arg(long, value_name = "USER")]
        owner: Option<String>,
        /// The person who sent the agent
        #[arg(long, value_name = "USER")]
        principal: Option<String>,
        /// What conditions read as agent.mode
        #[arg(long, value_name = "MODE")]
        agent_mode: Option<String>,
        /// A layer of the station that applies on top of the playbook's rules
        #[arg(long = "layer", value_name = "NAME")]
        layers: Vec<String>,
    },
    /// Show a room: its tasks, or its receipt
    Show { room: i64 },
    /// Set a task's lines; with none, skip the task
    Select {
        room: i64,
        task: String,
        /// REF, REF=QUANTITY, or either followed by ,FIELD=VALUE
        #[arg(value_name = "LINE", value_parser = parse_line)]
        lines: Vec<Line>,
    },
    /// Start a task's sub-playbook, in a room of its own
    Enter { room: i64, task: String },
    /// Give up a task's sub-playbook, so that the task can be skipped or started again
    Abandon { room: i64, task: String },
    /// Show the requests that a submit would send, and who could submit
    Preview(Form),
    /// Submit a room
    Submit {
        #[command(flatten)]
        form: Form,
        /// Confirm the recap that has this token
        #[arg(long, value_name = "TOKEN")]
        confirm: Option<String>,
        #[command(flatten)]
        by: By,
    },
    /// Send the failed and the held calls again
    Retry {
        room: i64,
        #[command(flatten)]
        by: By,
    },
    /// Cancel a call through its tool's `reversible`
    Cancel(Call),
    /// Say whether a call of unknown outcome arrived
    Settle {
        #[command(flatten)]
        call: Call,
        #[arg(value_parser = ["arrived", "lost"])]
        outcome: String,
    },
    /// Show what the tenant has received
    Tenant,
    /// Make a tool fail or time out; with neither, make it behave again
    Tool {
        tool: String,
        #[arg(long, value_name = "MESSAGE", conflicts_with = "timeout")]
        fail: Option<String>,
        #[arg(long)]
        timeout: bool,
    },
}

#[derive(clap::Args)]
struct Form {
    room: i64,
    /// An answer to the submit's form
    #[arg(long = "form", value_name = "FIELD=VALUE", value_parser = parse_answer)]
    answers: Vec<(String, Value)>,
}

#[derive(clap::Args)]
struct Call {
    room: i64,
    /// The call's number in the receipt
    position: usize,
    #[command(flatten)]
    by: By,
}

#[derive(clap::Args)]
struct By {
    /// A login, `agent` or `anonymous` [default: whoever is acting]
    #[arg(long = "by", value_name = "WHO")]
    name: Option<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.command {
        Command::List => show(session, LIST_PLAYBOOKS, &NoParams {}, report::playbooks),
        Command::Rooms => show(session, LIST_ROOMS, &NoParams {}, report::rooms),
        Command::Open { playbook, owner, principal, agent_mode, layers } => {
            let people = People { owner, principal, agent_mode, layers };
            show(session, OPEN_ROOM, &OpenRoomParams { playbook, people }, report::room)
        }
        Command::Show { room } => show(session, READ_ROOM, &RoomParams { room }, report::room),
        Command::Select { room, task, lines } => {
            show(session, SELECT_LINES, &SelectLinesParams { room, task, lines }, report::room)
        }
        Command::Enter { room, task } => show(session, ENTER_ROOM, &EnterRoomParams { room, task }, report::room),
        Command::Abandon { room, task } => show(session, ABANDON_ROOM, &EnterRoomParams { room, task }, report::room),
        Command::Preview(form) => show(
            session,
            PREVIEW_SUBMIT,
            &PreviewSubmitParams { room: form.room, form: form.values()? },
            report::preview,
        ),
        Command::Submit { form, confirm, by } => send(
            session,
            SUBMIT,
            &SubmitParams { room: form.room, form: form.values()?, confirmed: confirm, by: by.name },
        ),
        Command::Retry { room, by } => send(session, RETRY_CALLS, &RetryParams { room, by: by.name }),
        Command::Cancel(Call { room, position, by }) => {
            send(session, CANCEL_CALL, &CancelCallParams { room, position, by: by.name })
        }
        Command::Settle { call: Call { room, position, by }, outcome } => {
            send(session, SETTLE_CALL, &SettleCallParams { room, position, arrived: outcome == "arrived", by: by.name })
        }
        Command::Tenant => show(session, READ_TENANT, &NoParams {}, report::tenant),
        Command::Tool { tool, fail, timeout } => {
            let fault = fail.map(Fault::Fail).or(timeout.then_some(Fault::Timeout));
            show(session, SET_FAULT, &SetFaultParams { tool, fault }, report::faults)
        }
    }
}

fn show<P: Serialize, R: Serialize + 'static>(
    session: &Session,
    action: ActionId<P, R>,
    params: &P,
    render: fn(&R) -> String,
) -> Outcome {
    session.show(action, params, render).map(|_| Exit::Success)
}

fn send<P: Serialize>(session: &Session, action: ActionId<P, Submission>, params: &P) -> Outcome {
    Ok(exit(&session.show(action, params, report::submission)?))
}

pub fn exit(submission: &Submission) -> Exit {
    Exit::success_if(!matches!(submission.status, SubmitStatus::Partial | SubmitStatus::Refused))
}

impl Form {
    fn values(&self) -> Result<Map<String, Value>, greenroom_workbench::ActionError> {
        let values: Map<_, _> = self.answers.iter().cloned().collect();
        if values.len() == self.answers.len() {
            Ok(values)
        } else {
            Err(wrong_call("a field of the form is given twice"))
        }
    }
}

/// Numbers stay text, which a numeric field reads exactly and a phone number needs.
fn parse_answer(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("write it as FIELD=VALUE")?;
    Ok((name.to_owned(), value.parse::<bool>().map_or_else(|_| value.into(), Value::Bool)))
}

fn parse_line(text: &str) -> Result<Line, String> {
    let mut parts = text.split(',');
    let head = parts.next().unwrap_or_default();
    let (item, quantity) = head.split_once('=').unwrap_or((head, "1"));
    let quantity: u32 = quantity.parse().map_err(|_| format!("the quantity `{quantity}` is not a whole number"))?;
    let fields: Map<_, _> = parts.map(parse_answer).collect::<Result<_, _>>()?;
    Ok(Line { item: item.to_owned(), quantity, fields })
}
