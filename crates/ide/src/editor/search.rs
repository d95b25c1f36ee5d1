//! Finding a text in the saved files, then in the application.

use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_project::Context;
use greenroom_project::editing::{Place, listed_files};
use greenroom_source::{Location, SourceFile, display_name};
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MAX_MATCHES: usize = 500;
const CHARACTERS_BEFORE: usize = 14;
const CHARACTERS_AFTER: usize = 80;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FileSearchParams {
    /// Found as it is written, in any letter case.
    #[schemars(length(min = 1, max = 200))]
    text: String,
}

#[derive(Serialize, TS)]
pub(super) struct FileSearch {
    matches: Vec<FileMatch>,
    /// Whether there are more than those given.
    more: bool,
}

#[derive(Serialize, TS)]
struct FileMatch {
    at: Location,
    before: String,
    found: String,
    after: String,
}

pub(super) fn search(cx: &Context, FileSearchParams { text }: FileSearchParams) -> Result<FileSearch, ActionError> {
    let snapshot = cx.snapshot();
    let pattern = RegexBuilder::new(&regex::escape(&text)).case_insensitive(true).build()?;
    let places =
        listed_files(snapshot).into_iter().flat_map(|path| Place::of(snapshot, &display_name(&snapshot.root, &path)));
    let files = places.flat_map(|place| SourceFile::read(&snapshot.root, &place.path));
    let files = files.chain(snapshot.application.files().filter(|file| file.path().is_absolute()).cloned());
    let mut matches: Vec<_> = files.flat_map(|file| matches_in(&file, &pattern)).take(MAX_MATCHES + 1).collect();
    let more = matches.len() > MAX_MATCHES;
    matches.truncate(MAX_MATCHES);
    Ok(FileSearch { matches, more })
}

fn matches_in(file: &Arc<SourceFile>, pattern: &Regex) -> Vec<FileMatch> {
    let described = |found: regex::Match<'_>| {
        let at = file.span(found.range()).location();
        let line = file.line_range(at.line);
        let before = file.text()[line.start.min(found.start())..found.start()].trim_start();
        let before = match before.char_indices().nth_back(CHARACTERS_BEFORE) {
            Some((cut, _)) if cut > 0 => format!("…{}", &before[cut..]),
            _ => before.to_owned(),
        };
        let after = file.text()[found.end()..line.end.max(found.end())].chars().take(CHARACTERS_AFTER).collect();
        FileMatch { at, before, found: found.as_str().to_owned(), after }
    };
    pattern.find_iter(file.text()).take(MAX_MATCHES + 1).map(described).collect()
}
