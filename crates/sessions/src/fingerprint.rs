//! Telling whether a form still does what it did when a run was approved.

use std::sync::Arc;

use greenroom_application::{Application, Chain, Form, Widget};
use greenroom_backend::Environment;
use sha2::{Digest, Sha256};

use crate::path::NodePath;
use crate::plan::Plan;
use crate::step::Step;

/// A digest of the action-view, of the chains and prompts that the steps can start, of the actions that those reach,
/// and of the stand-ins. Moving a definition, or changing one that the steps never reach, leaves it as it is.
pub fn fingerprint(plan: Plan, environment: Environment, stand_ins: &str) -> String {
    let application = environment.application;
    let mut touched = Touched { application, chains: Vec::new(), hasher: Sha256::new() };
    touched.add(stand_ins);
    if let Some(action) = application.action(plan.action) {
        application.reach_action(action).actions.into_iter().for_each(|action| touched.add(action.definition()));
        let group = environment.group();
        if let Ok(first) = application.form_of(action, group) {
            let others = action.as_view().into_iter().flat_map(|view| view.forms().skip(1));
            let others = others.filter_map(|choice| application.form(choice.name.as_deref(), &first.model, group));
            for form in others.chain([Arc::clone(&first)]) {
                touched.form(&form);
                plan.steps.iter().for_each(|step| touched.step(&form, step));
            }
        }
    }
    let chains = std::mem::take(&mut touched.chains);
    application.reach(&chains).actions.into_iter().for_each(|action| touched.add(action.definition()));
    touched.hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Touched<'a> {
    application: &'a Application,
    chains: Vec<Chain>,
    hasher: Sha256,
}

impl Touched<'_> {
    fn add(&mut self, text: &str) {
        self.hasher.update(text);
        self.hasher.update([0]);
    }

    fn chain(&mut self, chain: Option<&Chain>) {
        self.add(chain.map_or("", |chain| &chain.text));
        self.chains.extend(chain.cloned());
    }

    fn form(&mut self, form: &Form) {
        self.add(&form.name);
        [&form.on_new, &form.on_load, &form.on_save].into_iter().for_each(|hook| self.chain(hook.as_ref()));
    }

    fn widgets(&mut self, widgets: &[Arc<Widget>]) {
        for widget in widgets {
            widget.conditions.iter().for_each(|condition| self.add(&condition.text));
            self.add(widget.prompt().unwrap_or_default());
            self.chain(widget.on_change.as_ref().or(widget.on_click.as_ref()));
            self.chain(widget.chain("onDelete").as_ref());
        }
    }

    /// The forms that may edit the lines of a collection, each variant's popup or row, and its grid.
    fn lines(&mut self, owners: &[Arc<Form>], collection: &str) -> Vec<Arc<Form>> {
        let mut forms: Vec<Arc<Form>> = Vec::new();
        for (owner, field) in owners.iter().filter_map(|owner| Some((owner, owner.field(collection)?))) {
            self.widgets(&field.widgets);
            for widget in field.widgets.iter().skip(1).map(|widget| Some(widget.as_ref())).chain([None]) {
                let found = [self.application.lines(owner, field, widget), self.application.grid(owner, field, widget)];
                for form in found.into_iter().flatten() {
                    if !forms.iter().any(|known| Arc::ptr_eq(known, &form)) {
                        forms.push(form);
                    }
                }
            }
        }
        forms.iter().for_each(|form| self.form(form));
        forms
    }

    fn node(&mut self, root: &Arc<Form>, path: Option<&NodePath>) -> Vec<Arc<Form>> {
        let segments = path.into_iter().flat_map(|path| &path.segments);
        segments.fold(vec![Arc::clone(root)], |owners, segment| self.lines(&owners, &segment.collection))
    }

    fn step(&mut self, root: &Arc<Form>, step: &Step) {
        match step {
            Step::Set(assignments) => {
                for target in assignments.iter().map(|assignment| &assignment.target) {
                    for form in self.node(root, Some(&target.node)) {
                        self.widgets(form.field(&target.field).map_or(&[], |field| &field.widgets));
                    }
                }
            }
            Step::Add { collection, .. } => {
                let owners = self.node(root, Some(&collection.node));
                self.lines(&owners, &collection.field);
            }
            Step::Click { at, button } => {
                self.node(root, at.as_deref()).iter().for_each(|form| self.widgets(form.button(button)));
            }
            Step::Run { at, chain } => {
                self.node(root, at.as_deref()).iter().for_each(|form| self.chain(form.declared_chain(chain)));
            }
            Step::Remove(line) | Step::Commit(line) => drop(self.node(root, Some(line))),
            Step::Save => {}
        }
    }
}
