//! The operands themselves, and the names of classes.

use super::lexer::Sort;
use super::{Kind, Literal, Node, Parser, Word};
use crate::Result;

const KEYWORDS: &[&str] = &[
    "assert",
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "def",
    "default",
    "do",
    "else",
    "enum",
    "extends",
    "finally",
    "for",
    "goto",
    "if",
    "implements",
    "import",
    "instanceof",
    "interface",
    "package",
    "private",
    "protected",
    "public",
    "return",
    "static",
    "throw",
    "throws",
    "try",
    "while",
];

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Node> {
        let start = self.token.start;
        match (self.token.sort, self.token.text) {
            (Sort::Number, _) => self.number(start, false),
            (Sort::Quote, _) => self.string(),
            (_, "/" | "/=") if self.is_client() => self.regex_literal(),
            (_, "/" | "/=") if self.is_groovy() && !self.text[start..].starts_with("/*") => self.string(),
            (_, "(") => self.parenthesised(),
            (_, "[") => self.collection("]"),
            (_, "{") if self.is_groovy() => self.closure(),
            (_, "{") => self.braced_collection(),
            (_, "new") if !self.is_el() => self.construction(),
            (_, "switch") if self.is_groovy() => self.nested(Self::switch),
            (Sort::Word, word) if !(self.is_groovy() && KEYWORDS.contains(&word)) => self.name(),
            _ => Err(self.unexpected("a value")),
        }
    }

    pub(super) fn parenthesised(&mut self) -> Result<Node> {
        self.expect("(")?;
        let inside = self.enclosed(false, Self::expression)?;
        self.expect(")")?;
        Ok(inside)
    }

    fn name(&mut self) -> Result<Node> {
        let token = self.advance();
        let kind = match token.text {
            "null" => Kind::Literal(Literal::Null),
            "true" | "false" => Kind::Literal(Literal::Bool(token.text == "true")),
            "fmt" if self.is_el() && self.eat(":") => Kind::Name(format!("fmt:{}", self.word()?.text).into()),
            "$" if self.at("/") => return Err(self.lacking("`$/…/$` strings")),
            "function" if self.is_client() => return Err(self.lacking("`function`; an arrow function works")),
            name => Kind::Name(name.into()),
        };
        self.node(token.start, kind)
    }

    /// An object of JavaScript; a map or a set of EL.
    fn braced_collection(&mut self) -> Result<Node> {
        let node = self.collection("}")?;
        let start = node.range.start;
        match &node.kind {
            Kind::List(items) if self.is_client() && items.is_empty() => self.node(start, Kind::Map(Vec::new())),
            Kind::List(_) if self.is_client() => Err(self.lacking("an object without keys")),
            Kind::List(_) => {
                let class = Word { text: "java.util.Set".into(), range: node.range.clone() };
                self.node(start, Kind::Cast { value: Box::new(node), class, converting: true })
            }
            _ => Ok(node),
        }
    }

    fn construction(&mut self) -> Result<Node> {
        let start = self.advance().start;
        let class = self.class_name().ok_or_else(|| self.unexpected("a class"))?;
        if self.at("[") || class.text.ends_with("[]") {
            return Err(self.lacking("creating an array; a list works"));
        }
        self.expect("(")?;
        let arguments = self.arguments()?;
        if self.at("{") && !self.token.starts_line {
            return Err(self.lacking("anonymous classes"));
        }
        self.node(start, Kind::New { class, arguments })
    }

    /// `a.b.Class<Ignored>[]`, if one comes next.
    pub(super) fn class_name(&mut self) -> Option<Word> {
        self.attempt(|parser| {
            let start = parser.token.start;
            let mut name = parser.plain_word()?.to_owned();
            while parser.eat(".") {
                name.push('.');
                name.push_str(parser.plain_word()?);
            }
            if parser.at("<") {
                parser.attempt(Self::type_arguments);
            }
            while parser.at("[") && parser.peek().text == "]" {
                parser.advance();
                parser.advance();
                name.push_str("[]");
            }
            Some(Word { text: name.into(), range: start..parser.previous_end })
        })
    }

    /// A word that can name a variable or a class.
    pub(super) fn plain_word(&mut self) -> Option<&str> {
        let word = self.token.text;
        let is_reserved =
            KEYWORDS.contains(&word) || matches!(word, "new" | "switch" | "null" | "true" | "false" | "in" | "as");
        (self.token.sort == Sort::Word && !is_reserved).then(|| self.advance().text)
    }

    fn type_arguments(&mut self) -> Option<()> {
        let mut open = 0_usize;
        loop {
            let token = self.advance();
            match token.text {
                "<" => open += 1,
                ">" | ">>" | ">>>" => open = open.checked_sub(token.text.len())?,
                "," | "." | "?" | "[" | "]" => {}
                _ if token.sort == Sort::Word => {}
                _ => return None,
            }
            if open == 0 {
                return Some(());
            }
        }
    }
}
