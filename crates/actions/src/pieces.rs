//! Finds the `${name.path}` placeholders in a string.

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The text between `${` and `}`.
    Reference(&'a str),
}

/// Splits a string at its placeholders. Braces around anything but a path are text.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut taken = 0;
    for (start, _) in text.match_indices("${") {
        let inside = &text[start + 2..];
        let length = inside.find(|c: char| !(c.is_ascii_alphanumeric() || "_.*".contains(c))).unwrap_or(inside.len());
        let (path, rest) = inside.split_at(length);
        if !rest.starts_with('}') || !is_path(path) {
            continue;
        }
        if start > taken {
            pieces.push(Piece::Text(&text[taken..start]));
        }
        pieces.push(Piece::Reference(path));
        taken = start + length + 3;
    }
    if taken < text.len() {
        pieces.push(Piece::Text(&text[taken..]));
    }
    pieces
}

fn is_path(path: &str) -> bool {
    let mut segments = path.split('.');
    segments.next().is_some_and(is_identifier)
        && segments.all(|segment| segment == "*" || !(segment.is_empty() || segment.contains('*')))
}

pub(crate) fn is_identifier(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(|first| first.is_ascii_alphabetic() || first == '_')
        && characters.all(|character| character.is_ascii_alphanumeric() || character == '_')
}
