use greenroom_rehearsal::records::REDO;

use super::undo::Scope;
use crate::{Outcome, Session};

/// Make the change that was last undone again
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    args.scope.reverse(session, REDO, "Redone")
}
