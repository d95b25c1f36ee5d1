//! A host whose whole state is a list of notes.

use std::cell::{Cell, RefCell};

use greenroom_actions::{
    Action, ActionError, ActionStarted, Audience, Batch, Calls, Effect, Host, RanStatus, Registry, ViewContext,
};
use serde_json::{Value, json};

pub struct Notebook {
    pub registry: Registry<Notebook>,
    pub notes: RefCell<Vec<Value>>,
    pub transactions: Cell<usize>,
    pub started: RefCell<Vec<ActionStarted>>,
    calls: Calls,
}

impl Host for Notebook {
    fn calls(&self) -> &Calls {
        &self.calls
    }

    fn transaction<T>(&self, _: &str, body: impl FnOnce() -> Result<T, ActionError>) -> Result<T, ActionError> {
        self.transactions.set(self.transactions.get() + 1);
        let before = self.notes.borrow().clone();
        body().inspect_err(|_| *self.notes.borrow_mut() = before)
    }

    fn started(&self, started: ActionStarted) {
        self.started.borrow_mut().push(started);
    }
}

impl Notebook {
    pub fn new() -> Self {
        let context = ViewContext { view_id: Some("data".into()), doc_id: Some("first".into()), selection: None };
        let mut notebook = Self {
            registry: Registry::default(),
            notes: RefCell::default(),
            transactions: Cell::default(),
            started: RefCell::default(),
            calls: Calls::new(context),
        };
        let note =
            json!({"type": "object", "properties": {"text": {"type": "string"}, "link": {}}, "required": ["text"]});
        notebook.declare("notes/add", Effect::Transaction, note, |notebook, mut note| {
            note["id"] = json!(notebook.notes.borrow().len() + 1);
            notebook.notes.borrow_mut().push(note.clone());
            Ok(note)
        });
        notebook.declare("notes/echo", Effect::Read, anything(), |_, params| Ok(params));
        notebook.declare("notes/print", Effect::Durable, anything(), |_, _| Ok(Value::Null));
        notebook.declare("notes/jam", Effect::Transaction, anything(), |notebook, _| {
            notebook.notes.borrow_mut().push(json!("half written"));
            Err(ActionError::new("jammed", "the pen ran dry"))
        });
        notebook
    }

    pub fn declare(
        &mut self,
        id: &str,
        effect: Effect,
        schema: Value,
        run: fn(&Self, Value) -> Result<Value, ActionError>,
    ) {
        let action = Action::with_schema(id, id, effect, schema, run).expect("a sound schema");
        self.registry.register(action.audience(Audience::Agent)).expect("a sound id");
    }

    pub fn execute(&self, id: &str, params: Value) -> Result<Value, ActionError> {
        self.registry.execute(self, id, params)
    }

    pub fn batch(&self, steps: Value) -> Result<Vec<Value>, ActionError> {
        self.registry.execute_batch(self, &Batch::read(steps)?)
    }

    pub fn statuses(&self) -> Vec<RanStatus> {
        self.calls.take_reports().iter().map(|ran| ran.status).collect()
    }
}

pub fn anything() -> Value {
    json!({"type": "object"})
}
