use greenroom_actions::{Action, ActionKind, Batch, Effect};
use serde_json::json;

use crate::notebook::{Notebook, anything};

#[test]
fn only_allowed_actions_for_agents_are_tools() {
    let mut notebook = Notebook::new();
    let internal = Action::with_schema("notes/secret", "Secret", Effect::Read, anything(), |_, params| Ok(params));
    notebook.registry.register(internal.unwrap()).unwrap();
    let toolbox = notebook.registry.toolbox(|id| id != "notes/jam");

    let tools = toolbox.tools();
    let names: Vec<_> = tools.iter().map(|tool| (tool.name.as_str(), tool.kind)).collect();
    assert_eq!(
        names,
        [("notes_add", ActionKind::Action), ("notes_echo", ActionKind::Read), ("notes_print", ActionKind::Action)]
    );
    assert!(tools[0].description.contains("notes/add"));

    let batch = toolbox.batch_tool().unwrap();
    assert_eq!(
        batch.parameters["properties"]["steps"]["items"]["properties"]["action"]["enum"],
        json!(["notes/add", "notes/echo"])
    );
    assert!(batch.description.contains("notes/add (tool notes_add)"));
    for hidden in ["notes/secret", "notes/jam", "notes_jam"] {
        assert_eq!(toolbox.resolve(hidden).err().unwrap().code, "unknown_action");
    }
    assert!(notebook.registry.toolbox(|_| false).batch_tool().is_none());
}

#[test]
fn a_name_resolves_only_when_one_offered_action_has_it() {
    let mut notebook = Notebook::new();
    notebook.declare("a_b/c", Effect::Read, anything(), |_, params| Ok(params));
    notebook.declare("a/b_c", Effect::Read, anything(), |_, params| Ok(params));
    let both = notebook.registry.toolbox(|_| true);
    assert_eq!(both.resolve("a_b_c").err().unwrap().code, "ambiguous_action");
    assert_eq!(both.resolve("a/b_c").ok().unwrap().id, "a/b_c");
    assert_eq!(notebook.registry.toolbox(|id| id == "a_b/c").resolve("a_b_c").ok().unwrap().id, "a_b/c");

    let mut batch = Batch::read(json!([{"action": "notes_add"}, {"action": "a_b/c"}])).unwrap();
    both.resolve_batch(&mut batch).unwrap();
    assert_eq!(batch.steps[0].action, "notes/add");
    let mut batch = Batch::read(json!([{"action": "notes_add"}, {"action": "a_b_c"}])).unwrap();
    assert!(both.resolve_batch(&mut batch).unwrap_err().message.starts_with("step 2: "));
}
