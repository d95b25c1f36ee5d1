//! Strings, and the expressions inside them.

use super::lexer::is_word_part;
use super::{Access, Kind, Literal, Node, Parser, Word};
use crate::{Dialect, Result};

/// The parts of a string as they are read.
#[derive(Default)]
struct Parts {
    nodes: Vec<Node>,
    text: String,
}

impl Parts {
    fn push(&mut self, node: Node) {
        self.flush(node.range.start);
        self.nodes.push(node);
    }

    fn flush(&mut self, position: usize) {
        if !self.text.is_empty() {
            let kind = Kind::Literal(Literal::Str(std::mem::take(&mut self.text).into()));
            self.nodes.push(Node { kind, range: position..position, height: 1 });
        }
    }

    fn finish(mut self, position: usize) -> Kind {
        if self.nodes.is_empty() {
            return Kind::Literal(Literal::Str(self.text.into()));
        }
        self.flush(position);
        Kind::Interpolated(self.nodes)
    }
}

impl Parser<'_> {
    pub(super) fn string(&mut self) -> Result<Node> {
        let start = self.token.start;
        let rest = &self.text[start..];
        let is_triple = self.is_groovy() && (rest.starts_with("'''") || rest.starts_with("\"\"\""));
        let quote = &rest[..if is_triple { 3 } else { 1 }];
        let interpolates = match self.dialect {
            Dialect::Client => quote == "`",
            _ if quote == "`" => return Err(self.unexpected("a value")),
            Dialect::El | Dialect::ElArguments | Dialect::Java => false,
            _ => !quote.starts_with('\''),
        };
        self.string_body(start, quote, interpolates)
    }

    pub(super) fn template(&mut self) -> Result<Node> {
        self.string_body(0, "", true)
    }

    /// An empty `quote` reads to the end of the text.
    fn string_body(&mut self, start: usize, quote: &str, interpolates: bool) -> Result<Node> {
        let mut parts = Parts::default();
        let mut position = start + quote.len();
        loop {
            let rest = &self.text[position..];
            if if quote.is_empty() { rest.is_empty() } else { rest.starts_with(quote) } {
                self.seek(position + quote.len());
                return self.node(start, parts.finish(position));
            }
            let spans_lines = self.is_el() || !matches!(quote, "'" | "\"");
            let Some(next) = rest.chars().next().filter(|next| *next != '\n' || spans_lines) else {
                return Err(self.invalid(format!("this string has no closing {quote}"), start..position));
            };
            let embedded = if next == '$' && interpolates { self.interpolation(position, quote)? } else { None };
            position = match (embedded, next) {
                (Some((node, end)), _) => {
                    parts.push(node);
                    end
                }
                (None, '\\') if quote == "/" => {
                    let is_slash = rest.starts_with("\\/");
                    parts.text.push(if is_slash { '/' } else { '\\' });
                    position + 1 + usize::from(is_slash)
                }
                (None, '\\') => self.escape(position, &mut parts.text)?,
                (None, _) => {
                    parts.text.push(next);
                    position + next.len_utf8()
                }
            };
        }
    }

    /// What the `$` at `position` starts, and where that ends; `None` where it stands for itself.
    fn interpolation(&mut self, position: usize, quote: &str) -> Result<Option<(Node, usize)>> {
        if self.text[position..].starts_with("${") {
            self.seek(position + 1);
            let node = self.nested(Self::placeholder)?;
            return Ok(Some((node, self.previous_end)));
        }
        let Some(first) = self.bare_name(position + 1).filter(|_| !self.is_client()) else {
            if quote == "/" || self.is_client() {
                return Ok(None);
            }
            return Err(
                self.invalid("a `$` must start a name or `${…}`; write `\\$` for the sign", position..position + 1)
            );
        };
        self.previous_end = first.range.end;
        let mut node = self.node(position + 1, Kind::Name(first.text))?;
        while self.text[self.previous_end..].starts_with('.')
            && let Some(name) = self.bare_name(self.previous_end + 1)
        {
            self.previous_end = name.range.end;
            node = self.node(position + 1, Kind::Property { target: Box::new(node), name, access: Access::Plain })?;
        }
        Ok(Some((node, self.previous_end)))
    }

    /// From the brace of `${`.
    fn placeholder(&mut self) -> Result<Node> {
        if self.is_client() {
            self.advance();
            let node = self.expression()?;
            return self.expect("}").map(|()| node);
        }
        if self.peek().text == "->" {
            return Err(self.lacking("a closure inside a string"));
        }
        self.block()
    }

    fn bare_name(&self, start: usize) -> Option<Word> {
        let rest = &self.text[start..];
        let name = &rest[..rest.find(|next| next == '$' || !is_word_part(next)).unwrap_or(rest.len())];
        let is_name = name.starts_with(|first: char| !first.is_numeric());
        is_name.then(|| Word { text: name.into(), range: start..start + name.len() })
    }

    /// Reads the escape at `position` into `text`, and gives its end.
    fn escape(&self, position: usize, text: &mut String) -> Result<usize> {
        let rest = &self.text[position + 1..];
        let next = rest.chars().next();
        let end = position + 1 + next.map_or(0, char::len_utf8);
        let invalid = || {
            self.invalid(
                format!("`{}` is not an escape; write `\\\\` for a backslash", &self.text[position..end]),
                position..end,
            )
        };
        text.push(match next.ok_or_else(invalid)? {
            same @ ('\\' | '\'' | '"' | '$') => same,
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            'b' => '\u{8}',
            'f' => '\u{c}',
            's' if self.is_groovy() => ' ',
            '\n' => return Ok(end),
            'u' => {
                let units: Vec<u16> = std::iter::successors(Some(position), |at| Some(at + 6))
                    .map_while(|at| u16::from_str_radix(self.text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok())
                    .collect();
                text.push_str(&String::from_utf16_lossy(&units));
                return if units.is_empty() { Err(invalid()) } else { Ok(position + 6 * units.len()) };
            }
            '0'..='7' => {
                let digits = rest.chars().take(3).map_while(|digit| digit.to_digit(8));
                let (length, code) = digits.fold((0, 0), |(length, code), digit| (length + 1, code * 8 + digit));
                text.extend(char::from_u32(code));
                return Ok(position + 1 + length);
            }
            other if self.is_client() => other,
            _ => return Err(invalid()),
        });
        Ok(end)
    }

    /// JavaScript's `/pattern/flags`, as the `new RegExp` that it means.
    pub(super) fn regex_literal(&mut self) -> Result<Node> {
        let start = self.token.start;
        let rest = &self.text[start + 1..];
        let (mut escaped, mut in_class) = (false, false);
        let length = rest.find(|next| {
            if !std::mem::take(&mut escaped) {
                escaped = next == '\\';
                in_class = next == '[' || (in_class && next != ']');
                return next == '/' && !in_class;
            }
            false
        });
        let length = length.ok_or_else(|| self.invalid("this pattern has no closing /", start..self.text.len()))?;
        let after = &rest[length + 1..];
        let flags = &after[..after.find(|flag: char| !flag.is_ascii_lowercase()).unwrap_or(after.len())];
        self.seek(start + length + 2 + flags.len());
        let arguments = [&rest[..length], flags].map(|text| self.node(start, Kind::Literal(Literal::Str(text.into()))));
        let class = Word { text: "RegExp".into(), range: start..self.previous_end };
        self.node(start, Kind::New { class, arguments: arguments.into_iter().collect::<Result<_>>()? })
    }

    /// Text with expressions between `open` and `close`. One of EL that stands alone keeps its type.
    pub(super) fn embedded(&mut self, open: &str, close: &str) -> Result<Node> {
        let mut parts = Parts::default();
        let (mut position, end) = (self.text.len() - self.text.trim_start().len(), self.text.trim_end().len());
        while let Some(length) = self.text[position..].find(open) {
            parts.text.push_str(&self.text[position..position + length]);
            self.seek(position + length + open.len());
            parts.push(self.filtered()?);
            if !self.text[self.token.start..].starts_with(close) {
                return Err(self.unexpected(&format!("`{close}`")));
            }
            position = self.token.start + close.len();
        }
        parts.text.push_str(&self.text[position..end]);
        self.seek(end);
        if self.is_el() && parts.text.is_empty() && parts.nodes.len() == 1 {
            return Ok(parts.nodes.remove(0));
        }
        self.node(0, parts.finish(end))
    }

    fn filtered(&mut self) -> Result<Node> {
        let start = self.token.start;
        let mut value = self.expression()?;
        while self.is_client() && self.eat("|") {
            let (name, mut arguments) = (self.word()?, Vec::new());
            while self.eat(":") {
                arguments.push(self.expression()?);
            }
            value = self.node(start, Kind::Filter { value: Box::new(value), name, arguments })?;
        }
        Ok(value)
    }
}
