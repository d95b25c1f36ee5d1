//! A step's path reads back as it prints, or is refused at a place within it.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/sessions/src/path.rs"]
mod path;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    round_trip::<path::FieldPath>(text);
    round_trip::<path::NodePath>(text);
});

fn round_trip<Path: FromStr<Err = path::PathError> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<Path>() {
        Ok(path) => assert_eq!(path.to_string().parse(), Ok(path)),
        Err(error) => assert!(text.get(error.range).is_some()),
    }
}
