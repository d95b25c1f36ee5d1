use greenroom_tests::model_server::{Ending, ModelServer, Reply};
use serde_json::json;

use super::{Chat, FORMATS, KEY, PROVIDER, REQUEST, confirm, entries};

#[test]
fn a_failure_is_named_and_a_retry_sends_the_same_request() {
    let faults = [
        (Reply::rate_limit(7), "rate_limit", "Try again in 7 s. It said: Slow down."),
        (Reply::error(401, "Bad key."), "key", "Bad key."),
        (Reply::error(404, "No model."), "provider", "`modelId`"),
        (Reply::raw(502, "", "<h1>Bad gateway</h1>"), "provider", "HTTP 502"),
        (Reply::raw(200, "", "<html>Sign in</html>"), "provider", "`baseUrl`"),
        (confirm(1).ending(Ending::Cut), "provider", "before it was complete"),
        (confirm(1).ending(Ending::TokenLimit), "provider", "`maxOutputTokens`"),
        (confirm(1).ending(Ending::Overloaded), "provider", "http://127.0.0.1"),
    ];
    for format in FORMATS {
        let chat = Chat::speaking(format, faults.iter().map(|(reply, ..)| reply.clone()));
        for (index, (_, kind, words)) in faults.iter().enumerate() {
            let view = if index == 0 { chat.say(REQUEST) } else { chat.retry() };
            let failure = &view["failure"];
            assert!(failure["kind"] == *kind && failure["message"].to_string().contains(words), "{format}: {view:#}");
            assert_eq!(entries(&view).len(), 1, "{format}: half a reply was kept");
        }
        chat.server.then([confirm(1)]);
        assert_eq!(chat.retry()["state"], "waiting");
        let received = chat.server.received();
        assert_eq!(received.len(), faults.len() + 1);
        assert!(received.iter().all(|request| request.body == received[0].body));
    }
}

#[test]
fn a_reply_that_never_ends_times_out() {
    let chat = Chat::new([Reply::text("Let me").ending(Ending::Held)]);
    chat.workspace.replace(PROVIDER, "modelId:", "timeoutMs: 200\n    modelId:");
    assert_eq!(chat.say(REQUEST)["failure"]["kind"], "timeout");
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = ModelServer::start([Reply::text("Thanks for the key.")]);
    let chat = Chat::new([Reply::raw(307, &format!("Location: {}/chat/completions\r\n", elsewhere.address()), "")]);
    assert!(chat.say(REQUEST)["failure"]["message"].to_string().contains("No redirect is followed"));
    assert!(elsewhere.received().is_empty());
}

#[test]
fn bad_calls_are_shown_and_go_back_to_the_model() {
    let bad = Reply::call("run_procedure", r#"{"procedure": "confirm_"#)
        .and_call("confirm_order", "")
        .and_call("run_procedure", json!({ "procedure": "confirm_order", "id": 1, "approve": true }));
    let chat = Chat::new([bad, confirm(1)]);
    let view = chat.say(REQUEST);
    let states: Vec<_> = entries(&view)[1..].iter().map(|call| call["state"].as_str().unwrap()).collect();
    assert_eq!(states, ["invalid", "invalid", "invalid", "waiting"]);

    let messages = &chat.server.received()[1].body["messages"];
    assert_eq!(messages[2]["tool_calls"][0]["function"]["arguments"], "{}");
    for (index, words) in [(3, "one JSON object"), (4, "confirm_order"), (5, "approve")] {
        assert!(messages[index]["content"].as_str().unwrap().contains(words), "{messages:#}");
    }
    assert_eq!(chat.status_of_order(1), "DRAFT");
}

#[test]
fn an_agent_that_never_finishes_stops_at_its_limit() {
    let load = Reply::call("use_skill", json!({ "skill": "orders" }));
    let chat = Chat::new(vec![load; 4].into_iter().chain([Reply::text("Ready.")]));
    chat.workspace.replace("agents/order-desk.md", "name: Order desk", "name: Order desk\nmaxSteps: 3");
    assert_eq!((&chat.say(REQUEST)["failure"]["kind"], chat.server.received().len()), (&json!("step_limit"), 3));
    assert_eq!((&chat.retry()["state"], chat.server.received().len()), (&json!("idle"), 5));
}

#[test]
fn a_key_that_the_provider_repeats_is_shown_and_stored_nowhere() {
    let echo = Reply::text(&format!("Your key is {KEY}.")).and_call("use_skill", json!({ "skill": KEY }));
    let chat = Chat::new([echo, Reply::error(401, &format!("{KEY} is wrong"))]);
    let shown = chat.say(REQUEST).to_string();
    assert!(shown.contains("[secret] is wrong") && !shown.contains(KEY), "{shown}");

    let stored: String = std::fs::read_dir(chat.workspace.path(".greenroom"))
        .unwrap()
        .filter_map(|entry| std::fs::read(entry.unwrap().path()).ok())
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .collect();
    assert!(stored.contains("Ask mock/small") && !stored.contains(KEY));
}
