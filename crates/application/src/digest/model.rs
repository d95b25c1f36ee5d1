//! What is true of a model whichever form shows it: ways in, states, fields and watchers.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::ModulePlace;
use crate::models::humanize;
use crate::{Action, Application, EnumItem, Field, FieldKind, Form, Model, SelectionOption, ViewAction};

/// A line of the list of models.
#[derive(Debug, Serialize, TS)]
pub struct ModelSummary {
    pub name: String,
    pub model: String,
    /// The first that declares it.
    pub module: String,
    pub forms: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct ModelOverview {
    pub(super) name: String,
    pub(super) model: String,
    pub(super) extends: Option<String>,
    /// One for each declaration, in module order.
    pub(super) sources: Vec<ModulePlace>,
    pub(super) ways_in: Vec<WayIn>,
    pub(super) states: Vec<StateField>,
    pub(super) fields: Vec<ModelField>,
    pub watchers: Vec<Watcher>,
    /// The forms that show it, the one that most menus open first.
    pub(super) form_list: Vec<FormSummary>,
}

/// A line of the list of forms that a user can open.
#[derive(Debug, Serialize, TS)]
pub struct Entrance {
    action: String,
    title: String,
    model: String,
    /// The titles of its first menu, from the top.
    menu: Vec<String>,
}

/// An action-view on the model, which a procedure names as its `action`.
#[derive(Debug, Serialize, TS)]
pub struct WayIn {
    pub(super) action: String,
    pub(super) title: Option<String>,
    /// None when it opens no form.
    pub(super) form: Option<String>,
    /// Each as its titles from the top.
    pub(super) menus: Vec<Vec<String>>,
    pub(super) domain: Option<String>,
    /// `name = expression`
    pub(super) context: Vec<String>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Serialize, TS)]
pub struct FormSummary {
    name: String,
    title: Option<String>,
    group: Option<String>,
}

/// An enum field, or a selection that is named or drawn like a status.
#[derive(Debug, Serialize, TS)]
pub struct StateField {
    pub(super) field: String,
    pub(super) title: String,
    pub(super) values: Vec<StateValue>,
    pub(super) source: ModulePlace,
}

#[derive(Debug, Serialize, TS)]
pub struct StateValue {
    pub(super) value: String,
    pub(super) title: String,
    /// How a guard tests for it: `status == OrderStatus.DRAFT`.
    pub(super) test: String,
}

#[derive(Debug, Serialize, TS)]
pub struct ModelField {
    pub(super) name: String,
    title: String,
    #[serde(rename = "type")]
    pub(super) kind: FieldKind,
    pub(super) target: Option<String>,
    /// `required`, `computed`, `default 1`…
    pub(super) traits: Vec<String>,
    source: ModulePlace,
}

/// What acts on a record when it is saved.
#[derive(Debug, Serialize, TS)]
pub struct Watcher {
    pub kind: WatcherKind,
    pub name: String,
    /// What it does on a server, and what Greenroom does with it.
    pub note: String,
    pub source: ModulePlace,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WatcherKind {
    Listener,
    Repository,
    Tracking,
    StandIn,
    Workflow,
}

const STATE_WORDS: [&str; 3] = ["status", "state", "stage"];
const STATE_WIDGETS: [&str; 2] = ["navselect", "stepper"];

impl Application {
    /// By name.
    pub fn model_summaries(&self) -> Vec<ModelSummary> {
        let summary = |model: &Arc<Model>| ModelSummary {
            name: model.name.clone(),
            model: model.full_name.clone(),
            module: model.origins[0].module.to_string(),
            forms: self.views.of_model("form", &model.full_name).count(),
        };
        let mut summaries: Vec<_> = self.models().map(summary).collect();
        summaries.sort_by_cached_key(|summary| summary.name.to_lowercase());
        summaries
    }

    pub fn overview(&self, model: &Arc<Model>) -> ModelOverview {
        let forms = self.forms_for(model);
        let mut ways_in: Vec<_> = self.action_views_on(model).map(|(action, view)| self.way_in(action, view)).collect();
        ways_in.sort_by_key(|way| (way.form.is_none(), way.menus.is_empty()));
        let summary = |form: &Arc<Form>| FormSummary {
            name: form.name.clone(),
            title: form.title.clone(),
            group: form.group().map(str::to_owned),
        };
        let fields = || model.fields().chain(model.custom_fields());
        ModelOverview {
            name: model.name.clone(),
            model: model.full_name.clone(),
            extends: model.parent.clone(),
            sources: model.origins.iter().map(ModulePlace::from).collect(),
            ways_in,
            states: fields().filter_map(|field| self.state(field, &forms)).collect(),
            fields: fields().map(|field| model_field(field)).collect(),
            watchers: watchers(model).into_iter().chain(self.workflow_watchers(model)).collect(),
            form_list: forms.iter().map(summary).collect(),
        }
    }

    /// The model's own forms and any other that an action-view opens it in, the one that most menus open first. A
    /// model with none gets a generated one.
    pub fn forms_for(&self, model: &Arc<Model>) -> Vec<Arc<Form>> {
        let mut forms: Vec<_> = self.forms_of_model(model).into_iter().map(|form| (form, 0)).collect();
        for (action, _) in self.action_views_on(model) {
            let Ok(form) = self.form_of(action, None) else { continue };
            let menus = self.menus().filter(|menu| menu.action.as_ref() == Some(&action.name)).count();
            match forms.iter_mut().find(|(known, _)| Arc::ptr_eq(known, &form)) {
                Some((_, count)) => *count += menus,
                None => forms.push((form, menus)),
            }
        }
        if forms.is_empty() {
            return self.form(None, model, None).into_iter().collect();
        }
        forms.sort_by_key(|(_, menus)| std::cmp::Reverse(*menus));
        forms.into_iter().map(|(form, _)| form).collect()
    }

    fn action_views_on<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = (&'a Action, &'a ViewAction)> {
        let is_on_model = |action: &&Action| {
            action
                .model
                .as_deref()
                .and_then(|name| self.model(name))
                .is_some_and(|own| own.full_name == model.full_name)
        };
        let actions = self.action_view_names().filter_map(|name| self.action(name)).filter(is_on_model);
        actions.filter_map(|action| Some((action, action.as_view()?)))
    }

    /// The action-views that open a form, those in a menu first. No form is compiled, so that it is quick on any application.
    pub fn entrances(&self) -> Vec<Entrance> {
        let mut menus = std::collections::HashMap::new();
        for menu in self.menus().filter(|menu| !menu.hidden) {
            menus.entry(menu.action.as_deref()).or_insert(menu);
        }
        let entrance = |name: &str| {
            let action = self.action(name)?;
            let (view, model) =
                (action.as_view().filter(|view| view.opens_form())?, self.model(action.model.as_deref()?)?);
            let menu = menus.get(&Some(name)).map(|menu| self.menu_path(menu)).unwrap_or_default();
            Some(Entrance {
                action: name.to_owned(),
                title: view.title.as_ref().map_or_else(|| model.name.clone(), |title| title.text.clone()),
                model: model.full_name.clone(),
                menu: menu.into_iter().map(str::to_owned).collect(),
            })
        };
        let mut entrances: Vec<_> = self.action_view_names().filter_map(entrance).collect();
        entrances.sort_by_cached_key(|it| (it.menu.is_empty(), it.menu.clone(), it.action.clone()));
        entrances
    }

    fn way_in(&self, action: &Action, view: &ViewAction) -> WayIn {
        let menus = self.menus().filter(|menu| menu.action.as_ref() == Some(&action.name) && !menu.hidden);
        WayIn {
            action: action.name.clone(),
            title: view.title.as_ref().map(|title| title.text.clone()),
            form: self.form_of(action, None).ok().map(|form| form.name.clone()),
            menus: menus.map(|menu| self.menu_path(menu).into_iter().map(str::to_owned).collect()).collect(),
            domain: view.domain.as_ref().map(|domain| domain.text.split_whitespace().collect::<Vec<_>>().join(" ")),
            context: view.context.iter().map(|entry| format!("{} = {}", entry.name, entry.value.text)).collect(),
            source: (&action.origin).into(),
        }
    }

    fn state(&self, field: &Field, forms: &[Arc<Form>]) -> Option<StateField> {
        let name = &field.name;
        let values: Vec<StateValue> = if field.kind == FieldKind::Enum {
            let enumeration = self.enumeration(field.target.as_deref()?)?;
            let value = |item: &EnumItem| StateValue {
                value: item.name.clone(),
                title: item.title.clone().unwrap_or_else(|| humanize(&item.name)),
                test: format!("{name} == {}.{}", enumeration.name, item.name),
            };
            enumeration.items.iter().map(value).collect()
        } else {
            let selection = self.selection(field.selection.as_deref().filter(|_| is_state(field, forms))?)?;
            let quote = if field.kind == FieldKind::String { "'" } else { "" };
            let value = |option: &SelectionOption| StateValue {
                value: option.value.clone(),
                title: option.title.clone(),
                test: format!("{name} == {quote}{}{quote}", option.value.replace('\\', "\\\\").replace('\'', "\\'")),
            };
            selection.options.iter().map(value).collect()
        };
        Some(StateField { field: name.clone(), title: field.label(), values, source: (&field.origin).into() })
    }
}

fn is_state(field: &Field, forms: &[Arc<Form>]) -> bool {
    let name = field.name.to_lowercase();
    let widgets = forms.iter().filter_map(|form| form.field(&field.name)).flat_map(|shown| &shown.widgets);
    let mut drawn_as =
        widgets.filter_map(|widget| widget.attribute("widget")).map(|name| name.to_lowercase().replace('-', ""));
    STATE_WORDS.iter().any(|word| name.contains(word)) || drawn_as.any(|name| STATE_WIDGETS.contains(&name.as_str()))
}

fn model_field(field: &Field) -> ModelField {
    let flags = [
        (field.required, "required"),
        (field.unique, "unique"),
        (field.readonly, "readonly"),
        (field.transient, "transient"),
        (field.computed.is_some(), "computed"),
        (field.formula.is_some(), "formula"),
        (field.stored_in.is_some(), "custom"),
    ];
    let values = [
        ("default", &field.default),
        ("min", &field.min),
        ("max", &field.max),
        ("sequence", &field.sequence),
        ("selection", &field.selection),
    ];
    let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name.to_owned());
    let values = values.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value.as_ref()?)));
    ModelField {
        name: field.stored_in.as_ref().map_or(field.name.clone(), |json| format!("{json}.{}", field.name)),
        title: field.label(),
        kind: field.kind,
        target: field.target.clone(),
        traits: flags.chain(values).collect(),
        source: (&field.origin).into(),
    }
}

impl Application {
    fn workflow_watchers(&self, model: &Model) -> Vec<Watcher> {
        let watcher = |workflow: &crate::Workflow| {
            let work = workflow.nodes.iter().filter(|node| !["start", "end", "split", "join"].contains(&&*node.tag));
            let work: Vec<_> = work.map(|node| format!("{} `{}`", node.tag, node.id.value)).collect();
            let nodes = if work.is_empty() { String::new() } else { format!(" Its nodes: {}.", work.join(", ")) };
            let (name, note) = (workflow.name.clone(), format!("{}{nodes}", workflow.trigger));
            Watcher { kind: WatcherKind::Workflow, name, note, source: (&workflow.origin).into() }
        };
        self.workflows().iter().filter(|workflow| self.is_a(model, &workflow.model)).map(watcher).collect()
    }
}

fn watchers(model: &Model) -> Vec<Watcher> {
    let watcher =
        |kind, name: &str, note: &str, source| Watcher { kind, name: name.to_owned(), note: note.to_owned(), source };
    let not_run = "Java that a server runs at each save. Here, an `after_save` stand-in takes its place.";
    let mut watchers: Vec<_> = model
        .listeners
        .iter()
        .map(|(class, origin)| watcher(WatcherKind::Listener, class, not_run, origin.into()))
        .collect();
    for declaration in model.declarations() {
        if declaration.get("repository") == Some("abstract") {
            let name = format!("{}Repository", model.name);
            watchers.push(watcher(
                WatcherKind::Repository,
                &name,
                not_run,
                (&declaration.origin_of("repository")).into(),
            ));
        }
        for track in declaration.children_named("track") {
            let fields: Vec<_> = track.children_named("field").filter_map(|field| field.get("name")).collect();
            let name = if fields.is_empty() { "messages".to_owned() } else { fields.join(", ") };
            let note = "A server posts their changes to the record's message stream. Nothing is posted here.";
            watchers.push(watcher(WatcherKind::Tracking, &name, note, (&track.origin()).into()));
        }
    }
    watchers
}
