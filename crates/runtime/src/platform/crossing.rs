//! Between the request and running code: how natives find the request, and how errors cross in both directions.

use greenroom_java::Machine;
use greenroom_values::budget::{self, Allowance};
use greenroom_values::{Error, Frame};

use super::bundled;
use crate::{Failure, Request, Result, Section, StandInKey};

scoped_tls_hkt::scoped_thread_local!(static CURRENT: for<'a> &'a Request<'a>);

/// The request whose code is running on this thread.
pub(crate) fn with_request<T>(work: impl FnOnce(&Request) -> Result<T, Error>) -> Result<T, Error> {
    if CURRENT.is_set() { CURRENT.with(|request| work(request)) } else { Err(Error::lacking("the platform here")) }
}

/// [`with_request`], for work that ends in a [`Failure`].
pub(crate) fn on_request<T>(work: impl FnOnce(&Request) -> Result<T>) -> Result<T, Error> {
    with_request(|request| request.raised(work(request)))
}

impl Request<'_> {
    /// Runs Java, within the request's budget.
    pub(crate) fn java<T>(&self, work: impl FnOnce(&Machine) -> Result<T, Error>) -> Result<T> {
        self.scripted(|| {
            let _account = budget::open(Allowance::JAVA);
            work(self.machine())
        })
    }

    pub(crate) fn as_current<T>(&self, work: impl FnOnce() -> T) -> T {
        CURRENT.set(self, work)
    }

    /// Code can catch what the server would throw. Any other failure unwinds it, and is kept whole meanwhile.
    pub(crate) fn raised<T>(&self, result: Result<T>) -> Result<T, Error> {
        result.map_err(|failure| {
            let text = failure.to_string();
            let original = self.java.unwinding.take().filter(|(known, _)| *known == text).map(|(_, error)| error);
            let original = original.map(|mut error| {
                error.range = None;
                error
            });
            match failure.into_exception() {
                Failure::Thrown(message) => original.unwrap_or_else(|| Error::throws("RuntimeException", message)),
                failure => {
                    self.stopping.replace(Some(failure));
                    let stack = original.map(|error| error.stack.clone()).unwrap_or_default();
                    Error::unsupported(text).with_stack(|| stack)
                }
            }
        })
    }

    /// The failure that an error started as, or else the one that it amounts to.
    pub(crate) fn failure_of(&self, error: Error) -> Failure {
        let failure = match self.stopping.take() {
            _ if error.would_throw() => Failure::Thrown(error.message.clone()),
            Some(Failure::Unsupported { offer: None, .. }) | None => self.stop_at(&error),
            Some(failure) => failure,
        };
        self.java.unwinding.replace(Some((failure.to_string(), error)));
        failure
    }

    /// Offers to replace the innermost method of the application.
    fn stop_at(&self, error: &Error) -> Failure {
        let Some(frame) = error.stack.iter().find(|frame| !bundled::has(&frame.class)) else {
            return Failure::unsupported(error.message.clone());
        };
        let offer = error.stack.iter().find_map(stand_in_for);
        let place = frame.file.as_ref().map(|file| format!(" (at {file}:{})", frame.line)).unwrap_or_default();
        let add_on = self.application().missing_add_on_in(&error.message);
        let cause = add_on.map(|add_on| format!("; {add_on}")).unwrap_or_default();
        Failure::Unsupported { message: format!("{}{place}{cause}", error.message.trim_end_matches('.')), offer }
    }
}

/// A lambda is replaced with the method that holds it. Constructors, initialisers and local classes have no key.
pub(super) fn stand_in_for(frame: &Frame) -> Option<StandInKey> {
    let method = frame.method.strip_prefix("lambda$").and_then(|rest| rest.split('$').next()).unwrap_or(&frame.method);
    let is_named = !method.starts_with('<') && !["new", "static"].contains(&method) && !frame.class.contains('$');
    (is_named && !bundled::has(&frame.class))
        .then(|| StandInKey { section: Section::Java, key: format!("{}:{method}", frame.class) })
}
