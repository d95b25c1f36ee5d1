//! An OpenAPI document that is split over several files, joined into one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_source::{Diagnostic, SourceFile, yaml};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;

use crate::Json;

const MAX_FILES: usize = 5_000;
/// The key of the joined document that holds the other files.
const FILES: &str = "x-files";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'~').remove(b'-').remove(b'_').remove(b'.');

pub(crate) type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> Option<Arc<SourceFile>>;

struct Bundle<'a> {
    read: ReadFile<'a>,
    /// Where each file's root is in the joined document. Nothing for one that cannot be used.
    places: HashMap<PathBuf, Option<String>>,
    /// Files whose own references are still to be followed, each with its number and its name.
    queue: Vec<(PathBuf, usize, String, Json)>,
    warnings: Vec<Diagnostic>,
}

/// Every `$ref` that can be followed then points inside the document. One to a URL is never fetched.
pub(super) fn join(root: &Arc<SourceFile>, document: &mut Json, read: ReadFile) -> Vec<Diagnostic> {
    let places = HashMap::from([(root.path().to_owned(), Some(String::new()))]);
    let mut bundle = Bundle { read, places, queue: Vec::new(), warnings: Vec::new() };
    bundle.relink(document, root.path());
    while let Some((path, number, name, mut content)) = bundle.queue.pop() {
        bundle.relink(&mut content, &path);
        // It would move the base of the references that now lead into the joined document.
        content.as_object_mut().into_iter().for_each(|schema| drop(schema.shift_remove("$id")));
        document[FILES][number.to_string()] = json!({ name: content });
    }
    bundle.warnings
}

impl Bundle<'_> {
    fn relink(&mut self, value: &mut Json, file: &Path) {
        let mapping = value.pointer_mut("/discriminator/mapping").and_then(Json::as_object_mut);
        for target in mapping.into_iter().flat_map(|mapping| mapping.values_mut()) {
            // A target that is no reference names a schema.
            let is_file = |text: &str| [".json", ".yaml", ".yml"].iter().any(|ending| text.ends_with(ending));
            if let Some(name) = target.as_str().filter(|text| !text.contains(['/', '#']) && !is_file(text)) {
                *target = format!("#/components/schemas/{name}").into();
            } else {
                self.redirect(target, file);
            }
        }
        if let Some(reference) = value.get_mut("$ref") {
            self.redirect(reference, file);
        }
        match value {
            Json::Array(items) => items.iter_mut().for_each(|item| self.relink(item, file)),
            Json::Object(entries) => entries.values_mut().for_each(|item| self.relink(item, file)),
            _ => {}
        }
    }

    fn redirect(&mut self, reference: &mut Json, from: &Path) {
        let Some(text) = reference.as_str().filter(|text| !text.contains("://")) else { return };
        let (name, pointer) = text.split_once('#').unwrap_or((text, ""));
        let [name, pointer] = [name, pointer].map(|part| percent_decode_str(part).decode_utf8_lossy());
        let path = if name.is_empty() { from.to_owned() } else { from.with_file_name("").join(&*name) };
        if let Some(place) = self.place_of(path).filter(|_| pointer.is_empty() || pointer.starts_with('/')) {
            *reference = format!("#{}", utf8_percent_encode(&format!("{place}{pointer}"), ESCAPED)).into();
        }
    }

    fn place_of(&mut self, path: PathBuf) -> Option<String> {
        if let Some(known) = self.places.get(&path) {
            return known.clone();
        }
        let file = if self.places.len() < MAX_FILES { (self.read)(&path) } else { None };
        let place = file.and_then(|file| match self.places.get(file.path()) {
            Some(known) => known.clone(),
            None => {
                let place = self.add(&file);
                self.places.insert(file.path().to_owned(), place.clone());
                place
            }
        });
        self.places.insert(path, place.clone());
        place
    }

    /// A schema that is a whole file goes by the file's name, as a discriminator's value does.
    fn add(&mut self, file: &Arc<SourceFile>) -> Option<String> {
        let content = yaml::parse(file).map_err(|mut fault| {
            fault.severity = greenroom_source::Severity::Warning;
            self.warnings.push(fault);
        });
        let (number, name) = (self.places.len(), file.path().file_stem()?.to_string_lossy().replace('~', "-"));
        let place = format!("/{FILES}/{number}/{name}");
        self.queue.push((file.path().to_owned(), number, name, content.ok()?.to_json()));
        Some(place)
    }
}
