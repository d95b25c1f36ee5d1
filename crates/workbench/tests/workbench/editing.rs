mod concurrent;
mod merging;

use std::fs;

use serde_json::{Value, json};

use crate::support::Workspace;

const SKILL: &str = "skills/notes/SKILL.md";
const INSTRUCTIONS: &str = "---\nname: notes # as the folder\ndescription: Keeps notes.\n---\nBe brief.\n";

fn notes() -> Workspace {
    Workspace::new(&[(SKILL, INSTRUCTIONS), ("agents/clerk.md", "---\nskills: [other, notes] # both\n---\nnotes\n")])
}

/// The parameters that save the file with `old` changed to `new`.
fn edit(workspace: &Workspace, file: &str, old: &str, new: &str) -> Value {
    let base = workspace.call("files/read", json!({ "file": file }))["text"].as_str().expect("a text").to_owned();
    assert!(base.contains(old), "{file} has no {old}");
    json!({ "file": file, "text": base.replacen(old, new, 1), "base": base, "id": "" })
}

#[test]
fn a_save_keeps_the_byte_order_mark_and_each_line_ending() {
    let workspace = Workspace::new(&[("data/a.yaml", "\u{feff}# one\r\n# two\n# three\r\n# four")]);
    assert_eq!(workspace.call("files/read", json!({ "file": "data/a.yaml" }))["text"], "# one\n# two\n# three\n# four");
    workspace.call("files/save", edit(&workspace, "data/a.yaml", "three", "3\n# 3.5"));
    assert_eq!(workspace.read("data/a.yaml"), "\u{feff}# one\r\n# two\n# 3\r\n# 3.5\r\n# four");
}

#[test]
fn a_save_never_overwrites_an_outside_change() {
    let workspace = notes();
    let mine = edit(&workspace, SKILL, "brief", "kind");
    workspace.write(SKILL, "theirs");
    assert_eq!(workspace.refusal("files/save", mine).code, "conflict");
    assert_eq!(workspace.read(SKILL), "theirs");
}

#[test]
fn procedures_that_do_not_match_their_form_are_not_saved() {
    let workspace = Workspace::sample();
    let file = "skills/orders/procedures.yaml";
    let (saved, draft) = (workspace.read(file), edit(&workspace, file, "shipBtn", "shpBtn"));
    workspace.call("drafts/keep", draft.clone());
    let refusal = workspace.refusal("files/save", draft.clone());
    assert_eq!(refusal.code, "mismatch");
    assert!(refusal.message.contains("shpBtn"), "{refusal}");
    assert_eq!(workspace.read(file), saved);
    assert_eq!(workspace.call("drafts/list", json!({}))["drafts"], json!([draft]));
}

#[test]
fn a_draft_is_kept_until_it_is_saved_or_discarded() {
    let workspace = notes();
    let drafts = || workspace.call("drafts/list", json!({}))["drafts"].clone();
    let draft = edit(&workspace, SKILL, "brief", "kind");
    for (end, params) in [("drafts/discard", json!({ "file": SKILL })), ("files/save", draft.clone())] {
        workspace.call("drafts/keep", draft.clone());
        assert_eq!(drafts(), json!([draft]));
        assert_eq!(workspace.read(SKILL), INSTRUCTIONS);
        workspace.call(end, params);
        assert_eq!(drafts(), json!([]));
    }
}

#[test]
fn files_outside_the_workspace_are_neither_read_nor_written() {
    let workspace = notes();
    let outside = tempfile::tempdir().unwrap();
    let private = outside.path().join("private.yaml");
    fs::write(&private, "private").unwrap();
    let mut names = vec!["../beside.yaml", "skills/../../beside.yaml", ".git/config.yaml", private.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(), workspace.path("skills/link")).unwrap();
        names.extend(["skills/link/private.yaml", "skills/link/new/file.yaml"]);
    }
    for file in names {
        assert_eq!(workspace.refusal("files/read", json!({ "file": file })).code, "outside_workspace", "{file}");
        let save = json!({ "file": file, "text": "", "base": "private" });
        assert_eq!(workspace.refusal("files/save", save).code, "outside_workspace", "{file}");
    }
    assert_eq!(workspace.call("files/search", json!({ "text": "private" }))["matches"], json!([]));
}

#[test]
fn the_application_is_read_but_never_written() {
    let workspace = Workspace::sample();
    let view = "application/trade/src/main/resources/views/Order.xml";
    assert_eq!(workspace.call("files/read", json!({ "file": view }))["editable"], false);
    assert_eq!(workspace.refusal("files/save", edit(&workspace, view, "confirmBtn", "x")).code, "read_only");
}

#[test]
fn search_finds_plain_text_in_any_case() {
    let found = notes().call("files/search", json!({ "text": "KEEPS NOTES." }));
    let at = json!({ "file": SKILL, "line": 3, "column": 14, "end_line": 3, "end_column": 26 });
    assert_eq!(
        found["matches"],
        json!([{ "at": at, "before": "description: ", "found": "Keeps notes.", "after": "" }])
    );
    assert_eq!(notes().call("files/search", json!({ "text": "k.*s" }))["matches"], json!([]));
}

#[test]
fn a_new_skill_loads_whatever_its_description_holds() {
    let workspace = Workspace::new(&[]);
    workspace.call("skills/create", json!({ "name": "returns", "description": "Use it: for #returns" }));
    assert_eq!(workspace.call("skills/list", json!({}))["skills"][0]["description"], "Use it: for #returns");
    assert_eq!(workspace.problems(), Vec::<String>::new());
    for (name, code) in
        [("returns", "duplicate_name"), ("../up", "invalid_name"), ("Big", "invalid_name"), ("", "invalid_name")]
    {
        assert_eq!(workspace.refusal("skills/create", json!({ "name": name, "description": "x" })).code, code);
    }
}

#[test]
fn a_renamed_skill_keeps_its_comments_and_its_agents() {
    let workspace = notes();
    workspace.call("skills/rename", json!({ "name": "notes", "to": "memos" }));
    assert_eq!(workspace.read("skills/memos/SKILL.md"), INSTRUCTIONS.replace("name: notes", "name: memos"));
    assert_eq!(workspace.read("agents/clerk.md"), "---\nskills: [other, memos] # both\n---\nnotes\n");
    assert!(!workspace.path("skills/notes").exists());
}

#[test]
fn a_skill_is_disabled_and_enabled_in_its_front_matter() {
    let workspace = notes();
    for enabled in [false, true] {
        workspace.call("skills/enable", json!({ "name": "notes", "enabled": enabled }));
        assert_eq!(workspace.read(SKILL), INSTRUCTIONS.replace("notes.\n", &format!("notes.\nisEnabled: {enabled}\n")));
        assert_eq!(workspace.call("skills/list", json!({}))["skills"][0]["enabled"], enabled);
    }
}

#[test]
fn a_deleted_skill_is_set_aside_but_not_with_unsaved_edits() {
    let workspace = notes();
    workspace.call("drafts/keep", edit(&workspace, SKILL, "brief", "kind"));
    assert_eq!(workspace.refusal("skills/delete", json!({ "name": "notes" })).code, "unsaved");
    workspace.call("drafts/discard", json!({ "file": SKILL }));
    let folder = workspace.call("skills/delete", json!({ "name": "notes" }))["folder"].as_str().unwrap().to_owned();
    assert_eq!(workspace.read(&format!("{folder}/SKILL.md")), INSTRUCTIONS);
    assert_eq!(workspace.call("skills/list", json!({}))["skills"], json!([]));
}

#[test]
fn two_windows_keep_a_draft_each_and_the_second_save_is_a_conflict() {
    let workspace = notes();
    let [first, second] = ["kind", "firm"].map(|word| {
        let mut draft = edit(&workspace, SKILL, "brief", word);
        draft["id"] = word.into();
        workspace.call("drafts/keep", draft.clone());
        draft
    });
    workspace.call("files/save", first);
    assert_eq!(workspace.refusal("files/save", second.clone()).code, "conflict");
    assert_eq!(workspace.call("drafts/list", json!({}))["drafts"], json!([second]));
}

#[cfg(unix)]
#[test]
fn no_planted_link_makes_a_write_leave_the_workspace() {
    let stand_in = ("stand_ins/write", json!({ "section": "actions", "key": "any", "script": "skip" }));
    let record = ("records/create", json!({ "model": "Role", "values": { "name": "tasters" } }));
    for (link, (action, params)) in [
        ("stand-ins.yaml", stand_in),
        (".greenroom/store.sqlite", record.clone()),
        (".greenroom/store.sqlite.submit-lock", record),
        (".greenroom/.gitignore", ("drafts/keep", json!({ "file": SKILL, "text": "", "base": "" }))),
    ] {
        let workspace = Workspace::new(&[(".greenroom/x", "")]);
        let outside = tempfile::Builder::new().suffix(".yaml").tempfile().unwrap();
        std::os::unix::fs::symlink(outside.path(), workspace.path(link)).unwrap();
        assert_eq!(workspace.refusal(action, params).code, "outside_workspace", "{link}");
        assert_eq!(fs::read(outside.path()).unwrap(), b"", "{link}");
    }
}

#[test]
fn a_stand_in_is_written_into_the_file_that_is_read_whatever_its_spelling() {
    let workspace = Workspace::new(&[("stand-ins.yml", "actions:\n  first: skip\n")]);
    workspace.call("stand_ins/write", json!({ "section": "actions", "key": "second", "script": "skip" }));
    assert_eq!(workspace.read("stand-ins.yml"), "actions:\n  first: skip\n\n  second: skip\n");
    assert!(!workspace.path("stand-ins.yaml").exists());
}
