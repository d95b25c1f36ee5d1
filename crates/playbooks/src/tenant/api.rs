//! The tenant's OpenAPI document, with each operation's request as one schema of `path`, `query`, `header` and `body`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use greenroom_source::{Diagnostic, SourceFile, Spanned, yaml};
use indexmap::IndexMap;
use jsonschema::{Draft, Validator};
use serde_json::json;

use super::Shape;
use crate::Json;

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];
const MAX_REFERENCE_CHAIN: usize = 32;

pub(crate) struct Api {
    document: Json,
    draft: Draft,
    operations: IndexMap<String, Operation>,
}

pub(crate) struct Operation {
    /// `POST /orders`.
    pub(crate) route: String,
    tool: String,
    request: Json,
    /// Shared with the other tools that are called.
    validator: OnceLock<Result<Arc<Validator>, String>>,
}

impl Api {
    /// `name` is where the station names the file.
    pub(crate) fn load(
        name: &Spanned<String>,
        read: impl FnOnce(&Path) -> Option<Arc<SourceFile>>,
    ) -> Result<Self, Diagnostic> {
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
            Some("3.0") => {
                spell_out_nullable(&mut document);
                Draft::Draft4
            }
            _ => {
                let span = version.map_or_else(|| file.start(), |version| version.span.clone());
                let unknown = Diagnostic::error("openapi_version", span, "this is not an OpenAPI 3.0 or 3.1 document");
                return Err(unknown.help("convert it, so that it starts with `openapi: 3.1.0`"));
            }
        };
        Ok(Self { operations: operations(&document), document, draft })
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

    /// A group that fails is halved, until the operations at fault are found.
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

fn operations(document: &Json) -> IndexMap<String, Operation> {
    let mut operations = IndexMap::new();
    for (path, item) in document["paths"].as_object().into_iter().flatten() {
        let item = follow(document, item);
        for method in METHODS {
            let Some(id) = item[method]["operationId"].as_str() else { continue };
            let route = format!("{} {path}", method.to_uppercase());
            let request = request_schema(document, item, &item[method]);
            operations
                .insert(id.to_owned(), Operation { route, tool: id.to_owned(), request, validator: OnceLock::new() });
        }
    }
    operations
}

fn request_schema(document: &Json, path_item: &Json, operation: &Json) -> Json {
    let mut request = json!({ "type": "object", "properties": {} });
    let parameters = [path_item, operation].into_iter().flat_map(|owner| owner["parameters"].as_array()).flatten();
    for parameter in parameters.map(|parameter| follow(document, parameter)) {
        let (Some(place), Some(name)) = (parameter["in"].as_str(), parameter["name"].as_str()) else { continue };
        let group = &mut request["properties"][place];
        group["type"] = "object".into();
        group["properties"][name] = schema_of(parameter);
        if parameter["required"] == true {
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
    document.pointer(holder["$ref"].as_str()?.strip_prefix('#')?)
}

fn follow<'a>(document: &'a Json, value: &'a Json) -> &'a Json {
    std::iter::successors(Some(value), |value| target(document, value))
        .take(MAX_REFERENCE_CHAIN)
        .last()
        .unwrap_or(value)
}

/// OpenAPI 3.0 says `nullable` where JSON Schema lists null among the types.
fn spell_out_nullable(value: &mut Json) {
    if value["nullable"] == true && value["type"].is_string() {
        value["type"] = json!([value["type"], "null"]);
    }
    match value {
        Json::Array(items) => items.iter_mut().for_each(spell_out_nullable),
        Json::Object(entries) => entries.values_mut().for_each(spell_out_nullable),
        _ => {}
    }
}
