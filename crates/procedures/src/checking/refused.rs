//! A file that is refused for its structure is still checked against the forms, so that one mistake hides no other.

use std::sync::Arc;

use greenroom_application::Application;
use greenroom_runtime::StandIns;
use greenroom_source::{Diagnostic, SourceFile};

use super::check;
use crate::reading::{self, Draft};

/// What is found across several parts of a procedure, and so may be due to the part that could not be read.
const ACROSS_PARTS: [&str; 10] = [
    "unknown_line",
    "limit_without_guard",
    "guard_not_enough",
    "unreachable_interaction",
    "unknown_question",
    "unmatched_interaction",
    "never_saves",
    "ignored_x_bind",
    "ignored_required_if",
    "seed_skips_on_change",
];

/// What [`check`] finds in the readable parts of a file that [`read`](crate::read) refuses.
pub fn check_refused(file: &Arc<SourceFile>, application: &Application, stand_ins: &StandIns) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for Draft { procedure, has_gaps, lost_inputs } in reading::drafts(file).0 {
        let is_due_to_a_gap = |problem: &Diagnostic| match problem.code {
            "unknown_input" | "bad_line_input" => {
                lost_inputs.iter().any(|name| name == problem.span.text().trim_start_matches('@'))
            }
            code => has_gaps && ACROSS_PARTS.contains(&code),
        };
        let problems = check(&procedure, application, stand_ins).diagnostics;
        found.extend(problems.into_iter().filter(|problem| !is_due_to_a_gap(problem)));
    }
    found
}
