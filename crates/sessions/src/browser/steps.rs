//! The seven steps. Each first moves to its node, which leaves the other open lines, and then acts.

use std::sync::Arc;

use greenroom_application::{Form, Widget};
use greenroom_backend::{Author, Locate, NoteKind, Question, QuestionKind, RowKind};
use greenroom_source::{Location, Spanned};
use serde_json::Value as Json;

use super::chains::chain_task;
use super::nodes::Node;
use super::task::{Hook, Scope, Task};
use super::values::Credit;
use super::{Browser, Result};
use crate::outcome::{FormStatus, Stop};
use crate::path::NodePath;
use crate::step::{Assignment, Step, StepValue};

impl<'s> Browser<'s> {
    pub(super) fn begin_step(&mut self, index: usize) -> Result {
        let Some(step) = self.plan.steps.get(index) else { return Ok(()) };
        let row = self.session.log.begin(None, RowKind::Step, step.value.to_string(), Some(step.span.location()));
        self.session.log.edit(row, |row| row.detail = Some(format!("step {}", index + 1)));
        self.session.requests = 0;
        self.under(row).then([Task::Step(index + 1)]);

        let root = NodePath::default();
        let act = |node: &Node| Task::Act { step: index, node: node.path.clone(), row };
        let tasks = match &step.value {
            Step::Set(assignments) => self.assignments(assignments)?,
            Step::Add { collection, .. } => {
                let owner = self.node(&collection.node)?;
                vec![Task::enter(&owner.path, row), act(&owner)]
            }
            Step::Click { at, button } => {
                let node = self.node(at.as_deref().unwrap_or(&root))?;
                let with_popup = !node.form.button(button).is_empty();
                vec![Task::Enter { node: node.path.clone(), with_popup, row }, act(&node)]
            }
            Step::Run { at, .. } => {
                let node = self.node(at.as_deref().unwrap_or(&root))?;
                vec![Task::enter(&node.path, row), act(&node)]
            }
            Step::Remove(line) => {
                let (line, owner) = self.line_and_owner(line)?;
                self.session.lines.abandon(&line.path);
                vec![Task::enter(&owner, row), act(&line)]
            }
            Step::Commit(line) => {
                let (line, owner) = self.line_and_owner(line)?;
                if !self.session.lines.is_open(&line.path) {
                    self.note(NoteKind::Event, format!("`{}` is not open, so there is nothing to leave.", line.path));
                }
                vec![Task::enter(&owner, row)]
            }
            Step::Save => vec![
                Task::enter(&root, row),
                Task::Validate { node: root.clone(), row },
                Task::hook(&root, Hook::Save, row),
                Task::Save { only_if_dirty: false, row },
                Task::hook(&root, Hook::Load, row),
            ],
        };
        self.then(tasks);
        Ok(())
    }

    pub(super) fn act(&mut self, index: usize, node: &NodePath) -> Result {
        let node = self.node(node)?;
        match self.step(index) {
            Some(Step::Add { collection, .. }) => self.add_line(index, &node, &collection.field),
            Some(Step::Click { button, .. }) => self.click(&node, button),
            Some(Step::Run { chain, .. }) => self.run(&node, chain),
            Some(Step::Remove(_)) => self.delete(&node),
            _ => Ok(()),
        }
    }

    fn step(&self, index: usize) -> Option<&'s Step> {
        self.plan.steps.get(index).map(|step| &step.value)
    }

    fn line_and_owner(&mut self, path: &NodePath) -> Result<(Node, NodePath)> {
        let line = self.node(path)?;
        let (owner, _) =
            line.path.split_last().ok_or_else(|| Stop::refused("This step takes a line, not the record."))?;
        Ok((line, owner))
    }

    /// Every value of a `set` is computed before any is written, and before the step leaves a line.
    fn assignments(&mut self, assignments: &[Assignment]) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        for Assignment { target, value } in assignments {
            let (node, value) = match &value.value {
                StepValue::Literal(literal) => (target.node.clone(), literal.clone()),
                StepValue::Eval(_) => {
                    let node = self.node(&target.node)?;
                    (node.path.clone(), self.step_value(&node, &target.field, value)?)
                }
            };
            tasks.push(Task::enter(&node, self.row));
            let (field, location) = (target.field.clone(), target.span.location());
            tasks.push(Task::Assign { node, field, value, row: self.row, location });
        }
        Ok(tasks)
    }

    fn step_value(&mut self, node: &Node, field: &str, value: &Spanned<StepValue>) -> Result<Json> {
        let script = match &value.value {
            StepValue::Literal(literal) => return Ok(literal.clone()),
            StepValue::Eval(script) => script,
        };
        let context = self.context(node, &crate::Record::new())?;
        self.backend.evaluate(context, &self.session.inputs, script, field).at(&value.span).map_err(|fault| {
            let stop = Stop::from(fault);
            Stop {
                message: format!("The value for `{}` cannot be computed: {}", node.path.field(field), stop.message),
                ..stop
            }
        })
    }

    pub(super) fn assign(&mut self, node: &NodePath, field: &str, value: Json, location: Location) -> Result {
        let node = self.node(node)?;
        let step = self.row;
        if let Some(on_new) = self.start_editor(&node, field)? {
            self.then([on_new, Task::Assign { node: node.path, field: field.to_owned(), value, row: step, location }]);
            return Ok(());
        }
        self.begin(RowKind::Edit, node.path.field(field), Some(location));
        self.warn_of_field(&node, field)?;
        self.type_in(&node, field, value, &Credit { row: self.row, by: Author::Step, location: None })?;
        self.session.set_by_user.push((node.path.clone(), field.to_owned()));
        self.bind(&node, true)?;
        self.then([Task::OnChange { node: node.path, field: field.to_owned(), row: step }]);
        Ok(())
    }

    /// A seed is computed after the line's onNew, and fires no onChange.
    pub(super) fn seed_line(&mut self, index: usize, line: &NodePath) -> Result {
        let Some(Step::Add { seed, collection }) = self.step(index) else { return Ok(()) };
        if seed.is_empty() {
            return Ok(());
        }
        let line = self.node(line)?;
        self.begin(RowKind::Edit, format!("seed {}", line.path), Some(collection.span.location()));
        let values = seed.iter().map(|seed| self.step_value(&line, &seed.field, &seed.value));
        let values = values.collect::<Result<Vec<_>>>()?;
        for (seed, value) in seed.iter().zip(values) {
            let credit = Credit { row: self.row, by: Author::Step, location: Some(seed.field.span.location()) };
            self.warn_of_field(&line, &seed.field)?;
            self.type_in(&line, &seed.field, value, &credit)?;
            if line.field(&seed.field)?.widgets.iter().any(|widget| widget.on_change.is_some()) {
                self.note(
                    NoteKind::PassedOver,
                    format!("The onChange of `{}` does not run for a seed.", seed.field.value),
                );
            }
        }
        Ok(())
    }

    fn click(&mut self, node: &Node, name: &str) -> Result {
        let variants = self.buttons(node, name)?;
        let form = &node.form.name;
        let button = self.usable_widget(node, name, &variants)?.ok_or_else(|| match variants.len() {
            0 => Stop::refused(format!("{form} has no button `{name}`.")),
            _ => Stop::refused(format!("The button `{name}` is not on {form} here, since its `if` is false.")),
        })?;
        self.warn_of_button(node, name, button)?;
        match &button.on_click {
            Some(chain) => {
                let scope = Scope::new(&node.path, self.row).with("_source", name).with("_signal", name);
                self.then([chain_task(scope, format!("onClick of {}", node.path.field(name)), chain)?]);
            }
            None => self.note(NoteKind::PassedOver, format!("`{name}` has no onClick.")),
        }
        if let Some(prompt) = button.prompt() {
            let question = Question {
                kind: QuestionKind::Prompt,
                source: name.to_owned(),
                message: Some(prompt.to_owned()),
                displayed: self.backend.translate(prompt),
                title: None,
                confirm_title: None,
                cancel_title: None,
            };
            let refusal = vec![Task::Stop { stop: Stop::new(FormStatus::Cancelled, prompt), row: self.row }];
            self.then([Task::Ask { question, refusal, row: self.row, location: Some(button.origin.span.location()) }]);
        }
        Ok(())
    }

    /// A line's buttons are those of its form, or else those of its row in the grid.
    fn buttons(&mut self, node: &Node, name: &str) -> Result<Vec<Arc<Widget>>> {
        match node.form.button(name) {
            [] => Ok(self.grid_of(node)?.map(|grid| grid.button(name).to_vec()).unwrap_or_default()),
            own => Ok(own.to_vec()),
        }
    }

    fn grid_of(&mut self, node: &Node) -> Result<Option<Arc<Form>>> {
        let Some((owner, segment)) = node.path.split_last() else { return Ok(None) };
        let owner = self.node(&owner)?;
        let field = owner.field(&segment.collection)?;
        let widget = self.widget(&field.name, &field.widgets)?;
        Ok(self.application().grid(&owner.form, field, widget))
    }

    fn run(&mut self, node: &Node, name: &str) -> Result {
        let grid = self.grid_of(node)?;
        let chain = node.form.declared_chain(name).or_else(|| grid.as_ref()?.declared_chain(name));
        let chain = chain.ok_or_else(|| Stop::refused(format!("{} declares no chain `{name}`.", node.form.name)))?;
        self.then([chain_task(Scope::new(&node.path, self.row), name.to_owned(), chain)?]);
        Ok(())
    }
}
