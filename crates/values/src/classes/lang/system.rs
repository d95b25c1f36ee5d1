//! `System`, with no environment and no properties but the separators.

use super::writers::Sink;
use crate::{Builder, Call, Error, List, Result, Value, identity_hash};

pub(super) fn system(class: Builder) -> Builder {
    class
        .constant("PrintStream out", || Value::native("java.io.PrintStream", Sink::Console { is_error: false }))
        .constant("PrintStream err", || Value::native("java.io.PrintStream", Sink::Console { is_error: true }))
        .method("static long currentTimeMillis()", |call| Ok(call.runtime.now()?.timestamp().as_millisecond()))
        .method("static long nanoTime()", |call| Ok(call.runtime.now()?.timestamp().as_nanosecond() as i64))
        .method("static String lineSeparator()", |_| Ok("\n"))
        .method("static int identityHashCode(Object)", |call| Ok(identity_hash(call.value(0))))
        .method("static void arraycopy(Object, int, Object, int, int)", array_copy)
        .method("static void gc()", |_| Ok(()))
        .methods(&["static String getProperty(String)", "static String getProperty(String, String)"], |call| match call
            .str(0)?
        {
            "line.separator" => Ok("\n"),
            "file.separator" => Ok("/"),
            "path.separator" => Ok(":"),
            name => Err(Error::lacking(format_args!("the system property `{name}`"))),
        })
}

fn array_copy(call: &Call) -> Result<()> {
    let array = |index, role| match call.non_null(index)? {
        Value::List(list) if list.element().is_some() => Ok(list),
        other => {
            let message = format!("arraycopy: {role} type {} is not an array", other.class_name());
            Err(Error::throws("ArrayStoreException", message))
        }
    };
    let (source, target) = (array(0, "source")?, array(2, "destination")?);
    let primitive = |list: &List| list.element().and_then(crate::Primitive::named);
    let element = |list: &List| primitive(list).map_or("object array", crate::Primitive::name);
    if primitive(source) != primitive(target) {
        let message =
            format!("arraycopy: type mismatch: can not copy {}[] into {}[]", element(source), element(target));
        return Err(Error::throws("ArrayStoreException", message));
    }
    let (from, to, count) = (call.int(1)?, call.int(3)?, call.int(4)?);
    let fault = |what: String| Err(Error::throws("ArrayIndexOutOfBoundsException", format!("arraycopy: {what}")));
    if count < 0 {
        return fault(format!("length {count} is negative"));
    }
    for (list, start, role) in [(source, from, "source"), (target, to, "destination")] {
        let (bounds, end) =
            (format!("out of bounds for {}[{}]", element(list), list.len()), i64::from(start) + i64::from(count));
        if start < 0 {
            return fault(format!("{role} index {start} {bounds}"));
        } else if end > list.len() as i64 {
            return fault(format!("last {role} index {end} {bounds}"));
        }
    }
    for (offset, item) in source.sublist(from as usize..(from + count) as usize).to_vec().into_iter().enumerate() {
        target.set(to as usize + offset, item);
    }
    Ok(())
}
