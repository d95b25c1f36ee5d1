//! `greenroom.yaml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_application::{Application, Sources};
use greenroom_source::yaml::{self, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use jiff::tz::TimeZone;

const FORMAT: i64 = 1;
const KEYS: [&str; 6] = ["format", "application", "skills", "agents", "modules", "timezone"];

#[derive(Clone)]
pub struct Settings {
    pub application: Vec<PathBuf>,
    /// Null for the default: the folder of that name, and each module's own.
    pub skills: Option<Vec<PathBuf>>,
    pub agents: Option<Vec<PathBuf>>,
    pub modules: Vec<Spanned<String>>,
    pub timezone: TimeZone,
    /// Folders that were named and do not exist, which a watcher should wait for.
    pub missing: Vec<PathBuf>,
}

impl Settings {
    pub(super) fn read(root: &Path, file: Option<&Arc<SourceFile>>) -> (Self, Vec<Diagnostic>) {
        let mut settings = Self {
            application: vec![root.to_owned()],
            skills: None,
            agents: None,
            modules: Vec::new(),
            timezone: TimeZone::UTC,
            missing: Vec::new(),
        };
        let mut reader = Reader::new();
        match file.map(yaml::parse) {
            Some(Ok(node)) => settings.fill(&mut reader, root, &node),
            Some(Err(diagnostic)) => reader.report(diagnostic),
            None => {}
        }
        (settings, reader.finish())
    }

    pub(super) fn sources(&self, root: &Path) -> Sources {
        let modules = self.modules.iter().map(|name| name.value.clone()).collect();
        Sources { root: root.to_owned(), folders: self.application.clone(), modules }
    }

    pub(super) fn check_modules(&self, application: &Application) -> Vec<Diagnostic> {
        let known = || application.modules().iter().map(|module| &module.name);
        let unknown = |name: &Spanned<String>| {
            Diagnostic::warning(
                "unknown_module",
                name.span.clone(),
                format!("the application has no module `{}`", name.value),
            )
            .help("a module goes by the name of its folder")
            .suggest(name, known())
        };
        self.modules.iter().filter(|name| !known().any(|module| *module == name.value)).map(unknown).collect()
    }

    fn fill(&mut self, reader: &mut Reader, root: &Path, node: &Node) {
        if let Some(format) = node.get("format") {
            check_format(reader, format);
        }
        let Some(fields) = reader.fields(node, "greenroom.yaml", &KEYS) else { return };
        if let Some(node) = fields.get("application") {
            self.application = self.folders(reader, root, node, "`application`");
        }
        self.skills = fields.get("skills").map(|node| self.folders(reader, root, node, "`skills`"));
        self.agents = fields.get("agents").map(|node| self.folders(reader, root, node, "`agents`"));
        self.modules = fields.get("modules").map(|node| reader.texts(node, "`modules`")).unwrap_or_default();
        if let Some(name) = fields.get("timezone").and_then(|node| reader.text(node, "`timezone`")) {
            match TimeZone::get(&name) {
                Ok(zone) => self.timezone = zone,
                Err(_) => reader.report(unknown_zone(&name)),
            }
        }
    }

    /// One folder, or a list of them.
    fn folders(&mut self, reader: &mut Reader, root: &Path, node: &Node, what: &str) -> Vec<PathBuf> {
        let names = match node.as_text() {
            Some(_) => reader.text(node, what).into_iter().collect(),
            None => reader.texts(node, what),
        };
        let mut folders = Vec::new();
        for name in names {
            let path = root.join(&name.value);
            match dunce::canonicalize(&path) {
                Ok(folder) if folder.is_dir() => folders.push(folder),
                _ => {
                    let message = format!("there is no folder `{}`", name.value);
                    let help = format!("a path is absolute, or starts from {}", root.display());
                    reader.report(Diagnostic::error("missing_folder", name.span, message).help(help));
                    self.missing.push(path);
                }
            }
        }
        folders
    }
}

fn check_format(reader: &mut Reader, node: &Node) {
    let Some(format) = reader.integer(node, "`format`").filter(|&format| format != FORMAT) else { return };
    let message = format!("this Greenroom reads format {FORMAT}, and the workspace has format {format}");
    let help = if format > FORMAT { "upgrade Greenroom" } else { "write `format: 1`" };
    reader.report(Diagnostic::error("unknown_format", node.span.clone(), message).help(help));
}

fn unknown_zone(name: &Spanned<String>) -> Diagnostic {
    Diagnostic::error("unknown_timezone", name.span.clone(), format!("there is no time zone `{}`", name.value))
        .help("write a name such as `Europe/Paris` or `UTC`")
        .suggest(name, jiff::tz::db().available().map(|zone| zone.to_string()))
}
