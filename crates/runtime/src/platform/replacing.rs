//! Stand-ins in the middle of Java: they win over the source, and answer for what has none.

use greenroom_java::{ClassId, Invocation, Machine, MethodId};
use greenroom_values::{Error, Primitive, Result, Value, budget};

use super::{ActionResponse, on_request, with_request};
use crate::host::Service;
use crate::{Request, Section, StandInKey};

/// The entries that take the place of a method wherever it is called: a class, a method's name, and the key.
pub(super) struct Replacements(Vec<(String, String, StandInKey)>);

impl Replacements {
    pub fn of(request: &Request) -> Self {
        let skipped =
            request.setting.skip_keys.iter().map(|key| StandInKey { section: Section::Java, key: key.clone() });
        let keys = request.setting.stand_ins.over_the_source().cloned().chain(skipped);
        let split = |key: StandInKey| {
            let (class, method) = key.key.split_once(':')?;
            Some((class.replace('$', "."), method.to_owned(), key.clone()))
        };
        Self(keys.filter_map(split).collect())
    }

    /// The entry of the nearest class or interface above `class`.
    pub fn find(&self, machine: &Machine, class: ClassId, method: MethodId) -> Option<&StandInKey> {
        let program = machine.program();
        let named = || self.0.iter().filter(|(_, name, _)| *name == *program.method(method).name);
        named().next()?;
        let of_class = |class: &ClassId| named().find(|(owner, ..)| **owner == **program.name(*class));
        program.ancestors(class).iter().find_map(of_class).map(|(.., key)| key)
    }
}

pub(super) fn replace(machine: &Machine, key: &StandInKey, invocation: &Invocation) -> Result<Value> {
    let program = machine.program();
    let value = on_request(|request| request.stand_in_for_call(key, invocation.arguments))?;
    let returns = &program.signature(invocation.method).returns;
    let converted = match (returns.unboxed(), &*program.type_name(returns)) {
        (_, "void") => Some(Value::Null),
        _ if value.is_null() && returns.primitive().is_none() => Some(Value::Null),
        (Some(Primitive::Boolean), _) => Some(value.is_truthy().into()),
        (Some(to), _) => if value.is_null() { Value::Int(0) } else { value.clone() }.to_primitive(to),
        (_, "java.math.BigDecimal") => value.to_decimal().map(Value::Decimal),
        _ => Some(value.clone()).filter(|value| machine.is_of_type(value, returns) || is_open(machine, returns)),
    };
    converted.ok_or_else(|| {
        let (given, wanted) = (value.type_name(), program.type_name(returns));
        Error::unsupported(format!("The stand-in for `{}` gives a {given}, where the method returns {wanted}", key.key))
    })
}

/// Whether any value may be of this type, for all that is known of it.
fn is_open(machine: &Machine, of: &greenroom_java::Type) -> bool {
    of.class().is_none_or(|class| machine.program().is_missing(class))
}

/// A call that no class of the program has.
pub(super) fn missing(class: &str, name: &str, this: &Value, arguments: &[Value]) -> Option<Result<Value>> {
    let key = StandInKey { section: Section::Java, key: format!("{class}:{name}") };
    let is_written = with_request(|request| {
        Ok(request.setting.stand_ins.text(&key).is_some() || request.setting.skip_keys.contains(&key.key))
    });
    (is_written.ok()? || this.downcast::<Service>().is_some())
        .then(|| on_request(|request| request.stand_in_for_call(&key, arguments)))
}

impl Request<'_> {
    /// Its `$response` is the one among the arguments, or else the step's.
    fn stand_in_for_call(&self, key: &StandInKey, arguments: &[Value]) -> crate::Result<Value> {
        let context = self.java.context.borrow().clone();
        let response = arguments.iter().find_map(Value::data::<ActionResponse>);
        let response = response.or_else(|| self.java.response.borrow().clone()).unwrap_or_default();
        let outcome = budget::as_script(|| self.run_stand_in_with(&context, key, arguments.to_vec(), response))?;
        Ok(outcome.map_or(Value::Null, |outcome| outcome.value))
    }
}
