//! What follows an operand: properties, calls and subscripts.

use super::lexer::Sort;
use super::{Access, Kind, Literal, Node, Parser, Word};
use crate::{Dialect, Result};

enum Argument {
    Positional(Node),
    Named(Option<Node>, Node),
}

impl Parser<'_> {
    pub(super) fn path(&mut self) -> Result<Node> {
        let start = self.token.start;
        let mut node = self.primary()?;
        loop {
            node = match self.token.text {
                "." => self.member(start, node, Access::Plain)?,
                "?." => self.member(start, node, Access::Safe)?,
                "*." => self.member(start, node, Access::Spread)?,
                "::" | ".&" => {
                    self.advance();
                    let name = self.word()?;
                    self.node(start, Kind::MethodPointer { target: Box::new(node), name })?
                }
                ".@" => return Err(self.lacking("direct access to a field, `.@`")),
                _ if self.at_new_line() => return Ok(node),
                "[" => self.subscript(start, node, Access::Plain)?,
                "?[" if self.token.start == self.previous_end => self.subscript(start, node, Access::Safe)?,
                "(" => self.call(start, node)?,
                "{" if self.takes_closures() => self.call(start, node)?,
                "++" | "--" => {
                    let symbol = self.advance().text;
                    return self.increment(start, node, symbol, false);
                }
                _ => return Ok(node),
            };
        }
    }

    fn takes_closures(&self) -> bool {
        self.is_groovy() && self.dialect != Dialect::Java
    }

    fn member(&mut self, start: usize, target: Node, access: Access) -> Result<Node> {
        self.advance();
        if self.is_client() && access == Access::Safe && (self.at("[") || self.at("(")) {
            return Ok(target);
        }
        let name = if self.is_groovy() && (self.token.sort == Sort::Quote || self.at("(")) {
            let key = self.primary()?;
            let Kind::Literal(Literal::Str(text)) = &key.kind else {
                if self.at("(") {
                    return Err(self.lacking("a method whose name is computed"));
                }
                return self.node(start, Kind::Index { target: Box::new(target), index: Box::new(key), access });
            };
            Word { text: text.clone(), range: key.range }
        } else {
            self.word()?
        };
        self.node(start, Kind::Property { target: Box::new(target), name, access })
    }

    fn subscript(&mut self, start: usize, target: Node, access: Access) -> Result<Node> {
        let opening = self.advance().start;
        let mut indices = self.separated("]", Self::item)?;
        let index = if indices.len() == 1 { indices.remove(0) } else { self.node(opening, Kind::List(indices))? };
        self.node(start, Kind::Index { target: Box::new(target), index: Box::new(index), access })
    }

    fn call(&mut self, start: usize, callee: Node) -> Result<Node> {
        let mut arguments = if self.eat("(") { self.arguments()? } else { Vec::new() };
        while self.at("{") && self.takes_closures() {
            arguments.push(self.nested(Self::closure)?);
        }
        self.called(start, callee, arguments)
    }

    fn called(&self, start: usize, callee: Node, arguments: Vec<Node>) -> Result<Node> {
        let (target, name, access) = match callee.kind {
            Kind::Name(text) => (None, Word { text, range: callee.range }, Access::Plain),
            Kind::Property { target, name, access } => (Some(target), name, access),
            _ => {
                let name = Word { text: "call".into(), range: callee.range.clone() };
                (Some(Box::new(callee)), name, Access::Plain)
            }
        };
        self.node(start, Kind::Call { target, name, arguments, access })
    }

    /// A statement's call without parentheses: `$response.setValue 'total', 0`.
    pub(super) fn command(&mut self, callee: Node) -> Result<Node> {
        let is_callable = matches!(callee.kind, Kind::Name(_) | Kind::Property { .. });
        if !is_callable || !self.takes_closures() || !self.at_operand() {
            return Ok(callee);
        }
        let start = self.token.start;
        let mut arguments = vec![self.argument()?];
        while self.eat(",") {
            arguments.push(self.argument()?);
        }
        let arguments = self.named_first(start, arguments)?;
        self.called(callee.range.start, callee, arguments)
    }

    /// After the opening parenthesis.
    pub(super) fn arguments(&mut self) -> Result<Vec<Node>> {
        let start = self.token.start;
        let arguments = self.separated(")", Self::argument)?;
        self.named_first(start, arguments)
    }

    /// Named arguments make one map, which comes first.
    fn named_first(&self, start: usize, arguments: Vec<Argument>) -> Result<Vec<Node>> {
        let (mut positional, mut named) = (Vec::new(), Vec::new());
        for argument in arguments {
            match argument {
                Argument::Positional(node) => positional.push(node),
                Argument::Named(key, value) => named.push((key, value)),
            }
        }
        if !named.is_empty() {
            positional.insert(0, self.node(start, Kind::Map(named))?);
        }
        Ok(positional)
    }

    fn argument(&mut self) -> Result<Argument> {
        if self.is_groovy() { self.entry() } else { self.item().map(Argument::Positional) }
    }

    /// `key: value`, or a value alone.
    fn entry(&mut self) -> Result<Argument> {
        if self.eat("*:") {
            return Ok(Argument::Named(None, self.expression()?));
        }
        let first = if self.token.sort == Sort::Word && !self.is_el() && self.peek().text == ":" {
            let key = self.advance();
            let literal = match key.text {
                "true" | "false" => Literal::Bool(key.text == "true"),
                text => Literal::Str(text.into()),
            };
            self.node(key.start, Kind::Literal(literal))?
        } else {
            self.item()?
        };
        Ok(if self.eat(":") { Argument::Named(Some(first), self.expression()?) } else { Argument::Positional(first) })
    }

    fn item(&mut self) -> Result<Node> {
        let start = self.token.start;
        if !self.eat(if self.is_client() { "..." } else { "*" }) {
            return self.expression();
        }
        let items = Box::new(self.expression()?);
        self.node(start, Kind::Spread(items))
    }

    /// A list or a map, from its opening bracket.
    pub(super) fn collection(&mut self, close: &str) -> Result<Node> {
        let start = self.advance().start;
        if self.is_groovy() && self.eat(":") {
            self.expect(close)?;
            return self.node(start, Kind::Map(Vec::new()));
        }
        let entries = self.separated(close, Self::entry)?;
        let named = entries.iter().filter(|entry| matches!(entry, Argument::Named(..))).count();
        if named > 0 && named < entries.len() {
            return Err(self.invalid("either every item has a key, or none has", start..self.previous_end));
        }
        let mut items = self.named_first(start, entries)?;
        if named > 0 { Ok(items.remove(0)) } else { self.node(start, Kind::List(items)) }
    }
}
