use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::xml::Element;
use crate::{Chain, Code, Expression, Origin};

/// A node of a form's layout.
#[derive(Debug)]
pub struct Widget {
    pub kind: WidgetKind,
    /// For a field or a collection, the name of its `FormField`.
    pub name: Option<String>,
    /// The server-side `if` of every container around it, then its own. It exists only where they all hold.
    pub conditions: Vec<Arc<Expression>>,
    pub on_change: Option<Chain>,
    /// A button's `onClick`, or a menu item's `action`.
    pub on_click: Option<Chain>,
    /// A container's widgets, or those of a field's editor. A collection's columns are given by `Application::lines`.
    pub children: Vec<Arc<Widget>>,
    pub origin: Origin,
    pub(super) element: Arc<Element>,
    pub(super) client_expressions: Vec<(&'static str, Code)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WidgetKind {
    /// A `<field>` or a `<panel-related>`.
    Field,
    /// A `<button>` or a menu's `<item>`.
    Button,
    /// A `<panel>`, a `<panel-stack>`, a `<button-group>`, or an old `<group>` or `<page>`.
    Panel,
    /// `<panel-tabs>` or an old `<notebook>`: each child is a tab.
    Tabs,
    Toolbar,
    /// A `<menubar>` or one of its `<menu>`s.
    Menu,
    /// A `<label>`, `<static>` or `<help>`.
    Label,
    Separator,
    Spacer,
    /// A `<panel-dashlet>`, which shows another view.
    Dashlet,
    /// The message stream.
    Mail,
}

impl Widget {
    /// Any XML attribute that is not blank, after extensions: `colSpan`, `widget`, `pattern`, `orderBy`, `domain`…
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.element.get(name)
    }

    /// A boolean attribute, where it is written: `hidden`, `required`, `sidebar`, `canMove`…
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.element.flag(name)
    }

    /// The written title, or the text of a `<static>` or `<help>`.
    pub fn title(&self) -> Option<&str> {
        self.attribute("title").or_else(|| self.element.text().filter(|_| self.kind == WidgetKind::Label))
    }

    pub fn prompt(&self) -> Option<&str> {
        self.attribute("prompt")
    }

    /// Another chain that it declares: a collection's `onDelete`, a field's `onSelect`.
    pub fn chain(&self, attribute: &str) -> Option<Chain> {
        self.element.chain(attribute)
    }

    /// What a reference's editor runs as it starts a record.
    pub fn editor_on_new(&self) -> Option<Chain> {
        self.element.children_named("editor").next()?.chain("onNew")
    }

    /// `showIf`, `hideIf`, `readonlyIf`, `requiredIf`, `validIf` or `x-bind`.
    pub fn client_expression(&self, attribute: &str) -> Option<&Code> {
        self.client_expressions.iter().find(|(name, _)| *name == attribute).map(|(_, code)| code)
    }

    pub fn client_expressions(&self) -> impl Iterator<Item = (&'static str, &Code)> {
        self.client_expressions.iter().map(|(name, code)| (*name, code))
    }
}

pub(super) fn lineage<'f>(layout: &'f [Arc<Widget>], widget: &Widget) -> Option<Vec<&'f Widget>> {
    layout.iter().find_map(|item| {
        let mut inner = if std::ptr::eq(item.as_ref(), widget) { Vec::new() } else { lineage(&item.children, widget)? };
        inner.insert(0, item);
        Some(inner)
    })
}

pub(super) fn descendants(widgets: &[Arc<Widget>]) -> impl Iterator<Item = &Arc<Widget>> {
    let mut pending: Vec<_> = widgets.iter().rev().collect();
    std::iter::from_fn(move || {
        let widget = pending.pop()?;
        pending.extend(widget.children.iter().rev());
        Some(widget)
    })
}
