//! The way from Groovy to the native classes.

use greenroom_values::Natives;

use super::Found;
use crate::eval::Interpreter;
use crate::value::{AsJdk, Jdk};
use crate::{Class, Value};

/// Groovy's own objects are unknown to the native methods, but for ranges, which are lists to them.
fn are_known<'a>(mut values: impl Iterator<Item = &'a Value>, class: &str) -> bool {
    let holds_anything = class.starts_with("java.util.") && !class.starts_with("java.util.regex");
    values.all(|value| holds_anything || matches!(value.jdk(), None | Some(Jdk::Range(_))))
}

pub(crate) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let natives = Natives::standard();
    let found = match target {
        Value::Null => None,
        Value::Class(class) if are_known(arguments.iter(), class.name()) => {
            natives.call_static(cx.run, class.name(), name, arguments)?
        }
        Value::Class(_) => None,
        _ if are_known([target].into_iter(), "") && are_known(arguments.iter(), &target.class_name()) => {
            natives.call(cx.run, target, name, arguments)?
        }
        _ => None,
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
    if !are_known(arguments.iter(), class.name()) {
        return Ok(None);
    }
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
