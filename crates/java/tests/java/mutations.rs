//! Sources that are damaged at random are refused, or lowered without a panic.

use std::cell::Cell;

use greenroom_java::Program;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::source;

const TOPICS: [&str; 4] = [
    include_str!("../jvm/language_calls.java"),
    include_str!("../jvm/language_classes.java"),
    include_str!("../jvm/language_statements.java"),
    include_str!("../jvm/language_exceptions.java"),
];

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[test]
fn mutated_sources_never_panic_the_lowering() {
    let classes: Vec<&str> = TOPICS.iter().flat_map(|topic| topic.split("\nclass ").skip(2)).collect();
    let edits = prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..8), 1..4);
    let config = Config { cases: 1500, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() };
    let (base, lowered) = (Program::new(Vec::new(), &[], None), Cell::new(0));
    let outcome = TestRunner::new(config).run(&(prop::sample::select(classes), edits), |(class, edits)| {
        let mut tokens: Vec<&str> = class
            .split_inclusive(|letter| !is_word(letter))
            .flat_map(|piece| {
                <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|letter| !is_word(letter)).len()))
            })
            .filter(|token| !token.is_empty())
            .collect();
        for (place, other, kind) in edits {
            // Most edits put one word for another, since those most often still parse.
            let among: Vec<_> =
                (0..tokens.len()).filter(|index| kind < 2 || tokens[*index].starts_with(is_word)).collect();
            tokens[*place.get(&among)] = if kind == 0 { " " } else { tokens[*other.get(&among)] };
        }
        let program = base.reloaded(Vec::new(), None);
        let text = format!("import java.util.*; import java.util.function.*; class Out {{}} class {}", tokens.concat());
        if let Ok(classes) = program.add(&source("Mutant.java", &text)) {
            classes.iter().for_each(|class| drop(program.class_references(*class)));
            lowered.set(lowered.get() + 1);
        }
        Ok(())
    });
    outcome.expect("no panic");
    assert!(lowered.get() > 300, "only {} mutants could be parsed", lowered.get());
}
