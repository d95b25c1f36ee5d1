//! `task.yaml`, which makes a skill one that chooses lines.

use std::sync::Arc;

use greenroom_source::yaml::{self, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};

use super::{Call, flag, required_text};

#[derive(Clone, Debug)]
pub(crate) struct SelectingSkill {
    pub(crate) kind: Spanned<String>,
    pub(crate) quantities: bool,
    /// Where there are none, its kind's calls run instead.
    pub(crate) calls: Vec<Call>,
    /// An error keeps it from choosing.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl SelectingSkill {
    /// A file that cannot be parsed still gives a skill, so that the playbooks which use it can say why they do not open.
    pub(crate) fn read(file: &Arc<SourceFile>) -> Self {
        let mut skill = Self {
            kind: Spanned::new(String::new(), file.start()),
            quantities: false,
            calls: Vec::new(),
            diagnostics: Vec::new(),
        };
        let mut reader = Reader::new();
        let root = yaml::parse(file).map_err(|problem| reader.report(problem)).ok();
        if let Some(fields) =
            root.as_ref().and_then(|root| reader.fields(root, "a task file", &["kind", "quantities", "submit"]))
        {
            skill.kind = required_text(&mut reader, &fields, "kind").unwrap_or(skill.kind);
            skill.quantities = flag(&mut reader, &fields, "quantities");
            skill.calls = Call::read_all(&mut reader, &fields, false);
        }
        Self { diagnostics: reader.finish(), ..skill }
    }
}
