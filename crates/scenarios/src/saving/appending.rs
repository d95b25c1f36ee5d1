//! Adding a scenario at the end of a file, whose every other byte stays.

use std::path::Path;
use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_project::editing::refusal;
use greenroom_source::yaml::{self, Node};
use greenroom_source::{Location, SourceFile};

/// The file's new text, and the place of the scenario's name in it.
pub(super) fn append(root: &Path, file: &Arc<SourceFile>, scenario: &str) -> Result<(String, Location), ActionError> {
    let before = yaml::parse(file).map_err(|broken| refusal(&broken))?;
    let mut text = file.text().to_owned();
    if before.as_list().is_some_and(<[Node]>::is_empty) {
        let start = before.span.range().start;
        text.replace_range(start..start + text[start..].find(']').map_or(0, |end| end + 1), "");
    }
    let ending = file.line_ending();
    let is_blank = text.trim_start_matches('\u{feff}').trim().is_empty();
    while !is_blank && !text.ends_with(&ending.repeat(2)) {
        text.push_str(ending);
    }
    let indent = indent_of(file.text());
    text.extend(scenario.lines().map(|line| format!("{indent}{line}{ending}")));

    let earlier = before.as_list().map_or(0, <[Node]>::len);
    let after = yaml::parse(&SourceFile::new(root, file.path(), text.as_str())).ok();
    let added = after.as_ref().and_then(|after| after.as_list()?.get(earlier)?.get("name"));
    let location = added.map(|name| name.span.location()).ok_or_else(|| {
        let message = format!("{} is left as it is: write it as a list whose items each start with `- `", file.name());
        ActionError::new("not_written", message)
    })?;
    Ok((text, location))
}

fn indent_of(text: &str) -> &str {
    let first_item = text.lines().find(|line| line.split_whitespace().next() == Some("-"));
    first_item.map_or("", |line| &line[..line.len() - line.trim_start().len()])
}
