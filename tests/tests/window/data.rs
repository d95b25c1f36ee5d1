//! The Data screen.
