use greenroom_actions::ViewContext;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Who asks for an action, and from where.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Caller {
    /// A login. Without one, the first administrator acts.
    #[ts(optional = nullable)]
    pub user: Option<String>,
    #[ts(optional = nullable)]
    pub agent: Option<String>,
    #[ts(as = "Option<Channel>", optional)]
    pub channel: Channel,
    #[ts(as = "Option<ViewContext>", optional)]
    pub context: ViewContext,
    /// A screen reads in order to draw itself: no one asked, so the log leaves it out.
    #[ts(as = "Option<bool>", optional)]
    pub redraw: bool,
}

impl Caller {
    /// In the window, a click is the user's own even while they chat with an agent.
    pub fn is_an_agent_itself(&self) -> bool {
        self.agent.is_some() && self.channel != Channel::Window
    }

    /// What it reads goes to a language model, with or without an agent.
    pub fn is_a_model(&self) -> bool {
        matches!(self.channel, Channel::Mcp | Channel::Chat)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    #[default]
    Window,
    CommandLine,
    Mcp,
    Chat,
}
