//! A live form as the window draws it. What is hidden from the user is not in it.

use greenroom_application::FieldKind;
use greenroom_backend::{Backend, Message, OpenedView, Question};
use serde::Serialize;
use serde_json::Value as Json;
use ts_rs::TS;

use super::{LiveForm, RecordedStep, Sheet};
use crate::browser::Browser;
use crate::{FormStatus, Need, Plan, Record, Stop, tree};

#[derive(Serialize, TS)]
pub struct FormScreen {
    /// The record's form, then each popup over it.
    pub sheets: Vec<FormSheet>,
    pub model: String,
    /// Null for a new record that was never saved.
    pub id: Option<i64>,
    /// Whether the record holds unsaved edits.
    pub dirty: bool,
    /// Nothing else can be done until it is answered.
    pub question: Option<Question>,
    /// These five describe the last gesture.
    pub messages: Vec<Message>,
    pub views: Vec<OpenedView>,
    /// What a server would have printed, sent or written to a file.
    pub outside: Vec<String>,
    pub stop: Option<FormStop>,
    pub saved: bool,
    /// What a server would have run since the form was opened, and did not run here.
    pub omissions: Vec<String>,
    pub stand_ins: Vec<String>,
    pub recording: Option<RecordingProgress>,
}

#[derive(Clone, Serialize, TS)]
pub struct FormStop {
    pub status: FormStatus,
    pub message: String,
    pub needs: Option<Need>,
    /// Where Java threw or stopped, innermost first.
    pub stack: Vec<crate::StackFrame>,
    /// It was recording, so the form is back as it was before the gesture.
    pub taken_back: bool,
}

#[derive(Serialize, TS)]
pub struct RecordingProgress {
    pub steps: Vec<String>,
    /// What the user did that no step can express.
    pub flags: Vec<String>,
    pub is_over: bool,
}

#[derive(Serialize, TS)]
pub struct FormSheet {
    pub kind: SheetKind,
    /// The path that gestures on it take. A wizard's own record is the empty path too.
    pub node: String,
    pub title: String,
    /// The view's.
    pub name: String,
    pub parts: Vec<FormPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SheetKind {
    Record,
    Line,
    Wizard,
}

#[derive(Serialize, TS)]
pub struct FormPart {
    /// Its position in the view, which stays the same while those beside it come and go.
    pub slot: usize,
    /// Of twelve columns.
    pub span: u8,
    #[serde(flatten)]
    pub content: PartContent,
}

#[derive(Serialize, TS)]
#[serde(tag = "part", rename_all = "snake_case")]
pub enum PartContent {
    Panel {
        title: Option<String>,
        parts: Vec<FormPart>,
    },
    Tabs {
        parts: Vec<FormPart>,
    },
    Bar {
        parts: Vec<FormPart>,
    },
    Field {
        field: LaidField,
    },
    /// `in_place` is true for a grid whose rows are edited inline, and false for one whose lines open as a sheet.
    Lines {
        field: LaidField,
        columns: Vec<LaidField>,
        rows: Vec<LaidRow>,
        in_place: bool,
        can_add: bool,
        can_remove: bool,
    },
    Button {
        button: LaidButton,
    },
    Text {
        text: String,
    },
}

#[derive(Serialize, TS)]
pub struct LaidButton {
    pub name: String,
    pub title: String,
    /// Why the user cannot click it.
    pub locked: Option<String>,
}

#[derive(Clone, Serialize, TS)]
pub struct LaidField {
    /// What a gesture names: `quantity`, `attrs.color`, `site.street`.
    pub key: String,
    pub label: String,
    pub kind: FieldKind,
    pub target: Option<String>,
    /// A selection's or an enum's.
    pub options: Vec<Choice>,
    pub large: bool,
    pub required: bool,
    /// Why the user cannot change it.
    pub locked: Option<String>,
    pub error: Option<String>,
    /// A reference is `{id, label}`, and a many-to-many a list of those. Lines are in `rows` instead.
    pub value: Json,
}

#[derive(Serialize, TS)]
pub struct LaidRow {
    pub node: String,
    pub is_open: bool,
    /// One for each column, as in `LaidField::value`.
    pub values: Vec<Json>,
    /// While it is edited in place, one for each column. Null where the row does not show it.
    pub fields: Vec<Option<LaidField>>,
    pub buttons: Vec<LaidButton>,
}

/// What a field can be given, with the words for it.
#[derive(Clone, Serialize, TS)]
#[ts(rename = "FormChoice")]
pub struct Choice {
    pub value: Json,
    pub label: String,
}

impl From<Stop> for FormStop {
    fn from(Stop { status, message, needs }: Stop) -> Self {
        Self { status, message, needs: needs.map(|need| *need), stack: Vec::new(), taken_back: false }
    }
}

impl LiveForm {
    pub fn screen(&mut self, backend: &dyn Backend) -> Result<FormScreen, Stop> {
        let mut sheets = self.form.paint(SheetKind::Record, backend)?;
        for wizard in &mut self.wizards {
            sheets.extend(wizard.paint(SheetKind::Wizard, backend)?);
        }
        let sessions = || [&self.form].into_iter().chain(&self.wizards).map(|sheet| &sheet.session);
        let session = &self.form.session;
        let mut views = self.news.views.clone();
        views.iter_mut().for_each(|view| view.context.clear());
        Ok(FormScreen {
            sheets,
            model: session.model.clone(),
            id: tree::stored_id(&session.record),
            dirty: session.dirty,
            question: sessions().find_map(|session| session.question().cloned()),
            messages: self.news.messages.clone(),
            views,
            outside: self.news.outside.clone(),
            stop: self.news.stop.clone(),
            saved: self.news.saved,
            omissions: sessions().flat_map(|session| session.unrun()).collect(),
            stand_ins: sessions().flat_map(|session| session.log.stand_ins.iter().cloned()).collect(),
            recording: self.recording.as_ref().map(|recording| RecordingProgress {
                steps: recording.steps.iter().map(RecordedStep::summary).collect(),
                flags: recording.flags.clone(),
                is_over: recording.is_over,
            }),
        })
    }

    /// The record's form as it would look with other values, such as those at a row of a trace.
    pub fn sheet_with(&self, record: Record, backend: &dyn Backend) -> Result<Vec<FormSheet>, Stop> {
        let mut session = self.form.session.clone();
        session.lines.close_all();
        session.field_errors.clear();
        session.record = record;
        Browser::new(&mut session, Plan { action: &self.form.action, guard: None, steps: &[] }, backend)?
            .paint(SheetKind::Record)
    }
}

impl Sheet {
    fn paint(&mut self, kind: SheetKind, backend: &dyn Backend) -> Result<Vec<FormSheet>, Stop> {
        let plan = Plan { action: &self.action, guard: None, steps: &[] };
        let mut sheets = Browser::new(&mut self.session, plan, backend)?.paint(kind)?;
        if let Some((sheet, title)) = sheets.first_mut().zip(self.title.clone()) {
            sheet.title = title;
        }
        Ok(sheets)
    }
}
