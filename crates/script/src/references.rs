//! What a script reads from its host, found without running it.

use std::ops::Range;

use crate::syntax::{Kind, Literal, Node};

/// A free name and the properties and calls that follow it: `customer?.name`, `__config__.app.getApp('sale').active`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// Never empty.
    pub segments: Vec<Segment>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub name: String,
    /// The bytes of the name.
    pub range: Range<usize>,
    /// For a call, each argument's text where it is a plain string or a name, dotted or not.
    pub arguments: Option<Vec<Option<String>>>,
}

impl Reference {
    pub fn root(&self) -> &Segment {
        &self.segments[0]
    }

    /// The names joined by dots, without arguments: `__config__.app.getApp.active`.
    pub fn dotted(&self) -> String {
        self.segments.iter().map(|segment| segment.name.as_str()).collect::<Vec<_>>().join(".")
    }
}

pub(crate) fn collect(root: &Node) -> Vec<Reference> {
    let mut collector = Collector::default();
    collector.visit(root);
    collector.found.sort_by_key(|reference| reference.root().range.start);
    collector.found
}

#[derive(Default)]
struct Collector<'a> {
    declared: Vec<&'a str>,
    /// Names that the script assigned without declaring them, which outlive their block.
    assigned: Vec<&'a str>,
    found: Vec<Reference>,
}

impl<'a> Collector<'a> {
    fn visit(&mut self, node: &'a Node) {
        let outer = self.declared.len();
        match &node.kind {
            Kind::Name(_) | Kind::Property { .. } | Kind::Call { .. } | Kind::Index { .. } => {
                let segments = self.path(node);
                self.keep(segments);
                return;
            }
            Kind::Declare { name, .. } => {
                node.each_child(&mut |child| self.visit(child));
                self.declared.push(name);
                return;
            }
            Kind::Sequence(_) => return node.each_child(&mut |child| self.visit(child)),
            Kind::Assign { target, operator: None, value } => {
                if let Kind::Name(name) = &target.kind {
                    self.visit(value);
                    self.assigned.push(name);
                    return;
                }
            }
            Kind::Closure(function) => match &function.parameters {
                Some(parameters) => self.declared.extend(parameters.iter().map(|parameter| &*parameter.name)),
                None => self.declared.push("it"),
            },
            Kind::ForEach { name, items, body } => {
                self.visit(items);
                self.declared.push(name);
                self.visit(body);
                return self.declared.truncate(outer);
            }
            Kind::Try { catches, .. } => self.declared.extend(catches.iter().map(|catch| &*catch.name)),
            _ => {}
        }
        node.each_child(&mut |child| self.visit(child));
        self.declared.truncate(outer);
    }

    fn keep(&mut self, segments: Option<Vec<Segment>>) {
        self.found.extend(segments.map(|segments| Reference { segments }));
    }

    /// The path that `node` ends, if it starts at a free name. Everything else under `node` is visited.
    fn path(&mut self, node: &'a Node) -> Option<Vec<Segment>> {
        match &node.kind {
            Kind::Name(name) => self.is_free(name).then(|| vec![segment(name, &node.range, None)]),
            Kind::Property { target, name, .. } => {
                Some(extended(self.path(target)?, segment(&name.text, &name.range, None)))
            }
            Kind::Call { target, name, arguments, .. } => {
                arguments.iter().for_each(|argument| self.visit(argument));
                let before = match target {
                    Some(target) => self.path(target)?,
                    None => self.is_free(&name.text).then(Vec::new)?,
                };
                Some(extended(before, segment(&name.text, &name.range, Some(arguments))))
            }
            Kind::Index { target, index, .. } => {
                let before = self.path(target);
                if let Kind::Literal(Literal::Str(key)) = &index.kind {
                    return Some(extended(before?, segment(key, &index.range, None)));
                }
                self.keep(before);
                self.visit(index);
                None
            }
            _ => {
                self.visit(node);
                None
            }
        }
    }

    fn is_free(&self, name: &str) -> bool {
        !self.declared.contains(&name) && !self.assigned.contains(&name)
    }
}

fn extended(mut path: Vec<Segment>, last: Segment) -> Vec<Segment> {
    path.push(last);
    path
}

fn segment(name: &str, range: &Range<usize>, arguments: Option<&[Node]>) -> Segment {
    let text = |argument: &Node| match &argument.kind {
        Kind::Literal(Literal::Str(text)) => Some(text.to_string()),
        _ => dotted_name(argument).map(|name| name.trim_end_matches(".class").to_owned()),
    };
    Segment {
        name: name.to_owned(),
        range: range.clone(),
        arguments: arguments.map(|all| all.iter().map(text).collect()),
    }
}

fn dotted_name(node: &Node) -> Option<String> {
    match &node.kind {
        Kind::Name(name) => Some(name.to_string()),
        Kind::Property { target, name, .. } => Some(format!("{}.{}", dotted_name(target)?, name.text)),
        _ => None,
    }
}
