use std::path::PathBuf;

use greenroom_workbench::write_schemas;
use serde_json::json;

use crate::output::{bold, clean, count};
use crate::{Exit, Outcome, Session};

/// Write the JSON Schemas of the YAML files, for other editors
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let files = write_schemas(&args.folder)?;
    session.print(&json!({ "files": files }), |_| {
        format!("Wrote {} in {}.", count(files.len(), "schema"), bold(&clean(&args.folder.to_string_lossy())))
    });
    Ok(Exit::Success)
}
