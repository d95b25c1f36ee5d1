//! What a name means in an expression: a variable, a field, a class or a package.

use super::{Local, Lowerer, Referent, Typed};
use crate::code::Node;
use crate::program::{Captured, Storage};
use crate::syntax::{Expression, ExpressionKind, Name, Position, modifier};
use crate::{ClassId, FieldId, Type};

pub(super) enum Meaning {
    Value(Typed),
    Class(ClassId),
    Package(String),
}

impl Lowerer<'_> {
    pub(super) fn meaning(&mut self, expression: &Expression) -> Meaning {
        let at = expression.at;
        let (meaning, name) = match &expression.kind {
            ExpressionKind::Name(name) => (self.simple_name(name, at), name),
            ExpressionKind::Field(owner, name) => {
                match self.nested(|lowerer| lowerer.qualified_name(owner, name, at)) {
                    (Meaning::Value(typed), true) => (Meaning::Value(typed.deeper()), name),
                    (meaning, _) => (meaning, name),
                }
            }
            _ => return Meaning::Value(self.value(expression)),
        };
        if let Meaning::Class(class) = meaning {
            self.note(at, name, || Referent::Class(class));
        }
        meaning
    }

    /// A name where only a value is allowed.
    pub(super) fn named_value(&mut self, expression: &Expression) -> Typed {
        let meaning = match self.meaning(expression) {
            Meaning::Value(typed) => return typed,
            other => other,
        };
        let name = expression.dotted().unwrap_or_default();
        let undefined = match meaning {
            Meaning::Class(class)
                if let Some((owner, _)) = self.program.name(class).rsplit_once('.').filter(|_| name.contains('.')) =>
            {
                self.program.undefined_ancestor(self.program.class_named(owner))
            }
            _ => {
                let imported = self.program.static_imports(self.class, &name);
                self.program
                    .enclosing(self.class)
                    .chain(imported)
                    .find_map(|class| self.program.undefined_ancestor(class))
            }
        };
        let reason = undefined.map(|class| format!(": {}", self.program.why_undefined(class))).unwrap_or_default();
        self.stop(expression.at, format!("Greenroom does not support the field {name}{reason}"))
    }

    fn simple_name(&mut self, name: &Name, at: Position) -> Meaning {
        if let Some(typed) = self.variable(name, at) {
            return Meaning::Value(typed);
        }
        match self.program.simple_type(name, self.scope()) {
            Some(found) => {
                self.program.upper(&found).class().map_or_else(|| Meaning::Package(name.to_string()), Meaning::Class)
            }
            None if name.starts_with(char::is_uppercase) => Meaning::Class(self.program.unimported(name, self.class)),
            None => Meaning::Package(name.to_string()),
        }
    }

    fn qualified_name(&mut self, owner: &Expression, name: &Name, at: Position) -> Meaning {
        match self.meaning(owner) {
            Meaning::Value(object) => Meaning::Value(self.field_of(object, name, at)),
            Meaning::Class(class) => match self.program.field_named(class, name) {
                Some(field) => Meaning::Value(self.field(field, None, at)),
                None => Meaning::Class(self.program.member_or_missing(class, name)),
            },
            Meaning::Package(package) => {
                let path = format!("{package}.{name}");
                match self.program.find(&path) {
                    None if !name.starts_with(char::is_uppercase) => Meaning::Package(path),
                    _ => Meaning::Class(self.program.class_named(&path)),
                }
            }
        }
    }

    fn field_of(&mut self, object: Typed, name: &Name, at: Position) -> Typed {
        let of = self.program.upper(&object.of);
        match of.class().and_then(|class| self.program.field_named(class, name)) {
            Some(field) if self.program.field(field).is_static() => self.field(field, None, at),
            Some(field) => self.field(field, Some(object), at),
            None => {
                let result = if of.element().is_some() { Type::INT } else { Type::Unknown };
                Typed::new(Node::NamedField(Box::new(object.node), name.clone()), result)
            }
        }
    }

    pub(super) fn field(&mut self, id: FieldId, object: Option<Typed>, at: Position) -> Typed {
        let (program, field) = (self.program, self.program.field(id));
        self.note(at, &field.name, || Referent::Field(id));
        let declared = program.field_type(id);
        if let Some(constant) =
            program.constant(id).filter(|_| object.as_ref().is_none_or(|object| matches!(object.node, Node::This)))
        {
            return Typed::new(Node::Constant(constant.clone()), declared.clone());
        }
        let Some(object) = object.filter(|_| !field.is_static()) else {
            return match field.is_static() {
                true => Typed::new(Node::Static(id), declared.clone()),
                false => self.uncompilable(at, &format!("`{}` is not static", field.name)),
            };
        };
        let of = declared.substitute(&program.bindings_through(&object.of, field.owner));
        let node = match field.storage {
            Storage::Instance(_) => Node::Field(Box::new(object.node), id, program.slot(id)),
            _ => Node::NamedField(Box::new(object.node), field.name.clone()),
        };
        Typed { node, of, is_erased: matches!(declared, Type::Variable(_)) }
    }

    pub(super) fn variable(&mut self, name: &str, at: Position) -> Option<Typed> {
        let program = self.program;
        if let Some(local) = self.local(name) {
            self.note(at, name, || Referent::Local(local.at));
            return Some(Typed::new(local.constant.map_or(Node::Local(local.slot), Node::Constant), local.declared));
        }
        for class in program.enclosing(self.class) {
            let is_inherited = |id: &FieldId| {
                let field = program.field(*id);
                field.owner == class || field.modifiers & modifier::PRIVATE == 0 || field.storage == Storage::Hosted
            };
            if let Some(field) = program.field_named(class, name).filter(is_inherited) {
                let object = (!program.field(field).is_static()).then(|| self.instance(class));
                return Some(self.field(field, object, at));
            }
            let captured = program.local(class).map_or(&[][..], |local| &local.captured);
            if let Some(index) = captured.iter().rposition(|variable| &*variable.name == name) {
                let Captured { declared, constant, .. } = captured[index].clone();
                let node = constant
                    .map_or_else(|| Node::Captured(Box::new(self.own_context(class)), index + 1), Node::Constant);
                return Some(Typed::new(node, declared));
            }
        }
        let mut imported = program.static_imports(self.class, name).into_iter();
        let field = imported
            .find_map(|class| program.field_named(class, name).filter(|field| program.field(*field).is_static()))?;
        Some(self.field(field, None, at))
    }

    /// With its slot in the innermost function, which captures it if need be.
    fn local(&mut self, name: &str) -> Option<Local> {
        let find = |open: &super::Open| open.locals.iter().rfind(|local| &*local.name == name).cloned();
        if let Some(local) = find(&self.open) {
            return Some(local);
        }
        let (level, mut local) =
            self.outer.iter().enumerate().rev().find_map(|(level, open)| Some((level, find(open)?)))?;
        for open in self.outer[level + 1..].iter_mut().chain([&mut self.open]) {
            local.slot =
                open.captures.iter().find(|(outer, _)| *outer == local.slot).map(|(_, own)| *own).unwrap_or_else(
                    || {
                        let own = open.slot(&local.name);
                        open.captures.push((local.slot, own));
                        own
                    },
                );
        }
        Some(local)
    }

    /// Every variable in scope, for a class that is declared here: its methods are not lowered yet, so which of them it
    /// uses is unknown. The node makes the environment that holds them.
    pub(super) fn capture_all(&mut self) -> (Vec<Captured>, Node) {
        let visible = self.outer.iter().chain([&self.open]).flat_map(|open| &open.locals);
        let names: Vec<Name> = visible.map(|local| local.name.clone()).collect();
        let locals: Vec<Local> = names.iter().filter_map(|name| self.local(name)).collect();
        let nodes = [Node::This].into_iter().chain(locals.iter().map(|local| Node::Local(local.slot))).collect();
        let captured = |Local { name, declared, constant, .. }| Captured { name, declared, constant };
        (locals.into_iter().map(captured).collect(), Node::Environment(nodes))
    }

    /// `Wanted.this`, for one of the enclosing classes.
    pub(super) fn instance(&self, wanted: ClassId) -> Typed {
        let mut node = Node::This;
        for class in self.program.enclosing(self.class).take_while(|class| *class != wanted) {
            node = Node::Context(Box::new(node), self.program.layout(class).start);
            if self.program.local(class).is_some() {
                node = Node::Captured(Box::new(node), 0);
            }
            node = Node::Deeper(Box::new(node));
        }
        Typed::new(node, self.program.own_type(wanted))
    }

    pub(super) fn own_context(&self, class: ClassId) -> Node {
        Node::Context(Box::new(self.instance(class).node), self.program.layout(class).start)
    }

    /// `this`, `super`, `Outer.this` or `Interface.super`.
    pub(super) fn this(&mut self, qualifier: Option<&Expression>, is_super: bool) -> Typed {
        let program = self.program;
        let class = match qualifier.map(|qualifier| (self.meaning(qualifier), qualifier.at)) {
            None => self.class,
            Some((Meaning::Class(class), _)) => class,
            Some((_, at)) => return self.uncompilable(at, "this is not a class"),
        };
        let own = program.own_type(self.class);
        if is_super && qualifier.is_some() && program.is_interface(class) {
            return Typed::new(Node::This, program.as_supertype(&own, class).unwrap_or(Type::Unknown));
        }
        let mut typed = self.instance(class);
        if is_super {
            typed.of = program.supertypes(class).first().cloned().unwrap_or(Type::Unknown);
        }
        typed
    }
}
