//! What a word of the application's own XML or Java refers to.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use greenroom_actions::ActionError;
use greenroom_application::Application;
use greenroom_project::Context;
use greenroom_runtime::{JavaDefinition, Request};
use greenroom_source::SourceFile;
use regex::Regex;

use super::{ExplainedWord, Word, is_name_character};

static CALL_ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\s(class|method)\s*=\s*["']\s*([\w.$]+)"#).expect("the pattern is valid"));

pub(super) fn in_java(
    cx: &Context,
    file: &Arc<SourceFile>,
    offset: usize,
) -> Result<Option<ExplainedWord>, ActionError> {
    let range = word_at(file.text(), offset, "");
    if range.is_empty() {
        return Ok(None);
    }
    let position = file.position(range.start);
    let found = ask(cx, |request| request.java_definition_at(file.name(), position))?;
    Ok(found.map(|word| ExplainedWord { at: file.span(range).location(), word }))
}

/// In XML, and among the keys of the stand-ins: an action, a model, a class or `Class:method`.
pub(super) fn named(cx: &Context, file: &Arc<SourceFile>, offset: usize) -> Result<Option<ExplainedWord>, ActionError> {
    let mut range = word_at(file.text(), offset, ".-:");
    let whole = &file.text()[range.clone()];
    let name = ["call:", "action:"].iter().find_map(|prefix| whole.strip_prefix(prefix)).unwrap_or(whole);
    range.start += whole.len() - name.len();
    let name = name.trim_end_matches(':');
    range.end = range.start + name.len();

    let word = match call_around(file.text(), range.start).or_else(|| name.split_once(':')) {
        Some((class, method)) => ask(cx, |request| request.java_definition(class, Some(method)))?,
        None => match declared(&cx.snapshot().application, name) {
            None if name.contains('.') => ask(cx, |request| request.java_definition(name, None))?,
            declared => declared,
        },
    };
    Ok(word.map(|word| ExplainedWord { at: file.span(range).location(), word }))
}

fn declared(application: &Application, name: &str) -> Option<Word> {
    let action = application.action(name).map(|action| ("action", &action.origin));
    let model = application.model(name).filter(|model| model.full_name == name);
    let (kind, origin) = action.or_else(|| Some(("model", model?.origins.first()?)))?;
    Some(Word::new(name, kind).defined_at(&origin.span))
}

/// The class and the method of a `<call>`, where one of them starts at `start`.
fn call_around(text: &str, start: usize) -> Option<(&str, &str)> {
    let opening = text[..start].rfind('<').filter(|opening| text[*opening..].starts_with("<call"))?;
    let tag = text[opening + 1..].split('<').next()?;
    let value = |name: &str| CALL_ATTRIBUTE.captures_iter(tag).find(|found| &found[1] == name)?.get(2);
    let (class, method) = (value("class")?, value("method")?);
    [class, method].iter().any(|it| opening + 1 + it.start() == start).then(|| (class.as_str(), method.as_str()))
}

/// Finding the bindings runs the application's modules, which may try to store something.
fn ask(cx: &Context, question: impl FnOnce(&Request) -> Option<JavaDefinition>) -> Result<Option<Word>, ActionError> {
    let setting = cx.setting()?;
    let found = cx.without_writing(|| question(&Request::new(setting)))?;
    Ok(found.map(|JavaDefinition { name, kind, note, location }| Word {
        definition: location,
        ..Word::new(name, kind).explained(note)
    }))
}

fn word_at(text: &str, offset: usize, also: &str) -> Range<usize> {
    let is_inside = |letter: char| is_name_character(letter) || also.contains(letter);
    text[..offset].trim_end_matches(is_inside).len()..text.len() - text[offset..].trim_start_matches(is_inside).len()
}
