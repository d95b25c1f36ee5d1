//! Black-box tests of the two binaries, and the real server that other crates' tests share with them.

pub mod model_server;
mod real_server;
pub mod scripted_server;

pub use real_server::RealServer;
