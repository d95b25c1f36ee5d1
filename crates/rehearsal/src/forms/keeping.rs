//! A form with unsaved work is kept in a file, from which the next window opens it again.

use std::path::PathBuf;
use std::{fs, io};

use greenroom_actions::ActionError;
use greenroom_project::{Context, editing, private};
use greenroom_sessions::{KeptForm, LiveForm};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::recorder::{KeptRecorder, Recorder};
use super::{FormAddress, LiveScreen, OpenForm, owner, register, unique_name, with_form};

const FOLDER: &str = "forms";

#[derive(Serialize, Deserialize)]
struct FormFile {
    form: KeptForm,
    owner: (String, Option<String>),
    run: Option<i64>,
    recorder: Option<KeptRecorder>,
}

pub(super) fn keep(cx: &Context, FormAddress { form: name }: FormAddress) -> Result<(), ActionError> {
    with_form(cx, &name, |form| {
        let recorder = form.recorder.as_ref().map(Recorder::kept);
        let file = FormFile { form: form.live.kept(), owner: form.owner.clone(), run: form.run, recorder };
        private::folder(&cx.snapshot().root, FOLDER)?;
        editing::write(cx.snapshot(), &path_of(cx, &name)?, serde_json::to_string(&file)?)
    })
}

pub(super) fn forget(cx: &Context, FormAddress { form: name }: FormAddress) -> Result<(), ActionError> {
    match fs::remove_file(path_of(cx, &name)?) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

pub(super) fn resume(cx: &Context, FormAddress { form: name }: FormAddress) -> Result<LiveScreen, ActionError> {
    let FormFile { form, owner: kept_by, run, recorder } = serde_json::from_slice(&fs::read(path_of(cx, &name)?)?)?;
    if kept_by != owner(cx)? {
        return Err(ActionError::new("denied", "another user left this form; act as that user"));
    }
    let live = LiveForm::resume(form);
    let recorder = recorder.map(|kept| Recorder::resume(cx, kept)).transpose()?;
    register(cx, name, OpenForm { live, owner: kept_by, undo_key: unique_name(), run, recorder })
}

fn path_of(cx: &Context, name: &str) -> Result<PathBuf, ActionError> {
    let id = Uuid::try_parse(name).map_err(|_| ActionError::new("not_found", format!("there is no form `{name}`")))?;
    private::path(&cx.snapshot().root, &format!("{FOLDER}/{}.json", id.simple()))
}
