//! One request to a provider, streamed.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatRole, ChatStreamEvent, ContentPart, StopReason, StreamEnd, ToolCall,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{ModelIden, ServiceTarget};
use greenroom_remote::http;
use greenroom_remote::secrets::Secret;
use serde_json::Value;

use super::conversation::{Model, Watcher};
use super::failure::{Failure, FailureKind};
use super::providers::{Kind, LanguageModel};
use super::transcript::{ChatCall, ChatEntry};
use super::tuning::Tuning;

/// How often the reply so far is shown, and a stop is noticed.
const TICK: Duration = Duration::from_millis(80);
const MOST_BYTES: usize = 1_000_000;

pub(super) struct Client {
    model: LanguageModel,
    key: Option<Secret>,
}

#[derive(Default)]
struct Draft {
    text: String,
    calls: Vec<ToolCall>,
    reasoning_bytes: usize,
}

impl Model for Client {
    fn reply(&self, request: ChatRequest, tuning: &Tuning, watcher: &Watcher) -> Result<ChatMessage, Failure> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(not_sent)?;
        let end = runtime.block_on(self.stream(request, tuning, watcher));
        // A name's look-up cannot be interrupted, and must not hold up a stop.
        runtime.shutdown_background();
        self.message(end?)
    }
}

impl Client {
    pub(super) fn new(model: LanguageModel, key: Option<Secret>) -> Self {
        Self { model, key }
    }

    async fn stream(
        &self,
        mut request: ChatRequest,
        tuning: &Tuning,
        watcher: &Watcher<'_>,
    ) -> Result<StreamEnd, Failure> {
        let address = &self.model.provider.address;
        let failed = |error: genai::Error| Failure::of(&error, &address.to_string(), &|text| self.redact(text));
        let transport = http::builder(address).build().map_err(not_sent)?;
        let client = genai::Client::builder().with_reqwest(transport).build().map_err(not_sent)?;
        if self.model.provider.kind == Kind::Ollama {
            request.messages = request.messages.into_iter().flat_map(one_result_each).collect();
        }
        let options = self.options(tuning);
        let mut stream = client.exec_chat_stream(self.target(), request, Some(&options)).await.map_err(failed)?.stream;

        let (began, mut draft) = (Instant::now(), Draft::default());
        let (mut shown_at, mut is_shown) = (began, true);
        loop {
            match tokio::time::timeout(TICK, stream.next()).await {
                Ok(Some(Ok(ChatStreamEvent::End(end)))) => return Ok(end),
                Ok(Some(Ok(event))) => is_shown &= !draft.take(event),
                Ok(Some(Err(error))) => return Err(failed(error)),
                Ok(None) => return Err(self.broken_off()),
                Err(_) => {}
            }
            if (watcher.is_stopped)() {
                return Err(Failure::stopped());
            }
            if began.elapsed() >= self.model.timeout {
                let seconds = self.model.timeout.as_secs_f64();
                let message = format!(
                    "{address} did not finish its reply within {seconds} s. Try again, or raise the model's `timeoutMs`."
                );
                return Err(Failure::new(FailureKind::Timeout, message));
            }
            if draft.size() > MOST_BYTES {
                return Err(Failure::new(FailureKind::Provider, "The model's reply passed 1 MB, and was dropped."));
            }
            if !is_shown && shown_at.elapsed() >= TICK {
                (watcher.show)(self.entries(&draft));
                (shown_at, is_shown) = (Instant::now(), true);
            }
        }
    }

    /// Complete, so that the library looks for no address and no key by itself.
    fn target(&self) -> ServiceTarget {
        let adapter = match self.model.provider.kind {
            Kind::OpenAi | Kind::Custom if self.model.uses_responses_api => AdapterKind::OpenAIResp,
            Kind::OpenAi | Kind::Custom => AdapterKind::OpenAI,
            Kind::Anthropic => AdapterKind::Anthropic,
            Kind::Google => AdapterKind::Gemini,
            Kind::Mistral => AdapterKind::Mistral,
            Kind::Ollama => AdapterKind::Ollama,
        };
        ServiceTarget {
            endpoint: Endpoint::from_owned(self.model.provider.address.url().as_str()),
            auth: AuthData::from_single(self.key.as_ref().map_or("none", Secret::expose)),
            model: ModelIden::new(adapter, self.model.id.clone()),
        }
    }

    fn options(&self, tuning: &Tuning) -> ChatOptions {
        let Tuning { temperature, max_output_tokens, reasoning_effort } = tuning.over(&self.model.tuning);
        let options =
            ChatOptions { temperature, max_tokens: max_output_tokens, reasoning_effort, ..Default::default() }
                .with_capture_content(true)
                .with_capture_tool_calls(true)
                .with_capture_reasoning_content(true);
        // The library sends Ollama no key, which a proxy in front of it may want.
        match self.key.as_ref().filter(|_| self.model.provider.kind == Kind::Ollama) {
            Some(key) => options.with_extra_headers(("Authorization".to_owned(), format!("Bearer {}", key.expose()))),
            None => options,
        }
    }

    /// Half a reply is no reply: its calls may be cut, and it may have been about to make one.
    fn message(&self, end: StreamEnd) -> Result<ChatMessage, Failure> {
        let has_calls = end.captured_tool_calls().is_some_and(|calls| !calls.is_empty());
        let text = end.captured_texts().unwrap_or_default().concat();
        let unusable = |message: String| Err(Failure::new(FailureKind::Provider, self.redact(&message)));
        match &end.captured_stop_reason {
            // The library takes the end of these two streams for the end of the reply.
            None if matches!(self.model.provider.kind, Kind::Google | Kind::Ollama) => return Err(self.broken_off()),
            Some(StopReason::MaxTokens(_)) => {
                return unusable("The model's reply was cut off at its limit of tokens. Raise `maxOutputTokens`, or start a new chat.".to_owned());
            }
            Some(StopReason::ContentFilter(reason)) => {
                return unusable(format!("The provider withheld the reply ({reason})."));
            }
            Some(StopReason::Other(reason)) if !has_calls && text.is_empty() => {
                return unusable(format!("The provider ended the reply with `{reason}`."));
            }
            _ => {}
        }
        let mut message = end.into_assistant_message_for_tool_use().unwrap_or_else(|| ChatMessage::assistant(text));
        for part in message.content.iter_mut() {
            match part {
                ContentPart::Text(text) => *text = self.redact(text),
                ContentPart::ToolCall(call) => *call = self.redacted(call),
                _ => {}
            }
        }
        Ok(message)
    }

    fn entries(&self, draft: &Draft) -> Vec<ChatEntry> {
        let text = (!draft.text.trim().is_empty()).then(|| ChatEntry::Reply { text: self.redact(&draft.text) });
        let calls = draft.calls.iter().map(|call| ChatEntry::Call(ChatCall::of(&self.redacted(call)).into()));
        text.into_iter().chain(calls).collect()
    }

    fn broken_off(&self) -> Failure {
        let message = format!(
            "The reply of {} ended before it was complete. Try again; if it always does, check the provider's `type` and `baseUrl`.",
            self.model.provider.address
        );
        Failure::new(FailureKind::Provider, message)
    }

    fn redact(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| key.redact(text))
    }

    /// A call's name and arguments go to the activity log.
    fn redacted(&self, call: &ToolCall) -> ToolCall {
        let arguments = self.redact(&call.fn_arguments.to_string());
        let fn_arguments = serde_json::from_str(&arguments).unwrap_or(Value::String(arguments));
        ToolCall { fn_name: self.redact(&call.fn_name), fn_arguments, ..call.clone() }
    }
}

impl Draft {
    /// Says whether there is more to show. A call's chunk holds all of the call so far.
    fn take(&mut self, event: ChatStreamEvent) -> bool {
        match event {
            ChatStreamEvent::Chunk(chunk) => self.text.push_str(&chunk.content),
            ChatStreamEvent::ToolCallChunk(chunk) => {
                match self.calls.iter_mut().find(|call| call.call_id == chunk.tool_call.call_id) {
                    Some(call) => *call = chunk.tool_call,
                    None => self.calls.push(chunk.tool_call),
                }
            }
            ChatStreamEvent::ReasoningChunk(chunk) => {
                self.reasoning_bytes += chunk.content.len();
                return false;
            }
            _ => return false,
        }
        true
    }

    fn size(&self) -> usize {
        self.text.len() + self.reasoning_bytes + self.calls.iter().map(ToolCall::size).sum::<usize>()
    }
}

/// Of several results in one message, the library would send Ollama only the last.
fn one_result_each(message: ChatMessage) -> Vec<ChatMessage> {
    match message.role {
        ChatRole::Tool => message.content.into_tool_responses().into_iter().map(ChatMessage::from).collect(),
        _ => vec![message],
    }
}

fn not_sent(error: impl std::error::Error + 'static) -> Failure {
    Failure::new(FailureKind::NotSent, format!("No connection can be prepared: {}.", http::root_cause(&error)))
}
