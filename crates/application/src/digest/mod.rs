//! How a model's forms work, worked out from their definitions without evaluating anything.

mod form;
mod java;
mod model;
mod narrowing;
mod outline;
mod text;

use std::sync::Arc;

use greenroom_source::{Location, Span};
use serde::Serialize;
use ts_rs::TS;

pub use form::{FormDigest, LimitDigest};
pub use java::JavaOutliner;
pub use model::{Entrance, ModelOverview, ModelSummary, Watcher, WatcherKind};

use crate::{Application, Model, Origin};

#[derive(Debug, Serialize, TS)]
pub struct ModelDigest {
    #[serde(flatten)]
    pub overview: ModelOverview,
    pub forms: Vec<FormDigest>,
}

/// A place in the application's files, with its module.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ModulePlace {
    module: String,
    #[serde(flatten)]
    location: Location,
}

impl ModulePlace {
    pub fn new(module: &str, span: &Span) -> Self {
        Self { module: module.to_owned(), location: span.location() }
    }
}

impl From<&Origin> for ModulePlace {
    fn from(origin: &Origin) -> Self {
        Self::new(&origin.module, &origin.span)
    }
}

impl Application {
    pub fn digest(&self, model: &Arc<Model>) -> ModelDigest {
        let forms = self.forms_for(model).iter().map(|form| self.form_digest(form)).collect();
        ModelDigest { overview: self.overview(model), forms }
    }
}
