//! Choosing a form, and keeping it once compiled.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::compiling::{self, Blueprint};
use super::generated;
use crate::views::View;
use crate::xml::Element;
use crate::{Action, Application, Form, FormKind, Model};

#[derive(Default)]
pub(crate) struct FormCache(Mutex<FxHashMap<Key, Entry>>);

/// The address of the element that defines the form, which the entry keeps alive, then the model and the group.
type Key = (usize, String, Option<String>);
type Entry = (Arc<Element>, Arc<Form>);

impl FormCache {
    pub(super) fn get(
        &self,
        definition: &Arc<Element>,
        model: &Model,
        group: Option<&str>,
        compile: impl FnOnce() -> Form,
    ) -> Arc<Form> {
        let key = (Arc::as_ptr(definition).addr(), model.full_name.clone(), group.map(str::to_owned));
        let forms = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, form)) = forms().get(&key) {
            return Arc::clone(form);
        }
        // Compiled outside the lock, so that threads compile different forms at once.
        let form = Arc::new(compile());
        Arc::clone(&forms().entry(key).or_insert((Arc::clone(definition), form)).1)
    }
}

impl Application {
    /// The form that the server would serve for `model` to a user of `group`. Without a name, it is the model's default
    /// form, or a generated one. None when no form has that name.
    pub fn form(&self, name: Option<&str>, model: &Arc<Model>, group: Option<&str>) -> Option<Arc<Form>> {
        match name {
            Some(_) => Some(self.compiled(self.views.find("form", name, Some(&model.full_name), group)?, model, group)),
            None => Some(self.default_form(model, group)),
        }
    }

    pub(super) fn default_form(&self, model: &Arc<Model>, group: Option<&str>) -> Arc<Form> {
        match self.views.find("form", None, Some(&model.full_name), group) {
            Some(view) => self.compiled(view, model, group),
            None => self.forms.get(&model.declarations()[0], model, group, || {
                compiling::compile(self, Blueprint::new(generated::form(model), FormKind::Generated), model, group)
            }),
        }
    }

    /// The form that an action-view opens, with its first `<view type="form">` taken whatever its `if`. The error says
    /// why there is none.
    pub fn form_of(&self, action: &Action, group: Option<&str>) -> Result<Arc<Form>, String> {
        let name = &action.name;
        let view = action.as_view().ok_or_else(|| format!("`{name}` is an {}, not an action-view", action.tag()))?;
        if !view.opens_form() {
            return Err(format!("`{name}` opens no form"));
        }
        let form = view.forms().next().and_then(|choice| choice.name.as_deref());
        let forms_model = || self.views.find("form", Some(form?), None, group)?.element.get("model");
        let model = action.model.as_deref().or_else(forms_model).ok_or_else(|| format!("`{name}` names no model"))?;
        let model =
            self.model(model).ok_or_else(|| format!("`{name}` opens `{model}`, which is not a loaded model"))?;
        self.form(form, model, group)
            .ok_or_else(|| format!("`{name}` opens the form `{}`, which is not defined", form.unwrap_or_default()))
    }

    /// Every form declared for this model, the default one first. Each that only some groups get comes as they get it.
    pub fn forms_of_model(&self, model: &Arc<Model>) -> Vec<Arc<Form>> {
        let views = self.views.of_model("form", &model.full_name);
        views.map(|view| self.compiled(view, model, view.groups().next())).collect()
    }

    /// The fields that the model's default grid shows, which may be dotted. None, when it has no grid.
    pub fn grid_columns(&self, model: &Model) -> Vec<String> {
        let Some(grid) = self.views.find("grid", None, Some(&model.full_name), None) else { return Vec::new() };
        let columns = grid.extended(self).element.children_named("field");
        let shown = columns.filter(|column| column.flag("hidden") != Some(true) && self.files.allows(column));
        shown.filter_map(|column| column.string("name")).filter(|name| self.field_at(model, name).is_some()).collect()
    }

    pub(crate) fn compiled(&self, view: &View, model: &Arc<Model>, group: Option<&str>) -> Arc<Form> {
        self.forms.get(&view.element, model, group, || {
            compiling::compile(self, Blueprint::of_view(self, view, FormKind::Form), model, group)
        })
    }
}
