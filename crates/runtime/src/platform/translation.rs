//! The modules' `i18n` catalogues, for the titles and the messages that a user sees.

use std::sync::Arc;

use greenroom_access::USER_MODEL;

use super::resources::Catalogue;
use crate::Request;

impl Request<'_> {
    /// In the user's `language`, else in `application.locale`, else in English. A text with no translation stays.
    pub fn translate(&self, text: &str) -> String {
        let catalogue = self.java.catalogue.get_or_init(|| {
            let resources = &self.code().resources;
            let configured = || Some(resources.settings().ok()?.get("application.locale")?.trim().to_owned());
            resources.catalogue(&self.stored_language().or_else(configured).unwrap_or_else(|| "en".to_owned()))
        });
        catalogue.get(text).map_or(text, String::as_str).to_owned()
    }

    /// One for each language that some module has.
    pub fn catalogues(&self) -> Vec<Arc<Catalogue>> {
        let resources = &self.code().resources;
        resources.languages().iter().map(|language| resources.catalogue(language)).collect()
    }

    /// Read from the store, so that it does not count as something that a script has read.
    fn stored_language(&self) -> Option<String> {
        let (records, users) = (self.records(), self.application().model(USER_MODEL)?);
        let id = records.id_by(users, "code", &self.setting.actor.user.login).ok()??;
        Some(records.row(users, id).ok()??.get("language")?.as_str()?.to_owned()).filter(|tag| !tag.is_empty())
    }
}
