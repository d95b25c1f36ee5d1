//! One recursive-descent parser for every dialect. They differ in their operators, literals and top level.

mod closures;
mod control;
mod expressions;
mod lexer;
mod numbers;
mod paths;
mod primaries;
mod statements;
mod strings;
mod tree;

use std::ops::Range;

use lexer::{Sort, Token};
pub(crate) use tree::{Access, Binary, Case, Catch, Function, Kind, Literal, Node, Parameter, Unary, Word};

use crate::{Dialect, Error, Result};

const MAX_LENGTH: usize = 1 << 20;
/// Brackets, blocks and operands inside one another.
const MAX_NESTING: usize = 64;
/// The same, with each link of a chain such as `a + b + c` counted.
const MAX_HEIGHT: usize = 400;

pub(crate) fn parse(dialect: Dialect, text: &str) -> Result<Node> {
    if text.len() > MAX_LENGTH {
        return Err(Error::unsupported(format!("the script is longer than {} MiB", MAX_LENGTH >> 20)).at(&(0..0)));
    }
    let mut parser = Parser::new(dialect, text);
    let root = match dialect {
        Dialect::Groovy | Dialect::Java => parser.script()?,
        Dialect::Template => parser.template()?,
        Dialect::El if text.trim_start().starts_with("#{") => parser.embedded("#{", "}")?,
        Dialect::Client if text.contains("{{") => parser.embedded("{{", "}}")?,
        Dialect::ElArguments => {
            let arguments = parser.separated("", Parser::expression)?;
            parser.node(0, Kind::List(arguments))?
        }
        Dialect::El | Dialect::Condition | Dialect::Client => parser.expression()?,
    };
    while parser.eat(";") {}
    parser.expect("")?;
    Ok(root)
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    dialect: Dialect,
    text: &'a str,
    /// The next one.
    token: Token<'a>,
    previous_end: usize,
    /// Whether a new line may end a statement here: not inside parentheses, and never in Java.
    lines_matter: bool,
    /// Whether `a ->` is the end of a `case`, and not the start of a lambda.
    in_case_label: bool,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(dialect: Dialect, text: &'a str) -> Self {
        let token = lexer::token_at(text, 0, dialect);
        let lines_matter = dialect == Dialect::Groovy;
        Self { dialect, text, token, previous_end: 0, lines_matter, in_case_label: false, nesting: 0 }
    }

    fn is_el(&self) -> bool {
        matches!(self.dialect, Dialect::El | Dialect::ElArguments)
    }

    fn is_client(&self) -> bool {
        self.dialect == Dialect::Client
    }

    fn is_groovy(&self) -> bool {
        !self.is_el() && !self.is_client()
    }

    fn seek(&mut self, position: usize) {
        self.previous_end = position;
        self.token = lexer::token_at(self.text, position, self.dialect);
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.seek(token.end());
        token
    }

    fn peek(&self) -> Token<'a> {
        lexer::token_at(self.text, self.token.end(), self.dialect)
    }

    /// The empty text stands for the end.
    fn at(&self, text: &str) -> bool {
        self.token.text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        match text {
            _ if self.eat(text) => Ok(()),
            "" => Err(self.unexpected("the end")),
            _ => Err(self.unexpected(&format!("`{text}`"))),
        }
    }

    fn at_new_line(&self) -> bool {
        self.lines_matter && self.token.starts_line
    }

    fn word(&mut self) -> Result<Word> {
        if self.token.sort != Sort::Word {
            return Err(self.unexpected("a name"));
        }
        let token = self.advance();
        Ok(Word { text: token.text.into(), range: token.start..token.end() })
    }

    /// Tries one way to parse, and backtracks if it does not fit.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = *self;
        let result = read(self);
        if result.is_none() {
            *self = before;
        }
        result
    }

    /// Every recursion passes through here.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= MAX_NESTING {
            let message = format!("the script nests more than {MAX_NESTING} deep; split it up with variables");
            return Err(Error::unsupported(message).at(&self.token_range()));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Reads the inside of some brackets.
    fn enclosed<T>(&mut self, lines_matter: bool, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.lines_matter, self.in_case_label);
        (self.lines_matter, self.in_case_label) = (lines_matter && self.dialect != Dialect::Java, false);
        let result = read(self);
        (self.lines_matter, self.in_case_label) = outer;
        result
    }

    /// Items with commas between them, up to and with `close`.
    fn separated<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.enclosed(false, |parser| {
            let mut items = Vec::new();
            while !parser.at(close) {
                items.push(item(parser)?);
                if !parser.eat(",") {
                    break;
                }
            }
            parser.expect(close)?;
            Ok(items)
        })
    }

    /// A node that ends with the last token read.
    fn node(&self, start: usize, kind: Kind) -> Result<Node> {
        let mut node = Node { kind, range: start.min(self.previous_end)..self.previous_end, height: 0 };
        let mut below = 0;
        node.each_child(&mut |child| below = child.height.max(below));
        if below >= MAX_HEIGHT {
            let message =
                format!("the expression chains more than {MAX_HEIGHT} operations; split it up with variables");
            return Err(Error::unsupported(message).at(&node.range));
        }
        node.height = below + 1;
        Ok(node)
    }

    fn token_range(&self) -> Range<usize> {
        self.token.start..self.token.end()
    }

    fn unexpected(&self, expected: &str) -> Error {
        let found = match self.token.text {
            "" => "the text ends here".to_owned(),
            "and" => "found `and`, which is written `&&` here".to_owned(),
            "or" => "found `or`, which is written `||` here".to_owned(),
            text => format!("found `{text}`"),
        };
        self.invalid(format!("expected {expected}, but {found}"), self.token_range())
    }

    fn invalid(&self, message: impl Into<String>, range: Range<usize>) -> Error {
        let exception = match self.dialect {
            Dialect::El | Dialect::ElArguments => "ELException",
            Dialect::Client => "SyntaxError",
            // The application's build compiled this text, so the gap is in this parser.
            Dialect::Java => {
                return Error::unsupported(format!("Greenroom cannot read this Java: {}", message.into())).at(&range);
            }
            _ => "MultipleCompilationErrorsException",
        };
        Error::throws(exception, message).at(&range)
    }

    fn lacking(&self, construct: &str) -> Error {
        Error::lacking(construct).at(&self.token_range())
    }
}
