//! The repositories that an application writes in Java, and what each takes over from the generated one.

use std::collections::HashMap;
use std::fs;
use std::sync::{Mutex, OnceLock, PoisonError};

use greenroom_java::syntax::{self, TypeName, modifier};
use walkdir::WalkDir;

use crate::{Model, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RepositoryMethod {
    Save,
    Remove,
}

struct File {
    name: String,
    java: String,
    class: OnceLock<Option<Class>>,
}

struct Class {
    /// The simple name of the class that it extends.
    parent: String,
    overrides: Vec<RepositoryMethod>,
}

impl File {
    /// `None` if the file cannot be parsed.
    fn class(&self) -> Option<&Class> {
        let parse = || {
            let class = syntax::parse(&self.java).ok()?.types.into_iter().find(|class| *class.name == self.name)?;
            let parent = match &class.superclass {
                Some(TypeName::Named { path, .. }) => path.rsplit('.').next()?.to_owned(),
                _ => String::new(),
            };
            let public = class.methods.iter().filter(|method| method.modifiers.has(modifier::PUBLIC));
            let overrides = public.filter_map(|method| match &*method.name {
                "save" | "validate" => Some(RepositoryMethod::Save),
                "remove" => Some(RepositoryMethod::Remove),
                _ => None,
            });
            Some(Class { parent, overrides: overrides.collect() })
        };
        self.class.get_or_init(parse).as_ref()
    }
}

/// A file is parsed only once it is seen to name a repository that is asked about.
pub(crate) struct Repositories {
    files: Vec<File>,
    /// By the generated class. Every save asks.
    answers: Mutex<HashMap<(String, RepositoryMethod), Option<String>>>,
}

impl Repositories {
    pub(crate) fn scan(modules: &[Module]) -> Self {
        let files = modules.iter().filter_map(|module| module.java.as_ref()).flat_map(WalkDir::new).flatten();
        let is_repository = |file: &walkdir::DirEntry| {
            file.file_name().to_string_lossy().contains("Repo")
                || file.path().parent().is_some_and(|folder| folder.ends_with("repo"))
        };
        let read = |file: walkdir::DirEntry| {
            let name = file.file_name().to_str()?.strip_suffix(".java")?.to_owned();
            let java = String::from_utf8_lossy(&fs::read(file.path()).ok()?).into_owned();
            Some(File { name, java, class: OnceLock::new() })
        };
        Self { files: files.filter(is_repository).filter_map(read).collect(), answers: Mutex::default() }
    }

    /// A file that names the parent and cannot be parsed may extend it.
    fn subclasses(&self, parent: &str) -> impl Iterator<Item = &File> {
        self.files
            .iter()
            .filter(move |file| file.java.contains(parent) && file.class().is_none_or(|class| class.parent == parent))
    }

    /// The deepest class that overrides that method. An abstract repository whose source is absent may override any.
    pub(crate) fn overriding(&self, model: &Model, method: RepositoryMethod) -> Option<String> {
        let is_abstract = model.declarations().iter().any(|entity| entity.get("repository") == Some("abstract"));
        let generated = format!("{}{}Repository", if is_abstract { "Abstract" } else { "" }, model.name);
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let search = |(generated, _): &(String, _)| self.search(model, generated, is_abstract, method);
        answers.entry((generated, method)).or_insert_with_key(search).clone()
    }

    fn search(&self, model: &Model, generated: &str, is_abstract: bool, method: RepositoryMethod) -> Option<String> {
        let mut family: Vec<&File> = self.subclasses(generated).collect();
        if is_abstract && family.is_empty() {
            return Some(format!("{}Repository", model.name));
        }
        let mut next = 0;
        while let Some(parent) = family.get(next).copied() {
            for file in self.subclasses(&parent.name) {
                if !family.iter().any(|known| std::ptr::eq(*known, file)) {
                    family.push(file);
                }
            }
            next += 1;
        }
        let overrides = |file: &&File| file.class().is_none_or(|class| class.overrides.contains(&method));
        family.into_iter().rfind(overrides).map(|file| file.name.clone())
    }
}
