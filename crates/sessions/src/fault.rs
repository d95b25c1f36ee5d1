//! A failure on its way up through the actions, which say where it happened.

use greenroom_runtime::{Failure, Section, StandInKey};
use greenroom_source::{Location, Span};

use crate::outcome::{FormStatus, Need, Stop};

pub(crate) type Result<T, E = Box<Fault>> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct Fault {
    pub failure: Failure,
    /// The innermost action that was running, with its row of the trace.
    pub action: Option<(String, usize)>,
    location: Option<Location>,
}

impl From<Failure> for Box<Fault> {
    fn from(failure: Failure) -> Self {
        Box::new(Fault { failure, action: None, location: None })
    }
}

pub(crate) trait Locate<T> {
    /// Gives a failure its place, unless it has a more exact one.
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

impl Fault {
    pub fn into_stop(self, in_load_hooks: bool) -> Stop {
        let Self { failure, action, location } = self;
        let action = action.map(|(name, _)| name);
        let stand_in = match &failure {
            Failure::NeedsStandIn { key, .. } => Some(key.clone()),
            Failure::Unsupported { offer, .. } => offer.clone().or_else(|| action.as_deref().map(StandInKey::action)),
            _ => None,
        };
        let message = match (&failure, &action) {
            (Failure::Unsupported { offer: None, message }, Some(action)) => format!(
                "`{action}` cannot be simulated: {}. Write a stand-in for it under `actions` in stand-ins.yaml.",
                message.trim_end_matches('.')
            ),
            (Failure::Thrown(message), Some(action)) => format!("`{action}` failed: {message}"),
            _ => failure.to_string(),
        };
        let Some(stand_in) = stand_in else { return Stop::new(FormStatus::Error, message) };
        let skip = if stand_in.section == Section::Java { Some(stand_in.key.clone()) } else { action };
        let needs = Some(Box::new(Need { stand_in, skip, in_load_hooks, location }));
        Stop { status: FormStatus::NeedsStandIn, message, needs }
    }
}

impl Stop {
    pub(crate) fn new(status: FormStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), needs: None }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(FormStatus::Refused, message)
    }
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        fault.into_stop(false)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Box::<Fault>::from(failure).into()
    }
}
