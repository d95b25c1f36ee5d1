//! Edits of files that meet each other, or fail halfway.

use std::{fs, thread};

use greenroom_workbench::Caller;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{NOW, Workspace};

/// Each call through a workbench of its own, opened before any of them begins. Gives the error codes, sorted.
fn together(workspace: &Workspace, calls: Vec<(&str, Value)>) -> Vec<String> {
    let calls: Vec<_> = calls.into_iter().map(|call| (workspace.reopened(NOW), call)).collect();
    let mut codes: Vec<String> = thread::scope(|scope| {
        let threads: Vec<_> = calls
            .iter()
            .map(|(workbench, (id, params))| scope.spawn(|| workbench.execute(&Caller::default(), id, params.clone())))
            .collect();
        threads.into_iter().filter_map(|thread| thread.join().expect("no panic").err()).map(|it| it.code).collect()
    });
    codes.sort();
    codes
}

#[test]
fn edits_of_one_file_at_one_time_are_all_kept() {
    let workspace = Workspace::sample();
    workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 1, "approve": true }));
    let accepted = ["orders/confirm_order", "orders/ship_order", "orders/cancel_order"];
    let mut calls = Vec::new();
    for (n, procedure) in accepted.iter().enumerate() {
        calls.push(("tests/save", json!({ "from": { "run": 1 }, "name": format!("mine {n}") })));
        calls.push(("stand_ins/write", json!({ "section": "java", "key": format!("a.Mine:m{n}"), "script": "1" })));
        calls.push(("review/accept", json!({ "procedures": [procedure] })));
    }

    assert_eq!(together(&workspace, calls), [""; 0]);

    assert_eq!(workspace.read("skills/orders/tests.yaml").matches("name: mine").count(), 3);
    assert_eq!(workspace.read("stand-ins.yaml").matches("a.Mine:m").count(), 3);
    assert!(accepted.iter().all(|procedure| workspace.read("review.lock.yaml").contains(procedure)));
}

#[test]
fn of_edits_that_exclude_each_other_one_counts() {
    let workspace = Workspace::sample_with(&[("notes.md", "first")]);
    let save = |text: &str| ("files/save", json!({ "file": "notes.md", "text": text, "base": "first" }));
    let create = |text: &str| ("skills/create", json!({ "name": "twin", "description": text }));
    let rename = |to: &str| ("skills/rename", json!({ "name": "orders", "to": to }));

    let codes = together(&workspace, vec![save("a"), save("b"), create("A"), create("B"), rename("a"), rename("b")]);

    assert_eq!(codes, ["conflict", "duplicate_name", "unknown_skill"]);
}

#[test]
fn an_edit_follows_a_skill_that_another_process_has_renamed() {
    let workspace = Workspace::sample();
    workspace
        .reopened(NOW)
        .execute(&Caller::default(), "skills/rename", json!({ "name": "orders", "to": "sales" }))
        .unwrap();

    let trial = json!({ "invocation": { "procedure": "confirm_order", "id": 1 }, "answers": [] });
    let saved = workspace.call("tests/save", json!({ "from": { "trial": trial } }));

    assert_eq!(saved["location"]["file"], "skills/sales/tests.yaml");
    assert!(!workspace.path("skills/orders").exists());
}

fn make_read_only(workspace: &Workspace, file: &str) {
    let mut permissions = fs::metadata(workspace.path(file)).expect("the file is there").permissions();
    permissions.set_readonly(true);
    fs::set_permissions(workspace.path(file), permissions).expect("its permissions change");
}

#[test]
fn a_rename_that_fails_changes_nothing_and_says_why() {
    let read_only: fn(&Workspace) = |workspace| make_read_only(workspace, "agents/order-desk.md");
    let unparsed: fn(&Workspace) = |workspace| workspace.replace("agents/order-desk.md", "---\n", "---\n[\n");
    for spoil in [read_only, unparsed] {
        let workspace = Workspace::sample();
        let before = workspace.read("skills/orders/SKILL.md");
        spoil(&workspace);

        let error = workspace.refusal("skills/rename", json!({ "name": "orders", "to": "sales" }));

        assert!(error.message.contains("agents/order-desk.md"), "{error}");
        assert_eq!(workspace.read("skills/orders/SKILL.md"), before);
        assert!(!workspace.path("skills/sales").exists());
    }
}

#[test]
fn a_renamed_skill_keeps_its_review() {
    let workspace = Workspace::sample();
    workspace.call("review/accept", json!({}));

    workspace.call("skills/rename", json!({ "name": "orders", "to": "sales" }));

    let review = workspace.call("review/read", json!({}));
    assert!(review["procedures"].as_array().unwrap().iter().all(|it| it["state"] == "unchanged"), "{review}");
    assert!(workspace.read("review.lock.yaml").contains("sales/confirm_order"));
}

#[test]
fn a_skill_is_saved_whole_or_not_at_all() {
    let workspace = Workspace::sample_with(&[("skills/customers/references/z.md", "Old.")]);
    make_read_only(&workspace, "skills/customers/references/z.md");
    let before = workspace.read("skills/customers/SKILL.md");

    let skill = json!({ "code": "customers", "instructions": "New.", "references": { "a": "A.", "z": "Z." } });
    let error = workspace.refusal("assistant/save_skill", skill);

    assert!(error.message.contains("z.md") && error.message.ends_with("No file was changed"), "{error}");
    assert_eq!(workspace.read("skills/customers/SKILL.md"), before);
    assert!(!workspace.path("skills/customers/references/a.md").exists());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_written_so_that_it_reads_back(
        text in "(quoted0?|<<|null|~|0x1F|1_0|1e3|\\.5|[-a1 :#'\"\\\\\t\r\n\u{0}\u{7f}\u{85}\u{a0}\u{2028}\u{2029}\u{feff}\u{ffff}]){1,6}",
    ) {
        prop_assume!(!text.trim().is_empty());
        let workspace = Workspace::new(&[]);

        workspace.call("skills/create", json!({ "name": "odd", "description": text }));

        prop_assert_eq!(&workspace.call("skills/list", json!({}))["skills"][0]["description"], text.trim());
    }
}
