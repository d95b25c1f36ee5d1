//! Java's regular expressions, on `fancy-regex`.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::{Found, iteration, strings, subscripts};
use crate::Value::{Closure, Int, Null, Str};
use crate::eval::Interpreter;
use crate::value::{AsJdk, Jdk};
use crate::{Error, Result, Value, budget};

const CACHED_PATTERNS: usize = 128;
/// Compiling costs about as much as this many steps.
const COMPILE_WORK: usize = 16 * 1_000;

thread_local! {
    static COMPILED: RefCell<FxHashMap<String, Rc<Regex>>> = RefCell::default();
}

#[derive(Clone)]
pub(crate) struct Pattern {
    source: Rc<str>,
    regex: Rc<Regex>,
}

/// Where each group of one match lies; the first is the whole match.
pub(crate) type Groups = Vec<Option<Range<usize>>>;

impl Pattern {
    pub(crate) fn new(source: &str) -> Result<Self> {
        Ok(Self { source: source.into(), regex: compile(source, translate(source))? })
    }

    pub(crate) fn of(cx: &Interpreter, value: &Value) -> Result<Self> {
        match value.jdk() {
            Some(Jdk::Pattern(pattern)) => Ok(pattern.clone()),
            _ => Self::new(&cx.text(value)?),
        }
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn matches(&self, text: &str) -> Result<bool> {
        self.whole_match(text).map(|groups| groups.is_some())
    }

    fn whole_match(&self, text: &str) -> Result<Option<Groups>> {
        let anchored = compile(&self.source, format!(r"\A(?:{})\z", self.regex.as_str()))?;
        Ok(find(&anchored, text, 1)?.pop())
    }

    pub(crate) fn find(&self, text: &str, most: usize) -> Result<Vec<Groups>> {
        find(&self.regex, text, most)
    }
}

fn find(regex: &Regex, text: &str, most: usize) -> Result<Vec<Groups>> {
    budget::work(text.len());
    let (mut found, mut from) = (Vec::new(), 0);
    // Not the crate's iterator: unlike Java's, it passes over an empty match right after another match.
    while found.len() < most && from <= text.len() {
        let captures = budget::timed(|| regex.captures_from_pos(text, from));
        let captures =
            captures.map_err(|error| Error::unsupported(format!("the pattern is too costly to match: {error}")))?;
        let Some(captures) = captures else { break };
        let groups: Groups = captures.iter().map(|group| group.map(|group| group.range())).collect();
        let whole = whole(&groups);
        from =
            whole.end + if whole.is_empty() { text[whole.end..].chars().next().map_or(1, char::len_utf8) } else { 0 };
        found.push(groups);
        budget::step()?;
    }
    Ok(found)
}

fn compile(source: &str, translated: String) -> Result<Rc<Regex>> {
    if let Some(regex) = COMPILED.with_borrow(|compiled| compiled.get(&translated).cloned()) {
        return Ok(regex);
    }
    budget::work(COMPILE_WORK);
    let regex = budget::timed(|| RegexBuilder::new(&translated).backtrack_limit(100_000).build());
    let regex = Rc::new(regex.map_err(|error| refusal(source, &error))?);
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() >= CACHED_PATTERNS {
            compiled.clear();
        }
        compiled.insert(translated, Rc::clone(&regex));
    });
    Ok(regex)
}

/// Only the faults that every dialect refuses are said to throw.
fn refusal(source: &str, error: &fancy_regex::Error) -> Error {
    use fancy_regex::ParseError::{InvalidClass, TargetNotRepeatable, TrailingBackslash, UnclosedOpenParen};
    let is_certain = matches!(
        error,
        fancy_regex::Error::ParseError(_, InvalidClass | TargetNotRepeatable | TrailingBackslash | UnclosedOpenParen)
    );
    if is_certain || source.starts_with(['*', '+', '?', ')']) {
        Error::throws("PatternSyntaxException", format!("`{source}` is not a pattern: {error}"))
    } else {
        Error::lacking(format_args!("the pattern `{source}` ({error})"))
    }
}

/// Java's classes are ASCII, and it quotes with `\Q…\E`.
fn translate(source: &str) -> String {
    let (mut translated, mut rest) = (String::new(), source);
    while let Some((before, after)) = rest.split_once('\\') {
        translated.push_str(before);
        let (letter, after) = after.split_at(after.chars().next().map_or(0, char::len_utf8));
        rest = after;
        let posix = after.strip_prefix('{').and_then(|class| class.split_once('}')).filter(|(class, _)| {
            ["Alpha", "Digit", "Alnum", "Upper", "Lower", "Punct", "Space", "Blank", "XDigit", "ASCII"].contains(class)
        });
        let mut class = |name: &str| {
            let negation = if letter.starts_with(char::is_uppercase) { "^" } else { "" };
            translated.push_str(&format!("[[:{negation}{}:]]", name.to_lowercase()));
        };
        match (letter, posix) {
            ("d" | "D", _) => class("digit"),
            ("w" | "W", _) => class("word"),
            ("s" | "S", _) => class("space"),
            ("p" | "P", Some((name, after))) => {
                class(name);
                rest = after;
            }
            ("Q", _) => {
                let (quoted, after) = after.split_once("\\E").unwrap_or((after, ""));
                translated.push_str(&fancy_regex::escape(quoted));
                rest = after;
            }
            ("<" | ">", _) => translated.push_str(letter),
            _ => translated.extend(["\\", letter]),
        }
    }
    translated + rest
}

pub(crate) fn whole(groups: &Groups) -> Range<usize> {
    groups.first().cloned().flatten().unwrap_or_default()
}

fn group(text: &str, groups: &Groups, index: usize) -> Result<Value> {
    let range = groups
        .get(index)
        .ok_or_else(|| Error::throws("IndexOutOfBoundsException", format!("there is no group {index}")))?;
    Ok(range.clone().map(|range| text[range].to_owned()).into())
}

/// A match as Groovy hands it over: its text, or a list where the pattern has groups.
fn as_item(text: &str, groups: &Groups) -> Value {
    let mut texts = (0..groups.len()).map(|index| group(text, groups, index).unwrap_or_default());
    if groups.len() == 1 { texts.next().unwrap_or_default() } else { Value::list(texts) }
}

pub(crate) struct Matcher {
    pattern: Pattern,
    text: String,
    all: Vec<Groups>,
    next: Cell<usize>,
    current: RefCell<Option<Groups>>,
}

impl Matcher {
    pub(crate) fn new(pattern: Pattern, text: String) -> Result<Self> {
        let all = pattern.find(&text, usize::MAX)?;
        Ok(Self { pattern, text, all, next: Cell::new(0), current: RefCell::new(None) })
    }

    pub(crate) fn restart_and_find(&self) -> bool {
        self.next.set(0);
        self.find()
    }

    fn find(&self) -> bool {
        self.settle(self.all.get(self.next.replace(self.next.get() + 1)).cloned())
    }

    fn settle(&self, groups: Option<Groups>) -> bool {
        self.current.replace(groups);
        self.current.borrow().is_some()
    }

    fn current(&self) -> Result<Groups> {
        self.current.borrow().clone().ok_or_else(|| Error::throws("IllegalStateException", "no match was found"))
    }

    pub(super) fn items(&self) -> Vec<Value> {
        self.all.iter().map(|groups| as_item(&self.text, groups)).collect()
    }
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let matcher = match (target.jdk(), name, arguments) {
        (Some(Jdk::Pattern(pattern)), "matcher", [text]) => {
            return Ok(Some(Jdk::Matcher(Matcher::new(pattern.clone(), cx.text(text)?)?).into()));
        }
        (Some(Jdk::Pattern(pattern)), "pattern", []) => return Ok(Some(pattern.source().into())),
        (Some(Jdk::Matcher(matcher)), ..) => matcher,
        _ => return Ok(None),
    };
    let text = &matcher.text;
    Ok(Some(match (name, arguments) {
        ("find", []) => matcher.find().into(),
        ("matches", []) => matcher.settle(matcher.pattern.whole_match(text)?).into(),
        ("group", []) => group(text, &matcher.current()?, 0)?,
        ("group", [Int(index @ 0..)]) => group(text, &matcher.current()?, *index as usize)?,
        ("group", [Str(name)]) => match matcher.pattern.regex.capture_names().position(|known| known == Some(name)) {
            Some(index) => group(text, &matcher.current()?, index)?,
            None => return Err(Error::illegal_argument(format!("there is no group `{name}`"))),
        },
        ("start", []) => strings::position(text, Some(whole(&matcher.current()?).start)).into(),
        ("end", []) => strings::position(text, Some(whole(&matcher.current()?).end)).into(),
        ("groupCount", []) => Value::size(matcher.pattern.regex.captures_len() - 1),
        ("getCount", []) => Value::size(matcher.all.len()),
        ("size", []) => Value::Long(matcher.all.len() as i64),
        ("getAt", [Int(index)]) => subscripts::strictly(&matcher.items(), i64::from(*index))?,
        ("replaceAll", [with @ Str(_)]) => replace(cx, text, &matcher.all, with)?,
        _ => return Ok(None),
    }))
}

/// The methods of a string that take a pattern.
pub(super) fn on_text(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    if name == "bitwiseNegate" {
        return Ok(Some(Jdk::Pattern(Pattern::new(text)?).into()));
    }
    let takes_pattern =
        matches!(name, "matches" | "split" | "find" | "findAll" | "replaceAll" | "replaceFirst" | "minus");
    let Some((pattern, rest)) =
        arguments.split_first().filter(|(first, _)| takes_pattern && !matches!(first, Closure(_)))
    else {
        return Ok(None);
    };
    let pattern = Pattern::of(cx, pattern)?;
    let most = if matches!(name, "find" | "replaceFirst" | "minus" | "matches") { 1 } else { usize::MAX };
    let found = pattern.find(text, most)?;
    Ok(Some(match (name, rest) {
        ("matches", []) => pattern.matches(text)?.into(),
        ("split", []) => split(text, &found, 0),
        ("split", [Int(limit)]) => split(text, &found, *limit),
        ("minus", []) => replace(cx, text, &found, &"".into())?,
        ("replaceAll" | "replaceFirst", [with]) => replace(cx, text, &found, with)?,
        ("find" | "findAll", _) => {
            let result = |groups| match rest {
                [Closure(closure)] => cx.apply(closure, &as_item(text, groups)),
                _ => group(text, groups, 0),
            };
            let mut results = found.iter().map(result).collect::<Result<Vec<_>>>()?;
            if name == "find" { results.pop().unwrap_or(Null) } else { Value::list(results) }
        }
        _ => return Ok(None),
    }))
}

/// With a limit of zero, the empty pieces at the end are dropped.
fn split(text: &str, found: &[Groups], limit: i32) -> Value {
    let most = usize::try_from(limit).ok().and_then(|limit| limit.checked_sub(1)).unwrap_or(usize::MAX);
    let (mut pieces, mut from) = (Vec::new(), 0);
    for mark in found.iter().map(whole).filter(|mark| mark.end > 0).take(most) {
        pieces.push(&text[from..mark.start.max(from)]);
        from = mark.end;
    }
    pieces.push(&text[from..]);
    while limit == 0 && !text.is_empty() && pieces.last() == Some(&"") {
        pieces.pop();
    }
    iteration::array(pieces.into_iter().map(Value::from))
}

fn replace(cx: &mut Interpreter, text: &str, found: &[Groups], with: &Value) -> Result<Value> {
    let (mut result, mut from) = (String::new(), 0);
    for groups in found {
        let replacement = match with {
            Closure(closure) => cx.apply(closure, &as_item(text, groups))?,
            _ => expand(text, groups, with.as_str().unwrap_or_default())?.into(),
        };
        result.extend([&text[from..whole(groups).start.max(from)], &cx.text(&replacement)?]);
        from = whole(groups).end;
    }
    Ok((result + &text[from..]).into())
}

/// Fills in `$1`, and reads `\$` as the sign.
fn expand(text: &str, groups: &Groups, template: &str) -> Result<String> {
    let invalid =
        || Error::illegal_argument(format!("`{template}` is not a replacement; write `\\$` and `\\\\` for the signs"));
    let (mut result, mut letters) = (String::new(), template.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => result.push(letters.next().ok_or_else(invalid)?),
            '$' if letters.as_str().starts_with('{') => return Err(Error::lacking("a group's name in a replacement")),
            '$' => {
                let index = letters.next().and_then(|digit| digit.to_digit(10)).ok_or_else(invalid)?;
                result.push_str(group(text, groups, index as usize)?.as_str().unwrap_or_default());
                budget::step()?;
            }
            _ => result.push(letter),
        }
    }
    Ok(result)
}
