//! The Activity screen.
