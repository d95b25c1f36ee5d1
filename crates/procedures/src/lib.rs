//! Reads, checks and runs procedures.
