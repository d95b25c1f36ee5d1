//! The local back end against a real server: the same work on both must give the same results and the same records.
