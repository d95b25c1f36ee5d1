use greenroom_script::Dialect;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::cases::outcome;

const DIALECTS: [Dialect; 7] = [
    Dialect::Groovy,
    Dialect::Template,
    Dialect::Java,
    Dialect::El,
    Dialect::ElArguments,
    Dialect::Condition,
    Dialect::Client,
];

const TOKENS: &str = r#"n s l m é 1 2.5 1e 0x ' " / \ $ ${ #{ {{ }} ( ) [ ] { } . ?. *. .. , ; : ? ?: -> => + - * ** ! = == < && |
    in as def if else new return size it null /* //"#;

/// Text with as few parentheses as precedence allows, how tightly it binds, and its value.
fn arithmetic() -> impl Strategy<Value = (String, u8, i32)> {
    (0..50_000).prop_map(|number: i32| (number.to_string(), 3, number)).prop_recursive(5, 24, 2, |inner| {
        (inner.clone(), select(vec!['+', '-', '*']), inner).prop_map(|(left, symbol, right)| {
            let (level, value) = match symbol {
                '+' => (1, left.2.wrapping_add(right.2)),
                '-' => (1, left.2.wrapping_sub(right.2)),
                _ => (2, left.2.wrapping_mul(right.2)),
            };
            let side =
                |(text, binds, _): (String, u8, i32), least| if binds < least { format!("({text})") } else { text };
            (format!("{} {symbol} {}", side(left, level), side(right, level + 1)), level, value)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_runs_or_is_refused_within_itself(
        tokens in vec(select(TOKENS.split_whitespace().chain([" ", "\n"]).collect::<Vec<_>>()), 0..12),
    ) {
        let text = tokens.concat();
        for dialect in DIALECTS {
            if let Some(range) = outcome(dialect, &text).err().and_then(|error| error.range.clone()) {
                prop_assert!(text.get(range).is_some(), "{dialect:?}");
            }
        }
    }

    #[test]
    fn operators_bind_and_integers_wrap_as_in_java((text, _, value) in arithmetic()) {
        prop_assert_eq!(outcome(Dialect::Groovy, &text), Ok(value.to_string()));
    }

    #[test]
    fn any_text_survives_quoting(text in r#"[a é😀$'"\\{}/\n]{0,12}"#) {
        let escaped = text.replace('\\', r"\\").replace('\n', r"\n");
        let quoted = [format!("'{}'", escaped.replace('\'', r"\'")), format!("\"{}\"", escaped.replace('"', "\\\"").replace('$', r"\$"))];
        for script in quoted {
            prop_assert_eq!(outcome(Dialect::Groovy, &script), Ok(text.clone()));
        }
    }
}
