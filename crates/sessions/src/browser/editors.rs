//! A reference's editor, whose fields and chains belong to the referenced record.

use std::sync::Arc;

use greenroom_application::{FieldSource, Form, Model};
use greenroom_backend::{Context, Reply};
use serde_json::Value as Json;

use super::chains::chain_task;
use super::nodes::Node;
use super::task::{Scope, Task};
use super::{Browser, Result};
use crate::outcome::Stop;
use crate::{Record, tree};

impl Browser<'_> {
    /// For `site.street`, `site`, where the form edits that reference in place.
    pub(super) fn edited_reference<'n>(&self, form: &Form, name: &'n str) -> Option<&'n str> {
        let (holder, _) = name.rsplit_once('.')?;
        let is_inside = |name: &str| name.strip_prefix(holder).is_some_and(|rest| rest.starts_with('.'));
        let has_editor = form.fields().any(|field| field.source == FieldSource::Editor && is_inside(&field.name));
        (has_editor && self.referenced_model(form, holder).is_some()).then_some(holder)
    }

    fn referenced_model(&self, form: &Form, holder: &str) -> Option<Arc<Model>> {
        let field = self.application().field_at(&form.model, holder).filter(|field| field.kind.is_reference())?;
        self.application().target(field).cloned()
    }

    /// An editor changes the referenced record itself, which a save only heeds with its version.
    pub(super) fn fetch_edited_reference(&mut self, node: &Node, keys: &[&str]) -> Result {
        for depth in 1..keys.len() {
            let (holder, name) = (&keys[..depth], keys[..depth].join("."));
            let reference = self.value(node, holder)?.as_object().filter(|record| tree::is_mere_reference(record));
            if let Some((model, id)) = self.referenced_model(&node.form, &name).zip(reference.and_then(tree::stored_id))
            {
                let whole = self.read(&model, id)?;
                if node.path.is_root() {
                    self.session.edited_references.entry(name).or_insert_with(|| whole.clone());
                }
                tree::put(self.values_mut(node)?, holder, whole.into());
            }
        }
        Ok(())
    }

    /// Starts an empty reference's record, as typing in its editor does. Gives its `onNew`, where one is due.
    pub(super) fn start_editor(&mut self, node: &Node, name: &str) -> Result<Option<Task>> {
        let Some(holder) = self.edited_reference(&node.form, name) else { return Ok(None) };
        let keys: Vec<_> = holder.split('.').collect();
        let on_new = node.form.field(holder).and_then(|field| field.widgets.iter().find_map(|it| it.editor_on_new()));
        let (Some(chain), true) = (on_new, self.value(node, &keys)?.is_null()) else { return Ok(None) };
        tree::put(self.values_mut(node)?, &keys, Record::new().into());
        let scope = Scope { editor: Some(holder.to_owned()), ..Scope::new(&node.path, self.row) };
        chain_task(scope, format!("onNew of {}", node.path.field(holder)), &chain).map(Some)
    }

    /// The referenced record, with the node that holds it as `_parent`.
    pub(super) fn editor_context(&mut self, node: &Node, holder: &str, names: &Record) -> Result<Context> {
        let model = self.referenced_model(&node.form, holder);
        let model = model.ok_or_else(|| Stop::refused(format!("`{holder}` is no longer a reference.")))?;
        let keys: Vec<_> = holder.split('.').collect();
        let mut values = self.value(node, &keys)?.as_object().cloned().unwrap_or_default();
        values.insert("_model".into(), model.full_name.as_str().into());
        values.insert("_parent".into(), Json::from(self.sent(node)?));
        values.extend(names.clone());
        Ok(Context { model: Some(model), values })
    }
}

/// Names what an editor's chain gives as the form around the editor names it.
pub(super) fn from_editor(holder: &str, reply: &mut Reply) {
    for given in reply.values.iter_mut().chain(reply.attributes.iter_mut().map(|(_, given)| given)) {
        given.target = format!("{holder}.{}", given.target);
    }
    let errors = std::mem::take(&mut reply.field_errors);
    reply.field_errors = errors.into_iter().map(|(field, message)| (format!("{holder}.{field}"), message)).collect();
}
