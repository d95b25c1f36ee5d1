//! A zip as names and contents, up to a maximum size.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;

use greenroom_actions::ActionError;
use greenroom_project::has_extension;
use greenroom_source::{MAX_FILE_BYTES, write_atomically};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MEGABYTE: u64 = 1024 * 1024;
const MAX_BYTES: u64 = 64 * MEGABYTE;
const MAX_ENTRIES: usize = 10_000;
/// What a Mac or Windows adds to a folder that it compresses.
const LITTER: [&str; 3] = ["__MACOSX", ".DS_Store", "Thumbs.db"];

/// Each name is a relative path, with `/` between its parts.
pub(super) type Entries = BTreeMap<String, Vec<u8>>;

pub(super) fn read(path: &Path) -> Result<Entries, ActionError> {
    let unreadable = |reason: &dyn Display| {
        ActionError::new("invalid_bundle", format!("{} cannot be read as a zip: {reason}", path.display()))
    };
    check_size(0, fs::metadata(path).map_err(|error| unreadable(&error))?.len())?;
    let file = File::open(path).map_err(|error| unreadable(&error))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| unreadable(&error))?;
    check_size(archive.len(), 0)?;

    let (mut entries, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        let written = entry.name().map_err(|error| unreadable(&error))?.replace('\\', "/");
        let name = enclosed(&written).filter(|_| !entry.is_symlink()).ok_or_else(|| escapes(&written))?;
        if written.ends_with('/') || name.is_empty() || name.split('/').any(|part| LITTER.contains(&part)) {
            continue;
        }
        // The size that a zip declares may be a lie, so the bytes are counted as they come.
        let mut contents = Vec::new();
        entry.take(MAX_FILE_BYTES + 1).read_to_end(&mut contents).map_err(|error| unreadable(&error))?;
        if contents.len() as u64 > MAX_FILE_BYTES {
            return Err(too_large(&format!("its entry `{name}` is larger than {} MB", MAX_FILE_BYTES / MEGABYTE)));
        }
        total += contents.len() as u64;
        check_size(0, total)?;
        entries.push((name, contents));
    }
    distinct(entries)
}

/// Refuses names that would be one file on some disk, or a file and a folder at once.
pub(super) fn distinct(entries: Vec<(String, Vec<u8>)>) -> Result<Entries, ActionError> {
    let folded: Vec<String> = entries.iter().map(|(name, _)| name.to_lowercase()).collect();
    let mut taken: HashSet<&str> =
        folded.iter().flat_map(|name| name.match_indices('/').map(move |(end, _)| &name[..end])).collect();
    if let Some(index) = folded.iter().position(|name| !taken.insert(name)) {
        let message = format!("the bundle is refused: it has two entries for `{}`; remove one", entries[index].0);
        return Err(ActionError::new("invalid_bundle", message));
    }
    Ok(entries.into_iter().collect())
}

/// The same files give the same bytes, whenever they were saved.
pub(super) fn write<'a>(
    path: &Path,
    entries: impl Iterator<Item = Result<(&'a str, Vec<u8>), ActionError>>,
) -> Result<(), ActionError> {
    if !has_extension(&dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned()), &["zip"]) {
        return Err(ActionError::new(
            "invalid_name",
            format!("{} is not a zip; end its name with .zip", path.display()),
        ));
    }
    let (mut zip, mut total) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    for (index, entry) in entries.enumerate() {
        let (name, contents) = entry?;
        total += contents.len() as u64;
        check_size(index + 1, total)?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    write_atomically(path, zip.finish()?.into_inner())
        .map_err(|error| ActionError::new("not_written", format!("{} cannot be written: {error}", path.display())))
}

/// Stricter than the zip crate, which reads `/a` as `a`, and lets `skills/../a` change folders.
fn enclosed(written: &str) -> Option<String> {
    let parts: Vec<&str> = written.split('/').filter(|part| !["", "."].contains(part)).collect();
    let is_plain = |part: &&str| *part != ".." && !part.contains(|c: char| c == ':' || c.is_control());
    (!written.starts_with('/') && parts.iter().all(is_plain)).then(|| parts.join("/"))
}

fn escapes(name: &str) -> ActionError {
    let message =
        format!("the bundle is refused: its entry `{name}` could lead out of its folder; remove or rename it");
    ActionError::new("outside_workspace", message)
}

fn check_size(entries: usize, bytes: u64) -> Result<(), ActionError> {
    if entries > MAX_ENTRIES {
        return Err(too_large(&format!("it has more than {MAX_ENTRIES} entries")));
    }
    if bytes > MAX_BYTES {
        return Err(too_large(&format!("it holds more than {} MB", MAX_BYTES / MEGABYTE)));
    }
    Ok(())
}

fn too_large(reason: &str) -> ActionError {
    ActionError::new(
        "bundle_too_large",
        format!("the bundle is refused: {reason}; leave out its largest assets, or split it"),
    )
}
