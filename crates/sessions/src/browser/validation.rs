//! What a browser checks before it saves a record or leaves a line. A live form stops there, and a run only warns.

use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Widget, WidgetKind};
use greenroom_script::matches_on_client;
use serde_json::{Value as Json, json};

use super::nodes::Node;
use super::{Browser, Result};
use crate::path::NodePath;
use crate::widgets::Lock;

struct Fault {
    field: String,
    /// Ends a sentence that starts with the field's name.
    rule: String,
}

impl Fault {
    fn new(field: &str, rule: String) -> Self {
        Self { field: field.to_owned(), rule }
    }
}

impl Browser<'_> {
    pub(super) fn validate(&mut self, node: &NodePath) -> Result {
        if self.session.live.is_none() {
            return Ok(());
        }
        let node = self.node(node)?;
        let error = |Fault { field, rule }| (node.path.field(field.trim_start_matches('$')), format!("This {rule}."));
        let faults = self.faults(&node);
        let listed: Vec<_> = faults.iter().map(|Fault { field, rule }| format!("`{field}` {rule}.")).collect();
        self.session.field_errors.extend(faults.into_iter().map(error));
        if listed.is_empty() { Ok(()) } else { Err(crate::Stop::new(crate::FormStatus::Error, listed.join(" "))) }
    }

    pub(super) fn warn_of_save(&mut self, node: &Node) {
        if self.session.live.is_none() {
            for Fault { field, rule } in self.faults(node) {
                let deed = if node.path.is_root() { "save" } else { "leave this line" };
                self.warn(format!("A user could not {deed} now: `{}` {rule}.", node.path.field(&field)));
            }
        }
    }

    /// A line's reference to the record that holds it, which its place there fills.
    pub(super) fn owner_field(&self, line: &NodePath) -> Option<&str> {
        let (last, outer) = line.segments.split_last()?;
        let application = self.application();
        let model =
            outer.iter().try_fold(&self.form.model, |model, it| application.target(model.field(&it.collection)?))?;
        model.field(&last.collection).filter(|field| field.kind == FieldKind::OneToMany)?.mapped_by.as_deref()
    }

    /// A browser refuses to save while a field that it shows is required and empty, or fails its `validIf`, its
    /// `pattern` or its bounds.
    fn faults(&self, node: &Node) -> Vec<Fault> {
        let is_live = self.session.live.is_some();
        let is_checked = |widget: &&Arc<Widget>| {
            widget.kind == WidgetKind::Field
                && widget
                    .conditions
                    .iter()
                    .all(|it| is_live && self.session.view_conditions.get(&it.text) == Some(&true))
                && (is_live
                    || ["requiredIf", "validIf"].iter().any(|test| widget.client_expression(test).is_some())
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
            return Vec::new();
        };
        let owner = self.owner_field(&node.path);
        let fault = |lineage: &Vec<&Widget>| {
            let (widget, state) = (lineage.last()?, self.state(node, &view, lineage));
            let name = widget.name.as_deref().filter(|name| state.hidden.is_none() && Some(*name) != owner)?;
            // The server gives a sequence its number, and a user cannot fill what they are not shown.
            let definition = node.form.field(name).and_then(|field| field.definition.as_deref());
            if is_live
                && definition.is_some_and(|field| {
                    field.sequence.is_some()
                        || !self.backend.environment().rights().can_read_path(&node.form.model, name)
                })
            {
                return None;
            }
            let is_empty = view.value(name).is_none_or(|value| value.is_null() || *value == "" || *value == json!([]));
            if state.required && is_empty {
                let rule = widget.client_expression("requiredIf").map(|code| Lock::Expression("requiredIf", code));
                let reason = rule.map(|rule| format!(", because {}", view.reason(rule))).unwrap_or_default();
                return Some(Fault::new(name, format!("is empty, and required{reason}")));
            }
            if let Some(rule) =
                definition.zip(view.value(name)).and_then(|(field, value)| broken_rule(widget, field, value))
            {
                return Some(Fault::new(name, rule));
            }
            let rule = widget.client_expression("validIf").filter(|code| view.holds(code, false) == Some(false))?;
            Some(Fault::new(name, format!("is not valid, because {}", view.reason(Lock::Expression("validIf", rule)))))
        };
        lineages.iter().filter_map(fault).collect()
    }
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
