//! What the names in the source refer to, for an editor and for analysis.

use std::ops::Range;
use std::sync::Arc;

use super::Lowerer;
use crate::program::Scope;
use crate::syntax::{Position, TypeName};
use crate::{ClassId, FieldId, MethodId, Program, Type};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    pub line: u32,
    /// The bytes of the name. Empty where none is written, as for an implied `super()`.
    pub span: Range<u32>,
    pub to: Referent,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Referent {
    Class(ClassId),
    /// A call or a method reference, with the static class of its receiver, from which to follow a binding.
    Method {
        method: MethodId,
        receiver: Option<ClassId>,
    },
    /// A call that static types do not settle. It has no class if the receiver's type is unknown, and no candidates
    /// if the class has no method of that name.
    Unresolved {
        class: Option<ClassId>,
        name: Arc<str>,
        candidates: Vec<MethodId>,
    },
    Field(FieldId),
    /// A parameter or a local variable, and where it is declared.
    Local(Position),
    /// A local or anonymous class is declared here.
    Declaration(ClassId),
    /// Running it would stop, for this reason.
    Nothing(String),
}

impl Lowerer<'_> {
    pub(super) fn note(&mut self, at: Position, name: &str, to: impl FnOnce() -> Referent) {
        if let Some(references) = &mut self.references {
            references.push(Reference { line: at.line, span: at.offset..at.offset + name.len() as u32, to: to() });
        }
    }

    pub(super) fn note_type(&mut self, written: &TypeName) {
        let mut rest = if self.references.is_some() { vec![written] } else { return };
        while let Some(written) = rest.pop() {
            match written {
                TypeName::Array(inner) | TypeName::Wildcard { bound: Some(inner), .. } => rest.push(inner),
                TypeName::Wildcard { .. } => {}
                TypeName::Named { path, arguments, at } => {
                    if let Type::Class(class, _) = self.program.resolve_path(path, self.scope()) {
                        self.note(*at, path.rsplit('.').next().unwrap_or(path), || Referent::Class(class));
                    }
                    rest.extend(arguments.iter().flatten());
                }
            }
        }
    }
}

impl Program {
    /// Those in a method, in its lambdas and in the classes that it declares. The method is lowered anew.
    pub fn references(&self, method: MethodId) -> Vec<Reference> {
        let mut lowerer = Lowerer::new(self, self.method(method).owner);
        lowerer.references = Some(Vec::new());
        lowerer.method(method);
        if let Some(declaration) = self.method(method).declaration() {
            let parameters = declaration.parameters.iter().map(|parameter| &parameter.type_name);
            parameters.chain(&declaration.returns).chain(&declaration.throws).for_each(|name| lowerer.note_type(name));
        }
        let mut references = lowerer.references.unwrap_or_default();
        for index in 0..references.len() {
            if let Referent::Declaration(class) = references[index].to {
                references.extend(crate::with_stack(|| self.class_references(class)));
            }
        }
        references
    }

    /// Those in the whole of a class, with its member classes and the imports of its file.
    pub fn class_references(&self, class: ClassId) -> Vec<Reference> {
        self.references_where(class, &|_| true)
    }

    /// What the name at a byte of the file of a top-level class refers to.
    pub fn referent(&self, class: ClassId, offset: u32) -> Option<Referent> {
        let mut references = self.references_where(class, &|span| span.contains(&offset));
        references.retain(|reference| {
            !reference.span.is_empty() && (reference.span.start..=reference.span.end).contains(&offset)
        });
        // A constructor says more than its class.
        references
            .into_iter()
            .min_by_key(|reference| matches!(reference.to, Referent::Class(_)))
            .map(|reference| reference.to)
    }

    fn references_where(&self, class: ClassId, is_wanted: &dyn Fn(&Range<u32>) -> bool) -> Vec<Reference> {
        let Some(declaration) = self.declaration(class) else { return Vec::new() };
        let mut lowerer = Lowerer::new(self, class);
        lowerer.references = Some(Vec::new());
        let fields = declaration.fields.iter().map(|field| &field.type_name);
        fields.chain(&declaration.superclass).chain(&declaration.interfaces).for_each(|name| lowerer.note_type(name));
        for import in self.content(class).imports().filter(|_| self.outer(class).is_none()) {
            let scope = Scope { class, types: &[], is_header: true };
            if let Some(found) = self.resolve_path(&import.path, scope).class().filter(|found| !self.is_missing(*found))
            {
                lowerer.note(import.at, self.simple_name(found), || Referent::Class(found));
            }
        }
        let mut references = lowerer.references.unwrap_or_default();
        let members = self.members(class);
        let methods = self.methods(class).iter().chain(self.constructors(class));
        for method in methods.chain(&members.initializer).chain(&members.static_initializer) {
            // A member that is derived from others has no text.
            if self.method(*method).declaration().is_none_or(|own| !own.span.is_empty() && is_wanted(&own.span)) {
                references.extend(self.references(*method));
            }
        }
        for member in self.member_classes(class) {
            if self.declaration(member).is_some_and(|own| !own.span.is_empty() && is_wanted(&own.span)) {
                references.extend(crate::with_stack(|| self.references_where(member, is_wanted)));
            }
        }
        references
    }
}
