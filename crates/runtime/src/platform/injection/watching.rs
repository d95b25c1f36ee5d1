//! Which of the application's methods some work runs, and their text, for the upgrade review.

use std::cell::RefCell;
use std::collections::BTreeSet;

use greenroom_java::{Machine, MethodId};
use greenroom_source::Location;
use rustc_hash::FxHashMap;

use crate::Request;
use crate::platform::host::JavaHost;

scoped_tls_hkt::scoped_thread_local!(static ENTERED: RefCell<FxHashMap<MethodId, Option<String>>>);

/// A module runs only once for all requests, so it is left out.
pub(in crate::platform) fn note_entered(host: &JavaHost, machine: &Machine, id: MethodId) {
    if !ENTERED.is_set() || host.injector.is_configuring() {
        return;
    }
    let name = || {
        let (program, method) = (machine.program(), machine.program().method(id));
        let class = program.name(method.owner);
        // A local or anonymous class has a `$` in its name, and its text is part of the method that declares it.
        let is_named = host.is_own(program, method.owner) && !class.contains('$');
        (is_named && method.declaration().is_some_and(|it| !it.span.is_empty()))
            .then(|| format!("{class}:{}", method.name))
    };
    ENTERED.with(|entered| {
        entered.borrow_mut().entry(id).or_insert_with(name);
    });
}

impl Request<'_> {
    /// Each as `pkg.Class:method`. The requests that `work` makes must be on this thread, and of one application.
    pub fn methods_run_by(work: impl FnOnce()) -> BTreeSet<String> {
        let entered = RefCell::default();
        ENTERED.set(&entered, work);
        entered.into_inner().into_values().flatten().collect()
    }

    /// The text of `pkg.Class:method` with all its overloads, and the place of the first.
    pub fn method_source(&self, name: &str) -> Option<(String, Location)> {
        let (program, (class, name)) = (self.program(), name.split_once(':')?);
        let methods = program.own_methods_named(program.find(class)?, name).iter().map(|id| program.method(*id));
        let written: Vec<_> = methods.filter_map(|method| method.path().zip(method.declaration())).collect();
        let (path, first) = written.first()?;
        let bytes = greenroom_source::read_bytes(self.application().root(), path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let texts = written.iter().filter_map(|(_, it)| text.get(it.span.start as usize..it.span.end as usize));
        Some((texts.collect(), self.line_in(path, first.at.line)))
    }
}
