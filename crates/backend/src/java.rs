//! What a result reports about the Java that ran.

use std::fmt;

use greenroom_source::Location;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::StandInKey;

/// A method that an action ran.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invoked {
    /// The position of its caller among the action's calls.
    pub parent: Option<usize>,
    pub label: String,
    pub location: Location,
}

/// The line that gave a stored record's field its value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetByJava {
    pub model: String,
    pub id: i64,
    pub field: String,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct StackFrame {
    /// With the full name of its class.
    pub method: String,
    pub location: Option<Location>,
    /// The stand-in that would take this method's place.
    pub stand_in: Option<StandInKey>,
}

/// An exception that the application caught, and then showed or logged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "CaughtException")]
pub struct Caught {
    pub message: String,
    /// The simple name of its class.
    pub exception: String,
    /// Innermost first.
    pub stack: Vec<StackFrame>,
}

impl fmt::Display for Caught {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.stack.iter().find_map(|frame| frame.location.as_ref());
        let place = place.map(|it| format!(" at {}:{}", it.file.rsplit('/').next().unwrap_or_default(), it.line));
        write!(
            f,
            "The application refused: “{}” ({}{}).",
            self.message.trim(),
            self.exception,
            place.unwrap_or_default()
        )
    }
}
