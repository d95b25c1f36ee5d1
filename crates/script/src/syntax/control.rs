//! The statements that branch, loop and catch.

use super::{Case, Catch, Kind, Literal, Node, Parser, Unary, Word};
use crate::Result;

impl Parser<'_> {
    fn body(&mut self) -> Result<Box<Node>> {
        let body = match self.token.text {
            "{" => self.block(),
            ";" => self.node(self.token.start, Kind::Block(Vec::new())),
            _ => self.statement(),
        };
        body.map(Box::new)
    }

    pub(super) fn if_statement(&mut self) -> Result<Node> {
        let start = self.advance().start;
        let condition = Box::new(self.parenthesised()?);
        let then = self.body()?;
        let has_else = self.attempt(|parser| (parser.skip_separators() && parser.eat("else")).then_some(()));
        let otherwise = has_else.map(|()| self.body()).transpose()?;
        self.node(start, Kind::Conditional { condition, then, otherwise })
    }

    pub(super) fn while_statement(&mut self) -> Result<Node> {
        let keyword = self.advance();
        let test_first = keyword.text == "while";
        let (condition, body) = if test_first {
            (self.parenthesised()?, self.body()?)
        } else {
            let body = self.body()?;
            self.skip_separators();
            self.expect("while")?;
            (self.parenthesised()?, body)
        };
        self.node(
            keyword.start,
            Kind::Loop { condition: Some(Box::new(condition)), update: Vec::new(), body, test_first },
        )
    }

    pub(super) fn for_statement(&mut self) -> Result<Node> {
        let start = self.advance().start;
        self.expect("(")?;
        let each = self.attempt(|parser| parser.typed_name().filter(|_| parser.eat("in") || parser.eat(":")));
        if let Some((_, name)) = each {
            let items = Box::new(self.enclosed(false, Self::expression)?);
            self.expect(")")?;
            let body = self.body()?;
            return self.node(start, Kind::ForEach { name, items, body });
        }
        let mut statements = self.separated(";", Self::declaration_or_expression)?;
        let condition = self.separated(";", Self::expression)?.pop().map(Box::new);
        let update = self.separated(")", Self::expression)?;
        let body = self.body()?;
        statements.push(self.node(start, Kind::Loop { condition, update, body, test_first: true })?);
        self.node(start, Kind::Block(statements))
    }

    pub(super) fn switch(&mut self) -> Result<Node> {
        let start = self.advance().start;
        let subject = Box::new(self.parenthesised()?);
        self.expect("{")?;
        let mut cases = Vec::new();
        while self.skip_separators() && !self.at("}") {
            cases.push(self.enclosed(true, Self::case)?);
        }
        self.expect("}")?;
        self.node(start, Kind::Switch { subject, cases })
    }

    fn case(&mut self) -> Result<Case> {
        let mut labels = Vec::new();
        if !self.eat("default") {
            self.expect("case")?;
            self.in_case_label = true;
            labels.push(self.expression()?);
            while self.eat(",") {
                labels.push(self.expression()?);
            }
            self.in_case_label = false;
        }
        if self.eat("->") {
            return Ok(Case { labels, body: vec![*self.body()?, self.node(self.previous_end, Kind::Break)?] });
        }
        self.expect(":")?;
        let body = self.statements_while(|parser| !matches!(parser.token.text, "case" | "default" | "}"))?;
        Ok(Case { labels, body })
    }

    pub(super) fn try_statement(&mut self) -> Result<Node> {
        let start = self.advance().start;
        if self.at("(") {
            return Err(self.lacking("`try` with resources"));
        }
        let body = Box::new(self.block()?);
        let mut catches = Vec::new();
        while self.eat("catch") {
            self.expect("(")?;
            let mut classes = Vec::new();
            while let Some(class) = self.attempt(|parser| parser.class_name().filter(|_| parser.eat("|"))) {
                classes.push(class);
            }
            let (last, name) = self.typed_name().ok_or_else(|| self.unexpected("a name for the exception"))?;
            classes.push(last.unwrap_or_else(|| Word { text: "Exception".into(), range: self.token_range() }));
            self.expect(")")?;
            catches.push(Catch { classes, name, body: self.block()? });
        }
        let finally = if self.eat("finally") { Some(Box::new(self.block()?)) } else { None };
        self.node(start, Kind::Try { body, catches, finally })
    }

    /// `assert condition : message`, as the `if` and `throw` that it means.
    pub(super) fn assertion(&mut self) -> Result<Node> {
        let start = self.advance().start;
        let operand = Box::new(self.expression()?);
        let message = if self.eat(":") || self.eat(",") {
            self.expression()?
        } else {
            self.node(start, Kind::Literal(Literal::Str(self.text[start..self.previous_end].into())))?
        };
        let class = Word { text: "AssertionError".into(), range: start..self.previous_end };
        let failure = Box::new(self.node(start, Kind::New { class, arguments: vec![message] })?);
        let condition = Box::new(self.node(start, Kind::Unary { operator: Unary::Not, operand })?);
        let then = Box::new(self.node(start, Kind::Throw(failure))?);
        self.node(start, Kind::Conditional { condition, then, otherwise: None })
    }
}
