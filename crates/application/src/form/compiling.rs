//! From a view's XML to a `Form`.

use std::sync::{Arc, OnceLock};

use greenroom_script::Dialect;
use greenroom_source::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::views::View;
use crate::xml::{Element, MAX_NESTING};
use crate::{
    Application, Chain, Code, Expression, Field, FieldKind, FieldSource, Form, FormField, FormKind, Model, Origin,
    Widget, WidgetKind,
};

const CLIENT_EXPRESSIONS: [&str; 6] = ["showIf", "hideIf", "readonlyIf", "requiredIf", "validIf", "x-bind"];

/// The largest real forms have under a thousand widgets. Forms that include each other twice over have no bound.
const MAX_WIDGETS: usize = 20_000;

/// What a form is compiled from.
pub(super) struct Blueprint {
    pub(super) element: Arc<Element>,
    pub(super) name: String,
    pub(super) kind: FormKind,
    pub(super) on_new: Option<Chain>,
    pub(super) extensions: Vec<Origin>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Blueprint {
    pub(super) fn new(element: Arc<Element>, kind: FormKind) -> Self {
        let (name, on_new) = (element.string("name").unwrap_or_default(), element.chain("onNew"));
        Self { element, name, kind, on_new, extensions: Vec::new(), diagnostics: Vec::new() }
    }

    pub(super) fn of_view(application: &Application, view: &View, kind: FormKind) -> Self {
        let extended = view.extended(application);
        let extensions = view.extensions.iter().map(|extension| extension.origin()).collect();
        Self { extensions, diagnostics: extended.diagnostics.clone(), ..Self::new(Arc::clone(&extended.element), kind) }
    }
}

pub(super) fn compile(
    application: &Application,
    blueprint: Blueprint,
    model: &Arc<Model>,
    group: Option<&str>,
) -> Form {
    let Blueprint { element, name, kind, on_new, extensions, diagnostics } = blueprint;
    let mut compiler = Compiler {
        application,
        model,
        group,
        fields: IndexMap::default(),
        buttons: IndexMap::default(),
        named_widgets: FxHashMap::default(),
        bars: Vec::new(),
        conditions: Vec::new(),
        including: vec![name.clone()],
        edited: None,
        depth: 0,
        visited: 0,
        diagnostics,
    };
    compiler.fields.reserve(model.fields().size_hint().0);
    let mut body = compiler.children(&element);
    if matches!(kind, FormKind::Form | FormKind::Generated) {
        body.extend(compiler.unplaced_custom_fields());
    }
    compiler.add_unshown_fields();
    // A row and an editor have only an `onNew`.
    let hook = |name| element.chain(name).filter(|_| kind == FormKind::Form);
    Form {
        name,
        title: element.string("title"),
        kind,
        model: Arc::clone(model),
        on_new,
        on_load: hook("onLoad"),
        on_save: hook("onSave"),
        layout: compiler.bars.into_iter().chain(body).collect(),
        origin: element.origin(),
        extensions,
        diagnostics: compiler.diagnostics,
        fields: compiler.fields,
        buttons: compiler.buttons,
        named_widgets: compiler.named_widgets,
        readonly_if: client_code(&element, "readonlyIf").filter(|_| kind == FormKind::Form),
        group: group.map(str::to_owned),
        limits: OnceLock::new(),
    }
}

struct Compiler<'a> {
    application: &'a Application,
    model: &'a Model,
    group: Option<&'a str>,
    fields: IndexMap<String, FormField, FxBuildHasher>,
    buttons: IndexMap<String, Vec<Arc<Widget>>, FxBuildHasher>,
    named_widgets: FxHashMap<String, Arc<Widget>>,
    bars: Vec<Arc<Widget>>,
    /// The `if`s around the current element.
    conditions: Vec<Arc<Expression>>,
    /// The forms that are being spliced in, outermost first.
    including: Vec<String>,
    /// The path of the reference whose editor holds the current element.
    edited: Option<String>,
    depth: usize,
    visited: usize,
    diagnostics: Vec<Diagnostic>,
}

impl Compiler<'_> {
    fn children(&mut self, parent: &Element) -> Vec<Arc<Widget>> {
        let mut widgets = Vec::with_capacity(parent.children.len());
        self.depth += 1;
        for element in parent.children.iter().filter(|element| self.application.files.allows(element)) {
            self.visited += 1;
            if self.visited > MAX_WIDGETS || self.depth > MAX_NESTING {
                self.too_large(element);
                break;
            }
            let outer = self.conditions.len();
            self.conditions.extend(element.test("if").map(Arc::new));
            match (element.tag(), kind_of(element.tag())) {
                ("panel-include" | "include", _) => widgets.extend(self.include(element)),
                ("toolbar" | "menubar", Some(kind)) => {
                    let bar = self.container(element, kind);
                    self.bars.push(bar);
                }
                (_, Some(WidgetKind::Field)) => widgets.extend(self.field(element)),
                (_, Some(WidgetKind::Button)) => widgets.push(self.button(element)),
                (_, Some(kind)) => widgets.push(self.container(element, kind)),
                (_, None) => {}
            }
            self.conditions.truncate(outer);
        }
        self.depth -= 1;
        widgets
    }

    fn too_large(&mut self, element: &Element) {
        if self.diagnostics.iter().all(|diagnostic| diagnostic.code != "form_too_large") {
            let message = format!(
                "with its includes, this form has over {MAX_WIDGETS} widgets or {MAX_NESTING} levels; the rest is left out"
            );
            self.diagnostics.push(
                Diagnostic::warning("form_too_large", element.origin().span, message).help("include each form once"),
            );
        }
    }

    fn include(&mut self, element: &Element) -> Vec<Arc<Widget>> {
        let application = self.application;
        let name = element.get("view").unwrap_or_default();
        let found = match element.get("from") {
            Some(module) => application.views.find_in_module("form", name, module),
            None => application.views.find("form", Some(name), None, self.group),
        };
        // An override may include the form that it replaces, which has its name but another module.
        let identity = found
            .filter(|_| element.get("from").is_some())
            .map_or(name.to_owned(), |view| format!("{name} {}", view.element.module()));
        let Some(view) = found.filter(|_| !self.including.contains(&identity)) else {
            self.diagnostics.push(bad_include(application, element, name, found.is_some()));
            return Vec::new();
        };
        let extended = view.extended(application);
        self.diagnostics.extend(extended.diagnostics.iter().cloned());
        self.including.push(identity);
        let widgets = self.children(&extended.element);
        self.including.pop();
        widgets
    }

    fn container(&mut self, element: &Arc<Element>, kind: WidgetKind) -> Arc<Widget> {
        let children = self.children(element);
        let widget = self.widget(element, kind, element.string("name"), children);
        if let Some(name) = widget.name.as_ref().filter(|_| !widget.children.is_empty()) {
            self.named_widgets.insert(name.clone(), Arc::clone(&widget));
        }
        widget
    }

    fn button(&mut self, element: &Arc<Element>) -> Arc<Widget> {
        let widget = self.widget(element, WidgetKind::Button, element.string("name"), Vec::new());
        // In a reference's editor, a button acts on that other record.
        if let Some(name) = widget.name.as_ref().filter(|_| self.edited.is_none()) {
            self.buttons.entry(name.clone()).or_default().push(Arc::clone(&widget));
        }
        widget
    }

    fn field(&mut self, element: &Arc<Element>) -> Option<Arc<Widget>> {
        let is_related = element.tag() == "panel-related";
        let written = element.get(if is_related { "field" } else { "name" })?;
        let index = match &self.edited {
            Some(path) => self.declare(&format!("{path}.{}", written.trim_start_matches('$')), Some(element)),
            None => self.declare(written, Some(element)),
        };
        let (name, kind) = (self.fields[index].name.clone(), self.fields[index].kind);
        let element = &self.with_custom_attributes(element, &self.fields[index]);
        let children = match element.children_named("editor").next().filter(|_| !kind.is_collection()) {
            Some(editor) if kind.is_reference() => {
                let outer = self.edited.replace(name.clone());
                let children = self.children(editor);
                self.edited = outer;
                children
            }
            Some(editor) => self.children(editor),
            None if self.fields[index].definition.as_ref().is_some_and(|field| field.json) => {
                self.custom_fields_in(&name)
            }
            None => Vec::new(),
        };
        let widget = self.widget(element, WidgetKind::Field, Some(name), children);
        self.fields[index].widgets.push(Arc::clone(&widget));
        if let Some(own_name) = element.string("name").filter(|_| is_related) {
            self.named_widgets.insert(own_name, Arc::clone(&widget));
        }
        Some(widget)
    }

    /// The index of the form's field of that name, which is added if it is new.
    fn declare(&mut self, name: &str, element: Option<&Element>) -> usize {
        if let Some(index) = self.fields.get_index_of(name) {
            return index;
        }
        let field = match self.application.field_at(self.model, name) {
            Some(definition) => self.defined(name, definition),
            None => self.dummy(name, element),
        };
        let entry = self.fields.entry(field.name.clone());
        let index = entry.index();
        entry.or_insert(field);
        index
    }

    fn defined(&self, name: &str, definition: &Arc<Field>) -> FormField {
        let (name, source) = match &definition.stored_in {
            Some(json) if self.model.custom_field(name).is_some() => {
                (format!("{json}.{}", definition.name), FieldSource::Custom)
            }
            _ if self.edited.is_some() => (name.to_owned(), FieldSource::Editor),
            _ if name.contains('.') => (name.to_owned(), FieldSource::Dotted),
            _ => (name.to_owned(), FieldSource::Model),
        };
        let (kind, target) = (definition.kind, definition.target.clone());
        FormField { name, source, kind, target, definition: Some(Arc::clone(definition)), widgets: Vec::new() }
    }

    fn dummy(&self, name: &str, element: Option<&Element>) -> FormField {
        let attribute = |name| element.and_then(|element| element.get(name));
        let target = attribute("target").or(attribute("x-target"));
        let implied = match (element.map(Element::tag), target) {
            (Some("panel-related"), _) => FieldKind::OneToMany,
            (_, Some(_)) => FieldKind::ManyToOne,
            (_, None) => FieldKind::String,
        };
        let kind = ["type", "x-type", "widget"].into_iter().find_map(|name| FieldKind::from_type(attribute(name)?));
        let target = target.map(|name| self.application.model(name).map_or(name, |model| &model.full_name).to_owned());
        let source = if name.contains('.') && self.edited.is_none() { FieldSource::Dotted } else { FieldSource::Dummy };
        FormField {
            name: name.to_owned(),
            source,
            kind: kind.unwrap_or(implied),
            target,
            definition: None,
            widgets: Vec::new(),
        }
    }

    fn add_unshown_fields(&mut self) {
        for field in self.model.fields() {
            self.declare(&field.name, None);
        }
        for field in self.model.custom_fields() {
            self.declare(&format!("{}.{}", field.stored_in.as_deref().unwrap_or_default(), field.name), None);
        }
    }

    /// A view that places a custom field overrides only the attributes that it states.
    fn with_custom_attributes(&self, element: &Arc<Element>, field: &FormField) -> Arc<Element> {
        let mut element = Arc::clone(element);
        let mut own = self
            .model
            .custom_panel
            .iter()
            .filter(|_| field.source == FieldSource::Custom)
            .flat_map(|panel| &panel.children);
        if let Some(own) = own.find(|own| own.get("name") == Some(&field.name) && !own.is(&element)) {
            Arc::make_mut(&mut element).inherit(own);
        }
        element
    }

    /// The widgets of the custom fields that `json_field` holds and the form has not placed yet.
    fn custom_fields_in(&mut self, json_field: &str) -> Vec<Arc<Widget>> {
        let Some(mut panel) = self.model.custom_panel.as_deref().cloned() else { return Vec::new() };
        panel.children.retain(|element| {
            let name = element.get("name").unwrap_or_default();
            let holder = name.split_once('.').map_or("attrs", |(holder, _)| holder);
            holder == json_field && !self.fields.contains_key(name) && !self.buttons.contains_key(name)
        });
        self.children(&panel)
    }

    fn unplaced_custom_fields(&mut self) -> Option<Arc<Widget>> {
        let panel = self.model.custom_panel.as_ref()?;
        let children = Some(self.custom_fields_in("attrs")).filter(|children| !children.is_empty())?;
        Some(self.widget(panel, WidgetKind::Panel, None, children))
    }

    fn widget(
        &self,
        element: &Arc<Element>,
        kind: WidgetKind,
        name: Option<String>,
        children: Vec<Arc<Widget>>,
    ) -> Arc<Widget> {
        let click = if element.tag() == "item" { "action" } else { "onClick" };
        let client_expressions =
            CLIENT_EXPRESSIONS.into_iter().filter_map(|name| Some((name, client_code(element, name)?)));
        Arc::new(Widget {
            kind,
            name,
            conditions: self.conditions.clone(),
            on_change: element.chain("onChange"),
            on_click: (kind == WidgetKind::Button).then(|| element.chain(click)).flatten(),
            children,
            origin: element.origin(),
            element: Arc::clone(element),
            client_expressions: client_expressions.collect(),
        })
    }
}

fn kind_of(tag: &str) -> Option<WidgetKind> {
    Some(match tag {
        "field" | "panel-related" => WidgetKind::Field,
        "button" | "item" => WidgetKind::Button,
        "panel" | "panel-stack" | "panel-side" | "button-group" | "group" | "page" => WidgetKind::Panel,
        "panel-tabs" | "notebook" => WidgetKind::Tabs,
        "toolbar" => WidgetKind::Toolbar,
        "menubar" | "menu" => WidgetKind::Menu,
        "label" | "static" | "help" => WidgetKind::Label,
        "separator" | "divider" => WidgetKind::Separator,
        "spacer" | "break" => WidgetKind::Spacer,
        "panel-dashlet" | "portlet" => WidgetKind::Dashlet,
        "panel-mail" => WidgetKind::Mail,
        _ => return None,
    })
}

fn client_code(element: &Element, attribute: &str) -> Option<Code> {
    element.get(attribute).map(|text| Code::new(text, Dialect::Client, element.span_of(attribute)))
}

fn bad_include(application: &Application, element: &Element, name: &str, is_a_loop: bool) -> Diagnostic {
    let span = element.span_of("view");
    if is_a_loop {
        let message = format!("`{name}` includes itself, so this include is left out");
        return Diagnostic::warning("include_loop", span, message).help("remove this include");
    }
    Diagnostic::warning("unknown_view", span, format!("no form is named `{name}`, so this include adds nothing"))
        .help("add its module's folder to `application` in greenroom.yaml")
        .suggest(name, application.views.all("form").map(View::name))
}
