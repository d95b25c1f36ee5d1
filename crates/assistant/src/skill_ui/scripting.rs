//! A Groovy script as an action's body. It reaches records only through other actions, and so within the actor's rights.

use std::cell::RefCell;

use greenroom_actions::{ActionError, Batch, Host as _};
use greenroom_project::skill_ui::source_of;
use greenroom_project::{Action, Context};
use greenroom_script::{self as script, Error, HostObject, Script, Value};
use greenroom_source::SourceFile;
use greenroom_store::{Record, plain_json};
use jiff::ZonedDateTime;
use serde_json::{Value as Json, json};

use super::running::{callable, view_context};

/// The names that a script is given.
pub(super) const NAMES: [&str; 6] = ["params", "context", "actions", "user", "__date__", "__datetime__"];

pub(super) fn run(cx: &Context, file: &SourceFile, script: &Script, params: Record) -> Result<Json, ActionError> {
    let user = &cx.actor()?.user;
    let host = ActionHost {
        cx,
        params: Value::from_json(&params.into()),
        user: Value::from_json(&json!({ "login": user.login, "name": user.name })),
        refusal: RefCell::default(),
    };
    script.eval(&host).map(|value| plain_json(&value)).map_err(|error| {
        let line = file.position(source_of(file).1 + error.range.as_ref().map_or(0, |range| range.start)).line;
        let code = if error.would_throw() { "thrown" } else { "unsupported" };
        let own = || ActionError::new(code, format!("{} ({}:{line})", error.message, file.name()));
        host.refusal.take().unwrap_or_else(own)
    })
}

struct ActionHost<'a> {
    cx: &'a Context,
    params: Value,
    user: Value,
    /// The error of the action that the script called. No script can catch it, since its transaction is lost.
    refusal: RefCell<Option<ActionError>>,
}

struct Actions;

impl HostObject for Actions {
    fn class_name(&self) -> String {
        "Actions".to_owned()
    }
}

impl ActionHost<'_> {
    fn execute(&self, id: &str, params: &Value, context: &Value) -> Result<Json, ActionError> {
        let given = |value: &Value| if value.is_null() { json!({}) } else { plain_json(value) };
        let mut params = given(params);
        let action = callable(self.cx.snapshot(), id)?;
        params.as_object_mut().into_iter().for_each(|params| restore_numbers(action, params));
        self.cx.calls().overriding(serde_json::from_value(given(context))?, || self.cx.execute(id, params))
    }

    fn execute_batch(&self, steps: &Value) -> Result<Json, ActionError> {
        let mut batch = Batch::read(plain_json(steps))?;
        for step in &mut batch.steps {
            restore_numbers(callable(self.cx.snapshot(), &step.action)?, &mut step.params);
        }
        Ok(self.cx.execute_batch(&batch)?.into())
    }
}

/// A decimal is written as a string, which a parameter that is a number would refuse.
fn restore_numbers(action: &Action, params: &mut Record) {
    for (name, value) in params {
        if let Some(number) =
            value.as_str().filter(|_| action.parameters()["properties"][name.as_str()]["type"] == "number")
        {
            *value = number.parse().map_or_else(|_| number.into(), Json::Number);
        }
    }
}

impl script::Host for ActionHost<'_> {
    fn variable(&self, name: &str) -> script::Result<Option<Value>> {
        Ok(match name {
            "params" => Some(self.params.clone()),
            "context" => Some(Value::from_json(&view_context(self.cx))),
            "actions" => Some(Value::object(Actions)),
            "user" => Some(self.user.clone()),
            "__date__" => Some(self.cx.now().date().into()),
            "__datetime__" => Some(self.cx.now().into()),
            _ => None,
        })
    }

    fn method(&self, target: &Value, name: &str, arguments: &[Value]) -> script::Result<Option<Value>> {
        if target.downcast::<Actions>().is_none() {
            return Ok(None);
        }
        let argument = |index: usize| arguments.get(index).unwrap_or(&Value::Null);
        let no_id = || Error::throws("IllegalArgumentException", "write `actions.execute('an/id', [name: value])`");
        let result = match name {
            "execute" => self.execute(argument(0).as_str().ok_or_else(no_id)?, argument(1), argument(2)),
            "executeBatch" => self.execute_batch(argument(0)),
            _ => return Ok(None),
        };
        let result = result.map_err(|refusal| {
            let error = Error::unsupported(&refusal.message);
            self.refusal.replace(Some(refusal));
            error
        })?;
        Ok(Some(Value::from_json(&result)))
    }

    fn now(&self) -> Option<ZonedDateTime> {
        Some(self.cx.now())
    }
}
