//! Every kind of action, with its expressions classified.

mod reading;

pub(crate) use reading::read;

use crate::{Chain, Code, Expression, JavaCall, Origin, Select, Step};

#[derive(Debug)]
pub struct Action {
    pub name: String,
    /// The `model` attribute, as written.
    pub model: Option<String>,
    pub kind: ActionKind,
    pub origin: Origin,
}

#[derive(Debug)]
pub enum ActionKind {
    Record(Box<RecordAction>),
    Attrs(Vec<AttributeLine>),
    Validate(Vec<Message>),
    Condition(Vec<Check>),
    Group(Vec<GroupItem>),
    Method(Box<MethodAction>),
    Script(ScriptAction),
    View(Box<ViewAction>),
    /// What needs a server, by its element's name: `action-report`, `action-export`, `action-import`, `action-ws`.
    Other(String),
}

#[derive(Debug)]
pub struct RecordAction {
    pub fields: Vec<RecordField>,
    pub search: Option<Select>,
    /// `ref`
    pub reference: Option<Expression>,
    pub copy: bool,
    pub save_if: Option<Expression>,
}

#[derive(Debug)]
pub struct RecordField {
    /// `name="a,b"`, split.
    pub names: Vec<String>,
    pub value: Expression,
    pub condition: Option<Expression>,
    pub copy: bool,
    pub origin: Origin,
}

/// An `<attribute>` of an action-attrs.
#[derive(Debug)]
pub struct AttributeLine {
    /// `for="a,b"`, split.
    pub targets: Vec<String>,
    /// `readonly`, `value:set`, `domain`…
    pub name: String,
    pub value: Expression,
    /// Whether `value` is read like an `if`, to give a boolean: `readonly`, `hidden`, `required` and the like.
    pub is_test: bool,
    pub condition: Option<Expression>,
    pub origin: Origin,
}

/// An entry of an action-validate.
#[derive(Debug)]
pub struct Message {
    pub kind: MessageKind,
    /// A literal or a template; its `text` is the message as written.
    pub message: Expression,
    pub title: Option<String>,
    pub confirm_title: Option<String>,
    pub cancel_title: Option<String>,
    /// What runs after an error, or after No to an alert.
    pub action: Option<Chain>,
    pub condition: Option<Expression>,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MessageKind {
    Error,
    Alert,
    Info,
    Notify,
}

/// An entry of an action-condition.
#[derive(Debug)]
pub struct Check {
    pub fields: Vec<String>,
    /// The failure. Without it, a field fails by being null.
    pub condition: Option<Expression>,
    /// The declared `error`, or the platform's default for this check.
    pub error: Expression,
    pub origin: Origin,
}

#[derive(Debug)]
pub struct GroupItem {
    pub step: Step,
    pub condition: Option<Expression>,
}

#[derive(Debug)]
pub struct MethodAction {
    pub call: JavaCall,
    pub condition: Option<Expression>,
}

#[derive(Debug)]
pub struct ScriptAction {
    /// JavaScript cannot run here; anything else is Groovy.
    pub is_javascript: bool,
    pub transactional: bool,
    pub code: Code,
}

#[derive(Debug)]
pub struct ViewAction {
    /// A literal, or a template or EL where the server would interpolate it. The same goes for `domain`.
    pub title: Option<Expression>,
    pub views: Vec<ViewChoice>,
    pub domain: Option<Expression>,
    pub context: Vec<ContextEntry>,
    /// `view-param`s, as written.
    pub params: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct ViewChoice {
    /// `form`, `grid`, `cards`…
    pub view_type: String,
    pub name: Option<String>,
    pub condition: Option<Expression>,
}

#[derive(Debug)]
pub struct ContextEntry {
    pub name: String,
    pub value: Expression,
    pub condition: Option<Expression>,
    pub origin: Origin,
}

impl Action {
    /// The element's name: `action-record`, `action-view`…
    pub fn tag(&self) -> &str {
        match &self.kind {
            ActionKind::Record(_) => "action-record",
            ActionKind::Attrs(_) => "action-attrs",
            ActionKind::Validate(_) => "action-validate",
            ActionKind::Condition(_) => "action-condition",
            ActionKind::Group(_) => "action-group",
            ActionKind::Method(_) => "action-method",
            ActionKind::Script(_) => "action-script",
            ActionKind::View(_) => "action-view",
            ActionKind::Other(tag) => tag,
        }
    }

    /// Its XML. Actions do not nest, so it ends at the first closing tag of its kind.
    pub fn definition(&self) -> &str {
        let opening = self.origin.span.range();
        let rest = &self.origin.span.file().text()[opening.start..];
        let head_end = rest[opening.len()..].find('>').map_or(rest.len(), |end| opening.len() + end + 1);
        let closing = || {
            let start = rest.find(&format!("</{}", self.tag()))?;
            Some(start + rest[start..].find('>')? + 1)
        };
        &rest[..if rest[..head_end].ends_with("/>") { head_end } else { closing().unwrap_or(head_end) }]
    }

    pub fn as_view(&self) -> Option<&ViewAction> {
        match &self.kind {
            ActionKind::View(view) => Some(view),
            _ => None,
        }
    }
}

impl ViewAction {
    /// Its `<view type="form">` entries. A run takes the first whose condition holds.
    pub fn forms(&self) -> impl Iterator<Item = &ViewChoice> {
        self.views.iter().filter(|view| view.view_type == "form")
    }

    /// One that lists no view opens its model's default form.
    pub(crate) fn opens_form(&self) -> bool {
        self.views.is_empty() || self.forms().next().is_some()
    }

    pub fn param(&self, name: &str) -> Option<&str> {
        self.params.iter().find(|(param, _)| param == name).map(|(_, value)| value.as_str())
    }
}
