//! `StringBuilder` and `StringBuffer`. They hold UTF-16 units, so that a pair can be appended half by half.

use std::cell::RefCell;
use std::ops::Range;

use super::character::units_of;
use super::utf16::{self, check_index, check_range};
use super::{chars, string};
use crate::{Builder, Call, Error, Result, Value, budget};

type Units = RefCell<Vec<u16>>;

const APPENDED: [&str; 10] =
    ["String", "Object", "CharSequence", "char[]", "char", "int", "long", "float", "double", "boolean"];

pub fn string_builder(text: &str) -> Value {
    holding("java.lang.StringBuilder", text)
}

fn holding(class: &'static str, text: &str) -> Value {
    budget::allocate(text.len());
    Value::native(class, Units::new(text.encode_utf16().collect()))
}

fn length(call: &Call) -> Result<usize> {
    Ok(call.this_data::<Units>()?.borrow().len())
}

fn text(call: &Call) -> Result<String> {
    Ok(String::from_utf16_lossy(&call.this_data::<Units>()?.borrow()))
}

fn units(call: &Call, index: usize) -> Result<Vec<u16>> {
    match call.value(index) {
        Value::Char(unit) => Ok(vec![*unit]),
        Value::List(list) if list.element() == Some("char") => string::char_array(call, index),
        _ => Ok(call.text(index)?.encode_utf16().collect()),
    }
}

fn splice(call: &Call, range: Range<usize>, units: &[u16]) -> Result<Value> {
    let own = call.this_data::<Units>()?;
    let mut own = own.borrow_mut();
    budget::afford(units.len(), 1)?;
    budget::allocate(units.len());
    budget::work(own.len() - range.end);
    own.splice(range, units.iter().copied());
    Ok(call.this.clone())
}

fn append(call: &Call, units: &[u16]) -> Result<Value> {
    let end = length(call)?;
    splice(call, end..end, units)
}

/// The first two arguments, with the end cut to the length.
fn span(call: &Call) -> Result<Range<usize>> {
    let length = length(call)?;
    check_range(call.long(0)?, call.long(1)?.min(length as i64), length)
}

fn replace_unit(call: &Call, units: &[u16]) -> Result<Value> {
    let at = check_index(call.int(0)?, length(call)?)?;
    splice(call, at..at + 1, units)
}

pub(super) fn appendable(class: Builder) -> Builder {
    class.interface().requires("Appendable append(CharSequence)").requires("Appendable append(char)")
}

pub(super) fn builder(class: Builder) -> Builder {
    let name = class.name();
    let mut class = class.extends(&format!("CharSequence, Appendable, Comparable<{name}>"));
    for java in APPENDED {
        class = class.method(&format!("{name} append({java})"), |call| append(call, &units(call, 0)?)).method(
            &format!("{name} insert(int, {java})"),
            |call| {
                let (units, length) = (units(call, 1)?, length(call)?);
                let at = check_range(call.long(0)?, length as i64, length)?.start;
                splice(call, at..at, &units)
            },
        );
    }
    class
        .methods(&["new()", "new(int)"], |call| Ok(holding(call.owner(), "")))
        .methods(&["new(String)", "new(CharSequence)"], |call| Ok(holding(call.owner(), &chars(call, 0)?)))
        .method(&format!("{name} append(char[], int, int)"), |call| append(call, &units(call, 0)?))
        .method(&format!("{name} append(CharSequence, int, int)"), |call| {
            let units = units(call, 0)?;
            append(call, &units[check_range(call.long(1)?, call.long(2)?, units.len())?])
        })
        .method(&format!("{name} appendCodePoint(int)"), |call| append(call, &units_of(call.int(0)?)?))
        .method(&format!("{name} delete(int, int)"), |call| splice(call, span(call)?, &[]))
        .method(&format!("{name} deleteCharAt(int)"), |call| replace_unit(call, &[]))
        .method(&format!("{name} replace(int, int, String)"), |call| {
            splice(call, span(call)?, &call.str(2)?.encode_utf16().collect::<Vec<_>>())
        })
        .method(&format!("{name} reverse()"), |call| {
            let reversed: String = text(call)?.chars().rev().collect();
            splice(call, 0..length(call)?, &reversed.encode_utf16().collect::<Vec<_>>())
        })
        .method("void setCharAt(int, char)", |call| replace_unit(call, &[call.char(1)?]).map(drop))
        .method("void setLength(int)", |call| {
            let wanted = call.int(0)?;
            let negative =
                |_| Error::throws("StringIndexOutOfBoundsException", format!("String index out of range: {wanted}"));
            let wanted = usize::try_from(wanted).map_err(negative)?;
            let added = wanted.saturating_sub(length(call)?);
            budget::afford(added, 2)?;
            budget::allocate(added);
            call.this_data::<Units>()?.borrow_mut().resize(wanted, 0);
            Ok(())
        })
        .method("int length()", |call| Ok(length(call)? as i32))
        .method("boolean isEmpty()", |call| Ok(length(call)? == 0))
        .method("char charAt(int)", |call| {
            let at = check_index(call.int(0)?, length(call)?)?;
            Ok(Value::Char(call.this_data::<Units>()?.borrow()[at]))
        })
        .methods(&["int indexOf(String)", "int indexOf(String, int)"], string::index_of)
        .methods(&["int lastIndexOf(String)", "int lastIndexOf(String, int)"], string::last_index_of)
        .methods(
            &["String substring(int)", "String substring(int, int)", "CharSequence subSequence(int, int)"],
            string::substring,
        )
        .method(&format!("int compareTo({name})"), |call| Ok(utf16::difference(&text(call)?, &chars(call, 0)?)))
        .method("String toString()", text)
}
