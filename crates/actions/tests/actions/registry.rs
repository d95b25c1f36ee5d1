use greenroom_actions::RanStatus::{Failed, Refused, RolledBack};
use greenroom_actions::{Action, ActionError, Effect, Host, ViewContext};
use serde_json::{Value, json};

use crate::notebook::{Notebook, anything};

fn action(id: &str, schema: Value) -> Result<Action<Notebook>, ActionError> {
    Action::with_schema(id, "Title", Effect::Read, schema, |_, params| Ok(params))
}

fn schema_faults(schema: Value) -> Vec<String> {
    let error = action("a/b", schema).err().expect("the schema is refused");
    assert_eq!(error.code, "constraint_violation");
    error.problems.into_iter().map(|problem| problem.path).collect()
}

#[test]
fn an_id_is_two_identifiers_and_is_taken_once() {
    let mut registry = Notebook::new().registry;
    let mut register = |id| registry.register(action(id, anything()).unwrap()).map_err(|error| error.code);
    for bad in ["my-plugin/run", "run", "a/b/c", "/run", "a/", "1a/b", "a/é", "a.b/c"] {
        assert_eq!(register(bad), Err("constraint_violation".to_owned()), "{bad}");
    }
    assert_eq!(register("_My_plugin/Run2"), Ok(()));
    assert_eq!(register("notes/add"), Err("duplicate_name".to_owned()));
}

#[test]
fn an_unknown_keyword_is_refused_where_it_stands() {
    assert_eq!(schema_faults(json!({"type": "object", "requried": []})), ["/requried"]);
    let nested =
        json!({"type": "object", "required": ["a"], "properties": {"a": {"type": "array", "items": {"maximun": 3}}}});
    assert_eq!(schema_faults(nested), ["/properties/a/items/maximun"]);
    assert!(action("a/b", json!({"type": "object", "properties": {"maximun": {"default": {"free": 1}}}})).is_ok());
}

#[test]
fn a_schema_is_sound_local_and_for_an_object() {
    assert_eq!(schema_faults(json!({"type": "object", "required": "a"})), ["/required"]);
    assert_eq!(schema_faults(json!({"type": "string"})).len(), 1);
    assert_eq!(schema_faults(json!({"type": "object", "$ref": "urn:elsewhere:schema"})).len(), 1);
}

#[test]
fn defaults_fill_what_is_absent_at_any_depth() {
    let mut notebook = Notebook::new();
    let schema = json!({
        "type": "object",
        "$defs": {"line": {"properties": {"quantity": {"default": 1}}}},
        "properties": {"size": {"default": "small"}, "note": {"default": "none"}, "extra": {"default": {}, "$ref": "#/$defs/line"}, "lines": {"items": {"$ref": "#/$defs/line"}}},
        "required": ["size"],
    });
    notebook.declare("shop/order", Effect::Read, schema, |_, params| Ok(params));
    assert_eq!(
        notebook.execute("shop/order", json!({"note": null, "lines": [{}, {"quantity": 4}]})).unwrap(),
        json!({"note": null, "lines": [{"quantity": 1}, {"quantity": 4}], "size": "small", "extra": {"quantity": 1}})
    );
}

#[test]
fn every_problem_is_listed_and_nothing_is_coerced() {
    let mut notebook = Notebook::new();
    let schema =
        json!({"type": "object", "properties": {"a": {"type": "integer"}, "b": {"enum": ["x"]}}, "required": ["c"]});
    notebook.declare("shop/strict", Effect::Transaction, schema, |_, params| Ok(params));
    let error = notebook.execute("shop/strict", json!({"a": "1", "b": "y"})).unwrap_err();
    assert_eq!((error.code.as_str(), error.problems.len()), ("invalid_parameters", 3));
    assert_eq!(notebook.execute("notes/echo", Value::Null).unwrap_err().code, "invalid_parameters");
    assert_eq!((notebook.transactions.get(), notebook.statuses()), (0, vec![Refused, Refused]));
}

#[test]
fn an_unknown_id_is_reported_with_a_suggestion() {
    let notebook = Notebook::new();
    let error = notebook.execute("notes/ad", json!({})).unwrap_err();
    assert_eq!(error.code, "unknown_action");
    assert!(error.message.contains("`notes/add`"), "{error}");
    assert_eq!((notebook.started.borrow().len(), notebook.statuses()), (1, vec![Refused]));
}

#[test]
fn nested_calls_join_one_transaction_and_reads_open_none() {
    let mut notebook = Notebook::new();
    notebook.declare("notes/twice", Effect::Transaction, anything(), |notebook, params| {
        notebook.execute("notes/add", params.clone())?;
        notebook.execute("notes/add", params)
    });
    notebook.execute("notes/echo", json!({})).unwrap();
    notebook.execute("notes/twice", json!({"text": "hello"})).unwrap();
    assert_eq!(
        (notebook.notes.borrow().len(), notebook.transactions.get(), notebook.started.borrow().len()),
        (2, 1, 2)
    );
}

#[test]
fn a_nested_failure_rolls_everything_back_even_when_caught() {
    let mut notebook = Notebook::new();
    notebook.declare("notes/careless", Effect::Transaction, anything(), |notebook, _| {
        notebook.execute("notes/add", json!({"text": "first"}))?;
        Ok(notebook.execute("notes/jam", json!({})).unwrap_or_default())
    });
    assert_eq!(notebook.execute("notes/careless", json!({})).unwrap_err().code, "jammed");
    assert!(notebook.notes.borrow().is_empty());
    assert_eq!(notebook.statuses(), [RolledBack, Failed, Failed]);
    assert!(notebook.execute("notes/add", json!({"text": "later"})).is_ok());
}

#[test]
fn what_could_not_be_approved_undone_or_ended_is_refused() {
    let mut notebook = Notebook::new();
    notebook.declare("bad/read", Effect::Read, anything(), |n, _| n.execute("notes/add", json!({"text": "x"})));
    notebook.declare("bad/durable", Effect::Transaction, anything(), |n, p| n.execute("notes/print", p));
    notebook.declare("bad/endless", Effect::Transaction, anything(), |n, p| n.execute("bad/endless", p));
    let code = |id| notebook.execute(id, json!({})).unwrap_err().code;
    assert_eq!(
        ["bad/read", "bad/durable", "bad/endless"].map(code),
        ["write_in_read", "not_transactional", "too_deep"]
    );
}

#[test]
fn overrides_win_over_the_context_for_one_call() {
    let mut notebook = Notebook::new();
    notebook.declare("notes/where", Effect::Read, anything(), |notebook, _| Ok(json!(notebook.calls().context())));
    let overrides = ViewContext { doc_id: Some("second".into()), ..ViewContext::default() };
    let ask = || notebook.execute("notes/where", json!({})).unwrap();
    assert_eq!(notebook.calls().overriding(overrides, ask), json!({"viewId": "data", "docId": "second"}));
    assert_eq!(ask()["docId"], "first");
}

#[test]
fn a_payload_is_unpacked_flat_then_values_then_data() {
    let schema = json!({"type": "object", "properties": {"a": {}, "b": {}, "c": {}, "d": {"default": 0}}, "required": ["a", "d"]});
    let action = action("a/b", schema).unwrap();
    let payload =
        json!({"a": null, "stray": 1, "docId": "Order:1", "values": {"a": 2, "b": 2}, "data": {"b": 3, "c": 3}});
    let unpacked = action.unpack(&[&payload]);
    assert_eq!(Value::Object(unpacked.params), json!({"a": null, "b": 2, "c": 3}));
    assert_eq!((unpacked.context.doc_id.as_deref(), unpacked.prompt), (Some("Order:1"), false));

    let defaulted = action.unpack(&[&json!({"values": {"a": 1}}), &json!({"a": 2, "b": 2})]);
    assert_eq!(Value::Object(defaulted.params), json!({"a": 1, "b": 2}));
    assert!(action.unpack(&[&json!({"b": 1})]).prompt);
    assert!(action.unpack(&[&json!({"a": 1, "$prompt": true})]).prompt);
    assert_eq!(action.unpack(&[&json!({"context": {"docId": "Order:2"}})]).context.doc_id.as_deref(), Some("Order:2"));
}
