//! The parts of a file's name, as Guava and Commons cut them. Nothing here reaches a file.

use crate::{Builder, Call, Result};

/// The folders, the name without its extension, and the extension.
fn parts<'a>(path: &'a str, separators: &[char]) -> [&'a str; 3] {
    let (folders, name) = path.split_at(path.rfind(separators).map_or(0, |last| last + 1));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    [folders, stem, extension]
}

pub(super) fn guava_files(class: Builder) -> Builder {
    fn part(call: &Call, index: usize) -> Result<String> {
        Ok(parts(call.str(0)?.trim_end_matches('/'), &['/'])[index].to_owned())
    }
    class
        .method("static String getNameWithoutExtension(String)", |call| part(call, 1))
        .method("static String getFileExtension(String)", |call| part(call, 2))
}

pub(super) fn filename_utils(class: Builder) -> Builder {
    fn on(call: &Call, work: fn(&str, [&str; 3]) -> String) -> Result<Option<String>> {
        Ok(call.optional_str(0)?.map(|path| work(path, parts(path, &['/', '\\']))))
    }
    class
        .method("static String getName(String)", |call| {
            on(call, |path, [folders, ..]| path[folders.len()..].to_owned())
        })
        .method("static String getBaseName(String)", |call| on(call, |_, [_, stem, _]| stem.to_owned()))
        .method("static String getExtension(String)", |call| on(call, |_, [.., extension]| extension.to_owned()))
        .method("static String removeExtension(String)", |call| {
            on(call, |_, [folders, stem, _]| [folders, stem].concat())
        })
}
