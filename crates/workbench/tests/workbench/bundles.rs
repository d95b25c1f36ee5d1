use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Workspace, summarise};

const TEA: &str = "---\r\ndescription: Brews. # kept\r\n---\r\n";

/// Writes a zip into the workspace, and gives the parameters that name it.
fn bundle(workspace: &Workspace, entries: &[(&str, &str)]) -> Value {
    let mut zip = ZipWriter::new(File::create(workspace.path("in.zip")).expect("a file"));
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::default()).expect("an entry");
        zip.write_all(text.as_bytes()).expect("its text");
    }
    zip.finish().expect("a zip");
    json!({ "file": "in.zip" })
}

fn exported(workspace: &Workspace) -> BTreeMap<String, String> {
    workspace.call("bundle/export", json!({ "file": "out.zip" }));
    let mut zip = ZipArchive::new(File::open(workspace.path("out.zip")).expect("a file")).expect("a zip");
    let indexes = 0..zip.len();
    let entry = |index| {
        let entry = zip.by_index(index).expect("an entry");
        let name = entry.name().expect("a name").into_owned();
        (name, io::read_to_string(entry).expect("text"))
    };
    indexes.map(entry).collect()
}

/// Each as "change file".
fn changes(plan: &Value) -> Vec<String> {
    let files = plan["files"].as_array().expect("a list").iter().filter(|file| file["change"] != "unchanged");
    files.map(|file| format!("{} {}", file["change"], file["file"]).replace('"', "")).collect()
}

#[test]
fn every_entry_survives_a_round_trip() {
    let entries = [
        ("agents/clerk.md", "---\nskills: [tea]\n---\n"),
        ("governance/policies/spend.yaml", "limit: 5"),
        ("providers/main.yaml", "key: secret"),
        ("skills/playbooks.yaml", "playbooks: []"),
        ("skills/tea/.hidden", "x"),
        ("skills/tea/SKILL.md", TEA),
        ("skills/tea/assets/cup.svg", "<svg/>"),
        ("skills/tea/views/Planted.xml", "<object-views"),
    ];
    let workspace = Workspace::new(&[]);
    let plan = workspace.call("bundle/import", bundle(&workspace, &entries));
    assert_eq!(plan["kept"], json!([entries[1].0, entries[2].0, entries[4].0, entries[7].0]));
    assert_eq!(workspace.call("skills/list", json!({}))["skills"][0]["description"], "Brews.");
    assert!(!workspace.path("skills/tea/views").exists());
    assert_eq!(workspace.read(".greenroom/.gitignore"), "*\n");
    assert_eq!(exported(&workspace), entries.map(|(name, text)| (name.to_owned(), text.to_owned())).into());
}

#[test]
fn an_import_does_what_its_preview_says_and_keeps_what_it_replaces() {
    let workspace = Workspace::new(&[
        ("skills/hot/tea/skill.md", "old"),
        ("skills/hot/tea/references/gone.md", "gone"),
        ("skills/hot/tea/tests.yaml", "[]"),
        ("skills/other/SKILL.md", TEA),
    ]);
    let params = bundle(&workspace, &[("skills/tea/SKILL.md", TEA), ("skills/tea/references/new.md", "new")]);
    let expected = [
        "replace skills/hot/tea/skill.md",
        "remove skills/hot/tea/references/gone.md",
        "create skills/hot/tea/references/new.md",
    ];
    let preview = workspace.call("bundle/preview", params.clone());
    assert_eq!(changes(&preview), expected);
    assert_eq!(
        (&preview["files"][0]["texts"][0], workspace.read("skills/hot/tea/skill.md")),
        (&json!("old"), "old".into())
    );

    let done = workspace.call("bundle/import", params.clone());
    assert_eq!(changes(&done), expected);
    let backup = done["backup"].as_str().unwrap();
    assert_eq!(workspace.read(&format!("{backup}/skills/hot/tea/skill.md")), "old");
    assert_eq!(workspace.read(&format!("{backup}/skills/hot/tea/references/gone.md")), "gone");
    let names = ["other/SKILL.md", "tea/SKILL.md", "tea/references/new.md"];
    assert_eq!(Vec::from_iter(exported(&workspace).into_keys()), names.map(|name| format!("skills/{name}")));
    assert_eq!(changes(&workspace.call("bundle/preview", params)), Vec::<String>::new());
}

#[test]
fn an_export_holds_no_tests_and_no_key_that_a_server_refuses_and_says_so() {
    let agent = "---\r\nname: Clerk # kept\r\nuseActions:\r\n  - records/read\r\nkind: workflow\r\nroles: []\r\n---\r\nuseActions: x";
    let workspace = Workspace::new(&[
        ("agents/clerk.md", agent),
        ("agents/flow.md", "---\n{description: Short, name: Flow}\n---\nGo."),
        ("ai/governance/policies/all.yaml", "name: All"),
        ("skills/tea/SKILL.md", "---\ndescription: Brews.\ndisable-model-invocation: true\nisEnabled: true\n---\n"),
        ("skills/tea/tests.yml", "[]"),
    ]);
    let expected = [
        ("agents/clerk.md", "---\r\nname: Clerk # kept\r\nroles: []\r\n---\r\nuseActions: x"),
        ("agents/flow.md", "---\nname: Flow\n---\nGo."),
        ("governance/policies/all.yaml", "name: All"),
        ("skills/tea/SKILL.md", "---\ndescription: Brews.\nisEnabled: false\n---\n"),
    ];
    assert_eq!(exported(&workspace), expected.map(|(name, text)| (name.to_owned(), text.to_owned())).into());
    let left_out = workspace.call("bundle/export", json!({ "file": "out.zip" }))["left_out"].to_string();
    assert!(
        left_out.contains("tests.yml") && left_out.contains("`useActions`, `kind` of agents/clerk.md"),
        "{left_out}"
    );
    assert_eq!(changes(&workspace.call("bundle/preview", json!({ "file": "out.zip" }))), [""; 0]);
}

#[test]
fn a_mismatch_is_only_reported() {
    let workspace = Workspace::sample();
    let file = "skills/orders/procedures.yaml";
    let outdated = workspace.read(file).replace("shipBtn", "sendBtn");
    let params = bundle(&workspace, &[(file, &outdated)]);
    for action in ["bundle/preview", "bundle/import"] {
        let problems = summarise(&workspace.call(action, params.clone()));
        assert!(problems.iter().any(|problem| problem.starts_with("error") && problem.contains(file)), "{problems:?}");
    }
    assert_eq!(workspace.read(file), outdated);
}

#[test]
fn a_bundle_reads_the_same_however_it_was_compressed() {
    for name in [
        "ai/skills/tea/SKILL.md",
        "export (1)/ai/skills/tea/SKILL.md",
        "./skills/tea/skill.md",
        "skills\\tea\\SKILL.md",
    ] {
        let workspace = Workspace::new(&[]);
        let plan = workspace.call("bundle/preview", bundle(&workspace, &[(name, TEA), ("__MACOSX/skills/._tea", "")]));
        assert_eq!(
            (changes(&plan), &plan["kept"]),
            (vec!["create skills/tea/SKILL.md".to_owned()], &json!([])),
            "{name}"
        );
    }
}

#[test]
fn a_bad_entry_refuses_the_whole_bundle() {
    let workspace = Workspace::new(&[]);
    let huge = " ".repeat(16 * 1024 * 1024 + 1);
    for (name, text, code) in [
        ("../beside.md", "", "outside_workspace"),
        ("skills/../users.yaml", "", "outside_workspace"),
        ("skills\\..\\..\\beside.md", "", "outside_workspace"),
        ("/skills/rooted.md", "", "outside_workspace"),
        ("C:/skills/rooted.md", "", "outside_workspace"),
        ("skills/TEA/skill.md", "", "invalid_bundle"),
        ("skills/tea", "", "invalid_bundle"),
        ("skills/tea/assets/huge", &huge, "bundle_too_large"),
    ] {
        let params = bundle(&workspace, &[("skills/tea/SKILL.md", TEA), (name, text)]);
        assert_eq!(workspace.refusal("bundle/import", params).code, code, "{name}");
        assert!(!workspace.path("skills").exists(), "{name}");
    }
}

#[test]
fn a_bundle_past_a_limit_is_refused() {
    let workspace = Workspace::new(&[]);
    for (entries, size, reason) in [(5, 15 * 1024 * 1024, "64 MB"), (10_001, 0, "10000 entries")] {
        let (names, text) = (Vec::from_iter((0..entries).map(|index| format!("tools/{index}"))), " ".repeat(size));
        let params = bundle(&workspace, &Vec::from_iter(names.iter().map(|name| (name.as_str(), text.as_str()))));
        let refusal = workspace.refusal("bundle/preview", params);
        assert!(refusal.code == "bundle_too_large" && refusal.message.contains(reason), "{refusal}");
    }
}

#[test]
fn what_is_no_bundle_is_refused() {
    let workspace = Workspace::new(&[("text.zip", "hello"), ("skills/tea/SKILL.md", TEA), ("views/A.xml", "<a/>")]);
    for params in
        [json!({ "file": "text.zip" }), json!({ "file": "absent.zip" }), bundle(&workspace, &[("a/b.txt", "")])]
    {
        assert_eq!(workspace.refusal("bundle/preview", params).code, "invalid_bundle");
    }
    assert_eq!(workspace.refusal("bundle/export", json!({ "file": "views/A.xml" })).code, "invalid_name");
}

#[cfg(unix)]
#[test]
fn no_link_carries_a_file_in_or_out() {
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", TEA), ("views/A.xml", "<a/>"), (".greenroom/x", "")]);
    let outside = tempfile::tempdir().unwrap();
    fs::write(outside.path().join("private.md"), "private").unwrap();
    let link = |target: &std::path::Path, name| std::os::unix::fs::symlink(target, workspace.path(name)).unwrap();
    link(outside.path(), "skills/tea/assets");
    workspace.call("workspace/reload", json!({}));
    let export = workspace.call("bundle/export", json!({ "file": "out.zip" }));
    assert_eq!(export["entries"], json!(["skills/tea/SKILL.md"]));
    assert!(export["left_out"][0].as_str().unwrap().starts_with("skills/tea/assets/private.md"));

    link(&workspace.path("views/A.xml"), "skills/tea/note.md");
    link(outside.path(), ".greenroom/bundle");
    for (name, code) in [
        ("skills/tea/assets/private.md", "outside_workspace"),
        ("skills/tea/note.md", "read_only"),
        ("tools/a", "outside_workspace"),
    ] {
        assert_eq!(workspace.refusal("bundle/import", bundle(&workspace, &[(name, "new")])).code, code, "{name}");
    }
}

#[test]
fn the_defaults_come_back_in_the_sample_alone_and_never_as_xml() {
    let workspace = Workspace::sample_with(&[("skills/mine/SKILL.md", TEA)]);
    let (users, view) = (workspace.read("users.yaml"), "application/trade/src/main/resources/views/Menu.xml");
    fs::remove_file(workspace.path("skills/orders/SKILL.md")).unwrap();
    workspace.write("users.yaml", "users: {}");
    workspace.write(view, "<object-views/>");
    let done = workspace.call("defaults/reload", json!({}));
    assert_eq!(changes(&done), ["replace users.yaml", "create skills/orders/SKILL.md"]);
    assert!(done["left_out"][0].as_str().unwrap().starts_with(view));
    assert_eq!(
        ["users.yaml", view, "skills/mine/SKILL.md"].map(|file| workspace.read(file)),
        [&users, "<object-views/>", TEA]
    );
    assert_eq!(Workspace::new(&[]).refusal("defaults/reload", json!({})).code, "not_the_sample");
}
