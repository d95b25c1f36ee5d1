//! Why a request gave no result.

use std::sync::Arc;

use greenroom_access::Denial;
use greenroom_script::{Error, ErrorKind, SyntaxError};
use greenroom_store::StoreError;

use crate::{Section, StandInKey};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The server would throw too. This is the only kind that an action-record passes over.
    #[error("{0}")]
    Thrown(String),
    /// Greenroom cannot tell what the server would do. `offer` is the stand-in in which that happened.
    #[error("{message}")]
    Unsupported { message: String, offer: Option<StandInKey> },
    #[error("{}", needs(key, reason.as_deref()))]
    NeedsStandIn { key: StandInKey, reason: Option<String> },
    #[error(transparent)]
    Denied(#[from] Denial),
    /// Also a record that the user's row conditions leave out.
    #[error("There is no {model} with the id {id}.")]
    NotFound { model: String, id: i64 },
    /// A stand-in threw, or the request names something that the application lacks.
    #[error("{0}")]
    Rejected(String),
    /// One of the server's checks on a save, a delete or a query.
    #[error(transparent)]
    Refused(Arc<StoreError>),
    /// SQLite itself failed.
    #[error("{0}")]
    Store(String),
}

impl Failure {
    /// Stable, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Thrown(_) => "thrown",
            Self::Unsupported { .. } => "unsupported",
            Self::NeedsStandIn { .. } => "needs_stand_in",
            Self::Denied(_) => "denied",
            Self::NotFound { .. } => "not_found",
            Self::Rejected(_) => "rejected",
            Self::Refused(error) => error.code(),
            Self::Store(_) => "store_failed",
        }
    }

    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::Unsupported { message: message.into(), offer: None }
    }

    /// Inside an expression, a refused query or save is an exception like any other.
    pub fn into_exception(self) -> Self {
        match self {
            Self::Refused(error) => Self::Thrown(error.to_string()),
            other => other,
        }
    }
}

fn needs(key: &StandInKey, reason: Option<&str>) -> String {
    let StandInKey { section, key } = key;
    let (subject, usual) = match section {
        Section::Java => (format!("`{key}`"), "the application does not have its source"),
        Section::Actions => (format!("The action `{key}`"), "it cannot run here"),
        Section::Fields => (format!("The field `{key}`"), "the server computes it"),
        Section::Config => (format!("`__config__.{key}`"), "it is one of the server's settings"),
        Section::AfterSave => (format!("Saving a {key}"), "its repository does not run here"),
    };
    let reason = reason.unwrap_or(usual).trim_end_matches('.');
    format!("{subject} needs a stand-in: {reason}. Write it under `{section}` in stand-ins.yaml.")
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unsupported(message) => Self::unsupported(message),
            error if error.is_refusal() => Self::Refused(Arc::new(error)),
            error => Self::Store(error.help().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))),
        }
    }
}

impl From<SyntaxError> for Failure {
    fn from(error: SyntaxError) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match &error.kind {
            ErrorKind::Throws { .. } => Self::Thrown(error.to_string()),
            ErrorKind::Unsupported | ErrorKind::StandIn { .. } => Self::unsupported(error.to_string()),
        }
    }
}
