//! How a browser would draw a widget for a record.

use greenroom_application::{Code, Field, FieldSource, Form, Widget, WidgetKind};
use greenroom_backend::Backend;
use greenroom_script::ClientScope;
use serde_json::Value as Json;

use crate::{Record, tree};

/// Why a widget is hidden or read-only.
#[derive(Clone, Copy, Debug)]
pub enum Lock<'w> {
    /// `showIf`, `hideIf` or `readonlyIf`.
    Expression(&'static str, &'w Code),
    /// The `hideIf` or `readonlyIf` of one of the user's field rules.
    Rule,
    /// An action-attrs, a script or a stand-in has set the attribute.
    Action,
    /// The view or the model says so.
    Static,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WidgetState<'w> {
    pub hidden: Option<Lock<'w>>,
    pub readonly: Option<Lock<'w>>,
    pub required: bool,
    /// Its own lock or a container's, without the form's: a button inherits only this one.
    pub readonly_within: Option<Lock<'w>>,
}

/// A record as a browser's expressions see it.
pub struct ClientView<'v> {
    backend: &'v dyn Backend,
    form: &'v Form,
    record: Record,
    is_popup: bool,
}

impl<'v> ClientView<'v> {
    /// The action-view's context overlaid with the record. `wanted` picks the dotted fields that are worth fetching.
    pub fn new(
        backend: &'v dyn Backend,
        form: &'v Form,
        context: &Record,
        values: &Record,
        wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let mut record = context.clone();
        record.extend(values.clone());
        for field in form.fields().take_while(|field| !field.widgets.is_empty()) {
            let keys: Vec<_> = field.name.split('.').collect();
            let value = match field.source {
                FieldSource::Dummy if field.name.starts_with('$') => values.get(field.key()).cloned(),
                FieldSource::Dotted | FieldSource::Editor if wanted(&field.name) => {
                    dotted(backend, form, values, &keys)
                }
                _ => None,
            };
            if let Some(value) = value {
                tree::put(&mut record, &keys, value);
            }
        }
        Self { backend, form, record, is_popup: false }
    }

    pub fn in_popup(self, is_popup: bool) -> Self {
        Self { is_popup, ..self }
    }

    /// A field's value, a dotted one included.
    pub fn value(&self, name: &str) -> Option<&Json> {
        tree::get(&self.record, &name.split('.').collect::<Vec<_>>())
    }

    /// `around` is the state of its container, and `set` gives what actions have set on it. An expression overrides an
    /// action, which overrides the view, which overrides the model.
    pub fn state<'w>(
        &self,
        widget: &'w Widget,
        around: WidgetState<'w>,
        set: impl Fn(&str) -> Option<bool>,
    ) -> WidgetState<'w> {
        let name = widget.name.as_deref().filter(|_| widget.kind == WidgetKind::Field);
        let field = name.and_then(|name| self.form.field(name)?.definition.as_deref());
        let declared = |attribute: &str, of_model: fn(&Field) -> bool| match set(attribute) {
            Some(is_set) => is_set.then_some(Lock::Action),
            None => widget.flag(attribute).or(field.map(of_model)).unwrap_or(false).then_some(Lock::Static),
        };
        let is_readonly = around.readonly.is_some();
        let tested = |attribute: &'static str, locks_when: bool| {
            let Some(code) = widget.client_expression(attribute) else {
                let code = rule_expression(self.backend, self.form, widget, attribute)?;
                return Some(self.holds(code, is_readonly)?.then_some(Lock::Rule));
            };
            Some((self.holds(code, is_readonly)? == locks_when).then_some(Lock::Expression(attribute, code)))
        };
        let hidden = match (tested("hideIf", true), tested("showIf", false)) {
            (None, None) => declared("hidden", |field| field.hidden),
            (hide, show) => hide.flatten().or(show.flatten()),
        };
        let readonly = tested("readonlyIf", true).unwrap_or_else(|| declared("readonly", |field| field.readonly));
        let required = tested("requiredIf", true).unwrap_or_else(|| declared("required", |field| field.required));
        let readonly_within = readonly.or(around.readonly_within);
        let readonly = if widget.kind == WidgetKind::Button { readonly_within } else { readonly.or(around.readonly) };
        WidgetState { hidden: around.hidden.or(hidden), readonly, required: required.is_some(), readonly_within }
    }

    /// None for an expression that cannot be evaluated here, which then decides nothing.
    pub(crate) fn holds(&self, code: &Code, readonly: bool) -> Option<bool> {
        code.script().ok()?.holds_on_client(&self.scope(readonly)).ok()
    }

    pub(crate) fn evaluate(&self, code: &Code) -> Option<Json> {
        code.script().ok()?.eval_client(&self.scope(false)).ok()
    }

    fn scope(&self, readonly: bool) -> ClientScope<'_> {
        let user = &self.backend.environment().actor.user;
        ClientScope {
            user: Some(&user.login),
            group: user.group.as_deref(),
            readonly,
            popup: self.is_popup,
            now: Some(self.backend.environment().now.clone()),
            ..ClientScope::new(&self.record)
        }
    }

    /// Ends a sentence such as "It is hidden, because…".
    pub fn reason(&self, lock: Lock) -> String {
        let (attribute, code) = match lock {
            Lock::Expression(attribute, code) => (attribute, code),
            Lock::Rule => return "a field rule says so for this user and this record".to_owned(),
            Lock::Action => return "an action has made it so".to_owned(),
            Lock::Static => return "the form always has it so".to_owned(),
        };
        let mut facts = Vec::new();
        for name in
            code.script().map(|script| script.references()).unwrap_or_default().iter().map(|read| &read.root().name)
        {
            let is_readable = self.backend.environment().rights().can_read_whole(&self.form.model, name);
            let value = self.form.field(name).filter(|_| is_readable).map(|_| self.value(name).unwrap_or(&Json::Null));
            let fact = match value {
                Some(Json::Null) => format!("`{name}` is empty"),
                Some(Json::String(text)) => format!("`{name}` is {text}"),
                Some(value @ (Json::Bool(_) | Json::Number(_))) => format!("`{name}` is {value}"),
                _ => continue,
            };
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        let rule = format!("{attribute} `{}`", code.text);
        if facts.is_empty() { format!("of its {rule}") } else { format!("{} ({rule})", facts.join(" and ")) }
    }
}

/// The `hideIf` or `readonlyIf` that a field rule of the user's gives the widget.
pub(crate) fn rule_expression<'b>(
    backend: &'b dyn Backend,
    form: &Form,
    widget: &Widget,
    attribute: &str,
) -> Option<&'b Code> {
    let rights = &backend.environment().actor.user.stored;
    rights.field_rule(&form.model.full_name, widget.name.as_deref()?)?.client_expression(attribute)
}

/// Follows references through the store, as far as the user may read.
pub(crate) fn dotted(backend: &dyn Backend, form: &Form, values: &Record, keys: &[&str]) -> Option<Json> {
    let application = backend.environment().application;
    let (first, rest) = keys.split_first()?;
    let (mut field, mut value) = (form.model.field(first)?, values.get(*first)?.clone());
    for key in rest {
        let model = application.target(field)?;
        field = model.field(key)?;
        value = match value.get(key) {
            Some(held) => held.clone(),
            None => backend.fetch_readable(model, tree::id_of(&value)?)?.swap_remove(*key)?,
        };
    }
    Some(value)
}
