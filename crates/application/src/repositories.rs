//! The repositories that an application writes in Java, and what each takes over from the generated one.

use std::fs;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use crate::{Model, Module};

static DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bclass\s+(\w+)\s+extends\s+(?:\w+\.)*(\w+)").expect("a valid pattern"));
static OVERRIDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bpublic\s+[\w<>,.?\s]+\s(save|validate|remove)\s*\(").expect("a valid pattern"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepositoryMethod {
    Save,
    Remove,
}

struct Class {
    name: String,
    overrides: Vec<RepositoryMethod>,
}

/// Classes by the simple name of the one that they extend.
pub(crate) struct Repositories(FxHashMap<String, Vec<Class>>);

impl Repositories {
    pub(crate) fn scan(modules: &[Module]) -> Self {
        let files = modules.iter().filter_map(|module| module.java.as_ref()).flat_map(WalkDir::new).flatten();
        let is_repository = |file: &walkdir::DirEntry| {
            file.file_name().to_string_lossy().contains("Repo")
                || file.path().parent().is_some_and(|folder| folder.ends_with("repo"))
        };
        let mut classes = FxHashMap::<String, Vec<Class>>::default();
        for bytes in files.filter(is_repository).filter_map(|file| fs::read(file.path()).ok()) {
            let java = String::from_utf8_lossy(&bytes);
            let Some(declaration) = DECLARATION.captures(&java) else { continue };
            let method = |name: &str| if name == "remove" { RepositoryMethod::Remove } else { RepositoryMethod::Save };
            let overrides = OVERRIDE.captures_iter(&java).map(|found| method(&found[1])).collect();
            classes
                .entry(declaration[2].to_owned())
                .or_default()
                .push(Class { name: declaration[1].to_owned(), overrides });
        }
        Self(classes)
    }

    /// The deepest class that overrides that method. An abstract repository whose source is absent may override any.
    pub(crate) fn overriding(&self, model: &Model, method: RepositoryMethod) -> Option<String> {
        let is_abstract = model.declarations().iter().any(|entity| entity.get("repository") == Some("abstract"));
        let generated = format!("{}{}Repository", if is_abstract { "Abstract" } else { "" }, model.name);
        if is_abstract && !self.0.contains_key(&generated) {
            return Some(format!("{}Repository", model.name));
        }
        let mut family: Vec<&Class> = self.0.get(&generated)?.iter().collect();
        let mut next = 0;
        while let Some(parent) = family.get(next).copied() {
            for class in self.0.get(&parent.name).into_iter().flatten() {
                if !family.iter().any(|known| std::ptr::eq(*known, class)) {
                    family.push(class);
                }
            }
            next += 1;
        }
        family.into_iter().rfind(|class| class.overrides.contains(&method)).map(|class| class.name.clone())
    }
}
