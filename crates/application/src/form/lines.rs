//! Where the lines of a collection get their fields and hooks.

use std::sync::Arc;

use super::compiling::{self, Blueprint};
use super::generated;
use crate::views::View;
use crate::xml::Element;
use crate::{Application, Form, FormField, FormKind, Model, Widget};

impl Application {
    /// The form in which a user edits a line of `field`, a collection of `form`: the widget's editor, a row of its
    /// editable grid, or else its popup. `widget` is one of the field's; by default, the first. None when the field is
    /// no collection, or its model is not loaded.
    pub fn lines(&self, form: &Form, field: &FormField, widget: Option<&Widget>) -> Option<Arc<Form>> {
        let collection = Collection::new(self, form, field, widget)?;
        Some(
            collection
                .editor()
                .or_else(|| collection.is_editable().then(|| collection.row()))
                .unwrap_or_else(|| collection.popup()),
        )
    }

    /// The grid that lists those lines, editable or not: its `layout` holds the columns, and the buttons of a row.
    pub fn grid(&self, form: &Form, field: &FormField, widget: Option<&Widget>) -> Option<Arc<Form>> {
        Some(Collection::new(self, form, field, widget)?.row())
    }
}

struct Collection<'a> {
    application: &'a Application,
    owner: &'a Form,
    model: &'a Arc<Model>,
    widget: Option<&'a Arc<Element>>,
}

impl<'a> Collection<'a> {
    fn new(
        application: &'a Application,
        owner: &'a Form,
        field: &'a FormField,
        widget: Option<&'a Widget>,
    ) -> Option<Self> {
        let model = application.model(field.target.as_deref().filter(|_| field.kind.is_collection())?)?;
        let widget = widget.or(field.widgets.first().map(Arc::as_ref)).map(|widget| &widget.element);
        Some(Self { application, owner, model, widget })
    }

    fn attribute(&self, name: &str) -> Option<&'a str> {
        self.widget?.get(name)
    }

    /// What is written inside the widget takes the name of the form around it.
    fn inline(&self, element: &Arc<Element>, kind: FormKind) -> Blueprint {
        Blueprint { name: self.owner.name.clone(), ..Blueprint::new(Arc::clone(element), kind) }
    }

    fn compiled(&self, key: &Arc<Element>, blueprint: impl FnOnce() -> Blueprint) -> Arc<Form> {
        let (application, group) = (self.application, self.owner.group.as_deref());
        application
            .forms
            .get(key, self.model, group, || compiling::compile(application, blueprint(), self.model, group))
    }

    fn editor(&self) -> Option<Arc<Form>> {
        let editor = self.widget?.children_named("editor").next()?;
        Some(self.compiled(editor, || self.inline(editor, FormKind::Editor)))
    }

    fn has_columns(&self) -> bool {
        self.widget.is_some_and(|widget| widget.children.iter().any(|child| matches!(child.tag(), "field" | "button")))
    }

    fn grid_view(&self) -> Option<&'a View> {
        let (views, model, group) =
            (&self.application.views, Some(self.model.full_name.as_str()), self.owner.group.as_deref());
        views.find("grid", self.attribute("grid-view"), model, group).or_else(|| views.find("grid", None, model, group))
    }

    /// A `<grid>` written inside the widget, as the oldest versions allow.
    fn nested(&self, tag: &'a str) -> Option<&'a Arc<Element>> {
        self.widget?.children_named(tag).next()
    }

    fn is_editable(&self) -> bool {
        let grids = || match self.nested("grid") {
            Some(grid) => grid.flag("editable"),
            None if self.has_columns() => None,
            None => self.grid_view()?.extended(self.application).element.flag("editable"),
        };
        self.widget.and_then(|widget| widget.flag("editable")).or_else(grids).unwrap_or(false)
    }

    fn row(&self) -> Arc<Form> {
        // Without a widget, the row depends on the model alone, like the generated form, but needs a key of its own.
        self.compiled(self.widget.unwrap_or(self.application.files.built_in()), || {
            let columns = self.nested("grid").or(self.widget.filter(|_| self.has_columns()));
            let mut blueprint = match (columns, self.grid_view()) {
                (Some(columns), _) => self.inline(columns, FormKind::Row),
                (None, Some(view)) => Blueprint::of_view(self.application, view, FormKind::Row),
                (None, None) => Blueprint::new(generated::grid(self.model), FormKind::Row),
            };
            blueprint.on_new = self.widget.and_then(|widget| widget.chain("onNew")).or(blueprint.on_new);
            blueprint
        })
    }

    fn popup(&self) -> Arc<Form> {
        if let Some(form) = self.nested("form") {
            return self.compiled(form, || self.inline(form, FormKind::Form));
        }
        let group = self.owner.group.as_deref();
        let named = self.attribute("form-view").and_then(|name| self.application.form(Some(name), self.model, group));
        named.unwrap_or_else(|| self.application.default_form(self.model, group))
    }
}
