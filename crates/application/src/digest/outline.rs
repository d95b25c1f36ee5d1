//! A chain written out as a tree.

use serde::Serialize;
use ts_rs::TS;

use super::ModulePlace;
use crate::reach::MAX_DEPTH;
use crate::{
    Action, ActionKind, Application, Chain, Expression, ExpressionKind, JavaCall, Message, MessageKind, Origin,
    PointKind, RecordAction, Step, StepKind, ViewAction,
};

/// Groups that each call the next twice would otherwise double at every level.
const MAX_ACTIONS: usize = 2_000;

#[derive(Debug, Serialize, TS)]
pub struct ChainDigest {
    /// `onSave`, `onChange`, `onClick`…
    pub(super) trigger: String,
    pub(super) text: String,
    pub(super) steps: Vec<OutlineNode>,
    /// What it can reach, with every `if` taken as true.
    pub(super) points: Vec<ChainPoint>,
    /// The action-view of a wizard that it can open, inside which no step can work.
    pub(super) wizard: Option<String>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Serialize, TS)]
pub struct ChainPoint {
    pub(super) kind: PointKind,
    pub(super) action: String,
    pub(super) message: String,
    pub(super) conditions: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct OutlineNode {
    pub(super) kind: OutlineKind,
    /// An action's name, the fields that a line sets, or a message as written.
    pub(super) name: String,
    /// The expression of a line, the method of a Java step, the model of a view.
    pub(super) detail: Option<String>,
    pub(super) condition: Option<String>,
    /// For what cannot run here, the key of the stand-in that would replace it.
    pub(super) stand_in: Option<String>,
    pub(super) children: Vec<OutlineNode>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum OutlineKind {
    Group,
    Record,
    Attrs,
    Validate,
    Condition,
    Java,
    Script,
    View,
    External,
    Keyword,
    Missing,
    /// An action that is already running further up.
    Cycle,
    /// Where the outline stops for its size.
    Cut,
    Set,
    Attribute,
    Check,
    Alert,
    Error,
    Info,
    Notify,
}

impl ChainDigest {
    /// `origin` is that of whatever declares the chain.
    pub(super) fn new(application: &Application, trigger: &str, chain: &Chain, origin: &Origin) -> Self {
        let reach = application.reach([chain]);
        let wizard = reach.wizard(application).map(str::to_owned);
        let points = reach.points.into_iter().map(|point| ChainPoint {
            kind: point.kind,
            action: point.action.to_owned(),
            message: point.message,
            conditions: point.conditions.into_iter().map(str::to_owned).collect(),
        });
        let mut outliner = Outliner { application, running: Vec::new(), written: 0 };
        Self {
            trigger: trigger.to_owned(),
            text: chain.text.clone(),
            wizard,
            steps: outliner.chain(chain, &origin.module),
            points: points.collect(),
            source: ModulePlace::new(&origin.module, &chain.span),
        }
    }
}

impl OutlineNode {
    pub(super) fn new(kind: OutlineKind, name: &str, source: ModulePlace) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            detail: None,
            condition: None,
            stand_in: None,
            children: Vec::new(),
            source,
        }
    }

    fn java(call: &JavaCall, source: ModulePlace) -> Self {
        Self { stand_in: Some(call.key()), ..Self::new(OutlineKind::Java, &call_text(call), source) }
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    /// Puts a condition before any that the node has already.
    fn under(self, condition: &Option<Expression>) -> Self {
        let condition = match (condition, self.condition) {
            (Some(outer), Some(own)) => Some(format!("({}) && ({own})", outer.bare_text())),
            (outer, own) => own.or_else(|| Some(outer.as_ref()?.bare_text().to_owned())),
        };
        Self { condition, ..self }
    }
}

struct Outliner<'a> {
    application: &'a Application,
    running: Vec<&'a str>,
    written: usize,
}

impl<'a> Outliner<'a> {
    fn chain(&mut self, chain: &Chain, module: &str) -> Vec<OutlineNode> {
        chain.steps.iter().map(|step| self.step(step, module)).collect()
    }

    fn step(&mut self, step: &Step, module: &str) -> OutlineNode {
        let source = ModulePlace::new(module, &step.span);
        match &step.kind {
            StepKind::Keyword(_) => OutlineNode::new(OutlineKind::Keyword, &step.name, source),
            StepKind::Action { .. } => self.named(&step.name, source),
            StepKind::Java(call) => OutlineNode::java(call, source),
            StepKind::View { .. } => OutlineNode::new(OutlineKind::View, &step.name, source),
        }
    }

    fn named(&mut self, name: &str, used_at: ModulePlace) -> OutlineNode {
        let Some(action) = self.application.action(name) else {
            return OutlineNode::new(OutlineKind::Missing, name, used_at);
        };
        if self.running.contains(&name) {
            return OutlineNode::new(OutlineKind::Cycle, name, used_at);
        }
        if self.running.len() >= MAX_DEPTH || self.written >= MAX_ACTIONS {
            return OutlineNode::new(OutlineKind::Cut, name, used_at);
        }
        self.written += 1;
        self.running.push(&action.name);
        let node = self.action(action);
        self.running.pop();
        node
    }

    fn action(&mut self, action: &'a Action) -> OutlineNode {
        let node = |kind| OutlineNode::new(kind, &action.name, (&action.origin).into());
        let parent = |kind, children| OutlineNode { children, ..node(kind) };
        let external = || OutlineNode { stand_in: Some(action.name.clone()), ..node(OutlineKind::External) };
        let module = &action.origin.module;
        match &action.kind {
            ActionKind::Group(items) => parent(
                OutlineKind::Group,
                items.iter().map(|item| self.step(&item.step, module).under(&item.condition)).collect(),
            ),
            ActionKind::Record(record) => {
                OutlineNode { detail: record_detail(record), ..parent(OutlineKind::Record, self.record(record)) }
            }
            ActionKind::Attrs(lines) => {
                let lines = lines.iter().map(|line| {
                    let name = format!("{} of {}", line.name, line.targets.join(", "));
                    self.line(OutlineKind::Attribute, &name, &line.value, &line.origin).under(&line.condition)
                });
                parent(OutlineKind::Attrs, lines.collect())
            }
            ActionKind::Validate(messages) => {
                parent(OutlineKind::Validate, messages.iter().map(|entry| self.message(entry)).collect())
            }
            ActionKind::Condition(checks) => {
                let checks = checks.iter().filter(|check| !check.fields.is_empty()).map(|check| {
                    self.line(OutlineKind::Check, &check.fields.join(", "), &check.error, &check.origin)
                        .under(&check.condition)
                });
                parent(OutlineKind::Condition, checks.collect())
            }
            ActionKind::Method(method) => {
                let java = OutlineNode { stand_in: Some(method.call.key()), ..node(OutlineKind::Java) };
                java.detail(call_text(&method.call)).under(&method.condition)
            }
            ActionKind::Script(script) if script.is_javascript => external().detail("JavaScript"),
            ActionKind::Script(_) => node(OutlineKind::Script),
            ActionKind::View(view) => OutlineNode { detail: view_detail(view), ..node(OutlineKind::View) },
            ActionKind::Other(tag) => external().detail(tag),
        }
    }

    fn record(&mut self, record: &RecordAction) -> Vec<OutlineNode> {
        let fields = record.fields.iter();
        fields
            .map(|field| {
                self.line(OutlineKind::Set, &field.names.join(", "), &field.value, &field.origin)
                    .under(&field.condition)
            })
            .collect()
    }

    /// A line whose expression may itself run an action or call Java.
    fn line(&mut self, kind: OutlineKind, name: &str, value: &Expression, origin: &Origin) -> OutlineNode {
        let child = match &value.kind {
            ExpressionKind::Action(action) => Some(self.named(action, origin.into())),
            ExpressionKind::Call(call) => Some(OutlineNode::java(call, origin.into())),
            _ => None,
        };
        let detail = match (&value.kind, kind) {
            (ExpressionKind::Null, _) => "null".to_owned(),
            (ExpressionKind::Literal, OutlineKind::Set | OutlineKind::Attribute) => format!("\"{}\"", value.text),
            _ => value.bare_text().to_owned(),
        };
        OutlineNode {
            children: child.into_iter().collect(),
            ..OutlineNode::new(kind, name, origin.into()).detail(detail)
        }
    }

    fn message(&mut self, entry: &Message) -> OutlineNode {
        let kind = match entry.kind {
            MessageKind::Error => OutlineKind::Error,
            MessageKind::Alert => OutlineKind::Alert,
            MessageKind::Info => OutlineKind::Info,
            MessageKind::Notify => OutlineKind::Notify,
        };
        let children = entry.action.as_ref().map(|chain| self.chain(chain, &entry.origin.module)).unwrap_or_default();
        let detail =
            (!children.is_empty()).then(|| if kind == OutlineKind::Alert { "on No:" } else { "then:" }.to_owned());
        OutlineNode { children, detail, ..OutlineNode::new(kind, &entry.message.text, (&entry.origin).into()) }
            .under(&entry.condition)
    }
}

fn call_text(call: &JavaCall) -> String {
    call.arguments.as_ref().map_or_else(|| call.key(), |arguments| format!("{}({})", call.key(), arguments.text))
}

fn record_detail(record: &RecordAction) -> Option<String> {
    let search = record.search.as_ref().map(|search| format!("search {}", search.text()));
    let reference = record.reference.as_ref().map(|reference| format!("ref {}", reference.bare_text()));
    let save = record.save_if.as_ref().map(|condition| format!("saves a new record if {}", condition.bare_text()));
    let parts: Vec<_> = [search, reference, save].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn view_detail(view: &ViewAction) -> Option<String> {
    let names: Vec<_> = view.views.iter().map(|choice| choice.name.as_deref().unwrap_or(&choice.view_type)).collect();
    let popup = if view.param("popup").is_some_and(|popup| popup != "false") { ", in a popup" } else { "" };
    (!names.is_empty()).then(|| format!("opens {}{popup}", names.join(" or ")))
}
