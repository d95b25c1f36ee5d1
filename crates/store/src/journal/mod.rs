//! Undo and redo. A step holds every record that it changed, as it was before and after.

mod documents;
mod history;
mod net;
mod recording;
mod reversal;
mod rewinding;

pub use history::{ChangedRecord, HistoryStep};
pub use net::NetChange;
pub use recording::{Document, Step};
pub(crate) use recording::{Mark, Recording};
pub use reversal::Direction;
