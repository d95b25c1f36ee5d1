//! Annotations, with their names resolved and their values worked out.

use std::sync::Arc;

use super::{ClassId, FieldId, MethodId, Program, Scope, Type, known};
use crate::syntax::{AnnotationUse, Expression, ExpressionKind, Import, Literal, Modifiers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Annotated {
    Class(ClassId),
    Method(MethodId),
    Parameter(MethodId, usize),
    Field(FieldId),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Annotation {
    /// Known by name even if it is missing, as most are: compare [`Program::name`].
    pub class: ClassId,
    /// Those that are written. Defaults are left to the code that uses the annotation.
    pub values: Vec<(Arc<str>, AnnotationValue)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum AnnotationValue {
    Constant(Literal),
    Class(Type),
    /// An enum constant, or a constant of a native or missing class.
    Field(ClassId, Arc<str>),
    Annotation(Annotation),
    Array(Vec<AnnotationValue>),
    Unknown,
}

impl Annotation {
    pub fn value(&self, name: &str) -> Option<&AnnotationValue> {
        self.values.iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
    }

    /// The items of an array, which may be written as its only item. Empty if it is not written.
    pub fn items(&self, name: &str) -> &[AnnotationValue] {
        match self.value(name) {
            Some(AnnotationValue::Array(items)) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }
}

impl Program {
    /// Those written on it. Natives have none.
    pub fn annotations(&self, on: Annotated) -> Vec<Annotation> {
        let Some((class, modifiers)) = self.written_modifiers(on) else { return Vec::new() };
        modifiers.annotations.iter().map(|written| self.read_annotation(class, written)).collect()
    }

    /// Those of a class that is made from data, or of one of its fields.
    pub(crate) fn supplied_annotations(&self, on: Annotated) -> Vec<Annotation> {
        let (class, field) = match on {
            Annotated::Class(class) => (class, None),
            Annotated::Field(id) => (self.field(id).owner, Some(&*self.field(id).name)),
            Annotated::Method(_) | Annotated::Parameter(..) => return Vec::new(),
        };
        let supplied = self.supplied.iter().flat_map(|classes| classes.annotations(self.name(class), field));
        let constant = |(name, value): (&str, Literal)| (name.into(), AnnotationValue::Constant(value));
        supplied
            .map(|it| Annotation {
                class: self.class_named(it.class),
                values: it.values.into_iter().map(constant).collect(),
            })
            .collect()
    }

    /// The one with this full name. It is quick where there is none.
    pub fn annotation(&self, on: Annotated, name: &str) -> Option<Annotation> {
        let (class, modifiers) = self.written_modifiers(on)?;
        let written = modifiers.annotation(name.rsplit('.').next()?)?;
        let found = self.read_annotation(class, written);
        let is_in_package =
            |import: &Import| import.is_wildcard && name.rsplit_once('.') == Some((&import.path, &written.name));
        // A wildcard import cannot be seen to hold a class that is missing.
        let is_imported =
            || self.content(class).imports().any(is_in_package) && self.package(found.class) == self.package(class);
        let is_it = &**self.name(found.class) == name || (self.is_missing(found.class) && is_imported());
        is_it.then(|| Annotation { class: self.class_named(name), ..found })
    }

    fn written_modifiers(&self, on: Annotated) -> Option<(ClassId, &Modifiers)> {
        Some(match on {
            Annotated::Class(class) => (class, &self.declaration(class)?.modifiers),
            Annotated::Method(method) => (self.method(method).owner, &self.method(method).declaration()?.modifiers),
            Annotated::Parameter(method, index) => {
                (self.method(method).owner, &self.method(method).declaration()?.parameters.get(index)?.modifiers)
            }
            Annotated::Field(id) => {
                let field = self.field(id);
                let constant = self.declaration(field.owner)?.constants.iter().find(|each| each.name == field.name);
                let variable = || self.field_declaration(id).map(|variable| &variable.modifiers);
                (field.owner, constant.map(|constant| &constant.modifiers).or_else(variable)?)
            }
        })
    }

    fn read_annotation(&self, class: ClassId, written: &AnnotationUse) -> Annotation {
        let scope = Scope { class, types: &[], is_header: false };
        Annotation {
            class: self.resolve_path(&written.name, scope).class().unwrap_or(known::ANNOTATION),
            values: written
                .values
                .iter()
                .map(|(name, value)| (name.clone(), self.annotation_value(class, value)))
                .collect(),
        }
    }

    pub(crate) fn annotation_value(&self, class: ClassId, written: &Expression) -> AnnotationValue {
        crate::with_stack(|| match &written.kind {
            ExpressionKind::Annotation(inner) => AnnotationValue::Annotation(self.read_annotation(class, inner)),
            ExpressionKind::Elements(_, items) => {
                AnnotationValue::Array(items.iter().map(|item| self.annotation_value(class, item)).collect())
            }
            ExpressionKind::ClassLiteral(name) => {
                AnnotationValue::Class(self.resolve(name, Scope { class, types: &[], is_header: false }))
            }
            _ => crate::lower::annotation_value(self, class, written),
        })
    }
}
