//! Guice: which object stands for a class.
//!
//! The bindings are read once for all requests. Objects belong to one request, singletons too, and each is built only
//! when it is first used.

mod binder;
mod building;
mod events;
mod following;
mod keys;
mod modules;
mod watching;

use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock};

use greenroom_java::{Annotated, AnnotationValue, ClassId, Machine, Type};
use greenroom_values::{Builder, Call, Error, Result, Runtime, Table, Value, budget};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

pub(super) use binder::CLASSES as BINDER_CLASSES;
pub(super) use events::{notify, observers};
pub(super) use modules::{Made, configuration, initialized, made};
pub(super) use watching::note_entered;

use self::building::Plan;
use self::keys::{Key, Wanted, annotation};
use self::modules::{Binding, Configuration, Recording, Target};
use super::host::JavaHost;

pub(super) const CLASSES: Table = &[
    ("com.axelor.inject.Beans", beans),
    ("com.google.inject.Injector", injector),
    ("jakarta.inject.Provider<T>", |class| class.functional("T get()")),
    ("javax.inject.Provider<T>", |class| class.functional("T get()")),
    ("com.google.inject.Provider<T>", |class| {
        class.functional("T get()").extends("jakarta.inject.Provider<T>, javax.inject.Provider<T>")
    }),
    ("com.google.inject.Key<T>", keys::key),
    ("com.google.inject.TypeLiteral<T>", keys::type_literal),
    ("com.google.inject.name.Names", keys::names),
    ("com.axelor.event.NamedLiteral", keys::names),
    ("com.axelor.events.qualifiers.EntityTypes", keys::entity_types),
    ("com.axelor.event.Event<T>", events::event),
];

/// What is shared by the requests.
#[derive(Default)]
pub(super) struct Wiring {
    configuration: OnceLock<Arc<Configuration>>,
    plans: RwLock<FxHashMap<ClassId, Arc<Plan>>>,
    observers: OnceLock<Vec<events::Observer>>,
}

/// What belongs to one request.
#[derive(Default)]
pub(super) struct Injector {
    scoped: RefCell<FxHashMap<Key, Value>>,
    /// What the modules that are running have bound, innermost last.
    recordings: RefCell<Vec<Recording>>,
    /// The objects that each module gave to its binder.
    made: RefCell<FxHashMap<ClassId, Vec<Value>>>,
    is_configuring: Cell<bool>,
}

impl Injector {
    /// Whether a module or a matcher is running, whose calls no interceptor sees.
    pub fn is_configuring(&self) -> bool {
        self.is_configuring.get()
    }

    pub fn configuring<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.is_configuring.replace(true);
        let result = work();
        self.is_configuring.set(outer);
        result
    }
}

impl crate::Request<'_> {
    /// Reads the bindings, which the first request that runs Java would otherwise wait for. That one reports a failure.
    pub fn prepare_java(&self) {
        self.java(|machine| configuration(machine).map(drop)).ok();
        self.java(|machine| events::observers(machine, &Type::Unknown, &[]).map(drop)).ok();
    }
}

/// `Beans.get`.
pub(crate) fn bean(machine: &Machine, class: &str) -> Result<Value> {
    provide(machine, &Wanted::of(machine.program().class_named(class)))
}

/// The end of the chain of bindings that starts at `class`.
pub(crate) fn bound_class(machine: &Machine, class: &str) -> Result<ClassId> {
    Ok(configuration(machine)?.end_of(&Key::of(machine.program().class_named(class))))
}

fn provide(machine: &Machine, wanted: &Wanted) -> Result<Value> {
    let program = machine.program();
    let (key, configuration) = (wanted.key(program), configuration(machine)?);
    if configuration.bindings.contains_key(&key) {
        return instance(machine, &key);
    }
    let inner = || Wanted { of: wanted.of.arguments().first().cloned().unwrap_or(Type::Unknown), ..wanted.clone() };
    match &**program.name(key.class) {
        "com.google.inject.Provider" | "jakarta.inject.Provider" | "javax.inject.Provider" => Ok(provider(inner())),
        "com.axelor.event.Event" => Ok(events::source(inner())),
        "com.google.inject.Injector" => Ok(Value::native("com.google.inject.Injector", ())),
        "org.slf4j.Logger" => machine.call_static("org.slf4j.LoggerFactory", "getLogger", &["application".into()]),
        "java.util.Set" => {
            let members = configuration.sets.get(&inner().key(program)).into_iter().flatten();
            let members = members.map(|member| follow(machine, &key, &member.target));
            Ok(Value::set(members.collect::<Result<Vec<_>>>()?))
        }
        name if !wanted.qualifiers.is_empty() => {
            Err(Error::unsupported(format!("No module binds {name} with {}", wanted.qualifiers.join(" "))))
        }
        _ => instance(machine, &Key::of(key.class)),
    }
}

fn provider(wanted: Wanted) -> Value {
    Value::function("com.google.inject.Provider", move |_, _| super::with_request(|it| provide(it.machine(), &wanted)))
}

fn instance(machine: &Machine, key: &Key) -> Result<Value> {
    let injector = &machine.host::<JavaHost>()?.injector;
    if let Some(known) = injector.scoped.borrow().get(key) {
        return Ok(known.clone());
    }
    let binding = configuration(machine)?.bindings.get(key);
    let own =
        binding.is_none_or(|it| it.target == Target::Itself).then(|| annotated(machine, key.class)).transpose()?;
    let is_scoped = binding.into_iter().chain(&own).any(|binding| binding.is_scoped);
    let target = own.as_ref().or(binding).map_or(&Target::Itself, |binding| &binding.target);
    let value = budget::deeper(|| follow(machine, key, target))?;
    if is_scoped {
        injector.scoped.borrow_mut().insert(key.clone(), value.clone());
    }
    Ok(value)
}

fn follow(machine: &Machine, key: &Key, target: &Target) -> Result<Value> {
    match target {
        Target::Itself => building::build(machine, key.class),
        Target::Linked(next) => instance(machine, next),
        Target::Instance(value) => made(machine, *value),
        Target::Provider(provider) => machine.apply(&instance(machine, provider)?, "get", &[]),
        Target::ProviderInstance(provider) => machine.apply(&made(machine, *provider)?, "get", &[]),
        Target::Method(module, method) => {
            machine.invoke(*method, &made(machine, *module)?, &building::arguments(machine, *method)?)
        }
    }
}

/// The binding that a class's own annotations give. A class whose text mentions none of them is not parsed.
fn annotated(machine: &Machine, class: ClassId) -> Result<Binding> {
    let program = machine.program();
    let words = machine.host::<JavaHost>()?.code.checkout.words(program.name(class));
    if words.is_some_and(|words| !words.is_scoped) {
        return Ok(Binding::default());
    }
    let named = |name| match annotation(program, Annotated::Class(class), name)?.value("value")? {
        AnnotationValue::Class(of) => of.class().map(Key::of),
        _ => None,
    };
    let target = named("ImplementedBy").map(Target::Linked).or_else(|| named("ProvidedBy").map(Target::Provider));
    Ok(Binding { target: target.unwrap_or_default(), is_scoped: keys::is_scoped(program, Annotated::Class(class)) })
}

fn requested(call: &Call) -> Result<Value> {
    let mut wanted = Wanted::read(call, 0)?;
    wanted.qualifiers.extend(call.has(1).then(|| keys::qualifier(call, call.value(1))).transpose()?);
    provide(Machine::of(call.runtime)?, &wanted)
}

fn inject_members(call: &Call) -> Result<Value> {
    building::inject_members(Machine::of(call.runtime)?, call.non_null(0)?).map(|()| call.owned(0))
}

fn beans(class: Builder) -> Builder {
    class
        .methods(&["static T get(Class<T>)", "static T get(Class<T>, Annotation)"], requested)
        .method("static T inject(T)", inject_members)
}

fn injector(class: Builder) -> Builder {
    class
        .methods(&["T getInstance(Class<T>)", "T getInstance(com.google.inject.Key<T>)"], requested)
        .methods(
            &[
                "com.google.inject.Provider<T> getProvider(Class<T>)",
                "com.google.inject.Provider<T> getProvider(com.google.inject.Key<T>)",
            ],
            |call| Ok(provider(Wanted::read(call, 0)?)),
        )
        .method("void injectMembers(Object)", inject_members)
}
