//! The records that a reference may take: its `onSelect`, then a search within its domain.

use greenroom_backend::{Item, Search};
use serde_json::{Value as Json, json};

use super::painting::name_of;
use super::{Browser, Result};
use crate::Record;
use crate::live::Choice;
use crate::outcome::Stop;
use crate::path::NodePath;
use crate::session::OPENING;

const MOST_OFFERED: u64 = 40;

impl Browser<'_> {
    pub(crate) fn choices(&mut self, node: &NodePath, name: &str, text: &str) -> Result<Vec<Choice>> {
        let node = self.node(node)?;
        let field = node.field(name)?;
        let model = field.target.as_deref().and_then(|target| self.application().model(target));
        let model = model.ok_or_else(|| Stop::refused(format!("`{name}` refers to no model.")))?;
        let widget = self.usable_widget(&node, name, &field.widgets)?;
        let names = Record::from_iter([("_source".to_owned(), name.into())]);
        let mut context = self.context(&node, &names)?;
        let set = widget.and_then(|widget| self.attribute_set(&node.path, widget, "domain")).and_then(Json::as_str);
        let mut domain = set.or(widget.and_then(|widget| widget.attribute("domain"))).map(str::to_owned);
        if let Some(chain) = widget.and_then(|widget| widget.chain("onSelect")) {
            let replies =
                self.backend.run_actions(context.clone(), &Item::of_chain(&chain), &mut self.session.log, OPENING)?;
            for reply in replies {
                context.values.extend(reply.values.into_iter().map(|given| (given.target, given.value)));
                let is_own = |target: &str| target.trim_start_matches('$') == field.key();
                let given = reply
                    .attributes
                    .into_iter()
                    .rfind(|(attribute, given)| attribute == "domain" && is_own(&given.target));
                domain = given.map_or(domain, |(_, given)| given.value.as_str().map(str::to_owned));
            }
        }
        let found =
            self.backend.search(model, Search { domain: domain.as_deref(), context, text, limit: MOST_OFFERED })?;
        let choice = |record: Record| {
            let id = record.get("id").cloned().unwrap_or_default();
            Choice { label: name_of(model, &record).unwrap_or_else(|| format!("#{id}")), value: json!({ "id": id }) }
        };
        Ok(found.into_iter().map(choice).collect())
    }
}
