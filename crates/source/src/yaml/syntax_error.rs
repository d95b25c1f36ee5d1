//! The parser's errors in an author's words, with a way out for the usual slips.

use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};

use crate::{Diagnostic, Position, Span};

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
    if error.budget_breach().is_some() || matches!(error.original_error(), Error::AliasReplayLimitExceeded { .. }) {
        return Diagnostic::error("yaml_too_large", here, format!("this YAML is past a limit: {reason}"))
            .help("nest it less deeply, use fewer aliases, or split the file");
    }
    let line = file.span(file.line_range(line));
    unquoted_value(&line, offset).unwrap_or_else(|| {
        let tabbed = line.text().trim_start_matches(' ').starts_with('\t');
        let help = if tabbed {
            "indent with spaces: YAML allows no tab there"
        } else {
            "check the indentation, the quotes and the brackets here and on the line above"
        };
        Diagnostic::error("yaml_syntax", here, format!("this is not valid YAML: {reason}")).help(help)
    })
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
