use std::sync::Arc;

use greenroom_source::Span;

/// Where a piece of the application is written.
#[derive(Debug, Clone)]
pub struct Origin {
    /// The element's opening tag, or the attribute's value.
    pub span: Span,
    pub module: Arc<str>,
}
