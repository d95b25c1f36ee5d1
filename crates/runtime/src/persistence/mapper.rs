//! `Mapper`, the platform's view of a class as properties.

use greenroom_java::{Annotated, Machine};
use greenroom_values::{Builder, Call, Class, Error, Result, Table, Value};

use super::{beans, property};
use crate::host::accessor;
use crate::platform::with_request;

const MAPPER: &str = "com.axelor.db.mapper.Mapper";

pub(super) const CLASSES: Table = &[
    (MAPPER, mapper),
    ("com.axelor.db.mapper.Adapter", |class| {
        class.method("static Object adapt(Object, java.lang.Class<?>, Object, Object)", |call| {
            beans::adapt(call.runtime, call.owned(0), call.class(1)?.name())
        })
    }),
];

fn mapped(call: &Call) -> Result<Class> {
    Ok(Class::clone(&*call.this_data::<Class>()?))
}

fn mapper(class: Builder) -> Builder {
    class
        .method("static Mapper of(java.lang.Class<?>)", |call| Ok(Value::native(MAPPER, call.class(0)?.clone())))
        .method("static T toBean(java.lang.Class<T>, Map<String, Object>)", |call| {
            beans::to_bean(call.runtime, call.class(0)?.name(), call.value(1))
        })
        .method("static Map<String, Object> toMap(Object)", |call| beans::to_map(call.runtime, call.value(0)))
        .method("java.lang.Class<?> getBeanClass()", mapped)
        .method("Property[] getProperties()", |call| property::all(&mapped(call)?))
        .method("Property getProperty(String)", |call| {
            property::named(&mapped(call)?, call.optional_str(0)?.unwrap_or_default())
        })
        .method("Property getNameField()", |call| {
            let class = mapped(call)?;
            let name = with_request(|request| {
                Ok(request.application().model(class.name()).and_then(|it| it.name_field.clone()))
            })?;
            property::named(&class, name.as_deref().unwrap_or("name"))
        })
        .method("Object get(Object, String)", |call| beans::get(call.runtime, call.value(0), call.str(1)?))
        .method("Object set(Object, String, Object)", |call| {
            let (bean, name) = (call.value(0), call.str(1)?);
            let former = beans::get(call.runtime, bean, name)?;
            if beans::set(call.runtime, bean, name, call.owned(2))? {
                return Ok(former);
            }
            Err(Error::illegal_argument(format!(
                "The bean of type: {} has no property called: {name}",
                mapped(call)?.name()
            )))
        })
        .method("java.lang.reflect.Method getGetter(String)", |call| method(call, &["get", "is"]))
        .method("java.lang.reflect.Method getSetter(String)", |call| method(call, &["set"]))
}

fn method(call: &Call, verbs: &[&str]) -> Result<Value> {
    let (program, name) = (Machine::of(call.runtime)?.program(), call.str(0)?);
    let class = program.class_named(mapped(call)?.name());
    let found = verbs.iter().find_map(|verb| program.methods_named(class, &accessor(verb, name)).first().copied());
    Ok(found.map(|method| Value::native("java.lang.reflect.Method", Annotated::Method(method))).into())
}
