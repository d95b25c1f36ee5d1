//! The servers that the user has added. The list is theirs alone: it lies beside the store, where git ignores it.

use std::path::PathBuf;
use std::{fs, io};

use greenroom_actions::ActionError;
use greenroom_project::{Context, private};
use greenroom_remote::Address;
use greenroom_remote::secrets::Slot;
use greenroom_source::{did_you_mean, write_atomically};
use serde::{Deserialize, Serialize};

const FILE: &str = "servers.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    pub name: String,
    pub url: Address,
    /// The login that goes with a password. Without one, the secret is an API key.
    pub user: Option<String>,
    pub tenant: Option<String>,
    pub timeout_seconds: u64,
    /// The user has said that its records may be changed.
    pub disposable: bool,
    /// The keychain is opened only for a secret that was put there.
    pub in_keychain: bool,
}

impl Server {
    pub(crate) fn slot(&self) -> Slot<'_> {
        Slot { kind: "server", name: &self.name, address: &self.url }
    }

    pub(crate) fn secret_kind(&self) -> &'static str {
        if self.user.is_some() { "password" } else { "API key" }
    }
}

/// A name is also part of a file's name, and of a variable's.
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        && name.len() <= 40
}

pub(crate) fn servers(cx: &Context) -> Result<Vec<Server>, ActionError> {
    let broken = |error: &dyn std::fmt::Display| {
        let message = format!(
            "{}/{FILE} cannot be read: {error}. Correct it, or delete it and add the servers again.",
            private::FOLDER
        );
        ActionError::new("servers_unreadable", message)
    };
    match fs::read(path(cx)?) {
        Ok(bytes) => {
            let all: Vec<Server> = serde_json::from_slice(&bytes).map_err(|error| broken(&error))?;
            if all.iter().all(|server| is_name(&server.name)) { Ok(all) } else { Err(broken(&"a name is not valid")) }
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(broken(&error)),
    }
}

pub fn server_named(cx: &Context, name: &str) -> Result<Server, ActionError> {
    let mut all = servers(cx)?;
    if let Some(index) = all.iter().position(|server| server.name == name) {
        return Ok(all.swap_remove(index));
    }
    let help = did_you_mean(name, all.iter().map(|server| server.name.as_str())).map_or_else(
        || format!("add it with `greenroom server add {name} URL`"),
        |near| format!("did you mean `{near}`?"),
    );
    Err(ActionError::new("unknown_server", format!("there is no server `{name}`; {help}")))
}

/// Puts `server` in the place of the one called `name`, or removes that one. The caller holds the lock on the files.
pub(crate) fn replace(cx: &Context, name: &str, server: Option<Server>) -> Result<(), ActionError> {
    let mut all = servers(cx)?;
    all.retain(|known| known.name != name);
    all.extend(server);
    all.sort_by(|a, b| a.name.cmp(&b.name));
    private::folder(&cx.snapshot().root, "")?;
    write_atomically(&path(cx)?, serde_json::to_string_pretty(&all)? + "\n").map_err(|error| {
        ActionError::new("not_written", format!("{}/{FILE} cannot be written: {error}", private::FOLDER))
    })
}

fn path(cx: &Context) -> Result<PathBuf, ActionError> {
    private::path(&cx.snapshot().root, FILE)
}
