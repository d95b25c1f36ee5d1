//! Reading and parsing the XML files, in parallel, and only those that changed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8};
use greenroom_source::{Diagnostic, SourceFile, read_bytes};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{MissingAddOn, discovery, order};
use crate::repositories::Repositories;
use crate::xml::{self, Element};
use crate::{Module, Sources, Workflow};

pub(crate) const BUILT_IN_MODULE: &str = "built-in";

/// What every application runs on, whether or not its sources were given.
const PLATFORM_MODULES: [&str; 2] = ["axelor-core", "axelor-web"];

const DOMAINS: &str = "domain-models";
const VIEWS: &str = "object-views";

static BUILT_IN: LazyLock<Arc<Element>> = LazyLock::new(|| {
    let file = SourceFile::detached("built-in/platform.xml", include_str!("platform.xml"));
    xml::parse(&file, &BUILT_IN_MODULE.into()).expect("platform.xml is well formed")
});

pub(crate) struct Files {
    pub(crate) modules: Vec<Module>,
    /// In module order, then by path.
    files: Vec<Arc<XmlFile>>,
    built_in: Arc<SourceFile>,
    pub(crate) root: PathBuf,
    pub(crate) configuration: Option<PathBuf>,
    pub(crate) missing_add_ons: Vec<MissingAddOn>,
    diagnostics: Vec<Diagnostic>,
    pub(crate) platform_version: OnceLock<Option<u32>>,
    pub(crate) workflows: OnceLock<Vec<Workflow>>,
    pub(crate) repositories: OnceLock<Repositories>,
}

pub(super) struct XmlFile {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    content: Result<(Arc<SourceFile>, Arc<Element>), Diagnostic>,
}

impl Files {
    pub(super) fn read(sources: &Sources, previous: Option<&Self>, touched: &[PathBuf]) -> Self {
        let known =
            previous.filter(|previous| previous.root == sources.root).into_iter().flat_map(|files| &files.files);
        let mut known: FxHashMap<&OsStr, _> = known.map(|file| (file.path.as_os_str(), file)).collect();
        for path in touched {
            known.remove(path.as_os_str());
        }
        let discovery = discovery::discover(sources);
        let found: Vec<_> = discovery.modules.into_values().collect();
        let read = found.into_par_iter().map(|(module, paths)| {
            let name: Arc<str> = module.name.as_str().into();
            let file = |path: PathBuf| {
                let stamp = path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok();
                match known.get(path.as_os_str()).filter(|file| stamp.is_some() && file.stamp == stamp) {
                    Some(file) => Arc::clone(file),
                    None => Arc::new(XmlFile { content: parse(&sources.root, &path, &name), path, stamp }),
                }
            };
            (module, paths.into_par_iter().map(file).collect::<Vec<_>>())
        });
        // Other programs keep a `views/` folder too.
        let is_module = |(module, files): &(Module, Vec<Arc<XmlFile>>)| {
            !files.is_empty() || module.skills.is_some() || module.agents.is_some() || module.java.is_some()
        };
        let (modules, files): (Vec<_>, Vec<_>) =
            order::sort(read.filter(is_module).collect(), &sources.modules).into_iter().unzip();
        Self {
            platform_version: OnceLock::new(),
            workflows: OnceLock::new(),
            repositories: OnceLock::new(),
            modules,
            files: files.into_iter().flatten().collect(),
            built_in: Arc::clone(BUILT_IN.origin().span.file()),
            root: sources.root.clone(),
            configuration: discovery.configurations.into_iter().min_by_key(|path| path.components().count()),
            missing_add_ons: discovery.missing_add_ons,
            diagnostics: discovery.diagnostics,
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        let same_files = self.files.iter().map(Arc::as_ptr).eq(other.files.iter().map(Arc::as_ptr));
        same_files
            && self.modules == other.modules
            && self.configuration == other.configuration
            && self.diagnostics == other.diagnostics
    }

    pub(super) fn has_same_domains(&self, other: &Self) -> bool {
        self.domains().map(Arc::as_ptr).eq(other.domains().map(Arc::as_ptr))
    }

    pub(crate) fn built_in(&self) -> &'static Arc<Element> {
        &BUILT_IN
    }

    pub(crate) fn domains(&self) -> impl Iterator<Item = &Arc<Element>> {
        std::iter::once(self.built_in()).chain(self.files.iter().filter_map(|file| file.domain()))
    }

    pub(crate) fn views(&self) -> impl Iterator<Item = &Arc<Element>> {
        self.files.iter().filter_map(|file| file.views())
    }

    pub(crate) fn workflows(&self) -> impl Iterator<Item = &Arc<Element>> {
        self.files.iter().filter_map(|file| file.root("workflows"))
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        let files = self.files.iter().map(|file| match &file.content {
            Ok((source, _)) => source,
            Err(diagnostic) => diagnostic.span.file(),
        });
        std::iter::once(&self.built_in).chain(files)
    }

    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.files.iter().filter_map(|file| file.content.as_ref().err()).chain(&self.diagnostics)
    }

    pub(crate) fn has_module(&self, name: &str) -> bool {
        PLATFORM_MODULES.contains(&name) || self.modules.iter().any(|module| module.name == name)
    }

    /// Whether an element's `if-module`, if it has one, is loaded.
    pub(crate) fn allows(&self, element: &Element) -> bool {
        element.list("if-module").all(|module| self.has_module(module))
    }
}

impl XmlFile {
    fn root(&self, tag: &str) -> Option<&Arc<Element>> {
        self.content.as_ref().ok().map(|(_, root)| root).filter(|root| root.tag() == tag)
    }

    pub(super) fn domain(&self) -> Option<&Arc<Element>> {
        self.root(DOMAINS)
    }

    pub(super) fn views(&self) -> Option<&Arc<Element>> {
        self.root(VIEWS)
    }
}

fn parse(root: &Path, path: &Path, module: &Arc<str>) -> Result<(Arc<SourceFile>, Arc<Element>), Diagnostic> {
    let bytes = read_bytes(root, path)?;
    let (text, encoding, is_malformed) = declared_encoding(&bytes).unwrap_or(UTF_8).decode(&bytes);
    let file = SourceFile::new(root, path, text);
    if is_malformed {
        let offset = file.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!("this file is not {} text", encoding.name());
        return Err(Diagnostic::error("wrong_encoding", file.span(offset..offset + 1), message)
            .help("save it as UTF-8, or name its encoding in the first line: <?xml version=\"1.0\" encoding=\"…\"?>"));
    }
    let element = xml::parse(&file, module)?;
    Ok((file, element))
}

/// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, after) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    Encoding::for_label(after.split(['"', '\'']).nth(1)?.as_bytes()).map(Encoding::output_encoding)
}
