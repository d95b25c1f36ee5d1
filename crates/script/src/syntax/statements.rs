//! Blocks, declarations and the simple statements.

use std::sync::Arc;

use super::expressions::looks_like_class;
use super::lexer::Sort;
use super::{Access, Kind, Literal, Node, Parser, Word};
use crate::{Dialect, Result};

/// Holds the list that `def (a, b) = …` takes apart; no script can spell it.
const WHOLE: &str = "(tuple)";

impl Parser<'_> {
    pub(super) fn script(&mut self) -> Result<Node> {
        let (mut methods, mut statements) = (Vec::new(), Vec::new());
        while self.skip_separators() {
            match self.method()? {
                Some(method) => methods.push(method),
                None => statements.push(self.terminated_statement()?),
            }
        }
        // A method can be called above its definition, and sees none of the script's declared variables.
        methods.append(&mut statements);
        if methods.len() == 1 { Ok(methods.remove(0)) } else { self.node(0, Kind::Block(methods)) }
    }

    pub(super) fn block(&mut self) -> Result<Node> {
        let start = self.token.start;
        self.expect("{")?;
        let statements = self.statements_until("}")?;
        self.node(start, Kind::Block(statements))
    }

    pub(super) fn statements_until(&mut self, close: &str) -> Result<Vec<Node>> {
        let statements = self.enclosed(true, |parser| parser.statements_while(|parser| !parser.at(close)))?;
        self.expect(close)?;
        Ok(statements)
    }

    pub(super) fn statements_while(&mut self, goes_on: impl Fn(&Self) -> bool) -> Result<Vec<Node>> {
        let mut statements = Vec::new();
        while self.skip_separators() && goes_on(self) {
            statements.push(self.terminated_statement()?);
        }
        Ok(statements)
    }

    /// Whether any text is left.
    pub(super) fn skip_separators(&mut self) -> bool {
        while self.eat(";") {}
        self.token.sort != Sort::End
    }

    fn terminated_statement(&mut self) -> Result<Node> {
        let statement = self.statement()?;
        let ends_in_brace = self.text[..self.previous_end].ends_with('}');
        if ends_in_brace || self.at_statement_end() {
            Ok(statement)
        } else {
            Err(self.unexpected("an operator, or the end of the statement"))
        }
    }

    fn at_statement_end(&self) -> bool {
        self.at_new_line() || matches!(self.token.text, ";" | "}" | "" | "else")
    }

    pub(super) fn statement(&mut self) -> Result<Node> {
        self.skip_labels();
        let start = self.token.start;
        let read = match self.token.text {
            "if" => Self::if_statement,
            "for" => Self::for_statement,
            "while" | "do" => Self::while_statement,
            "try" => Self::try_statement,
            "switch" => Self::switch,
            "assert" => Self::assertion,
            "{" if self.dialect == Dialect::Java => Self::block,
            "class" | "enum" | "interface" | "@" | "package" => {
                return Err(self.lacking(&format!("`{}` in a script", self.token.text)));
            }
            "import" => return self.import(),
            "return" | "throw" | "break" | "continue" => return self.jump(start),
            _ => return self.declaration_or_expression(),
        };
        self.nested(read)
    }

    /// A label changes nothing, which is why `if="eval : ready"` works on a server.
    fn skip_labels(&mut self) {
        let label = |parser: &mut Self| parser.plain_word().is_some().then(|| parser.eat(":"))?.then_some(());
        while self.attempt(label).is_some() {}
    }

    fn jump(&mut self, start: usize) -> Result<Node> {
        let kind = match self.advance().text {
            "throw" => Kind::Throw(Box::new(self.expression()?)),
            "return" if self.at_statement_end() => Kind::Return(None),
            "return" => Kind::Return(Some(Box::new(self.expression()?))),
            _ if self.at_operand() => return Err(self.lacking("jumping to a label")),
            "break" => Kind::Break,
            _ => Kind::Continue,
        };
        self.node(start, kind)
    }

    fn import(&mut self) -> Result<Node> {
        let start = self.advance().start;
        if self.at("static") {
            return Err(self.lacking("`import static`; name the class at each use"));
        }
        let mut last = self.word()?.text;
        let mut name = last.to_string();
        while self.eat(".") {
            if self.eat("*") {
                return self.node(start, Kind::Import { name: name.into(), alias: None });
            }
            last = self.word()?.text;
            name = format!("{name}.{last}");
        }
        let alias = Some(if self.eat("as") { self.word()?.text } else { last });
        self.node(start, Kind::Import { name: name.into(), alias })
    }

    /// `def name(parameters) { … }`, if one comes next, as the equivalent closure.
    fn method(&mut self) -> Result<Option<Node>> {
        let start = self.token.start;
        let head = self.attempt(|parser| {
            let (_, name) = parser.declared_name()?;
            let parameters = parser.parenthesised_parameters()?;
            parser.at("{").then_some((name, parameters))
        });
        let Some((name, parameters)) = head else { return Ok(None) };
        let target = Box::new(self.node(start, Kind::Name(name))?);
        let body = self.block()?;
        let value = Box::new(self.function(start, Some(parameters), body)?);
        self.node(start, Kind::Assign { target, operator: None, value }).map(Some)
    }

    pub(super) fn declaration_or_expression(&mut self) -> Result<Node> {
        let start = self.token.start;
        if self.at("def") && self.peek().text == "(" {
            return self.destructuring(start);
        }
        let Some((class, mut name)) = self.declared_name() else {
            let expression = self.expression()?;
            return self.command(expression);
        };
        let mut declarations = Vec::new();
        loop {
            let value = if self.eat("=") { Some(Box::new(self.expression()?)) } else { None };
            declarations.push(self.node(start, Kind::Declare { name, class: class.clone(), value })?);
            if !self.eat(",") {
                return self.node(start, Kind::Sequence(declarations));
            }
            name = self.word()?.text;
        }
    }

    /// `def (a, b) = list`
    fn destructuring(&mut self, start: usize) -> Result<Node> {
        self.advance();
        let names = self.parenthesised_parameters().ok_or_else(|| self.unexpected("names in parentheses"))?;
        self.expect("=")?;
        let value = Some(Box::new(self.expression()?));
        let mut declarations = vec![self.node(start, Kind::Declare { name: WHOLE.into(), class: None, value })?];
        for (position, parameter) in (0..).zip(names) {
            let target = Box::new(self.node(start, Kind::Name(WHOLE.into()))?);
            let index = Box::new(self.node(start, Kind::Literal(Literal::Int(position)))?);
            let value = Some(Box::new(self.node(start, Kind::Index { target, index, access: Access::Plain })?));
            declarations.push(self.node(start, Kind::Declare { name: parameter.name, class: None, value })?);
        }
        self.node(start, Kind::Sequence(declarations))
    }

    /// `def name` or `Class name`, if one comes next.
    fn declared_name(&mut self) -> Option<(Option<Word>, Arc<str>)> {
        self.attempt(|parser| {
            let has_keyword =
                matches!(parser.token.text, "def" | "final") || (parser.at("var") && parser.peek().sort == Sort::Word);
            let (class, name) = parser.typed_name()?;
            let is_class = |class: &Word| looks_like_class(&class.text) || &*class.text == "void";
            (has_keyword || class.as_ref().is_some_and(is_class)).then_some((class, name))
        })
    }

    /// A name, after whatever says its type.
    pub(super) fn typed_name(&mut self) -> Option<(Option<Word>, Arc<str>)> {
        while matches!(self.token.text, "def" | "final" | "var") && self.peek().sort == Sort::Word {
            self.advance();
        }
        let typed = self.attempt(|parser| {
            let class = parser.class_name().filter(|_| parser.at_operand())?;
            Some((Some(class), parser.plain_word()?.into()))
        });
        typed.or_else(|| Some((None, self.plain_word()?.into())))
    }
}
