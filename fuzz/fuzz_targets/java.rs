//! Any text is refused with a place that lies within it, or has all its methods lowered.

#![no_main]

use std::sync::LazyLock;

use greenroom_java::{Program, Source};
use libfuzzer_sys::fuzz_target;

static EMPTY: LazyLock<Program> = LazyLock::new(|| Program::new(Vec::new(), &[], None));

fuzz_target!(|text: &str| {
    let text = format!("import java.util.*; import java.util.function.*; {text}");
    let source = Source { path: "Fuzzed.java".into(), first_line: 1, text };
    let program = EMPTY.reloaded(Vec::new(), None);
    match program.add(&source) {
        Ok(classes) => classes.into_iter().for_each(|class| drop(program.class_references(class))),
        Err(error) => assert!(error.at.offset as usize <= source.text.len(), "{error}"),
    }
});
