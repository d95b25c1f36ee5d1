//! What the interpreter asks of the platform.

use std::sync::Arc;

use greenroom_java::{ClassId, Host, Invocation, Machine, MethodId};
use greenroom_values::{Result, Value};
use jiff::ZonedDateTime;

use super::code::Code;
use super::injection::Injector;
use super::{interception, with_request};
use crate::{Request, persistence};

pub(super) struct JavaHost {
    pub code: Arc<Code>,
    pub injector: Injector,
    now: ZonedDateTime,
}

impl JavaHost {
    pub fn new(code: Arc<Code>, request: &Request) -> Self {
        Self { code, injector: Injector::default(), now: request.setting.now.clone() }
    }
}

impl Host for JavaHost {
    fn now(&self) -> Result<ZonedDateTime> {
        Ok(self.now.clone())
    }

    fn in_new_thread(&self, _: &Machine, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
        with_request(|request| persistence::in_new_thread(request, task))
    }

    fn intercepts(&self, machine: &Machine, class: ClassId, method: MethodId) -> bool {
        interception::applies(machine, self, class, method)
    }

    fn intercept(&self, machine: &Machine, invocation: &Invocation) -> Result<Value> {
        interception::run(machine, self, invocation)
    }

    fn field(&self, _: &Machine, object: &Value, name: &str) -> Result<Value> {
        with_request(|request| persistence::field(request, object, name))
    }

    fn set_field(&self, _: &Machine, object: &Value, name: &str, value: Value) -> Result<()> {
        with_request(|request| persistence::set_field(request, object, name, value))
    }
}
