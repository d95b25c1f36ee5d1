use std::path::PathBuf;

use rusqlite::ErrorCode;
use serde::Serialize;

/// One of the server's checks that a field's value fails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FieldProblem {
    pub field: String,
    /// A sentence that starts with the field's name.
    pub message: String,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the store {} was written by a newer Greenroom (format {found}; this one reads up to {known})", path.display())]
    Newer { path: PathBuf, found: i64, known: i64 },
    #[error("{} is a database of another program, not a Greenroom store", path.display())]
    Foreign { path: PathBuf },
    #[error("cannot open the store {}: {cause}", path.display())]
    Unopened { path: PathBuf, cause: Box<StoreError> },
    #[error("the store is damaged: {0}")]
    Damaged(String),
    #[error("the store is locked by another process")]
    Locked,
    #[error("the store's file was deleted or replaced while this change was being made")]
    Replaced,
    #[error("the store cannot be written: {0}")]
    Unwritable(String),
    #[error("the store failed: {0}")]
    Database(String),
    #[error("{} {id} does not exist", simple_name(model))]
    NotFound { model: String, id: i64 },
    #[error("{} {id} was changed or deleted by someone else since it was read", simple_name(model))]
    Stale { model: String, id: i64 },
    #[error("{} cannot be saved: {}", simple_name(model), sentences(problems))]
    Invalid { model: String, problems: Vec<FieldProblem> },
    #[error(
        "{} {id} cannot be deleted: {} {by_id} refers to it through `{field}`",
        simple_name(model),
        simple_name(by_model)
    )]
    Referenced { model: String, id: i64, by_model: String, by_id: i64, field: String },
    /// A query that the server would reject too.
    #[error("{0}")]
    Query(String),
    /// Something that the server can do and Greenroom cannot.
    #[error("{0}")]
    Unsupported(String),
    #[error("there is nothing to {0}")]
    NoStep(&'static str),
    #[error("cannot {verb} “{label}”: {reason}")]
    Irreversible { verb: &'static str, label: String, reason: String },
}

impl StoreError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Newer { .. } => "store_newer",
            Self::Unopened { cause, .. } => cause.code(),
            Self::Foreign { .. } | Self::Damaged(_) => "store_damaged",
            Self::Locked => "store_locked",
            Self::Replaced => "store_replaced",
            Self::Unwritable(_) => "store_unwritable",
            Self::Database(_) => "store_failed",
            Self::NotFound { .. } => "not_found",
            Self::Stale { .. } => "stale",
            Self::Invalid { .. } => "invalid_record",
            Self::Referenced { .. } => "referenced",
            Self::Query(_) => "invalid_query",
            Self::Unsupported(_) => "unsupported",
            Self::NoStep(_) => "no_step",
            Self::Irreversible { .. } => "conflict",
        }
    }

    pub fn help(&self) -> Option<String> {
        let help = match self {
            Self::Unopened { cause, .. } => return cause.help(),
            Self::Newer { .. } => "upgrade Greenroom, or name another file with --store; this one was left untouched",
            Self::Foreign { .. } => "name another file with --store; this one was left untouched",
            Self::Damaged(_) => "restore the file from a copy, or move it away to start again from data/",
            Self::Locked => "try again when the other process has finished; nothing was changed",
            Self::Replaced => "repeat the change, which the store that is there now does not hold",
            Self::Unwritable(_) => "check the folder's permissions and free space, or name another file with --store",
            Self::Stale { .. } => "read the record again, then repeat the change",
            Self::Referenced { .. } => "change or delete the record that refers to it first",
            _ => return None,
        };
        Some(help.to_owned())
    }

    /// Whether a real server would answer this as a failed request, as opposed to trouble with Greenroom itself.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::NotFound { .. }
                | Self::Stale { .. }
                | Self::Invalid { .. }
                | Self::Referenced { .. }
                | Self::Query(_)
        )
    }

    pub(crate) fn invalid(model: &str, field: &str, complaint: impl AsRef<str>) -> Self {
        Self::Invalid { model: model.to_owned(), problems: vec![FieldProblem::new(field, complaint)] }
    }
}

impl FieldProblem {
    pub(crate) fn new(field: &str, complaint: impl AsRef<str>) -> Self {
        Self { field: field.to_owned(), message: format!("`{field}` {}", complaint.as_ref()) }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(error.to_string()),
            // A spent quota, or no room for the log's index, comes as an I/O error.
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::Unwritable(error.to_string()),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Self::Unwritable(error.to_string())
            }
            _ => Self::Database(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("it holds JSON that cannot be read ({error})"))
    }
}

pub(crate) fn simple_name(model: &str) -> &str {
    model.rsplit('.').next().unwrap_or(model)
}

fn sentences(problems: &[FieldProblem]) -> String {
    problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join("; ")
}
