use greenroom_actions::{AiTool, NoParams};
use greenroom_assistant::tools::ACTION_TOOLS;

use crate::output::{self, items, text};
use crate::{Exit, Outcome, Session};

/// List the actions as tools for a model: all of them, or with --agent those that it opted in to
#[derive(clap::Args)]
pub struct Args {}

pub fn run(session: &Session, _: Args) -> Outcome {
    let listed = session.call(ACTION_TOOLS, &NoParams {})?;
    session.print(&listed.tools, |tools| match tools.as_slice() {
        [] => "This agent has no action. It opts in with `useActions`, in its file.".to_owned(),
        tools => {
            let table = output::table(&["Action", "Kind", "Title", "Parameters"], tools.iter().map(row));
            format!(
                "{table}\n\n{}",
                output::dim("Those in brackets are optional. Run one with `greenroom do ID JSON`.")
            )
        }
    });
    Ok(Exit::Success)
}

fn row(tool: &AiTool) -> Vec<String> {
    let schema = &tool.parameters;
    let parameter = |name: &String| {
        let is_required = items(&schema["required"]).iter().any(|required| required == name);
        output::clean(&if is_required { name.clone() } else { format!("[{name}]") })
    };
    let parameters: Vec<String> =
        schema["properties"].as_object().into_iter().flat_map(|all| all.keys()).map(parameter).collect();
    let id = tool.action_id.as_ref().unwrap_or(&tool.name);
    vec![text(id), text(&tool.kind), text(&tool.title), parameters.join(" ")]
}
