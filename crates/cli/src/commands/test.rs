use std::path::{Path, PathBuf};
use std::time::Duration;

use greenroom_source::write_atomically;
use greenroom_workbench::ActionError;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use crate::output::{self, count, items, text};
use crate::{Exit, Outcome, Session};

const MAX_VALUE_CHARS: usize = 300;

/// Play the scenarios of every tests.yaml, each on a private store
#[derive(clap::Args)]
pub struct Args {
    /// Part of a file's path or of a test's name
    filter: Option<String>,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List the procedures, questions and errors that none of these tests reaches
    #[arg(long)]
    coverage: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let run = session.execute(
        "tests/run",
        json!({ "filter": args.filter, "brief": !session.is_json(), "coverage": args.coverage }),
    )?;
    let (root, tests) = (session.workbench()?.root(), items(&run["tests"]));
    if let Some(path) = &args.junit {
        // XML has no way to write these two, and the library lets them through.
        let report = junit(tests).to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        write_atomically(path, report).map_err(|error| {
            ActionError::new("unwritable", format!("{} cannot be written: {error}", path.display()))
        })?;
    }
    session.print(&run, |_| match (tests, &args.filter) {
        ([], Some(filter)) => format!("No test's file or name holds `{}`.", output::clean(filter)),
        ([], None) => "There are no tests. Write scenarios in a tests.yaml beside a skill's procedures.".to_owned(),
        _ => listing(root, tests),
    });
    if args.coverage && !session.is_json() {
        let unloaded = output::unloaded(root, &run, "this coverage leaves them out");
        output::write(&(coverage(items(&run["coverage"])) + &unloaded));
    }
    let is_complete = !args.coverage || items(&run["unloaded"]).is_empty();
    Ok(Exit::success_if(is_complete && tests.iter().all(has_passed) && (!tests.is_empty() || args.filter.is_none())))
}

fn has_passed(test: &Value) -> bool {
    test["passed"] == true
}

fn by_file(tests: &[Value]) -> impl Iterator<Item = &[Value]> {
    tests.chunk_by(|a, b| a["file"] == b["file"])
}

/// Failures come last, since the end of the output is what stays on the screen.
fn listing(root: &Path, tests: &[Value]) -> String {
    let mut lines = Vec::new();
    for file in by_file(tests) {
        lines.push(output::bold(&text(&file[0]["file"])));
        for test in file {
            let mark = if has_passed(test) { output::good("ok  ") } else { output::bad("FAIL") };
            lines.push(format!("  {mark} {}", text(&test["name"])));
        }
    }
    let failed: Vec<&Value> = tests.iter().filter(|test| !has_passed(test)).collect();
    for test in &failed {
        lines.push(format!("\n{} {}", output::bad("FAIL"), output::bold(&text(&test["name"]))));
        lines.extend(differences(test).iter().map(|line| format!("  {line}")));
        lines.extend(
            Some(output::problems(root, &test["problems"]).trim_end().to_owned()).filter(|text| !text.is_empty()),
        );
    }
    lines.push(String::new());
    lines.push(match failed.len() {
        0 => output::good(&format!("{} passed.", count(tests.len(), "test"))),
        failed => format!("{}, {} passed.", output::bad(&format!("{failed} failed")), tests.len() - failed),
    });
    lines.join("\n")
}

fn coverage(procedures: &[Value]) -> String {
    let mut lines = vec![String::new()];
    for procedure in procedures {
        let missed = items(&procedure["points"]).iter().filter(|point| point["test"].is_null());
        let line = |point: &Value| {
            format!("  {} from {}: {}", text(&point["kind"]), text(&point["source"]), text(&point["message"]))
        };
        let missed: Vec<String> = missed.map(line).collect();
        let name = output::bold(&format!("{}/{}", text(&procedure["skill"]), text(&procedure["name"])));
        if procedure["tests"] == 0 {
            lines.push(format!("{name}: no test runs it"));
        } else if !missed.is_empty() {
            lines.push(format!("{name}: no test meets"));
            lines.extend(missed);
        }
    }
    let points = || procedures.iter().flat_map(|procedure| items(&procedure["points"]));
    let share = |kind: &str| {
        let all = points().filter(|point| point["kind"] == kind);
        format!("{} of {}", all.clone().filter(|point| !point["test"].is_null()).count(), count(all.count(), kind))
    };
    let run = procedures.iter().filter(|procedure| procedure["tests"] != 0).count();
    let all = count(procedures.len(), "procedure");
    lines.push(format!("Reached: {run} of {all}, {}, {}.", share("question"), share("error")));
    lines.join("\n")
}

fn differences(test: &Value) -> Vec<String> {
    let line = |difference: &Value| {
        let what = match (&difference["reason"], &difference["actual"]) {
            (Value::Null, _) => values(difference),
            (reason, Value::Null) => text(reason),
            (reason, _) => format!("{} ({})", values(difference), text(reason)),
        };
        format!("{}: {}: {what}", place(&difference["location"]), text(&difference["path"]))
    };
    let mut lines: Vec<String> = items(&test["differences"]).iter().map(line).collect();
    if let message @ Value::String(_) = &test["actual"]["message"] {
        lines.push(format!("It ended as {}: {}", text(&test["actual"]["status"]), text(message)));
    }
    lines
}

fn values(difference: &Value) -> String {
    let shown = |value: &Value| {
        let whole = output::clean(&value.to_string());
        whole
            .char_indices()
            .nth(MAX_VALUE_CHARS)
            .map_or_else(|| whole.clone(), |(end, _)| format!("{}…", &whole[..end]))
    };
    format!("expected {}, got {}", shown(&difference["expected"]), shown(&difference["actual"]))
}

fn place(location: &Value) -> String {
    format!("{}:{}", text(&location["file"]), location["line"])
}

fn junit(tests: &[Value]) -> Report {
    let mut report = Report::new("greenroom");
    for file in by_file(tests) {
        let mut suite = TestSuite::new(text(&file[0]["file"]));
        suite.add_test_cases(file.iter().map(junit_case));
        report.add_test_suite(suite);
    }
    report
}

fn junit_case(test: &Value) -> TestCase {
    let mut status = TestCaseStatus::success();
    if !has_passed(test) {
        let problems = items(&test["problems"]);
        let mut lines = differences(test);
        lines.extend(problems.iter().map(|problem| format!("{}: {}", place(problem), text(&problem["message"]))));
        status = TestCaseStatus::non_success(if problems.is_empty() {
            NonSuccessKind::Failure
        } else {
            NonSuccessKind::Error
        });
        status.set_message(lines.first().cloned().unwrap_or_default()).set_description(lines.join("\n"));
    }
    let mut case = TestCase::new(text(&test["name"]), status);
    let time = Duration::from_secs_f64(test["duration_ms"].as_f64().unwrap_or_default() / 1000.0);
    case.set_classname(text(&test["file"])).set_time(time);
    case
}
