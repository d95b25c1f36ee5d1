//! Warning that a step does what a user could not do now. The run goes on, as the server's would.

use std::sync::Arc;

use greenroom_application::Widget;

use super::nodes::Node;
use super::{Browser, Result};
use crate::chain::Given;
use crate::path::NodePath;
use crate::trace::NoteKind;
use crate::widgets::{ClientView, WidgetState};

const LOCKS: [&str; 2] = ["hidden", "readonly"];

fn key(node: &NodePath, target: &str, attribute: &str) -> String {
    format!("{} {attribute}", node.field(target.trim_start_matches('$')))
}

/// The containers around `widget`, outermost first, and then itself.
fn lineage<'f>(layout: &'f [Arc<Widget>], widget: &Widget) -> Option<Vec<&'f Widget>> {
    layout.iter().find_map(|item| {
        let mut inner = if std::ptr::eq(item.as_ref(), widget) { Vec::new() } else { lineage(&item.children, widget)? };
        inner.insert(0, item);
        Some(inner)
    })
}

impl Browser<'_, '_> {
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

    pub(super) fn warn_of_button(&mut self, node: &Node, name: &str, button: &Widget) {
        if let Some(obstacle) = self.obstacle(node, button) {
            self.warn(format!("A user could not click `{}` now: {obstacle}.", node.path.field(name)));
        }
    }

    fn warn(&mut self, text: String) {
        if self.session.warnings.insert(text.clone()) {
            self.note(NoteKind::Limit, text);
        }
    }

    fn obstacle(&self, node: &Node, widget: &Widget) -> Option<String> {
        let lineage = lineage(&node.form.layout, widget).unwrap_or_else(|| vec![widget]);
        let expressions: Vec<_> =
            lineage.iter().flat_map(|widget| widget.client_expressions()).map(|(_, code)| &code.text).collect();
        let nothing = crate::Record::new();
        let values = if expressions.is_empty() { &nothing } else { self.values(node).ok()? };
        let is_read = |dotted: &str| expressions.iter().any(|text| text.replace("?.", ".").contains(dotted));
        let view = ClientView::new(self.request.setting(), &node.form, &self.session.view_context, values, is_read);
        let view = view.in_popup(node.is_popup());
        let state = lineage.into_iter().fold(WidgetState::default(), |around, widget| {
            view.state(widget, around, |attribute| self.set_by_action(node, widget, attribute))
        });
        let (word, lock) =
            state.hidden.map(|lock| ("hidden", lock)).or(state.readonly.map(|lock| ("read-only", lock)))?;
        Some(format!("it is {word}, because {}", view.reason(lock)))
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
