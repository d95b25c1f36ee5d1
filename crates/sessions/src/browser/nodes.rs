//! From a path to the line that it names and the form that edits it, and from a name to its widget.

use std::sync::Arc;

use greenroom_application::{Form, FormField, Widget};
use greenroom_backend::{Context, Failure, Input, Locate};
use greenroom_source::did_you_mean;
use serde_json::Value as Json;

use super::{Browser, Result};
use crate::outcome::Stop;
use crate::path::{LineRef, NodePath, Segment};
use crate::{Record, tree};

/// The record or a line, in its current state.
pub(super) struct Node {
    /// Each line is named by its id, stored or temporary.
    pub path: NodePath,
    pub form: Arc<Form>,
}

impl Node {
    pub fn field(&self, name: &str) -> Result<&FormField> {
        self.form.field(name).ok_or_else(|| {
            let closest = did_you_mean(name, self.form.fields().map(|field| &field.name));
            let hint = closest.map(|closest| format!(" Did you mean `{closest}`?")).unwrap_or_default();
            Stop::refused(format!("{} has no field `{name}`.{hint}", self.form.name))
        })
    }
}

impl Browser<'_> {
    pub(super) fn node(&mut self, path: &NodePath) -> Result<Node> {
        let mut node = Node { path: NodePath::default(), form: Arc::clone(&self.form) };
        for segment in &path.segments {
            let form = self.form_of_lines(&node, &segment.collection)?;
            let collection = node.field(&segment.collection)?.key();
            let line = LineRef::of(self.line_id(&node, collection, segment)?);
            node = Node { path: node.path.child(collection, line), form };
        }
        Ok(node)
    }

    pub(super) fn form_of_lines(&mut self, owner: &Node, collection: &str) -> Result<Arc<Form>> {
        let field = owner.field(collection)?;
        let widget = self.widget(collection, &field.widgets)?;
        let form = self.application().lines(&owner.form, field, widget);
        form.ok_or_else(|| Stop::refused(format!("`{}` is not a collection with lines.", owner.path.field(collection))))
    }

    fn line_id(&self, owner: &Node, collection: &str, segment: &Segment) -> Result<i64> {
        let lines = tree::lines(self.values(owner)?, collection);
        let wanted = match &segment.line {
            LineRef::Position(position) => lines.get(*position).and_then(tree::id_of),
            LineRef::Input(name) => match self.session.inputs.get(name) {
                Some(Input::Integer(id) | Input::Reference { id, .. }) => Some(*id).filter(|id| *id > 0),
                _ => return Err(Stop::refused(format!("The input `{name}` gives no line's id."))),
            },
            line => line.id().map(|id| self.session.lines.current_id(id)),
        };
        wanted.filter(|id| lines.iter().any(|line| tree::id_of(line) == Some(*id))).ok_or_else(|| {
            let collection = owner.path.field(collection);
            Stop::refused(match (&segment.line, wanted) {
                (LineRef::Position(at), _) => {
                    format!("`{collection}` has no line at position {at}: it has {}.", lines.len())
                }
                (LineRef::Id(_) | LineRef::Input(_), Some(id)) => {
                    format!("`{collection}` holds no line with the id {id}.")
                }
                (line, _) => format!("`{collection}` holds no line `[{line}]`."),
            })
        })
    }

    pub(super) fn values(&self, node: &Node) -> Result<&Record> {
        tree::node(&self.session.record, &node.path).ok_or_else(|| gone(node))
    }

    pub(super) fn values_mut(&mut self, node: &Node) -> Result<&mut Record> {
        tree::node_mut(&mut self.session.record, &node.path).ok_or_else(|| gone(node))
    }

    pub(super) fn value(&self, node: &Node, keys: &[&str]) -> Result<&Json> {
        Ok(tree::get(self.values(node)?, keys).unwrap_or(&Json::Null))
    }

    /// The first of a name's variants that the server would have served.
    pub(super) fn widget<'w>(&mut self, name: &str, variants: &'w [Arc<Widget>]) -> Result<Option<&'w Widget>> {
        for widget in variants {
            if self.is_served(name, widget)? {
                return Ok(Some(widget));
            }
        }
        Ok(None)
    }

    /// Of those that the server would have served, the first that a user could use now, or else the first.
    pub(super) fn usable_widget<'w>(
        &mut self,
        node: &Node,
        name: &str,
        variants: &'w [Arc<Widget>],
    ) -> Result<Option<&'w Widget>> {
        let mut first = None;
        for widget in variants {
            if self.is_served(name, widget)? {
                if variants.len() == 1 || self.obstacle(node, widget).is_none() {
                    return Ok(Some(widget));
                }
                first = first.or(Some(widget.as_ref()));
            }
        }
        Ok(first)
    }

    /// A view's `if` is tested when the view is served: against the action-view's context, and once.
    pub(super) fn is_served(&mut self, name: &str, widget: &Widget) -> Result<bool> {
        for condition in &widget.conditions {
            let holds = match self.session.view_conditions.get(&condition.text) {
                Some(holds) => *holds,
                None => {
                    let context = Context { model: None, values: self.session.view_context.clone() };
                    let holds = match self.backend.test(context, condition) {
                        Err(Failure::Thrown(message)) => {
                            self.session
                                .log
                                .pass_over(self.row, format!("`{name}` is left out of the form: {message}"));
                            false
                        }
                        tested => tested.at(&condition.span)?,
                    };
                    self.session.log.condition(self.row, &format!("the widget {name}"), &condition.text, holds);
                    self.session.view_conditions.insert(condition.text.clone(), holds);
                    holds
                }
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn gone(node: &Node) -> Stop {
    Stop::refused(format!("The line `{}` is no longer there.", node.path))
}
