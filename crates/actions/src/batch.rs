use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::calls::{in_transaction, not_transactional};
use crate::pieces::is_identifier;
use crate::placeholder::{references, substitute};
use crate::{ActionError, ActionKind, ActionRan, ActionStarted, Effect, Host, RanStatus, Registry};

pub const MAX_BATCH_STEPS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct BatchStep {
    pub action: String,
    #[serde(default)]
    pub params: Map<String, Value>,
    /// The name by which later steps refer to this one's result.
    #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub name: Option<String>,
}

/// Steps that succeed or fail together, as one undo step.
#[derive(Clone, Debug)]
pub struct Batch {
    pub label: String,
    pub steps: Vec<BatchStep>,
    /// Values that placeholders can name from the first step on, such as a macro's own parameters.
    pub given: Map<String, Value>,
}

impl Batch {
    /// Reads a JSON list of steps.
    pub fn read(steps: Value) -> Result<Self, ActionError> {
        let malformed = |message: String| ActionError::new("invalid_script_step", message);
        let Value::Array(steps) = steps else {
            return Err(malformed(r#"a batch is a list of steps, each {"action", "params", "as"}"#.to_owned()));
        };
        let read =
            |(index, step)| serde_json::from_value(step).map_err(|error| at_step(index, malformed(error.to_string())));
        let steps: Vec<BatchStep> = steps.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let label = format!("Batch of {} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
        Ok(Self { label, steps, given: Map::new() })
    }
}

impl<C> Registry<C> {
    /// Finds the first step that could not run whatever the store holds, with its index.
    pub fn check_batch(&self, batch: &Batch) -> Result<(), (usize, ActionError)> {
        if batch.steps.len() > MAX_BATCH_STEPS {
            let message = format!("a batch holds at most {MAX_BATCH_STEPS} steps; split this one");
            return Err((MAX_BATCH_STEPS, ActionError::new("invalid_script_step", message)));
        }
        let mut names: HashSet<&str> = batch.given.keys().map(String::as_str).collect();
        batch
            .steps
            .iter()
            .enumerate()
            .try_for_each(|(index, step)| self.check_step(step, &mut names).map_err(|e| (index, e)))
    }

    fn check_step<'a>(&self, step: &'a BatchStep, names: &mut HashSet<&'a str>) -> Result<(), ActionError> {
        if self.get(&step.action)?.effect == Effect::Durable {
            return Err(not_transactional(&step.action));
        }
        for path in step.params.values().flat_map(references) {
            let name = path.split('.').next().unwrap_or(path);
            if !names.contains(name) {
                let message = format!(r#"`${{{path}}}` needs an earlier step with "as": "{name}""#);
                return Err(ActionError::new("unknown_reference", message));
            }
        }
        if let Some(name) = &step.name {
            if !is_identifier(name) {
                let message =
                    format!("`{name}` cannot name a result: use letters, digits and `_`, and no leading digit");
                return Err(ActionError::new("invalid_script_step", message));
            }
            names.insert(name);
        }
        Ok(())
    }
}

impl<C: Host> Registry<C> {
    /// Runs the steps in one transaction, or in none if they only read, and returns their results in order.
    pub fn execute_batch(&self, host: &C, batch: &Batch) -> Result<Vec<Value>, ActionError> {
        if host.calls().depth() == 0 {
            let steps = Some(batch.steps.clone());
            host.started(ActionStarted { label: batch.label.clone(), action_id: None, params: None, steps });
        }
        self.check_batch(batch).map_err(|(index, error)| self.refuse_step(host, batch, index, error))?;
        let writes = batch.steps.iter().any(|step| self.kind_of(step) == ActionKind::Action);
        if writes {
            in_transaction(host, &batch.label, || self.run_steps(host, batch))
        } else {
            self.run_steps(host, batch)
        }
    }

    fn run_steps(&self, host: &C, batch: &Batch) -> Result<Vec<Value>, ActionError> {
        let mut results: Vec<Value> = Vec::with_capacity(batch.steps.len());
        let mut positions: HashMap<&str, usize> = HashMap::new();
        let mut spent = 0;
        for (index, step) in batch.steps.iter().enumerate() {
            let named = |name: &str| positions.get(name).map(|&position| &results[position]).or(batch.given.get(name));
            let mut params = Value::Object(step.params.clone());
            substitute(&mut params, &named, &mut spent).map_err(|error| self.refuse_step(host, batch, index, error))?;
            results.push(self.run(host, &step.action, params, true).map_err(|error| at_step(index, error))?.json);
            positions.extend(step.name.as_deref().map(|name| (name, index)));
        }
        Ok(results)
    }

    fn kind_of(&self, step: &BatchStep) -> ActionKind {
        self.get(&step.action).map_or(ActionKind::Action, |action| action.kind())
    }

    fn refuse_step(&self, host: &C, batch: &Batch, index: usize, error: ActionError) -> ActionError {
        let step = &batch.steps[index];
        host.calls().report(ActionRan {
            action_id: step.action.clone(),
            kind: self.kind_of(step),
            params: Value::Object(step.params.clone()),
            status: RanStatus::Refused,
            error: Some(error.clone()),
            duration_ms: 0.0,
            batch: true,
            depth: host.calls().depth(),
        });
        at_step(index, error)
    }
}

pub(crate) fn at_step(index: usize, error: ActionError) -> ActionError {
    ActionError { message: format!("step {}: {}", index + 1, error.message), ..error }
}
