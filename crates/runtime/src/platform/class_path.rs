//! The modules' resources, as Java finds them on a server's class path. No link leads out of a module.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use greenroom_application::Module;
use greenroom_values::strings::charsets::byte_array;
use greenroom_values::{Builder, Error, Result, Table, Value, budget};
use walkdir::WalkDir;

use super::with_request;

pub(super) const CLASSES: Table = &[("greenroom.ClassPath", class_path)];

fn class_path(class: Builder) -> Builder {
    class
        .method("static String moduleOf(String)", |call| module_of(call.str(0)?))
        .method("static List<String> names(String)", |call| in_module(call.str(0)?, |module| Ok(names(module))))
        .method("static byte[] read(String, String)", |call| {
            let name = call.str(1)?;
            in_module(call.str(0)?, |module| read(module, name))
        })
}

fn in_module<T>(name: &str, work: impl FnOnce(&Module) -> Result<T>) -> Result<T> {
    with_request(|request| {
        let module = request.application().modules().iter().find(|module| module.is_named(name));
        work(module.ok_or_else(|| Error::lacking(format_args!("the resources of the module {name}")))?)
    })
}

/// A module's resources may be its whole folder, with a `.git` or a `.greenroom` in it.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn path_in(module: &Module, name: &Path) -> Option<PathBuf> {
    let (folder, path) = (module.resources.canonicalize().ok()?, module.resources.join(name).canonicalize().ok()?);
    let is_shown = !path.strip_prefix(folder).ok()?.iter().any(is_hidden);
    is_shown.then_some(path)
}

/// A file is known to be absent only from a folder that a module has. Any other may be in a library's jar.
fn module_of(name: &str) -> Result<Option<String>> {
    with_request(|request| {
        let (modules, name) = (request.application().modules(), Path::new(name));
        let found = modules.iter().rev().find(|module| path_in(module, name).is_some_and(|path| path.is_file()));
        let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
        if found.is_none() && !modules.iter().any(|module| folder.is_some_and(|it| path_in(module, it).is_some())) {
            return Err(Error::lacking(format_args!("the resource {}", name.display())));
        }
        Ok(found.map(|module| module.name.clone()))
    })
}

fn names(module: &Module) -> Value {
    let files = WalkDir::new(&module.resources).min_depth(1).sort_by_file_name().into_iter();
    let files = files.filter_entry(|entry| !is_hidden(entry.file_name())).flatten();
    let name = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(&module.resources).ok()?.to_str()?;
        file.file_type().is_file().then(|| name.replace(std::path::MAIN_SEPARATOR, "/").into())
    };
    Value::list(files.filter_map(name))
}

fn read(module: &Module, name: &str) -> Result<Value> {
    let path = path_in(module, Path::new(name)).ok_or_else(|| Error::throws("FileNotFoundException", name))?;
    let unreadable = |error| Error::unsupported(format!("{} cannot be read: {error}", path.display()));
    let size = path.metadata().map_err(unreadable)?.len();
    budget::afford(usize::try_from(size).unwrap_or(usize::MAX), size_of::<Value>())?;
    byte_array(&std::fs::read(&path).map_err(unreadable)?)
}
