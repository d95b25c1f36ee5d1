//! What the interpreter asks of the platform.

use std::sync::Arc;

use greenroom_java::{ClassId, Host, Invocation, Machine, MethodId, Program};
use greenroom_values::{Result, Runtime, Value};
use jiff::ZonedDateTime;

use super::code::Code;
use super::injection::Injector;
use super::replacing::{self, Replacements};
use super::{injection, interception, tracing, with_request};
use crate::{Request, persistence};

pub(super) struct JavaHost {
    pub code: Arc<Code>,
    pub injector: Injector,
    replacements: Replacements,
    now: ZonedDateTime,
}

impl JavaHost {
    pub fn new(code: Arc<Code>, request: &Request) -> Self {
        Self {
            code,
            injector: Injector::default(),
            replacements: Replacements::of(request),
            now: request.setting.now.clone(),
        }
    }

    /// Whether the class is written in one of the application's own files.
    pub fn is_own(&self, program: &Program, class: ClassId) -> bool {
        let outermost = std::iter::successors(Some(class), |class| program.outer(*class)).last();
        self.code.checkout.has(program.name(outermost.unwrap_or(class)))
    }

    pub fn is_replaced(&self, machine: &Machine, class: ClassId, method: MethodId) -> bool {
        self.replacements.find(machine, class, method).is_some()
    }
}

impl Host for JavaHost {
    fn now(&self) -> Result<ZonedDateTime> {
        Ok(self.now.clone())
    }

    fn in_new_thread(&self, _: &Machine, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
        with_request(|request| persistence::in_new_thread(request, task))
    }

    fn resource(&self, machine: &Machine, name: &str) -> Result<Value> {
        machine.call_static("greenroom.Resource", "named", &[name.into()])
    }

    fn intercepts(&self, machine: &Machine, class: ClassId, method: MethodId) -> bool {
        self.is_replaced(machine, class, method)
            || tracing::is_report(machine, method)
            || persistence::is_repository_save(machine, class, method)
            || interception::applies(machine, self, class, method)
    }

    fn intercept(&self, machine: &Machine, invocation: &Invocation) -> Result<Value> {
        let Invocation { method, this, is_super, .. } = *invocation;
        let class =
            if is_super || this.is_null() { machine.program().method(method).owner } else { machine.class_of(this) };
        match self.replacements.find(machine, class, method) {
            Some(key) => replacing::replace(machine, key, invocation),
            None if tracing::is_report(machine, method) => tracing::report(machine, invocation),
            None => persistence::save_in_place_of(machine, invocation)
                .unwrap_or_else(|| interception::run(machine, self, invocation)),
        }
    }

    fn missing_method(
        &self,
        _: &Machine,
        class: &str,
        name: &str,
        this: &Value,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        replacing::missing(class, name, this, arguments)
    }

    fn initialized(&self, machine: &Machine, class: ClassId) -> Result<()> {
        injection::initialized(machine, class)
    }

    fn is_tracing(&self) -> bool {
        true
    }

    fn entered(&self, machine: &Machine, method: MethodId, _: &Value, _: &[Value]) {
        injection::note_entered(self, machine, method);
        _ = with_request(|request| {
            request.entered(machine, method);
            Ok(())
        });
    }

    fn left(&self, _: &Machine, _: MethodId, _: &Result<Value>) {
        _ = with_request(|request| {
            request.left();
            Ok(())
        });
    }

    fn field(&self, _: &Machine, object: &Value, name: &str) -> Result<Value> {
        with_request(|request| persistence::field(request, object, name))
    }

    fn set_field(&self, _: &Machine, object: &Value, name: &str, value: Value) -> Result<()> {
        with_request(|request| persistence::set_field(request, object, name, value))
    }
}
