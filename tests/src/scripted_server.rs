//! An HTTP server on this machine that answers as a test tells it to: for the faults that a real server does not make
//! on request, and for what only Axelor 10 has.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// The first line and the headers.
    pub head: String,
    pub body: String,
}

impl Request {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.head, name)
    }

    /// Sends it on to another server on this machine, and gives that one's reply.
    pub fn forward(&self, url: &str) -> Reply {
        let mut upstream = TcpStream::connect(url.trim().trim_start_matches("http://")).expect("the server is running");
        let head = self.head.trim_end();
        write!(upstream, "{head}\r\nconnection: close\r\n\r\n{}", self.body).expect("the request is sent");
        let mut reply = Vec::new();
        upstream.read_to_end(&mut reply).expect("the reply is read");
        Reply::Bytes(reply)
    }
}

pub enum Reply {
    Bytes(Vec<u8>),
    /// Keeps the connection open until the client gives up.
    Silence,
    HangUp,
}

impl Reply {
    pub fn json(body: Value) -> Self {
        Self::http(200, &["content-type: application/json"], &body.to_string())
    }

    pub fn http(status: u16, headers: &[&str], body: &str) -> Self {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let text =
            format!("HTTP/1.1 {status} Status\r\n{headers}content-length: {length}\r\nconnection: close\r\n\r\n{body}");
        Self::Bytes(text.into_bytes())
    }
}

pub struct ScriptedServer {
    pub url: String,
    heard: Arc<Mutex<Vec<Request>>>,
}

impl ScriptedServer {
    /// It listens until the tests end.
    pub fn start(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("an address"));
        let server = Self { url, heard: Arc::default() };
        let (heard, script) = (Arc::clone(&server.heard), Arc::new(script));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (heard, script) = (Arc::clone(&heard), Arc::clone(&script));
                thread::spawn(move || serve(&stream, &heard, script.as_ref()));
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.heard.lock().expect("no script panicked").clone()
    }
}

fn serve(mut stream: &TcpStream, heard: &Mutex<Vec<Request>>, script: &dyn Fn(&Request) -> Reply) -> io::Result<()> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        if reader.read_line(&mut head)? == 0 {
            return Ok(());
        }
    }
    let mut body = vec![0; header(&head, "content-length").and_then(|length| length.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let path = head.split([' ', '?']).nth(1).unwrap_or_default().to_owned();
    let request = Request { path, head, body: String::from_utf8_lossy(&body).into_owned() };
    heard.lock().expect("no script panicked").push(request.clone());
    match script(&request) {
        Reply::Bytes(bytes) => stream.write_all(&bytes),
        Reply::Silence => io::copy(&mut reader, &mut io::sink()).map(drop),
        Reply::HangUp => Ok(()),
    }
}

fn header<'h>(head: &'h str, name: &str) -> Option<&'h str> {
    let mut headers = head.lines().filter_map(|line| line.split_once(':'));
    headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
