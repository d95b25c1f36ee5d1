//! The way from Groovy to the native classes.

use greenroom_values::Natives;

use super::Found;
use crate::eval::Interpreter;
use crate::{Class, Value};

pub(crate) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let natives = Natives::standard();
    let found = match target {
        Value::Null => None,
        Value::Class(class) => natives.call_static(cx.run, class.name(), name, arguments)?,
        Value::GString(text) if name != "hashCode" => {
            natives.call(cx.run, &Value::Str(text.clone()), name, arguments)?
        }
        _ => natives.call(cx.run, target, name, arguments)?,
    };
    // Scripts and hosts use a map's values as a list.
    match found {
        Some(values) if name == "values" && matches!(target, Value::Map(_)) => {
            Ok(Some(Value::list(greenroom_values::items(cx.run, &values)?)))
        }
        found => Ok(found),
    }
}

pub(crate) fn construct(cx: &Interpreter, class: &Class, arguments: &[Value]) -> Found {
    Natives::standard().construct(cx.run, class.name(), arguments)
}

pub(crate) fn field(cx: &Interpreter, class: &Class, name: &str) -> Found {
    Natives::standard()
        .class(class.name())
        .and_then(|class| class.field(name))
        .map(|field| field.get(cx.run))
        .transpose()
}

/// Whether the native class of `target` has a method of this name without parameters.
pub(crate) fn has_getter(target: &Value, name: &str) -> bool {
    let methods = Natives::standard().class_of(target).map_or(&[][..], |class| class.methods_named(name));
    methods.iter().any(|method| method.parameters.is_empty())
}
