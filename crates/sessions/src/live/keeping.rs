//! A live form as plain data, so that its unsaved work outlives the process.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Checkpoint, LiveForm, News, Recording, Sheet, detached};
use crate::{Record, Session};

#[derive(Serialize, Deserialize)]
pub struct KeptForm {
    form: KeptSheet,
    wizards: Vec<KeptSheet>,
    first_shown: Record,
    recording: Option<Recording>,
}

#[derive(Serialize, Deserialize)]
struct KeptSheet {
    action: String,
    title: Option<String>,
    session: Session,
    /// What actions have set on its widgets.
    attributes: HashMap<String, Json>,
    /// Each with the number of steps that were recorded by then.
    before_lines: Vec<(Session, usize)>,
}

impl LiveForm {
    /// While a question waits, it is the form as it was before the gesture that asks.
    pub fn kept(&self) -> KeptForm {
        let mut form = self.clone();
        match form.going.take() {
            Some(opening) if opening.task.is_none() && !form.wizards.is_empty() => drop(form.wizards.pop()),
            Some(going) => form.restore(going.before),
            None => {}
        }
        let Self { form, wizards, first_shown, recording, .. } = form;
        KeptForm { form: form.into(), wizards: wizards.into_iter().map(Into::into).collect(), first_shown, recording }
    }

    /// No hook runs again.
    pub fn resume(KeptForm { form, wizards, first_shown, recording }: KeptForm) -> Self {
        let wizards = wizards.into_iter().map(Into::into).collect();
        Self { form: form.into(), wizards, first_shown, recording, going: None, news: News::default() }
    }
}

impl From<Sheet> for KeptSheet {
    fn from(Sheet { action, title, mut session, before_lines, .. }: Sheet) -> Self {
        Self {
            action: action.value,
            title,
            attributes: session.live.take().map(|live| live.attributes).unwrap_or_default(),
            session,
            before_lines: before_lines.into_iter().map(|before| (before.session, before.recorded)).collect(),
        }
    }
}

impl From<KeptSheet> for Sheet {
    fn from(KeptSheet { action, title, session, attributes, before_lines }: KeptSheet) -> Self {
        let revived = |mut session: Session| {
            session.go_live();
            session.live.iter_mut().for_each(|live| live.attributes.clone_from(&attributes));
            session
        };
        let checkpoint = |(session, recorded)| Checkpoint { session: revived(session), recorded };
        Self {
            action: detached(action),
            title,
            steps: Vec::new(),
            session: revived(session),
            before_lines: before_lines.into_iter().map(checkpoint).collect(),
            way_back: None,
        }
    }
}
