//! The tools of one agent for one user.

use std::collections::HashMap;

use greenroom_access::{Actor, Denial};
use greenroom_actions::{ActionError, AiTool, Audience, BATCH_TOOL, Batch, Effect, Toolbox};
use greenroom_ide::inspection::INSPECT_PROCESS;
use greenroom_project::{Action, Context, Snapshot, skill_ui};

use super::{FOLLOW_CARD, RUN_PROCEDURE, SAVE_SKILL, saving};
use crate::rights::USE_SKILL;

const LONGEST_NAME: usize = 64;

/// Greenroom's own tools. Every agent may wait; it has the others where its file lists them under `tools`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnTool {
    UseSkill,
    RunProcedure,
    InspectProcess,
    SaveSkill,
    Wait,
}

impl OwnTool {
    const ALL: [Self; 5] = [Self::UseSkill, Self::RunProcedure, Self::InspectProcess, Self::SaveSkill, Self::Wait];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::UseSkill => "use_skill",
            Self::RunProcedure => "run_procedure",
            Self::InspectProcess => "inspect_process",
            Self::SaveSkill => saving::TOOL,
            Self::Wait => "wait_for_result",
        }
    }

    fn action(self) -> &'static str {
        match self {
            Self::UseSkill => USE_SKILL.id,
            Self::RunProcedure => RUN_PROCEDURE.id,
            Self::InspectProcess => INSPECT_PROCESS.id,
            Self::SaveSkill => SAVE_SKILL.id,
            Self::Wait => FOLLOW_CARD.id,
        }
    }

    fn denial(self, actor: &Actor) -> Option<Denial> {
        actor.may_use_tool(self.name()).err().filter(|_| self != Self::Wait)
    }
}

/// Every agent has these, and its `permissions` say what they reach.
const RECORD_READS: [&str; 2] = ["records/read", "records/search"];

/// An agent has their actions when one of its skills selects lines. They ask no card: the submit's guard is their gate.
const PLAYBOOK_NAMESPACES: [&str; 2] = ["playbooks/", "rooms/"];

#[derive(Clone, Copy)]
pub(super) enum Tool<'a> {
    Own(OwnTool, &'a Action),
    Direct(&'a Action),
    /// One of `useActions`, which waits for approval unless it only reads.
    Proposed(&'a Action),
    Batch,
}

pub(super) struct Offer<'a> {
    snapshot: &'a Snapshot,
    actor: &'a Actor,
    own: Vec<(OwnTool, &'a Action)>,
    direct: Toolbox<'a, Context>,
    pub(super) toolbox: Toolbox<'a, Context>,
}

impl<'a> Offer<'a> {
    pub(super) fn to(cx: &'a Context) -> Result<Self, ActionError> {
        let (snapshot, actor) = (cx.snapshot().as_ref(), cx.actor()?);
        actor.usable_agent().map_err(denied)?;
        let toolbox = toolbox(snapshot, actor);
        let given = OwnTool::ALL.into_iter().filter(|own| own.denial(actor).is_none());
        let own = given.filter_map(|own| Some((own, snapshot.actions.get(own.action()).ok()?)));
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
        let own = self.own.iter().map(|(own, action)| AiTool {
            name: own.name().to_owned(),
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
        if let Some((own, action)) = self.own.iter().find(|(own, _)| own.name() == name) {
            return Ok(Tool::Own(*own, action));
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
        let tool = OwnTool::ALL.into_iter().find(|own| own.name() == name).and_then(|own| own.denial(self.actor));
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
    let mut own = OwnTool::ALL.into_iter().map(OwnTool::name).chain([BATCH_TOOL]);
    if let Some(other) = names.get(&name).into_iter().flatten().find(|other| **other != action.id) {
        Some(format!("`{}` and `{other}` are both the tool `{name}`", action.id))
    } else if own.any(|own| own == name) {
        Some(format!("`{name}` is one of Greenroom's own tools"))
    } else {
        (name.len() > LONGEST_NAME)
            .then(|| format!("some providers refuse a tool's name of more than {LONGEST_NAME} characters"))
    }
}
