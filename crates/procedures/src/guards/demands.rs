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
    /// What its target is while the demand is not met, such as `hidden` or `read-only`.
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
        let widgets = self.touch.widgets();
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
        // A run edits the form. The form's own `readonlyIf` locks every field, and no button; a panel's locks both.
        let is_editable = !is_button || form.readonly_if().is_none();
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
            for (attribute, tests) in [hiding, ("readonly", &["readonlyIf"][..])] {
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
        let declared = match self.changes.code() {
            Some(code) if is_declared => Condition::Unknown(format!("`{code}` may lift `{attribute}` on the way")),
            _ => Condition::Always(!is_declared),
        };
        let mut settings = self.changes.settings(widget, attribute);
        settings.retain(|_| self.touch.owner.is_none());
        let (action, span, condition) = match (
            self.changes.action_setting(widget, attribute, is_declared || !settings.is_empty()),
            settings.last(),
        ) {
            (Some(action), _) => {
                let doubt = format!("`{action}` can set `{attribute}` on the way, which only a rehearsal shows");
                (Some(action), &widget.origin.span, Condition::Unknown(doubt))
            }
            (None, Some(last)) => {
                let condition = settings.iter().fold(declared, |before, setting| setting.after(before));
                (Some(last.action), &last.line.origin.span, condition)
            }
            (None, None) => (None, &widget.origin.span, declared),
        };
        if !is_declared && matches!(condition, Condition::Always(true)) {
            return None;
        }
        let source = match action {
            Some(action) => format!("`{attribute}` from {action}{place}"),
            None => format!("{attribute}=\"true\"{place}"),
        };
        let lock = if is_hiding { "hidden" } else { "read-only" };
        Some(Demand { lock, source, span: span.clone(), translation: condition.clone(), condition })
    }
}

fn container(widget: &Widget) -> String {
    widget.name.as_deref().or(widget.title()).map_or(" on its panel".to_owned(), |name| format!(" on `{name}`"))
}
