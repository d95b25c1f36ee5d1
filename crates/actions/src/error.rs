use std::error::Error;
use std::fmt;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

type Recogniser = fn(&(dyn Error + 'static)) -> Option<ActionError>;

static RECOGNISER: OnceLock<Recogniser> = OnceLock::new();

/// Why an action was refused or failed.
///
/// It does not implement `std::error::Error`, so that `?` can turn any error into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ActionError {
    pub code: String,
    pub message: String,
    pub problems: Vec<ParameterProblem>,
    /// Whatever else helps the caller to recover, such as the diagnostics of a refused save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub details: Option<Box<Value>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ParameterProblem {
    /// A JSON pointer into the parameters; empty for the whole.
    pub path: String,
    pub message: String,
}

impl ActionError {
    pub fn new(code: &str, message: impl fmt::Display) -> Self {
        Self { code: code.to_owned(), message: message.to_string(), problems: Vec::new(), details: None }
    }

    /// Tells `?` which of the domain's errors have a code of their own. Any other becomes `failed`.
    pub fn recognise_with(recogniser: Recogniser) {
        RECOGNISER.get_or_init(|| recogniser);
    }

    pub fn with_problems(self, problems: Vec<ParameterProblem>) -> Self {
        Self { problems, ..self }
    }

    pub fn with_details(self, details: Value) -> Self {
        Self { details: Some(Box::new(details)), ..self }
    }

    /// An error whose message also lists the problems, for callers that only show the message.
    pub(crate) fn listing(code: &str, heading: &str, problems: Vec<ParameterProblem>) -> Self {
        let listed: Vec<String> = problems.iter().map(ToString::to_string).collect();
        Self::new(code, format!("{heading}: {}", listed.join("; "))).with_problems(problems)
    }
}

impl<E: Error + 'static> From<E> for ActionError {
    fn from(error: E) -> Self {
        RECOGNISER.get().and_then(|recognise| recognise(&error)).unwrap_or_else(|| Self::new("failed", error))
    }
}

impl fmt::Display for ActionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Display for ParameterProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.strip_prefix('/') {
            Some(path) => write!(f, "{}: {}", path.replace('/', "."), self.message),
            None => f.write_str(&self.message),
        }
    }
}
