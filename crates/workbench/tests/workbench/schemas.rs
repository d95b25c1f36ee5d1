//! The JSON Schemas, checked against the sample and the parsers.

use std::collections::BTreeSet;
use std::fs;

use greenroom_source::{SourceFile, yaml};
use greenroom_workbench::write_schemas;
use serde_json::{Value, json};

use crate::support::Workspace;

/// Each schema, and where a file of its kind goes.
const KINDS: [(&str, &str); 9] = [
    ("data", "data/new.yaml"),
    ("greenroom", "greenroom.yaml"),
    ("playbooks", "skills/orders/playbooks.yaml"),
    ("procedures", "skills/orders/procedures.yaml"),
    ("stand-ins", "stand-ins.yaml"),
    ("station", "station.yaml"),
    ("task", "skills/orders/task.yaml"),
    ("tests", "skills/orders/tests.yaml"),
    ("users", "users.yaml"),
];

/// With the definitions that it takes from the playbooks' schema moved into it.
fn schema(kind: &str) -> Value {
    let folder = tempfile::tempdir().expect("a temporary folder");
    assert_eq!(write_schemas(folder.path()).expect("they are written").len(), KINDS.len());
    let read = |kind: &str| fs::read_to_string(folder.path().join(format!("{kind}.schema.json"))).expect(kind);
    let parse = |text: String| serde_json::from_str::<Value>(&text).expect("a schema is JSON");
    let mut schema = parse(read(kind).replace("playbooks.schema.json#", "#"));
    if read(kind).contains("playbooks.schema.json#") {
        for (name, definition) in parse(read("playbooks"))["definitions"].as_object().expect("definitions") {
            schema["definitions"][name] = definition.clone();
        }
    }
    schema
}

#[test]
fn the_samples_files_satisfy_their_schemas() {
    let workspace = Workspace::sample();
    let listed = workspace.call("files/list", json!({}));
    let files: Vec<&str> = listed["files"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    for (kind, _) in KINDS {
        let validator = jsonschema::validator_for(&schema(kind)).unwrap();
        let is_of_kind =
            |file: &&&str| file.starts_with(&format!("{kind}/")) || file.ends_with(&format!("{kind}.yaml"));
        let own: Vec<_> = files.iter().filter(is_of_kind).collect();
        assert!(!own.is_empty(), "the sample has no {kind}");
        for file in own {
            let content = yaml::parse(&SourceFile::detached(file, workspace.read(file))).unwrap().to_json();
            let faults: Vec<_> = validator.iter_errors(&content).map(|fault| fault.to_string()).collect();
            assert!(faults.is_empty(), "{file}: {faults:#?}");
        }
        assert!(!validator.is_valid(&json!({ "stray": 1 })), "{kind}");
    }
}

const STRAY: &str = "zzzzzz";

/// For each map with fixed keys under `part`: those keys, and a value of `part` that has a stray one in that map.
fn probes(whole: &Value, part: &Value, within: &[&str]) -> Vec<(BTreeSet<String>, Value)> {
    if let Some(reference) = part["$ref"].as_str() {
        let target = whole.pointer(&reference[1..]).expect(reference);
        return if within.contains(&reference) {
            Vec::new()
        } else {
            probes(whole, target, &[within, &[reference]].concat())
        };
    }
    let inside = |inner: &Value, wrap: &dyn Fn(Value) -> Value| -> Vec<_> {
        let found = if inner.is_object() { probes(whole, inner, within) } else { Vec::new() };
        found.into_iter().map(|(keys, value)| (keys, wrap(value))).collect()
    };
    let mut found = inside(&part["items"], &|value| json!([value]));
    found.extend(inside(&part["additionalProperties"], &|value| json!({ "a": value })));
    found.extend(part["anyOf"].as_array().into_iter().flatten().flat_map(|choice| inside(choice, &|value| value)));
    if let Some(properties) = part["properties"].as_object() {
        found.push((properties.keys().cloned().collect(), json!({ STRAY: 1 })));
        found.extend(properties.iter().flat_map(|(key, inner)| inside(inner, &|value| json!({ key: value }))));
    }
    found
}

/// A reader answers a stray key by listing those that it knows.
#[test]
fn the_schemas_keys_are_the_readers_keys() {
    let workspace = Workspace::sample();
    let mut faults = Vec::new();
    for (kind, file) in KINDS {
        let whole = schema(kind);
        for (keys, document) in probes(&whole, &whole, &[]) {
            let check = workspace.call("workspace/check_draft", json!({ "file": file, "text": document.to_string() }));
            let is_about_it = |problem: &&Value| problem["message"].as_str().unwrap().contains(STRAY);
            let helps = check["diagnostics"].as_array().unwrap().iter().filter(is_about_it);
            let listed = helps
                .filter_map(|problem| Some(problem["help"].as_str()?.split_once(" are ")?.1.replace('`', "")))
                .next();
            let known: BTreeSet<String> = listed.iter().flat_map(|list| list.split(", ")).map(str::to_owned).collect();
            if known != keys {
                faults.push(format!("{file} {document}: {:?}", known.symmetric_difference(&keys)));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
