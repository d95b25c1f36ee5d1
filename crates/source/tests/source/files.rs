use std::fs;
use std::path::Path;

use greenroom_source::{MAX_FILE_BYTES, Position, SourceFile, display_name, front_matter, write_atomically};

#[test]
fn columns_count_characters_and_skip_the_byte_order_mark() {
    let file = SourceFile::detached("a", "\u{feff}é: x\r\nçà: y\r\n");
    for (letter, line, column) in [('x', 1, 4), ('y', 2, 5)] {
        let offset = file.text().find(letter).unwrap();
        assert_eq!(file.position(offset), Position { line, column });
        assert_eq!(file.offset(Position { line, column }), offset);
    }
    assert_eq!(file.line_ending(), "\r\n");
}

#[test]
fn a_file_is_named_from_the_workspace() {
    let name = |path| display_name(Path::new("/srv/shop/ai"), Path::new(path));
    assert_eq!(name("/srv/shop/ai/skills/a.yaml"), "skills/a.yaml");
    assert_eq!(name("/srv/shop/views/A.xml"), "../views/A.xml");
    assert_eq!(name("/opt/A.xml"), "/opt/A.xml");
}

#[test]
fn an_unreadable_file_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.yaml");
    let read = || SourceFile::read(folder.path(), &path).unwrap_err();
    assert_eq!(read().code, "unreadable_file");
    fs::write(&path, b"a: 1\nb: caf\xe9").unwrap();
    assert_eq!((read().code, read().span.to_string()), ("not_utf8", "a.yaml:2:7".to_owned()));
    fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_eq!(read().code, "file_too_large");
}

#[test]
fn a_save_replaces_the_file_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/a.md");
    write_atomically(&path, "first").unwrap();
    write_atomically(&path, "second").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
}

#[test]
fn front_matter_ends_only_on_a_line_of_dashes() {
    let file = SourceFile::detached("a.md", "\u{feff}---\r\nabout: one --- two\r\n---\r\nBody\r\n");
    let read = front_matter(&file).unwrap();
    let about = read.header.as_ref().unwrap().get("about").unwrap();
    assert_eq!((about.as_text(), about.span.to_string()), (Some("one --- two"), "a.md:2:8".to_owned()));
    assert_eq!(read.body.text(), "Body\r\n");

    assert!(front_matter(&SourceFile::detached("a.md", "Body\n---\n")).unwrap().header.is_none());
    assert_eq!(front_matter(&SourceFile::detached("a.md", "---\na: b\n")).unwrap_err().code, "unclosed_front_matter");
}

#[test]
fn an_unquoted_colon_in_front_matter_comes_with_its_fix() {
    let file = SourceFile::detached("a.md", "---\nname: a\ndescription: Use when: asked\n---\n");
    let error = front_matter(&file).unwrap_err();
    assert_eq!((error.code, error.span.to_string()), ("unquoted_value", "a.md:3:14".to_owned()));
    assert_eq!(error.fixes[0].replacement, "\"Use when: asked\"");
}
