//! What a user could not do now. A live form refuses it. A run warns and goes on, as the server's would.

use greenroom_application::Widget;
use greenroom_backend::{Given, NoteKind};
use serde_json::Value as Json;

use super::nodes::Node;
use super::{Browser, Result};
use crate::Record;
use crate::path::NodePath;
use crate::widgets::{ClientView, Lock, WidgetState, rule_expression};

const LOCKS: [&str; 3] = ["hidden", "readonly", "required"];

fn key(node: &NodePath, target: &str, attribute: &str) -> String {
    format!("{} {attribute}", node.field(target.trim_start_matches('$')))
}

impl Browser<'_> {
    pub(super) fn note_attribute(&mut self, node: &Node, attribute: &str, given: &Given) {
        let truth = given.value.as_bool();
        if let Some(truth) = truth.filter(|_| LOCKS.contains(&attribute)) {
            self.session.locks.insert(key(&node.path, &given.target, attribute), truth);
        }
        if let Some(live) = &mut self.session.live {
            live.attributes.insert(key(&node.path, &given.target, attribute), given.value.clone());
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
            self.object(&format!("change `{}`", node.path.field(name)), &obstacle)?;
        } else if let Some((owner, segment)) = node.path.split_last() {
            let owner = self.node(&owner)?;
            self.warn_of_field(&owner, &segment.collection)?;
        }
        Ok(())
    }

    pub(super) fn warn_of_button(&mut self, node: &Node, name: &str, button: &Widget) -> Result {
        if let Some(obstacle) = self.hidden_collection(&node.path)?.or_else(|| self.obstacle(node, button)) {
            self.object(&format!("click `{}`", node.path.field(name)), &obstacle)?;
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

    fn object(&mut self, deed: &str, obstacle: &str) -> Result {
        if self.session.live.is_some() {
            return Err(crate::Stop::refused(format!("You cannot {deed} now: {obstacle}.")));
        }
        self.warn(format!("A user could not {deed} now: {obstacle}."));
        Ok(())
    }

    pub(super) fn warn(&mut self, text: String) {
        if self.session.warnings.insert(text.clone()) {
            self.note(NoteKind::Limit, text);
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
    pub(super) fn view<'v>(
        &'v self,
        node: &'v Node,
        widgets: &[&Widget],
        needs_values: bool,
    ) -> Option<ClientView<'v>> {
        let own = widgets.iter().flat_map(|widget| widget.client_expressions()).map(|(_, code)| code);
        let ruled = widgets.iter().flat_map(|widget| {
            ["hideIf", "readonlyIf"].map(|attribute| rule_expression(self.backend, &node.form, widget, attribute))
        });
        let expressions: Vec<_> = own
            .chain(ruled.flatten())
            .chain(node.form.readonly_if())
            .map(|code| code.text.replace("?.", "."))
            .collect();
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

    pub(super) fn state<'w>(&self, node: &'w Node, view: &ClientView, lineage: &[&'w Widget]) -> WidgetState<'w> {
        let locked = node.form.readonly_if().filter(|code| view.holds(code, false) == Some(true));
        let form =
            WidgetState { readonly: locked.map(|code| Lock::Expression("readonlyIf", code)), ..WidgetState::default() };
        lineage.iter().fold(form, |around, widget| {
            view.state(widget, around, |attribute| self.set_by_action(node, widget, attribute))
        })
    }

    pub(super) fn set_by_action(&self, node: &Node, widget: &Widget, attribute: &str) -> Option<bool> {
        keys(&node.path, widget, attribute).find_map(|key| self.session.locks.get(&key)).copied()
    }

    /// Any attribute, which only a live form keeps.
    pub(super) fn attribute_set(&self, node: &NodePath, widget: &Widget, attribute: &str) -> Option<&Json> {
        let attributes = &self.session.live.as_ref()?.attributes;
        keys(node, widget, attribute).find_map(|key| attributes.get(&key))
    }
}

/// An action names a widget by its field's name or its own, or else names its whole column.
fn keys(node: &NodePath, widget: &Widget, attribute: &str) -> impl Iterator<Item = String> {
    let own =
        widget.name.as_deref().into_iter().chain(widget.attribute("name")).map(move |name| key(node, name, attribute));
    let column = move || {
        let (owner, segment) = node.split_last()?;
        Some(key(&owner, &format!("{}.{}", segment.collection, widget.name.as_ref()?), attribute))
    };
    own.chain(std::iter::once_with(column).flatten())
}
