//! What the scripts and searches of one row can read: its cells, and what binds have worked out.

use greenroom_application::{Expression, ExpressionKind};
use greenroom_runtime::{Context, Evaluated, Failure, Request};
use greenroom_script::Value;
use greenroom_store::{Parameters, Record, parameter_names};
use indexmap::IndexMap;

use super::config::variable_for;
use super::relative_dates;
use crate::error::RowError;

const DATE_CALLS: [&str; 2] =
    ["com.axelor.csv.script.ImportDateTime:importDate", "com.axelor.csv.script.ImportDateTime:importDateTime"];

pub(super) struct Variables<'a> {
    request: &'a Request<'a>,
    values: IndexMap<String, Value>,
    context: Context,
    pub(super) notes: Vec<String>,
    /// Whether a value is missing because Greenroom could not work it out.
    pub(super) lacks_java: bool,
    /// Whether the Java that finishes the row has stopped.
    pub(super) is_unfinished: bool,
}

impl<'a> Variables<'a> {
    pub(super) fn new(request: &'a Request<'a>, shared: &[(String, Value)]) -> Self {
        let context = request.context_without_record(Record::new());
        let mut variables = Self {
            request,
            values: IndexMap::new(),
            context,
            notes: Vec::new(),
            lacks_java: false,
            is_unfinished: false,
        };
        shared.iter().for_each(|(name, value)| variables.set(name, value.clone()));
        variables
    }

    pub(super) fn take_notes_of(&mut self, other: Variables<'_>) {
        self.lacks_java |= other.lacks_java;
        other.notes.into_iter().for_each(|note| self.note(note));
    }

    /// Whether the row has the column, even empty.
    pub(super) fn has(&self, name: &str) -> bool {
        self.values.get(&variable_for(name)).is_some_and(|value| !value.is_null())
    }

    pub(super) fn as_written(&self, name: &str) -> Value {
        self.values.get(&variable_for(name)).cloned().unwrap_or_default()
    }

    /// Scripts see an empty cell as empty text. For a field or a search it is null, and so is the list split from it.
    pub(super) fn get(&self, name: &str) -> Value {
        let is_blank = |value: &Value| value.as_str() == Some("");
        let is_empty = |value: &Value| is_blank(value) || value.items().is_some_and(|items| items.iter().all(is_blank));
        self.values.get(&variable_for(name)).filter(|value| !is_empty(value)).cloned().unwrap_or_default()
    }

    pub(super) fn set(&mut self, name: &str, value: Value) {
        if name.contains('.') {
            self.values.insert(name.to_owned(), value.clone());
        }
        let name = variable_for(name);
        self.context = std::mem::take(&mut self.context).with(&name, value.clone());
        self.values.insert(name, value);
    }

    pub(super) fn as_map(&self) -> Value {
        Value::map(self.values.iter().map(|(name, value)| (name.as_str(), value.clone())))
    }

    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The inner error says why Greenroom cannot work out the value, which is not an error in the row.
    pub(super) fn evaluate(&self, script: &Expression) -> Result<Result<Value, String>, RowError> {
        if let ExpressionKind::Call(call) = &script.kind
            && let Some(argument) = call.arguments.as_ref().filter(|_| DATE_CALLS.contains(&call.key().as_str()))
            && !self.request.runs_from_source(call)
        {
            let text = self.request.groovy(&self.context, &argument.text)?;
            let now = self.request.setting().now.datetime();
            return Ok(Ok(text.as_str().map(|text| relative_dates::resolve(text, now)).into()));
        }
        let evaluated = match &script.kind {
            ExpressionKind::Call(call) if self.request.runs_import_call(call) => {
                self.request.call_in_bind(&self.context, call).map(Evaluated::Value)
            }
            _ => self.request.evaluate(&self.context, script),
        };
        match evaluated {
            Ok(Evaluated::Value(value)) => Ok(Ok(value)),
            Ok(Evaluated::Skipped | Evaluated::Action(_)) => Ok(Err("its stand-in skips it".to_owned())),
            Err(Failure::Unsupported { message, .. }) => Ok(Err(message)),
            Err(Failure::NeedsStandIn { key, .. }) => Ok(Err(format!("{} has no stand-in", key.key))),
            Err(Failure::Thrown(message)) => {
                Err(RowError::Skipped(format!("`{}` failed: {message}", script.text.trim_start_matches("eval:"))))
            }
            Err(failure) => Err(failure.into()),
        }
    }

    /// `None`, with a note, where Greenroom cannot work out the value that `field` was to have.
    pub(super) fn value_for(&mut self, field: &str, script: &Expression) -> Result<Option<Value>, RowError> {
        let value = self.evaluate(script)?;
        if let Err(reason) = &value {
            self.lacks_java = true;
            self.note(format!("`{field}` was left out: {reason}"));
        }
        Ok(value.ok())
    }

    pub(super) fn parameters(&self, search: &str) -> Result<Parameters, RowError> {
        let mut named = Record::new();
        for name in parameter_names(search) {
            let value = self.request.to_json(&self.get(&name))?;
            named.insert(name, value);
        }
        Ok(Parameters { named, ..Parameters::default() })
    }
}
