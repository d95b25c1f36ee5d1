//! Reads, checks and runs workflows.
