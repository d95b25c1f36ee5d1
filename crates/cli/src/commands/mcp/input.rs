//! Standard input, without the lines that are not valid messages. The SDK drops those silently, and their client would
//! wait.

use std::io::{self, Write};

use rmcp::model::{ClientJsonRpcMessage, ErrorCode};
use rmcp::transport::async_rw::DEFAULT_MAX_LINE_LENGTH;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

const BUFFER_BYTES: usize = 64 * 1024;

/// The values that are passed over need not be valid, so these are found in most lines that cannot be parsed.
#[derive(Deserialize)]
struct Envelope {
    id: Option<Value>,
    method: Option<IgnoredAny>,
}

pub(super) fn messages() -> DuplexStream {
    let (reader, writer) = tokio::io::duplex(BUFFER_BYTES);
    tokio::spawn(pass_on(writer));
    reader
}

async fn pass_on(mut server: DuplexStream) -> io::Result<()> {
    let (mut input, mut is_continued) = (BufReader::new(tokio::io::stdin()), false);
    loop {
        let mut line = Vec::new();
        if (&mut input).take(DEFAULT_MAX_LINE_LENGTH as u64).read_until(b'\n', &mut line).await? == 0 {
            return Ok(());
        }
        // The SDK itself refuses a line that is too long.
        let was_continued = std::mem::replace(&mut is_continued, !line.ends_with(b"\n"));
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let is_checked = !was_continued && !is_continued && !text.is_empty();
        match is_checked.then(|| serde_json::from_slice::<ClientJsonRpcMessage>(text).err()).flatten() {
            Some(error) => refuse(text, &error)?,
            None => server.write_all(&line).await?,
        }
    }
}

/// A notification or a response gets no reply.
fn refuse(line: &[u8], error: &serde_json::Error) -> io::Result<()> {
    let id = match serde_json::from_slice(line).ok().filter(|_| line.starts_with(b"{")) {
        Some(Envelope { id: Some(id), method: Some(_) }) => id,
        Some(_) => return Ok(()),
        None => Value::Null,
    };
    let code = if error.is_data() { ErrorCode::INVALID_REQUEST } else { ErrorCode::PARSE_ERROR };
    let error = json!({ "code": code, "message": format!("the request cannot be parsed: {error}") });
    // One write, so that it cannot land inside another message.
    io::stdout().write_all(format!("{}\n", json!({ "jsonrpc": "2.0", "id": id, "error": error })).as_bytes())
}
