//! The methods of every object, and of those that have only a few.

use super::{Found, casts, comparison, statics};
use crate::Value::{Bool, Closure, Null};
use crate::eval::Interpreter;
use crate::{Class, Error, Value};

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("toString", []) => cx.text(target)?.into(),
        ("equals", [other]) => greenroom_values::equals(cx.run, target, other)?.into(),
        ("is", [other]) => comparison::identical(target, other)?.into(),
        ("isCase", [other]) => comparison::is_case(cx, target, other)?.into(),
        ("compareTo", [Null]) => return Err(Error::null_pointer("cannot compare with null")),
        ("compareTo", [other]) if !target.is_library_object() => comparison::compare_to(target, other)?.into(),
        ("asBoolean", []) => target.is_truthy().into(),
        ("asType", [Value::Class(class)]) => casts::cast(cx, target.clone(), class, true)?,
        ("getClass", []) if target.is_null() => Class::new("org.codehaus.groovy.runtime.NullObject").into(),
        ("getClass", []) => Class::new(target.class_name()).into(),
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
        (Bool(_), "toBoolean", []) => target.clone(),
        (Bool(left), "and", [right]) => (*left && right.is_truthy()).into(),
        (Bool(left), "or", [right]) => (*left || right.is_truthy()).into(),
        (Bool(left), "xor", [right]) => (*left != right.is_truthy()).into(),
        (Value::Enum(constant), "next" | "previous", []) => {
            let Some(all) = statics::enum_constants(cx, &constant.class).filter(|all| !all.is_empty()) else {
                return Ok(None);
            };
            all[(constant.ordinal + if name == "next" { 1 } else { all.len() - 1 }) % all.len()].clone()
        }
        // Groovy lends a character the static methods of its class.
        (Value::Char(_), _, []) if name.starts_with("is") || name.ends_with("Case") => {
            return super::natives::call(
                cx,
                &Class::new("java.lang.Character").into(),
                name,
                std::slice::from_ref(target),
            );
        }
        _ => return Ok(None),
    }))
}
