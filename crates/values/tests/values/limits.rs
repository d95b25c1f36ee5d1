use greenroom_values::budget::{self, Allowance};
use greenroom_values::numbers::seed_randomness;
use greenroom_values::{Decimal, ErrorKind, Plain, Result, Runtime, Value};

fn assert_stops(work: impl FnOnce() -> Result<Value>) {
    let _account = budget::open(Allowance::SCRIPT);
    assert_eq!(work().expect_err("it fails").kind, ErrorKind::Unsupported);
}

#[test]
fn text_and_numbers_of_any_chosen_size_stop() {
    let (huge, ten) = (Value::Int(900_000_000), Value::from(Decimal::from(10)));
    assert_stops(|| Plain.call(&"ab".into(), "repeat", std::slice::from_ref(&huge)));
    assert_stops(|| Plain.call(&"%900000000d".into(), "formatted", &[1.into()]));
    assert_stops(|| Plain.call(&"%.900000000f".into(), "formatted", &[1.0.into()]));
    assert_stops(|| Plain.call(&ten, "pow", std::slice::from_ref(&huge)));
    assert_stops(|| Plain.call(&ten, "setScale", std::slice::from_ref(&huge)));
    assert_stops(|| {
        Plain.call(&Plain.construct("java.lang.StringBuilder", &[])?, "setLength", std::slice::from_ref(&huge))
    });
}

#[test]
fn backtracking_counts_against_the_budget() {
    let (text, pattern) = (Value::from("a".repeat(60)), Value::from(r"(a|aa)+\1b"));
    assert_stops(|| Plain.call(&text, "matches", &[pattern]));
}

#[test]
fn a_locale_that_is_not_known_stops_rather_than_guesses() {
    let locale = Plain.construct("java.util.Locale", &["hi".into(), "IN".into()]).unwrap();
    assert_stops(|| Plain.call_static("java.lang.String", "format", &[locale, "%,d".into(), 1_000_000.into()]));
}

#[test]
fn randomness_follows_from_its_seed() {
    let drawn = |seed| {
        seed_randomness(seed);
        Plain.call_static("java.util.UUID", "randomUUID", &[]).unwrap()
    };
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}
