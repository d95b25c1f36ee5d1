use std::ops::Range;
use std::sync::Arc;

use crate::syntax::{self, Node};
use crate::{
    ClientScope, Error, ErrorKind, Host, Reference, Resolution, Result, Schema, Term, Value, client, eval, references,
    term, typing,
};

/// The languages that share one syntax tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// An expression or statements, without the `eval:` prefix.
    Groovy,
    /// The inside of a Groovy string: a message with `${x}` and `$x`.
    Template,
    /// The body of a computed field: Groovy, but `$` is plain text and integers divide as integers.
    Java,
    /// Jakarta EL, with or without `#{…}` around it.
    El,
    /// The text between the parentheses of `method(…)` or `select: (…)`: EL expressions, which give a list.
    ElArguments,
    /// A playbook's condition: one Groovy expression, with `and`, `or` and `not`.
    Condition,
    /// The browser's JavaScript: `showIf` and the like, and `x-bind`. Run by [`Script::eval_client`].
    Client,
}

/// A parsed script: immutable, cheap to clone, and shared between threads.
#[derive(Debug, Clone)]
pub struct Script {
    dialect: Dialect,
    text: Arc<str>,
    root: Arc<Node>,
}

/// Why a script cannot be parsed. Unlike an [`Error`], it holds no value, so threads can share it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub kind: ErrorKind,
    pub message: String,
    /// The byte range of the error in the script.
    pub range: Option<Range<usize>>,
}

impl SyntaxError {
    /// Whether a real server would refuse the script too.
    pub fn would_throw(&self) -> bool {
        matches!(self.kind, ErrorKind::Throws { .. })
    }
}

impl From<Error> for SyntaxError {
    fn from(error: Error) -> Self {
        Self { kind: error.kind.clone(), message: error.message.clone(), range: error.range.clone() }
    }
}

impl From<SyntaxError> for Error {
    fn from(SyntaxError { kind, message, range }: SyntaxError) -> Self {
        let mut error = Self::new(kind, message);
        error.range = range;
        error
    }
}

impl Script {
    /// The error has a range, and says whether the server would refuse the text too.
    pub fn parse(dialect: Dialect, text: &str) -> Result<Self, SyntaxError> {
        Ok(Self { dialect, text: text.into(), root: Arc::new(syntax::parse(dialect, text)?) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value of the last statement. A GString result comes back as a [`Value::Str`].
    pub fn eval(&self, host: &dyn Host) -> Result<Value> {
        eval::run(&self.root, self.dialect, host)
    }

    /// The value of a [`Dialect::Client`] expression; `undefined` is null.
    pub fn eval_client(&self, scope: &ClientScope) -> Result<serde_json::Value> {
        client::value(&self.root, scope)
    }

    /// A [`Dialect::Client`] expression as a condition. What throws is false, as in the browser, so the only error left
    /// is an unsupported construct.
    pub fn holds_on_client(&self, scope: &ClientScope) -> Result<bool> {
        client::holds(&self.root, scope)
    }

    /// Every path that starts at a name which the script does not declare, in the order written.
    pub fn references(&self) -> Vec<Reference> {
        references::collect(&self.root)
    }

    /// The names of a Groovy script that `schema` shows not to exist, and the types of those that do.
    pub fn resolve<S: Schema>(&self, schema: &S) -> Resolution<S::Object> {
        typing::resolve(&self.root, schema)
    }

    /// Whether it may change something that it did not make itself, going by the names of the methods that it calls.
    pub fn has_effects(&self) -> bool {
        term::has_effects(&self.root)
    }

    /// The script as far as it is logic and comparisons, for reasoning about it without running it.
    pub fn term(&self) -> Term {
        Term::of_script(&self.root)
    }
}
