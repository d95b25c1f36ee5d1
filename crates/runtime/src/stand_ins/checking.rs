//! Entries that name what the application does not have, and so would never run.

use greenroom_application::Application;
use greenroom_source::Diagnostic;

use super::{Entry, Section, StandInKey, StandIns};

impl StandIns {
    pub fn check(&self, application: &Application) -> Vec<Diagnostic> {
        self.entries.iter().filter_map(|(key, entry)| check_entry(application, key, entry)).collect()
    }
}

fn check_entry(application: &Application, key: &StandInKey, entry: &Entry) -> Option<Diagnostic> {
    let (model, field) = match key.section {
        Section::AfterSave => (key.key.as_str(), None),
        Section::Fields => key.key.rsplit_once('.').map(|(model, field)| (model, Some(field)))?,
        // A chain may name an action that nothing defines, and Java is not loaded at all.
        Section::Actions | Section::Java | Section::Config => return None,
    };
    let unused = |message: String| Diagnostic::warning("unused_stand_in", entry.key_span.clone(), message);
    match application.find_model(model) {
        Err(unknown) => Some(unused(unknown.message).help(unknown.help.unwrap_or("remove this entry".to_owned()))),
        Ok(model) => field.filter(|field| model.field(field).is_none()).map(|field| {
            let unknown = unused(format!("{} has no field `{field}`", model.name)).help("remove this entry");
            unknown.suggest(field, model.fields().map(|field| &field.name))
        }),
    }
}
