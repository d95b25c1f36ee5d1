//! A session's overall effect, and why: ending without an error does not mean that anything was done.

use greenroom_backend::{OpenedView, RunEffect};

use crate::session::{Phase, Session};

const GUARD_WARNING: &str = "The guard lets this case through, and a server would report it as done.";

impl Session {
    pub(crate) fn effect(&self) -> (RunEffect, Vec<String>) {
        let omissions = self.omissions();
        if !omissions.is_empty() {
            return (RunEffect::Incomplete, omissions);
        }
        if !self.log.writes.is_empty() {
            return (RunEffect::Changed, Vec::new());
        }
        let reason = match &self.phase {
            Phase::Running | Phase::Waiting(_) => None,
            _ if self.dirty => Some("The form was changed, and nothing saved it."),
            Phase::Done if self.saved => Some("The record was saved with the values that it already had."),
            Phase::Done => Some("No step or action changed a record."),
            Phase::Stopped(_) => None,
        };
        (RunEffect::NothingChanged, reason.into_iter().map(str::to_owned).collect())
    }

    /// What a server, or a user at a browser, would have gone on to do.
    fn omissions(&self) -> Vec<String> {
        let needed = if let Phase::Stopped(stop) = &self.phase { stop.needs.as_deref() } else { None };
        let needed = needed.map(|need| need.reason());
        let wizards = self.views.iter().filter(|view| view.popup).map(left_open);
        let caught = self.log.caught.iter().map(ToString::to_string);
        let is_reported_done = !self.log.caught.is_empty() && matches!(self.phase, Phase::Done);
        let caught = caught.chain(is_reported_done.then(|| GUARD_WARNING.to_owned()));
        needed.into_iter().chain(caught).chain(wizards).chain(self.unrun()).collect()
    }

    pub(crate) fn unrun(&self) -> impl Iterator<Item = String> {
        let skipped = self.log.skipped.iter().map(|key| format!("`{key}` was skipped."));
        skipped.chain(self.log.unrun.iter().map(ToString::to_string))
    }
}

impl crate::Need {
    pub fn reason(&self) -> String {
        format!("`{}` cannot run here.", self.stand_in.key)
    }
}

fn left_open(view: &OpenedView) -> String {
    let name = view.title.as_ref().or(view.name.as_ref()).unwrap_or(&view.action);
    format!("The wizard “{name}” was left open, so its work was not done.")
}
