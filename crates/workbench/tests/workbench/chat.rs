//! The chat with a model, against a scripted provider.

mod faults;
mod providers;
mod scenarios;

use std::sync::mpsc;
use std::thread;

use greenroom_tests::model_server::{Ending, ModelServer, Reply};
use greenroom_workbench::{Caller, Event};
use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

const KEY: &str = "sk-test-0123456789";
const PROVIDER: &str = "ai/providers/mock.yaml";
const REQUEST: &str = "confirm the Copper Kettle's order";
const FORMATS: [&str; 4] = ["CUSTOM", "ANTHROPIC", "GOOGLE", "OLLAMA"];

/// Nora's chat with the order desk.
struct Chat {
    workspace: Workspace,
    server: ModelServer,
    caller: Caller,
}

impl Chat {
    fn new(script: impl IntoIterator<Item = Reply>) -> Self {
        Self::speaking("CUSTOM", script)
    }

    /// With a key already set, the keychain is never opened.
    fn speaking(format: &str, script: impl IntoIterator<Item = Reply>) -> Self {
        let server = ModelServer::start(script);
        let workspace = Workspace::sample_with(&[(PROVIDER, &server.provider_file(format))]);
        let chat = Self { workspace, server, caller: agent("order-desk", "nora") };
        chat.call("chat/set_key", json!({ "model": chat.model(), "key": KEY, "keychain": false }));
        chat
    }

    fn model(&self) -> Value {
        json!({ "code": "mock/small", "address": self.server.address() })
    }

    #[track_caller]
    fn call(&self, id: &str, params: Value) -> Value {
        self.workspace.call_as(&self.caller, id, params).expect(id)
    }

    fn say(&self, text: &str) -> Value {
        self.call("chat/say", json!({ "text": text, "model": self.model() }));
        self.go_on()
    }

    fn retry(&self) -> Value {
        self.call("chat/retry", self.model());
        self.go_on()
    }

    fn go_on(&self) -> Value {
        let mut view = self.call("chat/read", json!({}));
        while view["state"] == "working" {
            view = self.call("chat/step", json!({}));
        }
        view
    }

    fn answer(&self, answer: &str) -> Value {
        let view = self.call("chat/read", json!({}));
        let call = entries(&view).iter().find(|entry| entry["state"] == "waiting").expect("a call that waits");
        self.call("inbox/answer", json!({ "card": call["card"]["id"], "answer": answer }));
        self.go_on()
    }

    fn status_of_order(&self, id: i64) -> Value {
        self.workspace.call("records/read", json!({ "model": "Order", "id": id }))["status"].clone()
    }

    fn last_request(&self) -> String {
        self.server.received().last().expect("a request").body.to_string()
    }
}

fn entries(view: &Value) -> &[Value] {
    view["entries"].as_array().expect("entries")
}

fn confirm(id: i64) -> Reply {
    Reply::call("run_procedure", json!({ "procedure": "confirm_order", "id": id }))
}

#[test]
fn a_model_confirms_an_order_once_its_user_approves_in_every_format() {
    for format in FORMATS {
        let look = Reply::text("Let me look — one moment.")
            .and_call("use_skill", json!({ "skill": "orders" }))
            .and_call("use_skill", json!({ "skill": "customers" }));
        let chat = Chat::speaking(format, [look, confirm(1), Reply::text("It is confirmed.")]);

        let view = chat.say(REQUEST);
        assert_eq!(view["state"], "waiting", "{format}: {view:#}");
        assert_eq!(entries(&view)[1]["text"], "Let me look — one moment.");
        assert_eq!((chat.status_of_order(1), chat.server.received().len()), (json!("DRAFT"), 2));
        let told = chat.last_request();
        assert!(told.contains("ship_order") && told.contains("on_hold"), "{format} was not given both skills: {told}");

        let view = chat.answer("accept");
        assert_eq!((&view["state"], &entries(&view)[5]["text"]), (&json!("idle"), &json!("It is confirmed.")));
        assert_eq!((chat.status_of_order(1), &entries(&view)[4]["status"]), (json!("CONFIRMED"), &json!("done")));
        assert!(chat.last_request().contains("confirmedOn"), "{format}");
        assert!(chat.server.received()[0].headers.values().any(|value| value.ends_with(KEY)), "{format}");
    }
}

#[test]
fn the_model_is_given_exactly_what_the_agents_screen_shows() {
    let chat = Chat::new([Reply::call("use_skill", json!({ "skill": "orders" })), Reply::text("Which order?")]);
    chat.workspace.replace("agents/order-desk.md", "name: Order desk", "name: Order desk\ntemperature: 0.25");
    chat.say(REQUEST);

    let review = chat.workspace.call("rights/review", json!({ "user": "nora", "agent": "order-desk" }));
    let orders = review["skills"].as_array().unwrap().iter().find(|skill| skill["name"] == "orders").unwrap();
    let sent = &chat.server.received()[1].body;
    let texts: Vec<&Value> = [0, 1, 3].iter().map(|index| &sent["messages"][index]["content"]).collect();
    assert_eq!(texts, [&review["instructions"], &json!(REQUEST), &orders["text"]]);
    assert_eq!((&sent["model"], &sent["temperature"]), (&json!("small-1"), &json!(0.25)));

    let described = |tool: &Value| json!([tool["name"], tool["description"], tool["parameters"]]);
    let offered = chat.call("assistant/tools", json!({}));
    let offered: Vec<_> = offered["tools"].as_array().unwrap().iter().map(described).collect();
    let given: Vec<_> = sent["tools"].as_array().unwrap().iter().map(|tool| described(&tool["function"])).collect();
    assert_eq!(given, offered);
}

#[test]
fn a_forms_question_waits_too_and_a_refusal_reaches_the_model() {
    let chat = Chat::new([confirm(2), Reply::text("It stays a draft.")]);
    chat.say("confirm LR-0002");
    let view = chat.answer("accept");
    assert_eq!((&view["state"], &entries(&view)[1]["card"]["kind"]), (&json!("waiting"), &json!("question")));
    let more = chat.workspace.call_as(&chat.caller, "chat/say", json!({ "text": "well?", "model": chat.model() }));
    assert_eq!((more.unwrap_err().code.as_str(), chat.server.received().len()), ("chat_busy", 1));

    assert_eq!(chat.answer("refuse")["state"], "idle");
    assert!(chat.last_request().contains("cancelled"));
    assert_eq!(chat.status_of_order(2), "DRAFT");
}

#[test]
fn a_call_is_shown_while_it_streams_and_a_stop_ends_the_request() {
    let chat = Chat::new([confirm(1).ending(Ending::Held), Reply::text("Hello.")]);
    let (sender, changes) = mpsc::channel();
    let _listening = chat.workspace.workbench.subscribe(move |event| {
        if matches!(event, Event::ChatChanged) {
            sender.send(()).ok();
        }
    });
    thread::scope(|scope| {
        scope.spawn(|| chat.say(REQUEST));
        let mut views = changes.iter().map(|()| chat.call("chat/read", json!({})));
        let view = views.find(|view| view["state"] == "failed" || view["draft"][0]["tool"] == "run_procedure").unwrap();
        assert_eq!((&view["state"], entries(&view).len()), (&json!("working"), 1));
        assert_eq!(chat.call("chat/stop", json!({}))["failure"]["kind"], "stopped");
    });
    assert_eq!(chat.call("inbox/list", json!({}))["cards"], json!([]));
    assert_eq!(entries(&chat.say("hello"))[2]["text"], "Hello.");
}

#[test]
fn after_a_stop_every_call_has_a_result_and_its_card_still_waits() {
    let both = confirm(1).and_call("run_procedure", json!({ "procedure": "confirm_order", "id": 2 }));
    let chat = Chat::new([both, Reply::text("As you wish.")]);
    chat.say("confirm both");
    chat.call("chat/stop", json!({}));
    chat.say("never mind");

    let messages = chat.server.received()[1].body["messages"].clone();
    let roles: Vec<_> = messages.as_array().unwrap().iter().map(|message| message["role"].as_str().unwrap()).collect();
    assert_eq!(roles, ["system", "user", "assistant", "tool", "tool", "user"]);
    assert_eq!(chat.call("inbox/list", json!({}))["cards"].as_array().unwrap().len(), 1);
}

#[test]
fn a_chat_belongs_to_whoever_began_it() {
    let chat = Chat::new([confirm(1)]);
    chat.say(REQUEST);
    for other in [agent("order-desk", "tom"), user("nora"), user("admin")] {
        let view = chat.workspace.call_as(&other, "chat/step", json!({})).unwrap();
        assert_eq!((&view["state"], &view["entries"]), (&json!("idle"), &json!([])));
    }
    assert_eq!(chat.call("chat/read", json!({}))["state"], "waiting");
}

#[test]
fn a_field_hidden_from_the_user_is_not_sent() {
    let read = || [Reply::call("records_read", json!({ "model": "Customer", "id": 3 })), Reply::text("Done.")];
    for (login, is_sent) in [("nora", true), ("tom", false)] {
        let chat = Chat { caller: agent("order-desk", login), ..Chat::new(read()) };
        let view = chat.say("what may Harbour Books owe?");
        let given = entries(&view)[1]["reply"].as_str().unwrap();
        assert!(given.contains("Whitby") && chat.last_request().contains("Whitby"), "{given}");
        assert_eq!(chat.last_request().contains("750"), is_sent, "{login}");
    }
}
