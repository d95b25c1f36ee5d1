//! A workspace's servers, as actions: adding one, pulling from it, verifying against it, and reading its chats.

mod connecting;
mod known;
pub mod managing;
pub mod production;
pub mod pull;
pub mod verify;

pub use connecting::{client, reader, remote_error, require_person};
pub use known::{Server, server_named};

use greenroom_project::Action;

pub fn declare() -> Vec<Action> {
    [managing::declare, pull::declare, verify::declare, production::declare]
        .iter()
        .flat_map(|declare| declare())
        .collect()
}
