//! One signed-in user's requests to one server, and what each kind of answer means.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reqwest::blocking::{ClientBuilder, Response};
use reqwest::header::{ACCEPT, HeaderMap, HeaderValue, LOCATION};
use reqwest::{Method, StatusCode};
use serde_json::{Value as Json, json};

use crate::secrets::Secret;
use crate::{Address, Refusal, RemoteError, http};

const REPLY_LIMIT: u64 = 256 << 20;
const LOGIN_REQUIRED: i64 = -7;

#[derive(Clone, Debug)]
pub enum Credentials {
    ApiKey(Secret),
    Password { user: String, password: Secret },
}

/// All that it takes to reach a server.
#[derive(Clone, Debug)]
pub struct Login {
    pub address: Address,
    pub credentials: Credentials,
    pub tenant: Option<String>,
    /// For each request.
    pub timeout: Duration,
    /// Once this is set, no further request is sent.
    pub cancelled: Arc<AtomicBool>,
}

impl Login {
    pub fn new(address: Address, credentials: Credentials) -> Self {
        Self { address, credentials, tenant: None, timeout: Duration::from_secs(60), cancelled: Arc::default() }
    }

    fn secret(&self) -> &Secret {
        match &self.credentials {
            Credentials::ApiKey(secret) | Credentials::Password { password: secret, .. } => secret,
        }
    }
}

pub(crate) struct Request<'a> {
    pub path: &'a [&'a str],
    pub query: &'a [(&'a str, &'a str)],
    /// Without one, the request is a GET.
    pub body: Option<&'a Json>,
    pub may_write: bool,
}

pub(crate) struct Connection {
    pub login: Login,
    http: reqwest::blocking::Client,
}

impl Connection {
    pub fn open(login: Login) -> Result<Self, RemoteError> {
        let header = |text: &str, what: &str| {
            HeaderValue::from_str(text.trim())
                .map_err(|_| RemoteError::NotSent(format!("The {what} has a character that cannot be sent.")))
        };
        let mut headers = HeaderMap::new();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        // Without this the server answers as to a browser, with redirects.
        headers.insert("x-requested-with", HeaderValue::from_static("XMLHttpRequest"));
        if let Some(tenant) = &login.tenant {
            headers.insert("x-tenant-id", header(tenant, "tenant")?);
        }
        if let Credentials::ApiKey(key) = &login.credentials {
            let mut key = header(key.expose(), "API key")?;
            key.set_sensitive(true);
            headers.insert("api-key", key);
        }
        let http = ClientBuilder::from(http::builder(&login.address))
            .default_headers(headers)
            .cookie_store(true)
            .timeout(login.timeout)
            // A write on a connection that the server is just closing would have an unknown outcome.
            .pool_idle_timeout(Duration::from_secs(2))
            .build()
            .map_err(|error| RemoteError::NotSent(format!("HTTPS cannot be set up: {}.", http::root_cause(&error))))?;
        let connection = Self { login, http };
        connection.sign_in()?;
        Ok(connection)
    }

    fn sign_in(&self) -> Result<(), RemoteError> {
        let Credentials::Password { user, password } = &self.login.credentials else { return Ok(()) };
        let address = &self.login.address;
        let body = json!({ "username": user, "password": password.expose() });
        let reply = self.exchange(&Request { path: &["callback"], query: &[], body: Some(&body), may_write: false })?;
        let Some(reply) = reply else {
            return Err(RemoteError::SignIn(format!(
                "{address} did not accept the login `{user}` with that password."
            )));
        };
        let problem = match reply["route"]["path"].as_str() {
            None => return Ok(()),
            Some("/mfa") => "a second factor. Use an API key instead",
            Some("/change-password") => "a new password. Change it in the browser first",
            Some(_) => "a further step to sign in. Use an API key instead",
        };
        Err(RemoteError::SignIn(format!("{address} asks `{user}` for {problem}.")))
    }

    /// The whole reply, whose `status`, if it has one, is 0.
    pub fn send(&self, request: &Request) -> Result<Json, RemoteError> {
        let address = &self.login.address;
        let reply = match (self.exchange(request)?, &self.login.credentials) {
            (Some(reply), _) => reply,
            (None, Credentials::ApiKey(_)) => {
                return Err(RemoteError::SignIn(format!("{address} did not accept the API key. It may have expired.")));
            }
            // The request was turned away before it ran, so sending it again repeats nothing.
            (None, Credentials::Password { user, .. }) => {
                self.sign_in()?;
                self.exchange(request)?.ok_or_else(|| {
                    RemoteError::SignIn(format!(
                        "The session of `{user}` on {address} lapsed, and so did a new one. \
                         A proxy may be dropping its cookie: use an API key instead."
                    ))
                })?
            }
        };
        match reply["status"].as_i64() {
            Some(0) | None => Ok(reply),
            Some(LOGIN_REQUIRED) => Err(RemoteError::SignIn(format!("The session on {address} lapsed. Try again."))),
            Some(status) => {
                let refusal = Refusal::of(status, &reply, |text| self.login.secret().redact(text));
                Err(RemoteError::Refused(Box::new(refusal)))
            }
        }
    }

    /// The `data` of a reply that must have a `status`. It is null where the server sent none.
    pub fn data(&self, request: &Request) -> Result<Json, RemoteError> {
        let mut reply = self.send(request)?;
        if !reply["status"].is_i64() {
            return Err(self.unexpected(request, "it has no `status`"));
        }
        Ok(reply.get_mut("data").map(Json::take).unwrap_or_default())
    }

    pub fn unexpected(&self, request: &Request, problem: &str) -> RemoteError {
        let (address, path) = (&self.login.address, request.path.join("/"));
        unanswered(request, format!("The reply of {address} to `{path}` is not what Axelor sends: {problem}."))
    }

    /// None when the server wants a login.
    fn exchange(&self, request: &Request) -> Result<Option<Json>, RemoteError> {
        if self.login.cancelled.load(Ordering::Relaxed) {
            return Err(RemoteError::Cancelled);
        }
        let method = if request.body.is_some() { Method::POST } else { Method::GET };
        let mut builder = self.http.request(method, self.login.address.join(request.path)).query(request.query);
        if let Some(body) = request.body {
            builder = builder.json(body);
        }
        // Set on the request, the limit covers the whole body, however slowly it comes.
        let response = builder.timeout(self.login.timeout).send().map_err(|error| self.failed(request, &error))?;
        if response.status() == StatusCode::UNAUTHORIZED {
            return Ok(None);
        }
        self.read(request, response).map(Some).map_err(|cause| unanswered(request, cause))
    }

    fn failed(&self, request: &Request, error: &reqwest::Error) -> RemoteError {
        let (address, cause) = (&self.login.address, http::root_cause(error));
        if error.is_connect() || error.is_builder() {
            let help = if cause.contains("certificate") {
                "Its certificate must be valid, and issued by an authority that this system trusts"
            } else if address.is_loopback() && address.url().scheme() == "https" {
                "Check that the server is running. If it has no certificate, add it again with http://"
            } else {
                "Check the address, and that the server is running"
            };
            return RemoteError::NotSent(format!("Cannot connect to {address}: {cause}. {help}."));
        }
        if error.is_timeout() {
            let seconds = self.login.timeout.as_secs_f32();
            return unanswered(request, format!("{address} did not answer within {seconds} s."));
        }
        unanswered(request, format!("The connection to {address} broke: {cause}."))
    }

    fn read(&self, request: &Request, response: Response) -> Result<Json, String> {
        let (address, status) = (&self.login.address, response.status());
        if status.is_redirection() {
            let target =
                response.headers().get(LOCATION).and_then(|value| response.url().join(value.to_str().ok()?).ok());
            let target = target.map_or_else(
                || "another address".to_owned(),
                |url| self.login.secret().redact(&format!("{}{}", url.origin().ascii_serialization(), url.path())),
            );
            return Err(format!(
                "{address} redirects to {target}. No redirect is followed, so that the secret goes nowhere else. \
                 If the application has moved, add the server again with its new address."
            ));
        }
        let mut body = Vec::new();
        if let Err(error) = response.take(REPLY_LIMIT + 1).read_to_end(&mut body) {
            return Err(format!("The reply of {address} was cut short: {}.", http::root_cause(&error)));
        }
        if body.len() as u64 > REPLY_LIMIT {
            return Err(format!("The reply of {address} is larger than {} MB.", REPLY_LIMIT >> 20));
        }
        let path = request.path.join("/");
        match serde_json::from_slice::<Json>(&body) {
            Ok(reply) if status.is_success() || reply["status"].as_i64().is_some_and(i64::is_negative) => Ok(reply),
            _ if body.trim_ascii_start().starts_with(b"<") => Err(format!(
                "{address} answered `{path}` with a web page (HTTP {status}) instead of data. \
                 A proxy or a sign-in page may be in the way, or the address may not be the application's base URL."
            )),
            _ => Err(format!("{address} answered `{path}` with HTTP {status}, and no data that Axelor would send.")),
        }
    }
}

fn unanswered(request: &Request, cause: String) -> RemoteError {
    if request.may_write {
        RemoteError::OutcomeUnknown { request: request.path.join("/"), cause }
    } else {
        RemoteError::BadReply(cause)
    }
}
