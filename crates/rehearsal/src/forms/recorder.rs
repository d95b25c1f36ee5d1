//! From a recording to a procedure in a skill.

use greenroom_actions::ActionError;
use greenroom_procedures::recording::{
    self, RecordedAnswer, RecordedProcedure, RecordedValue, RecordingChoices, Replay,
};
use greenroom_procedures::{Answer, Invocation, check};
use greenroom_project::Context;
use greenroom_project::editing::{all_or_nothing, new_skill_folder, on_disk, to_yaml, write_text};
use greenroom_sessions::{Gesture, Recording};
use greenroom_source::{Diagnostic, Location, Problem, SourceFile};
use greenroom_store::Store;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{FormAddress, LiveScreen, OpenForm, stopped, with_form};

pub(super) struct Recorder {
    before: Store,
    /// The last undo step before it began.
    undo_mark: i64,
    stopped: Option<Stopped>,
}

struct Stopped {
    recording: Recording,
    /// The store as it was then, and its last undo step.
    after: Store,
    undo_mark: i64,
}

/// A recorder without its copies of the store, which the undo history gives back.
#[derive(Serialize, Deserialize)]
pub(super) struct KeptRecorder {
    undo_mark: i64,
    stopped: Option<(Recording, i64)>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingDraftParams {
    form: String,
    choices: RecordingChoices,
}

#[derive(Serialize, TS)]
pub(super) struct RecordingDraft {
    /// The entry of `procedures.yaml`.
    text: String,
    values: Vec<RecordedValue>,
    answers: Vec<RecordedAnswer>,
    /// What the user did that no step can express.
    flags: Vec<String>,
    problems: Vec<Problem>,
    replay: Replay,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingSaveParams {
    form: String,
    choices: RecordingChoices,
    /// Made if there is none of that name.
    skill: String,
}

#[derive(Serialize, TS)]
pub(super) struct SavedRecording {
    /// As `skill/name`.
    procedure: String,
    location: Location,
    /// The `trial` that `tests/save` takes to keep the recording as a test.
    trial: RecordedTrial,
}

#[derive(Serialize, TS)]
struct RecordedTrial {
    invocation: Invocation,
    answers: Vec<Answer>,
    as_of: i64,
}

impl Recorder {
    pub(super) fn start(cx: &Context) -> Result<Self, ActionError> {
        let store = cx.store()?;
        Ok(Self { before: store.duplicate()?, undo_mark: store.undo_mark()?, stopped: None })
    }

    pub(super) fn kept(&self) -> KeptRecorder {
        let stopped = self.stopped.as_ref().map(|stopped| (stopped.recording.clone(), stopped.undo_mark));
        KeptRecorder { undo_mark: self.undo_mark, stopped }
    }

    pub(super) fn resume(cx: &Context, KeptRecorder { undo_mark, stopped }: KeptRecorder) -> Result<Self, ActionError> {
        let store = cx.store()?;
        let stopped = stopped.map(|(recording, undo_mark)| {
            store.copy_as_of(undo_mark).map(|after| Stopped { recording, after, undo_mark })
        });
        Ok(Self { before: store.copy_as_of(undo_mark)?, undo_mark, stopped: stopped.transpose()? })
    }
}

pub(super) fn stop(cx: &Context, FormAddress { form: name }: FormAddress) -> Result<LiveScreen, ActionError> {
    with_form(cx, &name, |form| {
        if form.live.recording().is_some_and(|recording| !recording.is_over) {
            form.act(cx, Gesture::Enter { node: String::new() })?;
            form.live.ensure_settled().map_err(stopped)?;
        }
        let (recorder, recording) =
            form.recorder.as_mut().zip(form.live.stop_recording()).ok_or_else(nothing_recorded)?;
        let store = cx.store()?;
        recorder.stopped = Some(Stopped { recording, after: store.duplicate()?, undo_mark: store.undo_mark()? });
        form.screen(cx, &name)
    })
}

pub(super) fn draft(
    cx: &Context,
    RecordingDraftParams { form, choices }: RecordingDraftParams,
) -> Result<RecordingDraft, ActionError> {
    with_form(cx, &form, |form| {
        let (snapshot, now) = (cx.snapshot(), cx.now());
        let (recorder, Stopped { recording, after, .. }) = form.recorded()?;
        let drafted = drafted(cx, recording, &choices)?;
        let copy = recorder.before.duplicate()?;
        let recorded = after.records(&snapshot.application, &now);
        let replay = drafted.replay(recording, snapshot.runner(&copy, now.clone()), recorded, cx.actor()?)?;
        let checked = check(&drafted.procedure, &snapshot.application, &snapshot.stand_ins);
        let problems = checked.diagnostics.iter().map(Diagnostic::problem).collect();
        let RecordedProcedure { text, values, answers, .. } = drafted;
        Ok(RecordingDraft { text, values, answers, flags: recording.flags.clone(), problems, replay })
    })
}

pub(super) fn save(
    cx: &Context,
    RecordingSaveParams { form, choices, skill }: RecordingSaveParams,
) -> Result<SavedRecording, ActionError> {
    with_form(cx, &form, |form| {
        let snapshot = cx.snapshot();
        let (recorder, Stopped { recording, .. }) = form.recorded()?;
        let drafted = drafted(cx, recording, &choices)?;
        let known = snapshot.skill(&skill).ok();
        let folder = known.map_or_else(|| new_skill_folder(snapshot, &skill), |known| Ok(known.folder.clone()))?;
        let file = on_disk(snapshot, &snapshot.path_for(&folder, "procedures.yaml"))?;
        let extended =
            recording::append(&file, &drafted.text).map_err(|reason| ActionError::new("not_written", reason))?;
        let instructions = folder.join("SKILL.md");
        all_or_nothing(cx, |rollback| {
            if known.is_none() {
                rollback.remember(&instructions)?;
                let header = to_yaml(&json!({ "name": skill, "description": choices.title }))?;
                let text = format!("---\n{header}---\nRun `{}` when the user asks for it.\n", choices.name);
                write_text(snapshot, &instructions, &text)?;
            }
            write_text(snapshot, file.path(), &extended)
        })?;
        cx.reload(&[file.path().to_owned(), instructions]);
        let start = file.text().len().min(extended.len());
        let start = start + (extended[start..].len() - extended[start..].trim_start().len());
        let location = SourceFile::new(&snapshot.root, file.path(), extended).span(start..start).location();
        let procedure = format!("{skill}/{}", choices.name);
        let invocation = Invocation { procedure: procedure.clone(), ..drafted.invocation(recording) };
        let trial = RecordedTrial { invocation, answers: drafted.unwritten_answers, as_of: recorder.undo_mark };
        Ok(SavedRecording { procedure, location, trial })
    })
}

impl OpenForm {
    fn recorded(&self) -> Result<(&Recorder, &Stopped), ActionError> {
        self.recorder
            .as_ref()
            .and_then(|recorder| Some((recorder, recorder.stopped.as_ref()?)))
            .ok_or_else(nothing_recorded)
    }
}

fn drafted(cx: &Context, recording: &Recording, choices: &RecordingChoices) -> Result<RecordedProcedure, ActionError> {
    recording::draft(&cx.snapshot().application, cx.actor()?.user.group.as_deref(), recording, choices)
        .map_err(|reason| ActionError::new("invalid_recording", reason))
}

fn nothing_recorded() -> ActionError {
    ActionError::new("nothing_recorded", "this form has no recording; press Record, work in the form, then stop")
}
