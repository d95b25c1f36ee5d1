//! A form as a browser would draw it for one record and one user: what is hidden from them is left out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, FieldSource, Form, FormField, Widget, WidgetKind};
use greenroom_procedures::Procedure;
use greenroom_runtime::{Failure, LocalBackend, Request, Skips};
use greenroom_sessions::{ClientView, Lock, Record, WidgetState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::loading::FormState;
use super::{form_of, procedures};
use crate::records::models::{FieldChoice, choices};
use crate::{ActionError, Context};

const FULL_WIDTH: u8 = 12;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct LayoutRequest {
    procedure: String,
    /// For a line's form, the collections that lead to it.
    collections: Vec<String>,
    /// The record or the line, as the form holds it now.
    record: Record,
    /// As `rehearsal/load` left the record's form.
    state: Option<FormState>,
}

#[derive(Serialize, TS)]
pub(super) struct FormLayout {
    name: String,
    /// What a new record or line starts with.
    defaults: Record,
    parts: Vec<FormPart>,
}

#[derive(Serialize, TS)]
pub(super) struct FormPart {
    /// Of twelve columns.
    span: u8,
    /// Whether one of the procedure's steps is on it.
    touched: bool,
    #[serde(flatten)]
    content: PartContent,
}

#[derive(Serialize, TS)]
#[serde(tag = "part", rename_all = "snake_case")]
pub(super) enum PartContent {
    Panel { title: Option<String>, parts: Vec<FormPart> },
    Tabs { parts: Vec<FormPart> },
    Bar { parts: Vec<FormPart> },
    Field { field: LaidField },
    Lines { field: LaidField, columns: Vec<LaidField> },
    Button { name: String, title: String },
    Text { text: String },
}

#[derive(Serialize, TS)]
pub(super) struct LaidField {
    /// Its place in a record: `quantity`, `attrs.color`, `customer.city`.
    key: String,
    label: String,
    kind: FieldKind,
    target: Option<String>,
    choices: Vec<FieldChoice>,
    large: bool,
    required: bool,
    /// Why the user cannot change it.
    locked: Option<String>,
    /// A dotted field's value, which the record does not hold.
    fetched: Value,
}

pub(super) fn describe(cx: &Context, asked: LayoutRequest) -> Result<FormLayout, ActionError> {
    let (procedure, setting) = (procedures::named(cx, &asked.procedure)?, cx.setting()?);
    let (state, is_line) = (asked.state.unwrap_or_default(), !asked.collections.is_empty());
    let mut form = form_of(procedure, &setting)?;
    let chosen = state.form.as_deref().and_then(|name| setting.application.form(Some(name), &form.model, form.group()));
    form = chosen.unwrap_or(form);
    for name in &asked.collections {
        let lines = form.field(name).and_then(|field| setting.application.lines(&form, field, None));
        form =
            lines.ok_or_else(|| ActionError::new("no_form", format!("{} has no lines named `{name}`", form.name)))?;
    }
    let backend = LocalBackend::new(setting.clone(), &Skips::default());
    cx.without_writing(|| {
        let mut painter = Painter {
            request: &Request::new(setting.clone()),
            form: &form,
            view: ClientView::new(&backend, &form, &state.context, &asked.record, |_| true).in_popup(is_line),
            state: &state,
            prefix: asked.collections.iter().map(|name| format!("{name}.")).collect(),
            touched: if is_line { HashSet::new() } else { touched(procedure, &form) },
            served: HashMap::new(),
        };
        let defaults = setting.store.records(setting.application, &setting.now).defaults(&form.model);
        FormLayout {
            name: form.name.clone(),
            defaults,
            parts: painter.parts(&form.layout, WidgetState::default(), None),
        }
    })
}

/// The fields and buttons of the record itself that the steps are on, or whose lines they are on.
fn touched<'p>(procedure: &'p Procedure, form: &'p Form) -> HashSet<&'p str> {
    let names = procedures::targets(procedure).filter_map(|(node, name)| {
        node.and_then(|node| node.segments.first()).map(|first| first.collection.as_str()).or(name)
    });
    names.map(|name| form.field(name).map_or(name, |field| &field.name)).collect()
}

struct Painter<'p, 'a> {
    request: &'p Request<'a>,
    form: &'p Form,
    view: ClientView<'p>,
    state: &'p FormState,
    /// `items.` on a line of `items`.
    prefix: String,
    touched: HashSet<&'p str>,
    /// How each `if` came out, by its text.
    served: HashMap<String, bool>,
}

impl Painter<'_, '_> {
    fn parts(&mut self, widgets: &[Arc<Widget>], around: WidgetState, item_span: Option<u8>) -> Vec<FormPart> {
        widgets.iter().filter_map(|widget| self.part(widget, around, item_span)).collect()
    }

    fn part(&mut self, widget: &Widget, around: WidgetState, item_span: Option<u8>) -> Option<FormPart> {
        let state = self.view.state(widget, around, |attribute| self.set_by_hook(&self.prefix, widget, attribute));
        if state.hidden.is_some() || !self.is_served(widget) {
            return None;
        }
        let number =
            |attribute| widget.attribute(attribute)?.parse::<u8>().ok().filter(|span| (1..=FULL_WIDTH).contains(span));
        let parts = self.parts(&widget.children, state, number("itemSpan"));
        let (name, title) = (widget.name.as_deref().unwrap_or_default(), widget.title().map(str::to_owned));
        let content = match widget.kind {
            WidgetKind::Field if parts.is_empty() => self.field_part(widget, self.form.field(name)?, state)?,
            WidgetKind::Button => {
                PartContent::Button { name: name.to_owned(), title: title.unwrap_or_else(|| name.to_owned()) }
            }
            WidgetKind::Label | WidgetKind::Separator => {
                PartContent::Text { text: title.filter(|text| !text.contains('<'))? }
            }
            _ if parts.is_empty() => return None,
            WidgetKind::Tabs => PartContent::Tabs { parts },
            WidgetKind::Toolbar | WidgetKind::Menu => PartContent::Bar { parts },
            _ => PartContent::Panel { title, parts },
        };
        let usual_span = match &content {
            PartContent::Field { field } if !field.large => item_span.unwrap_or(FULL_WIDTH / 2),
            PartContent::Button { .. } => item_span.unwrap_or(FULL_WIDTH / 2),
            _ => FULL_WIDTH,
        };
        Some(FormPart { span: number("colSpan").unwrap_or(usual_span), touched: self.touched.contains(name), content })
    }

    fn set_by_hook(&self, prefix: &str, widget: &Widget, attribute: &str) -> Option<bool> {
        let mut names = widget.name.as_deref().into_iter().chain(widget.attribute("name"));
        names.find_map(|name| {
            self.state.locks.get(&format!("{prefix}{} {attribute}", name.trim_start_matches('$'))).copied()
        })
    }

    /// A widget whose `if` cannot be evaluated here is drawn.
    fn is_served(&mut self, widget: &Widget) -> bool {
        widget.conditions.iter().all(|condition| {
            *self.served.entry(condition.text.clone()).or_insert_with(|| {
                let tested =
                    self.request.test(&self.request.context_without_record(self.state.context.clone()), condition);
                tested.unwrap_or_else(|failure| !matches!(failure, Failure::Thrown(_)))
            })
        })
    }

    fn field_part(&mut self, widget: &Widget, field: &FormField, state: WidgetState) -> Option<PartContent> {
        let mut laid = self.laid(self.form, field, widget)?;
        laid.required = state.required;
        if let Some(lock) = state.readonly.filter(|_| laid.locked.is_none()) {
            let because = if matches!(lock, Lock::Static) {
                String::new()
            } else {
                format!(", because {}", self.view.reason(lock))
            };
            laid.locked = Some(format!("Read-only{because}"));
        }
        if matches!(field.source, FieldSource::Dotted | FieldSource::Editor) {
            laid.fetched = self.view.value(&field.name).cloned().unwrap_or_default();
        }
        let grid = self.request.setting().application.grid(self.form, field, Some(widget));
        let Some(grid) = grid.filter(|_| field.kind == FieldKind::OneToMany) else {
            return Some(PartContent::Field { field: laid });
        };
        let (mut columns, prefix) = (Vec::new(), format!("{}{}.", self.prefix, field.name));
        for column in grid.layout.iter().filter(|column| column.kind == WidgetKind::Field) {
            let is_hidden = self.set_by_hook(&prefix, column, "hidden").or(column.flag("hidden")) == Some(true);
            let field = column.name.as_ref().and_then(|name| grid.field(name));
            let field =
                field.filter(|field| field.source != FieldSource::Dotted && !is_hidden && self.is_served(column));
            columns.extend(field.and_then(|field| self.laid(&grid, field, column)));
        }
        Some(PartContent::Lines { field: laid, columns })
    }

    /// None for a field that the user may not read, or that holds nothing to show.
    fn laid(&self, form: &Form, field: &FormField, widget: &Widget) -> Option<LaidField> {
        let (setting, definition) = (self.request.setting(), field.definition.as_deref());
        let is_opaque = field.kind == FieldKind::Binary || definition.is_some_and(|field| field.password || field.json);
        if is_opaque || !setting.rights().can_read_path(&form.model, &field.name) {
            return None;
        }
        let is_derived = definition.is_some_and(|field| field.computed.is_some() || field.formula.is_some());
        let locked = match field.source {
            FieldSource::Dotted | FieldSource::Editor => Some("It belongs to another record".to_owned()),
            _ if is_derived => Some("The server computes it".to_owned()),
            _ if setting.rights().can_write_field(&form.model, &field.name) => None,
            _ => Some(format!("{} may not write it", setting.actor.user.name)),
        };
        let selection = widget.attribute("selection").and_then(|name| setting.application.selection(name));
        let options = selection.map(|selection| {
            selection
                .options
                .iter()
                .map(|option| FieldChoice { value: option.value.clone(), label: option.title.clone() })
                .collect()
        });
        Some(LaidField {
            key: field.key().to_owned(),
            label: widget
                .title()
                .map(str::to_owned)
                .or(definition.map(Field::label))
                .unwrap_or_else(|| field.key().to_owned()),
            kind: field.kind,
            target: field.target.clone().filter(|_| field.kind.is_relation()),
            choices: options
                .or_else(|| definition.map(|field| choices(setting.application, field)))
                .unwrap_or_default(),
            large: definition.is_some_and(|field| field.large),
            required: false,
            locked,
            fetched: Value::Null,
        })
    }
}
