//! What stands between a call and its method: a transaction, then the modules' interceptors.

use greenroom_java::syntax::modifier;
use greenroom_java::{Annotated, Annotation, AnnotationValue, ClassId, Invocation, Machine, MethodId, Program, Type};
use greenroom_values::{Builder, Class, Error, Result, Runtime, Table, Value};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::host::JavaHost;
use super::injection::{self, Made};
use super::with_request;
use crate::persistence;

pub(super) const CLASSES: Table = &[
    ("org.aopalliance.intercept.MethodInvocation", method_invocation),
    ("org.aopalliance.intercept.MethodInterceptor", |class| class.functional("Object invoke(MethodInvocation)")),
];

const TRANSACTIONAL: &str = "com.google.inject.persist.Transactional";

/// What surrounds each method, by the class of its receiver.
#[derive(Default)]
pub(super) struct Matches(RwLock<FxHashMap<(ClassId, MethodId), Advice>>);

#[derive(Clone, Default)]
struct Advice {
    transactional: Option<Annotation>,
    interceptors: Vec<Made>,
}

pub(super) fn applies(machine: &Machine, host: &JavaHost, class: ClassId, method: MethodId) -> bool {
    // A failure is met again, and reported, when the call is made.
    advice(machine, host, class, method).map_or(true, |it| it.transactional.is_some() || !it.interceptors.is_empty())
}

fn advice(machine: &Machine, host: &JavaHost, class: ClassId, id: MethodId) -> Result<Advice> {
    let program = machine.program();
    let method = program.method(id);
    let is_fixed = method.modifiers & (modifier::PRIVATE | modifier::STATIC | modifier::FINAL) != 0;
    if is_fixed || method.declaration().is_none() || !host.code.checkout.has(program.name(class)) {
        return Ok(Advice::default());
    }
    if let Some(known) = host.code.matches.0.read().get(&(class, id)) {
        return Ok(known.clone());
    }
    let on_class =
        || program.ancestors(class).iter().find_map(|it| program.annotation(Annotated::Class(*it), TRANSACTIONAL));
    let transactional = program.annotation(Annotated::Method(id), TRANSACTIONAL).or_else(on_class);
    let mut advice = Advice { transactional, interceptors: Vec::new() };
    if host.injector.is_configuring() {
        return Ok(advice);
    }
    for [classes, methods, interceptor] in &injection::configuration(machine)?.interceptors {
        let accepts = |matcher: &Made, subject: Value| {
            let matcher = injection::made(machine, *matcher)?;
            host.injector.configuring(|| Ok::<_, Error>(machine.apply(&matcher, "matches", &[subject])?.is_truthy()))
        };
        if accepts(classes, Class::new(program.name(class).clone()).into())? && accepts(methods, reflected(id))? {
            advice.interceptors.push(*interceptor);
        }
    }
    host.code.matches.0.write().insert((class, id), advice.clone());
    Ok(advice)
}

fn reflected(method: MethodId) -> Value {
    Value::native("java.lang.reflect.Method", Annotated::Method(method))
}

/// Only what the injector built is intercepted, and never in `super.method()`.
pub(super) fn run(machine: &Machine, host: &JavaHost, invocation: &Invocation) -> Result<Value> {
    let Invocation { method, this, arguments, is_super } = *invocation;
    if is_super || !machine.was_deferred(this) {
        return machine.proceed(method, this, arguments);
    }
    let Advice { transactional, interceptors } = advice(machine, host, machine.class_of(this), method)?;
    let arguments = Value::array("java.lang.Object", arguments.iter().cloned());
    let call = Pending { method, this: this.clone(), arguments, interceptors };
    let Some(rules) = transactional else { return call.proceed(machine) };
    let rolls_back = |error: &mut Error| error.exception(machine).is_none_or(|it| rolls_back(machine, &rules, &it));
    with_request(|request| persistence::transactional(request, &|| call.proceed(machine), &rolls_back))
}

/// Any other exception commits.
fn rolls_back(machine: &Machine, rules: &Annotation, exception: &Value) -> bool {
    let program: &Program = machine.program();
    let is_a = |name: &str| machine.is_of_type(exception, &Type::of(program.class_named(name)));
    let is_listed = |list: &str| {
        rules
            .items(list)
            .iter()
            .any(|item| matches!(item, AnnotationValue::Class(of) if machine.is_of_type(exception, of)))
    };
    let is_wanted =
        if rules.value("rollbackOn").is_some() { is_listed("rollbackOn") } else { is_a("java.lang.RuntimeException") };
    !is_a("java.lang.Exception") || (is_wanted && !is_listed("ignore"))
}

/// A call that still has these interceptors to pass.
#[derive(Clone)]
struct Pending {
    method: MethodId,
    this: Value,
    /// An array, which an interceptor may change.
    arguments: Value,
    interceptors: Vec<Made>,
}

impl Pending {
    fn proceed(&self, machine: &Machine) -> Result<Value> {
        let Some((next, rest)) = self.interceptors.split_first() else {
            return machine.proceed(self.method, &self.this, &self.arguments.items().unwrap_or_default());
        };
        let invocation = Value::native(CLASSES[0].0, Self { interceptors: rest.to_vec(), ..self.clone() });
        machine.apply(&injection::made(machine, *next)?, "invoke", &[invocation])
    }
}

fn method_invocation(class: Builder) -> Builder {
    class
        .method("Object proceed()", |call| call.this_data::<Pending>()?.proceed(Machine::of(call.runtime)?))
        .method("Object[] getArguments()", |call| Ok(call.this_data::<Pending>()?.arguments.clone()))
        .method("Object getThis()", |call| Ok(call.this_data::<Pending>()?.this.clone()))
        .method("java.lang.reflect.Method getMethod()", |call| Ok(reflected(call.this_data::<Pending>()?.method)))
}
