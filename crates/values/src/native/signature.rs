//! Java signatures, as native classes write them.
//!
//! A capital letter, alone or with a digit, is a type variable, and needs no `<T>`. A class goes by its simple name if
//! it is in the same package or is the first of that name in the tables, and otherwise by its full name. `?` is
//! `Object`, and `? extends T` or `? super T` is `T`. Parameters have no names.

use std::fmt;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

const PRIMITIVES: [(Primitive, &str, &str); 8] = [
    (Primitive::Boolean, "boolean", "java.lang.Boolean"),
    (Primitive::Byte, "byte", "java.lang.Byte"),
    (Primitive::Short, "short", "java.lang.Short"),
    (Primitive::Char, "char", "java.lang.Character"),
    (Primitive::Int, "int", "java.lang.Integer"),
    (Primitive::Long, "long", "java.lang.Long"),
    (Primitive::Float, "float", "java.lang.Float"),
    (Primitive::Double, "double", "java.lang.Double"),
];

impl Primitive {
    pub fn named(name: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }

    /// The full name of its box.
    pub fn boxed(self) -> &'static str {
        PRIMITIVES[self as usize].2
    }

    /// Whether it converts to `other` without a cast.
    pub fn widens_to(self, other: Self) -> bool {
        self == other || (self != Self::Boolean && other != Self::Char && self < other)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Primitive(Primitive),
    /// A full name, with its type arguments.
    Class(Arc<str>, Vec<Type>),
    Variable(Arc<str>),
    Array(Box<Type>),
}

impl Type {
    /// Without type arguments, and with `Object` for a variable.
    pub fn erased(&self) -> String {
        match self {
            Self::Void => "void".to_owned(),
            Self::Primitive(primitive) => primitive.name().to_owned(),
            Self::Class(name, _) => name.to_string(),
            Self::Variable(_) => "java.lang.Object".to_owned(),
            Self::Array(element) => format!("{}[]", element.erased()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.erased())
    }
}

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    /// From a name as written to a full one.
    pub resolve: &'a dyn Fn(&str) -> Arc<str>,
}

impl<'a> Parser<'a> {
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let end = text.find(|letter: char| !letter.is_alphanumeric() && !"._$".contains(letter)).unwrap_or(text.len());
        let word = text[..end].trim_end_matches('.');
        self.rest = &text[word.len()..];
        (!word.is_empty()).then_some(word)
    }

    pub fn parse_type(&mut self) -> Option<Type> {
        if self.eat("?") {
            let is_bounded = self.eat("extends ") || self.eat("super ");
            return if is_bounded { self.parse_type() } else { Some(Type::Class("java.lang.Object".into(), vec![])) };
        }
        let word = self.word()?;
        let mut parsed = match (word.as_bytes(), Primitive::named(word)) {
            (b"void", _) => Type::Void,
            (_, Some(primitive)) => Type::Primitive(primitive),
            ([b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9'], _) => Type::Variable(word.into()),
            _ => Type::Class((self.resolve)(word), if self.eat("<") { self.types(">")?.0 } else { Vec::new() }),
        };
        while self.eat("[]") {
            parsed = Type::Array(Box::new(parsed));
        }
        Some(parsed)
    }

    /// The types up to `end`, and whether the last has `...`, which makes it an array.
    pub fn types(&mut self, end: &str) -> Option<(Vec<Type>, bool)> {
        let (mut types, mut is_varargs) = (Vec::new(), false);
        while !self.eat(end) {
            let parsed = self.parse_type()?;
            is_varargs = self.eat("...");
            types.push(if is_varargs { Type::Array(Box::new(parsed)) } else { parsed });
            self.eat(",");
        }
        Some((types, is_varargs))
    }
}
