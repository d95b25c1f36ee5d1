//! Method calls: where the method is looked for, and which overload is meant.

use super::inference::{Inference, given};
use super::lambdas::is_function;
use super::names::Meaning;
use super::{Lowerer, Referent, Typed};
use crate::code::{Call, Node, Target, Unresolved};
use crate::program::{Body, Fit, Phase, known};
use crate::syntax::{Expression, ExpressionKind, Name, Position, TypeName};
use crate::{ClassId, MethodId, Type};

pub(super) enum Argument<'a> {
    Written(&'a Expression),
    Lowered(Typed),
}

pub(super) struct Site<'a> {
    pub name: &'a Name,
    pub at: Position,
    /// Whose methods are the candidates.
    pub class: Option<ClassId>,
    /// It gives the type arguments of the class. Unknown where they are to be inferred, for `<>`.
    pub receiver: Type,
    pub type_arguments: Vec<Type>,
    pub expected: &'a Type,
}

pub(super) struct Resolution {
    pub method: Option<MethodId>,
    arguments: Vec<Node>,
    /// Those of the arguments, if there is no method.
    types: Vec<Type>,
    pub returns: Type,
}

pub(super) fn written(arguments: &[Expression]) -> Vec<Argument<'_>> {
    arguments.iter().map(Argument::Written).collect()
}

impl Lowerer<'_> {
    pub(super) fn call(
        &mut self,
        target: Option<&Expression>,
        name: &Name,
        type_arguments: &[TypeName],
        arguments: &[Expression],
        at: Position,
        expected: &Type,
    ) -> Typed {
        let type_arguments = type_arguments.iter().map(|argument| self.resolve(argument)).collect();
        let site = Site { name, at, class: None, receiver: Type::Unknown, type_arguments, expected };
        let Some(target) = target else { return self.unqualified_call(site, written(arguments)) };
        match self.meaning(target) {
            Meaning::Class(class) if !self.is_missing_constant(class) => {
                self.static_call(class, site, written(arguments))
            }
            Meaning::Value(receiver) => {
                self.instance_call(receiver, matches!(target.kind, ExpressionKind::Super(_)), site, written(arguments))
            }
            _ => self.named_value(target),
        }
    }

    /// `Missing.CONSTANT` is taken for a class, until it shows that it is in capitals.
    pub(super) fn is_missing_constant(&self, class: ClassId) -> bool {
        let name = self.program.name(class);
        let is_member = name.len() > self.program.package(class).len() + self.program.simple_name(class).len() + 1;
        self.program.is_missing(class) && is_member && !self.program.simple_name(class).contains(char::is_lowercase)
    }

    fn unqualified_call(&mut self, site: Site, arguments: Vec<Argument>) -> Typed {
        let program = self.program;
        if let Some(class) =
            program.enclosing(self.class).find(|class| !program.methods_named(*class, site.name).is_empty())
        {
            return self.instance_call(self.instance(class), false, site, arguments);
        }
        let imported = program.static_imports(self.class, site.name);
        let candidates: Vec<_> = imported.iter().flat_map(|class| self.statics(*class, site.name)).collect();
        if let Some(first) = candidates.first() {
            let site = Site { class: Some(program.method(*first).owner), ..site };
            let resolution = self.resolve_call(&site, &candidates, arguments);
            return self.finish(&site, resolution, Target::Static);
        }
        let open = program.enclosing(self.class).find(|class| program.undefined_ancestor(*class).is_some());
        match (open, imported.first()) {
            (None, Some(class)) => self.static_call(*class, site, arguments),
            _ if self.method.is_none_or(|method| program.method(method).is_static()) => {
                self.static_call(self.class, site, arguments)
            }
            _ => self.instance_call(self.instance(open.unwrap_or(self.class)), false, site, arguments),
        }
    }

    pub(super) fn statics(&self, class: ClassId, name: &str) -> Vec<MethodId> {
        self.program
            .methods_named(class, name)
            .iter()
            .copied()
            .filter(|method| self.program.method(*method).is_static())
            .collect()
    }

    pub(super) fn static_call(&mut self, class: ClassId, site: Site, arguments: Vec<Argument>) -> Typed {
        let site = Site { class: Some(class), ..site };
        let resolution = self.resolve_call(&site, &self.statics(class, site.name), arguments);
        self.finish(&site, resolution, Target::Static)
    }

    pub(super) fn instance_call(
        &mut self,
        receiver: Typed,
        is_super: bool,
        site: Site,
        arguments: Vec<Argument>,
    ) -> Typed {
        let program = self.program;
        let bounds = match &receiver.of {
            Type::Variable(variable) => program.bounds(*variable),
            _ => &[],
        };
        let has_it = |of: &Type| of.class().is_some_and(|class| !program.methods_named(class, site.name).is_empty());
        let of = bounds
            .iter()
            .map(|bound| program.upper(bound))
            .find(has_it)
            .unwrap_or_else(|| program.upper(&receiver.of).boxed());
        let class = if of.element().is_some() { Some(known::OBJECT) } else { of.class() };
        let site = Site { class, receiver: of, ..site };
        let candidates = class.map(|class| program.methods_named(class, site.name)).unwrap_or_default();
        let mut resolution = self.resolve_call(&site, &candidates, arguments);
        match (&**site.name, resolution.arguments.len()) {
            ("getClass", 0) => resolution.returns = Type::Class(known::CLASS, [program.erased(&site.receiver)].into()),
            ("clone", 0) if site.receiver.element().is_some() => resolution.returns = site.receiver.clone(),
            _ => {}
        }
        let is_static = |method: &MethodId| program.method(*method).is_static();
        if resolution
            .method
            .map_or(!candidates.is_empty() && candidates.iter().all(is_static), |method| is_static(&method))
        {
            let call = self.finish(&site, resolution, Target::Static);
            return match receiver.node {
                node @ (Node::Call(_) | Node::Unresolved(_)) => {
                    let first = super::step(crate::code::StepKind::Evaluate(node), site.at);
                    Typed { node: Node::After(Box::new(first), Box::new(call.node)), ..call }
                }
                _ => call,
            };
        }
        if let (true, Some(method), Some(class)) = (is_super, &mut resolution.method, class) {
            *method = program.implementation(class, *method);
        }
        self.finish(
            &site,
            resolution,
            if is_super { Target::Super(receiver.node) } else { Target::Virtual(receiver.checked()) },
        )
    }

    pub(super) fn finish(&mut self, site: &Site, resolution: Resolution, target: Target) -> Typed {
        let Resolution { method, arguments, types, returns } = resolution;
        let (line, class, name) = (site.at.line, site.class, site.name.clone());
        let Some(method) = method else {
            let call = Unresolved { class, name, target, arguments, types, line };
            return Typed::new(Node::Unresolved(Box::new(call)), returns);
        };
        let is_erased = matches!(self.program.signature(method).returns, Type::Variable(_));
        let call = Call { method, receiver: site.receiver.clone(), target, arguments, line };
        Typed { node: Node::Call(Box::new(call)), of: returns, is_erased }
    }

    pub(super) fn resolve_call(
        &mut self,
        site: &Site,
        candidates: &[MethodId],
        arguments: Vec<Argument>,
    ) -> Resolution {
        let program = self.program;
        let (count, top) = (arguments.len(), program.enclosing(self.class).last());
        let is_possible = |id: &MethodId| {
            let method = program.method(*id);
            (program.takes(*id, count, Phase::Strict) || program.takes(*id, count, Phase::Packing))
                && (!method.is_private() || program.enclosing(method.owner).last() == top)
        };
        let candidates: Vec<_> = candidates.iter().copied().filter(is_possible).collect();
        let lower = |(index, argument)| match argument {
            Argument::Written(written) if !self.can_wait(written, index, &candidates) => {
                Argument::Lowered(self.value(written))
            }
            other => other,
        };
        let arguments: Vec<_> = arguments.into_iter().enumerate().map(lower).collect();
        let resolution = match self.select(site, &candidates, &arguments) {
            Some((method, phase)) => self.bind(site, method, phase, arguments),
            None => {
                let lower = |argument| match argument {
                    Argument::Written(written) => self.value(written),
                    Argument::Lowered(typed) => typed,
                };
                let (arguments, types) = arguments.into_iter().map(lower).map(|typed| (typed.node, typed.of)).unzip();
                let mut results = candidates.iter().map(|method| Inference::new(program, *method, site).returns());
                let returns =
                    results.next().filter(|first| results.all(|other| other == *first)).unwrap_or(Type::Unknown);
                Resolution { method: None, arguments, types, returns }
            }
        };
        let shown = if &**site.name == crate::syntax::CONSTRUCTOR {
            site.class.map_or("", |class| program.simple_name(class))
        } else {
            site.name
        };
        self.note(site.at, shown, || match resolution.method {
            Some(method) => Referent::Method { method, receiver: site.class },
            None => Referent::Unresolved { class: site.class, name: site.name.clone(), candidates },
        });
        resolution
    }

    /// Whether an argument is better lowered once the method is chosen, since its type depends on the parameter's.
    fn can_wait(&self, argument: &Expression, index: usize, candidates: &[MethodId]) -> bool {
        if is_function(argument) {
            return true;
        }
        let (ExpressionKind::Call { .. } | ExpressionKind::New(_) | ExpressionKind::Conditional(_)) = argument.kind
        else {
            return false;
        };
        let generic_class = |method: &MethodId| {
            let parameter = self.program.parameter(*method, index, Phase::Strict);
            parameter.class().filter(|_| !parameter.arguments().is_empty())
        };
        let mut classes = candidates.iter().map(generic_class);
        classes.next().is_some_and(|first| first.is_some() && classes.all(|other| other == first))
    }

    fn select(&mut self, site: &Site, candidates: &[MethodId], arguments: &[Argument]) -> Option<(MethodId, Phase)> {
        let program = self.program;
        let is_source = |method: MethodId| !matches!(program.method(method).body, Body::Native(_));
        // The code compiles, so the only overload is the right one, and checking would parse its parameters' classes.
        if let [only] = *candidates
            && is_source(only)
            && !program.method(only).is_varargs
            && site.class.is_none_or(|class| program.undefined_ancestor(class).is_none())
        {
            return Some((only, Phase::Strict));
        }
        let parameter = |method: MethodId, index, phase| {
            program.parameter(method, index, phase).substitute(&given(program, method, site))
        };
        let fit = |method, index: usize, phase| match &arguments[index] {
            Argument::Lowered(typed) => {
                let declared = program.parameter(method, index, phase);
                let fit = program.fit(&typed.of, declared, phase);
                let is_narrowed =
                    (matches!(declared, Type::Variable(_)) && is_source(method)) || !site.type_arguments.is_empty();
                if is_narrowed && program.fit(&typed.of, &parameter(method, index, phase), phase) == Fit::No {
                    Fit::No
                } else {
                    fit
                }
            }
            Argument::Written(written) if is_function(written) => {
                self.function_fit(written, &parameter(method, index, phase))
            }
            Argument::Written(_) => Fit::Yes,
        };
        let choice = program.choose(candidates, arguments.len(), fit).filter(|choice| !choice.is_doubtful)?;
        let mut best = (0, choice.best[0]);
        for method in choice.best.iter().filter(|_| choice.best.len() > 1) {
            let mut score = 0;
            for (index, argument) in arguments.iter().enumerate() {
                if let Argument::Written(written) = argument {
                    score += self.function_score(written, &parameter(*method, index, choice.phase));
                }
            }
            best = if score > best.0 { (score, *method) } else { best };
        }
        Some((best.1, choice.phase))
    }

    /// Lowers the arguments that waited, infers the type arguments, and converts every argument for its parameter.
    fn bind(&mut self, site: &Site, method: MethodId, phase: Phase, mut arguments: Vec<Argument>) -> Resolution {
        let program = self.program;
        let mut inference = Inference::new(program, method, site);
        let parameter = |index| program.parameter(method, index, phase);
        let mut is_suited = true;
        for (index, argument) in arguments.iter().enumerate() {
            if let Argument::Lowered(typed) = argument {
                inference.argument(parameter(index), &typed.of);
            }
        }
        for functions in [false, true] {
            for (index, argument) in arguments.iter_mut().enumerate() {
                let Argument::Written(written) = *argument else { continue };
                if is_function(written) != functions {
                    continue;
                }
                let expected = inference.known(parameter(index));
                *argument = Argument::Lowered(
                    if matches!(written.kind, ExpressionKind::Lambda(_) | ExpressionKind::Reference(..)) {
                        let ((typed, shape), _) = self.nested(|lowerer| lowerer.function(written, &expected));
                        inference.function(parameter(index), &shape);
                        typed
                    } else {
                        let typed = self.expression(written, &expected);
                        inference.argument(parameter(index), &typed.of);
                        // A native class may lack the overload that is meant.
                        is_suited &= program.method(method).declaration().is_some()
                            || program.fit(&typed.of, parameter(index), Phase::Boxing) != Fit::No;
                        typed
                    },
                );
            }
        }
        let lowered = arguments.into_iter().filter_map(|argument| match argument {
            Argument::Lowered(typed) => Some(typed),
            Argument::Written(_) => None,
        });
        if !is_suited {
            let (arguments, types) = lowered.map(|typed| (typed.node, typed.of)).unzip();
            return Resolution { method: None, arguments, types, returns: Type::Unknown };
        }
        let mut arguments: Vec<_> =
            lowered.enumerate().map(|(index, typed)| typed.into_type(parameter(index))).collect();
        if phase == Phase::Packing {
            let fixed = program.method(method).arity - 1;
            let element = Some(inference.known(parameter(fixed))).filter(|element| *element != Type::Unknown);
            let rest = arguments.split_off(fixed);
            arguments.push(Node::Array(program.type_name(element.as_ref().unwrap_or(parameter(fixed))).into(), rest));
        }
        Resolution { method: Some(method), arguments, types: Vec::new(), returns: inference.returns() }
    }
}
