use serde_json::{Value, json};

use crate::support::Workspace;

fn loaded(text: &str) -> (Value, Vec<String>) {
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", text)]);
    (workspace.call("skills/list", json!({}))["skills"][0].clone(), workspace.problems())
}

#[test]
fn front_matter_reads_the_same_however_it_was_saved() {
    let clean = "---\nname: tea\ntitle: no\ndescription: Brews --- then pours.\n---\nBoil the water.\n";
    for text in [clean.to_owned(), format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), format!("\n{clean}")] {
        let (skill, problems) = loaded(&text);
        assert_eq!(
            json!([skill["title"], skill["description"], skill["enabled"]]),
            json!(["no", "Brews --- then pours.", true])
        );
        assert_eq!(problems, [""; 0], "{text:?}");
    }
}

#[test]
fn an_unquoted_colon_keeps_the_skill_listed_and_out_of_use_until_its_fix() {
    let text = "---\ndescription: Use when: the pot is empty\n---\n";
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", text)]);
    assert_eq!(workspace.problems(), ["error unquoted_value skills/tea/SKILL.md:2:14"]);
    let skill = || workspace.call("skills/list", json!({}))["skills"][0].clone();
    assert_eq!(json!([skill()["name"], skill()["enabled"], skill()["errors"]]), json!(["tea", false, 1]));

    let check = workspace.call("workspace/check", json!({}));
    let fix = check["diagnostics"][0]["fixes"][0]["replacement"].as_str().unwrap();
    workspace.write("skills/tea/SKILL.md", &text.replace("Use when: the pot is empty", fix));
    assert_eq!(json!([skill()["description"], skill()["enabled"]]), json!(["Use when: the pot is empty", true]));
}

#[test]
fn a_description_is_measured_in_characters() {
    let of_length = |length| loaded(&format!("---\ndescription: {}\n---\n", "茶".repeat(length))).1;
    assert_eq!(of_length(1024), [""; 0]);
    assert_eq!(of_length(1025), ["warning long_description skills/tea/SKILL.md:2:14"]);
}

#[test]
fn a_doubt_about_being_enabled_disables() {
    for (header, problem) in [
        ("isEnabled: false", None),
        ("isEnabled: no", Some("error wrong_shape skills/tea/SKILL.md:3:12")),
        ("enabled: false", Some("error unknown_key skills/tea/SKILL.md:3:1")),
        ("isEnabled: false\nisEnabled: true", Some("error duplicate_key skills/tea/SKILL.md:4:1")),
    ] {
        let (skill, problems) = loaded(&format!("---\ndescription: Brews.\n{header}\n---\n"));
        assert_eq!((&skill["enabled"], problems.first().map(String::as_str)), (&json!(false), problem), "{header}");
    }
}

#[test]
fn what_only_other_tools_would_mind_is_a_warning() {
    let workspace = Workspace::new(&[
        ("skills/Green_Tea/SKILL.md", "---\nname: Green_Tea\ndescription: Brews.\n---\n"),
        ("skills/bare/SKILL.md", "Only instructions.\n"),
        ("skills/other/SKILL.md", "---\nname: another\ndescription: Brews.\ncolour: red\n---\n"),
    ]);
    let expected = [
        "warning skill_name skills/Green_Tea/SKILL.md:2:7",
        "warning missing_description skills/bare/SKILL.md:1:1",
        "warning skill_name skills/other/SKILL.md:2:7",
        "warning unknown_key skills/other/SKILL.md:4:1",
    ];
    assert_eq!(workspace.problems(), expected);
    let skills = workspace.call("skills/list", json!({}));
    assert!(skills["skills"].as_array().unwrap().iter().all(|skill| skill["enabled"] == true));
}

#[test]
fn a_misnamed_file_is_read_with_a_warning_unless_the_right_one_is_there() {
    let procedure = |name| format!("{name}:\n  title: Save\n  action: trade.orders\n  steps: [{{save: true}}]\n");
    let workspace = Workspace::sample_with(&[
        ("skills/a/skill.md", "---\ndescription: First.\n---\n"),
        ("skills/a/procedures.yml", &procedure("only")),
        ("skills/b/SKILL.md", "---\ndescription: Second.\n---\n"),
        ("skills/b/procedures.yaml", &procedure("right")),
        ("skills/b/procedures.yml", &procedure("wrong")),
        ("skills/c/procedures.yaml", &procedure("orphan")),
    ]);
    let skills = workspace.call("skills/list", json!({}));
    assert_eq!(
        json!([skills["skills"][0]["procedures"], skills["skills"][1]["procedures"]]),
        json!([["only"], ["right"]])
    );
    let problems = workspace.problems();
    for expected in [
        "warning misnamed_file skills/a/skill.md:1:1",
        "warning misnamed_file skills/a/procedures.yml:1:1",
        "warning ignored_file skills/b/procedures.yml:1:1",
        "warning not_a_skill skills/c/procedures.yaml:1:1",
    ] {
        assert!(problems.iter().any(|problem| problem == expected), "{expected} is not in {problems:#?}");
    }
}

#[test]
fn a_modules_skills_load_and_the_workspaces_own_come_first() {
    let workspace = Workspace::new(&[
        ("shop/src/main/resources/views/Empty.xml", "<object-views/>"),
        ("shop/src/main/resources/ai/skills/tea/SKILL.md", "---\ndescription: The module's.\n---\n"),
        ("shop/src/main/resources/ai/skills/cake/SKILL.md", "---\ndescription: Bakes.\n---\n"),
        ("skills/tea/SKILL.md", "---\ndescription: Ours.\n---\n"),
    ]);
    let skills = workspace.call("skills/list", json!({}));
    let descriptions: Vec<_> = skills["skills"].as_array().unwrap().iter().map(|skill| &skill["description"]).collect();
    assert_eq!(descriptions, ["Ours.", "Bakes."]);
    assert_eq!(workspace.problems(), ["warning duplicate_skill shop/src/main/resources/ai/skills/tea/SKILL.md:1:1"]);
}

#[test]
fn front_matter_that_would_pass_for_instructions_disables_the_skill() {
    let clean = "---\ndescription: Brews.\nisEnabled: false\n---\n";
    for (text, code) in [(clean.replace('\n', "\r"), "line_endings"), (format!("```md\n{clean}```\n"), "code_fence")] {
        let (skill, problems) = loaded(&text);
        assert_eq!(problems, [format!("error {code} skills/tea/SKILL.md:1:1")]);
        assert_eq!(skill["enabled"], false);
    }
}
