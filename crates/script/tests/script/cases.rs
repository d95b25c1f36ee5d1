//! Each line of a file in `cases/` is a script, `⇒`, and its value as text, `throws` and the exception, or `unsupported`.

use greenroom_script::{ClientScope, Dialect, Error, ErrorKind, Script, Value, Variables};
use serde_json::json;

pub fn outcome(dialect: Dialect, text: &str) -> Result<String, Error> {
    let script = Script::parse(dialect, text)?;
    let record = json!({ "n": 3, "s": "thé", "l": [1, 2, 3], "m": { "a": 1 } });
    let record = record.as_object().expect("a map");
    if dialect == Dialect::Client {
        return script.eval_client(&ClientScope::new(record)).map(|value| value.to_string());
    }
    let variables: Variables = record.iter().map(|(name, json)| (name, Value::from_json(json))).collect();
    greenroom_script::text_of(&script.eval(&variables)?, &variables)
}

fn assert_cases(dialect: Dialect, file: &str) {
    let wrong = |line: &str| {
        let (script, expected) = line.rsplit_once('⇒').expect(line);
        let actual = outcome(dialect, script.trim()).unwrap_or_else(|error| match &error.kind {
            ErrorKind::Throws { exception } => format!("throws {exception}"),
            _ => "unsupported".to_owned(),
        });
        (actual != expected.trim()).then(|| format!("{line}, but it gives {actual}"))
    };
    let wrong: Vec<_> = file.lines().filter(|line| !line.is_empty()).filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn groovy() {
    assert_cases(Dialect::Groovy, include_str!("cases/groovy.txt"));
}

#[test]
fn messages() {
    assert_cases(Dialect::Template, include_str!("cases/messages.txt"));
}

#[test]
fn computed_fields() {
    assert_cases(Dialect::Java, include_str!("cases/java.txt"));
}

#[test]
fn el() {
    assert_cases(Dialect::El, include_str!("cases/el.txt"));
}

#[test]
fn client_expressions() {
    assert_cases(Dialect::Client, include_str!("cases/client.txt"));
}

#[test]
fn effects_are_told_from_reads() {
    let has_effects = |text| Script::parse(Dialect::Groovy, text).unwrap().has_effects();
    assert!(
        ["l.add(1)", "m.a = 2", "l << 1", "l.each { repo.save(it) }", "it.setName('a')"].into_iter().all(has_effects)
    );
    assert!(!["def a = 1; a++", "n.setScale(2)", "m.address()", "l.collect { it + 1 }"].into_iter().any(has_effects));
}
