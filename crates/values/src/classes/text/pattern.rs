//! `Pattern`, on `fancy-regex`.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::matcher::Matcher;
pub use super::pattern_syntax::JAVASCRIPT;
use super::pattern_syntax::{FLAGS, Translation, translate};
use super::{chars, strings};
use crate::{Builder, Call, Error, Result, Value, budget, to_string};

const CACHED_PATTERNS: usize = 256;
/// Compiling costs about as much as scanning this many bytes.
const COMPILE_WORK: usize = 16 * 1_000;
/// The crate does not say how far it backtracked, so a search that passes one limit pays for the next and starts again.
const BACKTRACK_LIMITS: [usize; 3] = [2_000, 100_000, 5_000_000];

thread_local! {
    static COMPILED: RefCell<FxHashMap<(String, i32), Pattern>> = RefCell::default();
}

#[derive(Clone)]
pub struct Pattern(Rc<Compiled>);

struct Compiled {
    source: String,
    flags: i32,
    translation: Translation,
    /// By [`Reach`] and by limit, each built on first use.
    regexes: [[OnceCell<Regex>; BACKTRACK_LIMITS.len()]; 3],
}

/// Where a match must lie.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Anywhere,
    Start,
    Whole,
}

/// The bytes of each group of one match; the first is the whole match.
#[derive(Clone)]
pub struct Groups(pub Vec<Option<Range<usize>>>);

impl Groups {
    pub fn whole(&self) -> Range<usize> {
        self.0.first().cloned().flatten().unwrap_or_default()
    }

    /// Where the next search starts. Unlike the crate's iterator, Java accepts an empty match right after another.
    pub(super) fn next_start(&self, text: &str) -> usize {
        let whole = self.whole();
        whole.end + if whole.is_empty() { text[whole.end..].chars().next().map_or(1, char::len_utf8) } else { 0 }
    }
}

impl Pattern {
    pub fn new(source: &str, flags: i32) -> Result<Self> {
        let key = (source.to_owned(), flags);
        if let Some(pattern) = COMPILED.with_borrow(|compiled| compiled.get(&key).cloned()) {
            return Ok(pattern);
        }
        let translation = translate(source, flags)?;
        let pattern =
            Self(Rc::new(Compiled { source: source.to_owned(), flags, translation, regexes: Default::default() }));
        COMPILED.with_borrow_mut(|compiled| {
            if compiled.len() >= CACHED_PATTERNS {
                compiled.clear();
            }
            compiled.insert(key, pattern.clone());
        });
        Ok(pattern)
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    pub(super) fn names(&self) -> &[String] {
        &self.0.translation.names
    }

    fn regex(&self, reach: Reach, tier: usize) -> Result<&Regex> {
        let cell = &self.0.regexes[reach as usize][tier];
        if let Some(regex) = cell.get() {
            return Ok(regex);
        }
        let text = &self.0.translation.text;
        budget::work(COMPILE_WORK + text.len() * 16);
        let anchored = match reach {
            Reach::Anywhere => text.clone(),
            Reach::Start => format!(r"\A(?:{text})"),
            Reach::Whole => format!(r"\A(?:{text})\z"),
        };
        let regex = RegexBuilder::new(&anchored).backtrack_limit(BACKTRACK_LIMITS[tier]).build();
        let regex = regex.map_err(|error| Error::lacking(format_args!("the pattern `{}` ({error})", self.source())))?;
        Ok(cell.get_or_init(|| regex))
    }

    pub(super) fn search(&self, reach: Reach, text: &str, from: usize) -> Result<Option<Groups>> {
        if from > text.len() {
            return Ok(None);
        }
        for (tier, limit) in BACKTRACK_LIMITS.into_iter().enumerate() {
            budget::work(if tier == 0 { 0 } else { limit });
            budget::step()?;
            if let Ok(captures) = self.regex(reach, tier)?.captures_from_pos(text, from) {
                let groups = captures.map(|all| Groups(all.iter().map(|group| Some(group?.range())).collect()));
                budget::work(groups.as_ref().map_or(text.len(), |groups| groups.whole().end).saturating_sub(from));
                return Ok(groups);
            }
        }
        Err(Error::unsupported(format!("the pattern `{}` is too costly to match", self.source())))
    }

    pub fn matches(&self, text: &str) -> Result<bool> {
        Ok(self.search(Reach::Whole, text, 0)?.is_some())
    }

    /// The first `most` matches.
    pub fn find(&self, text: &str, most: usize) -> Result<Vec<Groups>> {
        let (mut found, mut from) = (Vec::new(), 0);
        while found.len() < most
            && let Some(groups) = self.search(Reach::Anywhere, text, from)?
        {
            from = groups.next_start(text);
            found.push(groups);
        }
        Ok(found)
    }

    /// With a limit of zero, the empty pieces at the end are dropped.
    pub fn split<'a>(&self, text: &'a str, limit: i32) -> Result<Vec<&'a str>> {
        let most = usize::try_from(limit).ok().and_then(|limit| limit.checked_sub(1)).unwrap_or(usize::MAX);
        let (mut pieces, mut from) = (Vec::new(), 0);
        for mark in
            self.find(text, most.saturating_add(1))?.iter().map(Groups::whole).filter(|mark| mark.end > 0).take(most)
        {
            pieces.push(&text[from..mark.start.max(from)]);
            from = mark.end;
        }
        pieces.push(&text[from..]);
        while limit == 0 && !text.is_empty() && pieces.last() == Some(&"") {
            pieces.pop();
        }
        Ok(pieces)
    }
}

impl From<Pattern> for Value {
    fn from(pattern: Pattern) -> Self {
        Self::native("java.util.regex.Pattern", pattern)
    }
}

fn predicate(call: &Call, reach: Reach) -> Result<Value> {
    let own = call.this_data::<Pattern>()?;
    Ok(Value::function("java.util.function.Predicate", move |runtime, arguments| {
        let text = to_string(runtime, arguments.first().unwrap_or(&Value::Null).non_null()?)?;
        Ok(own.search(reach, &text, 0)?.is_some().into())
    }))
}

pub(super) fn pattern(mut class: Builder) -> Builder {
    for (place, (_, name)) in FLAGS.into_iter().enumerate() {
        class = class.field(&format!("int {name}"), move |_| Ok(Value::Int(1 << place)));
    }
    class
        .method("static Pattern compile(String)", |call| Pattern::new(call.str(0)?, 0))
        .method("static Pattern compile(String, int)", |call| Pattern::new(call.str(0)?, call.int(1)?))
        .method("static boolean matches(String, CharSequence)", |call| {
            Pattern::new(call.str(0)?, 0)?.matches(&chars(call, 1)?)
        })
        .method("static String quote(String)", |call| Ok(format!(r"\Q{}\E", call.str(0)?.replace(r"\E", r"\E\\E\Q"))))
        .method("Matcher matcher(CharSequence)", |call| Ok(Matcher::new(&*call.this_data()?, &chars(call, 0)?)))
        .methods(&["String[] split(CharSequence)", "String[] split(CharSequence, int)"], |call| {
            let limit = if call.has(1) { call.int(1)? } else { 0 };
            Ok(strings(call.this_data::<Pattern>()?.split(&chars(call, 0)?, limit)?))
        })
        .method("Stream<String> splitAsStream(CharSequence)", |call| {
            Ok(Value::stream(call.this_data::<Pattern>()?.split(&chars(call, 0)?, 0)?.into_iter().map(Value::from)))
        })
        .method("Predicate<String> asPredicate()", |call| predicate(call, Reach::Anywhere))
        .method("Predicate<String> asMatchPredicate()", |call| predicate(call, Reach::Whole))
        .method("int flags()", |call| Ok(call.this_data::<Pattern>()?.0.flags))
        .methods(&["String pattern()", "String toString()"], |call| {
            Ok(call.this_data::<Pattern>()?.source().to_owned())
        })
}
