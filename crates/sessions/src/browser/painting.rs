//! Laying out a live form for its user, with each widget's state and value.

use std::cmp::Ordering;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, FieldSource, Form, FormField, FormKind, Model, Widget, WidgetKind};
use serde_json::{Value as Json, json};

use super::nodes::Node;
use super::{Browser, Result};
use crate::live::{Choice, FormPart, FormSheet, LaidButton, LaidField, LaidRow, PartContent, SheetKind};
use crate::path::{LineRef, NodePath};
use crate::widgets::{ClientView, Lock, WidgetState, dotted};
use crate::{Record, tree};

const FULL_WIDTH: u8 = 12;

struct Painter<'p, 's> {
    browser: &'p mut Browser<'s>,
    reader: Box<dyn greenroom_backend::Reader + 's>,
    /// The form's record, without what is hidden from the user.
    shown: Record,
}

/// A node and how its expressions see it.
struct Canvas<'c> {
    node: &'c Node,
    view: &'c ClientView<'c>,
}

impl Browser<'_> {
    /// The record, then each open line that is not edited in its row.
    pub(crate) fn paint(&mut self, kind: SheetKind) -> Result<Vec<FormSheet>> {
        let mut shown = self.session.record.clone();
        let reader = self.backend.reader();
        reader.hide(&self.form.model, &mut shown);
        let open = self.session.lines.open().clone();
        let mut painter = Painter { browser: self, reader, shown };
        let mut sheets = Vec::new();
        for depth in 0..=open.segments.len() {
            let node = painter.browser.node(&NodePath { segments: open.segments[..depth].to_vec() })?;
            if node.form.kind != FormKind::Row {
                sheets.push(painter.sheet(&node, if depth == 0 { kind } else { SheetKind::Line })?);
            }
        }
        Ok(sheets)
    }
}

impl Painter<'_, '_> {
    fn on<T>(&mut self, node: &Node, paint: impl FnOnce(&mut Self, &Canvas) -> T) -> Result<T> {
        let (backend, context) = (self.browser.backend, &self.browser.session.view_context);
        let view = ClientView::new(backend, &node.form, context, self.browser.values(node)?, |_| true)
            .in_popup(node.is_popup());
        Ok(paint(self, &Canvas { node, view: &view }))
    }

    fn sheet(&mut self, node: &Node, kind: SheetKind) -> Result<FormSheet> {
        let form = &node.form;
        let parts = self.on(node, |painter, canvas| {
            let around = painter.browser.state(node, canvas.view, &[]);
            painter.parts(canvas, &form.layout, around, None)
        })?;
        let title = self.browser.backend.translate(form.title.as_ref().unwrap_or(&form.model.name));
        Ok(FormSheet { kind, node: node.path.to_string(), title, name: form.name.clone(), parts })
    }

    fn parts<'w>(
        &mut self,
        canvas: &Canvas,
        widgets: &'w [Arc<Widget>],
        around: WidgetState<'w>,
        item_span: Option<u8>,
    ) -> Vec<FormPart> {
        let slots = widgets.iter().enumerate();
        slots.filter_map(|(slot, widget)| self.part(canvas, slot, widget, around, item_span)).collect()
    }

    /// None for a widget that is not shown.
    fn state<'w>(&mut self, canvas: &Canvas, widget: &'w Widget, around: WidgetState<'w>) -> Option<WidgetState<'w>> {
        let state =
            canvas.view.state(widget, around, |attribute| self.browser.set_by_action(canvas.node, widget, attribute));
        (state.hidden.is_none() && self.browser.is_drawn(widget)).then_some(state)
    }

    fn part<'w>(
        &mut self,
        canvas: &Canvas,
        slot: usize,
        widget: &'w Widget,
        around: WidgetState<'w>,
        item_span: Option<u8>,
    ) -> Option<FormPart> {
        let state = self.state(canvas, widget, around)?;
        let number =
            |attribute| widget.attribute(attribute)?.parse::<u8>().ok().filter(|span| (1..=FULL_WIDTH).contains(span));
        let (name, title) = (widget.name.as_deref().unwrap_or_default(), self.title(&canvas.node.path, widget));
        let field = canvas.node.form.field(name).filter(|_| widget.kind == WidgetKind::Field);
        let is_collection = field.is_some_and(|field| field.kind.is_collection());
        let parts =
            if is_collection { Vec::new() } else { self.parts(canvas, &widget.children, state, number("itemSpan")) };
        let content = match widget.kind {
            WidgetKind::Field if parts.is_empty() => self.field_part(canvas, widget, field?, state)?,
            WidgetKind::Button => PartContent::Button { button: self.button(canvas, widget, state)? },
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
        Some(FormPart { slot, span: number("colSpan").unwrap_or(usual_span), content })
    }

    fn title(&self, node: &NodePath, widget: &Widget) -> Option<String> {
        let set = self.browser.attribute_set(node, widget, "title").and_then(Json::as_str);
        set.map(str::to_owned).or_else(|| widget.title().map(|title| self.browser.backend.translate(title)))
    }

    fn button(&self, canvas: &Canvas, widget: &Widget, state: WidgetState) -> Option<LaidButton> {
        let name = widget.name.clone()?;
        let title = self.title(&canvas.node.path, widget).filter(|title| !title.trim().is_empty());
        Some(LaidButton { title: title.unwrap_or_else(|| name.clone()), name, locked: read_only(canvas, state) })
    }

    fn field_part(
        &mut self,
        canvas: &Canvas,
        widget: &Widget,
        field: &FormField,
        state: WidgetState,
    ) -> Option<PartContent> {
        let laid = self.input(canvas, widget, field, state)?;
        let grid = self.browser.application().grid(&canvas.node.form, field, Some(widget));
        let Some(grid) = grid.filter(|_| field.kind == FieldKind::OneToMany) else {
            return Some(PartContent::Field { field: laid });
        };
        let columns = self.columns(canvas, field, &grid);
        let editor = self.browser.application().lines(&canvas.node.form, field, Some(widget))?;
        let lines =
            tree::node(&self.shown, &canvas.node.path).map_or(&[][..], |values| tree::lines(values, field.key()));
        let mut ids: Vec<_> = lines.iter().filter_map(tree::id_of).collect();
        if let Some(order) = widget.attribute("orderBy") {
            let stored = tree::node(self.browser.session.baseline(), &canvas.node.path);
            let rights = self.browser.backend.environment().rights();
            let keys = order.split(',').map(str::trim);
            let keys = keys.take_while(|key| rights.can_read_path(&grid.model, key.trim_start_matches('-')));
            sort_rows(
                &mut ids,
                stored.map_or(&[][..], |values| tree::lines(values, field.key())),
                &keys.collect::<Vec<_>>(),
            );
        }
        let row = |id| {
            let path = canvas.node.path.child(field.key(), LineRef::of(id));
            self.row(&Node { path, form: Arc::clone(&grid) }, &columns, editor.kind == FormKind::Row, state)
        };
        let rows = ids.into_iter().filter_map(row).collect();
        let allows = |attribute| {
            let set = self.browser.attribute_set(&canvas.node.path, widget, attribute).and_then(Json::as_bool);
            laid.locked.is_none() && set.unwrap_or(widget.attribute(attribute) != Some("false"))
        };
        let (can_add, can_remove) = (allows("canNew"), allows("canRemove"));
        let columns = columns.into_iter().map(|(_, laid)| laid).collect();
        Some(PartContent::Lines {
            field: laid,
            columns,
            rows,
            in_place: editor.kind == FormKind::Row,
            can_add,
            can_remove,
        })
    }

    fn columns<'g>(&mut self, canvas: &Canvas, field: &FormField, grid: &'g Form) -> Vec<(&'g Widget, LaidField)> {
        let any_line = canvas.node.path.child(field.key(), LineRef::Position(0));
        let mut columns = Vec::new();
        for column in grid.layout.iter().filter(|column| column.kind == WidgetKind::Field) {
            let set = self.browser.attribute_set(&any_line, column, "hidden").and_then(Json::as_bool);
            if set.or(column.flag("hidden")) != Some(true) && self.browser.is_drawn(column) {
                let field = column.name.as_ref().and_then(|name| grid.field(name));
                let laid = field.and_then(|field| self.label(&any_line, grid, field, column));
                columns.extend(laid.map(|laid| (column.as_ref(), laid)));
            }
        }
        columns
    }

    fn row(
        &mut self,
        line: &Node,
        columns: &[(&Widget, LaidField)],
        in_place: bool,
        around: WidgetState,
    ) -> Option<LaidRow> {
        let is_open = self.browser.session.lines.is_open(&line.path);
        let row = self.on(line, |painter, canvas| {
            let mut row = LaidRow {
                node: line.path.to_string(),
                is_open,
                values: Vec::new(),
                fields: Vec::new(),
                buttons: Vec::new(),
            };
            for (widget, column) in columns {
                let field = line.form.field(&column.key);
                row.values.push(field.map(|field| painter.value(canvas, field)).unwrap_or_default());
                if is_open && in_place {
                    let state = painter.state(canvas, widget, around);
                    row.fields
                        .push(field.zip(state).and_then(|(field, state)| painter.input(canvas, widget, field, state)));
                }
            }
            for widget in line.form.layout.iter().filter(|widget| widget.kind == WidgetKind::Button) {
                let state = painter.state(canvas, widget, around);
                row.buttons.extend(state.and_then(|state| painter.button(canvas, widget, state)));
            }
            row
        });
        row.ok()
    }

    fn input(&self, canvas: &Canvas, widget: &Widget, field: &FormField, state: WidgetState) -> Option<LaidField> {
        let Node { path, form } = canvas.node;
        let laid =
            self.label(path, form, field, widget).filter(|_| self.browser.owner_field(path) != Some(&field.name))?;
        Some(LaidField {
            required: state.required,
            locked: laid.locked.clone().or_else(|| read_only(canvas, state)),
            error: self.browser.session.field_errors.get(&path.field(field.key())).cloned(),
            value: if field.kind == FieldKind::OneToMany { Json::Null } else { self.value(canvas, field) },
            ..laid
        })
    }

    /// None for a field that the user may not read, or that holds nothing to show.
    fn label(&self, node: &NodePath, form: &Form, field: &FormField, widget: &Widget) -> Option<LaidField> {
        let (environment, definition) = (self.browser.backend.environment(), field.definition.as_deref());
        let is_opaque = field.kind == FieldKind::Binary || definition.is_some_and(|field| field.password || field.json);
        let rights = environment.rights();
        if is_opaque || (field.source != FieldSource::Dummy && !rights.can_read_path(&form.model, &field.name)) {
            return None;
        }
        let is_derived = definition.is_some_and(|field| field.computed.is_some() || field.formula.is_some());
        let locked = match field.source {
            FieldSource::Dotted => Some("It belongs to another record".to_owned()),
            _ if is_derived => Some("The server computes it".to_owned()),
            _ if crate::IDENTITY.contains(&field.name.as_str()) => Some("The store gives it".to_owned()),
            FieldSource::Dummy => None,
            _ if rights.can_write_path(&form.model, &field.name) => None,
            _ => Some(format!("{} may not write it", environment.actor.user.name)),
        };
        let own_label = || definition.map(|field: &Field| self.browser.backend.translate(&field.label()));
        Some(LaidField {
            key: field.key().to_owned(),
            label: self.title(node, widget).or_else(own_label).unwrap_or_else(|| field.key().to_owned()),
            kind: field.kind,
            target: field.target.clone().filter(|_| field.kind.is_relation()),
            options: self.browser.options(node, field, widget),
            large: definition.is_some_and(|field| field.large),
            required: false,
            locked,
            error: None,
            value: Json::Null,
        })
    }

    fn value(&self, canvas: &Canvas, field: &FormField) -> Json {
        let keys: Vec<_> = field.key().split('.').collect();
        let shown = tree::node(&self.shown, &canvas.node.path);
        let held = shown.and_then(|values| tree::get(values, &keys));
        // From what is shown, since the form's own record may hold values of one that is out of the user's reach.
        let is_fetched = held.is_none() && matches!(field.source, FieldSource::Dotted | FieldSource::Editor);
        let fetched =
            shown.filter(|_| is_fetched).and_then(|it| dotted(self.browser.backend, &canvas.node.form, it, &keys));
        let value = held.or(fetched.as_ref()).unwrap_or(&Json::Null);
        let target = field
            .target
            .as_deref()
            .filter(|_| field.kind.is_relation())
            .and_then(|name| self.browser.application().model(name));
        match (target, value) {
            (Some(model), Json::Array(members)) => members.iter().map(|member| self.reference(model, member)).collect(),
            (Some(model), Json::Object(_)) => self.reference(model, value),
            _ => value.clone(),
        }
    }

    fn reference(&self, model: &Model, held: &Json) -> Json {
        let id = tree::id_of(held);
        let named = held.as_object().and_then(|held| name_of(model, held));
        let fetched = || name_of(model, &self.reader.reference(model, id?)?);
        let label = named
            .or_else(fetched)
            .unwrap_or_else(|| id.filter(|id| *id > 0).map_or(format!("New {}", model.name), |id| format!("#{id}")));
        json!({ "id": id, "label": label })
    }
}

/// As a browser lists lines: by their stored values, so that no row moves while it is edited, and the new ones last.
fn sort_rows(ids: &mut [i64], stored: &[Json], keys: &[&str]) {
    let stored = crate::difference::by_id(stored);
    let rank = |id: &i64, key: &str| {
        let path: Vec<_> = key.split('.').collect();
        let value = stored.get(id).and_then(|line| tree::get(line.as_object()?, &path))?;
        Some((
            value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|it: &f64| it.is_finite()),
            value.as_str(),
        ))
    };
    ids.sort_by(|one, other| {
        let by_key = keys.iter().map(|key| {
            let name = key.trim_start_matches('-');
            let order = rank(one, name).partial_cmp(&rank(other, name)).unwrap_or(Ordering::Equal);
            if name == *key { order } else { order.reverse() }
        });
        by_key.fold(stored.contains_key(other).cmp(&stored.contains_key(one)), Ordering::then)
    });
}

pub(super) fn name_of(model: &Model, record: &Record) -> Option<String> {
    let mut names = model.name_field.as_deref().into_iter().chain(["name", "code"]);
    names.find_map(|name| record.get(name)?.as_str().filter(|text| !text.is_empty())).map(str::to_owned)
}

fn read_only(canvas: &Canvas, state: WidgetState) -> Option<String> {
    Some(match state.readonly? {
        Lock::Static => "Read-only".to_owned(),
        lock => format!("Read-only, because {}", canvas.view.reason(lock)),
    })
}

impl Browser<'_> {
    /// A widget whose `if` cannot be evaluated here is drawn, and is not asked about again.
    fn is_drawn(&mut self, widget: &Widget) -> bool {
        let doubts = self.session.live.as_ref().map(|live| &live.doubtful_conditions);
        if widget.conditions.iter().any(|condition| doubts.is_some_and(|doubts| doubts.contains(&condition.text))) {
            return widget.conditions.iter().all(|it| self.session.view_conditions.get(&it.text) != Some(&false));
        }
        self.is_served(widget.name.as_deref().unwrap_or_default(), widget).unwrap_or_else(|_| {
            let failed = widget.conditions.iter().find(|it| !self.session.view_conditions.contains_key(&it.text));
            self.session
                .live
                .iter_mut()
                .for_each(|live| live.doubtful_conditions.extend(failed.map(|it| it.text.clone())));
            true
        })
    }

    /// A selection's or an enum's, within the `selection-in` that the view or an action gives.
    fn options(&self, node: &NodePath, field: &FormField, widget: &Widget) -> Vec<Choice> {
        let application = self.application();
        let selection =
            widget.attribute("selection").or(field.definition.as_ref().and_then(|it| it.selection.as_deref()));
        let items = field
            .target
            .as_deref()
            .filter(|_| field.kind == FieldKind::Enum)
            .and_then(|name| application.enumeration(name));
        let mut options: Vec<(String, String)> = match selection.and_then(|name| application.selection(name)) {
            Some(selection) => selection.options.iter().map(|it| (it.value.clone(), it.title.clone())).collect(),
            None => items
                .iter()
                .flat_map(|it| &it.items)
                .map(|it| (it.name.clone(), it.title.clone().unwrap_or_else(|| it.name.clone())))
                .collect(),
        };
        let set = self.attribute_set(node, widget, "selection-in").map(Json::to_string);
        let written = widget.attribute("selection-in").filter(|list| list.trim_start().starts_with('['));
        if let Some(list) = set.as_deref().or(written).filter(|list| *list != "null") {
            let allowed: Vec<_> = list.split(['[', ']', ',', '"', '\'']).map(str::trim).collect();
            options.retain(|(value, _)| allowed.contains(&value.as_str()));
        }
        let is_number = matches!(field.kind, FieldKind::Integer | FieldKind::Long);
        let typed =
            |value: String| value.parse::<i64>().ok().filter(|_| is_number).map_or(Json::String(value), Json::from);
        options
            .into_iter()
            .map(|(value, label)| Choice { value: typed(value), label: self.backend.translate(&label) })
            .collect()
    }
}
