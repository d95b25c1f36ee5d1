//! Operators, by precedence climbing.

use super::lexer::Sort;
use super::{Binary, Kind, Node, Parser, Unary};
use crate::{Dialect, Result};

// From the loosest to the tightest.
const OR: u8 = 1;
const AND: u8 = 2;
const BIT_OR: u8 = 3;
const BIT_XOR: u8 = 4;
const BIT_AND: u8 = 5;
const PATTERN: u8 = 6;
const EQUALITY: u8 = 7;
const RELATION: u8 = 8;
const SHIFT: u8 = 9;
const SUM: u8 = 10;
const PRODUCT: u8 = 11;
const POWER: u8 = 12;
const TIGHTEST: u8 = 13;

const PRIMITIVES: [&str; 8] = ["int", "long", "double", "float", "boolean", "char", "short", "byte"];

pub(super) fn is_primitive(name: &str) -> bool {
    PRIMITIVES.contains(&name)
}

/// Groovy's own test of whether a name is a class's.
pub(super) fn looks_like_class(name: &str) -> bool {
    is_primitive(name.trim_end_matches("[]"))
        || name.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase))
}

fn symbol_operator(symbol: &str) -> Option<(Binary, u8)> {
    let range = |open_start, open_end| (Binary::Range { open_start, open_end }, SHIFT);
    Some(match symbol {
        "||" => (Binary::Or, OR),
        "??" => (Binary::Coalesce, OR),
        "&&" => (Binary::And, AND),
        "|" => (Binary::BitOr, BIT_OR),
        "^" => (Binary::BitXor, BIT_XOR),
        "&" => (Binary::BitAnd, BIT_AND),
        "=~" => (Binary::Find, PATTERN),
        "==~" => (Binary::Match, PATTERN),
        "==" => (Binary::Equal, EQUALITY),
        "!=" => (Binary::NotEqual, EQUALITY),
        "===" => (Binary::Identical, EQUALITY),
        "!==" => (Binary::NotIdentical, EQUALITY),
        "<=>" => (Binary::Compare, EQUALITY),
        "<" => (Binary::Less, RELATION),
        "<=" => (Binary::LessOrEqual, RELATION),
        ">" => (Binary::Greater, RELATION),
        ">=" => (Binary::GreaterOrEqual, RELATION),
        "in" => (Binary::In, RELATION),
        "!in" => (Binary::NotIn, RELATION),
        "<<" => (Binary::ShiftLeft, SHIFT),
        ">>" => (Binary::ShiftRight, SHIFT),
        ">>>" => (Binary::ShiftRightUnsigned, SHIFT),
        ".." => range(false, false),
        "..<" => range(false, true),
        "<.." => range(true, false),
        "<..<" => range(true, true),
        "+" => (Binary::Add, SUM),
        "-" => (Binary::Subtract, SUM),
        "*" => (Binary::Multiply, PRODUCT),
        "/" => (Binary::Divide, PRODUCT),
        "%" => (Binary::Remainder, PRODUCT),
        "**" => (Binary::Power, POWER),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Node> {
        self.nested(|parser| match parser.lambda()? {
            Some(lambda) => Ok(lambda),
            None => parser.assignment(),
        })
    }

    fn assignment(&mut self) -> Result<Node> {
        let start = self.token.start;
        let target = self.conditional()?;
        let operator = match self.token.text.strip_suffix('=') {
            Some("") => None,
            Some("?") => Some(Binary::Elvis),
            Some(symbol) => match symbol_operator(symbol) {
                Some((operator, _)) => Some(operator),
                None => return Ok(target),
            },
            None => return Ok(target),
        };
        if self.dialect == Dialect::Condition {
            return Err(self.invalid("a condition cannot assign; `==` compares", self.token_range()));
        }
        self.check_assignable(&target)?;
        self.advance();
        let value = Box::new(self.expression()?);
        self.node(start, Kind::Assign { target: Box::new(target), operator, value })
    }

    pub(super) fn check_assignable(&self, target: &Node) -> Result<()> {
        match target.kind {
            Kind::Name(_) | Kind::Property { .. } | Kind::Index { .. } => Ok(()),
            _ => Err(self.invalid("this cannot be assigned to", target.range.clone())),
        }
    }

    fn conditional(&mut self) -> Result<Node> {
        let start = self.token.start;
        let first = self.binary(OR)?;
        let kind = if self.eat("?:") {
            Kind::Binary { operator: Binary::Elvis, left: Box::new(first), right: Box::new(self.expression()?) }
        } else if self.at("?") || self.at("?[") {
            self.seek(self.token.start + 1);
            let then = Box::new(self.enclosed(false, Self::expression)?);
            self.expect(":")?;
            Kind::Conditional { condition: Box::new(first), then, otherwise: Some(Box::new(self.expression()?)) }
        } else {
            return Ok(first);
        };
        self.node(start, kind)
    }

    fn binary(&mut self, loosest: u8) -> Result<Node> {
        let start = self.token.start;
        let mut left = self.unary()?;
        loop {
            if loosest <= RELATION && self.is_groovy() && matches!(self.token.text, "as" | "instanceof" | "!instanceof")
            {
                left = self.class_test(start, left)?;
                continue;
            }
            let Some((operator, level)) = self.operator().filter(|(_, level)| *level >= loosest) else {
                return Ok(left);
            };
            self.advance();
            let right = Box::new(self.nested(|parser| parser.binary(level + 1))?);
            left = self.node(start, Kind::Binary { operator, left: Box::new(left), right })?;
        }
    }

    fn operator(&self) -> Option<(Binary, u8)> {
        let has_words = self.is_el() || self.dialect == Dialect::Condition;
        let symbol = match self.token.text {
            "and" if has_words => "&&",
            "or" if has_words => "||",
            "+=" if self.is_el() => return Some((Binary::Concatenate, SHIFT)),
            "eq" if self.is_el() => "==",
            "ne" if self.is_el() => "!=",
            "lt" if self.is_el() => "<",
            "le" if self.is_el() => "<=",
            "gt" if self.is_el() => ">",
            "ge" if self.is_el() => ">=",
            "div" if self.is_el() => "/",
            "mod" if self.is_el() => "%",
            "in" | "&" | "|" | "^" if self.is_el() => return None,
            // In `{{ … }}`, it starts a filter.
            "|" if self.is_client() && self.text.contains("{{") => return None,
            "+" | "-" | "**" if self.at_new_line() => return None,
            symbol => symbol,
        };
        symbol_operator(symbol)
    }

    fn class_test(&mut self, start: usize, value: Node) -> Result<Node> {
        let keyword = self.advance().text;
        let (value, class) = (Box::new(value), self.class_name().ok_or_else(|| self.unexpected("a class"))?);
        if keyword == "as" {
            return self.node(start, Kind::Cast { value, class, converting: true });
        }
        let test = self.node(start, Kind::InstanceOf { value, class })?;
        match keyword {
            "instanceof" => Ok(test),
            _ => self.node(start, Kind::Unary { operator: Unary::Not, operand: Box::new(test) }),
        }
    }

    fn unary(&mut self) -> Result<Node> {
        let start = self.token.start;
        let (operator, operand_level) = match self.token.text {
            "!" => (Unary::Not, TIGHTEST),
            "~" => (Unary::Complement, TIGHTEST),
            "-" => (Unary::Minus, POWER),
            "+" => (Unary::Plus, POWER),
            "not" if self.is_el() => (Unary::Not, TIGHTEST),
            // As in speech: `not total > 50` denies the whole comparison.
            "not" if self.dialect == Dialect::Condition => (Unary::Not, BIT_OR),
            "empty" if self.is_el() => (Unary::Empty, TIGHTEST),
            "typeof" if self.is_client() => (Unary::TypeOf, TIGHTEST),
            "++" | "--" => return self.prefix_increment(),
            "(" if self.is_groovy() => return self.cast_or_path(),
            _ => return self.path(),
        };
        self.advance();
        if operator == Unary::Minus && self.is_negative_literal() {
            return self.number(start, true);
        }
        let operand = Box::new(self.nested(|parser| parser.binary(operand_level))?);
        self.node(start, Kind::Unary { operator, operand })
    }

    /// The sign is part of the literal, so that `-2147483648` is an Integer.
    fn is_negative_literal(&self) -> bool {
        self.token.sort == Sort::Number && !matches!(self.peek().text, "**" | "." | "?.")
    }

    fn prefix_increment(&mut self) -> Result<Node> {
        let operator = self.advance();
        let target = self.nested(Self::unary)?;
        self.increment(operator.start, target, operator.text, true)
    }

    pub(super) fn increment(&self, start: usize, target: Node, symbol: &str, prefix: bool) -> Result<Node> {
        let method = if symbol == "++" { "next" } else { "previous" };
        self.node(start, Kind::Increment { target: Box::new(target), method, prefix })
    }

    fn cast_or_path(&mut self) -> Result<Node> {
        let start = self.token.start;
        let class = self.attempt(|parser| {
            parser.advance();
            let class = parser.class_name().filter(|class| looks_like_class(&class.text) && parser.eat(")"))?;
            let signed = is_primitive(&class.text) && matches!(parser.token.text, "-" | "+");
            (signed || parser.at_operand() || parser.at("(") || parser.at("[")).then_some(class)
        });
        let Some(class) = class else { return self.path() };
        let value = Box::new(self.nested(Self::unary)?);
        self.node(start, Kind::Cast { value, class, converting: false })
    }

    /// Whether the next token, on this line, can only start an operand.
    pub(super) fn at_operand(&self) -> bool {
        let is_operator = matches!(self.token.text, "in" | "as" | "instanceof" | "else" | "and" | "or" | "case");
        !self.at_new_line() && !is_operator && matches!(self.token.sort, Sort::Word | Sort::Number | Sort::Quote)
    }
}
