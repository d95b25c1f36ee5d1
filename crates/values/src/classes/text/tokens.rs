//! `StringJoiner` and `StringTokenizer`.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::{chars, utf16};
use crate::{Builder, Call, Error, Result, Value, budget};

struct Joiner {
    separator: String,
    prefix: String,
    suffix: String,
    when_empty: RefCell<Option<String>>,
    /// `None` until something is added.
    content: RefCell<Option<String>>,
}

fn add(call: &Call, text: &str) -> Result<Value> {
    let own = call.this_data::<Joiner>()?;
    budget::allocate(own.separator.len() + text.len());
    match &mut *own.content.borrow_mut() {
        Some(content) => content.extend([&own.separator, text]),
        empty => *empty = Some(text.to_owned()),
    }
    Ok(call.this.clone())
}

fn joined(call: &Call) -> Result<String> {
    let own = call.this_data::<Joiner>()?;
    let content = own.content.borrow();
    let when_empty = own.when_empty.borrow().clone().filter(|_| content.is_none());
    Ok(when_empty.unwrap_or_else(|| [&own.prefix, content.as_deref().unwrap_or_default(), &own.suffix].concat()))
}

pub(super) fn joiner(class: Builder) -> Builder {
    class
        .methods(&["new(CharSequence)", "new(CharSequence, CharSequence, CharSequence)"], |call| {
            let part = |index| if call.has(index) { chars(call, index).map(String::from) } else { Ok(String::new()) };
            let (separator, prefix, suffix) = (part(0)?, part(1)?, part(2)?);
            let joiner = Joiner { separator, prefix, suffix, when_empty: None.into(), content: None.into() };
            Ok(Value::native("java.util.StringJoiner", joiner))
        })
        .method("StringJoiner add(CharSequence)", |call| add(call, &call.text(0)?))
        .method("StringJoiner merge(StringJoiner)", |call| {
            let content = call.data::<Joiner>(0)?.content.borrow().clone();
            content.map_or(Ok(call.this.clone()), |content| add(call, &content))
        })
        .method("StringJoiner setEmptyValue(CharSequence)", |call| {
            call.this_data::<Joiner>()?.when_empty.replace(Some(chars(call, 0)?.into_owned()));
            Ok(call.this.clone())
        })
        .method("int length()", |call| Ok(utf16::length(&joined(call)?) as i32))
        .method("String toString()", joined)
}

struct Tokens(RefCell<VecDeque<String>>);

pub(super) fn tokenizer(class: Builder) -> Builder {
    class
        .methods(&["new(String)", "new(String, String)", "new(String, String, boolean)"], |call| {
            let (text, marks) = (call.str(0)?, if call.has(1) { call.str(1)? } else { " \t\n\r\x0c" });
            let keeps_marks = call.value(2).is_truthy();
            let is_mark = |letter| marks.contains(letter);
            let pieces = text.split_inclusive(is_mark).flat_map(|piece| {
                let token = piece.trim_end_matches(is_mark);
                [token, if keeps_marks { &piece[token.len()..] } else { "" }]
            });
            budget::allocate(text.len());
            let tokens = pieces.filter(|token| !token.is_empty()).map(str::to_owned).collect();
            Ok(Value::native("java.util.StringTokenizer", Tokens(RefCell::new(tokens))))
        })
        .methods(&["boolean hasMoreTokens()", "boolean hasMoreElements()"], |call| {
            Ok(!call.this_data::<Tokens>()?.0.borrow().is_empty())
        })
        .methods(&["String nextToken()", "Object nextElement()"], |call| {
            call.this_data::<Tokens>()?.0.borrow_mut().pop_front().ok_or_else(|| Error::bare("NoSuchElementException"))
        })
        .method("int countTokens()", |call| Ok(call.this_data::<Tokens>()?.0.borrow().len() as i32))
}
