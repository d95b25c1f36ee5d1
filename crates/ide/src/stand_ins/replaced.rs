//! The code that a stand-in replaces, where the checkout has it.

use std::ops::Range;
use std::sync::LazyLock;

use greenroom_application::ActionKind;
use greenroom_project::Snapshot;
use greenroom_source::{Location, SourceFile};
use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

/// Comments and literals, in which braces and names do not count.
static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#).expect("the pattern is valid")
});

#[derive(Serialize, TS)]
pub struct ReplacedCode {
    pub location: Location,
    pub text: String,
}

/// Every overload of `pkg.Class:method`. For an interface, those of its `Impl` class.
pub(super) fn java_methods(snapshot: &Snapshot, key: &str) -> Vec<ReplacedCode> {
    let Some((class, method)) = key.split_once(':') else { return Vec::new() };
    let classes = [class.to_owned(), format!("{class}Impl")];
    let paths = classes
        .iter()
        .flat_map(|class| snapshot.application.modules().iter().filter_map(|module| module.java_file(class)));
    let mut found = Vec::new();
    for file in paths.filter_map(|path| SourceFile::read(&snapshot.root, &path).ok()) {
        for range in methods(file.text(), method) {
            found.push(ReplacedCode {
                text: dedented(&file.text()[range.clone()]),
                location: file.span(range).location(),
            });
        }
    }
    found
}

/// The Java body or the SQL formula of `Model.field`.
pub(super) fn field_body(snapshot: &Snapshot, key: &str) -> Option<ReplacedCode> {
    let (model, field) = key.rsplit_once('.')?;
    let field = snapshot.application.model(model)?.field(field)?;
    let text = field.computed.as_ref().map(|body| &body.text).or(field.formula.as_ref())?;
    Some(ReplacedCode { location: field.origin.span.location(), text: dedented(text) })
}

pub(super) fn action_script(snapshot: &Snapshot, name: &str) -> Option<ReplacedCode> {
    let ActionKind::Script(script) = &snapshot.application.action(name)?.kind else { return None };
    Some(ReplacedCode { location: script.code.span.location(), text: dedented(&script.code.text) })
}

/// From the start of each declaration's line to its closing brace.
fn methods(source: &str, name: &str) -> Vec<Range<usize>> {
    let code = NOT_CODE.replace_all(source, |found: &regex::Captures| " ".repeat(found[0].len()));
    let declaration = format!(r"[\w>\]]\s+({})\s*\([^;{{}}]*\)[\w\s,.]*\{{", regex::escape(name));
    let Ok(declaration) = Regex::new(&declaration) else { return Vec::new() };
    let extent = |found: regex::Captures| {
        let start = source[..found.get(1)?.start()].rfind('\n').map_or(0, |newline| newline + 1);
        let body = found.get(0)?.end();
        let mut depth = 1;
        let closing = code[body..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        Some(start..body + closing? + 1)
    };
    declaration.captures_iter(&code).filter_map(extent).collect()
}

fn dedented(text: &str) -> String {
    let text = text.trim_start_matches(['\r', '\n']).trim_end();
    let margin = &text[..text.len() - text.trim_start().len()];
    text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
