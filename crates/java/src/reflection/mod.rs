//! `Class` and `java.lang.reflect`, over the classes of the program.

mod annotations;
mod class;
mod members;
mod types;

use greenroom_values::{Builder, Call, Class, Error, Result, Table, Value};

use crate::syntax::modifier;
use crate::{ClassId, Machine, Program, Type};

pub(crate) const CLASSES: Table = &[
    ("java.lang.Class<T>", class::class),
    ("java.lang.ClassLoader", class::loader),
    ("java.lang.Package", class::package),
    ("java.lang.Void", |class| class.constant("java.lang.Class<Void> TYPE", || Class::new("void"))),
    ("java.lang.annotation.Annotation", annotations::annotation),
    ("java.lang.reflect.AnnotatedElement", annotations::element),
    ("java.lang.reflect.Member", members::member),
    ("java.lang.reflect.AccessibleObject", members::accessible),
    ("java.lang.reflect.Executable", members::executable),
    ("java.lang.reflect.Method", members::method),
    ("java.lang.reflect.Constructor<T>", members::constructor),
    ("java.lang.reflect.Field", members::field),
    ("java.lang.reflect.Parameter", members::parameter),
    ("java.lang.reflect.RecordComponent", members::component),
    ("java.lang.reflect.Modifier", modifiers),
    ("java.lang.reflect.Type", types::any),
    ("java.lang.reflect.ParameterizedType", types::parameterized),
    ("java.lang.reflect.TypeVariable", types::variable),
    ("java.lang.reflect.Array", types::array),
];

fn program<'a>(call: &Call<'a>) -> Result<&'a Program> {
    Ok(Machine::of(call.runtime)?.program())
}

/// The type that a `Class` value stands for.
fn named(call: &Call, value: &Value) -> Result<Type> {
    match value {
        Value::Class(class) => Ok(program(call)?.type_named(class.name())),
        other => Err(Error::class_cast(other, "java.lang.Class")),
    }
}

fn class_value(program: &Program, class: ClassId) -> Value {
    Value::Class(Class::new(program.name(class).clone()))
}

fn erased_value(program: &Program, of: &Type) -> Value {
    Value::Class(Class::new(program.type_name(of)))
}

fn modifiers(class: Builder) -> Builder {
    use modifier::*;
    let bits = [
        ("Public", PUBLIC),
        ("Private", PRIVATE),
        ("Protected", PROTECTED),
        ("Static", STATIC),
        ("Final", FINAL),
        ("Synchronized", SYNCHRONIZED),
        ("Volatile", VOLATILE),
        ("Transient", TRANSIENT),
        ("Native", NATIVE),
        ("Interface", INTERFACE),
        ("Abstract", ABSTRACT),
    ];
    bits.into_iter().fold(class, |class, (name, bit)| {
        class
            .field(&format!("int {}", name.to_uppercase()), move |_| Ok(Value::Int(bit.into())))
            .closure(&format!("static boolean is{name}(int)"), move |call| {
                Ok(Value::Bool(call.int(0)? & i32::from(bit) != 0))
            })
    })
}
