//! The editor's text has `\n` endings and no byte-order mark; a file keeps whatever it had.

use greenroom_source::SourceFile;
use similar::{Algorithm, DiffTag, capture_diff_slices};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn for_editor(stored: &str) -> String {
    stored.strip_prefix(BYTE_ORDER_MARK).unwrap_or(stored).replace("\r\n", "\n")
}

/// An unchanged line keeps its own ending, and any other takes that of the file's first line.
pub(super) fn for_disk(edited: &str, file: &SourceFile) -> String {
    let content = file.text().strip_prefix(BYTE_ORDER_MARK);
    let mut text = String::from(if content.is_some() { BYTE_ORDER_MARK } else { "" });
    let (before, after) = (for_editor(file.text()), for_editor(edited));
    let (stored, before, after) = (lines(content.unwrap_or(file.text())), lines(&before), lines(&after));
    for change in capture_diff_slices(Algorithm::Myers, &before, &after) {
        match change.tag() {
            DiffTag::Equal => text.push_str(&stored[change.old_range()].concat()),
            _ => text.push_str(&after[change.new_range()].concat().replace('\n', file.line_ending())),
        }
    }
    text
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}
