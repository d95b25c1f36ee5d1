//! Choosing an overload by the runtime values, as Groovy and reflection do. `None` means that none fits.

use std::sync::Arc;

use super::{Method, Natives, Primitive, Type};
use crate::{Error, Result, Runtime, Value};

/// What a conversion costs. The overload with the lowest sum wins, and the nearest among equals.
const BOXING: usize = 1;
const TO_OBJECT: usize = 50;
const FROM_DECIMAL: usize = 100;
const PACKING: usize = 1000;

impl Natives {
    pub fn call(&self, runtime: &dyn Runtime, target: &Value, name: &str, values: &[Value]) -> Result<Option<Value>> {
        let Some(class) = self.class_of(target) else {
            return Err(Error::null_pointer(format!("Cannot invoke \"{name}()\" on null")));
        };
        self.invoke_best(runtime, class.methods_named(name).iter(), target, values)
    }

    pub fn call_static(
        &self,
        runtime: &dyn Runtime,
        class: &str,
        name: &str,
        values: &[Value],
    ) -> Result<Option<Value>> {
        let Some(class) = self.class(class) else { return Ok(None) };
        let statics = class.methods_named(name).iter().filter(|method| method.is_static);
        self.invoke_best(runtime, statics, &Value::Null, values)
    }

    pub fn construct(&self, runtime: &dyn Runtime, class: &str, values: &[Value]) -> Result<Option<Value>> {
        let Some(class) = self.class(class) else { return Ok(None) };
        self.invoke_best(runtime, class.constructors.iter(), &Value::Null, values)
    }

    /// Invokes the one of `methods` that fits best, with numbers widened and variable arguments packed.
    pub fn invoke_best<'a>(
        &self,
        runtime: &dyn Runtime,
        methods: impl Iterator<Item = &'a Arc<Method>>,
        this: &Value,
        values: &[Value],
    ) -> Result<Option<Value>> {
        let fitting = methods.filter_map(|method| Some((self.method_cost(runtime, method, values)?, method)));
        let Some((cost, method)) = fitting.min_by_key(|(cost, _)| *cost) else { return Ok(None) };
        let fixed = method.parameters.len() - usize::from(cost >= PACKING);
        let mut arguments: Vec<_> =
            method.parameters[..fixed].iter().zip(values).map(|(to, value)| convert(value, to)).collect();
        if let Some(Type::Array(element)) = method.parameters.get(fixed) {
            arguments
                .push(Value::array(&element.erased(), values[fixed..].iter().map(|value| convert(value, element))));
        }
        method.invoke(runtime, this, &arguments).map(Some)
    }

    /// For native values, and for the native part of any other.
    pub fn is_instance(&self, value: &Value, class: &str) -> bool {
        let name = value.class_name();
        !value.is_null() && (self.is_subclass(&name, class) || self.class_of(value).is_some_and(|own| own.is_a(class)))
    }

    /// Whether `class` is `ancestor`, or a native class or an array below it.
    pub fn is_subclass(&self, class: &str, ancestor: &str) -> bool {
        match (class.strip_suffix("[]"), ancestor.strip_suffix("[]")) {
            _ if class == ancestor => true,
            (Some(element), Some(ancestor)) => self.is_subclass(element, ancestor),
            _ if ancestor == "java.lang.Object" => Primitive::named(class).is_none(),
            _ => self.class(class).is_some_and(|class| class.is_a(ancestor)),
        }
    }

    fn method_cost(&self, runtime: &dyn Runtime, method: &Method, values: &[Value]) -> Option<usize> {
        let sum = |types: &[Type]| types.iter().zip(values).map(|(to, value)| self.cost(runtime, value, to)).sum();
        let exact: Option<usize> = if method.parameters.len() == values.len() { sum(&method.parameters) } else { None };
        exact.map(|cost| cost.min(PACKING - 1)).or_else(|| {
            let (Type::Array(element), fixed) = method.parameters.split_last().filter(|_| method.is_varargs)? else {
                return None;
            };
            let rest = values.get(fixed.len()..)?.iter().map(|value| self.cost(runtime, value, element));
            Some(PACKING + sum(fixed)? + rest.sum::<Option<usize>>()?)
        })
    }

    fn cost(&self, runtime: &dyn Runtime, value: &Value, to: &Type) -> Option<usize> {
        match (to, value) {
            (Type::Primitive(Primitive::Double), Value::Decimal(_) | Value::BigInt(_)) => Some(FROM_DECIMAL),
            (Type::Class(name, _), _) if promoted(value, name).is_some() => Some(FROM_DECIMAL),
            (Type::Primitive(to), _) => {
                value.primitive().filter(|from| from.widens_to(*to)).map(|from| 2 * (*to as usize - from as usize))
            }
            (Type::Void, _) => None,
            (Type::Variable(_), _) => Some(TO_OBJECT),
            (Type::Class(name, _), _) if **name == *"java.lang.Object" => Some(TO_OBJECT),
            (_, Value::Null) => Some(TO_OBJECT + 1),
            (Type::Array(element), Value::List(list)) => {
                let own = list.element()?;
                let is_reference = |name: &str| Primitive::named(name).is_none();
                let wanted = element.erased();
                let fits = || {
                    is_reference(own)
                        && is_reference(&wanted)
                        && list.to_vec().iter().all(|item| self.cost(runtime, item, element).is_some())
                };
                if own == wanted { Some(0) } else { fits().then_some(BOXING) }
            }
            (Type::Array(_), _) => None,
            (Type::Class(name, _), _) if value.class_name() == **name => Some(BOXING),
            (Type::Class(name, _), Value::GString(_)) if **name == *"java.lang.String" => Some(BOXING),
            (Type::Class(name, _), _) if runtime.is_instance(value, name) => {
                let ancestors = self.class_of(value).map_or(&[][..], |class| &class.ancestors);
                Some(BOXING + 1 + ancestors.iter().position(|ancestor| ancestor.name == *name).unwrap_or(0))
            }
            (Type::Class(name, _), _) if value.is_lambda() => {
                let wanted = self.class(name)?.functional.as_ref()?.parameters.len();
                Some(if value.arity().is_none_or(|arity| arity == wanted) { BOXING } else { TO_OBJECT - 1 })
            }
            (Type::Class(..), _) => None,
        }
    }
}

/// A number as a wider class of number, which Groovy passes it for.
fn promoted(value: &Value, class: &str) -> Option<Value> {
    match (value, class) {
        (Value::Decimal(_), "java.math.BigDecimal") | (Value::BigInt(_), "java.math.BigInteger") => None,
        (_, "java.math.BigDecimal") => value.to_decimal().map(Value::from),
        (_, "java.math.BigInteger") => value.as_i64().map(|whole| Value::BigInt(whole.into())),
        (Value::Int(whole), "java.lang.Long") => Some(Value::Long((*whole).into())),
        _ => None,
    }
}

fn convert(value: &Value, to: &Type) -> Value {
    match (to, value) {
        (Type::Primitive(to), _) => value.to_primitive(*to).unwrap_or_else(|| value.clone()),
        (Type::Class(name, _), Value::GString(text)) if **name != *"java.lang.Object" => Value::Str(text.clone()),
        (Type::Class(name, _), _) => promoted(value, name).unwrap_or_else(|| value.clone()),
        _ => value.clone(),
    }
}
