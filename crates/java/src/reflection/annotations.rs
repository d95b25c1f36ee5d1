//! Annotations as values.

use std::sync::Arc;

use greenroom_values::{Builder, Call, Error, HostObject, Result, Value};

use super::{class_value, erased_value, named, program};
use crate::{Annotated, Annotation, AnnotationValue, Machine, MethodId, Program, Type, operators};

const CLASS: &str = "java.lang.annotation.Annotation";

struct Instance {
    name: Arc<str>,
    annotation: Annotation,
}

impl HostObject for Instance {
    fn class_name(&self) -> String {
        self.name.to_string()
    }
}

fn instance(program: &Program, annotation: Annotation) -> Value {
    Value::object(Instance { name: program.name(annotation.class).clone(), annotation })
}

/// Those that reflection sees. An annotation with no source is taken to be kept at run time, unless it is the compiler's.
fn visible(call: &Call) -> Result<Vec<Annotation>> {
    let program = program(call)?;
    let meta = |annotation: &Annotation, name: &str| {
        program.annotation(Annotated::Class(annotation.class), &format!("java.lang.annotation.{name}"))
    };
    let mut all = match call.this {
        Value::Class(_) => {
            let mut all: Vec<Annotation> = Vec::new();
            let classes =
                std::iter::successors(named(call, call.this)?.class(), |class| program.superclass(*class)).take(256);
            for (height, class) in classes.enumerate() {
                let mut own = program.annotations(Annotated::Class(class));
                own.retain(|each| {
                    height == 0
                        || (meta(each, "Inherited").is_some() && all.iter().all(|known| known.class != each.class))
                });
                all.extend(own);
            }
            all
        }
        _ => program.annotations(*call.this_data()?),
    };
    all.retain(|annotation| match program.declaration(annotation.class) {
        Some(_) => meta(annotation, "Retention").is_some_and(
            |kept| matches!(kept.value("value"), Some(AnnotationValue::Field(_, name)) if &**name == "RUNTIME"),
        ),
        None => {
            !matches!(program.simple_name(annotation.class), "Override" | "SuppressWarnings")
                && program.package(annotation.class) != "lombok"
        }
    });
    let on = match call.this {
        Value::Class(_) => named(call, call.this)?.class().map(Annotated::Class),
        _ => Some(*call.this_data()?),
    };
    all.extend(on.into_iter().flat_map(|on| program.supplied_annotations(on)));
    Ok(all)
}

fn find(call: &Call) -> Result<Option<Value>> {
    let (program, wanted) = (program(call)?, named(call, call.value(0))?.class());
    Ok(visible(call)?.into_iter().find(|each| Some(each.class) == wanted).map(|found| instance(program, found)))
}

pub(super) fn element(class: Builder) -> Builder {
    class
        .interface()
        .methods(&["A getAnnotation(Class<A>)", "A getDeclaredAnnotation(Class<A>)"], find)
        .method("boolean isAnnotationPresent(Class<?>)", |call| Ok(find(call)?.is_some()))
        .methods(&["Annotation[] getAnnotations()", "Annotation[] getDeclaredAnnotations()"], |call| {
            let program = program(call)?;
            Ok(Value::array(CLASS, visible(call)?.into_iter().map(|annotation| instance(program, annotation))))
        })
}

pub(super) fn annotation(class: Builder) -> Builder {
    class.interface().method("Class<Annotation> annotationType()", |call| {
        Ok(class_value(program(call)?, call.this_data::<Instance>()?.annotation.class))
    })
}

impl Machine {
    /// What `annotation.element()` gives, if the receiver is an annotation that has the element.
    pub(crate) fn annotation_element(&self, receiver: &Value, name: &str) -> Option<Result<Value>> {
        let (program, annotation) = (self.program(), &receiver.downcast::<Instance>()?.annotation);
        // An annotation with no source has no known supertype to inherit this from.
        if name == "annotationType" {
            return Some(Ok(class_value(program, annotation.class)));
        }
        let method: Option<MethodId> = program.own_methods_named(annotation.class, name).first().copied();
        let default = || {
            Some(program.annotation_value(annotation.class, program.method(method?).declaration()?.default.as_ref()?))
        };
        let value = annotation.value(name).cloned().or_else(default)?;
        Some(self.element_value(&value, method.map_or(&Type::Unknown, |method| &program.signature(method).returns)))
    }

    fn element_value(&self, value: &AnnotationValue, of: &Type) -> Result<Value> {
        let program = self.program();
        let array = |items: &[AnnotationValue]| {
            let element = of.element().unwrap_or(&Type::Unknown);
            let items = items.iter().map(|item| crate::with_stack(|| self.element_value(item, element)));
            Ok(Value::array(&program.type_name(element), items.collect::<Result<Vec<_>>>()?))
        };
        match value {
            AnnotationValue::Array(items) => array(items),
            _ if of.element().is_some() => array(std::slice::from_ref(value)),
            AnnotationValue::Constant(literal) => {
                of.primitive().map_or(Ok(literal.into()), |to| operators::convert(&literal.into(), to))
            }
            AnnotationValue::Class(class) => Ok(erased_value(program, class)),
            AnnotationValue::Annotation(inner) => Ok(instance(program, inner.clone())),
            AnnotationValue::Field(class, name) if let Some(field) = program.field_named(*class, name) => {
                self.get(field, &Value::Null)
            }
            _ => Err(Error::lacking("this value of an annotation")),
        }
    }
}
