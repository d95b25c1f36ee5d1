//! Reading `stand-ins.yaml`.

use std::sync::Arc;

use greenroom_script::{Dialect, Script};
use greenroom_source::yaml::{self, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};

use super::{Body, Entry, Section, StandInKey, StandIns};

impl StandIns {
    pub fn read(file: &Arc<SourceFile>) -> (StandIns, Vec<Diagnostic>) {
        StandIns::default().overlaid(file)
    }

    /// What is wrong with a script that is not in the file yet.
    pub fn check_script(script: &Spanned<String>) -> Option<Diagnostic> {
        read_body(script).err()
    }

    pub(super) fn overlaid(mut self, file: &Arc<SourceFile>) -> (StandIns, Vec<Diagnostic>) {
        let root = match yaml::parse(file) {
            Ok(root) => root,
            Err(diagnostic) => return (StandIns { unreadable: true, ..self }, vec![diagnostic]),
        };
        let mut reader = Reader::new();
        let sections = reader.fields(&root, "stand-ins.yaml", &Section::ALL.map(Section::as_str));
        for section in Section::ALL {
            let Some(node) = sections.and_then(|sections| sections.get(section.as_str())) else { continue };
            for entry in reader.map(node, &format!("`{section}`")).unwrap_or_default() {
                let key = read_key(&mut reader, section, &entry.key);
                Arc::make_mut(&mut self.entries).insert(key, read_entry(&mut reader, entry));
            }
        }
        (self, reader.finish())
    }
}

/// A key is accepted as the application writes the call: with its arguments, or with `__config__.` before it.
pub(super) fn plain_key(written: &str) -> &str {
    let key = written.split('(').next().unwrap_or_default().trim();
    key.strip_prefix("__config__.").unwrap_or(key)
}

fn read_key(reader: &mut Reader, section: Section, written: &Spanned<String>) -> StandInKey {
    let key = StandInKey { section, key: plain_key(written).to_owned() };
    if let Some(shape) = key.expected_shape() {
        let message = format!("`{}` cannot be the key of a stand-in under `{section}`", key.key);
        reader.report(Diagnostic::error("wrong_shape", written.span.clone(), message).help(format!("write {shape}")));
    }
    key
}

fn read_entry(reader: &mut Reader, entry: &yaml::Entry) -> Entry {
    let node = &entry.value;
    let text = Spanned::new(node.as_text().unwrap_or_default().to_owned(), node.span.clone());
    let body = if node.as_list().is_some() || node.as_map().is_some() {
        let help = "put the script on the lines below a `|`, so that YAML leaves it alone";
        reader.wrong_shape::<()>(node, "a stand-in", "a Groovy script or `skip`", help);
        Body::Broken("its entry is not a script".to_owned())
    } else {
        read_body(&text).unwrap_or_else(|diagnostic| {
            let broken =
                Body::Broken(format!("its script does not parse at {} ({})", diagnostic.span, diagnostic.message));
            reader.report(diagnostic);
            broken
        })
    };
    Entry { key_span: entry.key.span.clone(), text, body, is_default: false, yields_to_source: false }
}

fn read_body(text: &Spanned<String>) -> Result<Body, Diagnostic> {
    let code: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    match code.as_slice() {
        [] => return Ok(Body::Unfinished),
        [word] if word.eq_ignore_ascii_case("todo") => return Ok(Body::Unfinished),
        [word] if word.eq_ignore_ascii_case("skip") => return Ok(Body::Skip),
        _ => {}
    }
    Script::parse(Dialect::Groovy, text).map(Body::Script).map_err(|error| {
        let span = error.range.map_or_else(|| text.span.clone(), |range| place_in_block(text, range));
        Diagnostic::error("invalid_script", span, error.message).help("a stand-in is a Groovy script, `skip` or `todo`")
    })
}

/// A block's lines are indented in the file, so a place is found line by line.
pub(super) fn place_in_block(text: &Spanned<String>, range: std::ops::Range<usize>) -> greenroom_source::Span {
    let start = text.floor_char_boundary(range.start.min(text.trim_end().len()));
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let earlier = text[..line_start].matches(line).count();
    let Some((found, _)) = text.span.text().match_indices(line).nth(earlier).filter(|_| !line.is_empty()) else {
        return text.span.clone();
    };
    let in_file = |offset: usize| text.span.range().start + found + (offset - line_start).min(line.len());
    text.span.file().span(in_file(start)..in_file(range.end.max(start)))
}
