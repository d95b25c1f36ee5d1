//! A server's test that is not understood, such as `__user__ == employee.manager`, and that a guard can still repeat.

use greenroom_application::{Model, ViewAction};
use greenroom_script::{Dialect, Operator, Script, Shape, Term};

use super::subject::{Sort, Subject};

/// What a guard reads as the form's actions do, and the record does not decide.
const SURROUNDINGS: [&str; 5] = ["__user__", "__config__", "__date__", "__time__", "__datetime__"];

/// The test as a subject, and whether `term` is its negation. `None` where it reads something that a guard would not
/// find, such as a dummy field that an action fills.
pub(super) fn test(model: &Model, view: Option<&ViewAction>, script: &str, term: &Term) -> Option<(Subject, bool)> {
    let (text, is_negated) = spelling(script, term)?;
    let (mut reads, mut is_free) = (Vec::new(), false);
    for reference in Script::parse(Dialect::Groovy, &text).ok()?.references() {
        let names: Vec<_> = reference.segments.iter().map(|segment| segment.name.as_str()).collect();
        let names = names.strip_prefix(&["__this__"]).unwrap_or(&names);
        let root = *names.first()?;
        if model.field(root).is_some() {
            reads.push(root.to_owned());
        } else if SURROUNDINGS.contains(&root)
            || view.is_some_and(|view| view.context.iter().any(|entry| entry.name == root))
        {
            is_free = true;
        } else if root != "__repo__" && !names.iter().any(|name| name.starts_with(char::is_uppercase)) {
            return None;
        }
    }
    let is_bare = matches!(term.shape, Shape::Binary { .. });
    Some((Subject { nullable: false, ..Subject::new(text, Sort::Opaque { reads, is_free, is_bare }) }, is_negated))
}

/// One spelling for `a == b` and `a != b`, which can stand beside `&&`.
fn spelling(script: &str, term: &Term) -> Option<(String, bool)> {
    let written = script.get(term.range.clone())?;
    let (text, is_negated) = match &term.shape {
        Shape::Binary { operator: Operator::NotEqual, left, right } => {
            let between = script.get(left.range.end..right.range.start)?.replacen("!=", "==", 1);
            (
                [
                    script.get(term.range.start..left.range.end)?,
                    &between,
                    script.get(right.range.start..term.range.end)?,
                ]
                .concat(),
                true,
            )
        }
        Shape::Other(_) | Shape::Conditional { .. } => (format!("({written})"), false),
        _ => (written.to_owned(), false),
    };
    let has_strings = text.contains(['\'', '"', '/']);
    Some((if has_strings { text } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }, is_negated))
}
