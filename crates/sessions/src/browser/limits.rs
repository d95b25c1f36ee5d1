//! Warning that a step does what a user could not do now. The run goes on, as the server's would.

use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Widget, WidgetKind};
use greenroom_backend::{Given, NoteKind};
use greenroom_script::matches_on_client;
use serde_json::{Value as Json, json};

use super::nodes::Node;
use super::{Browser, Result};
use crate::Record;
use crate::path::NodePath;
use crate::widgets::{ClientView, Lock, WidgetState};

const LOCKS: [&str; 3] = ["hidden", "readonly", "required"];

fn key(node: &NodePath, target: &str, attribute: &str) -> String {
    format!("{} {attribute}", node.field(target.trim_start_matches('$')))
}

/// Ends a sentence that starts with the field's name. It never quotes the value, which the user may not be allowed to read.
fn broken_rule(widget: &Widget, field: &Field, value: &Json) -> Option<String> {
    if field.selection.is_some() || widget.attribute("selection").is_some() {
        return None;
    }
    let (measure, unit) = match field.kind {
        FieldKind::String => {
            let text = value.as_str().filter(|text| !text.is_empty())?;
            if let Some(pattern) = widget.attribute("pattern")
                && matches_on_client(pattern, text) == Ok(false)
            {
                return Some(format!("does not match the pattern `{pattern}`"));
            }
            (text.encode_utf16().count() as f64, " characters long")
        }
        FieldKind::Integer | FieldKind::Long | FieldKind::Decimal => {
            (value.as_f64().or_else(|| value.as_str()?.parse().ok())?, "")
        }
        _ => return None,
    };
    let bound = |attribute| widget.attribute(attribute)?.trim().parse::<f64>().ok();
    let low = bound("min").filter(|min| measure < *min).map(|min| format!("must be at least {min}{unit}"));
    low.or_else(|| bound("max").filter(|max| measure > *max).map(|max| format!("must be at most {max}{unit}")))
}

impl Browser<'_> {
    pub(super) fn note_attribute(&mut self, node: &Node, attribute: &str, given: &Given) {
        let truth = given.value.as_bool();
        if let Some(truth) = truth.filter(|_| LOCKS.contains(&attribute)) {
            self.session.locks.insert(key(&node.path, &given.target, attribute), truth);
        }
        let value = truth.map(|truth| format!(" to {truth}")).unwrap_or_default();
        self.session.log.note(given.row, NoteKind::Event, format!("Sets `{attribute}` of `{}`{value}.", given.target));
    }

    /// For a field of a line, the collections that hold it must be open to the user too.
    pub(super) fn warn_of_field(&mut self, node: &Node, name: &str) -> Result {
        let field = node.field(name)?;
        let mut shown = Vec::new();
        for variant in &field.widgets {
            shown.extend(self.widget(name, std::slice::from_ref(variant))?);
        }
        // One usable widget is enough, where a form shows a field in several places.
        let obstacles: Option<Vec<_>> = shown.iter().map(|widget| self.obstacle(node, widget)).collect();
        if let Some(obstacle) = obstacles.and_then(|obstacles| obstacles.into_iter().next()) {
            self.warn(format!("A user could not change `{}` now: {obstacle}.", node.path.field(name)));
        } else if let Some((owner, segment)) = node.path.split_last() {
            let owner = self.node(&owner)?;
            self.warn_of_field(&owner, &segment.collection)?;
        }
        Ok(())
    }

    pub(super) fn warn_of_button(&mut self, node: &Node, name: &str, button: &Widget) -> Result {
        if let Some(obstacle) = self.hidden_collection(&node.path)?.or_else(|| self.obstacle(node, button)) {
            self.warn(format!("A user could not click `{}` now: {obstacle}.", node.path.field(name)));
        }
        Ok(())
    }

    /// Why a user could not reach that line. A read-only collection still shows its lines' buttons.
    fn hidden_collection(&mut self, line: &NodePath) -> Result<Option<String>> {
        let Some((owner, segment)) = line.split_last() else { return Ok(None) };
        let (node, name) = (self.node(&owner)?, &segment.collection);
        let hiding = self.usable_widget(&node, name, &node.field(name)?.widgets)?.and_then(|widget| {
            let lineage = node.form.lineage(widget);
            let view = self.view(&node, &lineage, false)?;
            let lock = self.state(&node, &view, &lineage).hidden?;
            Some(format!("`{name}` is hidden, because {}", view.reason(lock)))
        });
        if hiding.is_some() { Ok(hiding) } else { self.hidden_collection(&owner) }
    }

    fn warn(&mut self, text: String) {
        if self.session.warnings.insert(text.clone()) {
            self.note(NoteKind::Limit, text);
        }
    }

    /// A browser refuses to save while a field that it shows is required and empty, or fails its `validIf`, its
    /// `pattern` or its bounds.
    pub(super) fn warn_of_save(&mut self, node: &Node) {
        let is_checked = |widget: &&Arc<Widget>| {
            widget.kind == WidgetKind::Field
                && widget.conditions.is_empty()
                && (["requiredIf", "validIf"].iter().any(|test| widget.client_expression(test).is_some())
                    || ["pattern", "min", "max"].iter().any(|rule| widget.attribute(rule).is_some())
                    || self.set_by_action(node, widget, "required").or(widget.flag("required")) == Some(true))
        };
        let is_own = |widget: &&Arc<Widget>| {
            let is_custom = |name: &str| node.form.model.custom_field(name).is_some();
            widget.name.as_ref().is_some_and(|name| !name.contains('.') || is_custom(name))
        };
        let widgets: Vec<_> = node.form.widgets().filter(is_checked).filter(is_own).collect();
        let lineages: Vec<_> = widgets.iter().map(|widget| node.form.lineage(widget)).collect();
        let Some(view) = (!widgets.is_empty()).then(|| self.view(node, &lineages.concat(), true)).flatten() else {
            return;
        };
        let fault = |lineage: &Vec<&Widget>| {
            let (widget, state) = (lineage.last()?, self.state(node, &view, lineage));
            let name = widget.name.as_deref().filter(|_| state.hidden.is_none())?;
            let is_empty = view.value(name).is_none_or(|value| value.is_null() || *value == "" || *value == json!([]));
            if state.required && is_empty {
                let rule = widget.client_expression("requiredIf").map(|code| Lock::Expression("requiredIf", code));
                let reason = rule.map(|rule| format!(", because {}", view.reason(rule))).unwrap_or_default();
                return Some(format!("`{name}` is empty, and required{reason}"));
            }
            let field = node.form.field(name).and_then(|field| field.definition.as_deref());
            if let Some(rule) = field.zip(view.value(name)).and_then(|(field, value)| broken_rule(widget, field, value))
            {
                return Some(format!("`{name}` {rule}"));
            }
            let rule = widget.client_expression("validIf").filter(|code| view.holds(code, false) == Some(false))?;
            Some(format!("`{name}` is not valid, because {}", view.reason(Lock::Expression("validIf", rule))))
        };
        let faults: Vec<_> = lineages.iter().filter_map(fault).collect();
        for fault in faults {
            self.warn(format!("A user could not save now: {fault}."));
        }
    }

    pub(super) fn obstacle(&self, node: &Node, widget: &Widget) -> Option<String> {
        let lineage = node.form.lineage(widget);
        let view = self.view(node, &lineage, false)?;
        let state = self.state(node, &view, &lineage);
        let (word, lock) =
            state.hidden.map(|lock| ("hidden", lock)).or(state.readonly.map(|lock| ("read-only", lock)))?;
        Some(format!("it is {word}, because {}", view.reason(lock)))
    }

    /// Copying the record is the cost of a step, so it is left out where nothing reads it.
    fn view<'v>(&'v self, node: &'v Node, widgets: &[&Widget], needs_values: bool) -> Option<ClientView<'v>> {
        let own = widgets.iter().flat_map(|widget| widget.client_expressions()).map(|(_, code)| code);
        let expressions: Vec<_> = own.chain(node.form.readonly_if()).map(|code| code.text.replace("?.", ".")).collect();
        let is_read = |dotted: &str| {
            let start = dotted.match_indices('.').nth(1).map_or(dotted, |(second, _)| &dotted[..second]);
            expressions.iter().any(|text| text.contains(start))
        };
        let nothing = Record::new();
        let is_needed = !expressions.is_empty() || needs_values;
        let values = if is_needed { self.values(node).ok()? } else { &nothing };
        let view = ClientView::new(self.backend, &node.form, &self.session.view_context, values, is_read);
        Some(view.in_popup(node.is_popup()))
    }

    fn state<'w>(&self, node: &'w Node, view: &ClientView, lineage: &[&'w Widget]) -> WidgetState<'w> {
        let locked = node.form.readonly_if().filter(|code| view.holds(code, false) == Some(true));
        let form =
            WidgetState { readonly: locked.map(|code| Lock::Expression("readonlyIf", code)), ..WidgetState::default() };
        lineage.iter().fold(form, |around, widget| {
            view.state(widget, around, |attribute| self.set_by_action(node, widget, attribute))
        })
    }

    /// On the widget by its field's name or its own, or else on its whole column.
    fn set_by_action(&self, node: &Node, widget: &Widget, attribute: &str) -> Option<bool> {
        let mut names = widget.name.as_deref().into_iter().chain(widget.attribute("name"));
        let own = names.find_map(|name| self.session.locks.get(&key(&node.path, name, attribute)));
        let column = || {
            let (owner, segment) = node.path.split_last()?;
            self.session.locks.get(&key(
                &owner,
                &format!("{}.{}", segment.collection, widget.name.as_ref()?),
                attribute,
            ))
        };
        own.or_else(column).copied()
    }
}
