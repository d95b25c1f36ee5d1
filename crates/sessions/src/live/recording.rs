//! What a user did on a live form, as the steps of a procedure.

use greenroom_backend::{OpenedView, Question, Write};
use greenroom_source::Spanned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::detached;
use crate::browser::Bound;
use crate::path::{FieldPath, LineRef, NodePath};
use crate::step::{Assignment, Step, StepValue};
use crate::{Session, Skips, tree};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    pub action: String,
    /// The form that the action-view chose, unless that is the model's default one.
    pub form: Option<String>,
    pub model: String,
    /// The record that it began on. None for a new one.
    pub id: Option<i64>,
    pub skips: Skips,
    pub steps: Vec<RecordedStep>,
    /// The questions of steps that were undone: a run would have ended there.
    pub refusals: Vec<GivenAnswer>,
    /// What the user did that no step can express.
    pub flags: Vec<String>,
    /// Nothing more can be recorded.
    pub is_over: bool,
    pub writes: Vec<Write>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecordedStep {
    /// Its values are literals.
    #[serde(with = "super::stored_step")]
    pub step: Step,
    /// The `x-bind` that gave the value of each assignment, where one did. A run evaluates none.
    pub binds: Vec<Option<String>>,
    /// Whether the user typed its last assignment.
    pub is_typed: bool,
    pub answers: Vec<GivenAnswer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GivenAnswer {
    pub question: Question,
    pub accepted: bool,
}

impl RecordedStep {
    /// The step in a line, with the value that the user typed. One that a binding gave may be hidden from them.
    pub(super) fn summary(&self) -> String {
        let Step::Set(assignments) = &self.step else { return self.step.to_string() };
        let is_own = self.is_typed && self.binds.last().is_none_or(Option::is_none);
        match assignments.last().map(|last| &last.value.value) {
            Some(StepValue::Literal(value)) if is_own => format!("{} = {}", self.step, brief(value)),
            _ => self.step.to_string(),
        }
    }
}

fn brief(value: &Json) -> String {
    match value {
        Json::Array(members) => format!("[{}]", members.iter().map(brief).collect::<Vec<_>>().join(", ")),
        _ => tree::id_of(value).map_or_else(|| value.to_string(), |id| format!("#{id}")),
    }
}

impl Recording {
    pub(super) fn of(session: &Session, action: &str, id: Option<i64>) -> Self {
        Self {
            action: action.to_owned(),
            form: session.form.clone(),
            model: session.model.clone(),
            id,
            skips: session.skips.clone(),
            steps: Vec::new(),
            refusals: Vec::new(),
            flags: Vec::new(),
            is_over: false,
            writes: Vec::new(),
        }
    }

    /// What `x-bind` wrote from a typed value is set with it, so that its onChange sees it. The rest follows the step.
    pub(super) fn note(&mut self, step: Option<Step>, bound: Vec<Bound>, answers: Vec<GivenAnswer>, is_undone: bool) {
        if is_undone {
            return self.refusals.extend(answers.into_iter().filter(|answer| !answer.accepted));
        }
        let (early, late): (Vec<_>, Vec<_>) = bound.into_iter().partition(|bound| bound.follows_typing);
        match step {
            Some(Step::Set(typed)) => {
                let (own, others): (Vec<_>, Vec<_>) =
                    early.into_iter().partition(|bound| typed.iter().any(|typed| typed.target.value == bound.target));
                let mut set: Vec<_> = others.into_iter().map(assignment).collect();
                set.extend(
                    own.into_iter().next_back().map(assignment).or(typed.into_iter().next().map(|typed| (typed, None))),
                );
                self.push_set(set, true, answers);
            }
            Some(step) => self.steps.push(RecordedStep { step, binds: Vec::new(), is_typed: false, answers }),
            None => {}
        }
        self.push_set(late.into_iter().map(assignment).collect(), false, Vec::new());
    }

    fn push_set(&mut self, set: Vec<(Assignment, Option<String>)>, is_typed: bool, answers: Vec<GivenAnswer>) {
        let is_last =
            |index: usize| set[index + 1..].iter().all(|(later, _)| later.target.value != set[index].0.target.value);
        let (assignments, binds): (Vec<_>, _) =
            (0..set.len()).filter(|index| is_last(*index)).map(|index| set[index].clone()).unzip();
        if !assignments.is_empty() {
            self.steps.push(RecordedStep { step: Step::Set(assignments), binds, is_typed, answers });
        }
    }

    pub(super) fn flag_wizard(&mut self, view: &OpenedView) {
        let name = view.title.as_ref().or(view.name.as_ref()).unwrap_or(&view.action);
        self.flag(format!("No step can work inside the wizard “{name}”. A run opens it and leaves its work undone."));
    }

    pub(super) fn end(&mut self, why: &str) {
        self.is_over = true;
        self.flag(why.to_owned());
    }

    fn flag(&mut self, flag: String) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }
}

fn assignment(Bound { target, value, expression, .. }: Bound) -> (Assignment, Option<String>) {
    (Assignment { target: detached(target), value: detached(StepValue::Literal(value)) }, Some(expression))
}

impl Session {
    /// The step with each line named as another run would know it.
    pub(super) fn replayable(&self, step: &Step) -> Step {
        let node = |node: &Spanned<NodePath>| detached(self.replayable_path(node));
        let field = |path: &FieldPath| {
            detached(FieldPath { node: self.replayable_path(&path.node), field: path.field.clone() })
        };
        match step {
            Step::Set(assignments) => {
                let renamed = |it: &Assignment| Assignment { target: field(&it.target), value: it.value.clone() };
                Step::Set(assignments.iter().map(renamed).collect())
            }
            Step::Add { collection, seed } => Step::Add { collection: field(collection), seed: seed.clone() },
            Step::Click { at, button } => Step::Click { at: at.as_ref().map(node), button: button.clone() },
            Step::Run { at, chain } => Step::Run { at: at.as_ref().map(node), chain: chain.clone() },
            Step::Remove(line) => Step::Remove(node(line)),
            Step::Commit(line) => Step::Commit(node(line)),
            Step::Save => Step::Save,
        }
    }

    pub(super) fn replayable_bound(&self, bound: Bound) -> Bound {
        Bound { target: FieldPath { node: self.replayable_path(&bound.target.node), ..bound.target }, ..bound }
    }

    /// A line that the record began with keeps its id, and one that a step added its number. One that an action made
    /// has only its position.
    fn replayable_path(&self, path: &NodePath) -> NodePath {
        let path = self.lines.current_path(path);
        let mut named = path.clone();
        for (depth, segment) in named.segments.iter_mut().enumerate() {
            let [owner, line] = [depth, depth + 1].map(|end| NodePath { segments: path.segments[..end].to_vec() });
            let Some(id) = segment.line.id().filter(|_| tree::node(&self.loaded, &line).is_none()) else { continue };
            let position = || {
                let lines = tree::lines(tree::node(&self.record, &owner)?, &segment.collection);
                lines.iter().position(|line| tree::id_of(line) == Some(id)).map(LineRef::Position)
            };
            segment.line = self.lines.added_as(id).or_else(position).unwrap_or(LineRef::of(id));
        }
        named
    }
}
