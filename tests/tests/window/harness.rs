//! The real window, driven as a person would drive it. Every step waits for what it needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use fantoccini::actions::{
    Actions, InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::elements::{Element, ElementRef};
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::desktop::{Desktop, binary, eventually};

const AIM: &str = include_str!("aim.js");

pub struct Window {
    client: Client,
    runtime: Runtime,
    desktop: Desktop,
    home: TempDir,
}

impl Window {
    /// Starts as for a new user, who gets their own copy of the sample.
    pub fn on_sample() -> Self {
        let home = tempfile::tempdir().expect("a temporary folder");
        let desktop = Desktop::start(home.path());
        let runtime = Runtime::new().expect("a runtime");
        let window = Self { client: launch(&runtime, &desktop), runtime, desktop, home };
        window.see("Acting as");
        window
    }

    /// Ends the program and starts it again, for the same user.
    pub fn restart(&mut self) {
        self.runtime.block_on(self.client.clone().close()).expect("the window closes");
        self.desktop = Desktop::start(self.home.path());
        self.client = launch(&self.runtime, &self.desktop);
        self.see("Acting as");
    }

    /// Closes the window as its user would, and starts it again.
    pub fn close_and_reopen(&mut self) {
        // The window may be gone before the keys are up.
        self.xdotool(&["search", "--name", "^Greenroom$", "windowfocus", "--sync", "key", "ctrl+q"]);
        let is_shown = || self.xdotool(&["search", "--onlyvisible", "--name", "^Greenroom$"]);
        self.until("the window to close", || (!is_shown()).then_some(()));
        self.desktop = Desktop::start(self.home.path());
        self.client = launch(&self.runtime, &self.desktop);
        self.see("Acting as");
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = [width, height].map(|length| length.to_string());
        self.xdotool(&["search", "--name", "^Greenroom$", "windowsize", &size[0], &size[1]]);
        let is_resized =
            || self.execute("return [innerWidth, innerHeight]", Vec::new()) == Some(json!([width, height]));
        self.until("the new size", || is_resized().then_some(()));
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn workspace(&self) -> PathBuf {
        self.home().join("data/greenroom/sample")
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.workspace().join(file)).expect("the file reads")
    }

    /// Writes a file of the workspace, as another editor would.
    pub fn write(&self, file: &str, text: &str) {
        let path = self.workspace().join(file);
        fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is made");
        fs::write(path, text).expect("the file is written");
    }

    /// Runs `greenroom --json` on the workspace, in another process.
    pub fn command(&self, arguments: &[&str]) -> Value {
        let mut command = Command::new(binary("greenroom"));
        let output = command.arg("-w").arg(self.workspace()).arg("--json").args(arguments).output().expect("it runs");
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{arguments:?} gave no JSON: {output:?}"))
    }

    /// Opens a screen from the rail.
    pub fn go(&self, screen: &str) {
        self.until(&format!("a screen called {screen}"), || self.click_on(self.find("screen", screen)?));
    }

    /// Runs a command, or opens a file, from the palette.
    pub fn run_command(&self, title: &str) {
        self.press("Ctrl+k");
        self.fill("Command", title);
        self.click(title);
    }

    /// Clicks the button, tab, row, option or menu item of that name; in the open dialog, if there is one.
    pub fn click(&self, name: &str) {
        self.until(&format!("`{name}` to click"), || self.click_on(self.find("clickable", name)?));
    }

    /// Presses twice on one spot, slowly enough for the window to have changed in between.
    pub fn double_click(&self, name: &str) {
        self.until(&format!("`{name}` to double-click"), || {
            let element = self.find("clickable", name)?;
            self.execute(AIM, vec![json!(element), json!(true)])?;
            let (x, y, width, height) = self.runtime.block_on(element.rectangle()).ok()?;
            let [x, y] = [x + width / 2.0, y + height / 2.0].map(|coordinate| coordinate.round().to_string());
            assert!(self.xdotool(&["mousemove", &x, &y, "click", "--repeat", "2", "--delay", "200", "1"]));
            self.until("the press to arrive", || self.execute("return window.aim.isPressed || null", Vec::new()));
            self.execute(AIM, Vec::new())
        });
    }

    /// Clicks the first element that a CSS selector finds, where a name would be ambiguous.
    pub fn click_in(&self, selector: &str) {
        self.until(&format!("{selector} to click"), || self.click_on(self.find("element", selector)?));
    }

    /// Replaces the text of the field with that label.
    pub fn fill(&self, label: &str, text: &str) {
        self.until(&format!("a field called {label}"), || self.click_on(self.find("field", label)?));
        self.press("Ctrl+a");
        if text.is_empty() { self.press("Backspace") } else { self.type_text(text) }
    }

    /// Chooses in the select or the picker with that label.
    pub fn choose(&self, label: &str, option: &str) {
        const CHOOSE: &str = "const [select, wanted] = arguments;
            const option = [...select.options].find((option) => option.value === wanted || option.text === wanted);
            return option && ((option.selected = true), select.dispatchEvent(new Event('change', { bubbles: true })));";
        let field = self.until(&format!("a choice called {label}"), || self.find("field", label));
        if self.runtime.block_on(field.tag_name()).expect("the field is there") == "select" {
            self.until(&format!("the option {option}"), || self.execute(CHOOSE, vec![json!(field), json!(option)]));
        } else {
            self.until(&format!("the picker {label}"), || self.click_on(self.find("field", label)?));
            self.fill("Search…", option);
            self.click(option);
        }
    }

    /// Types over the first `old` in the editor.
    pub fn edit(&self, old: &str, new: &str) {
        self.until(&format!("`{old}` in the editor"), || self.ask("select", old));
        self.type_text(new);
    }

    /// Ctrl+clicks the start of the first `text` in the code that is on top.
    pub fn follow(&self, text: &str) {
        let place = self.until(&format!("`{text}` in the code"), || self.ask("point", text));
        let [x, y] = [0, 1].map(|axis| place[axis].as_f64().expect("a coordinate").round());
        let control: char = Key::Control.into();
        let pause = || KeyAction::Pause { duration: Duration::ZERO };
        let keys = [KeyAction::Down { value: control }, pause(), pause(), KeyAction::Up { value: control }];
        let pointer = [
            PointerAction::MoveTo { duration: None, x, y },
            PointerAction::Down { button: MOUSE_BUTTON_LEFT },
            PointerAction::Up { button: MOUSE_BUTTON_LEFT },
        ];
        let keys = keys.into_iter().fold(KeyActions::new("keyboard".to_owned()), KeyActions::then);
        let pointer = pointer.into_iter().fold(MouseActions::new("mouse".to_owned()), MouseActions::then);
        let both = Actions::from(keys).and(pointer);
        self.runtime.block_on(self.client.perform_actions(both)).expect("the name is clicked");
    }

    pub fn editor_text(&self) -> String {
        self.until("an editor", || Some(self.ask("editor", "")?.as_str()?.to_owned()))
    }

    /// Types where the focus is.
    pub fn type_text(&self, text: &str) {
        let typed = self.runtime.block_on(async { self.client.active_element().await?.send_keys(text).await });
        typed.expect("the text is typed");
    }

    /// Presses a key such as `Enter` or `Ctrl+k`.
    pub fn press(&self, chord: &str) {
        let keys: Vec<char> = chord.split('+').map(key).collect();
        let down = keys.iter().map(|&value| KeyAction::Down { value });
        let up = keys.iter().rev().map(|&value| KeyAction::Up { value });
        let actions = down.chain(up).fold(KeyActions::new("keyboard".to_owned()), KeyActions::then);
        self.runtime.block_on(self.client.perform_actions(actions)).expect("the keys are pressed");
    }

    /// Waits until the window shows this text. Any run of white space is one space.
    pub fn see(&self, text: &str) {
        self.until(&format!("the text `{text}`"), || self.text()?.contains(text).then_some(()));
    }

    pub fn see_no(&self, text: &str) {
        self.until(&format!("`{text}` to go"), || (!self.text()?.contains(text)).then_some(()));
    }

    /// Waits until the elements that a CSS selector finds have exactly these texts.
    pub fn see_in(&self, selector: &str, texts: &[&str]) {
        self.until(&format!("{texts:?} in {selector}"), || {
            (self.ask("texts", selector)? == json!(texts)).then_some(())
        });
    }

    /// Waits for any condition. On failure, reports what the window showed instead and takes a screenshot.
    pub fn until<T>(&self, what: &str, attempt: impl FnMut() -> Option<T>) -> T {
        eventually(attempt).unwrap_or_else(|| {
            let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
            let picture = self.screenshot(&format!("failed-{test}"));
            panic!("waited in vain for {what}; see {}\n{}", picture.display(), self.text().unwrap_or_default())
        })
    }

    /// Saved under `GREENROOM_SCREENSHOTS`, or else beside the binaries.
    pub fn screenshot(&self, name: &str) -> PathBuf {
        let beside_the_binaries = || binary("greenroom-desktop").with_file_name("screenshots");
        let folder = env::var_os("GREENROOM_SCREENSHOTS").map_or_else(beside_the_binaries, PathBuf::from);
        let path = folder.join(format!("{name}.png"));
        fs::create_dir_all(folder).expect("the screenshots' folder is made");
        // WebDriver's own screenshot can hang, and misses native dialogs.
        let mut import = Command::new("import");
        let taken = import.env("DISPLAY", &self.desktop.display).args(["-window", "root"]).arg(&path).status();
        assert!(taken.expect("ImageMagick's import starts").success());
        path
    }

    /// What axe-core finds against WCAG 2.1 AA in the window as it stands.
    pub fn accessibility_faults(&self) -> Vec<String> {
        const CHECK: &str = "
            const found = await axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'] });
            return found.violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html.slice(0, 160)}`));";
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui/node_modules/axe-core/axe.min.js");
        let library = fs::read_to_string(library).expect("axe-core is installed: run `npm --prefix ui ci`");
        self.lasting_findings(&format!("if (!window.axe) {{ {library} }} return (async () => {{ {CHECK} }})();"))
    }

    /// The controls and headings that are partly out of sight, where no scrolling would show them.
    pub fn cut_off(&self) -> Vec<String> {
        self.lasting_findings(include_str!("cut_off.js"))
    }

    /// A toast that is fading has too little contrast, and one that slides in is cut off, but neither for long.
    fn lasting_findings(&self, check: &str) -> Vec<String> {
        let find = || -> Vec<String> {
            serde_json::from_value(self.execute(check, Vec::new()).expect("the check runs")).expect("a list of texts")
        };
        let mut findings = find();
        for _ in 0..3 {
            if !findings.is_empty() {
                std::thread::sleep(Duration::from_millis(700));
                let again = find();
                findings.retain(|finding| again.contains(finding));
            }
        }
        findings
    }

    /// Answers the native file or folder picker that has this title.
    pub fn pick(&self, title: &str, path: &Path) {
        let focus = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"];
        self.until(&format!("the picker {title}"), || self.xdotool(&focus).then_some(()));
        // The picker completes names as they are typed, and tells nothing of when it is ready.
        self.until("the picker to close", || {
            self.xdotool(&["sleep", "1", "key", "ctrl+l", "ctrl+a", "type", "--delay", "30", &path.to_string_lossy()]);
            self.xdotool(&["sleep", "1", "key", "Return", "sleep", "1"]);
            (!self.xdotool(&focus)).then_some(())
        });
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        let output = Command::new("xdotool").env("DISPLAY", &self.desktop.display).args(arguments).output();
        output.expect("xdotool starts").status.success()
    }

    fn text(&self) -> Option<String> {
        Some(self.ask("text", "")?.as_str()?.to_owned())
    }

    fn click_on(&self, element: Element) -> Option<()> {
        self.execute(AIM, vec![json!(element)])?;
        let clicked = self.runtime.block_on(element.click());
        self.execute(AIM, Vec::new()).and(clicked.ok())
    }

    fn find(&self, question: &str, wanted: &str) -> Option<Element> {
        let id = self.ask(question, wanted)?.as_object()?.values().next()?.as_str()?.to_owned();
        Some(Element::from_element_id(self.client.clone(), ElementRef::from(id)))
    }

    fn ask(&self, question: &str, wanted: &str) -> Option<Value> {
        self.execute(include_str!("page.js"), vec![json!(question), json!(wanted)])
    }

    fn execute(&self, script: &str, arguments: Vec<Value>) -> Option<Value> {
        self.runtime.block_on(self.client.execute(script, arguments)).ok().filter(|answer| !answer.is_null())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let closing = async { tokio::time::timeout(Duration::from_secs(10), self.client.clone().close()).await };
        // If this fails, the end of the display ends the program.
        let _ = self.runtime.block_on(closing);
    }
}

fn launch(runtime: &Runtime, desktop: &Desktop) -> Client {
    let options = json!({ "binary": binary("greenroom-desktop"), "args": [] });
    let mut builder = ClientBuilder::new(HttpConnector::new());
    builder.capabilities([("webkitgtk:browserOptions".to_owned(), options)].into_iter().collect());
    let address = format!("http://127.0.0.1:{}", desktop.port);
    let connecting = async { tokio::time::timeout(Duration::from_secs(90), builder.connect(&address)).await };
    runtime.block_on(connecting).expect("the window opens in time").expect("the window opens")
}

fn key(name: &str) -> char {
    match name {
        "Ctrl" => Key::Control.into(),
        "Shift" => Key::Shift.into(),
        "Alt" => Key::Alt.into(),
        "Enter" => Key::Return.into(),
        "Escape" => Key::Escape.into(),
        "Tab" => Key::Tab.into(),
        "Space" => Key::Space.into(),
        "Backspace" => Key::Backspace.into(),
        "Up" => Key::Up.into(),
        "Down" => Key::Down.into(),
        "Left" => Key::Left.into(),
        "Right" => Key::Right.into(),
        "F12" => Key::F12.into(),
        letter => letter.parse().unwrap_or_else(|_| panic!("no key is called {name}")),
    }
}
