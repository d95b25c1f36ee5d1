//! The Axelor server that `scripts/conformance` starts, with the sample's application, records and users.
//!
//! A test that needs it has `real_server` in its path, and is marked `#[ignore = "needs scripts/conformance"]`.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/platform/server");

/// While it lives, no other test has the server.
pub struct RealServer {
    pub url: String,
    folder: PathBuf,
    _turn: File,
}

impl RealServer {
    /// Waits for its turn, and puts the server back to the sample's records and rights.
    pub fn take() -> Self {
        let folder = std::env::var_os("GREENROOM_TEST_SERVER").expect("scripts/conformance sets GREENROOM_TEST_SERVER");
        let folder = PathBuf::from(folder);
        let turn = File::create(folder.join("lock")).expect("the server's folder can be written");
        turn.lock().expect("the lock is taken");
        let url = fs::read_to_string(folder.join("url")).expect("the server is running");
        let server = Self { url, folder, _turn: turn };
        server.reset();
        server
    }

    pub fn reset(&self) {
        self.script("reset", &[]);
    }

    /// One line for each row, with `|` between its columns.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> String {
        self.script("sql", &["--command", statement])
    }

    pub fn password(login: &str) -> String {
        format!("{login}-password")
    }

    pub fn api_key(login: &str) -> String {
        format!("{login:0<16}api-key")
    }

    #[track_caller]
    fn script(&self, command: &str, arguments: &[&str]) -> String {
        let output = Command::new(SCRIPT).arg(command).arg(&self.folder).args(arguments).output().expect("it starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
    }
}
