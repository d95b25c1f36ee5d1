//! A step on something that has a Limit needs a `when`, since a run ignores every Limit.

use greenroom_application::{Application, Limit, LimitKind};
use greenroom_source::{Diagnostic, Severity};

use super::survey::{Survey, Touch, TouchKind};
use crate::Procedure;

pub(super) fn unguarded(procedure: &Procedure, survey: &Survey, application: &Application) -> Vec<Diagnostic> {
    if procedure.when.is_some() {
        return Vec::new();
    }
    let labelled = |touch: &Touch| Some(limited(touch, application)?.label(procedure.label(Some(touch.step))));
    let mut found: Vec<_> =
        survey.touches.iter().filter(|touch| touch.kind != TouchKind::Reach).filter_map(labelled).collect();
    found.dedup_by(|later, earlier| later.span == earlier.span && earlier.is_error());
    found
}

/// What a panel passes on to its contents is only a warning: the server is not known to count it.
fn limited(touch: &Touch, application: &Application) -> Option<Diagnostic> {
    let name = &touch.name;
    let as_column = touch.owner.as_ref().map(|(form, collection)| (form, format!("{collection}.{name}")));
    let by_owner = as_column.as_ref().and_then(|(form, column)| form.limits_on(application, column).next());
    let (severity, limit, subject) = match touch.form.limits_on(application, name).next().or(by_owner) {
        Some(limit) => (Severity::Error, limit, format!("`{name}`")),
        None => (
            Severity::Warning,
            touch.form.limits_around(application, name).next()?,
            format!("the panel around `{name}`"),
        ),
    };
    let message = format!("{subject} {}, and the procedure has no `when`", describe(limit));
    Some(Diagnostic::new(severity, "limit_without_guard", touch.span.clone(), message).help(advice(limit)))
}

fn describe(Limit { attribute, expression, action, .. }: &Limit) -> String {
    match action {
        Some(action) => format!("has its `{attribute}` set by {action}"),
        None => format!("has {attribute}=\"{expression}\""),
    }
}

fn advice(limit: &Limit) -> &'static str {
    match (limit.kind, limit.attribute.as_str()) {
        (_, "x-bind") => "a run does not follow an x-bind: `set` the value yourself, and add a `when`",
        (_, "required" | "requiredIf") => "a run does not require it: give it a required input, and add a `when`",
        (LimitKind::Select, _) => "a run does not apply the domain: add a `when` that keeps the value within it",
        _ => "only the browser enforces this: add a `when` that says when a user could do the same",
    }
}
