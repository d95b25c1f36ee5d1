use greenroom_workbench::{ActionError, Caller};
use serde_json::{Value, json};

use crate::{Exit, Outcome, Session, cards, output, wrong_call};

/// Run one action. With --agent, as that agent would: a change waits on a card
#[derive(clap::Args)]
pub struct Args {
    /// Its id, such as records/search
    id: String,
    /// Its parameters, as a JSON object
    #[arg(value_name = "JSON", default_value = "{}")]
    params: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let params: Value = serde_json::from_str(&args.params)
        .map_err(|error| wrong_call(format!("the parameters are not JSON: {error}; put them in single quotes")))?;
    if session.globals.agent.is_some() && is_for_agents(session, &args.id)? {
        return call_tool(session, &args.id, params);
    }
    let result = session.execute(&args.id, params)?;
    session.print(&json!({ "result": result }), |_| output::clean(&format!("{result:#}")));
    Ok(Exit::Success)
}

fn is_for_agents(session: &Session, id: &str) -> Result<bool, ActionError> {
    let listed =
        session.workbench()?.execute(&Caller { agent: None, ..session.caller() }, "actions/tools", json!({}))?;
    Ok(output::items(&listed["tools"]).iter().any(|tool| tool["actionId"] == id || tool["name"] == id))
}

/// As a model calls it, with its card asked at a terminal and otherwise left waiting.
pub fn call_tool(session: &Session, tool: &str, arguments: Value) -> Outcome {
    let reply = session.execute("assistant/call", json!({ "tool": tool, "arguments": arguments }))?;
    let reply = cards::follow(session, reply)?;
    session.print(&reply, |reply| match (&reply["card"], reply.get("result").or(reply.get("results"))) {
        (Value::Null, Some(result)) => output::clean(&format!("{result:#}")),
        (Value::Null, None) => output::text(&reply["message"]),
        (card, _) => format!("{}\n\n{}", cards::render(card), cards::how_to_answer(card)),
    });
    Ok(Exit::success_if(matches!(reply["status"].as_str(), None | Some("done" | "suspended"))))
}
