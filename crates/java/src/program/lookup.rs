//! Inherited members, and which method overrides which.

use std::sync::Arc;

use super::{Body, ClassId, FieldId, MethodId, Program, Type, cached, known};
use crate::syntax::modifier;

impl Program {
    /// Its own and inherited, nearest first, without those that are overridden.
    pub fn methods_named(&self, class: ClassId, name: &str) -> Arc<[MethodId]> {
        let visible = &self.class(class).visible_methods;
        if let Some(found) = visible.read().get(name) {
            return found.clone();
        }
        let mut found: Vec<MethodId> = Vec::new();
        for ancestor in self.ancestors(class) {
            let nearer = found.len();
            for id in self.own_methods_named(*ancestor, name) {
                let method = self.method(*id);
                let is_inherited = !(method.is_private() || (method.is_static() && self.is_interface(*ancestor)));
                if (*ancestor == class || is_inherited)
                    && !found[..nearer].iter().any(|own| self.overrides(class, *own, *id))
                {
                    found.push(*id);
                }
            }
        }
        visible.write().entry(name.into()).or_insert(found.into()).clone()
    }

    /// Its own or inherited, private or not.
    pub fn field_named(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self.ancestors(class).iter().find_map(|ancestor| self.members(*ancestor).fields_by_name.get(name).copied())
    }

    /// What runs when `declared` is called on an instance of `class`: `declared` itself if nothing implements it.
    pub fn implementation(&self, class: ClassId, declared: MethodId) -> MethodId {
        let wanted = self.method(declared);
        if wanted.is_private() || wanted.is_static() || (wanted.owner == class && !wanted.is_abstract()) {
            return declared;
        }
        if let Some(found) = self.implementations.read().get(&(class, declared)) {
            return *found;
        }
        let in_ancestor = |ancestor: &ClassId| {
            let can_run = |id: &&MethodId| {
                self.method(**id).modifiers & (modifier::ABSTRACT | modifier::PRIVATE | modifier::STATIC) == 0
            };
            let own = || self.own_methods_named(*ancestor, &wanted.name).iter().filter(can_run).copied();
            own()
                .find(|id| *id == declared)
                .or_else(|| own().find(|id| self.overrides(class, *id, declared)))
                .or_else(|| own().find(|id| self.narrows_native(*id, declared)))
        };
        let found = self.ancestors(class).iter().find_map(in_ancestor).unwrap_or(declared);
        self.implementations.write().insert((class, declared), found);
        found
    }

    /// Whether two methods of one name that `class` has take the same parameters.
    pub fn overrides(&self, class: ClassId, method: MethodId, other: MethodId) -> bool {
        let (first, second) = (self.method(method), self.method(other));
        if first.arity != second.arity || first.arity == 0 {
            return first.arity == second.arity;
        }
        let erased = |id: MethodId, seen_from: Option<ClassId>| -> Vec<Type> {
            let bindings = seen_from.map(|class| self.bindings_through(&self.own_type(class), self.method(id).owner));
            let bindings = bindings.unwrap_or_default();
            self.signature(id)
                .parameters
                .iter()
                .map(|parameter| self.erased(&parameter.substitute(&bindings)))
                .collect()
        };
        let is_generic = [first, second].iter().any(|method| !self.type_parameters(method.owner).is_empty());
        let agree = |seen_from| erased(method, seen_from) == erased(other, seen_from);
        agree(None) || (is_generic && (agree(Some(first.owner)) || agree(Some(class))))
    }

    /// Native signatures give no bounds, so a type variable of a native method matches any class.
    fn narrows_native(&self, method: MethodId, declared: MethodId) -> bool {
        let (own, wanted) = (self.signature(method), self.signature(declared));
        let is_native = |id| matches!(self.method(id).body, Body::Native(_));
        let matches = |(own, declared): (&Type, &Type)| match declared {
            Type::Variable(variable) if is_native(method) || wanted.variables.contains(variable) => {
                own.primitive().is_none()
            }
            _ => self.erased(own) == self.erased(declared),
        };
        is_native(declared)
            && self.method(method).owner != self.method(declared).owner
            && own.parameters.len() == wanted.parameters.len()
            && own.parameters.iter().zip(&wanted.parameters).all(matches)
    }

    /// The method that a lambda of this interface implements.
    pub fn functional_method(&self, class: ClassId) -> Option<MethodId> {
        *cached(&self.class(class).functional, || {
            let is_open = |id: &&MethodId| {
                let method = self.method(**id);
                let is_declared = match (&method.body, &self.content(method.owner).native) {
                    (Body::Native(own), Some(owner)) => {
                        owner.functional.as_ref().is_some_and(|one| Arc::ptr_eq(one, own))
                    }
                    _ => true,
                };
                let runs = self.method(self.implementation(class, **id));
                let is_of_object = self
                    .own_methods_named(known::OBJECT, &method.name)
                    .iter()
                    .any(|other| self.overrides(class, **id, *other));
                is_declared && method.is_abstract() && runs.is_abstract() && !is_of_object
            };
            let ancestors = if self.is_interface(class) { self.ancestors(class) } else { &[] };
            ancestors.iter().flat_map(|ancestor| self.methods(*ancestor)).find(is_open).copied()
        })?
    }
}
