//! Hot reload.
//!
//! Each folder is watched on its own, since a recursive watch on a real checkout would take in `.git`, `build` and
//! `node_modules`, and could exhaust the system's allowance.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

use crate::workspace::{Change, has_extension, is_skipped_name};
use crate::{Event, Project, Snapshot};

/// A burst of changes, such as a checkout, is reloaded once it has been quiet this long.
const QUIET: Duration = Duration::from_millis(60);
/// A burst that never ends is reloaded this often all the same.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// How often the files are looked over where the system does not report their changes.
const FILE_POLL: Duration = Duration::from_secs(2);
const STORE_POLL: Duration = Duration::from_millis(200);
const BUILD_FOLDERS: [&str; 2] = ["build", "target"];
const DEFINITIONS: [&str; 10] = ["yaml", "yml", "md", "json", "xml", "groovy", "gradle", "kts", "properties", "java"];

/// The workspace is watched until this is dropped.
#[must_use = "dropping a watch ends it"]
pub struct Watch {
    signals: Sender<Signal>,
}

enum Signal {
    Files(notify::Result<notify::Event>),
    Stop,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

impl Project {
    /// Subscribe first: a watcher that cannot start says so by an event, and the files are then polled.
    /// `poll_store` is called several times a second, on the watcher's thread.
    pub fn watch(&self, poll_store: impl FnMut() + Send + 'static) -> Watch {
        let (signals, received) = mpsc::channel();
        let sender = signals.clone();
        // Opening and reading a file are events too, and would have every reload cause another.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |event| drop(sender.send(Signal::Files(event))), config);
        let mut watching = Watching { project: self.clone(), watcher: None, folders: BTreeSet::new() };
        watching.watcher = watcher.inspect_err(|error| watching.fail(error)).ok();
        watching.follow_folders(&self.snapshot());
        thread::spawn(move || watching.run(&received, poll_store));
        Watch { signals }
    }
}

struct Watching {
    project: Project,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
}

#[derive(Default)]
struct Burst {
    paths: BTreeSet<PathBuf>,
    /// The system has dropped events.
    incomplete: bool,
    since: Option<Instant>,
}

impl Watching {
    fn run(mut self, signals: &Receiver<Signal>, mut poll_store: impl FnMut()) {
        // Whatever changed between loading and the first watch.
        self.reload(Burst { incomplete: true, ..Burst::default() });
        let mut burst = Burst::default();
        let [mut last_change, mut last_poll, mut last_scan] = [Instant::now(); 3];
        loop {
            match signals.recv_timeout(if burst.since.is_some() { QUIET } else { STORE_POLL }) {
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Signal::Files(Ok(event))) if self.note(&event, &mut burst) => last_change = Instant::now(),
                Ok(Signal::Files(Err(error))) => self.fail(&error),
                Ok(Signal::Files(Ok(_))) | Err(RecvTimeoutError::Timeout) => {}
            }
            if burst.since.is_some_and(|since| last_change.elapsed() >= QUIET || since.elapsed() >= LONGEST_WAIT) {
                self.reload(std::mem::take(&mut burst));
            }
            if self.project.watch_failure().get().is_some() && last_scan.elapsed() >= FILE_POLL {
                self.project.reload(Change::Unknown);
                last_scan = Instant::now();
            }
            if last_poll.elapsed() >= STORE_POLL {
                poll_store();
                last_poll = Instant::now();
            }
        }
    }

    /// Adds an event to the burst, if it can matter.
    fn note(&self, event: &notify::Event, burst: &mut Burst) -> bool {
        let snapshot = self.project.snapshot();
        let paths: Vec<_> = event.paths.iter().filter(|path| self.matters(&snapshot, path)).cloned().collect();
        if paths.is_empty() && !event.need_rescan() {
            return false;
        }
        burst.paths.extend(paths);
        burst.incomplete |= event.need_rescan();
        burst.since.get_or_insert_with(Instant::now);
        true
    }

    fn matters(&self, snapshot: &Snapshot, path: &Path) -> bool {
        let in_skills = || snapshot.skill_folders.iter().any(|folder| path.starts_with(folder));
        let is_translation = path.parent().is_some_and(|folder| folder.ends_with("i18n"));
        self.folders.contains(path)
            || !is_skipped_name(&path.file_name().unwrap_or_default().to_string_lossy())
                && (has_extension(path, &DEFINITIONS) || in_skills() || is_translation || path.is_dir())
    }

    fn reload(&mut self, burst: Burst) {
        let paths: Vec<PathBuf> = burst.paths.iter().cloned().collect();
        // A folder that was replaced under its old name has lost its watch.
        let replaced =
            |folder: &PathBuf| burst.incomplete || folder.ancestors().any(|above| burst.paths.contains(above));
        let stale: Vec<PathBuf> = self.folders.iter().filter(|folder| replaced(folder)).cloned().collect();
        let reshaped = !stale.is_empty() || paths.iter().any(|path| path.is_dir());
        stale.iter().for_each(|folder| self.unwatch(folder));

        // New folders are watched before they are read, so that nothing written in between is missed.
        let before = self.project.snapshot();
        if reshaped {
            self.follow_folders(&before);
        }
        let mut after = self.project.reload(if burst.incomplete { Change::Unknown } else { Change::Touched(&paths) });
        let mut followed = roots(&after).iter().all(|root| self.folders.contains(root)).then_some(before);
        // A reload can find a folder that the settings were waiting for, which then needs watches of its own.
        while !followed.is_some_and(|followed| same_folders(&followed, &after)) {
            self.follow_folders(&after);
            followed = Some(std::mem::replace(&mut after, self.project.reload(Change::Unknown)));
        }
    }

    fn follow_folders(&mut self, snapshot: &Snapshot) {
        let wanted = folders_to_watch(snapshot);
        let gone: Vec<PathBuf> = self.folders.difference(&wanted).cloned().collect();
        gone.iter().for_each(|folder| self.unwatch(folder));
        for folder in wanted {
            if !self.folders.insert(folder.clone()) {
                continue;
            }
            let watched = self.watcher.as_mut().map(|watcher| watcher.watch(&folder, RecursiveMode::NonRecursive));
            // One that has just gone is no failure: its parent reports that.
            if let Some(Err(error)) = watched.filter(|_| folder.is_dir()) {
                self.fail(&error);
            }
        }
    }

    fn unwatch(&mut self, folder: &Path) {
        self.folders.remove(folder);
        if let Some(watcher) = &mut self.watcher {
            // The system has already dropped the watch of a folder that was removed.
            watcher.unwatch(folder).ok();
        }
    }

    fn fail(&self, error: &notify::Error) {
        let message = format!(
            "The system does not report changes to these files ({error}), so they are looked for every {} seconds. \
             Close other programs that watch files, or raise the system's limit, then open the workspace again.",
            FILE_POLL.as_secs()
        );
        if self.project.watch_failure().set(message.clone()).is_ok() {
            self.project.emit(&Event::WatchFailed { message });
        }
    }
}

/// The folders under which definitions are looked for, among those that exist.
fn roots(snapshot: &Snapshot) -> BTreeSet<PathBuf> {
    let named = snapshot.settings.application.iter().chain(&snapshot.skill_folders).chain(&snapshot.agent_folders);
    named.chain([&snapshot.root]).filter(|folder| folder.is_dir()).cloned().collect()
}

fn same_folders(one: &Snapshot, other: &Snapshot) -> bool {
    roots(one) == roots(other) && one.settings.missing == other.settings.missing
}

fn folders_to_watch(snapshot: &Snapshot) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    for root in roots(snapshot) {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_skill = snapshot.skill_folders.iter().any(|skills| entry.path().starts_with(skills));
            let skipped = is_skipped_name(&name) || (!is_skill && BUILD_FOLDERS.contains(&name.as_ref()));
            entry.file_type().is_dir() && (entry.depth() == 0 || !skipped)
        };
        if !folders.contains(&root) {
            let walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted);
            folders.extend(walk.flatten().map(walkdir::DirEntry::into_path));
        }
    }
    let awaited = snapshot.settings.missing.iter();
    folders.extend(awaited.filter_map(|path| path.ancestors().find_map(|above| dunce::canonicalize(above).ok())));
    folders
}
