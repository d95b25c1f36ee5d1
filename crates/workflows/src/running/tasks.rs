//! A task: who is asked, their cards, and what an answer does.

use std::mem::take;

use greenroom_access::User;
use greenroom_application::workflows::{BoundaryEvent, Node, Task};
use greenroom_store::{CardDetails, CardRecord, NewCard, StoreError};
use serde::Deserialize;

use super::state::{Decision, OpenTask, Path, PlacedTask, Progress, State};
use super::walk::{Place, Walk, at_boundary};
use super::{Halt, WorkflowRunner};
use crate::script::Reference;
use crate::{Json, OpenedTask};

/// The topic that marks a card as a task's.
pub const TASK_TOPIC: &str = "workflow";

const USER: &str = "com.axelor.auth.db.User";

impl Walk<'_> {
    /// Says whether it still waits.
    pub(super) fn task(&mut self, place: &mut Place, path: &mut Path, node: &Node, task: &Task) -> Result<bool, Halt> {
        let mut open = match take(&mut path.progress) {
            Progress::Task(open) => open,
            _ => self.open_task(place, path, node, task)?,
        };
        let pass = place.visits.get(node.id.as_str()).copied().unwrap_or(1);
        let waited = self.runner.now.timestamp().duration_since(open.since).as_secs();
        for (boundary, event) in place.workflow.boundaries_of(node) {
            if matches!(event, BoundaryEvent::Delay(delay) if waited >= delay) {
                return Err(at_boundary(boundary, "would have fired by now"));
            }
        }
        let decision = match open.answer.take() {
            Some(answer) if answer.rejected && !task.allow_reject => self.object("this task cannot be rejected".into()),
            Some(answer) if answer.approved && !self.holds(place, &path.task, task.when.as_ref())? => {
                self.object(task.blocked.clone().unwrap_or_else(|| "this task cannot be approved yet".into()))
            }
            Some(answer) => Some(Decision { pass, ..answer }),
            None if task.auto_complete
                && task.when.is_some()
                && self.holds(place, &path.task, task.when.as_ref())? =>
            {
                Some(Decision { approved: true, rejected: false, by: None, pass })
            }
            None => None,
        };
        let waits = decision.is_none();
        if waits {
            path.progress = Progress::Task(open);
        } else {
            path.task = decision;
        }
        Ok(waits)
    }

    fn object(&mut self, objection: String) -> Option<Decision> {
        self.objection = Some(objection);
        None
    }

    fn open_task(&mut self, place: &mut Place, path: &Path, node: &Node, task: &Task) -> Result<OpenTask, Halt> {
        let title = node.title.clone().unwrap_or_else(|| node.id.value.clone());
        if self.is_open_elsewhere(place, node)? {
            return Err(Halt::skipped(format!("the task “{title}” is still open from an earlier run")));
        }
        let visits = place.visits.entry(node.id.value.clone()).or_default();
        *visits += 1;
        if let Some(most) = task.max_visits.filter(|most| *visits > *most) {
            return Err(Halt::failed(format!(
                "the task “{title}” was reached more often than its `maxVisits` of {most}"
            )));
        }
        for (boundary, _) in place.workflow.boundaries_of(node) {
            self.notes.push(format!("The boundary `{}` is not simulated, so it will not fire.", boundary.id.value));
        }
        let assignee = task.assignee.as_ref().map(|script| self.evaluate(place, &path.task, script, false));
        let assignee = assignee.transpose()?.map(|user| self.login_of(&user)).transpose()?.flatten();
        let is_asked = |user: &User| {
            assignee.as_ref() == Some(&user.login)
                || task.user.as_ref().is_some_and(|login| login.value == user.login)
                || task.role.as_ref().is_some_and(|role| user.has_role(role))
                || task.group.as_ref().is_some_and(|group| user.group.as_ref() == Some(&group.value))
        };
        let logins = |test: &dyn Fn(&User) -> bool| -> Vec<String> {
            self.runner.users.iter().filter(|user| test(user)).map(|user| user.login.clone()).collect()
        };
        let users = Some(logins(&is_asked)).filter(|users| !users.is_empty()).unwrap_or_else(|| logins(&|it| it.admin));
        if users.is_empty() {
            return Err(Halt::stopped(format!("no one in users.yaml can take the task “{title}”")));
        }
        let (description, since) = (node.description.clone(), self.runner.now.timestamp());
        Ok(OpenTask { title, description, users, cards: Vec::new(), since, answer: None })
    }

    fn login_of(&self, assignee: &Json) -> Result<Option<String>, Halt> {
        if assignee.is_null() {
            return Ok(None);
        }
        let application = self.runner.application;
        let user = Reference::deserialize(assignee).ok().and_then(|user| {
            Some((application.model(&user.model).filter(|model| application.is_a(model, USER))?, user.id))
        });
        let (model, id) = user.ok_or_else(|| Halt::failed("the task's `assignee` does not give a User"))?;
        Ok(self.runner.records().row(model, id)?.and_then(|row| Some(row.get("code")?.as_str()?.to_owned())))
    }

    fn is_open_elsewhere(&self, place: &Place, node: &Node) -> Result<bool, StoreError> {
        let is_same = |it: &PlacedTask| {
            it.workflow == place.workflow.name && it.node == node.id.value && it.record.is(place.record)
        };
        let others = self.runner.store.waiting_workflows(&self.root.model, self.root.id)?;
        let mut states =
            others.iter().filter(|other| other.id != self.run).filter_map(|other| State::read(&other.state));
        Ok(states.any(|mut state| state.root.tasks().iter().any(is_same)))
    }
}

impl WorkflowRunner<'_> {
    /// Gives each of the task's users a card.
    pub(super) fn ask(&self, run: i64, placed: &mut PlacedTask) -> Result<OpenedTask, StoreError> {
        let PlacedTask { workflow, record, task, .. } = placed;
        for login in &task.users {
            let actor = self.users.actor(Some(login), &Default::default(), None).ok();
            let name = actor.and_then(|actor| self.name_of(record, &actor)).flatten();
            let details = CardDetails {
                title: Some(format!("Task of {workflow}")),
                accept_label: Some("Approve".into()),
                refuse_label: Some("Reject".into()),
                record: Some(CardRecord { model: record.model.clone(), id: Some(record.id), name, hidden: Vec::new() }),
                summary: task.description.clone(),
                ..CardDetails::default()
            };
            let (user, message) = (login.clone(), task.title.clone());
            let card = NewCard { topic: TASK_TOPIC, user, message, details, payload: run.into(), ..NewCard::default() };
            task.cards.push(self.store.open_task_card(card, self.now.timestamp())?);
        }
        Ok(OpenedTask { title: task.title.clone(), users: task.users.clone() })
    }
}
