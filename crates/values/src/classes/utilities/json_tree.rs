//! Jackson's `JsonNode`s. Each wraps a map, a list or a scalar, and those hold no nodes themselves.

use super::json::{plain, write};
use crate::classes::text::same_data;
use crate::{Builder, Call, Error, List, Map, Primitive, Result, Value, to_string};

const SCALARS: [&str; 10] =
    ["String", "int", "Integer", "long", "Long", "double", "Double", "boolean", "Boolean", "BigDecimal"];

type Test = fn(&Value) -> bool;

const TESTS: [(&str, Test); 10] = [
    ("Null", Value::is_null),
    ("Number", Value::is_number),
    ("IntegralNumber", |value| value.as_i64().is_some()),
    ("Int", |value| matches!(value, Value::Int(_))),
    ("Long", |value| matches!(value, Value::Long(_))),
    ("Boolean", |value| matches!(value, Value::Bool(_))),
    ("Textual", |value| value.as_str().is_some()),
    ("Array", |value| matches!(value, Value::List(_))),
    ("Object", |value| matches!(value, Value::Map(_))),
    ("ValueNode", |value| !matches!(value, Value::List(_) | Value::Map(_))),
];

/// `None` is the missing node.
#[derive(PartialEq)]
pub(super) struct Node(pub Option<Value>);

impl Node {
    pub fn of(value: Value) -> Self {
        Self(Some(value))
    }

    pub fn object() -> Self {
        Self::of(Value::map::<Value>([]))
    }

    pub fn array() -> Self {
        Self::of(Value::list([]))
    }

    pub fn value(&self) -> Value {
        self.0.clone().unwrap_or_default()
    }
}

impl From<Node> for Value {
    fn from(node: Node) -> Self {
        let class = match node.0 {
            Some(Self::Map(_)) => "com.fasterxml.jackson.databind.node.ObjectNode",
            Some(Self::List(_)) => "com.fasterxml.jackson.databind.node.ArrayNode",
            _ => "com.fasterxml.jackson.databind.JsonNode",
        };
        Self::native(class, node)
    }
}

fn this(call: &Call) -> Result<Value> {
    Ok(call.this_data::<Node>()?.value())
}

/// An argument that is a node or a scalar.
fn content(call: &Call, index: usize) -> Value {
    call.value(index).data::<Node>().map_or_else(|| call.owned(index), |node| node.value())
}

fn child(call: &Call) -> Result<Option<Value>> {
    Ok(match (this(call)?, call.owned(0)) {
        (Value::List(list), Value::Int(index)) => usize::try_from(index).ok().and_then(|index| list.get(index)),
        (Value::Map(map), name) => map.get(name),
        _ => None,
    })
}

fn entries(call: &Call) -> Result<Vec<(Value, Value)>> {
    Ok(this(call)?.as_map().map(|map| map.entries()).unwrap_or_default())
}

fn children(call: &Call) -> Result<Vec<Value>> {
    let items = this(call)?.items().unwrap_or_default();
    Ok(items
        .into_iter()
        .chain(entries(call)?.into_iter().map(|(_, item)| item))
        .map(|item| Node::of(item).into())
        .collect())
}

fn iterator(call: &Call, items: Vec<Value>) -> Result<Value> {
    call.runtime.call(&Value::list(items), "iterator", &[])
}

fn properties(call: &Call) -> Result<Value> {
    let nodes = Value::map(entries(call)?.into_iter().map(|(name, item)| (name, Node::of(item).into())));
    call.runtime.call(&nodes, "entrySet", &[])
}

/// A number, also from a text or a boolean; otherwise the argument, or zero.
fn as_number(call: &Call, primitive: Primitive) -> Result<Option<Value>> {
    let number = match this(call)? {
        Value::Bool(truth) => Some(Value::Int(truth.into())),
        Value::Str(text) => text.trim().parse().ok().map(Value::Decimal),
        other => Some(other).filter(Value::is_number),
    };
    let number = number.or(call.arguments.first().cloned()).unwrap_or(Value::Int(0));
    call.runtime.call(&number, &format!("{}Value", primitive.name()), &[]).map(Some)
}

pub(super) fn json_node(mut class: Builder) -> Builder {
    for (name, test) in TESTS {
        class = class.closure(&format!("boolean is{name}()"), move |call| {
            Ok(call.this_data::<Node>()?.0.as_ref().is_some_and(test).into())
        });
    }
    for (title, primitive) in [("Int", Primitive::Int), ("Long", Primitive::Long), ("Double", Primitive::Double)] {
        let (name, convert) = (primitive.name(), move |call: &Call| Ok(as_number(call, primitive)?.into()));
        class = class
            .closure(&format!("{name} as{title}()"), convert)
            .closure(&format!("{name} as{title}({name})"), convert)
            .closure(&format!("{name} {name}Value()"), move |call| {
                if this(call)?.is_number() { convert(call) } else { Ok(Value::Int(0).to_primitive(primitive).into()) }
            });
    }
    class
        .extends("Iterable<JsonNode>")
        .methods(&["JsonNode get(String)", "JsonNode get(int)"], |call| Ok(child(call)?.map(Node::of)))
        .methods(&["JsonNode path(String)", "JsonNode path(int)"], |call| child(call).map(Node))
        .methods(&["boolean has(String)", "boolean has(int)"], |call| Ok(child(call)?.is_some()))
        .method("boolean hasNonNull(String)", |call| Ok(child(call)?.is_some_and(|child| !child.is_null())))
        .method("boolean isMissingNode()", |call| Ok(call.this_data::<Node>()?.0.is_none()))
        .method("int size()", |call| {
            this(call).map(|own| own.as_list().map_or(0, |list| list.len()) + own.as_map().map_or(0, |map| map.len()))
        })
        .method("boolean isEmpty()", |call| Ok(children(call)?.is_empty()))
        .methods(&["Iterator<JsonNode> iterator()", "Iterator<JsonNode> elements()"], |call| {
            iterator(call, children(call)?)
        })
        .method("Iterator<String> fieldNames()", |call| {
            iterator(call, entries(call)?.into_iter().map(|(name, _)| name).collect())
        })
        .method("Set<Map.Entry<String, JsonNode>> properties()", properties)
        .method("Iterator<Map.Entry<String, JsonNode>> fields()", |call| {
            call.runtime.call(&properties(call)?, "iterator", &[])
        })
        .methods(&["String asText()", "String asText(String)"], |call| match &call.this_data::<Node>()?.0 {
            None | Some(Value::Null) if call.has(0) => Ok(call.owned(0)),
            None | Some(Value::List(_) | Value::Map(_)) => Ok("".into()),
            Some(scalar) => to_string(call.runtime, scalar).map(Value::from),
        })
        .method("String textValue()", |call| Ok(Some(this(call)?).filter(|own| own.as_str().is_some())))
        .method("BigDecimal decimalValue()", |call| Ok(this(call)?.to_decimal().unwrap_or_default()))
        .method("boolean booleanValue()", |call| Ok(this(call)? == Value::Bool(true)))
        .methods(&["boolean asBoolean()", "boolean asBoolean(boolean)"], |call| {
            Ok(match this(call)? {
                Value::Str(text) if let Ok(truth) = text.trim().parse::<bool>() => truth,
                own @ (Value::Bool(_) | Value::Int(_) | Value::Long(_)) => own.is_truthy(),
                _ => call.value(0).is_truthy(),
            })
        })
        .method("JsonNode deepCopy()", |call| plain(call.runtime, call.this).map(Node::of))
        .method("boolean equals(Object)", same_data::<Node>)
        .method("int hashCode()", |call| crate::hash_code(call.runtime, &this(call)?))
        .method("String toString()", |call| {
            call.this_data::<Node>()?.0.as_ref().map_or(Ok(String::new()), |own| write(call.runtime, own, None))
        })
        .method("String toPrettyString()", |call| write(call.runtime, call.this, Some(0)))
}

fn map(call: &Call) -> Result<Map> {
    this(call)?.as_map().ok_or_else(|| Error::class_cast(call.this, "ObjectNode"))
}

fn put(call: &Call, value: Value) -> Result<Option<Node>> {
    Ok(map(call)?.put(call.runtime, call.owned(0), value)?.map(Node::of))
}

pub(super) fn object_node(class: Builder) -> Builder {
    fn chained(call: &Call) -> Result<Value> {
        put(call, content(call, 1)).map(|_| call.this.clone())
    }
    fn nested(call: &Call, node: Node) -> Result<Node> {
        put(call, node.value()).map(|_| node)
    }
    SCALARS
        .into_iter()
        .fold(class.extends("JsonNode"), |class, scalar| {
            class.method(&format!("ObjectNode put(String, {scalar})"), chained)
        })
        .methods(&["ObjectNode set(String, JsonNode)", "ObjectNode putNull(String)"], chained)
        .method("JsonNode replace(String, JsonNode)", |call| put(call, content(call, 1)))
        .method("ObjectNode putObject(String)", |call| nested(call, Node::object()))
        .method("ArrayNode putArray(String)", |call| nested(call, Node::array()))
        .method("JsonNode remove(String)", |call| Ok(map(call)?.remove(call.owned(0)).map(Node::of)))
        .method("ObjectNode setAll(ObjectNode)", |call| {
            map(call)?
                .put_all(call.runtime, content(call, 0).as_map().map(|other| other.entries()).unwrap_or_default())?;
            Ok(call.this.clone())
        })
}

pub(super) fn array_node(class: Builder) -> Builder {
    fn list(call: &Call) -> Result<List> {
        this(call)?.as_list().ok_or_else(|| Error::class_cast(call.this, "ArrayNode"))
    }
    fn chained(call: &Call) -> Result<Value> {
        list(call)?.add(content(call, 0)).map(|()| call.this.clone())
    }
    fn nested(call: &Call, node: Node) -> Result<Node> {
        list(call)?.add(node.value()).map(|()| node)
    }
    SCALARS
        .into_iter()
        .fold(class.extends("JsonNode"), |class, scalar| class.method(&format!("ArrayNode add({scalar})"), chained))
        .methods(&["ArrayNode add(JsonNode)", "ArrayNode addNull()"], chained)
        .method("ObjectNode addObject()", |call| nested(call, Node::object()))
        .method("ArrayNode addArray()", |call| nested(call, Node::array()))
}

pub(super) fn node_factory(class: Builder) -> Builder {
    let scalars = [
        "JsonNode nullNode()",
        "JsonNode textNode(String)",
        "JsonNode booleanNode(boolean)",
        "JsonNode numberNode(Number)",
    ];
    class
        .constant("JsonNodeFactory instance", || {
            Value::native("com.fasterxml.jackson.databind.node.JsonNodeFactory", ())
        })
        .method("ObjectNode objectNode()", |_| Ok(Node::object()))
        .method("ArrayNode arrayNode()", |_| Ok(Node::array()))
        .methods(&scalars, |call| Ok(Node::of(call.owned(0))))
}
