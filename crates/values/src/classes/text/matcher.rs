//! `Matcher`, `MatchResult` and replacements.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::pattern::{Groups, Pattern, Reach};
use super::{chars, utf16};
use crate::{Builder, Call, Error, Result, Value, budget};

#[derive(Clone)]
pub struct Matcher {
    pub pattern: Pattern,
    text: RefCell<Rc<str>>,
    current: RefCell<Option<Groups>>,
    /// In bytes, where the next search starts and where `appendReplacement` has got to.
    next: Cell<usize>,
    appended: Cell<usize>,
}

impl Matcher {
    pub fn new(pattern: &Pattern, text: &str) -> Self {
        budget::allocate(text.len());
        Self {
            pattern: pattern.clone(),
            text: RefCell::new(text.into()),
            current: None.into(),
            next: 0.into(),
            appended: 0.into(),
        }
    }

    pub fn text(&self) -> Rc<str> {
        self.text.borrow().clone()
    }

    fn reset(&self) {
        self.current.take();
        self.next.set(0);
        self.appended.set(0);
    }

    pub fn restart_and_find(&self) -> Result<bool> {
        self.reset();
        self.search(Reach::Anywhere, 0)
    }

    fn search(&self, reach: Reach, from: usize) -> Result<bool> {
        let text = self.text();
        let found = self.pattern.search(reach, &text, from)?;
        self.next.set(found.as_ref().map_or(self.next.get(), |groups| groups.next_start(&text)));
        self.current.replace(found);
        Ok(self.current.borrow().is_some())
    }

    fn current(&self) -> Result<Groups> {
        self.current.borrow().clone().ok_or_else(|| Error::illegal_state("No match found"))
    }

    /// A copy fixed at one match.
    fn at(&self, groups: &Groups) -> Self {
        Self { current: Some(groups.clone()).into(), ..self.clone() }
    }
}

impl From<Matcher> for Value {
    fn from(matcher: Matcher) -> Self {
        Self::native("java.util.regex.Matcher", matcher)
    }
}

fn numbered(groups: &Groups, number: i32) -> Result<Option<Range<usize>>> {
    let group = usize::try_from(number).ok().and_then(|number| groups.0.get(number));
    group.cloned().ok_or_else(|| Error::throws("IndexOutOfBoundsException", format!("No group {number}")))
}

fn named(pattern: &Pattern, name: &str, brackets: [char; 2]) -> Result<i32> {
    let number = pattern.names().iter().position(|known| known == name && !name.is_empty());
    let [open, close] = brackets;
    number
        .map(|number| number as i32)
        .ok_or_else(|| Error::illegal_argument(format!("No group with name {open}{name}{close}")))
}

/// The group that the first argument names or numbers; the whole match without one.
fn group(call: &Call) -> Result<(Rc<str>, Option<Range<usize>>)> {
    let own = call.this_data::<Matcher>()?;
    let groups = own.current()?;
    let number = match call.value(0) {
        Value::Int(number) => *number,
        _ if call.has(0) => named(&own.pattern, call.str(0)?, ['<', '>'])?,
        _ => 0,
    };
    Ok((own.text(), numbered(&groups, number)?))
}

/// Fills in `$1` and `${name}`, and reads `\$` as the sign.
fn expand(pattern: &Pattern, text: &str, groups: &Groups, template: &Value) -> Result<String> {
    let template = template.as_str().ok_or_else(|| Error::null_pointer("replacement"))?;
    let (mut result, mut letters) = (String::new(), template.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => result
                .push(letters.next().ok_or_else(|| Error::illegal_argument("character to be escaped is missing"))?),
            '$' => {
                let number = match letters.next() {
                    None => return Err(Error::illegal_argument("Illegal group reference: group index is missing")),
                    Some('{') => named(
                        pattern,
                        &letters.by_ref().take_while(|letter| *letter != '}').collect::<String>(),
                        ['{', '}'],
                    )?,
                    Some(first) => {
                        let mut number =
                            first.to_digit(10).ok_or_else(|| Error::illegal_argument("Illegal group reference"))?;
                        // A further digit belongs to the number only if there is such a group.
                        while let Some(longer) =
                            letters.peek().and_then(|digit| Some(number * 10 + digit.to_digit(10)?))
                            && (longer as usize) < groups.0.len()
                        {
                            number = longer;
                            letters.next();
                        }
                        number as i32
                    }
                };
                result.push_str(&text[numbered(groups, number)?.unwrap_or_default()]);
                budget::afford(result.len(), 1)?;
            }
            _ => result.push(letter),
        }
    }
    Ok(result)
}

/// Replaces the first `most` matches with what `replacement` gives for each.
pub fn replace_with(
    pattern: &Pattern,
    text: &str,
    most: usize,
    mut replacement: impl FnMut(&Groups) -> Result<String>,
) -> Result<String> {
    let (mut result, mut from) = (String::new(), 0);
    for groups in pattern.find(text, most)? {
        result.extend([&text[from..groups.whole().start.max(from)], &replacement(&groups)?]);
        budget::afford(result.len(), 1)?;
        from = groups.whole().end;
    }
    Ok(result + &text[from..])
}

pub(super) fn replace(pattern: &Pattern, text: &str, most: usize, template: &Value) -> Result<String> {
    replace_with(pattern, text, most, |groups| expand(pattern, text, groups, template))
}

fn replace_matches(call: &Call, most: usize) -> Result<String> {
    let own = call.this_data::<Matcher>()?;
    let text = own.text();
    own.reset();
    replace_with(&own.pattern, &text, most, |groups| match call.non_null(0)? {
        template @ Value::Str(_) => expand(&own.pattern, &text, groups, template),
        _ => expand(&own.pattern, &text, groups, &call.apply(0, &[own.at(groups).into()])?.plain()),
    })
}

fn search(call: &Call, reach: Reach) -> Result<bool> {
    call.this_data::<Matcher>()?.search(reach, 0)
}

pub(super) fn match_result(class: Builder) -> Builder {
    class
        .interface()
        .methods(&["String group()", "String group(int)", "String group(String)"], |call| {
            group(call).map(|(text, range)| range.map(|range| text[range].to_owned()))
        })
        .methods(&["int start()", "int start(int)", "int start(String)"], |call| {
            group(call).map(|(text, range)| utf16::position(&text, range.map(|range| range.start)))
        })
        .methods(&["int end()", "int end(int)", "int end(String)"], |call| {
            group(call).map(|(text, range)| utf16::position(&text, range.map(|range| range.end)))
        })
        .method("int groupCount()", |call| Ok(call.this_data::<Matcher>()?.pattern.names().len() as i32 - 1))
}

pub(super) fn matcher(mut class: Builder) -> Builder {
    for builder in ["StringBuilder", "StringBuffer"] {
        class = class
            .method(&format!("Matcher appendReplacement({builder}, String)"), |call| {
                let own = call.this_data::<Matcher>()?;
                let (text, groups) = (own.text(), own.current()?);
                let replacement = expand(&own.pattern, &text, &groups, call.value(1))?;
                let between =
                    text.get(own.appended.replace(groups.whole().end)..groups.whole().start).unwrap_or_default();
                call.runtime.call(call.value(0), "append", &[[between, &replacement].concat().into()])?;
                Ok(call.this.clone())
            })
            .method(&format!("{builder} appendTail({builder})"), |call| {
                let own = call.this_data::<Matcher>()?;
                call.runtime.call(call.value(0), "append", &[own.text()[own.appended.get()..].into()])
            });
    }
    class
        .extends("MatchResult")
        .method("boolean matches()", |call| search(call, Reach::Whole))
        .method("boolean lookingAt()", |call| search(call, Reach::Start))
        .method("boolean find()", |call| {
            call.this_data::<Matcher>().and_then(|own| own.search(Reach::Anywhere, own.next.get()))
        })
        .method("boolean find(int)", |call| {
            let own = call.this_data::<Matcher>()?;
            let from = usize::try_from(call.int(0)?).ok().filter(|from| *from <= utf16::length(&own.text()));
            let from = from.ok_or_else(|| Error::throws("IndexOutOfBoundsException", "Illegal start index"))?;
            own.reset();
            own.search(Reach::Anywhere, utf16::byte_at(&own.text(), from))
        })
        .methods(&["Matcher reset()", "Matcher reset(CharSequence)"], |call| {
            let own = call.this_data::<Matcher>()?;
            if call.has(0) {
                own.text.replace(chars(call, 0)?.into());
            }
            own.reset();
            Ok(call.this.clone())
        })
        .methods(&["String replaceAll(String)", "String replaceAll(Function<MatchResult, String>)"], |call| {
            replace_matches(call, usize::MAX)
        })
        .methods(&["String replaceFirst(String)", "String replaceFirst(Function<MatchResult, String>)"], |call| {
            replace_matches(call, 1)
        })
        .method("Stream<MatchResult> results()", |call| {
            let (own, mut results) = (call.this_data::<Matcher>()?, Vec::new());
            while own.search(Reach::Anywhere, own.next.get())? {
                results.push(Value::from((*own).clone()));
            }
            Ok(Value::stream(results))
        })
        .method("MatchResult toMatchResult()", |call| Ok((*call.this_data::<Matcher>()?).clone()))
        .method("Pattern pattern()", |call| Ok(call.this_data::<Matcher>()?.pattern.clone()))
        .method("static String quoteReplacement(String)", |call| {
            Ok(call.str(0)?.replace('\\', r"\\").replace('$', r"\$"))
        })
}
