use crate::support::Greenroom;

#[test]
fn an_import_replaces_a_file_only_when_told_to() {
    let greenroom = Greenroom::sample();
    let file = "skills/orders/SKILL.md";
    let exported = greenroom.read(file);
    greenroom.json(&["bundle", "export", "all.zip"]);
    greenroom.write(file, "mine");

    for (flags, status) in [(&[][..], 1), (&["--dry-run"], 0)] {
        let output = greenroom.run(&[&["bundle", "import", "all.zip"], flags].concat());
        assert!(output.status == status && output.stdout.contains(&format!("replace  {file}")), "{output:?}");
        assert_eq!(greenroom.read(file), "mine");
    }
    let done = greenroom.json(&["bundle", "import", "all.zip", "--yes"]);
    assert_eq!(greenroom.read(file), exported);
    assert_eq!(greenroom.read(&format!("{}/{file}", done["backup"].as_str().unwrap())), "mine");
}

#[test]
fn the_schemas_are_written_for_other_editors() {
    let greenroom = Greenroom::empty();
    greenroom.json(&["schemas", "out"]);
    assert!(greenroom.read("out/procedures.schema.json").contains("\"interactions\""));
}
