use std::path::{Path, PathBuf};
use std::time::Duration;

use greenroom_scenarios::{
    CoveragePoint, Difference, PointKind, ProcedureCoverage, RUN_TESTS, RunTestsParams, TestReport, TestStatus,
};
use greenroom_source::write_atomically;
use greenroom_workbench::ActionError;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::Value;

use super::providers;
use crate::output::{self, count, place, text};
use crate::{Exit, Outcome, Session};

const MAX_VALUE_CHARS: usize = 300;
const WHY_SKIPPED: &str = "A conversation needs a language model: name one with --model.";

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
    /// Play the conversations with this language model, as provider/model; without it they are skipped
    #[arg(long, value_name = "CODE")]
    model: Option<String>,
    /// The provider's address, to agree to it without being asked
    #[arg(long, value_name = "URL", requires = "model")]
    address: Option<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let choose = |code: &str| providers::choose(session, Some(code), args.address.as_deref());
    let model = args.model.as_deref().map(choose).transpose()?;
    let run = session.call(
        RUN_TESTS,
        &RunTestsParams {
            filter: args.filter.clone(),
            only: None,
            brief: Some(!session.is_json()),
            coverage: Some(args.coverage),
            model,
        },
    )?;
    let (root, tests) = (session.workbench()?.root(), run.tests.as_slice());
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
        let unloaded = output::unloaded(root, &run.unloaded, "this coverage leaves them out");
        output::write(&(coverage(run.coverage.as_deref().unwrap_or_default()) + &unloaded));
    }
    let is_complete = !args.coverage || run.unloaded.is_empty();
    Ok(Exit::success_if(is_complete && !tests.iter().any(is_failure) && (!tests.is_empty() || args.filter.is_none())))
}

fn is_failure(test: &TestReport) -> bool {
    matches!(test.status, TestStatus::Failed | TestStatus::Error)
}

/// A provider's failure says nothing of the skill, so it is told apart from a miss.
fn is_interrupted(test: &TestReport) -> bool {
    test.status == TestStatus::Error && test.tries.is_some()
}

fn mark(test: &TestReport) -> String {
    match test.status {
        TestStatus::Passed => output::good("ok  "),
        TestStatus::Skipped => output::warn("skip"),
        _ if is_interrupted(test) => output::bad("ERR "),
        _ => output::bad("FAIL"),
    }
}

fn tries(test: &TestReport) -> Option<String> {
    let tries = test.tries.as_ref()?;
    Some(format!(
        "{} of {} passed with {}, where {} must",
        tries.passed,
        tries.repeat,
        text(&tries.model),
        tries.threshold
    ))
}

fn totals(tests: &[TestReport]) -> String {
    let number = |counts: fn(&TestReport) -> bool| tests.iter().filter(|test| counts(test)).count();
    let (passed, errors) = (number(|test| test.passed), number(is_interrupted));
    let (failed, skipped) = (number(is_failure) - errors, number(|test| test.status == TestStatus::Skipped));
    let totals = if failed + errors == 0 && skipped == 0 {
        output::good(&format!("{} passed.", count(passed, "test")))
    } else {
        let parts = [
            (failed > 0).then(|| output::bad(&format!("{failed} failed"))),
            (errors > 0).then(|| output::bad(&count(errors, "error"))),
            Some(format!("{passed} passed")),
            (skipped > 0).then(|| output::warn(&format!("{skipped} skipped"))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + "."
    };
    if skipped > 0 { format!("{totals} {WHY_SKIPPED}") } else { totals }
}

fn by_file(tests: &[TestReport]) -> impl Iterator<Item = &[TestReport]> {
    tests.chunk_by(|a, b| a.file == b.file)
}

/// Failures come last, since the end of the output is what stays on the screen.
fn listing(root: &Path, tests: &[TestReport]) -> String {
    let mut lines = Vec::new();
    for file in by_file(tests) {
        lines.push(output::bold(&text(&file[0].file)));
        for test in file {
            let tries = tries(test).map(|tries| output::dim(&format!(" ({tries})"))).unwrap_or_default();
            lines.push(format!("  {} {}{tries}", mark(test), text(&test.name)));
        }
    }
    for test in tests.iter().filter(|test| is_failure(test)) {
        lines.push(format!("\n{} {}", mark(test), output::bold(&text(&test.name))));
        lines.extend(differences(test).iter().map(|line| format!("  {line}")));
        lines
            .extend(Some(output::problems(root, &test.problems).trim_end().to_owned()).filter(|text| !text.is_empty()));
    }
    lines.push(String::new());
    lines.push(totals(tests));
    lines.join("\n")
}

fn coverage(procedures: &[ProcedureCoverage]) -> String {
    // One button's Java can refuse in hundreds of places.
    const MAX_MISSED: usize = 20;
    let mut lines = vec![String::new()];
    for procedure in procedures {
        let missed = procedure.points.iter().filter(|point| point.test.is_none());
        let line = |point: &CoveragePoint| {
            format!("  {} from {}: {}", text(&point.kind), text(&point.source), text(&point.message))
        };
        let missed: Vec<String> = missed.map(line).collect();
        let name = output::bold(&format!("{}/{}", text(&procedure.skill), text(&procedure.name)));
        if procedure.tests == 0 {
            lines.push(format!("{name}: no test runs it"));
        } else if !missed.is_empty() {
            lines.push(format!("{name}: no test meets"));
            let more = missed.len().saturating_sub(MAX_MISSED);
            lines.extend(missed.into_iter().take(MAX_MISSED));
            lines.extend((more > 0).then(|| format!("  and {more} more, which --json lists")));
        }
    }
    let points = || procedures.iter().flat_map(|procedure| &procedure.points);
    let share = |kind: PointKind| {
        let all = points().filter(|point| point.kind == kind);
        format!("{} of {}", all.clone().filter(|point| point.test.is_some()).count(), count(all.count(), &text(&kind)))
    };
    let run = procedures.iter().filter(|procedure| procedure.tests != 0).count();
    let all = count(procedures.len(), "procedure");
    lines.push(format!("Reached: {run} of {all}, {}, {}.", share(PointKind::Question), share(PointKind::Error)));
    lines.join("\n")
}

fn differences(test: &TestReport) -> Vec<String> {
    let line = |difference: &Difference| {
        let what = match (&difference.reason, &difference.actual) {
            (None, _) => values(difference),
            (Some(reason), Value::Null) => text(reason),
            (Some(reason), _) => format!("{} ({})", values(difference), text(reason)),
        };
        format!("{}: {}: {what}", place(&difference.location), text(&difference.path))
    };
    let mut lines: Vec<String> = test.differences.iter().map(line).collect();
    if let message @ Value::String(_) = &test.actual["message"] {
        lines.push(format!("It ended as {}: {}", text(&test.actual["status"]), text(message)));
    }
    lines.extend(output::items(&test.actual["transcript"]).iter().map(text));
    lines
}

fn values(difference: &Difference) -> String {
    let shown = |value: &Value| {
        let whole = output::clean(&value.to_string());
        whole
            .char_indices()
            .nth(MAX_VALUE_CHARS)
            .map_or_else(|| whole.clone(), |(end, _)| format!("{}…", &whole[..end]))
    };
    format!("expected {}, got {}", shown(&difference.expected), shown(&difference.actual))
}

fn junit(tests: &[TestReport]) -> Report {
    let mut report = Report::new("greenroom");
    for file in by_file(tests) {
        let mut suite = TestSuite::new(text(&file[0].file));
        suite.add_test_cases(file.iter().map(junit_case));
        report.add_test_suite(suite);
    }
    report
}

fn junit_case(test: &TestReport) -> TestCase {
    let mut status = TestCaseStatus::success();
    if test.status == TestStatus::Skipped {
        status = TestCaseStatus::skipped();
        status.set_message(WHY_SKIPPED);
    } else if !test.passed {
        let problems = &test.problems;
        let mut lines = differences(test);
        lines
            .extend(problems.iter().map(|problem| format!("{}: {}", place(&problem.location), text(&problem.message))));
        lines.extend(tries(test));
        status = TestCaseStatus::non_success(if problems.is_empty() {
            NonSuccessKind::Failure
        } else {
            NonSuccessKind::Error
        });
        status.set_message(lines.first().cloned().unwrap_or_default()).set_description(lines.join("\n"));
    }
    let mut case = TestCase::new(text(&test.name), status);
    let time = Duration::from_secs_f64(test.duration_ms / 1000.0);
    case.set_classname(text(&test.file)).set_time(time);
    case
}
