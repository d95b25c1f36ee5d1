use std::ops::Range;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a script did not parse, or gave no value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// The bytes of the script at fault. A host leaves it empty, and the interpreter fills it in.
    pub range: Option<Range<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ErrorKind {
    /// The server would throw too, or refuse to compile. Only this kind can be caught or passed over.
    Throws { exception: String },
    /// The server might well succeed, but Greenroom cannot tell with what. A script past its budget ends so too.
    Unsupported,
    /// The host needs this entry of `stand-ins.yaml`.
    StandIn { section: String, key: String },
}

impl Error {
    /// `exception` is the simple name of a Java class, such as `NullPointerException`.
    pub fn throws(exception: &str, message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Throws { exception: exception.to_owned() }, message: message.into(), range: None }
    }

    /// `message` is a whole sentence, which names the construct.
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, message: message.into(), range: None }
    }

    pub fn stand_in(section: &str, key: impl Into<String>) -> Self {
        let key = key.into();
        let message = format!("`{key}` needs a stand-in, under `{section}` in stand-ins.yaml");
        Self { kind: ErrorKind::StandIn { section: section.to_owned(), key }, message, range: None }
    }

    /// Whether a real server would fail here too.
    pub fn would_throw(&self) -> bool {
        matches!(self.kind, ErrorKind::Throws { .. })
    }

    /// Something that the real language has, and this interpreter lacks.
    pub(crate) fn lacking(construct: impl std::fmt::Display) -> Self {
        Self::unsupported(format!("Greenroom does not support {construct}"))
    }

    pub(crate) fn null_pointer(message: impl Into<String>) -> Self {
        Self::throws("NullPointerException", message)
    }

    pub(crate) fn illegal_argument(message: impl Into<String>) -> Self {
        Self::throws("IllegalArgumentException", message)
    }

    pub(crate) fn arithmetic(message: impl Into<String>) -> Self {
        Self::throws("ArithmeticException", message)
    }

    /// Keeps the innermost place.
    pub(crate) fn at(mut self, range: &Range<usize>) -> Self {
        self.range.get_or_insert_with(|| range.clone());
        self
    }
}
