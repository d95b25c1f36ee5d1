//! SLF4J's loggers, which keep nothing, and the lookup that names them.

use crate::{Builder, Class, Error, Value};

pub(super) fn logger(class: Builder) -> Builder {
    let class = class.interface().method("String getName()", |call| Ok((*call.this_data::<Value>()?).clone()));
    ["Trace", "Debug", "Info", "Warn", "Error"].into_iter().fold(class, |class, level| {
        let is_enabled = !matches!(level, "Trace" | "Debug");
        class
            .method(&format!("void {}(String, Object...)", level.to_lowercase()), |_| Ok(()))
            .closure(&format!("boolean is{level}Enabled()"), move |_| Ok(is_enabled.into()))
    })
}

pub(super) fn logger_factory(class: Builder) -> Builder {
    class.methods(&["static Logger getLogger(String)", "static Logger getLogger(java.lang.Class)"], |call| {
        let name = if let Value::Class(class) = call.value(0) { class.name().into() } else { call.owned(0) };
        Ok(Value::native("org.slf4j.Logger", name))
    })
}

pub(super) fn method_handles(class: Builder) -> Builder {
    class.method("static MethodHandles.Lookup lookup()", |call| {
        let caller =
            call.runtime.stack().into_iter().next().ok_or_else(|| Error::lacking("MethodHandles outside Java"))?;
        Ok(Value::native("java.lang.invoke.MethodHandles.Lookup", Class::new(caller.class.replace('$', "."))))
    })
}

pub(super) fn lookup(class: Builder) -> Builder {
    class.method("java.lang.Class lookupClass()", |call| Ok((*call.this_data::<Class>()?).clone()))
}
