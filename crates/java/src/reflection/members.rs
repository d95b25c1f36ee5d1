//! `Method`, `Constructor`, `Field`, `Parameter` and `RecordComponent`. Each holds the [`Annotated`] that it stands for.

use greenroom_values::{Builder, Call, Error, Result, Runtime, Value, binary_name};

use super::{class_value, erased_value, program, types};
use crate::{Annotated, ClassId, FieldId, Machine, MethodId, Program, Type};

pub(super) fn method_value(program: &Program, method: MethodId) -> Value {
    let is_constructor = program.method(method).is_constructor();
    Value::native(
        if is_constructor { "java.lang.reflect.Constructor" } else { "java.lang.reflect.Method" },
        Annotated::Method(method),
    )
}

pub(super) fn field_value(field: FieldId) -> Value {
    Value::native("java.lang.reflect.Field", Annotated::Field(field))
}

fn this_method(call: &Call) -> Result<MethodId> {
    match *call.this_data()? {
        Annotated::Method(method) => Ok(method),
        _ => Err(Error::class_cast(call.this, "java.lang.reflect.Executable")),
    }
}

fn this_field(call: &Call) -> Result<FieldId> {
    match *call.this_data()? {
        Annotated::Field(field) => Ok(field),
        _ => Err(Error::class_cast(call.this, "java.lang.reflect.Field")),
    }
}

struct About<'p> {
    owner: ClassId,
    name: String,
    modifiers: u16,
    /// That of a variable, or what a method returns.
    of: &'p Type,
}

fn about<'a>(call: &Call<'a>) -> Result<About<'a>> {
    let program = program(call)?;
    Ok(match *call.this_data()? {
        Annotated::Field(id) => {
            let field = program.field(id);
            About {
                owner: field.owner,
                name: field.name.to_string(),
                modifiers: field.modifiers,
                of: program.field_type(id),
            }
        }
        Annotated::Method(id) => {
            let method = program.method(id);
            let name =
                if method.is_constructor() { program.binary_name(method.owner) } else { method.name.to_string() };
            About { owner: method.owner, name, modifiers: method.modifiers, of: &program.signature(id).returns }
        }
        Annotated::Parameter(id, index) => {
            let of = &program.signature(id).parameters[index];
            About { owner: program.method(id).owner, name: format!("arg{index}"), modifiers: 0, of }
        }
        Annotated::Class(_) => return Err(Error::class_cast(call.this, "java.lang.reflect.Member")),
    })
}

fn erased_type(call: &Call) -> Result<Value> {
    Ok(erased_value(program(call)?, about(call)?.of))
}

fn generic_type(call: &Call) -> Result<Value> {
    Ok(types::value(program(call)?, about(call)?.of))
}

pub(super) fn member(class: Builder) -> Builder {
    class
        .interface()
        .method("String getName()", |call| Ok(about(call)?.name))
        .method("int getModifiers()", |call| Ok(i32::from(about(call)?.modifiers)))
        .method("Class<?> getDeclaringClass()", |call| Ok(class_value(program(call)?, about(call)?.owner)))
        .method("boolean isSynthetic()", |_| Ok(false))
}

/// Nothing is kept from reflection here, so there is no access to grant.
pub(super) fn accessible(class: Builder) -> Builder {
    class
        .extends("AnnotatedElement")
        .method("void setAccessible(boolean)", |_| Ok(()))
        .methods(&["boolean trySetAccessible()", "boolean isAccessible()", "boolean canAccess(Object)"], |_| Ok(true))
        .method("boolean equals(Object)", |call| Ok(call.value(0).data::<Annotated>() == call.this.data()))
        .method("int hashCode()", |call| greenroom_values::hash_code(call.runtime, &about(call)?.name.into()))
}

fn parameters(call: &Call, element: &str, value: fn(&Program, &Type) -> Value) -> Result<Value> {
    let program = program(call)?;
    Ok(Value::array(element, program.signature(this_method(call)?).parameters.iter().map(|each| value(program, each))))
}

pub(super) fn executable(class: Builder) -> Builder {
    class
        .extends("AccessibleObject, Member")
        .method("int getParameterCount()", |call| Ok(program(call)?.method(this_method(call)?).arity))
        .method("boolean isVarArgs()", |call| Ok(program(call)?.method(this_method(call)?).is_varargs))
        .method("Class<?>[] getParameterTypes()", |call| parameters(call, "java.lang.Class", erased_value))
        .method("Type[] getGenericParameterTypes()", |call| parameters(call, "java.lang.reflect.Type", types::value))
        .method("Parameter[] getParameters()", |call| {
            const CLASS: &str = "java.lang.reflect.Parameter";
            let method = this_method(call)?;
            let indices = 0..program(call)?.method(method).arity;
            Ok(Value::array(CLASS, indices.map(|index| Value::native(CLASS, Annotated::Parameter(method, index)))))
        })
        .method("Class<?>[] getExceptionTypes()", |call| {
            let program = program(call)?;
            Ok(Value::array(
                "java.lang.Class",
                program.thrown(this_method(call)?).into_iter().map(|class| class_value(program, class)),
            ))
        })
}

fn suits(machine: &Machine, value: &Value, of: &Type) -> bool {
    match of.primitive() {
        Some(to) => value.primitive().is_some_and(|from| from.widens_to(to)),
        None => value.is_null() || machine.is_of_type(value, of),
    }
}

/// Checks the arguments, and wraps what the method throws.
fn invoke(
    call: &Call,
    arguments: &Value,
    run: impl FnOnce(&Machine, MethodId, &[Value]) -> Result<Value>,
) -> Result<Value> {
    let (machine, method, arguments) =
        (Machine::of(call.runtime)?, this_method(call)?, arguments.items().unwrap_or_default());
    let parameters = &machine.program().signature(method).parameters;
    if parameters.len() != arguments.len() {
        return Err(Error::illegal_argument(format!(
            "wrong number of arguments: {} expected: {}",
            arguments.len(),
            parameters.len()
        )));
    }
    if !arguments.iter().zip(parameters).all(|(value, of)| suits(machine, value, of)) {
        return Err(Error::illegal_argument("argument type mismatch"));
    }
    run(machine, method, &arguments).or_else(|mut error| {
        let exception = error.exception(machine).ok_or(error)?;
        Err(Error::throw(machine.construct("java.lang.reflect.InvocationTargetException", &[exception])?))
    })
}

pub(super) fn method(class: Builder) -> Builder {
    class
        .extends("Executable")
        .method("Class<?> getReturnType()", erased_type)
        .method("Type getGenericReturnType()", generic_type)
        .method("boolean isBridge()", |_| Ok(false))
        .method("Object invoke(Object, Object...)", |call| {
            let (method, receiver) = (program(call)?.method(this_method(call)?), call.value(0));
            if !method.is_static()
                && !Machine::of(call.runtime)?.is_of_type(receiver.non_null()?, &Type::of(method.owner))
            {
                let (actual, owner) = (binary_name(&receiver.class_name()), program(call)?.binary_name(method.owner));
                return Err(Error::illegal_argument(format!("object of type {actual} is not an instance of {owner}")));
            }
            invoke(call, call.value(1), |machine, method, arguments| machine.invoke(method, receiver, arguments))
        })
}

pub(super) fn constructor(class: Builder) -> Builder {
    class.extends("Executable").method("T newInstance(Object...)", |call| {
        if program(call)?.modifiers(about(call)?.owner) & crate::syntax::modifier::ABSTRACT != 0 {
            return Err(Error::bare("InstantiationException"));
        }
        invoke(call, call.value(0), Machine::instantiate)
    })
}

fn get(call: &Call) -> Result<Value> {
    let value = Machine::of(call.runtime)?.get(this_field(call)?, call.value(0))?;
    match call.method.returns {
        greenroom_values::Type::Primitive(to) => crate::operators::convert(&value, to),
        _ => Ok(value),
    }
}

fn set(call: &Call) -> Result<()> {
    let (machine, about) = (Machine::of(call.runtime)?, about(call)?);
    if !suits(machine, call.value(1), about.of) {
        let (of, owner) = (machine.program().type_name(about.of), machine.program().binary_name(about.owner));
        let value =
            if call.value(1).is_null() { "null value".to_owned() } else { binary_name(&call.value(1).class_name()) };
        return Err(Error::illegal_argument(format!("Can not set {of} field {owner}.{} to {value}", about.name)));
    }
    machine.set(this_field(call)?, call.value(0), call.owned(1))
}

pub(super) fn field(class: Builder) -> Builder {
    class
        .extends("AccessibleObject, Member")
        .method("Class<?> getType()", erased_type)
        .method("Type getGenericType()", generic_type)
        .method("boolean isEnumConstant()", |call| Ok(program(call)?.field(this_field(call)?).is_enum_constant()))
        .methods(
            &[
                "Object get(Object)",
                "boolean getBoolean(Object)",
                "int getInt(Object)",
                "long getLong(Object)",
                "double getDouble(Object)",
            ],
            get,
        )
        .methods(
            &[
                "void set(Object, Object)",
                "void setBoolean(Object, boolean)",
                "void setInt(Object, int)",
                "void setLong(Object, long)",
                "void setDouble(Object, double)",
            ],
            set,
        )
}

pub(super) fn parameter(class: Builder) -> Builder {
    class
        .extends("AnnotatedElement")
        .method("String getName()", |call| Ok(about(call)?.name))
        .method("Class<?> getType()", erased_type)
        .method("Type getParameterizedType()", generic_type)
}

pub(super) fn component(class: Builder) -> Builder {
    class
        .extends("AnnotatedElement")
        .method("String getName()", |call| Ok(about(call)?.name))
        .method("Class<?> getType()", erased_type)
        .method("Type getGenericType()", generic_type)
        .method("Method getAccessor()", |call| {
            let (program, about) = (program(call)?, about(call)?);
            let mut methods = program.own_methods_named(about.owner, &about.name).iter();
            Ok(methods.find(|id| program.method(**id).arity == 0).map(|id| method_value(program, *id)))
        })
}
