//! Tokens, read one at a time: only the parser knows whether `/` divides or opens a string, and where a string's `${` ends.

use crate::Dialect;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Word,
    Number,
    /// The opening quote of a string.
    Quote,
    Symbol,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Longest first.
const GROOVY_SYMBOLS: &[&str] = &[
    ">>>=", "<..<", ">>>", "<<=", ">>=", "**=", "<=>", "===", "!==", "==~", "..<", "<..", "==", "!=", "<=", ">=", "&&",
    "||", "?.", "?:", "?[", "?=", "*.", "*:", ".&", ".@", "..", "->", "::", "=~", "++", "--", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "<<", ">>", "**",
];
const EL_SYMBOLS: &[&str] = &["==", "!=", "<=", ">=", "&&", "||", "+=", "->"];
const CLIENT_SYMBOLS: &[&str] = &["===", "!==", "...", "==", "!=", "<=", ">=", "&&", "||", "?.", "??", "=>", "**"];

pub(super) fn token_at(text: &str, from: usize, dialect: Dialect) -> Token<'_> {
    let start = skip_blanks(text, from);
    let rest = &text[start..];
    let starts_line = text[from..start].contains('\n');
    let fraction = rest.strip_prefix('.').is_some_and(starts_with_digit);
    let (sort, length) = match rest.chars().next() {
        None => (Sort::End, 0),
        Some(first) if first.is_ascii_digit() || fraction => (Sort::Number, number_length(rest)),
        Some(first) if is_word_part(first) => (Sort::Word, rest.find(|next| !is_word_part(next)).unwrap_or(rest.len())),
        Some('\'' | '"' | '`') => (Sort::Quote, 1),
        Some(first @ ('(' | ')' | '[' | ']' | '{' | '}' | ',' | ';')) => (Sort::Symbol, first.len_utf8()),
        Some(first) => (Sort::Symbol, symbol_length(rest, dialect).unwrap_or(first.len_utf8())),
    };
    Token { sort, text: &rest[..length], start, starts_line }
}

pub(super) fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn symbol_length(rest: &str, dialect: Dialect) -> Option<usize> {
    let symbols = match dialect {
        Dialect::El | Dialect::ElArguments => EL_SYMBOLS,
        Dialect::Client => CLIENT_SYMBOLS,
        _ => GROOVY_SYMBOLS,
    };
    let negated_word =
        |word: &&&str| rest.strip_prefix(**word).is_some_and(|after| after.starts_with([' ', '\t', '\n', '[', '(']));
    let first = rest.as_bytes().first();
    let symbol = ["!instanceof", "!in"]
        .iter()
        .find(negated_word)
        .or_else(|| symbols.iter().find(|symbol| symbol.as_bytes().first() == first && rest.starts_with(**symbol)))?;
    // In `a?.5:1` and `2*.5` the point belongs to the number.
    let splits_number = matches!(*symbol, "?." | "*.") && starts_with_digit(&rest[2..]);
    (!splits_number).then_some(symbol.len())
}

/// Digits with their fraction, exponent and suffix. Whether they make a number is for the parser to say.
fn number_length(rest: &str) -> usize {
    let hexadecimal = rest.starts_with("0x") || rest.starts_with("0X");
    let mut seen_point = false;
    let mut previous = ' ';
    for (index, character) in rest.char_indices() {
        let belongs = match character {
            '.' => !std::mem::replace(&mut seen_point, true) && starts_with_digit(&rest[index + 1..]),
            '+' | '-' => !hexadecimal && matches!(previous, 'e' | 'E'),
            _ => character.is_ascii_alphanumeric() || character == '_',
        };
        if !belongs {
            return index;
        }
        previous = character;
    }
    rest.len()
}

/// Passes spaces and comments. A comment that never ends is left for the parser to refuse.
fn skip_blanks(text: &str, from: usize) -> usize {
    let mut rest = &text[from..];
    loop {
        rest = rest.trim_start();
        if rest.starts_with("//") {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            rest = after;
        } else if let Some(after) = rest.strip_prefix("\\\n").or_else(|| rest.strip_prefix("\\\r\n")) {
            rest = after;
        } else {
            return text.len() - rest.len();
        }
    }
}
