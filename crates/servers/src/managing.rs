//! Adding and removing servers. Only `servers/check` contacts one.

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::editing::exclusively;
use greenroom_project::{Action, Context};
use greenroom_remote::Address;
use greenroom_remote::secrets::Secret;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::connecting::cancel_reading;
use crate::known::{is_name, replace, servers};
use crate::{Server, reader, remote_error, require_person, server_named};

pub const LIST_SERVERS: ActionId<NoParams, ServerList> = ActionId::new("servers/list");
pub const ADD_SERVER: ActionId<NewServer, ServerView> = ActionId::new("servers/add");
pub const REMOVE_SERVER: ActionId<ServerParams, ServerList> = ActionId::new("servers/remove");
pub const SET_SECRET: ActionId<SecretParams, KeptSecret> = ActionId::new("servers/set_secret");
pub const MARK_DISPOSABLE: ActionId<DisposableParams, ServerView> = ActionId::new("servers/mark_disposable");
pub const CHECK_SERVER: ActionId<ServerParams, ServerCheck> = ActionId::new("servers/check");

const DEFAULT_TIMEOUT: u64 = 60;

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read(LIST_SERVERS, "List the servers", |cx, _| list(cx)),
        // The log keeps parameters, and a mistyped address may hold a password too.
        Action::durable(ADD_SERVER, "Add a server", add).around(exclusively).unlogged(),
        Action::durable(SET_SECRET, "Give a server's secret", set_secret).around(exclusively).unlogged(),
        Action::durable(REMOVE_SERVER, "Remove a server", remove).around(exclusively),
        Action::durable(MARK_DISPOSABLE, "Say whether a server is disposable", mark).around(exclusively),
        Action::durable(CHECK_SERVER, "Sign in to a server", check),
        Action::read("servers/cancel", "Stop reading from servers", cancel),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ServerParams {
    pub server: String,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct NewServer {
    pub name: String,
    pub url: String,
    /// The login that goes with a password. Without one, the secret is an API key.
    pub user: Option<String>,
    pub tenant: Option<String>,
    #[schemars(range(min = 1, max = 3600))]
    pub timeout_seconds: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SecretParams {
    pub server: String,
    /// Or the API key.
    pub password: String,
    /// Otherwise it is forgotten when this process ends.
    pub keychain: bool,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct DisposableParams {
    pub server: String,
    /// The server's name, as the user typed it. Null takes the mark away.
    pub typed_name: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ServerList {
    pub servers: Vec<ServerView>,
}

#[derive(Serialize, TS)]
pub struct ServerView {
    pub name: String,
    pub url: String,
    pub user: Option<String>,
    pub tenant: Option<String>,
    pub disposable: bool,
    pub secret: SecretPlace,
    /// The environment's variables for the secret, and for the address that it belongs to.
    pub variables: (String, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SecretPlace {
    Keychain,
    Environment,
    Memory,
    Missing,
}

#[derive(Serialize, TS)]
pub struct KeptSecret {
    pub server: ServerView,
    /// Why it is only in memory, though the keychain was asked for.
    pub keychain_problem: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ServerCheck {
    /// Null for an API key whose owner may not read their own record.
    pub login: Option<String>,
    pub application: Option<String>,
    pub platform: Option<String>,
}

fn view(server: Server) -> ServerView {
    let slot = server.slot();
    let secret = match slot.at_hand() {
        Ok(Some(_)) if !slot.is_held() => SecretPlace::Environment,
        Ok(_) if server.in_keychain => SecretPlace::Keychain,
        Ok(Some(_)) => SecretPlace::Memory,
        Ok(None) | Err(_) => SecretPlace::Missing,
    };
    let variables = slot.variables();
    let Server { name, url, user, tenant, disposable, .. } = server;
    ServerView { name, url: url.to_string(), user, tenant, disposable, secret, variables }
}

fn list(cx: &Context) -> Result<ServerList, ActionError> {
    Ok(ServerList { servers: servers(cx)?.into_iter().map(view).collect() })
}

fn add(cx: &Context, new: NewServer) -> Result<ServerView, ActionError> {
    require_person(cx, "add a server")?;
    let name = new.name.trim();
    if !is_name(name) {
        let message = "A server's name has up to 40 letters, digits, `-` and `_`, such as `staging`.";
        return Err(ActionError::new("invalid_name", message));
    }
    let given = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    let server = Server {
        name: name.to_owned(),
        url: Address::parse(&new.url).map_err(|problem| ActionError::new("invalid_address", problem))?,
        user: given(new.user),
        tenant: given(new.tenant),
        timeout_seconds: new.timeout_seconds.map_or(DEFAULT_TIMEOUT, u64::from),
        disposable: false,
        in_keychain: false,
    };
    // Two names that differ only in case or punctuation would share their variables.
    if let Some(other) = servers(cx)?.iter().find(|other| other.slot().variables() == server.slot().variables()) {
        let message = format!("There is already a server `{}`. Remove it first, or choose another name.", other.name);
        return Err(ActionError::new("exists", message));
    }
    replace(cx, name, Some(server.clone()))?;
    Ok(view(server))
}

fn set_secret(cx: &Context, params: SecretParams) -> Result<KeptSecret, ActionError> {
    require_person(cx, "give a server's secret")?;
    let mut server = server_named(cx, &params.server)?;
    if params.password.is_empty() {
        return Err(ActionError::new("no_secret", format!("The {} is empty.", server.secret_kind())));
    }
    let (slot, secret) = (server.slot(), Secret::new(params.password));
    let problem = if params.keychain { slot.write_keychain(&secret).err() } else { None };
    if server.in_keychain && !params.keychain {
        slot.delete_from_keychain()?;
    }
    slot.hold(secret);
    // After a failed write, an older secret may still be there, and removing the server must delete it.
    server.in_keychain = params.keychain && (problem.is_none() || server.in_keychain);
    replace(cx, &params.server, Some(server.clone()))?;
    Ok(KeptSecret { server: view(server), keychain_problem: problem.map(|problem| problem.to_string()) })
}

fn remove(cx: &Context, params: ServerParams) -> Result<ServerList, ActionError> {
    require_person(cx, "remove a server")?;
    let server = server_named(cx, &params.server)?;
    server.slot().release();
    crate::production::forget(cx, &server.name)?;
    replace(cx, &server.name, None)?;
    if server.in_keychain {
        server.slot().delete_from_keychain().map_err(|error| {
            let message = format!("`{}` was removed, but its secret is still in the keychain. {error}", server.name);
            ActionError::new("keychain", message)
        })?;
    }
    list(cx)
}

fn mark(cx: &Context, params: DisposableParams) -> Result<ServerView, ActionError> {
    require_person(cx, "say whether a server is disposable")?;
    let mut server = server_named(cx, &params.server)?;
    if params.typed_name.as_ref().is_some_and(|typed| typed.trim() != server.name) {
        let message = format!("That is not the server's name, so `{}` was not marked as disposable.", server.name);
        return Err(ActionError::new("not_confirmed", message));
    }
    server.disposable = params.typed_name.is_some();
    replace(cx, &params.server, Some(server.clone()))?;
    Ok(view(server))
}

fn check(cx: &Context, params: ServerParams) -> Result<ServerCheck, ActionError> {
    let identity = reader(cx, &params.server)?.identity().map_err(remote_error)?;
    Ok(ServerCheck { login: identity.login, application: identity.application, platform: identity.platform })
}

fn cancel(cx: &Context, _: NoParams) -> Result<(), ActionError> {
    cancel_reading(cx);
    Ok(())
}
