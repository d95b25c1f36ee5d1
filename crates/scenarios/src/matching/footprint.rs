//! The two expectations that are complete lists: `written` and `touched`. Whatever they leave out must not happen.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_source::yaml::Node;
use serde_json::{Value, json};

use super::{Difference, Matcher};
use crate::footprint::{Footprint, UNNAMED};

const PARTS: [&str; 4] = ["created", "filled", "updated", "deleted"];

impl Matcher<'_> {
    pub(super) fn written(&mut self, expected: &Node, footprint: &Footprint) {
        let Some(names) = expected.as_list() else {
            return self.differ(
                "written",
                expected,
                &expected.span,
                &Value::Null,
                Some("write a list of models".into()),
            );
        };
        let mut listed = BTreeSet::new();
        for name in names {
            match self.stage.snapshot.application.find_model(name.as_text().unwrap_or_default()) {
                Ok(model) => drop(listed.insert(model.full_name.as_str())),
                Err(unknown) => {
                    return self.differ("written", name, &name.span, &Value::Null, Some(unknown.to_string()));
                }
            }
        }
        let found: BTreeSet<_> = footprint.written().collect();
        let more = found.difference(&listed).map(|model| format!("{} was written too", simple(model)));
        let fewer = listed.difference(&found).map(|model| format!("{} was not written", simple(model)));
        let reasons: Vec<_> = more.chain(fewer).collect();
        if !reasons.is_empty() {
            let actual = found.into_iter().map(simple).collect();
            self.differ("written", expected, &expected.span, &actual, Some(reasons.join("; ")));
        }
    }

    pub(super) fn touched(&mut self, expected: &Node, footprint: &Footprint) {
        let mut listed = BTreeMap::new();
        for (path, model, entry) in self.by_model("touched", expected) {
            for part in
                entry.value.as_map().unwrap_or_default().iter().filter(|part| !PARTS.contains(&part.key.as_str()))
            {
                self.unknown(&format!("{path}.{}", part.key.value), part, "`touched` has no key", PARTS);
            }
            listed.insert(model.full_name.as_str(), &entry.value);
        }
        let models: BTreeSet<_> = listed.keys().copied().chain(footprint.0.keys().map(String::as_str)).collect();
        for model in models {
            let written = listed.get(model).map(|node| node.to_json()).unwrap_or_default();
            let (updated, deleted) = (ids(&written["updated"]), ids(&written["deleted"]));
            let is_named = |part: &str, id: i64| {
                let ids = if part == "updated" { &updated } else { &deleted };
                !ids.contains(UNNAMED) || ids.contains(&id.to_string())
            };
            let found = footprint.0.get(model).map(|touched| touched.to_json(is_named)).unwrap_or_default();
            for part in PARTS {
                let node = listed.get(model).and_then(|node| node.get(part));
                let (wanted, actual) =
                    (node.map(Node::to_json).unwrap_or_default(), found.get(part).cloned().unwrap_or_default());
                let (wanted_facts, facts) = (facts(&wanted), facts(&actual));
                if wanted_facts == facts {
                    continue;
                }
                let more: Vec<_> = facts.difference(&wanted_facts).map(String::as_str).collect();
                let reason =
                    (part != "created" && !more.is_empty()).then(|| format!("the run also {part} {}", more.join(", ")));
                let location = node.or(listed.get(model).copied()).unwrap_or(expected).span.location();
                let path = format!("touched.{}.{part}", simple(model));
                self.found.push(Difference { path, expected: wanted, actual, reason, location });
            }
        }
    }
}

fn ids(part: &Value) -> BTreeSet<String> {
    match part {
        Value::Object(by_id) => by_id.keys().cloned().collect(),
        Value::Array(ids) => ids.iter().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned)).collect(),
        _ => BTreeSet::new(),
    }
}

/// What a part says, whatever its order.
fn facts(part: &Value) -> BTreeSet<String> {
    match part {
        Value::Null => BTreeSet::new(),
        Value::Array(items) => items.iter().flat_map(facts).collect(),
        Value::Object(by_id) => by_id
            .iter()
            .flat_map(|(id, fields)| facts(fields).into_iter().map(move |it| format!("{it} of #{id}")))
            .collect(),
        Value::String(name) => [format!("`{name}`")].into(),
        zero if *zero == json!(0) => BTreeSet::new(),
        number => [format!("#{number}")].into(),
    }
}

fn simple(model: &str) -> &str {
    model.rsplit('.').next().unwrap_or(model)
}
