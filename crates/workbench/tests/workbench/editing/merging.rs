use serde_json::json;

use crate::support::Workspace;

#[test]
fn edits_merge_unless_they_overlap_and_a_side_wins_only_where_they_do() {
    let workspace = Workspace::new(&[]);
    for (base, mine, theirs, favouring_mine, favouring_theirs) in [
        ("a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n", None),
        ("a\nb\n", "A\nb\n", "a\nnew\nb\n", "A\nnew\nb\n", None),
        ("a\nb", "a\nB", "b", "B", None),
        ("a\nb\n", "a\nsame\nb\nend\n", "a\nsame\nb\n", "a\nsame\nb\nend\n", None),
        ("skills: [é, b]\n", "skills: [é, b, c]\n", "skills: [è, b]\n", "skills: [è, b, c]\n", None),
        ("price: 1.50\n", "price: 2.50\n", "price: 1.75\n", "price: 2.50\n", Some("price: 1.75\n")),
        ("a\nb\n", "mine\nb\n", "theirs\nB\n", "mine\nB\n", Some("theirs\nB\n")),
        ("a\nb\n", "a\nb too\n", "a\n", "a\nb too\n", Some("a\n")),
        ("", "mine\n", "theirs\n", "mine\n", Some("theirs\n")),
    ] {
        let merged = workspace.call("drafts/merge", json!({ "base": base, "mine": mine, "theirs": theirs }));
        let favouring_theirs = favouring_theirs.unwrap_or(favouring_mine);
        assert_eq!(merged, json!({ "favouring_mine": favouring_mine, "favouring_theirs": favouring_theirs }), "{mine}");
    }
}

#[test]
fn each_discarded_text_gets_a_copy_of_its_own() {
    let workspace = Workspace::new(&[]);
    let copies = ["first", "second"].map(|text| {
        let kept = workspace.call("drafts/set_aside", json!({ "name": "../skills/a/SKILL.md", "text": text }));
        kept["copy"].as_str().unwrap().to_owned()
    });
    assert_eq!(copies[0], ".greenroom/discarded/20260302-100000-..-skills-a-SKILL.md");
    assert_eq!(copies.map(|copy| workspace.read(&copy)), ["first", "second"]);
}
