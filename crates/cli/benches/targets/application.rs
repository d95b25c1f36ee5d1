//! Loading and editing the given application, beside the time that `xmllint` takes only to parse it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use greenroom_workbench::{Event, Options, Workbench};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::scratch::{Scratch, call, greenroom, items, read_yaml};
use crate::timing::{compare, process_megabytes, process_time, timed};
use crate::{Fallible, Table, ensure, failure};

const CLICK: &str = "click: ";

pub struct Application {
    pub root: PathBuf,
    /// The workspace that has the recorded scenarios.
    pub recorded: PathBuf,
    catalog: Value,
    /// In load order, each with the folder of its `domains/` and `views/`.
    modules: Vec<(String, PathBuf)>,
    xml_files: Vec<PathBuf>,
    /// The workspace's own, named from it.
    pub other_files: Vec<String>,
}

impl Application {
    pub fn open(workspace: &Path) -> Fallible<Self> {
        let scratch = Scratch::empty()?;
        let workbench = Workbench::open(Options { store: Some(scratch.path("store")), ..Options::new(workspace) })?;
        let root = workbench.root().to_owned();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let catalog = call(&workbench, "inspect/catalog", json!({}))?;
        let module = |module: &Value| (text(&module["name"]), root.join(text(&module["resources"])));
        let modules: Vec<_> = items(&catalog["modules"]).map(module).collect();
        let xml_files: Vec<_> = modules.iter().flat_map(|(_, resources)| definitions(resources)).collect();
        ensure(!xml_files.is_empty(), || format!("{} has no application", root.display()))?;
        let other_files = items(&call(&workbench, "files/list", json!({}))?["files"]).map(text).collect();
        Ok(Self { recorded: root.clone(), root, catalog, modules, xml_files, other_files })
    }

    pub fn describe(&self) -> Fallible<String> {
        let bytes = self.xml_files.iter().map(|file| Ok(file.metadata()?.len())).sum::<Fallible<u64>>()?;
        Ok(format!(
            "On {} cores. The application has {} XML files ({:.1} MB), {} models, {} forms and {} actions.",
            std::thread::available_parallelism()?,
            self.xml_files.len(),
            bytes as f64 / 1e6,
            self.catalog["models"],
            self.catalog["forms"],
            self.catalog["actions"],
        ))
    }

    pub fn xmllint(&self) -> Fallible<Duration> {
        process_time(Command::new("xmllint").arg("--noout").args(&self.xml_files))
    }

    /// One whose files may be edited. It has no Java.
    fn copy(&self) -> Fallible<Scratch> {
        let copy = Scratch::empty()?;
        for (name, resources) in &self.modules {
            for file in definitions(resources) {
                copy.write(sources_of(name).join("resources").join(file.strip_prefix(resources)?), fs::read(&file)?)?;
            }
        }
        self.copy_own_files(&copy)?;
        let order: Vec<_> = self.modules.iter().map(|(name, _)| name).collect();
        copy.write("greenroom.yaml", json!({ "application": ["application"], "modules": order }).to_string())?;
        Ok(copy)
    }

    /// With all that its `application` folders hold, apart from what is hidden.
    pub fn whole_copy(&self) -> Fallible<Scratch> {
        let (copy, mut settings) = (Scratch::empty()?, read_yaml(&self.root.join("greenroom.yaml"))?);
        self.copy_own_files(&copy)?;
        for (index, folder) in settings["application"].as_array_mut().into_iter().flatten().enumerate() {
            let from = self.root.join(folder.as_str().unwrap_or_default());
            let to = Path::new("application").join(index.to_string()).join(from.file_name().unwrap_or_default());
            for file in files_in(from.clone()) {
                let inside = file.strip_prefix(&from)?;
                if !inside.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
                    copy.write(to.join(inside), fs::read(&file)?)?;
                }
            }
            *folder = to.to_string_lossy().into();
        }
        copy.write("greenroom.yaml", settings.to_string())?;
        Ok(copy)
    }

    fn copy_own_files(&self, copy: &Scratch) -> Fallible {
        let mut own = self.other_files.iter().filter(|file| !file.starts_with("..") && Path::new(file).is_relative());
        own.try_for_each(|file| copy.write(file, fs::read(self.root.join(file))?))
    }
}

fn sources_of(module: &str) -> PathBuf {
    Path::new("application").join(module).join("src/main")
}

pub fn files_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn definitions(resources: &Path) -> impl Iterator<Item = PathBuf> {
    let files = ["domains", "views"].into_iter().flat_map(|folder| files_in(resources.join(folder)));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "xml"))
}

pub fn loading(application: &Application, table: &mut Table) -> Fallible {
    let scratch = Scratch::empty()?;
    for (name, most) in [("check", 1.0), ("catalog", 2.0)] {
        let mut command = greenroom(&application.root, &[name, "--store"]);
        command.arg(scratch.path("store"));
        let times = compare(|_| process_time(&mut command), |_| application.xmllint())?;
        table.time(&format!("`{name}`"), times, "xmllint", most);
        table.memory(&format!("`{name}`, peak memory"), process_megabytes(&command)?, 200.0);
    }
    Ok(())
}

/// Start-up must not pay for Java that it does not run.
pub fn java(application: &Application, table: &mut Table) -> Fallible {
    let (with, without) = (application.copy()?, application.copy()?);
    let mut count = 0;
    for (name, resources) in &application.modules {
        let folder = resources.with_file_name("java");
        for file in files_in(folder.clone()) {
            with.write(sources_of(name).join("java").join(file.strip_prefix(&folder)?), fs::read(&file)?)?;
            count += 1;
        }
    }
    if count == 0 {
        eprintln!("Not measured: the application has no src/main/java");
        return Ok(());
    }
    let check = |copy: &Scratch| process_time(&mut copy.command(&["check"]));
    let times = compare(|_| check(&with), |_| check(&without))?;
    table.time(&format!("`check` with {count} Java files"), times, "without them", 1.5);
    Ok(())
}

pub fn editing(application: &Application, table: &mut Table) -> Fallible {
    let copy = application.copy()?;
    let procedures = application.other_files.iter().filter(|file| file.ends_with("procedures.yaml"));
    let (file, text) = procedures
        .filter_map(|file| Some((file, fs::read_to_string(copy.path(file)).ok()?)))
        .find(|(_, text)| text.contains(CLICK))
        .ok_or_else(|| failure("the workspace needs a procedure with a `click` step"))?;
    let workbench = copy.open()?;
    let mut measure = |name, most, work: &dyn Fn(usize) -> Fallible<Duration>| {
        compare(work, |_| application.xmllint()).map(|times| table.time(name, times, "xmllint", most))
    };

    let before_button = &text[..text.find(CLICK).unwrap_or_default() + CLICK.len()];
    let (line, column) = (before_button.lines().count(), before_button.lines().last().unwrap_or_default().len() + 1);
    measure("Completing a button's name", 0.1, &|_| {
        timed(|| {
            let cursor = json!({ "file": file, "text": text, "line": line, "column": column });
            let words = items(&call(&workbench, "editor/complete", cursor)?["words"]).count();
            ensure(words > 0, || format!("{file}:{line}:{column} has no completion"))
        })
    })?;
    measure("Re-checking a skill as it is typed", 0.1, &|round| {
        timed(|| {
            let misspelt = text.replacen(CLICK, &format!("{CLICK}x{round}"), 1);
            let check = call(&workbench, "workspace/check_draft", json!({ "file": file, "text": misspelt }))?;
            let is_found = items(&check["diagnostics"]).any(|found| found["line"] == line);
            ensure(is_found, || format!("a misspelt button on {file}:{line} was not found"))
        })
    })?;

    let (sender, reloads) = mpsc::channel();
    let _subscription = workbench.subscribe(move |event| {
        if let Event::Reloaded { duration_ms, .. } = event {
            sender.send(Duration::from_secs_f64(duration_ms / 1000.0)).ok();
        }
    });
    let _watch = workbench.watch();
    let reload_after = |file: &Path, content: &[u8], comment: String| {
        copy.write(file, [content, comment.as_bytes()].concat())?;
        Ok(reloads.recv_timeout(Duration::from_secs(30))?)
    };
    measure("Re-checking after a skill is saved", 0.1, &|round| {
        reload_after(Path::new(file), text.as_bytes(), format!("\n# {round}\n"))
    })?;
    let views = files_in(copy.path("application")).filter(|file| file.iter().any(|part| part == "views"));
    let largest = views.max_by_key(|file| file.metadata().map_or(0, |metadata| metadata.len()));
    let largest = largest.ok_or_else(|| failure("the application has no views"))?;
    let xml = fs::read(&largest)?;
    measure("Re-checking after the largest view file is saved", 0.5, &|round| {
        reload_after(&largest, &xml, format!("\n<!-- {round} -->\n"))
    })
}
