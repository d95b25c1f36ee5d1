//! A provider on loopback that plays a script, in the streaming formats of OpenAI, Anthropic, Gemini and Ollama.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use serde_json::{Value, json};

/// What the model says, and how its reply ends.
#[derive(Clone, Default)]
pub struct Reply {
    text: String,
    /// Each tool with its arguments, as text.
    calls: Vec<(String, String)>,
    ending: Ending,
    /// In place of a stream: a status, header lines and a body.
    raw: Option<(u16, String, String)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    #[default]
    Whole,
    /// The end comes only after [`ModelServer::release`].
    Held,
    /// The connection closes first.
    Cut,
    TokenLimit,
    /// An error in the stream.
    Overloaded,
}

impl Reply {
    pub fn text(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn call(tool: &str, arguments: impl ToString) -> Self {
        Self::default().and_call(tool, arguments)
    }

    pub fn and_call(mut self, tool: &str, arguments: impl ToString) -> Self {
        self.calls.push((tool.to_owned(), arguments.to_string()));
        self
    }

    pub fn ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::raw(status, "", &json!({ "error": { "message": message } }).to_string())
    }

    pub fn rate_limit(seconds: u32) -> Self {
        Self::raw(429, &format!("Retry-After: {seconds}\r\n"), r#"{"error":{"message":"Slow down."}}"#)
    }

    pub fn raw(status: u16, headers: &str, body: &str) -> Self {
        Self { raw: Some((status, headers.to_owned(), body.to_owned())), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Received {
    pub path: String,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
    pub body: Value,
}

#[derive(Default)]
struct Shared {
    script: Mutex<VecDeque<Reply>>,
    received: Mutex<Vec<Received>>,
    is_released: Mutex<bool>,
    released: Condvar,
    is_closed: AtomicBool,
}

pub struct ModelServer {
    socket: SocketAddr,
    shared: Arc<Shared>,
}

impl ModelServer {
    pub fn start(script: impl IntoIterator<Item = Reply>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let server = Self { socket: listener.local_addr().expect("its address"), shared: Arc::default() };
        server.then(script);
        let shared = Arc::clone(&server.shared);
        thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !shared.is_closed.load(Ordering::SeqCst)) {
                let shared = Arc::clone(&shared);
                thread::spawn(move || serve(stream, &shared));
            }
        });
        server
    }

    pub fn then(&self, script: impl IntoIterator<Item = Reply>) {
        self.shared.script.lock().expect("the script").extend(script);
    }

    pub fn address(&self) -> String {
        format!("http://{}/llm", self.socket)
    }

    /// For `ai/providers/mock.yaml`, whose one model is `mock/small`.
    pub fn provider_file(&self, kind: &str) -> String {
        format!(
            "name: Mock\ntype: {kind}\nbaseUrl: {}\nmodels:\n  - code: small\n    modelId: small-1\n",
            self.address()
        )
    }

    pub fn received(&self) -> Vec<Received> {
        self.shared.received.lock().expect("the requests").clone()
    }

    pub fn release(&self) {
        *self.shared.is_released.lock().expect("the switch") = true;
        self.shared.released.notify_all();
    }
}

impl Drop for ModelServer {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        self.release();
        // Wakes the listener.
        TcpStream::connect(self.socket).ok();
    }
}

fn serve(mut stream: TcpStream, shared: &Shared) -> io::Result<()> {
    let request = read_request(&stream)?;
    let number = shared.received.lock().expect("the requests").len();
    let path = request.path.clone();
    shared.received.lock().expect("the requests").push(request);
    let next = shared.script.lock().expect("the script").pop_front();
    let reply = next.unwrap_or_else(|| Reply::error(500, "The script has ended."));
    if let Some((status, headers, body)) = &reply.raw {
        let length = body.len();
        return write!(
            stream,
            "HTTP/1.1 {status} Scripted\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
    }
    let (kind, (content, end)) = match path.strip_prefix("/llm/").unwrap_or_default() {
        "chat/completions" => ("text/event-stream", openai(&reply, number)),
        "messages" => ("text/event-stream", anthropic(&reply, number)),
        "models/small-1:streamGenerateContent?alt=sse" => ("text/event-stream", gemini(&reply)),
        "api/chat" => ("application/x-ndjson", ollama(&reply)),
        _ => return write!(stream, "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"),
    };
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n")?;
    content.iter().try_for_each(|frame| stream.write_all(frame.as_bytes()))?;
    if reply.ending == Ending::Held {
        let switch = shared.is_released.lock().expect("the switch");
        drop(shared.released.wait_while(switch, |is_released| !*is_released));
    }
    if reply.ending == Ending::Cut { Ok(()) } else { stream.write_all(end.as_bytes()) }
}

fn read_request(stream: &TcpStream) -> io::Result<Received> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).ok_or(io::ErrorKind::UnexpectedEof)?.to_owned();
    let fields = head.iter().filter_map(|line| line.split_once(": "));
    let headers: HashMap<_, _> = fields.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
    let mut body = vec![0; headers.get("content-length").and_then(|length| length.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(Received { path, headers, body: serde_json::from_slice(&body).unwrap_or_default() })
}

/// The frames of the content, then those of the end.
type Frames = (Vec<String>, String);

fn pieces(text: &str) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(7).map(String::from_iter).collect()
}

fn parsed(arguments: &str) -> Value {
    serde_json::from_str(arguments).expect("this format carries arguments as JSON")
}

fn openai(reply: &Reply, number: usize) -> Frames {
    let chunk = |delta: Value, finish: Option<&str>| {
        let choice = json!({ "index": 0, "delta": delta, "finish_reason": finish });
        format!("data: {}\n\n", json!({ "id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": [choice] }))
    };
    let mut frames = vec![chunk(json!({ "role": "assistant", "content": null }), None)];
    frames.extend(pieces(&reply.text).iter().map(|piece| chunk(json!({ "content": piece }), None)));
    for (index, (tool, arguments)) in reply.calls.iter().enumerate() {
        let id = format!("call_{number}_{index}");
        let first =
            json!({ "index": index, "id": id, "type": "function", "function": { "name": tool, "arguments": "" } });
        let rest =
            pieces(arguments).into_iter().map(|piece| json!({ "index": index, "function": { "arguments": piece } }));
        frames.extend([first].into_iter().chain(rest).map(|call| chunk(json!({ "tool_calls": [call] }), None)));
    }
    let finish = match reply.ending {
        Ending::Overloaded => {
            return (frames, format!("data: {}\n\n", json!({ "error": { "message": "Overloaded" } })));
        }
        Ending::TokenLimit => "length",
        _ if reply.calls.is_empty() => "stop",
        _ => "tool_calls",
    };
    (frames, chunk(json!({}), Some(finish)) + "data: [DONE]\n\n")
}

fn anthropic(reply: &Reply, number: usize) -> Frames {
    let event = |kind: &str, mut data: Value| {
        data["type"] = kind.into();
        format!("event: {kind}\ndata: {data}\n\n")
    };
    let start = json!({ "id": "msg_1", "type": "message", "role": "assistant", "content": [] });
    let mut frames = vec![event("message_start", json!({ "message": start })), event("ping", json!({}))];
    let mut blocks = Vec::new();
    if !reply.text.is_empty() {
        let deltas = pieces(&reply.text).into_iter().map(|piece| json!({ "type": "text_delta", "text": piece }));
        blocks.push((json!({ "type": "text", "text": "" }), deltas.collect::<Vec<_>>()));
    }
    for (index, (tool, arguments)) in reply.calls.iter().enumerate() {
        let deltas =
            pieces(arguments).into_iter().map(|piece| json!({ "type": "input_json_delta", "partial_json": piece }));
        let id = format!("toolu_{number}_{index}");
        blocks.push((json!({ "type": "tool_use", "id": id, "name": tool, "input": {} }), deltas.collect()));
    }
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        frames.push(event("content_block_start", json!({ "index": index, "content_block": block })));
        frames
            .extend(deltas.iter().map(|delta| event("content_block_delta", json!({ "index": index, "delta": delta }))));
        frames.push(event("content_block_stop", json!({ "index": index })));
    }
    let reason = match reply.ending {
        Ending::Overloaded => {
            return (
                frames,
                event("error", json!({ "error": { "type": "overloaded_error", "message": "Overloaded" } })),
            );
        }
        Ending::TokenLimit => "max_tokens",
        _ if reply.calls.is_empty() => "end_turn",
        _ => "tool_use",
    };
    (frames, event("message_delta", json!({ "delta": { "stop_reason": reason } })) + &event("message_stop", json!({})))
}

fn gemini(reply: &Reply) -> Frames {
    let frame = |candidate: Value| format!("data: {}\r\n\r\n", json!({ "candidates": [candidate] }));
    let content = |part: Value| json!({ "role": "model", "parts": [part] });
    let texts = pieces(&reply.text).into_iter().map(|piece| json!({ "text": piece }));
    let calls =
        reply.calls.iter().map(|(tool, args)| json!({ "functionCall": { "name": tool, "args": parsed(args) } }));
    let frames = texts.chain(calls).map(|part| frame(json!({ "content": content(part) }))).collect();
    let reason = match reply.ending {
        Ending::Overloaded => {
            let error = json!({ "code": 503, "message": "Overloaded", "status": "UNAVAILABLE" });
            return (frames, format!("data: {}\r\n\r\n", json!({ "error": error })));
        }
        Ending::TokenLimit => "MAX_TOKENS",
        _ => "STOP",
    };
    (frames, frame(json!({ "content": content(json!({ "text": "" })), "finishReason": reason })))
}

fn ollama(reply: &Reply) -> Frames {
    let line = |message: Value| format!("{}\n", json!({ "model": "small-1", "message": message, "done": false }));
    let texts = pieces(&reply.text).into_iter().map(|piece| json!({ "role": "assistant", "content": piece }));
    let calls = reply.calls.iter().map(|(tool, arguments)| {
        let call = json!({ "function": { "name": tool, "arguments": parsed(arguments) } });
        json!({ "role": "assistant", "content": "", "tool_calls": [call] })
    });
    let frames = texts.chain(calls).map(line).collect();
    let reason = match reply.ending {
        Ending::Overloaded => return (frames, format!("{}\n", json!({ "error": "Overloaded" }))),
        Ending::TokenLimit => "length",
        _ => "stop",
    };
    let last = json!({ "message": { "role": "assistant", "content": "" }, "done": true, "done_reason": reason });
    (frames, format!("{last}\n"))
}
