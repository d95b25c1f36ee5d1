//! What is asked of the injector: a type, with its qualifiers.

use greenroom_java::syntax::Literal;
use greenroom_java::{Annotated, Annotation, AnnotationValue, ClassId, Machine, Program, Type};
use greenroom_values::{Builder, Call, Error, Result, Value};

#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub of: Type,
    /// Each as `@Name(values)`.
    pub qualifiers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub class: ClassId,
    /// Its type arguments and its qualifiers.
    detail: String,
}

struct Qualifier(String);

impl Key {
    pub fn of(class: ClassId) -> Self {
        Self { class, detail: String::new() }
    }
}

impl Wanted {
    pub fn of(class: ClassId) -> Self {
        Self { of: Type::of(class), qualifiers: Vec::new() }
    }

    /// A field, a parameter, or what a method provides.
    pub fn at(program: &Program, place: Annotated, of: &Type) -> Self {
        let is_qualifier = |found: &Annotation| {
            let marks = |name| annotation(program, Annotated::Class(found.class), name).is_some();
            ["Named", "EntityType"].contains(&simple_name(program, found))
                || marks("Qualifier")
                || marks("BindingAnnotation")
        };
        let describe = |found: Annotation| {
            let values: Vec<_> = found.values.iter().map(|(_, value)| text_of(program, value)).collect();
            format!("@{}({})", simple_name(program, &found), values.join(","))
        };
        Self {
            of: of.clone(),
            qualifiers: program.annotations(place).into_iter().filter(is_qualifier).map(describe).collect(),
        }
    }

    /// An argument that is a `Class`, a `TypeLiteral` or a `Key`.
    pub fn read(call: &Call, index: usize) -> Result<Self> {
        let machine = Machine::of(call.runtime)?;
        let (program, value) = (machine.program(), call.non_null(index)?);
        if let Value::Class(class) = value {
            return Ok(Self::of(program.class_named(class.name())));
        }
        if let Some(wanted) = value.data::<Self>() {
            return Ok((*wanted).clone());
        }
        let parent = program.supertypes(machine.class_of(value)).first();
        let of = parent.and_then(|parent| parent.arguments().first()).cloned();
        Ok(Self { of: of.ok_or_else(|| Error::class_cast(value, "java.lang.Class"))?, qualifiers: Vec::new() })
    }

    pub fn key(&self, program: &Program) -> Key {
        fn spell(program: &Program, of: &Type) -> String {
            of.arguments().iter().map(|it| format!("<{}{}>", program.type_name(it), spell(program, it))).collect()
        }
        let boxed = self.of.primitive().map(|primitive| primitive.boxed());
        let class =
            self.of.class().unwrap_or_else(|| program.class_named(boxed.unwrap_or(&program.type_name(&self.of))));
        Key { class, detail: spell(program, &self.of) + &self.qualifiers.concat() }
    }
}

fn text_of(program: &Program, value: &AnnotationValue) -> String {
    match value {
        AnnotationValue::Constant(Literal::Text(text)) => text.to_string(),
        AnnotationValue::Class(of) => program.type_name(of),
        other => format!("{other:?}"),
    }
}

fn simple_name<'p>(program: &'p Program, found: &Annotation) -> &'p str {
    program.name(found.class).rsplit('.').next().unwrap_or_default()
}

/// By its simple name, since Guice, `javax` and `jakarta` each have an `Inject`, a `Named` and a `Singleton`.
pub(super) fn annotation(program: &Program, on: Annotated, name: &str) -> Option<Annotation> {
    program.annotations(on).into_iter().find(|found| simple_name(program, found) == name)
}

pub(super) fn is_scoped(program: &Program, on: Annotated) -> bool {
    ["Singleton", "RequestScoped", "SessionScoped"].iter().any(|name| annotation(program, on, name).is_some())
}

/// `Names.named(…)` and its kin, or the class of an annotation.
pub(super) fn qualifier(call: &Call, value: &Value) -> Result<String> {
    match (value, value.data::<Qualifier>()) {
        (_, Some(qualifier)) => Ok(qualifier.0.clone()),
        (Value::Class(class), _) => Ok(format!("@{}()", class.simple_name())),
        _ => Err(Error::lacking(format_args!("a {} as a qualifier in `{}`", value.type_name(), call.method.name))),
    }
}

fn literal(name: &str, value: &str) -> Value {
    Value::native("java.lang.annotation.Annotation", Qualifier(format!("@{name}({value})")))
}

pub(super) fn names(class: Builder) -> Builder {
    class.methods(&["static Annotation named(String)", "static Annotation of(String)"], |call| {
        Ok(literal("Named", call.str(0)?))
    })
}

pub(super) fn entity_types(class: Builder) -> Builder {
    class.method("static Annotation type(Class<T>)", |call| Ok(literal("EntityType", call.class(0)?.name())))
}

pub(super) fn key(class: Builder) -> Builder {
    let signatures = [
        "static Key<T> get(Class<T>)",
        "static Key<T> get(TypeLiteral<T>)",
        "static Key<T> get(Class<T>, Object)",
        "static Key<T> get(TypeLiteral<T>, Object)",
    ];
    class.method("new()", |_| Ok(Value::native("com.google.inject.Key", ()))).methods(&signatures, |call| {
        let mut wanted = Wanted::read(call, 0)?;
        wanted.qualifiers.extend(call.has(1).then(|| qualifier(call, call.value(1))).transpose()?);
        Ok(Value::native("com.google.inject.Key", wanted))
    })
}

pub(super) fn type_literal(class: Builder) -> Builder {
    const NAME: &str = "com.google.inject.TypeLiteral";
    class
        .method("new()", |_| Ok(Value::native(NAME, ())))
        .method("static TypeLiteral<T> get(Class<T>)", |call| Ok(Value::native(NAME, Wanted::read(call, 0)?)))
}
