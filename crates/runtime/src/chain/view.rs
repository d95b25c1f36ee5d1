//! Action-views: the one that opens the session's form, and those that a chain would open.

use greenroom_application::{Action, Expression, ExpressionKind, ViewAction, ViewChoice};
use greenroom_backend::{Locate, OpenedView, Row};
use serde_json::Value as Json;

use super::Result;
use super::Runner;
use crate::Record;

impl Runner<'_, '_> {
    /// Opens an action-view as a menu does, for its form and its context. Its title and domain play no part in a run.
    pub fn open_view(mut self, view: &ViewAction, row: Row) -> Result<(Option<&ViewChoice>, Record)> {
        let opened =
            self.first_kept(view.forms(), row).and_then(|form| Ok((form, self.view_context(view, row, false)?)));
        self.request.report(self.log, row);
        opened
    }

    /// An action-view's domain with its templates filled, and the context that gives its `:names`.
    pub fn domain_of(mut self, view: &ViewAction, row: Row) -> Result<(String, Record)> {
        let context = self.view_context(view, row, false)?;
        let domain = view.domain.as_ref().map(|domain| self.text(domain, row)).transpose()?;
        Ok((domain.unwrap_or_default(), context))
    }

    pub(super) fn view(&mut self, action: &Action, view: &ViewAction, row: Row) -> Result<OpenedView> {
        // Names that start with `_` are visible to the view's later entries, and to no later action.
        let outer = self.context.clone();
        let first = self.first_kept(view.views.iter(), row)?;
        let mut context = self.view_context(view, row, true)?;
        let mut text = |template: &Option<Expression>| template.as_ref().map(|text| self.text(text, row)).transpose();
        let (title, domain) = (text(&view.title)?, text(&view.domain)?);
        self.context = outer;
        if let Some(id) = greenroom_backend::stored_id(self.context.values()) {
            context.entry("_id").or_insert(id.into());
        }
        Ok(OpenedView {
            action: action.name.clone(),
            title,
            model: action.model.clone(),
            name: first.and_then(|choice| choice.name.clone()),
            view_type: first.map(|choice| choice.view_type.clone()),
            popup: view.param("popup").is_some_and(|popup| popup != "false"),
            domain,
            context,
        })
    }

    fn first_kept<'v>(
        &mut self,
        views: impl Iterator<Item = &'v ViewChoice>,
        row: Row,
    ) -> Result<Option<&'v ViewChoice>> {
        for view in views {
            if self.holds(view.condition.as_ref(), view.name.as_ref().unwrap_or(&view.view_type), row)? {
                return Ok(Some(view));
            }
        }
        Ok(None)
    }

    /// With `is_shown`, it is for a result rather than for the form, and is cut to what the user may read.
    fn view_context(&mut self, view: &ViewAction, row: Row, is_shown: bool) -> Result<Record> {
        let (mut context, mut hidden) = (Record::new(), Vec::new());
        for entry in &view.context {
            if !self.holds(entry.condition.as_ref(), &entry.name, row)? {
                continue;
            }
            let Some(value) = self.evaluate(&entry.value, row)? else { continue };
            let is_script = matches!(entry.value.kind, ExpressionKind::Script(_));
            let is_hidden = is_shown && is_script && self.request.has_read_hidden();
            let json = self.request.to_json(&value).at(&entry.origin.span)?;
            if entry.name.starts_with('_') {
                self.context.set(&entry.name, json.clone());
            }
            if is_hidden {
                hidden.push(entry.name.as_str());
            } else {
                let json = if is_shown { self.request.to_shown_json(&value).at(&entry.origin.span)? } else { json };
                context.insert(entry.name.clone(), json);
            }
        }
        context.extend((!hidden.is_empty()).then(|| ("$hidden".to_owned(), hidden.into())));
        Ok(context)
    }
}

/// `form:order-form`, written in a chain.
pub(super) fn inline(step: &str, view_type: &str, name: &str, model: Option<&str>) -> OpenedView {
    OpenedView {
        action: step.to_owned(),
        title: None,
        model: model.map(str::to_owned),
        name: Some(name.to_owned()),
        view_type: Some(view_type.to_owned()),
        popup: false,
        domain: None,
        context: Record::new(),
    }
}

/// The map that code gives to `setView`.
pub(super) fn of_json(action: &str, view: &Json) -> OpenedView {
    let text = |value: &Json| value.as_str().map(str::to_owned);
    let popup = &view["params"]["popup"];
    OpenedView {
        action: action.to_owned(),
        title: text(&view["title"]),
        model: text(&view["model"]),
        name: text(&view["views"][0]["name"]).or_else(|| text(&view["name"])),
        view_type: text(&view["viewType"]).or_else(|| text(&view["views"][0]["type"])),
        popup: !popup.is_null() && popup != false && popup != "false",
        domain: text(&view["domain"]),
        context: view["context"].as_object().cloned().unwrap_or_default(),
    }
}
