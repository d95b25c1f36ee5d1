//! The log of executed actions.
