//! What to ask `search` for.

use serde_json::{Value as Json, json};

use crate::Object;

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// Dotted names reach through references.
    pub fields: Vec<String>,
    /// A leading `-` sorts downwards.
    pub sort_by: Vec<String>,
    /// JPQL, with `context` as its named parameters.
    pub domain: Option<String>,
    pub context: Object,
    /// All must hold. Each is `{fieldName, operator, value}`, or `{operator, criteria}`.
    pub criteria: Vec<Json>,
    pub with_archived: bool,
}

impl Search {
    pub fn of(fields: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { fields: fields.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn filter(mut self, field: &str, operator: &str, value: impl Into<Json>) -> Self {
        let value: Json = value.into();
        self.criteria.push(json!({ "fieldName": field, "operator": operator, "value": value }));
        self
    }

    pub(crate) fn body(&self, offset: u64, limit: u64) -> Json {
        let mut data = json!({ "_archived": self.with_archived });
        if let Some(domain) = &self.domain {
            data["_domain"] = json!(domain);
            data["_domainContext"] = json!(self.context);
        }
        if !self.criteria.is_empty() {
            data["operator"] = json!("and");
            data["criteria"] = json!(self.criteria);
        }
        let mut body = json!({ "offset": offset, "limit": limit, "data": data });
        for (key, names) in [("fields", &self.fields), ("sortBy", &self.sort_by)] {
            if !names.is_empty() {
                body[key] = json!(names);
            }
        }
        body
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    pub records: Vec<Object>,
    /// Of all the pages.
    pub total: u64,
}
