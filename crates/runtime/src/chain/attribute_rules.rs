//! The attribute rules that a server keeps as `MetaAttrs` records.

use greenroom_backend::{Reply, Row};
use serde_json::Value as Json;

use super::{Flow, Result, Runner};

impl<'r, 'a: 'r> Runner<'r, 'a> {
    pub(super) fn attribute_rules(&mut self, row: Row) -> Result<Flow> {
        self.describe(row, "attribute rules");
        let view = self.context.values().get("_viewName").and_then(Json::as_str).unwrap_or_default();
        let rules = self.model.map(|model| self.application().attribute_rules(model, view)).unwrap_or_default();
        let (actor, mut reply) = (self.request.setting().actor, Reply::new(row));
        for rule in rules {
            if rule.roles.is_empty() || rule.roles.iter().any(|role| actor.user.has_role(role)) {
                reply.attributes.extend(self.attributes(&rule.lines, row)?.attributes);
            }
        }
        Ok(self.reply(reply, Flow::Next))
    }
}
