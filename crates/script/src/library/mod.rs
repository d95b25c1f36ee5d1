//! What Groovy adds to the JDK, whose own methods are the native classes.
//!
//! [`exists`] checks a call against real Groovy's signatures before anything here runs. So these modules match loosely,
//! one arm serves every class that has the method, and whatever they pass over is unsupported rather than missing.

pub(crate) mod arithmetic;
pub(crate) mod casts;
pub(crate) mod classes;
pub(crate) mod comparison;
pub(crate) mod iteration;
pub(crate) mod maps;
mod mutation;
pub(crate) mod natives;
mod numbers;
mod objects;
mod ordering;
pub(crate) mod patterns;
pub(crate) mod ranges;
mod sequences;
pub(crate) mod signatures;
pub(crate) mod statics;
mod strings;
mod subscripts;
mod time;

use crate::eval::Interpreter;
use crate::{Result, Value};

/// `None` where this part of the library does not have the method.
pub(crate) type Found = Result<Option<Value>>;

type Methods = fn(&mut Interpreter, &Value, &str, &[Value]) -> Found;

/// Whether real Groovy would find a method for this call.
pub(crate) fn exists(target: &Value, name: &str, arguments: &[Value]) -> bool {
    let accepts = |class: &str| signatures::accepts(class, name, arguments);
    accepts(&classes::behaviour_of(target))
        || match target {
            Value::Null => name == "plus" && arguments.iter().all(|argument| argument.as_str().is_some()),
            Value::GString(_) => accepts("java.lang.String"),
            Value::Class(class) if signatures::is_listed(class.name()) => accepts(class.name()),
            Value::Class(class) => classes::is_jdk(class) || matches!(name, "values" | "valueOf"),
            Value::Enum(_) => matches!(name, "next" | "previous"),
            _ => false,
        }
}

pub(crate) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    const COLLECTION: &[Methods] = &[subscripts::call, mutation::call, ordering::call, sequences::call];
    let own: &[Methods] = match target {
        Value::Str(_) | Value::GString(_) => &[strings::call],
        Value::List(_) | Value::Set(_) => COLLECTION,
        Value::Map(_) => &[maps::call],
        Value::Class(_) => &[statics::call],
        _ if target.is_number() => &[numbers::call],
        _ => match &*target.class_name() {
            "groovy.lang.IntRange" | "groovy.lang.ObjectRange" => {
                &[ranges::call, subscripts::call, mutation::call, ordering::call, sequences::call]
            }
            "java.util.regex.Matcher" => &[patterns::on_matcher],
            "java.lang.StringBuilder" | "java.lang.StringBuffer" => &[strings::builder],
            class if time::is_time(class) => &[time::call],
            _ => &[],
        },
    };
    let general: [Methods; 3] = [objects::call, natives::call, iteration::call];
    own.iter().chain(&general).find_map(|methods| methods(cx, target, name, arguments).transpose()).transpose()
}
