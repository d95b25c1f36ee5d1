use crate::Action;

pub(crate) fn declare() -> Vec<Action> {
    Vec::new()
}
