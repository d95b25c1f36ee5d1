//! The Rehearse screen.
