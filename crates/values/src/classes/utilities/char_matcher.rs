//! Guava's `CharMatcher`.

use std::rc::Rc;

use crate::classes::text::{chars, utf16};
use crate::{Builder, Call, Error, Result, Value, budget};

/// The most tests that one character may take.
const MAX_TESTS: usize = 256;

#[derive(Clone)]
pub(super) struct CharMatcher {
    test: Rc<dyn Fn(char) -> bool>,
    tests: usize,
}

impl CharMatcher {
    pub fn new(test: impl Fn(char) -> bool + 'static) -> Self {
        Self { test: Rc::new(test), tests: 1 }
    }

    pub fn matches(&self, letter: char) -> bool {
        budget::work(self.tests * 16);
        (self.test)(letter)
    }
}

impl From<CharMatcher> for Value {
    fn from(matcher: CharMatcher) -> Self {
        Self::native("com.google.common.base.CharMatcher", matcher)
    }
}

fn among(call: &Call, is_wanted: bool) -> Result<CharMatcher> {
    let letters = chars(call, 0)?.into_owned();
    Ok(CharMatcher::new(move |letter| letters.contains(letter) == is_wanted))
}

fn combine(call: &Call, join: fn(bool, bool) -> bool) -> Result<CharMatcher> {
    let own = call.this_data::<CharMatcher>()?;
    let other = if call.has(0) { call.data::<CharMatcher>(0)? } else { Rc::new(CharMatcher::new(|_| false)) };
    let tests = own.tests + other.tests;
    if tests > MAX_TESTS {
        return Err(Error::lacking("a CharMatcher of so many parts"));
    }
    Ok(CharMatcher { test: Rc::new(move |letter| join((own.test)(letter), (other.test)(letter))), tests })
}

/// Runs `work` on the first argument, with the receiver's test.
fn on<T>(call: &Call, work: impl FnOnce(&str, &dyn Fn(char) -> bool) -> T) -> Result<T> {
    let own = call.this_data::<CharMatcher>()?;
    Ok(work(&chars(call, 0)?, &|letter| own.matches(letter)))
}

fn collapse(text: &str, test: &dyn Fn(char) -> bool, with: &str) -> String {
    let pieces: Vec<_> = text.split(test).collect();
    let kept = pieces.iter().enumerate().filter(|(at, piece)| !piece.is_empty() || *at == 0 || *at == pieces.len() - 1);
    kept.map(|(_, piece)| *piece).collect::<Vec<_>>().join(with)
}

pub(super) fn char_matcher(class: Builder) -> Builder {
    class
        .method("static CharMatcher any()", |_| Ok(CharMatcher::new(|_| true)))
        .method("static CharMatcher none()", |_| Ok(CharMatcher::new(|_| false)))
        .method("static CharMatcher whitespace()", |_| Ok(CharMatcher::new(char::is_whitespace)))
        .method("static CharMatcher ascii()", |_| Ok(CharMatcher::new(|letter| letter.is_ascii())))
        .method("static CharMatcher javaIsoControl()", |_| Ok(CharMatcher::new(char::is_control)))
        .methods(&["static CharMatcher is(char)", "static CharMatcher anyOf(CharSequence)"], |call| among(call, true))
        .methods(&["static CharMatcher isNot(char)", "static CharMatcher noneOf(CharSequence)"], |call| {
            among(call, false)
        })
        .method("static CharMatcher inRange(char, char)", |call| {
            let range = call.int(0)?..=call.int(1)?;
            Ok(CharMatcher::new(move |letter| range.contains(&(letter as i32))))
        })
        .method("CharMatcher negate()", |call| combine(call, |own, _| !own))
        .method("CharMatcher or(CharMatcher)", |call| combine(call, |own, other| own || other))
        .method("CharMatcher and(CharMatcher)", |call| combine(call, |own, other| own && other))
        .method("CharMatcher precomputed()", |call| Ok(call.this.clone()))
        .methods(&["boolean matches(char)", "boolean matchesAllOf(CharSequence)"], |call| {
            on(call, |text, test| text.chars().all(test))
        })
        .method("boolean matchesAnyOf(CharSequence)", |call| on(call, |text, test| text.contains(test)))
        .method("boolean matchesNoneOf(CharSequence)", |call| on(call, |text, test| !text.contains(test)))
        .method("int countIn(CharSequence)", |call| {
            on(call, |text, test| text.matches(test).map(utf16::length).sum::<usize>())
        })
        .method("int indexIn(CharSequence)", |call| on(call, |text, test| utf16::position(text, text.find(test))))
        .method("String removeFrom(CharSequence)", |call| on(call, |text, test| text.replace(test, "")))
        .method("String retainFrom(CharSequence)", |call| on(call, |text, test| text.matches(test).collect::<String>()))
        .method("String trimFrom(CharSequence)", |call| on(call, |text, test| text.trim_matches(test).to_owned()))
        .method("String trimLeadingFrom(CharSequence)", |call| {
            on(call, |text, test| text.trim_start_matches(test).to_owned())
        })
        .method("String trimTrailingFrom(CharSequence)", |call| {
            on(call, |text, test| text.trim_end_matches(test).to_owned())
        })
        .methods(
            &["String replaceFrom(CharSequence, char)", "String replaceFrom(CharSequence, CharSequence)"],
            |call| {
                let with = chars(call, 1)?;
                budget::afford(chars(call, 0)?.len(), with.len())?;
                on(call, |text, test| text.replace(test, &with))
            },
        )
        .method("String collapseFrom(CharSequence, char)", |call| {
            call.text(1).and_then(|with| on(call, |text, test| collapse(text, test, &with)))
        })
        .method("String trimAndCollapseFrom(CharSequence, char)", |call| {
            call.text(1).and_then(|with| on(call, |text, test| collapse(text.trim_matches(test), test, &with)))
        })
}
