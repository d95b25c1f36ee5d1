//! A Markdown file that opens with YAML between two `---` lines.

use std::sync::Arc;

use crate::yaml::{self, Node};
use crate::{Diagnostic, SourceFile, Span};

#[derive(Debug)]
pub struct FrontMatter {
    /// `None` where the file is all body.
    pub header: Option<Node>,
    pub body: Span,
}

pub fn front_matter(file: &Arc<SourceFile>) -> Result<FrontMatter, Diagnostic> {
    let (start, end) = (file.content_start(), file.text().len());
    let mut lines = file.text()[start..].split_inclusive('\n').scan(start, |offset, line| {
        *offset += line.len();
        Some((line.trim_end(), *offset - line.len()..*offset))
    });
    let Some(("---", opening)) = lines.find(|(line, _)| !line.is_empty()) else {
        return hidden_front_matter(file)
            .map_or_else(|| Ok(FrontMatter { header: None, body: file.span(start..end) }), Err);
    };
    let Some((_, closing)) = lines.find(|(line, _)| *line == "---") else {
        let dashes = file.span(opening.start..opening.start + 3);
        return Err(Diagnostic::error("unclosed_front_matter", dashes, "the front matter is never closed")
            .help("end it with a line that holds only `---`"));
    };
    let header = yaml::parse_range(file, opening.end..closing.start)?;
    Ok(FrontMatter { header: Some(header), body: file.span(closing.end..end) })
}

/// Read as all body, such a file would lose whatever its front matter forbids.
fn hidden_front_matter(file: &Arc<SourceFile>) -> Option<Diagnostic> {
    let text = file.text()[file.content_start()..].trim_start();
    let (first, start) = (text.lines().next()?, file.text().len() - text.len());
    if first.starts_with("---\r") {
        let message = "this file ends its lines with a lone carriage return";
        return Some(Diagnostic::error("line_endings", file.start(), message).help("save it with LF or CRLF endings"));
    }
    yaml::code_fence(&file.span(start..start + first.len()))
        .filter(|_| text.lines().nth(1).map(str::trim_end) == Some("---"))
}
