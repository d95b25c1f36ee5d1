//! The `static final` constants in a repository's `<extra-code>`.

use std::sync::Arc;

use greenroom_script::Dialect;

use crate::Code;
use crate::xml::Element;

#[derive(Debug, Clone)]
pub struct Constant {
    pub name: String,
    /// As declared: `int`, `String`, `BigDecimal`…
    pub java_type: String,
    /// Its value where that is a whole number, a text or a boolean, written out or through another constant of the same
    /// repository.
    pub value: Option<serde_json::Value>,
    /// Its initialiser as a script, for any other. A bare name in it may be another constant.
    pub code: Code,
}

pub(super) fn read(declarations: &[Arc<Element>]) -> Vec<Constant> {
    let mut constants: Vec<Constant> = Vec::new();
    for block in declarations.iter().flat_map(|entity| entity.children_named("extra-code")) {
        let (Some(java), span) = (block.text(), block.text_span()) else { continue };
        for statement in statements(java) {
            let Some((head, initialiser)) = statement.split_once('=') else { continue };
            let words: Vec<_> = head.split_whitespace().collect();
            let [modifiers @ .., java_type, name] = words.as_slice() else { continue };
            if !modifiers.contains(&"static") && !modifiers.contains(&"final") {
                continue;
            }
            let initialiser = initialiser.trim();
            let earlier = || constants.iter().find(|constant| constant.name == initialiser)?.value.clone();
            let value = literal(initialiser).or_else(earlier);
            let place = java.find(name).map_or(span.clone(), |start| span.narrow(java, start..start + name.len()));
            let code = Code::new(initialiser, Dialect::Java, place);
            constants.push(Constant { name: (*name).to_owned(), java_type: (*java_type).to_owned(), value, code });
        }
    }
    constants
}

fn literal(java: &str) -> Option<serde_json::Value> {
    // Java's decimal integers, booleans and strings are spelt as JSON's.
    let number = java.strip_suffix(['L', 'l']).filter(|_| java.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    let value: serde_json::Value = serde_json::from_str(number.unwrap_or(java)).ok()?;
    (value.is_i64() || value.is_string() || value.is_boolean()).then_some(value)
}

/// The statements of a class body, without comments, and without the methods between them.
fn statements(java: &str) -> Vec<String> {
    let mut statements = Vec::new();
    let mut current = String::new();
    let mut depth = 0_usize;
    let mut rest = java;
    while let Some(letter) = rest.chars().next() {
        let length = match letter {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            '"' | '\'' => quoted_length(rest, letter),
            _ => letter.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        match letter {
            '/' if length > 1 => current.push(' '),
            ';' if depth == 0 => statements.push(std::mem::take(&mut current)),
            _ => current.push_str(token),
        }
        depth = if letter == '{' { depth + 1 } else { depth.saturating_sub(usize::from(letter == '}')) };
        let ends_a_method =
            letter == '}' && depth == 0 && current.find('=').is_none_or(|at| current[..at].contains('{'));
        if ends_a_method {
            current.clear();
        }
    }
    statements
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((offset, letter)) = letters.next() {
        if letter == quote {
            return offset + 1;
        }
        if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}
