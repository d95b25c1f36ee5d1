//! Jackson's `ObjectMapper`, for maps, lists and trees. An application's own classes stop the run.

use serde_json::Value as Json;

use super::json_tree::Node;
use crate::classes::text::pattern::Pattern;
use crate::{BigInt, Builder, Call, Error, Map, MapKind, Result, Runtime, Value, budget, to_string};

/// `depth` is how far a pretty text is indented; `None` writes it on one line.
pub(super) fn write(runtime: &dyn Runtime, value: &Value, depth: Option<usize>) -> Result<String> {
    let quoted = |text: String| Json::String(text).to_string();
    let inner = |item: &Value, depth| {
        let text = budget::deeper(|| write(runtime, item, depth))?;
        budget::allocate(text.len());
        budget::step().map(|()| text)
    };
    let space = if depth.is_some() { " " } else { "" };
    if let Some(node) = value.data::<Node>() {
        return write(runtime, &node.value(), depth);
    }
    if let Some(map) = value.as_map() {
        let line = |depth: Option<usize>| depth.map(|depth| format!("\n{}", "  ".repeat(depth))).unwrap_or_default();
        let deeper = depth.map(|depth| depth + 1);
        let entry = |(key, item): &(Value, Value)| match key {
            Value::Null => Err(Error::throws("JsonMappingException", "Null key for a Map not allowed in JSON")),
            _ => Ok(format!(
                "{}{}{space}:{space}{}",
                line(deeper),
                quoted(to_string(runtime, key)?),
                inner(item, deeper)?
            )),
        };
        let entries = map.pairs(runtime)?.iter().map(entry).collect::<Result<Vec<_>>>()?;
        return Ok(if entries.is_empty() {
            format!("{{{space}}}")
        } else {
            format!("{{{}{}}}", entries.join(","), line(depth))
        });
    }
    match value {
        Value::Str(_) | Value::GString(_) | Value::Char(_) => Ok(quoted(to_string(runtime, value)?)),
        Value::Enum(constant) => Ok(quoted(constant.name.to_string())),
        Value::Float(_) | Value::Double(_) if value.to_decimal().is_none() => Ok(quoted(to_string(runtime, value)?)),
        _ if value.is_number() || matches!(value, Value::Null | Value::Bool(_)) => to_string(runtime, value),
        _ => {
            let items = value.items().filter(|_| !matches!(&*value.class_name(), "byte[]" | "char[]"));
            let items = items.ok_or_else(|| Error::lacking(format_args!("writing a {} as JSON", value.type_name())))?;
            let items =
                items.iter().map(|item| Ok(format!("{space}{}", inner(item, depth)?))).collect::<Result<Vec<_>>>()?;
            Ok(format!("[{}{space}]", items.join(",")))
        }
    }
}

fn from_json(json: &Json) -> Value {
    match json {
        Json::Number(number) if !number.is_i64() => {
            number.as_u64().map_or(number.as_f64().into(), |whole| BigInt::from(whole).into())
        }
        Json::Array(items) => Value::list(items.iter().map(from_json)),
        Json::Object(entries) => Value::map(entries.iter().map(|(key, item)| (key.as_str(), from_json(item)))),
        _ => Value::from_json(json),
    }
}

/// The first value of the text, if it has one.
fn read(call: &Call) -> Result<Option<Value>> {
    let text = call.optional_str(0)?.ok_or_else(|| Error::illegal_argument("argument \"content\" is null"))?;
    budget::work(text.len() * 4);
    let first = serde_json::Deserializer::from_str(text).into_iter::<Json>().next().transpose();
    Ok(first.map_err(|error| Error::throws("JsonParseException", error.to_string()))?.as_ref().map(from_json))
}

/// A deep copy, in maps, lists and scalars.
pub(super) fn plain(runtime: &dyn Runtime, value: &Value) -> Result<Value> {
    let inner = |item: &Value| budget::step().and_then(|()| budget::deeper(|| plain(runtime, item)));
    if let Some(node) = value.data::<Node>() {
        plain(runtime, &node.value())
    } else if let Some(map) = value.as_map() {
        let entry = |(key, item): &(Value, Value)| Ok((to_string(runtime, key)?, inner(item)?));
        Ok(Value::map(map.pairs(runtime)?.iter().map(entry).collect::<Result<Vec<_>>>()?))
    } else if let Some(items) = value.items() {
        Ok(Value::list(items.iter().map(inner).collect::<Result<Vec<_>>>()?))
    } else {
        write(runtime, value, None)?;
        Ok(if let Value::Enum(constant) = value { constant.name.clone().into() } else { value.clone().plain() })
    }
}

/// `value` as the class or the type reference that the second argument names.
fn as_wanted(call: &Call, value: Value, exception: &str) -> Result<Value> {
    let wanted = match call.non_null(1)? {
        Value::Class(class) => class.name().to_owned(),
        reference => {
            let step = |value: Value, name| call.runtime.call(&value, name, &[]);
            let text = ["getClass", "getGenericSuperclass", "getTypeName"]
                .into_iter()
                .try_fold(reference.clone(), step)?
                .to_string();
            text.split_once('<').and_then(|(_, inside)| inside.strip_suffix('>')).unwrap_or(&text).to_owned()
        }
    };
    let (class, arguments) = wanted.split_once('<').unwrap_or((&wanted, ""));
    let is_untyped = Pattern::new(
        r"(java\.util\.(Hash|LinkedHash)?Map<java\.lang\.String|java\.util\.List<|java\.lang\.Object|[?, >])*",
        0,
    )?;
    let arguments = if class.ends_with("Map") { arguments.trim_start_matches("java.lang.String") } else { arguments };
    let fits = match class.strip_prefix("java.util.").unwrap_or(class) {
        _ if !is_untyped.matches(arguments)? => None,
        "java.lang.Object" => Some(true),
        "HashMap" if let Value::Map(read) = &value => {
            let map = Map::new(MapKind::Hash);
            read.entries().into_iter().for_each(|(key, item)| drop(map.insert(key, item)));
            return Ok(map.into());
        }
        "Map" | "HashMap" | "LinkedHashMap" => Some(matches!(value, Value::Map(_))),
        "List" | "ArrayList" | "Collection" => Some(matches!(value, Value::List(_))),
        _ if class.starts_with("com.fasterxml.jackson.databind.") => return Ok(Node::of(value).into()),
        _ => (value.class_name() == class).then_some(true),
    };
    match fits {
        None => Err(Error::lacking(format_args!("reading JSON as a {wanted}"))),
        Some(false) if !value.is_null() => {
            Err(Error::throws(exception, format!("Cannot deserialize value of type `{wanted}`")))
        }
        Some(_) => Ok(value),
    }
}

fn writer(depth: Option<usize>) -> Value {
    Value::native("com.fasterxml.jackson.databind.ObjectWriter", depth)
}

pub(super) fn object_writer(class: Builder) -> Builder {
    class
        .method("ObjectWriter withDefaultPrettyPrinter()", |_| Ok(writer(Some(0))))
        .method("String writeValueAsString(Object)", |call| write(call.runtime, call.value(0), *call.this_data()?))
}

pub(super) fn object_mapper(mut class: Builder) -> Builder {
    for wanted in ["java.lang.Class<T>", "TypeReference<T>"] {
        class = class
            .method(&format!("T readValue(String, {wanted})"), |call| {
                let value = read(call)?
                    .ok_or_else(|| Error::throws("JsonMappingException", "No content to map due to end-of-input"))?;
                as_wanted(call, value, "JsonMappingException")
            })
            .method(&format!("T convertValue(Object, {wanted})"), |call| {
                as_wanted(call, plain(call.runtime, call.value(0))?, "IllegalArgumentException")
            });
    }
    class
        .method("new()", |_| Ok(Value::native("com.fasterxml.jackson.databind.ObjectMapper", ())))
        .method("String writeValueAsString(Object)", |call| write(call.runtime, call.value(0), None))
        .method("ObjectWriter writer()", |_| Ok(writer(None)))
        .method("ObjectWriter writerWithDefaultPrettyPrinter()", |_| Ok(writer(Some(0))))
        .method("JsonNode readTree(String)", |call| read(call).map(Node))
        .method("JsonNode valueToTree(Object)", |call| plain(call.runtime, call.value(0)).map(Node::of))
        .method("ObjectNode createObjectNode()", |_| Ok(Node::object()))
        .method("ArrayNode createArrayNode()", |_| Ok(Node::array()))
}
