//! The words of `procedures.yaml`.

use std::sync::Arc;

use greenroom_application::{Application, Form, FormField};
use greenroom_project::Snapshot;
use greenroom_source::yaml::{Entry, Node};

use super::cursor::{Cursor, ITEM};
use super::expressions::Scope;
use super::form_words::{self, form_at};
use super::{Completions, Word, vocabulary};

pub(super) fn words(snapshot: &Snapshot, cursor: &Cursor) -> Option<Completions> {
    let application = &snapshot.application;
    let path = cursor.path();
    Some(match *path.get(1..)? {
        ["action"] => cursor.offer(form_words::action_views(application, &cursor.before)),
        ["inputs", _, "model"] => cursor.offer(form_words::models(application)),
        ref within => {
            let procedure = cursor.node(1)?;
            let form = application.form_of(application.action(procedure.get("action")?.as_text()?)?, None).ok()?;
            let inputs = procedure.get("inputs").and_then(Node::as_map).unwrap_or_default();
            OnForm { application, cursor, form, inputs }.words(within)?
        }
    })
}

/// A procedure whose form is known.
struct OnForm<'a> {
    application: &'a Application,
    cursor: &'a Cursor,
    form: Arc<Form>,
    inputs: &'a [Entry],
}

impl OnForm<'_> {
    fn words(&self, path: &[&str]) -> Option<Completions> {
        match *path {
            ["when"] => self.expression(&self.form, &self.cursor.before),
            ["interactions"] => Some(self.questions()),
            ["steps", ITEM, ref step @ ..] => self.step(step),
            _ => None,
        }
    }

    fn step(&self, path: &[&str]) -> Option<Completions> {
        let (application, cursor) = (self.application, self.cursor);
        let is_collection = |field: &FormField| field.kind.is_collection();
        match *path {
            ["set"] => self.path(|_| true, cursor.colon()),
            ["set", target] => {
                let (line, name) = split_line(target);
                self.value(&form_at(application, &self.form, line)?, name)
            }
            ["add"] => self.path(is_collection, if cursor.in_key { cursor.colon() } else { "" }),
            ["add", collection] => {
                let line = form_at(application, &self.form, &format!("{collection}[]"))?;
                Some(cursor.offer_keys(line.fields().map(|field| form_words::field(application, &line, field))))
            }
            ["add", collection, name] => {
                self.value(&form_at(application, &self.form, &format!("{collection}[]"))?, name)
            }
            ["remove" | "commit"] | ["click" | "run", "at"] => self.path(is_collection, ""),
            ["click" | "run"] if cursor.in_key => None,
            ["click"] | ["click", "button"] => {
                Some(cursor.offer(form_words::buttons(application, &*self.form_of_step()?)))
            }
            ["run"] | ["run", "chain"] => Some(cursor.offer(form_words::chains(&*self.form_of_step()?))),
            _ => None,
        }
    }

    /// The form of the line that the step's `at` names, if it names one.
    fn form_of_step(&self) -> Option<Arc<Form>> {
        let at = self.cursor.node(4).and_then(|step| step.get("at")?.as_text());
        form_at(self.application, &self.form, at.unwrap_or_default())
    }

    /// The next part of a path: a field, or between brackets, a line.
    fn path(&self, wanted: impl Fn(&FormField) -> bool, suffix: &'static str) -> Option<Completions> {
        let (line, typed) = split_line(&self.cursor.before);
        if let Some((_, index)) = typed.split_once('[') {
            let inputs = self
                .inputs
                .iter()
                .map(|input| Word::new(format!("@{}", input.key.value), "the line that this input names"));
            let positions =
                [Word::new("-1", "the first line that this procedure added"), Word::new("0", "the first line")];
            return Some(Completions::new(index, positions.into_iter().chain(inputs)));
        }
        let form = form_at(self.application, &self.form, line)?;
        let word = |field: &FormField| {
            form_words::field(self.application, &form, field).followed_by(if field.kind.is_collection() {
                ""
            } else {
                suffix
            })
        };
        Some(Completions::new(typed, form.fields().filter(|field| wanted(field)).map(word)))
    }

    fn value(&self, form: &Arc<Form>, field: &str) -> Option<Completions> {
        if let Some(expression) = self.cursor.before.strip_prefix("eval:") {
            return self.expression(form, expression);
        }
        let field = form.field(field)?;
        let booleans = vocabulary::booleans().into_iter().filter(|_| field.kind.as_str() == "boolean");
        Some(self.cursor.offer(form_words::values_of(self.application, field).into_iter().chain(booleans)))
    }

    fn expression(&self, form: &Arc<Form>, before: &str) -> Option<Completions> {
        let parent = (!Arc::ptr_eq(form, &self.form)).then_some(&*self.form);
        Scope { application: self.application, form, parent, inputs: self.inputs }.words(before)
    }

    /// A key holds a colon, so it is always written in quotes.
    fn questions(&self) -> Completions {
        let written = |word: Word| {
            let quoted = serde_json::Value::from(word.text.as_str()).to_string();
            let text = if self.cursor.quoted { quoted[1..quoted.len() - 1].to_owned() } else { quoted };
            Word { text, ..word }
        };
        self.cursor.offer_keys(form_words::questions(self.application, &self.form).into_iter().map(written))
    }
}

/// `items[-1].qty` is the line `items[-1]` and the name `qty`.
fn split_line(path: &str) -> (&str, &str) {
    let (line, name) = path.split_at(path.rfind("].").map_or(0, |end| end + 1));
    (line, name.trim_start_matches('.'))
}
