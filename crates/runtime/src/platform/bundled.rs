//! The platform's classes that are written in Java. A file under `java/` holds several packages, each with its imports
//! and then its classes, which start and end in the first column.

use std::path::Path;
use std::sync::LazyLock;

use greenroom_java::Source;
use rustc_hash::FxHashMap;

const FOLDER: &str = "built-in";

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("java/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "actions.java",
    "application.java",
    "criteria.java",
    "exports.java",
    "files.java",
    "filters.java",
    "importers.java",
    "injection.java",
    "libraries.java",
    "outside.java",
    "requests.java",
    "streams.java",
    "templates.java",
    "text.java"
);

static CLASSES: LazyLock<FxHashMap<String, Class>> =
    LazyLock::new(|| FILES.iter().flat_map(|(file, text)| classes_in(file, text)).collect());

pub(super) struct Class {
    file: &'static str,
    /// Its `package` and `import` lines, as one.
    header: String,
    first_line: u32,
    text: String,
}

impl Class {
    pub fn read(&self) -> Source {
        let text = format!("{}{}", self.header, self.text);
        Source { path: Path::new(FOLDER).join(self.file), first_line: self.first_line, text }
    }
}

pub(super) fn source(name: &str) -> Option<&'static Class> {
    CLASSES.get(name)
}

/// Whether it is one of these classes, or is nested in one.
pub(super) fn has(class: &str) -> bool {
    let class = class.split('$').next().unwrap_or(class);
    CLASSES.contains_key(class) || class.rsplit_once('.').is_some_and(|(outer, _)| CLASSES.contains_key(outer))
}

/// Whether it is one of the methods that the platform's own views call.
pub(super) fn has_action(class: &str, method: &str) -> bool {
    source(class).is_some_and(|class| class.file == "actions.java" && class.text.contains(&format!(" {method}(")))
}

pub(super) fn holds(path: &Path) -> bool {
    path.starts_with(FOLDER)
}

fn classes_in(file: &'static str, text: &str) -> Vec<(String, Class)> {
    let (mut classes, mut package, mut header) = (Vec::<(String, Class)>::new(), "", String::new());
    for (line, first_line) in text.lines().zip(1..) {
        if let Some(name) = line.strip_prefix("package ") {
            (package, header) = (name.trim_end_matches(';'), line.to_owned());
        } else if line.starts_with("import ") {
            header.push_str(line);
        } else if let Some(name) = line.strip_prefix("public ").and_then(declared_name) {
            let class = Class { file, header: header.clone(), first_line, text: format!("{line}\n") };
            classes.push((format!("{package}.{name}"), class));
        } else if let Some((_, class)) = classes.last_mut() {
            class.text.extend([line, "\n"]);
        }
    }
    classes
}

fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.split([' ', '<', '(']);
    words.find(|word| ["class", "interface", "@interface", "enum", "record"].contains(word))?;
    words.next()
}
