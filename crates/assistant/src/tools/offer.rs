//! The tools of one agent for one user.

use std::collections::HashMap;

use greenroom_access::{Actor, Denial};
use greenroom_actions::{ActionError, AiTool, Audience, BATCH_TOOL, Batch, Effect, Toolbox};
use greenroom_project::{Action, Context, Snapshot, skill_ui};

use super::saving;

const LONGEST_NAME: usize = 64;
const WAIT_TOOL: &str = "wait_for_result";

/// The tools that an agent's file lists under `tools`, each with its action.
const OWN_TOOLS: [(&str, &str); 4] = [
    ("use_skill", "rights/use_skill"),
    ("run_procedure", "assistant/run_procedure"),
    ("inspect_process", "inspect/process"),
    (saving::TOOL, "assistant/save_skill"),
];

/// Every agent has these, and its `permissions` say what they reach.
const RECORD_READS: [&str; 2] = ["records/read", "records/search"];

/// An agent has their actions when one of its skills selects lines. They ask no card: the submit's guard is their gate.
const PLAYBOOK_NAMESPACES: [&str; 2] = ["playbooks/", "rooms/"];

#[derive(Clone, Copy)]
pub(super) enum Tool<'a> {
    Own(&'static str, &'a Action),
    Direct(&'a Action),
    /// One of `useActions`, which waits for approval unless it only reads.
    Proposed(&'a Action),
    Batch,
}

pub(super) struct Offer<'a> {
    snapshot: &'a Snapshot,
    actor: &'a Actor,
    own: Vec<(&'static str, &'a Action)>,
    direct: Toolbox<'a, Context>,
    pub(super) toolbox: Toolbox<'a, Context>,
}

impl<'a> Offer<'a> {
    pub(super) fn to(cx: &'a Context) -> Result<Self, ActionError> {
        let (snapshot, actor) = (cx.snapshot().as_ref(), cx.actor()?);
        actor.usable_agent().map_err(denied)?;
        let toolbox = toolbox(snapshot, actor);
        let given = OWN_TOOLS.into_iter().filter(|(name, _)| actor.may_use_tool(name).is_ok());
        let own = given
            .chain([(WAIT_TOOL, "assistant/follow")])
            .filter_map(|(name, id)| Some((name, snapshot.actions.get(id).ok()?)));
        let selects_lines = snapshot.enabled_skills().any(|skill| {
            let agents: Vec<&str> = skill.agents.iter().map(|code| code.as_str()).collect();
            skill.files.task.is_some() && actor.may_use_skill(&skill.name, &agents).is_ok()
        });
        let is_direct = |id: &str| RECORD_READS.contains(&id) || selects_lines && is_for_playbooks(snapshot, id);
        let (own, direct) = (own.collect(), snapshot.actions.toolbox(is_direct));
        Ok(Self { snapshot, actor, own, direct, toolbox })
    }

    /// Each name stands once. An action whose function name is ambiguous is left to the batch tool, which takes ids.
    pub(super) fn tools(&self) -> Vec<AiTool> {
        let own = self.own.iter().map(|(name, action)| AiTool {
            name: (*name).to_owned(),
            title: action.title.clone(),
            description: action.description.clone(),
            parameters: action.parameters().clone(),
            kind: action.kind(),
            action_id: None,
        });
        own.chain(self.direct.tools()).chain(self.opted_in(false)).collect()
    }

    /// The actions that the agent opted in to, and the batch tool. `with_direct` keeps those that it has anyway.
    pub(super) fn opted_in(&self, with_direct: bool) -> impl Iterator<Item = AiTool> {
        let is_reached = move |tool: &AiTool| match self.resolve(&tool.name) {
            Ok(Tool::Proposed(action)) => Some(&action.id) == tool.action_id.as_ref(),
            Ok(Tool::Direct(action)) => with_direct && Some(&action.id) == tool.action_id.as_ref(),
            _ => false,
        };
        self.toolbox.tools().into_iter().filter(is_reached).chain(self.toolbox.batch_tool())
    }

    pub(super) fn resolve(&self, name: &str) -> Result<Tool<'a>, ActionError> {
        if let Some((name, action)) = self.own.iter().find(|(own, _)| *own == name) {
            return Ok(Tool::Own(name, action));
        }
        if name == BATCH_TOOL && !self.toolbox.ids().is_empty() {
            return Ok(Tool::Batch);
        }
        let proposed = |_| self.toolbox.resolve(name).map(Tool::Proposed);
        self.direct.resolve(name).map(Tool::Direct).or_else(proposed).map_err(|error| self.explained(name, error))
    }

    /// Every step's name becomes an id, or none does.
    pub(super) fn resolve_batch(&self, batch: &mut Batch) -> Result<(), ActionError> {
        self.toolbox.resolve_batch(batch).map_err(|error| {
            let unresolved = batch.steps.iter().find(|step| self.toolbox.resolve(&step.action).is_err());
            unresolved.map_or(error.clone(), |step| self.explained(&step.action, error))
        })
    }

    /// Says which right is missing, where the tool exists and is not offered.
    fn explained(&self, name: &str, error: ActionError) -> ActionError {
        let tool = OWN_TOOLS.iter().find(|(own, _)| *own == name).and_then(|_| self.actor.may_use_tool(name).err());
        let action =
            self.snapshot.actions.toolbox(|_| true).resolve(name).ok().filter(|_| error.code == "unknown_action");
        if let Some(denial) = tool.or_else(|| self.actor.may_use_action(&action?.id).err()) {
            return denied(denial);
        }
        match (&self.actor.agent, action) {
            (Some(agent), Some(action)) if agent.workflow && action.effect != Effect::Read => {
                let reason = "is a workflow's, so it changes nothing: no one is there to approve";
                ActionError::new("denied", format!("The agent `{}` {reason}.", agent.code))
            }
            (Some(agent), None) if name == BATCH_TOOL => {
                ActionError::new("denied", format!("The agent `{}` lists no action under `useActions`.", agent.code))
            }
            _ => error,
        }
    }
}

/// The actions that `useActions` gives.
pub(crate) fn offered_ids(snapshot: &Snapshot, actor: &Actor) -> Vec<String> {
    toolbox(snapshot, actor).ids().into_iter().map(str::to_owned).collect()
}

fn toolbox<'a>(snapshot: &'a Snapshot, actor: &Actor) -> Toolbox<'a, Context> {
    let can_ask = actor.agent.as_ref().is_none_or(|agent| !agent.workflow);
    snapshot.actions.toolbox(|id| {
        let effect = snapshot.actions.get(id).map(|action| action.effect);
        let is_approvable = effect == Ok(Effect::Read) || can_ask && effect == Ok(Effect::Transaction);
        is_approvable && !is_for_playbooks(snapshot, id) && actor.may_use_action(id).is_ok()
    })
}

fn is_for_playbooks(snapshot: &Snapshot, id: &str) -> bool {
    PLAYBOOK_NAMESPACES.iter().any(|namespace| id.starts_with(namespace)) && !skill_ui::is_from_skill(snapshot, id)
}

fn denied(denial: Denial) -> ActionError {
    ActionError::new("denied", denial)
}

/// The ids of the actions for agents, by their function names.
pub(crate) type ToolNames<'a> = HashMap<String, Vec<&'a str>>;

pub(crate) fn tool_names(snapshot: &Snapshot) -> ToolNames<'_> {
    let mut names = ToolNames::new();
    for action in snapshot.actions.iter().filter(|action| action.audience == Audience::Agent) {
        names.entry(action.function_name()).or_default().push(&action.id);
    }
    names
}

/// Why no model could call this action by its function name.
pub(crate) fn name_clash(names: &ToolNames, action: &Action) -> Option<String> {
    let name = action.function_name();
    let mut own = OWN_TOOLS.iter().map(|(own, _)| *own).chain([WAIT_TOOL, BATCH_TOOL]);
    if let Some(other) = names.get(&name).into_iter().flatten().find(|other| **other != action.id) {
        Some(format!("`{}` and `{other}` are both the tool `{name}`", action.id))
    } else if own.any(|own| own == name) {
        Some(format!("`{name}` is one of Greenroom's own tools"))
    } else {
        (name.len() > LONGEST_NAME)
            .then(|| format!("some providers refuse a tool's name of more than {LONGEST_NAME} characters"))
    }
}
