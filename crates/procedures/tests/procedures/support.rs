//! Fixture files mark each problem on its line, as `# severity code text`, where the text is what its span covers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_application::{Application, Sources};
use greenroom_source::{Diagnostic, SourceFile};

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/procedures/fixtures")
}

pub fn fixture(name: &str) -> Arc<SourceFile> {
    SourceFile::read(&fixtures(), &fixtures().join(name)).expect(name)
}

#[track_caller]
pub fn assert_marked(file: &SourceFile, diagnostics: &[Diagnostic]) {
    let lines = file.text().lines().zip(1..);
    let marked: Vec<_> =
        lines.filter_map(|(line, number)| Some(format!("{number} {}", line.split_once(" # ")?.1))).collect();
    let describe = |found: &Diagnostic| {
        let severity = if found.is_error() { "error" } else { "warning" };
        format!("{} {severity} {} {}", found.span.location().line, found.code, found.span.text())
    };
    let found: Vec<_> = diagnostics.iter().map(describe).collect();
    let missing: Vec<_> = marked.iter().filter(|mark| !found.contains(mark)).collect();
    let unmarked: Vec<_> = found.iter().filter(|found| !marked.contains(found)).collect();
    assert!(missing.is_empty() && unmarked.is_empty(), "missing: {missing:#?}\nunmarked: {unmarked:#?}");
    assert_eq!(found.len(), marked.len(), "a problem is reported twice: {found:#?}");
    assert!(diagnostics.iter().all(|found| found.help.is_some() && found.label.is_some()));
}

pub fn load(folder: PathBuf) -> Application {
    Application::load(&Sources { root: folder.clone(), folders: vec![folder], modules: Vec::new() })
}
