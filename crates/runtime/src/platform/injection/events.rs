//! Events, and the methods of bound classes that observe them.

use greenroom_java::syntax::Literal;
use greenroom_java::{Annotated, AnnotationValue, ClassId, Machine, MethodId, Program, Type};
use greenroom_values::{Builder, Error, Result, Runtime, Value};
use indexmap::IndexSet;

use super::keys::{Wanted, annotation, qualifier};
use super::{configuration, provide};
use crate::platform::host::JavaHost;
use crate::platform::side_by_side::side_by_side;

pub(in crate::platform) struct Observer {
    pub class: ClassId,
    pub method: MethodId,
    event: Wanted,
    priority: i32,
}

/// An `Event<T>`.
pub(super) fn source(event: Wanted) -> Value {
    Value::native("com.axelor.event.Event", event)
}

pub(super) fn event(class: Builder) -> Builder {
    class
        .method("void fire(T)", |call| {
            let (machine, event) = (Machine::of(call.runtime)?, call.this_data::<Wanted>()?);
            let observers = observers(machine, &event.of, &event.qualifiers)?;
            observers.into_iter().try_for_each(|observer| notify(machine, observer, call.value(0)))
        })
        .method("com.axelor.event.Event<T> select(Annotation...)", |call| {
            let mut event = (*call.this_data::<Wanted>()?).clone();
            for item in call.items(0)? {
                event.qualifiers.push(qualifier(call, &item)?);
            }
            Ok(source(event))
        })
}

/// By rising priority.
pub(in crate::platform) fn observers<'m>(
    machine: &'m Machine,
    of: &Type,
    qualifiers: &[String],
) -> Result<Vec<&'m Observer>> {
    let (program, known) = (machine.program(), &machine.host::<JavaHost>()?.code.wiring.observers);
    let all = match known.get() {
        Some(all) => all,
        None => find_all(machine).map(|found| known.get_or_init(|| found))?,
    };
    let is_for = |observer: &&Observer| {
        let seen = observer.event.of.class().and_then(|class| program.as_supertype(of, class));
        let agrees = |(seen, wanted): (&Type, &Type)| match (seen.class(), wanted.class()) {
            (Some(seen), Some(wanted)) => program.is_subclass(seen, wanted),
            _ => true,
        };
        seen.is_some_and(|seen| seen.arguments().iter().zip(observer.event.of.arguments()).all(agrees))
            && observer.event.qualifiers.iter().all(|wanted| qualifiers.contains(wanted))
    };
    Ok(all.iter().filter(is_for).collect())
}

pub(in crate::platform) fn notify(machine: &Machine, observer: &Observer, event: &Value) -> Result<()> {
    let target = provide(machine, &Wanted::of(observer.class))?;
    let Err(mut error) = machine.invoke(observer.method, &target, std::slice::from_ref(event)) else { return Ok(()) };
    match error.exception(machine).filter(|it| !machine.is_instance(it, "java.lang.RuntimeException")) {
        Some(checked) => Err(Error::throw(machine.construct("com.axelor.event.ObserverException", &[checked])?)),
        None => Err(error),
    }
}

fn find_all(machine: &Machine) -> Result<Vec<Observer>> {
    let (program, configuration) = (machine.program(), configuration(machine)?);
    let family = machine.host::<JavaHost>()?.code.checkout.family(|words| words.observes);
    let bound: IndexSet<_> = configuration.bindings.keys().map(|key| configuration.end_of(key)).collect();
    let classes: Vec<_> = bound.into_iter().filter(|class| family.contains(&program.name(*class))).collect();
    side_by_side(&classes, |class| program.fault(*class).is_some());
    let mut observers = Vec::new();
    for class in classes {
        if let Some(fault) = program.fault(class) {
            return Err(Error::unsupported(fault));
        }
        let mut own: Vec<Observer> = Vec::new();
        for owner in program.ancestors(class).iter().filter(|owner| !program.is_interface(**owner)) {
            let methods =
                program.methods(*owner).iter().filter(|it| *owner == class || !program.method(**it).is_private());
            for found in methods.filter_map(|method| observer(program, class, *method)) {
                let name = &program.method(found.method).name;
                let is_same = |it: &Observer| program.method(it.method).name == *name && it.event.of == found.event.of;
                if !own.iter().any(is_same) {
                    own.push(found);
                }
            }
        }
        observers.extend(own);
    }
    observers.sort_by_key(|observer| observer.priority);
    Ok(observers)
}

fn observer(program: &Program, class: ClassId, method: MethodId) -> Option<Observer> {
    let parameter = Annotated::Parameter(method, 0);
    annotation(program, parameter, "Observes")
        .filter(|_| program.method(method).arity == 1 && !program.method(method).is_abstract())?;
    let priority = match annotation(program, parameter, "Priority").and_then(|it| it.value("value").cloned()) {
        Some(AnnotationValue::Constant(Literal::Int(priority))) => priority,
        _ => 0,
    };
    let event = Wanted::at(program, parameter, program.signature(method).parameters.first()?);
    Some(Observer { class, method, event, priority })
}
