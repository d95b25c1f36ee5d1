use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::bindings::{Signature, signature};
use crate::schema::Schema;
use crate::{ActionError, ActionId, Output, ParameterProblem};

/// What an action does to stored state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ActionEffect")]
pub enum Effect {
    /// Runs outside any transaction, and needs no approval.
    Read,
    /// Runs in one transaction, which nested calls join.
    Transaction,
    /// Commits as it goes, so no transaction can hold it.
    Durable,
}

/// Who is offered an action. Each audience includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Internal,
    Person,
    Agent,
}

/// An effect as tools and reports name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Action,
    Read,
}

/// The parameters of an action that takes none.
#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<string, never>")]
pub struct NoParams {}

type Handler<C> = Box<dyn Fn(&C, Value) -> Result<Output, ActionError> + Send + Sync>;

/// An action's handler, with the parameters of one call.
pub type Work<'a, C> = &'a dyn Fn(&C) -> Result<Output, ActionError>;

/// One operation. `C` is what its handler is given to work with.
pub struct Action<C> {
    pub id: String,
    pub title: String,
    pub description: String,
    pub effect: Effect,
    pub audience: Audience,
    unlogged: bool,
    pub(crate) schema: Schema,
    pub(crate) handler: Handler<C>,
    pub(crate) signature: Option<Signature>,
}

impl<C: 'static> Action<C> {
    pub fn read<P, R>(id: impl Into<ActionId<P, R>>, title: &str, handler: fn(&C, P) -> Result<R, ActionError>) -> Self
    where
        P: DeserializeOwned + JsonSchema + TS + 'static,
        R: Serialize + TS + 'static,
    {
        let run = move |host: &C, params: Value| {
            let params = serde_json::from_value(params).map_err(unreadable)?;
            Output::of(handler(host, params)?)
        };
        let action = Self::new(id.into().id, title, Effect::Read, Schema::of::<P>(), Box::new(run));
        Self { signature: Some(signature::<P, R>), ..action }
    }

    pub fn transaction<P, R>(
        id: impl Into<ActionId<P, R>>,
        title: &str,
        handler: fn(&C, P) -> Result<R, ActionError>,
    ) -> Self
    where
        P: DeserializeOwned + JsonSchema + TS + 'static,
        R: Serialize + TS + 'static,
    {
        Self { effect: Effect::Transaction, ..Self::read(id, title, handler) }
    }

    pub fn durable<P, R>(
        id: impl Into<ActionId<P, R>>,
        title: &str,
        handler: fn(&C, P) -> Result<R, ActionError>,
    ) -> Self
    where
        P: DeserializeOwned + JsonSchema + TS + 'static,
        R: Serialize + TS + 'static,
    {
        Self { effect: Effect::Durable, ..Self::read(id, title, handler) }
    }

    /// An action whose schema someone wrote by hand, which is therefore checked at once.
    pub fn with_schema(
        id: &str,
        title: &str,
        effect: Effect,
        parameters: Value,
        handler: impl Fn(&C, Value) -> Result<Value, ActionError> + Send + Sync + 'static,
    ) -> Result<Self, ActionError> {
        let run = move |host: &C, params| handler(host, params).map(Output::untyped);
        Ok(Self::new(id, title, effect, Schema::written(parameters)?, Box::new(run)))
    }

    /// Leaves it to `wrapper` to call the handler: under a lock, say, or a second time.
    pub fn around(self, wrapper: fn(&C, Work<C>) -> Result<Output, ActionError>) -> Self {
        let inner = self.handler;
        let handler = move |host: &C, params: Value| wrapper(host, &|host| inner(host, params.clone()));
        Self { handler: Box::new(handler), ..self }
    }

    fn new(id: &str, title: &str, effect: Effect, schema: Schema, handler: Handler<C>) -> Self {
        Self {
            id: id.to_owned(),
            title: title.to_owned(),
            description: String::new(),
            effect,
            audience: Audience::Internal,
            unlogged: false,
            schema,
            handler,
            signature: None,
        }
    }
}

impl<C> Action<C> {
    pub fn description(self, description: &str) -> Self {
        Self { description: description.to_owned(), ..self }
    }

    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// For housekeeping that no one asks for, such as keeping a draft while they type.
    pub fn unlogged(self) -> Self {
        Self { unlogged: true, ..self }
    }

    /// Internal reads are how the window draws itself, and would drown the rest.
    pub fn is_logged(&self) -> bool {
        !self.unlogged && (self.effect, self.audience) != (Effect::Read, Audience::Internal)
    }

    pub fn kind(&self) -> ActionKind {
        if self.effect == Effect::Read { ActionKind::Read } else { ActionKind::Action }
    }

    /// The JSON Schema of the parameters.
    pub fn parameters(&self) -> &Value {
        self.schema.json()
    }

    /// Fills in the schema's defaults, then lists every way in which the parameters break it.
    pub fn validate(&self, params: &mut Value) -> Result<(), ActionError> {
        self.schema.fill_defaults(params);
        let problems = self.schema.problems(params)?;
        if problems.is_empty() {
            return Ok(());
        }
        Err(ActionError::listing("invalid_parameters", &format!("invalid parameters for `{}`", self.id), problems))
    }
}

/// A schema says less than a Rust type does: a date, for one, is any string to it.
fn unreadable(error: serde_json::Error) -> ActionError {
    let problem = ParameterProblem { path: String::new(), message: error.to_string() };
    ActionError::listing("invalid_parameters", "invalid parameters", vec![problem])
}
