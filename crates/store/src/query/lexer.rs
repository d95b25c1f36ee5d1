use std::fmt;

use super::syntax::Parameter;
use super::unsupported;
use crate::StoreError;

const MAX_LENGTH: usize = 256 * 1024;

/// Longer ones first.
const SYMBOLS: [&str; 17] = ["<>", "!=", "<=", ">=", "||", "[]", "=", "<", ">", "(", ")", ",", ".", "+", "-", "*", "/"];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Word(String),
    Number(String),
    Text(String),
    Parameter(Parameter),
    Symbol(&'static str),
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Number(text) => formatter.write_str(text),
            Self::Text(text) => write!(formatter, "'{text}'"),
            Self::Parameter(Parameter::Named(name)) => write!(formatter, ":{name}"),
            Self::Parameter(Parameter::Position(position)) => write!(formatter, "?{position}"),
            Self::Symbol(symbol) => formatter.write_str(symbol),
        }
    }
}

pub(super) fn tokens(jpql: &str) -> Result<Vec<Token>, StoreError> {
    if jpql.len() > MAX_LENGTH {
        return Err(unsupported(format_args!("more than {} KB of text", MAX_LENGTH / 1024)));
    }
    let mut tokens = Vec::new();
    let mut unnumbered = 0;
    let mut rest = jpql.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, after) = match first {
            '\'' => text(&rest[1..])?,
            '?' => {
                let (digits, after) = take(&rest[1..], |c| c.is_ascii_digit());
                unnumbered += usize::from(digits.is_empty());
                let position = if digits.is_empty() { unnumbered } else { digits.parse().unwrap_or(usize::MAX) };
                (Token::Parameter(Parameter::Position(position)), after)
            }
            ':' if rest[1..].trim_start().starts_with(is_name) => {
                let (name, after) = take(rest[1..].trim_start(), is_name);
                (Token::Parameter(Parameter::Named(name.to_owned())), after)
            }
            '0'..='9' => {
                let (digits, after) = take(rest, |c| c.is_ascii_digit() || c == '.');
                let after =
                    ["L", "l", "BD", "D", "F"].iter().find_map(|suffix| after.strip_prefix(suffix)).unwrap_or(after);
                (Token::Number(digits.to_owned()), after)
            }
            _ if is_name(first) => {
                let (word, after) = take(rest, is_name);
                (Token::Word(word.to_owned()), after)
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Token::Symbol(symbol), &rest[symbol.len()..]),
                None if first == '"' => return Err(unsupported("double quotes (text goes in single quotes)")),
                None => return Err(unsupported(format_args!("`{first}`"))),
            },
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn take(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()))
}

/// What follows an opening quote. Two quotes stand for one.
fn text(mut rest: &str) -> Result<(Token, &str), StoreError> {
    let mut text = String::new();
    loop {
        let (part, after) =
            rest.split_once('\'').ok_or_else(|| StoreError::Query("a quote is never closed".to_owned()))?;
        text.push_str(part);
        let Some(after) = after.strip_prefix('\'') else { return Ok((Token::Text(text), after)) };
        text.push('\'');
        rest = after;
    }
}
