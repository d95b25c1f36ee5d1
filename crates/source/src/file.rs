//! A text file held in memory, and positions in it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::{Diagnostic, Span};

/// The largest definition file that is read. Real ones stay under one megabyte.
pub const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text is exactly the file's, byte-order mark and line endings included, so that an edit by range keeps the rest.
pub struct SourceFile {
    path: PathBuf,
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl SourceFile {
    /// `root` is the workspace, from which the file is named.
    pub fn new(root: &Path, path: &Path, text: impl Into<String>) -> Arc<Self> {
        let name = display_name(root, path);
        Arc::new(Self { path: path.to_owned(), name, text: text.into(), line_starts: OnceLock::new() })
    }

    /// Text that is no file of the workspace, such as a built-in definition.
    pub fn detached(name: &str, text: impl Into<String>) -> Arc<Self> {
        Self::new(Path::new(""), Path::new(name), text)
    }

    pub fn read(root: &Path, path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let error = match String::from_utf8(read_bytes(root, path)?) {
            Ok(text) => return Ok(Self::new(root, path, text)),
            Err(error) => error,
        };
        let offset = error.utf8_error().valid_up_to();
        let file = Self::new(root, path, String::from_utf8_lossy(error.as_bytes()));
        Err(Diagnostic::error("not_utf8", file.span(offset..offset + 1), "this file is not UTF-8 text")
            .help("save it again with the UTF-8 encoding"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path from the workspace, with `/` between its parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A range that overshoots the text or splits a character is widened or cut to fit.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end.min(self.text.len())).max(start);
        Span { file: Arc::clone(self), start, end }
    }

    /// Where to report what concerns the file as a whole.
    pub fn start(self: &Arc<Self>) -> Span {
        self.span(self.content_start()..self.content_start())
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.content_start());
        let line = self.line_starts().partition_point(|&start| start <= offset);
        Position { line, column: self.text[self.line_range(line).start..offset].chars().count() + 1 }
    }

    /// The byte at a position, which is held to its line.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line_range(position.line);
        let column = self.text[line.clone()].char_indices().nth(position.column.saturating_sub(1));
        column.map_or(line.end, |(offset, _)| line.start + offset)
    }

    /// A line without its ending. Past the last line, the range is empty.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts().get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    /// The ending to give a line that is added to this file.
    pub fn line_ending(&self) -> &'static str {
        if self.text[self.line_range(1).end..].starts_with("\r\n") { "\r\n" } else { "\n" }
    }

    pub(crate) fn content_start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(self.content_start()).chain(later).collect()
        })
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A file's bytes, for a format that declares its own encoding.
pub fn read_bytes(root: &Path, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let place = || SourceFile::new(root, path, "").start();
    match read_within_limit(path) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            let message = format!("this file is larger than {} MB", MAX_FILE_BYTES / 1024 / 1024);
            Err(Diagnostic::error("file_too_large", place(), message).help("split it into several files"))
        }
        Err(error) => Err(Diagnostic::error("unreadable_file", place(), format!("this file cannot be read: {error}"))
            .help("check that it exists and that you may read it")),
    }
}

fn read_within_limit(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let metadata = path.metadata()?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let size = File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

/// How messages name `path`: from `root`, through `..` when it lies beside it, and whole when the two share no folder.
pub fn display_name(root: &Path, path: &Path) -> String {
    let shared = root.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let shares_a_folder = path.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    if !shares_a_folder {
        return path.to_string_lossy().into_owned();
    }
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
