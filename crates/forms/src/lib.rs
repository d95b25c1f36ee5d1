//! Headless form sessions: steps, chains and pauses.
