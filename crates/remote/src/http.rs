//! HTTP clients that may carry a secret.

use std::error::Error;
use std::time::Duration;

use reqwest::redirect::Policy;

use crate::Address;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Verifies TLS against the system's certificates, follows no redirect and repeats no request.
/// It passes by the system's proxy for this machine's own addresses, where the traffic may be unencrypted.
pub fn builder(address: &Address) -> reqwest::ClientBuilder {
    // This fails only when a provider is already installed.
    #[expect(deprecated, reason = "the other provider, aws-lc, needs a C build on each of three systems")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let builder = reqwest::Client::builder()
        .user_agent(concat!("greenroom/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(Policy::none())
        .retry(reqwest::retry::never());
    let builder = if address.is_loopback() { builder.no_proxy() } else { builder };
    // Plain HTTP needs no certificates, and loading them fails on a system that has none.
    if address.url().scheme() == "http" { builder.tls_certs_only([]) } else { builder }
}

/// The innermost cause, which is the one that says what happened: "connection refused", "invalid peer certificate".
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    let mut cause = error;
    while let Some(inner) = cause.source() {
        cause = inner;
    }
    cause.to_string()
}
