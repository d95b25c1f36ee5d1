//! Generic types as values, and `Array`.

use greenroom_values::{Builder, Call, Error, List, Result, Value, hash_code};

use super::{erased_value, named, program};
use crate::{Program, Type};

pub(super) fn value(program: &Program, of: &Type) -> Value {
    match of {
        Type::Class(_, arguments) if !arguments.is_empty() => {
            Value::native("java.lang.reflect.ParameterizedType", of.clone())
        }
        Type::Variable(_) => Value::native("java.lang.reflect.TypeVariable", of.clone()),
        _ => erased_value(program, of),
    }
}

/// What `getTypeName` gives.
pub(super) fn text(program: &Program, of: &Type) -> String {
    crate::with_stack(|| match of {
        Type::Class(class, arguments) if arguments.is_empty() => program.binary_name(*class),
        Type::Class(class, arguments) => {
            let arguments: Vec<_> = arguments.iter().map(|argument| text(program, argument)).collect();
            format!("{}<{}>", program.binary_name(*class), arguments.join(", "))
        }
        Type::Array(element) => format!("{}[]", text(program, element)),
        Type::Above(bound) => format!("? super {}", text(program, bound)),
        Type::Variable(variable) => program.variable_name(*variable).to_string(),
        _ => program.type_name(of),
    })
}

fn own_text(call: &Call) -> Result<String> {
    Ok(text(program(call)?, &*call.this_data()?))
}

pub(super) fn any(class: Builder) -> Builder {
    class.interface().method("String getTypeName()", own_text)
}

fn generic(class: Builder) -> Builder {
    class
        .interface()
        .extends("Type")
        .method("String toString()", own_text)
        .method("boolean equals(Object)", |call| Ok(call.value(0).data::<Type>() == call.this.data()))
        .method("int hashCode()", |call| hash_code(call.runtime, &own_text(call)?.into()))
}

pub(super) fn parameterized(class: Builder) -> Builder {
    generic(class).method("Type getRawType()", |call| Ok(erased_value(program(call)?, &*call.this_data()?))).method(
        "Type[] getActualTypeArguments()",
        |call| {
            let (program, of) = (program(call)?, call.this_data::<Type>()?);
            Ok(Value::array("java.lang.reflect.Type", of.arguments().iter().map(|argument| value(program, argument))))
        },
    )
}

pub(super) fn variable(class: Builder) -> Builder {
    generic(class).method("String getName()", own_text)
}

fn first(call: &Call) -> Result<List> {
    match call.non_null(0)? {
        Value::List(list) if list.element().is_some() => Ok(list.clone()),
        _ => Err(Error::illegal_argument("Argument is not an array")),
    }
}

pub(super) fn array(class: Builder) -> Builder {
    class
        .method("static Object newInstance(Class<?>, int)", |call| {
            List::blank_array(&program(call)?.type_name(&named(call, call.value(0))?), call.int(1)?)
        })
        .method("static int getLength(Object)", |call| Ok(first(call)?.len()))
        .method("static Object get(Object, int)", |call| first(call)?.at(call.int(1)?))
        .method("static void set(Object, int, Object)", |call| {
            first(call)?.set_at(call.int(1)?, call.owned(2)).map(drop)
        })
}
