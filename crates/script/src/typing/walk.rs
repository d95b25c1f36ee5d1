//! Gives each node of a script its type, and notes the names that have none.

use std::ops::Range;

use super::{Key, Resolution, Schema, Type, Unresolved, Usage, members};
use crate::library::classes;
use crate::syntax::{Access, Binary, Function, Kind, Literal, Node, Unary, Word};

/// What every script may call.
const FUNCTIONS: [&str; 8] =
    ["printf", "sprintf", "evaluate", "sleep", "getBinding", "getProperty", "setProperty", "hasProperty"];

/// Deeper than any useful list of lists. A type grows with each `*.` or `[…]`, and is copied at every use.
const MAX_NESTING: usize = 4;

pub(crate) fn resolve<S: Schema>(root: &Node, schema: &S) -> Resolution<S::Object> {
    let mut walk = Walk {
        schema,
        locals: Vec::new(),
        assigned: Vec::new(),
        imports: Vec::new(),
        delegates: Vec::new(),
        unresolved: Vec::new(),
        objects: Vec::new(),
    };
    walk.gather(root);
    let value = walk.visit(root);
    Resolution { value, unresolved: walk.unresolved, objects: walk.objects }
}

struct Walk<'a, S: Schema> {
    schema: &'a S,
    locals: Vec<(&'a str, Type<S::Object>)>,
    /// The names that the script assigns anywhere, which may therefore hold anything.
    assigned: Vec<&'a str>,
    /// Each with its alias. A wildcard has none.
    imports: Vec<(&'a str, Option<&'a str>)>,
    /// The targets of the `with` calls around this place.
    delegates: Vec<Type<S::Object>>,
    unresolved: Vec<Unresolved<S::Object>>,
    objects: Vec<(Range<usize>, S::Object)>,
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

impl<'a, S: Schema> Walk<'a, S> {
    fn gather(&mut self, node: &'a Node) {
        match &node.kind {
            Kind::Assign { target, operator: None, .. } => {
                if let Kind::Name(name) = &target.kind {
                    self.assigned.push(name);
                }
            }
            Kind::Import { name, alias } => self.imports.push((name, alias.as_deref())),
            _ => {}
        }
        node.each_child(&mut |child| self.gather(child));
    }

    fn visit(&mut self, node: &'a Node) -> Type<S::Object> {
        let found = self.type_of(node);
        if let Type::Object(object) = &found {
            self.objects.push((node.range.clone(), object.clone()));
        }
        let nesting = std::iter::successors(Some(&found), |outer| match outer {
            Type::List(item) | Type::Stream(item) => Some(item),
            _ => None,
        });
        if nesting.count() > MAX_NESTING { Type::Unknown } else { found }
    }

    fn type_of(&mut self, node: &'a Node) -> Type<S::Object> {
        match &node.kind {
            Kind::Literal(Literal::Null) => Type::Nothing,
            Kind::Literal(Literal::Str(_)) => Type::Jdk("java.lang.String"),
            Kind::Name(name) => self.name(name, &node.range, Usage::Value),
            Kind::List(items) => Type::list(items.iter().fold(Type::Nothing, |all, item| all.or(self.visit(item)))),
            Kind::Map(entries) => self.map(entries),
            Kind::Property { target, name, access } => self.qualified_class(node).unwrap_or_else(|| {
                let target = self.receiver(target);
                self.access(target, *access, |walk, target| walk.property(target, &name.text, &name.range))
            }),
            Kind::Index { target, index, .. } => self.index(target, index),
            Kind::Call { target: Some(target), name, arguments, access } => {
                let target = self.receiver(target);
                self.access(target, *access, |walk, target| walk.method(target, name, arguments))
            }
            Kind::Call { target: None, name, arguments, .. } => self.function(name, arguments),
            Kind::Binary { operator, left, right } => match (operator, self.visit(left), self.visit(right)) {
                (Binary::Elvis, left, right) | (Binary::Add, left @ Type::List(_), right @ Type::List(_)) => {
                    left.or(right)
                }
                (Binary::Add, Type::List(item), right) => Type::list(item.or(right)),
                (Binary::Subtract, list @ Type::List(_), _) => list,
                _ => Type::Unknown,
            },
            Kind::Conditional { condition, then, otherwise } => {
                self.visit(condition);
                self.visit(then).or(otherwise.as_deref().map_or(Type::Nothing, |otherwise| self.visit(otherwise)))
            }
            Kind::Closure(function) => {
                self.closure(function, Vec::new());
                Type::Unknown
            }
            Kind::Block(nodes) => self.scoped(|walk| walk.last_of(nodes)),
            Kind::Sequence(nodes) => self.last_of(nodes),
            Kind::Declare { name, class, value } => {
                let held = value.as_deref().map(|value| self.visit(value));
                // A list or a map that the script writes out is there to be filled, and a class converts the value.
                let is_written = value.as_ref().is_some_and(|value| matches!(value.kind, Kind::List(_) | Kind::Map(_)));
                let held = held.filter(|held| !is_written && (class.is_none() || matches!(held, Type::Object(_))));
                self.declare(name, held.unwrap_or(Type::Unknown));
                Type::Unknown
            }
            Kind::ForEach { name, items, body } => self.scoped(|walk| {
                let item = if let Type::List(item) = walk.visit(items) { *item } else { Type::Unknown };
                walk.declare(name, item);
                walk.visit(body);
                Type::Unknown
            }),
            _ => self.scoped(|walk| walk.other(node)),
        }
    }

    fn other(&mut self, node: &'a Node) -> Type<S::Object> {
        match &node.kind {
            Kind::Try { catches, .. } => catches.iter().for_each(|catch| self.declare(&catch.name, Type::Unknown)),
            Kind::New { class, .. } | Kind::Cast { class, .. } | Kind::InstanceOf { class, .. } => {
                let name = &*class.text;
                let is_plain = classes::special(name).is_none() && !classes::is_exception(name) && !name.contains('.');
                if is_plain && self.class(name).is_none() {
                    self.miss(name, &class.range, Usage::Class, None);
                }
            }
            _ => {}
        }
        node.each_child(&mut |child| drop(self.visit(child)));
        Type::Unknown
    }

    fn last_of(&mut self, nodes: &'a [Node]) -> Type<S::Object> {
        nodes.iter().fold(Type::Nothing, |_, node| self.visit(node))
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self) -> Type<S::Object>) -> Type<S::Object> {
        let outer = self.locals.len();
        let found = visit(self);
        self.locals.truncate(outer);
        found
    }

    fn declare(&mut self, name: &'a str, held: Type<S::Object>) {
        self.locals.push((name, if holds_map(&held) { Type::Unknown } else { held }));
    }

    fn own(&self, name: &str) -> Option<Type<S::Object>> {
        if self.assigned.contains(&name) {
            return Some(Type::Unknown);
        }
        self.locals.iter().rfind(|(known, _)| *known == name).map(|(_, held)| held.clone())
    }

    fn variable(&self, name: &str) -> Option<Type<S::Object>> {
        let delegated =
            || self.delegates.iter().rev().find_map(|owner| members::property(self.schema, owner, name).ok());
        let class = || is_capitalised(name).then(|| self.class(name)).flatten();
        self.own(name).or_else(class).or_else(delegated).or_else(|| self.schema.variable(name))
    }

    fn class(&self, name: &str) -> Option<Type<S::Object>> {
        if let Some((full, _)) = self.imports.iter().find(|(_, alias)| *alias == Some(name)) {
            return self.schema.class(full).or(Some(Type::Unknown));
        }
        let may_be_imported =
            classes::imported(name).is_some() || self.imports.iter().any(|(_, alias)| alias.is_none());
        self.schema.class(name).or_else(|| may_be_imported.then_some(Type::Unknown))
    }

    fn name(&mut self, name: &str, range: &Range<usize>, usage: Usage) -> Type<S::Object> {
        self.variable(name).unwrap_or_else(|| self.miss(name, range, usage, None))
    }

    /// The target of a property or a call, where a capital letter means a class.
    fn receiver(&mut self, node: &'a Node) -> Type<S::Object> {
        match &node.kind {
            Kind::Name(name) if is_capitalised(name) => self.name(name, &node.range, Usage::Class),
            _ => self.visit(node),
        }
    }

    /// The class that `node` spells as `package.name.Class`, if it does. The server may have any such class.
    fn qualified_class(&self, mut node: &Node) -> Option<Type<S::Object>> {
        let mut words = Vec::new();
        while let Kind::Property { target, name, access: Access::Plain } = &node.kind {
            if is_capitalised(&name.text) != words.is_empty() {
                return None;
            }
            words.push(&*name.text);
            node = target;
        }
        let Kind::Name(root) = &node.kind else { return None };
        if words.len() < 2 || is_capitalised(root) || self.own(root).is_some() {
            return None;
        }
        words.push(root);
        words.reverse();
        self.schema.class(&words.join(".")).or(Some(Type::Unknown))
    }

    fn access(
        &mut self,
        target: Type<S::Object>,
        access: Access,
        get: impl FnOnce(&mut Self, &Type<S::Object>) -> Type<S::Object>,
    ) -> Type<S::Object> {
        match (access, target) {
            (Access::Spread, Type::List(item)) => Type::list(get(self, &item)),
            (Access::Spread, _) => Type::list(get(self, &Type::Unknown)),
            (_, target) => get(self, &target),
        }
    }

    fn property(&mut self, target: &Type<S::Object>, name: &str, range: &Range<usize>) -> Type<S::Object> {
        members::property(self.schema, target, name).unwrap_or_else(|lacking| {
            // `lines.size` was meant for the list, and not for each line.
            let is_for_list = matches!(target, Type::List(_)) && matches!(name, "size" | "length");
            self.miss(name, range, Usage::Value, Some(if is_for_list { target.clone() } else { lacking }))
        })
    }

    fn index(&mut self, target: &'a Node, index: &'a Node) -> Type<S::Object> {
        let (target, key) = (self.visit(target), self.visit(index));
        let unsigned = if let Kind::Unary { operator: Unary::Minus, operand } = &index.kind { operand } else { index };
        let is_position =
            matches!(unsigned.kind, Kind::Literal(Literal::Int(_))) || key == Type::Jdk("java.lang.Integer");
        match (&index.kind, target) {
            (Kind::Literal(Literal::Str(name)), target) => self.property(&target, name, &unquoted(name, &index.range)),
            (_, Type::List(item)) if is_position => *item,
            _ => Type::Unknown,
        }
    }

    fn map(&mut self, entries: &'a [(Option<Node>, Node)]) -> Type<S::Object> {
        let mut keys = Vec::new();
        for (key, value) in entries {
            key.iter().for_each(|key| drop(self.visit(key)));
            let value = self.visit(value);
            if let Some(Node { kind: Kind::Literal(Literal::Str(name)), range, .. }) = key {
                keys.push(Key { name: name.to_string(), range: unquoted(name, range), value });
            }
        }
        Type::Map(keys)
    }

    fn method(&mut self, target: &Type<S::Object>, name: &Word, arguments: &'a [Node]) -> Type<S::Object> {
        let mut given = Vec::new();
        for argument in arguments {
            let Kind::Closure(function) = &argument.kind else {
                given.push(self.visit(argument));
                continue;
            };
            let outer = self.delegates.len();
            self.delegates.extend(members::delegates(&name.text).then(|| target.clone()));
            let count = function.parameters.as_ref().map_or(1, Vec::len);
            given.push(self.closure(function, members::parameters(target, &name.text, count)));
            self.delegates.truncate(outer);
        }
        members::method(self.schema, target, &name.text, &given)
            .unwrap_or_else(|| self.miss(&name.text, &name.range, Usage::Call, Some(target.clone())))
    }

    fn function(&mut self, Word { text: name, range }: &Word, arguments: &'a [Node]) -> Type<S::Object> {
        let takes_class = matches!(&**name, "__repo__" | "__bean__");
        let visit = |argument| if takes_class { self.receiver(argument) } else { self.visit(argument) };
        let given: Vec<_> = arguments.iter().map(visit).collect();
        let is_built_in = FUNCTIONS.contains(&&**name) || Type::<S::Object>::Unknown.has_library_method(name);
        if self.own(name).is_some() || is_built_in {
            return Type::Unknown;
        }
        let delegated = self.delegates.iter().rev().find_map(|owner| members::method(self.schema, owner, name, &given));
        delegated
            .or_else(|| self.schema.function(name, &given))
            .unwrap_or_else(|| self.miss(name, range, Usage::Call, None))
    }

    /// The type of its value.
    fn closure(&mut self, function: &'a Function, given: Vec<Type<S::Object>>) -> Type<S::Object> {
        self.scoped(|walk| {
            let mut given = given.into_iter();
            if function.parameters.is_none() {
                walk.declare("it", given.next().unwrap_or(Type::Unknown));
            }
            for parameter in function.parameters.iter().flatten() {
                parameter.default.iter().for_each(|default| drop(walk.visit(default)));
                walk.declare(&parameter.name, given.next().unwrap_or(Type::Unknown));
            }
            let value = walk.visit(&function.body);
            if returns(&function.body) { Type::Unknown } else { value }
        })
    }

    fn miss(
        &mut self,
        name: &str,
        range: &Range<usize>,
        usage: Usage,
        owner: Option<Type<S::Object>>,
    ) -> Type<S::Object> {
        let locals = self.locals.iter().rev().filter(|_| owner.is_none());
        let locals = locals.map(|(name, held)| ((*name).to_owned(), held.clone())).collect();
        self.unresolved.push(Unresolved { name: name.to_owned(), range: range.clone(), usage, owner, locals });
        Type::Unknown
    }
}

/// A variable keeps no map's keys: the script may change them, and each use would copy them.
fn holds_map<T>(held: &Type<T>) -> bool {
    match held {
        Type::List(item) | Type::Stream(item) => holds_map(item),
        other => matches!(other, Type::Map(_)),
    }
}

fn returns(node: &Node) -> bool {
    let mut found = matches!(node.kind, Kind::Return(_));
    node.each_child(&mut |child| found = found || returns(child));
    found
}

fn unquoted(text: &str, range: &Range<usize>) -> Range<usize> {
    if range.len() == text.len() + 2 { range.start + 1..range.end - 1 } else { range.clone() }
}
