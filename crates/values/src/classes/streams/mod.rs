//! `java.util.stream`.

use crate::{Cursor, Value};

pub(crate) fn stream_of(class: &'static str, items: Vec<Value>) -> Value {
    Value::native(class, Cursor::of_items(items))
}
