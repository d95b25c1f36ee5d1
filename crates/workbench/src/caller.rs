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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    #[default]
    Window,
    CommandLine,
    Mcp,
}
