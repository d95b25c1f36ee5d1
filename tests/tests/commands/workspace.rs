use serde_json::json;

use crate::support::Greenroom;

const BROKEN_SKILL: &str = "---\nname: late\ndescription: Use it when: an order is late, 100%\n---\n";

#[test]
fn the_sample_has_no_error_and_checking_it_makes_no_store() {
    let greenroom = Greenroom::sample();
    let check = greenroom.json(&["check"]);
    assert!(check["diagnostics"].as_array().unwrap().iter().all(|d| d["severity"] == "warning"), "{check:#}");
    assert!(greenroom.read("skills/orders/SKILL.md").starts_with("---"));
    assert!(!greenroom.path(".greenroom").exists());
}

#[test]
fn init_leaves_a_folder_in_use_alone() {
    let greenroom = Greenroom::empty();
    greenroom.write("users.yaml", "mine");
    assert_eq!(greenroom.json_with_status(1, &["init", "."])["error"]["code"], "not_empty");
    assert_eq!(greenroom.read("users.yaml"), "mine");
}

#[test]
fn check_gives_the_place_in_every_format() {
    let greenroom = Greenroom::empty();
    greenroom.write("skills/late/SKILL.md", BROKEN_SKILL);

    let found = &greenroom.json_with_status(1, &["check"])["diagnostics"][0];
    assert_eq!(json!([found["file"], found["line"], found["column"]]), json!(["skills/late/SKILL.md", 3, 14]));

    let text = greenroom.run(&["check"]).stdout;
    assert!(text.contains("--> skills/late/SKILL.md:3:14") && text.ends_with("1 error, 0 warnings.\n"), "{text}");

    let github = greenroom.run(&["check", "--format", "github"]).stdout;
    let annotation = github.lines().next().unwrap();
    assert!(annotation.starts_with("::error file=skills/late/SKILL.md,line=3,endLine=3,col=14,"), "{annotation}");
    assert!(annotation.contains("%0A"), "the help stays on the annotation's line: {annotation}");
}

#[test]
fn a_wrong_call_exits_with_2_and_is_still_json() {
    let greenroom = Greenroom::empty();
    assert_eq!(greenroom.json_with_status(2, &["check", "--nothing"])["error"]["code"], "wrong_call");
    assert_eq!(greenroom.json_with_status(2, &["-w", "nowhere", "check"])["error"]["code"], "no_workspace");
    assert!(greenroom.run(&["-w", "nowhere", "check"]).stderr.contains("nowhere cannot be opened"));
}

#[test]
fn completions_name_the_commands() {
    assert!(Greenroom::empty().run(&["completions", "bash"]).stdout.contains("stand-ins"));
}
