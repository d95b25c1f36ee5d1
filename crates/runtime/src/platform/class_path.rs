//! The modules' resources, as Java finds them on a server's class path. No link leads out of a module.

use std::path::{Component, Path, PathBuf};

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

fn path_in(module: &Module, name: &Path) -> Option<PathBuf> {
    let is_inside = name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let (folder, path) = (module.resources.canonicalize().ok()?, module.resources.join(name).canonicalize().ok()?);
    (is_inside && path.starts_with(folder)).then_some(path)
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
    let files = WalkDir::new(&module.resources).sort_by_file_name().into_iter().flatten();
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
