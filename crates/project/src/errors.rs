//! The engine's errors as an action's, each with its code.

use std::error::Error;

use greenroom_actions::ActionError;
use greenroom_imports::ImportError;
use greenroom_playbooks::Refusal;
use greenroom_runtime::Failure;
use greenroom_store::{AnswerError, StoreError};
use serde_json::json;

/// The store's own failures keep their code and their advice, whichever error carries them.
pub(crate) fn recognise(error: &(dyn Error + 'static)) -> Option<ActionError> {
    if let Some(Failure::Store(message)) = error.downcast_ref() {
        return Some(ActionError::new("store_failed", message));
    }
    let cause = match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(AnswerError::Store(cause)), ..)
        | (_, Some(ImportError::Store(cause)), _)
        | (.., Some(Refusal::Store(cause))) => cause,
        _ => error.downcast_ref::<StoreError>()?,
    };
    Some(store_error(cause))
}

pub fn store_error(error: &StoreError) -> ActionError {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    ActionError::new(error.code(), format!("{error}{help}"))
}

/// A refused save says under `details.fields` what is wrong with each field.
pub fn refused(error: &StoreError) -> ActionError {
    match error {
        StoreError::Invalid { model, problems } => {
            store_error(error).with_details(json!({ "model": model, "fields": problems }))
        }
        _ => store_error(error),
    }
}

pub fn failed(failure: Failure) -> ActionError {
    match &failure {
        Failure::Refused(error) => refused(error),
        _ => ActionError::new(failure.code(), failure),
    }
}

pub fn refusal_error(refusal: Refusal) -> ActionError {
    match refusal {
        Refusal::Rule(reason) => ActionError::new("refused", reason),
        Refusal::Unknown(reason) => ActionError::new("not_found", reason),
        Refusal::Answer(error) => ActionError::new(error.code(), error),
        Refusal::Store(error) => store_error(&error),
    }
}

pub fn answer_error(error: AnswerError) -> ActionError {
    match error {
        AnswerError::Store(error) => store_error(&error),
        error => ActionError::new(error.code(), error),
    }
}
