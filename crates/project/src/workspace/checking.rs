//! Every problem of a snapshot, or of a file as it would be once saved.

use std::path::Path;

use greenroom_source::{Diagnostic, Severity};

use super::Change;
use crate::{Snapshot, skills};

/// While users.yaml cannot be parsed, these would only bury its own error.
const ABOUT_USERS: [&str; 4] = ["unheld_role", "unknown_actor", "unknown_role", "unknown_user"];

impl Snapshot {
    /// By file, then by position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mut all = self.load_diagnostics.clone();
            all.extend(self.skills.iter().flat_map(|skill| skill.diagnostics(self)).cloned());
            let refused = self.skills.iter().filter(|skill| skill.procedures.is_empty());
            for file in refused.filter_map(|skill| skill.files.procedures.as_ref()) {
                all.extend(greenroom_procedures::check_refused(file, &self.application, &self.stand_ins));
            }
            all.extend(self.application.diagnostics().cloned());
            all.extend(greenroom_access::check(&self.users, &self.agents, &self.application));
            all.extend(self.stand_ins.check(&self.application));
            all.extend_from_slice(self.data.diagnostics());
            all.extend(skills::check_links(self));
            all.extend(self.station.diagnostics());
            all.extend(self.features.checks.iter().flat_map(|check| check(self)));
            all.retain(|diagnostic| !self.users.unreadable || !ABOUT_USERS.contains(&diagnostic.code));
            all.sort_by(|a, b| {
                (a.span.file().name(), a.span.range().start).cmp(&(b.span.file().name(), b.span.range().start))
            });
            all.dedup();
            all
        })
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn check_draft(&self, path: &Path, text: &str) -> Vec<Diagnostic> {
        // A file outside the root is named through `..`, and loaded under its real path.
        let real = path.parent().and_then(|folder| Some(dunce::canonicalize(folder).ok()?.join(path.file_name()?)));
        let climbs = path.components().any(|part| part == std::path::Component::ParentDir);
        let path = real.filter(|_| climbs).unwrap_or_else(|| path.to_owned());
        let drafted = self.after(Change::Drafts(&[(path.clone(), text.to_owned())]), None);
        drafted.diagnostics().iter().filter(|diagnostic| diagnostic.span.file().path() == path).cloned().collect()
    }
}
