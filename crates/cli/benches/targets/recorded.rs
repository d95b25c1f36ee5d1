//! A workspace whose scenarios were recorded on a server, and run the application's own Java.

use std::fs;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use greenroom_workbench::{Event, Workbench};
use serde_json::{Value, json};

use crate::application::files_in;
use crate::scratch::{Scratch, call, items, read_yaml};
use crate::timing::{compare, compare_in, process_time, reported_megabytes, timed, under_gnu_time};
use crate::{Application, Fallible, Table, ensure, failure};

/// Each plays every scenario.
const TEST_ROUNDS: usize = 3;
const LEAST_PASSING: f64 = 0.9;

pub fn measure(application: &Application, table: &mut Table) -> Fallible {
    let recorded = Application::open(&application.recorded)?;
    let (confirmations, ventilations) =
        (Scenario::find(&recorded, "confirm_order")?, Scenario::find(&recorded, "ventilate")?);
    if confirmations.is_empty() || ventilations.is_empty() {
        eprintln!(
            "Not measured: name with --recorded a workspace whose tests confirm an order and ventilate an invoice"
        );
        return Ok(());
    }
    let mut bench = Bench { application, table, workspace: recorded.whole_copy()? };
    let passing = bench.all_scenarios()?;
    let (confirmation, ventilation) = (heaviest(confirmations, &passing)?, heaviest(ventilations, &passing)?);
    bench.java_edit(&confirmation)?;
    bench.cold_run(&confirmation)?;
    bench.warm_click(&ventilation)
}

/// The one that writes the most models, of those that pass.
fn heaviest(scenarios: Vec<Scenario>, passing: &[Value]) -> Fallible<Scenario> {
    let passing = scenarios.into_iter().filter(|scenario| passing.contains(&scenario.test["name"]));
    let heaviest = passing.max_by_key(|scenario| items(&scenario.test["expect"]["written"]).count());
    heaviest.ok_or_else(|| failure("a test that confirms an order must pass, and one that ventilates an invoice"))
}

struct Scenario {
    file: String,
    test: Value,
    procedure: Value,
}

impl Scenario {
    /// Those whose procedure has the word in its name.
    fn find(workspace: &Application, word: &str) -> Fallible<Vec<Self>> {
        let mut found = Vec::new();
        for file in workspace.other_files.iter().filter(|file| file.ends_with("tests.yaml")) {
            let path = workspace.root.join(file);
            for test in items(&read_yaml(&path)?).filter(|test| test["expect"]["written"].is_array()) {
                let name = test["run"].as_str().and_then(|run| run.rsplit('/').next());
                if let Some(name) = name.filter(|name| name.contains(word)) {
                    let procedure = read_yaml(&path.with_file_name("procedures.yaml"))?[name].take();
                    found.push(Self { file: file.clone(), test: test.clone(), procedure });
                }
            }
        }
        Ok(found)
    }

    fn text(&self, key: &str) -> &str {
        self.test[key].as_str().unwrap_or_default()
    }

    /// Makes the workspace's starting records those that the scenario starts from.
    fn set_up(&self, workspace: &Scratch) -> Fallible {
        let own = workspace.path("own-data");
        if !own.exists() {
            fs::rename(workspace.path("data"), &own)?;
        }
        let mut sets = files_in(own).map(|file| read_yaml(&file)).collect::<Fallible<Vec<_>>>()?;
        sets.push(self.test["given"].clone());
        let mut merged = serde_json::Map::new();
        for (model, records) in sets.iter().filter_map(Value::as_object).flatten() {
            let Value::Array(known) = merged.entry(model).or_insert(json!([])) else { continue };
            for record in items(records) {
                match known.iter_mut().find(|known| !record["id"].is_null() && known["id"] == record["id"]) {
                    Some(Value::Object(known)) => known.extend(record.as_object().cloned().unwrap_or_default()),
                    _ => known.push(record.clone()),
                }
            }
        }
        workspace.write("data/records.yaml", serde_json::to_string_pretty(&merged)?)?;
        forget_store(workspace)
    }
}

fn forget_store(workspace: &Scratch) -> Fallible {
    let folder = workspace.path(".greenroom");
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

struct Bench<'a> {
    application: &'a Application,
    table: &'a mut Table,
    workspace: Scratch,
}

impl Bench<'_> {
    /// Gives the names of those that pass.
    fn all_scenarios(&mut self) -> Fallible<Vec<Value>> {
        let (mut count, mut megabytes, mut passing) = (0, 0.0_f64, Vec::<Value>::new());
        let (results, memory) = (self.workspace.path("results"), self.workspace.path("memory"));
        let play = |_| {
            let mut command = under_gnu_time(&self.workspace.command(&["--json", "test"]), &memory);
            command.stdout(fs::File::create(&results)?).stderr(Stdio::null());
            let time = timed(|| Ok(command.status()?))?;
            let run: Value = serde_json::from_slice(&fs::read(&results)?)?;
            count = items(&run["tests"]).count();
            let tests = items(&run["tests"]).filter(|test| test["passed"] == true);
            passing = tests.map(|test| test["name"].clone()).collect();
            let passed = passing.len();
            ensure(passed as f64 >= LEAST_PASSING * count as f64, || format!("only {passed} of {count} tests pass"))?;
            megabytes = megabytes.max(reported_megabytes(&memory)?);
            Ok(time / count as u32)
        };
        let times = compare_in(TEST_ROUNDS, play, |_| self.application.xmllint())?;
        self.table.time(&format!("A recorded scenario in `test`, the mean of {count}"), times, "xmllint", 1.0);
        self.table.memory("The same, peak memory", megabytes, 800.0);
        Ok(passing)
    }

    /// Each save moves a file's methods down a line, which the trace must show. So the whole test still runs.
    fn java_edit(&mut self, scenario: &Scenario) -> Fallible {
        let workbench = self.workspace.open()?;
        let (sender, reloads) = mpsc::channel();
        let _subscription = workbench.subscribe(move |event| {
            if let Event::Reloaded { .. } = event {
                sender.send(()).ok();
            }
        });
        let _watch = workbench.watch();
        let size = |(file, _): &(String, u64)| self.workspace.path(file).metadata().map_or(0, |about| about.len());
        let largest = java_lines(&workbench, scenario)?.into_iter().max_by_key(size);
        let (file, line) = largest.ok_or_else(|| failure(format!("{} runs no Java", scenario.text("name"))))?;
        let text = fs::read_to_string(self.workspace.path(&file))?;
        let save = |round: usize| {
            timed(|| {
                self.workspace.write(&file, "\n".repeat(round + 1) + &text)?;
                reloads.recv_timeout(Duration::from_secs(30))?;
                let is_new = java_lines(&workbench, scenario)?.contains(&(file.clone(), line + round as u64 + 1));
                ensure(is_new, || format!("the test ran {file} as it was before the save"))
            })
        };
        let times = compare(save, |_| self.application.xmllint())?;
        self.table.time("From saving a `.java` file to its test's new result", times, "xmllint", 3.0);
        Ok(())
    }

    fn cold_run(&mut self, scenario: &Scenario) -> Fallible {
        scenario.set_up(&self.workspace)?;
        let (procedure, id) = (scenario.text("run"), scenario.test["id"].to_string());
        let run = || process_time(&mut self.workspace.command(&["run", procedure, "--id", &id, "--yes"]));
        let from_nothing = |_| forget_store(&self.workspace).and_then(|()| run());
        let times = compare(from_nothing, |_| self.application.xmllint())?;
        self.table.comparison("A first `run`, which also makes the store from `data/`", times, "xmllint");
        // `undo` fails if the run has stored nothing.
        let again = |_| process_time(&mut self.workspace.command(&["undo"])).and_then(|_| run());
        let times = compare(again, |_| self.application.xmllint())?;
        self.table.time("A cold `run` that confirms an order", times, "xmllint", 10.0);
        Ok(())
    }

    /// From the click to the next screen, with the questions on the way accepted at once.
    fn warm_click(&mut self, scenario: &Scenario) -> Fallible {
        scenario.set_up(&self.workspace)?;
        let workbench = self.workspace.open()?;
        let opening = json!({ "action": scenario.procedure["action"], "id": scenario.test["id"] });
        let click = json!({ "do": "click", "node": "", "button": scenario.procedure["steps"][0]["click"] });
        let ventilate = |_| {
            let form = call(&workbench, "form/open", opening.clone())?["form"].take();
            let act = |gesture: &Value| call(&workbench, "form/act", json!({ "form": form, "gesture": gesture }));
            let time = timed(|| {
                let mut screen = act(&click)?;
                while !screen["question"].is_null() {
                    screen = act(&json!({ "do": "answer", "accept": true }))?;
                }
                ensure(screen["stop"].is_null(), || format!("the click stopped: {}", screen["stop"]["message"]))
            })?;
            call(&workbench, "form/close", json!({ "form": form }))?;
            let step = call(&workbench, "history/undo", json!({}))?;
            ensure(items(&step["changes"]).count() > 1, || format!("the click stored only {}", step["changes"]))?;
            Ok(time)
        };
        let times = compare(ventilate, |_| self.application.xmllint())?;
        self.table.time("Ventilating an invoice in a live form", times, "xmllint", 2.0);
        Ok(())
    }
}

/// Plays the scenario, which must pass, and gives the file and the line of each Java method in its trace.
fn java_lines(workbench: &Workbench, scenario: &Scenario) -> Fallible<Vec<(String, u64)>> {
    let run =
        call(workbench, "tests/run", json!({ "only": [{ "file": scenario.file, "name": scenario.test["name"] }] }))?;
    let test = &run["tests"][0];
    ensure(test["passed"] == true, || format!("{} fails: {}", scenario.text("name"), test["differences"]))?;
    let places =
        items(&test["actual"]["trace"]["rows"]).filter(|row| row["kind"] == "java").map(|row| &row["location"]);
    Ok(places.filter_map(|place| Some((place["file"].as_str()?.to_owned(), place["line"].as_u64()?))).collect())
}
