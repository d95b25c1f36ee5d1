use greenroom_values::{ErrorKind, Natives, Plain, Runtime, Value};

#[test]
fn every_signature_is_parsed_and_names_known_classes() {
    let natives = Natives::standard();
    let classes = natives.names().map(|name| natives.class(name).unwrap());
    let faults = classes.flat_map(|class| class.faults.iter().map(|fault| format!("{}: {fault}", class.name)));
    let faults: std::collections::BTreeSet<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn values_choose_the_overload() {
    let cause = Plain.construct("java.io.IOException", &["disk".into()]).unwrap();
    let wrapped = Plain.construct("java.lang.RuntimeException", &[cause]).unwrap();
    assert_eq!(Plain.call(&wrapped, "getMessage", &[]).unwrap(), "java.io.IOException: disk".into());
    assert!(Plain.is_instance(&wrapped, "java.lang.Exception"));
}

#[test]
fn a_method_that_is_not_declared_stops_and_is_named() {
    let error = Plain.call_static("java.lang.System", "getenv", &[Value::from("HOME")]).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Unsupported);
    assert!(error.message.contains("java.lang.System.getenv(String)"), "{error}");
}
