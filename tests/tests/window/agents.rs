//! The Agents screen.
