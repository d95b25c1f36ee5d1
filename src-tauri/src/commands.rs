//! All that the page may ask of this process.

use std::path::PathBuf;

use greenroom_workbench::{ActionError, Caller};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::{AppHandle, Manager, Window, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

use crate::desktop::{self, Desktop};

#[derive(Serialize)]
pub struct Started {
    failure: Option<String>,
    recent: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkspaceChoice {
    Picked,
    Sample,
    Folder(PathBuf),
}

#[tauri::command]
pub async fn call(app: AppHandle, id: String, params: Value, caller: Caller) -> Result<Value, ActionError> {
    off_the_main_thread(move || app.state::<Desktop>().workbench()?.execute(&caller, &id, params)).await
}

#[tauri::command]
pub async fn start(app: AppHandle) -> Result<Started, ActionError> {
    off_the_main_thread(move || {
        let failure = app.state::<Desktop>().start(&app).err().map(|error| error.message);
        Ok(Started { failure, recent: desktop::recent_workspaces(&app) })
    })
    .await
}

/// False when the user closes the folder picker without choosing.
#[tauri::command]
pub async fn open_workspace(app: AppHandle, window: Window, which: WorkspaceChoice) -> Result<bool, ActionError> {
    off_the_main_thread(move || {
        let folder = match which {
            WorkspaceChoice::Folder(folder) => folder,
            WorkspaceChoice::Sample => desktop::sample(&app)?,
            WorkspaceChoice::Picked => {
                let Some(picked) = picker(&window, "Open a workspace").blocking_pick_folder() else { return Ok(false) };
                picked.into_path()?
            }
        };
        app.state::<Desktop>().switch_to(&app, folder)?;
        Ok(true)
    })
    .await
}

/// A file to read; or with `save_as`, which is the name to propose, a file to write.
#[tauri::command]
pub async fn pick_file(
    window: Window,
    title: String,
    extensions: Vec<String>,
    save_as: Option<String>,
) -> Result<Option<PathBuf>, ActionError> {
    off_the_main_thread(move || {
        let extensions: Vec<&str> = extensions.iter().map(String::as_str).collect();
        let picker = picker(&window, &title).add_filter(extensions.join(", "), &extensions);
        let picked = match save_as {
            Some(name) => picker.set_file_name(name).blocking_save_file(),
            None => picker.blocking_pick_file(),
        };
        Ok(picked.map(|file| file.into_path()).transpose()?)
    })
    .await
}

/// It starts in the open workspace, or else in the user's home.
fn picker(window: &Window, title: &str) -> FileDialogBuilder<Wry> {
    let workspace = window.state::<Desktop>().workbench().ok().map(|workbench| workbench.root().to_owned());
    let start = workspace.or_else(|| window.path().home_dir().ok()).unwrap_or_default();
    window.dialog().file().set_parent(window).set_title(title).set_directory(start)
}

/// Scripts and chains recurse, so the work gets the stack that it has on the command line's main thread.
const STACK_BYTES: usize = 8 * 1024 * 1024;

async fn off_the_main_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ActionError> + Send + 'static,
) -> Result<T, ActionError> {
    let (sender, mut receiver) = tauri::async_runtime::channel(1);
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.blocking_send(work())))?;
    receiver.recv().await.ok_or_else(|| ActionError::new("failed", "a bug in Greenroom stopped this operation"))?
}
