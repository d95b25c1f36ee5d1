//! Running each module's `configure`, and keeping what it bound.
//!
//! What is kept holds no object, since objects stay in their request. A request that needs one of a module's objects, or
//! a static field that the module changed, runs that module again.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_java::syntax::modifier;
use greenroom_java::{Annotated, ClassId, Machine, MethodId};
use greenroom_values::{Error, Result, Runtime, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::keys::{self, Key, Wanted};
use crate::platform::host::JavaHost;
use crate::platform::side_by_side::side_by_side;
use crate::platform::with_request;

const MODULE: &str = "com.axelor.app.AxelorModule";

/// An object that a module gave to its binder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::platform) struct Made {
    module: ClassId,
    index: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Target {
    #[default]
    Itself,
    Linked(Key),
    Instance(Made),
    Provider(Key),
    ProviderInstance(Made),
    /// A `@Provides` method, with its module.
    Method(Made, MethodId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Binding {
    pub target: Target,
    pub is_scoped: bool,
}

#[derive(Default)]
pub(in crate::platform) struct Configuration {
    pub(super) bindings: IndexMap<Key, Binding, FxBuildHasher>,
    /// The members of each `Multibinder`.
    pub(super) sets: FxHashMap<Key, Vec<Binding>>,
    /// A matcher of classes, one of methods, and the interceptor.
    pub interceptors: Vec<[Made; 3]>,
    /// The modules that used each class, and so may have changed its static fields.
    users: FxHashMap<ClassId, Vec<ClassId>>,
}

impl Configuration {
    pub(super) fn end_of(&self, key: &Key) -> ClassId {
        let next = |key: &&Key| match &self.bindings.get(*key)?.target {
            Target::Linked(next) => Some(next),
            _ => None,
        };
        std::iter::successors(Some(key), next).take(self.bindings.len() + 1).last().unwrap_or(key).class
    }
}

pub(super) struct Recording {
    module: ClassId,
    pub entries: Vec<Entry>,
    pub interceptors: Vec<[Made; 3]>,
    values: Vec<Value>,
    used: Vec<ClassId>,
}

pub(super) struct Entry {
    pub wanted: Wanted,
    pub is_member: bool,
    pub binding: Binding,
}

impl Recording {
    pub fn keep(&mut self, value: &Value) -> Made {
        self.values.push(value.clone());
        Made { module: self.module, index: self.values.len() - 1 }
    }
}

pub(super) fn recording<T>(machine: &Machine, work: impl FnOnce(&mut Recording) -> T) -> Result<T> {
    let mut recordings = machine.host::<JavaHost>()?.injector.recordings.borrow_mut();
    recordings
        .last_mut()
        .map(work)
        .ok_or_else(|| Error::illegal_state("The binder can only be used inside configure()"))
}

pub(in crate::platform) fn configuration(machine: &Machine) -> Result<&Configuration> {
    let host = machine.host::<JavaHost>()?;
    if let Some(known) = host.code.wiring.configuration.get() {
        return Ok(known);
    }
    if host.injector.is_configuring() {
        return Err(Error::throws("RuntimeException", "Guice is not initialized."));
    }
    let (program, mut whole) = (machine.program(), Configuration::default());
    let is_module = |class: &ClassId| {
        program.fault(*class).is_some()
            || (program.is_subclass(*class, program.class_named(MODULE))
                && program.modifiers(*class) & modifier::ABSTRACT == 0)
    };
    let named = host.code.checkout.family(|words| words.extends_module);
    side_by_side(&named, |name| program.fault(program.class_named(name)).is_some());
    for module in named.into_iter().map(|name| program.class_named(name)).filter(is_module) {
        // A machine initialises a class once, so only a new one tells which classes this module uses.
        let own = with_request(|request| Ok(JavaHost::new(host.code.clone(), request)))?;
        let recording = run(&Machine::new(program.clone(), Rc::new(own)), module)?;
        for Entry { wanted, is_member, binding } in recording.entries {
            match is_member {
                true => whole.sets.entry(wanted.key(program)).or_default().push(binding),
                false => drop(whole.bindings.insert(wanted.key(program), binding)),
            }
        }
        whole.interceptors.extend(recording.interceptors);
        recording.used.into_iter().for_each(|class| whole.users.entry(class).or_default().push(module));
    }
    Ok(host.code.wiring.configuration.get_or_init(|| Arc::new(whole)))
}

/// A server would not start, so nothing catches what a module throws.
fn run(machine: &Machine, module: ClassId) -> Result<Recording> {
    let (injector, name) = (&machine.host::<JavaHost>()?.injector, machine.program().name(module));
    let (entries, interceptors, values, used) = Default::default();
    injector.recordings.borrow_mut().push(Recording { module, entries, interceptors, values, used });
    let result = injector.configuring(|| install(machine, &machine.construct(name, &[])?));
    let recording = injector.recordings.borrow_mut().pop().ok_or_else(|| Error::lacking("this module"))?;
    result.map(|()| recording).map_err(|error| match error.would_throw() {
        true => Error::unsupported(format!("The module {name} fails: {error}")).with_stack(|| error.stack.clone()),
        false => error,
    })
}

pub(super) fn install(machine: &Machine, module: &Value) -> Result<()> {
    machine.call(module, "configure", &[])?;
    let program = machine.program();
    for method in program.ancestors(machine.class_of(module)).iter().flat_map(|class| program.methods(*class)) {
        let on = Annotated::Method(*method);
        if keys::annotation(program, on, "Provides").is_some() {
            let (wanted, is_scoped) =
                (Wanted::at(program, on, &program.signature(*method).returns), keys::is_scoped(program, on));
            recording(machine, |recording| {
                let binding = Binding { target: Target::Method(recording.keep(module), *method), is_scoped };
                recording.entries.push(Entry { wanted, is_member: false, binding });
            })?;
        }
    }
    Ok(())
}

pub(in crate::platform) fn made(machine: &Machine, Made { module, index }: Made) -> Result<Value> {
    run_again(machine, module)?;
    let made = machine.host::<JavaHost>()?.injector.made.borrow();
    let value = made.get(&module).and_then(|values| values.get(index)).cloned();
    value.ok_or_else(|| Error::lacking("a module that binds something else each time that it runs"))
}

fn run_again(machine: &Machine, module: ClassId) -> Result<()> {
    let made = &machine.host::<JavaHost>()?.injector.made;
    if made.borrow().contains_key(&module) {
        return Ok(());
    }
    made.borrow_mut().insert(module, Vec::new());
    let recording = run(machine, module).inspect_err(|_| drop(made.borrow_mut().remove(&module)))?;
    made.borrow_mut().insert(module, recording.values);
    Ok(())
}

/// Gives a class the static values that the modules leave in it when a server starts.
pub(in crate::platform) fn initialized(machine: &Machine, class: ClassId) -> Result<()> {
    let (host, program) = (machine.host::<JavaHost>()?, machine.program());
    let is_variable = |field: &_| {
        let (field, of) = (program.field(*field), program.field_type(*field));
        let is_constant =
            of.unboxed().is_some() || ["java.lang.String", "org.slf4j.Logger"].contains(&&*program.type_name(of));
        field.is_static() && !field.is_enum_constant() && !(is_constant && field.modifiers & modifier::FINAL != 0)
    };
    if program.is_native(class) || !program.fields(class).iter().any(is_variable) {
        return Ok(());
    }
    if host.injector.is_configuring() && host.code.wiring.configuration.get().is_none() {
        return recording(machine, |recording| recording.used.push(class));
    }
    configuration(machine)?.users.get(&class).into_iter().flatten().try_for_each(|module| run_again(machine, *module))
}
