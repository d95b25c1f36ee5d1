//! The workspace that the window has open.

use std::path::{Path, PathBuf};

use greenroom_workbench::{ActionError, Options, Subscription, Watch, Workbench, write_sample};
use parking_lot::Mutex;
use tauri::{AppHandle, Emitter, Manager};

use crate::{Arguments, recent};

pub struct Desktop {
    arguments: Arguments,
    open: Mutex<Option<OpenWorkspace>>,
}

struct OpenWorkspace {
    workbench: Workbench,
    _events: Subscription,
    _watch: Watch,
}

impl Desktop {
    pub fn new(arguments: Arguments) -> Self {
        Self { arguments, open: Mutex::new(None) }
    }

    pub fn workbench(&self) -> Result<Workbench, ActionError> {
        let workbench = self.open.lock().as_ref().map(|open| open.workbench.clone());
        workbench.ok_or_else(|| ActionError::new("no_workspace", "no workspace is open"))
    }

    /// Unless one is open: the workspace of the command line, or else the latest, or else the sample.
    pub fn start(&self, app: &AppHandle) -> Result<(), ActionError> {
        if self.open.lock().is_some() {
            return Ok(());
        }
        let workspace = match self.arguments.workspace.clone().or_else(|| recent_workspaces(app).into_iter().next()) {
            Some(folder) => folder,
            None => sample(app)?,
        };
        self.open(app, Options { workspace, store: self.arguments.store.clone(), now: self.arguments.now })
    }

    pub fn switch_to(&self, app: &AppHandle, workspace: PathBuf) -> Result<(), ActionError> {
        self.open(app, Options { workspace, store: None, now: self.arguments.now })
    }

    fn open(&self, app: &AppHandle, options: Options) -> Result<(), ActionError> {
        let workbench = Workbench::open(options)?;
        let page = app.clone();
        // An event only fails to be sent while the window is closing.
        let events = workbench.subscribe(move |event| drop(page.emit("workbench", event)));
        let watch = workbench.watch();
        if let Err(error) = recent::remember(&data_folder(app)?, workbench.root()) {
            eprintln!("warning: this workspace cannot be added to the recent ones: {error}");
        }
        *self.open.lock() = Some(OpenWorkspace { workbench, _events: events, _watch: watch });
        Ok(())
    }
}

pub fn recent_workspaces(app: &AppHandle) -> Vec<PathBuf> {
    data_folder(app).map(|folder| recent::list(&folder)).unwrap_or_default()
}

/// The user's own copy of the sample, which is written when it is first asked for.
pub fn sample(app: &AppHandle) -> Result<PathBuf, ActionError> {
    let folder = data_folder(app)?.join("sample");
    if is_missing_or_empty(&folder) {
        write_sample(&folder)?;
    }
    Ok(folder)
}

fn is_missing_or_empty(folder: &Path) -> bool {
    folder.read_dir().ok().and_then(|mut entries| entries.next()).is_none()
}

fn data_folder(app: &AppHandle) -> Result<PathBuf, ActionError> {
    Ok(app.path().data_dir()?.join("greenroom"))
}
