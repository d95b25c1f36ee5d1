//! From a server's failure to the reason for which a session stops.

use greenroom_backend::{Failure, Fault, Section, StandInKey};

use crate::outcome::{FormStatus, Need, Stop};

impl Stop {
    pub(crate) fn of(Fault { failure, action, location }: Fault, in_load_hooks: bool) -> Self {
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
            (Failure::Unsupported { offer: Some(key), message }, _) if !message.contains(&key.key) => {
                format!("{message}. A stand-in for `{}` can take its place.", key.key)
            }
            (Failure::Thrown(message), Some(action)) => format!("`{action}` failed: {message}"),
            _ => failure.to_string(),
        };
        let Some(stand_in) = stand_in else { return Stop::new(FormStatus::Error, message) };
        let skip = if stand_in.section == Section::Java { Some(stand_in.key.clone()) } else { action };
        let needs = Some(Box::new(Need { stand_in, skip, in_load_hooks, location }));
        Stop { status: FormStatus::NeedsStandIn, message, needs }
    }

    pub(crate) fn new(status: FormStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), needs: None }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(FormStatus::Refused, message)
    }
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::of(*fault, false)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Box::<Fault>::from(failure).into()
    }
}
