//! Playing many scenarios side by side.

use std::time::Instant;

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::{Context, Snapshot};
use greenroom_source::{Diagnostic, Location, Problem};
use jiff::Timestamp;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::conversation::{Chats, Conversations, ModelChoice, Tries};
use super::coverage::{self, ProcedureCoverage, Visit};
use super::matching::Difference;
use super::reading::{Test, read_file};
use super::stage::Played;
use super::start::Start;

pub const RUN_TESTS: ActionId<RunTestsParams, TestRun> = ActionId::new("tests/run");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct RunTestsParams {
    /// Part of a file's path or of a test's name.
    pub filter: Option<String>,
    /// Only these tests.
    pub only: Option<Vec<TestName>>,
    /// Leaves out the `actual` of the tests that pass.
    pub brief: Option<bool>,
    /// Also tells which procedures, questions and errors these tests reach.
    pub coverage: Option<bool>,
    /// Plays the conversations with this language model. Without one, they are skipped.
    pub model: Option<ModelChoice>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TestName {
    pub file: String,
    pub name: String,
}

#[derive(Serialize, TS)]
pub struct TestRun {
    pub tests: Vec<TestReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub coverage: Option<Vec<ProcedureCoverage>>,
    /// Why some procedures could not be loaded, and count in no coverage.
    pub unloaded: Vec<Problem>,
    pub duration_ms: f64,
}

#[derive(Serialize, TS)]
pub struct TestReport {
    pub name: String,
    pub file: String,
    pub location: Location,
    pub passed: bool,
    pub status: TestStatus,
    /// Of a conversation that was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tries: Option<Tries>,
    /// Null for a scenario that could not be played.
    pub actual: Value,
    pub differences: Vec<Difference>,
    /// Why it could not be played.
    pub problems: Vec<Problem>,
    pub duration_ms: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TestStatus {
    Passed,
    Failed,
    /// It could not be played.
    Error,
    Skipped,
}

pub(super) fn run<C: Chats>(cx: &Context, params: RunTestsParams) -> Result<TestRun, ActionError> {
    let (start, snapshot) = (Instant::now(), cx.snapshot().as_ref());
    let connect = |model: &ModelChoice| C::connect(cx, model).map(|it| Conversations::new(cx, it, &model.code));
    let conversations = params.model.as_ref().map(connect).transpose()?;
    let mut tests = all_tests(snapshot);
    tests.retain(|test| params.selects(test));
    let are_spoken: Vec<bool> = tests.iter().map(|test| test.conversation().is_some()).collect();
    let (spoken, tests): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.conversation().is_some());
    let (brief, covers) = (params.brief.unwrap_or(false), params.coverage.unwrap_or(false));
    let conclude = |test: &Test, played: Result<Played, _>, start| {
        let run = played.as_ref().ok().and_then(|played| played.run.as_ref()).filter(|_| covers);
        let visit = run.and_then(|run| Visit::of(&test.name, run));
        (report(test, played, brief, start), visit)
    };
    let (reports, visits): (Vec<_>, Vec<_>) =
        play_all(snapshot, &tests, cx.now().timestamp(), conclude).into_iter().unzip();
    let (mut reports, mut spoken) =
        (reports.into_iter(), spoken.iter().map(|test| converse(test, conversations.as_ref())));
    let tests =
        are_spoken.into_iter().filter_map(|is_spoken| if is_spoken { spoken.next() } else { reports.next() }).collect();
    let visits: Vec<_> = visits.into_iter().flatten().collect();
    let cover = || snapshot.examine(cx.now(), |request| coverage::of(snapshot, request, &visits));
    let coverage = covers.then(cover).transpose()?;
    Ok(TestRun { tests, coverage, unloaded: snapshot.unloaded_procedures(), duration_ms: milliseconds_since(start) })
}

/// Never brief, since it cannot be played again for free.
fn converse(test: &Test, conversations: Option<&Conversations>) -> TestReport {
    let start = Instant::now();
    let Some((conversations, (scenario, play))) = conversations.zip(test.conversation()) else {
        return TestReport { status: TestStatus::Skipped, ..report(test, Err(Vec::new()), false, start) };
    };
    let (played, tries) = conversations.repeat(&test.name, scenario, play);
    let played = played.map_err(|error| vec![Diagnostic::error("not_played", test.name.span.clone(), error.message)]);
    TestReport { tries: Some(tries), ..report(test, played, false, start) }
}

pub(super) fn play_one(snapshot: &Snapshot, test: &Test, present: Timestamp) -> Result<Played, Vec<Diagnostic>> {
    play_all(snapshot, std::slice::from_ref(test), present, |_, played, _| played).pop().unwrap_or(Err(Vec::new()))
}

impl RunTestsParams {
    fn selects(&self, test: &Test) -> bool {
        let (file, name) = (test.name.span.file().name(), test.name.as_str());
        self.filter.as_deref().is_none_or(|part| file.contains(part) || name.contains(part))
            && self.only.as_ref().is_none_or(|only| only.iter().any(|one| one.file == file && one.name == name))
    }
}

/// A file that cannot even be opened is a failed test, not an absent one.
pub(super) fn all_tests(snapshot: &Snapshot) -> Vec<Test> {
    let is_ours = |problem: &&Diagnostic| {
        let path = problem.span.file().path();
        let is_named = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("tests"));
        problem.is_error() && is_named && snapshot.skill_folders.iter().any(|folder| path.starts_with(folder))
    };
    let unopened = snapshot.load_diagnostics.iter().filter(is_ours);
    let mut tests: Vec<Test> = snapshot.test_files.par_iter().flat_map(|file| read_file(snapshot, file)).collect();
    tests.extend(unopened.map(|problem| Test::unread(problem.span.file(), vec![problem.clone()])));
    tests
}

fn play_all<T: Send>(
    snapshot: &Snapshot,
    tests: &[Test],
    present: Timestamp,
    conclude: impl Fn(&Test, Result<Played, Vec<Diagnostic>>, Instant) -> T + Sync,
) -> Vec<T> {
    if tests.is_empty() {
        return Vec::new();
    }
    let start = Start::load(snapshot);
    let play = |test: &Test| {
        let scenario = test.scenario.as_ref().ok_or_else(|| test.diagnostics.clone())?;
        let staged = |start: &Start| start.stage(snapshot, scenario.now.unwrap_or(present), |it| it.play(scenario));
        let played = start.as_ref().map_err(ActionError::clone).and_then(staged);
        played.map_err(|error| vec![Diagnostic::error("not_played", test.name.span.clone(), error.message)])
    };
    let timed = |test| {
        let began = Instant::now();
        conclude(test, play(test), began)
    };
    tests.par_iter().with_max_len(1).map(timed).collect()
}

fn report(test: &Test, played: Result<Played, Vec<Diagnostic>>, brief: bool, start: Instant) -> TestReport {
    let location = test.name.span.location();
    let passed = played.as_ref().is_ok_and(|played| played.differences.is_empty());
    let status = match &played {
        Ok(_) if passed => TestStatus::Passed,
        Ok(_) => TestStatus::Failed,
        Err(_) => TestStatus::Error,
    };
    let (actual, differences, problems) = match played {
        Ok(_) if passed && brief => (Value::Null, Vec::new(), Vec::new()),
        Ok(Played { mut actual, differences, run }) => {
            if let Some(trace) = run.and_then(|run| serde_json::to_value(run.form.trace).ok()) {
                actual["trace"] = trace;
            }
            (actual, differences, Vec::new())
        }
        Err(diagnostics) => (Value::Null, Vec::new(), diagnostics.iter().map(Diagnostic::problem).collect()),
    };
    let (name, file, duration_ms) = (test.name.value.clone(), location.file.clone(), milliseconds_since(start));
    TestReport { name, file, location, passed, status, tries: None, actual, differences, problems, duration_ms }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
