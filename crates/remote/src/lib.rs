//! Talking to a real Axelor server: the REST client, the secrets that it signs in with, the HTTP back end, and pulling.

mod address;
pub mod backend;
mod client;
mod connection;
mod error;
pub mod http;
pub mod pull;
mod reader;
mod search;
pub mod secrets;

pub use address::Address;
pub use client::Client;
pub use connection::{Credentials, Login};
pub use error::{Refusal, RemoteError};
pub use reader::{Identity, Reader};
pub use search::{Page, Search};

/// A record, or any other object, as the server writes it.
pub type Object = serde_json::Map<String, serde_json::Value>;
