//! The JPQL conditions of Permission records, and the lists that row conditions filter.

use std::collections::BTreeSet;
use std::sync::Arc;

use greenroom_access::{Reach, Right, RowRule};
use greenroom_application::Model;
use greenroom_store::{Parameters, Query, StoreError};

use crate::{Context, Failure, Request, Result};

impl Request<'_> {
    /// `None` where every record is readable. `is_listed` for the model whose records a search gives.
    pub(crate) fn readable_ids(&self, model: &Arc<Model>, is_listed: bool) -> Result<Option<Vec<i64>>> {
        let rights = self.rights();
        let reach = if is_listed { rights.listing(model)? } else { rights.reach(Right::Read, model)? };
        let Reach::Rows(roles) = &reach else { return Ok(None) };
        let is_query = |rules: &Vec<&RowRule>| matches!(rules.as_slice(), [rule] if rule.parameters.is_some());
        let mut reached = BTreeSet::new();
        if roles.iter().all(is_query) && !self.setting.actor.is_under_policies() {
            for rule in roles.iter().flatten() {
                reached.extend(self.ids_that_meet(rule, model, None)?);
            }
        } else {
            for id in self.records().find(model, &Query::default())? {
                reached.extend(self.is_reached(&reach, model, id)?.then_some(id));
            }
        }
        Ok(Some(reached.into_iter().collect()))
    }

    /// Of all the model's records, or of one. None does if a parameter throws.
    pub(super) fn ids_that_meet(&self, rule: &RowRule, model: &Model, id: Option<i64>) -> Result<Vec<i64>> {
        let mut positional = Vec::new();
        for script in rule.parameters.iter().flatten() {
            match self.groovy(&Context::default(), script) {
                Ok(value) => positional.push(self.parameter(&value)),
                Err(Failure::Thrown(_)) => return Ok(Vec::new()),
                Err(failure) => return Err(failure),
            }
        }
        let condition = &rule.condition.value;
        let filter = id.map_or_else(|| condition.clone(), |id| format!("self.id = {id} AND ({condition})"));
        let query =
            Query { filter, parameters: Parameters { positional, ..Parameters::default() }, ..Query::default() };
        self.records().find(model, &query).map_err(|error| match error {
            StoreError::Query(cause) | StoreError::Unsupported(cause) => Failure::unsupported(format!(
                "The condition of the permission `{}` cannot be applied to {}: {cause}",
                rule.condition.span.file().name(),
                model.name
            )),
            other => other.into(),
        })
    }
}
