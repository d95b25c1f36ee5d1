//! A file's text, and the rows of a CSV text.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::ImportError;

const MAX_MEGABYTES: u64 = 256;

/// A byte-order mark wins over `encoding`, which is UTF-8 unless named.
pub(crate) fn read_text(path: &Path, encoding: Option<&str>) -> Result<String, ImportError> {
    let unreadable = |cause: String| ImportError::Unreadable(format!("{} {cause}", path.display()));
    let label = encoding.unwrap_or(UTF_8.name());
    let encoding = Encoding::for_label(label.as_bytes())
        .ok_or_else(|| ImportError::Unreadable(format!("`{label}` is not an encoding; try windows-1252 or utf-16")))?;
    let mut bytes = Vec::new();
    let limit = MAX_MEGABYTES << 20;
    let size = std::fs::File::open(path)
        .and_then(|file| match file.metadata()?.len() {
            size if size > limit => Ok(size),
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        })
        .map_err(|error| unreadable(format!("cannot be read: {error}")))?;
    if size > limit {
        return Err(unreadable(format!("is larger than {MAX_MEGABYTES} MB; split it into several files")));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(unreadable("is a workbook or an archive, not text; save the sheet as CSV".to_owned()));
    }
    let (text, encoding, has_errors) = encoding.decode(&bytes);
    if has_errors {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        let message = format!(
            "{}, line {line}, is not {} text; save it as UTF-8, or name its encoding, such as windows-1252",
            path.display(),
            encoding.name()
        );
        return Err(ImportError::Ambiguous { option: "encoding", message });
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) cells: csv::StringRecord,
    /// Its text has an odd number of quotes.
    pub(crate) has_open_quote: bool,
}

/// The rows that hold something. With rows of any length allowed, reading UTF-8 text cannot fail.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut records = reader.into_records();
    let read = std::iter::from_fn(move || Some((records.next()?.ok()?, records.reader().position().byte() as usize)));
    read.filter(|(cells, _)| cells.iter().any(|cell| !cell.trim().is_empty())).map(|(cells, end)| {
        // The reader's position lies before the empty lines that it passed over.
        let start = |position: &csv::Position| {
            let rest = text.as_bytes().get(position.byte() as usize..).unwrap_or_default();
            position.line() + rest.iter().take_while(|byte| **byte == b'\n').count() as u64
        };
        let written = cells.position().and_then(|position| text.get(position.byte() as usize..end));
        let has_open_quote = written.is_some_and(|written| written.matches('"').count() % 2 == 1);
        Row { line: cells.position().map_or(0, start), cells, has_open_quote }
    })
}
