//! Everything that a chain can reach, with every `if` taken as true.

use greenroom_source::{Location, Span};
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Action, ActionKind, Application, Chain, Code, Expression, ExpressionKind, JavaCall, MessageKind, Step, StepKind,
};

/// Deeper than any real nest of groups, and shallow enough for the stack.
pub(crate) const MAX_DEPTH: usize = 64;

/// In the order of execution, each action once.
#[derive(Debug, Default)]
pub struct Reach<'a> {
    pub actions: Vec<&'a Action>,
    pub points: Vec<Point<'a>>,
    /// Every script, condition, template and argument list on the way.
    pub code: Vec<&'a Code>,
}

/// A place where a chain may show a message, stop, or run something other than XML.
#[derive(Debug, Clone)]
pub struct Point<'a> {
    pub kind: PointKind,
    /// The action that holds it. For a step written inline, a keyword or an unknown name, the step as written.
    pub action: &'a str,
    /// A message as written, the `pkg.Class:method` of a Java step, the title or name of a view, or the element's name
    /// of an action that needs a server.
    pub message: String,
    /// The `if` of each group item on the way, then its own.
    pub conditions: Vec<&'a str>,
    pub span: &'a Span,
}

/// A place where the Java behind a step may ask or refuse.
#[derive(Debug, Clone)]
pub struct JavaPoint {
    /// An alert, an error or a field's error.
    pub kind: PointKind,
    /// What is constant in it, untranslated. `…`, `%s` or `{0}` stands for the rest.
    pub message: Option<String>,
    pub field: Option<String>,
    /// For a `throw`, the simple name of its class.
    pub exception: Option<String>,
    /// The one that holds it, as a trace names it.
    pub method: String,
    pub module: String,
    pub location: Location,
}

impl JavaPoint {
    pub fn words(&self) -> String {
        self.message.clone().unwrap_or_else(|| format!("A message that {} computes", self.method))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PointKind {
    Alert,
    Error,
    /// A check of an action-condition, which marks a field.
    FieldError,
    Info,
    Notify,
    /// An action-method, an inline `Class:method` or a `call:`.
    Java,
    /// A Groovy action-script.
    Script,
    /// A view that the browser would open.
    View,
    /// `save`, `validate`, `close` or `new`.
    Keyword,
    /// An action that only a stand-in can replace: a report, an export, an import, a web service, JavaScript.
    External,
    /// A name that no action has, which is passed over.
    Missing,
}

impl From<MessageKind> for PointKind {
    fn from(kind: MessageKind) -> Self {
        match kind {
            MessageKind::Error => Self::Error,
            MessageKind::Alert => Self::Alert,
            MessageKind::Info => Self::Info,
            MessageKind::Notify => Self::Notify,
        }
    }
}

impl Application {
    pub fn reach<'a>(&'a self, chains: impl IntoIterator<Item = &'a Chain>) -> Reach<'a> {
        let mut walk = Walk::new(self);
        chains.into_iter().flat_map(|chain| &chain.steps).for_each(|step| walk.step(step));
        walk.reach
    }

    /// What evaluating one action reaches, such as the action-view that opens a form.
    pub fn reach_action<'a>(&'a self, action: &'a Action) -> Reach<'a> {
        let mut walk = Walk::new(self);
        walk.named(&action.name, &action.origin.span);
        walk.reach
    }
}

struct Walk<'a> {
    application: &'a Application,
    reach: Reach<'a>,
    visited: FxHashSet<&'a str>,
    conditions: Vec<&'a str>,
    depth: usize,
}

impl<'a> Walk<'a> {
    fn new(application: &'a Application) -> Self {
        Self { application, reach: Reach::default(), visited: FxHashSet::default(), conditions: Vec::new(), depth: 0 }
    }

    fn step(&mut self, step: &'a Step) {
        match &step.kind {
            StepKind::Keyword(_) => self.point(PointKind::Keyword, &step.name, &step.name, &step.span),
            StepKind::Action { .. } => self.named(&step.name, &step.span),
            StepKind::Java(call) => self.java(&step.name, call),
            StepKind::View { view, .. } => self.point(PointKind::View, &step.name, view, &step.span),
        }
    }

    fn named(&mut self, name: &'a str, span: &'a Span) {
        if self.depth >= MAX_DEPTH || !self.visited.insert(name) {
            return;
        }
        let Some(action) = self.application.action(name) else {
            return self.point(PointKind::Missing, name, name, span);
        };
        self.reach.actions.push(action);
        self.depth += 1;
        self.action(action);
        self.depth -= 1;
    }

    fn action(&mut self, action: &'a Action) {
        let (name, span) = (action.name.as_str(), &action.origin.span);
        match &action.kind {
            ActionKind::Group(items) => {
                items.iter().for_each(|item| self.under(name, &item.condition, |walk| walk.step(&item.step)));
            }
            ActionKind::Record(record) => {
                self.expressions(name, [&record.reference, &record.save_if].into_iter().flatten());
                self.reach.code.extend(record.search.as_ref().and_then(|search| search.code()));
                for field in &record.fields {
                    self.under(name, &field.condition, |walk| walk.expressions(name, [&field.value]));
                }
            }
            ActionKind::Attrs(lines) => {
                for line in lines {
                    self.under(name, &line.condition, |walk| walk.expressions(name, [&line.value]));
                }
            }
            ActionKind::Validate(messages) => {
                for entry in messages {
                    self.under(name, &entry.condition, |walk| {
                        walk.expressions(name, [&entry.message]);
                        walk.point(entry.kind.into(), name, &entry.message.text, &entry.origin.span);
                        entry.action.iter().flat_map(|chain| &chain.steps).for_each(|step| walk.step(step));
                    });
                }
            }
            ActionKind::Condition(checks) => {
                for check in checks.iter().filter(|check| !check.fields.is_empty()) {
                    self.under(name, &check.condition, |walk| {
                        walk.expressions(name, [&check.error]);
                        let message = format!("{}: {}", check.fields.join(", "), check.error.text);
                        walk.point(PointKind::FieldError, name, &message, &check.origin.span);
                    });
                }
            }
            ActionKind::Method(method) => self.under(name, &method.condition, |walk| walk.java(name, &method.call)),
            ActionKind::Script(script) if script.is_javascript => {
                self.point(PointKind::External, name, action.tag(), span)
            }
            ActionKind::Script(script) => {
                self.reach.code.push(&script.code);
                self.point(PointKind::Script, name, name, span);
            }
            ActionKind::View(view) => {
                self.expressions(name, [&view.title, &view.domain].into_iter().flatten());
                self.expressions(name, view.views.iter().filter_map(|choice| choice.condition.as_ref()));
                for entry in &view.context {
                    self.under(name, &entry.condition, |walk| walk.expressions(name, [&entry.value]));
                }
                self.point(PointKind::View, name, view.title.as_ref().map_or(name, |title| &title.text), span);
            }
            ActionKind::Other(tag) => self.point(PointKind::External, name, tag, span),
        }
    }

    fn under(&mut self, action: &'a str, condition: &'a Option<Expression>, visit: impl FnOnce(&mut Self)) {
        self.expressions(action, condition);
        let outer = self.conditions.len();
        self.conditions.extend(condition.as_ref().map(Expression::bare_text));
        visit(self);
        self.conditions.truncate(outer);
    }

    fn expressions(&mut self, action: &'a str, expressions: impl IntoIterator<Item = &'a Expression>) {
        for expression in expressions {
            match &expression.kind {
                ExpressionKind::Action(name) => self.named(name, &expression.span),
                ExpressionKind::Call(call) => self.java(action, call),
                _ => self.reach.code.extend(expression.code()),
            }
        }
    }

    fn java(&mut self, action: &'a str, call: &'a JavaCall) {
        self.reach.code.extend(&call.arguments);
        self.point(PointKind::Java, action, &call.key(), &call.span);
    }

    fn point(&mut self, kind: PointKind, action: &'a str, message: &str, span: &'a Span) {
        self.reach.points.push(Point {
            kind,
            action,
            message: message.to_owned(),
            conditions: self.conditions.clone(),
            span,
        });
    }
}

impl<'a> Reach<'a> {
    /// A popup that the chains open. The actions after it do not wait for the user.
    pub fn wizard(&self, application: &Application) -> Option<&'a str> {
        self.points.iter().find_map(|point| {
            let action = application.action(point.action).filter(|_| point.kind == PointKind::View)?;
            let is_popup = action.as_view()?.param("popup").is_some_and(|popup| popup != "false");
            let is_wizard = action.model.as_deref().is_some_and(|model| model.ends_with("Wizard"));
            (is_popup || is_wizard).then_some(point.action)
        })
    }
}
