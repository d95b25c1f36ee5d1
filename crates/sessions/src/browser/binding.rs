//! `x-bind`: values that the browser works out by itself. Only a live form does; they fire no onChange.

use greenroom_backend::Author;
use serde_json::Value as Json;

use super::merging::Coercion;
use super::nodes::Node;
use super::values::{Credit, Slot};
use super::{Browser, Result};
use crate::difference;
use crate::path::FieldPath;
use crate::widgets::ClientView;

/// Bindings that feed one another settle well before this.
const MAX_ROUNDS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub target: FieldPath,
    pub value: Json,
    pub expression: String,
    /// It came between a typed value and its onChange.
    pub follows_typing: bool,
}

impl Browser<'_> {
    pub(super) fn bind(&mut self, node: &Node, follows_typing: bool) -> Result {
        if self.session.live.is_none() {
            return Ok(());
        }
        let fields = node.form.fields().take_while(|field| !field.widgets.is_empty());
        let bindings: Vec<_> = fields
            .filter_map(|field| {
                Some((field, field.widgets.iter().find_map(|widget| widget.client_expression("x-bind"))?))
            })
            .collect();
        for _ in 0..MAX_ROUNDS {
            let mut is_settled = true;
            for (field, code) in &bindings {
                let Some(slot) = Slot::of(&node.form, &field.name) else { continue };
                let is_read = |dotted: &str| code.text.contains(dotted);
                let view =
                    ClientView::new(self.backend, &node.form, &self.session.view_context, self.values(node)?, is_read);
                let Some(value) = view.evaluate(code) else { continue };
                let value = if value == "" { Json::Null } else { value };
                let before = self.value(node, &slot.keys)?.clone();
                let credit = Credit { row: self.row, by: Author::Xml, location: Some(code.span.location()) };
                self.write(node, &slot, value, Coercion::Lenient, &credit)?;
                let value = self.value(node, &slot.keys)?.clone();
                if !difference::of_values(self.application(), field.definition.as_deref(), "", (&before, &value))
                    .is_empty()
                {
                    is_settled = false;
                    let target = FieldPath { node: node.path.clone(), field: field.name.clone() };
                    let bound = Bound { target, value, expression: code.text.clone(), follows_typing };
                    self.session.live.iter_mut().for_each(|live| live.bound.push(bound.clone()));
                }
            }
            if is_settled {
                break;
            }
        }
        Ok(())
    }
}
