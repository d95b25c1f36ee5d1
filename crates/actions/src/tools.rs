//! Actions as tools for a language model.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::batch::at_step;
use crate::registry::unknown_action;
use crate::{Action, ActionError, ActionKind, Audience, Batch, Effect, Registry};

/// The name of the tool by which a model proposes several steps at once.
pub const BATCH_TOOL: &str = "actions_batch";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AiTool {
    /// The id in a form that every provider accepts.
    pub name: String,
    pub title: String,
    pub description: String,
    pub parameters: Value,
    pub kind: ActionKind,
    /// Null for the batch tool.
    pub action_id: Option<String>,
}

/// The actions that one assistant is offered. Every name that it sends is resolved among these alone.
pub struct Toolbox<'a, C> {
    offered: Vec<&'a Action<C>>,
}

impl<C> Registry<C> {
    /// The actions declared for agents whose id `allows` accepts.
    pub fn toolbox(&self, allows: impl Fn(&str) -> bool) -> Toolbox<'_, C> {
        Toolbox {
            offered: self.iter().filter(|action| action.audience == Audience::Agent && allows(&action.id)).collect(),
        }
    }
}

impl<'a, C> Toolbox<'a, C> {
    pub fn ids(&self) -> Vec<&'a str> {
        self.offered.iter().map(|action| action.id.as_str()).collect()
    }

    pub fn tools(&self) -> Vec<AiTool> {
        self.offered.iter().map(|action| tool(action)).collect()
    }

    /// Absent when no offered action can be a step.
    pub fn batch_tool(&self) -> Option<AiTool> {
        let steps = self.offered.iter().filter(|action| action.effect != Effect::Durable);
        let ids: Vec<&str> = steps.map(|action| action.id.as_str()).collect();
        let mapping: Vec<String> = ids.iter().map(|id| format!("{id} (tool {})", function_name(id))).collect();
        (!ids.is_empty()).then(|| AiTool {
            name: BATCH_TOOL.to_owned(),
            title: "Propose several changes".to_owned(),
            description: format!(
                "Proposes several chained changes. The user approves them on one card, and they succeed or fail together. \
                 Name a step's result with `as`, and use it later as \"${{name}}\" or \"${{name.id}}\". \
                 A step names its action by id: {}.",
                mapping.join(", ")
            ),
            parameters: batch_schema(&ids),
            kind: ActionKind::Action,
            action_id: None,
        })
    }

    /// Accepts an id, or a function name that only one offered action has.
    pub fn resolve(&self, name: &str) -> Result<&'a Action<C>, ActionError> {
        let named = |action: &&Action<C>| action.id == name || function_name(&action.id) == name;
        match self.offered.iter().copied().filter(named).collect::<Vec<_>>().as_slice() {
            [action] => Ok(action),
            [] => Err(unknown_action(name, self.ids().into_iter())),
            several => {
                let ids: Vec<String> = several.iter().map(|action| format!("`{}`", action.id)).collect();
                Err(ActionError::new("ambiguous_action", format!("`{name}` could be {}; use the id", ids.join(" or "))))
            }
        }
    }

    /// Rewrites every step's action to its id.
    pub fn resolve_batch(&self, batch: &mut Batch) -> Result<(), ActionError> {
        for (index, step) in batch.steps.iter_mut().enumerate() {
            step.action = self.resolve(&step.action).map_err(|error| at_step(index, error))?.id.clone();
        }
        Ok(())
    }
}

impl<C> Action<C> {
    /// The id in a form that every provider accepts.
    pub fn function_name(&self) -> String {
        function_name(&self.id)
    }
}

fn function_name(id: &str) -> String {
    id.replace(['/', '.', ':', '-'], "_")
}

fn tool<C>(action: &Action<C>) -> AiTool {
    let about = if action.description.is_empty() { &action.title } else { &action.description };
    let mut parameters = action.parameters().clone();
    // Some providers refuse an object's schema without it.
    if parameters["properties"].is_null() {
        parameters["properties"] = json!({});
    }
    AiTool {
        name: function_name(&action.id),
        title: action.title.clone(),
        description: format!("{about} (Action id: {})", action.id),
        parameters,
        kind: action.kind(),
        action_id: Some(action.id.clone()),
    }
}

fn batch_schema(ids: &[&str]) -> Value {
    let step = json!({
        "type": "object",
        "properties": {
            "action": { "type": "string", "enum": ids },
            "params": { "type": "object" },
            "as": { "type": "string", "description": "A name for this step's result." },
        },
        "required": ["action", "params"],
        "additionalProperties": false,
    });
    json!({
        "type": "object",
        "properties": {
            "summary": { "type": "string", "description": "What the steps do, in one sentence of the user's language." },
            "steps": { "type": "array", "minItems": 1, "items": step },
        },
        "required": ["summary", "steps"],
        "additionalProperties": false,
    })
}
