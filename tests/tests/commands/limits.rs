//! Files past a maximum, disk errors, and a stranger's workspace: each in a process with little time and memory.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Greenroom;

/// Ten seconds of processor time and 500 MB; the wall clock only ends a process that waits for ever.
const CAPPED: &str = "ulimit -t 10; ulimit -d 500000; exec timeout 120";
const SKILL: &str = "skills/tea/SKILL.md";
const INSTRUCTIONS: &str = "---\ndescription: Brews.\n---\n";

/// Runs with `--json`, after a start of a shell command.
fn under(shell: &str, greenroom: &Greenroom, args: &[&str]) -> Value {
    let inner = greenroom.command(&[&["--json"], args].concat());
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell} \"$0\" \"$@\"")]).arg(inner.get_program()).args(inner.get_args());
    let output = command.current_dir(greenroom.path("")).env("RAYON_NUM_THREADS", "2").output().expect("a shell");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{args:?} gave no JSON: {output:?}"))
}

fn with_tea() -> Greenroom {
    let greenroom = Greenroom::empty();
    greenroom.write(SKILL, INSTRUCTIONS);
    greenroom
}

#[track_caller]
fn assert_reported(greenroom: &Greenroom, file: &str, words: &str) {
    let check = under(CAPPED, greenroom, &["check"]);
    let says_it = |found: &Value| {
        let has = |key: &str, part: &str| found[key].as_str().is_some_and(|text| text.contains(part));
        has("file", file) && has("message", words) && found["help"].is_string()
    };
    assert!(check["diagnostics"].as_array().expect("a list").iter().any(says_it), "{file}, {words}: {check:#}");
    assert_eq!(under(CAPPED, greenroom, &["do", "skills/list"])["result"]["skills"][0]["name"], "tea");
}

#[test]
fn a_huge_file_is_refused_unread() {
    for file in ["skills/tea/procedures.yaml", "skills/tea/ui.json", "data/all.yaml", "views/All.xml", "users.yaml"] {
        let greenroom = with_tea();
        greenroom.write(file, "");
        File::options().write(true).open(greenroom.path(file)).unwrap().set_len(4 << 30).unwrap();
        assert_reported(&greenroom, file, "larger than 16 MB");
        assert!(greenroom.run(&["check"]).stdout.contains("larger than 16 MB"));
    }
}

#[test]
fn yaml_past_a_limit_is_refused_by_that_limit() {
    let level = |level: usize| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    let many_values = format!("a0: &a0 [x, x]\n{}", (1..12).map(level).collect::<String>());
    let much_text = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a,".repeat(100_000));
    for (text, words) in [
        (many_values, "200000 values through aliases"),
        (much_text, "32 MB of text"),
        ("- ".repeat(1_000_000), "32 levels deep"),
        ("[".repeat(1_000_000), "32 levels deep"),
    ] {
        let greenroom = with_tea();
        greenroom.write("skills/tea/procedures.yaml", &text);
        assert_reported(&greenroom, "procedures.yaml", words);
    }
}

#[test]
fn xml_past_a_limit_is_refused_by_that_limit() {
    let entity = |level: usize| format!("<!ENTITY e{level} \"{}\">", format!("&e{};", level - 1).repeat(9));
    let entities: String = (1..12).map(entity).collect();
    for (text, words) in [
        (format!("<!DOCTYPE a [<!ENTITY e0 \"x\">{entities}]><object-views>&e11;</object-views>"), "DTD"),
        (format!("{}{}", "<panel>".repeat(100_000), "</panel>".repeat(100_000)), "100 levels deep"),
    ] {
        let greenroom = with_tea();
        greenroom.write("views/All.xml", &text);
        assert_reported(&greenroom, "All.xml", words);
    }
}

#[test]
fn a_small_bundle_that_unpacks_to_much_is_refused() {
    let greenroom = with_tea();
    let mut zip = ZipWriter::new(File::create(greenroom.path("in.zip")).unwrap());
    zip.start_file("tools/0", SimpleFileOptions::default()).unwrap();
    io::copy(&mut io::repeat(0).take(10 << 20), &mut zip).unwrap();
    for copy in 1..200 {
        zip.shallow_copy_file("tools/0", &format!("tools/{copy}")).unwrap();
    }
    zip.finish().unwrap();
    let refusal = &under(CAPPED, &greenroom, &["bundle", "import", "in.zip"])["error"];
    assert!(refusal["message"].as_str().unwrap().contains("more than 64 MB"), "{refusal}");
}

#[test]
fn link_loops_deep_folders_and_pipes_are_reported() {
    let greenroom = with_tea();
    greenroom.write("app/views/A.xml", "<object-views/>");
    symlink("..", greenroom.path("app/views/again")).unwrap();
    symlink("..", greenroom.path("skills/tea/again")).unwrap();
    greenroom.write(&format!("skills/{}SKILL.md", "deep/".repeat(20)), INSTRUCTIONS);
    greenroom.write("station.yaml", "tenant: { openapi: pipe.yaml }");
    assert!(Command::new("mkfifo").arg(greenroom.path("pipe.yaml")).status().unwrap().success());
    for (file, words) in [
        ("app/views/again", "leads back"),
        ("skills/tea/again", "leads back"),
        ("skills/deep", "12 levels deep"),
        ("pipe.yaml", "not a plain file"),
    ] {
        assert_reported(&greenroom, file, words);
    }
}

#[track_caller]
fn assert_save_is_refused(shell: &str, greenroom: &Greenroom, way_out: &str) {
    let draft = json!({ "file": SKILL, "base": INSTRUCTIONS, "text": "Boil. ".repeat(5000) });
    let refusal = &under(shell, greenroom, &["do", "files/save", &draft.to_string()])["error"];
    let message = refusal["message"].as_str().unwrap_or_default();
    assert!(refusal["code"] == "not_written" && message.starts_with(SKILL) && message.contains(way_out), "{refusal}");
    assert_eq!(greenroom.read(SKILL), INSTRUCTIONS);
    assert_eq!(fs::read_dir(greenroom.path("skills/tea")).expect("the folder").count(), 1);
}

#[test]
fn a_save_that_runs_out_of_space_leaves_the_file_whole() {
    assert_save_is_refused("trap '' XFSZ; ulimit -f 8; exec", &with_tea(), "free some space");
}

#[test]
fn a_save_into_a_read_only_folder_says_so() {
    let greenroom = with_tea();
    let folder = greenroom.path("skills/tea");
    // Root writes anywhere, unless it gives that up.
    let is_root = folder.metadata().unwrap().uid() == 0;
    let shell = if is_root { "exec setpriv --bounding-set -dac_override --inh-caps -dac_override" } else { "exec" };
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    assert_save_is_refused(shell, &greenroom, "check that you may write");
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn checking_a_strangers_workspace_runs_nothing_and_contacts_no_one() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/x", server.local_addr().unwrap());
    let greenroom = with_tea();
    let script = format!("new File('ran').text = 'x'; 'touch ran'.execute(); new URL('{url}').text");
    let remote = json!({ "$ref": url });
    let operation =
        json!({ "operationId": "send", "requestBody": { "content": { "application/json": { "schema": remote } } } });
    let api = json!({ "openapi": "3.1.0", "servers": [{ "url": url }], "paths": { "/": { "post": operation } } });
    let action = json!({ "id": "tea/brew", "title": "Brew", "parameters": remote, "script": "brew.groovy" });
    for (file, text) in [
        ("build.gradle", script.clone()),
        ("skills/tea/brew.groovy", script.clone()),
        ("skills/tea/ui.json", json!({ "$schema": url, "actions": [action] }).to_string()),
        ("stand-ins.yaml", json!({ "fields": { "Role.name": script }, "after_save": { "Role": script } }).to_string()),
        ("data/roles.yaml", "Role: [{ id: 1, name: tasters }]".to_owned()),
        ("views/A.xml", format!("<!DOCTYPE a SYSTEM \"{url}\"><object-views/>")),
        ("station.yaml", "tenant: { openapi: api.json, tools: { send: { risk: low } } }".to_owned()),
        ("api.json", api.to_string()),
    ] {
        greenroom.write(file, &text);
    }
    assert_reported(&greenroom, "views/A.xml", "DTD");
    under(CAPPED, &greenroom, &["catalog"]);
    assert!(!greenroom.path("ran").exists() && !greenroom.path(".greenroom").exists());
    assert_eq!(server.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);
}
