//! The browser's expressions: JavaScript, with every member access and call made null-safe.

mod dates;
mod evaluation;
mod helpers;
mod methods;
mod value;

use evaluation::Browser;
use greenroom_values::strings::pattern::{JAVASCRIPT, Pattern};
use serde_json::{Map, Value as Json};

use crate::syntax::Node;
use crate::{Error, Result, budget};

/// What a client expression sees.
#[derive(Debug, Clone)]
pub struct ClientScope<'a> {
    /// The action-view's context overlaid with the record, as JSON: decimals and dates are strings.
    pub record: &'a Map<String, Json>,
    /// `$user`, `$userId` and `$group`.
    pub user: Option<&'a str>,
    pub user_id: Option<i64>,
    pub group: Option<&'a str>,
    /// `$readonly()`, `$required()`, `$popup()` and `$valid()`.
    pub readonly: bool,
    pub required: bool,
    pub popup: bool,
    pub valid: bool,
    /// For `$moment()`, which is unsupported without it.
    pub now: Option<jiff::ZonedDateTime>,
}

impl<'a> ClientScope<'a> {
    /// A valid, editable form, with no user and no clock.
    pub fn new(record: &'a Map<String, Json>) -> Self {
        let (user, user_id, group, now) = (None, None, None, None);
        Self { record, user, user_id, group, readonly: false, required: false, popup: false, valid: true, now }
    }
}

pub(crate) fn value(root: &Node, scope: &ClientScope) -> Result<Json> {
    let _account = budget::open(budget::Allowance::SCRIPT);
    Browser::new(scope).eval(root).map(|value| value.to_json())
}

pub(crate) fn holds(root: &Node, scope: &ClientScope) -> Result<bool> {
    let _account = budget::open(budget::Allowance::SCRIPT);
    match Browser::new(scope).eval(root) {
        Err(error) if error.would_throw() => Ok(false),
        other => other.map(|value| value.is_truthy()),
    }
}

/// Whether a browser finds a widget's `pattern` in the text.
pub fn matches_on_client(pattern: &str, text: &str) -> Result<bool> {
    let _account = budget::open(budget::Allowance::SCRIPT);
    Ok(!Pattern::new(pattern, JAVASCRIPT)?.find(text, 1)?.is_empty())
}

fn type_error(message: impl Into<String>) -> Error {
    Error::throws("TypeError", message)
}
