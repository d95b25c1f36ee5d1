use greenroom_runtime::{Section, StandInKey, StandIns};
use greenroom_source::SourceFile;

fn edit(text: &str, script: &str) -> Result<String, &'static str> {
    let key = StandInKey { section: Section::Java, key: "a.B:c".into() };
    StandIns::edited(&SourceFile::detached("stand-ins.yaml", text), &key, script, Some("Why"))
        .map_err(|problem| problem.code)
}

#[test]
fn a_new_entry_goes_at_the_end_of_its_section() {
    let cases = [
        ("", "java:\n  # Why\n  a.B:c: todo\n"),
        ("# Mine\nconfig:\n  x: 1", "# Mine\nconfig:\n  x: 1\n\njava:\n  # Why\n  a.B:c: todo\n"),
        ("java: {} # None yet\nconfig:\n", "java: # None yet\n  # Why\n  a.B:c: todo\nconfig:\n"),
        ("java:\nconfig:\n", "java:\n  # Why\n  a.B:c: todo\nconfig:\n"),
        (
            "java:\n    x.Y:z: |\n      1\n\n# Settings\nconfig:\n",
            "java:\n    x.Y:z: |\n      1\n\n    # Why\n    a.B:c: todo\n\n# Settings\nconfig:\n",
        ),
        ("java: { x.Y:z: skip }\n", "java: { \"a.B:c\": \"todo\", x.Y:z: skip }\n"),
    ];
    for (before, after) in cases {
        assert_eq!(edit(before, "todo").as_deref(), Ok(after));
    }
}

#[test]
fn a_replaced_entry_keeps_comments_and_line_endings() {
    let cases = [
        (
            "java:\n  a.B:c: todo  # Soon\n  x.Y:z: 1\n",
            "java:\n  a.B:c: |  # Soon\n    one # 1\n\n      two\n  x.Y:z: 1\n",
        ),
        (
            "java:\n  a.B:c:\n  # Next\n  x.Y:z: 1\n",
            "java:\n  a.B:c: |\n    one # 1\n\n      two\n  # Next\n  x.Y:z: 1\n",
        ),
        (
            "\u{feff}java:\r\n  a.B:c: >- # Old\r\n    old\r\n    er\r\n\r\n# End\r\n",
            "\u{feff}java:\r\n  a.B:c: | # Old\r\n    one # 1\r\n\r\n      two\r\n\r\n# End\r\n",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(edit(before, "one # 1\n\n  two\n").as_deref(), Ok(after));
    }
}

#[test]
fn an_edit_that_would_change_another_entry_is_refused() {
    assert_eq!(edit("java:\n  a.B:c: &same 1\n  x.Y:z: *same\n", "2"), Err("cannot_edit"));
    assert!(edit("java: [", "2").is_err());
}
