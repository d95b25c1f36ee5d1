//! Rewrites a Java pattern for `fancy-regex`, whose classes, line ends and escapes differ.

use crate::{Error, Result};

/// The letter and the constant of each flag, in the order of their bits.
pub(super) const FLAGS: [(char, &str); 9] = [
    ('d', "UNIX_LINES"),
    ('i', "CASE_INSENSITIVE"),
    ('x', "COMMENTS"),
    ('m', "MULTILINE"),
    ('L', "LITERAL"),
    ('s', "DOTALL"),
    ('u', "UNICODE_CASE"),
    ('c', "CANON_EQ"),
    ('U', "UNICODE_CHARACTER_CLASS"),
];

/// Not one of Java's flags: the pattern is a browser's, which takes as text much that Java refuses.
pub const JAVASCRIPT: i32 = 1 << 30;

const POSIX: [&str; 13] = [
    "Alpha", "Digit", "Alnum", "Upper", "Lower", "Punct", "Space", "Blank", "XDigit", "ASCII", "Cntrl", "Print",
    "Graph",
];

pub(super) struct Translation {
    pub text: String,
    /// By number, from the whole match on; empty for a group that has no name.
    pub names: Vec<String>,
}

struct Translator<'a> {
    source: &'a str,
    rest: &'a str,
    flags: i32,
    names: Vec<String>,
}

enum Item {
    Literal(char),
    /// Already translated.
    Other(String),
}

const MAX_DEPTH: usize = 60;

pub(super) fn translate(source: &str, flags: i32) -> Result<Translation> {
    let mut translator = Translator { source, rest: source, flags, names: vec![String::new()] };
    let text = match translator.is_set('L') {
        true => source.chars().map(|letter| translator.atom(Item::Literal(letter))).collect(),
        false => translator.alternatives(0)?,
    };
    Ok(Translation { text, names: translator.names })
}

fn bit(flag: char) -> i32 {
    FLAGS.iter().position(|(letter, _)| *letter == flag).map_or(0, |place| 1 << place)
}

fn escaped(letter: char) -> String {
    if letter.is_ascii_alphanumeric() { letter.into() } else { format!("\\x{{{:X}}}", letter as u32) }
}

impl<'a> Translator<'a> {
    fn is_set(&self, flag: char) -> bool {
        self.flags & bit(flag) != 0
    }

    fn is_javascript(&self) -> bool {
        self.flags & JAVASCRIPT != 0
    }

    fn invalid(&self, description: &str) -> Error {
        let index = self.source[..self.source.len() - self.rest.len()].chars().count().saturating_sub(1);
        Error::throws("PatternSyntaxException", format!("{description} near index {index}\n{}", self.source))
    }

    fn lacking(&self) -> Error {
        Error::lacking(format_args!("the pattern `{}`", self.source))
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    /// The next sign that is not a space or a comment to be passed over.
    fn sign(&mut self) -> Option<char> {
        loop {
            match self.take()? {
                '#' if self.is_set('x') => self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest),
                letter if letter.is_ascii_whitespace() && self.is_set('x') => {}
                letter => return Some(letter),
            }
        }
    }

    fn until(&mut self, end: char, fault: &str) -> Result<&'a str> {
        let (inside, rest) = self.rest.split_once(end).ok_or_else(|| self.invalid(fault))?;
        self.rest = rest;
        Ok(inside)
    }

    fn quoted(&mut self) -> &'a str {
        let (quoted, rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
        self.rest = rest;
        quoted
    }

    fn line_ends(&self) -> &'static str {
        if self.is_set('d') { r"\n" } else { r"\n\r\x{85}\x{2028}\x{2029}" }
    }

    /// Where the text ends, but for one last line end.
    fn last_line_end(&self) -> String {
        format!(r"(?=(?:\r\n|[{}])?\z)(?!(?<=\r)\n)", self.line_ends())
    }

    /// Without `u`, Java ignores the case of ASCII letters only.
    fn folds(&self, letter: char) -> bool {
        self.is_set('i') && (letter.is_ascii() || self.is_set('u') || self.is_set('U') || self.is_javascript())
    }

    fn atom(&self, item: Item) -> String {
        match item {
            Item::Literal(letter) if self.folds(letter) => format!("(?i:{})", escaped(letter)),
            Item::Literal(letter) => escaped(letter),
            Item::Other(text) => text,
        }
    }

    /// Up to the end of the group at `depth`.
    fn alternatives(&mut self, depth: usize) -> Result<String> {
        if depth > MAX_DEPTH {
            return Err(self.lacking());
        }
        let (mut text, mut can_repeat) = (String::new(), false);
        while let Some(sign) = self.sign() {
            let piece = match sign {
                ')' if depth == 0 => return Err(self.invalid("Unmatched closing ')'")),
                ')' => return Ok(text),
                '*' | '+' | '?' if !can_repeat => {
                    return Err(self.invalid(&format!("Dangling meta character '{sign}'")));
                }
                '{' if self.is_javascript() && !self.rest.starts_with(|digit: char| digit.is_ascii_digit()) => {
                    escaped(sign)
                }
                '*' | '+' | '?' | '{' => self.repetition(sign)?,
                '|' => "|".to_owned(),
                '(' => self.group(depth)?,
                '[' if self.is_set('i') => format!("(?i:{})", self.class(depth)?),
                '[' => self.class(depth)?,
                '.' if self.is_set('s') => "(?s:.)".to_owned(),
                '.' => format!("[^{}]", self.line_ends()),
                '^' if self.is_set('m') => format!(r"(?<![^{}])(?!(?<=\r)\n)(?!\z)", self.line_ends()),
                '^' => r"\A".to_owned(),
                '$' if self.is_set('m') => format!(r"(?![^{}])(?!(?<=\r)\n)", self.line_ends()),
                '$' if self.is_javascript() => r"\z".to_owned(),
                '$' => self.last_line_end(),
                '\\' if self.eat("Q") => self.quoted().chars().map(|letter| self.atom(Item::Literal(letter))).collect(),
                '\\' => self.escape().map(|item| self.atom(item))?,
                letter => self.atom(Item::Literal(letter)),
            };
            can_repeat = !piece.is_empty() && !"*+?{|".contains(sign);
            text.push_str(&piece);
        }
        if depth == 0 { Ok(text) } else { Err(self.invalid("Unclosed group")) }
    }

    fn repetition(&mut self, sign: char) -> Result<String> {
        let mut text = sign.to_string();
        if sign == '{' {
            let counts = self.until('}', "Illegal repetition")?;
            let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
            if least.parse::<u32>().is_err() || !most.bytes().all(|digit| digit.is_ascii_digit()) {
                return Err(self.invalid("Illegal repetition"));
            }
            text = format!("{{{counts}}}");
        }
        Ok(text + ["?", "+"].into_iter().find(|manner| self.eat(manner)).unwrap_or_default())
    }

    fn group(&mut self, depth: usize) -> Result<String> {
        let outer_flags = self.flags;
        let opening = if let Some(kind) = ["?:", "?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|kind| self.eat(kind))
        {
            kind
        } else if self.eat("?<") {
            let name = self.until('>', "named capturing group is missing trailing '>'")?;
            self.names.push(name.to_owned());
            ""
        } else if self.eat("?") {
            let mut is_on = true;
            loop {
                match self.take() {
                    Some(')') => return Ok(String::new()),
                    Some(':') => break "?:",
                    Some('-') => is_on = false,
                    Some(flag) if bit(flag) != 0 => {
                        self.flags = if is_on { self.flags | bit(flag) } else { self.flags & !bit(flag) }
                    }
                    _ => return Err(self.invalid("Unknown inline modifier")),
                }
            }
        } else {
            self.names.push(String::new());
            ""
        };
        let inside = self.alternatives(depth + 1)?;
        self.flags = outer_flags;
        Ok(format!("({opening}{inside})"))
    }

    fn class(&mut self, depth: usize) -> Result<String> {
        if depth > MAX_DEPTH {
            return Err(self.lacking());
        }
        let (opening, mut text) = (if self.eat("^") { "[^" } else { "[" }, String::new());
        loop {
            let item = match self.sign().ok_or_else(|| self.invalid("Unclosed character class"))? {
                ']' if !text.is_empty() => return Ok(format!("{opening}{text}]")),
                sign @ ('[' | '&') if self.is_javascript() => Item::Literal(sign),
                '[' => Item::Other(self.class(depth + 1)?),
                '&' if self.eat("&") => Item::Other("&&".to_owned()),
                '\\' if self.eat("Q") => Item::Other(self.quoted().chars().map(escaped).collect()),
                '\\' => self.escape()?,
                letter => Item::Literal(letter),
            };
            match item {
                Item::Other(other) => text.push_str(&other),
                Item::Literal(first) if self.is_set('i') && !self.folds(first) && first.is_alphabetic() => {
                    return Err(self.lacking());
                }
                Item::Literal(first)
                    if !self.rest.starts_with("-]") && !self.rest.starts_with("-[") && self.eat("-") =>
                {
                    let last = if self.eat("\\") { Some(self.escape()?) } else { self.take().map(Item::Literal) };
                    match last {
                        Some(Item::Literal(last)) if last >= first => {
                            text.extend([escaped(first), "-".into(), escaped(last)])
                        }
                        _ => return Err(self.invalid("Illegal character range")),
                    }
                }
                Item::Literal(letter) => text.push_str(&escaped(letter)),
            }
        }
    }

    fn escape(&mut self) -> Result<Item> {
        let letter = self.take().ok_or_else(|| self.invalid("Unescaped trailing backslash"))?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        let word = if self.is_set('U') { r"\w" } else { "[0-9A-Z_a-z]" };
        Ok(Item::Other(match letter {
            'd' | 'D' | 'w' | 'W' | 's' | 'S' if self.is_set('U') => format!("\\{letter}"),
            's' | 'S' if self.is_javascript() => format!("\\{letter}"),
            'v' if self.is_javascript() => return Ok(Item::Literal('\x0b')),
            _ if self.is_javascript() && "ACEFGHIJKLMNOQRTUVXYZaeghijlmoqyz".contains(letter) => {
                return Ok(Item::Literal(letter));
            }
            'd' | 'D' => format!("[{negation}0-9]"),
            'w' | 'W' => format!("[{negation}0-9A-Z_a-z]"),
            's' | 'S' => format!(r"[{negation}\x20\t-\r]"),
            'h' | 'H' => format!(r"[{negation}\t\p{{Zs}}]"),
            'v' | 'V' => format!(r"[{negation}\n-\r\x{{85}}\x{{2028}}\x{{2029}}]"),
            'p' | 'P' => format!("[{negation}{}]", self.property()?),
            'R' => r"(?:\r\n|[\n-\r\x{85}\x{2028}\x{2029}])".to_owned(),
            'b' => format!("(?:(?<={word})(?!{word})|(?<!{word})(?={word}))"),
            'B' => format!("(?:(?<={word})(?={word})|(?<!{word})(?!{word}))"),
            'A' | 'z' => format!("\\{letter}"),
            'Z' => self.last_line_end(),
            '1'..='9' => format!("(?{}:\\{letter})", if self.is_set('i') { "i" } else { "" }),
            'k' if self.eat("<") => {
                let name = self.until('>', "named capturing group is missing trailing '>'")?;
                let number = self.names.iter().position(|known| known == name);
                format!("(?:\\{})", number.ok_or_else(|| self.invalid("named capturing group does not exist"))?)
            }
            'G' | 'X' | 'N' | 'c' => return Err(self.lacking()),
            _ => return self.character(letter).map(Item::Literal),
        }))
    }

    fn character(&mut self, letter: char) -> Result<char> {
        let (digits, radix) = match letter {
            'x' if self.eat("{") => (self.until('}', "Unclosed hexadecimal escape sequence")?, 16),
            'x' => (self.digits(2, 16), 16),
            'u' => (self.digits(4, 16), 16),
            '0' => (self.digits(3, 8), 8),
            _ if !letter.is_ascii_alphabetic() => return Ok(letter),
            _ => {
                let control = "tnrfae".chars().zip("\t\n\r\x0c\x07\x1b".chars()).find(|(name, _)| *name == letter);
                return control
                    .map(|(_, control)| control)
                    .ok_or_else(|| self.invalid("Illegal/unsupported escape sequence"));
            }
        };
        let code = u32::from_str_radix(digits, radix).map_err(|_| self.invalid("Illegal escape sequence"))?;
        char::from_u32(code).ok_or_else(|| self.lacking())
    }

    fn digits(&mut self, most: usize, radix: u32) -> &'a str {
        let (digits, rest) =
            self.rest.split_at(self.rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count());
        self.rest = rest;
        digits
    }

    fn property(&mut self) -> Result<String> {
        let name = match self.take() {
            Some('{') => self.until('}', "Unclosed character family")?.to_owned(),
            letter => letter.into_iter().collect(),
        };
        Ok(match &*name {
            "InCombiningDiacriticalMarks" | "InCOMBINING_DIACRITICAL_MARKS" => r"\x{300}-\x{36F}".to_owned(),
            "InBasicLatin" => "[:ascii:]".to_owned(),
            _ if name.starts_with("In") || (self.is_set('U') && POSIX.contains(&&*name)) => return Err(self.lacking()),
            _ if POSIX.contains(&&*name) => format!("[:{}:]", name.to_lowercase()),
            _ => format!("\\p{{{}}}", name.strip_prefix("Is").unwrap_or(&name)),
        })
    }
}
