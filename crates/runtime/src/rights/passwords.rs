//! Keeping the passwords that someone writes off cards and out of the log.

use std::cell::OnceCell;
use std::collections::HashSet;

use greenroom_application::Application;
use serde_json::Value as Json;

use super::MASK;

/// An action's parameters do not all name their model, so a name that is a password on any model counts as one.
pub struct Passwords<'a> {
    application: &'a Application,
    names: OnceCell<HashSet<&'a str>>,
}

impl<'a> Passwords<'a> {
    pub fn of(application: &'a Application) -> Self {
        Self { application, names: OnceCell::new() }
    }

    pub fn mask(&self, params: &mut Json) {
        match params {
            Json::Array(items) => items.iter_mut().for_each(|item| self.mask(item)),
            Json::Object(entries) => entries.iter_mut().for_each(|(name, value)| self.mask_entry(name, value)),
            _ => {}
        }
    }

    /// Shown in place of a password.
    pub const MASK: &'static str = MASK;

    pub fn is_name(&self, name: &str) -> bool {
        let names = || {
            let fields = self.application.models().flat_map(|model| model.fields());
            fields.filter(|field| field.password).map(|field| field.name.as_str()).collect()
        };
        self.names.get_or_init(names).contains(name)
    }

    pub fn mask_entry(&self, name: &str, value: &mut Json) {
        if (value.is_string() || value.is_number()) && self.is_name(name) {
            *value = MASK.into();
        } else {
            self.mask(value);
        }
    }
}
