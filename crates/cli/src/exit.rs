//! How a command ends.

use std::env;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use greenroom_workbench::ActionError;
use serde_json::json;

use crate::output;

/// The codes of errors in the call itself, not in the workspace or its records.
const WRONG_CALLS: [&str; 5] =
    ["wrong_call", "no_workspace", "unknown_action", "invalid_parameters", "invalid_script_step"];

pub type Outcome = Result<Exit, ActionError>;

#[derive(Clone, Copy)]
pub enum Exit {
    /// A waiting card counts as success.
    Success = 0,
    /// Problems, a failed test, or a run that stopped.
    Problems = 1,
    WrongCall = 2,
}

impl Exit {
    pub fn success_if(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Problems }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn wrong_call(message: impl Display) -> ActionError {
    ActionError::new("wrong_call", message)
}

pub fn report(error: &ActionError, as_json: bool) -> Exit {
    if as_json {
        output::write_json(&json!({ "error": error }));
    } else {
        complain(&error.message);
    }
    if WRONG_CALLS.contains(&error.code.as_str()) { Exit::WrongCall } else { Exit::Problems }
}

/// A command whose output was lost has failed, though what it did stays done.
pub fn with_output(exit: Exit) -> Exit {
    let Some(error) = output::lost() else { return exit };
    complain(&format!("the output cannot be written: {error}; whatever the command changed stays changed"));
    if matches!(exit, Exit::Success) { Exit::Problems } else { exit }
}

fn complain(message: &str) {
    // Where this fails too, only the exit status is left.
    writeln!(anstream::stderr(), "{}: {}", output::bad("error"), output::clean(message)).ok();
}

/// `--help` and `--version` also arrive as errors.
pub fn unparsed(error: &clap::Error) -> Exit {
    output::note(error.print());
    if !error.use_stderr() {
        return Exit::Success;
    }
    if env::args_os().any(|argument| argument == "--json") {
        let message = error.to_string();
        let reason = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        report(&wrong_call(reason), true);
    }
    Exit::WrongCall
}
