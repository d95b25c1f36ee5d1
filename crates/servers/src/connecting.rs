//! From a server's name to a signed-in client.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use greenroom_actions::ActionError;
use greenroom_project::Context;
use greenroom_remote::secrets::{Secret, SecretError};
use greenroom_remote::{Client, Credentials, Login, Reader, RemoteError};
use parking_lot::Mutex;

use crate::{Server, server_named};

/// The cancel flags of the active readers.
#[derive(Default)]
struct Reading(Mutex<Vec<Weak<AtomicBool>>>);

/// Signs in for reading. After `servers/cancel`, the reader's next request fails with [`RemoteError::Cancelled`].
pub fn reader(cx: &Context, name: &str) -> Result<Reader, ActionError> {
    require_person(cx, "read from a server")?;
    let server = server_named(cx, name)?;
    let login = login(&server, secret(&server)?);
    let reading = cx.state::<Reading>();
    reading.0.lock().retain(|switch| switch.strong_count() > 0);
    reading.0.lock().push(Arc::downgrade(&login.cancelled));
    Ok(Client::connect(login).map_err(remote_error)?.reader().clone())
}

/// Signs in for writing, which only a disposable server allows.
pub fn client(cx: &Context, name: &str) -> Result<Client, ActionError> {
    require_person(cx, "change a server's records")?;
    let server = server_named(cx, name)?;
    if !server.disposable {
        let message = format!(
            "`{name}` is not marked as disposable. A server has no dry run, so this would really change its records. \
             If it is a copy that may be spoiled, mark it with `greenroom server disposable {name}`."
        );
        return Err(ActionError::new("not_disposable", message));
    }
    Client::connect(login(&server, secret(&server)?)).map_err(remote_error)
}

pub(crate) fn cancel_reading(cx: &Context) {
    let switches = std::mem::take(&mut *cx.state::<Reading>().0.lock());
    switches.iter().filter_map(Weak::upgrade).for_each(|switch| switch.store(true, Ordering::Relaxed));
}

/// `what` completes "An agent may not…".
pub fn require_person(cx: &Context, what: &str) -> Result<(), ActionError> {
    if cx.caller().agent.is_some() || cx.caller().is_a_model() {
        return Err(ActionError::new("denied", format!("An agent may not {what}. Act as a user alone.")));
    }
    Ok(())
}

pub fn remote_error(error: RemoteError) -> ActionError {
    ActionError::new(error.code(), error)
}

pub(crate) fn login(server: &Server, secret: Secret) -> Login {
    let credentials = match &server.user {
        Some(user) => Credentials::Password { user: user.clone(), password: secret },
        None => Credentials::ApiKey(secret),
    };
    let timeout = Duration::from_secs(server.timeout_seconds);
    Login { tenant: server.tenant.clone(), timeout, ..Login::new(server.url.clone(), credentials) }
}

fn secret(server: &Server) -> Result<Secret, ActionError> {
    let (slot, name, kind) = (server.slot(), &server.name, server.secret_kind());
    let missing = |error: SecretError| ActionError::new("no_secret", error);
    let found = match slot.at_hand().map_err(missing)? {
        None if server.in_keychain => slot.read_keychain().map_err(missing)?,
        found => found,
    };
    found.ok_or_else(|| {
        let (secret, url) = slot.variables();
        let message = format!(
            "There is no {kind} for `{name}`. Give it in the Servers screen or with `greenroom server secret {name}`, \
             or set {secret}, with {url}={}.",
            server.url
        );
        ActionError::new("no_secret", message)
    })
}
