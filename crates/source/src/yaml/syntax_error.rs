//! The parser's errors in an author's words, with advice for the usual mistakes.

use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};

use super::limits;
use crate::{Diagnostic, Position, Span};

const NO_BREAK_SPACE: char = '\u{a0}';

pub(super) fn explain(error: &Error, document: &Span) -> Diagnostic {
    let file = document.file();
    let (line, column) = error.location().map_or((1, 1), |at| (at.line() as usize, at.column() as usize));
    let line = file.position(document.start).line + line.saturating_sub(1);
    let offset = file.offset(Position { line, column });
    let here = file.span(offset..offset + 1);

    if let Error::DuplicateMappingKey { key, .. } = error.original_error() {
        let key = key.as_deref().unwrap_or_default();
        let span = file.span(offset..file.line_range(line).end).narrow(key, 0..key.len());
        return Diagnostic::error("duplicate_key", span, format!("`{key}` is given twice"))
            .help("remove one of the two, or rename it");
    }
    let reason = UserMessageFormatter.format_message(error.original_error());
    if let Some((message, help)) = limits::passed(error) {
        return Diagnostic::error("yaml_too_large", here, message).help(help);
    }
    // The parser takes a line with such a space for text, and stops on the next one.
    let (above, line) = (file.span(file.line_range(line.saturating_sub(1))), file.span(file.line_range(line)));
    let pasted = || code_fence(&line).or_else(|| no_break_space(&above)).or_else(|| no_break_space(&line));
    pasted().or_else(|| unquoted_value(&line, offset)).unwrap_or_else(|| {
        let tabbed = line.text().trim_start_matches(' ').starts_with('\t');
        let help = if tabbed {
            "indent with spaces: YAML allows no tab there"
        } else {
            "check the indentation, the quotes and the brackets here and on the line above"
        };
        Diagnostic::error("yaml_syntax", here, format!("this is not valid YAML: {reason}")).help(help)
    })
}

/// What is left around a text that was copied from a chat or a Markdown page.
pub(crate) fn code_fence(line: &Span) -> Option<Diagnostic> {
    let help = "remove this line, and the one that closes the block";
    let fence = || Diagnostic::error("code_fence", line.clone(), "this is a Markdown code fence, not part of the file");
    line.text().starts_with("```").then(|| fence().help(help))
}

/// Text copied from a web page has them for indentation, or after a key's colon or an item's dash.
pub(super) fn no_break_space(line: &Span) -> Option<Diagnostic> {
    let text = line.text();
    let indentation = text.len() - text.trim_start_matches([' ', '-', NO_BREAK_SPACE]).len();
    let key = text.split(": ").next()?;
    let start =
        text[..indentation].find(NO_BREAK_SPACE).or_else(|| Some(key.find(&format!(":{NO_BREAK_SPACE}"))? + 1))?;
    let spaces = &text[start..text.len() - text[start..].trim_start_matches([' ', NO_BREAK_SPACE]).len()];
    let span = line.file().span(line.start + start..line.start + start + spaces.len());
    let problem =
        Diagnostic::error("no_break_space", span.clone(), "this is a no-break space, which YAML takes for text");
    Some(problem.help("type a plain space").fix("Use plain spaces", &span, spaces.replace(NO_BREAK_SPACE, " ")))
}

/// `description: Use it when: …` and `when: !done && total`, where the parser stops inside a value that needs quotes.
fn unquoted_value(line: &Span, stopped_at: usize) -> Option<Diagnostic> {
    let (key, rest) = line.text().split_once(": ")?;
    let start = line.end - rest.trim_start().len();
    let value = rest.split(" #").next()?.trim();
    if stopped_at < start || key.contains(['{', '[', '"', '\'']) || value.starts_with(['{', '[', '"', '\'']) {
        return None;
    }
    let cause = if value.starts_with(['!', '@', '`', '%']) {
        format!("starts with `{}`", &value[..1])
    } else if value.contains(": ") || value.ends_with(':') {
        "holds a colon".to_owned()
    } else {
        return None;
    };
    let span = line.file().span(start..start + value.len());
    let message = format!("the value of `{}` {cause}, so it needs quotes", key.trim_start_matches([' ', '-']));
    let quoted = serde_json::Value::from(value).to_string();
    Some(Diagnostic::error("unquoted_value", span.clone(), message).help("put the whole value in double quotes").fix(
        "Quote the value",
        &span,
        quoted,
    ))
}
