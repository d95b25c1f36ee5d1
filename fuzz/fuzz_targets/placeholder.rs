//! The pieces of any text spell it again.

#![no_main]

#[path = "../../crates/actions/src/pieces.rs"]
mod pieces;

use libfuzzer_sys::fuzz_target;
use pieces::Piece;

fuzz_target!(|text: &str| {
    let spell = |piece: &Piece| match piece {
        Piece::Text(text) => (*text).to_owned(),
        Piece::Reference(path) => format!("${{{path}}}"),
    };
    assert_eq!(pieces::pieces(text).iter().map(spell).collect::<String>(), text);
});
