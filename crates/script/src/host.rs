use jiff::ZonedDateTime;

use crate::{Class, EnumValue, Error, Object, Result, Value};

/// Everything outside a script. Only [`Host::variable`] is required.
///
/// `Ok(None)` means "I have nothing of that name", and each method says what the interpreter makes of it. A `target`
/// is always the host's own: a [`Value::Object`], or a [`Value::Class`] or [`Value::Enum`] that it resolved.
/// A host may run other scripts from inside any of these methods.
pub trait Host {
    /// A free name, `this` included. `None` reads as null, as on a server. What a script assigns stays in the script.
    fn variable(&self, name: &str) -> Result<Option<Value>>;

    /// A call with no receiver, such as `__repo__(Order)`, or `getName()` in a computed field. `None` throws.
    fn function(&self, _name: &str, _arguments: &[Value]) -> Result<Option<Value>> {
        Ok(None)
    }

    /// A model, enum, repository or other class, by its simple or its full name. Using an unknown one is unsupported.
    fn class(&self, _name: &str) -> Option<Class> {
        None
    }

    /// The constants of an enum, in order. The interpreter derives `Status.OPEN`, `valueOf`, `values` and casts.
    fn enum_constants(&self, _class: &Class) -> Option<Vec<EnumValue>> {
        None
    }

    /// `target.name`, `target['name']`, and a getter that [`Host::method`] passed over. `None` throws.
    fn property(&self, _target: &Value, _name: &str) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `target.name = value`, and a setter that [`Host::method`] passed over. `false` throws.
    fn set_property(&self, _target: &Object, _name: &str, _value: Value) -> Result<bool> {
        Ok(false)
    }

    /// On `None`, getters, setters and the methods of every object (`with`, `equals`…) are tried, and then the call is
    /// unsupported. A GString argument arrives as a plain string, and named arguments as a first, map argument.
    fn method(&self, _target: &Value, _name: &str, _arguments: &[Value]) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `new Class(arguments)`. `None` is unsupported.
    fn construct(&self, _class: &Class, _arguments: &[Value]) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `instanceof`, casts and typed declarations.
    fn is_instance(&self, object: &Object, class: &Class) -> bool {
        object.class_name() == class.name()
    }

    /// `toString()`.
    fn text(&self, object: &Object) -> Result<String> {
        Err(Error::lacking(format_args!("the text of a {}", object.class_name())))
    }

    /// Whether `list.size` reads the list's own private field, as it does before Groovy 4 and Java 17.
    fn reads_list_size(&self) -> bool {
        false
    }

    /// The present, in the server's time zone, for `LocalDate.now()` and the like. `None` is unsupported.
    fn now(&self) -> Option<ZonedDateTime> {
        None
    }
}

/// A host that has only variables.
#[derive(Debug, Default, Clone)]
pub struct Variables(Vec<(String, Value)>);

impl<Name: Into<String>> FromIterator<(Name, Value)> for Variables {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(variables: I) -> Self {
        Self(variables.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl Host for Variables {
    fn variable(&self, name: &str) -> Result<Option<Value>> {
        Ok(self.0.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone()))
    }
}
