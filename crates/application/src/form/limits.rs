//! What the browser would do that a run does not.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::widget::descendants;
use crate::{ActionKind, Application, Chain, Form, Origin, Widget, WidgetKind};

#[derive(Debug, Clone)]
pub struct Limit {
    pub kind: LimitKind,
    /// A field as `FormField::name` spells it, a button, a container, or a column (`items.price`) that one of this
    /// form's action-attrs sets.
    pub target: String,
    /// `readonlyIf`, `hidden`, `onSelect`, `widget`…
    pub attribute: String,
    /// The attribute's value, as written.
    pub expression: String,
    /// The action-attrs that sets it, and under which `if`.
    pub action: Option<String>,
    pub condition: Option<String>,
    /// Where the target is a container (or the form itself), the fields and buttons inside, which inherit the Limit.
    pub covers: Arc<[String]>,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LimitKind {
    ClientExpression,
    StaticAttribute,
    Attrs,
    Select,
    Widget,
}

const LOCKS: [&str; 3] = ["readonly", "hidden", "required"];

/// Widgets that do more than store what is typed.
const RICH_WIDGETS: [&str; 3] = ["image", "drawing", "html"];

impl Form {
    /// This form's own Limits. Those of a collection's lines belong to the form that `Application::lines` gives.
    pub fn limits(&self, application: &Application) -> &[Limit] {
        self.limits.get_or_init(|| {
            let mut limits = Vec::new();
            limits.extend(self.form_limit());
            self.widgets().for_each(|widget| widget_limits(widget, &mut limits));
            self.attrs_limits(application, &mut limits);
            limits
        })
    }

    /// The Limits on a field or a button itself.
    pub fn limits_on<'a>(
        &'a self,
        application: &Application,
        name: &'a str,
    ) -> impl Iterator<Item = &'a Limit> + use<'a> {
        let name = self.canonical(name);
        self.limits(application).iter().filter(move |limit| limit.target == name && limit.covers.is_empty())
    }

    /// The Limits of the containers around a field or a button.
    pub fn limits_around<'a>(
        &'a self,
        application: &Application,
        name: &'a str,
    ) -> impl Iterator<Item = &'a Limit> + use<'a> {
        let name = self.canonical(name);
        self.limits(application).iter().filter(move |limit| limit.covers.iter().any(|covered| covered == name))
    }

    fn canonical<'a>(&'a self, name: &'a str) -> &'a str {
        self.field(name).filter(|_| self.button(name).is_empty()).map_or(name, |field| &field.name)
    }

    fn form_limit(&self) -> Option<Limit> {
        let code = self.readonly_if.as_ref()?;
        let fields = self.fields().filter(|field| !field.widgets.is_empty()).map(|field| field.name.clone());
        let origin = Origin { span: code.span.clone(), module: self.origin.module.clone() };
        let limit = Limit::new(LimitKind::ClientExpression, &self.name, "readonlyIf", &code.text, origin);
        Some(Limit { covers: fields.collect(), ..limit })
    }

    fn attrs_limits(&self, application: &Application, limits: &mut Vec<Limit>) {
        let chains: Vec<&Chain> = self.chains().collect();
        for action in application.reach(chains).actions {
            let ActionKind::Attrs(lines) = &action.kind else { continue };
            for line in lines.iter().filter(|line| LOCKS.contains(&line.name.as_str())) {
                for target in &line.targets {
                    let Some((target, covers)) = self.attrs_target(target) else { continue };
                    let limit =
                        Limit::new(LimitKind::Attrs, target, &line.name, line.value.bare_text(), line.origin.clone());
                    let condition = line.condition.as_ref().map(|condition| condition.bare_text().to_owned());
                    limits.push(Limit { action: Some(action.name.clone()), condition, covers, ..limit });
                }
            }
        }
    }

    /// What an action-attrs reaches under this name, if the form has it: actions are shared between forms.
    fn attrs_target<'a>(&'a self, name: &'a str) -> Option<(&'a str, Arc<[String]>)> {
        let is_column =
            || name.split_once('.').and_then(|(head, _)| self.field(head)).is_some_and(|f| f.kind.is_collection());
        if !self.button(name).is_empty() || self.field(name).is_some() || is_column() {
            return Some((self.canonical(name), Arc::default()));
        }
        let widget = self.named_widgets.get(name)?;
        match (&widget.name, widget.kind) {
            // A `panel-related` has a name of its own besides its field's.
            (Some(field), WidgetKind::Field) => Some((field, Arc::default())),
            _ => Some((name, contents(widget))).filter(|(_, covers)| !covers.is_empty()),
        }
    }
}

impl Limit {
    fn new(kind: LimitKind, target: &str, attribute: &str, expression: &str, origin: Origin) -> Self {
        let (target, attribute, expression) = (target.to_owned(), attribute.to_owned(), expression.to_owned());
        Self { kind, target, attribute, expression, action: None, condition: None, covers: Arc::default(), origin }
    }
}

fn widget_limits(widget: &Widget, limits: &mut Vec<Limit>) {
    let expressions = widget.client_expressions().map(|(attribute, _)| (LimitKind::ClientExpression, attribute));
    let locks = LOCKS.into_iter().filter(|lock| widget.flag(lock) == Some(true));
    let is_rich =
        widget.attribute("widget").is_some_and(|name| RICH_WIDGETS.iter().any(|rich| name.eq_ignore_ascii_case(rich)));
    let mut found = expressions
        .chain(locks.map(|lock| (LimitKind::StaticAttribute, lock)))
        .chain(widget.attribute("onSelect").map(|_| (LimitKind::Select, "onSelect")))
        .chain(is_rich.then_some((LimitKind::Widget, "widget")))
        .peekable();
    if found.peek().is_none() {
        return;
    }
    let covers = match widget.kind {
        WidgetKind::Field | WidgetKind::Button if widget.children.is_empty() => Arc::default(),
        _ => contents(widget),
    };
    let is_target = matches!(widget.kind, WidgetKind::Field | WidgetKind::Button);
    let target = widget.name.as_deref().or(widget.title()).unwrap_or(widget.element.tag());
    for (kind, attribute) in found {
        let written = widget.element.attribute(attribute);
        let limit = Limit::new(
            kind,
            target,
            attribute,
            written.map_or("", |a| a.value().trim()),
            widget.element.origin_of(attribute),
        );
        if is_target {
            limits.push(limit.clone());
        }
        let is_inherited = matches!(attribute, "showIf" | "hideIf" | "readonlyIf" | "hidden" | "readonly");
        if is_inherited && !covers.is_empty() {
            limits.push(Limit { covers: Arc::clone(&covers), ..limit });
        }
    }
}

fn contents(container: &Widget) -> Arc<[String]> {
    let inside =
        descendants(&container.children).filter(|widget| matches!(widget.kind, WidgetKind::Field | WidgetKind::Button));
    inside.filter_map(|widget| widget.name.clone()).collect()
}
