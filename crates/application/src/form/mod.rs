//! The compiled form, which serves the inspector, the checker and the runner.

mod compiling;
pub(crate) mod generated;
mod limits;
mod lines;
mod lookup;
mod widget;

use std::sync::{Arc, OnceLock};

use greenroom_source::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use ts_rs::TS;

pub use limits::{Limit, LimitKind};
pub(crate) use lookup::FormCache;
pub use widget::{Widget, WidgetKind};

use crate::{Chain, Code, Field, FieldKind, Model, Origin};

/// A form with its extensions and includes applied, or what stands for a form on a collection's line.
#[derive(Debug)]
pub struct Form {
    /// The view's name. For columns or an editor written inside a widget, the name of the form that holds them.
    pub name: String,
    pub title: Option<String>,
    pub kind: FormKind,
    pub model: Arc<Model>,
    pub on_new: Option<Chain>,
    pub on_load: Option<Chain>,
    pub on_save: Option<Chain>,
    /// The tree to draw, bars first.
    pub layout: Vec<Arc<Widget>>,
    pub origin: Origin,
    /// The extension views that were applied, in order.
    pub extensions: Vec<Origin>,
    /// The application's own defects in this form: an extension that matches nothing, an unknown include.
    pub diagnostics: Vec<Diagnostic>,
    fields: IndexMap<String, FormField, FxBuildHasher>,
    buttons: IndexMap<String, Vec<Arc<Widget>>, FxBuildHasher>,
    /// Containers and `panel-related`s by their own `name`, under which an action-attrs reaches them.
    named_widgets: FxHashMap<String, Arc<Widget>>,
    readonly_if: Option<Code>,
    group: Option<String>,
    limits: OnceLock<Vec<Limit>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FormKind {
    /// A `<form>`: the record's own, or a line's popup.
    Form,
    /// A row of an editable grid.
    Row,
    /// The `<editor>` of a relation.
    Editor,
    /// Made from the model, which has no form.
    Generated,
}

/// A name that a form's record can hold.
#[derive(Debug)]
pub struct FormField {
    /// As the view spells it: `qty`, `$total`, `customer.email`. A custom field is `attrs.color`.
    pub name: String,
    pub source: FieldSource,
    pub kind: FieldKind,
    /// The full name of the model of a relation, or of the type of an enum.
    pub target: Option<String>,
    /// The model's field, the custom field, or the end of a dotted path. A dummy has none.
    pub definition: Option<Arc<Field>>,
    /// Every widget that shows it, in document order: none for a field that the view leaves out. A run uses the first
    /// whose conditions hold.
    pub widgets: Vec<Arc<Widget>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FieldSource {
    Model,
    Custom,
    /// A read-only path through references.
    Dotted,
    /// A field of a reference that the form edits in place, named `address.street`. Its chains run on that reference.
    Editor,
    /// Only in the view, and never stored.
    Dummy,
}

impl Form {
    /// Any field of the model, shown or not, or a custom, dotted or dummy field. A custom field also answers to its
    /// bare name, and the dummy `$total` to `total`.
    pub fn field(&self, name: &str) -> Option<&FormField> {
        let found = self.fields.get(name).or_else(|| self.fields.get(&format!("attrs.{name}")));
        found.or_else(|| self.fields.get(&format!("${name}")))
    }

    /// Those that the view shows, in its order, then the model's others.
    pub fn fields(&self) -> impl Iterator<Item = &FormField> {
        self.fields.values()
    }

    /// The buttons and menu items of that name: none, or several when a setting chooses between them. A run uses the
    /// first whose conditions hold.
    pub fn button(&self, name: &str) -> &[Arc<Widget>] {
        self.buttons.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn buttons(&self) -> impl Iterator<Item = (&str, &[Arc<Widget>])> {
        self.buttons.iter().map(|(name, variants)| (name.as_str(), variants.as_slice()))
    }

    /// The group of users that its views were chosen for.
    pub fn group(&self) -> Option<&str> {
        self.group.as_deref()
    }

    /// The form's own `readonlyIf`, which every field inherits.
    pub fn readonly_if(&self) -> Option<&Code> {
        self.readonly_if.as_ref()
    }

    /// `onNew`, `onLoad` or `onSave`.
    pub fn hook(&self, name: &str) -> Option<&Chain> {
        self.hooks().find(|(hook, _)| *hook == name).map(|(_, chain)| chain)
    }

    pub fn hooks(&self) -> impl Iterator<Item = (&'static str, &Chain)> {
        [("onNew", &self.on_new), ("onLoad", &self.on_load), ("onSave", &self.on_save)]
            .into_iter()
            .filter_map(|(name, chain)| Some((name, chain.as_ref()?)))
    }

    /// Every chain that a run can start on this form: the hooks, and each `onChange` and `onClick`.
    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        let changes = self.fields().flat_map(|field| &field.widgets).filter_map(|widget| widget.on_change.as_ref());
        let clicks = self.buttons.values().flatten().filter_map(|button| button.on_click.as_ref());
        self.hooks().map(|(_, chain)| chain).chain(changes).chain(clicks)
    }

    /// The chain that a `run` step names: a hook, or a chain as a field or a button spells it.
    pub fn declared_chain(&self, name: &str) -> Option<&Chain> {
        self.hook(name).or_else(|| self.chains().find(|chain| chain.is_spelt(name)))
    }

    /// The containers around a widget, outermost first, and then itself.
    pub fn lineage<'a>(&'a self, widget: &'a Widget) -> Vec<&'a Widget> {
        widget::lineage(&self.layout, widget).unwrap_or_else(|| vec![widget])
    }

    /// Every widget of the layout, depth first.
    pub fn widgets(&self) -> impl Iterator<Item = &Arc<Widget>> {
        widget::descendants(&self.layout)
    }
}

impl FormField {
    /// The key of its value in a record: a dummy's name loses its `$`.
    pub fn key(&self) -> &str {
        self.name.trim_start_matches('$')
    }
}
