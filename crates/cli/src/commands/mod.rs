//! One file per command, each with its `Args` and its `run`. The comment on `Args` is the command's help.

mod actions;
mod answer;
mod batch;
mod bundle;
mod catalog;
mod chat;
mod check;
mod completions;
mod eval;
mod execute;
mod import;
mod inbox;
mod init;
mod inspect;
mod mcp;
mod open;
mod playbook;
mod providers;
mod pull;
mod record;
mod redo;
mod review;
mod run;
mod runs;
mod schemas;
mod server;
mod stand_ins;
mod test;
mod undo;
mod verifications;
mod verify;

use crate::{Outcome, Session};

#[derive(clap::Subcommand)]
pub enum Command {
    Open(open::Args),
    Init(init::Args),
    Check(check::Args),
    Inspect(inspect::Args),
    Catalog(catalog::Args),
    Eval(eval::Args),
    Run(run::Args),
    Runs(runs::Args),
    Inbox(inbox::Args),
    Answer(answer::Args),
    Chat(chat::Args),
    Providers(providers::Args),
    Test(test::Args),
    Review(review::Args),
    StandIns(stand_ins::Args),
    Playbook(playbook::Args),
    Record(record::Args),
    Import(import::Args),
    Pull(pull::Args),
    Bundle(bundle::Args),
    Server(server::Args),
    Verify(verify::Args),
    Verifications(verifications::Args),
    Actions(actions::Args),
    Do(execute::Args),
    Batch(batch::Args),
    Undo(undo::Args),
    Redo(redo::Args),
    Mcp(mcp::Args),
    Schemas(schemas::Args),
    Completions(completions::Args),
}

pub fn run(session: &Session, command: Option<Command>) -> Outcome {
    match command.unwrap_or(Command::Open(open::Args {})) {
        Command::Open(args) => open::run(session, args),
        Command::Init(args) => init::run(session, args),
        Command::Check(args) => check::run(session, args),
        Command::Inspect(args) => inspect::run(session, args),
        Command::Catalog(args) => catalog::run(session, args),
        Command::Eval(args) => eval::run(session, args),
        Command::Run(args) => run::run(session, args),
        Command::Runs(args) => runs::run(session, args),
        Command::Inbox(args) => inbox::run(session, args),
        Command::Answer(args) => answer::run(session, args),
        Command::Review(args) => review::run(session, args),
        Command::Chat(args) => chat::run(session, args),
        Command::Providers(args) => providers::run(session, args),
        Command::Test(args) => test::run(session, args),
        Command::StandIns(args) => stand_ins::run(session, args),
        Command::Playbook(args) => playbook::run(session, args),
        Command::Record(args) => record::run(session, args),
        Command::Import(args) => import::run(session, args),
        Command::Pull(args) => pull::run(session, args),
        Command::Bundle(args) => bundle::run(session, args),
        Command::Server(args) => server::run(session, args),
        Command::Verify(args) => verify::run(session, args),
        Command::Verifications(args) => verifications::run(session, args),
        Command::Actions(args) => actions::run(session, args),
        Command::Do(args) => execute::run(session, args),
        Command::Batch(args) => batch::run(session, args),
        Command::Undo(args) => undo::run(session, args),
        Command::Redo(args) => redo::run(session, args),
        Command::Mcp(args) => mcp::run(session, args),
        Command::Schemas(args) => schemas::run(session, args),
        Command::Completions(args) => completions::run(session, args),
    }
}
