//! The classes with which a module states its bindings.

use greenroom_java::Machine;
use greenroom_values::{Builder, Call, Result, Table, Value};

use super::keys::{Wanted, qualifier};
use super::modules::{Binding, Entry, Recording, Target, install, recording};

pub(in crate::platform) const CLASSES: Table = &[
    (BINDER, binder),
    ("com.google.inject.Module", |class| class.interface()),
    ("com.google.inject.AbstractModule", module),
    (BUILDER_HEADER, builder),
    ("com.google.inject.multibindings.Multibinder<T>", multibinder),
];

const BINDER: &str = "com.google.inject.Binder";
const BUILDER: &str = "com.google.inject.binder.AnnotatedBindingBuilder";
const BUILDER_HEADER: &str = "com.google.inject.binder.AnnotatedBindingBuilder<T>";

/// The position of a binding in the recording.
struct Position(usize);

fn begin(call: &Call, wanted: Wanted, is_member: bool) -> Result<Value> {
    recording(Machine::of(call.runtime)?, |recording| {
        recording.entries.push(Entry { wanted, is_member, binding: Binding::default() });
        Value::native(BUILDER, Position(recording.entries.len() - 1))
    })
}

fn change(call: &Call, change: impl FnOnce(&mut Entry)) -> Result<Value> {
    let position = call.this_data::<Position>()?.0;
    recording(Machine::of(call.runtime)?, |recording| recording.entries.get_mut(position).map(change))?;
    Ok(call.this.clone())
}

fn aim(call: &Call, target: impl FnOnce(&mut Recording) -> Target) -> Result<Value> {
    let target = recording(Machine::of(call.runtime)?, target)?;
    change(call, |entry| entry.binding.target = target)
}

fn binder(class: Builder) -> Builder {
    let binds = ["Class<T>", "TypeLiteral<T>", "com.google.inject.Key<T>"];
    let class = binds.iter().fold(class, |class, parameter| {
        let signature = format!("AnnotatedBindingBuilder<T> bind({parameter})");
        class.method(&signature, |call| begin(call, Wanted::read(call, 0)?, false))
    });
    class
        .method("void install(com.google.inject.Module)", |call| install(Machine::of(call.runtime)?, call.non_null(0)?))
        .method("void bindInterceptor(com.google.inject.matcher.Matcher<Class<Object>>, com.google.inject.matcher.Matcher<java.lang.reflect.Method>, MethodInterceptor...)", |call| {
            let interceptors = call.items(2)?;
            recording(Machine::of(call.runtime)?, |recording| {
                for interceptor in &interceptors {
                    let made = [call.value(0), call.value(1), interceptor].map(|value| recording.keep(value));
                    recording.interceptors.push(made);
                }
            })
        })
        .method("com.google.inject.Provider<T> getProvider(Class<T>)", |call| Ok(super::provider(Wanted::read(call, 0)?)))
        .methods(&["void requireBinding(Class<T>)", "void requireBinding(com.google.inject.Key<T>)"], |_| Ok(()))
}

fn module(class: Builder) -> Builder {
    binder(class.extends("com.google.inject.Module"))
        .method("new()", |_| Ok(Value::native("com.google.inject.AbstractModule", ())))
        .method("void configure()", |_| Ok(()))
        .method("Binder binder()", |_| Ok(Value::native(BINDER, ())))
}

fn builder(class: Builder) -> Builder {
    fn key(call: &Call) -> Result<super::Key> {
        Ok(Wanted::read(call, 0)?.key(Machine::of(call.runtime)?.program()))
    }
    class
        .method("AnnotatedBindingBuilder<T> annotatedWith(Object)", |call| {
            let qualifier = qualifier(call, call.value(0))?;
            change(call, |entry| entry.wanted.qualifiers.push(qualifier))
        })
        .method("AnnotatedBindingBuilder<T> to(Object)", |call| {
            key(call).and_then(|key| aim(call, |_| Target::Linked(key)))
        })
        .method("void toInstance(T)", |call| aim(call, |recording| Target::Instance(recording.keep(call.value(0)))))
        .method("AnnotatedBindingBuilder<T> toProvider(Class<Object>)", |call| {
            key(call).and_then(|key| aim(call, |_| Target::Provider(key)))
        })
        .method("AnnotatedBindingBuilder<T> toProvider(jakarta.inject.Provider<T>)", |call| {
            aim(call, |recording| Target::ProviderInstance(recording.keep(call.value(0))))
        })
        .methods(&["void in(Object)", "void asEagerSingleton()"], |call| {
            let is_scoped = call.value(0).as_enum().is_none_or(|scope| &*scope.name != "NO_SCOPE");
            change(call, |entry| entry.binding.is_scoped = is_scoped)
        })
}

fn multibinder(class: Builder) -> Builder {
    let signatures = [
        "static Multibinder<T> newSetBinder(Binder, Class<T>)",
        "static Multibinder<T> newSetBinder(Binder, TypeLiteral<T>)",
        "static Multibinder<T> newSetBinder(Binder, Class<T>, Object)",
    ];
    class
        .methods(&signatures, |call| {
            let mut wanted = Wanted::read(call, 1)?;
            wanted.qualifiers.extend(call.has(2).then(|| qualifier(call, call.value(2))).transpose()?);
            Ok(Value::native("com.google.inject.multibindings.Multibinder", wanted))
        })
        .method("Multibinder<T> permitDuplicates()", |call| Ok(call.this.clone()))
        .method("AnnotatedBindingBuilder<T> addBinding()", |call| {
            begin(call, (*call.this_data::<Wanted>()?).clone(), true)
        })
}
