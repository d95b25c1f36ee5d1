//! What the name of a type means where it is written.

use std::sync::Arc;

use greenroom_values::Primitive;

use super::{ClassId, Origin, Program, Type, known};
use crate::syntax::{Name, TypeName};

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub class: ClassId,
    /// A method's type variables and local classes, the innermost last.
    pub types: &'a [(Name, Type)],
    /// In `extends` and `implements`, where the members of the class are not in scope.
    pub is_header: bool,
}

/// The classes of `java.lang` that may have no native, so that a stop names them rightly.
const JAVA_LANG: &str = "ClassLoader Deprecated FunctionalInterface Module Override Process ProcessBuilder \
    ProcessHandle Runtime SafeVarargs SecurityManager StackWalker SuppressWarnings ThreadGroup Void";

pub(super) fn qualified(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}

impl Program {
    pub(crate) fn resolve(&self, written: &TypeName, scope: Scope) -> Type {
        crate::with_stack(|| match written {
            TypeName::Array(element) => Type::Array(Arc::new(self.resolve(element, scope))),
            TypeName::Wildcard { bound: Some(bound), is_lower: true } => {
                Type::Above(Arc::new(self.resolve(bound, scope)))
            }
            TypeName::Wildcard { bound: Some(bound), .. } => self.resolve(bound, scope),
            TypeName::Wildcard { bound: None, .. } => Type::of(known::OBJECT),
            TypeName::Named { path, arguments, .. } => match (self.resolve_path(path, scope), arguments) {
                (Type::Class(class, _), Some(arguments)) => {
                    Type::Class(class, arguments.iter().map(|argument| self.resolve(argument, scope)).collect())
                }
                (other, _) => other,
            },
        })
    }

    pub(crate) fn resolve_path(&self, path: &str, scope: Scope) -> Type {
        match (path, Primitive::named(path)) {
            (_, Some(primitive)) => return Type::Primitive(primitive),
            ("void", _) => return Type::Void,
            ("var", _) => return Type::Unknown,
            _ => {}
        }
        let mut parts = path.split('.');
        let first = parts.next().unwrap_or_default();
        match self.simple_type(first, scope) {
            Some(Type::Class(class, _)) => {
                Type::of(parts.fold(class, |outer, name| self.member_or_missing(outer, name)))
            }
            Some(variable) => variable,
            None if path.contains('.') && first.starts_with(char::is_lowercase) => Type::of(self.class_named(path)),
            None => Type::of(self.unimported(path, scope.class)),
        }
    }

    /// The missing class that a name with no import must mean.
    pub(crate) fn unimported(&self, name: &str, from: ClassId) -> ClassId {
        let package = if JAVA_LANG.split(' ').any(|known| known == name) { "java.lang" } else { self.package(from) };
        self.class_named(&qualified(package, name))
    }

    pub(crate) fn member_or_missing(&self, outer: ClassId, name: &str) -> ClassId {
        self.member_class(outer, name).unwrap_or_else(|| self.class_named(&qualified(self.name(outer), name)))
    }

    pub(crate) fn simple_type(&self, name: &str, scope: Scope) -> Option<Type> {
        if let Some((_, found)) = scope.types.iter().rev().find(|(known, _)| &**known == name) {
            return Some(found.clone());
        }
        let class = scope.class;
        let variable = self.type_parameters(class).iter().find(|variable| &**self.variable_name(**variable) == name);
        if let Some(variable) = variable {
            return Some(Type::Variable(*variable));
        }
        if scope.is_header {
            return self.type_around(class, name);
        }
        let visible = &self.class(class).visible_types;
        if let Some(found) = visible.read().get(name) {
            return found.clone();
        }
        let found = self.member_class(class, name).map(Type::of).or_else(|| self.type_around(class, name));
        visible.write().insert(name.into(), found.clone());
        found
    }

    fn type_around(&self, class: ClassId, name: &str) -> Option<Type> {
        if self.simple_name(class) == name {
            return Some(Type::of(class));
        }
        let Some(outer) = self.outer(class) else { return self.type_in_file(class, name).map(Type::of) };
        let types = self.local(class).map_or(&[][..], |local| &local.types);
        crate::with_stack(|| self.simple_type(name, Scope { class: outer, types, is_header: false }))
    }

    fn type_in_file(&self, class: ClassId, name: &str) -> Option<ClassId> {
        let content = self.content(class);
        for import in content.imports().filter(|import| !import.is_wildcard) {
            let Some(owner) = import.path.strip_suffix(name).and_then(|it| it.strip_suffix('.')) else { continue };
            if !import.is_static {
                return Some(self.class_named(&import.path));
            }
            if let Some(member) = self.find(owner).and_then(|owner| self.member_class(owner, name)) {
                return Some(member);
            }
        }
        for (_, file) in &content.files {
            if let Some(sibling) = file.unit.types.iter().find(|sibling| &*sibling.name == name) {
                return self.find(&qualified(&file.unit.package, name)).or_else(|| Some(self.top_level(file, sibling)));
            }
        }
        let wildcards = content.imports().filter(|import| import.is_wildcard).map(|import| &*import.path);
        let mut packages = [self.package(class)].into_iter().chain(wildcards).chain(["java.lang"]);
        packages.find_map(|package| self.find(&qualified(package, name)))
    }

    /// Its own or inherited.
    pub(crate) fn member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        self.own_member_class(class, name).or_else(|| {
            self.ancestors(class).iter().skip(1).find_map(|ancestor| self.own_member_class(*ancestor, name))
        })
    }

    pub(super) fn own_member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        if matches!(self.class(class).origin, Origin::Native | Origin::Supplied)
            && let Some(found) = self.find_top_level(&qualified(self.name(class), name))
        {
            return Some(found);
        }
        let declaration = self.declaration(class)?.types.iter().find(|member| &*member.name == name)?;
        Some(self.nested(class, declaration, None))
    }

    /// The classes that it declares as members.
    pub fn member_classes(&self, class: ClassId) -> Vec<ClassId> {
        let declared = self.declaration(class).into_iter().flat_map(|declaration| &declaration.types);
        declared.map(|member| self.nested(class, member, None)).collect()
    }

    /// The classes whose static member `name` the file of `class` imports, by name before by wildcard.
    pub(crate) fn static_imports(&self, class: ClassId, name: &str) -> Vec<ClassId> {
        let content = self.content(self.enclosing(class).last().unwrap_or(class));
        let statics = || content.imports().filter(|import| import.is_static);
        let named = statics().filter(|import| !import.is_wildcard).filter_map(|import| import.path.rsplit_once('.'));
        let named = named.filter(|(_, last)| *last == name).map(|(owner, _)| owner);
        let all = statics().filter(|import| import.is_wildcard).map(|import| &*import.path);
        named.chain(all).map(|owner| self.class_named(owner)).collect()
    }
}
