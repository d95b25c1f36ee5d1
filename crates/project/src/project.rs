//! An open workspace, shared by every thread of a process.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use greenroom_actions::ActionError;
use greenroom_source::{Severity, display_name};
use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};

use crate::errors::recognise;
use crate::events::Bus;
use crate::stores::Stores;
use crate::workspace::{Change, has_extension};
use crate::{Event, Features, Snapshot, Subscription};

#[derive(Clone, Debug)]
pub struct Options {
    pub workspace: PathBuf,
    /// By default, `.greenroom/store.sqlite` in the workspace.
    pub store: Option<PathBuf>,
    /// Stops the clock.
    pub now: Option<Timestamp>,
}

impl Options {
    pub fn new(workspace: impl Into<PathBuf>) -> Self {
        Self { workspace: workspace.into(), store: None, now: None }
    }
}

/// The current snapshot, the connections to the store, and whoever listens for changes to either.
#[derive(Clone)]
pub struct Project(Arc<Shared>);

struct Shared {
    root: PathBuf,
    now: Option<Timestamp>,
    snapshot: RwLock<Arc<Snapshot>>,
    /// Held through a reload, so that a slower one cannot overwrite a newer.
    reloading: Mutex<()>,
    stores: Stores,
    states: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
    bus: Bus,
    watch_failure: OnceLock<String>,
}

impl Project {
    /// Fails only if the folder is missing: any problem inside it is a diagnostic.
    pub fn open(options: Options, features: Features) -> Result<Self, ActionError> {
        ActionError::recognise_with(recognise);
        let root = workspace_root(&options.workspace)?;
        let stores = Stores::new(&root, options.store.as_deref());
        let snapshot = Snapshot::load(&root, features, &stores);
        Ok(Self(Arc::new(Shared {
            root,
            now: options.now,
            snapshot: RwLock::new(Arc::new(snapshot)),
            reloading: Mutex::new(()),
            stores,
            states: Mutex::default(),
            bus: Bus::default(),
            watch_failure: OnceLock::new(),
        })))
    }

    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// The listener runs on whichever thread causes the event.
    pub fn subscribe(&self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Subscription {
        self.0.bus.subscribe(Arc::new(listener))
    }

    /// The one `T` that a feature keeps between calls, such as its open forms.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut states = self.0.states.lock();
        states.iter().find_map(|state| Arc::clone(state).downcast().ok()).unwrap_or_else(|| {
            let state = Arc::new(T::default());
            states.push(state.clone());
            state
        })
    }

    pub fn stores(&self) -> &Stores {
        &self.0.stores
    }

    pub fn watch_failure(&self) -> &OnceLock<String> {
        &self.0.watch_failure
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.0.snapshot.read())
    }

    pub fn now(&self) -> Timestamp {
        self.0.now.unwrap_or_else(Timestamp::now)
    }

    pub fn emit(&self, event: &Event) {
        self.0.bus.emit(event);
    }

    /// Lets a costly event be skipped when nobody listens, as in a command.
    pub fn emit_with(&self, event: impl FnOnce() -> Event) {
        if self.0.bus.has_listeners() {
            self.emit(&event());
        }
    }

    pub fn reload(&self, change: Change<'_>) -> Arc<Snapshot> {
        let start = Instant::now();
        let turn = self.0.reloading.lock();
        let previous = self.snapshot();
        let next = Arc::new(previous.after(change, matches!(change, Change::Store).then_some(self.stores())));
        *self.0.snapshot.write() = Arc::clone(&next);
        drop(turn);
        if self.0.bus.has_listeners() {
            self.announce(&previous, &next, change, start);
        }
        next
    }

    fn announce(&self, previous: &Snapshot, next: &Snapshot, change: Change<'_>, start: Instant) {
        let mut files = next.changed_since(previous);
        // A snapshot does not hold these, since they are read only when something runs.
        if let Change::Touched(paths) = change {
            let is_code = |path: &&PathBuf| has_extension(path, &["java", "properties", "csv"]);
            files.extend(paths.iter().filter(is_code).map(|path| display_name(&next.root, path)));
            files.sort();
            files.dedup();
        }
        if files.is_empty()
            && next.application.is_same(&previous.application)
            && Arc::ptr_eq(&next.users, &previous.users)
        {
            return;
        }
        self.emit(&Event::Reloading);
        let (errors, warnings) = (next.count(Severity::Error), next.count(Severity::Warning));
        self.emit(&Event::Reloaded { files, errors, warnings, duration_ms: start.elapsed().as_secs_f64() * 1000.0 });
        if crate::skill_ui::differs(previous, next) {
            self.emit(&Event::ActionsChanged);
        }
    }
}

/// The folder itself, or the one that holds the `greenroom.yaml` that was named.
fn workspace_root(path: &Path) -> Result<PathBuf, ActionError> {
    let missing = |reason: String| {
        let way_out = "name a workspace or an Axelor checkout, or make one with `greenroom init`";
        ActionError::new("no_workspace", format!("{} cannot be opened: {reason}; {way_out}", path.display()))
    };
    let mut root = dunce::canonicalize(path).map_err(|error| missing(error.to_string()))?;
    if root.is_file() && root.file_stem().is_some_and(|stem| stem == "greenroom") {
        root.pop();
    }
    if root.is_dir() { Ok(root) } else { Err(missing("it is not a folder".to_owned())) }
}
