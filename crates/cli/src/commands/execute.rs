use std::sync::mpsc;

use greenroom_actions::NoParams;
use greenroom_assistant::tools::{ACTION_TOOLS, CALL_TOOL, ToolCall};
use greenroom_workbench::inbox::Answered;
use greenroom_workbench::{ActionError, Caller, Event, Workbench};
use serde_json::{Value, json};

use super::answer;
use crate::{Exit, Outcome, Session, cards, output, run_report, wrong_call};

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
    let act = |workbench: &Workbench| workbench.execute(&session.caller(), &args.id, params);
    print_with_workflows(session, "result", act, |result| output::clean(&format!("{result:#}")))
}

/// Prints what `act` gives under `key`, with the workflows that its saves start.
pub fn print_with_workflows(
    session: &Session,
    key: &str,
    act: impl FnOnce(&Workbench) -> Result<Value, ActionError>,
    render: impl FnOnce(&Value) -> String,
) -> Outcome {
    let (workbench, (sender, started)) = (session.workbench()?, mpsc::channel());
    let _subscription = workbench.subscribe(move |event| {
        if let Event::WorkflowsStarted { runs, .. } = event {
            sender.send(runs.clone()).ok();
        }
    });
    let mut reply = json!({ key: act(workbench)? });
    let runs: Vec<_> = started.try_iter().flatten().collect();
    if !runs.is_empty() {
        reply["workflows"] = json!(runs);
    }
    session.print(&reply, |reply| [vec![render(&reply[key])], run_report::workflows(&runs)].concat().join("\n"));
    Ok(Exit::Success)
}

fn is_for_agents(session: &Session, id: &str) -> Result<bool, ActionError> {
    let listed = session.workbench()?.call(&Caller { agent: None, ..session.caller() }, ACTION_TOOLS, &NoParams {})?;
    Ok(listed.tools.iter().any(|tool| tool.action_id.as_deref() == Some(id) || tool.name == id))
}

/// As a model calls it, with its card asked at a terminal and otherwise left waiting.
pub fn call_tool(session: &Session, tool: &str, arguments: Value) -> Outcome {
    let Value::Object(arguments) = arguments else {
        return Err(ActionError::new("invalid_parameters", "the parameters must be a JSON object"));
    };
    let reply = session.call(CALL_TOOL, &ToolCall { tool: tool.to_owned(), arguments })?;
    let pretty = |result: &Value| output::clean(&format!("{result:#}"));
    match cards::follow(session, reply.card.as_ref())? {
        Some(Answered::Actions(outcome)) => {
            let result = outcome.result.clone().or(outcome.results.clone().map(Value::from));
            let result = result.map(|result| format!("\n{}", pretty(&result))).unwrap_or_default();
            session.print(&outcome, |outcome| output::text(&outcome.message) + &result);
            Ok(run_report::exit(outcome.status))
        }
        Some(answered) => Ok(answer::report(session, &answered)),
        None => {
            session.print(&reply, |reply| match &reply.card {
                Some(card) => format!("{}\n\n{}", cards::render(card), cards::how_to_answer(card)),
                None => pretty(reply.result.as_ref().unwrap_or(&reply.json)),
            });
            Ok(reply.status.map_or(Exit::Success, run_report::exit))
        }
    }
}
