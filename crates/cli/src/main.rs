//! The `greenroom` command: a thin caller of the workbench's actions.

mod cards;
mod commands;
mod exit;
mod output;
mod run_report;
mod session;

use std::process::ExitCode;

use clap::Parser;

use exit::{Exit, Outcome, wrong_call};
use session::{Session, variant};

// Loading an application is mostly small allocations on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Inspect an Axelor application's forms, and check and rehearse the skills that agents use on it.
#[derive(Parser)]
#[command(name = "greenroom", version)]
struct Cli {
    #[command(flatten)]
    globals: session::Globals,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return exit::with_output(exit::unparsed(&error)).into(),
    };
    let session = Session::new(cli.globals);
    let exit = commands::run(&session, cli.command).unwrap_or_else(|error| exit::report(&error, session.is_json()));
    session.end();
    exit::with_output(exit).into()
}
