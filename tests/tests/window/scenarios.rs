//! The Tests screen.
