//! What every command is given: the global options, and the workspace that they name.

use std::cell::OnceCell;
use std::path::PathBuf;

use greenroom_actions::ActionId;
use greenroom_workbench::{ActionError, Caller, Channel, Options, Workbench};
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// The workspace, or an Axelor checkout [default: the current folder]
    #[arg(short, long, global = true, value_name = "FOLDER")]
    pub workspace: Option<PathBuf>,
    /// The SQLite store [default: .greenroom/store.sqlite in the workspace]
    #[arg(long, global = true, value_name = "FILE")]
    pub store: Option<PathBuf>,
    /// Stop the clock at this instant, such as 2026-03-02T10:00:00Z
    #[arg(long, global = true, value_name = "INSTANT")]
    pub now: Option<Timestamp>,
    /// Act as this user [default: the first administrator]
    #[arg(long = "as", global = true, value_name = "USER")]
    pub user: Option<String>,
    /// Act through this agent
    #[arg(long, global = true, value_name = "CODE")]
    pub agent: Option<String>,
    /// Print one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

pub struct Session {
    pub globals: Globals,
    workbench: OnceCell<Workbench>,
}

impl Session {
    pub fn new(globals: Globals) -> Self {
        Self { globals, workbench: OnceCell::new() }
    }

    /// Loaded on first use.
    pub fn workbench(&self) -> Result<&Workbench, ActionError> {
        if let Some(workbench) = self.workbench.get() {
            return Ok(workbench);
        }
        let Globals { workspace, store, now, .. } = &self.globals;
        let workspace = workspace.clone().unwrap_or_else(|| ".".into());
        let workbench = Workbench::open(Options { workspace, store: store.clone(), now: *now })?;
        Ok(self.workbench.get_or_init(|| workbench))
    }

    pub fn end(self) {
        self.workbench.into_inner().into_iter().for_each(Workbench::leave);
    }

    pub fn caller(&self) -> Caller {
        let Globals { user, agent, .. } = &self.globals;
        Caller { user: user.clone(), agent: agent.clone(), channel: Channel::CommandLine, ..Caller::default() }
    }

    pub fn call<P: Serialize, R: 'static>(&self, action: ActionId<P, R>, params: &P) -> Result<R, ActionError> {
        self.workbench()?.call(&self.caller(), action, params)
    }

    /// Calls an action, and prints its result.
    pub fn show<P: Serialize, R: Serialize + 'static>(
        &self,
        action: ActionId<P, R>,
        params: &P,
        render: impl FnOnce(&R) -> String,
    ) -> Result<R, ActionError> {
        self.call(action, params).inspect(|result| self.print(result, render))
    }

    pub fn is_json(&self) -> bool {
        self.globals.json
    }

    /// Prints the value under `--json`, and otherwise what `render` makes of it for a person.
    pub fn print<T: Serialize>(&self, value: &T, render: impl FnOnce(&T) -> String) {
        if self.is_json() { output::write_json(value) } else { output::write(&render(value)) }
    }
}

/// The variant that JSON calls `word`, for an option whose values are an enum's.
pub fn variant<T: DeserializeOwned>(word: &str) -> Result<T, ActionError> {
    Ok(serde_json::from_value(word.into())?)
}
