//! Static types, and how they relate.

use std::sync::{Arc, OnceLock};

use greenroom_values::Primitive;

use super::{ClassId, Program, Scope, VariableId, box_of, known};
use crate::syntax::{Name, TypeParameter};

/// `? extends T` is `T`, and `?` is `Object`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    /// Not worked out, so that values decide.
    Unknown,
    Void,
    Null,
    Primitive(Primitive),
    /// With its type arguments, of which a raw type has none.
    Class(ClassId, Arc<[Type]>),
    Array(Arc<Type>),
    Variable(VariableId),
    /// `? super T`, as a type argument.
    Above(Arc<Type>),
}

pub(super) struct Variable {
    name: Name,
    /// The class whose header gives its bounds.
    class: Option<ClassId>,
    bounds: OnceLock<Vec<Type>>,
}

pub(crate) type Bindings = Vec<(VariableId, Type)>;

pub(super) const PRIMITIVES: [Primitive; 8] = {
    use Primitive::*;
    [Boolean, Byte, Short, Char, Int, Long, Float, Double]
};

/// A type with more parts than this is given up, since a chain of calls can double it at each one.
const MAX_PARTS: usize = 200;

impl Type {
    pub(crate) const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    pub(crate) const INT: Self = Self::Primitive(Primitive::Int);

    pub fn of(class: ClassId) -> Self {
        Self::Class(class, Arc::default())
    }

    pub fn class(&self) -> Option<ClassId> {
        match self {
            Self::Class(class, _) => Some(*class),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Type] {
        match self {
            Self::Class(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            _ => None,
        }
    }

    /// The primitive that it is, or is the box of.
    pub fn unboxed(&self) -> Option<Primitive> {
        self.primitive().or_else(|| PRIMITIVES.get(self.class()?.0 as usize).copied())
    }

    pub(crate) fn boxed(&self) -> Self {
        self.primitive().map_or_else(|| self.clone(), |primitive| Self::of(box_of(primitive)))
    }

    pub(crate) fn element(&self) -> Option<&Type> {
        match self {
            Self::Array(element) => Some(element),
            _ => None,
        }
    }

    /// `T` for `? super T`, which is what a lambda takes and what inference goes by.
    pub(crate) fn without_wildcard(&self) -> &Type {
        if let Self::Above(bound) = self { bound } else { self }
    }

    pub(crate) fn is_string(&self) -> bool {
        self.class() == Some(known::STRING)
    }

    pub(crate) fn substitute(&self, bindings: &[(VariableId, Type)]) -> Self {
        let result = self.replace(bindings);
        let mut allowed = MAX_PARTS;
        if result.is_within(&mut allowed) { result } else { Self::Unknown }
    }

    fn replace(&self, bindings: &[(VariableId, Type)]) -> Self {
        match self {
            Self::Variable(variable) => {
                bindings.iter().find(|(bound, _)| bound == variable).map_or(self, |(_, to)| to).clone()
            }
            Self::Class(class, arguments) if !arguments.is_empty() && !bindings.is_empty() => {
                Self::Class(*class, arguments.iter().map(|argument| argument.replace(bindings)).collect())
            }
            Self::Array(element) => Self::Array(Arc::new(element.replace(bindings))),
            Self::Above(bound) => Self::Above(Arc::new(bound.replace(bindings))),
            _ => self.clone(),
        }
    }

    fn is_within(&self, allowed: &mut usize) -> bool {
        let Some(left) = allowed.checked_sub(1) else { return false };
        *allowed = left;
        let own = self.without_wildcard();
        own.element().into_iter().chain(own.arguments()).all(|part| part.is_within(allowed))
    }
}

impl Program {
    pub(super) fn new_variable(&self, name: &Name, class: Option<ClassId>) -> VariableId {
        VariableId(self.variables.push(Variable { name: name.clone(), class, bounds: OnceLock::new() }) as u32)
    }

    pub(super) fn bind_variables(&self, variables: &[VariableId], written: &[TypeParameter], scope: Scope) {
        for (variable, written) in variables.iter().zip(written) {
            let bounds = written.bounds.iter().map(|bound| self.resolve(bound, scope)).collect();
            self.variables[variable.0 as usize].bounds.get_or_init(|| bounds);
        }
    }

    pub fn variable_name(&self, variable: VariableId) -> &Arc<str> {
        &self.variables[variable.0 as usize].name
    }

    pub(crate) fn bounds(&self, variable: VariableId) -> &[Type] {
        let variable = &self.variables[variable.0 as usize];
        if let Some(class) = variable.class {
            self.supertypes(class);
        }
        variable.bounds.get().map_or(&[], Vec::as_slice)
    }

    /// The type itself, or for a variable its first bound.
    pub(crate) fn upper(&self, of: &Type) -> Type {
        let mut current = of;
        for _ in 0..16 {
            let variable = match current {
                Type::Variable(variable) => variable,
                Type::Above(_) => break,
                other => return other.clone(),
            };
            let Some(bound) = self.bounds(*variable).first() else { break };
            current = bound;
        }
        Type::of(known::OBJECT)
    }

    pub fn erased(&self, of: &Type) -> Type {
        let (mut element, mut dimensions) = (self.upper(of), 0);
        while let Some(inner) = element.element().filter(|_| dimensions < 256) {
            (element, dimensions) = (self.upper(inner), dimensions + 1);
        }
        (0..dimensions).fold(element.class().map_or(element, Type::of), |element, _| Type::Array(Arc::new(element)))
    }

    /// The name of its erasure, as a `Class` value has it: `int`, `java.util.Map.Entry[]`.
    pub fn type_name(&self, of: &Type) -> String {
        match self.erased(of) {
            Type::Void => "void".to_owned(),
            Type::Primitive(primitive) => primitive.name().to_owned(),
            Type::Array(element) => format!("{}[]", self.type_name(&element)),
            other => self.name(other.class().unwrap_or(known::OBJECT)).to_string(),
        }
    }

    /// The reverse of [`Self::type_name`].
    pub fn type_named(&self, name: &str) -> Type {
        let element = name.trim_end_matches("[]");
        let inner = match Primitive::named(element) {
            Some(primitive) => Type::Primitive(primitive),
            None if element == "void" => Type::Void,
            None => Type::of(self.class_named(element)),
        };
        (0..((name.len() - element.len()) / 2).min(255)).fold(inner, |inner, _| Type::Array(Arc::new(inner)))
    }

    /// A class as its own body sees it.
    pub fn own_type(&self, class: ClassId) -> Type {
        Type::Class(class, self.type_parameters(class).iter().copied().map(Type::Variable).collect())
    }

    /// `variables` are those in scope, and gains those that the type is the first to name.
    pub(super) fn native_type(&self, native: &greenroom_values::Type, variables: &mut Vec<VariableId>) -> Type {
        use greenroom_values::Type as Native;
        match native {
            Native::Void => Type::Void,
            Native::Primitive(primitive) => Type::Primitive(*primitive),
            Native::Array(element) => Type::Array(Arc::new(self.native_type(element, variables))),
            Native::Class(name, arguments) => Type::Class(
                self.class_named(name),
                arguments.iter().map(|argument| self.native_type(argument, variables)).collect(),
            ),
            Native::Variable(name) => {
                let known = variables.iter().copied().find(|variable| self.variable_name(*variable) == name);
                Type::Variable(known.unwrap_or_else(|| {
                    variables.push(self.new_variable(name, None));
                    variables[variables.len() - 1]
                }))
            }
        }
    }

    /// What the type parameters of its class stand for in a type. In a raw type they stand for their erasures.
    pub(crate) fn bindings(&self, of: &Type) -> Bindings {
        let Type::Class(class, arguments) = of else { return Vec::new() };
        let bind = |(index, variable): (usize, &VariableId)| {
            let is_known = |argument: &&Type| !matches!(argument, Type::Above(_) | Type::Class(known::OBJECT, _));
            let given = arguments.get(index).filter(is_known);
            (*variable, given.cloned().unwrap_or_else(|| self.erased(&Type::Variable(*variable))))
        };
        self.type_parameters(*class).iter().enumerate().map(bind).collect()
    }

    /// `ancestor` with the type arguments that `of` gives it: `Iterable<String>` for `List<String>`.
    pub fn as_supertype(&self, of: &Type, ancestor: ClassId) -> Option<Type> {
        let mut current = match of {
            Type::Variable(variable) => {
                let mut bounds = self.bounds(*variable).iter().map(|bound| self.upper(bound));
                bounds.find(|bound| bound.class().is_some_and(|class| self.is_subclass(class, ancestor)))?
            }
            _ => of.boxed(),
        };
        // Bounded, for classes that extend each other.
        for _ in 0..256 {
            let class = current.class()?;
            if class == ancestor {
                return Some(current);
            }
            let leads_there = |parent: &&Type| parent.class().is_some_and(|parent| self.is_subclass(parent, ancestor));
            current = self.supertypes(class).iter().find(leads_there)?.substitute(&self.bindings(&current));
        }
        None
    }

    /// What the type parameters of `owner` stand for in a member that is reached through `receiver`.
    pub(crate) fn bindings_through(&self, receiver: &Type, owner: ClassId) -> Bindings {
        if self.type_parameters(owner).is_empty() {
            return Vec::new();
        }
        self.bindings(&self.as_supertype(receiver, owner).unwrap_or_else(|| Type::of(owner)))
    }

    /// The nearest type that both are. Where Java's is an intersection, it is unknown.
    pub(crate) fn common_type(&self, left: &Type, right: &Type) -> Type {
        match (left.boxed(), right.boxed()) {
            (left, right) if left == right => left,
            (Type::Null, other) | (other, Type::Null) => other,
            (left @ Type::Class(..), right @ Type::Class(..)) => {
                self.common_class(&left, &right).unwrap_or(Type::Unknown)
            }
            _ => Type::Unknown,
        }
    }

    fn common_class(&self, left: &Type, right: &Type) -> Option<Type> {
        let (first, second) = (left.class()?, right.class()?);
        let shared = if self.is_subclass(second, first) {
            first
        } else if self.is_subclass(first, second) {
            second
        } else {
            let is_shared = |class: &&ClassId| **class != known::OBJECT && self.is_subclass(second, **class);
            let shared: Vec<_> = self.ancestors(first).iter().filter(is_shared).collect();
            **shared.first().filter(|nearest| shared.iter().all(|other| self.is_subclass(***nearest, **other)))?
        };
        let (left, right) = (self.as_supertype(left, shared)?, self.as_supertype(right, shared)?);
        let merge = |pair: (&Type, &Type)| match pair {
            (Type::Unknown, known) | (known, Type::Unknown) => known.clone(),
            (left, right) if left == right => left.clone(),
            _ => Type::Unknown,
        };
        Some(Type::Class(shared, left.arguments().iter().zip(right.arguments()).map(merge).collect()))
    }
}
