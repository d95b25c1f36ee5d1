//! A module's jars, where Gradle or Maven has cached them, unpacked into the shape of a checkout.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHasher;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::gradle::Dependency;

const MAX_MEGABYTES: u64 = 512;

/// The rest of a jar is compiled code and the web client's files.
const RESOURCE_FOLDERS: [&str; 8] = ["domains", "views", "workflows", "i18n", "data-init", "data-demo", "apps", "ai"];

pub(super) struct Jars {
    name: String,
    main: PathBuf,
    pub(super) sources: Option<PathBuf>,
    pom: Option<PathBuf>,
}

impl Jars {
    pub(super) fn find(Dependency { group, name, version, .. }: &Dependency) -> Option<Self> {
        let (version, home) = (version.as_ref()?, dirs::home_dir()?);
        let gradle = std::env::var_os("GRADLE_USER_HOME").map_or_else(|| home.join(".gradle"), PathBuf::from);
        let caches = [
            gradle.join("caches/modules-2/files-2.1").join(group),
            home.join(".m2/repository").join(group.replace('.', "/")),
        ];
        let file = |ending: &str| {
            let wanted = format!("{name}-{version}{ending}");
            let mut files = caches.iter().flat_map(|cache| WalkDir::new(cache.join(name).join(version))).flatten();
            files.find(|file| file.file_name() == wanted.as_str()).map(walkdir::DirEntry::into_path)
        };
        Some(Self { name: name.clone(), main: file(".jar")?, sources: file("-sources.jar"), pom: file(".pom") })
    }

    /// The Axelor modules that this one needs in turn.
    pub(super) fn dependencies(&self, of: &Dependency) -> Vec<Dependency> {
        let text = self.pom.as_ref().and_then(|pom| fs::read_to_string(pom).ok()).unwrap_or_default();
        let Ok(pom) = roxmltree::Document::parse(&text) else { return Vec::new() };
        let read = |node: roxmltree::Node| {
            let part = |tag: &str| node.children().find(|child| child.tag_name().name() == tag)?.text();
            Dependency::new(part("groupId")?, part("artifactId")?, part("version"), of.span.clone())
                .filter(|_| part("scope") != Some("test"))
        };
        pom.descendants().filter(|node| node.tag_name().name() == "dependency").filter_map(read).collect()
    }

    /// The module's folder, in the user's cache. It is unpacked once, and again when a jar changes.
    pub(super) fn unpacked(&self) -> io::Result<PathBuf> {
        let mut stamp = FxHasher::default();
        for jar in std::iter::once(&self.main).chain(&self.sources) {
            let about = jar.metadata()?;
            (jar, about.len(), about.modified()?).hash(&mut stamp);
        }
        let cache = dirs::cache_dir().ok_or_else(|| io::Error::other("there is no cache folder"))?;
        let cache = cache.join("greenroom/add-ons");
        let folder = cache.join(format!("{:016x}", stamp.finish()));
        if !folder.is_dir() {
            // Another process may be doing the same, and must never see half of it.
            fs::create_dir_all(&cache)?;
            let draft = tempfile::tempdir_in(&cache)?;
            self.unpack(&draft.path().join(&self.name).join("src/main"))?;
            fs::rename(draft.path(), &folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
        }
        Ok(folder.join(&self.name))
    }

    fn unpack(&self, main: &Path) -> io::Result<()> {
        let resources = main.join("resources");
        fs::create_dir_all(&resources)?;
        extract(&self.main, &resources, |path| RESOURCE_FOLDERS.iter().any(|folder| path.starts_with(folder)))?;
        let Some(sources) = &self.sources else { return Ok(()) };
        let generated = generated_sources(&resources.join("domains"));
        let is_written = |path: &Path| path.extension().is_some_and(|it| it == "java") && !generated.contains(path);
        extract(sources, &main.join("java"), is_written)
    }
}

fn extract(jar: &Path, folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(jar)?))?;
    let mut room = MAX_MEGABYTES << 20;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(path) = entry.enclosed_name().filter(|path| entry.is_file() && is_wanted(path)) else { continue };
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        room -= io::copy(&mut entry.take(room), &mut File::create(path)?)?;
        if room == 0 {
            return Err(io::Error::other(format!("it holds more than {MAX_MEGABYTES} MB")));
        }
    }
    Ok(())
}

/// A source jar also holds what the build made from the domain files. Greenroom makes its own, from all modules' files.
fn generated_sources(domains: &Path) -> HashSet<PathBuf> {
    let mut generated = HashSet::new();
    for text in WalkDir::new(domains).into_iter().flatten().filter_map(|file| fs::read_to_string(file.path()).ok()) {
        let Ok(document) = roxmltree::Document::parse(&text) else { continue };
        let elements = || document.root_element().children();
        let folder = |attribute| elements().find_map(|it| it.attribute(attribute)).map(|it| it.replace('.', "/"));
        let Some(package) = folder("package") else { continue };
        let repositories = folder("repo-package").unwrap_or_else(|| format!("{package}/repo"));
        for element in elements().filter(|element| ["entity", "enum"].contains(&element.tag_name().name())) {
            let name = element.attribute("name").unwrap_or_default();
            let prefix =
                if element.attribute("repository").is_some_and(|it| it != "default") { "Abstract" } else { "" };
            generated.insert(format!("{package}/{name}.java").into());
            generated.insert(format!("{repositories}/{prefix}{name}Repository.java").into());
        }
    }
    generated
}
