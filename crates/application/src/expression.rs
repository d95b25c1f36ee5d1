//! The text of an `expr` or an `if`, classified by its prefix and parsed when first needed.

use std::sync::OnceLock;

use greenroom_script::{Dialect, Script, SyntaxError};
use greenroom_source::Span;

#[derive(Debug, Clone)]
pub struct Expression {
    /// As written, prefix included, trimmed.
    pub text: String,
    pub kind: ExpressionKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExpressionKind {
    /// Missing or blank. A blank `if` is no expression at all.
    Null,
    /// `text` itself.
    Literal,
    /// `eval:`, a bare `if`, `#{…}`, or an interpolated message.
    Script(Code),
    /// `action: name`
    Action(String),
    /// `call: Class:method(args)`
    Call(JavaCall),
    /// `select:` or `select[]:`
    Select(Select),
}

/// Source in one of the script languages.
#[derive(Debug, Clone)]
pub struct Code {
    /// Without `eval:` or the braces of `#{…}`.
    pub text: String,
    pub dialect: Dialect,
    pub span: Span,
    parsed: OnceLock<Result<Script, Box<SyntaxError>>>,
}

#[derive(Debug, Clone)]
pub struct JavaCall {
    pub class: String,
    pub method: String,
    /// None for a bare method name, which receives the request and the response.
    pub arguments: Option<Code>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Select {
    pub query: Query,
    /// Every row, rather than the first.
    pub all: bool,
}

#[derive(Debug, Clone)]
pub enum Query {
    /// JPQL whose `:name` parameters bind from the context.
    Named(String),
    /// `('q', a, b)`: a list of the JPQL, then its positional parameters.
    Positional(Code),
}

impl Expression {
    /// An `expr`: without a prefix, it is a literal.
    pub fn value(text: &str, span: Span) -> Self {
        let text = text.trim();
        let kind = prefixed(text, &span).unwrap_or(if text.is_empty() {
            ExpressionKind::Null
        } else {
            ExpressionKind::Literal
        });
        Self { text: text.to_owned(), kind, span }
    }

    /// An `if`: without a prefix, it is Groovy.
    pub(crate) fn test(text: &str, span: Span) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self::or_else(text, span, Dialect::Groovy))
    }

    /// A message or a title: without a prefix, it is interpolated.
    pub fn template(text: &str, span: Span) -> Self {
        let text = text.trim();
        if text.contains('$') || has_script_prefix(text) {
            return Self::or_else(text, span, Dialect::Template);
        }
        Self { text: text.to_owned(), kind: ExpressionKind::Literal, span }
    }

    fn or_else(text: &str, span: Span, dialect: Dialect) -> Self {
        let text = text.trim();
        let kind = has_script_prefix(text).then(|| prefixed(text, &span)).flatten();
        let kind = kind.unwrap_or_else(|| ExpressionKind::Script(Code::new(text, dialect, span.clone())));
        Self { text: text.to_owned(), kind, span }
    }

    /// Without an `eval:` prefix.
    pub(crate) fn bare_text(&self) -> &str {
        self.text.strip_prefix("eval:").map_or(&self.text, str::trim_start)
    }

    /// The source that evaluating it would run: its script, or its arguments.
    pub fn code(&self) -> Option<&Code> {
        match &self.kind {
            ExpressionKind::Script(code) => Some(code),
            ExpressionKind::Call(call) => call.arguments.as_ref(),
            ExpressionKind::Select(select) => select.code(),
            ExpressionKind::Null | ExpressionKind::Literal | ExpressionKind::Action(_) => None,
        }
    }
}

/// The prefixes that the server honours where an expression needs none.
fn has_script_prefix(text: &str) -> bool {
    ["eval:", "#{", "select:", "action:"].iter().any(|prefix| text.starts_with(prefix))
}

fn prefixed(text: &str, span: &Span) -> Option<ExpressionKind> {
    if let Some(inside) = text.strip_prefix("#{").and_then(|rest| rest.strip_suffix('}')) {
        return Some(ExpressionKind::Script(Code::new(inside.trim(), Dialect::El, span.clone())));
    }
    let (prefix, rest) = text.split_once(':').filter(|_| !text.contains('\n'))?;
    let rest = rest.trim();
    Some(match prefix {
        "eval" => ExpressionKind::Script(Code::new(rest, Dialect::Groovy, span.clone())),
        "action" => ExpressionKind::Action(rest.to_owned()),
        "call" => ExpressionKind::Call(JavaCall::parse(rest, span.clone())?),
        "select" => ExpressionKind::Select(Select::new(rest, false, span)),
        "select[]" => ExpressionKind::Select(Select::new(rest, true, span)),
        _ => return None,
    })
}

impl Code {
    pub fn new(text: &str, dialect: Dialect, span: Span) -> Self {
        Self { text: text.to_owned(), dialect, span, parsed: OnceLock::new() }
    }

    /// Parsed once.
    pub fn script(&self) -> Result<&Script, &SyntaxError> {
        self.parsed
            .get_or_init(|| Script::parse(self.dialect, &self.text).map_err(Box::new))
            .as_ref()
            .map_err(Box::as_ref)
    }
}

impl JavaCall {
    /// `pkg.Class:method` or `pkg.Class:method(args)`.
    pub(crate) fn parse(text: &str, span: Span) -> Option<Self> {
        let (class, method) = text.split_once(':')?;
        Some(Self::new(class, method, span))
    }

    pub(crate) fn new(class: &str, method: &str, span: Span) -> Self {
        let (method, arguments) = match method.split_once('(') {
            Some((method, rest)) => {
                let arguments = rest.trim_end().strip_suffix(')').unwrap_or(rest);
                (method, Some(Code::new(arguments.trim(), Dialect::ElArguments, span.clone())))
            }
            None => (method, None),
        };
        Self { class: class.trim().to_owned(), method: method.trim().to_owned(), arguments, span }
    }

    /// `pkg.Class:method`, which is also the key of its stand-in.
    pub fn key(&self) -> String {
        format!("{}:{}", self.class, self.method)
    }
}

impl Select {
    pub(crate) fn new(text: &str, all: bool, span: &Span) -> Self {
        let list = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).map(str::trim);
        let query = match list.filter(|list| list.starts_with(['\'', '"'])) {
            Some(list) => Query::Positional(Code::new(list, Dialect::ElArguments, span.clone())),
            None => Query::Named(text.to_owned()),
        };
        Self { query, all }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.query {
            Query::Named(text) => text,
            Query::Positional(code) => &code.text,
        }
    }

    pub(crate) fn code(&self) -> Option<&Code> {
        match &self.query {
            Query::Positional(code) => Some(code),
            Query::Named(_) => None,
        }
    }
}
