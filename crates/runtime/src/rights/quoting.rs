//! Text that would give a hidden value away: a script's messages, the store's refusals, and an actor's own script.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_access::{Denial, Reach, Right};
use greenroom_application::{Field, Model};
use greenroom_script::Value;
use greenroom_store::{Query, StoreError};
use serde_json::Value as Json;

use super::{MASK, reference_to};
use crate::Result;
use crate::entities::{Entity, field_key, field_of};
use crate::{Failure, Record, Request};

/// The fields that the latest script read. Whether each was hidden is only worked out if the script says something.
#[derive(Default)]
pub(crate) struct ReadLog {
    reads: RefCell<Vec<Read>>,
    /// The script is the actor's own, not the application's, so it may not read what they may not.
    is_actors_own: Cell<bool>,
    /// Judging a read runs row conditions. Their own failures are shown to no one, and judging those would never end.
    is_judging: Cell<bool>,
}

struct Read {
    entity: Rc<Entity>,
    field: Arc<Field>,
    value: Value,
}

/// What a script read, as text in lower case.
#[derive(Default)]
struct Quotable {
    hidden: Vec<String>,
    readable: Vec<String>,
}

impl ReadLog {
    pub fn clear(&self) {
        drop(self.reads.take());
    }
}

impl Request<'_> {
    /// From now on, scripts are refused the fields that the actor may not read. Rows are not checked, so this is for
    /// administrators.
    pub fn bind_scripts_to_rights(&self) {
        self.session.read_log.is_actors_own.set(true);
    }

    /// Every read of a field by a script passes here.
    pub(crate) fn note_read(&self, entity: &Rc<Entity>, name: &str, value: &Value) -> Result<()> {
        let (log, rights) = (&self.session.read_log, self.rights());
        let Some(field) = field_of(&entity.model, name.trim_start_matches('$')) else { return Ok(()) };
        if log.is_actors_own.get() && !rights.can_read_whole(&entity.model, &field_key(field)) {
            return Err(rights.unreadable(&entity.model, &field_key(field)).into());
        }
        if field.password || !self.setting.actor.is_told_everything() {
            log.reads.borrow_mut().push(Read { entity: entity.clone(), field: field.clone(), value: value.clone() });
        }
        Ok(())
    }

    /// A record that a script holds as a plain map, such as `_parent`, reports no reads. Each of its fields that the
    /// script names counts as read.
    pub(crate) fn note_untyped_reads(&self, record: &Record, source: &str) {
        let model = record.get("_model").and_then(|name| self.application().model(name.as_str()?));
        let Some(model) = model else { return };
        let entity = Entity::overlay(model, Rc::new(reference_to(record.get("id").cloned())));
        for (name, json) in record.iter().filter(|(name, _)| source.contains(name.as_str())) {
            match (model.field(name), json) {
                (Some(field), _) if field.password || !self.setting.actor.is_told_everything() => {
                    let read = Read { entity: entity.clone(), field: field.clone(), value: Value::from_json(json) };
                    self.session.read_log.reads.borrow_mut().push(read);
                }
                (None, Json::Object(parent)) => self.note_untyped_reads(parent, source),
                _ => {}
            }
        }
    }

    /// A failure of the latest script, which may quote what that script read.
    pub(crate) fn without_hidden_quotes(&self, failure: Failure, source: &str) -> Failure {
        match failure {
            Failure::Thrown(message) => Failure::Thrown(self.without_hidden_words(message, source)),
            Failure::Unsupported { message, offer } => {
                Failure::Unsupported { message: self.without_hidden_words(message, source), offer }
            }
            other => other,
        }
    }

    /// Every query of a script passes here.
    pub(crate) fn admit_query(&self, model: &Model, query: &Query) -> Result<()> {
        if self.session.read_log.is_actors_own.get() {
            self.search(&model.full_name, &Query { limit: Some(0), ..query.clone() })?;
        }
        Ok(())
    }

    /// A whole statement can read and write anything, so only the application's own code may run one.
    pub(crate) fn admit_statement(&self) -> Result<()> {
        if self.session.read_log.is_actors_own.get() && !self.setting.actor.sees_everything() {
            return Err(Failure::Rejected(
                "Your rights do not let a script run a whole statement: use `all().filter(…)`.".into(),
            ));
        }
        Ok(())
    }

    /// Whether the latest script read something that the actor may not.
    pub fn has_read_hidden(&self) -> bool {
        !self.quotable().hidden.is_empty()
    }

    /// A message of the latest script, whose own text is `source`. If that script read something hidden, this masks the
    /// words that come from it, and the numbers that could have been worked out from it.
    pub fn without_hidden_words(&self, message: String, source: &str) -> String {
        let Quotable { hidden, readable } = self.quotable();
        if hidden.is_empty() {
            return message;
        }
        let authors: HashSet<&str> = source.split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_secret = |word: &str| {
            let lower = word.to_lowercase();
            let is_quoted = |value: &String| !value.is_empty() && (value.contains(&lower) || lower.contains(value));
            let is_derived = word.contains(char::is_numeric) && !readable.iter().any(|value| value.contains(&lower));
            !authors.contains(word) && (hidden.iter().any(is_quoted) || is_derived)
        };
        mask(&message, is_secret)
    }

    fn quotable(&self) -> Quotable {
        if self.session.read_log.is_judging.replace(true) {
            return Quotable::default();
        }
        let (reads, projection) = (self.session.read_log.reads.take(), self.projection());
        let (mut quotable, mut behind_hidden) = (Quotable::default(), HashSet::new());
        let mut told = HashMap::new();
        for Read { entity, field, value } in &reads {
            let model = &entity.model;
            let is_told =
                *told.entry(model.full_name.as_str()).or_insert_with(|| self.rights().may_tell_agent_of(model));
            let is_readable = self.rights().can_read_whole(&entity.model, &field_key(field))
                && !behind_hidden.contains(&Rc::as_ptr(entity))
                && (self.is_own_user(entity) || is_told && projection.shows(model, &reference_to(entity.id())));
            if !is_readable && field.kind.is_relation() {
                let members = value.items().unwrap_or_else(|| vec![value.clone()]);
                behind_hidden.extend(members.iter().filter_map(Entity::of).map(|member| Rc::as_ptr(&member)));
            }
            let text = if field.kind.is_relation() { String::new() } else { value.to_string().to_lowercase() };
            if is_readable { &mut quotable.readable } else { &mut quotable.hidden }.push(text);
        }
        // Row conditions are scripts too, and what they read is no part of the message.
        self.session.read_log.reads.replace(reads);
        self.session.read_log.is_judging.set(false);
        quotable
    }

    fn is_own_user(&self, entity: &Entity) -> bool {
        let own_id = || self.records().id_by(&entity.model, "code", &self.setting.actor.user.login).ok().flatten();
        self.rights().is_user(&entity.model) && entity.id() == own_id()
    }

    /// A refused save quotes the invalid value, which the form's own actions may have put in a hidden field. A refusal
    /// may also name the record that stands in the way.
    pub(crate) fn without_hidden_values(&self, mut error: StoreError) -> Failure {
        let (application, rights) = (self.application(), self.rights());
        match &mut error {
            StoreError::Invalid { model, problems } => {
                let Some(class) = application.model(model) else { return error.into() };
                let reads_all = matches!(rights.reach(Right::Read, class), Ok(Reach::All));
                for problem in problems {
                    let field = &problem.field;
                    if !rights.can_read_whole(class, field) {
                        problem.message = format!("`{field}`, which is hidden from this user, is not valid");
                    } else if !reads_all && problem.message.contains("must be unique") {
                        problem.message = format!("`{field}` must be unique, and another record has that value");
                    }
                }
            }
            StoreError::Referenced { model, id, by_model, by_id, field } => {
                let is_shown =
                    |by: &Arc<Model>| rights.can_read_field(by, field) && self.projection().shows_id(by, *by_id);
                if !application.model(by_model).is_none_or(is_shown) {
                    let user = self.setting.actor.user.login.clone();
                    return Denial::Referenced { user, model: model.clone(), id: *id }.into();
                }
            }
            _ => {}
        }
        error.into()
    }
}

/// One mask stands for a whole run of secret words, so that its length reveals nothing. An amount or a date goes whole.
fn mask(message: &str, is_secret: impl Fn(&str) -> bool) -> String {
    let mut masked = String::new();
    for piece in message.split_inclusive(char::is_whitespace) {
        let is_edge = |letter: char| !letter.is_alphanumeric() && letter != '-';
        let word = piece.trim_matches(is_edge);
        if !word.split(|letter: char| !letter.is_alphanumeric()).any(|part| !part.is_empty() && is_secret(part)) {
            masked.push_str(piece);
            continue;
        }
        let start = piece.len() - piece.trim_start_matches(is_edge).len();
        if masked.trim_end().ends_with(MASK) {
            masked.truncate(masked.trim_end().len());
        } else {
            masked.extend([&piece[..start], MASK]);
        }
        masked.push_str(&piece[start + word.len()..]);
    }
    masked
}
