//! The tenant's OpenAPI document, with each operation's request as one schema of `path`, `query`, `header` and `body`.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use greenroom_source::{Diagnostic, Spanned, yaml};
use indexmap::IndexMap;
use jsonschema::{Draft, Validator};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::bundling::{self, ReadFile};
use super::{Shape, dialect};
use crate::Json;

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];
const MAX_REFERENCE_CHAIN: usize = 32;
pub(crate) const HEADER: &str = "header";
/// OpenAPI says to ignore parameters of these names, since an HTTP client sets them itself.
const IGNORED_HEADERS: [&str; 3] = ["accept", "authorization", "content-type"];

pub(crate) struct Api {
    document: Json,
    draft: Draft,
    operations: IndexMap<String, Operation>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub(crate) struct Operation {
    /// `POST /orders`.
    pub(crate) route: String,
    /// The routes of the other operations that have its id.
    namesakes: Vec<String>,
    tool: String,
    request: Json,
    /// Shared with the other tools that are called.
    validator: OnceLock<Result<Arc<Validator>, String>>,
}

impl Operation {
    /// Why a call cannot name it.
    pub(crate) fn ambiguity(&self) -> Option<String> {
        let Self { tool, route, namesakes, .. } = self;
        (!namesakes.is_empty())
            .then(|| format!("several operations have the id `{tool}`: {route}, and {}", namesakes.join(", and ")))
    }
}

impl Api {
    /// `name` is where the station names the file.
    pub(crate) fn load(name: &Spanned<String>, read: ReadFile) -> Result<Self, Diagnostic> {
        let path = name.span.file().path().with_file_name("").join(&name.value);
        let file = read(&path).ok_or_else(|| {
            Diagnostic::error("missing_openapi", name.span.clone(), format!("`{}` cannot be read", name.value))
                .help("give the path of the tenant's OpenAPI document, from this file's folder")
        })?;
        let root = yaml::parse(&file)?;
        let version = root.get("openapi");
        let mut document = root.to_json();
        let draft = match version.and_then(yaml::Node::as_text).unwrap_or_default().get(..3) {
            Some("3.1") => Draft::Draft202012,
            Some("3.0") => Draft::Draft4,
            _ => {
                let span = version.map_or_else(|| file.start(), |version| version.span.clone());
                let unknown = Diagnostic::error("openapi_version", span, "this is not an OpenAPI 3.0 or 3.1 document");
                return Err(unknown.help("convert it, so that it starts with `openapi: 3.1.0`"));
            }
        };
        let mut warnings = bundling::join(&file, &mut document, read);
        dialect::to_json_schema(&mut document, draft == Draft::Draft4);
        for entry in root.get("paths").and_then(yaml::Node::as_map).unwrap_or_default() {
            if follow(&document, &document["paths"][entry.key.as_str()]).get("$ref").is_some() {
                let message = "this `$ref` cannot be followed, so the path's operations are missing";
                let lost = Diagnostic::warning("missing_openapi", entry.value.span.clone(), message);
                warnings.push(lost.help("name a file from this one's folder; a URL is never fetched"));
            }
        }
        Ok(Self { operations: operations(&document), document, draft, warnings })
    }

    pub(crate) fn tools(&self) -> impl Iterator<Item = &String> {
        self.operations.keys()
    }

    pub(crate) fn operation(&self, tool: &str) -> Option<&Operation> {
        self.operations.get(tool)
    }

    pub(crate) fn shape<'a>(&'a self, operation: &'a Operation) -> Shape<'a> {
        Shape::new(&self.document, [&operation.request])
    }

    /// Of `{tool: request}`. The error says why the schema cannot be used.
    pub(crate) fn validator<'a>(&self, operation: &'a Operation) -> Result<&'a Validator, &'a String> {
        operation.validator.get_or_init(|| self.build(&mut self.document.clone(), &[operation])).as_deref()
    }

    /// Compiles the schemas of these tools together, so that what they share is compiled once.
    pub(crate) fn compile(&self, tools: BTreeSet<&str>) {
        let known: Vec<&Operation> = tools.into_iter().filter_map(|tool| self.operation(tool)).collect();
        if !known.is_empty() {
            self.compile_group(&mut self.document.clone(), &known);
        }
    }

    /// A group that fails is halved, until the invalid operations are found.
    fn compile_group(&self, document: &mut Json, group: &[&Operation]) {
        let built = self.build(document, group);
        if built.is_err() && group.len() > 1 {
            group.chunks(group.len().div_ceil(2)).for_each(|half| self.compile_group(document, half));
        } else {
            for operation in group {
                operation.validator.get_or_init(|| built.clone());
            }
        }
    }

    /// With the document around them, the requests' `$ref`s lead where they did.
    fn build(&self, document: &mut Json, group: &[&Operation]) -> Result<Arc<Validator>, String> {
        let requests = group.iter().map(|operation| (operation.tool.clone(), operation.request.clone()));
        document["properties"] = Json::Object(requests.collect());
        let built = jsonschema::options().offline().with_draft(self.draft).build(document);
        built.map(Arc::new).map_err(|error| error.to_string())
    }
}

/// Where several share an id, the first is kept, with the routes of the others.
fn operations(document: &Json) -> IndexMap<String, Operation> {
    let mut operations = IndexMap::<String, Operation>::new();
    for (path, item) in document["paths"].as_object().into_iter().flatten() {
        let item = follow(document, item);
        for method in METHODS {
            let operation = follow(document, &item[method]);
            let Some(id) = operation["operationId"].as_str() else { continue };
            let route = format!("{} {path}", method.to_uppercase());
            if let Some(first) = operations.get_mut(id) {
                first.namesakes.push(route);
                continue;
            }
            let (tool, request) = (id.to_owned(), request_schema(document, item, operation));
            let found = Operation { route, namesakes: Vec::new(), tool, request, validator: OnceLock::new() };
            operations.insert(id.to_owned(), found);
        }
    }
    operations
}

fn request_schema(document: &Json, path_item: &Json, operation: &Json) -> Json {
    let mut request = json!({ "type": "object", "properties": {} });
    // An operation's parameter replaces its path's.
    let mut parameters = IndexMap::new();
    for parameter in [path_item, operation].into_iter().flat_map(|owner| owner["parameters"].as_array()).flatten() {
        let parameter = follow(document, parameter);
        if let (Some(place), Some(name)) = (parameter["in"].as_str(), parameter["name"].as_str()) {
            let key = if place == HEADER { name.to_lowercase() } else { name.to_owned() };
            parameters.insert((place, key), (name, parameter));
        }
    }
    for ((place, key), (name, parameter)) in parameters {
        let is_ignored = place == HEADER && IGNORED_HEADERS.contains(&key.as_str());
        let group = &mut request["properties"][place];
        group["type"] = "object".into();
        group["properties"][name] = if is_ignored { json!({}) } else { schema_of(parameter) };
        if parameter["required"] == true && !is_ignored {
            require(group, name);
            require(&mut request, place);
        }
    }
    let body = follow(document, &operation["requestBody"]);
    if body.is_object() {
        request["properties"]["body"] = schema_of(body);
        if body["required"] == true {
            require(&mut request, "body");
        }
    }
    request
}

/// Of a parameter or a body. One that is still a `$ref` leads nowhere, which the validator then reports.
fn schema_of(holder: &Json) -> Json {
    let contents = holder["content"].as_object().into_iter().flatten();
    let content = contents.min_by_key(|(media_type, _)| !media_type.contains("json")).map(|(_, content)| content);
    let unresolved = holder.get("$ref").map(|_| holder);
    content.unwrap_or(holder).get("schema").or(unresolved).cloned().unwrap_or_else(|| json!({}))
}

fn require(schema: &mut Json, name: &str) {
    match schema["required"].as_array_mut() {
        Some(required) if required.contains(&name.into()) => {}
        Some(required) => required.push(name.into()),
        None => schema["required"] = json!([name]),
    }
}

pub(super) fn target<'a>(document: &'a Json, holder: &Json) -> Option<&'a Json> {
    pointed_at(document, holder.get("$ref")?)
}

pub(super) fn pointed_at<'a>(document: &'a Json, reference: &Json) -> Option<&'a Json> {
    document.pointer(&percent_decode_str(reference.as_str()?.strip_prefix('#')?).decode_utf8_lossy())
}

fn follow<'a>(document: &'a Json, value: &'a Json) -> &'a Json {
    std::iter::successors(Some(value), |value| target(document, value))
        .take(MAX_REFERENCE_CHAIN)
        .last()
        .unwrap_or(value)
}
