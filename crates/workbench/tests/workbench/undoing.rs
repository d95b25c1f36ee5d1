//! Properties of actions, batches and undo together, on the sample.

use greenroom_workbench::Caller;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::Workspace;

/// Some of these are refused: a code that is taken, a record that is gone or is referred to.
fn step() -> impl Strategy<Value = Value> {
    let update = |model, id: i64, values| ("records/update", json!({ "model": model, "id": id, "values": values }));
    let line =
        (1..8_i64, 1..50_i64).prop_map(|(product, quantity)| json!({ "product": product, "quantity": quantity }));
    let model = proptest::sample::select(vec!["Order", "Product", "Customer", "Tax"]);
    prop_oneof![
        ("[A-C]", 0..99_i64)
            .prop_map(|(code, price)| ("products/add", json!({ "code": code, "name": code, "price": price }))),
        (1..20_i64).prop_map(|percent| ("products/raise_prices", json!({ "percent": percent }))),
        (1..8_i64).prop_map(|id| ("products/discontinue", json!({ "id": id }))),
        (1..8_i64, proptest::sample::subsequence(vec![1, 2], 0..=2)).prop_map(move |(id, taxes)| update(
            "Product",
            id,
            json!({ "taxes": taxes })
        )),
        (1..5_i64, proptest::option::of("[a-zé' ]{1,8}")).prop_map(move |(id, city)| update(
            "Customer",
            id,
            json!({ "city": city })
        )),
        (1..7_i64, vec(line.clone(), 0..3)).prop_map(move |(id, lines)| update("Order", id, json!({ "lines": lines }))),
        (1..5_i64, vec(line, 0..3)).prop_map(|(customer, lines)| {
            ("records/create", json!({ "model": "Order", "values": { "customer": customer, "lines": lines } }))
        }),
        (model, 1..8_i64).prop_map(|(model, id)| ("records/delete", json!({ "model": model, "id": id }))),
    ]
    .prop_map(|(action, params)| json!({ "action": action, "params": params }))
}

/// Every value of every record but its version, which undo raises like any write.
fn state(workspace: &Workspace) -> Vec<Value> {
    fn without_versions(value: &mut Value) {
        match value {
            Value::Object(entries) => {
                entries.retain(|key, _| !["version", "$version", "updatedOn", "updatedBy"].contains(&key.as_str()));
                entries.values_mut().for_each(without_versions);
            }
            Value::Array(items) => items.iter_mut().for_each(without_versions),
            _ => {}
        }
    }
    let of_model = |model: &str| {
        let mut found = workspace.call("records/browse", json!({ "model": model, "limit": 1000, "order": ["id"] }));
        for record in found["records"].as_array_mut().expect("a list") {
            *record = workspace.call("records/open", json!({ "model": model, "id": record["id"] }));
        }
        without_versions(&mut found);
        found
    };
    ["Order", "OrderLine", "Product", "Customer", "Tax", "Invoice"].map(of_model).into()
}

fn history(workspace: &Workspace) -> usize {
    workspace.call("history/list", json!({}))["steps"].as_array().expect("a list").len()
}

fn run(workspace: &Workspace, steps: &[Value]) -> bool {
    let (workbench, caller) = (&workspace.workbench, Caller::default());
    match steps {
        [step] => workbench.execute(&caller, step["action"].as_str().expect("an id"), step["params"].clone()).is_ok(),
        _ => workbench.execute_batch(&caller, steps.into()).is_ok(),
    }
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_actions_undone_restore_every_value_and_redone_make_them_again(calls in vec(vec(step(), 1..3), 3..9)) {
        let workspace = Workspace::sample();
        let mut states = vec![state(&workspace)];
        for steps in &calls {
            run(&workspace, steps);
            if history(&workspace) == states.len() {
                states.push(state(&workspace));
            } else {
                prop_assert_eq!(Some(&state(&workspace)), states.last(), "a call with no undo step changed nothing");
            }
        }
        for earlier in states.iter().rev().skip(1) {
            workspace.call("history/undo", json!({}));
            prop_assert_eq!(&state(&workspace), earlier);
        }
        for later in states.iter().skip(1) {
            workspace.call("history/redo", json!({}));
            prop_assert_eq!(&state(&workspace), later);
        }
    }

    #[test]
    fn a_batch_that_fails_at_any_step_leaves_nothing(steps in vec(step(), 1..6)) {
        let workspace = Workspace::sample();
        let before = state(&workspace);
        let failures = [
            json!({ "action": "records/delete", "params": { "model": "Order", "id": 999 } }),
            json!({ "action": "products/add", "params": {} }),
        ];
        for at in 0..=steps.len() {
            let mut batch = steps.clone();
            batch.insert(at, failures[at % 2].clone());
            prop_assert!(!run(&workspace, &batch));
            prop_assert_eq!(&state(&workspace), &before);
        }
        prop_assert_eq!(history(&workspace), 0);
    }
}
