//! One form: its hooks, fields, buttons and Limits, and those of its lines.

use std::sync::Arc;

use greenroom_source::{Diagnostic, Problem};
use serde::Serialize;
use ts_rs::TS;

use super::ModulePlace;
use super::outline::ChainDigest;
use crate::models::humanize;
use crate::{
    Application, Chain, FieldKind, FieldSource, Form, FormField, FormKind, Limit, LimitKind, Widget, WidgetKind,
};

/// Lines, and lines of lines.
const LINE_LEVELS: usize = 2;

#[derive(Debug, Serialize, TS)]
pub struct FormDigest {
    pub name: String,
    pub(super) title: Option<String>,
    pub(super) kind: FormKind,
    pub(super) model: String,
    /// The group of users that gets this form, where not everyone does.
    pub(super) group: Option<String>,
    pub(super) hooks: Vec<ChainDigest>,
    /// One for each widget, in the form's order.
    pub(super) fields: Vec<FieldDigest>,
    pub(super) buttons: Vec<ButtonDigest>,
    /// With those of its lines, whose targets read `items.price`.
    pub(super) limits: Vec<LimitDigest>,
    pub(super) lines: Vec<LinesDigest>,
    pub(super) source: ModulePlace,
    pub(super) extensions: Vec<ModulePlace>,
    pub(super) problems: Vec<Problem>,
}

#[derive(Debug, Serialize, TS)]
pub struct FieldDigest {
    pub(super) name: String,
    pub(super) title: String,
    #[serde(rename = "type")]
    pub(super) kind: FieldKind,
    pub(super) target: Option<String>,
    pub(super) origin: FieldSource,
    /// By the model or the view.
    pub(super) required: bool,
    pub(super) computed: bool,
    /// The server-side `if`s under which this widget exists.
    pub(super) conditions: Vec<String>,
    pub(super) client: Vec<ClientExpression>,
    pub(super) on_change: Option<ChainDigest>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Serialize, TS)]
pub struct ButtonDigest {
    /// A procedure cannot click one that has none.
    pub(super) name: Option<String>,
    pub(super) title: Option<String>,
    pub(super) prompt: Option<String>,
    pub(super) conditions: Vec<String>,
    pub(super) client: Vec<ClientExpression>,
    pub(super) on_click: Option<ChainDigest>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Serialize, TS)]
pub struct ClientExpression {
    pub(super) attribute: String,
    pub(super) expression: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LimitDigest {
    pub(super) kind: LimitKind,
    pub(super) target: String,
    pub(super) attribute: String,
    pub(super) expression: String,
    /// The action-attrs that sets it, and under which `if`.
    pub(super) action: Option<String>,
    pub(super) condition: Option<String>,
    /// For a container, the fields and buttons that inherit the Limit.
    pub(super) covers: Vec<String>,
    pub(super) source: ModulePlace,
}

/// A one-to-many, and the form in which its lines are edited.
#[derive(Debug, Serialize, TS)]
pub struct LinesDigest {
    pub(super) field: String,
    pub(super) form: FormDigest,
}

impl Application {
    pub fn form_digest(&self, form: &Form) -> FormDigest {
        digest(self, form, LINE_LEVELS)
    }
}

fn digest(application: &Application, form: &Form, levels: usize) -> FormDigest {
    let has_lines = |field: &&FormField| levels > 0 && field.kind == FieldKind::OneToMany && !field.widgets.is_empty();
    let lines = form.fields().filter(has_lines).filter_map(|field| {
        let lines = application.lines(form, field, None)?;
        // Lines that are of their owner's model would only repeat themselves.
        let levels = if Arc::ptr_eq(&lines.model, &form.model) { 0 } else { levels - 1 };
        Some(LinesDigest { field: field.name.clone(), form: digest(application, &lines, levels) })
    });
    let lines: Vec<LinesDigest> = lines.collect();
    let line_limits = lines.iter().flat_map(|lines| lines.form.limits.iter().map(|limit| limit.within(&lines.field)));
    let is_a_line = levels < LINE_LEVELS;
    // Accepting a line hands it to its owner, without its `onSave`.
    let hooks = form.hooks().filter(|(hook, _)| !is_a_line || *hook != "onSave");
    let of_kind = |kind| form.widgets().filter(move |widget| widget.kind == kind);
    FormDigest {
        name: form.name.clone(),
        title: form.title.clone(),
        kind: form.kind,
        model: form.model.full_name.clone(),
        group: form.group().map(str::to_owned),
        hooks: hooks.map(|(hook, chain)| ChainDigest::new(application, hook, chain, &form.origin)).collect(),
        fields: of_kind(WidgetKind::Field).filter_map(|widget| field(application, form, widget)).collect(),
        buttons: of_kind(WidgetKind::Button).map(|widget| button(application, widget)).collect(),
        limits: form.limits(application).iter().map(LimitDigest::from).chain(line_limits).collect(),
        lines,
        source: (&form.origin).into(),
        extensions: form.extensions.iter().map(ModulePlace::from).collect(),
        problems: form.diagnostics.iter().map(Diagnostic::problem).collect(),
    }
}

fn field(application: &Application, form: &Form, widget: &Widget) -> Option<FieldDigest> {
    let field = form.field(widget.name.as_deref()?)?;
    let definition = field.definition.as_deref();
    let title = widget.title().map(str::to_owned).or_else(|| definition?.title.clone());
    let is_required =
        || field.source != FieldSource::Dotted && definition.is_some_and(|definition| definition.required);
    Some(FieldDigest {
        name: field.name.clone(),
        title: title.unwrap_or_else(|| humanize(&field.name)),
        kind: field.kind,
        target: field.target.clone(),
        origin: field.source,
        required: widget.flag("required") == Some(true) || is_required(),
        computed: definition.is_some_and(|definition| definition.computed.is_some() || definition.formula.is_some()),
        conditions: conditions(widget),
        client: client(widget),
        on_change: chain(application, widget, "onChange", &widget.on_change),
        source: (&widget.origin).into(),
    })
}

fn button(application: &Application, widget: &Widget) -> ButtonDigest {
    ButtonDigest {
        name: widget.name.clone(),
        title: widget.title().map(str::to_owned),
        prompt: widget.prompt().map(str::to_owned),
        conditions: conditions(widget),
        client: client(widget),
        on_click: chain(application, widget, "onClick", &widget.on_click),
        source: (&widget.origin).into(),
    }
}

fn chain(application: &Application, widget: &Widget, trigger: &str, chain: &Option<Chain>) -> Option<ChainDigest> {
    Some(ChainDigest::new(application, trigger, chain.as_ref()?, &widget.origin))
}

fn conditions(widget: &Widget) -> Vec<String> {
    widget.conditions.iter().map(|condition| condition.bare_text().to_owned()).collect()
}

fn client(widget: &Widget) -> Vec<ClientExpression> {
    let expressions = widget.client_expressions();
    expressions
        .map(|(attribute, code)| ClientExpression { attribute: attribute.to_owned(), expression: code.text.clone() })
        .collect()
}

impl From<&Limit> for LimitDigest {
    fn from(limit: &Limit) -> Self {
        Self {
            kind: limit.kind,
            target: limit.target.clone(),
            attribute: limit.attribute.clone(),
            expression: limit.expression.clone(),
            action: limit.action.clone(),
            condition: limit.condition.clone(),
            covers: limit.covers.to_vec(),
            source: (&limit.origin).into(),
        }
    }
}

impl LimitDigest {
    /// A line's Limit, as the form that holds the collection names it.
    pub fn within(&self, collection: &str) -> Self {
        let path = |name: &String| format!("{collection}.{name}");
        Self { target: path(&self.target), covers: self.covers.iter().map(path).collect(), ..self.clone() }
    }
}

impl FormDigest {
    /// Without those of its lines, which come last.
    pub(super) fn own_limits(&self) -> &[LimitDigest] {
        let of_lines: usize = self.lines.iter().map(|lines| lines.form.limits.len()).sum();
        &self.limits[..self.limits.len() - of_lines]
    }
}
