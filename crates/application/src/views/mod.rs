//! The index of the view files: views, actions, menus and selections, with overrides settled.

mod customised;
mod extension;
mod menus;
mod selections;
mod xpath;

pub use xpath::has_xpath_prefix;

use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use greenroom_source::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use customised::Customised;
pub use customised::{ATTRIBUTE_RULES, AttributeRule, Definition, Outlines};
use extension::Extended;
pub use menus::Menu;
pub use selections::{Selection, SelectionOption};

use crate::form::generated::conventional_name;
use crate::loading::Files;
use crate::models::{is_platform_package, package_of, simple_name};
use crate::xml::Element;
use crate::{Action, Application, actions};

type Index<T> = IndexMap<Box<str>, T, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Views {
    /// Forms and grids, by name. Among namesakes, the last has the highest priority.
    views: Index<Vec<View>>,
    /// The names of each model's views.
    by_model: FxHashMap<Box<str>, Vec<usize>>,
    actions: Index<(Arc<Element>, OnceLock<Box<Action>>)>,
    selections: Index<(Vec<Arc<Element>>, OnceLock<Selection>)>,
    menu_elements: Index<Arc<Element>>,
    menus: OnceLock<Index<Menu>>,
    pub(crate) customised: Customised,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

pub(crate) struct View {
    pub(crate) element: Arc<Element>,
    pub(crate) extensions: Vec<Arc<Element>>,
    extended: OnceLock<Extended>,
}

impl Views {
    pub(crate) fn index(files: &Files) -> Self {
        let mut index = Self::default();
        let declarations = || files.views().flat_map(|root| &root.children);
        let mut seen: FxHashMap<_, &Arc<Element>> =
            FxHashMap::with_capacity_and_hasher(declarations().count(), FxBuildHasher);
        let mut overrides = Vec::new();
        for element in declarations() {
            let (Some(name), Some(family)) = (element.get("name"), family(element.tag())) else { continue };
            let id = element.get("id");
            match seen.entry((family, id.is_some(), id.unwrap_or(name))) {
                Entry::Occupied(first) => index.diagnostics.push(duplicate(element, name, first.get())),
                Entry::Vacant(entry) if id.is_some() => overrides.push((name, *entry.insert(element))),
                Entry::Vacant(entry) => index.add(name, entry.insert(element)),
            }
        }
        // A definition with an `id` wins even over one of the same name in a later file: the server reads a module's
        // files in no order.
        let (extensions, overrides): (Vec<_>, Vec<_>) =
            overrides.into_iter().partition(|(_, element)| is_extension(element));
        overrides.into_iter().for_each(|(name, element)| index.add(name, element));
        extensions.into_iter().for_each(|(name, element)| index.extend(name, element));
        index.actions.retain(|_, (element, _)| files.allows(element));
        index.menu_elements.retain(|_, element| files.allows(element));
        index
    }

    fn add(&mut self, name: &str, element: &Arc<Element>) {
        let shared = Arc::clone(element);
        match element.tag() {
            "form" | "grid" => self.add_view(name, shared),
            "selection" => self.selections.entry(name.into()).or_default().0.push(shared),
            "menuitem" => drop(self.menu_elements.insert(name.into(), shared)),
            _ => drop(self.actions.insert(name.into(), (shared, OnceLock::new()))),
        }
    }

    fn add_view(&mut self, name: &str, element: Arc<Element>) {
        if is_extension(&element) || element.children_named("extend").next().is_some() {
            let message = format!(
                "this {} extends `{name}`, but is not declared as an extension, so it is dropped",
                element.tag()
            );
            let help = "give it `extension=\"true\"` and an `id` of its own";
            return self
                .diagnostics
                .push(Diagnostic::warning("invalid_extension", element.span_of("name"), message).help(help));
        }
        let entry = self.views.entry(name.into());
        if let Some(model) = element.get("model") {
            let names = self.by_model.entry(model.into()).or_default();
            if !names.contains(&entry.index()) {
                names.push(entry.index());
            }
        }
        entry.or_default().push(View { element, extensions: Vec::new(), extended: OnceLock::new() });
    }

    fn extend(&mut self, name: &str, extension: &Arc<Element>) {
        let mut namesakes = self.views.get_mut(name).into_iter().flatten().rev();
        match namesakes.find(|view| view.is_like(extension)) {
            Some(view) => view.extensions.push(Arc::clone(extension)),
            // The platform's own views are not built in, and an application extends them as a matter of course.
            None if extension.get("model").is_some_and(|model| is_platform_package(package_of(model))) => {}
            None => {
                let message = format!(
                    "no {} `{name}` has this extension's model and groups, so it applies to nothing",
                    extension.tag()
                );
                let help = "give it the name, model and groups of the view that it extends, or load that view's module";
                self.diagnostics
                    .push(Diagnostic::warning("extension_without_base", extension.span_of("name"), message).help(help));
            }
        }
    }

    /// Group beats priority, and so does the model.
    pub(crate) fn find(
        &self,
        view_type: &str,
        name: Option<&str>,
        model: Option<&str>,
        group: Option<&str>,
    ) -> Option<&View> {
        let is_for_group = |view: &View| view.groups().any(|own| Some(own) == group);
        let is_served =
            |view: &&View| view.element.tag() == view_type && (is_for_group(view) || view.groups().next().is_none());
        match name {
            Some(name) => {
                let namesakes = self.views.get(name)?.iter().filter(is_served);
                namesakes.max_by_key(|view| (is_for_group(view), view.element.get("model") == model))
            }
            None => self.of_model(view_type, model?).filter(is_served).min_by_key(|view| !is_for_group(view)),
        }
    }

    pub(crate) fn find_in_module(&self, view_type: &str, name: &str, module: &str) -> Option<&View> {
        self.views.get(name)?.iter().rfind(|view| view.element.tag() == view_type && **view.element.module() == *module)
    }

    /// Highest priority first. The server leaves ties open; here the conventional name wins them, then the first loaded.
    pub(crate) fn of_model(&self, view_type: &str, model: &str) -> impl Iterator<Item = &View> + use<'_> {
        let conventional = conventional_name(simple_name(model), view_type);
        let mut views = Vec::new();
        for namesakes in self.by_model.get(model).into_iter().flatten().map(|&index| &self.views[index]) {
            let own = winners(namesakes)
                .filter(|(_, view)| view.element.tag() == view_type && view.element.get("model") == Some(model));
            views.extend(own.map(|(overridden, view)| (overridden + usize::from(!view.extensions.is_empty()), view)));
        }
        views.sort_by_key(|(priority, view)| (std::cmp::Reverse(*priority), view.name() != conventional));
        views.into_iter().map(|(_, view)| view)
    }

    /// Every view of a type that no other overrides.
    pub(crate) fn all<'a>(&'a self, view_type: &'a str) -> impl Iterator<Item = &'a View> {
        let views = self.views.values().flat_map(|namesakes| winners(namesakes)).map(|(_, view)| view);
        views.filter(move |view| view.element.tag() == view_type)
    }

    pub(crate) fn action(&self, name: &str) -> Option<&Action> {
        let (element, action) = self.actions.get(name)?;
        Some(action.get_or_init(|| Box::new(actions::read(name, element))))
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.keys().filter_map(|name| self.action(name))
    }

    pub(crate) fn action_names(&self, tag: Option<&'static str>) -> impl Iterator<Item = &str> {
        let chosen = self.actions.iter().filter(move |(_, (element, _))| tag.is_none_or(|tag| element.tag() == tag));
        chosen.map(|(name, _)| name.as_ref())
    }

    pub(crate) fn selections(&self) -> impl Iterator<Item = &Selection> {
        self.selections.keys().filter_map(|name| self.selection(name))
    }

    pub(crate) fn selection(&self, name: &str) -> Option<&Selection> {
        let (declarations, selection) = self.selections.get(name)?;
        Some(selection.get_or_init(|| Selection::merge(name, declarations)))
    }

    pub(crate) fn menus(&self) -> &Index<Menu> {
        self.menus.get_or_init(|| {
            self.menu_elements.iter().map(|(name, element)| (name.clone(), Menu::read(name, element))).collect()
        })
    }
}

impl View {
    pub(crate) fn name(&self) -> &str {
        self.element.get("name").unwrap_or_default()
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &str> {
        self.element.list("groups")
    }

    pub(crate) fn extended(&self, application: &Application) -> &Extended {
        self.extended.get_or_init(|| extension::apply(&self.element, &self.extensions, &application.files))
    }

    /// Whether `other` has this view's type, model and set of groups.
    fn is_like(&self, other: &Element) -> bool {
        let within =
            |a: &Element, b: &Element| a.list("groups").all(|group| b.list("groups").any(|other| other == group));
        let own = &self.element;
        own.tag() == other.tag() && own.get("model") == other.get("model") && within(own, other) && within(other, own)
    }
}

/// The namesakes that no later one replaces, each with how many came before it.
fn winners(namesakes: &[View]) -> impl Iterator<Item = (usize, &View)> {
    let is_replaced =
        |index: usize, view: &View| namesakes[index + 1..].iter().any(|later| later.is_like(&view.element));
    namesakes.iter().enumerate().filter(move |(index, view)| !is_replaced(*index, view))
}

/// The set within which a name or an id is unique. Other views (cards, charts…) run no form, and are not indexed.
fn family(tag: &str) -> Option<&str> {
    match tag {
        "form" | "grid" | "selection" | "menuitem" => Some(tag),
        "action-menu" => None,
        _ => tag.starts_with("action-").then_some("action"),
    }
}

fn is_extension(element: &Element) -> bool {
    element.flag("extension") == Some(true)
}

fn duplicate(element: &Element, name: &str, first: &Element) -> Diagnostic {
    let (attribute, message) = match element.get("id") {
        Some(id) => ("id", format!("the id `{id}` is already taken, so this {} is dropped", element.tag())),
        None => ("name", format!("`{name}` is already defined, so this {} is dropped", element.tag())),
    };
    Diagnostic::warning("duplicate_definition", element.span_of(attribute), message)
        .help(format!("to change the one in {}, give this one an `id` of its own", first.origin().span))
}
