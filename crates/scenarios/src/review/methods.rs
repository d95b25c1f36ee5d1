//! The Java methods that a procedure's tests run, each kept as a digest of its text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use greenroom_actions::ActionError;
use greenroom_project::Snapshot;
use greenroom_runtime::Request;
use jiff::Timestamp;
use rayon::prelude::*;
use regex::Regex;

use super::dependencies::{Dependencies, digest};
use super::lock::Section;
use crate::reading::Play;
use crate::running::all_tests;
use crate::start::Start;

/// A comment, a literal, a word or a sign.
static TOKEN: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\S"#).ok());

/// Plays the tests of these procedures, which are given as `skill/name`.
pub(super) fn run_by_tests<'k>(
    snapshot: &Snapshot,
    procedures: &[&'k str],
    present: Timestamp,
) -> Result<BTreeMap<&'k str, BTreeSet<String>>, ActionError> {
    let tests = if snapshot.application.has_java() { all_tests(snapshot) } else { Vec::new() };
    let scenarios = tests.iter().filter_map(|test| test.scenario.as_ref());
    let wanted: Vec<_> = scenarios
        .filter_map(|scenario| match &scenario.play {
            Play::Procedure(play) => Some((*procedures.iter().find(|key| play.runs(key))?, scenario)),
            Play::Playbook(_) | Play::Conversation(_) => None,
        })
        .collect();
    let mut methods: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    if wanted.is_empty() {
        return Ok(methods);
    }
    let start = Start::load(snapshot)?;
    let played = wanted.par_iter().with_max_len(1).map(|(key, scenario)| {
        // A test that fails has still run what it ran.
        let play = || drop(start.stage(snapshot, scenario.now.unwrap_or(present), |stage| stage.play(scenario)));
        (*key, Request::methods_run_by(play))
    });
    for (key, run) in played.collect::<Vec<_>>() {
        methods.entry(key).or_default().extend(run);
    }
    Ok(methods)
}

impl Dependencies {
    /// Adds those of the methods that still exist.
    pub(super) fn with_methods<'n>(mut self, request: &Request, names: impl Iterator<Item = &'n String>) -> Self {
        for name in names {
            if let Some((text, place)) = request.method_source(name) {
                self.add(Section::Methods, name, digest(&substance(&text)), place);
            }
        }
        self
    }
}

/// Java without its layout and its comments.
fn substance(text: &str) -> String {
    let tokens = TOKEN.iter().flat_map(|token| token.find_iter(text)).map(|token| token.as_str());
    let code = tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*"));
    code.collect::<Vec<_>>().join(" ").replace('\r', "")
}
