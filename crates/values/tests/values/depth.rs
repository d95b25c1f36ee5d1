//! A long chain of objects throws when it is walked, and is dropped without overflowing the stack.

use greenroom_values::{ErrorKind, Plain, Runtime, Value, hash_code};

const LINKS: usize = 30_000;

fn chain(first: Value, link: impl Fn(Value) -> greenroom_values::Result<Value>) -> Value {
    (0..LINKS).try_fold(first, |inner, _| link(inner)).expect("a chain")
}

fn overflow() -> ErrorKind {
    ErrorKind::Throws { exception: "StackOverflowError".to_owned() }
}

#[test]
fn stages_of_a_stream() {
    let stream = chain(Value::stream([1.into()]), |stream| Plain.call(&stream, "distinct", &[]));
    assert_eq!(Plain.call(&stream, "toList", &[]).unwrap_err().kind, overflow());
}

#[test]
fn collectors_inside_collectors() {
    let collectors = |name, arguments: &[Value]| Plain.call_static("java.util.stream.Collectors", name, arguments);
    let same = Plain.call_static("java.util.function.Function", "identity", &[]).unwrap();
    let collector = chain(collectors("toList", &[]).unwrap(), |inner| collectors("mapping", &[same.clone(), inner]));
    assert_eq!(Plain.call(&Value::stream([1.into()]), "collect", &[collector]).unwrap_err().kind, overflow());
}

#[test]
fn lists_inside_lists() {
    let list = chain(Value::Null, |inner| Ok(Value::list([inner])));
    assert_eq!(hash_code(&Plain, &list).unwrap_err().kind, overflow());
}

#[test]
fn sublists_of_sublists() {
    let list = chain(Value::list([7.into()]), |list| Plain.call(&list, "subList", &[0.into(), 1.into()]));
    assert_eq!(list.items(), Some(vec![7.into()]));
}
