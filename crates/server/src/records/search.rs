//! Searches that a user or an agent asks for.

use greenroom_access::Right;
use greenroom_store::Query;

use crate::Request;
use crate::failure::Result;

impl Request<'_> {
    /// How many records match and may be read, and the ids of the page that the query asks for.
    pub fn search(&self, model: &str, query: &Query) -> Result<(u64, Vec<i64>)> {
        let model = self.model(model)?;
        let reach = self.setting.actor.reach(Right::Read, &model.full_name)?;
        self.require_readable(model, query)?;
        if matches!(reach, greenroom_access::Reach::All) {
            return Ok((self.records().count(model, query)?, self.records().find(model, query)?));
        }
        let mut reached = Vec::new();
        for id in self.records().find(model, &Query { limit: None, offset: 0, ..query.clone() })? {
            reached.extend(self.is_reached(&reach, model, id)?.then_some(id));
        }
        let page = reached.iter().skip(query.offset as usize).take(query.limit.unwrap_or(u64::MAX) as usize);
        Ok((reached.len() as u64, page.copied().collect()))
    }
}
