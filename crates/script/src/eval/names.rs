//! What a name stands for: a variable or a class.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Flow, Interpreter};
use crate::library::{casts, classes, signatures};
use crate::syntax::{Access, Kind, Node, Word};
use crate::{Class, Dialect, Error, Result, Value};
use greenroom_values::Shared;

#[derive(Clone)]
pub(super) struct Variable {
    pub name: Arc<str>,
    class: Option<Class>,
    /// Shared with the closures that capture it.
    value: Shared<RefCell<Value>>,
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn unknown_class(name: &str) -> Error {
    Error::unsupported(format!("Greenroom does not know the class `{name}`"))
}

impl Interpreter<'_> {
    pub(super) fn declare(&mut self, name: &Arc<str>, class: Option<Class>, value: Value) {
        self.variables.push(Variable { name: name.clone(), class, value: Shared::new(RefCell::new(value)) });
    }

    pub(super) fn scoped(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = self.variables.len();
        let result = run(self);
        self.variables.truncate(outer);
        result
    }

    pub(super) fn declared(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().rfind(|variable| &*variable.name == name)
    }

    /// A variable of the script's own.
    pub(super) fn own(&self, name: &str) -> Option<Value> {
        let assigned =
            || self.run.bindings.borrow().iter().find(|(known, _)| &**known == name).map(|(_, value)| value.clone());
        self.declared(name).map(|variable| variable.value.borrow().clone()).or_else(assigned)
    }

    pub(super) fn read(&mut self, name: &str) -> Result<Value> {
        if let Some(value) = self.own(name) {
            return Ok(value);
        }
        if let Some(class) = is_capitalised(name).then(|| self.find_class(name)).flatten() {
            return Ok(class.into());
        }
        let delegates = self.run.delegates.borrow().clone();
        for delegate in delegates.iter().rev().filter(|delegate| !delegate.is_null()) {
            if let Some(value) = self.find_property(delegate, name)? {
                return Ok(value);
            }
        }
        Ok(self.host.variable(name)?.unwrap_or_default())
    }

    pub(super) fn write(&mut self, name: &Arc<str>, value: Value) -> Result<Value> {
        if let Some(variable) = self.declared(name).cloned() {
            let value = match &variable.class {
                Some(class) => casts::cast(self, value, class, false)?,
                None => value,
            };
            variable.value.replace(value.clone());
            return Ok(value);
        }
        let delegate = self.run.delegates.borrow().last().cloned();
        if !delegate.map_or(Ok(false), |delegate| self.try_set_property(&delegate, name, value.clone()))? {
            self.run.bindings.borrow_mut().retain(|(known, _)| known != name);
            self.run.bindings.borrow_mut().push((name.clone(), value.clone()));
        }
        Ok(value)
    }

    pub(super) fn find_class(&self, name: &str) -> Option<Class> {
        let full = |name: &str| self.host.class(name).or_else(|| classes::by_full_name(name));
        if name.contains('.') {
            return full(name);
        }
        let imports = self.run.imports.borrow();
        let imported = imports.iter().find_map(|(imported, alias)| match alias {
            Some(alias) => (&**alias == name).then(|| full(imported).unwrap_or_else(|| Class::new(imported.clone()))),
            None => full(&format!("{imported}.{name}")),
        });
        imported.or_else(|| match self.dialect {
            Dialect::Groovy | Dialect::Template => classes::imported(name).or_else(|| self.host.class(name)),
            // An entity's class imports whatever its fields' bodies need.
            _ => self
                .host
                .class(name)
                .or_else(|| classes::imported(name))
                .or_else(|| signatures::by_simple_name(name).map(Class::new)),
        })
    }

    /// The class of a declaration, a cast or a `new`.
    pub(super) fn class(&self, name: &Word) -> Result<Class> {
        let class = classes::special(&name.text).or_else(|| self.find_class(&name.text));
        class.ok_or_else(|| self.missing_class(&name.text, "MultipleCompilationErrorsException").at(&name.range))
    }

    fn missing_class(&self, name: &str, exception: &str) -> Error {
        match signatures::by_simple_name(name) {
            Some(full) => Error::throws(exception, format!("`{name}` is not imported; write `{full}`")),
            None => unknown_class(name),
        }
    }

    /// The target of a property or a call. An unknown class there must not pass for a null variable: the server may have it.
    pub(super) fn receiver(&mut self, node: &Node) -> Flow {
        let value = self.eval(node)?;
        if let (Value::Null, Kind::Name(name)) = (&value, &node.kind)
            && is_capitalised(name)
            && self.own(name).is_none()
            && self.host.variable(name)?.is_none()
        {
            return Err(self.missing_class(name, "NullPointerException").at(&node.range).into());
        }
        Ok(value)
    }

    /// The class that `node` spells as `package.name.Class`, if it does.
    pub(super) fn qualified_class(&self, node: &Node) -> Result<Option<Class>> {
        let Kind::Property { target, name, access: Access::Plain } = &node.kind else { return Ok(None) };
        if !is_capitalised(&name.text) {
            return Ok(None);
        }
        let (mut words, mut node) = (vec![&*name.text], &**target);
        while let Kind::Property { target, name, access: Access::Plain } = &node.kind {
            words.push(&name.text);
            node = target;
        }
        let Kind::Name(root) = &node.kind else { return Ok(None) };
        words.push(root);
        words.reverse();
        let full = words.join(".");
        let is_package = !words[..words.len() - 1].iter().any(|word| is_capitalised(word));
        if self.own(root).is_some() || !is_package {
            return Ok(None);
        }
        match self.find_class(&full) {
            None if words.len() > 2 && self.host.variable(root)?.is_none() => Err(unknown_class(&full)),
            class => Ok(class),
        }
    }
}
