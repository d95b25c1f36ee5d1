//! The local back end against a real server: the same work on both must give the same results and the same records.

mod comparing;
mod http_backend;
mod procedures;
mod rights;
mod sequences;
mod stage;
mod times;
