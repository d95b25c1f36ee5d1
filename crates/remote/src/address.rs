//! Where a secret may be sent.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

/// A base URL that is safe to send a secret to: HTTPS, or plain HTTP to this machine. Its path ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(Url);

impl Address {
    /// Accepts what a browser's address bar shows: the web client's `#/…` is dropped, and `https://` may be left out.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let whole = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
        // No message repeats the text, which may hold a password.
        let mut url = Url::parse(&whole).map_err(|error| {
            format!("The address is not a URL ({error}). Write it like https://erp.example.com/axelor.")
        })?;
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
            return Err(
                "The address must not hold a login, a password or a `?` part. Give the secret apart.".to_owned()
            );
        }
        url.set_fragment(None);
        let path = format!("{}/", url.path().trim_end_matches('/'));
        url.set_path(&path);
        let address = Self(url);
        match address.0.scheme() {
            "https" => Ok(address),
            "http" if address.is_loopback() => Ok(address),
            "http" => Err(format!(
                "Plain HTTP would send the secret unencrypted to {}, and is for this machine only. Use https://.",
                address.0.host_str().unwrap_or_default()
            )),
            _ => Err("The address must start with https://.".to_owned()),
        }
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            None => false,
        }
    }

    pub fn url(&self) -> &Url {
        &self.0
    }

    /// The URL under this one. A segment is escaped, so it cannot lead elsewhere.
    pub fn join(&self, segments: &[&str]) -> Url {
        let mut url = self.0.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}
