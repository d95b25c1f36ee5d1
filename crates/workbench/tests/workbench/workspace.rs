use std::fs;

use serde_json::json;

use crate::support::{Workspace, summarise};

const SKILL: &str = "---\ndescription: Brews.\n---\n";

#[test]
fn an_empty_folder_is_a_workspace_with_one_user() {
    let workspace = Workspace::new(&[]);
    let status = workspace.call("workspace/status", json!({}));
    assert_eq!(json!([status["errors"], status["warnings"], status["users"][0]["login"]]), json!([0, 0, "admin"]));
    assert!(!workspace.path(".greenroom").exists());
}

#[test]
fn every_fault_of_the_settings_is_placed_and_the_rest_still_loads() {
    let settings =
        "format: 2\napplication: [nowhere]\nskills: kept\ntimezone: Europe/Pariss\nagent: x\nmodules: [ghost]\n";
    let workspace =
        Workspace::new(&[("greenroom.yaml", settings), ("kept/tea/SKILL.md", SKILL), ("skills/x/SKILL.md", SKILL)]);
    let expected = [
        "error unknown_format greenroom.yaml:1:9",
        "error missing_folder greenroom.yaml:2:15",
        "error unknown_timezone greenroom.yaml:4:11",
        "error unknown_key greenroom.yaml:5:1",
        "error missing_folder greenroom.yaml:5:8",
        "warning unknown_module greenroom.yaml:6:11",
    ];
    assert_eq!(workspace.problems(), expected);
    let skills = workspace.call("skills/list", json!({}));
    assert_eq!(json!([skills["skills"][0]["folder"], skills["skills"][1]]), json!(["kept/tea", null]));
}

#[test]
fn a_broken_file_costs_only_what_it_defines() {
    let workspace = Workspace::sample_with(&[("skills/invoices/procedures.yaml", "a: [")]);
    fs::write(workspace.path("skills/customers/SKILL.md"), b"caf\xe9").unwrap();
    workspace.write("application/trade/src/main/resources/views/Broken.xml", "<object-views><form>");
    let problems = workspace.problems().join("\n");
    for place in ["not_utf8 skills/customers/SKILL.md:1:4", "skills/invoices/procedures.yaml:1", "Broken.xml:1"] {
        assert!(problems.contains(place), "{place} is not in {problems}");
    }
    assert!(!problems.contains("error") || !problems.contains("skills/orders/procedures"), "{problems}");
}

#[test]
fn a_file_that_others_depend_on_gives_one_error_when_it_does_not_read() {
    for file in ["users.yaml", "station.yaml"] {
        let problems = Workspace::sample_with(&[(file, "a:\n\tb: 1\n")]).problems();
        assert!(problems.len() == 1 && problems[0].contains(file), "{problems:#?}");
    }
}

#[test]
fn a_draft_is_checked_against_the_application_and_changes_nothing() {
    let workspace = Workspace::sample();
    let before = workspace.problems();
    let file = "skills/orders/procedures.yaml";
    let text = workspace.read(file).replace("click: confirmBtn", "click: confirmBtnn");
    let check = workspace.call("workspace/check_draft", json!({"file": file, "text": text}));
    let error = check["diagnostics"].as_array().unwrap().iter().find(|d| d["severity"] == "error").unwrap();
    assert_eq!(error["help"], "did you mean `confirmBtn`?");
    assert_eq!(workspace.problems(), before);
}

#[test]
fn a_draft_of_any_kind_need_not_exist_yet() {
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", SKILL)]);
    for file in [
        "greenroom.yaml",
        "users.yaml",
        "stand-ins.yaml",
        "data/new.yaml",
        "agents/new.md",
        "skills/new/SKILL.md",
        "skills/tea/procedures.yaml",
        "skills/tea/ui.json",
    ] {
        let text = if file.ends_with(".md") { "---\na: [\n---\n" } else { "{ a: [" };
        let found = summarise(&workspace.call("workspace/check_draft", json!({"file": file, "text": text})));
        assert!(
            found.first().is_some_and(|first| first.starts_with("error") && first.contains(file)),
            "{file}: {found:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_reported() {
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", SKILL)]);
    std::os::unix::fs::symlink(workspace.path("skills"), workspace.path("skills/tea/again")).unwrap();
    workspace.call("workspace/reload", json!({}));
    assert!(workspace.problems().contains(&"warning link_loop skills/tea/again:1:1".to_owned()));
}

#[test]
fn starting_records_keep_every_digit_and_their_words() {
    let model = r#"<domain-models><module name="shop" package="shop.db"/><entity name="Tea">
        <string name="name"/><decimal name="price" precision="30" scale="10"/></entity></domain-models>"#;
    let data = "Tea: [{ id: 9007199254740993, name: no, price: 12345678901234567.0123456789 }]";
    let workspace = Workspace::new(&[("domains/Tea.xml", model), ("data/teas.yaml", data)]);
    let tea = workspace.call("records/read", json!({ "model": "Tea", "id": 9_007_199_254_740_993_i64 }));
    assert_eq!(json!([tea["name"], tea["price"]]), json!(["no", "12345678901234567.0123456789"]));
}
