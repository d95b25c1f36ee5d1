use std::path::PathBuf;

use greenroom_workbench::write_sample;
use serde_json::json;

use crate::output::{bold, clean};
use crate::{Exit, Outcome, Session};

/// Write the sample workspace into a new folder
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    write_sample(&args.folder)?;
    let folder = args.folder.to_string_lossy();
    session.print(&json!({ "workspace": folder }), |_| {
        format!(
            "Wrote the sample workspace in {}. From there, try:\n\n  \
             greenroom check\n  greenroom inspect Order\n  greenroom run confirm_order --id 1\n  greenroom open",
            bold(&clean(&folder))
        )
    });
    Ok(Exit::Success)
}
