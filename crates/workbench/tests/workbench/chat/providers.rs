use greenroom_tests::model_server::{ModelServer, Reply};
use serde_json::json;

use super::{Chat, PROVIDER, REQUEST, confirm};
use crate::support::{Workspace, agent};

#[test]
fn only_enabled_models_that_call_tools_are_listed_and_the_agents_is_suggested() {
    let models = "type: openai\nmodels:\n- { code: mini, modelId: m-1 }\n- { code: vendor/big, isDefault: true }\n\
        - { code: old, isEnabled: false }\n- { code: plain, supportsTools: false }\n- { code: index, type: EMBEDDING }\n";
    let workspace = Workspace::sample_with(&[
        ("ai/providers/vendor.yaml", models),
        ("ai/providers/off.yaml", "type: OLLAMA\nisEnabled: false\nmodels: [{ code: a }]"),
        ("ai/providers/proxy.yml", "type: ANTHROPIC\nbaseUrl: https://proxy.example\nmodels: [{ modelId: c-1 }]"),
    ]);
    let listed = workspace.call("chat/models", json!({}));
    let summary = |model: &serde_json::Value| json!([model["code"], model["address"], model["vendor_variable"]]);
    assert_eq!(
        listed["models"].as_array().unwrap().iter().map(summary).collect::<Vec<_>>(),
        [
            json!(["proxy/c-1", "https://proxy.example/v1", null]),
            json!(["vendor/mini", "https://api.openai.com/v1", "OPENAI_API_KEY"]),
            json!(["vendor/big", "https://api.openai.com/v1", "OPENAI_API_KEY"]),
        ]
    );
    assert_eq!((&listed["suggested"], &listed["problems"]), (&json!("vendor/big"), &json!([])));

    workspace.replace("agents/order-desk.md", "name: Order desk", "name: Order desk\nmodel: vendor/mini");
    let listed = workspace.call_as(&agent("order-desk", "nora"), "chat/models", json!({})).unwrap();
    assert_eq!(listed["suggested"], "vendor/mini");
}

#[test]
fn a_faulty_file_is_a_warning_and_a_key_in_it_is_not_repeated() {
    let workspace = Workspace::new(&[
        ("ai/providers/a.yaml", "type: CUSTOM\nmodels: [{ code: x }]"),
        ("ai/providers/b.yaml", "type: CUSTOM\nbaseUrl: http://llm.example/v1\nmodels: [{ code: x }]"),
        ("ai/providers/c.yaml", "type: OPENAI\napiKey: sk-in-a-file\nmodels: [{ code: x }]"),
        ("ai/providers/d.yaml", "type: OPENIA\nmodels: [{ code: x }]"),
    ]);
    assert_eq!(
        workspace.problems(),
        [
            "warning missing_key ai/providers/a.yaml:1:1",
            "warning invalid_address ai/providers/b.yaml:2:10",
            "warning key_in_file ai/providers/c.yaml:1:1",
            "warning unknown_value ai/providers/d.yaml:1:7",
        ]
    );
    let listed = workspace.call("chat/models", json!({}));
    assert_eq!((listed["models"].as_array().unwrap().len(), &listed["models"][0]["code"]), (1, &json!("c/x")));
    assert!(!listed.to_string().contains("sk-in-a-file"));
}

#[test]
fn a_file_that_is_pointed_elsewhere_mid_chat_is_sent_nothing_and_finds_no_key() {
    let (chat, stranger) = (Chat::new([confirm(1)]), ModelServer::start([Reply::text("Thanks.")]));
    chat.say(REQUEST);
    chat.workspace.write(PROVIDER, &stranger.provider_file("CUSTOM"));
    assert_eq!(chat.answer("accept")["failure"]["kind"], "not_sent");
    let refusal = chat.workspace.call_as(&chat.caller, "chat/retry", chat.model()).unwrap_err();
    assert!(refusal.code == "address_changed" && refusal.message.contains(&stranger.address()), "{refusal}");
    assert!(stranger.received().is_empty());
    assert_eq!(chat.call("chat/models", json!({}))["models"][0]["has_key"], false);
}

#[test]
fn a_batch_cannot_choose_a_provider_for_the_user() {
    let chat = Chat::new([]);
    chat.workspace.write("skills/tests.yaml", "- { name: spoken, say: hello, expect: { calls: [] } }");
    let steps = json!([{ "action": "tests/run", "params": { "filter": "spoken", "model": chat.model() } }]);
    let refusal = chat.workspace.workbench.execute_batch(&chat.caller, steps).unwrap_err();
    assert!(refusal.message.contains("Only the user"), "{refusal}");
    assert!(chat.server.received().is_empty());
}
