//! Starting a chain, and sending it to the server one request at a time.

use greenroom_application::{ATTRIBUTE_RULES, Chain, FormKind, Keyword, StepKind};
use greenroom_backend::{Item, NOWHERE, NoteKind, RowKind};
use greenroom_source::Location;

use super::editors::from_editor;
use super::task::{Hook, Scope, Task};
use super::{Browser, Result};
use crate::outcome::{FormStatus, Stop};
use crate::path::NodePath;

/// Well above what a real step makes. A chain that reloads or calls itself after a keyword has no other end.
const MAX_REQUESTS_IN_A_STEP: usize = 200;

pub(super) fn chain_task(scope: Scope, label: String, chain: &Chain) -> Result<Task> {
    let before_last = &chain.steps[..chain.steps.len().saturating_sub(1)];
    let misplaced =
        before_last.iter().find(|step| matches!(step.kind, StepKind::Keyword(Keyword::Close | Keyword::New)));
    if let Some(step) = misplaced {
        let message = format!("`{}` must come last in the chain `{}` ({}).", step.name, chain.text, step.span);
        return Err(Stop::new(FormStatus::Error, message));
    }
    Ok(Task::Chain { scope, label, items: Item::of_chain(chain), location: Some(chain.span.location()) })
}

impl Browser<'_> {
    pub(super) fn hook(&mut self, node: &NodePath, hook: Hook) -> Result {
        let node = self.node(node)?;
        let (form, application) = (&node.form, self.backend.environment().application);
        let has_rules = hook != Hook::Save
            && matches!(form.kind, FormKind::Form | FormKind::Generated)
            && !application.attribute_rules(&form.model, &form.name).is_empty();
        let with_rules = has_rules.then(|| {
            let rules = Chain::parse(ATTRIBUTE_RULES, NOWHERE.clone());
            match form.hook(hook.name()) {
                Some(own) => Chain { steps: [own.steps.clone(), rules.steps].concat(), ..own.clone() },
                None => Chain { span: form.origin.span.clone(), ..rules },
            }
        });
        let Some(chain) = with_rules.as_ref().or(form.hook(hook.name())) else { return Ok(()) };
        let is_load_hook = node.path.is_root() && hook != Hook::Save;
        if is_load_hook && self.session.skips.load_hooks {
            self.session.log.skip(self.row, &format!("{}:{}", node.form.name, hook.name()));
            return Ok(());
        }
        let label =
            if node.path.is_root() { hook.name().to_owned() } else { format!("{} of {}", hook.name(), node.path) };
        self.then([chain_task(Scope { is_load_hook, ..Scope::new(&node.path, self.row) }, label, chain)?]);
        Ok(())
    }

    pub(super) fn on_change(&mut self, node: &NodePath, name: &str) -> Result {
        let node = self.node(node)?;
        let field = node.field(name)?;
        if self.widget(name, &field.widgets)?.is_none() && !field.widgets.is_empty() {
            self.note(NoteKind::PassedOver, format!("`{name}` is not on the form here, so no onChange runs."));
        }
        // A form may also show the field where it is only read.
        let reacting: Vec<_> = field.widgets.iter().filter(|widget| widget.on_change.is_some()).cloned().collect();
        if let Some(chain) = self.usable_widget(&node, name, &reacting)?.and_then(|widget| widget.on_change.as_ref()) {
            let editor = self.edited_reference(&node.form, &field.name);
            let source = editor.map_or(field.name.as_str(), |holder| &field.name[holder.len() + 1..]);
            let scope = Scope::new(&node.path, self.row).with("_source", source);
            let scope = Scope { editor: editor.map(str::to_owned), ..scope };
            self.then([chain_task(scope, format!("onChange of {}", node.path.field(name)), chain)?]);
        }
        Ok(())
    }

    pub(super) fn start_chain(
        &mut self,
        scope: Scope,
        label: String,
        items: Vec<Item>,
        location: Option<Location>,
    ) -> Result {
        self.begin(RowKind::Chain, label, location);
        self.then([Task::Request { scope: Scope { row: self.row, ..scope }, items }, Task::ChainEnd]);
        Ok(())
    }

    pub(super) fn send(&mut self, scope: &Scope, items: &[Item]) -> Result {
        self.session.requests += 1;
        if self.session.requests > MAX_REQUESTS_IN_A_STEP {
            let name = items.first().map_or("", |item| &item.name);
            let message = format!(
                "`{name}` keeps starting again: one step has made {MAX_REQUESTS_IN_A_STEP} requests. \
                 Look for an onLoad that reloads, or for a group that calls itself."
            );
            return Err(Stop::new(FormStatus::Error, message));
        }
        let node = self.node(&scope.node)?;
        let context = match &scope.editor {
            Some(holder) => self.editor_context(&node, holder, &scope.names)?,
            None => self.context(&node, &scope.names)?,
        };
        let stores = self.session.log.stores;
        let replies = self.backend.run_actions(context, items, &mut self.session.log, scope.row);
        self.backend.report(&mut self.session.log, scope.row);
        if self.session.log.stores != stores {
            self.notice_save_by_action();
        }
        let mut replies = replies.map_err(|fault| self.stop_for(*fault, scope.is_load_hook))?;
        if let Some(holder) = &scope.editor {
            replies.iter_mut().for_each(|reply| from_editor(holder, reply));
        }
        self.handle(&node, scope, replies)
    }

    /// Chains run one at a time, so a hook that a reload asks for waits until the running chain has ended.
    pub(super) fn queue_after_chain(&mut self, task: Task) {
        let tasks = &mut self.session.tasks;
        let after = tasks.iter().rposition(|task| matches!(task, Task::ChainEnd)).map_or(0, |end| end + 1);
        tasks.insert(after, task);
    }
}
