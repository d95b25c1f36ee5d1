pub(super) mod report;

use serde_json::{Map, Value, json};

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
        lines: Vec<Value>,
    },
    /// Start a task's sub-playbook, in a room of its own
    Enter { room: i64, task: String },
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
    let (action, params, render): (_, _, fn(&Value) -> String) = match args.command {
        Command::List => ("playbooks/list", json!({}), report::playbooks),
        Command::Rooms => ("rooms/list", json!({}), report::rooms),
        Command::Open { playbook, owner, principal, agent_mode, layers } => {
            let people = json!({ "owner": owner, "principal": principal, "agent_mode": agent_mode, "layers": layers });
            ("rooms/open", json!({ "playbook": playbook, "people": people }), report::room)
        }
        Command::Show { room } => ("rooms/read", json!({ "room": room }), report::room),
        Command::Select { room, task, lines } => {
            ("rooms/select", json!({ "room": room, "task": task, "lines": lines }), report::room)
        }
        Command::Enter { room, task } => ("rooms/enter", json!({ "room": room, "task": task }), report::room),
        Command::Preview(form) => {
            ("rooms/preview", json!({ "room": form.room, "form": form.values()? }), report::preview)
        }
        Command::Submit { form, confirm, by } => {
            let params = json!({ "room": form.room, "form": form.values()?, "confirmed": confirm, "by": by.name });
            ("rooms/submit", params, report::submission)
        }
        Command::Retry { room, by } => ("rooms/retry", json!({ "room": room, "by": by.name }), report::submission),
        Command::Cancel(Call { room, position, by }) => {
            ("rooms/cancel", json!({ "room": room, "position": position, "by": by.name }), report::submission)
        }
        Command::Settle { call: Call { room, position, by }, outcome } => {
            let params = json!({ "room": room, "position": position, "arrived": outcome == "arrived", "by": by.name });
            ("rooms/settle", params, report::submission)
        }
        Command::Tenant => ("tenant/read", json!({}), report::tenant),
        Command::Tool { tool, fail, timeout } => {
            let fault = fail.map(|message| json!({ "fail": message })).or(timeout.then(|| "timeout".into()));
            ("tenant/set_fault", json!({ "tool": tool, "fault": fault }), report::faults)
        }
    };
    let result = session.execute(action, params)?;
    session.print(&result, render);
    Ok(Exit::success_if(result["status"] != "refused" && result["status"] != "partial"))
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

fn parse_line(text: &str) -> Result<Value, String> {
    let mut parts = text.split(',');
    let head = parts.next().unwrap_or_default();
    let (item, quantity) = head.split_once('=').unwrap_or((head, "1"));
    let quantity: u32 = quantity.parse().map_err(|_| format!("the quantity `{quantity}` is not a whole number"))?;
    let fields: Map<_, _> = parts.map(parse_answer).collect::<Result<_, _>>()?;
    Ok(json!({ "ref": item, "quantity": quantity, "fields": fields }))
}
