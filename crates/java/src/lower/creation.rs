//! `new`, constructors, initialisers, and the classes that a method declares.

use std::sync::Arc;

use greenroom_values::EnumValue;

use super::calls::{Argument, Site, written};
use super::statements::evaluate;
use super::{Lowerer, Referent, Typed, step};
use crate::code::{self, Call, Node, Step, StepKind, Target};
use crate::program::{Local, Storage, known};
use crate::syntax::{
    CONSTRUCTOR, Expression, Initializer, Name, New, Position, Statement, StatementKind, TypeDeclaration, TypeName,
};
use crate::{ClassId, FieldId, Program, Type};

/// The variable that holds the environment of a local class. No variable in the source can have such a name.
fn environment_of(class: ClassId) -> Name {
    format!("<class {}>", class.0).into()
}

fn site<'a>(name: &'a Name, class: ClassId, receiver: Type, at: Position, expected: &'a Type) -> Site<'a> {
    Site { name, at, class: Some(class), receiver, type_arguments: Vec::new(), expected }
}

impl Lowerer<'_> {
    pub(super) fn new_object(&mut self, new: &New, at: Position, expected: &Type) -> Typed {
        let outer = new.outer.as_ref().map(|outer| self.value(outer));
        let TypeName::Named { path, arguments: type_arguments, at } = &new.type_name else {
            return self.not_a_value(at);
        };
        let of = match outer.as_ref().and_then(|outer| self.program.upper(&outer.of).class()) {
            Some(outer) => Type::of(self.program.member_or_missing(outer, path)),
            None => self.resolve(&new.type_name),
        };
        let Some(class) = of.class() else { return self.uncompilable(*at, "this is not a class") };
        let is_diamond = type_arguments.as_ref().is_some_and(Vec::is_empty);
        let name = CONSTRUCTOR.into();
        let site = site(&name, class, if is_diamond { Type::Unknown } else { of }, *at, expected);
        let outer = outer.map(|outer| outer.node);
        match &new.body {
            Some(body) => self.anonymous(class, site, outer, &new.arguments, body, None),
            None => self.construction(class, site, outer, written(&new.arguments)),
        }
    }

    pub(super) fn construction(
        &mut self,
        class: ClassId,
        site: Site,
        outer: Option<Node>,
        arguments: Vec<Argument>,
    ) -> Typed {
        let context = outer.or_else(|| self.context_for(class, false, site.at));
        self.instantiation(code::New { class, context, super_context: None, constant: None }, site, arguments)
    }

    fn instantiation(&mut self, new: code::New, site: Site, arguments: Vec<Argument>) -> Typed {
        let site = Site { class: Some(new.class), ..site };
        let mut resolution = self.resolve_call(&site, self.program.constructors(new.class), arguments);
        if site.receiver != Type::Unknown {
            resolution.returns = site.receiver.clone();
        } else if resolution.returns == Type::Unknown {
            resolution.returns = self.diamond(new.class, site.expected);
        }
        self.finish(&site, resolution, Target::New(Box::new(new)))
    }

    fn anonymous(
        &mut self,
        parent: ClassId,
        site: Site,
        outer: Option<Node>,
        arguments: &[Expression],
        body: &Arc<TypeDeclaration>,
        constant: Option<EnumValue>,
    ) -> Typed {
        let superclass = if self.program.is_interface(parent) { known::OBJECT } else { parent };
        let site = Site { class: Some(superclass), ..site };
        let mut resolution = self.resolve_call(&site, self.program.constructors(superclass), written(arguments));
        let supertype = match &site.receiver {
            Type::Unknown if resolution.returns.class() == Some(parent) => resolution.returns.clone(),
            Type::Unknown => self.diamond(parent, site.expected),
            written => written.clone(),
        };
        let (class, environment) = self.declare_class(body, Some(supertype));
        let super_context = outer.or_else(|| self.context_for(superclass, false, site.at));
        resolution.returns = Type::of(class);
        self.finish(
            &site,
            resolution,
            Target::New(Box::new(code::New { class, context: Some(environment), super_context, constant })),
        )
    }

    fn declare_class(&mut self, declaration: &Arc<TypeDeclaration>, supertype: Option<Type>) -> (ClassId, Node) {
        let (captured, environment) = self.capture_all();
        let local = Local { types: self.types.clone(), captured, supertype };
        let class = self.program.nested(self.class, declaration, Some(local));
        self.note(declaration.at, "", || Referent::Declaration(class));
        (class, environment)
    }

    pub(super) fn local_class(&mut self, declaration: &Arc<TypeDeclaration>) -> StepKind {
        let (class, environment) = self.declare_class(&Program::with_derived_members(declaration), None);
        self.types.push((declaration.name.clone(), Type::of(class)));
        StepKind::Store(self.declare(&environment_of(class), declaration.at, Type::Unknown), environment)
    }

    /// The enclosing instance or the environment that a new instance of `class` is given here.
    fn context_for(&mut self, class: ClassId, is_super: bool, at: Position) -> Option<Node> {
        let program = self.program;
        let outer = program.outer(class).filter(|_| program.has_context(class))?;
        let mut around = program.enclosing(self.class).skip(usize::from(is_super));
        let found = match program.local(class) {
            None => around.find(|around| program.is_subclass(*around, outer)).map(|around| self.instance(around).node),
            Some(_) if around.any(|around| around == class) => Some(self.own_context(class)),
            Some(_) => self.variable(&environment_of(class), Position::default()).map(|typed| typed.node),
        };
        Some(found.unwrap_or_else(|| self.uncompilable(at, "no instance encloses this one").node))
    }

    pub(super) fn constructor(&mut self, body: &[Statement], is_compact: bool, at: Position) -> Vec<Step> {
        let program = self.program;
        let (to_super, outer, arguments, at, rest) = match body {
            [Statement { kind: StatementKind::Delegate { to_super, outer, arguments }, at }, rest @ ..] => {
                (*to_super, outer.as_ref(), &arguments[..], *at, rest)
            }
            _ => (true, None, &[][..], Position { offset: u32::MAX / 2, ..at }, body),
        };
        let of =
            if to_super { program.supertypes(self.class).first().cloned() } else { Some(program.own_type(self.class)) };
        let mut steps = Vec::new();
        if let Some(of @ Type::Class(class, _)) = of
            && ![known::OBJECT, known::ENUM, known::RECORD].contains(&class)
        {
            let outer = outer.map(|outer| self.value(outer).node);
            let context = outer.or_else(|| if to_super { self.context_for(class, true, at) } else { None });
            let name = CONSTRUCTOR.into();
            let site = site(&name, class, of, at, &Type::Unknown);
            let resolution = self.resolve_call(&site, program.constructors(class), written(arguments));
            if let Some(reference) = self.references.as_mut().and_then(|references| references.last_mut()) {
                reference.span.end = reference.span.start + if rest.len() == body.len() { 0 } else { 4 };
            }
            steps.push(step(evaluate(self.finish(&site, resolution, Target::Delegate(context)).node), at));
        }
        if let Some(method) = program.members(self.class).initializer.filter(|_| to_super) {
            let call = Call {
                method,
                receiver: Type::Unknown,
                target: Target::Delegate(None),
                arguments: Vec::new(),
                line: at.line,
            };
            steps.push(step(evaluate(Node::Call(Box::new(call))), at));
        }
        steps.extend(self.steps(rest));
        let components =
            program.declaration(self.class).filter(|_| is_compact).into_iter().flat_map(|record| &record.components);
        for (slot, component) in (0..).zip(components) {
            steps.extend(
                program
                    .field_named(self.class, &component.name)
                    .map(|field| self.initialization(field, Node::Local(slot), at)),
            );
        }
        steps
    }

    fn initialization(&self, field: FieldId, value: Node, at: Position) -> Step {
        let place = match self.program.field(field).storage {
            Storage::Instance(_) => Node::Field(Box::new(Node::This), field, self.program.slot(field)),
            _ => Node::Static(field),
        };
        step(evaluate(Node::Assign(Box::new([place, value]))), at)
    }

    pub(super) fn initializers(&mut self, are_static: bool) -> Vec<Step> {
        let (program, class) = (self.program, self.class);
        let Some(declaration) = program.declaration(class) else { return Vec::new() };
        let (constants, fields) = program.fields(class).split_at(declaration.constants.len());
        let (mut steps, name) = (Vec::new(), CONSTRUCTOR.into());
        for (ordinal, (constant, field)) in
            declaration.constants.iter().zip(constants).enumerate().filter(|_| are_static)
        {
            let value = Some(EnumValue::new(program.name(class).clone(), constant.name.clone(), ordinal));
            let site = site(&name, class, Type::of(class), constant.at, &Type::Unknown);
            let made = match &constant.body {
                Some(body) => self.anonymous(class, site, None, &constant.arguments, body, value),
                None => {
                    let new = code::New { class, context: None, super_context: None, constant: value };
                    self.instantiation(new, site, written(&constant.arguments))
                }
            };
            steps.push(self.initialization(*field, made.node, constant.at));
        }
        for initializer in &declaration.initializers {
            match initializer {
                Initializer::Block { is_static, body } if *is_static == are_static => {
                    steps.push(self.block(body, declaration.at))
                }
                Initializer::Field(index) if program.field(fields[*index]).is_static() == are_static => {
                    let (field, variable) = (fields[*index], &declaration.fields[*index]);
                    let value = variable.value.as_ref().map(|value| self.assigned(value, program.field_type(field)));
                    let value = value.map(|value| Node::Initializer(field, Box::new(value)));
                    steps.extend(value.map(|value| self.initialization(field, value, variable.at)));
                }
                _ => {}
            }
        }
        steps
    }
}
