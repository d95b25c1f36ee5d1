//! Closures, lambdas and arrow functions.

use std::sync::Arc;

use super::lexer::Sort;
use super::{Function, Kind, Node, Parameter, Parser};
use crate::Result;

impl Parser<'_> {
    pub(super) fn closure(&mut self) -> Result<Node> {
        let start = self.advance().start;
        let parameters = self.attempt(|parser| parser.parameters().filter(|_| parser.eat("->")));
        let statements = self.statements_until("}")?;
        let body = self.node(start, Kind::Block(statements))?;
        self.function(start, parameters, body)
    }

    /// `x -> …` or `(x, y) -> …`, if one comes next.
    pub(super) fn lambda(&mut self) -> Result<Option<Node>> {
        let start = self.token.start;
        let arrow = if self.is_client() { "=>" } else { "->" };
        let may_start = self.at("(") || (self.token.sort == Sort::Word && self.peek().text == arrow);
        if self.in_case_label || !may_start {
            return Ok(None);
        }
        let parameters = self.attempt(|parser| {
            let parameters = if parser.at("(") { parser.parenthesised_parameters()? } else { parser.parameters()? };
            parser.eat(arrow).then_some(parameters)
        });
        if parameters.is_none() {
            return Ok(None);
        }
        let body = match self.token.text {
            "{" if self.is_client() => return Err(self.lacking("an arrow function with a block")),
            "{" if self.is_groovy() => self.block()?,
            _ => self.expression()?,
        };
        self.function(start, parameters, body).map(Some)
    }

    pub(super) fn function(&self, start: usize, parameters: Option<Vec<Parameter>>, body: Node) -> Result<Node> {
        self.node(start, Kind::Closure(Arc::new(Function::new(parameters, body))))
    }

    pub(super) fn parenthesised_parameters(&mut self) -> Option<Vec<Parameter>> {
        self.eat("(").then(|| self.parameters())?.filter(|_| self.eat(")"))
    }

    fn parameters(&mut self) -> Option<Vec<Parameter>> {
        let mut parameters = Vec::new();
        while self.token.sort == Sort::Word {
            let (_, name) = self.typed_name()?;
            parameters
                .push(Parameter { name, default: if self.eat("=") { Some(self.default_value()?) } else { None } });
            if !self.eat(",") {
                break;
            }
        }
        Some(parameters)
    }

    /// Only a plain literal: parameters are read on trial, and trials must not nest.
    fn default_value(&mut self) -> Option<Node> {
        let is_plain = self.token.sort == Sort::Number || matches!(self.token.text, "'" | "null" | "true" | "false");
        is_plain.then(|| self.primary().ok())?
    }
}
