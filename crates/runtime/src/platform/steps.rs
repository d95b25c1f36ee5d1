//! Calling the application's Java from a chain, an expression or an import.

use std::rc::Rc;

use greenroom_application::JavaCall;
use greenroom_java::syntax::modifier;
use greenroom_java::{Annotated, Machine, MethodId};
use greenroom_values::{Error, Object, Runtime, Throwable, Value};

use super::context::JavaContext;
use super::{ActionResponse, bean};
use crate::stand_ins::Outcome;
use crate::{Context, Request, Response, Result};

const CALL_METHOD: &str = "com.axelor.meta.CallMethod";

impl Request<'_> {
    /// A step of a chain. What it stores stays stored, even if it then fails.
    pub(crate) fn run_source_step(&self, context: &Context, call: &JavaCall) -> Result<Response> {
        self.run_source_action(context, call, &call.key())
    }

    /// The same, under the name that observers know it by.
    pub(crate) fn run_source_action(&self, context: &Context, call: &JavaCall, action: &str) -> Result<Response> {
        self.as_one_script(|| {
            let names = JavaContext::of(context);
            let Outcome { value, response } = self.call_source(context, &names, call)?;
            let response = value.data::<ActionResponse>().unwrap_or(response);
            value.as_map().iter().try_for_each(|item| response.read(self, item))?;
            let given = Object::from(response.clone()).into();
            self.java_for(context, |machine| self.announce_response(machine, action, &names, given))?;
            let response = self.as_current(|| response.finish(self, context))?;
            Ok(Response { is_from_source: true, context: self.added_to(&names)?, ..response })
        })
    }

    /// `call:`, or `action:` with an action-method.
    pub(crate) fn run_source(&self, context: &Context, call: &JavaCall) -> Result<Outcome> {
        self.call_source(context, &JavaContext::of(context), call)
    }

    fn call_source(&self, context: &Context, names: &Value, call: &JavaCall) -> Result<Outcome> {
        let arguments = call.arguments.as_ref().map(|code| self.arguments(context, code)).transpose()?;
        let response = Rc::new(ActionResponse::default());
        let run = |machine: &Machine| {
            let Some(arguments) = &arguments else {
                let exchange = [action_request(machine, &call.key(), names)?, Object::from(response.clone()).into()];
                let (method, arguments) = choose(machine, &call.class, &call.method, &exchange)?;
                machine.invoke(method, &bean(machine, &call.class)?, &arguments)?;
                return response.take_exception().map_or(Ok(Value::Null), |exception| Err(Error::throw(exception)));
            };
            let (method, arguments) = choose(machine, &call.class, &call.method, arguments)?;
            if machine.program().annotation(Annotated::Method(method), CALL_METHOD).is_none() {
                let message = format!("Action not allowed: {} does not have `@CallMethod`", call.key());
                return Err(Error::illegal_argument(message));
            }
            machine.invoke(method, &bean(machine, &call.class)?, &arguments)
        };
        let outer = self.java.response.replace(Some(response.clone()));
        let value = self.java_for(context, |machine| run(machine).map_err(|error| root_cause(machine, error)));
        self.java.response.replace(outer);
        Ok(Outcome { value: value.map_err(|failure| self.without_hidden_quotes(failure, ""))?, response })
    }

    /// [`Self::java`], where the stand-ins that it reaches see this context.
    pub(crate) fn java_for<T>(&self, context: &Context, work: impl FnOnce(&Machine) -> Result<T, Error>) -> Result<T> {
        let outer = self.java.context.replace(context.clone());
        let result = self.java(work);
        self.java.context.replace(outer);
        result
    }
}

pub(crate) fn action_request(machine: &Machine, action: &str, context: &Value) -> Result<Value, Error> {
    machine.construct("com.axelor.rpc.ActionRequest", &[action.into(), context.clone()])
}

pub(super) fn choose(
    machine: &Machine,
    class: &str,
    name: &str,
    arguments: &[Value],
) -> Result<(MethodId, Vec<Value>), Error> {
    let program = machine.program();
    let owner = program.class_named(class);
    let mut candidates = program.methods_named(owner, name).to_vec();
    candidates.retain(|method| program.method(*method).modifiers & modifier::PUBLIC != 0);
    machine.choose(&candidates, arguments).or_else(|| coerced(machine, &candidates, arguments)).ok_or_else(|| {
        let unknown =
            program.ancestors(owner).iter().find(|it| program.is_missing(**it) || program.fault(**it).is_some());
        match unknown.map(|unknown| program.fault(*unknown)) {
            Some(Some(fault)) => Error::unsupported(fault),
            Some(None) => Error::missing_method(class, name, arguments),
            None => {
                let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
                Error::throws(
                    "NoSuchMethodException",
                    format!("{class} has no public method {name}({})", types.join(", ")),
                )
            }
        }
    })
}

/// The expression language converts between numbers of any class and text, and reads null as zero or false.
fn coerced(machine: &Machine, candidates: &[MethodId], arguments: &[Value]) -> Option<(MethodId, Vec<Value>)> {
    let program = machine.program();
    let coerce = |(value, to): (&Value, &greenroom_java::Type)| {
        let number = || value.to_decimal().or_else(|| value.as_str()?.parse().ok()).map(Value::Decimal);
        match (to.unboxed(), &*program.type_name(to)) {
            _ if machine.is_of_type(value, to) => Some(value.clone()),
            (_, "boolean") if value.is_null() => Some(false.into()),
            _ if value.is_null() => to.primitive().map_or(Some(Value::Null), |to| Value::Int(0).to_primitive(to)),
            (Some(to), _) => {
                let text = number()?.to_string();
                text.parse().map(Value::Long).or_else(|_| text.parse().map(Value::Double)).ok()?.to_primitive(to)
            }
            (_, "java.math.BigDecimal") => number(),
            (_, "java.lang.String") if value.address().is_none() => Some(value.to_string().into()),
            _ => None,
        }
    };
    candidates.iter().filter(|method| program.method(**method).arity == arguments.len()).find_map(|method| {
        Some((
            *method,
            arguments.iter().zip(&program.signature(*method).parameters).map(coerce).collect::<Option<_>>()?,
        ))
    })
}

/// A server reports the first cause of an exception, and not those that wrap it.
fn root_cause(machine: &Machine, mut error: Error) -> Error {
    let cause = |exception: &Value| Some(exception.data::<Throwable>()?.cause()).filter(|cause| !cause.is_null());
    let Some(root) = std::iter::successors(error.exception(machine), cause).take(100).last() else { return error };
    let mut reported = Error::throw(root.clone());
    if let Some(message) = machine.call(&root, "getMessage", &[]).ok().as_ref().and_then(Value::as_str) {
        message.clone_into(&mut reported.message);
    }
    reported
}
