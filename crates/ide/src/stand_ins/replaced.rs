//! The code that a stand-in replaces, where the checkout has it.

use std::ops::Range;

use greenroom_application::ActionKind;
use greenroom_java::syntax;
use greenroom_project::Snapshot;
use greenroom_source::{Location, SourceFile};
use serde::Serialize;
use ts_rs::TS;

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
    let classes = syntax::parse(source).map(|unit| unit.types).unwrap_or_default();
    let declared = classes.iter().flat_map(|class| &class.methods).filter(|it| *it.name == *name && it.body.is_some());
    let extent =
        |span: &Range<u32>| source[..span.start as usize].rfind('\n').map_or(0, |at| at + 1)..span.end as usize;
    declared.map(|method| extent(&method.span)).collect()
}

fn dedented(text: &str) -> String {
    let text = text.trim_start_matches(['\r', '\n']).trim_end();
    let margin = &text[..text.len() - text.trim_start().len()];
    text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
