//! The requests that a form makes. Each is one request to a server, which keeps nothing of the form between two.

use greenroom_access::{Actor, Rights};
use greenroom_application::{Application, Expression, Model, ViewAction};
use greenroom_source::Spanned;
use jiff::ZonedDateTime;
use serde_json::Value as Json;

use crate::{Context, Failure, Fault, GuardOutcome, Inputs, Item, Log, OpenedForm, Record, Reply, Row, Saved, Search};

/// Requests are made with the user's rights. An agent's only decide what is shown of the result.
///
/// Where a method takes a log, the back end may add its own rows under `row`, and need not.
pub trait Backend {
    fn environment(&self) -> Environment<'_>;

    /// Evaluates an action-view as a menu does. None when the `if` of each of its forms is false.
    fn open_view(&self, view: &ViewAction, log: &mut Log, row: Row) -> Result<Option<OpenedForm>, Box<Fault>>;

    /// Runs as much of a chain as one request can. The last reply has the rest as `pending`.
    fn run_actions(&self, context: Context, items: &[Item], log: &mut Log, row: Row) -> Result<Vec<Reply>, Box<Fault>>;

    /// A record with its lines, and nothing hidden.
    fn fetch(&self, model: &Model, id: i64) -> Result<Record, Failure>;

    /// A record's id, name and code.
    fn fetch_reference(&self, model: &Model, id: i64) -> Result<Record, Failure>;

    /// A record without its lines, as far as the user may read it.
    fn fetch_readable(&self, model: &Model, id: i64) -> Option<Record>;

    fn defaults(&self, model: &Model) -> Result<Record, Failure>;

    fn save(&self, model: &Model, record: &Record) -> Result<Saved, Failure>;

    /// References to the records that the actor may read.
    fn search(&self, model: &Model, search: Search) -> Result<Vec<Record>, Failure>;

    /// A widget's `if`.
    fn test(&self, context: Context, condition: &Expression) -> Result<bool, Failure>;

    fn test_guard(&self, context: Context, inputs: &Inputs, guard: &Spanned<String>) -> Result<GuardOutcome, Failure>;

    /// A step's Groovy, as a value for that field of the context's model.
    fn evaluate(&self, context: Context, inputs: &Inputs, script: &str, field: &str) -> Result<Json, Failure>;

    /// A value as that field holds it.
    fn coerce(&self, model: &Model, field: &str, value: &Json) -> Result<Json, Failure>;

    /// Refuses what the user may not write, and keeps in `after` what is hidden from them in `before`.
    fn admit_edit(&self, model: &Model, keys: &[&str], before: &Json, after: &mut Json) -> Result<(), Failure>;

    fn reader(&self) -> Box<dyn Reader + '_>;

    /// A title or a prompt in the user's language.
    fn translate(&self, text: &str) -> String {
        text.to_owned()
    }

    /// Records under `row` what the requests since the last call wrote, relied on and left out.
    fn report(&self, log: &mut Log, row: Row);
}

/// Who works on the form, in which application, and when.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub application: &'a Application,
    pub actor: &'a Actor,
    pub now: &'a ZonedDateTime,
}

impl<'a> Environment<'a> {
    pub fn rights(&self) -> Rights<'a> {
        self.actor.rights(self.application)
    }

    /// The group that chooses among views.
    pub fn group(&self) -> Option<&'a str> {
        self.actor.user.group.as_deref()
    }
}

/// Cuts values down to what the actor may read, with their agent and its policies.
pub trait Reader {
    fn hide(&self, model: &Model, record: &mut Record);

    /// For the values at a path from `root`. Each step is a field, with the id of one of its lines.
    fn hide_at(
        &self,
        model: &Model,
        root: &Record,
        path: &[(&str, Option<i64>)],
        values: &mut [&mut Json],
    ) -> Visibility;

    /// For a map that belongs to no model.
    fn hide_by_name(&self, record: &mut Record);

    /// A stored record's id, name and code.
    fn reference(&self, model: &Model, id: i64) -> Option<Record>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Shown,
    /// A field that may be named, without its value.
    Hidden,
    /// Part of a record whose very existence is hidden.
    Absent,
}
