//! Why a guard is false: the clause that failed, with the values that it read.
//!
//! A clause that reads something hidden from the actor is never singled out, since that would reveal its value.

use crate::{Context, Request};
use greenroom_application::Model;
use greenroom_script::{Dialect, Operator, Reference, Script, Shape, Term, Value};

/// A longer text is cut.
const MAX_TEXT: usize = 60;
const MAX_VALUES: usize = 6;

pub(crate) struct Refusal<'r, 'a> {
    pub request: &'r Request<'a>,
    pub context: &'r Context,
    pub model: &'r Model,
}

impl Refusal<'_, '_> {
    /// A sentence to follow the one that reports the false guard.
    pub fn reason(&self, guard: &str) -> Option<String> {
        let guard = guard.trim_start_matches("eval:").trim();
        let whole = Script::parse(Dialect::Groovy, guard).ok().filter(|script| !script.has_effects())?.term();
        let clauses = conjuncts(&whole).into_iter().filter_map(|clause| guard.get(clause.range.clone()));
        let mut clauses = clauses.filter_map(|text| Script::parse(Dialect::Groovy, text).ok());
        let failed = clauses.find(|clause| self.readable_value(clause).is_some_and(|value| !value.is_truthy()))?;
        let facts = self.facts(&failed).join(" and ");
        let is_whole = conjuncts(&whole).len() == 1;
        match (is_whole, facts.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("Here {facts}.")),
            (false, true) => Some(format!("It fails on `{}`.", failed.text())),
            (false, false) => Some(format!("It fails on `{}`, where {facts}.", failed.text())),
        }
    }

    /// A query, or Java's stand-in, may reach any record, and what it reads is not followed.
    fn readable_value(&self, script: &Script) -> Option<Value> {
        let is_followed = |reference: &Reference| {
            let is_call_on_class = reference.segments.iter().any(|segment| segment.arguments.is_some())
                && reference.segments.iter().any(|segment| segment.name.starts_with(char::is_uppercase));
            reference.root().arguments.is_none() && !is_call_on_class
        };
        if !self.request.setting().actor.sees_everything() && !script.references().iter().all(is_followed) {
            return None;
        }
        self.request.run(self.context, script).ok().filter(|_| !self.request.has_read_hidden())
    }

    /// Dummy fields and the view's context are left out: an action may have made them from anything.
    fn facts(&self, clause: &Script) -> Vec<String> {
        let mut paths: Vec<Vec<String>> = Vec::new();
        for reference in clause.references() {
            let names = reference.segments.iter().take_while(|segment| segment.arguments.is_none());
            let path: Vec<_> = names.map(|segment| segment.name.clone()).collect();
            let is_shown = match path.first().map(String::as_str) {
                Some("inputs") => path.len() > 1,
                Some("__user__" | "__date__" | "$attrs") => true,
                Some(name) => self.model.field(name).or_else(|| self.model.custom_field(name)).is_some(),
                None => false,
            };
            if is_shown && !paths.contains(&path) {
                paths.push(path);
            }
        }
        let fact = |path: &Vec<String>| Some(format!("`{}` {}", path.join("."), self.describe(&path.join("?."))?));
        paths.iter().filter_map(fact).take(MAX_VALUES).collect()
    }

    fn describe(&self, path: &str) -> Option<String> {
        let value_of = |text: &str| self.readable_value(&Script::parse(Dialect::Groovy, text).ok()?);
        let value = value_of(path)?;
        // Reading a record's id is what shows whether the actor may see that record.
        Some(match (&value, value.items()) {
            (Value::Null, _) => "is empty".to_owned(),
            (Value::Map(_), _) => return None,
            (Value::Object(_), _) => match value_of(&format!("{path}.id"))? {
                Value::Null => "is not saved yet".to_owned(),
                id => format!("is record {id}"),
            },
            (_, Some(items)) if items.is_empty() => "is empty".to_owned(),
            (_, Some(items)) => value_of(&format!("{path}*.id")).map(|_| format!("holds {}", items.len()))?,
            _ => match value.to_string() {
                text if text.is_empty() => "is empty".to_owned(),
                text if text.chars().count() > MAX_TEXT => {
                    format!("is {}…", text.chars().take(MAX_TEXT).collect::<String>())
                }
                text => format!("is {text}"),
            },
        })
    }
}

fn conjuncts(term: &Term) -> Vec<&Term> {
    match &term.shape {
        Shape::Binary { operator: Operator::And, left, right } => [conjuncts(left), conjuncts(right)].concat(),
        _ => vec![term],
    }
}
