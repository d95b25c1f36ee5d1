//! What the tenant's schema says of one place in a request.

use super::api::{pointed_at, target};
use crate::Json;

#[derive(Clone)]
pub(crate) struct Shape<'a> {
    document: &'a Json,
    /// Every schema that applies to the place, and whether it always does, unlike a branch of `oneOf`.
    schemas: Vec<(&'a Json, bool)>,
}

impl<'a> Shape<'a> {
    /// Of a place that no schema describes.
    pub(crate) const ANY: Self = Self { document: &Json::Null, schemas: Vec::new() };

    pub(super) fn new(document: &'a Json, schemas: impl IntoIterator<Item = &'a Json>) -> Self {
        Self { document, schemas: Vec::new() }.with(schemas.into_iter().map(|schema| (schema, true)))
    }

    fn with(&self, schemas: impl Iterator<Item = (&'a Json, bool)>) -> Self {
        let mut queue: Vec<_> = schemas.collect();
        let mut schemas: Vec<(&Json, bool)> = Vec::new();
        while let Some((schema, always)) = queue.pop() {
            if schemas.iter().any(|(seen, _)| std::ptr::eq(*seen, schema)) {
                continue;
            }
            schemas.push((schema, always));
            queue.extend(target(self.document, schema).map(|target| (target, always)));
            let subtypes = schema["discriminator"]["mapping"].as_object().into_iter().flatten();
            queue.extend(subtypes.filter_map(|(_, subtype)| Some((pointed_at(self.document, subtype)?, false))));
            for (keyword, certain) in [("allOf", always), ("oneOf", false), ("anyOf", false)] {
                queue.extend(schema[keyword].as_array().into_iter().flatten().map(|branch| (branch, certain)));
            }
        }
        Self { document: self.document, schemas }
    }

    /// Each value that the schemas give for a keyword.
    fn all(&self, keyword: &'static str) -> impl Iterator<Item = (&'a Json, bool)> {
        self.schemas.iter().filter_map(move |(schema, always)| Some((schema.get(keyword)?, *always)))
    }

    /// Nothing, for a key that the tenant does not know.
    pub(crate) fn property(&self, key: &str) -> Option<Self> {
        let declared =
            self.with(self.all("properties").filter_map(|(properties, always)| Some((properties.get(key)?, always))));
        if !declared.schemas.is_empty() {
            return Some(declared);
        }
        let others = self.with(self.all("additionalProperties").filter(|(schema, _)| **schema != false));
        let is_free = self.all("properties").next().is_none() || self.all("patternProperties").next().is_some();
        (is_free || !others.schemas.is_empty()).then_some(others)
    }

    pub(crate) fn items(&self) -> Self {
        self.with(self.all("items"))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.all("properties").flat_map(|(properties, _)| properties.as_object()).flatten().map(|(key, _)| key.as_str())
    }

    pub(crate) fn required(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.all("required").filter(|(_, always)| *always).flat_map(|(list, _)| list.as_array());
        lists.flatten().filter_map(Json::as_str)
    }

    /// A header as the tenant spells it: HTTP ignores letter case there.
    pub(crate) fn header(&self, name: &str) -> String {
        self.keys().find(|key| key.eq_ignore_ascii_case(name)).unwrap_or(name).to_owned()
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.all("readOnly").any(|(flag, always)| always && *flag == true)
    }

    /// Whether a number must be sent as its digits.
    pub(crate) fn takes_numbers_as_text(&self) -> bool {
        self.accepts("string") && !self.accepts("integer")
    }

    pub(crate) fn default(&self) -> Option<&'a Json> {
        self.all("default").find(|(_, always)| *always).map(|(default, _)| default)
    }

    pub(crate) fn types(&self) -> Vec<&'a str> {
        let names =
            self.all("type").flat_map(|(types, _)| types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice));
        names.filter_map(Json::as_str).collect()
    }

    pub(crate) fn accepts(&self, json_type: &str) -> bool {
        let types = self.types();
        types.is_empty() || types.contains(&json_type) || (json_type == "integer" && types.contains(&"number"))
    }

    /// Digits as a number where the tenant asks for one, and otherwise as the text that keeps them exact.
    pub(crate) fn digits(&self, digits: &str) -> Json {
        let wants_number = self.accepts("integer") && !self.accepts("string");
        let number = crate::definition::FieldType::Decimal.accept(&digits.into()).filter(|_| wants_number);
        number.unwrap_or_else(|| digits.into())
    }
}
