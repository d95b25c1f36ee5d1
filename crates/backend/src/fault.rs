//! A failure on its way up through the actions, which say where it happened.

use greenroom_source::{Location, Span};

use crate::Failure;

type Result<T, E = Box<Fault>> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Fault {
    pub failure: Failure,
    /// The innermost action that was running, with its row of the trace.
    pub action: Option<(String, usize)>,
    pub location: Option<Location>,
}

impl From<Failure> for Box<Fault> {
    fn from(failure: Failure) -> Self {
        Box::new(Fault { failure, action: None, location: None })
    }
}

pub trait Locate<T> {
    /// Sets a failure's location, unless it has a more exact one.
    fn at(self, span: &Span) -> Result<T>;
}

impl<T, E: Into<Box<Fault>>> Locate<T> for Result<T, E> {
    fn at(self, span: &Span) -> Result<T> {
        self.map_err(|error| {
            let mut fault = error.into();
            fault.location.get_or_insert_with(|| span.location());
            fault
        })
    }
}
