//! Why a model's reply did not come, in words for the user.

use greenroom_actions::ActionError;
use greenroom_remote::http::root_cause;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

const LONGEST_QUOTE: usize = 400;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ChatFailure")]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// How long the provider asked us to wait before retrying.
    pub retry_after_seconds: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ChatFailureKind")]
pub enum FailureKind {
    RateLimit,
    Timeout,
    Unreachable,
    /// The key was refused.
    Key,
    /// Any other error of the provider's, or a reply that cannot be used.
    Provider,
    /// Nothing was sent.
    NotSent,
    StepLimit,
    Stopped,
}

impl Failure {
    pub(super) fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), retry_after_seconds: None }
    }

    pub(super) fn stopped() -> Self {
        Self::new(FailureKind::Stopped, "You stopped it.")
    }

    /// `redact` is given whatever the other side wrote, before that is cut.
    pub(super) fn of(error: &genai::Error, address: &str, redact: &dyn Fn(&str) -> String) -> Self {
        let quote = |text: &str| shortened(&redact(text));
        match error {
            genai::Error::WebStream { error, .. } => match error.downcast_ref::<genai::Error>() {
                Some(inner) => Self::of(inner, address, redact),
                None => {
                    let cause = quote(&root_cause(error.as_ref()));
                    Self::new(FailureKind::Unreachable, format!("The connection to {address} failed: {cause}."))
                }
            },
            genai::Error::HttpError { status, body, headers, .. } => {
                let said = serde_json::from_str::<Value>(body).map_or_else(|_| body.clone(), |body| message_in(&body));
                let wait = headers.get("retry-after").and_then(|wait| wait.to_str().ok()?.trim().parse().ok());
                Self { retry_after_seconds: wait, ..Self::of_status(status.as_u16(), address, &quote(&said), wait) }
            }
            genai::Error::ChatResponse { body, .. } => {
                let kind = if body["error"]["type"] == "rate_limit_error" {
                    FailureKind::RateLimit
                } else {
                    FailureKind::Provider
                };
                Self::new(kind, format!("{address} ended its reply with an error: {}", quote(&message_in(body))))
            }
            genai::Error::StreamParse { .. } => Self::new(
                FailureKind::Provider,
                format!("The reply of {address} cannot be parsed. Check the provider's `type` and `baseUrl`."),
            ),
            other => Self::new(FailureKind::Provider, format!("The request failed: {}", quote(&other.to_string()))),
        }
    }

    fn of_status(status: u16, address: &str, said: &str, wait: Option<u32>) -> Self {
        let (kind, what, way_out) = match status {
            429 => {
                let when = wait.map_or_else(|| "later".to_owned(), |seconds| format!("in {seconds} s"));
                (FailureKind::RateLimit, "has reached its rate limit", format!(" Try again {when}."))
            }
            401 | 403 => (FailureKind::Key, "asks for a valid key", String::new()),
            404 => (FailureKind::Provider, "has no such model or path", " Check `modelId` and `baseUrl`.".to_owned()),
            300..=399 => (
                FailureKind::Provider,
                "redirects elsewhere",
                " No redirect is followed: put the final address in `baseUrl`.".to_owned(),
            ),
            408 | 504 => (FailureKind::Timeout, "ran out of time", String::new()),
            500.. => (FailureKind::Provider, "failed", String::new()),
            _ => (FailureKind::Provider, "refused the request", String::new()),
        };
        let said = if said.is_empty() { String::new() } else { format!(" It said: {said}") };
        Self::new(kind, format!("{address} {what} (HTTP {status}).{way_out}{said}"))
    }
}

impl From<ActionError> for Failure {
    fn from(error: ActionError) -> Self {
        let kind = if error.code == "no_key" { FailureKind::Key } else { FailureKind::NotSent };
        Self::new(kind, error.message)
    }
}

/// Where each of the four provider formats puts the error's message.
fn message_in(body: &Value) -> String {
    let places = ["/error/message", "/0/error/message", "/error", "/message"];
    places.iter().find_map(|place| body.pointer(place)?.as_str()).map_or_else(|| body.to_string(), str::to_owned)
}

pub(super) fn shortened(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(LONGEST_QUOTE).map_or_else(|| line.clone(), |(end, _)| format!("{}…", &line[..end]))
}
