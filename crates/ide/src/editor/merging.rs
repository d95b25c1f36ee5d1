//! Joining a draft with what has changed on disk under it.
//!
//! A diff3 merge would not do: it takes edits of neighbouring lines for a conflict, and settles none in one side's favour.

use std::ops::Range;
use std::time::{Duration, Instant};

use greenroom_actions::ActionError;
use greenroom_project::Context;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use ts_rs::TS;

/// Past it, the rest of a difference counts as one edit.
const LONGEST_DIFF: Duration = Duration::from_secs(1);

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct MergeParams {
    /// The text that both versions started from.
    base: String,
    mine: String,
    theirs: String,
}

/// Each has both sides' edits. They differ only where those overlap, so they are equal if none does.
#[derive(Default, Serialize, TS)]
pub(super) struct MergedTexts {
    favouring_mine: String,
    favouring_theirs: String,
}

/// What one side has in place of a part of the base.
struct Edit {
    is_mine: bool,
    old: Range<usize>,
    new: String,
}

pub(super) fn merge(_: &Context, MergeParams { base, mine, theirs }: MergeParams) -> Result<MergedTexts, ActionError> {
    Ok(merged([&base, &mine, &theirs], lines, by_words))
}

fn merged(texts: [&str; 3], split: fn(&str) -> Vec<&str>, settle: fn([&str; 3]) -> Option<String>) -> MergedTexts {
    let [base, mine, theirs] = texts.map(split);
    let mut edits: Vec<Edit> = edits(&base, &mine, true).into_iter().chain(edits(&base, &theirs, false)).collect();
    edits.sort_by_key(|edit| (edit.old.start, edit.old.end));

    let (mut result, mut done) = (MergedTexts::default(), 0);
    let mut edits = edits.into_iter().peekable();
    while let Some(first) = edits.next() {
        let (mut range, mut group) = (first.old.clone(), vec![first]);
        // Two insertions at one place overlap, since nothing says which comes first.
        while let Some(edit) = edits.next_if(|edit| edit.old.start < range.end || edit.old == range) {
            range.end = range.end.max(edit.old.end);
            group.push(edit);
        }
        let old = base[range.clone()].concat();
        let [mine, theirs] = [true, false].map(|is_mine| version(&base, &range, &group, is_mine));
        let agreed = if theirs == old || theirs == mine {
            Some(mine.clone())
        } else if mine == old {
            Some(theirs.clone())
        } else {
            settle([&old, &mine, &theirs])
        };
        let unchanged = base[done..range.start].concat();
        result.favouring_mine.extend([unchanged.as_str(), agreed.as_deref().unwrap_or(&mine)]);
        result.favouring_theirs.extend([unchanged.as_str(), agreed.as_deref().unwrap_or(&theirs)]);
        done = range.end;
    }
    result.favouring_mine.extend(base[done..].iter().copied());
    result.favouring_theirs.extend(base[done..].iter().copied());
    result
}

fn edits(base: &[&str], edited: &[&str], is_mine: bool) -> Vec<Edit> {
    let changes = capture_diff_slices_deadline(Algorithm::Myers, base, edited, Some(Instant::now() + LONGEST_DIFF));
    let changes = changes.into_iter().filter(|change| change.tag() != DiffTag::Equal);
    let parts = changes.flat_map(|change| one_by_one(change.old_range(), change.new_range()));
    parts.map(|(old, new)| Edit { is_mine, old, new: edited[new].concat() }).collect()
}

/// Where as many lines come as go, each is an edit of its own, so that an overlap on one spares its neighbours.
fn one_by_one(old: Range<usize>, new: Range<usize>) -> Vec<(Range<usize>, Range<usize>)> {
    if old.len() != new.len() {
        return vec![(old, new)];
    }
    old.zip(new).map(|(old, new)| (old..old + 1, new..new + 1)).collect()
}

/// That part of the base, with one side's edits.
fn version(base: &[&str], range: &Range<usize>, edits: &[Edit], is_mine: bool) -> String {
    let (mut text, mut done) = (String::new(), range.start);
    for edit in edits.iter().filter(|edit| edit.is_mine == is_mine) {
        text.extend(base[done..edit.old.start].iter().copied());
        text.push_str(&edit.new);
        done = edit.old.end;
    }
    text + &base[done..range.end].concat()
}

/// For lines that both sides have changed, and that neither has added to or removed.
fn by_words(texts: [&str; 3]) -> Option<String> {
    let [base, mine, theirs] = texts.map(|text| text.lines().count());
    let merged = (base == mine && base == theirs).then(|| merged(texts, words, |_| None))?;
    (merged.favouring_mine == merged.favouring_theirs).then_some(merged.favouring_mine)
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// A number or a dotted name is one word, so that no merge makes up a third.
fn words(text: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    let pieces = text.split_inclusive(|character| !is_in_word(character));
    let split = pieces.flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.find(|c| !is_in_word(c)).unwrap_or(0))));
    split.filter(|word| !word.is_empty()).collect()
}
