//! Records written in YAML: a workspace's `data/`, and what a scenario lays over it.

mod reading;

use greenroom_application::Model;
use rustc_hash::FxHashMap;

use crate::records::{Mode, Saving};
use crate::{Record, Records, Store, StoreError, Write};

const USER: &str = "com.axelor.auth.db.User";

#[derive(Debug, Clone, Default)]
pub struct Dataset {
    /// Each with its model's full name, in the order written.
    records: Vec<(String, Record)>,
    /// By root model, the highest id that is written, so that a record without one does not take it.
    highest_ids: FxHashMap<String, i64>,
}

impl Records<'_> {
    /// Creates each record, or changes the one that has its id. None of the server's checks applies.
    pub fn lay(&self, dataset: &Dataset) -> Result<Vec<Write>, StoreError> {
        self.store.transaction(|| {
            let mut saving = Saving::new(*self, Mode::Overlay, dataset.highest_ids.clone());
            for (model, values) in &dataset.records {
                let model: &Model = self.model_named(model).ok_or_else(|| {
                    StoreError::Unsupported(format!("the application no longer has the model {model}"))
                })?;
                saving.save_root(model, &self.prepare(model, values)?)?;
            }
            saving.finish()
        })
    }

    /// Lays the records if the store is empty. Of several processes that start together, one does it.
    pub fn seed(&self, dataset: &Dataset) -> Result<Vec<Write>, StoreError> {
        if !self.awaits(dataset)? {
            return Ok(Vec::new());
        }
        self.store.transaction(|| if self.awaits(dataset)? { self.lay(dataset) } else { Ok(Vec::new()) })
    }

    /// A dataset of users alone leaves the store unused, and must not be laid again.
    pub fn awaits(&self, dataset: &Dataset) -> Result<bool, StoreError> {
        let has_more_than_users = dataset.records.iter().any(|(model, _)| model != USER);
        Ok(self.store.is_unused()? && (has_more_than_users || self.store.stored_models()?.is_empty()))
    }
}

impl Store {
    /// Whether it never had a record, except of those who have acted. Deleting every record does not make it so.
    pub fn is_unused(&self) -> Result<bool, StoreError> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM records WHERE model < ?1) OR EXISTS (SELECT 1 FROM records WHERE model > ?1)
                       OR EXISTS (SELECT 1 FROM retired_ids)";
        Ok(self.column::<bool>(sql, [USER])? == [false])
    }
}
