//! What the browser sends with a request.

use greenroom_application::FormKind;
use greenroom_runtime::{Context, Failure};
use greenroom_script::Value;
use serde_json::json;

use super::nodes::Node;
use super::{Browser, Result};
use crate::outcome::Stop;
use crate::plan::Input;
use crate::{Record, tree};

impl Browser<'_, '_> {
    pub(super) fn context(&mut self, node: &Node, names: &Record) -> Result<Context> {
        let mut values = self.sent(node)?;
        values.extend(names.clone());
        Ok(self.request.context(&node.form.model.full_name, values)?)
    }

    /// The context of a guard or of a step's own value. The application's actions never see `inputs`.
    pub(super) fn context_with_inputs(&mut self, node: &Node) -> Result<Context> {
        let inputs = self.session.inputs.iter().map(|(name, input)| Ok((name.as_str(), self.input(input)?)));
        let inputs = Value::map(inputs.collect::<Result<Vec<_>>>()?);
        Ok(self.context(node, &Record::new())?.with("inputs", inputs))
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

    fn input(&self, input: &Input) -> Result<Value> {
        Ok(match input {
            Input::Null => Value::Null,
            Input::String(text) => text.as_str().into(),
            Input::Integer(number) => i32::try_from(*number).map_or(Value::Long(*number), Value::Int),
            Input::Decimal(text) => {
                Value::Decimal(text.parse().map_err(|_| Stop::refused(format!("`{text}` is not a decimal.")))?)
            }
            Input::Boolean(truth) => Value::Bool(*truth),
            Input::Date(date) => Value::Date(*date),
            Input::DateTime(moment) => Value::DateTime(*moment),
            Input::Reference { model, id } => match self.request.reference(model, *id) {
                // An earlier step may have deleted it, as a saved `remove` of `items[@line]` does.
                Err(Failure::NotFound { .. }) => Value::Null,
                found => found?,
            },
        })
    }
}
