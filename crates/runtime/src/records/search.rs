//! Searches that a user or an agent asks for.

use std::collections::HashMap;

use greenroom_access::{Reach, Right};
use greenroom_application::{Model, ViewAction};
use greenroom_backend::{Log, RowKind};
use greenroom_store::{Parameters, Query};

use crate::chain::Runner;
use crate::{Record, Request, Result};

impl Request<'_> {
    /// How many records match, and the ids of the page that the query asks for. Each model and field that the query
    /// reads must be readable, and it meets only the records that are.
    pub fn search(&self, model: &str, query: &Query) -> Result<(u64, Vec<i64>)> {
        let model = self.model(model)?;
        self.rights().reach(Right::Read, model)?;
        let footprint = self.records().footprint(model, query)?;
        for (owner, path) in &footprint.fields {
            self.require_searchable(self.model(owner)?, path)?;
        }
        let mut visible = HashMap::new();
        for name in footprint.models {
            if let Some(ids) = self.readable_ids(self.model(&name)?, name == model.full_name)? {
                visible.insert(name, ids);
            }
        }
        Ok(self.records().search(model, query, &visible)?)
    }

    /// The records within an action-view's domain. It is the application's own, so no permission restricts what it
    /// looks at.
    pub fn ids_in_view(&self, view: &ViewAction, model: &Model) -> Result<Vec<i64>> {
        let mut log = Log::default();
        let row = log.begin(None, RowKind::Open, String::new(), None);
        let runner = Runner::new(self, &mut log, None, self.context_without_record(Record::new()));
        let (filter, context) = runner.domain_of(view, row).map_err(|fault| fault.failure)?;
        let named = self.named_parameters(&self.context_without_record(context), &filter, &Record::new())?;
        let query = Query { filter, parameters: Parameters { named, ..Parameters::default() }, ..Query::default() };
        Ok(self.records().find(model, &query)?)
    }

    fn require_searchable(&self, model: &Model, path: &str) -> Result<()> {
        let (rights, names) = (self.rights(), path.split('.').collect::<Vec<_>>());
        let key = names[..names.len().min(2)].join(".");
        rights.require_queryable(model, &key)?;
        if names.get(2) == Some(&"id") {
            return Ok(());
        }
        // A custom reference keeps a copy of its record's name and code, which no row condition can be applied to.
        let is_open = |target: &Model| {
            let mut copied =
                target.name_field.iter().map(String::as_str).chain(["name", "code"]).chain(names.get(2).copied());
            matches!(rights.reach(Right::Read, target), Ok(Reach::All))
                && copied.all(|name| rights.require_queryable(target, name).is_ok())
        };
        let customs = rights.classes(model).flat_map(Model::custom_fields).filter(|custom| {
            custom.stored_in.as_deref() == Some(names[0]) && names.get(1).is_none_or(|name| *name == custom.name)
        });
        if customs.filter_map(|custom| self.application().target(custom)).all(|target| is_open(target)) {
            Ok(())
        } else {
            Err(rights.unreadable(model, path).into())
        }
    }
}
