//! What the browser does with the replies to one request: all attributes, then all values, then the rest in order.

use std::collections::HashMap;

use greenroom_application::Keyword;
use greenroom_backend::{Dialog, Given, Message, MessageKind, NoteKind, Reply, Row};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::merging::identity;
use super::nodes::Node;
use super::task::{Scope, Task};
use super::{Browser, Result};
use crate::outcome::{FormStatus, Stop};
use crate::path::NodePath;

impl Browser<'_> {
    pub(super) fn handle(&mut self, node: &Node, scope: &Scope, mut replies: Vec<Reply>) -> Result {
        let mut attributes = IndexMap::new();
        let mut values = IndexMap::new();
        for reply in &mut replies {
            for (name, given) in std::mem::take(&mut reply.attributes) {
                match name.as_str() {
                    "value" => self.keep_last(&mut values, &name, given, true),
                    "value:set" | "value:add" | "value:del" => self.keep_last(&mut attributes, &name, given, true),
                    _ => self.note_attribute(node, &name, &given),
                }
            }
            for given in std::mem::take(&mut reply.values) {
                self.keep_last(&mut values, "value", given, false);
            }
        }
        for ((attribute, target), (given, _)) in attributes {
            if values.contains_key(&("value".to_owned(), target)) && attribute == "value:set" {
                let text =
                    format!("Its `value:set` of `{}` loses to a plain value in the same response.", given.target);
                self.session.log.pass_over(given.row, text);
            } else {
                self.under(given.row).apply_attribute(node, &attribute, given)?;
            }
        }
        for (given, is_raw) in values.into_values() {
            self.under(given.row).apply_value(node, given, is_raw)?;
        }
        self.bind(node, false)?;
        let tasks: Vec<_> = replies.into_iter().flat_map(|reply| self.tasks_for(node, scope, reply)).collect();
        self.then(tasks);
        Ok(())
    }

    /// `is_raw` marks a value that no one has coerced to its field's type.
    fn keep_last(
        &mut self,
        kept: &mut IndexMap<(String, String), (Given, bool)>,
        attribute: &str,
        mut given: Given,
        is_raw: bool,
    ) {
        let (row, key) = (given.row, (attribute.to_owned(), given.target.clone()));
        let is_layered = attribute == "value" && (given.value.is_array() || given.value.is_object());
        if let Some((earlier, was_raw)) = kept.get_mut(&key).filter(|(earlier, _)| is_layered && earlier.row != row) {
            given.value = laid_over(&earlier.value, given.value);
            (*earlier, *was_raw) = (given, *was_raw || is_raw);
            return;
        }
        if let Some((earlier, _)) = kept.insert(key, (given, is_raw)).filter(|(earlier, _)| earlier.row != row) {
            let text = format!(
                "Its {attribute} for `{}` is replaced by a later action's in the same response.",
                earlier.target
            );
            self.session.log.pass_over(earlier.row, text);
        }
    }

    fn tasks_for(&mut self, node: &Node, scope: &Scope, mut reply: Reply) -> Vec<Task> {
        let row = reply.row;
        let speaks = !reply.messages.is_empty();
        if speaks && !reply.pending.is_empty() {
            for unseen in [reply.error.take(), reply.alert.take()].into_iter().flatten() {
                let text = unseen.question.message.unwrap_or(unseen.question.displayed);
                let text =
                    format!("\"{text}\" is never shown: the browser carries on from the message that came with it.");
                self.session.log.pass_over(row, text);
            }
        }
        if let Some(signal) = &reply.signal {
            self.session.log.note(
                row,
                NoteKind::Event,
                format!("Sends the signal `{signal}`, which only a browser hears."),
            );
        }
        let mut tasks: Vec<_> = reply.messages.into_iter().map(|message| Task::Say { message, row }).collect();
        if let Some(error) = reply.error {
            let (title, text) = (error.question.title.clone(), error.question.displayed.clone());
            tasks.push(Task::Say { message: Message { kind: MessageKind::Error, title, text }, row });
            tasks.extend(failing(&error, FormStatus::Error, scope, row));
            return tasks;
        }
        if let Some(alert) = reply.alert {
            let refusal = failing(&alert, FormStatus::Cancelled, scope, row);
            tasks.push(Task::Ask { question: alert.question, refusal, row, location: alert.location });
        }
        let errors = reply.field_errors.into_iter().filter(|(_, message)| !message.trim().is_empty());
        let errors: Vec<_> = errors.map(|(field, message)| (node.path.field(&field), message)).collect();
        tasks.extend((!errors.is_empty()).then_some(Task::Mark { errors, row }));
        tasks.extend(reply.reload.then(|| Task::Reload { node: node.path.clone(), row }));
        tasks.extend(reply.keyword.into_iter().flat_map(|keyword| keyword_tasks(keyword, node, row)));
        tasks.extend(reply.view.map(|view| Task::Show { view, row }));

        let closes = reply.close || reply.keyword == Some(Keyword::Close);
        if !reply.pending.is_empty() && (!closes || speaks || reply.reload) {
            tasks.push(Task::Request { scope: scope.clone(), items: reply.pending });
        }
        tasks.extend(closes.then(|| closing(node, row)));
        tasks
    }
}

/// Two actions' values for one name. The later list gives the members, and each keeps what the earlier one set on it.
fn laid_over(earlier: &Json, later: Json) -> Json {
    match (earlier, later) {
        (Json::Array(earlier), Json::Array(later)) => {
            let known: HashMap<_, _> = earlier.iter().rev().map(|item| (identity(item), item)).collect();
            let merged = |item: Json| laid_over(known.get(&identity(&item)).copied().unwrap_or(&Json::Null), item);
            later.into_iter().map(merged).collect()
        }
        (Json::Object(earlier), Json::Object(later))
            if !later.contains_key("id") || earlier.get("id") == later.get("id") =>
        {
            let mut merged = earlier.clone();
            for (name, value) in later {
                let value = laid_over(earlier.get(&name).unwrap_or(&Json::Null), value);
                merged.insert(name, value);
            }
            merged.into()
        }
        (_, later) => later,
    }
}

/// A dialog's own action runs, and then the chain fails.
fn failing(dialog: &Dialog, status: FormStatus, scope: &Scope, row: Row) -> Vec<Task> {
    let action = (!dialog.action.is_empty()).then(|| Task::Chain {
        scope: Scope { row, ..scope.clone() },
        label: format!("the {}'s action", if status == FormStatus::Error { "error" } else { "alert" }),
        items: dialog.action.clone(),
        location: dialog.location.clone(),
    });
    action.into_iter().chain([Task::Stop { stop: Stop::new(status, &dialog.question.displayed), row }]).collect()
}

fn keyword_tasks(keyword: Keyword, node: &Node, row: Row) -> Vec<Task> {
    match keyword {
        // On a line, it commits the line and saves the whole record. The chain then carries on in the line.
        Keyword::Save => vec![
            Task::enter(&NodePath::default(), row),
            Task::Save { only_if_dirty: true, row },
            Task::Enter { node: node.path.clone(), with_popup: false, row },
        ],
        Keyword::New => {
            let stop = Stop::refused("The chain ends with `new`, which starts another record. That takes a browser.");
            vec![Task::Stop { stop, row }]
        }
        Keyword::Validate => vec![Task::Validate { node: node.path.clone(), row }],
        Keyword::Close => Vec::new(),
    }
}

/// In a line's popup, it is the popup that closes.
fn closing(node: &Node, row: Row) -> Task {
    match node.path.split_last() {
        Some((owner, _)) if node.is_popup() => Task::enter(&owner, row),
        _ => Task::Stop { stop: Stop::new(FormStatus::Closed, "The form was closed, so no further step ran."), row },
    }
}
