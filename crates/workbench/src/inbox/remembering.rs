//! "Always accept" and "Always refuse": one `interactions` key, shown as a diff and then written.

use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_procedures::{Answer, interaction_key, with_interaction};
use greenroom_project::editing::write_text;
use greenroom_project::{Context, store_error};
use greenroom_source::SourceFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct StandingAnswer {
    skill: String,
    procedure: String,
    source: String,
    /// As its definition writes it. Without it, every question of the source is answered.
    #[serde(default)]
    #[ts(optional = nullable)]
    message: Option<String>,
    answer: Answer,
}

#[derive(Serialize, TS)]
pub(super) struct AnswerEdit {
    file: String,
    key: String,
    before: String,
    after: String,
    /// How many cards wait on runs of this procedure. Once it has changed, those runs do not carry on.
    waiting: usize,
}

pub(super) fn preview(cx: &Context, standing: StandingAnswer) -> Result<AnswerEdit, ActionError> {
    let (file, text) = edited(cx, &standing)?;
    describe(cx, &standing, &file, &text)
}

pub(super) fn remember(cx: &Context, standing: StandingAnswer) -> Result<AnswerEdit, ActionError> {
    let (file, text) = edited(cx, &standing)?;
    let edit = describe(cx, &standing, &file, &text)?;
    write_text(cx.snapshot(), file.path(), &text)?;
    cx.reload(&[file.path().to_owned()]);
    Ok(edit)
}

/// The file is read afresh, so that a change which the watcher has yet to report is not overwritten.
fn edited(cx: &Context, standing: &StandingAnswer) -> Result<(Arc<SourceFile>, String), ActionError> {
    let unwritable = |message: &str| ActionError::new("not_written", message);
    let snapshot = cx.snapshot();
    let loaded = snapshot.skill(&standing.skill)?.files.procedures.as_ref();
    let loaded = loaded.ok_or_else(|| unwritable(&format!("the skill `{}` has no procedures", standing.skill)))?;
    let file = SourceFile::read(&snapshot.root, loaded.path()).map_err(|problem| unwritable(&problem.message))?;
    let text = with_interaction(&file, &standing.procedure, &standing.key(), standing.answer);
    let text = text.map_err(|reason| unwritable(&reason))?;
    let errors = |text: &str| cx.check_draft(file.path(), text).into_iter().filter(|found| found.is_error());
    let known: Vec<String> = errors(file.text()).map(|error| error.message.clone()).collect();
    if let Some(error) = errors(&text).find(|error| !known.contains(&error.message)) {
        return Err(ActionError::new("mismatch", format!("{} is left as it is: {}", file.name(), error.message)));
    }
    Ok((file, text))
}

fn describe(cx: &Context, standing: &StandingAnswer, file: &SourceFile, text: &str) -> Result<AnswerEdit, ActionError> {
    Ok(AnswerEdit {
        file: file.name().to_owned(),
        key: standing.key(),
        before: file.text().to_owned(),
        after: text.to_owned(),
        waiting: waiting(cx, standing)?,
    })
}

fn waiting(cx: &Context, standing: &StandingAnswer) -> Result<usize, ActionError> {
    if !cx.store_path().exists() {
        return Ok(0);
    }
    let name = Some(format!("{}/{}", standing.skill, standing.procedure));
    let cards = cx.store()?.waiting_cards(cx.now().timestamp()).map_err(|error| store_error(&error))?;
    Ok(cards.iter().filter(|card| card.details.procedure == name).count())
}

impl StandingAnswer {
    fn key(&self) -> String {
        interaction_key(&self.source, self.message.as_deref())
    }
}
