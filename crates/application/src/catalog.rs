//! Compiling everything at once, to count it and to find what does not parse.

use greenroom_source::{Diagnostic, Problem, display_name};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use crate::views::View;
use crate::xml::{Attribute, Element};
use crate::{Application, Expression, Module};

/// Distinct names, and distinct server expressions.
#[derive(Debug, Serialize, TS)]
pub struct Catalog {
    pub models: usize,
    pub forms: usize,
    pub actions: usize,
    pub expressions: CatalogExpressions,
    /// In load order.
    pub modules: Vec<CatalogModule>,
    /// What loading found, then what compiling the forms found.
    pub diagnostics: Vec<Problem>,
}

#[derive(Debug, Serialize, TS)]
pub struct CatalogExpressions {
    pub total: usize,
    pub unparsed: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct CatalogModule {
    pub name: String,
    /// The folder of its `domains/` and `views/`, named from the workspace.
    pub resources: String,
}

impl Application {
    pub fn catalog(&self) -> Catalog {
        let forms: Vec<&View> = self.views.all("form").collect();
        let compile = || forms.par_iter().flat_map_iter(|view| self.compile_with_lines(view)).collect::<Vec<_>>();
        let (mut diagnostics, expressions) = rayon::join(compile, || self.parse_expressions());
        let mut seen = FxHashSet::default();
        diagnostics.retain(|problem| seen.insert(problem.location.clone()));
        let module = |module: &Module| CatalogModule {
            name: module.name.clone(),
            resources: display_name(&self.files.root, &module.resources),
        };
        Catalog {
            models: self.models().count(),
            forms: forms.iter().map(|view| view.name()).collect::<FxHashSet<_>>().len(),
            actions: self.action_names().count(),
            expressions,
            modules: self.modules().iter().map(module).collect(),
            diagnostics: self.diagnostics().map(Diagnostic::problem).chain(diagnostics).collect(),
        }
    }

    fn compile_with_lines(&self, view: &View) -> Vec<Problem> {
        let Some(model) = view.element.get("model").and_then(|name| self.model(name)) else { return Vec::new() };
        let form = self.compiled(view, model, view.groups().next());
        let shown = form.fields().flat_map(|field| field.widgets.iter().map(move |widget| (field, widget)));
        let lines: Vec<_> = shown.filter_map(|(field, widget)| self.lines(&form, field, Some(widget))).collect();
        lines.iter().chain([&form]).flat_map(|form| &form.diagnostics).map(Diagnostic::problem).collect()
    }

    fn parse_expressions(&self) -> CatalogExpressions {
        let mut distinct = IndexMap::default();
        self.files.domains().chain(self.files.views()).for_each(|root| collect_expressions(root, &mut distinct));
        let distinct: Vec<_> = distinct.into_iter().collect();
        let parses = |attribute: &Attribute| {
            let expression = Expression::test(attribute.value(), attribute.span());
            expression.as_ref().and_then(Expression::code).is_none_or(|code| code.script().is_ok())
        };
        let unparsed = distinct.par_iter().filter(|(_, attribute)| !parses(attribute));
        CatalogExpressions { total: distinct.len(), unparsed: unparsed.map(|(text, _)| (*text).to_owned()).collect() }
    }
}

/// Every `eval:`, and every `if` but a hilite's, which runs in the browser.
fn collect_expressions<'a>(element: &'a Element, distinct: &mut IndexMap<&'a str, Attribute<'a>, FxBuildHasher>) {
    for attribute in element.attributes() {
        let value = attribute.value().trim_ascii();
        let bare = || (attribute.name() == "if" && element.tag() != "hilite").then_some(value);
        if let Some(text) =
            value.strip_prefix("eval:").or_else(bare).map(str::trim_ascii).filter(|text| !text.is_empty())
        {
            distinct.entry(text).or_insert(attribute);
        }
    }
    element.children.iter().for_each(|child| collect_expressions(child, distinct));
}
