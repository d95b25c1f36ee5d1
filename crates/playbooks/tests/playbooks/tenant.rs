use serde_json::{Value, json};

use crate::support::{Nursery, STATION, assert_says, shown, station_on, users};

#[test]
fn the_tenant_keeps_what_it_understood() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { plants: { skill: plants } }, submit: [{ name: d, tool: deliver,
             args: { body.goods: "$selection[task=plants]", body.note: null }, line: { code: "$line.ref", qty: "$line.quantity" } }] }"#,
    );
    assert_eq!(nursery.submit(nursery.palms(7), "ada")["status"], "submitted");
    let request = &shown(nursery.runner().tenant_requests(9))[0];
    assert_eq!(request["route"], "POST /deliveries");
    assert_eq!(request["sent"]["body"]["goods"], json!([{ "code": "palm", "qty": 7 }]));
    let understood = json!({ "body": { "goods": [{ "code": "palm", "count": 1 }], "note": Value::Null }, "query": { "dry": false } });
    assert_eq!(request["understood"], understood);
    assert_eq!(
        (&request["ignored"], &request["defaulted"]),
        (&json!(["body.goods[].qty"]), &json!(["body.goods[].count", "query.dry"]))
    );
}

#[test]
fn a_request_that_breaks_the_schema_is_foreseen_and_fails() {
    let nursery = Nursery::guarded("{}");
    assert_eq!(nursery.submit(nursery.palms(49), "ada")["status"], "submitted");
    let room = nursery.palms(50);
    assert_says(
        &shown(nursery.runner().preview(room, &Default::default()))["calls"][0]["message"],
        "body.goods.0.count",
    );
    let submission = nursery.submit(room, "ada");
    assert_eq!((&submission["calls"][0]["status"], &submission["effects"]), (&json!("failed"), &json!(0)));
}

#[test]
fn a_broken_schema_costs_only_the_tools_that_use_it() {
    let broken = "  /x: { post: { operationId: lost, requestBody: { $ref: '#/nowhere' } } }\n";
    let api = include_str!("fixtures/nursery.yaml").replacen("paths:\n", &format!("paths:\n{broken}"), 1);
    let playbooks =
        "playbooks: [{ name: p, tasks: {}, submit: [{ name: a, tool: lost }, { name: b, tool: deliver }] }]";

    let found = station_on(&api, STATION, playbooks, &[], &users()).diagnostics();

    let invalid: Vec<_> = found.iter().filter(|it| it.code == "invalid_schema").map(|it| it.span.text()).collect();
    assert_eq!(invalid, ["lost"], "{found:#?}");
}
