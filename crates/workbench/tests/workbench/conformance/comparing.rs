//! Where two results differ.

use std::fmt::Write;

use serde::Serialize;
use serde_json::Value as Json;

/// Each side has its own clock.
const STAMPS: [&str; 2] = ["createdOn", "updatedOn"];
const MOST_SHOWN: usize = 12;

/// One case's differences, each as a line.
#[derive(Default)]
pub struct Differences(Vec<String>);

impl Differences {
    pub fn compare(&mut self, subject: &str, local: &impl Serialize, server: &impl Serialize) {
        self.walk(subject, &json(local), &json(server));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A key that is left out counts as null. A decimal is text, so `1.5` differs from `1.50`.
    fn walk(&mut self, path: &str, local: &Json, server: &Json) {
        match (local, server) {
            (Json::Object(ours), Json::Object(theirs)) => {
                let names = ours.keys().chain(theirs.keys().filter(|name| !ours.contains_key(*name)));
                for name in names.filter(|name| !STAMPS.contains(&name.as_str())) {
                    self.walk(&format!("{path}.{name}"), &local[name], &server[name]);
                }
            }
            (Json::Array(ours), Json::Array(theirs)) if ours.len() == theirs.len() => {
                for (index, (ours, theirs)) in in_order(ours).into_iter().zip(in_order(theirs)).enumerate() {
                    self.walk(&format!("{path}[{index}]"), ours, theirs);
                }
            }
            _ if local == server => {}
            _ => self.0.push(format!("{path}: {local} here, {server} on the server")),
        }
    }
}

pub fn json(value: &impl Serialize) -> Json {
    serde_json::to_value(value).expect("it is plain data")
}

/// Each side has its own words for a failed request, and only Greenroom marks the fields. Both must fail at the same one.
pub fn failure_kind(message: &str) -> String {
    if message.starts_with("The save failed") { "a failed save" } else { "a failed action" }.to_owned()
}

/// A many-to-many is a set of references, and so is a list of writes.
fn in_order(items: &[Json]) -> Vec<&Json> {
    let mut items: Vec<_> = items.iter().collect();
    if items.iter().all(|item| item["id"].is_i64() && item.get("version").is_none() && item.get("cid").is_none()) {
        items.sort_by_key(|item| (item["model"].as_str(), item["id"].as_i64()));
    }
    items
}

/// The cases of one test.
#[derive(Default)]
pub struct Report {
    cases: usize,
    differing: Vec<(String, Differences)>,
}

impl Report {
    pub fn add(&mut self, case: String, differences: Differences) {
        self.cases += 1;
        self.differing.extend((!differences.is_empty()).then_some((case, differences)));
    }

    #[track_caller]
    pub fn assert_agreement(&self, what: &str) {
        let mut text = format!("{} {what}, {} with a difference", self.cases, self.differing.len());
        for (case, Differences(lines)) in self.differing.iter().take(MOST_SHOWN) {
            let lines: Vec<_> = lines.iter().take(MOST_SHOWN).map(String::as_str).collect();
            write!(text, "\n\n{case}\n  {}", lines.join("\n  ")).expect("a text can be written to");
        }
        assert!(self.cases > 0 && self.differing.is_empty(), "{text}");
        println!("\n{text}");
    }
}

#[test]
fn a_cent_a_missing_line_and_a_missing_field_are_differences() {
    let lines = |local, server| {
        let mut differences = Differences::default();
        differences.compare("order", &local, &server);
        differences.0
    };
    let order = serde_json::json!({ "total": "1.50", "taxes": [{ "id": 1 }, { "id": 2 }], "updatedOn": "10:00" });
    let same = serde_json::json!({ "total": "1.50", "taxes": [{ "id": 2 }, { "id": 1 }], "notes": null });
    let other = serde_json::json!({ "total": "1.51", "taxes": [{ "id": 1 }], "notes": "a" });
    assert_eq!(lines(order.clone(), same), [""; 0]);
    assert_eq!(
        lines(order, other),
        [
            r#"order.total: "1.50" here, "1.51" on the server"#,
            r#"order.taxes: [{"id":1},{"id":2}] here, [{"id":1}] on the server"#,
            r#"order.notes: null here, "a" on the server"#,
        ]
    );
}
