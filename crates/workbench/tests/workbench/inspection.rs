mod java;

use serde_json::{Value, json};

use crate::support::{Workspace, user};

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().expect("a list").iter().find(|entry| entry["name"] == name).expect(name)
}

fn limits(procedure: &Value) -> Vec<String> {
    let limit = |limit: &Value| format!("{} {}", limit["target"], limit["attribute"]).replace('"', "");
    procedure["limits"].as_array().expect("a list").iter().map(limit).collect()
}

#[test]
fn only_an_administrator_inspects() {
    let workspace = Workspace::sample();
    let calls = [
        ("inspect/process", json!({"model": "Order"})),
        ("inspect/model", json!({"model": "Order"})),
        ("inspect/skill", json!({"skill": "orders"})),
    ];
    for (id, params) in calls {
        workspace.call(id, params.clone());
        let refusal = workspace.call_as(&user("nora"), id, params).unwrap_err();
        assert!(refusal.code == "denied" && refusal.message.contains("for administrators"), "{refusal:?}");
    }
}

#[test]
fn a_model_and_a_skill_give_both_reports_and_neither_is_refused() {
    let workspace = Workspace::sample();
    let both = workspace.call("inspect/process", json!({"model": "Order", "skill": "orders"}));
    let text = both["text"].as_str().unwrap();
    assert!(text.starts_with("# Order (") && text.contains("\n# Skill orders"), "{text}");
    assert_eq!(workspace.refusal("inspect/process", json!({})).code, "invalid_parameters");
}

#[test]
fn an_unknown_name_gets_the_closest() {
    let workspace = Workspace::sample();
    let refusal = |id, params| workspace.refusal(id, params).message;
    assert!(refusal("inspect/model", json!({"model": "Ordre"})).contains("did you mean `Order`"));
    assert!(refusal("inspect/model", json!({"model": "Order", "form": "x"})).contains("it has order-form"));
    assert!(refusal("inspect/action_view", json!({"action": "trade.order"})).contains("did you mean `trade.orders`"));
}

#[test]
fn a_procedure_has_only_the_limits_that_it_touches_under_the_forms_names() {
    let workspace = Workspace::sample();
    let procedures = workspace.call("inspect/procedures", json!({"model": "Order"}));
    let shipping = limits(named(&procedures, "ship_order"));
    assert!(shipping.contains(&"shipBtn showIf".to_owned()), "{shipping:?}");
    assert!(!shipping.iter().any(|limit| limit.starts_with("confirmBtn")), "{shipping:?}");

    let form = &workspace.call("inspect/action_view", json!({"action": "trade.orders"}))["form"];
    let adding = limits(named(&procedures, "add_product"));
    assert!(adding.iter().any(|limit| limit.starts_with("lines.product ")), "{adding:?}");
    assert!(adding.iter().all(|limit| limits(form).contains(limit)), "{adding:?}");
}

#[test]
fn an_after_save_stand_in_is_a_watcher_of_its_model_alone() {
    let workspace = Workspace::sample_with(&[("stand-ins.yaml", "after_save:\n  Invoice: skip\n")]);
    let stand_ins = |model| {
        let overview = workspace.call("inspect/overview", json!({ "model": model }));
        overview["watchers"].as_array().unwrap().iter().filter(|watcher| watcher["kind"] == "stand_in").count()
    };
    assert_eq!((stand_ins("Invoice"), stand_ins("Customer")), (1, 0));
}

#[test]
fn a_file_that_does_not_read_is_the_skills_own_problem() {
    let workspace = Workspace::sample_with(&[("skills/orders/procedures.yaml", "confirm: [\n")]);
    let report = workspace.call("inspect/skill", json!({"skill": "orders"}));
    assert_eq!(report["procedures"], json!([]));
    assert_eq!(report["problems"][0]["file"], "skills/orders/procedures.yaml");
}

#[test]
fn the_xml_of_a_built_in_model_and_of_its_generated_form_can_be_read() {
    let workspace = Workspace::new(&[]);
    let digest = workspace.call("inspect/model", json!({"model": "Role"}));
    for (source, tag) in [(&digest["sources"][0], "<entity"), (&digest["forms"][0]["source"], "<form")] {
        let file = workspace.call("files/read", json!({"file": source["file"]}));
        let line = file["text"].as_str().unwrap().lines().nth(source["line"].as_u64().unwrap() as usize - 1);
        assert!(line.unwrap().contains(tag), "{source}");
    }
}

/// `GREENROOM_CORPUS` names an application's folder, or else the sample is used.
#[test]
fn every_model_inspects() {
    let workspace = match std::env::var("GREENROOM_CORPUS") {
        Ok(folder) => Workspace::new(&[("greenroom.yaml", &format!("application: [{}]", json!(folder)))]),
        Err(_) => Workspace::sample(),
    };
    for model in workspace.call("inspect/models", json!({})).as_array().unwrap() {
        let digest = workspace.call("inspect/process", json!({"model": model["model"]}));
        assert!(digest["text"].as_str().unwrap().contains("\n## Form "), "{model}");
    }
}
