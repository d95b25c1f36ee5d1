//! What is reached through a class: its constants and its static methods.

use greenroom_values::Natives;

use super::{Found, classes, iteration, natives, time};
use crate::Value::{Null, Str};
use crate::eval::Interpreter;
use crate::{Class, Error, Result, Value};

pub(super) fn enum_constants(cx: &Interpreter, class: &Class) -> Option<Vec<Value>> {
    let constants = match classes::is_jdk(class) {
        true => Some(Natives::standard().class(class.name())?.constants.clone()).filter(|all| !all.is_empty()),
        false => cx.host.enum_constants(class),
    };
    Some(constants?.into_iter().map(Value::Enum).collect())
}

pub(super) fn constant_named(class: &Class, constants: &[Value], name: &str) -> Result<Value> {
    let found = constants.iter().find(|constant| matches!(constant, Value::Enum(constant) if &*constant.name == name));
    found.cloned().ok_or_else(|| Error::illegal_argument(format!("{} has no constant `{name}`", class.simple_name())))
}

/// `Class.NAME`. `None` throws.
pub(crate) fn field(cx: &mut Interpreter, class: &Class, name: &str) -> Found {
    let constants = enum_constants(cx, class);
    if let Some(Ok(constant)) = constants.as_ref().map(|constants| constant_named(class, constants, name)) {
        return Ok(Some(constant));
    }
    match name {
        "class" => Ok(Some(class.clone().into())),
        "name" | "canonicalName" => Ok(Some(class.name().into())),
        "simpleName" => Ok(Some(class.simple_name().into())),
        _ if !classes::is_jdk(class) => cx.host.property(&class.clone().into(), name),
        _ if constants.is_some() => Ok(None),
        _ => natives::field(cx, class, name)?
            .map(Some)
            .ok_or_else(|| Error::lacking(format_args!("`{}.{name}`", class.simple_name()))),
    }
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Value::Class(class) = target else { return Ok(None) };
    Ok(Some(match (name, arguments, enum_constants(cx, class)) {
        ("values", [], Some(constants)) => iteration::array(constants),
        ("valueOf", [Null], Some(_)) => return Err(Error::null_pointer("the constant's name is null")),
        ("valueOf", [Str(name) | Value::GString(name)], Some(constants)) => constant_named(class, &constants, name)?,
        ("getName" | "getCanonicalName", [], _) => class.name().into(),
        ("getSimpleName", [], _) => class.simple_name().into(),
        ("isInstance", [value], _) => cx.is_instance(value, class).into(),
        _ if time::is_time(class.name()) => return time::of_class(cx, class.name(), name, arguments),
        _ => return Ok(None),
    }))
}
