//! Reading a server's rights, customisations and records. All of it goes through a [`Reader`](crate::Reader), and
//! nothing here writes a store.

mod configuration;
mod customisations;
mod gathering;
mod scope;
mod shape;

pub use configuration::configuration_tables;
pub use customisations::{Change, Customisations, Difference, DifferenceKind, customisations};
pub use gathering::{Gathered, Gathering, MAX_ROOTS};

use crate::RemoteError;

/// Called with what is being read, how many records have come, and how many are known of so far.
pub type Progress<'a> = &'a dyn Fn(&str, u64, Option<u64>);

#[derive(Debug, thiserror::Error)]
pub enum PullError {
    #[error("{0}")]
    Remote(#[from] RemoteError),
    #[error("{0}")]
    NotFound(String),
    /// The account may not read all that the pull needs.
    #[error("{0}")]
    Unreadable(String),
    #[error("{0}")]
    TooLarge(String),
}

impl PullError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Remote(error) => error.code(),
            Self::NotFound(_) => "not_found",
            Self::Unreadable(_) => "denied",
            Self::TooLarge(_) => "pull_too_large",
        }
    }
}

/// The first few, and how many others.
fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 8;
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let others = names.len().checked_sub(SHOWN).filter(|others| *others > 0);
    let others = others.map(|others| format!(" and {others} more")).unwrap_or_default();
    format!("{}{others}", names[..names.len().min(SHOWN)].join(", "))
}
