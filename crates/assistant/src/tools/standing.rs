//! Each tool that an agent has, or lists but is not offered, for the Agents screen.

use greenroom_actions::{ActionKind, Effect};
use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::files::ToolKind;
use super::offer::{Offer, Tool};
use super::own::OwnTool;

#[derive(Serialize, TS)]
pub(crate) struct ToolRights {
    pub(crate) name: String,
    title: String,
    /// Why the agent is not offered it.
    pub(crate) refusal: Option<String>,
    changes: bool,
    /// Whether a call waits for the user's approval.
    asks: bool,
    /// The agent's file lists it, or the agent has it anyway.
    expected: bool,
}

impl Offer<'_> {
    /// Those that are served come first. The actions of `useActions` are left out.
    pub(crate) fn standing(&self) -> Vec<ToolRights> {
        let mut rights = Vec::new();
        for served in self.tools() {
            let asks = match self.resolve(&served.name) {
                Ok(Tool::Own(OwnTool::RunProcedure | OwnTool::SaveSkill, _)) => true,
                Ok(Tool::Own(_, action)) if action.effect == Effect::Read => false,
                Ok(Tool::Own(..) | Tool::Declared(_)) => self.requires_approval(&served.name),
                Ok(Tool::Direct(_)) => false,
                _ => continue,
            };
            let changes = served.kind == ActionKind::Action;
            rights.push(ToolRights {
                name: served.name,
                title: served.title,
                refusal: None,
                changes,
                asks,
                expected: true,
            });
        }
        let listed: Vec<&str> =
            self.actor.agent.iter().flat_map(|it| it.tools.listed()).map(|it| it.as_str()).collect();
        let declared =
            self.files.iter().filter(|file| !matches!(file.kind, ToolKind::BuiltIn)).map(|it| it.code.as_str());
        let known = OwnTool::ALL.into_iter().map(|own| -> &str { own.name() }).chain(declared);
        for name in listed.iter().copied().chain(known).collect::<IndexSet<_>>() {
            if rights.iter().all(|served| served.name != name) {
                let refusal = self.refusal(name).unwrap_or_else(|| "Greenroom does not have this tool.".to_owned());
                let is_not_run = self.file(name).is_some_and(|file| matches!(file.kind, ToolKind::NotRun(_)));
                rights.push(ToolRights {
                    name: name.to_owned(),
                    title: String::new(),
                    refusal: Some(refusal),
                    changes: false,
                    asks: false,
                    expected: listed.contains(&name) || is_not_run && self.actor.may_use_tool(name).is_ok(),
                });
            }
        }
        rights
    }
}
