use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use greenroom_workbench::ActionError;

use crate::{Exit, Outcome, Session};

const DESKTOP: &str = "greenroom-desktop";

/// Open the window, which is also what no command does
#[derive(clap::Args)]
pub struct Args {}

pub fn run(session: &Session, _: Args) -> Outcome {
    let globals = &session.globals;
    let mut window = Command::new(desktop_binary());
    // Outside a workspace, the window goes back to the last one that it showed.
    let here = Path::new("greenroom.yaml").is_file().then_some(Path::new("."));
    if let Some(workspace) = globals.workspace.as_deref().or(here) {
        window.arg("--workspace").arg(workspace);
    }
    if let Some(store) = &globals.store {
        window.arg("--store").arg(store);
    }
    if let Some(now) = globals.now {
        window.arg("--now").arg(now.to_string());
    }
    match window.status() {
        Ok(status) => Ok(Exit::success_if(status.success())),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(ActionError::new(
            "no_window",
            format!(
                "the window is `{DESKTOP}`, which is not installed; `greenroom --help` lists what works without it"
            ),
        )),
        Err(error) => Err(ActionError::new("no_window", format!("`{DESKTOP}` does not start: {error}"))),
    }
}

/// The one beside this binary, or else the one on the path.
fn desktop_binary() -> PathBuf {
    let name = format!("{DESKTOP}{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().map(|own| own.with_file_name(&name));
    beside.ok().filter(|path| path.is_file()).unwrap_or_else(|| name.into())
}
