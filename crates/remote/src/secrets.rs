//! Passwords and API keys. They are kept in the system's keychain, the environment or memory, and never in a file.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::{env, fmt};

use parking_lot::Mutex;

use crate::Address;

const SERVICE: &str = "greenroom";

/// What was typed in this process, by [`Slot::account`].
static HELD: LazyLock<Mutex<HashMap<String, Secret>>> = LazyLock::new(Mutex::default);

/// It cannot be serialised or printed by accident.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// For text from the other side, which may repeat what it was sent.
    pub fn redact(&self, text: &str) -> String {
        // A short password, such as `admin`, is also an ordinary word, and blanking that would give it away.
        if self.0.len() < 8 { text.to_owned() } else { text.replace(&self.0, "[secret]") }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SecretError {
    #[error(
        "{secret} is set, but {url} does not hold {address}, so the secret was not sent there. \
         Set {url} to the address that the secret is for."
    )]
    OtherAddress { secret: String, url: String, address: String },
    #[error("The system's keychain cannot be used: {0}.")]
    Keychain(String),
}

/// The place of one secret. The address is part of it: a name that is pointed elsewhere finds nothing.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// Such as `server` or `provider`.
    pub kind: &'a str,
    pub name: &'a str,
    pub address: &'a Address,
}

impl Slot<'_> {
    /// The variables of the secret and of its address: `GREENROOM_SERVER_STAGING_SECRET` and `…_URL`.
    pub fn variables(&self) -> (String, String) {
        let stem = format!("GREENROOM_{}_{}", self.kind, self.name).to_ascii_uppercase();
        let stem = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        (format!("{stem}_SECRET"), format!("{stem}_URL"))
    }

    /// Looks in memory, then the environment. It never makes the keychain ask to be unlocked.
    pub fn at_hand(&self) -> Result<Option<Secret>, SecretError> {
        if let Some(secret) = HELD.lock().get(&self.account()) {
            return Ok(Some(secret.clone()));
        }
        let (secret, url) = self.variables();
        let Some(text) = env::var(&secret).ok().filter(|text| !text.is_empty()) else { return Ok(None) };
        if env::var(&url).is_ok_and(|given| Address::parse(&given).is_ok_and(|given| given == *self.address)) {
            return Ok(Some(Secret(text)));
        }
        Err(SecretError::OtherAddress { secret, url, address: self.address.to_string() })
    }

    /// Keeps the secret until this process ends.
    pub fn hold(&self, secret: Secret) {
        HELD.lock().insert(self.account(), secret);
    }

    pub fn is_held(&self) -> bool {
        HELD.lock().contains_key(&self.account())
    }

    pub fn release(&self) {
        HELD.lock().remove(&self.account());
    }

    pub fn read_keychain(&self) -> Result<Option<Secret>, SecretError> {
        match self.entry()?.get_password() {
            Ok(text) => Ok(Some(Secret(text))),
            Err(keyring::Error::NoEntry) => Ok(None),
            Err(error) => Err(unusable(&error)),
        }
    }

    pub fn write_keychain(&self, secret: &Secret) -> Result<(), SecretError> {
        self.entry()?.set_password(secret.expose()).map_err(|error| unusable(&error))
    }

    pub fn delete_from_keychain(&self) -> Result<(), SecretError> {
        match self.entry()?.delete_credential() {
            Ok(()) | Err(keyring::Error::NoEntry) => Ok(()),
            Err(error) => Err(unusable(&error)),
        }
    }

    fn entry(&self) -> Result<keyring::Entry, SecretError> {
        if env::var("GREENROOM_KEYCHAIN").is_ok_and(|setting| setting == "off") {
            return Err(SecretError::Keychain("GREENROOM_KEYCHAIN is `off`".to_owned()));
        }
        keyring::Entry::store_status().as_ref().map_err(unusable)?;
        keyring::Entry::new(SERVICE, &self.account()).map_err(|error| unusable(&error))
    }

    fn account(&self) -> String {
        format!("{} {} at {}", self.kind, self.name, self.address)
    }
}

fn unusable(error: &keyring::Error) -> SecretError {
    SecretError::Keychain(error.to_string().trim_end_matches('.').to_owned())
}
