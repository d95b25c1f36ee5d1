//! How an MCP client starts the server for one agent and one user.

use std::env;

use greenroom_actions::ActionError;
use greenroom_project::Context;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct ServedPair {
    user: String,
    agent: Option<String>,
}

#[derive(Serialize, TS)]
pub(super) struct McpClientSettings {
    /// The `greenroom` beside this program, or else the bare name, for the client to find on its path.
    command: String,
    args: Vec<String>,
    /// The names of the tools that the client will be offered.
    tools: Vec<String>,
}

pub(super) fn client_settings(
    cx: &Context,
    ServedPair { user, agent }: ServedPair,
) -> Result<McpClientSettings, ActionError> {
    let name = format!("greenroom{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().ok().map(|program| program.with_file_name(&name)).filter(|path| path.is_file());
    let tools = super::offer::Offer::to(&cx.acting_as(&user, agent.as_deref()))?.tools();

    let root = &cx.snapshot().root;
    let mut args = vec!["mcp".to_owned(), "--workspace".to_owned(), root.display().to_string()];
    if !cx.store_path().starts_with(root.join(".greenroom")) {
        args.extend(["--store".to_owned(), cx.store_path().display().to_string()]);
    }
    args.extend(agent.into_iter().flat_map(|code| ["--agent".to_owned(), code]));
    args.extend(["--as".to_owned(), user]);
    let command = beside.map_or(name, |path| path.display().to_string());
    Ok(McpClientSettings { command, args, tools: tools.into_iter().map(|tool| tool.name).collect() })
}
