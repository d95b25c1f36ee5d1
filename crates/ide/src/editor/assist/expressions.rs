//! The names that a guard or an `eval:` can read.

use std::sync::Arc;

use greenroom_application::{Application, Form, Model};
use greenroom_source::yaml::{Entry, Node};

use super::{Completions, Word, form_words, is_name_character};

pub(super) struct Scope<'a> {
    pub(super) application: &'a Application,
    pub(super) form: &'a Form,
    /// The record's form, where `form` is a line's.
    pub(super) parent: Option<&'a Form>,
    pub(super) inputs: &'a [Entry],
}

impl Scope<'_> {
    /// `before` is the expression up to the cursor.
    pub(super) fn words(&self, before: &str) -> Option<Completions> {
        let start = before.trim_end_matches(|c| is_name_character(c) || c == '.' || c == '?').len();
        let in_a_string = ['\'', '"'].into_iter().any(|quote| before.matches(quote).count() % 2 == 1);
        if in_a_string {
            return None;
        }
        let mut names: Vec<&str> = before[start..].split('.').map(|name| name.trim_matches('?')).collect();
        let typed = names.pop()?;
        let words = match names.as_slice() {
            [] => self.first_names(),
            ["inputs"] => self.inputs.iter().map(input).collect(),
            ["attrs"] => self.form.model.custom_fields().map(|field| form_words::model_field(field)).collect(),
            [class] if class.starts_with(char::is_uppercase) => form_words::constants(self.application, class),
            path => self.model_at(path)?.fields().map(|field| form_words::model_field(field)).collect(),
        };
        Some(Completions::new(typed, words))
    }

    fn first_names(&self) -> Vec<Word> {
        let own = self.form.fields().filter(|field| !field.name.contains('.'));
        let mut words: Vec<Word> = own
            .map(|field| Word { text: field.key().to_owned(), ..form_words::field(self.application, self.form, field) })
            .collect();
        words.extend(self.form.model.custom_fields().map(|field| form_words::model_field(field)));
        if !self.inputs.is_empty() {
            words.insert(0, Word::new("inputs", "what the agent gave").followed_by("."));
        }
        words.extend(
            self.parent.map(|parent| Word::new("_parent", format!("the {}", parent.model.name)).followed_by(".")),
        );
        for enumeration in
            self.form.model.fields().filter_map(|field| self.application.enumeration(field.target.as_ref()?))
        {
            if !words.iter().any(|word| word.text == enumeration.name) {
                words.push(Word::new(&enumeration.name, "enum").defined_at(&enumeration.origin.span).followed_by("."));
            }
        }
        if !self.form.model.constants().is_empty() {
            words.push(Word::new(format!("{}Repository", self.form.model.name), "constants").followed_by("."));
        }
        words.extend([
            Word::new("__user__", "who runs it"),
            Word::new("__date__", "today"),
            Word::new("__datetime__", "now"),
        ]);
        words
    }

    fn model_at(&self, path: &[&str]) -> Option<&Arc<Model>> {
        let (start, rest) = match path {
            ["inputs", name, rest @ ..] => {
                let declared = self.inputs.iter().find(|input| input.key.value == *name)?;
                (self.application.model(declared.value.get("model")?.as_text()?)?, rest)
            }
            ["_parent", rest @ ..] => (&self.parent?.model, rest),
            ["__user__", rest @ ..] => (self.application.model("com.axelor.auth.db.User")?, rest),
            _ => (&self.form.model, path),
        };
        rest.iter().try_fold(start, |model, name| self.application.target(model.field(name)?))
    }
}

fn input(declared: &Entry) -> Word {
    let described = ["type", "model"].map(|key| declared.value.get(key).and_then(Node::as_text));
    Word::new(&declared.key.value, described.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
