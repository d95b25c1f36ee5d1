//! What the browser sends with a request.

use greenroom_application::FormKind;
use greenroom_backend::Context;
use serde_json::json;

use super::nodes::Node;
use super::{Browser, Result};
use crate::{Record, tree};

impl Browser<'_> {
    pub(super) fn context(&mut self, node: &Node, names: &Record) -> Result<Context> {
        let mut values = self.sent(node)?;
        values.extend(names.clone());
        Ok(Context { model: Some(node.form.model.clone()), values })
    }

    /// The action-view's context overlaid with the node, and its owner's as `_parent`.
    pub(super) fn sent(&mut self, node: &Node) -> Result<Record> {
        let mut values = self.values(node)?.clone();
        let is_new = tree::stored_id(&values).is_none();
        for (name, value) in &self.session.view_context {
            // A browser's new record lacks the fields that nothing has set, where ours holds null.
            if values.get(name).is_none_or(|own| is_new && own.is_null()) {
                values.insert(name.clone(), value.clone());
            }
        }
        let view_type = if node.form.kind == FormKind::Row { "grid" } else { "form" };
        values.insert("_model".into(), node.form.model.full_name.as_str().into());
        values.insert("_viewName".into(), node.form.name.as_str().into());
        values.insert("_viewType".into(), view_type.into());
        values.insert("_views".into(), json!([{ "type": view_type, "name": node.form.name }]));
        if let Some((owner, _)) = node.path.split_last() {
            let owner = self.node(&owner)?;
            values.insert("_parent".into(), self.sent(&owner)?.into());
        }
        Ok(values)
    }
}
