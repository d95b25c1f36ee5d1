//! What must hold for a user to do what a step does: its widget is shown, and open to input.

use std::sync::Arc;

use greenroom_application::{Code, Widget, WidgetKind};
use greenroom_source::Span;

use super::changes::Changes;
use super::client::Browser;
use super::condition::Condition;
use crate::{Touch, TouchKind};

#[derive(Clone)]
pub(super) struct Demand {
    /// What the widget is while the demand is not met: `hidden` or `read-only`.
    pub lock: &'static str,
    /// `showIf="paid"`, with the container that has it.
    pub source: String,
    pub span: Span,
    /// On the form as the step finds it.
    pub translation: Condition,
    /// On the record as the guard saw it.
    pub condition: Condition,
}

/// The widgets that one variant of the form offers, each with its demands. One usable widget is enough.
pub(super) type Variant = Vec<Vec<Demand>>;

pub(super) struct Demands<'a> {
    pub touch: &'a Touch,
    pub browser: Browser<'a>,
    pub changes: &'a Changes<'a>,
}

impl Demands<'_> {
    /// A server-side `if` decides which widgets exist, so each set of conditions is a variant to prove.
    pub fn variants(&self) -> Vec<Variant> {
        let Touch { form, name, kind, .. } = self.touch;
        let widgets = match kind {
            TouchKind::Click => form.button(name),
            _ => form.field(name).map_or(&[][..], |field| &field.widgets),
        };
        let comes_with = |widget: &Widget, other: &Widget| {
            widget.conditions.iter().all(|own| other.conditions.iter().any(|shared| shared.text == own.text))
        };
        let variant = |chosen: &Arc<Widget>| {
            widgets.iter().filter(|widget| comes_with(widget, chosen)).map(|widget| self.on(widget)).collect()
        };
        widgets.iter().map(variant).collect()
    }

    fn on(&self, widget: &Widget) -> Vec<Demand> {
        let (form, is_button) = (self.browser.form, widget.kind == WidgetKind::Button);
        let lineage = form.lineage(widget);
        // A run edits the form. A field is of no use in a read-only panel anyway, but a button is.
        let may_lock = |around: &&Widget| {
            around.client_expression("readonlyIf").is_some()
                || around.flag("readonly") == Some(true)
                || self.changes.action_setting(around, "readonly", false).is_some()
        };
        let is_editable = !is_button || (form.readonly_if().is_none() && !lineage.iter().rev().skip(1).any(may_lock));
        let browser = Browser { is_readonly: is_editable.then_some(false), ..self.browser };

        let mut demands = Vec::new();
        if let Some(code) = form.readonly_if().filter(|_| !is_button) {
            demands.push(self.expression("readonlyIf", code, " on the form", browser.translate(code)));
        }
        let mut editor = None;
        for (depth, around) in lineage.iter().enumerate() {
            let is_own = depth + 1 == lineage.len();
            let place = if is_own { String::new() } else { container(around) };
            let translate = |code| match editor {
                Some(name) => Condition::Unknown(format!("it is read on the record that `{name}` refers to")),
                None => browser.translate(code),
            };
            let hiding = ("hidden", &["hideIf", "showIf"][..]);
            let locking = (is_own || !is_button).then_some(("readonly", &["readonlyIf"][..]));
            for (attribute, tests) in [hiding].into_iter().chain(locking) {
                let count = demands.len();
                for (test, code) in tests.iter().filter_map(|test| Some((*test, around.client_expression(test)?))) {
                    demands.push(self.expression(test, code, &place, translate(code)));
                }
                // An expression overrides both an action and the view.
                if demands.len() == count {
                    demands.extend(self.attribute(around, attribute, &place));
                }
            }
            let field =
                around.name.as_deref().filter(|_| around.kind == WidgetKind::Field).and_then(|name| form.field(name));
            editor = editor.or(field.filter(|field| field.kind.is_relation()).map(|field| &field.name));
        }
        demands.retain(|demand| self.touch.kind != TouchKind::Reach || demand.lock == "hidden");
        demands
    }

    fn expression(&self, attribute: &str, code: &Code, place: &str, translation: Condition) -> Demand {
        let translation = translation.negated_if(attribute != "showIf");
        let condition = match &self.touch.owner {
            None => self.changes.apply(translation.clone()),
            Some((_, collection)) if !matches!(translation, Condition::Always(_)) => Condition::Unknown(format!(
                "it depends on a line of `{collection}`, and the guard is read on the record"
            )),
            Some(_) => translation.clone(),
        };
        let source = format!("{attribute}=\"{}\"{place}", code.text);
        let lock = if attribute == "readonlyIf" { "read-only" } else { "hidden" };
        Demand { lock, source, span: code.span.clone(), translation, condition }
    }

    fn attribute(&self, widget: &Widget, attribute: &str, place: &str) -> Option<Demand> {
        let is_hiding = attribute == "hidden";
        let name = widget.name.as_deref().filter(|_| widget.kind == WidgetKind::Field);
        let field = name.and_then(|name| self.browser.form.field(name)?.definition.as_deref());
        let in_model = field.map(|field| if is_hiding { field.hidden } else { field.readonly });
        let is_declared = widget.flag(attribute).or(in_model).unwrap_or(false);
        let declared = format!("{attribute}=\"true\"{place}");
        let (source, condition) =
            match (self.changes.action_setting(widget, attribute, is_declared), self.changes.code()) {
                (Some(action), _) => (
                    format!("`{attribute}` from {action}{place}"),
                    Condition::Unknown(format!(
                        "`{action}` can set `{attribute}` on the way, which only a rehearsal shows"
                    )),
                ),
                (None, _) if !is_declared => return None,
                (None, Some(code)) => {
                    (declared, Condition::Unknown(format!("`{code}` may lift `{attribute}` on the way")))
                }
                (None, None) => (declared, Condition::Always(false)),
            };
        let lock = if is_hiding { "hidden" } else { "read-only" };
        Some(Demand { lock, source, span: widget.origin.span.clone(), translation: condition.clone(), condition })
    }
}

fn container(widget: &Widget) -> String {
    widget.name.as_deref().or(widget.title()).map_or(" on its panel".to_owned(), |name| format!(" on `{name}`"))
}
