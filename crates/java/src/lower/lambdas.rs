//! Lambdas and method references. A reference becomes the lambda that it stands for.

use super::calls::{Argument, Site};
use super::names::Meaning;
use super::statements::{evaluate, jumps};
use super::{Lowerer, Open, Typed, step};
use crate::code::{Function, Node, StepKind};
use crate::program::{Fit, Phase, known};
use crate::syntax::{
    CONSTRUCTOR, Expression, ExpressionKind, Lambda, LambdaBody, Name, Position, Statement, StatementKind,
};
use crate::{ClassId, MethodId, Program, Type};

/// What a function takes and gives.
#[derive(Clone)]
pub(super) struct Shape {
    pub parameters: Vec<Type>,
    pub returns: Type,
}

impl Shape {
    const UNKNOWN: Self = Self { parameters: Vec::new(), returns: Type::Unknown };

    pub fn of(program: &Program, interface: &Type) -> Option<Self> {
        let method = program.functional_method(interface.class()?)?;
        let arguments = interface.arguments().iter().map(|argument| argument.without_wildcard().clone());
        let interface = &Type::Class(interface.class()?, arguments.collect());
        let (bindings, signature) =
            (program.bindings_through(interface, program.method(method).owner), program.signature(method));
        let parameters = signature.parameters.iter().map(|parameter| parameter.substitute(&bindings)).collect();
        Some(Self { parameters, returns: signature.returns.substitute(&bindings) })
    }
}

pub(super) fn is_function(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Conditional(parts) => crate::with_stack(|| parts[1..].iter().any(is_function)),
        kind => matches!(kind, ExpressionKind::Lambda(_) | ExpressionKind::Reference(..)),
    }
}

/// Whether the first `return` in a lambda's body has a value, if there is one.
fn returns_value(statements: &[Statement]) -> Option<bool> {
    let inner = |statement: &Statement| returns_value(std::slice::from_ref(statement));
    statements.iter().find_map(|statement| {
        crate::with_stack(|| match &statement.kind {
            StatementKind::Return(value) => Some(value.is_some()),
            StatementKind::Block(body) | StatementKind::Synchronized(_, body) => returns_value(body),
            StatementKind::If(_, then, otherwise) => inner(then).or_else(|| inner(otherwise.as_ref()?)),
            StatementKind::Loop { body, .. } | StatementKind::ForEach(_, _, body) | StatementKind::Labeled(_, body) => {
                inner(body)
            }
            StatementKind::Switch(switch) => switch.cases.iter().find_map(|case| returns_value(&case.body)),
            StatementKind::Try { body, catches, .. } => {
                returns_value(body).or_else(|| catches.iter().find_map(|catch| returns_value(&catch.body)))
            }
            _ => None,
        })
    })
}

impl Lowerer<'_> {
    /// By its form alone.
    pub(super) fn function_fit(&self, function: &Expression, parameter: &Type) -> Fit {
        let Some(shape) = Shape::of(self.program, parameter) else {
            let is_closed = |class| class == known::OBJECT || self.program.undefined_ancestor(class).is_none();
            let is_other = parameter.class().is_some_and(is_closed)
                || parameter.primitive().is_some()
                || parameter.element().is_some();
            return if is_other { Fit::No } else { Fit::Maybe };
        };
        let ExpressionKind::Lambda(lambda) = &function.kind else { return Fit::Yes };
        let is_void = shape.returns == Type::Void;
        let suits = match &lambda.body {
            LambdaBody::Expression(body) => {
                use ExpressionKind::{Assign, Call, New, Step};
                !is_void || matches!(body.kind, Assign(..) | Call { .. } | New(_) | Step { .. })
            }
            LambdaBody::Block(body) => {
                let never_ends = |last: &Statement| jumps(last) || matches!(last.kind, StatementKind::Loop { .. });
                returns_value(body)
                    .map_or(is_void || body.last().is_some_and(never_ends), |has_value| has_value != is_void)
            }
        };
        (suits && lambda.parameters.len() == shape.parameters.len()).into()
    }

    /// How well it suits one of several interfaces that its form fits, which lowering it on trial shows.
    pub(super) fn function_score(&mut self, function: &Expression, interface: &Type) -> u32 {
        let Some(wanted) = Shape::of(self.program, interface).filter(|_| self.trials > 0) else { return 0 };
        self.trials -= 1;
        let (outer, lambdas) = (self.references.replace(Vec::new()), self.lambdas);
        let ((_, actual), _) = self.nested(|lowerer| lowerer.function(function, interface));
        let last = std::mem::replace(&mut self.references, outer).and_then(|mut references| references.pop());
        self.lambdas = lambdas;
        if let (ExpressionKind::Reference(..), Some(super::Referent::Unresolved { candidates, .. })) =
            (&function.kind, last.map(|last| last.to))
            && candidates.is_empty()
        {
            return 0;
        }
        let differs = |(own, wanted): (&Type, &Type)| {
            self.program.fit(wanted, own, Phase::Boxing) == Fit::No && wanted.class().is_some()
        };
        match (&actual.returns, &wanted.returns) {
            _ if matches!(function.kind, ExpressionKind::Lambda(_))
                && actual.parameters.iter().zip(&wanted.parameters).any(differs) =>
            {
                0
            }
            (Type::Void, Type::Void) => 5,
            (_, Type::Void) => 1,
            (actual, wanted) if self.program.fit(actual, wanted, Phase::Boxing) == Fit::No => 0,
            (actual, wanted) if actual == wanted => 4,
            (actual, wanted) => 2 + u32::from(actual.primitive().is_some() == wanted.primitive().is_some()),
        }
    }

    /// With what it turned out to take and give.
    pub(super) fn function(&mut self, expression: &Expression, expected: &Type) -> (Typed, Shape) {
        let wanted = Shape::of(self.program, expected);
        let interface = expected.class().filter(|_| wanted.is_some()).unwrap_or(known::OBJECT);
        let (node, shape) = match &expression.kind {
            ExpressionKind::Lambda(lambda) => {
                self.lambda(lambda, wanted.unwrap_or(Shape::UNKNOWN), interface, expression.at)
            }
            ExpressionKind::Reference(target, name) => self.reference(target, name, wanted, interface, expression.at),
            _ => (self.expression(expression, expected).node, Shape::UNKNOWN),
        };
        (Typed::new(node, if interface == known::OBJECT { Type::Unknown } else { expected.clone() }), shape)
    }

    fn lambda(&mut self, lambda: &Lambda, wanted: Shape, interface: ClassId, at: Position) -> (Node, Shape) {
        let mut parameters = Vec::new();
        for (index, parameter) in lambda.parameters.iter().enumerate() {
            let declared = Some(self.resolve(&parameter.type_name)).filter(|declared| *declared != Type::Unknown);
            let of = declared.or_else(|| wanted.parameters.get(index).cloned()).unwrap_or(Type::Unknown);
            parameters.push((parameter.name.clone(), parameter.at, of));
        }
        let method = self.method.map_or("static", |method| match &*self.program.method(method).name {
            CONSTRUCTOR => "new",
            "<clinit>" => "static",
            name => name,
        });
        let name = format!("lambda${method}${}", self.lambdas).into();
        self.lambdas += 1;
        self.closure(Some(name), parameters, wanted.returns, interface, at, |lowerer| match &lambda.body {
            LambdaBody::Block(body) => StepKind::Block(lowerer.steps(body)),
            LambdaBody::Expression(body) => {
                let typed = lowerer.expression(body, &lowerer.open.returns.clone());
                lowerer.result(typed)
            }
        })
    }

    fn result(&mut self, typed: Typed) -> StepKind {
        if self.open.returns != Type::Void {
            return self.returned(typed);
        }
        self.open.returned.push(typed.of);
        evaluate(typed.node)
    }

    fn closure(
        &mut self,
        name: Option<Name>,
        parameters: Vec<(Name, Position, Type)>,
        returns: Type,
        interface: ClassId,
        at: Position,
        body: impl FnOnce(&mut Self) -> StepKind,
    ) -> (Node, Shape) {
        let Some(method) = self.method else { return (self.not_a_value(at).node, Shape::UNKNOWN) };
        self.outer.push(std::mem::replace(&mut self.open, Open::new(returns)));
        for (name, at, declared) in &parameters {
            self.declare(name, *at, declared.clone());
        }
        let body = step(self.scoped(body), at);
        let open = std::mem::replace(&mut self.open, self.outer.pop().unwrap_or_else(|| Open::new(Type::Void)));
        let (outer_slots, captures) = open.captures.into_iter().unzip();
        let function = Function { method, name, slots: open.slots, arity: parameters.len(), captures, body };
        let node =
            Node::Lambda { function: self.program.lambdas.push(function) as u32, interface, captures: outer_slots };
        let merge =
            |left: Type, right: Type| if left == right { left } else { self.program.common_type(&left, &right) };
        let returns = open.returned.into_iter().reduce(merge).unwrap_or(Type::Void);
        (node, Shape { parameters: parameters.into_iter().map(|(.., of)| of).collect(), returns })
    }

    fn reference(
        &mut self,
        target: &Expression,
        name: &Name,
        wanted: Option<Shape>,
        interface: ClassId,
        at: Position,
    ) -> (Node, Shape) {
        let owner = match &target.kind {
            ExpressionKind::Type(written) => self.resolve(written),
            _ => match self.meaning(target) {
                Meaning::Class(class) if !self.is_missing_constant(class) => Type::of(class),
                Meaning::Value(receiver) => {
                    let is_super = matches!(target.kind, ExpressionKind::Super(_));
                    return self.bound_reference(receiver, is_super, name, wanted, interface, at);
                }
                _ => return (self.named_value(target).node, Shape::UNKNOWN),
            },
        };
        let (program, class) = (self.program, owner.class().unwrap_or(known::OBJECT));
        let is_new = &**name == CONSTRUCTOR;
        let wanted = wanted.or_else(|| {
            (is_new && owner.element().is_some()).then(|| Shape { parameters: vec![Type::INT], ..Shape::UNKNOWN })
        });
        let Some(mut wanted) = wanted.filter(|_| program.is_defined(class)) else {
            return (Node::Reference { receiver: None, class, name: name.clone() }, Shape::UNKNOWN);
        };
        let is_unbound = !is_new && self.is_unbound(&owner, name, &wanted.parameters);
        if let Some(first) = wanted.parameters.first_mut().filter(|_| is_unbound) {
            let is_narrower = program.as_supertype(first, class).is_some() && owner.class().is_some();
            *first = if is_narrower { first.clone() } else { owner.clone() };
        }
        self.forwarding(name, wanted, interface, at, |lowerer, site, mut arguments| {
            if is_unbound {
                let mut receiver = arguments.remove(0);
                receiver.of =
                    program.as_supertype(&receiver.of, class).filter(|_| class != known::OBJECT).unwrap_or(owner);
                return lowerer.instance_call(
                    receiver,
                    false,
                    site,
                    arguments.into_iter().map(Argument::Lowered).collect(),
                );
            }
            if is_new && owner.element().is_some() {
                let lengths = arguments.into_iter().map(|length| length.into_type(&Type::INT)).collect();
                return Typed::new(Node::BlankArray(program.type_name(&owner).into(), lengths), owner);
            }
            let arguments = arguments.into_iter().map(Argument::Lowered).collect();
            if !is_new {
                return lowerer.static_call(class, site, arguments);
            }
            let receiver = if owner.arguments().is_empty() { Type::Unknown } else { owner };
            lowerer.construction(class, Site { receiver, ..site }, None, arguments)
        })
    }

    /// Whether `Owner::name` calls a method of its first argument, rather than a static one.
    fn is_unbound(&self, owner: &Type, name: &str, parameters: &[Type]) -> bool {
        let (program, class) = (self.program, owner.class().unwrap_or(known::OBJECT));
        let Some(first) = parameters.first().filter(|first| {
            program.fit(first, owner, Phase::Boxing) != Fit::No || self.statics(class, name).is_empty()
        }) else {
            return false;
        };
        let fit = |method, index: usize, phase| {
            program.fit(&parameters[index], program.parameter(method, index, phase), phase)
        };
        let takes_rest =
            |id: &MethodId| !program.method(*id).is_static() && program.takes(*id, parameters.len() - 1, Phase::Strict);
        match program.choose(&self.statics(class, name), parameters.len(), fit) {
            None => self.statics(class, name).is_empty() || program.methods_named(class, name).iter().any(takes_rest),
            Some(_) => first.primitive().is_none() && program.methods_named(class, name).iter().any(takes_rest),
        }
    }

    fn bound_reference(
        &mut self,
        receiver: Typed,
        is_super: bool,
        name: &Name,
        wanted: Option<Shape>,
        interface: ClassId,
        at: Position,
    ) -> (Node, Shape) {
        let Some(wanted) = wanted else {
            return (
                Node::Reference { receiver: Some(Box::new(receiver.node)), class: known::OBJECT, name: name.clone() },
                Shape::UNKNOWN,
            );
        };
        self.scoped(|lowerer| {
            const RECEIVER: &str = "<receiver>";
            let slot = lowerer.declare(&RECEIVER.into(), at, receiver.of);
            let (lambda, shape) = lowerer.forwarding(name, wanted, interface, at, |lowerer, site, arguments| {
                let receiver =
                    lowerer.variable(RECEIVER, Position::default()).unwrap_or_else(|| lowerer.not_a_value(at));
                lowerer.instance_call(receiver, is_super, site, arguments.into_iter().map(Argument::Lowered).collect())
            });
            let first = step(StepKind::Store(slot, Node::NonNull(Box::new(receiver.node))), at);
            (Node::After(Box::new(first), Box::new(lambda)), shape)
        })
    }

    /// A lambda that hands its parameters to `call`.
    fn forwarding(
        &mut self,
        name: &Name,
        wanted: Shape,
        interface: ClassId,
        at: Position,
        call: impl FnOnce(&mut Self, Site, Vec<Typed>) -> Typed,
    ) -> (Node, Shape) {
        let parameters = wanted.parameters.iter().map(|of| ("<argument>".into(), at, of.clone())).collect();
        let arguments = (0..).zip(wanted.parameters).map(|(slot, of)| Typed::new(Node::Local(slot), of)).collect();
        let site = Site {
            name,
            at,
            class: None,
            receiver: Type::Unknown,
            type_arguments: Vec::new(),
            expected: &wanted.returns,
        };
        self.closure(None, parameters, wanted.returns.clone(), interface, at, |lowerer| {
            let typed = call(lowerer, site, arguments);
            lowerer.result(typed)
        })
    }
}
