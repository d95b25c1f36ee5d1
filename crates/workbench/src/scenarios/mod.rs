use crate::Action;

pub(crate) fn declare() -> Vec<Action> {
    Vec::new()
}

pub(crate) fn diagnostics(_: &crate::Snapshot) -> Vec<greenroom_source::Diagnostic> {
    Vec::new()
}
