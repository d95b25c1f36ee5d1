//! The Inbox screen.
