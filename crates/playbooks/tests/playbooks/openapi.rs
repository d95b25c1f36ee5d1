//! Documents as real APIs publish them.

use std::fs;
use std::path::Path;

use greenroom_playbooks::{Station, StationFiles};
use greenroom_source::SourceFile;
use serde_json::{Value, json};

use crate::support::{Nursery, users};

const STATION: &str =
    "{ tenant: { openapi: api.yaml, catalogue: [{ ref: palm, kind: plant, name: Palm }] }, kinds: { plant: {} } }";

/// The problems' codes, and the result of sending two palms with these further `args`.
fn order(files: &[(&str, &str)], args: &str) -> (Vec<&'static str>, Value) {
    let folder = tempfile::tempdir().expect("a folder");
    let root = fs::canonicalize(folder.path()).expect("its path");
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().expect("a parent")).expect("a folder");
        fs::write(root.join(name), text).expect("a file");
    }
    let playbooks = format!(
        r#"playbooks: [{{ name: p, tasks: {{ plants: {{ skill: plants }} }}, submit: [{{ name: d, tool: order,
             args: {{ body.items: "$selection[task=plants]"{args} }}, line: {{ count: "$line.quantity" }} }}] }}]"#
    );
    let file = |name: &str, text: &str| SourceFile::new(&root, &root.join(name), text);
    let (station, task) = (file("station.yaml", STATION), file("task.yaml", "{ kind: plant, quantities: true }"));
    let playbooks = [file("playbooks.yaml", &playbooks)];
    let files = StationFiles { station: Some(&station), playbooks: &playbooks, skills: vec![("plants", Some(&task))] };
    let read = |path: &Path| SourceFile::read(&root, &fs::canonicalize(path).ok()?).ok();
    let nursery = Nursery { station: Station::load(&files, &users(), read), ..Nursery::new("") };
    let problems = nursery.station.diagnostics();
    let sent = (!problems.iter().any(|problem| problem.is_error())).then(|| nursery.submit(nursery.palms(2), "ada"));
    (problems.iter().map(|problem| problem.code).collect(), sent.unwrap_or_default()["calls"][0].clone())
}

fn api(parameters: &str, schema: &str, schemas: &str) -> String {
    format!(
        "{{ openapi: 3.0.3, components: {{ schemas: {{ {schemas} }} }}, paths: {{ /orders: {{ post: {{ operationId: order, \
         parameters: [{parameters}], requestBody: {{ content: {{ application/json: {{ schema: {schema} }} }} }} }} }} }} }}"
    )
}

#[test]
fn references_lead_from_file_to_file_and_back() {
    let root = "{ openapi: 3.1.0, paths: { /orders: { $ref: paths/orders.yaml }, /lost: { $ref: nowhere.yaml } }, \
                components: { schemas: { Count: { type: string } } } }";
    let path = "post: { operationId: order, requestBody: { content: { application/json: { schema: { $ref: '../my%20types.json#/Order' } } } } }";
    let types = r##"{ "Order": { "properties": { "items": { "items": { "$ref": "#/Item" } }, "next": { "$ref": "#/Order" } } },
                      "Item": { "properties": { "count": { "$ref": "api.yaml#/components/schemas/Count" } } } }"##;
    let (problems, call) = order(&[("api.yaml", root), ("paths/orders.yaml", path), ("my types.json", types)], "");
    assert_eq!(problems, ["missing_openapi"]);
    assert_eq!((&call["status"], &call["args"]["body"]["items"]), (&json!("done"), &json!([{ "count": "2" }])));
}

#[test]
fn an_id_that_two_operations_share_is_an_error_where_it_is_called() {
    let text =
        "{ openapi: 3.0.3, paths: { /a: { post: { operationId: order } }, /b: { delete: { operationId: order } } } }";
    assert_eq!(order(&[("api.yaml", text)], ""), (vec!["duplicate_operation"], Value::Null));
}

#[test]
fn a_read_only_property_is_not_required_however_it_is_declared() {
    let schemas =
        "Id: { readOnly: true }, Base: { properties: { id: { $ref: '#/components/schemas/Id' }, items: {}, to: {} } }";
    let requiring = |names: &str| {
        let schema = format!("{{ allOf: [{{ $ref: '#/components/schemas/Base' }}, {{ required: [{names}] }}] }}");
        let (problems, call) = order(&[("api.yaml", &api("", &schema, schemas))], "");
        (problems, call["status"].clone())
    };
    assert_eq!(requiring("id"), (vec![], json!("done")));
    assert_eq!(requiring("id, to"), (vec!["required_by_tenant"], json!("failed")));
}

#[test]
fn headers_match_in_any_case_and_those_of_the_client_are_not_asked_for() {
    let text =
        api("{ name: X-Shop, in: header, required: true }, { name: accept, in: header, required: true }", "{}", "");
    let (problems, call) = order(&[("api.yaml", &text)], ", header.x-shop: north");
    assert_eq!(
        (problems, &call["status"], &call["args"]["header"]),
        (vec![], &json!("done"), &json!({ "X-Shop": "north" }))
    );
    assert_eq!(order(&[("api.yaml", &text)], "").1["status"], "failed");
}

#[test]
fn a_discriminator_holds_the_request_to_the_branch_that_it_names() {
    let schema = "{ oneOf: [{ $ref: '#/components/schemas/Van' }, { $ref: '#/components/schemas/Pickup' }], \
                  discriminator: { propertyName: by, mapping: { van: Van } } }";
    let text = api("", schema, "Van: { required: [street] }, Pickup: { type: object }");
    let status = |args| order(&[("api.yaml", &text)], args).1["status"].clone();
    let sent = [", body.by: van, body.street: Quay", ", body.by: Pickup, body.street: Quay", ", body.by: van"];
    assert_eq!(sent.map(status), ["done", "done", "failed"]);
}
