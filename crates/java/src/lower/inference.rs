//! Type arguments, inferred by matching the types of a call against those of its method. What that does not settle is
//! left unknown.

use super::Lowerer;
use super::calls::Site;
use super::lambdas::Shape;
use crate::program::{Bindings, known};
use crate::{ClassId, MethodId, Program, Type, VariableId};

pub(super) struct Inference<'p> {
    program: &'p Program,
    returns: Type,
    /// From the receiver, or written.
    given: Bindings,
    open: Vec<VariableId>,
    /// From the arguments.
    found: Bindings,
    /// From the type that is expected. The arguments take precedence.
    hints: Bindings,
}

/// The type arguments that the receiver gives, and those that are written.
pub(super) fn given(program: &Program, id: MethodId, site: &Site) -> Bindings {
    let (method, variables) = (program.method(id), &program.signature(id).variables);
    let has_receiver = site.receiver != Type::Unknown && !method.is_static();
    let mut given = if has_receiver { program.bindings_through(&site.receiver, method.owner) } else { Vec::new() };
    // A native's type variables are in the order of their first use, which need not be the declared one.
    let is_ordered = method.declaration().is_some() || variables.len() == 1 || method.arity == 0;
    if is_ordered && site.type_arguments.len() == variables.len() {
        given.extend(variables.iter().copied().zip(site.type_arguments.iter().cloned()));
    }
    given
}

impl<'p> Inference<'p> {
    pub fn new(program: &'p Program, id: MethodId, site: &Site) -> Self {
        let (method, signature) = (program.method(id), program.signature(id));
        let given = given(program, id, site);
        let inherited = if method.is_static() { &[] } else { program.type_parameters(method.owner) };
        let is_open = |variable: &&VariableId| given.iter().all(|(known, _)| known != *variable);
        let open = inherited.iter().chain(&signature.variables).filter(is_open).copied().collect();
        Self::expecting(program, signature.returns.clone(), given, open, site.expected)
    }

    fn expecting(program: &'p Program, returns: Type, given: Bindings, open: Vec<VariableId>, expected: &Type) -> Self {
        let mut inference = Self { program, returns, given, open, found: Vec::new(), hints: Vec::new() };
        if !inference.open.is_empty() {
            let seen = expected.class().and_then(|class| {
                program.as_supertype(&inference.returns, class).filter(|_| inference.returns.class().is_some())
            });
            inference.unify(&seen.unwrap_or_else(|| inference.returns.clone()), expected, false);
            inference.hints = std::mem::take(&mut inference.found);
            inference.hints.retain(|(_, hint)| hint.class() != Some(known::OBJECT));
        }
        inference
    }

    pub fn argument(&mut self, parameter: &Type, actual: &Type) {
        match (parameter, actual) {
            _ if self.open.is_empty() => {}
            (Type::Variable(variable), Type::Unknown) if self.open.contains(variable) => {
                self.found.insert(0, (*variable, Type::Unknown))
            }
            // A comparator or a consumer may well take more than it is given.
            _ => self.unify(parameter, actual, parameter.class().is_none_or(|class| !self.consumes(class))),
        }
    }

    fn consumes(&self, class: ClassId) -> bool {
        self.program.is_native(class)
            && self.program.functional_method(class).is_some_and(|method| self.program.method(method).arity > 0)
    }

    pub fn function(&mut self, parameter: &Type, actual: &Shape) {
        let Some(formal) = Shape::of(self.program, parameter).filter(|_| !self.open.is_empty()) else { return };
        for (formal, actual) in formal.parameters.iter().zip(&actual.parameters) {
            self.unify(formal, actual, false);
        }
        self.unify(&formal.returns, &actual.returns, true);
    }

    /// A variable that is found already is widened to take the new type too, if `widens`.
    fn unify(&mut self, formal: &Type, actual: &Type, widens: bool) {
        match (formal, actual) {
            (Type::Above(formal), _) => self.unify(formal, actual, false),
            (_, Type::Above(actual)) => self.unify(formal, actual, false),
            (_, Type::Unknown | Type::Null | Type::Void) => {}
            (Type::Variable(variable), _) if self.open.contains(variable) => {
                match self.found.iter_mut().find(|(known, _)| known == variable) {
                    Some((_, found)) if widens => *found = self.program.common_type(found, actual),
                    Some(_) => {}
                    None => self.found.push((*variable, actual.boxed())),
                }
            }
            (Type::Array(formal), Type::Array(actual)) => self.unify(formal, actual, widens),
            (Type::Class(class, formals), _) if !formals.is_empty() => {
                let seen = self.program.as_supertype(actual, *class).unwrap_or(Type::Unknown);
                for (formal, actual) in formals.iter().zip(seen.arguments()) {
                    crate::with_stack(|| self.unify(formal, actual, widens));
                }
            }
            _ => {}
        }
    }

    /// A type of the method's signature, with what is known so far.
    pub fn known(&self, of: &Type) -> Type {
        if self.open.is_empty() {
            return of.substitute(&self.given);
        }
        let rest = self.open.iter().map(|variable| (*variable, Type::Unknown));
        of.substitute(
            &self.given.iter().chain(&self.found).chain(&self.hints).cloned().chain(rest).collect::<Bindings>(),
        )
    }

    pub fn returns(&self) -> Type {
        self.known(&self.returns)
    }
}

impl Lowerer<'_> {
    /// `Class<>` where `expected` is wanted.
    pub(super) fn diamond(&self, class: ClassId, expected: &Type) -> Type {
        let open = self.program.type_parameters(class).to_vec();
        Inference::expecting(self.program, self.program.own_type(class), Vec::new(), open, expected).returns()
    }
}
