//! A form's fields, buttons, chains and questions, as words.

use std::sync::Arc;

use greenroom_application::{ActionKind, Application, Field, Form, FormField, PointKind, Widget};

use super::Word;

/// The form of the line that a path such as `items[-1].taxes[0]` leads to; the form itself for an empty path.
pub(super) fn form_at(application: &Application, form: &Arc<Form>, path: &str) -> Option<Arc<Form>> {
    let mut collections =
        path.split_inclusive(']').filter_map(|part| Some(part.split_once('[')?.0.trim_start_matches('.')));
    collections.try_fold(Arc::clone(form), |form, name| application.lines(&form, form.field(name)?, None))
}

pub(super) fn action_views(application: &Application, typed: &str) -> Vec<Word> {
    let wanted = typed.to_lowercase();
    // Reading an action costs more than comparing its name, and a suite has thousands.
    let mut names: Vec<&str> =
        application.action_view_names().filter(|name| name.to_lowercase().contains(&wanted)).collect();
    names.sort_by_key(|name| (!name.starts_with(typed), *name));
    let word = |name: &str| {
        let action = application.action(name)?;
        let ActionKind::View(view) = &action.kind else { return None };
        let model = action.model.as_deref()?;
        let title = view.title.as_ref().map_or("", |title| title.text.as_str());
        Some(Word::new(name, title).explained([format!("opens {model}")]).defined_at(&action.origin.span))
    };
    names.into_iter().filter_map(word).take(super::MAX_WORDS).collect()
}

pub(super) fn models(application: &Application) -> impl Iterator<Item = Word> {
    application
        .models()
        .filter_map(|model| Some(Word::new(&model.full_name, "").defined_at(&model.origins.first()?.span)))
}

pub(super) fn model_field(field: &Field) -> Word {
    let detail = format!("{} · {}", field.label(), type_of(field.kind.as_str(), field.target.as_deref()));
    let notes = [(field.required, "required"), (field.computed.is_some(), "computed")];
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
    Word::new(&field.name, detail).explained(field.help.clone()).explained(notes).defined_at(&field.origin.span)
}

pub(super) fn field(application: &Application, form: &Form, field: &FormField) -> Word {
    let mut word = match &field.definition {
        Some(definition) => Word { text: field.name.clone(), ..model_field(definition) },
        None => Word::new(&field.name, type_of(field.kind.as_str(), field.target.as_deref())),
    };
    if let Some(widget) = field.widgets.first() {
        word = word
            .defined_at(&widget.origin.span)
            .explained(widget.on_change.iter().map(|chain| format!("onChange: {}", chain.text)));
    }
    word.explained(limits(application, form, &field.name))
}

pub(super) fn buttons(application: &Application, form: &Form) -> Vec<Word> {
    let word = |name: &str, button: &Widget| {
        Word::new(name, button.title().unwrap_or("button"))
            .explained(button.prompt().map(|prompt| format!("asks: {prompt}")))
            .explained(button.on_click.iter().map(|chain| format!("onClick: {}", chain.text)))
            .explained(limits(application, form, name))
            .defined_at(&button.origin.span)
    };
    form.buttons().filter_map(|(name, widgets)| Some(word(name, widgets.first()?))).collect()
}

pub(super) fn chains(form: &Form) -> Vec<Word> {
    let hooks = form
        .hooks()
        .map(|(name, chain)| Word::new(name, "hook").explained([chain.text.clone()]).defined_at(&chain.span));
    let mut words: Vec<Word> = hooks.collect();
    for chain in form.chains() {
        if !words.iter().any(|word| word.text == chain.text) {
            words.push(Word::new(&chain.text, "chain").defined_at(&chain.span));
        }
    }
    words
}

/// The `interactions` key of each prompt and alert of the form and of its lines.
pub(super) fn questions(application: &Application, form: &Arc<Form>) -> Vec<Word> {
    let shown = form.fields().filter(|field| !field.widgets.is_empty());
    let lines = shown.filter_map(|field| application.lines(form, field, None));
    let mut words: Vec<Word> = Vec::new();
    for form in [Arc::clone(form)].into_iter().chain(lines) {
        let buttons = form.buttons().flat_map(|(name, widgets)| widgets.iter().map(move |widget| (name, widget)));
        let prompts = buttons.filter_map(|(name, button)| {
            Some(Word::new(format!("{name}: {}", button.prompt()?), "prompt").defined_at(&button.origin.span))
        });
        let reach = application.reach(form.chains());
        let alerts = reach.points.iter().filter(|point| point.kind == PointKind::Alert);
        let alerts = alerts
            .map(|alert| Word::new(format!("{}: {}", alert.action, alert.message), "alert").defined_at(alert.span));
        for word in prompts.chain(alerts) {
            if !words.iter().any(|known| known.text == word.text) {
                words.push(word);
            }
        }
    }
    words
}

/// The constants of an enum, or the values of a selection.
pub(super) fn values_of(application: &Application, field: &FormField) -> Vec<Word> {
    let selection = field.definition.as_ref().and_then(|field| application.selection(field.selection.as_ref()?));
    let options = selection.into_iter().flat_map(|selection| &selection.options);
    let constants = field.target.as_deref().map(|name| constants(application, name)).unwrap_or_default();
    options.map(|option| Word::new(&option.value, &option.title)).chain(constants).collect()
}

/// Those of an enum or of a repository.
pub(super) fn constants(application: &Application, class: &str) -> Vec<Word> {
    if let Some(enumeration) = application.enumeration(class) {
        let items = enumeration
            .items
            .iter()
            .map(|item| Word::new(&item.name, item.title.as_deref().unwrap_or(&enumeration.name)));
        return items.map(|word| word.defined_at(&enumeration.origin.span)).collect();
    }
    let constants = application.repository(class).map(|model| model.constants()).unwrap_or_default();
    constants.iter().map(|constant| Word::new(&constant.name, "constant")).collect()
}

fn limits(application: &Application, form: &Form, name: &str) -> Vec<String> {
    let limits = form.limits_on(application, name).chain(form.limits_around(application, name));
    let described = limits.map(|limit| {
        let on = if limit.target == name { String::new() } else { format!(" on {}", limit.target) };
        format!("Limit{on}: {} = {}", limit.attribute, limit.expression)
    });
    described.collect()
}

fn type_of(kind: &str, target: Option<&str>) -> String {
    target.and_then(|target| target.rsplit('.').next()).map_or_else(|| kind.to_owned(), |name| format!("{kind} {name}"))
}
