//! A comma-separated list of action names, such as an `onClick`.

use greenroom_source::Span;

use crate::JavaCall;

#[derive(Debug, Clone)]
pub struct Chain {
    /// As written.
    pub text: String,
    pub steps: Vec<Step>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Step {
    /// As written, less any `[3]`.
    pub name: String,
    pub kind: StepKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum StepKind {
    Keyword(Keyword),
    /// The action called `name`, which may not exist, from its entry `from` (0 unless written `name[3]`).
    Action {
        from: usize,
    },
    /// `pkg.Class:method`, with or without arguments.
    Java(JavaCall),
    /// `form:order-form`, perhaps followed by `:model`.
    View {
        view_type: String,
        view: String,
        model: Option<String>,
    },
}

/// What the browser does itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Save,
    Validate,
    Close,
    New,
}

const VIEW_TYPES: [&str; 12] =
    ["form", "grid", "tree", "chart", "calendar", "gantt", "cards", "kanban", "custom", "html", "dashboard", "search"];

impl Chain {
    /// Blank names and `sync` are dropped, as the browser drops them.
    pub fn parse(text: &str, span: Span) -> Self {
        let mut steps = Vec::new();
        let mut start = 0;
        let mut depth = 0_usize;
        for (offset, letter) in text.char_indices().chain([(text.len(), ',')]) {
            match letter {
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                ',' if depth == 0 || offset == text.len() => {
                    let item = text[start..offset].trim_start();
                    let (from, name) = (offset - item.len(), item.trim_end());
                    if !name.is_empty() && name != "sync" {
                        steps.push(Step::parse(name, span.narrow(text, from..from + name.len())));
                    }
                    start = offset + 1;
                }
                _ => {}
            }
        }
        Self { text: text.trim().to_owned(), steps, span }
    }

    /// Whether `text` is this chain, spaces aside.
    pub fn is_spelt(&self, text: &str) -> bool {
        let letters = |text| str::chars(text).filter(|letter| !letter.is_whitespace());
        letters(self.text.as_str()).eq(letters(text))
    }
}

impl Step {
    pub(crate) fn parse(text: &str, span: Span) -> Self {
        let resumed = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let (name, from) = resumed.and_then(|(name, from)| Some((name, from.parse().ok()?))).unwrap_or((text, 0));
        let kind = match (name, name.split_once(':')) {
            ("save", _) => StepKind::Keyword(Keyword::Save),
            ("validate", _) => StepKind::Keyword(Keyword::Validate),
            ("close", _) => StepKind::Keyword(Keyword::Close),
            ("new", _) => StepKind::Keyword(Keyword::New),
            (_, Some((view_type, rest))) if VIEW_TYPES.contains(&view_type) => {
                let (view, model) = rest.split_once(':').map_or((rest, None), |(view, model)| (view, Some(model)));
                StepKind::View { view_type: view_type.into(), view: view.into(), model: model.map(str::to_owned) }
            }
            (_, Some((class, method))) => StepKind::Java(JavaCall::new(class, method, span.clone())),
            (_, None) => StepKind::Action { from },
        };
        Self { name: name.to_owned(), kind, span }
    }
}
