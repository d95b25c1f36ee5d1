//! Choosing an overload by the runtime values, and converting them for it.

use greenroom_values::{Error, Primitive, Result, Value};

use super::Machine;
use crate::program::{Fit, Phase, known};
use crate::{MethodId, Type, operators};

impl Machine {
    /// `types` are the static types of the values in Java code, which decide where they are known. A call from
    /// elsewhere has none, and may also widen a number to another class, as Groovy does.
    pub(super) fn chosen(
        &self,
        candidates: &[MethodId],
        values: &[Value],
        types: &[Type],
    ) -> Option<(MethodId, Vec<Value>)> {
        let program = &self.program;
        if values.is_empty()
            && let Some(method) = candidates.iter().find(|method| program.method(**method).arity == 0)
        {
            return Some((*method, Vec::new()));
        }
        let by_value = |method, index: usize, phase| {
            self.value_fit(&values[index], program.parameter(method, index, phase), phase, types.is_empty())
        };
        let by_type = |method, index: usize, phase| match types
            .get(index)
            .map(|from| program.fit(from, program.parameter(method, index, phase), phase))
        {
            None | Some(Fit::Maybe) => by_value(method, index, phase),
            Some(fit) => fit,
        };
        let widened = |method, index: usize, phase| {
            let is_widened = widened(&values[index], program.parameter(method, index, phase)).is_some();
            by_value(method, index, phase).max((is_widened && types.is_empty()).into())
        };
        let choose = |fit: &dyn Fn(MethodId, usize, Phase) -> Fit| program.choose(candidates, values.len(), fit);
        let choice = choose(&by_type).or_else(|| choose(&by_value)).or_else(|| choose(&widened))?;
        let (method, phase) = (choice.best[0], choice.phase);
        let convert = |(index, value)| self.converted_value(value, program.parameter(method, index, phase)).ok();
        let mut arguments: Vec<_> = values.iter().enumerate().map(convert).collect::<Option<_>>()?;
        if phase == Phase::Packing {
            let fixed = program.method(method).arity - 1;
            let rest = arguments.split_off(fixed);
            arguments.push(Value::array(&program.type_name(program.parameter(method, fixed, phase)), rest));
        }
        Some((method, arguments))
    }

    fn value_fit(&self, value: &Value, to: &Type, phase: Phase, prefers_primitives: bool) -> Fit {
        let program = &self.program;
        match (value.primitive(), program.erased(to)) {
            (Some(primitive), to) if prefers_primitives => program.fit(&Type::Primitive(primitive), &to, phase),
            (Some(primitive), to) => program.fit(&Type::Primitive(primitive).boxed(), &to, phase),
            (_, Type::Primitive(_)) => Fit::No,
            _ if value.is_null() => Fit::Yes,
            (_, Type::Class(class, _)) if value.is_lambda() && class != known::OBJECT && program.is_defined(class) => {
                let wanted = program.functional_method(class).map(|method| program.method(method).arity);
                (wanted.is_some() && value.arity().is_none_or(|arity| Some(arity) == wanted)).into()
            }
            (_, to) => self.may_be(value, &to),
        }
    }

    pub(super) fn converted(&self, method: MethodId, values: &[Value]) -> Result<Vec<Value>> {
        let parameters = &self.program.signature(method).parameters;
        if parameters.len() != values.len() {
            let counts = format!("{} expected: {}", values.len(), parameters.len());
            return Err(Error::illegal_argument(format!("wrong number of arguments: {counts}")));
        }
        values.iter().zip(parameters).map(|(value, to)| self.converted_value(value, to)).collect()
    }

    pub(super) fn converted_value(&self, value: &Value, to: &Type) -> Result<Value> {
        match (widened(value, to), to) {
            (Some(number), _) => Ok(number),
            (_, Type::Primitive(to)) => operators::convert(value, *to),
            _ => Ok(value.clone().plain()),
        }
    }
}

/// A number as the wider class that a parameter wants.
fn widened(value: &Value, to: &Type) -> Option<Value> {
    match (to.unboxed(), value.primitive()) {
        (Some(to), Some(from)) => value.to_primitive(to).filter(|_| from.widens_to(to)),
        (Some(Primitive::Double), None) => value.to_primitive(Primitive::Double),
        (None, Some(_)) if to.class() == Some(known::BIG_DECIMAL) => value.to_decimal().map(Value::Decimal),
        _ => None,
    }
}
