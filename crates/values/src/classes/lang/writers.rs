//! Writers and streams that end in a string or on the console.

use std::cell::RefCell;

use crate::{Builder, Call, Result, Value, budget};

pub(super) enum Sink {
    Console { is_error: bool },
    Text(RefCell<String>),
    Writer(Value),
}

fn write(call: &Call, text: &str) -> Result<()> {
    budget::allocate(text.len());
    match &*call.this_data::<Sink>()? {
        Sink::Console { is_error } => call.runtime.print(text, *is_error),
        Sink::Text(written) => written.borrow_mut().push_str(text),
        Sink::Writer(writer) => drop(budget::deeper(|| call.runtime.call(writer, "write", &[text.into()]))?),
    }
    Ok(())
}

/// The first argument as `print` shows it.
fn printed(call: &Call) -> Result<String> {
    match call.value(0) {
        Value::List(list) if list.element() == Some("char") => {
            let units = list
                .to_vec()
                .into_iter()
                .filter_map(|unit| if let Value::Char(unit) = unit { Some(unit) } else { None });
            Ok(String::from_utf16_lossy(&units.collect::<Vec<_>>()))
        }
        _ if call.has(0) => call.text(0),
        _ => Ok(String::new()),
    }
}

fn appending(class: Builder) -> Builder {
    let name = class.name();
    class
        .methods(&[&format!("{name} append(java.lang.CharSequence)"), &format!("{name} append(char)")], |call| {
            write(call, &call.text(0)?).map(|()| call.this.clone())
        })
        .methods(&["void flush()", "void close()"], |_| Ok(()))
}

fn printing(mut class: Builder) -> Builder {
    for parameter in ["boolean", "char", "int", "long", "float", "double", "char[]", "String", "Object"] {
        class = class
            .method(&format!("void print({parameter})"), |call| write(call, &printed(call)?))
            .method(&format!("void println({parameter})"), |call| write(call, &(printed(call)? + "\n")));
    }
    for name in ["printf", "format"] {
        for locale in ["", "java.util.Locale, "] {
            let signature = format!("{} {name}({locale}String, Object...)", class.name());
            class = class.method(&signature, |call| {
                let text = call.runtime.call_static("java.lang.String", "format", call.arguments)?;
                write(call, text.as_str().unwrap_or_default()).map(|()| call.this.clone())
            });
        }
    }
    appending(class).method("void println()", |call| write(call, "\n"))
}

pub(super) fn writer(class: Builder) -> Builder {
    appending(class.extends("java.lang.Appendable, Closeable"))
        .methods(&["void write(String)", "void write(char[])"], |call| write(call, &printed(call)?))
        .method("void write(int)", |call| write(call, &String::from_utf16_lossy(&[call.char(0)?])))
}

pub(super) fn string_writer(class: Builder) -> Builder {
    appending(class.extends("Writer"))
        .methods(&["new()", "new(int)"], |_| Ok(Value::native("java.io.StringWriter", Sink::Text(RefCell::default()))))
        .method("String toString()", |call| match &*call.this_data::<Sink>()? {
            Sink::Text(written) => Ok(written.borrow().clone()),
            _ => Ok(String::new()),
        })
}

pub(super) fn print_writer(class: Builder) -> Builder {
    printing(class.extends("Writer")).methods(&["new(Writer)", "new(Writer, boolean)"], |call| {
        Ok(Value::native("java.io.PrintWriter", Sink::Writer(call.non_null(0)?.clone())))
    })
}

pub(super) fn print_stream(class: Builder) -> Builder {
    printing(class.extends("java.lang.Appendable, Closeable"))
}
