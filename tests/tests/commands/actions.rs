use serde_json::{Value, json};

use crate::support::Greenroom;

const STEPS: &str = r#"[
  {"action": "products/add", "params": {"code": "NEW", "name": "New blend"}, "as": "blend"},
  {"action": "products/discontinue", "params": {"id": "${blend.id}"}}
]"#;

fn products(greenroom: &Greenroom) -> Value {
    greenroom.json(&["do", "records/search", r#"{"model": "Product"}"#])["result"]["total"].clone()
}

#[test]
fn the_actions_are_listed_with_their_parameters() {
    let greenroom = Greenroom::sample();
    let listed = greenroom.run(&["actions"]).stdout;
    assert!(
        listed.lines().any(|line| line.starts_with("products/add") && line.ends_with("code name [price] [tax]")),
        "{listed}"
    );
    assert_eq!(greenroom.json(&["actions", "--agent", "order-desk"]), json!([]));
    assert!(!greenroom.path(".greenroom").exists());
}

#[test]
fn a_batch_is_one_undo_step() {
    let greenroom = Greenroom::sample();
    greenroom.write("steps.json", STEPS);
    assert_eq!(greenroom.json(&["batch", "steps.json"])["results"][0]["code"], "NEW");
    greenroom.json(&["undo"]);
    assert_eq!(products(&greenroom), 6);
}

#[test]
fn an_agents_changes_wait_on_a_card() {
    let greenroom = Greenroom::sample();
    let as_buyer = |args: &[&str]| greenroom.json(&[args, &["--agent", "buyer", "--as", "iris"]].concat());
    greenroom.write("steps.json", STEPS);

    assert_eq!(as_buyer(&["do", "products/price_list"])["result"][0]["code"], "DECAF-1K");
    assert_eq!(as_buyer(&["do", "products/raise_prices", r#"{"percent": 5}"#])["status"], "suspended");
    let card = as_buyer(&["batch", "steps.json", "--summary", "Try a blend."])["card"]["id"].to_string();
    assert!(greenroom.run(&["inbox"]).stdout.contains("id: → blend.id"));
    assert_eq!(products(&greenroom), 6);

    assert_eq!(greenroom.json(&["answer", &card, "accept", "--as", "iris"])["status"], "done");
    assert_eq!(products(&greenroom), 7);
}
