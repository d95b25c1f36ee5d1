//! The registry of semantic actions, with batches and events.
