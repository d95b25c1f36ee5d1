//! The methods of every object, and of those that have only a few.

use super::{Found, casts, classes, comparison, statics};
use crate::Value::{Bool, Closure, Null};
use crate::eval::Interpreter;
use crate::value::Jdk;
use crate::{Class, Error, Value};

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("toString", []) => cx.text(target)?.into(),
        ("equals", [other]) => (target == other).into(),
        ("is", [other]) => comparison::identical(target, other)?.into(),
        ("isCase", [other]) => comparison::is_case(cx, target, other)?.into(),
        ("compareTo", [Null]) => return Err(Error::null_pointer("cannot compare with null")),
        ("compareTo", [other]) => comparison::compare_to(target, other)?.into(),
        ("asBoolean", []) => target.is_truthy().into(),
        ("asType", [Value::Class(class)]) => casts::cast(cx, target.clone(), class, true)?,
        ("getClass", []) if target.is_null() => Class::new("org.codehaus.groovy.runtime.NullObject").into(),
        ("getClass", []) => Class::new(classes::name_of(target)).into(),
        ("getAt", [key]) if key.as_str().is_some() => cx.index(target, key)?,
        ("with" | "identity", [Closure(closure)]) => cx.call_on(target, closure)?,
        ("tap", [Closure(closure)]) => cx.call_on(target, closure).map(|_| target.clone())?,
        _ => return particular(cx, target, name, arguments),
    }))
}

fn particular(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (target, name, arguments) {
        (Null, "plus", [text]) => format!("null{}", cx.text(text)?).into(),
        (Closure(closure), "call", _) => cx.call(closure, arguments)?,
        (Bool(_), "booleanValue" | "toBoolean", []) | (Value::Int(_), "hashCode", []) => target.clone(),
        (Bool(left), "and", [right]) => (*left && right.is_truthy()).into(),
        (Bool(left), "or", [right]) => (*left || right.is_truthy()).into(),
        (Bool(left), "xor", [right]) => (*left != right.is_truthy()).into(),
        (Value::Enum(constant), "name", []) => Value::Str(constant.name.clone()),
        (Value::Enum(constant), "ordinal", []) => Value::size(constant.ordinal),
        (Value::Enum(constant), "getDeclaringClass", []) => constant.class.clone().into(),
        (Value::Enum(constant), "next" | "previous", []) => {
            let Some(all) = statics::enum_constants(cx, &constant.class).filter(|all| !all.is_empty()) else {
                return Ok(None);
            };
            all[(constant.ordinal + if name == "next" { 1 } else { all.len() - 1 }) % all.len()].clone()
        }
        _ => return Ok(target.jdk().filter(|_| arguments.is_empty()).and_then(|object| getter(object, name))),
    }))
}

fn getter(object: &Jdk, name: &str) -> Option<Value> {
    Some(match (object, name) {
        (Jdk::Entry(key, _), "getKey") => key.clone(),
        (Jdk::Entry(_, value), "getValue") => value.clone(),
        (Jdk::Exception { message, .. }, "getMessage" | "getLocalizedMessage") => message.clone().into(),
        (Jdk::Character(character), "isDigit") => character.is_numeric().into(),
        (Jdk::Character(character), "isLetter") => character.is_alphabetic().into(),
        (Jdk::Character(character), "isLetterOrDigit") => character.is_alphanumeric().into(),
        (Jdk::Character(character), "isUpperCase") => character.is_uppercase().into(),
        (Jdk::Character(character), "isLowerCase") => character.is_lowercase().into(),
        (Jdk::Character(character), "isWhitespace") => character.is_whitespace().into(),
        (Jdk::Character(character), "toUpperCase") => Jdk::Character(character.to_uppercase().next()?).into(),
        (Jdk::Character(character), "toLowerCase") => Jdk::Character(character.to_lowercase().next()?).into(),
        _ => return None,
    })
}
