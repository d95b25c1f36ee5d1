//! Java's positions count UTF-16 units, and strings here are UTF-8. Half of a surrogate pair, cut off from the other,
//! becomes U+FFFD, which is as long.

use crate::{Error, Result, budget};

pub fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The units from `start` up to `end`, as far as there are any.
pub fn slice(text: &str, start: usize, end: usize) -> String {
    let end = end.min(text.len());
    if text.as_bytes()[..end].is_ascii() {
        return text[start.min(end)..end].to_owned();
    }
    String::from_utf16_lossy(&text.encode_utf16().take(end).skip(start).collect::<Vec<_>>())
}

/// The first byte at or after a position.
pub fn byte_at(text: &str, position: usize) -> usize {
    let mut units = 0;
    let is_reached = |(_, letter): &(usize, char)| {
        let before = units;
        units += letter.len_utf16();
        before >= position
    };
    match text.as_bytes().get(..position) {
        Some(head) if head.is_ascii() => position,
        _ => text.char_indices().find(is_reached).map_or(text.len(), |(byte, _)| byte),
    }
}

/// A position in bytes as one in units, or -1.
pub fn position(text: &str, found: Option<usize>) -> i32 {
    found.map_or(-1, |byte| length(&text[..byte]) as i32)
}

fn out_of_bounds(what: String, length: usize) -> Error {
    Error::throws("StringIndexOutOfBoundsException", format!("{what} out of bounds for length {length}"))
}

pub(super) fn check_index(index: i32, length: usize) -> Result<usize> {
    usize::try_from(index).ok().filter(|at| *at < length).ok_or_else(|| out_of_bounds(format!("Index {index}"), length))
}

pub(super) fn check_range(start: i64, end: i64, length: usize) -> Result<std::ops::Range<usize>> {
    if start < 0 || start > end || end > length as i64 {
        return Err(out_of_bounds(format!("Range [{start}, {end})"), length));
    }
    Ok(start as usize..end as usize)
}

pub fn substring(text: &str, start: i64, end: i64) -> Result<String> {
    check_range(start, end, length(text)).map(|range| slice(text, range.start, range.end))
}

pub(super) fn unit_at(text: &str, index: i32) -> Result<u16> {
    let at = usize::try_from(index).unwrap_or(usize::MAX);
    let unit = match text.as_bytes().get(..=at) {
        Some(head) if head.is_ascii() => Some(head[at].into()),
        _ => text.encode_utf16().nth(at),
    };
    unit.ok_or_else(|| out_of_bounds(format!("Index {index}"), length(text)))
}

pub(crate) fn index_of(text: &str, wanted: &str, from: i32) -> i32 {
    let start = byte_at(text, from.max(0) as usize);
    position(text, text[start..].find(wanted).map(|byte| start + byte))
}

pub(crate) fn last_index_of(text: &str, wanted: &str, from: i32) -> i32 {
    let Ok(from) = usize::try_from(from) else { return -1 };
    position(text, text[..byte_at(text, from + length(wanted))].rfind(wanted))
}

/// `compareTo`: the difference of the first units that differ, or of the lengths.
pub fn difference(left: &str, right: &str) -> i32 {
    let mut differences = left.encode_utf16().zip(right.encode_utf16()).map(|(a, b)| i32::from(a) - i32::from(b));
    differences.find(|difference| *difference != 0).unwrap_or_else(|| length(left) as i32 - length(right) as i32)
}

pub fn hash(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(i32::from(unit)))
}

/// `padding` over and over, cut to `count` characters.
pub fn filler(padding: &str, count: usize) -> Result<String> {
    budget::afford(count, 1)?;
    Ok(padding.chars().cycle().take(count).collect())
}

pub fn repeated(text: &str, times: usize) -> Result<String> {
    budget::afford(times, text.len())?;
    Ok(text.repeat(times))
}

/// `String.trim`.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter| letter <= ' ')
}
