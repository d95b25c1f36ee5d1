use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const NOW: &str = "2026-03-02T10:00:00Z";

/// The binary, in a temporary workspace of its own.
pub struct Greenroom {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Greenroom {
    pub fn empty() -> Self {
        Self { folder: TempDir::new().expect("a temporary folder") }
    }

    pub fn sample() -> Self {
        let greenroom = Self::empty();
        greenroom.json(&["init", "."]);
        greenroom
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file reads")
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is made");
        fs::write(path, text).expect("the file is written");
    }

    /// Runs in the workspace, at `NOW` unless the arguments say otherwise, with no terminal.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        if !args.contains(&"--now") {
            command.args(["--now", NOW]);
        }
        command.args(args).current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        let output = self.command(args).output().expect("greenroom is built");
        Output {
            status: output.status.code().expect("greenroom was not killed"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// With `--json`; it must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.json_with_status(0, args)
    }

    #[track_caller]
    pub fn json_with_status(&self, status: i32, args: &[&str]) -> Value {
        let output = self.run(&[&["--json"], args].concat());
        assert_eq!(output.status, status, "{args:?}: {output:#?}");
        serde_json::from_str(&output.stdout).expect("standard output is one JSON value")
    }
}

pub fn binary() -> PathBuf {
    let beside_tests = || env::current_exe().ok()?.ancestors().nth(2).map(Path::to_owned);
    let folder = env::var_os("GREENROOM_BIN_DIR").map(PathBuf::from).or_else(beside_tests).expect("a target folder");
    folder.join(format!("greenroom{}", env::consts::EXE_SUFFIX))
}
