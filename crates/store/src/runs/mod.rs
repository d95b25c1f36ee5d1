//! Runs and the cards that they wait on.
