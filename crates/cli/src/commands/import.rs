use crate::{Outcome, Session};

/// The import command
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Session, _: Args) -> Outcome {
    Err(crate::wrong_call("this command is not built yet"))
}
