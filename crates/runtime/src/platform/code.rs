//! An application's Java, and all that is worked out from it once for every request.

use std::sync::Arc;

use greenroom_application::Application;
use greenroom_java::{Classes, Definition, Program, SuppliedAnnotation};
use greenroom_values::Natives;

use super::checkout::Checkout;
use super::injection::Wiring;
use super::interception::Matches;
use super::policy::Policy;
use super::resources::Resources;
use super::{CLASSES, bundled};
use crate::persistence;

pub(super) struct Code {
    application: Application,
    pub program: Arc<Program>,
    pub checkout: Checkout,
    pub resources: Resources,
    pub wiring: Wiring,
    pub matches: Matches,
    pub policy: Policy,
}

impl Code {
    /// After a reload, the files that did not change are not parsed again.
    pub fn of(application: &Application) -> Arc<Self> {
        application.derived(|application, earlier: Option<Arc<Self>>| {
            let checkout = Checkout::of(&application, earlier.as_ref().map(|earlier| &earlier.checkout));
            let folders = application.modules().iter().filter_map(|module| module.java.clone()).collect();
            let supplied =
                || -> Option<Arc<dyn Classes>> { Some(Arc::new(Supplied(persistence::classes(&application)))) };
            let resources = Resources::of(&application);
            let is_same = |it: &Self| {
                it.application.is_same(&application)
                    && it.checkout.is_same(&checkout)
                    && it.resources.is_same(&resources)
            };
            let program = match earlier {
                Some(same) if is_same(&same) => return same,
                Some(earlier) => earlier.program.reloaded(folders, supplied()),
                None => Program::new(folders, &[CLASSES, persistence::CLASSES].concat(), supplied()),
            };
            program.set_sources(checkout.paths());
            let (wiring, matches, policy) = Default::default();
            Arc::new(Self { application, program: Arc::new(program), checkout, resources, wiring, matches, policy })
        })
    }
}

/// The classes generated from the models, and the platform's own that are written in Java.
struct Supplied(Option<Arc<dyn Classes>>);

impl Classes for Supplied {
    fn has(&self, name: &str) -> bool {
        bundled::source(name).is_some() || self.0.as_ref().is_some_and(|generated| generated.has(name))
    }

    fn define(&self, name: &str, natives: &Natives) -> Definition {
        let generated = self.0.as_ref().filter(|generated| generated.has(name));
        let mut definition = generated.map(|generated| generated.define(name, natives)).unwrap_or_default();
        definition.native = definition.native.or_else(|| natives.class(name).cloned());
        definition.sources.extend(bundled::source(name).map(bundled::Class::read));
        definition
    }

    fn annotations(&self, class: &str, field: Option<&str>) -> Vec<SuppliedAnnotation> {
        self.0.as_ref().map(|generated| generated.annotations(class, field)).unwrap_or_default()
    }
}
