use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Exit, Outcome, Session};

/// Print the completion script for a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "greenroom", &mut script);
    let script = String::from_utf8(script)?;
    session.print(&serde_json::json!({ "script": script }), |_| script.clone());
    Ok(Exit::Success)
}
