//! The tools of one agent for one user.

use std::collections::HashMap;

use greenroom_access::{Actor, Denial};
use greenroom_actions::{ActionError, AiTool, Audience, BATCH_TOOL, Batch, Effect, Toolbox};
use greenroom_project::{Action, Context, Snapshot, skill_ui};
use serde_json::json;

use super::files::{self, ActionTool, ToolFile, ToolKind};
use super::own::OwnTool;
use super::schemas::{self, LONGEST_NAME};

pub(super) const SEARCH_ACTION: &str = "records/search";

/// Every agent has these, and its `permissions` say what they reach.
const RECORD_READS: [&str; 2] = ["records/read", SEARCH_ACTION];

/// An agent has their actions when one of its skills selects lines. They need no approval card: the submit's guard
/// controls them.
const PLAYBOOK_NAMESPACES: [&str; 2] = ["playbooks/", "rooms/"];

#[derive(Clone, Copy)]
pub(super) enum Tool<'a> {
    Own(OwnTool, &'a Action),
    /// An ACTION tool of `ai/tools`.
    Declared(&'a ActionTool),
    Direct(&'a Action),
    /// One of `useActions`, which waits for approval unless it only reads.
    Proposed(&'a Action),
    Batch,
}

impl Tool<'_> {
    /// Whether a call may ask for a later page of its reply. A search has `offset` for that.
    pub(super) fn takes_page(self) -> bool {
        let (Self::Own(_, action) | Self::Direct(action) | Self::Proposed(action)) = self else { return false };
        let searches = [SEARCH_ACTION, OwnTool::SearchRecords.action()].contains(&action.id.as_str());
        action.effect == Effect::Read && !searches && action.parameters()["properties"]["page"].is_null()
    }
}

pub(crate) struct Offer<'a> {
    snapshot: &'a Snapshot,
    pub(super) actor: &'a Actor,
    pub(super) files: Vec<ToolFile>,
    direct: Toolbox<'a, Context>,
    toolbox: Toolbox<'a, Context>,
}

impl<'a> Offer<'a> {
    pub(super) fn to(cx: &'a Context) -> Result<Self, ActionError> {
        Self::of(cx.snapshot(), cx.actor()?).map_err(denied)
    }

    pub(crate) fn of(snapshot: &'a Snapshot, actor: &'a Actor) -> Result<Self, Denial> {
        actor.usable_agent()?;
        let selects_lines = snapshot.enabled_skills().any(|skill| {
            let agents: Vec<&str> = skill.agents.iter().map(|code| code.as_str()).collect();
            skill.files.task.is_some() && actor.may_use_skill(&skill.name, &agents).is_ok()
        });
        let is_direct = |id: &str| RECORD_READS.contains(&id) || selects_lines && is_for_playbooks(snapshot, id);
        let (files, direct) = (files::load(snapshot).0, snapshot.actions.toolbox(is_direct));
        Ok(Self { snapshot, actor, files, direct, toolbox: toolbox(snapshot, actor) })
    }

    /// Each name appears once. An action whose function name is ambiguous, or one that a provider would refuse, is left
    /// to the batch tool, which takes ids.
    pub(super) fn tools(&self) -> Vec<AiTool> {
        let named = |name: &str| {
            let action = match self.by_name(name)? {
                Tool::Own(_, action) => action,
                Tool::Declared(declared) => declared.action.as_ref(),
                _ => return None,
            };
            Some(AiTool {
                name: name.to_owned(),
                title: action.title.clone(),
                description: action.description.clone(),
                parameters: action.parameters().clone(),
                kind: action.kind(),
                action_id: None,
            })
        };
        let declared = self.files.iter().filter(|file| matches!(file.kind, ToolKind::Action(_)));
        let names =
            OwnTool::ALL.into_iter().map(|own| -> &str { own.name() }).chain(declared.map(|it| it.code.as_str()));
        let direct = self.direct.tools().into_iter().filter(|tool| self.by_name(&tool.name).is_none());
        let tools = names.filter_map(named).chain(direct).chain(self.opted_in(false));
        tools.filter(|tool| schemas::is_portable_name(&tool.name)).map(|tool| self.as_served(tool)).collect()
    }

    fn as_served(&self, tool: AiTool) -> AiTool {
        let mut parameters = schemas::portable(&tool.parameters);
        if self.resolve(&tool.name).is_ok_and(Tool::takes_page) {
            let description = "Only when a reply says that it has more pages.";
            parameters["properties"]["page"] = json!({ "type": "integer", "minimum": 1, "description": description });
        }
        AiTool { parameters, ..tool }
    }

    /// A built-in or a declared tool, if it is offered.
    fn by_name(&self, name: &str) -> Option<Tool<'_>> {
        let tool = match (OwnTool::named(name), self.file(name).map(|file| &file.kind)) {
            (Some(own), _) => Tool::Own(own, self.snapshot.actions.get(own.action()).ok()?),
            (None, Some(ToolKind::Action(declared))) => Tool::Declared(declared),
            _ => return None,
        };
        self.refusal(name).is_none().then_some(tool)
    }

    pub(super) fn file(&self, name: &str) -> Option<&ToolFile> {
        self.files.iter().find(|file| file.code == name)
    }

    /// Why a built-in or a declared tool is not offered.
    pub(super) fn refusal(&self, name: &str) -> Option<String> {
        let (own, file) = (OwnTool::named(name), self.file(name));
        if own == Some(OwnTool::Wait) || own.is_none() && file.is_none() {
            return None;
        }
        let workflow = self.actor.agent.as_ref().filter(|it| it.workflow && own.is_none_or(OwnTool::writes_records));
        match (self.actor.may_use_tool(name), file) {
            (Err(denial), _) => Some(denial.to_string()),
            (_, Some(file)) if !file.enabled => Some(format!("The tool `{name}` is disabled.")),
            (_, Some(ToolFile { kind: ToolKind::NotRun(reason), .. })) => Some(format!("It is not run here. {reason}")),
            _ => workflow.map(|agent| changes_nothing(&agent.code)),
        }
    }

    /// For a tool that writes records. A deletion always asks, whatever its file says.
    pub(super) fn requires_approval(&self, name: &str) -> bool {
        name == OwnTool::DeleteRecord.name() || self.file(name).is_none_or(|file| file.requires_approval)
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

    pub(super) fn resolve(&self, name: &str) -> Result<Tool<'_>, ActionError> {
        if let Some(tool) = self.by_name(name) {
            return Ok(tool);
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
        if let Some(refusal) = self.refusal(name) {
            return ActionError::new("denied", refusal);
        }
        let action =
            self.snapshot.actions.toolbox(|_| true).resolve(name).ok().filter(|_| error.code == "unknown_action");
        if let Some(Err(denial)) = action.map(|action| self.actor.may_use_action(&action.id)) {
            return denied(denial);
        }
        match (&self.actor.agent, action) {
            (Some(agent), Some(action)) if agent.workflow && action.effect != Effect::Read => {
                ActionError::new("denied", changes_nothing(&agent.code))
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

fn changes_nothing(agent: &str) -> String {
    format!("The agent `{agent}` is a workflow's, so it changes nothing: no one is there to approve.")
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
        (!schemas::is_portable_name(&name)).then(|| {
            format!("it is offered only in a batch: a tool's name has at most {LONGEST_NAME} ASCII characters")
        })
    }
}
