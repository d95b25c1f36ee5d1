//! What a live form holds that a freshly opened one would not, for a run to start from.

use greenroom_application::{Application, FieldSource};
use serde_json::Value as Json;

use super::LiveForm;
use crate::browser::outgoing;
use crate::{Record, tree};

impl LiveForm {
    /// As `Start::seed` takes them. Leave the open lines first, so that their collections' onChange has run.
    pub fn edits(&self, application: &Application, group: Option<&str>) -> Record {
        let session = &self.form.session;
        let Some(model) = application.model(&session.model) else { return Record::new() };
        // What the load hooks wrote, they will write again.
        let shown = if session.reread.is_some() { session.baseline() } else { &self.first_shown };
        let is_edited = |name: &String| session.record.get(name) != shown.get(name);
        let mut changed = outgoing(application, model, None, Some(session.baseline()), &session.record);
        let mut whole = outgoing(application, model, None, None, &session.record);
        let form = application.form(session.form.as_deref(), model, group);
        let is_dummy = |name: &str| {
            form.as_ref().and_then(|form| form.field(name)).is_some_and(|it| it.source == FieldSource::Dummy)
        };
        let mut edits = Record::new();
        for (name, held) in
            session.record.iter().filter(|(name, _)| is_edited(name) && !crate::IDENTITY.contains(&name.as_str()))
        {
            let value = changed.swap_remove(name).or_else(|| whole.swap_remove(name));
            if let Some(mut value) = value.or_else(|| is_dummy(name).then(|| held.clone())) {
                forget_temporary_ids(&mut value);
                edits.insert(name.clone(), value);
            }
        }
        edits
    }
}

/// Another session numbers its new lines by itself.
fn forget_temporary_ids(value: &mut Json) {
    if tree::id_of(value).is_some_and(|id| id < 0) {
        value.as_object_mut().into_iter().for_each(|line| line.retain(|name, _| name != "id" && name != "cid"));
    }
    match value {
        Json::Array(items) => items.iter_mut().for_each(forget_temporary_ids),
        Json::Object(values) => values.values_mut().for_each(forget_temporary_ids),
        _ => {}
    }
}
