//! Clients that time out, repeat themselves or send broken lines, which the official one never does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use super::{ORDER_DESK, PATIENCE, confirm};
use crate::support::Greenroom;

struct Client {
    server: Child,
    lines: Receiver<Value>,
    unread: Vec<Value>,
}

impl Client {
    fn connect(greenroom: &Greenroom, wait: &str) -> Self {
        let mut command = greenroom.command(&[&["mcp", "--wait", wait], ORDER_DESK.as_slice()].concat());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("greenroom starts");
        let (output, (sender, lines)) = (BufReader::new(server.stdout.take().expect("a pipe")), channel());
        let parsed = output.lines().map_while(Result::ok).map(|line| serde_json::from_str(&line).expect("JSON"));
        std::thread::spawn(move || parsed.into_iter().try_for_each(|message: Value| sender.send(message)));
        let mut client = Self { server, lines, unread: Vec::new() };
        let about = json!({ "name": "test", "version": "1" });
        let params =
            json!({ "protocolVersion": "2025-11-25", "capabilities": { "elicitation": {} }, "clientInfo": about });
        client.send(json!({ "id": "start", "method": "initialize", "params": params }));
        client.reply("start");
        client.send(json!({ "method": "notifications/initialized" }));
        client
    }

    fn send_line(&mut self, line: &str) {
        writeln!(self.server.stdin.as_mut().expect("a pipe"), "{line}").expect("the server reads");
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_line(&message.to_string());
    }

    fn call(&mut self, id: &str, tool: &str, arguments: Value) {
        self.send(json!({ "id": id, "method": "tools/call", "params": { "name": tool, "arguments": arguments } }));
    }

    fn first(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            self.unread.push(self.lines.recv_timeout(PATIENCE).expect("a message in time"));
        }
    }

    fn reply(&mut self, id: &str) -> Value {
        self.first(|message| message["id"] == id)["result"]["structuredContent"].clone()
    }

    fn question(&mut self) -> Value {
        self.first(|message| message["method"] == "elicitation/create")["id"].clone()
    }

    fn accept(&mut self, question: &Value) {
        self.send(json!({ "id": question, "result": { "action": "accept", "content": {} } }));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

#[test]
fn an_accept_after_a_timeout_counts_and_the_repeated_call_gets_its_result() {
    let greenroom = Greenroom::sample();
    let mut client = Client::connect(&greenroom, "600");
    let orders = || greenroom.json(&["do", "records/search", r#"{"model": "Order"}"#])["result"]["total"].as_i64();
    let (before, start) = (orders().unwrap(), json!({ "procedure": "start_order", "inputs": { "customer": 1 } }));

    client.call("first", "run_procedure", start.clone());
    let question = client.question();
    client.send(json!({ "method": "notifications/cancelled", "params": { "requestId": "first" } }));
    client.accept(&question);
    client.call("wait", "wait_for_result", json!({ "card": 1 }));
    assert_eq!(client.reply("wait")["status"], "done");

    client.call("again", "run_procedure", start);
    let again = client.reply("again");
    assert!(again["status"] == "done" && again["repeated"].is_string(), "{again}");
    assert_eq!((orders(), greenroom.json(&["inbox", "--as", "nora"])["cards"].clone()), (Some(before + 1), json!([])));
}

#[test]
fn a_call_returns_in_time_while_its_question_stays_open() {
    let greenroom = Greenroom::sample();
    let mut client = Client::connect(&greenroom, "0");
    client.call("run", "run_procedure", confirm(2));
    assert_eq!(client.reply("run")["status"], "suspended");

    let approval = client.question();
    client.accept(&approval);
    let credit = client.question();
    assert_eq!(greenroom.json(&["answer", "2", "accept", "--as", "nora"])["status"], "done");
    assert_eq!(client.first(|it| it["method"] == "notifications/cancelled")["params"]["requestId"], credit);
}

#[test]
fn a_line_that_cannot_be_parsed_gets_an_error_and_the_server_goes_on() {
    let greenroom = Greenroom::sample();
    let mut client = Client::connect(&greenroom, "0");
    for (line, id) in [
        (r#"{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"Kettle \ud83d"}}"#, json!(7)),
        (r#"{"jsonrpc":"2.0","id":8,"meth"#, Value::Null),
    ] {
        client.send_line(line);
        let reply = client.first(|message| message["error"].is_object());
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(-32700)));
    }
    client.call("read", "records_read", json!({ "model": "Customer", "id": 1 }));
    assert_eq!(client.reply("read")["result"]["city"], "Bristol");
}
