//! A workspace in a temporary folder, on a stopped clock.

use std::fs;
use std::path::PathBuf;

use greenroom_workbench::{ActionError, Caller, Options, Workbench, write_sample};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const NOW: &str = "2026-03-02T10:00:00Z";

pub struct Workspace {
    pub workbench: Workbench,
    folder: TempDir,
}

impl Workspace {
    /// Only these files, each as its path and its text.
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::open(TempDir::new().expect("a temporary folder"), files)
    }

    pub fn sample() -> Self {
        Self::sample_with(&[])
    }

    pub fn sample_with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        write_sample(folder.path()).expect("the sample is written");
        Self::open(folder, files)
    }

    fn open(folder: TempDir, files: &[(&str, &str)]) -> Self {
        for (name, text) in files {
            write(folder.path().join(name), text);
        }
        let options = Options { now: NOW.parse().ok(), ..Options::new(folder.path()) };
        Self { workbench: Workbench::open(options).expect("the workspace opens"), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file reads")
    }

    /// Writes the file and reloads.
    pub fn write(&self, name: &str, text: &str) {
        write(self.path(name), text);
        self.call("workspace/reload", json!({}));
    }

    /// Replaces the first `old` in the file, and reloads.
    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, &text.replacen(old, new, 1));
    }

    /// The same folder and store, as another process finds them at that instant.
    pub fn reopened(&self, now: &str) -> Workbench {
        Workbench::open(Options { now: now.parse().ok(), ..Options::new(self.folder.path()) }).expect("it opens")
    }

    /// As the first administrator; it must succeed.
    #[track_caller]
    pub fn call(&self, id: &str, params: Value) -> Value {
        self.call_as(&Caller::default(), id, params).expect(id)
    }

    /// As the first administrator; it must fail.
    #[track_caller]
    pub fn refusal(&self, id: &str, params: Value) -> ActionError {
        self.call_as(&Caller::default(), id, params).expect_err(id)
    }

    pub fn call_as(&self, caller: &Caller, id: &str, params: Value) -> Result<Value, ActionError> {
        self.workbench.execute(caller, id, params)
    }

    /// Each as "severity code file:line:column".
    pub fn problems(&self) -> Vec<String> {
        summarise(&self.call("workspace/check", json!({})))
    }
}

pub fn user(login: &str) -> Caller {
    Caller { user: Some(login.to_owned()), ..Caller::default() }
}

pub fn agent(code: &str, login: &str) -> Caller {
    Caller { agent: Some(code.to_owned()), ..user(login) }
}

pub fn summarise(check: &Value) -> Vec<String> {
    let line = |d: &Value| format!("{} {} {}:{}:{}", d["severity"], d["code"], d["file"], d["line"], d["column"]);
    check["diagnostics"].as_array().expect("a list of diagnostics").iter().map(|d| line(d).replace('"', "")).collect()
}

pub fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is made");
    fs::write(path, text).expect("the file is written");
}
