//! What a session is given: the form and its steps, which are never stored, and how it starts, which is.

use greenroom_backend::{Inputs, Skips};
use greenroom_source::Spanned;

use crate::Record;
use crate::step::Step;

/// The caller gives the same plan at every move. A stored session holds positions in it, and nothing of it.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The action-view that gives the model, the form and its context.
    pub action: &'a Spanned<String>,
    pub guard: Option<&'a Spanned<String>>,
    pub steps: &'a [Spanned<Step>],
}

#[derive(Clone, Debug, Default)]
pub struct Start {
    /// `None` starts a new record.
    pub id: Option<i64>,
    /// Every declared input, an omitted one as `Input::Null`.
    pub inputs: Inputs,
    /// The unsaved edits of an open form, written after the load hooks without any onChange. A collection lists all
    /// its lines: `{id}` with whatever was edited, or a new line without an id.
    pub seed: Option<Record>,
    /// As `seed`, for what the open form's own actions wrote, which no field rule restricts.
    pub computed: Option<Record>,
    pub skips: Skips,
}
