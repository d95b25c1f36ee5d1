//! The one kind of message for whatever is wrong in a file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Location, Span, did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// Names the thing, the cause and the fix. Boxed inside, so that a `Result` which holds one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub severity: Severity,
    /// Stable, in snake case: programs may rely on it.
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    /// Written under the span, to say where in a larger thing it is: "confirm_order, step 1".
    pub label: Option<String>,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
}

/// An edit of the diagnostic's own file that fixes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fix {
    pub title: String,
    pub location: Location,
    pub replacement: String,
}

/// A diagnostic as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub severity: Severity,
    pub code: String,
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
    pub label: Option<String>,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { severity, code, span, message, label: None, help: None, fixes: Vec::new() }))
    }

    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn fix(mut self, title: impl Into<String>, span: &Span, replacement: impl Into<String>) -> Self {
        self.0.fixes.push(Fix { title: title.into(), location: span.location(), replacement: replacement.into() });
        self
    }

    /// Where a candidate is close to `word`, offers it in place of the help given so far, and as a fix.
    pub fn suggest<S: AsRef<str>>(self, word: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        let Some(closest) = did_you_mean(word, candidates) else { return self };
        let closest = closest.as_ref();
        let place = self.span.narrow(word, 0..word.len());
        let helped = self.help(format!("did you mean `{closest}`?"));
        if place.text() == word { helped.fix(format!("Change to {closest}"), &place, closest) } else { helped }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn problem(&self) -> Problem {
        Problem {
            severity: self.severity,
            code: self.code.to_owned(),
            location: self.span.location(),
            message: self.message.clone(),
            label: self.label.clone(),
            help: self.help.clone(),
            fixes: self.fixes.clone(),
        }
    }

    /// With its line of source, coloured for a terminal. `Display` gives the same without colour.
    pub fn render(&self) -> String {
        self.render_with(&Renderer::styled())
    }

    fn render_with(&self, renderer: &Renderer) -> String {
        let file = self.span.file();
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let name = file.name().replace(char::is_control, "\u{fffd}");
        let title = level.primary_title(&self.message);
        let group = if file.text().is_empty() {
            title.element(Origin::path(name))
        } else {
            let number = file.position(self.span.start).line;
            let line = file.line_range(number);
            let within = |offset: usize| offset.clamp(line.start, line.end) - line.start;
            let mark = AnnotationKind::Primary.span(within(self.span.start)..within(self.span.end));
            let snippet = Snippet::source(&file.text()[line.clone()]).line_start(number).path(name);
            title.element(snippet.annotation(mark.label(self.label.as_deref().map(printable))))
        };
        renderer.render(&[group.elements(self.help.as_ref().map(|help| Level::HELP.message(printable(help))))])
    }
}

/// The renderer passes labels and help through as they are, and they may quote a stranger's file.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render_with(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}
