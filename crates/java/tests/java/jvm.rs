//! Runs each program in `tests/jvm`, and compares what it prints with what a JVM printed. `JVM_TOPIC=text` runs only the
//! topics whose names start so.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use greenroom_java::Program;

use crate::support::{run_main, source};

/// How many programs the topic has, and a report on each that differs.
fn check(file: &Path) -> (usize, Vec<String>) {
    let name = file.file_name().and_then(|name| name.to_str()).expect("a file name");
    let recorded = fs::read_to_string(file.with_extension("out")).unwrap_or_default();
    let program = Arc::new(Program::new(Vec::new(), &[], None));
    let mut classes = match program.add(&source(name, &fs::read_to_string(file).expect("a topic"))) {
        Ok(classes) => classes,
        Err(error) => return (0, vec![format!("{name}:{}: {error}", error.at.line)]),
    };
    classes.retain(|class| !program.own_methods_named(*class, "main").is_empty());
    let headings: Vec<_> = classes.iter().map(|class| format!("== {}\n", program.simple_name(*class))).collect();
    let (mut rest, mut failures) = (recorded.as_str(), Vec::new());
    for (index, class) in classes.iter().enumerate() {
        let Some(after) = rest.strip_prefix(&headings[index]) else {
            return (0, vec![format!("{name} has changed since it was recorded: run scripts/jvm-cases")]);
        };
        let expected;
        (expected, rest) =
            after.split_at(headings.get(index + 1).and_then(|next| after.find(next)).unwrap_or(after.len()));
        let (mut printed, result) = run_main(&program, program.name(*class));
        if let Err(error) = &result {
            let place = error.stack.first().map(ToString::to_string).unwrap_or_default();
            printed += &format!("{:?}: {error} at {place}\n", error.kind);
        }
        if result.is_err() || printed.trim_end_matches('\n') != expected.trim_end_matches('\n') {
            let difference =
                similar::TextDiff::from_lines(expected, &printed).unified_diff().context_radius(0).to_string();
            failures.push(format!("{name} {}{difference}", headings[index]));
        }
    }
    (classes.len(), failures)
}

#[test]
fn programs_print_what_a_jvm_printed() {
    let prefix = std::env::var("JVM_TOPIC").unwrap_or_default();
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/jvm")).expect("the topics");
    let mut files: Vec<_> = folder.map(|entry| entry.expect("a topic").path()).collect();
    files.retain(|file| {
        file.file_name()
            .and_then(|name| name.to_str())
            .is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".java"))
    });
    files.sort();
    let (counts, failures): (Vec<_>, Vec<_>) = files.iter().map(|file| check(file)).unzip();
    let (count, failures) = (counts.iter().sum::<usize>(), failures.concat());
    assert!(
        failures.is_empty(),
        "{}\n{} of {count} programs differ (- the JVM, + Greenroom)",
        failures.join("\n"),
        failures.len()
    );
    assert!(count > 0, "no topic starts with {prefix}");
}
