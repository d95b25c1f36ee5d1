//! Any text, in any dialect, parses and runs or gives an error whose place lies within it.

#![no_main]

use greenroom_script::{ClientScope, Dialect, Error, Script, Value, Variables};
use libfuzzer_sys::fuzz_target;
use serde_json::json;

const DIALECTS: [Dialect; 7] = [
    Dialect::Groovy,
    Dialect::Template,
    Dialect::Java,
    Dialect::El,
    Dialect::ElArguments,
    Dialect::Condition,
    Dialect::Client,
];

fuzz_target!(|text: &str| {
    for dialect in DIALECTS {
        if let Err(Error { range: Some(range), message, .. }) = run(dialect, text) {
            assert!(text.get(range).is_some(), "{dialect:?}: {message}");
        }
    }
});

fn run(dialect: Dialect, text: &str) -> Result<(), Error> {
    let script = Script::parse(dialect, text)?;
    script.references();
    script.term();
    let record = json!({ "n": 3, "s": "thé", "l": [1, 2, 3], "m": { "a": 1 } });
    let record = record.as_object().expect("a map");
    if dialect == Dialect::Client {
        return script.eval_client(&ClientScope::new(record)).map(drop);
    }
    let variables: Variables = record.iter().map(|(name, json)| (name, Value::from_json(json))).collect();
    script.eval(&variables).map(drop)
}
