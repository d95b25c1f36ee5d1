//! Text for a person. Whatever comes from a file or a record goes through [`text`] or [`clean`].

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use comfy_table::{Table, presets};
use greenroom_source::{Diagnostic, Location, Position, Problem, SourceFile, read_bytes};
use serde::Serialize;
use serde_json::Value;

/// The first failure to write the output.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Ends with one line break, and drops the colours where the output is no terminal.
pub fn write(text: &str) {
    if !text.is_empty() {
        note(writeln!(anstream::stdout().lock(), "{}", only_colours(text.trim_end())));
    }
}

/// Keeps a failed write for the exit status. A reader that closed the pipe, such as `head`, is not a failure.
pub fn note(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        LOST.get_or_init(|| error);
    }
}

pub fn lost() -> Option<&'static io::Error> {
    note(io::stdout().flush());
    LOST.get()
}

/// Cleans all but the escapes that set a colour, for text that a library quotes as it is.
fn only_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut cleaned = clean(pieces.next().unwrap_or_default());
    for piece in pieces {
        let end = piece.strip_prefix('[').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        cleaned.push(if end.is_some_and(|end| end.starts_with('m')) { '\x1b' } else { '\u{fffd}' });
        cleaned.push_str(&clean(piece));
    }
    cleaned
}

pub fn write_json(value: &impl Serialize) {
    let mut text = match serde_json::to_value(value) {
        Ok(json) => format!("{json:#}\n"),
        Err(error) => return note(Err(error.into())),
    };
    // JSON lets a string hold the 8-bit controls as they are, and some terminals obey them.
    let is_raw = |c: char| c.is_control() && c != '\n';
    while let Some(control) = text.chars().find(|c| is_raw(*c)) {
        text = text.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    note(io::stdout().lock().write_all(text.as_bytes()));
}

/// Without the control characters by which text could drive a terminal, or have it show words backwards.
pub fn clean(text: &str) -> String {
    let drives = |c: char| (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202d}' | '\u{202e}');
    text.replace("\r\n", "\n").replace(drives, "\u{fffd}")
}

/// As JSON writes it, but a string or a variant's name has no quotes, and null is nothing.
pub fn text<T: Serialize + ?Sized>(value: &T) -> String {
    match serde_json::to_value(value).unwrap_or_default() {
        Value::Null => String::new(),
        Value::String(text) => clean(&text),
        other => clean(&other.to_string()),
    }
}

/// The entries of a list; none for anything else.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// "skills/orders/tests.yaml:12".
pub fn place(location: &Location) -> String {
    format!("{}:{}", clean(&location.file), location.line)
}

/// "1 error", "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Aligned columns. The cells must have no colours, which would count towards their width.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().for_each(|column| {
        column.set_padding((0, 2));
    });
    let laid_out = table.trim_fmt();
    let (header, rows) = laid_out.split_once('\n').unwrap_or((&laid_out, ""));
    format!("{}\n{rows}", dim(header))
}

/// Each with its line of source.
pub fn problems(root: &Path, list: &[Problem]) -> String {
    let mut files = HashMap::new();
    let render = |problem: Problem| {
        let place = problem.location;
        let bytes = || read_bytes(root, &root.join(&place.file)).unwrap_or_default();
        let read = || SourceFile::detached(&place.file, String::from_utf8_lossy(&bytes()));
        let file = files.entry(place.file.clone()).or_insert_with(read);
        let start = file.offset(Position { line: place.line, column: place.column });
        let end = file.offset(Position { line: place.end_line, column: place.end_column });
        let mut diagnostic = Diagnostic::new(problem.severity, "", file.span(start..end), problem.message);
        (diagnostic.label, diagnostic.help) = (problem.label, problem.help);
        diagnostic.render() + "\n\n"
    };
    list.iter().cloned().map(render).collect()
}

/// The errors that keep procedures from loading, and what the report therefore lacks. Nothing where there are none.
pub fn unloaded(root: &Path, errors: &[Problem], consequence: &str) -> String {
    match errors.len() {
        0 => String::new(),
        skills => {
            let notice = format!("The procedures of {} cannot be loaded, so {consequence}.", count(skills, "skill"));
            format!("\n\n{}{}", problems(root, errors), bad(&notice))
        }
    }
}

pub fn good(text: &str) -> String {
    paint(AnsiColor::Green.on_default().bold(), text)
}

pub fn bad(text: &str) -> String {
    paint(AnsiColor::Red.on_default().bold(), text)
}

pub fn warn(text: &str) -> String {
    paint(AnsiColor::Yellow.on_default().bold(), text)
}

pub fn bold(text: &str) -> String {
    paint(Style::new().bold(), text)
}

pub fn dim(text: &str) -> String {
    paint(Style::new().dimmed(), text)
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}
