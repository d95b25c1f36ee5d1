//! What Axelor's platform is to an application's Java, apart from persistence: injection, requests and responses,
//! events, settings and translations.

mod bundled;
mod checkout;
mod class_path;
mod code;
mod context;
mod crossing;
mod helpers;
mod host;
mod importers;
mod injection;
mod interception;
mod observing;
mod policy;
mod replacing;
mod resources;
mod response;
mod side_by_side;
mod steps;
mod sufficiency;
mod tracing;
mod translation;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Application;
use greenroom_java::{Machine, Program};
use greenroom_source::{Location, display_name};
use greenroom_values::{Error, Table};

pub(crate) use context::JavaContext;
pub(crate) use crossing::{on_request, with_request};
pub use importers::JavaImport;
pub(crate) use injection::{bean, bound_class};
pub(crate) use response::ActionResponse;
pub(crate) use steps::action_request;
pub(crate) use sufficiency::is_sufficient;

use self::code::Code;
use self::host::JavaHost;
use crate::{Context, Request};

const CLASSES: &[Table] = &[
    injection::CLASSES,
    injection::BINDER_CLASSES,
    interception::CLASSES,
    context::CLASSES,
    response::CLASSES,
    helpers::CLASSES,
    class_path::CLASSES,
    importers::CLASSES,
];

/// The Java of one request. It costs nothing until some runs.
#[derive(Default)]
pub(crate) struct Java {
    code: OnceCell<Arc<Code>>,
    machine: OnceCell<Machine>,
    /// The error behind the latest failure, by that failure's text. A failure cannot hold an exception's object.
    unwinding: RefCell<Option<(String, Error)>>,
    /// That of the step or the script which called Java, for the stand-ins that Java reaches.
    context: RefCell<Context>,
    /// That of the step that is running.
    response: RefCell<Option<Rc<ActionResponse>>>,
    /// The server's own, while no one is signed in, as when it starts.
    pub userless_language: RefCell<Option<greenroom_values::Value>>,
    language: OnceCell<greenroom_values::Value>,
    catalogue: OnceCell<Arc<resources::Catalogue>>,
    /// The values that the running action has given, before they became JSON.
    pub given: RefCell<indexmap::IndexMap<String, greenroom_values::Value>>,
    tracing: tracing::Tracing,
}

/// Whether a module has the `.java` file of this class.
pub(crate) fn has_source(application: &Application, class: &str) -> bool {
    application.has_java() && Code::of(application).checkout.has(class.split('$').next().unwrap_or(class))
}

/// Whether a view's call of this method has Java to run: a module's, or the platform's own.
pub(crate) fn has_method(application: &Application, class: &str, method: &str) -> bool {
    has_source(application, class) || application.has_java() && bundled::has_action(class, method)
}

/// The setting behind a path of `__config__`, unless it names a class that has no source.
pub(crate) fn configured(application: &Application, path: &str) -> Option<String> {
    application.configuration_file()?;
    let (code, name) = (Code::of(application), path.split('.').next()?);
    let setting = code.resources.settings().ok()?.get(&format!("context.{name}"))?.trim();
    let class = setting.split(':').next()?;
    (code.checkout.has(class) || !crate::host::is_java_class(class)).then(|| setting.to_owned())
}

fn is_configuring(machine: &Machine) -> bool {
    machine.host::<JavaHost>().is_ok_and(|host| host.injector.is_configuring())
}

impl Request<'_> {
    fn code(&self) -> &Arc<Code> {
        self.java.code.get_or_init(|| Code::of(self.application()))
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.code().program
    }

    /// To run anything on it, go through [`Self::java`].
    pub(crate) fn machine(&self) -> &Machine {
        self.java.machine.get_or_init(|| {
            // Identifiers that Java draws must differ from those of earlier requests.
            let nanoseconds = std::time::UNIX_EPOCH.elapsed().map(|elapsed| elapsed.as_nanos() as u64);
            greenroom_values::numbers::seed_randomness(nanoseconds.unwrap_or_default());
            let host = JavaHost::new(self.code().clone(), self);
            Machine::new(self.program().clone(), Rc::new(host))
        })
    }

    pub(crate) fn has_source(&self, class: &str) -> bool {
        has_source(self.application(), class)
    }

    /// The innermost line of the application's Java that is running.
    pub(crate) fn java_place(&self) -> Option<Location> {
        self.running_place().map(|place| self.line_in(&place.path, place.line))
    }

    fn running_place(&self) -> Option<greenroom_java::Place> {
        let machine = self.java.machine.get()?;
        let place = machine.place()?;
        let is_own = |place: &greenroom_java::Place| !bundled::holds(&place.path);
        if is_own(&place) { Some(place) } else { machine.places().into_iter().find(is_own) }
    }

    fn line_in(&self, path: &std::path::Path, line: u32) -> Location {
        let (file, line) = (display_name(self.application().root(), path), line as usize);
        Location { file, line, column: 1, end_line: line, end_column: 1 }
    }
}
