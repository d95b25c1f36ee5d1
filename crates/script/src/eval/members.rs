//! Properties, subscripts and calls: which of them go to the host, and which to the library.

use greenroom_values::{Natives, Throwable};

use super::{Flow, Interpreter, el};
use crate::library::classes::is_hosted;
use crate::library::{self, classes, iteration, natives, signatures, statics};
use crate::syntax::{Access, Kind, Node, Word};
use crate::{Class, Error, Result, Value, budget};

impl Interpreter<'_> {
    pub(super) fn property_node(&mut self, node: &Node, target: &Node, name: &Word, access: Access) -> Flow {
        if let Some(class) = self.qualified_class(node)? {
            return Ok(class.into());
        }
        let target = self.receiver(target)?;
        let value = self.access(&target, access, |interpreter, target| interpreter.property(target, &name.text));
        Ok(value.map_err(|error| error.at(&name.range))?)
    }

    pub(super) fn index_node(&mut self, target: &Node, index: &Node, access: Access) -> Flow {
        let (target, index) = (self.eval(target)?, self.eval(index)?);
        Ok(self.access(&target, access, |interpreter, target| interpreter.index(target, &index))?)
    }

    pub(super) fn call_node(&mut self, target: &Node, name: &Word, arguments: &[Node], access: Access) -> Flow {
        let (target, arguments) = (self.receiver(target)?, self.values(arguments)?);
        let value = self.access(&target, access, |interpreter, target| match interpreter.is_el() {
            true => el::invoke(interpreter, target, &name.text, &arguments),
            false => interpreter.invoke(target, &name.text, &arguments),
        });
        Ok(value.map_err(|error| error.at(&name.range))?)
    }

    pub(super) fn function_node(&mut self, name: &Word, arguments: &[Node]) -> Flow {
        // Here a model wins over a class of the JDK with its name, such as `Currency`.
        let model = match arguments {
            [Node { kind: Kind::Name(model), .. }] if &*name.text == "__repo__" => self.host.class(model),
            _ => None,
        };
        let arguments = match model {
            Some(model) => vec![model.into()],
            None if matches!(&*name.text, "__repo__" | "__bean__") => {
                arguments.iter().map(|class| self.receiver(class)).collect::<Flow<_>>()?
            }
            None => self.values(arguments)?,
        };
        Ok(self.function(&name.text, &arguments)?)
    }

    pub(super) fn construct(&mut self, class: &Word, arguments: &[Node]) -> Flow {
        let class = match self.class(class) {
            Err(_) if classes::is_exception(&class.text) => Class::new(class.text.clone()),
            other => other?,
        };
        let arguments = self.values(arguments)?;
        Ok(self.instantiate(&class, &arguments)?)
    }

    pub(super) fn instantiate(&mut self, class: &Class, arguments: &[Value]) -> Result<Value> {
        let created = match Natives::standard().contains(class.name()) {
            true => natives::construct(self, class, arguments)?,
            false => self.host.construct(class, &for_host(arguments)?)?,
        };
        // Of an exception whose class is not available, the name and the message are enough.
        let exception = || {
            let message = arguments.iter().find_map(Value::as_str).into();
            classes::is_exception(class.name())
                .then(|| Value::object(Throwable::new(class.name(), message, None, Vec::new())))
        };
        created
            .or_else(exception)
            .ok_or_else(|| Error::lacking(format_args!("`new {}`", describe_call(class.simple_name(), arguments))))
    }

    /// Applies `.`, `?.` or `*.`.
    pub(super) fn access(
        &mut self,
        target: &Value,
        access: Access,
        mut get: impl FnMut(&mut Self, &Value) -> Result<Value>,
    ) -> Result<Value> {
        match access {
            _ if target.is_null() && (access != Access::Plain || self.is_el()) => Ok(Value::Null),
            Access::Spread => {
                self.spread(
                    target,
                    |interpreter, item| if item.is_null() { Ok(Value::Null) } else { get(interpreter, item) },
                )
            }
            _ => get(self, target),
        }
    }

    pub(super) fn spread(
        &mut self,
        items: &Value,
        mut get: impl FnMut(&mut Self, &Value) -> Result<Value>,
    ) -> Result<Value> {
        let values =
            iteration::items(self, items)?.into_iter().map(|item| budget::step().and_then(|()| get(self, &item)));
        Ok(Value::List(values.collect::<Result<_>>()?))
    }

    pub(crate) fn property(&mut self, target: &Value, name: &str) -> Result<Value> {
        self.find_property(target, name)?.ok_or_else(|| no_property(target, name))
    }

    pub(super) fn find_property(&mut self, target: &Value, name: &str) -> Result<Option<Value>> {
        match target {
            Value::Null => return Err(Error::null_pointer(format!("cannot read `{name}` of null"))),
            Value::Map(map) => return Ok(Some(map.get(name).unwrap_or_default())),
            Value::Class(class) => return statics::field(self, class, name),
            _ => {}
        }
        if is_hosted(target)
            && let Some(value) = self.host.property(target, name)?
        {
            return Ok(Some(value));
        }
        let class = classes::behaviour_of(target);
        if let Some(getter) = ["get", "is"]
            .map(|prefix| accessor(prefix, name))
            .iter()
            .find(|getter| signatures::accepts(&class, getter, &[]) || natives::has_getter(target, getter))
        {
            return self.invoke(target, getter, &[]).map(Some);
        }
        match target {
            Value::List(_) if name == "length" && class.ends_with("[]") => self.invoke(target, "size", &[]).map(Some),
            Value::List(_) if name == "size" && self.host.reads_list_size() => self.invoke(target, name, &[]).map(Some),
            _ => target.items().map(|items| self.property_of_each(&items, name)).transpose(),
        }
    }

    /// Unlike `*.`, `list.name` leaves out the items that are null.
    fn property_of_each(&mut self, items: &[Value], name: &str) -> Result<Value> {
        let values = items
            .iter()
            .filter(|item| !item.is_null())
            .map(|item| budget::step().and_then(|()| self.property(item, name)));
        Ok(Value::List(values.collect::<Result<_>>()?))
    }

    pub(super) fn set_property(&mut self, target: &Value, name: &str, value: Value) -> Result<Value> {
        if self.try_set_property(target, name, value)? { Ok(Value::Null) } else { Err(no_property(target, name)) }
    }

    pub(super) fn try_set_property(&mut self, target: &Value, name: &str, value: Value) -> Result<bool> {
        match target {
            Value::Null => Err(Error::null_pointer(format!("cannot set `{name}` of null"))),
            Value::Map(map) => map.put(self.run, name.into(), value).map(|_| true),
            _ if target.is_library_object() => {
                Ok(natives::call(self, target, &accessor("set", name), &[value])?.is_some())
            }
            Value::Object(object) => {
                budget::check_shape(&value, 0)?;
                self.host.set_property(object, name, value.plain())
            }
            _ => Ok(false),
        }
    }

    pub(crate) fn index(&mut self, target: &Value, index: &Value) -> Result<Value> {
        match (target, index.as_str()) {
            (Value::Map(map), None) => Ok(map.lookup(self.run, index)?.unwrap_or_default()),
            (_, Some(name)) => self.property(target, name),
            (_, None) => self.operator_method(target, "getAt", &[el::narrowed(index)]),
        }
    }

    fn function(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        if let Some(callee) = self.own(name) {
            return self.invoke(&callee, "call", arguments);
        }
        if self.is_el()
            && let Some(value) = el::function(self, name, arguments)?
        {
            return Ok(value);
        }
        let delegates = self.run.delegates.borrow().clone();
        for delegate in delegates.iter().rev().filter(|delegate| !delegate.is_null()) {
            if let Some(value) = self.find_method(delegate, name, arguments)? {
                return Ok(value);
            }
        }
        if let Some(value) = self.host.function(name, &for_host(arguments)?)? {
            return Ok(value);
        }
        match name {
            "print" | "println" | "printf" => Ok(Value::Null),
            "sprintf" => self.invoke(&Class::new("java.lang.String").into(), "format", arguments),
            "evaluate" | "sleep" | "use" | "getBinding" | "getProperty" | "setProperty" | "hasProperty" => {
                Err(Error::lacking(format_args!("`{name}`")))
            }
            _ => Err(Error::throws(
                "MissingMethodException",
                format!("there is no function `{}`", describe_call(name, arguments)),
            )),
        }
    }

    /// An operator's method, which no entity has.
    pub(crate) fn operator_method(&mut self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        self.find_method(target, name, arguments)?.ok_or_else(|| no_method(target, name, arguments))
    }

    pub(crate) fn invoke(&mut self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        self.find_method(target, name, arguments)?.ok_or_else(|| match target {
            // The application's Java may give these any method.
            Value::Object(_) | Value::Class(_) if is_hosted(target) => lacking_method(target, name, arguments),
            // Nothing here lists all the methods of the other native classes.
            Value::Object(_) | Value::Class(_) if !classes::is_listed(target) => {
                lacking_method(target, name, arguments)
            }
            _ => no_method(target, name, arguments),
        })
    }

    /// `None` where no such method is known to exist.
    fn find_method(&mut self, target: &Value, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        budget::step()?;
        if is_hosted(target)
            && let Some(value) = self.hosted_method(target, name, arguments)?
        {
            return Ok(Some(value));
        }
        if library::exists(target, name, arguments) {
            return library::call(self, target, name, arguments)?
                .map(Some)
                .ok_or_else(|| lacking_method(target, name, arguments));
        }
        if let Some(value) = natives::call(self, target, name, arguments)? {
            return Ok(Some(value));
        }
        match target {
            Value::Map(map) => map.get(name).map(|callee| self.invoke(&callee, "call", arguments)).transpose(),
            _ => Ok(None),
        }
    }

    fn hosted_method(&mut self, target: &Value, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if let Some(value) = self.host.method(target, name, &for_host(arguments)?)? {
            return Ok(Some(value));
        }
        match (arguments, field_of("get", name).or_else(|| field_of("is", name)), field_of("set", name)) {
            ([], Some(field), _) => self.host.property(target, &field),
            ([value], _, Some(field)) => {
                Ok(self.try_set_property(target, &field, value.clone())?.then_some(Value::Null))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn is_instance(&self, value: &Value, class: &Class) -> bool {
        let is_native = || Natives::standard().is_instance(value, class.name());
        match value {
            Value::Null => false,
            Value::Object(object) if is_hosted(value) => is_native() || self.host.is_instance(object, class),
            Value::Object(_) if value.downcast::<Throwable>().is_some() => classes::is_named(value, class.name()),
            // Groovy and the JDK both count, since a GString is text and a range is a list.
            _ if classes::is_listed(value) && signatures::extends(&value.class_name(), class.name()) => true,
            Value::List(list) if list.element().is_some() => {
                is_native() || signatures::extends(classes::ARRAY, class.name())
            }
            _ => is_native(),
        }
    }
}

fn for_host(arguments: &[Value]) -> Result<Vec<Value>> {
    arguments.iter().map(|argument| budget::check_shape(argument, 0).map(|()| argument.clone().plain())).collect()
}

fn accessor(prefix: &str, field: &str) -> String {
    let mut letters = field.chars();
    prefix.chars().chain(letters.next().map(|first| first.to_ascii_uppercase())).chain(letters).collect()
}

fn field_of(prefix: &str, accessor: &str) -> Option<String> {
    let mut letters = accessor.strip_prefix(prefix)?.chars();
    let first = letters.next().filter(char::is_ascii_uppercase)?;
    Some(std::iter::once(first.to_ascii_lowercase()).chain(letters).collect())
}

fn owner(target: &Value) -> String {
    match target {
        Value::Class(class) => class.simple_name().to_owned(),
        _ => target.type_name(),
    }
}

fn describe_call(name: &str, arguments: &[Value]) -> String {
    format!("{name}({})", arguments.iter().map(Value::type_name).collect::<Vec<_>>().join(", "))
}

/// A host provides only part of such a class, and none of what Groovy adds to it, so the member may well exist.
fn is_hosts_jdk_object(target: &Value) -> bool {
    matches!(target, Value::Object(object) if object.class_name().starts_with("java.")) && !target.is_library_object()
}

fn no_property(target: &Value, name: &str) -> Error {
    if is_hosts_jdk_object(target) {
        return Error::lacking(format_args!("`{}.{name}`", owner(target)));
    }
    Error::throws("MissingPropertyException", format!("{} has no property `{name}`", owner(target)))
}

fn no_method(target: &Value, name: &str, arguments: &[Value]) -> Error {
    let call = describe_call(name, arguments);
    match target {
        Value::Null => Error::null_pointer(format!("cannot call `{call}` on null")),
        _ if is_hosts_jdk_object(target) => lacking_method(target, name, arguments),
        _ => Error::throws("MissingMethodException", format!("{} has no method `{call}`", owner(target))),
    }
}

fn lacking_method(target: &Value, name: &str, arguments: &[Value]) -> Error {
    Error::lacking(format_args!("`{}.{}`", owner(target), describe_call(name, arguments)))
}
