use greenroom_runtime::Failure;
use greenroom_store::StoreError;

/// What stops a whole import.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{0}")]
    Unreadable(String),
    /// The files count on modules that are not loaded.
    #[error("{0}")]
    MissingAddOns(String),
    /// The file can be read in two ways, and `option` settles which.
    #[error("{message}")]
    Ambiguous { option: &'static str, message: String },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Server(String),
}

impl ImportError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unreadable(_) => "unreadable_file",
            Self::MissingAddOns(_) => "missing_add_on",
            Self::Ambiguous { .. } => "ambiguous_file",
            Self::Store(error) => error.code(),
            Self::Server(_) => "store_failed",
        }
    }
}

/// What stops one row.
pub(crate) enum RowError {
    Skipped(String),
    Fatal(ImportError),
}

impl From<StoreError> for RowError {
    fn from(error: StoreError) -> Self {
        if error.is_refusal() || matches!(error, StoreError::Unsupported(_)) {
            Self::Skipped(error.to_string())
        } else {
            Self::Fatal(error.into())
        }
    }
}

impl From<Failure> for RowError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Store(message) => Self::Fatal(ImportError::Server(message)),
            other => Self::Skipped(other.to_string()),
        }
    }
}
