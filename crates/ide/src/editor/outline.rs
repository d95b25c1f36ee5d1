//! The procedures of a text that is being edited, and the text of a new one.

use greenroom_actions::ActionError;
use greenroom_project::Context;
use greenroom_project::editing::{refusal, to_yaml};
use greenroom_source::yaml::{self, Node};
use greenroom_source::{Location, SourceFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct OutlineParams {
    file: String,
    text: String,
}

#[derive(Serialize, TS)]
pub(super) struct OutlinedProcedure {
    name: String,
    title: Option<String>,
    action: Option<String>,
    at: Location,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct AddProcedureParams {
    /// A `procedures.yaml` as it currently is in the editor.
    file: String,
    text: String,
    /// The action-view, and a button of its form.
    action: String,
    button: String,
}

#[derive(Serialize, TS)]
pub(super) struct AddedProcedure {
    /// The whole file.
    text: String,
    /// The new procedure's name.
    at: Location,
}

/// Less strict than loading: a procedure that is still incomplete is listed too.
pub(super) fn outline(
    _: &Context,
    OutlineParams { file, text }: OutlineParams,
) -> Result<Vec<OutlinedProcedure>, ActionError> {
    let root = yaml::parse(&SourceFile::detached(&file, text)).map_err(|problem| refusal(&problem))?;
    let outlined = root.as_map().unwrap_or_default().iter().map(|entry| {
        let text_of = |key| entry.value.get(key).and_then(Node::as_text).map(str::to_owned);
        OutlinedProcedure {
            name: entry.key.value.clone(),
            title: text_of("title"),
            action: text_of("action"),
            at: entry.key.span.location(),
        }
    });
    Ok(outlined.collect())
}

/// Writes nothing: the text becomes a draft, whose check then says what guard the button needs.
pub(super) fn add_procedure(cx: &Context, params: AddProcedureParams) -> Result<AddedProcedure, ActionError> {
    let AddProcedureParams { file, text, action, button } = params;
    let application = &cx.snapshot().application;
    let view = application
        .action(&action)
        .ok_or_else(|| ActionError::new("not_found", format!("there is no action-view `{action}`")))?;
    let form = application.form_of(view, None).map_err(|reason| ActionError::new("not_found", reason))?;
    let no_button = || ActionError::new("not_found", format!("{} has no button `{button}`", form.name));
    let widget = form.button(&button).first().ok_or_else(no_button)?;

    let title = widget.title().unwrap_or(&button);
    let taken = outline(cx, OutlineParams { file: file.clone(), text: text.clone() })?;
    let name = free_name(title, |name| taken.iter().any(|procedure| procedure.name == name));
    let ends_by_saving =
        widget.on_click.as_ref().and_then(|chain| chain.steps.last()).is_some_and(|step| step.name == "save");
    let save = if ends_by_saving { "" } else { "    - save: true\n" };
    let [title, action, button] = [title, &action, &button].map(scalar);

    let before = if text.trim().is_empty() { String::new() } else { format!("{}\n\n", text.trim_end()) };
    let text =
        format!("{before}{name}:\n  title: {title}\n  action: {action}\n  steps:\n    - click: {button}\n{save}");
    let at = SourceFile::detached(&file, text.as_str()).span(before.len()..before.len() + name.len()).location();
    Ok(AddedProcedure { text, at })
}

/// "Confirm the order" is `confirm_the_order`, or `confirm_the_order_2`.
fn free_name(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("_").to_lowercase();
    if !stem.starts_with(char::is_alphabetic) {
        stem.insert_str(0, "click_");
    }
    let mut names = (1..).map(|copy| if copy == 1 { stem.clone() } else { format!("{stem}_{copy}") });
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn scalar(text: &str) -> String {
    let on_one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    to_yaml(&on_one_line).unwrap_or_default().trim_end().to_owned()
}
