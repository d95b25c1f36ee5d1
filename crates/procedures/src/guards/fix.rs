//! Writes a missing clause into a procedure's `when`.

use std::ops::Range;

use greenroom_script::{Dialect, Operator, Script, Shape};
use greenroom_source::{Fix, SourceFile, yaml};
use serde_json::Value as Json;

use super::condition::Condition;
use crate::Procedure;

/// None where no edit changes the guard alone, as when a YAML anchor shares it.
pub(super) fn adding(procedure: &Procedure, clause: &Condition) -> Option<Fix> {
    let (file, action) = (procedure.span.file(), &procedure.action.span);
    let (title, guard, edits) = match (&procedure.when, procedure.guard_text()) {
        (Some(when), Some(text)) => {
            let guard = format!("{} && {}", as_conjunct(text), clause.as_conjunct());
            let start = when.span.range().start;
            let end = start + when.span.text().trim_end().len();
            // In a block scalar the text stands bare.
            let edits = [(start..end, Json::from(guard.as_str()).to_string()), (start..end, guard.clone())];
            (format!("Add {clause} to the guard"), guard, edits)
        }
        _ => {
            let (guard, after_action) = (clause.to_string(), action.range().end);
            let entry = format!("when: {}", Json::from(guard.as_str()));
            let line = file.line_range(action.location().end_line);
            let indent: String = file.text()[line.clone()].chars().take_while(|letter| *letter == ' ').collect();
            let in_block = (line.end..line.end, format!("{}{indent}{entry}", file.line_ending()));
            (format!("Add when: {guard}"), guard, [in_block, (after_action..after_action, format!(", {entry}"))])
        }
    };
    let parse = |text: &str| Some(yaml::parse(&SourceFile::detached(file.name(), text)).ok()?.to_json());
    let alone = own_lines(procedure).and_then(|lines| Some((parse(&file.text()[lines.clone()])?, lines)));
    let (mut expected, part) = alone.or_else(|| Some((parse(file.text())?, 0..file.text().len())))?;
    expected.get_mut(&procedure.name.value)?.as_object_mut()?.insert("when".to_owned(), guard.into());
    let reads_back = |(range, replacement): &(Range<usize>, String)| {
        let (before, after) = (file.text().get(part.start..range.start)?, file.text().get(range.end..part.end)?);
        let mut read = parse(&[before, replacement, after].concat())?;
        let when = read.get_mut(&procedure.name.value)?.get_mut("when")?;
        *when = when.as_str()?.trim().into();
        Some(read == expected)
    };
    let (range, replacement) = edits.into_iter().find(|edit| reads_back(edit) == Some(true))?;
    Some(Fix { title, location: file.span(range).location(), replacement })
}

/// Parsing a long file again for each of its fixes would take quadratic time. None where an anchor may share the lines.
fn own_lines(procedure: &Procedure) -> Option<Range<usize>> {
    let file = procedure.span.file();
    let (first, last) = (procedure.name.span.location().line, procedure.span.location().end_line);
    let lines = file.line_range(first).start..file.line_range(last).end;
    let has_anchor = file.text().get(lines.clone())?.replace("&&", "").contains('&');
    (!has_anchor).then_some(lines)
}

fn as_conjunct(guard: &str) -> String {
    let binds_loosely = Script::parse(Dialect::Groovy, guard).map_or(true, |script| {
        matches!(
            script.term().shape,
            Shape::Binary { operator: Operator::Or | Operator::Elvis, .. }
                | Shape::Conditional { .. }
                | Shape::Other(_)
        )
    });
    if binds_loosely { format!("({guard})") } else { guard.to_owned() }
}
