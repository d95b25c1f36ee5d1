//! The actions that show messages or errors: action-validate and action-condition.

use greenroom_application::{Check, Expression, Message as Entry, MessageKind as EntryKind};
use greenroom_backend::{Locate, Message, MessageKind, Question, QuestionKind, Row};

use super::Result;
use super::{Dialog, Item, Reply, Runner};
use crate::Request;

impl Runner<'_, '_> {
    /// Keeps the first `info` and every `notify`, up to the first `error` or `alert`. None when no entry matches.
    pub(super) fn validate(&mut self, name: &str, entries: &[Entry], from: usize, row: Row) -> Result<Option<Reply>> {
        let mut reply = Reply::new(row);
        for (index, entry) in entries.iter().enumerate().skip(from) {
            if !self.holds(entry.condition.as_ref(), &entry.message.text, row)? {
                continue;
            }
            let (text, request) = (self.translated(&entry.message, row)?, self.request);
            let said =
                |kind, text| Message { kind, title: entry.title.as_deref().map(|it| request.translate(it)), text };
            match entry.kind {
                EntryKind::Info if reply.has_info() => self.log.pass_over(row, "Only the first `info` is shown."),
                EntryKind::Info => reply.messages.insert(0, said(MessageKind::Info, text)),
                EntryKind::Notify => reply.messages.push(said(MessageKind::Notify, text)),
                EntryKind::Error => {
                    return Ok(Some(Reply { error: Some(dialog(request, name, entry, text)), ..reply }));
                }
                EntryKind::Alert => {
                    reply.pending.extend((index + 1 < entries.len()).then(|| Item::resuming(name, index + 1, row)));
                    return Ok(Some(Reply { alert: Some(dialog(request, name, entry, text)), ..reply }));
                }
            }
        }
        Ok(Some(reply).filter(|reply| !reply.messages.is_empty()))
    }

    pub(super) fn conditions(&mut self, checks: &[Check], row: Row) -> Result<Reply> {
        let mut reply = Reply::new(row);
        for check in checks {
            if check.fields.is_empty() {
                self.log.pass_over(row, "A check without a `field` does nothing.");
                continue;
            }
            // The server builds the message first, so one that throws fails the request even where the check passes.
            let error = self.translated(&check.error, row)?;
            for field in &check.fields {
                let message = if self.fails(check, field, row)? { error.clone() } else { String::new() };
                let passes = message.is_empty();
                if reply.field_errors.insert(field.clone(), message).is_some_and(|earlier| !earlier.is_empty())
                    && passes
                {
                    self.log
                        .pass_over(row, format!("`{field}` failed a check, and a later one that passes erased that."));
                }
            }
        }
        Ok(reply)
    }

    /// A message is translated before its template is filled.
    fn translated(&mut self, message: &Expression, row: Row) -> Result<String> {
        match self.request.translate(&message.text) {
            same if same == message.text => self.text(message, row),
            other => self.text(&Expression::template(&other, message.span.clone()), row),
        }
    }

    fn fails(&mut self, check: &Check, field: &str, row: Row) -> Result<bool> {
        if check.condition.is_some() {
            return self.holds(check.condition.as_ref(), field, row);
        }
        let test = format!("{} == null", field.trim_start_matches('$'));
        let is_null = self.request.groovy(&self.context, &test).at(&check.origin.span)?.is_truthy();
        self.log.condition(row, field, &test, is_null);
        Ok(is_null)
    }
}

fn dialog(request: &Request, action: &str, entry: &Entry, displayed: String) -> Dialog {
    let translated = |title: &Option<String>| title.as_deref().map(|title| request.translate(title));
    let question = Question {
        kind: QuestionKind::Alert,
        source: action.to_owned(),
        message: Some(entry.message.text.clone()),
        displayed,
        title: translated(&entry.title),
        confirm_title: translated(&entry.confirm_title),
        cancel_title: translated(&entry.cancel_title),
    };
    let action = entry.action.as_ref().map(Item::of_chain).unwrap_or_default();
    Dialog { question, action, location: Some(entry.origin.span.location()) }
}
