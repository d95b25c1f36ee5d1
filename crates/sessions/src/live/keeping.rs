//! A live form as plain data, so that its unsaved edits outlive the process.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Checkpoint, LiveForm, News, Sheet, detached};
use crate::{Record, Session};

/// The record's own form. A wizard over it and a recording are left out.
#[derive(Serialize, Deserialize)]
pub struct KeptForm {
    action: String,
    session: Session,
    /// What actions have set on its widgets.
    attributes: HashMap<String, Json>,
    before_lines: Vec<Session>,
    first_shown: Record,
}

impl LiveForm {
    /// While a question waits, it is the form as it was before the gesture that asks.
    pub fn kept(&self) -> KeptForm {
        let going = self.going.as_ref().filter(|_| self.wizards.is_empty());
        let session = going.map_or(&self.form.session, |going| &going.before.session);
        KeptForm {
            action: self.action().to_owned(),
            session: session.clone(),
            attributes: session.live.as_ref().map(|live| live.attributes.clone()).unwrap_or_default(),
            before_lines: self.form.before_lines.iter().map(|before| before.session.clone()).collect(),
            first_shown: self.first_shown.clone(),
        }
    }

    /// No hook runs again.
    pub fn resume(KeptForm { action, session, attributes, before_lines, first_shown }: KeptForm) -> Self {
        let revived = |mut session: Session| {
            session.go_live();
            session.live.iter_mut().for_each(|live| live.attributes.clone_from(&attributes));
            session
        };
        let form = Sheet {
            action: detached(action),
            title: None,
            steps: Vec::new(),
            session: revived(session),
            before_lines: before_lines.into_iter().map(|it| Checkpoint { session: revived(it), recorded: 0 }).collect(),
            way_back: None,
        };
        Self { form, wizards: Vec::new(), first_shown, recording: None, going: None, news: News::default() }
    }
}
