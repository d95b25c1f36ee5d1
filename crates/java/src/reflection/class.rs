//! `Class` and `ClassLoader`.

use greenroom_values::{Builder, Call, Class, Error, Result, Runtime, Value, binary_name, budget};

use super::members::{field_value, method_value};
use super::{class_value, erased_value, named, program, types};
use crate::program::{Fit, Phase};
use crate::syntax::{CONSTRUCTOR, TypeKind, modifier};
use crate::{ClassId, Machine, MethodId, Program, Type};

fn name<'a>(call: &Call<'a>) -> Result<&'a str> {
    match call.this {
        Value::Class(class) => Ok(class.name()),
        other => Err(Error::class_cast(other, "java.lang.Class")),
    }
}

/// Asks about the receiver, or gives the default for a primitive or an array. A class that is missing stops the run,
/// since any answer would be a guess.
fn ask<T: Default>(call: &Call, question: impl FnOnce(&Program, ClassId) -> T) -> Result<T> {
    let program = program(call)?;
    match named(call, call.this)?.class() {
        Some(class) if program.is_defined(class) => Ok(question(program, class)),
        Some(class) => {
            Err(Error::unsupported(format!("Greenroom cannot inspect a class: {}", program.why_undefined(class))))
        }
        None => Ok(T::default()),
    }
}

fn is_kind(call: &Call, kind: TypeKind) -> Result<bool> {
    ask(call, |program, class| program.kind(class) == kind)
}

fn simple_name(call: &Call) -> Result<String> {
    let name = name(call)?;
    let (element, brackets) = name.split_at(name.find('[').unwrap_or(name.len()));
    let last = element.rsplit(['.', '$']).next().unwrap_or(element);
    Ok(format!("{}{brackets}", last.trim_start_matches(|letter: char| letter.is_ascii_digit())))
}

pub(super) fn class(class: Builder) -> Builder {
    resources(members(class))
        .extends("java.lang.reflect.Type, java.lang.reflect.AnnotatedElement, Serializable")
        .methods(
            &["static Class<?> forName(String)", "static Class<?> forName(String, boolean, ClassLoader)"],
            |call| {
                let class = load(call)?;
                if !call.has(1) || call.bool(1)? {
                    Machine::of(call.runtime)?.initialize_class(class)?;
                }
                Ok(class_value(program(call)?, class))
            },
        )
        .method("String getName()", |call| Ok(binary_name(name(call)?)))
        .method("String getTypeName()", |call| Ok(types::text(program(call)?, &named(call, call.this)?)))
        .method("String getSimpleName()", simple_name)
        .method("String getCanonicalName()", |call| {
            Ok(Some(name(call)?).filter(|name| !name.contains('$')).map(str::to_owned))
        })
        .method("String getPackageName()", |call| {
            let element = program(call)?.type_named(name(call)?.trim_end_matches("[]"));
            Ok(element
                .class()
                .map_or(Ok("java.lang"), |class| program(call).map(|program| program.package(class)))?
                .to_owned())
        })
        .method("Package getPackage()", |call| {
            let name = call.on_this("getPackageName", &[])?;
            Ok(named(call, call.this)?.class().map(|_| Value::native("java.lang.Package", name)))
        })
        .method("String toString()", |call| {
            let kind = match named(call, call.this)? {
                Type::Class(class, _) if program(call)?.is_interface(class) => "interface ",
                Type::Class(..) | Type::Array(_) => "class ",
                _ => "",
            };
            Ok(format!("{kind}{}", binary_name(name(call)?)))
        })
        .method("boolean isInstance(Object)", |call| {
            let of = named(call, call.this)?;
            Ok(of.primitive().is_none() && Machine::of(call.runtime)?.is_of_type(call.value(0), &of))
        })
        .method("boolean isAssignableFrom(Class<?>)", |call| is_assignable(call, call.value(0), call.this))
        .method("T cast(Object)", |call| match call.value(0) {
            value if value.is_null() || call.runtime.is_instance(value, name(call)?) => Ok(value.clone()),
            value => {
                let message =
                    format!("Cannot cast {} to {}", binary_name(&value.class_name()), binary_name(name(call)?));
                Err(Error::throws("ClassCastException", message))
            }
        })
        .method("Class<U> asSubclass(Class<U>)", |call| match is_assignable(call, call.this, call.value(0))? {
            true => Ok(call.this.clone()),
            false => Err(Error::throws("ClassCastException", format!("class {}", binary_name(name(call)?)))),
        })
        .method("boolean isInterface()", |call| ask(call, Program::is_interface))
        .method("boolean isEnum()", |call| is_kind(call, TypeKind::Enum))
        .method("boolean isRecord()", |call| is_kind(call, TypeKind::Record))
        .method("boolean isAnnotation()", |call| is_kind(call, TypeKind::Annotation))
        .method("boolean isArray()", |call| Ok(name(call)?.ends_with("[]")))
        .method("boolean isPrimitive()", |call| Ok(matches!(named(call, call.this)?, Type::Primitive(_) | Type::Void)))
        .method("boolean isSynthetic()", |_| Ok(false))
        .method("boolean isAnonymousClass()", |call| Ok(simple_name(call)?.is_empty()))
        .method("boolean isLocalClass()", |call| {
            ask(call, |program, class| program.local(class).is_some() && !program.simple_name(class).is_empty())
        })
        .method("boolean isMemberClass()", |call| {
            ask(call, |program, class| program.outer(class).is_some() && program.local(class).is_none())
        })
        .method("int getModifiers()", |call| ask(call, |program, class| i32::from(program.modifiers(class))))
        .methods(&["Class<?> getComponentType()", "Class<?> componentType()"], |call| {
            Ok(name(call)?.strip_suffix("[]").map(Class::new))
        })
        .method("Class<?> arrayType()", |call| Ok(Class::new(format!("{}[]", name(call)?))))
        .method("Class<?> getSuperclass()", |call| match name(call)?.ends_with("[]") {
            true => Ok(Some(Class::new("java.lang.Object").into())),
            false => ask(call, |program, class| Some(class_value(program, program.superclass(class)?))),
        })
        .method("java.lang.reflect.Type getGenericSuperclass()", |call| {
            ask(call, |program, class| {
                program.superclass(class).map(|_| types::value(program, &program.supertypes(class)[0]))
            })
        })
        .method("Class<?>[] getInterfaces()", |call| interfaces(call, "java.lang.Class", erased_value))
        .method("java.lang.reflect.Type[] getGenericInterfaces()", |call| {
            interfaces(call, "java.lang.reflect.Type", types::value)
        })
        .methods(&["Class<?> getEnclosingClass()", "Class<?> getDeclaringClass()"], |call| {
            ask(call, |program, class| Some(class_value(program, program.outer(class)?)))
        })
        .method("Class<?>[] getDeclaredClasses()", |call| {
            let members = ask(call, |program, class| {
                program.member_classes(class).into_iter().map(|member| class_value(program, member)).collect::<Vec<_>>()
            })?;
            Ok(Value::array("java.lang.Class", members))
        })
        .method("T[] getEnumConstants()", |call| match is_kind(call, TypeKind::Enum)? {
            true => call.runtime.call_static(name(call)?, "values", &[]),
            false => Ok(Value::Null),
        })
        .method("ClassLoader getClassLoader()", |_| Ok(Value::native("java.lang.ClassLoader", ())))
        .method("boolean desiredAssertionStatus()", |_| Ok(false))
}

fn is_assignable(call: &Call, from: &Value, to: &Value) -> Result<bool> {
    let (from, to) = (named(call, from)?, named(call, to)?);
    Ok(from == to || (from.primitive().is_none() && program(call)?.fit(&from, &to, Phase::Strict) == Fit::Yes))
}

fn interfaces(call: &Call, element: &str, value: fn(&Program, &Type) -> Value) -> Result<Value> {
    let all = ask(call, |program, class| {
        let interfaces = program.supertypes(class).iter().skip(usize::from(program.superclass(class).is_some()));
        interfaces.map(|interface| value(program, interface)).collect::<Vec<_>>()
    });
    Ok(Value::array(element, all?))
}

/// The packages of libraries that a server has, whether or not Greenroom has their classes.
const LIBRARIES: [&str; 5] = ["java.", "javax.", "jakarta.", "org.", "com.google."];

fn load(call: &Call) -> Result<ClassId> {
    let name = call.str(0)?;
    // The program remembers each name that it was asked for.
    budget::afford(name.len() + 64, 16)?;
    program(call)?.find(name).ok_or_else(|| match LIBRARIES.iter().any(|library| name.starts_with(library)) {
        true => Error::lacking(format_args!("the class {name}")),
        false => Error::throws("ClassNotFoundException", name),
    })
}

pub(super) fn package(class: Builder) -> Builder {
    class
        .method("static Package getPackage(String)", |call| {
            Ok(Value::native("java.lang.Package", call.non_null(0)?.clone()))
        })
        .method("String getName()", |call| Ok(Value::clone(&*call.this_data()?)))
        .method("boolean equals(Object)", |call| {
            Ok(call.value(0).class_name() == "java.lang.Package" && call.value(0).data::<Value>() == call.this.data())
        })
        .method("int hashCode()", |call| greenroom_values::hash_code(call.runtime, &*call.this_data()?))
}

pub(super) fn loader(class: Builder) -> Builder {
    resources(class)
        .method("static ClassLoader getSystemClassLoader()", |_| Ok(Value::native("java.lang.ClassLoader", ())))
        .method("Class<?> loadClass(String)", |call| Ok(class_value(program(call)?, load(call)?)))
}

fn resources(class: Builder) -> Builder {
    class.method("java.net.URL getResource(String)", resource).method(
        "java.io.InputStream getResourceAsStream(String)",
        |call| match resource(call)? {
            Value::Null => Ok(Value::Null),
            url => call.runtime.call(&url, "openStream", &[]),
        },
    )
}

/// A class looks in its own package, unless the name starts with a slash. A loader's names start at the root.
fn resource(call: &Call) -> Result<Value> {
    let name = match (call.this, call.str(0)?) {
        (Value::Class(_), name) if name.starts_with('/') => name[1..].to_owned(),
        (Value::Class(_), name) => {
            let folder = call.on_this("getPackageName", &[])?.to_string().replace('.', "/");
            format!("{folder}/{name}").trim_start_matches('/').to_owned()
        }
        (_, name) if name.starts_with('/') => return Ok(Value::Null),
        (_, name) => name.to_owned(),
    };
    Machine::of(call.runtime)?.resource(&name)
}

/// Each of these methods has a twin with `Declared` in its name, which gives the class's own members, public or not.
fn members(class: Builder) -> Builder {
    ["", "Declared"]
        .into_iter()
        .fold(class, |class, declared| {
            let is_own = !declared.is_empty();
            class
                .closure(&format!("java.lang.reflect.Method[] get{declared}Methods()"), move |call| {
                    listed(call, "java.lang.reflect.Method", methods(call, is_own)?)
                })
                .closure(&format!("java.lang.reflect.Method get{declared}Method(String, Class<?>...)"), move |call| {
                    matching(call, methods(call, is_own)?, call.str(0)?, call.value(1))
                })
                .closure(&format!("java.lang.reflect.Constructor<T>[] get{declared}Constructors()"), move |call| {
                    listed(call, "java.lang.reflect.Constructor", constructors(call, is_own)?)
                })
                .closure(
                    &format!("java.lang.reflect.Constructor<T> get{declared}Constructor(Class<?>...)"),
                    move |call| matching(call, constructors(call, is_own)?, CONSTRUCTOR, call.value(0)),
                )
                .closure(&format!("java.lang.reflect.Field[] get{declared}Fields()"), move |call| {
                    Ok(Value::array("java.lang.reflect.Field", fields(call, is_own)?.into_iter().map(field_value)))
                })
                .closure(&format!("java.lang.reflect.Field get{declared}Field(String)"), move |call| {
                    let (program, name) = (program(call)?, call.str(0)?);
                    let found = fields(call, is_own)?.into_iter().find(|field| &*program.field(*field).name == name);
                    found.map(field_value).ok_or_else(|| Error::throws("NoSuchFieldException", name))
                })
        })
        .method("java.lang.reflect.RecordComponent[] getRecordComponents()", |call| {
            let (program, is_record) = (program(call)?, is_kind(call, TypeKind::Record)?);
            let fields = fields(call, true)?.into_iter().filter(|field| !program.field(*field).is_static());
            const CLASS: &str = "java.lang.reflect.RecordComponent";
            Ok(is_record
                .then(|| Value::array(CLASS, fields.map(|field| Value::native(CLASS, crate::Annotated::Field(field))))))
        })
        .method("T newInstance()", |call| {
            let machine = Machine::of(call.runtime)?;
            let constructor = constructors(call, true)?.into_iter().find(|id| machine.program().method(*id).arity == 0);
            match constructor {
                Some(constructor) => machine.instantiate(constructor, &[]),
                None if ask(call, Program::is_native)? => machine.construct(name(call)?, &[]),
                None => Err(Error::throws("InstantiationException", binary_name(name(call)?))),
            }
        })
}

fn methods(call: &Call, is_own: bool) -> Result<Vec<MethodId>> {
    ask(call, |program, class| {
        let is_listed = |id: &&MethodId| {
            let method = program.method(**id);
            is_own
                || (method.modifiers & modifier::PUBLIC != 0 && program.methods_named(class, &method.name).contains(id))
        };
        let classes = if is_own { &[class] } else { program.ancestors(class) };
        classes.iter().flat_map(|class| program.methods(*class)).filter(is_listed).copied().collect()
    })
}

fn constructors(call: &Call, is_own: bool) -> Result<Vec<MethodId>> {
    ask(call, |program, class| {
        let is_listed = |id: &&MethodId| is_own || program.method(**id).modifiers & modifier::PUBLIC != 0;
        program.constructors(class).iter().filter(is_listed).copied().collect()
    })
}

fn fields(call: &Call, is_own: bool) -> Result<Vec<crate::FieldId>> {
    ask(call, |program, class| {
        let classes = if is_own { &[class] } else { program.ancestors(class) };
        let all = classes.iter().flat_map(|class| program.fields(*class)).copied();
        all.filter(|id| is_own || program.field(*id).modifiers & modifier::PUBLIC != 0).collect()
    })
}

fn listed(call: &Call, element: &str, methods: Vec<MethodId>) -> Result<Value> {
    let program = program(call)?;
    Ok(Value::array(element, methods.into_iter().map(|method| method_value(program, method))))
}

fn matching(call: &Call, methods: Vec<MethodId>, wanted: &str, classes: &Value) -> Result<Value> {
    let program = program(call)?;
    let types =
        classes.items().unwrap_or_default().iter().map(|class| named(call, class)).collect::<Result<Vec<_>>>()?;
    let is_wanted = |id: &MethodId| {
        &*program.method(*id).name == wanted
            && program.signature(*id).parameters.iter().map(|each| program.erased(each)).eq(types.iter().cloned())
    };
    let class = binary_name(name(call)?);
    methods.into_iter().find(is_wanted).map(|method| method_value(program, method)).ok_or_else(|| {
        let types: Vec<_> = types.iter().map(|of| binary_name(&program.type_name(of))).collect();
        let method = format!("{class}.{wanted}({})", types.join(","));
        // A native class of the JDK may lack what the real one has.
        if program.natives().contains(&class) {
            Error::lacking(method)
        } else {
            Error::throws("NoSuchMethodException", method)
        }
    })
}
