//! A private display and WebDriver server, so that tests can run side by side.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

const PATIENCE: Duration = Duration::from_secs(45);

/// Asks again until there is an answer.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match attempt() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(80)),
            answer => return answer,
        }
    }
}

pub fn binary(name: &str) -> PathBuf {
    let beside_the_tests = || env::current_exe().expect("the test's own path").with_file_name("..");
    let path = env::var_os("GREENROOM_BIN_DIR").map_or_else(beside_the_tests, PathBuf::from).join(name);
    assert!(path.exists(), "{} is missing: run `cargo build` first", path.display());
    path
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Dropping it ends the display, and with that any window still on it.
pub struct Desktop {
    pub port: u16,
    pub display: String,
    _driver: Process,
    _screen: Process,
}

impl Desktop {
    /// `home` stands for the user's home folder.
    pub fn start(home: &Path) -> Self {
        let mut screen = Command::new("Xvfb");
        screen.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]);
        let mut screen = Process(screen.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb starts"));
        let mut number = String::new();
        let announcement = screen.0.stdout.take().expect("Xvfb's output is piped");
        BufReader::new(announcement).read_line(&mut number).expect("Xvfb names its display");
        let display = format!(":{}", number.trim());

        let port = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr()).expect("a free port").port();
        let driver = Command::new("WebKitWebDriver")
            .arg(format!("--port={port}"))
            .envs([("DISPLAY", display.as_str()), ("GDK_BACKEND", "x11"), ("TAURI_WEBVIEW_AUTOMATION", "true")])
            .envs([("WEBKIT_DISABLE_DMABUF_RENDERER", "1"), ("NO_AT_BRIDGE", "1"), ("GSETTINGS_BACKEND", "memory")])
            .envs([("XDG_DATA_HOME", home.join("data")), ("XDG_CONFIG_HOME", home.join("config"))])
            .env("XDG_CACHE_HOME", home.join("cache"))
            .env("GREENROOM_KEYCHAIN", "off")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let driver = Process(driver.expect("WebKitWebDriver starts"));
        eventually(|| TcpStream::connect(("127.0.0.1", port)).ok()).expect("WebKitWebDriver listens");
        Self { port, display, _driver: driver, _screen: screen }
    }
}
