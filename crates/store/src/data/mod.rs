//! Records written in YAML: a workspace's `data/`, and what a scenario lays over it.

mod parsing;
mod reading;

pub use parsing::written_records;

use greenroom_application::Model;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::records::{Mode, Removal, Saving};
use crate::{Record, Records, Store, StoreError, Write};

const USER: &str = "com.axelor.auth.db.User";

#[derive(Debug, Clone, Default)]
pub struct Dataset {
    /// Each with its model's full name, in the order written.
    records: Vec<(String, Record)>,
    /// By root model, the highest id that is written, so that a record without one does not take it.
    highest_ids: FxHashMap<String, i64>,
    /// By root model, the ids that are written.
    ids: FxHashMap<String, FxHashSet<i64>>,
    /// By root model, how many records get an id of the store's choosing.
    unnumbered: FxHashMap<String, i64>,
}

impl Dataset {
    /// How many records are written with an id, by the full name of their root model.
    pub fn count(&self, root: &str) -> usize {
        self.ids.get(root).map_or(0, FxHashSet::len)
    }

    /// Whether a record has this id, or would be given it.
    pub fn may_have(&self, model: &Model, id: i64) -> bool {
        let [highest, unnumbered] =
            [&self.highest_ids, &self.unnumbered].map(|by_root| by_root.get(&model.root).copied().unwrap_or(0));
        (id > highest && id - highest <= unnumbered) || self.ids.get(&model.root).is_some_and(|ids| ids.contains(&id))
    }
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

    /// Removes records, each by its model's name and its id, with the lines that they own. Nothing is checked.
    pub fn discard(&self, records: &[(String, i64)]) -> Result<(), StoreError> {
        self.store.transaction(|| {
            let rows = records.iter().filter_map(|(model, id)| self.load(self.model_named(model)?, *id).transpose());
            let mut saving = Saving::new(*self, Mode::Overlay, FxHashMap::default());
            saving.remove(rows.collect::<Result<_, _>>()?, Removal::Cascading)
        })
    }

    /// Loads the records if the store is empty. Of several processes that start together, one does it.
    pub fn seed(&self, dataset: &Dataset) -> Result<Vec<Write>, StoreError> {
        if !self.awaits(dataset)? {
            return Ok(Vec::new());
        }
        self.store.transaction(|| if self.awaits(dataset)? { self.lay(dataset) } else { Ok(Vec::new()) })
    }

    /// A dataset of users alone leaves the store unused, and must not be loaded again.
    pub fn awaits(&self, dataset: &Dataset) -> Result<bool, StoreError> {
        let has_more_than_users = dataset.records.iter().any(|(model, _)| model != USER);
        Ok(self.store.is_unused()? && (has_more_than_users || self.store.stored_models()?.is_empty()))
    }
}

impl Store {
    /// From now on, records are loaded with no `createdOn`, and it reads as the reader's present. So one copy of them
    /// serves any clock.
    pub fn stamp_laid_records_when_read(&self) {
        self.stamps_when_read.set(true);
    }

    /// Whether it never had a record, except of those who have acted. Deleting every record does not make it so.
    pub fn is_unused(&self) -> Result<bool, StoreError> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM records WHERE model < ?1) OR EXISTS (SELECT 1 FROM records WHERE model > ?1)
                       OR EXISTS (SELECT 1 FROM retired_ids)";
        Ok(self.column::<bool>(sql, [USER])? == [false])
    }
}
