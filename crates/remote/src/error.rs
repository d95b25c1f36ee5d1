//! Why a request to a server gave no result.

use std::fmt;

use serde_json::Value as Json;

#[derive(Clone, Debug, thiserror::Error)]
pub enum RemoteError {
    /// Nothing reached the application.
    #[error("{0}")]
    NotSent(String),
    /// The server rejected the credentials, and did nothing.
    #[error("{0}")]
    SignIn(String),
    /// A read got no usable answer: a timeout, a proxy's page, a reply of another shape.
    #[error("{0}")]
    BadReply(String),
    /// A request that may write got no usable answer. It must not be sent again.
    #[error(
        "{cause} The server may or may not have carried out `{request}`, and it was not sent again. \
         Look at the record on the server before you try once more."
    )]
    OutcomeUnknown { request: String, cause: String },
    /// The application answered with a failure. What it committed before failing stays.
    #[error("{0}")]
    Refused(Box<Refusal>),
    #[error("Cancelled.")]
    Cancelled,
}

impl RemoteError {
    /// Stable, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotSent(_) => "server_unreachable",
            Self::SignIn(_) => "sign_in_failed",
            Self::BadReply(_) => "bad_reply",
            Self::OutcomeUnknown { .. } => "outcome_unknown",
            Self::Refused(_) => "server_refused",
            Self::Cancelled => "cancelled",
        }
    }
}

/// A reply whose `status` is not 0.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: i64,
    pub title: Option<String>,
    pub message: String,
    /// Only administrators and technical staff are told.
    pub cause_class: Option<String>,
    /// The record has another version, or does not exist.
    pub is_stale: bool,
    /// By field, or null.
    pub errors: Json,
}

impl Refusal {
    pub(crate) fn of(status: i64, reply: &Json, redact: impl Fn(&str) -> String) -> Self {
        let data = &reply["data"];
        let text = |value: &Json| value.as_str().filter(|text| !text.is_empty()).map(&redact);
        let message = [&data["message"], data, &data["causeString"], &reply["error"]].into_iter().find_map(text);
        Self {
            status,
            title: text(&data["title"]),
            message: message.unwrap_or_else(|| format!("The server refused the request, with the status {status}.")),
            cause_class: text(&data["causeClass"]),
            is_stale: data.get("entityId").is_some() || data.get("entityName").is_some(),
            errors: reply["errors"].clone(),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.title {
            Some(title) => write!(f, "{title}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
